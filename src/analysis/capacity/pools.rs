//! From the pods on each node to the figures of each pool.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::amounts::Amounts;
use super::occupancy::{self, Occupancy};
use super::pricing::Pricing;
use super::room::{daemons_of_a_node, largest_pod, nodes_by_volume, reach, smallest_pod, stranded};
use super::state::{NodeLoad, NodeStatus, PodRole, PoolState, Residents, Waiting};
use crate::analysis::SharedGrowth;
use crate::cluster::platform::fargate::is_fargate_node;
use crate::cluster::{Pool, Price, type_of};
use crate::kube::{Node, REGION, Sym, ZONE};
use crate::syntax::order::Order;

/// For nodes with no pool's label and no instance type.
const NO_POOL: &str = "(no pool)";

#[derive(Clone, Default)]
pub struct ClusterState {
    pub pools: BTreeMap<Sym, PoolState>,
    pub waiting: Vec<Waiting>,
}

/// The nodes that are reported under one name, with the pools that describe them.
#[derive(Default)]
struct NodesOfPool<'a> {
    pools: Vec<&'a Pool>,
    nodes: Vec<(&'a Node, NodeStatus)>,
    /// How far the number of added nodes may lie below and above the expected one.
    spread: (u32, u32),
    shared_growth: Vec<SharedGrowth>,
}

pub fn group_of(node: &Node) -> Sym {
    let other = || Sym::from(if is_fargate_node(node) { "fargate" } else { NO_POOL });
    node.pool.or_else(|| type_of(node)).unwrap_or_else(other)
}

impl ClusterState {
    pub fn new(Occupancy { mut pods, growth, waiting }: Occupancy, pricing: Pricing<'_>) -> Self {
        let inventory = pricing.inventory;
        let mut groups: BTreeMap<Sym, NodesOfPool<'_>> = BTreeMap::new();
        for pool in &inventory.pools {
            groups.entry(pool.group).or_default().pools.push(pool);
        }
        for node in &inventory.nodes {
            groups.entry(group_of(node)).or_default().nodes.push((node, NodeStatus::Listed));
        }
        for growth in &growth {
            let Some(first) = growth.nodes.first() else { continue };
            let (group, added) = (groups.entry(group_of(&first.node)).or_default(), growth.nodes.len() as u32);
            group.nodes.extend(growth.nodes.iter().map(|added| (&added.node, NodeStatus::Added)));
            group.spread.0 += added.saturating_sub(growth.fewest);
            group.spread.1 += growth.most.saturating_sub(added);
            group.shared_growth.extend(growth.shared.clone());
        }
        let used = occupancy::used_nodes(&inventory.pods);
        let state = |(name, group): (Sym, NodesOfPool<'_>)| {
            let load = |&(node, status): &(&Node, NodeStatus)| {
                group.load(name, node, status, pods.remove(&node.name).unwrap_or_default(), pricing)
            };
            let loads = group.nodes.iter().map(load).collect();
            (name, group.state(loads, &used, pricing))
        };
        Self { pools: groups.into_iter().map(state).collect(), waiting }
    }
}

