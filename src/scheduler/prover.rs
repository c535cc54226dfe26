//! Decides whether the result of one order of events holds in every order.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::feasibility::{Feasibility, PodSetOutcome};
use super::ids::{ByPodSet, IdSet, PodSetId};
use super::placement::SCORED_PODS;
use super::proofs::{
    Bounds, Completions, Contention, NodeChoice, OrderSearch, SearchBudget, Shortage, counted_contentions,
    has_room_to_spare, is_safe, safe_by_preemption,
};
use super::run::Run;
use super::snapshot::Snapshot;
use super::state::State;
use super::tie_breaker::TieBreaker;
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// With no more pods than this, every order is tried, even where there seems to be room to spare.
const FEW_PODS: u64 = 24;
/// With more pod sets than this, proving each safe would take longer than trying other orders.
const MOST_SETS_TO_PROVE_SAFE: usize = 256;
const MOST_OTHER_ORDERS: usize = 32;
const TOO_MANY_TO_SEARCH: usize = 32;
/// For all other orders of one set of pod sets, in tests of one pod against one node.
const WORK_ON_OTHER_ORDERS: usize = 400_000;

pub struct Prover<'j, 'a> {
    snapshot: &'j Snapshot<'a>,
    base: &'j State,
    /// The lasting pod sets.
    order: &'j [PodSetId],
    results: &'j mut ByPodSet<PodSetOutcome>,
    /// The pod sets that some order might leave waiting.
    tight: IdSet<PodSetId>,
    /// Running pods below this priority may be evicted by one of the tight pod sets.
    evicting: i64,
    preemptors: OnceCell<Vec<PodSetId>>,
    budget: SearchBudget,
    /// In the state `base`, between trials. It is made when it is first needed.
    run: Option<Run<'j, 'a>>,
    completions: Completions,
}

impl<'j, 'a> Prover<'j, 'a> {
    pub fn new(
        snapshot: &'j Snapshot<'a>,
        base: &'j State,
        settled: &State,
        order: &'j [PodSetId],
        results: &'j mut ByPodSet<PodSetOutcome>,
        budget: SearchBudget,
    ) -> Self {
        let few = snapshot.wanted_by(order) <= FEW_PODS;
        let is_tight = |&pod_set: &PodSetId| {
            let lost =
                !matches!(results[pod_set].feasibility, Feasibility::Fits) || !results[pod_set].victims.is_empty();
            let unproven = || order.len() > MOST_SETS_TO_PROVE_SAFE || !is_safe(snapshot, base, pod_set, order);
            lost || snapshot.wanted(pod_set) > 0
                && !snapshot.pod_sets[pod_set].gets_new_nodes
                && (few || !has_room_to_spare(snapshot, settled, pod_set))
                && unproven()
        };
        let tight: Vec<PodSetId> = order.iter().copied().par_filter(is_tight);
        let evicting = tight.iter().map(|&pod_set| snapshot.evicts_below(pod_set)).max().unwrap_or(i64::MIN);
        Self {
            snapshot,
            base,
            order,
            results,
            tight: IdSet::new(snapshot.pod_sets.len(), tight),
            evicting,
            preemptors: OnceCell::new(),
            budget,
            run: None,
            completions: Completions::default(),
        }
    }

    /// Decides each pod set's feasibility, and returns the proofs that involve several pod sets.
    pub fn prove(mut self) -> Vec<Contention> {
        self.bound_each();
        let unproven: Vec<PodSetId> = self.results.indices().filter(|&pod_set| self.lost_once(pod_set)).collect();
        for pod_set in unproven {
            let pod_sets = self.snapshot.with_helpers(pod_set);
            if !self.completes_alone(pod_set) && self.never_completes(&pod_sets, &[pod_set], false) {
                self.results[pod_set].feasibility = Feasibility::Blocked;
            }
        }
        if self.tight.iter().all(|pod_set| self.is_proven(pod_set)) {
            return Vec::new();
        }
        let mut contentions = Vec::new();
        for pod_sets in self.snapshot.components(self.order) {
            self.find_outranked(&pod_sets);
            let found = self.contentions(&pod_sets);
            for &member in found.iter().flat_map(|contention| &contention.members) {
                self.tight.insert(member);
            }
            self.try_other_orders(&pod_sets);
            contentions.extend(found);
        }
        contentions
    }

