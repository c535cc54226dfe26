//! GKE in hashicorp/terraform-provider-google. The attributes and their defaults are from its website/docs/r.

use serde_json::Value;

use super::extract::Planned;
use super::pool::{PoolBuilder, TerraformResource, at, has_unknown, is_unknown, known, set_version, sign_if};
use crate::cluster::formats::parts::InventoryParts;
use crate::cluster::instance_type::OS;
use crate::cluster::platform::NVIDIA_GPU;
use crate::cluster::platform::google::POOL_LABEL;
use crate::cluster::pool::PoolSize;
use crate::cluster::provisioner::ProvisionerKind;
use crate::kube::{Quantity, REGION, Sym};
use crate::syntax::Error;
use crate::syntax::yaml::Field;

pub const CLUSTER: &str = "name location node_locations min_master_version master_version enable_autopilot \
    cluster_autoscaling.enabled default_max_pods_per_node";
pub const NODE_POOL: &str = "name name_prefix location node_locations node_count initial_node_count \
    autoscaling.min_node_count autoscaling.max_node_count autoscaling.total_min_node_count \
    autoscaling.total_max_node_count max_pods_per_node node_config.machine_type node_config.labels \
    node_config.taint.key node_config.taint.value node_config.taint.effect node_config.effective_taints.key \
    node_config.effective_taints.value node_config.effective_taints.effect node_config.spot node_config.preemptible \
    node_config.image_type node_config.disk_size_gb node_config.local_ssd_count node_config.guest_accelerator.type \
    node_config.guest_accelerator.count node_config.guest_accelerator.gpu_partition_size \
    node_config.guest_accelerator.gpu_sharing_config.gpu_sharing_strategy \
    node_config.guest_accelerator.gpu_sharing_config.max_shared_clients_per_gpu node_config.sandbox_config.type \
    node_config.sandbox_config.sandbox_type node_config.taint_config.architecture_taint_behavior \
    node_config.linux_node_config.hugepages_config.hugepage_size_2m \
    node_config.linux_node_config.hugepages_config.hugepage_size_1g";

const POOL_TYPE: &str = "google_container_node_pool";
const DEFAULT_POOL: &str = "default-pool";
const DEFAULT_MACHINE_TYPE: &str = "e2-medium";
/// A regional cluster that names no zones gets this many.
const REGIONAL_ZONES: u32 = 3;
const ACCELERATOR: &str = "cloud.google.com/gke-accelerator";

/// Makes a resource of each pool that is defined inside a cluster.
pub fn link(Planned { instances, earlier_names, .. }: &mut Planned) {
    // A cluster's `node_pool` also lists the pools of other resources, as they are before the apply.
    let earlier = earlier_names.iter().filter(|(kind, _)| kind == POOL_TYPE).map(|(_, name)| name);
    let separate: Vec<&Value> =
        instances.iter().filter(|it| it.kind == POOL_TYPE).map(|it| &it.values["name"]).chain(earlier).collect();
    let mut inline = Vec::new();
    for cluster in instances.iter().filter(|it| it.kind == "google_container_cluster" && it.is_managed()) {
        let values = &cluster.values;
        let mut pools = values["node_pool"].as_array().cloned().unwrap_or_default();
        if pools.is_empty() {
            let (nodes, config) = (&values["initial_node_count"], &values["node_config"]);
            pools.push(serde_json::json!({"name": DEFAULT_POOL, "initial_node_count": nodes, "node_config": config}));
        }
        let is_removed = |pool: &Value| pool["name"] == DEFAULT_POOL && values["remove_default_node_pool"] == true;
        pools.retain(|pool| {
            values["enable_autopilot"] != true && !is_removed(pool) && !separate.contains(&&pool["name"])
        });
        inline.extend(
            pools
                .into_iter()
                .enumerate()
                .map(|(index, pool)| cluster.part(&format!("node_pool[{index}]"), POOL_TYPE, pool)),
        );
    }
    instances.extend(inline);
}

