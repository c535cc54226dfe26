//! Counting bounds that hold however the pools grow.

use super::need::NodeNeed;
use super::pools::Pools;
use super::refusal::PoolRefusal;
use crate::kube::{Quantity, Sym};
use crate::scheduler::amounts::quantity;
use crate::scheduler::ids::{InstanceTypeId, PoolId};

/// What stops a pool from growing.
#[derive(Clone, Copy)]
pub struct ReachedLimit {
    pub pool: PoolId,
    /// The resource that a NodePool limits. `None` for the number of nodes.
    pub resource: Option<Sym>,
}

/// One workload wants more pods than there could ever be room for.
pub struct Excess {
    /// Beside those that run already.
    pub most: u64,
    pub limits: Vec<ReachedLimit>,
}

/// Several workloads that only one NodePool can serve want more than is left of its limit.
pub struct SharedExcess<'n> {
    pub members: Vec<&'n NodeNeed<'n>>,
    pub pool: PoolId,
    pub resource: Sym,
    pub wanted: Quantity,
    pub left: Quantity,
}

pub fn excess(pools: &Pools<'_>, need: &NodeNeed<'_>) -> Option<Excess> {
    if need.is_uncertain() || need.is_expendable() {
        return None;
    }
    let mut excess = Excess { most: need.counts.room, limits: Vec::new() };
    for pool in need.pools() {
        let fitting =
            need.options.iter().filter(|option| option.pool == pool).flat_map(|option| option.instance_types.iter());
        let (room, each) = (&pools.room_in_limits[pool], fitting.clone().map(|&(_, pods)| pods).max()?);
        let mut least = (u64::from(room.nodes) * u64::from(each), None);
        let charges = &pools.sizes(pool).charges;
        for (limit, &(name, left)) in room.left.iter().enumerate() {
            // As if all that is left went to the type that makes the most of it.
            let pods = |&(id, pods): &(InstanceTypeId, u32)| {
                let pods = left.nanos().saturating_mul(pods.into()).checked_div(charges[id][limit].nanos());
                pods.and_then(|pods| u64::try_from(pods).ok()).unwrap_or(u64::MAX)
            };
            least = least.min((fitting.clone().map(pods).max().unwrap_or(0), Some(name)));
        }
        excess.most = excess.most.saturating_add(least.0);
        excess.limits.push(ReachedLimit { pool, resource: least.1 });
    }
    for &(pool, refusal) in &need.refusals {
        match refusal {
            PoolRefusal::Full => excess.limits.push(ReachedLimit { pool, resource: None }),
            PoolRefusal::Limit(name) => excess.limits.push(ReachedLimit { pool, resource: Some(name) }),
            _ => {}
        }
    }
    if !excess.limits.is_empty() && excess.most < need.counts.wanted.into() { Some(excess) } else { None }
}

/// `needs` are those that have no excess of their own.
pub fn shared_excess<'n>(pools: &Pools<'_>, pool: PoolId, needs: &[&'n NodeNeed<'n>]) -> Option<SharedExcess<'n>> {
    for &(resource, left) in &pools.room_in_limits[pool].left {
        let (mut members, mut wanted) = (Vec::new(), Quantity::ZERO);
        let Some(column) = pools.empty_table.columns.named(resource) else { continue };
        for &need in needs {
            let on_new_nodes = u64::from(need.counts.wanted).saturating_sub(need.counts.room);
            let requested = quantity(column, need.pod.requests.of(column)).times(on_new_nodes as i64);
            if requested > Quantity::ZERO
                && need.counts.is_lasting
                && !need.is_uncertain()
                && need.pools() == [pool].into()
            {
                members.push(need);
                wanted = wanted + requested;
            }
        }
        if members.len() > 1 && wanted > left {
            return Some(SharedExcess { members, pool, resource, wanted, left });
        }
    }
    None
}
