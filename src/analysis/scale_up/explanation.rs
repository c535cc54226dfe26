//! Why no pool helps a pod that stays Pending.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::issues::pool_limit;
use super::simulations::ClusterResult;
use crate::analysis::cause::{NoScaleUp, PoolObstacle, PoolProblem};
use crate::analysis::simulation::{Plan, Scenario};
use crate::analysis::{Issue, judge};
use crate::cluster::Pool;
use crate::kube::Operator;
use crate::scheduler::PoolId;
use crate::scheduler::scale_up::{ExpandedCluster, NodeNeed, PRIORITY_CUTOFF, PoolRefusal, Pools, ReachedLimit};
use crate::syntax::order::Order;

const MOST_EXAMPLE_NODES: usize = 64;

/// Each issue is about only the workload of its need. A pod that no node comes near to taking is explained against the
/// pools' nodes too: its fault may be a toleration for a pool that stands at zero.
pub fn explain(scenario: &Scenario<'_>, pools: &Pools<'_>, failures: &[(&NodeNeed<'_>, &Issue)]) -> Vec<Issue> {
    let is_nowhere = |need: &NodeNeed<'_>| need.options.is_empty() && need.counts.missing == need.counts.wanted.max(1);
    let (mut cluster, mut shown) = (ExpandedCluster::new(pools, scenario.nodes.to_vec()), BTreeSet::new());
    for (need, _) in failures.iter().filter(|(need, _)| is_nowhere(need)) {
        let mut shown_pools: Vec<_> =
            need.refusals.iter().filter(|(_, refusal)| refusal.is_of_the_pod()).map(|&(pool, _)| pool).collect();
        // With no node at all, the scheduler would not get as far as a missing claim.
        if scenario.nodes.is_empty() && need.refusals.is_empty() {
            shown_pools.extend(pools.all.indices().next());
        }
        for pool in shown_pools {
            let Some(node) = pools.nearest_node(pool, &need.labels) else { continue };
            if shown.len() < MOST_EXAMPLE_NODES && shown.insert((pool, node.labels.clone())) {
                cluster.add_example(pool, node);
            }
        }
    }
    let beside_pools = if shown.is_empty() {
        Vec::new()
    } else {
        ClusterResult::on(scenario, &cluster, &Plan::default()).prediction.issues
    };
    let alike: FxHashMap<_, _> = beside_pools.iter().map(|issue| ((judge(issue), &issue.subjects), issue)).collect();
    let explained = |&(need, as_listed): &(&NodeNeed<'_>, &Issue)| {
        let mut issue = match alike.get(&(judge(as_listed), &as_listed.subjects)) {
            Some(&beside_pools) if is_nowhere(need) => beside_pools.clone(),
            _ => as_listed.clone(),
        };
        issue.context.no_scale_up = why_no_scale_up(scenario, pools, need);
        issue
    };
    failures.iter().map(explained).collect()
}

/// `None` if no pool grows, or if the pod could not use a new node anyway.
fn why_no_scale_up(scenario: &Scenario<'_>, pools: &Pools<'_>, need: &NodeNeed<'_>) -> Option<NoScaleUp> {
    if !need.options.is_empty() {
        return Some(NoScaleUp::NotEnough);
    }
    let mut refusals = need.refusals.clone();
    refusals.order_by_key(|&(_, refusal)| std::cmp::Reverse(refusal));
    let &(pool, nearest) = refusals.first()?;
    let listed = refusals.iter().map(|&(pool, refusal)| pool_obstacle(pools, pool, refusal)).collect();
    let is_about_instance_types = pools.all[pool].autoscaler().chooses_instance_type
        && matches!(nearest, PoolRefusal::Label(_) | PoolRefusal::Resource { .. });
    Some(if nearest == PoolRefusal::Expendable {
        let class = need.workload.pod_field_or_name("priorityClassName");
        NoScaleUp::Expendable { priority: need.workload.pod.priority, cutoff: PRIORITY_CUTOFF, class, pools: listed }
    } else if is_about_instance_types && !need.suits_any(scenario.nodes, pools) {
        NoScaleUp::NoInstanceType(listed)
    } else {
        NoScaleUp::NoPool(listed)
    })
}

fn pool_obstacle(pools: &Pools<'_>, pool: PoolId, refusal: PoolRefusal) -> PoolObstacle {
    let Pool { name, source, labels, karpenter, .. } = pools.all[pool];
    let reached = |limit| {
        let limit = pool_limit(pools, ReachedLimit { pool, resource: limit });
        let location = limit.location.clone();
        (PoolProblem::Limit(limit), location)
    };
    let (problem, location) = match refusal {
        PoolRefusal::Label(key) if source.labels.iter().any(|(stated, _)| *stated == key) => {
            let requirements = karpenter.iter().flat_map(|karpenter| &karpenter.requirements);
            let listed = requirements.map(|(on, _)| on).find(|on| on.key == key && on.operator == Operator::In);
            let allowed = listed.map_or_else(|| Vec::from_iter(labels.get(key)), |on| on.values.clone());
            (PoolProblem::OtherValues { key, allowed }, source.label(key))
        }
        PoolRefusal::Label(key) => (PoolProblem::NoLabel(key), source.name()),
        PoolRefusal::Taint(taint) => (PoolProblem::Taint(taint), source.taint(&taint)),
        PoolRefusal::Resource { name: resource, allocatable, free } => {
            (PoolProblem::TooSmall { resource, allocatable, free }, source.resource(resource))
        }
        PoolRefusal::Lost => (PoolProblem::Lost, source.name()),
        PoolRefusal::Limit(resource) => reached(Some(resource)),
        PoolRefusal::Full => reached(None),
        PoolRefusal::MinValues { key, found } => {
            let stated = karpenter.iter().flat_map(|it| &it.min_values).filter(|it| it.key == key);
            let (wanted, span) = stated.map(|it| (it.count, it.span)).max().unwrap_or((found, source.name));
            (PoolProblem::MinValues { key, wanted, found }, pools.all[pool].location(span))
        }
        PoolRefusal::Expendable => (PoolProblem::Priority, source.name()),
    };
    PoolObstacle { pool: *name, problem, location }
}
