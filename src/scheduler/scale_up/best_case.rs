//! A cluster that is at least as good for the workloads in need as any that could come about.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::existing_nodes::at_best;
use super::expanded_cluster::ExpandedCluster;
use super::need::NodeNeed;
use super::pools::Pools;
use crate::kube::{Labels, Node, ObjectKey};
use crate::scheduler::ids::{InstanceTypeId, PoolId};

/// Past so many new nodes, the best case is cut short and proves nothing.
const MOST_NODES: u64 = 10_000;

pub struct BestCase<'p> {
    pub cluster: ExpandedCluster<'p>,
    /// Workloads for which it has fewer nodes than they could get, or nodes that could harm them.
    inexact: FxHashSet<ObjectKey>,
}

/// The nodes to add to one pool with one choice of labels.
#[derive(Default)]
struct NodeBatch {
    instance_types: BTreeSet<InstanceTypeId>,
    /// The number beyond which a further node helps none of `users`.
    enough: u64,
    users: Vec<ObjectKey>,
}

impl<'p> BestCase<'p> {
    /// `None` if it is the cluster as listed.
    pub fn new(pools: &'p Pools<'p>, nodes: &[Node], needs: &[NodeNeed<'_>]) -> Option<Self> {
        let mut inexact = FxHashSet::default();
        let mut batches: BTreeMap<(PoolId, &Labels), NodeBatch> = BTreeMap::new();
        for need in needs {
            if need.is_too_large() {
                inexact.insert(need.id());
                continue;
            }
            let pod = &need.workload.pod;
            let may_crowd = pod.anti_affinity.required.is_empty() && pod.spread.iter().all(|spread| !spread.hard);
            for option in &need.options {
                let batch = batches.entry((option.pool, &option.labels)).or_default();
                batch.instance_types.extend(option.instance_types.iter().map(|&(id, _)| id));
                // One more node gives an update room for its surge.
                batch.enough += u64::from(need.peak.div_ceil(if may_crowd { option.most_per_node() } else { 1 })) + 1;
                batch.users.push(need.id());
            }
        }
        if batches.is_empty() && !needs.iter().any(NodeNeed::is_uncertain) {
            return None;
        }
        let mut cluster = ExpandedCluster::new(pools, nodes.iter().map(at_best).collect());
        let share = MOST_NODES / batches.len().max(1) as u64;
        let mut firsts = Vec::new();
        for ((pool, labels), batch) in batches {
            let possible = batch.enough.min(pools.room_in_limits[pool].nodes.into());
            if possible > share {
                inexact.extend(&batch.users);
            }
            let Some(largest) = pools.largest(pool, batch.instance_types.iter().copied()) else { continue };
            firsts.push((cluster.nodes.len(), batch.users));
            for _ in 0..possible.min(share) {
                let node = cluster.next_node(pool, &largest, labels);
                cluster.add(pool, at_best(&node), batch.instance_types.len() == 1);
            }
        }
        // A domain that a pod can't use still counts towards its skew.
        for need in needs.iter().filter(|need| need.workload.pod.spread.iter().any(|spread| spread.hard)) {
            let mut of_others = firsts.iter().filter(|(_, users)| !users.contains(&need.id()));
            if of_others.any(|&(node, _)| cluster.nodes.get(node).is_some_and(|node| need.pod.selects(node))) {
                inexact.insert(need.id());
            }
        }
        Some(Self { cluster, inexact })
    }

    /// Whether a failure of the workload here is a failure in every case.
    pub fn is_exact_for(&self, id: ObjectKey) -> bool {
        !self.inexact.contains(&id)
    }
}
