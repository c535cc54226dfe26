//! Resolves a pod's volumes and resource claims into `Needs`.

use std::collections::BTreeSet;

use super::claims::{Claim, ClaimBinding, ClaimScope};
use super::needs::{Claimant, Mounts, Needs, SharedResource};
use super::{
    Mount, Problem, Refusal, Storage, StorageUnknown, VolumeProblem, immediate_binding, node_volume_limits,
    volume_restrictions,
};
use crate::cluster::can_conflict;
use crate::kube::{AccessModes, Pod, Sym, VolumeSource};
use crate::scheduler::ids::VolumeGroupId;
use crate::scheduler::plugins::Filter;
use crate::syntax::order::Order;

impl Storage<'_> {
    pub fn prepare(&self, claimant: Claimant<'_>, filters: Vec<Filter>) -> Needs {
        let (pod, mut needs) = (claimant.pod, Needs { filters, ..Needs::default() });
        if !pod.volumes.is_empty() {
            self.prepare_volumes(&mut needs, claimant);
        }
        if !pod.device_claims.is_empty() {
            needs.devices = self.device_needs(pod, claimant.id, &mut needs.unknowns);
        }
        let disks = needs.disks.iter().map(|(_, disk)| SharedResource::Disk(disk.id));
        needs.shared_resources = needs.all_mounts().flat_map(Mounts::shared_resources).chain(disks).collect();
        if !needs.devices.claims.is_empty() {
            needs.shared_resources.insert(SharedResource::Devices);
        }
        needs.unknowns.sort_unstable();
        needs.unknowns.dedup();
        needs
    }

    fn prepare_volumes(&self, needs: &mut Needs, claimant: Claimant<'_>) {
        let Claimant { pod, owner, .. } = claimant;
        let mut ordinals = BTreeSet::new();
        for volume in &pod.volumes {
            match &volume.source {
                VolumeSource::Template(_) => {
                    let family = (pod.namespace, format!("{}-{owner}", volume.name).into());
                    ordinals.extend(self.volumes().ordinals.get(&family).into_iter().flatten());
                }
                VolumeSource::Disk(disk) if can_conflict(disk) => {
                    needs.disks.push((Mount { volume: volume.name, claim: None }, disk.clone()));
                }
                _ => {}
            }
        }
        for &ordinal in &ordinals {
            let claims = self.claims_of(claimant, Some(ordinal), &mut needs.unknowns);
            needs.by_ordinal.insert(ordinal, self.mounts(pod, claims));
        }
        // Where claims have been made from the templates, it is those that the pods will use.
        let mut of_templates = Vec::new();
        let unknowns = if ordinals.contains(&0) { &mut of_templates } else { &mut needs.unknowns };
        let claims = self.claims_of(claimant, None, unknowns);
        needs.single_node_claim = claims.iter().find(|claim| self.is_single_node(claim)).and_then(|it| it.mount.claim);
        needs.mounts = self.mounts(pod, claims);
        if needs.all_mounts().all(Mounts::is_empty) {
            needs.by_ordinal.clear();
        }
    }

    /// With an `ordinal`, the templates stand for that pod's own claims.
    fn claims_of(
        &self,
        claimant: Claimant<'_>,
        ordinal: Option<u32>,
        unknowns: &mut Vec<StorageUnknown>,
    ) -> Vec<Claim> {
        let (pod, owner, namespace) = (claimant.pod, claimant.owner, claimant.pod.namespace);
        let mut named = BTreeSet::new();
        let mut claims = Vec::new();
        for volume in &pod.volumes {
            let name = volume.name;
            let claim = match (&volume.source, ordinal) {
                (VolumeSource::Claim(claim), _) if named.insert(*claim) => {
                    self.named_claim(name, (namespace, *claim), None, unknowns)
                }
                (VolumeSource::Template(spec), Some(ordinal)) => {
                    let claim = format!("{name}-{owner}-{ordinal}").into();
                    self.named_claim(name, (namespace, claim), Some(spec), unknowns)
                }
                (VolumeSource::Template(spec), None) => {
                    let id = self.claim_id(namespace, format!("{name}-{owner}-"));
                    self.new_claim(name, (id, ClaimScope::Ordinal), spec, unknowns)
                }
                (VolumeSource::Ephemeral(spec), _) => {
                    let id = self.claim_id(namespace, format!("{name}/{:?}", claimant.id));
                    self.new_claim(name, (id, ClaimScope::Pod), spec, unknowns)
                }
                _ => continue,
            };
            if let Some(unbound) = claim.unbound()
                && immediate_binding::matters(self, claimant, &claim)
            {
                unknowns.push(StorageUnknown::Chance(unbound.class));
            }
            claims.push(claim);
        }
        claims
    }

    fn mounts(&self, pod: &Pod, mut claims: Vec<Claim>) -> Mounts {
        let broken = claims.iter().filter_map(|claim| match &claim.binding {
            ClaimBinding::Broken(refusal) => Some(refusal),
            _ => None,
        });
        // The scheduler looks at every claim's state before it asks whether each is bound.
        let is_unbound = |refusal: &&Refusal| {
            matches!(
                refusal.problem,
                Problem::Volume(_, VolumeProblem::NoVolume { .. } | VolumeProblem::NamedVolume { .. })
            )
        };
        let is_missing =
            |refusal: &&Refusal| matches!(refusal.problem, Problem::Volume(_, VolumeProblem::ClaimMissing));
        let (missing, broken) = (broken.clone().find(is_missing).cloned(), broken.min_by_key(is_unbound).cloned());
        let exclusive = volume_restrictions::exclusive(self, pod.namespace, &claims);
        let attachments = node_volume_limits::attachments(self, pod, &claims);
        claims.retain(|claim| self.restricts_nodes(claim));
        claims.order_by_key(|claim| claim.size);
        let is_zoned = |&group: &VolumeGroupId| !self.places(group).by_zone.is_everywhere();
        let has_zones = claims.iter().any(|claim| match &claim.binding {
            ClaimBinding::Bound(group) => is_zoned(group),
            _ => claim.unbound().is_some_and(|unbound| unbound.matching.groups.iter().any(is_zoned)),
        });
        Mounts { missing, broken, claims, exclusive, attachments, has_zones }
    }

    fn restricts_nodes(&self, claim: &Claim) -> bool {
        match &claim.binding {
            ClaimBinding::Unknown | ClaimBinding::Broken(_) => false,
            ClaimBinding::Bound(group) => *self.places(*group) != Default::default(),
            ClaimBinding::Unbound(unbound) => {
                let is_anywhere = unbound
                    .provision
                    .as_ref()
                    .is_some_and(|it| it.allowed.is_everywhere() && it.with_capacity.is_everywhere());
                !is_anywhere || !unbound.matching.groups.is_empty() || claim.ties_pods_together()
            }
        }
    }

    /// ReadWriteOnce is enforced when a volume is attached, so not for one that needs no attaching.
    fn is_single_node(&self, claim: &Claim) -> bool {
        let is_attached = |driver: Sym| {
            let object = self.store.get("CSIDriver", "", &driver).found();
            !driver.contains('/') && object.is_none_or(|it| it.at("spec.attachRequired").bool() != Some(false))
        };
        let is_disk = |group: VolumeGroupId| {
            let attributes = &self.volume_group(group).volume.attributes;
            attributes.modes == AccessModes::ONE_NODE && attributes.driver.is_some_and(is_attached)
        };
        let is_enforced = || match &claim.binding {
            ClaimBinding::Bound(group) => is_disk(*group),
            ClaimBinding::Unbound(unbound) => match unbound.matching.groups.first() {
                Some(&group) => is_disk(group),
                None => unbound.provision.as_ref().is_some_and(|provision| is_attached(provision.driver)),
            },
            ClaimBinding::Unknown => true,
            ClaimBinding::Broken(_) => false,
        };
        claim.scope == ClaimScope::Shared && claim.modes == AccessModes::ONE_NODE && is_enforced()
    }
}
