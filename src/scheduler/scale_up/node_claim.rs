//! A new node while pods are packed onto it. Its labels and its instance type are chosen only once it is full.

use std::sync::Arc;

use index_vec::index_vec;

use super::need::NodeNeed;
use super::node_shape::NodeShape;
use super::pools::Pools;
use super::sizes::RoomInLimits;
use crate::scheduler::amounts::{CPU, MEMORY};
use crate::scheduler::ids::{ByColumn, InstanceTypeId, NodeId};

pub struct NodeClaim<'n> {
    pub shape: Arc<NodeShape>,
    /// Those that hold all its pods. The node is of the first.
    pub instance_types: Vec<InstanceTypeId>,
    pub requested: ByColumn<i64>,
    pub pods: Vec<(&'n NodeNeed<'n>, u32)>,
    /// Later pods may make it a larger node.
    may_grow: bool,
}

/// What decides whether more pods of one workload may join a claim.
#[derive(Clone, Copy)]
pub struct Joining<'j, 'n> {
    pub need: &'n NodeNeed<'n>,
    /// The claim's shape, narrowed to suit them.
    pub shape: &'j Arc<NodeShape>,
    /// What the pool could add if it did not add this node.
    pub room: &'j RoomInLimits,
}

impl<'n> NodeClaim<'n> {
    pub fn new(shape: &Arc<NodeShape>) -> Self {
        Self {
            shape: Arc::clone(shape),
            instance_types: shape.instance_types.clone(),
            requested: index_vec![0; shape.templates.columns.names.len()],
            pods: Vec::new(),
            may_grow: true,
        }
    }

    pub fn instance_type(&self) -> InstanceTypeId {
        self.instance_types[0]
    }

    /// Settles on the smallest type that holds its pods.
    pub fn stop_growing(&mut self) {
        let capacity = &self.shape.templates.columns.capacity;
        let size = |id: &InstanceTypeId| [CPU, MEMORY].map(|column| capacity[column][NodeId::new(id.index())]);
        self.instance_types = Vec::from_iter(self.instance_types.iter().copied().min_by_key(size));
        self.may_grow = false;
    }

    /// A quick test, which no pod fails that could join.
    pub fn may_take(&self, need: &NodeNeed<'_>) -> bool {
        let is_excluded = |(other, _): &(&NodeNeed<'_>, u32)| need.counts.excludes(&other.counts);
        self.instance_types.iter().rev().any(|&id| self.holds(&self.shape, id, need, 1))
            && (need.counts.excluded_by.is_empty() || !self.pods.iter().any(is_excluded))
    }

    #[inline]
    fn holds(&self, shape: &NodeShape, id: InstanceTypeId, need: &NodeNeed<'_>, pods: u32) -> bool {
        need.pod.requests.amounts.iter().all(|&(column, amount)| {
            let free = shape.templates.left(column, NodeId::new(id.index()));
            amount.saturating_mul(pods.into()) <= free - self.requested[column]
        })
    }

    /// The types that are left to it if the pods join.
    fn candidates<'c>(
        &'c self,
        pools: &'c Pools<'_>,
        joining: Joining<'c, '_>,
        pods: u32,
    ) -> impl DoubleEndedIterator<Item = InstanceTypeId> {
        let Joining { need, shape, room } = joining;
        let charges = &pools.sizes(shape.pool).charges;
        self.instance_types.iter().copied().filter(move |&id| {
            shape.allowed.contains(id) && self.holds(shape, id, need, pods) && room.exceeded_by(&charges[id]).is_none()
        })
    }

    /// How many of the pods may join, up to `wanted`.
    pub fn pods_that_fit(&self, pools: &Pools<'_>, joining: Joining<'_, '_>, wanted: u32) -> u32 {
        let fits = |pods: u32| {
            let candidates = || self.candidates(pools, joining, pods);
            candidates().next_back().is_some()
                && (!self.may_grow || pools.check_min_values(joining.shape.pool, candidates).is_ok())
        };
        if fits(wanted) {
            return wanted;
        }
        let (mut fitting, mut too_many) = (0, wanted);
        while fitting + 1 < too_many {
            let middle = fitting.midpoint(too_many);
            if fits(middle) { fitting = middle } else { too_many = middle }
        }
        fitting
    }

    /// `pods` is at least one, and at most `pods_that_fit`.
    pub fn add(&mut self, pools: &Pools<'_>, joining: Joining<'_, 'n>, pods: u32) {
        self.instance_types = self.candidates(pools, joining, pods).collect();
        self.shape = Arc::clone(joining.shape);
        for &(column, amount) in &joining.need.pod.requests.amounts {
            self.requested[column] = self.requested[column].saturating_add(amount.saturating_mul(pods.into()));
        }
        self.pods.push((joining.need, pods));
    }
}
