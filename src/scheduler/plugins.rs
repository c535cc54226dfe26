//! The filter and score plugins, under their upstream names.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Filter {
    NodeUnschedulable,
    NodeName,
    TaintToleration,
    NodeAffinity,
    NodePorts,
    NodeResourcesFit,
    VolumeRestrictions,
    NodeVolumeLimits,
    VolumeBinding,
    VolumeZone,
    PodTopologySpread,
    InterPodAffinity,
    DynamicResources,
}

impl Filter {
    /// In the default order.
    pub const ALL: [Self; 13] = [
        Self::NodeUnschedulable,
        Self::NodeName,
        Self::TaintToleration,
        Self::NodeAffinity,
        Self::NodePorts,
        Self::NodeResourcesFit,
        Self::VolumeRestrictions,
        Self::NodeVolumeLimits,
        Self::VolumeBinding,
        Self::VolumeZone,
        Self::PodTopologySpread,
        Self::InterPodAffinity,
        Self::DynamicResources,
    ];

    /// Those that a kubelet applies again before it runs a pod.
    pub const OF_KUBELET: [Self; 5] =
        [Self::NodeName, Self::TaintToleration, Self::NodeAffinity, Self::NodePorts, Self::NodeResourcesFit];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    /// Whether it is about volumes or devices.
    pub fn is_of_storage(self) -> bool {
        use Filter::*;
        matches!(self, VolumeRestrictions | NodeVolumeLimits | VolumeBinding | VolumeZone | DynamicResources)
    }
}

/// The most that a plugin gives a node, before its weight.
pub const MAX_SCORE: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    TaintToleration,
    NodeAffinity,
    NodeResourcesFit,
    PodTopologySpread,
    InterPodAffinity,
    NodeResourcesBalancedAllocation,
    ImageLocality,
}

impl Score {
    /// With their default weights.
    pub const DEFAULTS: [(Self, i64); 7] = [
        (Self::TaintToleration, 3),
        (Self::NodeAffinity, 2),
        (Self::NodeResourcesFit, 1),
        (Self::PodTopologySpread, 2),
        (Self::InterPodAffinity, 2),
        (Self::NodeResourcesBalancedAllocation, 1),
        (Self::ImageLocality, 1),
    ];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    /// It depends on nothing but what the node has, and what the pods on it ask for.
    pub(super) fn is_of_resources(self) -> bool {
        matches!(self, Self::NodeResourcesFit | Self::NodeResourcesBalancedAllocation)
    }
}
