//! Google Cloud and GKE.

use super::catalog::gce;
use super::definition::{GroupName, ManagedNodes, Platform};
use crate::cluster::instance_type::INSTANCE_TYPE;
use crate::cluster::provisioner::{Provisioner, ProvisionerKind};
use crate::kube::admission::gke::{CRITICAL_POD_QUOTA, DEFAULT_COMPUTE_CLASS, TOLERATIONS};
use crate::kube::{Node, REGION, ZONE};

/// The short form's name for GKE in Autopilot mode, and how the names of its nodes start.
pub const AUTOPILOT: &str = "gke-autopilot";
pub const AUTOPILOT_NODES: &str = "gk3-";
pub const POOL_LABEL: &str = "cloud.google.com/gke-nodepool";

/// How many nodes make up the node's TPU slice: its topology's chips, over those of one node. 1 for any other node.
pub fn nodes_in_slice(node: &Node) -> usize {
    let nodes = || {
        let topology = node.labels.get("cloud.google.com/gke-tpu-topology")?;
        let chips = topology.split('x').try_fold(1, |chips: i64, side| chips.checked_mul(side.parse().ok()?))?;
        usize::try_from(chips.checked_div(node.allocatable.as_ref()?.get("google.com/tpu")?.units())?).ok()
    };
    nodes().unwrap_or(1).max(1)
}

pub static PLATFORM: Platform = Platform {
    service: "GKE",
    service_labels: &["cloud.google.com/gke-"],
    service_marks: &["-gke.", "gce://"],
    admission_plugins: &["ExtendedResourceToleration", TOLERATIONS, DEFAULT_COMPUTE_CLASS, CRITICAL_POD_QUOTA],
    pool_labels: &[POOL_LABEL],
    spot_labels: &[
        ("cloud.google.com/gke-spot", "true"),
        ("cloud.google.com/gke-preemptible", "true"),
        ("cloud.google.com/gke-provisioning", "spot"),
    ],
    fixed_label_values: &[],
    temporary_taints: &["cloud.google.com/impending-node-termination"],
    gpu_label: Some("cloud.google.com/gke-accelerator"),
    karpenter_label_prefixes: &["cloud.google.com/"],
    nodes: ManagedNodes {
        pool_name_labels: &[POOL_LABEL],
        open_labels: &[
            "addon.gke.io/",
            "cloud.google.com/gke-boot-disk",
            "cloud.google.com/gke-confidential-nodes",
            "cloud.google.com/gke-container-runtime",
            "cloud.google.com/gke-cpu-scaling-level",
            "cloud.google.com/gke-ephemeral-",
            "cloud.google.com/gke-flex-start",
            "cloud.google.com/gke-gpu",
            "cloud.google.com/gke-gvnic",
            "cloud.google.com/gke-image-streaming",
            "cloud.google.com/gke-local-",
            "cloud.google.com/gke-logging-variant",
            "cloud.google.com/gke-max-pods-per-node",
            "cloud.google.com/gke-memory-gb-scaling-level",
            "cloud.google.com/gke-netd-ready",
            "cloud.google.com/gke-os-distribution",
            "cloud.google.com/gke-placement-group",
            "cloud.google.com/gke-provisioning",
            "cloud.google.com/gke-queued",
            "cloud.google.com/gke-stack-type",
            "cloud.google.com/gke-tpu-",
            "cloud.google.com/machine-family",
            "cloud.google.com/private-node",
            "cloud.google.com/reservation-",
            "failure-domain.",
            "iam.gke.io/",
            "node.kubernetes.io/masq-agent-ds-ready",
            "topology.gke.io/",
            REGION,
            ZONE,
            INSTANCE_TYPE,
        ],
        zone_labels: &["topology.gke.io/zone"],
        taints_of_labels: &[],
        taints_of_machines: &["kubernetes.io/arch=arm64:NoSchedule"],
    },
    provisioner_of,
    group_name,
    catalog: Some(&gce::CATALOG),
};

/// Node auto-provisioning calls its pools `nap-…`.
fn provisioner_of(node: &Node) -> Option<Provisioner> {
    if node.name.starts_with(AUTOPILOT_NODES) {
        return Some(Provisioner::new(ProvisionerKind::Autopilot, node.source.name()));
    }
    if node.labels.get(POOL_LABEL)?.starts_with("nap-") {
        return Some(Provisioner::new(ProvisionerKind::NodeAutoProvisioning, node.source.label(POOL_LABEL.into())));
    }
    None
}

/// The name is a URL that ends in `zones/ZONE/instanceGroups/gke-CLUSTER-POOL-HASH-grp`.
fn group_name(url: &str) -> Option<GroupName<'_>> {
    let (place, name) = url.split_once("/instanceGroups/")?;
    let node_prefix = name.strip_suffix("grp")?;
    let (product, rest) = node_prefix.strip_suffix('-')?.split_once('-')?;
    let pool = rest.rsplit_once('-')?.0;
    let provisioner = match product {
        "gk3" => Some(ProvisionerKind::Autopilot),
        _ if pool.contains("-nap-") => Some(ProvisionerKind::NodeAutoProvisioning),
        _ => None,
    };
    let zone = place.rsplit('/').next();
    Some(GroupName { pool, has_cluster_prefix: true, node_prefix: Some(node_prefix), zone, provisioner })
}
