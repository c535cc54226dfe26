//! GKE's compute classes. See "About custom compute classes" in Google's GKE documentation.

use super::platform::google::PLATFORM;
use crate::cluster::inventory::Inventory;
use crate::cluster::provisioner::{Provisioner, ProvisionerKind};
use crate::kube::{GroupKind, ObjectStore, Operator, Pod, Sym};

const NODE_LABEL: &str = "cloud.google.com/compute-class";

/// The classes that may get nodes for the pod beyond those that the inventory describes.
pub fn provisioners(pod: &Pod, inventory: &Inventory, store: &ObjectStore) -> Vec<Provisioner> {
    let kind = GroupKind::new("cloud.google.com/v1", "ComputeClass".into());
    let listed = |name: Sym| store.all_of(kind).find(|(id, _)| id.name == name).map(|(_, class)| class);
    let mut names = selected(pod);
    // Admission has added the class of the pod's namespace. The cluster's default class is called `default`.
    if names.is_empty() && listed("default".into()).is_some() {
        names.push("default".into());
    }
    let has_limits = inventory.autoscaling.pools_without_limits.is_some();
    let provisioner = |name: Sym| {
        let location = match listed(name) {
            Some(class) => {
                let creates_pools =
                    ["nodePoolAutoCreation", "autopilot"].map(|key| class.at("spec").get(key).get("enabled"));
                match creates_pools.into_iter().find(|enabled| enabled.is_true()) {
                    Some(enabled) => enabled.location(),
                    None if has_limits => return None,
                    None => class.name_location(),
                }
            }
            None if store.lists_all_of(kind) => return None,
            None if inventory.pools.iter().any(|pool| pool.labels.get(NODE_LABEL) == Some(name)) => return None,
            None => {
                inventory.platform.as_ref().filter(|shown| shown.platform.service == PLATFORM.service)?.location.clone()
            }
        };
        Some(Provisioner::new(ProvisionerKind::ComputeClass(name), location))
    };
    names.into_iter().filter_map(provisioner).collect()
}

fn selected(pod: &Pod) -> Vec<Sym> {
    let expressions = pod.node_affinity.required.iter().flatten().flat_map(|term| &term.expressions);
    let listed = expressions.filter(|it| it.key == NODE_LABEL && it.operator == Operator::In);
    pod.node_selector.get(NODE_LABEL).into_iter().chain(listed.flat_map(|it| it.values.iter().copied())).collect()
}
