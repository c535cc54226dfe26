//! The scheduler's scores, each under its upstream name and with its upstream formula.

mod image_locality;
mod inter_pod_affinity;
mod node_preferences;
mod node_resources;
mod pod_topology_spread;

pub use node_resources::NodeResources;

use super::filters::SpreadConstraints;
use super::prefilter_input::PreFilterInput;
use crate::scheduler::ids::NodeId;

/// What the scores work out once for each template.
#[derive(Hash)]
pub struct Scoring {
    pub taints: node_preferences::NodeWeights,
    pub node_affinity: node_preferences::NodeWeights,
    pub resources: node_resources::NodeResources,
    pub spread: pod_topology_spread::PodTopologySpreadScore,
    pub pod_affinity: inter_pod_affinity::InterPodAffinityScore,
    pub images: image_locality::ImageLocality,
}

impl Scoring {
    pub fn new(input: &mut PreFilterInput<'_, '_>, constraints: &SpreadConstraints<'_>) -> Self {
        Self {
            taints: node_preferences::NodeWeights::of_taints(input),
            node_affinity: node_preferences::NodeWeights::of_affinity(input),
            resources: node_resources::NodeResources::new(input),
            spread: pod_topology_spread::PodTopologySpreadScore::new(input, constraints),
            pod_affinity: inter_pod_affinity::InterPodAffinityScore::new(input),
            images: image_locality::ImageLocality::new(input),
        }
    }

    /// What no pod changes of a node's scores: nodes that are alike in it score alike.
    pub fn fixed(&self, node: NodeId) -> [i64; 3] {
        [self.taints.sum(node), self.node_affinity.sum(node), self.images.score(node)]
    }
}