    /// The solution's own order left it waiting, and nothing is proven of it yet.
    fn lost_once(&self, pod_set: PodSetId) -> bool {
        matches!(self.results[pod_set].feasibility, Feasibility::AtRisk(None))
    }

    fn is_proven(&self, pod_set: PodSetId) -> bool {
        matches!(self.results[pod_set].feasibility, Feasibility::Blocked | Feasibility::Outranked)
    }

    fn bound_each(&mut self) {
        let mut by_priority: BTreeMap<i64, Vec<PodSetId>> = BTreeMap::new();
        for pod_set in
            self.results.indices().filter(|&pod_set| !matches!(self.results[pod_set].feasibility, Feasibility::Fits))
        {
            by_priority.entry(self.evicting.max(self.snapshot.evicts_below(pod_set))).or_default().push(pod_set);
        }
        for (priority, pod_sets) in by_priority {
            let bounds = Bounds::new(self.snapshot, self.base, priority);
            let blocked: Vec<PodSetId> =
                pod_sets.into_iter().par_filter(|&pod_set| bounds.most(pod_set) < self.snapshot.wanted(pod_set).into());
            for pod_set in blocked {
                self.results[pod_set].feasibility = Feasibility::Blocked;
            }
        }
    }

    /// Most pod sets fit without their rivals, and this finds it out far sooner than a search.
    fn completes_alone(&mut self, pod_set: PodSetId) -> bool {
        let run = self.run.get_or_insert_with(|| Run::new(self.snapshot, self.base.clone()));
        run.trial(|run| run.fits_in_turn(pod_set))
    }

    /// Whether a search of `pod_sets` proves that the pods of `goal` never all have nodes at once.
    /// With `when_stable`, states in which some pod can still move are ignored.
    fn never_completes(&mut self, pod_sets: &[PodSetId], goal: &[PodSetId], when_stable: bool) -> bool {
        let snapshot = self.snapshot;
        let mut pod_sets = pod_sets.to_vec();
        let mut known = IdSet::new(snapshot.pod_sets.len(), pod_sets.iter().copied());
        pod_sets.extend(self.preemptors().iter().filter(|&&pod_set| known.insert(pod_set)));
        let run = self.run.get_or_insert_with(|| Run::new(snapshot, self.base.clone()));
        self.completions.never(run, &pod_sets, goal, when_stable, &mut self.budget)
    }

    /// The pod sets that may evict a running pod, and their competitors. An eviction may free room for any pod set.
    fn preemptors(&self) -> &[PodSetId] {
        self.preemptors.get_or_init(|| {
            let snapshot = self.snapshot;
            let lowest = snapshot.groups.lowest_running_priority();
            let evicts = |&pod_set: &PodSetId| {
                self.tight.contains(pod_set)
                    && lowest.is_some_and(|lowest| snapshot.evicts_below(pod_set) > lowest.into())
            };
            let components = if self.order.iter().any(evicts) { snapshot.components(self.order) } else { Vec::new() };
            let involved = components.into_iter().filter(|pod_sets| pod_sets.iter().any(evicts)).flatten();
            involved.take(TOO_MANY_TO_SEARCH).flat_map(|pod_set| snapshot.with_helpers(pod_set)).collect()
        })
    }

    fn find_outranked(&mut self, pod_sets: &[PodSetId]) {
        let highest = pod_sets.iter().map(|&pod_set| self.snapshot.evicts_below(pod_set)).max().unwrap_or(i64::MIN);
        for &pod_set in pod_sets {
            if self.lost_once(pod_set)
                && highest > self.snapshot.priority(pod_set).into()
                && self.never_completes(pod_sets, &[pod_set], true)
            {
                self.results[pod_set].feasibility = Feasibility::Outranked;
            }
        }
    }

