//! Proves that a rolling update never ends, whatever the other workloads do meanwhile.
//!
//! More pods on the nodes can only keep a new pod out, unless its affinity or its spread counts them. So a proof starts
//! from the pods that are sure to stay. Among them are the old pods of *frozen* updates, which can't delete one while
//! the old pods of all frozen updates are there: none of these can be the first to go.
//! In the same way, a quota is charged only for what the other workloads are sure to use.

use index_vec::index_vec;
use rustc_hash::FxHashSet;

use super::ids::{ByNode, ByPodSet, GroupId, NodeId, PodSetId};
use super::proofs::{Bounds, SearchBudget, SearchResult, has_room_to_spare, is_safe};
use super::run::Run;
use super::snapshot::Snapshot;
use super::solution::Solution;
use super::state::{Binding, State};
use super::tie_breaker::TieBreaker;
use super::update::Update;
use super::update_quota::SharedQuota;
use super::update_search::{Goal, UpdateSearch};
use crate::kube::Quantity;
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// One update's progress may unfreeze the next. If that goes on for longer than this, none is taken to be frozen.
const MOST_ROUNDS: usize = 16;
/// Up to this many other updates that are not frozen are searched together with the one in question.
pub const MOST_OTHER_UPDATES: usize = 4;

/// All that the manifests replace, and how.
pub struct Replacements<'r> {
    /// The running pods, old ones too.
    pub start: &'r State,
    /// The same, with the new pods of the workloads that are not being updated.
    pub present: &'r State,
    /// The old pods of each workload.
    pub outdated: &'r ByPodSet<Vec<GroupId>>,
    /// The updates of which every possible step is known, each with whether it halts in `present`. The old pods of
    /// any other workload may go at any time.
    pub known: Vec<(&'r Update, bool)>,
    /// By limit: what the quotas have free if every update uses its `QuotaUse::at_least`.
    pub free_quota: &'r [Quantity],
}

pub struct UpdateProver<'p, 'a> {
    snapshot: &'p Snapshot<'a>,
    start: &'p State,
    /// `start`, with only the pods that are sure to stay.
    floor: State,
    /// `Replacements::free_quota`, with the frozen updates at what their old pods use.
    free_quota: Vec<Quantity>,
    /// For each node: its pods below this priority may be preempted.
    evicting: ByNode<i64>,
    frozen: FxHashSet<PodSetId>,
    /// The known updates that are not frozen.
    moving: Vec<&'p Update>,
    /// For one search.
    budget: SearchBudget,
}

