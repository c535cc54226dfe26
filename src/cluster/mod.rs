//! Reads inventory files into nodes, pools, running pods and other objects.

mod applied;
mod assemble;
mod autoscaler;
mod autoscaling;
pub mod compute_class;
mod formats;
mod in_tree_volumes;
mod instance_type;
mod inventory;
mod managed_nodes;
mod node_facts;
mod node_settings;
mod planned;
pub mod platform;
mod pool;
mod pool_bounds;
mod price;
mod provisioner;
mod sizing;
pub mod snapshot;
mod spot;

use std::sync::Arc;

pub use applied::with_manifests;
pub use autoscaler::{NodeOrder, PodOrder, is_autoscaler_taint};
pub use formats::{API_VERSION, check_injection, holds_nodes};
pub use in_tree_volumes::{can_conflict, disks_conflict, migrated_driver, provisioner_driver};
pub use instance_type::{ARCH, INSTANCE_TYPE, InstanceType, OS, type_of};
pub use inventory::Inventory;
pub use node_facts::{CAPACITY_TYPE, is_temporary, pool_of, possible_values};
pub use node_settings::UnreadSetting;
pub use planned::after_plan;
pub use pool::{MinValues, Pool, stable_label};
pub use price::{HOURS_IN_MONTH, PoolPrice, Price};
pub use provisioner::{Provisioner, ProvisionerKind};
pub use spot::may_be_spot;

use crate::syntax::{Error, SourceFile};

/// `complete` says that every object of every kind is listed.
pub fn read(files: &[Arc<SourceFile>], complete: bool) -> Result<Inventory, Error> {
    let mut parts = formats::InventoryParts::default();
    parts.store.complete.all = complete;
    for file in files {
        formats::read(file, &mut parts)?;
    }
    let names: Vec<String> = files.iter().map(|file| file.name().to_owned()).collect();
    if !files.is_empty()
        && parts.nodes.is_empty()
        && parts.pools.is_empty()
        && parts.folded.is_empty()
        && parts.signs.is_empty()
        && parts.fargate.as_ref().is_none_or(Vec::is_empty)
    {
        let empty = Error::new(format!("the inventory has no nodes and no pools: {}", names.join(", ")));
        return Err(empty.help("`kschedlint snapshot --output cluster.yaml` writes one from your cluster"));
    }
    assemble::assemble(names, parts)
}