    fn contentions(&mut self, pod_sets: &[PodSetId]) -> Vec<Contention> {
        let undecided: Vec<PodSetId> = pod_sets
            .iter()
            .copied()
            .filter(|&pod_set| !self.is_proven(pod_set) && self.snapshot.wanted(pod_set) > 0)
            .collect();
        let losers: Vec<PodSetId> = undecided.iter().copied().filter(|&pod_set| self.lost_once(pod_set)).collect();
        if losers.is_empty() || undecided.len() < 2 {
            return Vec::new();
        }
        let bounds = Bounds::new(self.snapshot, self.base, self.evicting);
        let counted = counted_contentions(&bounds, &undecided, &losers);
        if !counted.is_empty() || !self.exclude_each_other(&undecided) {
            return counted;
        }
        let mut members = undecided.clone();
        for pod_set in undecided {
            let others: Vec<PodSetId> = members.iter().copied().filter(|&member| member != pod_set).collect();
            if others.len() > 1 && self.exclude_each_other(&others) {
                members = others;
            }
        }
        let mut nodes = self.snapshot.nodes.none();
        members.iter().for_each(|&member| nodes.union_with(&bounds.reach(member)));
        vec![Contention { members, nodes, shortage: Shortage::Arrangement }]
    }

    fn exclude_each_other(&mut self, members: &[PodSetId]) -> bool {
        if members.len() > MOST_OTHER_ORDERS {
            return false;
        }
        let mut pod_sets = members.to_vec();
        pod_sets.extend(members.iter().flat_map(|&member| self.snapshot.with_helpers(member)));
        let mut known = IdSet::new(self.snapshot.pod_sets.len(), []);
        pod_sets.retain(|&pod_set| known.insert(pod_set));
        self.never_completes(&pod_sets, members, false)
    }

    /// Looks for an order of events, with the scheduler's real choices, that leaves a tight pod set waiting.
    fn try_other_orders(&mut self, pod_sets: &[PodSetId]) {
        let snapshot = self.snapshot;
        let mut untested = pod_sets.to_vec();
        untested.retain(|&pod_set| {
            self.tight.contains(pod_set) && matches!(self.results[pod_set].feasibility, Feasibility::Fits)
        });
        if untested.is_empty() {
            return;
        }
        let safe = if untested.len() <= MOST_SETS_TO_PROVE_SAFE {
            safe_by_preemption(snapshot, self.base, &untested, pod_sets)
        } else {
            Vec::new()
        };
        let is_done = |untested: &[PodSetId]| untested.len() <= safe.len();
        let scored: usize =
            pod_sets.iter().map(|&pod_set| self.results[pod_set].nodes.len().min(SCORED_PODS as usize) + 1).sum();
        let cost = scored * snapshot.nodes.count().clamp(1, 500) + snapshot.pod_sets.len();
        let results = &mut *self.results;
        let mut record_failures = |run: &Run<'_, '_>, untested: &mut Vec<PodSetId>| {
            let mut witness = None;
            for pod_set in untested.extract_if(.., |pod_set| !run.is_complete(*pod_set)) {
                let state = witness.get_or_insert_with(|| Arc::new(run.state.clone()));
                results[pod_set].feasibility = Feasibility::AtRisk(Some(Arc::clone(state)));
            }
        };
        let run = self.run.get_or_insert_with(|| Run::new(snapshot, self.base.clone()));
        run.preemption_work = 0;
        for round in 0..(WORK_ON_OTHER_ORDERS / cost).clamp(1, MOST_OTHER_ORDERS) {
            if is_done(&untested) || round > 0 && !self.budget.spend(cost + std::mem::take(&mut run.preemption_work)) {
                return;
            }
            let mut ties = TieBreaker::new(round as u64 + 1);
            let mut order: Vec<PodSetId> = pod_sets.iter().rev().copied().collect();
            if round > 0 {
                ties.shuffle(&mut order);
            }
            let delayed = if round == 0 { &untested[..] } else { &untested[round % untested.len()..][..1] };
            let last = IdSet::new(snapshot.pod_sets.len(), delayed.iter().copied());
            order.order_by_key(|&pod_set| last.contains(pod_set));
            run.trial(|run| {
                run.settle(&order, &mut ties);
                record_failures(run, &mut untested);
            });
        }
        if !is_done(&untested) && snapshot.wanted_by(pod_sets) <= FEW_PODS {
            let visit = |run: &Run<'_, '_>, stable: bool| {
                if stable {
                    record_failures(run, &mut untested);
                }
                if is_done(&untested) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            OrderSearch::explore(run, pod_sets, NodeChoice::BestNodes, &mut self.budget, visit);
        }
    }
}
