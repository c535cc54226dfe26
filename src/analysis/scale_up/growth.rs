//! From a simulation with new nodes to the growth of each pool.

use std::collections::{BTreeMap, BTreeSet};

use ustr::UstrMap;

use super::rounds::{Expected, ScaledUp, Shortfall};
use crate::analysis::simulation::Scenario;
use crate::analysis::{AddedNode, GrowthCause, PodsOnNode, PoolGrowth, SharedGrowth};
use crate::cluster::{Pool, platform};
use crate::kube::{Controller, Node, ObjectKey, Quantity, Resources, Sym};
use crate::scheduler::PoolId;
use crate::scheduler::scale_up::{ExpandedCluster, NodeNeed, fewest_nodes};
use crate::syntax::Location;
use crate::syntax::order::Order;

pub fn of_pools(shortfall: &Shortfall<'_>, scaled: &ScaledUp<'_>) -> BTreeMap<PoolId, PoolGrowth> {
    let (&Shortfall { scenario, pools, .. }, cluster) = (shortfall, &scaled.estimator.cluster);
    let Some(expected) = &scaled.expected else { return BTreeMap::new() };
    let mut filled = new_nodes(scenario, cluster, expected);
    let mut by_pool: BTreeMap<PoolId, Vec<AddedNode>> = BTreeMap::new();
    for (id, &pool) in cluster.pool_of.iter_enumerated() {
        by_pool.entry(pool).or_default().extend(filled.remove(&cluster.new_node(id).name));
    }
    by_pool.values_mut().for_each(drop_unused);
    by_pool.retain(|_, nodes| !nodes.is_empty());

    let is_placed = |need: &&NodeNeed<'_>| {
        expected.placements.get(&need.id()).is_some_and(|nodes| nodes.values().sum::<u32>() == need.counts.wanted)
    };
    let (placed, waiting): (Vec<_>, Vec<_>) = shortfall.needs.iter().filter(|need| need.is_short).partition(is_placed);
    let is_full = |id: &PoolId| {
        pools.all[*id].autoscaler().has_max_nodes
            && by_pool.get(id).map_or(0, Vec::len) as u32 >= pools.most_new_nodes(*id)
    };
    // Pods that wait only because their pools are full take every node that they can get.
    let fills_its_pools = |need: &&NodeNeed<'_>| need.needs_only_room() && need.pools().iter().all(is_full);
    let served: Vec<&NodeNeed<'_>> = placed.into_iter().chain(waiting.into_iter().filter(fills_its_pools)).collect();
    let bound = |among: &BTreeSet<PoolId>| {
        shortfall.first.free.as_ref().map_or(0, |free| fewest_nodes(pools, among, free, &served))
    };
    let growth = |(id, nodes): (PoolId, Vec<AddedNode>)| {
        let (pool, count) = (pools.all[id], nodes.len() as u32);
        let slice = platform::nodes_in_slice(&nodes[0].node) as u32;
        let fewest = bound(&[id].into()).checked_next_multiple_of(slice).unwrap_or(count).min(count);
        let most = count.saturating_add(scaled.estimator.alternatives[id]).min(pools.most_new_nodes(id)).max(count);
        let ((max, location), causes) = (stated_maximum(pool), causes(&nodes));
        let (pool, target) = (pool.name, String::new());
        (id, PoolGrowth { pool, target, max, location, nodes, fewest, most, shared: None, causes })
    };
    let mut all: BTreeMap<PoolId, PoolGrowth> = by_pool.into_iter().map(growth).collect();
    for linked in linked_pools(&served) {
        let mut own: Vec<&mut PoolGrowth> = all.iter_mut().filter(|it| linked.contains(it.0)).map(|it| it.1).collect();
        let (count, alone) = own.iter().fold((0, 0), |sum, it| (sum.0 + it.nodes.len() as u32, sum.1 + it.fewest));
        if let (Some(first), nodes @ 1..) = (own.first_mut(), bound(&linked).min(count).saturating_sub(alone)) {
            first.shared = Some(SharedGrowth { pools: linked.iter().map(|&id| pools.all[id].group).collect(), nodes });
        }
    }
    all
}

