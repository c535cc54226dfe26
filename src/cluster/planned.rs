//! A cluster once a Terraform plan is applied: the plan's pools replace their namesakes, and all else stays.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::instance_type::INSTANCE_TYPE;
use super::inventory::Inventory;
use super::node_facts::NODE_POOL_LABEL;
use super::platform::fargate::is_fargate_node;
use super::provisioner::ProvisionerKind;
use crate::kube::{Node, NodeSource, Sym, is_extended, is_huge_pages};
use crate::syntax::order::Order;

/// `None` unless `plan` was read from Terraform's files alone.
pub fn after_plan(before: &Inventory, plan: &Inventory) -> Option<Inventory> {
    let managed = plan.terraform.as_ref()?;
    let mut after = Inventory {
        store: before.store.clone(),
        version: plan.version.or(before.version),
        git_version: before.git_version.clone(),
        api_versions: before.api_versions.clone(),
        ..plan.clone()
    };
    if before.terraform.is_some() {
        return Some(after);
    }
    let mut members: BTreeMap<Option<Sym>, Vec<&Node>> = BTreeMap::new();
    for node in &before.nodes {
        members.entry(node.pool).or_default().push(node);
    }
    let mut sources = FxHashMap::default();
    for pool in &mut after.pools {
        let Some((today, instance_type)) = members.get(&Some(pool.group)).zip(pool.instance_types.first()) else {
            continue;
        };
        let example = pool.node(pool.name, instance_type, pool.zone(0));
        open_foreign_facts(Arc::make_mut(&mut pool.source), &example, today, &managed.labels);
        sources.insert(Some(pool.group), Arc::clone(&pool.source));
    }
    for node in &mut after.nodes {
        node.source = Arc::clone(sources.get(&node.pool).unwrap_or(&node.source));
    }

    // Only a plan that knows the cluster as it is can tell which pools are not its own.
    let planned: BTreeSet<Sym> = plan.pools.iter().map(|pool| pool.group).collect();
    let stays = |pool: Sym| !managed.pools.is_empty() && !managed.pools.contains(&pool) && !planned.contains(&pool);
    let is_made_on_demand = |node: &Node| is_fargate_node(node) || node.labels.get(NODE_POOL_LABEL).is_some();
    after.pools.extend(before.pools.iter().filter(|pool| pool.karpenter.is_some() || stays(pool.group)).cloned());
    after.nodes.extend(before.nodes.iter().filter(|it| it.pool.is_none_or(stays) && !is_made_on_demand(it)).cloned());
    after.nodes.order_by_key(|node| node.name);
    after.nodes.dedup_by_key(|node| node.name);

    let autoscaling = &mut after.autoscaling;
    let is_replaced = |kind| matches!(kind, ProvisionerKind::NodeGroup(_));
    autoscaling.signs.extend(before.autoscaling.signs.iter().filter(|sign| !is_replaced(sign.kind)).cloned());
    let unlimited = before.autoscaling.pools_without_limits.clone();
    let unlimited = unlimited.unwrap_or_else(|| members.keys().flatten().copied().collect());
    autoscaling.pools_without_limits = Some(unlimited.into_iter().filter(|&pool| stays(pool)).collect());
    if autoscaling.fargate.is_empty() {
        autoscaling.fargate.clone_from(&before.autoscaling.fargate);
    }
    Some(after)
}

/// A label or a device that today's nodes have, and that Terraform never set, comes from elsewhere and may come again.
fn open_foreign_facts(source: &mut NodeSource, planned: &Node, today: &[&Node], managed_labels: &BTreeSet<Sym>) {
    let (mut labels, mut resources) = (BTreeSet::new(), BTreeSet::new());
    for node in today {
        let keys = node.labels.iter().map(|(key, _)| key);
        labels.extend(keys.filter(|&key| planned.labels.get(key).is_none() && !managed_labels.contains(&key)));
        if node.labels.get(INSTANCE_TYPE).is_some_and(|name| Some(name) != planned.labels.get(INSTANCE_TYPE)) {
            continue;
        }
        for (name, amount) in node.allocatable.iter().flat_map(|amounts| amounts.iter()) {
            if (is_extended(&name) || is_huge_pages(&name)) && planned.capacity(&name).is_some_and(|has| has < amount) {
                resources.insert(name);
            }
        }
    }
    source.open_labels.extend(labels.iter().map(|key| key.as_str()));
    source.open_resources.extend(resources.iter().map(|name| name.as_str()));
}
