//! How the autoscalers differ when they add nodes.

use super::instance_type::{ARCH, INSTANCE_TYPE, OS};
use super::node_facts::{CAPACITY_TYPE, CAPACITY_TYPES};
use super::platform::WellKnownLabel;
use super::pool::{MinValues, Pool};
use crate::kube::{Quantity, REGION, Requirement, Sym, Taint, ZONE};
use crate::syntax::Location;

pub struct AutoscalerRules {
    pub pod_order: PodOrder,
    pub node_order: NodeOrder,
    /// Of several pools, it takes the one whose new nodes would be fullest. Otherwise it goes by weight and name.
    pub prefers_least_waste: bool,
    /// A pod of very low priority makes no pool grow.
    pub has_priority_cutoff: bool,
    /// To a spread over hosts, a node that it could add is a domain with no pods.
    pub counts_next_node_as_domain: bool,
    /// It gives a node whichever labels the pool allows and the pod asks for. Otherwise it copies a template.
    pub chooses_labels: bool,
    /// It picks each node's instance type to suit the pods. Otherwise the pool has one, or the cloud picks.
    pub chooses_instance_type: bool,
    /// A pool has a maximum number of nodes. Otherwise only `Pool::limits` stop it.
    pub has_max_nodes: bool,
    /// The labels that it chooses for every node, although the pool states no requirement on them.
    pub labels_of_every_node: &'static [WellKnownLabel],
    /// The other labels that a pod may select without such a requirement. Each provider adds some.
    pub labels_of_some_nodes: &'static [WellKnownLabel],
    /// The labels that it adds to a node once that has joined the cluster.
    pub labels_after_launch: &'static [&'static str],
    is_own_taint: fn(&str) -> bool,
}

/// Which waiting pod is packed first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PodOrder {
    /// The one whose parts of a node's CPU and memory have the greatest sum.
    LargestShare,
    MostCpuThenMemory,
}

/// Which new node is tried first for a pod.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeOrder {
    Oldest,
    FewestPods,
}

/// kubernetes/autoscaler, in cluster-autoscaler: estimator/binpacking_estimator.go, estimator/decreasing_pod_orderer.go
/// and expander/waste/waste.go, which is the default expander.
const CLUSTER_AUTOSCALER: AutoscalerRules = AutoscalerRules {
    pod_order: PodOrder::LargestShare,
    node_order: NodeOrder::Oldest,
    prefers_least_waste: true,
    has_priority_cutoff: true,
    counts_next_node_as_domain: false,
    chooses_labels: false,
    chooses_instance_type: false,
    has_max_nodes: true,
    labels_of_every_node: &[],
    labels_of_some_nodes: &[],
    labels_after_launch: &[],
    is_own_taint: |key| key.contains("ClusterAutoscaler"),
};

/// kubernetes-sigs/karpenter, in pkg/controllers/provisioning/scheduling: queue.go and `add` in scheduler.go.
const KARPENTER: AutoscalerRules = AutoscalerRules {
    pod_order: PodOrder::MostCpuThenMemory,
    node_order: NodeOrder::FewestPods,
    prefers_least_waste: false,
    has_priority_cutoff: false,
    counts_next_node_as_domain: true,
    chooses_labels: true,
    chooses_instance_type: true,
    has_max_nodes: false,
    labels_of_every_node: &[
        (OS, &["linux", "windows"]),
        (ARCH, &["amd64", "arm64"]),
        (CAPACITY_TYPE, CAPACITY_TYPES),
        (ZONE, &[]),
        (REGION, &[]),
    ],
    labels_of_some_nodes: &[
        (INSTANCE_TYPE, &[]),
        ("node.kubernetes.io/windows-build", &[]),
        ("nvidia.com/gpu.present", &["true"]),
    ],
    labels_after_launch: &["karpenter.sh/initialized", "karpenter.sh/registered"],
    is_own_taint: |key| key.starts_with("karpenter.sh/"),
};

pub fn is_autoscaler_taint(taint: &Taint) -> bool {
    [&CLUSTER_AUTOSCALER, &KARPENTER].iter().any(|rules| (rules.is_own_taint)(&taint.key))
}

impl Pool {
    pub fn autoscaler(&self) -> &'static AutoscalerRules {
        if self.karpenter.is_some() { &KARPENTER } else { &CLUSTER_AUTOSCALER }
    }

    /// The pool with the greatest is tried first.
    pub fn weight(&self) -> i64 {
        self.karpenter.as_ref().map_or(0, |karpenter| karpenter.weight)
    }

    /// On the total capacity of its nodes.
    pub fn limits(&self) -> impl Iterator<Item = (Sym, Quantity)> {
        self.karpenter.iter().flat_map(|karpenter| &karpenter.limits).map(|&(name, limit, _)| (name, limit))
    }

    /// On the labels that its autoscaler may choose.
    pub fn requirements(&self) -> impl Iterator<Item = &Requirement> + Clone {
        self.karpenter.iter().flat_map(|karpenter| &karpenter.requirements).map(|(requirement, _)| requirement)
    }

    /// Where a NodeOverlay adds the resource to its nodes.
    pub fn overlay_of(&self, resource: Sym) -> Option<&Location> {
        let overlays = &self.karpenter.as_ref()?.overlays;
        overlays.iter().find(|(name, _)| *name == resource).map(|(_, location)| location)
    }

    pub fn min_values(&self) -> &[MinValues] {
        self.karpenter.as_ref().map_or(&[], |karpenter| &karpenter.min_values)
    }
}
