//! Packs waiting pods onto new nodes: the largest pod first, and a new node only for a pod that no other takes.
//!
//! The cluster autoscaler and Karpenter both work this way. `AutoscalerRules` has their differences, and cites their
//! source.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use super::batch::PodBatch;
use super::node_claim::{Joining, NodeClaim};
use super::node_shape::NodeShape;
use super::pools::Pools;
use super::sizes::RoomInLimits;
use crate::cluster::{NodeOrder, PodOrder};
use crate::scheduler::amounts::{CPU, MEMORY, PODS};
use crate::scheduler::ids::{ColumnId, InstanceTypeId, NodeId, PoolId};
use crate::syntax::order::Order;

/// How many of the newest nodes are tried for more pods. Looking further back would take quadratic time.
const MOST_OPEN_NODES: usize = 1_024;

pub struct Packing<'p, 'n> {
    pools: &'p Pools<'p>,
    pub room_in_limits: IndexVec<PoolId, RoomInLimits>,
    pub claims: Vec<NodeClaim<'n>>,
    /// The pods that got no node.
    pub left_over: u64,
    /// For each pool, the further nodes that it would add if it were chosen over the others.
    pub alternatives: IndexVec<PoolId, u32>,
    most_nodes: usize,
    nodes_may_grow: bool,
}

/// A claim that has room for some of a batch's pods.
struct Opening {
    claim: usize,
    shape: Arc<NodeShape>,
    pods: u32,
}

impl<'p, 'n> Packing<'p, 'n> {
    /// Without `nodes_may_grow`, each node is just large enough for the first batch that it gets.
    pub fn new(
        pools: &'p Pools<'p>,
        room_in_limits: &IndexVec<PoolId, RoomInLimits>,
        most_nodes: usize,
        nodes_may_grow: bool,
    ) -> Self {
        let (room_in_limits, alternatives) = (room_in_limits.clone(), index_vec![0; room_in_limits.len()]);
        Self { pools, room_in_limits, claims: Vec::new(), left_over: 0, alternatives, most_nodes, nodes_may_grow }
    }

