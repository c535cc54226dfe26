//! Nodes that already hold the pod's images.

use crate::kube::Sym;
use crate::scheduler::ids::{NodeId, NodeSet};
use crate::scheduler::plugins::MAX_SCORE;
use crate::scheduler::prefilter_input::PreFilterInput;

const LEAST_BYTES: i64 = 23 << 20;
const MOST_BYTES_PER_CONTAINER: i64 = 1000 << 20;

#[derive(Hash)]
pub struct ImageLocality {
    /// Sizes, scaled by the share of nodes that hold the image, so that pods don't pile up on one.
    held: Vec<(i64, NodeSet)>,
    most: i64,
}

impl ImageLocality {
    pub fn new(input: &PreFilterInput<'_, '_>) -> Self {
        let nodes = input.nodes;
        let most = MOST_BYTES_PER_CONTAINER * input.pod.containers.len().max(1) as i64;
        let images = input.pod.containers.iter().filter_map(|container| nodes.images.get(&tagged(container.image)));
        let scaled = |(size, holders): &(i64, NodeSet)| {
            let share = holders.count() as f64 / nodes.count() as f64;
            (((*size as f64 * share) as i64).clamp(0, most), holders.clone())
        };
        Self { held: images.map(scaled).collect(), most }
    }

    pub fn scores(&self, nodes: &[NodeId]) -> Vec<i64> {
        if self.held.is_empty() { vec![0; nodes.len()] } else { nodes.iter().map(|&node| self.score(node)).collect() }
    }

    pub fn score(&self, node: NodeId) -> i64 {
        let present = self.held.iter().filter(|(_, holders)| holders.contains(node));
        let bytes = present.fold(0, |sum, (size, _)| size.saturating_add(sum));
        if bytes <= LEAST_BYTES {
            0
        } else {
            MAX_SCORE * (bytes.min(self.most) - LEAST_BYTES) / (self.most - LEAST_BYTES)
        }
    }
}

fn tagged(image: Sym) -> Sym {
    if image.rfind(':') <= image.rfind('/') { format!("{image}:latest").into() } else { image }
}
