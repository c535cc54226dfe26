//! Finds the pool of each of the cluster autoscaler's node groups, and gives it the group's limits.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::status::{self, NodeGroupStatus, STATUS_NAME};
use crate::cluster::formats::InventoryParts;
use crate::cluster::node_facts::NODE_POOL_LABEL;
use crate::cluster::platform::{GroupName, PLATFORMS};
use crate::cluster::pool::{Pool, PoolSize};
use crate::cluster::provisioner::{Provisioner, ProvisionerKind};
use crate::kube::{NodeSource, Sym};

/// Adds a pool for each node group that can grow. Returns the pools that have nodes and whose limits nothing states,
/// or `None` if no limits are stated at all.
pub fn apply_limits(parts: &mut InventoryParts) -> Option<Vec<Sym>> {
    let described = parts.pools.iter().filter(|pool| pool.karpenter.is_none());
    let limited: BTreeSet<Sym> =
        described.map(|pool| pool.group).filter(|name| !parts.counted.contains(name)).collect();
    let mut statuses = Vec::new();
    for (_, object) in parts.store.all("ConfigMap").filter(|(id, _)| id.name == STATUS_NAME) {
        match status::node_groups(object.at("data.status")) {
            Some(groups) => statuses.push(groups),
            None => parts.signs.push(Provisioner::new(ProvisionerKind::ClusterAutoscaler, object.name_location())),
        }
    }
    if statuses.is_empty() {
        if limited.is_empty() {
            return None;
        }
        let members = parts.nodes.iter().filter(|node| node.labels.get(NODE_POOL_LABEL).is_none());
        let with_nodes: BTreeSet<Sym> = members.filter_map(|node| node.pool).chain(parts.counted.clone()).collect();
        return Some(Vec::from_iter(&with_nodes - &limited));
    }
    let groups: Vec<NodeGroupStatus> = statuses.into_iter().flatten().collect();
    let mut by_pool: BTreeMap<Sym, Vec<&NodeGroupStatus>> = BTreeMap::new();
    for (group, pool) in groups.iter().zip(pools_of(&groups, parts)) {
        let name = Sym::from(group.name.rsplit('/').next().unwrap_or_default());
        // GKE's own node groups go away with their last node, and others come as pods need them.
        let signs = PLATFORMS.iter().filter_map(|platform| (platform.group_name)(&group.name)?.provisioner);
        parts.signs.extend(signs.map(|kind| Provisioner::new(kind, group.location.clone())));
        match pool {
            Some(pool) => by_pool.entry(pool).or_default().push(group),
            None if group.max > group.nodes => {
                parts.signs.push(Provisioner::new(ProvisionerKind::NodeGroup(name), group.location.clone()));
            }
            None => {}
        }
    }
    for (name, groups) in by_pool.into_iter().filter(|(name, _)| !limited.contains(name)) {
        add_pool(parts, name, &groups);
    }
    Some(Vec::new())
}

fn parse(group: &NodeGroupStatus) -> GroupName<'static> {
    let name = group.name.as_str();
    let parsed = PLATFORMS.iter().find_map(|platform| (platform.group_name)(name));
    parsed.unwrap_or(GroupName::exact(name))
}

/// A wrong match would give a group another's nodes, so a group is left unmatched unless the names leave no doubt.
fn pools_of(groups: &[NodeGroupStatus], parts: &InventoryParts) -> Vec<Option<Sym>> {
    let by_node_name: BTreeMap<&str, Sym> =
        parts.nodes.iter().filter_map(|node| Some((node.name.as_str(), node.pool?))).collect();
    let described = parts.pools.iter().filter(|pool| pool.karpenter.is_none());
    let known: BTreeSet<Sym> = by_node_name.values().copied().chain(described.map(|pool| pool.group)).collect();
    let with_nodes: BTreeSet<Sym> = by_node_name.values().copied().collect();
    let own_pool = |group: &NodeGroupStatus| {
        let name = parse(group);
        if let Some(prefix) = name.node_prefix
            && let Some((_, &pool)) = by_node_name.range(prefix..).next().filter(|(node, _)| node.starts_with(prefix))
        {
            return Some(pool);
        }
        // With the cluster's name in front, `shop-apps-gpu` may be the empty pool `apps-gpu`, and not `gpu`.
        let is_ending = |pool: Sym| {
            let is_at_end = name.pool.strip_suffix(pool.as_str()).is_some_and(|rest| rest.ends_with('-'));
            name.has_cluster_prefix && is_at_end && (group.nodes > 0 || !with_nodes.contains(&pool))
        };
        known.iter().copied().filter(|&pool| pool == name.pool || is_ending(pool)).max_by_key(|pool| pool.len())
    };
    let own: Vec<Option<Sym>> = groups.iter().map(own_pool).collect();
    // A pool has one group for each zone, and some of those may be empty.
    let siblings: FxHashMap<&str, Sym> =
        groups.iter().zip(&own).filter_map(|(group, &pool)| Some((parse(group).pool, pool?))).collect();
    groups.iter().zip(own).map(|(group, pool)| pool.or_else(|| siblings.get(parse(group).pool).copied())).collect()
}

fn add_pool(parts: &mut InventoryParts, name: Sym, groups: &[&NodeGroupStatus]) {
    let total = |of: fn(&NodeGroupStatus) -> u32| groups.iter().map(|group| of(group)).fold(0, u32::saturating_add);
    let (min, max, first) = (total(|group| group.min), total(|group| group.max), &groups[0].location);
    if min >= max {
        return;
    }
    if let Some(counted) = parts.pools.iter_mut().find(|pool| pool.name == name) {
        counted.size.max = max.max(counted.size.now);
        counted.size.min = min.min(counted.size.now);
        if counted.source.file.id() == first.file.id() {
            counted.size.span = first.span;
        }
        return;
    }
    // The listed nodes are all that there are, even if they are fewer than the minimum.
    let pool = |max, at: &NodeGroupStatus| {
        let span = at.location.span;
        Pool::new(name, NodeSource::new(&at.location.file, span), PoolSize { min: 0, now: 0, max, span })
    };
    let zones: BTreeSet<&str> = groups.iter().filter_map(|group| parse(group).zone).collect();
    if zones.len() == groups.len() && groups.len() > 1 {
        let zonal = groups.iter().filter_map(|group| Some(pool(group.max, group).in_zone(parse(group).zone?.into())));
        parts.pools.extend(zonal);
    } else {
        parts.pools.push(pool(max, groups[0]));
    }
}
