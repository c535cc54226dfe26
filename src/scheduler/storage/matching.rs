//! Finds the free volumes that suit a claim, in the order in which they would be bound.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::volumes::{MatchingVolumes, PersistentVolume, VolumeGroup, VolumePlaces};
use super::{Storage, zone_labels};
use crate::kube::{ClaimSpec, Quantity, Sym};
use crate::scheduler::ids::{NodeId, VolumeGroupId};
use crate::syntax::order::Order;

impl Storage<'_> {
    pub(super) fn volume_group(&self, group: VolumeGroupId) -> &VolumeGroup {
        &self.volumes().groups[group]
    }

    pub(super) fn places(&self, group: VolumeGroupId) -> &VolumePlaces {
        let VolumeGroup { volume: PersistentVolume { attributes, .. }, places, .. } = self.volume_group(group);
        let find = || VolumePlaces {
            by_affinity: self.reach.matching(attributes.affinity.clone()),
            by_zone: zone_labels::reach(&self.reach, &attributes.labels),
        };
        places.get_or_init(find)
    }

    /// The least wins. The scheduler takes the smallest volume; the controller, which binds the claims
    /// that are not `delayed`, first looks among those with the fewest access modes.
    pub(super) fn rank(&self, group: VolumeGroupId, delayed: bool) -> (u32, Quantity) {
        let attributes = &self.volume_group(group).volume.attributes;
        (if delayed { 0 } else { attributes.modes.count() }, attributes.capacity)
    }

    pub(super) fn matching_volumes(&self, wanted: &ClaimSpec, class: Sym, delayed: bool) -> Arc<MatchingVolumes> {
        let Some(free) = self.volumes().by_class.get(&class).filter(|free| !free.is_empty()) else {
            return Arc::default();
        };
        self.volumes().matching.get((wanted.clone(), class, delayed), |_| {
            let suits =
                |&group: &VolumeGroupId| self.volume_group(group).volume.mismatches(wanted, class).next().is_none();
            self.rank_volumes(free.iter().copied().filter(suits).collect(), delayed)
        })
    }

    pub(super) fn rank_volumes(&self, mut groups: Vec<VolumeGroupId>, delayed: bool) -> Arc<MatchingVolumes> {
        const FEW: usize = 16;
        groups.order_by_key(|&group| self.rank(group, delayed));
        let node_count = self.nodes.count();
        let reach = |group: VolumeGroupId| self.places(group).by_affinity.nodes();
        let width = |group: VolumeGroupId| reach(group).map_or(node_count, |nodes| nodes.count());
        let is_disjoint = |tied: &[VolumeGroupId]| {
            let mut covered = self.nodes.none();
            tied.iter().filter_map(|&group| reach(group)).for_each(|nodes| covered.union_with(nodes));
            tied.len() == 1 || covered.count() == tied.iter().map(|&group| width(group)).sum::<usize>()
        };
        let has_ties = !groups.chunk_by(|&a, &b| self.rank(a, delayed) == self.rank(b, delayed)).all(is_disjoint);
        let pairs: usize = groups.iter().map(|&group| width(group)).sum();
        if groups.len() <= FEW || pairs > FEW * (node_count + groups.len()) {
            return Arc::new(MatchingVolumes { groups, by_node: None, has_ties });
        }
        let (mut by_node, every) = (FxHashMap::<NodeId, Vec<_>>::default(), self.nodes.every());
        for &group in &groups {
            reach(group).unwrap_or(&every).iter().for_each(|node| by_node.entry(node).or_default().push(group));
        }
        Arc::new(MatchingVolumes { groups, by_node: Some(by_node), has_ties })
    }
}
