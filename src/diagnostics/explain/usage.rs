//! How full the nodes are.

use std::cmp::Reverse;

use index_vec::index_vec;
use serde::Serialize;

use super::node_group::{NodeGroup, grouped};
use crate::analysis::simulation::SimulatedWorkload;
use crate::kube::{Quantity, is_in_bytes};
use crate::scheduler::{ByColumn, ByNode, CPU, ColumnId, GroupId, MEMORY, NodeId, NodeSet, PODS, UNSTATED, View};
use crate::syntax::order::Order;

#[derive(Serialize)]
pub struct NodeUsage {
    #[serde(flatten)]
    pub nodes: NodeGroup,
    /// Of each one of the nodes, without what the inventory does not state.
    pub each: Vec<ResourceUsage>,
}

/// In millicores, bytes or pieces.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct ResourceUsage {
    pub resource: &'static str,
    pub allocatable: i64,
    pub used: i64,
    /// The part of `used` that the workload's pods hold.
    pub own: i64,
    pub free: i64,
}

/// The nodes that hold the workload's pods, then the others that it may use, the roomiest first.
/// Those that come `nearest` to taking a waiting pod are among them.
pub fn by_node(view: View<'_, '_>, simulated: &SimulatedWorkload<'_>, nearest: &[&str]) -> Vec<NodeUsage> {
    let View { snapshot, state, prefilter, pod_set, .. } = view;
    let requests = &snapshot.groups[pod_set].requests;
    let others = requests.amounts.iter().map(|&(column, _)| column).filter(|&column| column > PODS);
    let columns: Vec<ColumnId> = [CPU, MEMORY].into_iter().chain(others).chain([PODS]).collect();

    let mut own: ByColumn<ByNode<i64>> =
        index_vec![index_vec![0_i64; snapshot.nodes.count()]; snapshot.columns.names.len()];
    let mut shown = NodeSet::clone(&prefilter.eligible);
    shown.extend(nearest.iter().filter_map(|&name| snapshot.nodes.named(name.into())));
    let groups = simulated.deployed.all().map(GroupId::running).chain([pod_set.into()]);
    for binding in groups.flat_map(|group| state.bindings(snapshot, group)) {
        shown.insert(binding.node);
        for &(column, amount) in &snapshot.groups[binding.group].requests.amounts {
            own[column][binding.node] = own[column][binding.node].saturating_add(amount);
        }
    }
    let mut nodes: Vec<NodeId> =
        if shown.is_clear() { snapshot.nodes.all.indices().collect() } else { shown.iter().collect() };
    let free = |column, node| view.free(column, node);
    nodes.order_by_cached_key(|&node| Reverse((own[PODS][node], view.room(node), free(CPU, node))));

    let uses = |node: NodeId| -> Vec<ResourceUsage> {
        let stated = columns.iter().filter(|&&column| snapshot.columns.capacity[column][node] != UNSTATED);
        let of = |&column: &ColumnId| ResourceUsage {
            resource: snapshot.columns.names[column].as_str(),
            allocatable: snapshot.columns.capacity[column][node],
            used: state.usage.used[column][node],
            own: own[column][node],
            free: free(column, node),
        };
        stated.map(of).collect()
    };
    let groups = grouped(nodes.into_iter().map(|node| (uses(node), node)));
    groups.into_iter().map(|(each, nodes)| NodeUsage { nodes: NodeGroup::new(snapshot, &nodes), each }).collect()
}

/// A number of the resource's units, as a manifest would have it.
pub fn amount(resource: &str, number: i64) -> String {
    match resource {
        "cpu" if number % 1000 == 0 => (number / 1000).to_string(),
        "cpu" => format!("{number}m"),
        _ if is_in_bytes(resource) => Quantity::from_units(number).in_bytes(),
        _ => number.to_string(),
    }
}