    /// The pods with the fewest pools to choose from go first, so that others don't use up their pool.
    pub fn pack(mut self, batches: &[PodBatch<'n>]) -> Self {
        let mut by_choice: BTreeMap<(usize, BTreeSet<PoolId>), Vec<PodBatch<'n>>> = BTreeMap::new();
        for batch in batches {
            let pools = batch.pools();
            by_choice.entry((pools.len(), pools)).or_default().push(batch.clone());
        }
        for ((_, pools), mut batches) in by_choice {
            for pool in self.in_order_of_choice(pools, &batches) {
                self.pack_in(pool, &mut batches);
            }
            self.left_over += batches.iter().map(|batch| u64::from(batch.pods)).sum::<u64>();
        }
        self
    }

    /// Pools whose autoscaler compares them are each tried with all the pods.
    fn in_order_of_choice(&mut self, pools: BTreeSet<PoolId>, batches: &[PodBatch<'n>]) -> Vec<PoolId> {
        let mut order = Vec::from_iter(pools);
        let is_compared = |&place: &usize| self.pools.all[order[place]].autoscaler().prefers_least_waste;
        let places: Vec<usize> = (0..order.len()).filter(is_compared).collect();
        if places.len() < 2 {
            return order;
        }
        let trial = |&place: &usize| {
            let mut trial = Self::new(self.pools, &self.room_in_limits, self.most_nodes, self.nodes_may_grow);
            trial.pack_in(order[place], &mut batches.to_vec());
            (trial.waste(), order[place], trial.claims.len() as u32)
        };
        let mut trials: Vec<(f64, PoolId, u32)> = places.iter().map(trial).collect();
        trials.order_by(|one, other| one.0.total_cmp(&other.0));
        for &(_, pool, nodes) in &trials[1..] {
            self.alternatives[pool] += nodes;
        }
        for (place, (_, pool, _)) in places.into_iter().zip(trials) {
            order[place] = pool;
        }
        order
    }

    /// The idle part of the new nodes' CPU, plus that of their memory.
    fn waste(&self) -> f64 {
        let idle = |column: ColumnId| {
            let size = |claim: &NodeClaim<'_>| capacity(&claim.shape, claim.instance_type(), column);
            let requested: f64 = self.claims.iter().map(|claim| claim.requested[column] as f64).sum();
            1.0 - requested / self.claims.iter().map(size).sum::<f64>().max(1.0)
        };
        idle(CPU) + idle(MEMORY)
    }

    /// Leaves in `batches` the pods that get no node.
    fn pack_in(&mut self, pool: PoolId, batches: &mut Vec<PodBatch<'n>>) {
        let rules = self.pools.all[pool].autoscaler();
        batches.order_by_cached_key(|batch| Reverse(size(batch, pool, rules.pod_order)));
        for batch in batches.iter_mut() {
            for Opening { claim, shape, pods } in self.openings(batch, rules.node_order) {
                batch.pods -= self.join(claim, batch, &shape, pods);
            }
            for (shape, per_node) in batch.shapes.iter().filter(|(shape, _)| shape.pool == pool) {
                while let Some(pods) = self.add_claim(batch, shape, batch.pods.min(*per_node)) {
                    batch.pods -= pods;
                }
            }
        }
        batches.retain(|batch| batch.pods > 0);
    }

    /// The claims that get some of the pods.
    fn openings(&self, batch: &PodBatch<'n>, order: NodeOrder) -> Vec<Opening> {
        let open = self.claims.len().saturating_sub(MOST_OPEN_NODES)..self.claims.len();
        let mut openings = open.filter_map(|claim| self.opening(claim, batch));
        match order {
            NodeOrder::Oldest => {
                let (mut taken, mut left) = (Vec::new(), batch.pods);
                while left > 0
                    && let Some(opening) = openings.next()
                {
                    let pods = opening.pods.min(left);
                    left -= pods;
                    taken.push(Opening { pods, ..opening });
                }
                taken
            }
            NodeOrder::FewestPods => self.evened_out(openings.collect(), batch.pods),
        }
    }

    fn opening(&self, index: usize, batch: &PodBatch<'n>) -> Option<Opening> {
        let claim = &self.claims[index];
        if !claim.may_take(batch.need) {
            return None;
        }
        batch.shapes.iter().find_map(|(wanted, per_node)| {
            let shape = self.pools.narrow(&claim.shape, wanted)?;
            let joining = Joining { need: batch.need, shape: &shape, room: &self.room_without(claim) };
            let pods = claim.pods_that_fit(self.pools, joining, batch.pods.min(*per_node));
            if pods > 0 { Some(Opening { claim: index, shape, pods }) } else { None }
        })
    }

    /// Each pod goes to the claim that has the fewest pods by then.
    fn evened_out(&self, mut openings: Vec<Opening>, pods: u32) -> Vec<Opening> {
        let count = |(index, opening): (usize, &Opening)| Reverse((self.claims[opening.claim].requested[PODS], index));
        let mut emptiest: BinaryHeap<_> = openings.iter().enumerate().map(count).collect();
        let mut given = vec![0; openings.len()];
        for _ in 0..pods {
            let Some(Reverse((count, index))) = emptiest.pop() else { break };
            given[index] += 1;
            if given[index] < openings[index].pods {
                emptiest.push(Reverse((count + 1, index)));
            }
        }
        openings.iter_mut().zip(given).for_each(|(opening, pods)| opening.pods = pods);
        openings.retain(|opening| opening.pods > 0);
        openings
    }

    fn room_without(&self, claim: &NodeClaim<'_>) -> RoomInLimits {
        let mut room = self.room_in_limits[claim.shape.pool].clone();
        if !claim.pods.is_empty() {
            room.refund(&self.pools.sizes(claim.shape.pool).charges[claim.instance_type()]);
        }
        room
    }

    /// Returns how many joined. Another claim may have used up the pool's limits since the room was counted.
    fn join(&mut self, index: usize, batch: &PodBatch<'n>, shape: &Arc<NodeShape>, pods: u32) -> u32 {
        let mut room = self.room_without(&self.claims[index]);
        let (claim, joining) = (&mut self.claims[index], Joining { need: batch.need, shape, room: &room });
        let pods = claim.pods_that_fit(self.pools, joining, pods);
        if pods > 0 {
            claim.add(self.pools, joining, pods);
            if !self.nodes_may_grow {
                claim.stop_growing();
            }
            room.spend(&self.pools.sizes(shape.pool).charges[claim.instance_type()]);
            self.room_in_limits[shape.pool] = room;
        }
        pods
    }

    /// Returns how many pods it takes, or `None` if it would take none.
    fn add_claim(&mut self, batch: &PodBatch<'n>, shape: &Arc<NodeShape>, pods: u32) -> Option<u32> {
        if pods == 0 || self.room_in_limits[shape.pool].nodes == 0 || self.claims.len() >= self.most_nodes {
            return None;
        }
        self.claims.push(NodeClaim::new(shape));
        let joined = self.join(self.claims.len() - 1, batch, shape, pods);
        if joined == 0 {
            self.claims.pop();
            return None;
        }
        Some(joined)
    }
}

fn capacity(shape: &NodeShape, instance_type: InstanceTypeId, column: ColumnId) -> f64 {
    shape.templates.columns.capacity[column][NodeId::new(instance_type.index())] as f64
}

/// The greatest is packed first. Upstream's order ignores other resources, and leaves ties to chance. Here a tie goes
/// to the pod that is harder to pack.
fn size(batch: &PodBatch<'_>, pool: PoolId, order: PodOrder) -> Option<([u64; 2], u64, Reverse<u32>)> {
    let (shape, per_node) = batch.shapes.iter().find(|(shape, _)| shape.pool == pool)?;
    let (requests, largest) = (&batch.need.pod.requests, *shape.instance_types.last()?);
    let part = |column| requests.of(column) as f64 / capacity(shape, largest, column).max(1.0);
    // Numbers that are not negative have the order of their bits.
    let upstream = match order {
        PodOrder::LargestShare => [(part(CPU) + part(MEMORY)).to_bits(), 0],
        PodOrder::MostCpuThenMemory => [CPU, MEMORY].map(|column| requests.of(column).unsigned_abs()),
    };
    let largest_part = requests.amounts.iter().map(|&(column, _)| part(column).to_bits()).max()?;
    Some((upstream, largest_part, Reverse(*per_node)))
}
