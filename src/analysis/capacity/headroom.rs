//! How much of a resource stays free. Nodes that a pool may still add count as free.

use std::collections::BTreeMap;

use super::amounts::{Amounts, Resource};
use super::comparison::{ClusterChange, PoolChange};
use super::pools::group_of;
use super::state::{PodRole, PoolState};
use crate::analysis::BudgetUnknown;
use crate::analysis::simulation::Scenario;
use crate::cluster::Pool;
use crate::kube::{Node, ObjectKey, Pod, Sym};
use crate::scheduler::TaintToleration;

/// In percent. A figure is `None` if the size of some node is not known.
pub struct FreeShare {
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// The most that can be free after the change.
    pub at_best: f64,
    /// Why that is more than `after`.
    pub doubt: BudgetUnknown,
}

/// `None` if the pools have none of the resource.
pub fn of(
    pools: &[&PoolChange],
    change: &ClusterChange,
    scenario: &Scenario<'_>,
    resource: Resource,
) -> Option<FreeShare> {
    let sum = |of: &dyn Fn(&PoolChange) -> Amounts| pools.iter().map(|pool| of(pool)).sum::<Amounts>();
    let share = |state: fn(&PoolChange) -> &PoolState| {
        sum(&|pool| state(pool).allocatable).get(resource)?;
        let requested = sum(&|pool| state(pool).requested + state(pool).daemons_to_come);
        Some(percent_free(requested[resource], sum(&|pool| state(pool).reach)[resource]))
    };
    let (reach, top) = (sum(&|pool| pool.after.reach)[resource], sum(&|pool| pool.after.reach_at_most)[resource]);
    if top == 0 {
        return None;
    }
    let (before, after) = (share(|pool| &pool.before), share(|pool| &pool.after));
    if !scenario.inventory.provisioners().is_empty() {
        return Some(FreeShare { before, after, at_best: 100.0, doubt: BudgetUnknown::MoreNodes });
    }
    let certain = certain_requests(pools, change, scenario)[resource];
    let doubt = if certain < sum(&|pool| pool.after.requested)[resource] {
        BudgetUnknown::Placement
    } else if reach < top {
        BudgetUnknown::NodeSize
    } else {
        BudgetUnknown::Daemons
    };
    Some(FreeShare { before, after, at_best: percent_free(certain, top), doubt })
}

fn percent_free(requested: i64, allocatable: i64) -> f64 {
    100.0 * (allocatable - requested).max(0) as f64 / allocatable.max(1) as f64
}

/// What the pods request that are in these pools in every order of events.
fn certain_requests(pools: &[&PoolChange], change: &ClusterChange, scenario: &Scenario<'_>) -> Amounts {
    let is_outside = |name: Sym| pools.iter().all(|pool| pool.name != name);
    let nodes: Vec<&Node> = scenario.nodes.iter().filter(|node| is_outside(group_of(node))).collect();
    let growing: Vec<&Pool> = scenario.inventory.pools.iter().filter(|it| it.grows() && is_outside(it.group)).collect();
    let mut by_workload: BTreeMap<ObjectKey, Amounts> = BTreeMap::new();
    let mut certain = Amounts::default();
    for pods in pools.iter().flat_map(|pool| pool.after.present()).flat_map(|node| &node.pods) {
        let total = match pods.role {
            PodRole::Lasting | PodRole::Finishing => by_workload.entry(pods.workload).or_default(),
            PodRole::Daemon => &mut certain,
            PodRole::Brief => continue,
        };
        *total = *total + pods.requested;
    }
    // Where some pods wait, another order may place others.
    change.waiting_after.iter().for_each(|waiting| _ = by_workload.remove(&waiting.workload));
    let may_leave = |id: &ObjectKey| {
        let Some(workload) = scenario.workload(*id) else { return false };
        let pod = &*workload.pod;
        nodes.iter().any(|node| may_take(node, pod)) || growing.iter().any(|pool| may_grow_for(pool, pod))
    };
    certain + by_workload.iter().filter(|(id, _)| !may_leave(id)).map(|(_, &requested)| requested).sum()
}

fn may_take(node: &Node, pod: &Pod) -> bool {
    let terms = pod.node_affinity.required.iter().flatten().flat_map(|term| &term.expressions);
    let mut keys = pod.node_selector.iter().map(|(key, _)| key).chain(terms.map(|on| on.key));
    TaintToleration::passes(node, pod) && (pod.selects(node) || keys.any(|key| node.source.leaves_open(key)))
}

fn may_grow_for(pool: &Pool, pod: &Pod) -> bool {
    let contradicts = |(key, value): (Sym, Sym)| pool.labels.get(key).is_some_and(|has| has != value);
    if pool.autoscaler().chooses_labels {
        let example = pool.node(pool.name, &Default::default(), None);
        return TaintToleration::passes(&example, pod) && !pod.node_selector.iter().any(contradicts);
    }
    let mut types = pool.instance_types.iter().chain(&pool.mixed_types);
    types.any(|it| (0..pool.zones.len().max(1)).any(|index| may_take(&pool.node(pool.name, it, pool.zone(index)), pod)))
}
