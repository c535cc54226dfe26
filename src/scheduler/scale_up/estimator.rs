//! Adds the nodes that autoscalers would add for waiting pods, and knows whether the pools could add more.

use std::collections::BTreeSet;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::batch::{PodBatch, domain_of};
use super::expanded_cluster::ExpandedCluster;
use super::need::{MOST_NEW_NODES, NodeNeed};
use super::node_claim::NodeClaim;
use super::packing::Packing;
use super::pools::Pools;
use super::sizes::RoomInLimits;
use crate::cluster::platform;
use crate::kube::{Labels, Node, ObjectKey, Quantity, Sym};
use crate::scheduler::ids::{InstanceTypeId, PoolId};

pub struct Estimator<'p> {
    pub cluster: ExpandedCluster<'p>,
    /// The pools that added nodes for each workload.
    pub pools_for: FxHashMap<ObjectKey, BTreeSet<PoolId>>,
    /// For each pool, the further nodes that it would add if it were chosen over the others.
    pub alternatives: IndexVec<PoolId, u32>,
    room_in_limits: IndexVec<PoolId, RoomInLimits>,
    /// The number of new nodes in each pool.
    added: IndexVec<PoolId, usize>,
}

/// How many of a workload's pods are meant for one new node.
pub struct Nomination {
    pub workload: ObjectKey,
    pub node: Sym,
    pub pods: u32,
}

impl<'p> Estimator<'p> {
    pub fn new(pools: &'p Pools<'p>, nodes: &[Node]) -> Self {
        Self {
            cluster: ExpandedCluster::new(pools, nodes.to_vec()),
            pools_for: FxHashMap::default(),
            alternatives: index_vec![0; pools.all.len()],
            room_in_limits: pools.room_in_limits.clone(),
            added: index_vec![0; pools.all.len()],
        }
    }

    /// Returns nothing if no node can be added.
    pub fn add_nodes(&mut self, batches: &[PodBatch<'_>]) -> Vec<Nomination> {
        let most_nodes = (MOST_NEW_NODES as usize).saturating_sub(self.cluster.pool_of.len());
        let pack =
            |may_grow| Packing::new(self.cluster.pools, &self.room_in_limits, most_nodes, may_grow).pack(batches);
        let mut packing = pack(true);
        // A large node may use up a limit within which several small ones would have held all the pods.
        if packing.left_over > 0 && self.room_in_limits.iter().any(|room| !room.left.is_empty()) {
            packing = std::cmp::min_by_key(packing, pack(false), |packing| packing.left_over);
        }
        self.room_in_limits = packing.room_in_limits;
        if self.cluster.pool_of.is_empty() {
            self.alternatives = packing.alternatives;
        }
        let (mut nominations, mut newest) = (Vec::new(), index_vec![None; self.added.len()]);
        for claim in &packing.claims {
            let pool = claim.shape.pool;
            // The choices of labels differ by zone, and take turns.
            let labels = &claim.shape.labels[self.added[pool] % claim.shape.labels.len()];
            let node = self.add_node(pool, claim.instance_type(), labels).name;
            for &(need, pods) in &claim.pods {
                self.pools_for.entry(need.id()).or_default().insert(pool);
                nominations.push(Nomination { workload: need.id(), node, pods });
            }
            newest[pool] = Some((claim, labels, platform::nodes_in_slice(self.cluster.newest())));
        }
        for (claim, labels, hosts) in newest.into_iter().flatten() {
            self.complete_slice(claim, labels, hosts);
        }
        nominations
    }

    fn add_node(&mut self, pool: PoolId, instance_type: InstanceTypeId, labels: &Labels) -> &Node {
        let node = self.cluster.next_node(pool, self.cluster.pools.instance_type(pool, instance_type), labels);
        self.cluster.add(pool, node, true);
        self.added[pool] += 1;
        self.cluster.newest()
    }

    /// The `hosts` nodes of a slice are added together.
    fn complete_slice(&mut self, claim: &NodeClaim<'_>, labels: &Labels, hosts: usize) {
        let pool = claim.shape.pool;
        let charge = &self.cluster.pools.sizes(pool).charges[claim.instance_type()];
        while !self.added[pool].is_multiple_of(hosts)
            && self.cluster.pool_of.len() < MOST_NEW_NODES as usize
            && self.room_in_limits[pool].nodes > 0
            && self.room_in_limits[pool].exceeded_by(charge).is_none()
        {
            self.room_in_limits[pool].spend(charge);
            self.add_node(pool, claim.instance_type(), labels);
        }
    }

    /// The pools that are far from their limits: each could add twice what the whole cluster has by now, or else a
    /// node for each of `pods`. A bad order of events does not waste that much.
    pub fn pools_far_from_limits(&self, pods: u64) -> BTreeSet<PoolId> {
        let nodes = &self.cluster.nodes;
        let is_far = |&(name, left): &(Sym, Quantity)| {
            let held = nodes.iter().filter_map(|node| node.capacity(&name)).sum::<Quantity>();
            left >= held.times(2)
        };
        let far = self.room_in_limits.iter_enumerated().filter(|(_, room)| {
            u64::from(room.nodes) >= pods.min(2 * nodes.len() as u64) && room.left.iter().all(is_far)
        });
        far.map(|(pool, _)| pool).collect()
    }

    /// The pools that may still add this many nodes.
    pub fn pools_with_room(&self, nodes: u32) -> BTreeSet<PoolId> {
        self.room_in_limits.indices().filter(|&pool| self.room_in_limits[pool].nodes >= nodes).collect()
    }

    /// Whether these pools can still add a node for the pod, in whichever topology domain it may need one.
    pub fn can_serve(&self, need: &NodeNeed<'_>, usable: &BTreeSet<PoolId>) -> bool {
        let (pools, keys) = (self.cluster.pools, need.labels.domain_keys());
        let mut domains = BTreeSet::new();
        for option in need.options.iter().filter(|option| usable.contains(&option.pool)) {
            let (room, charges) = (&self.room_in_limits[option.pool], &pools.sizes(option.pool).charges);
            let is_affordable = |&(id, _): &(InstanceTypeId, u32)| room.exceeded_by(&charges[id]).is_none();
            if room.nodes > 0 && option.instance_types.iter().any(is_affordable) {
                domains.insert(option.domain(pools, &keys));
            }
        }
        let is_covered = |node: &Node| {
            let domain = domain_of(&node.labels, &keys);
            domains.contains(&domain) || domain.contains(&None) || !need.may_count(node)
        };
        !domains.is_empty() && (keys.is_empty() || self.cluster.nodes.iter().all(is_covered))
    }
}
