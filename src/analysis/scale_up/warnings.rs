//! The warnings that workloads fit only after a scale-up. Each pool is in one of them, with its total.

use std::collections::{BTreeMap, BTreeSet};

use super::growth::stated_maximum;
use crate::analysis::cause::{AddedNodes, ScaleUp, WaitingPods};
use crate::analysis::{Cause, Issue, PoolGrowth};
use crate::cluster::INSTANCE_TYPE;
use crate::kube::{Node, ObjectKey};
use crate::scheduler::PoolId;
use crate::scheduler::scale_up::{Estimator, NodeNeed, Pools};
use crate::syntax::order::Order;

/// `fitting` are the workloads that fall short today, and fit once the estimator's nodes are there.
pub fn after_scale_up(
    pools: &Pools<'_>,
    estimator: &Estimator<'_>,
    growth: &BTreeMap<PoolId, PoolGrowth>,
    fitting: &[&NodeNeed<'_>],
) -> Vec<Issue> {
    let mut caused: BTreeMap<ObjectKey, (BTreeSet<PoolId>, f64)> = BTreeMap::new();
    for (&pool, cause) in growth.iter().flat_map(|(pool, it)| it.causes.iter().map(move |cause| (pool, cause))) {
        let (pools, share) = caused.entry(cause.workload).or_default();
        pools.insert(pool);
        *share += cause.share;
    }
    // Pools that serve the same workload share a warning.
    let mut groups: Vec<(BTreeSet<PoolId>, Vec<&NodeNeed<'_>>)> = Vec::new();
    for &need in fitting {
        let own = caused.get(&need.id()).map_or_else(|| helping_pools(estimator, growth, need), |it| it.0.clone());
        let mut linked = groups.extract_if(.., |(pools, _)| !pools.is_disjoint(&own));
        let mut group = linked.next().unwrap_or_default();
        for (pools, needs) in linked {
            group.0.extend(pools);
            group.1.extend(needs);
        }
        group.0.extend(own);
        group.1.push(need);
        groups.push(group);
    }
    let share = |need: &NodeNeed<'_>| caused.get(&need.id()).map_or(0.0, |&(_, share)| share);
    let warning = |(ids, mut needs): (BTreeSet<PoolId>, Vec<&NodeNeed<'_>>)| {
        needs.order_by(|one, other| share(other).total_cmp(&share(one)).then(one.id().cmp(&other.id())));
        let added = |id| growth.get(&id).map_or_else(|| spare_nodes(pools, estimator, id), AddedNodes::from);
        let scale_up = ScaleUp {
            workloads: needs.iter().map(|need| waiting_pods(need)).collect(),
            is_expected: ids.iter().any(|id| growth.contains_key(id)),
            pools: ids.into_iter().map(added).collect(),
            is_new: None,
        };
        Issue::proven(needs.iter().map(|need| need.id()), Cause::NeedsScaleUp(scale_up))
    };
    groups.into_iter().map(warning).collect()
}

/// For a workload that has no pod on an expected node. It gains from spare nodes, or from those of its competitors.
fn helping_pools(
    estimator: &Estimator<'_>,
    growth: &BTreeMap<PoolId, PoolGrowth>,
    need: &NodeNeed<'_>,
) -> BTreeSet<PoolId> {
    if let Some(pools) = estimator.pools_for.get(&need.id()) {
        return pools.clone();
    }
    let suiting = need.pools().into_iter().find(|pool| growth.contains_key(pool));
    let any = growth.keys().next().or(estimator.cluster.pool_of.first());
    suiting.or(any.copied()).into_iter().collect()
}

fn waiting_pods(need: &NodeNeed<'_>) -> WaitingPods {
    let count = need.workload.count_or_name();
    WaitingPods { workload: need.id(), count, wanted: need.counts.wanted, missing: need.counts.missing }
}

/// For a pool that grows only in some orders of events, or during an update.
fn spare_nodes(pools: &Pools<'_>, estimator: &Estimator<'_>, id: PoolId) -> AddedNodes {
    let (cluster, pool) = (&estimator.cluster, pools.all[id]);
    let own = cluster.pool_of.iter_enumerated().filter(|&(_, &pool)| pool == id);
    let nodes: Vec<&Node> = own.map(|(node, _)| cluster.new_node(node)).collect();
    let (count, (max, location)) = (nodes.len() as u32, stated_maximum(pool));
    let instance_types = nodes.iter().filter_map(|node| node.labels.get(INSTANCE_TYPE)).collect();
    AddedNodes { pool: pool.name, count, fewest: count, most: count, max, instance_types, location, increase: None }
}

impl From<&PoolGrowth> for AddedNodes {
    fn from(growth: &PoolGrowth) -> Self {
        let &PoolGrowth { pool, max, fewest, most, .. } = growth;
        let instance_types = growth.nodes.iter().filter_map(|node| node.instance_type()).collect();
        let (count, location) = (growth.nodes.len() as u32, growth.location.clone());
        Self { pool, count, fewest, most, max, instance_types, location, increase: None }
    }
}