/// The sets of several pools that serve the same workloads.
fn linked_pools(needs: &[&NodeNeed<'_>]) -> Vec<BTreeSet<PoolId>> {
    let mut sets: Vec<BTreeSet<PoolId>> = Vec::new();
    for mut own in needs.iter().map(|need| need.pools()).filter(|pools| pools.len() > 1) {
        let linked: Vec<_> = sets.extract_if(.., |set| !set.is_disjoint(&own)).collect();
        own.extend(linked.into_iter().flatten());
        sets.push(own);
    }
    sets
}

/// The most nodes that the pool may have, and where that is stated.
pub fn stated_maximum(pool: &Pool) -> (Option<u32>, Location) {
    if pool.autoscaler().has_max_nodes {
        (Some(pool.size.max), pool.location(pool.size.span))
    } else {
        (None, pool.source.name())
    }
}

/// An autoscaler counts only the nodes on which it has put a pod, and the rest of their slices.
fn drop_unused(nodes: &mut Vec<AddedNode>) {
    let slice = nodes.first().map_or(1, |added| platform::nodes_in_slice(&added.node));
    let is_used = |added: &AddedNode| added.pods.iter().any(|pods| !pods.is_daemon);
    let used = nodes.iter().filter(|added| is_used(added)).count();
    nodes.order_by_key(|added| !is_used(added));
    nodes.truncate(used.checked_next_multiple_of(slice).unwrap_or(used));
}

/// Each new node with its pods, by name.
fn new_nodes(scenario: &Scenario<'_>, cluster: &ExpandedCluster<'_>, expected: &Expected) -> UstrMap<AddedNode> {
    let empty =
        |node: &Node| (node.name, AddedNode { node: node.clone(), pods: Vec::new(), listed_daemons: Vec::new() });
    let mut nodes: UstrMap<AddedNode> = cluster.pool_of.indices().map(|id| empty(cluster.new_node(id))).collect();
    // An autoscaler does not see a pod that a gate holds back.
    for workload in scenario.workloads.iter().filter(|workload| workload.pod.gates.is_empty()) {
        let (requests, is_daemon) = (workload.pod.requests(), workload.controller == Controller::DaemonSet);
        for (node, &count) in expected.placements.get(&workload.id).into_iter().flatten() {
            if let Some(added) = nodes.get_mut(node) {
                added.pods.push(PodsOnNode { workload: workload.id, count, requests: requests.clone(), is_daemon });
            }
        }
    }
    for (workload, running) in &cluster.daemon_pods {
        if let Some(added) = running.node.and_then(|node| nodes.get_mut(&node)) {
            let requests = running.pod.requests();
            added.pods.push(PodsOnNode { workload: *workload, count: 1, requests, is_daemon: true });
            added.listed_daemons.push(running.clone());
        }
    }
    nodes.values_mut().for_each(|added| added.pods.order_by_key(|pods| pods.workload));
    nodes
}

fn causes(nodes: &[AddedNode]) -> Vec<GrowthCause> {
    let mut shares: BTreeMap<ObjectKey, f64> = BTreeMap::new();
    for AddedNode { node, pods, .. } in nodes {
        for pods in pods.iter().filter(|pods| !pods.is_daemon) {
            *shares.entry(pods.workload).or_default() += f64::from(pods.count) * largest_part(&pods.requests, node);
        }
    }
    let mut causes = Vec::from_iter(shares.into_iter().map(|(workload, share)| GrowthCause { workload, share }));
    causes.order_by(|one, other| other.share.total_cmp(&one.share));
    causes
}

/// The largest part that one pod takes of any of the node's resources.
fn largest_part(requests: &Resources, node: &Node) -> f64 {
    let part = |(name, amount): (Sym, Quantity)| match node.capacity(&name) {
        Some(capacity) if capacity > Quantity::ZERO => amount.nanos() as f64 / capacity.nanos() as f64,
        _ => 0.0,
    };
    requests.iter().chain([("pods".into(), Quantity::from_units(1))]).map(part).fold(0.0, f64::max)
}
