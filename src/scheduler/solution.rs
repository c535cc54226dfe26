//! One order of events for all pod sets, and what holds for each in every order.

use std::cmp::Reverse;

use super::amounts::{CPU, MEMORY};
use super::feasibility::{Feasibility, PodSetOutcome};
use super::ids::{ByPodSet, GroupId, NodeId, PodSetId, RunningPodId};
use super::past_placements::PastPlacements;
use super::placement::SCORED_PODS;
use super::pod_set::{Lifetime, Slots};
use super::proofs::{Contention, SearchBudget};
use super::prover::Prover;
use super::run::{Move, Run};
use super::snapshot::Snapshot;
use super::state::State;
use super::tie_breaker::TieBreaker;
use super::view::{View, tally};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

pub struct Solution {
    /// Before any pod set is placed.
    pub base: State,
    /// After all lasting pod sets have had their turn.
    pub state: State,
    pub results: ByPodSet<PodSetOutcome>,
    pub contentions: Vec<Contention>,
}

impl Solution {
    pub fn new(snapshot: &Snapshot<'_>, base: State, budget: SearchBudget, past: Option<&PastPlacements>) -> Self {
        let (order, state, mut results) = place_all(snapshot, base.clone(), past);
        results.raw.iter_mut().enumerate().par_for_each(|(index, result)| {
            if snapshot.pod_sets[index].lifetime == Lifetime::Lasting {
                result.note_waiting(snapshot, &state, PodSetId::new(index));
            }
        });
        let contentions = Prover::new(snapshot, &base, &state, &order, &mut results, budget).prove();
        Self { base, state, results, contentions }
    }

    /// The running pods that the solution would evict. This needs no proofs.
    pub fn victims(snapshot: &Snapshot<'_>, base: State) -> Vec<RunningPodId> {
        let (_, _, results) = place_all(snapshot, base, None);
        results.into_iter().flat_map(|result| result.victims).collect()
    }

    /// A run that watches the pod set, in which one of its pods is Pending and as few other pod sets as possible are placed.
    pub fn stuck<'w, 'a>(&self, snapshot: &'w Snapshot<'a>, pod_set: PodSetId) -> Run<'w, 'a> {
        let (start, order) = self.way_to_stuck(snapshot, pod_set);
        let mut run = Run::new(snapshot, start.clone());
        run.settle(&order, &mut TieBreaker::new(0));
        run.watch(&[pod_set]);
        run
    }

    /// A state, and the pod sets to place in it.
    fn way_to_stuck(&self, snapshot: &Snapshot<'_>, pod_set: PodSetId) -> (&State, Vec<PodSetId>) {
        match &self.results[pod_set].feasibility {
            Feasibility::Blocked => (&self.base, snapshot.with_helpers(pod_set)),
            Feasibility::AtRisk(Some(state)) => (state, Vec::new()),
            _ => (&self.state, vec![pod_set]),
        }
    }
}

/// Copies of a solution's two states, for one thread to ask many questions in. Each is made when it is first needed.
pub struct Replay<'w, 'a> {
    snapshot: &'w Snapshot<'a>,
    solution: &'w Solution,
    base: Option<Run<'w, 'a>>,
    settled: Option<Run<'w, 'a>>,
}

impl<'w, 'a> Replay<'w, 'a> {
    pub fn new(snapshot: &'w Snapshot<'a>, solution: &'w Solution) -> Self {
        Self { snapshot, solution, base: None, settled: None }
    }

    /// A trial in the state in which the solution ends.
    pub fn settled<T>(&mut self, attempt: impl FnOnce(&mut Run<'w, 'a>) -> T) -> T {
        self.settled.get_or_insert_with(|| Run::new(self.snapshot, self.solution.state.clone())).trial(attempt)
    }

    /// Shows `inspect` the moment of `Solution::stuck`.
    pub fn stuck<T>(&mut self, pod_set: PodSetId, inspect: impl FnOnce(View<'_, 'a>) -> T) -> T {
        let (start, order) = self.solution.way_to_stuck(self.snapshot, pod_set);
        let run = match self.solution.results[pod_set].feasibility {
            Feasibility::AtRisk(Some(_)) => {
                return inspect(View::new(self.snapshot, start, pod_set, &tally(self.snapshot, start, pod_set)));
            }
            Feasibility::Blocked => &mut self.base,
            _ => &mut self.settled,
        };
        run.get_or_insert_with(|| Run::new(self.snapshot, start.clone())).trial(|run| {
            run.settle(&order, &mut TieBreaker::new(0));
            run.watch(&[pod_set]);
            inspect(run.view(pod_set))
        })
    }
}

