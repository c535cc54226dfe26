//! What differs between clouds and distributions. To add one, write its module and list it in `PLATFORMS`.

pub(super) mod aws;
pub(super) mod aws_network;
pub(super) mod azure;
mod catalog;
mod definition;
pub mod fargate;
pub(super) mod google;
mod gpu_sharing;
mod openshift;
mod recognition;

pub use self::catalog::{Catalog, NodeClassKind, PriceList, WellKnownLabel, capacity_of, is_accelerator, list_price};
pub(super) use self::catalog::{estimate, instance_type, is_hardware, node_class_kinds, record_instance_types};
pub(super) use self::definition::GroupName;
pub use self::definition::Platform;
pub use self::google::nodes_in_slice;
pub(super) use self::gpu_sharing::GPU_SHARING_LABELS;
pub use self::gpu_sharing::{NVIDIA_GPU, one_gpu_label};
pub use self::recognition::{Evidence, RecognisedPlatform};
pub(super) use self::recognition::{NO_PLATFORM, is_provider_id};
use super::instance_type::InstanceType;

/// A distribution comes before the clouds that it runs on, since its nodes have their labels too.
pub(super) static PLATFORMS: [&Platform; 4] =
    [&openshift::PLATFORM, &aws::PLATFORM, &google::PLATFORM, &azure::PLATFORM];

/// The labels under which a node of this type repeats its zone.
pub(super) fn zone_labels(instance_type: &InstanceType) -> impl Iterator<Item = &'static str> {
    let name = instance_type.name().unwrap_or_default();
    let names_it = move |platform: &&Platform| platform.catalog.is_some_and(|catalog| (catalog.is_own_name)(&name));
    PLATFORMS.into_iter().filter(names_it).flat_map(|platform| platform.nodes.zone_labels).copied()
}

pub(super) fn is_zone_label(key: &str) -> bool {
    PLATFORMS.iter().any(|platform| platform.nodes.zone_labels.contains(&key))
}