impl<'p, 'a> UpdateProver<'p, 'a> {
    pub fn new(snapshot: &'p Snapshot<'a>, solution: &Solution, all: &Replacements<'p>, budget: SearchBudget) -> Self {
        let evicting = evicting(snapshot, solution, all);
        let (start, floor, frozen, moving) = (all.start, all.start.clone(), FxHashSet::default(), Vec::new());
        let mut prover = Self { snapshot, start, floor, free_quota: Vec::new(), evicting, frozen, moving, budget };
        let known: Vec<_> = all.known.iter().filter(|(update, _)| !prover.may_lose_old_pod(update)).collect();
        let mut frozen: Vec<&Update> = known.iter().filter(|(_, halts)| *halts).map(|(update, _)| *update).collect();
        prover.frozen = frozen.iter().map(|update| update.pod_set).collect();

        let mut run = prover.run();
        let running = snapshot.running.indices().flat_map(|pod| start.bindings(snapshot, GroupId::Running(pod)));
        run.delete_all(running.filter(|&pod| prover.may_be_evicted(pod)).map(|pod| pod.group));
        for round in 0.. {
            let leaving = all.outdated.iter_enumerated().filter(|(pod_set, _)| !prover.frozen.contains(pod_set));
            run.delete_all(leaving.flat_map(|(_, pods)| pods).copied());
            prover.floor.clone_from(&run.state);
            prover.free_quota = all.free_quota.to_vec();
            for used in frozen.iter().flat_map(|update| &update.quota) {
                prover.free_quota[used.limit] = prover.free_quota[used.limit] + used.at_least - used.at_first;
            }
            let stays = |run: &mut Run<'_, '_>, update: &&'p Update| {
                if round < MOST_ROUNDS && prover.makes_no_progress(run, update) { Some(*update) } else { None }
            };
            let still: Vec<&Update> =
                frozen.iter().par_map_init(|| prover.run(), stays).into_iter().flatten().collect();
            if still.len() == frozen.len() {
                break;
            }
            frozen = still;
            prover.frozen = frozen.iter().map(|update| update.pod_set).collect();
        }
        let known = known.iter().map(|(update, _)| *update);
        prover.moving = known.filter(|update| !prover.frozen.contains(&update.pod_set)).collect();
        prover
    }

    /// For one thread to call `never_ends` with.
    pub fn run(&self) -> Run<'p, 'a> {
        Run::new(self.snapshot, self.floor.clone())
    }

    /// Running pods below this priority may be preempted on some node.
    pub fn highest_evicting(&self) -> i64 {
        self.evicting.iter().copied().max().unwrap_or(i64::MIN)
    }

    pub fn never_ends(&self, run: &mut Run<'p, 'a>, update: &Update) -> bool {
        if self.frozen.contains(&update.pod_set) {
            return true;
        }
        if self.may_lose_old_pod(update) {
            return false;
        }
        if self.never_ends_among(run, &[update]) {
            return true;
        }
        let others = self.moving.iter().copied().filter(|other| other.pod_set != update.pod_set);
        let together: Vec<&Update> = [update].into_iter().chain(others.take(MOST_OTHER_UPDATES + 1)).collect();
        (2..=MOST_OTHER_UPDATES + 1).contains(&together.len()) && self.never_ends_among(run, &together)
    }

    /// For the first of `updates`, with the old pods of them all in place.
    fn never_ends_among(&self, run: &mut Run<'p, 'a>, updates: &[&Update]) -> bool {
        let snapshot = self.snapshot;
        let search = |run: &mut Run<'_, '_>| {
            !updates.iter().any(|update| self.may_be_helped(&run.state, update, updates))
                && self.explore(run, updates, Goal::End) == SearchResult::Exhausted
        };
        let listed = updates.iter().filter(|update| update.earlier.is_none());
        let old: FxHashSet<Binding> = listed.flat_map(|update| &update.old).copied().collect();
        if old.iter().any(|pod| snapshot.holds_storage(pod.group)) {
            // Storage that was released can't be taken back.
            let mut run = Run::new(snapshot, self.start.clone());
            let running =
                snapshot.running.indices().flat_map(|pod| self.start.bindings(snapshot, GroupId::Running(pod)));
            run.delete_all(running.filter(|pod| !self.floor.has(*pod) && !old.contains(pod)).map(|pod| pod.group));
            return search(&mut run);
        }
        run.trial(|run| {
            old.iter().for_each(|&pod| run.restore(pod));
            search(run)
        })
    }

    fn explore(&self, run: &mut Run<'_, '_>, updates: &[&Update], goal: Goal) -> SearchResult {
        let mut uses = Vec::new();
        for update in updates {
            let is_frozen = self.frozen.contains(&update.pod_set);
            uses.extend(update.quota.iter().map(|used| (used, if is_frozen { used.at_first } else { used.at_least })));
        }
        UpdateSearch::explore(run, updates, &SharedQuota::new(&self.free_quota, uses), goal, self.budget)
    }

    fn makes_no_progress(&self, run: &mut Run<'_, '_>, update: &Update) -> bool {
        if !self.may_be_helped(&run.state, update, &[update]) {
            return self.explore(run, &[update], Goal::Progress) == SearchResult::Exhausted;
        }
        // No other pod can make up for a lack of resources.
        run.watch(&[update.pod_set]);
        let view = run.view(update.pod_set);
        !update.may_delete(run, update.old.len())
            && !self.snapshot.may_evict(update.pod_set)
            && view.prefilter.eligible.iter().all(|node| view.room(node) == 0)
    }

    /// Its affinity or its spread counts pods that may come or go, and that a search of `searched` in `state` leaves out.
    pub fn may_be_helped(&self, state: &State, update: &Update, searched: &[&Update]) -> bool {
        let snapshot = self.snapshot;
        let is_left_out = |group: GroupId| match group {
            GroupId::PodSet(other) => {
                is_changing(snapshot, other) && searched.iter().all(|update| update.pod_set != other)
            }
            GroupId::Running(_) => self.start.bindings(snapshot, group).any(|pod| !state.has(pod)),
        };
        let counters = snapshot.prefilter(update.pod_set).helping_counters();
        counters.flat_map(|counter| &counter.groups).any(|&(group, _)| is_left_out(group))
    }

    /// Preemption may take one of its old pods, which lets it go on.
    pub fn may_lose_old_pod(&self, update: &Update) -> bool {
        match update.earlier {
            Some(earlier) => i64::from(self.snapshot.priority(earlier)) < self.highest_evicting(),
            None => update.old.iter().any(|&pod| self.may_be_evicted(pod)),
        }
    }

    fn may_be_evicted(&self, pod: Binding) -> bool {
        i64::from(self.snapshot.priority(pod.group)) < self.evicting[pod.node]
    }
}

fn is_changing(snapshot: &Snapshot<'_>, pod_set: PodSetId) -> bool {
    snapshot.pod_sets[pod_set].lifetime.runs() && snapshot.wanted(pod_set) > 0
}

/// For each node, the priority below which a new pod may preempt there. Old pods leave less room than the solution has.
fn evicting(snapshot: &Snapshot<'_>, solution: &Solution, all: &Replacements<'_>) -> ByNode<i64> {
    let mut evicting = index_vec![i64::MIN; snapshot.nodes.count()];
    let changing: Vec<PodSetId> = snapshot.pod_sets.indices().filter(|&it| is_changing(snapshot, it)).collect();
    let mut preemptors: Vec<PodSetId> = changing.iter().copied().filter(|&it| snapshot.may_evict(it)).collect();
    if preemptors.is_empty() {
        return evicting;
    }
    let (mut crowded, mut moves) = (Run::new(snapshot, all.present.clone()), Vec::new());
    for pod_set in all.outdated.indices().filter(|&pod_set| !all.outdated[pod_set].is_empty()) {
        crowded.fill(pod_set, &mut TieBreaker::new(0), &mut moves);
    }
    let has_evicted: FxHashSet<PodSetId> =
        moves.iter().filter(|step| !step.victims.is_empty()).map(|step| step.pod_set).collect();
    preemptors.retain(|&pod_set| {
        has_evicted.contains(&pod_set)
            || !solution.results[pod_set].victims.is_empty()
            || !has_room_to_spare(snapshot, &crowded.state, pod_set)
                && !is_safe(snapshot, all.start, pod_set, &changing)
    });
    preemptors.order_by_key(|&pod_set| snapshot.evicts_below(pod_set));
    let Some(&highest) = preemptors.last() else { return evicting };
    let bounds = Bounds::new(snapshot, &solution.base, snapshot.evicts_below(highest));
    for pod_set in preemptors {
        bounds.reach(pod_set).iter().for_each(|node: NodeId| evicting[node] = snapshot.evicts_below(pod_set));
    }
    evicting
}
