//! The cluster at the top of its ranges, and which range a pod depends on.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::cluster::{InstanceType, Pool, UnreadSetting};
use crate::kube::{Node, Pod, Quantity, Sym, Workload};
use crate::scheduler::filters::TaintToleration;
use crate::syntax::Location;
use crate::syntax::order::Order;

/// The most estimates that are tried against the pod's selectors, the likeliest first.
const MOST_TRIED: usize = 32;

/// Something about a pool's nodes that may turn out better or worse for a pod.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub pool: Sym,
    pub kind: EstimateKind,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub enum EstimateKind {
    /// A figure from a table.
    Size(ResourceRange),
    /// The cloud chooses among instance types that differ in this.
    MixedSizes(ResourceRange),
    /// A setting that was not understood may change the resource.
    UnreadSetting {
        name: Sym,
        resource: Sym,
    },
    DevicePlugin(Sym),
    Overlay(Sym),
    /// The pod leaves `found` values of the label, and the NodePool wants more.
    MinValues {
        key: Sym,
        wanted: usize,
        found: usize,
    },
    /// The cloud chooses which zones get one more node.
    Zones,
    /// The cloud chooses among instance types whose labels differ.
    MixedLabels,
}

#[derive(Clone, Copy, Debug)]
pub struct ResourceRange {
    pub resource: Sym,
    pub least: Quantity,
    pub most: Quantity,
}

/// Pools and nodes that could be there in place of those listed.
pub struct Variant {
    pub pools: Vec<Pool>,
    pub nodes: Vec<Node>,
}

impl Variant {
    /// With every estimate at its top. `None` if there is none that the workloads depend on.
    pub fn at_most(pools: &[Pool], nodes: &[Node], workloads: &[Workload]) -> Option<Self> {
        let requested: BTreeSet<Sym> =
            workloads.iter().flat_map(|it| requests(&it.pod)).map(|(name, _)| name).collect();
        let requested = Vec::from_iter(requested);
        if !pools.iter().any(|pool| pool.has_estimates(&requested)) {
            return None;
        }
        let mut variant =
            Self { pools: pools.iter().map(|pool| pool.at_most(&requested)).collect(), nodes: nodes.to_vec() };
        let by_source: FxHashMap<_, &Pool> =
            variant.pools.iter().map(|it| ((Some(it.group), it.source.name, it.source.file.id()), it)).collect();
        for node in variant.nodes.iter_mut().filter(|node| node.source.is_pool) {
            if let Some(pool) = by_source.get(&(node.pool, node.source.name, node.source.file.id()))
                && let Some(instance_type) = pool.instance_types.first()
            {
                node.allocatable = pool.allocatable_on(instance_type);
            }
        }
        Some(variant)
    }
}

fn requests(pod: &Pod) -> Vec<(Sym, Quantity)> {
    let stated = pod.requests();
    let asked = stated.iter().filter(|&(_, amount)| amount > Quantity::ZERO);
    asked.chain([("pods".into(), Quantity::from_units(1))]).collect()
}

impl Estimate {
    /// The one that most likely decides whether the pod fits. `short` is the resource that it was found to lack.
    pub fn for_pod(pools: &[Pool], pod: &Pod, short: Option<Sym>) -> Option<Self> {
        let (requested, mut ranked) = (requests(pod), Vec::new());
        for (pool, instance_type) in pools.iter().flat_map(|pool| pool.instance_types.iter().map(move |it| (pool, it)))
        {
            for &(resource, amount) in &requested {
                let is_open = pool.may_offer(instance_type, &resource);
                let range = if is_open { Some((Quantity::ZERO, amount)) } else { pool.range(instance_type, &resource) };
                let Some((least, most)) = range else { continue };
                let [fewest, greatest] = [least, most].map(|has| has.nanos() / amount.nanos());
                let rank =
                    (fewest == 0 && greatest > 0, short == Some(resource), fewest < greatest, resource != "pods");
                ranked.push((Reverse((rank, least)), pool, instance_type, resource));
            }
        }
        ranked.order_by_key(|&(rank, ..)| rank);
        ranked.truncate(MOST_TRIED);
        let misfit = |pool: &Pool, instance_type: &InstanceType| {
            let node = pool.node(pool.name, instance_type, pool.zone(0));
            (!TaintToleration::passes(&node, pod), !pod.selects(&node))
        };
        let (_, pool, instance_type, resource) = ranked.into_iter().min_by_key(|&(_, pool, it, _)| misfit(pool, it))?;
        Some(Self::of(pool, instance_type, resource))
    }

    /// The range of a resource on a node that was made from a pool.
    pub fn for_node(pools: &[Pool], node: &Node, resource: Sym) -> Option<Self> {
        let pool = pools.iter().find(|pool| pool.describes(node) && !pool.autoscaler().chooses_instance_type)?;
        let instance_type = pool.instance_types.first()?;
        pool.range(instance_type, &resource)?;
        Some(Self::of(pool, instance_type, resource))
    }

    fn of(pool: &Pool, instance_type: &InstanceType, resource: Sym) -> Self {
        let range = pool.range(instance_type, &resource).map(|(least, most)| ResourceRange { resource, least, most });
        let stated = pool.source.resource(resource);
        let (kind, location) = match (pool.overlay_of(resource), range, &pool.settings.unread) {
            (Some(location), ..) => (EstimateKind::Overlay(resource), location.clone()),
            (_, _, Some(UnreadSetting { name, location })) if !resource.contains('/') => {
                (EstimateKind::UnreadSetting { name: *name, resource }, location.clone())
            }
            (_, None, _) => (EstimateKind::DevicePlugin(resource), stated),
            (_, Some(range), _) if pool.mixed_types.is_empty() => (EstimateKind::Size(range), stated),
            (_, Some(range), _) => (EstimateKind::MixedSizes(range), stated),
        };
        Self { pool: pool.name, kind, location }
    }
}
