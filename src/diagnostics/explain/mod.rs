//! The scheduler's reasoning about one workload.
//!
//! The verdict and the findings are those of `check`. `moment` picks one pod at one moment of the
//! same simulation, and the other modules each answer one question about it.

mod headroom;
mod moment;
mod new_nodes;
mod node_group;
mod objections;
mod remedy;
mod scores;
mod usage;

use std::collections::BTreeMap;

pub use headroom::{Headroom, HeadroomLimit};
pub use moment::{ExplainedPod, Moment};
pub use new_nodes::GrowingPool;
pub use node_group::NodeGroup;
pub use objections::{FilterResults, by_node as objections_by_node};
pub use remedy::Remedy;
pub use scores::Scores;
use serde::Serialize;
pub use usage::{NodeUsage, ResourceUsage, amount};

use crate::analysis::simulation::{Scenario, Simulation, assign_node_totals};
use crate::analysis::{Admitted, Outcome, Prediction, Target, queues, scale_up};
use crate::diagnostics::{Finding, Report};
use crate::kube::{Gang, ObjectKey, Workload};
use crate::scheduler::{PODS, PodSetId, RunningPods};
use crate::syntax::parallel;

pub struct Explained {
    /// With only the named workloads, and the findings about them.
    pub report: Report,
    /// For each of the report's workloads. `None` if its pods are not simulated.
    pub explanations: Vec<Option<Explanation>>,
}

/// docs/explain.md describes each field.
#[derive(Serialize)]
pub struct Explanation {
    pub pod: ExplainedPod,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gang: Option<ExplainedGang>,
    pub requests: BTreeMap<&'static str, i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<ExplainedQueue>,
    /// What the scheduler says of this pod, if no node takes it.
    pub scheduler_message: Option<String>,
    /// In the order in which they run.
    pub filters: Vec<String>,
    pub nodes: Vec<FilterResults>,
    pub scores: Scores,
    /// Its pods that run already and stay, by node.
    pub running: BTreeMap<&'static str, u32>,
    pub evicts: Vec<String>,
    pub resources: Vec<NodeUsage>,
    pub more_replicas: Option<Headroom>,
    pub smallest_change: Option<Remedy>,
    /// The pools that add nodes for its pods. The other fields then count all new nodes.
    pub new_nodes: Vec<GrowingPool>,
    /// The cluster may get nodes that are not among `nodes`.
    pub pools_grow: bool,
}

#[derive(Serialize)]
pub struct ExplainedQueue {
    pub local_queue: &'static str,
    /// `None` if it is not known.
    pub cluster_queue: Option<&'static str>,
    pub flavors: Vec<&'static str>,
    pub pods_asked: u32,
    pub pods_admitted: u32,
}

impl ExplainedQueue {
    fn new(workload: &Workload) -> Option<Self> {
        let assignment = workload.pod.assignment.as_deref();
        Some(Self {
            local_queue: workload.pod.queue.as_ref()?.name.as_str(),
            cluster_queue: assignment.map(|it| it.cluster_queue.as_str()),
            flavors: assignment.iter().flat_map(|it| &it.flavors).map(|(name, _)| name.as_str()).collect(),
            pods_asked: assignment.map_or(workload.replicas, |it| it.asked),
            pods_admitted: workload.replicas,
        })
    }
}

#[derive(Serialize)]
pub struct ExplainedGang {
    pub name: String,
    pub scheduler: &'static str,
    pub minimum: u32,
    pub pods: u32,
    pub queue: Option<&'static str>,
}

impl ExplainedGang {
    fn new(gang: &Gang) -> Self {
        let (scheduler, queue) = (gang.scheduler.name(), gang.queue.as_ref().map(|(name, _)| name.as_str()));
        Self { name: gang.id.short(), scheduler, minimum: gang.least, pods: gang.pods, queue }
    }
}

pub fn concerns(finding: &Finding, outcome: &Outcome) -> bool {
    finding.subjects.contains(&outcome.id) && (finding.targets.is_empty() || finding.targets.contains(&outcome.target))
}

