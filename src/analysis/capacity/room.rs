//! What is left on a pool's nodes, and how far the pool can grow.

use std::collections::BTreeMap;

use super::amounts::{Amounts, Resource};
use super::state::{NodeLoad, PodRole};
use crate::cluster::Pool;
use crate::kube::Resources;

/// What the pools can have in all, if their nodes are as expected and if they are at the top of their range.
/// `is_estimate` says that a table gave the size of the nodes that are there.
pub fn reach(pools: &[&Pool], nodes: &[&NodeLoad], more_nodes: u32, is_estimate: bool) -> (Amounts, Amounts) {
    let present: Amounts = nodes.iter().map(|node| node.allocatable).sum();
    let Some(pool) = pools.first() else { return (present, present) };
    if !pool.autoscaler().has_max_nodes {
        let limits: Resources = pool.limits().collect();
        let is_limited = |resource| limits.iter().any(|(name, _)| Resource::of(&name) == Some(resource));
        let most =
            Amounts::from_fn(|it| if is_limited(it) { Amounts::of(&limits)[it].max(present[it]) } else { i64::MAX });
        return (most, most);
    }
    let Some(instance_type) = pool.instance_types.first() else { return (present, present) };
    let each = Amounts::of_node(&pool.node(pool.name, instance_type, None));
    let ranges = instance_type.most.iter().filter_map(|(name, _)| Some((name, pool.range(instance_type, &name)?.1)));
    let top = Amounts::of(&ranges.collect());
    let top = Amounts::from_fn(|resource| top[resource].max(each[resource]));
    let present_at_most = if is_estimate { top.times(nodes.len() as u32) } else { present };
    let at_most = Amounts::from_fn(|it| present_at_most[it].max(present[it])) + top.times(more_nodes);
    (present + each.times(more_nodes), at_most)
}

/// The least that any pod but a daemon asks of each resource. Unless `counts_zero`, a pod that asks for no CPU or no
/// memory is passed over for that resource.
pub fn smallest_pod<'n>(nodes: impl Iterator<Item = &'n NodeLoad> + Clone, counts_zero: bool) -> Amounts {
    let pods = nodes.flat_map(|node| &node.pods).filter(|pods| pods.role != PodRole::Daemon);
    Amounts::from_fn(|resource| {
        let each = pods.clone().map(|pods| pods.requested[resource] / i64::from(pods.count.max(1)));
        each.filter(|&amount| amount > 0 || counts_zero || resource == Resource::Gpu).min().unwrap_or(0)
    })
}

/// A resource has run out on a node if even the pool's smallest pod needs more of it than is free.
pub fn stranded(nodes: &[&NodeLoad]) -> (Amounts, Option<Resource>) {
    let smallest = smallest_pod(nodes.iter().copied(), false);
    let (mut total, mut causes) = (Amounts::default(), BTreeMap::<Resource, u32>::new());
    for node in nodes.iter().filter(|node| node.is_used()) {
        let free = node.free();
        let has_run_out = |resource: Resource| free[resource] < smallest[resource];
        let is_stranded = |resource: Resource| resource != Resource::Pods && !has_run_out(resource);
        let left = Amounts::from_fn(|it| if is_stranded(it) { free.get(it).unwrap_or(0) } else { 0 });
        if let Some(cause) = [Resource::Gpu].into_iter().chain(Resource::ALL).find(|&it| has_run_out(it))
            && left != Amounts::default()
        {
            total = total + left;
            *causes.entry(cause).or_default() += 1;
        }
    }
    (total, causes.into_iter().max_by_key(|&(_, nodes)| nodes).map(|(cause, _)| cause))
}

/// The most GPUs count first, and then the scarcer of CPU and memory, each as a part of the pool's largest node.
pub fn largest_pod(nodes: &[&NodeLoad]) -> Option<Amounts> {
    const NEEDED: [Resource; 3] = [Resource::Cpu, Resource::Memory, Resource::Pods];
    let open = nodes.iter().filter(|node| !node.is_cordoned).map(|node| node.free());
    let open = open.filter(|free| NEEDED.iter().all(|&it| free.get(it).is_some_and(|amount| amount > 0)));
    let largest = Amounts::from_fn(|it| nodes.iter().filter_map(|node| node.allocatable.get(it)).max().unwrap_or(0));
    let millionths = |free: Amounts, it: Resource| i128::from(free[it]) * 1_000_000 / i128::from(largest[it].max(1));
    open.max_by_key(|&free| {
        (free[Resource::Gpu], millionths(free, Resource::Cpu).min(millionths(free, Resource::Memory)), free)
    })
}

/// A lower bound: the pods' total requests, divided by the size of the largest node.
pub fn nodes_by_volume(nodes: &[&NodeLoad]) -> u32 {
    let requested: Amounts = nodes.iter().flat_map(|node| lasting(node)).sum();
    let needed = |resource| {
        let largest = nodes.iter().map(|node| node.allocatable[resource]).max().unwrap_or(0);
        (requested[resource] as u64).div_ceil(largest.max(1) as u64)
    };
    Resource::ALL.into_iter().map(needed).max().and_then(|nodes| nodes.try_into().ok()).unwrap_or(0)
}

fn lasting(node: &NodeLoad) -> impl Iterator<Item = Amounts> {
    node.pods
        .iter()
        .filter(|pods| matches!(pods.role, PodRole::Lasting | PodRole::Finishing))
        .map(|pods| pods.requested)
}

/// What the daemons request of the pool's last node.
pub fn daemons_of_a_node(nodes: &[&NodeLoad]) -> Amounts {
    let pods = nodes.last().into_iter().flat_map(|node| &node.pods);
    pods.filter(|pods| pods.role == PodRole::Daemon).map(|pods| pods.requested).sum()
}
