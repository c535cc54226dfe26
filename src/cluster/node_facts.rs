//! What a node's labels, taints and conditions say about it.

use super::instance_type::{ARCH, OS};
use super::platform::PLATFORMS;
use crate::kube::{Effect, HOSTNAME, Labels, REGION, Sym, Taint, ZONE};

/// Karpenter's label. It wins over a platform's, which a Karpenter node may carry too.
pub const NODE_POOL_LABEL: &str = "karpenter.sh/nodepool";

/// Karpenter's label for how a node is bought.
pub const CAPACITY_TYPE: &str = "karpenter.sh/capacity-type";
pub const CAPACITY_TYPES: &[&str] = &["on-demand", "spot", "reserved"];

/// Other labels whose value names the node's pool. They are tried after those of the platforms.
const OTHER_POOL_LABELS: [&str; 8] = [
    "kops.k8s.io/instancegroup",
    "doks.digitalocean.com/node-pool",
    "k8s.scaleway.com/pool-name",
    "lke.linode.com/pool-id",
    "worker.gardener.cloud/pool",
    "hcloud/node-group",
    "node.kubernetes.io/pool",
    "karpenter.sh/provisioner-name",
];

/// Key prefixes of the taints that a node has only while it starts, is unhealthy or is being removed.
const TEMPORARY_TAINTS: [&str; 12] = [
    "node.kubernetes.io/not-ready",
    "node.kubernetes.io/unreachable",
    "node.kubernetes.io/unschedulable",
    "node.kubernetes.io/memory-pressure",
    "node.kubernetes.io/disk-pressure",
    "node.kubernetes.io/pid-pressure",
    "node.kubernetes.io/network-unavailable",
    "node.kubernetes.io/out-of-service",
    "node.cloudprovider.kubernetes.io/",
    "ToBeDeletedByClusterAutoscaler",
    "DeletionCandidateOfClusterAutoscaler",
    "karpenter.sh/disrupt",
];

/// Key prefixes of the taints that a pool gives each new node, and that an agent removes when it is ready.
const STARTUP_TAINTS: [&str; 4] = [
    "ignore-taint.cluster-autoscaler.kubernetes.io/",
    "startup-taint.cluster-autoscaler.kubernetes.io/",
    "status-taint.cluster-autoscaler.kubernetes.io/",
    "karpenter.sh/unregistered",
];

/// Labels that have one of a few values on any node. Each platform may add some.
const FIXED_VALUES: [(&str, &[&str]); 3] = [
    (OS, &["linux", "windows"]),
    (ARCH, &["amd64", "arm64", "arm", "ppc64le", "riscv64", "s390x"]),
    (CAPACITY_TYPE, CAPACITY_TYPES),
];

/// A kubelet may not give its node a label with such a prefix, except those that Kubernetes defines.
const RESERVED_PREFIXES: [&str; 3] = ["kubernetes.io/", "beta.kubernetes.io/", "topology.kubernetes.io/"];

/// The values that a node's label can have, or `None` if it can have any.
pub fn possible_values(key: Sym) -> Option<&'static [&'static str]> {
    let of_platforms = PLATFORMS.iter().flat_map(|platform| platform.fixed_label_values);
    if let Some((_, values)) = FIXED_VALUES.iter().chain(of_platforms).find(|(known, _)| key == *known) {
        return Some(values);
    }
    let is_defined = [HOSTNAME, ZONE, REGION, "kubernetes.io/role"].contains(&key.as_str());
    if !is_defined && RESERVED_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) { Some(&[]) } else { None }
}

/// The startup taints of Cilium and of AWS's storage drivers end in `agent-not-ready`.
pub fn is_startup_taint(taint: &Taint) -> bool {
    STARTUP_TAINTS.iter().any(|prefix| taint.key.starts_with(prefix)) || taint.key.ends_with("/agent-not-ready")
}

pub fn is_temporary(taint: &Taint) -> bool {
    let of_platforms = PLATFORMS.iter().flat_map(|platform| platform.temporary_taints);
    is_startup_taint(taint) || TEMPORARY_TAINTS.iter().chain(of_platforms).any(|prefix| taint.key.starts_with(prefix))
}

/// Whether the node has a label by which the cluster autoscaler knows to wait for its GPUs to be reported.
pub fn expects_gpu(labels: &Labels) -> bool {
    PLATFORMS.iter().filter_map(|platform| platform.gpu_label).any(|key| labels.get(key).is_some())
}

/// Whether the label differs for each node of a pool.
pub fn is_per_node_label(key: Sym, value: Sym, node: &str) -> bool {
    const ENDINGS: [&str; 5] = ["/hostname", "/instance-id", "/node-id", "/internal-ip", "/external-ip"];
    key == HOSTNAME || ENDINGS.iter().any(|ending| key.ends_with(ending)) || (value == node && key.contains('/'))
}

pub fn pool_of(labels: &Labels) -> Option<Sym> {
    let of_platforms = PLATFORMS.iter().flat_map(|platform| platform.pool_labels);
    let mut keys = [NODE_POOL_LABEL].iter().chain(of_platforms).chain(&OTHER_POOL_LABELS);
    keys.find_map(|key| labels.get(*key)).filter(|name| !name.is_empty())
}

/// What is kept of a kubelet version (all of it) or a provider ID (only its scheme, such as `gce://`).
pub fn system_fact(text: &str) -> Sym {
    text.find("://").map_or(text, |at| &text[..at + "://".len()]).into()
}

/// The taint by which the node lifecycle controller keeps new pods off a node in this condition.
pub fn condition_taint(condition: &str, status: &str) -> Option<Taint> {
    let name = match (condition, status) {
        ("Ready", "False") => "not-ready",
        ("Ready", "Unknown") => "unreachable",
        ("MemoryPressure", "True") => "memory-pressure",
        ("DiskPressure", "True") => "disk-pressure",
        ("PIDPressure", "True") => "pid-pressure",
        ("NetworkUnavailable", "True") => "network-unavailable",
        _ => return None,
    };
    let key = format!("node.kubernetes.io/{name}").into();
    Some(Taint { key, value: Sym::default(), effect: Effect::NoSchedule })
}