/// The target's prediction, with an explanation for each of `ids` that is simulated.
pub fn in_target(target: &Target, ids: &[ObjectKey]) -> (Prediction, BTreeMap<ObjectKey, Explanation>) {
    if !target.workloads.iter().any(|workload| ids.contains(&workload.id)) {
        return Default::default();
    }
    let admitted = Admitted::new(target);
    let Some(scenario) = admitted.scenario() else { return (admitted.predict(), BTreeMap::new()) };
    let (prediction, mut explanations) = parallel::join(
        || admitted.predict(),
        || as_admitted(&scenario, |it| it.simulate(|it| explain_each(it, ids)).1),
    );

    // A workload that makes a pool grow is explained on the grown cluster.
    let causes = prediction.growth.iter().flat_map(|pool| &pool.causes).map(|cause| cause.workload);
    let growing: Vec<ObjectKey> = causes.filter(|id| ids.contains(id)).collect();
    if !growing.is_empty() {
        let explain = |it: &Scenario<'_>| scale_up::simulate_grown(it, &prediction, |it| explain_each(it, &growing));
        for (id, explanation) in as_admitted(&scenario, explain) {
            let new_nodes = new_nodes::for_workload(&prediction.growth, id);
            explanations.insert(id, Explanation { new_nodes, ..explanation });
        }
    }
    (prediction, explanations)
}

/// Calls `simulate` with the scenario as the scheduler gets it.
fn as_admitted<T>(scenario: &Scenario<'_>, simulate: impl FnOnce(&Scenario<'_>) -> T) -> T {
    let settled = assign_node_totals(scenario);
    queues::after_admission(
        &Scenario { running: settled.as_deref().map_or(scenario.running, RunningPods::new), ..*scenario },
        simulate,
    )
}

fn explain_each(simulation: &Simulation<'_, '_>, ids: &[ObjectKey]) -> BTreeMap<ObjectKey, Explanation> {
    let named = simulation.workloads.iter_enumerated().filter(|(_, simulated)| ids.contains(&simulated.workload.id));
    named.map(|(pod_set, simulated)| (simulated.workload.id, Explanation::new(simulation, pod_set))).collect()
}

impl Explanation {
    fn new(simulation: &Simulation<'_, '_>, pod_set: PodSetId) -> Self {
        let (snapshot, simulated) = (simulation.facts.snapshot, &simulation.workloads[pod_set]);
        let moment = Moment::find(simulation, pod_set);
        let view = moment.run.view(pod_set);
        let asked = snapshot.groups[pod_set].requests.amounts.iter().filter(|&&(column, _)| column != PODS);
        let mut running = BTreeMap::new();
        for node in simulated.deployed.kept.iter().filter_map(|&index| snapshot.running[index].node) {
            *running.entry(node.as_str()).or_default() += 1;
        }
        let victims = simulation.facts.solution.results[pod_set].victims.iter();
        let victims = victims.map(|&victim| &snapshot.running[victim]);
        let mut scheduler_message = None;
        if moment.which != ExplainedPod::Each && view.feasible(moment.slot).next().is_none() {
            scheduler_message = view.message(moment.slot);
        }
        let (placed, smallest_change) = if moment.which.waits() {
            (None, Some(Remedy::new(simulation.facts, view, moment.slot)))
        } else {
            (Some(moment::all_placed(simulation, pod_set)), None)
        };
        let nearest = smallest_change.as_ref().map(|remedy| remedy.nodes.names.as_slice()).unwrap_or_default();
        Self {
            pod: moment.which,
            gang: simulated.workload.gang.as_ref().map(|member| ExplainedGang::new(&member.gang)),
            requests: asked.map(|&(column, amount)| (snapshot.columns.names[column].as_str(), amount)).collect(),
            queue: ExplainedQueue::new(simulated.workload),
            scheduler_message,
            filters: view.prefilter.profile.filters.iter().map(|filter| filter.name()).collect(),
            nodes: objections::by_node(view, moment.slot, simulated),
            scores: Scores::new(view, moment.slot),
            running,
            evicts: victims.map(|pod| format!("{}/{}", pod.pod.namespace, pod.name)).collect(),
            resources: usage::by_node(placed.as_ref().map_or(view, |run| run.view(pod_set)), simulated, nearest),
            more_replicas: Headroom::new(placed, pod_set, simulated),
            smallest_change,
            new_nodes: Vec::new(),
            pools_grow: simulation.scenario.inventory.pools.iter().any(|pool| pool.grows())
                || !simulation.scenario.inventory.provisioners().is_empty(),
        }
    }
}
