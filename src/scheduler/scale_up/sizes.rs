//! A pool's instance types by size, and how far the pool may still grow.

use index_vec::IndexVec;

use crate::cluster::platform::{capacity_of, is_accelerator, list_price};
use crate::cluster::{InstanceType, Pool};
use crate::kube::{Node, Quantity, Resources, Sym};
use crate::scheduler::ids::InstanceTypeId;

pub struct Sizes {
    /// Each type's place in the order of choice: those with no device first, the cheapest and then the smallest.
    /// `None` if its size is not known.
    pub rank: IndexVec<InstanceTypeId, Option<u32>>,
    /// What a node of each type counts against each of the pool's limits.
    pub charges: IndexVec<InstanceTypeId, Vec<Quantity>>,
}

impl Sizes {
    pub fn new(pool: &Pool) -> Self {
        let (mut sized, has_choice) = (Vec::new(), pool.instance_types.len() > 1);
        for (index, instance_type) in pool.instance_types.iter().enumerate() {
            if let Some(allocatable) = pool.allocatable_on(instance_type) {
                let has_devices = allocatable.iter().any(|(name, _)| is_accelerator(&name));
                let price = if has_choice { list_price(&pool.node(pool.name, instance_type, None)) } else { None };
                let price = price.map(|(price, _)| price);
                sized.push((
                    has_devices,
                    price.is_none(),
                    price,
                    allocatable.get("cpu"),
                    allocatable.get("memory"),
                    index,
                ));
            }
        }
        sized.sort_unstable();
        let mut rank = vec![None; pool.instance_types.len()];
        for (&(.., index), place) in sized.iter().zip(0..) {
            rank[index] = Some(place);
        }
        let limits: Resources = pool.limits().collect();
        let charge = |it: &InstanceType| {
            if limits.is_empty() {
                Vec::new()
            } else {
                charge(&limits, &capacity_of(&it.labels, it.allocatable.as_ref()))
            }
        };
        Self { rank: rank.into(), charges: pool.instance_types.iter().map(charge).collect() }
    }
}

fn charge(limits: &Resources, capacity: &Resources) -> Vec<Quantity> {
    limits.iter().map(|(name, _)| capacity.get(&name).unwrap_or_default()).collect()
}

/// What a pool may still add.
#[derive(Clone)]
pub struct RoomInLimits {
    pub nodes: u32,
    /// What is left of each limit, in the order of `Sizes::charges`.
    pub left: Vec<(Sym, Quantity)>,
}

impl RoomInLimits {
    pub fn new(pool: &Pool, nodes: &[Node]) -> Self {
        let limits: Resources = pool.limits().collect();
        let mut room = Self { nodes: pool.size.max, left: limits.iter().collect() };
        // An autoscaler removes a node that has been drained.
        let is_drained = |node: &Node| node.cordoned && node.source.cordon.is_none();
        for node in nodes.iter().filter(|node| pool.has(node) && !is_drained(node)) {
            room.spend(&charge(&limits, &capacity_of(&node.labels, node.allocatable.as_ref())));
        }
        room
    }

    /// The limit that one more node with this charge would exceed.
    #[inline]
    pub fn exceeded_by(&self, charge: &[Quantity]) -> Option<Sym> {
        self.left.iter().zip(charge).find(|&(&(_, left), &amount)| amount > left).map(|(&(name, _), _)| name)
    }

    pub fn spend(&mut self, charge: &[Quantity]) {
        self.nodes = self.nodes.saturating_sub(1);
        for ((_, left), &amount) in self.left.iter_mut().zip(charge) {
            *left = (*left - amount).max(Quantity::ZERO);
        }
    }

    /// Undoes `spend`, for a node that was within the limits.
    pub fn refund(&mut self, charge: &[Quantity]) {
        self.nodes += 1;
        for ((_, left), &amount) in self.left.iter_mut().zip(charge) {
            *left = *left + amount;
        }
    }
}