/// The order of the lasting pod sets, the state after it, and where each pod set's pods go.
fn place_all(
    snapshot: &Snapshot<'_>,
    base: State,
    past: Option<&PastPlacements>,
) -> (Vec<PodSetId>, State, ByPodSet<PodSetOutcome>) {
    let included =
        snapshot.pod_sets.indices().filter(|&pod_set| snapshot.pod_sets[pod_set].lifetime != Lifetime::Spare);
    let (lasting, brief): (Vec<PodSetId>, Vec<PodSetId>) =
        included.partition(|&pod_set| snapshot.pod_sets[pod_set].lifetime == Lifetime::Lasting);
    let order = hardest_first(snapshot, lasting);
    let mut run = Run::new(snapshot, base);
    let moves = run.settle_as_nominated(&order, past);
    let mut results: ByPodSet<PodSetOutcome> =
        snapshot.pod_sets.indices().map(|pod_set| PodSetOutcome::new(snapshot, &run.state, pod_set)).collect();
    note_victims(&moves, &mut results);
    for pod_set in brief {
        let cursor = run.trial(|run| {
            let mut moves = Vec::new();
            run.fill_nominated(pod_set, &mut moves);
            run.fill(pod_set, &mut TieBreaker::new(0), &mut moves);
            results[pod_set] = PodSetOutcome::new(snapshot, &run.state, pod_set);
            results[pod_set].note_waiting(snapshot, &run.state, pod_set);
            note_victims(&moves, &mut results);
            run.state.cursor
        });
        run.state.cursor = cursor;
    }
    (order, run.state, results)
}

impl PodSetOutcome {
    fn new(snapshot: &Snapshot<'_>, state: &State, pod_set: PodSetId) -> Self {
        let nodes: Vec<NodeId> = state.bindings(snapshot, pod_set).map(|binding| binding.node).collect();
        Self { feasibility: Feasibility::Fits, nodes, victims: Vec::new(), message: None }
    }

    /// What this one state shows of a pod that has no node, before any proof.
    fn note_waiting(&mut self, snapshot: &Snapshot<'_>, state: &State, pod_set: PodSetId) {
        if state.placed(pod_set) >= snapshot.wanted(pod_set) {
            return;
        }
        let counts = tally(snapshot, state, pod_set);
        let (view, slot) = (View::new(snapshot, state, pod_set, &counts), state.open_slot(pod_set, 0));
        if state.placed(pod_set) >= SCORED_PODS && view.feasible(slot).next().is_some() {
            self.feasibility = Feasibility::TooMany;
        } else {
            (self.feasibility, self.message) = (Feasibility::AtRisk(None), view.message(slot));
        }
    }
}

fn note_victims(moves: &[Move], results: &mut ByPodSet<PodSetOutcome>) {
    for step in moves {
        for victim in &step.victims {
            if let GroupId::Running(pod) = victim.group {
                results[step.pod_set].victims.push(pod);
            }
        }
    }
}

/// The order that is most likely to place everything. Very large pod sets come last.
pub fn hardest_first(snapshot: &Snapshot<'_>, mut pod_sets: Vec<PodSetId>) -> Vec<PodSetId> {
    pod_sets.order_by_cached_key(|&pod_set| {
        let (prefilter, requests) = (snapshot.prefilter(pod_set), &snapshot.groups[pod_set].requests);
        let pinned = matches!(prefilter.pod_set.slots, Slots::Pinned(_));
        let is_large = !pinned && snapshot.wanted(pod_set) > SCORED_PODS;
        let size = (requests.amounts.len(), requests.of(CPU), requests.of(MEMORY));
        (Reverse(snapshot.priority(pod_set)), is_large, !pinned, prefilter.eligible.count(), Reverse(size))
    });
    pod_sets
}