impl NodesOfPool<'_> {
    fn load(&self, name: Sym, node: &Node, status: NodeStatus, pods: Vec<Residents>, pricing: Pricing<'_>) -> NodeLoad {
        let pods = merged(pods);
        let pool = self.pools.iter().copied().find(|pool| pool.describes(node));
        NodeLoad {
            name: node.name,
            zone: node.labels.get(ZONE),
            region: node.labels.get(REGION),
            instance_type: type_of(node),
            status,
            is_cordoned: node.cordoned,
            allocatable: Amounts::of_node(node),
            requested: pods.iter().filter(|pods| pods.role != PodRole::Brief).map(|pods| pods.requested).sum(),
            price: pricing.of(node, name, pool),
            pods,
        }
    }

    fn state(&self, mut nodes: Vec<NodeLoad>, used: &FxHashSet<Sym>, pricing: Pricing<'_>) -> PoolState {
        let idle = self.scale_down(&mut nodes, used);
        self.lower_least_prices(&mut nodes, pricing);
        let present: Vec<&NodeLoad> = nodes.iter().filter(|node| node.status != NodeStatus::Freed).collect();
        let count = present.len() as u32;
        let has_price = || self.pools.iter().flat_map(|pool| pricing.choices(pool)).any(|(_, price)| price.is_some());
        let hourly = if nodes.is_empty() && !has_price() {
            None
        } else {
            let are_priced = nodes.iter().all(|node| node.price.is_some());
            let total: Price = present.iter().filter_map(|node| node.price).map(|price| price.hourly).sum();
            if are_priced { Some(total) } else { None }
        };
        let grows = self.pools.iter().any(|pool| pool.grows());
        let has_max = self.pools.iter().all(|pool| pool.autoscaler().has_max_nodes);
        let most_nodes = self.pools.iter().fold(0, |sum, pool| pool.size.max.saturating_add(sum));
        let (stranded, stranded_by) = stranded(&present);
        let first_node = self.nodes.first().map(|(node, _)| node.source.name());
        let max = if grows { most_nodes.max(count) } else { count };
        let is_estimate = self.nodes.iter().any(|(node, _)| self.pools.iter().any(|pool| pool.describes(node)));
        let (reach, reach_at_most) = reach(&self.pools, &present, max - count, is_estimate);
        let least_nodes = self.pools.iter().fold(0, |sum, pool| pool.size.min.saturating_add(sum));
        let prices = self.pools.iter().flat_map(|pool| pricing.choices(pool));
        PoolState {
            count,
            fewest: count.saturating_sub(self.spread.0),
            most: count.saturating_add(self.spread.1),
            idle,
            shrinks_to: if grows { nodes_by_volume(&present).max(least_nodes).min(count) } else { count },
            shared_growth: self.shared_growth.clone(),
            cheapest: prices.map(|(_, price)| price.map_or(Price::ZERO, |price| price.least)).min().unwrap_or_default(),
            grows,
            max: if has_max { Some(max) } else { None },
            location: self.pools.first().map(|pool| pool.location(pool.size.span)).or(first_node.clone()),
            name_location: self.pools.first().map(|pool| pool.source.name()).or(first_node),
            requested: present.iter().map(|node| node.requested).sum(),
            allocatable: present.iter().map(|node| node.allocatable).sum(),
            reach,
            reach_at_most,
            daemons_to_come: daemons_of_a_node(&present).times(if has_max { max - count } else { 0 }),
            largest_pod: largest_pod(&present),
            stranded,
            stranded_by,
            hourly,
            nodes: Arc::new(nodes),
        }
    }

    /// Frees the nodes whose listed pods are gone, down to each pool's minimum. Returns how many more could go. Those
    /// stay, since whatever has kept them so far is not in the inputs.
    fn scale_down(&self, loads: &mut [NodeLoad], used: &FxHashSet<Sym>) -> u32 {
        let mut idle = 0;
        for pool in self.pools.iter().filter(|pool| pool.grows()) {
            let is_member = |node: &Node| pool.has(node) || pool.describes(node);
            let members = || (0..self.nodes.len()).filter(|&index| is_member(self.nodes[index].0));
            let mut empty: Vec<usize> =
                members().filter(|&at| loads[at].status == NodeStatus::Listed && !loads[at].is_used()).collect();
            empty.order_by_key(|&index| !used.contains(&loads[index].name));
            for index in empty.into_iter().take(members().count().saturating_sub(pool.size.min as usize)) {
                if used.contains(&loads[index].name) {
                    loads[index].status = NodeStatus::Freed;
                } else {
                    idle += 1;
                }
            }
        }
        idle
    }

    /// Where the type is a choice, a node is only sure to cost as much as the cheapest that holds one of the pods.
    fn lower_least_prices(&self, loads: &mut [NodeLoad], pricing: Pricing<'_>) {
        for pool in
            self.pools.iter().filter(|pool| pool.autoscaler().chooses_instance_type || !pool.mixed_types.is_empty())
        {
            let chosen: Vec<usize> = (0..loads.len()).filter(|&index| pool.describes(self.nodes[index].0)).collect();
            let smallest = smallest_pod(chosen.iter().map(|&index| &loads[index]), true);
            if chosen.is_empty() {
                continue;
            }
            let fitting = pricing.choices(pool).filter(|(node, _)| smallest.fits_in(Amounts::of_node(node)));
            let cheapest = fitting.map(|(_, price)| price.map_or(Price::ZERO, |price| price.least)).min();
            for index in chosen {
                if let Some(price) = &mut loads[index].price {
                    price.least = price.least.min(cheapest.unwrap_or_default());
                }
            }
        }
    }
}

/// One entry for each workload.
fn merged(mut pods: Vec<Residents>) -> Vec<Residents> {
    pods.order_by_key(|pods| pods.workload);
    pods.dedup_by(|next, first| {
        let is_same = next.workload == first.workload;
        if is_same {
            (first.count, first.requested) = (first.count + next.count, first.requested + next.requested);
        }
        is_same
    });
    pods
}
