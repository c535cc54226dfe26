//! Combines what the files state into one inventory, and turns pools into nodes.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::autoscaling::{self, Autoscaling};
use super::formats::{self, InventoryParts, listed_twice};
use super::inventory::Inventory;
use super::platform::RecognisedPlatform;
use super::pool::{Pool, stable_label};
use super::{managed_nodes, node_facts, sizing};
use crate::kube::admission::AdmissionPlugin;
use crate::kube::{Node, NodeSource, Sym, Version, ZONE};
use crate::syntax::order::Order;
use crate::syntax::{Error, limits};

pub fn assemble(files: Vec<String>, mut parts: InventoryParts) -> Result<Inventory, Error> {
    refuse_duplicates(&parts)?;
    let facts = parts.nodes.iter().flat_map(|node| &node.source.system);
    // No kubelet is newer than its API server.
    let newest = facts.filter_map(|(fact, _)| Some((Version::parse(fact)?, fact.len(), fact.to_string()))).max();
    let version = parts.version.or(newest.as_ref().map(|(version, ..)| *version));
    let reported = newest.filter(|(own, _, text)| Some(*own) == version && text.split('.').count() > 2);
    let git_version = parts.git_version.take().or(reported.map(|(.., text)| text));
    let api_versions = api_versions(&parts);
    let has_no_platform = matches!(parts.stated_platform, Some(None));
    let platform = recognise_platform(&mut parts);
    formats::apply_node_classes(&mut parts.pools, &parts.store);
    if has_no_platform || platform.as_ref().is_some_and(|shown| shown.platform.catalog.is_none()) {
        let described = parts.pools.iter_mut().chain(&mut parts.folded);
        described.filter(|pool| pool.karpenter.is_none()).for_each(|pool| pool.settings.is_unmanaged = true);
    }
    managed_nodes::lift_startup_taints(&mut parts);
    if let Some(service) = platform.as_ref().and_then(RecognisedPlatform::service) {
        managed_nodes::complete_pools(&mut parts, service);
    }
    let zone_labels = managed_nodes::zone_labels(&parts, platform.as_ref().map(|shown| shown.platform));
    parts.folded.iter_mut().for_each(|pool| pool.zone_labels.clone_from(&zone_labels));
    sizing::apply(&mut parts.folded, &parts.store, &parts.nodes.iter().collect::<Vec<_>>(), version);
    sizing::merge_mixed_types(&mut parts.folded);
    add_pool_nodes(&parts.folded, &mut parts.nodes)?;
    let pools_without_limits = autoscaling::apply_limits(&mut parts);
    parts.pools.iter_mut().for_each(|pool| pool.zone_labels.clone_from(&zone_labels));
    // The analysis needs the ranges of these pools. The others are real nodes that `snapshot --pools` has grouped.
    parts.folded.retain(Pool::is_from_table);
    sizing::apply(&mut parts.pools, &parts.store, &sizing::real_nodes(&parts.folded, &parts.nodes), version);
    formats::apply_node_overlays(&mut parts.pools, &parts.store);
    copy_templates(&mut parts.pools, &parts.nodes);
    sizing::merge_mixed_types(&mut parts.pools);
    add_pool_nodes(&parts.pools, &mut parts.nodes)?;
    parts.pools.append(&mut parts.folded);
    parts.nodes.order_by_key(|node| node.name);
    managed_nodes::close_fargate_nodes(&mut parts.nodes);
    let autoscaling = Autoscaling::new(&mut parts, pools_without_limits);
    let admission_plugins = admission_plugins(parts.admission_plugins.take(), platform.as_ref());
    let terraform = if parts.terraform_files == files.len() { Some(parts.terraform.clone()) } else { None };
    let InventoryParts { nodes, pods, pods_are_partial, pools, prices, store, .. } = parts;
    Ok(Inventory {
        files,
        nodes,
        pods,
        pods_are_partial,
        pools,
        prices,
        store,
        version,
        git_version,
        api_versions,
        admission_plugins,
        platform,
        autoscaling,
        terraform,
    })
}

/// Those that are stated, and those of the custom resources that are listed.
fn api_versions(parts: &InventoryParts) -> BTreeSet<String> {
    let mut all: BTreeSet<String> = parts.api_versions.iter().cloned().collect();
    let types: BTreeSet<_> = parts.store.objects().map(|object| (object.api_version, object.kind)).collect();
    for (api_version, kind) in types.into_iter().filter(|(it, _)| it.contains('.') && !it.contains(".k8s.io/")) {
        all.extend([api_version.to_string(), format!("{api_version}/{kind}")]);
    }
    all
}

fn refuse_repeats<'a>(what: &str, named: impl Iterator<Item = (Sym, &'a Arc<NodeSource>)>) -> Result<(), Error> {
    let mut seen = FxHashMap::default();
    for (name, source) in named {
        if let Some(first) = seen.insert(name, source) {
            return Err(listed_twice(&format!("{what} {name}"), &first.name(), source.name()));
        }
    }
    Ok(())
}

fn refuse_duplicates(parts: &InventoryParts) -> Result<(), Error> {
    let nodes = parts.nodes.iter().map(|node| (node.name, &node.source));
    refuse_repeats("node", nodes)?;
    for pools in [&parts.pools, &parts.folded] {
        refuse_repeats("pool", pools.iter().map(|pool| (pool.name, &pool.source)))?;
    }
    let mut seen = FxHashMap::with_capacity_and_hasher(parts.pods.len(), Default::default());
    // A name that ends in a dash is a `generateName`.
    for pod in parts.pods.iter().filter(|pod| !pod.name.is_empty() && !pod.name.ends_with('-')) {
        if let Some(first) = seen.insert((pod.pod.namespace, pod.name.as_str()), &pod.location) {
            return Err(listed_twice(&format!("pod {}", pod.name), first, pod.location.clone()));
        }
    }
    Ok(())
}

