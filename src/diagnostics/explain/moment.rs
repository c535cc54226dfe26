//! Which pod is explained, and at which moment.

use serde::Serialize;

use crate::analysis::simulation::Simulation;
use crate::scheduler::{Feasibility, Halt, Lifetime, PodSetId, Run, Slots, TieBreaker, hardest_first};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExplainedPod {
    /// The first new pod, when the scheduler reaches it.
    First,
    /// One more than those that run already.
    Next,
    /// A DaemonSet's pod for each node.
    Each,
    /// The first that no node takes.
    Pending,
    /// The same, in an order of events other than the one that `check` reports.
    Unlucky,
    /// The new pod at which a rolling update stops.
    Update,
}

impl ExplainedPod {
    pub fn waits(self) -> bool {
        matches!(self, Self::Pending | Self::Unlucky | Self::Update)
    }
}

pub struct Moment<'w, 'a> {
    /// It watches the pod set.
    pub run: Run<'w, 'a>,
    pub slot: u32,
    pub which: ExplainedPod,
}

impl<'w> Moment<'w, 'w> {
    pub fn find(simulation: &'w Simulation<'_, '_>, pod_set: PodSetId) -> Self {
        Self::waiting(simulation, pod_set).or_else(|| Self::in_update(simulation, pod_set)).unwrap_or_else(|| {
            let snapshot = simulation.facts.snapshot;
            let (run, which) = match &snapshot.pod_sets[pod_set].slots {
                Slots::Pinned(_) => (all_placed(simulation, pod_set), ExplainedPod::Each),
                _ if snapshot.wanted(pod_set) == 0 => (all_placed(simulation, pod_set), ExplainedPod::Next),
                _ => (before_first(simulation, pod_set), ExplainedPod::First),
            };
            Self { slot: run.state.open_slot(pod_set, 0), run, which }
        })
    }

    fn waiting(simulation: &'w Simulation<'_, '_>, pod_set: PodSetId) -> Option<Self> {
        let (snapshot, solution) = (simulation.facts.snapshot, simulation.facts.solution);
        let which = match solution.results[pod_set].feasibility {
            Feasibility::Fits | Feasibility::TooMany => return None,
            Feasibility::AtRisk(Some(_)) => ExplainedPod::Unlucky,
            Feasibility::AtRisk(None) | Feasibility::Blocked | Feasibility::Outranked => ExplainedPod::Pending,
        };
        let run = solution.stuck(snapshot, pod_set);
        let slot = run.state.open_slot(pod_set, 0);
        let waits = slot < snapshot.wanted(pod_set) && run.view(pod_set).feasible(slot).next().is_none();
        if waits { Some(Self { run, slot, which }) } else { None }
    }

    fn in_update(simulation: &'w Simulation<'_, '_>, pod_set: PodSetId) -> Option<Self> {
        let simulated = &simulation.workloads[pod_set];
        if !simulation.halted_updates.contains(&pod_set) || simulated.deployed.outdated.is_empty() {
            return None;
        }
        let pace = simulated.workload.pace(simulated.desired)?;
        let mut run = Run::new(simulation.facts.snapshot, simulation.present());
        match simulation.begin(&mut run, pod_set, pace).play(&mut run) {
            Err(Halt::Pending(slot)) => Some(Self { run, slot, which: ExplainedPod::Update }),
            Err(Halt::Quota) | Ok(()) => None,
        }
    }
}

/// The solution's order of events, played up to the pod set's first pod.
fn before_first<'w>(simulation: &'w Simulation<'_, '_>, pod_set: PodSetId) -> Run<'w, 'w> {
    let (snapshot, solution) = (simulation.facts.snapshot, simulation.facts.solution);
    let is_lasting = |pod_set: &PodSetId| snapshot.pod_sets[*pod_set].lifetime == Lifetime::Lasting;
    let mut run = Run::new(snapshot, if is_lasting(&pod_set) { &solution.base } else { &solution.state }.clone());
    if is_lasting(&pod_set) {
        let order = hardest_first(snapshot, snapshot.pod_sets.indices().filter(is_lasting).collect());
        let moves = Run::new(snapshot, solution.base.clone()).settle_as_nominated(&order, None);
        moves.iter().take_while(|step| step.pod_set != pod_set).for_each(|step| run.apply(step));
    }
    run.watch(&[pod_set]);
    run
}

/// Where the solution ends, with the pod set's pods in place even if they stay only briefly.
pub fn all_placed<'w>(simulation: &'w Simulation<'_, '_>, pod_set: PodSetId) -> Run<'w, 'w> {
    let snapshot = simulation.facts.snapshot;
    let mut run = Run::new(snapshot, simulation.facts.solution.state.clone());
    run.watch(&[pod_set]);
    if snapshot.pod_sets[pod_set].lifetime == Lifetime::Brief {
        run.fill_nominated(pod_set, &mut Vec::new());
        run.fill(pod_set, &mut TieBreaker::new(0), &mut Vec::new());
    }
    run
}