pub fn cluster(resource: TerraformResource<'_>, parts: &mut InventoryParts) -> Result<(), Error> {
    let values = resource.values;
    set_version(&[values.get("master_version"), values.get("min_master_version")], parts);
    sign_if(values.get("enable_autopilot"), ProvisionerKind::Autopilot, parts);
    // Terraform leaves the whole block unknown if it is not set.
    if !is_unknown(values.get("cluster_autoscaling")) {
        sign_if(at(values, "cluster_autoscaling.enabled"), ProvisionerKind::NodeAutoProvisioning, parts);
    }
    Ok(())
}

pub fn node_pool(resource: TerraformResource<'_>, parts: &mut InventoryParts) -> Result<(), Error> {
    let (values, config) = (resource.values, resource.values.get("node_config"));
    let cluster = resource.of_type("google_container_cluster").next();
    let own_or_clusters = |own: &str, of_cluster: &str| match (values.get(own), cluster.map(|it| it.get(of_cluster))) {
        (own, Some(inherited)) if (!own.is_set() || is_unknown(own)) && inherited.is_set() => inherited,
        (own, _) => own,
    };
    let mut pool = PoolBuilder::new(resource, &[values.get("name"), values.get("name_prefix")]);
    pool.labels(at(config, "labels"));
    pool.label_from(POOL_LABEL, values.get("name"), None);
    pool.label_if("cloud.google.com/gke-spot", "true", at(config, "spot"));
    pool.label_if("cloud.google.com/gke-preemptible", "true", at(config, "preemptible"));
    pool.instance_types(at(config, "machine_type"), Some(DEFAULT_MACHINE_TYPE))?;
    pool.max_pods(own_or_clusters("max_pods_per_node", "default_max_pods_per_node"));
    pool.disk(at(config, "disk_size_gb").int());
    if at(config, "linux_node_config.hugepages_config").items().len() > 0 {
        pool.source.open_resources.extend(["hugepages-2Mi", "hugepages-1Gi"]);
    }
    add_gpus(&mut pool, config);
    add_taints(&mut pool, config)?;

    let zone_count = add_zones(
        &mut pool,
        own_or_clusters("location", "location"),
        own_or_clusters("node_locations", "node_locations"),
        values,
    );
    let limit = |key| at(values.get("autoscaling"), key);
    let now = [values.get("node_count"), values.get("initial_node_count")];
    let now = now.into_iter().find(|count| count.int().is_some()).unwrap_or(now[0]);
    let total = limit("total_max_node_count");
    if total.int().is_some_and(|nodes| nodes > 0) || is_unknown(total) && limit("max_node_count").int().is_none() {
        let mut size = pool.size([limit("total_min_node_count"), now, total])?;
        size.now = size.now.saturating_mul(if now.int().is_some() { zone_count } else { 1 }).clamp(size.min, size.max);
        pool.add(size, false, parts);
    } else {
        let size = pool.size([limit("min_node_count"), now, limit("max_node_count")])?;
        let times = if pool.zones.is_empty() { zone_count } else { 1 };
        let [min, now, max] = [size.min, size.now, size.max].map(|nodes| nodes.saturating_mul(times));
        pool.add(PoolSize { min, now, max, ..size }, true, parts);
    }
    Ok(())
}

/// Returns the number of zones that the pool is sure to have.
fn add_zones(pool: &mut PoolBuilder, location: Field<'_>, listed: Field<'_>, values: Field<'_>) -> u32 {
    // A zone's name is its region's and a letter.
    let own_zone = known(location).filter(|name| name.matches('-').count() > 1);
    if let Some(name) = known(location) {
        let region = if own_zone.is_some() { name.rsplit_once('-').map_or("", |(region, _)| region) } else { &name };
        pool.label(REGION, region, location);
    }
    let mut zones: Vec<Sym> = listed.items().filter_map(known).collect();
    // A zonal cluster's list leaves out the cluster's own zone.
    if listed.span() != values.get("node_locations").span() || zones.is_empty() {
        zones.extend(own_zone.filter(|zone| !zones.contains(zone)));
    }
    pool.zones(zones, if listed.items().len() > 0 { listed } else { location });
    if has_unknown(listed) || pool.zones.is_empty() && known(location).is_none() {
        pool.leave_undecided(if listed.is_set() { listed } else { location });
    } else if pool.zones.is_empty() {
        return REGIONAL_ZONES;
    }
    pool.zones.len().max(1) as u32
}

