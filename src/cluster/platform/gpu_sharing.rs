//! GPUs that several containers share.
//!
//! GKE's rules are those of GoogleCloudPlatform/container-engine-accelerators, pkg/gpu/nvidia/gpusharing/gpusharing.go.

use crate::kube::{Node, Quantity};

pub const NVIDIA_GPU: &str = "nvidia.com/gpu";
const STRATEGY: &str = "cloud.google.com/gke-gpu-sharing-strategy";
const CLIENTS: &str = "cloud.google.com/gke-max-shared-clients-per-gpu";
const PARTITION: &str = "cloud.google.com/gke-gpu-partition-size";

/// Labels by which a device plugin is told to partition or time-share a node's GPUs.
pub const GPU_SHARING_LABELS: [&str; 5] =
    ["nvidia.com/mig.config", "nvidia.com/device-plugin.config", PARTITION, STRATEGY, CLIENTS];

/// The label that shows that the node's device plugin gives a container at most one GPU, if it does. With MPS, that is
/// so only on a node with several physical GPUs.
pub fn one_gpu_label(node: &Node) -> Option<&'static str> {
    let is_limited = match node.labels.get(STRATEGY)?.to_lowercase().as_str() {
        "time-sharing" | "time_sharing" => true,
        "mps" => node.capacity(NVIDIA_GPU)? > Quantity::from_units(node.labels.get(CLIENTS)?.parse().ok()?),
        _ => false,
    };
    if is_limited { Some(STRATEGY) } else { None }
}

/// The number of physical GPUs, where the node shows it.
pub fn cards(node: &Node) -> Option<i64> {
    if node.labels.get(PARTITION).is_some() {
        return None;
    }
    let clients = node.labels.get(CLIENTS).map_or(Some(1), |clients| clients.parse().ok())?;
    node.capacity(NVIDIA_GPU)?.units().checked_div(clients).filter(|&cards| cards > 0)
}
