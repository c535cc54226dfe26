//! Works out what each pool's nodes offer: from the tables and the pool's settings, or from real nodes.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::instance_type::{ARCH, EPHEMERAL_STORAGE, INSTANCE_TYPE, InstanceType, OS};
use super::node_settings::{NodeImage, NodeSettings, PodNetwork};
use super::platform::{self, GPU_SHARING_LABELS, aws_network};
use super::pool::Pool;
use crate::kube::{Node, ObjectStore, Version};

pub fn apply(pools: &mut [Pool], store: &ObjectStore, real: &[&Node], version: Option<Version>) {
    estimate(pools, store, real, version);
    learn_from_real_nodes(pools, real);
}

/// The nodes that were not made from a table's figures for one of the pools.
pub fn real_nodes<'n>(pools: &[Pool], nodes: &'n [Node]) -> Vec<&'n Node> {
    let estimated: Vec<&Pool> = pools.iter().filter(|pool| pool.is_from_table()).collect();
    nodes.iter().filter(|node| !estimated.iter().any(|pool| pool.describes(node))).collect()
}

/// Gives each listed instance type the range that follows from its pool's settings.
fn estimate(pools: &mut [Pool], store: &ObjectStore, nodes: &[&Node], version: Option<Version>) {
    let network = LazyCell::new(|| aws_network::observed(store, nodes));
    for pool in pools.iter_mut().filter(|pool| pool.is_from_table()) {
        let settings = &mut pool.settings;
        (settings.version, settings.is_karpenters) = (version, pool.karpenter.is_some());
        if let Some(pods) = pool.allocatable.get("pods") {
            (settings.max_pods, settings.pods_per_core) = (Some(pods.units().min(i32::MAX.into())), None);
        }
        if pool.labels.get(OS).is_some_and(|os| os == "windows") {
            settings.image = NodeImage::Windows;
        }
        if settings.network != PodNetwork::Prefixes {
            settings.network = network.unwrap_or(settings.network);
        }
        let shares = |key: &&str| pool.labels.get(*key).is_some_and(|value| value != "all-disabled");
        settings.shares_gpus |= GPU_SHARING_LABELS.iter().any(shares);
        for instance_type in &mut pool.instance_types {
            platform::estimate(instance_type, settings);
        }
        let open = &mut Arc::make_mut(&mut pool.source).open_resources;
        open.retain(|name| *name != EPHEMERAL_STORAGE);
        let is_bounded = settings.disk.is_some() && settings.uses_local_disks.is_some() && settings.unread.is_none();
        if !is_bounded && pool.allocatable.get(EPHEMERAL_STORAGE).is_none() {
            open.push(EPHEMERAL_STORAGE);
        }
    }
}

/// What a real node reports overrides the catalog's figures for its instance type.
fn learn_from_real_nodes(pools: &mut [Pool], nodes: &[&Node]) {
    let mut by_type = FxHashMap::default();
    let mut by_pool = FxHashMap::default();
    for node in nodes.iter().filter(|node| node.allocatable.is_some()) {
        let instance_type = node.labels.get(INSTANCE_TYPE);
        by_type.entry(instance_type).or_insert(node);
        by_pool.entry((node.pool, instance_type)).or_insert(node);
        by_pool.entry((node.pool, None)).or_insert(node);
    }
    for pool in pools {
        for instance_type in &mut pool.instance_types {
            let name = instance_type.name();
            // Karpenter has a formula for a listed type, and another pool's node may be set up differently.
            let may_borrow = name.is_some() && (pool.karpenter.is_none() || instance_type.machine.is_none());
            if let Some(own) = by_pool.get(&(Some(pool.group), name)) {
                learn(instance_type, own, true, &pool.settings);
                (pool.settings.has_unlisted_plugins, pool.settings.shares_gpus) = (false, false);
            } else if may_borrow && let Some(other) = by_type.get(&name) {
                learn(instance_type, other, false, &pool.settings);
            }
        }
    }
}

/// A resource that the node lacks keeps its figure, because a device plugin may not have reported yet.
fn learn(instance_type: &mut InstanceType, real: &Node, is_of_pool: bool, settings: &NodeSettings) {
    let known = instance_type.allocatable.get_or_insert_default();
    for (name, amount) in real.allocatable.iter().flat_map(|reported| reported.iter()) {
        let (is_pods, is_stated) = (name == "pods", settings.states(&name));
        let (least, most) = match known.get(&name).zip(instance_type.most.get(&name)) {
            Some(_) if is_stated && is_pods => continue,
            Some(_) if !is_of_pool && (is_stated || settings.unread.is_some()) => continue,
            // The node is older than the settings, or they are not all that decides.
            Some((least, most)) if is_stated && !(least..=most).contains(&amount) => {
                (least.min(amount), most.max(amount))
            }
            // Another pool may well have another limit on pods.
            Some((_, most)) if is_pods && !is_of_pool => (amount, most.max(amount)),
            _ => (amount, amount),
        };
        known.set(name, least);
        instance_type.most.set(name, most);
    }
    if let Some(arch) = real.labels.get(ARCH) {
        instance_type.labels.set(ARCH, arch);
    }
}

/// Outside Karpenter, the cloud chooses among a pool's instance types with no regard for any pod.
pub fn merge_mixed_types(pools: &mut [Pool]) {
    for pool in pools.iter_mut().filter(|pool| pool.karpenter.is_none() && pool.instance_types.len() > 1) {
        let any = vec![InstanceType::any_of(&pool.instance_types)];
        pool.mixed_types = std::mem::replace(&mut pool.instance_types, any);
    }
}