/// Like the cluster autoscaler, assumes that a pool's new nodes will look like its existing ones.
fn copy_templates(pools: &mut [Pool], nodes: &[Node]) {
    let mut members: FxHashMap<Option<Sym>, Vec<&Node>> = FxHashMap::default();
    for node in nodes {
        members.entry(node.pool).or_default().push(node);
    }
    for pool in pools.iter_mut().filter(|pool| pool.karpenter.is_none()) {
        let Some(members @ [first, ..]) = members.get(&Some(pool.group)).map(Vec::as_slice) else { continue };
        let is_stated = |key: Sym| {
            let is_of_type = pool.instance_types.iter().any(|it| it.labels.get(stable_label(key)).is_some());
            pool.labels.get(key).is_some() || (pool.instance_types.len() > 1 && is_of_type)
        };
        // A new node may be in another zone. It gets the zone's id from a neighbour there.
        let is_of_zone = |key: Sym| key == ZONE || pool.zone_labels.contains(&key) || key.ends_with("/zone-id");
        let shared = first.labels.iter().filter(|&(key, value)| {
            let is_copied =
                !is_of_zone(key) && !is_stated(key) && !node_facts::is_per_node_label(key, value, &first.name);
            is_copied && members.iter().all(|node| node.labels.get(key) == Some(value))
        });
        pool.labels = shared.chain(pool.labels.iter()).collect();
        let source = Arc::make_mut(&mut pool.source);
        source.labels.extend(pool.labels.iter().map(|(key, _)| (key, source.name)));
        let is_reported = |name: &str| first.allocatable.as_ref().is_some_and(|room| room.get(name).is_some());
        source.open_resources.retain(|name| !is_reported(name));
        source.open_resources.extend(&first.source.open_resources);
        let permanent = first.taints.iter().filter(|taint| !node_facts::is_temporary(taint));
        for taint in permanent.filter(|taint| members.iter().all(|node| node.taints.contains(taint))) {
            if source.taints.iter().all(|(stated, _)| stated != taint) {
                source.taints.push((*taint, source.name));
            }
        }
        if pool.zones.is_empty() && pool.labels.get(ZONE).is_none() {
            let zones: BTreeSet<Sym> = members.iter().filter_map(|node| node.labels.get(ZONE)).collect();
            pool.zones = zones.into_iter().collect();
        }
    }
}

/// Adds the nodes that pools have and that are not listed.
fn add_pool_nodes(pools: &[Pool], nodes: &mut Vec<Node>) -> Result<(), Error> {
    let mut listed: FxHashMap<Sym, u32> = FxHashMap::default();
    for pool in nodes.iter().filter_map(|node| node.pool) {
        *listed.entry(pool).or_default() += 1;
    }
    let missing = |pool: &Pool| match listed.get(if pool.is_zonal { &pool.group } else { &pool.name }) {
        Some(_) if pool.is_zonal => 0,
        Some(&real) => pool.size.min.saturating_sub(real),
        None => pool.size.now,
    };
    let too_many = || Error::new(format!("the inventory has more than the limit of {} nodes", limits::NODES));
    if let Some(node) = nodes.get(limits::NODES) {
        return Err(too_many().at(node.source.name(), "this one passes it"));
    }
    let mut total = nodes.len();
    for pool in pools {
        total += missing(pool) as usize;
        if total > limits::NODES {
            return Err(too_many().at(pool.location(pool.size.span), "this pool passes it"));
        }
    }
    let mut taken: FxHashSet<Sym> = nodes.iter().map(|node| node.name).collect();
    for pool in pools {
        let names =
            (1..).map(|number| Sym::from(&format!("{}-{number}", pool.name))).filter(|&name| taken.insert(name));
        let named = pool.instance_types.iter().cycle().zip(names).take(missing(pool) as usize);
        nodes.extend(
            named.enumerate().map(|(index, (instance_type, name))| pool.node(name, instance_type, pool.zone(index))),
        );
    }
    Ok(())
}

/// The platform that is stated, or else the one that the files, the nodes and the pools show best.
fn recognise_platform(parts: &mut InventoryParts) -> Option<RecognisedPlatform> {
    if let Some(stated) = parts.stated_platform.take() {
        return stated;
    }
    let example = |pool: &Pool| Some(pool.node(pool.name, pool.instance_types.first()?, None));
    let of_pools: Vec<Node> = parts.folded.iter().chain(&parts.pools).filter_map(example).collect();
    let shown =
        [RecognisedPlatform::of_nodes(&parts.nodes), parts.platform.take(), RecognisedPlatform::of_nodes(&of_pools)];
    shown.into_iter().flatten().min_by_key(|shown| Reverse(shown.evidence))
}

/// The stated plugins, and those of the platform. Stating any switches off only ExtendedResourceToleration: nobody can
/// change the rest of a platform's list, and `platform: none` says that the cluster is not that platform.
fn admission_plugins(stated: Option<Vec<AdmissionPlugin>>, shown: Option<&RecognisedPlatform>) -> Vec<AdmissionPlugin> {
    let is_stated = stated.is_some();
    let mut plugins = stated.unwrap_or_default();
    let Some(shown) = shown else { return plugins };
    let inferred =
        shown.platform.admission_plugins.iter().filter(|&&name| !is_stated || name != "ExtendedResourceToleration");
    plugins.extend(inferred.map(|&name| AdmissionPlugin {
        name: name.into(),
        location: shown.location.clone(),
        inferred_from: Some(shown.platform.service),
        is_certain: shown.service().is_some(),
    }));
    plugins
}
