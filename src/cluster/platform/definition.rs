//! What a platform's module provides.

use super::catalog::Catalog;
use crate::cluster::provisioner::{Provisioner, ProvisionerKind};
use crate::kube::Node;

/// A cloud or a distribution, with its managed Kubernetes service.
pub struct Platform {
    /// The service's name, as findings give it. In lower case, it is the value of the short form's `platform`.
    pub service: &'static str,
    /// Prefixes of the node labels that only this service sets.
    pub service_labels: &'static [&'static str],
    /// Text in a kubelet version or a provider ID that shows this service.
    pub service_marks: &'static [&'static str],
    /// The admission plugins that the service enables beyond Kubernetes' defaults.
    pub admission_plugins: &'static [&'static str],
    /// Labels whose value names a node's pool. The first that a node has counts.
    pub pool_labels: &'static [&'static str],
    /// Labels, each with its value, that show a spot node.
    pub spot_labels: &'static [(&'static str, &'static str)],
    /// Labels that have one of a few values on any node.
    pub fixed_label_values: &'static [(&'static str, &'static [&'static str])],
    /// Key prefixes of the taints that a node has only while it starts, is unhealthy or is being removed.
    pub temporary_taints: &'static [&'static str],
    /// The label by which the cluster autoscaler knows that a node will report GPUs.
    pub gpu_label: Option<&'static str>,
    /// Prefixes of the labels that a Karpenter node may get here, where `catalog` doesn't know its node class.
    pub karpenter_label_prefixes: &'static [&'static str],
    pub nodes: ManagedNodes,
    /// What made the node, if that can make more and no pool stands for it.
    pub provisioner_of: fn(&Node) -> Option<Provisioner>,
    /// Reads the name that the cluster autoscaler has for one of this cloud's node groups.
    pub group_name: fn(&str) -> Option<GroupName<'_>>,
    pub catalog: Option<&'static Catalog>,
}

/// What the service puts on the nodes of every pool.
pub struct ManagedNodes {
    /// Labels that hold the pool's name.
    pub pool_name_labels: &'static [&'static str],
    /// Prefixes of the labels that a node has although nobody asked, and whose values a pool need not state.
    pub open_labels: &'static [&'static str],
    /// Labels under which the cloud's storage drivers repeat a node's zone.
    pub zone_labels: &'static [&'static str],
    /// Taints that a node has whenever it has the label of the same key and value.
    pub taints_of_labels: &'static [&'static str],
    /// The same for the labels of an instance type. These can be switched off, so a pool's own `taints` replace them.
    pub taints_of_machines: &'static [&'static str],
}

/// What the name of a node group tells.
pub struct GroupName<'a> {
    pub pool: &'a str,
    /// `pool` starts with the cluster's name and a dash.
    pub has_cluster_prefix: bool,
    /// How the names of its nodes start.
    pub node_prefix: Option<&'a str>,
    pub zone: Option<&'a str>,
    /// What created the group, and may create others.
    pub provisioner: Option<ProvisionerKind>,
}

impl<'a> GroupName<'a> {
    pub fn exact(pool: &'a str) -> Self {
        Self { pool, has_cluster_prefix: false, node_prefix: None, zone: None, provisioner: None }
    }
}

impl Platform {
    pub fn sets_label(&self, key: &str) -> bool {
        self.service_labels.iter().any(|prefix| key.starts_with(prefix))
    }

    /// `fact` is a kubelet version or a provider ID.
    pub fn is_marked_in(&self, fact: &str) -> bool {
        self.service_marks.iter().any(|mark| fact.contains(mark))
    }
}
