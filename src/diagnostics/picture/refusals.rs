//! Why each node would refuse a workload's next pod, in the words of `explain`.

use rustc_hash::FxHashMap;

use super::drawn_state::DrawnState;
use super::workloads::DrawnWorkload;
use crate::diagnostics::explain::{FilterResults, Moment, objections_by_node};
use crate::kube::ObjectKey;
use crate::scheduler::{PodSetId, Slots, View, tally};
use crate::syntax::parallel::Parallel;

pub struct Refusals {
    /// Every node of the simulation is in one of these.
    pub nodes: Vec<FilterResults>,
    /// As drawn, a node would take the pod. These are the objections in an order of events in which none does.
    pub is_other_moment: bool,
}

/// For the first workloads. `None` for one that is not simulated.
pub fn all(drawn: &DrawnState<'_>, workloads: &[DrawnWorkload], most_tests: usize) -> Vec<Option<Refusals>> {
    let simulation = drawn.simulation;
    let pod_sets: FxHashMap<ObjectKey, PodSetId> =
        simulation.workloads.iter_enumerated().map(|(pod_set, simulated)| (simulated.workload.id, pod_set)).collect();
    let first = workloads.iter().take(most_tests / simulation.facts.snapshot.nodes.count().max(1));
    first.par_map(|workload| Some(of(drawn, workload, *pod_sets.get(&workload.id)?)))
}

fn of(drawn: &DrawnState<'_>, workload: &DrawnWorkload, pod_set: PodSetId) -> Refusals {
    let (simulation, state) = (drawn.simulation, &drawn.state);
    let (snapshot, simulated) = (simulation.facts.snapshot, &simulation.workloads[pod_set]);
    let counts = tally(snapshot, state, pod_set);
    let (view, slot) = (View::new(snapshot, state, pod_set, &counts), state.open_slot(pod_set, 0));
    let waits = workload.after.is_some_and(|standing| standing.pending() > 0);
    let is_daemon = matches!(snapshot.pod_sets[pod_set].slots, Slots::Pinned(_));
    if waits && !is_daemon && view.feasible(slot).next().is_some() {
        let moment = Moment::find(simulation, pod_set);
        if moment.which.waits() {
            let nodes = objections_by_node(moment.run.view(pod_set), moment.slot, simulated);
            return Refusals { nodes, is_other_moment: true };
        }
    }
    Refusals { nodes: objections_by_node(view, slot, simulated), is_other_moment: false }
}
