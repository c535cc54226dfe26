//! Predictions for a cluster that is not quite as listed: its pools grow, its nodes recover, and the inventory leaves
//! some facts unstated.
//!
//! The scenario is first simulated as it is. If workloads fall short, nodes are added as an autoscaler would add them,
//! and what fits on those fits after a scale-up. What does not is simulated on the best case, which is at least as good
//! as any such cluster, so what fails there is proven. What still fails may rest on nodes that no pool describes.

mod estimates;
mod explanation;
mod growth;
mod issues;
mod new_node;
mod provisioners;
mod rounds;
mod simulations;
mod since;
mod verdicts;
mod warnings;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

pub use self::provisioners::may_add_nodes;
use self::rounds::Shortfall;
use self::simulations::ClusterResult;
pub use self::simulations::simulate_grown;
pub use self::since::compare_growth;
use self::verdicts::{ScaleUpEvidence, drop_idle_warnings, is_about_more_pods};
use crate::analysis::simulation::{Plan, Scenario, assign_node_totals};
use crate::analysis::{Issue, Prediction};
use crate::cluster::Pool;
use crate::kube::{Autoscalers, Workload};
use crate::scheduler::RunningPods;
use crate::scheduler::scale_up::{ExistingNodes, NodeNeed, Pools, may_differ};
use crate::syntax::parallel::Parallel;

/// What becomes of the pods as they are, each placed by itself.
pub(super) fn predict(scenario: &Scenario<'_>) -> Prediction {
    provisioners::qualify(scenario, predict_with_known_pools(scenario))
}

fn predict_with_known_pools(scenario: &Scenario<'_>) -> Prediction {
    let assigned = assign_node_totals(scenario);
    let scenario = &Scenario { running: assigned.as_deref().map_or(scenario.running, RunningPods::new), ..*scenario };
    estimates::predict(scenario, with_exact_pools)
}

/// `pools` take the place of the inventory's.
fn with_exact_pools(scenario: &Scenario<'_>, pools: &[Pool]) -> Prediction {
    let Scenario { nodes, running, workloads, store, lost, .. } = *scenario;
    if !pools.iter().any(|pool| pool.grows()) && !nodes.iter().any(may_differ) {
        return scenario.schedule();
    }
    let mut first = ClusterResult::new(scenario, &Plan::default());
    let pools = &Pools::new(pools, nodes, running.all, workloads, store, lost);
    let existing = ExistingNodes::new(nodes, pools);
    drop_idle_warnings(&mut first.prediction, pools, &existing);
    let needs = &needs(scenario, pools, &existing, &first);
    if needs.is_empty() {
        return first.prediction;
    }
    ScaleUpEvidence::new(Shortfall { scenario, pools, needs, first: &first, best: OnceCell::new() }).conclude()
}

/// Sorted by id.
fn needs<'a>(
    scenario: &Scenario<'a>,
    pools: &Pools<'_>,
    existing: &ExistingNodes<'a>,
    first: &ClusterResult,
) -> Vec<NodeNeed<'a>> {
    let warnings = first.prediction.issues.iter().filter(|issue| is_about_more_pods(issue));
    let warned: FxHashSet<_> = warnings.filter_map(Issue::subject).collect();
    let autoscalers = Autoscalers::read(scenario.store);
    let need = |workload: &'a Workload| {
        let is_short = first.falls_short(workload.id);
        if !is_short && !warned.contains(&workload.id) {
            return None;
        }
        let max_replicas = autoscalers.of(workload).map_or(0, |autoscaler| autoscaler.most);
        Some(NodeNeed::new(workload, first.counts.get(&workload.id)?.clone(), is_short, max_replicas, pools, existing))
    };
    scenario.workloads.iter().par_filter_map(need)
}