fn add_gpus(pool: &mut PoolBuilder, config: Field<'_>) {
    let (cards, machine) = (at(config, "guest_accelerator"), at(config, "machine_type"));
    // Other machine types come with their GPUs, or can have none.
    let takes_cards = ["n1-", "custom-"].iter().any(|family| machine.text().starts_with(family));
    let count = at(cards, "count");
    if is_unknown(count) && takes_cards {
        pool.source.open_resources.push(NVIDIA_GPU);
        pool.source.open_labels.push(ACCELERATOR);
    }
    let Some(cards_on_node) = count.int().filter(|&count| count > 0) else { return };
    pool.label_from(ACCELERATOR, at(cards, "type"), None);
    let (sharing, partition) = (at(cards, "gpu_sharing_config"), at(cards, "gpu_partition_size"));
    let (strategy, clients) = (at(sharing, "gpu_sharing_strategy"), at(sharing, "max_shared_clients_per_gpu"));
    if let (Some(name), Some(count)) = (known(strategy), clients.int()) {
        pool.label("cloud.google.com/gke-gpu-sharing-strategy", &name.to_lowercase().replace('_', "-"), strategy);
        pool.label("cloud.google.com/gke-max-shared-clients-per-gpu", &count.to_string(), clients);
    }
    pool.label_from("cloud.google.com/gke-gpu-partition-size", partition, None);
    if partition.is_set() || is_unknown(clients) {
        pool.source.open_resources.push(NVIDIA_GPU);
    }
    pool.allocatable(NVIDIA_GPU, Quantity::from_units(cards_on_node).times(clients.int().unwrap_or(1).max(1)), count);
}

/// GKE taints Arm, Windows and sandbox nodes. Whether it taints GPU nodes depends on which pools came first.
fn add_taints(pool: &mut PoolBuilder, config: Field<'_>) -> Result<(), Error> {
    if !is_unknown(config) {
        pool.taints(at(config, "taint"))?;
    }
    let is_gpus = |taint: &Field<'_>| taint.get("key").text() == NVIDIA_GPU;
    if let Some(taint) = at(config, "effective_taints").items().find(is_gpus) {
        pool.implied_taint("nvidia.com/gpu=present:NoSchedule", taint);
    }
    let behaviour = at(config, "taint_config.architecture_taint_behavior");
    if pool.instance_types.iter().all(|it| it.is_arm()) && behaviour.text() != "NONE" {
        pool.implied_taint("kubernetes.io/arch=arm64:NoSchedule", at(config, "machine_type"));
    }
    let image = at(config, "image_type");
    if image.text().to_uppercase().starts_with("WINDOWS") {
        pool.label(OS, "windows", image);
        pool.implied_taint("node.kubernetes.io/os=windows:NoSchedule", image);
        pool.source.open_labels.extend(["node.kubernetes.io/windows-build", "cloud.google.com/gke-windows-"]);
    }
    let sandbox = ["sandbox_config.type", "sandbox_config.sandbox_type"].map(|path| at(config, path));
    if let Some(sandbox) = sandbox.into_iter().find(|it| it.text().eq_ignore_ascii_case("gvisor")) {
        pool.label("sandbox.gke.io/runtime", "gvisor", sandbox);
        pool.implied_taint("sandbox.gke.io/runtime=gvisor:NoSchedule", sandbox);
    }
    Ok(())
}
