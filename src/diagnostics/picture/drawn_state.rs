//! Puts the pods where a prediction has them, in a state of the scheduler.
//!
//! A prediction is put together from several simulations, so no single one need have that state.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::analysis::Scene;
use crate::analysis::simulation::Simulation;
use crate::diagnostics::explain::{ExplainedPod, Moment};
use crate::kube::Sym;
use crate::scheduler::{GroupId, Lifetime, Move, NodeId, PodSetId, Run, Slots, State};
use crate::syntax::order::Order;

pub struct DrawnState<'r> {
    pub simulation: &'r Simulation<'r, 'r>,
    pub state: State,
    /// The running pods of an earlier template that a stuck update leaves in place, by their index.
    pub old_pods: FxHashSet<usize>,
}

impl<'r> DrawnState<'r> {
    pub fn new(scene: &Scene, simulation: &'r Simulation<'r, 'r>) -> Self {
        let (snapshot, solution) = (simulation.facts.snapshot, simulation.facts.solution);
        let is_bound = |state: &State, pod: usize| state.bindings(snapshot, GroupId::running(pod)).next().is_some();
        let mut stays: Vec<bool> = (0..snapshot.running.len()).map(|pod| is_bound(&solution.base, pod)).collect();
        let (mut moves, mut old_pods) = (Vec::new(), FxHashSet::default());
        for (pod_set, simulated) in simulation.workloads.iter_enumerated() {
            let Some(outcome) = scene.outcome(simulated.workload.id) else { continue };
            let mut new = outcome.nodes.clone();
            for &pod in &simulated.deployed.kept {
                match snapshot.running[pod].node.and_then(|node| new.get_mut(&node)) {
                    Some(pods) if *pods > 0 => *pods -= 1,
                    _ => stays[pod] = false,
                }
            }
            if outcome.pending() > 0 && !simulated.deployed.outdated.is_empty() {
                let moment = Moment::find(simulation, pod_set);
                if moment.which == ExplainedPod::Update {
                    old_pods
                        .extend(simulated.deployed.outdated.iter().filter(|&&pod| is_bound(&moment.run.state, pod)));
                }
            }
            if snapshot.pod_sets[pod_set].lifetime == Lifetime::Lasting {
                for &victim in &solution.results[pod_set].victims {
                    if snapshot.running[victim].node.is_some_and(|node| new.contains_key(&node)) {
                        stays[victim.index()] = false;
                    }
                }
                moves.extend(moves_to(simulation, pod_set, &new));
            }
        }

        let mut run = Run::new(snapshot, State::new(snapshot));
        for pod in (0..stays.len()).filter(|pod| !stays[*pod] && !old_pods.contains(pod)) {
            let binding = run.state.bindings(snapshot, GroupId::running(pod)).next();
            if let Some(binding) = binding {
                run.delete(binding);
            }
        }
        moves.iter().for_each(|step| run.apply(step));
        Self { simulation, state: run.state, old_pods }
    }
}

/// `pods` are by node.
fn moves_to(simulation: &Simulation<'_, '_>, pod_set: PodSetId, pods: &BTreeMap<Sym, u32>) -> Vec<Move> {
    let snapshot = simulation.facts.snapshot;
    let listed = pods.iter().filter_map(|(&name, &count)| Some((snapshot.nodes.named(name)?, count as usize)));
    let mut nodes: Vec<NodeId> = listed.flat_map(|(node, count)| std::iter::repeat_n(node, count)).collect();
    nodes.order();

    // The simulation knows which ordinal, and so which claim, goes with each node.
    let solved = || simulation.facts.solution.state.bindings(snapshot, pod_set);
    let mut solved_nodes: Vec<NodeId> = solved().map(|binding| binding.node).collect();
    solved_nodes.order();
    if solved_nodes == nodes {
        return solved().map(|binding| Move::new(pod_set, binding.slot, binding.node)).collect();
    }
    let step = |(index, node): (usize, NodeId)| {
        let slot = match &snapshot.pod_sets[pod_set].slots {
            Slots::Pinned(wanted) => wanted.binary_search(&node).ok()?,
            Slots::Any(_) | Slots::Numbered { .. } => index,
        };
        Some(Move::new(pod_set, slot as u32, node))
    };
    nodes.into_iter().enumerate().filter_map(step).collect()
}
