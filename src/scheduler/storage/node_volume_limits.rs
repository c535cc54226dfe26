//! NodeVolumeLimits: a node attaches only so many volumes of each CSI driver.

use index_vec::index_vec;

use super::claims::{Claim, ClaimBinding, ClaimScope};
use super::index::{AttachLimits, AttachedVolumes};
use super::needs::Attachment;
use super::{Held, Mount, Refusal, Replica, Storage, VolumeProblem};
use crate::cluster::migrated_driver;
use crate::kube::{Pod, RunningPod, Sym, VolumeSource};
use crate::scheduler::ids::{DriverId, NodeId};
use crate::syntax::order::Order;

fn limits<'s>(storage: &'s Storage<'_>) -> &'s AttachLimits {
    storage.limits.get_or_init(|| {
        let mut limits = AttachLimits::new();
        let set = |limits: &mut AttachLimits, name: Sym, node: NodeId, limit: i64| {
            let index = limits
                .position(|(known, _)| *known == name)
                .unwrap_or_else(|| limits.push((name, index_vec![None; storage.nodes.count()])));
            limits[index].1[node] = Some(limit);
        };
        for (id, object) in storage.store.all("CSINode") {
            let Some(node) = storage.nodes.named(id.name) else { continue };
            for driver in object.at("spec.drivers").items() {
                let Some(limit) = driver.at("allocatable.count").int() else { continue };
                set(&mut limits, driver.get("name").sym(), node, limit.max(0));
            }
        }
        // Only a cluster that has the gate VolumeLimitScaling on stores this field.
        for (id, _) in storage.store.all("CSIDriver") {
            if storage.store.live(id).is_some_and(|driver| driver.at("spec.preventPodSchedulingIfMissing").is_true()) {
                for node in storage.nodes.all.indices().filter(|&node| lacks_driver(storage, node, id.name)) {
                    set(&mut limits, id.name, node, 0);
                }
            }
        }
        limits
    })
}

/// Whether the node's CSINode is listed, and does not have the driver.
fn lacks_driver(storage: &Storage<'_>, node: NodeId, driver: Sym) -> bool {
    let listed = storage.store.get("CSINode", "", &storage.nodes.all[node].name).found();
    listed.is_some_and(|object| object.at("spec.drivers").items().all(|own| own.get("name").sym() != driver))
}

fn driver_index(storage: &Storage<'_>, driver: Sym) -> Option<DriverId> {
    limits(storage).position(|(known, _)| *known == driver)
}

pub fn driver_name(storage: &Storage<'_>, driver: DriverId) -> Sym {
    limits(storage)[driver].0
}

fn attached<'s>(storage: &'s Storage<'_>) -> &'s AttachedVolumes {
    storage.attached.get_or_init(|| {
        let counts = index_vec![index_vec![0; storage.nodes.count()]; limits(storage).len()];
        let mut attached = AttachedVolumes { counts, ..AttachedVolumes::default() };
        for (_, running, node) in storage.placed_pods() {
            for Attachment { driver, handle, .. } in running_attachments(storage, running) {
                let mut is_first_user = true;
                if let Some(handle) = handle {
                    let users = attached.users.entry((node, driver, handle)).or_default();
                    is_first_user = *users == 0;
                    *users += 1;
                }
                attached.counts[driver][node] += i64::from(is_first_user);
            }
        }
        for key @ (node, driver, _) in listed_attachments(storage) {
            attached.users.entry(key).or_insert_with(|| {
                attached.counts[driver][node] += 1;
                1
            });
        }
        attached
    })
}

/// VolumeAttachments count even where no listed pod uses the volume.
fn listed_attachments(storage: &Storage<'_>) -> Vec<(NodeId, DriverId, Sym)> {
    let lasting = storage.store.all("VolumeAttachment").filter(|(_, it)| !it.at("metadata.deletionTimestamp").is_set());
    let keys = lasting.filter_map(|(_, attachment)| {
        let spec = attachment.at("spec");
        let group = storage.volumes().by_name.get(&spec.at("source.persistentVolumeName").sym())?;
        let node = storage.nodes.named(spec.get("nodeName").sym())?;
        Some((node, driver_index(storage, spec.get("attacher").sym())?, storage.volume_group(*group).volume.handle))
    });
    keys.collect()
}

fn running_attachments(storage: &Storage<'_>, running: &RunningPod) -> Vec<Attachment> {
    let pod = &running.pod;
    let claims = pod.volumes.iter().filter_map(|volume| {
        let (name, template) = match &volume.source {
            VolumeSource::Claim(name) => (*name, None),
            VolumeSource::Ephemeral(spec) => (format!("{}-{}", running.name, volume.name).into(), Some(&**spec)),
            _ => return None,
        };
        Some(storage.named_claim(volume.name, (pod.namespace, name), template, &mut Vec::new()))
    });
    attachments(storage, pod, &claims.collect::<Vec<_>>())
}

/// The pod's claims and inline disks that count against a limit, sorted by driver.
pub fn attachments(storage: &Storage<'_>, pod: &Pod, claims: &[Claim]) -> Vec<Attachment> {
    if limits(storage).is_empty() {
        return Vec::new();
    }
    let of_claims = claims.iter().filter_map(|claim| match &claim.binding {
        ClaimBinding::Bound(group) => {
            let volume = &storage.volume_group(*group).volume;
            Some((claim.mount, volume.attributes.driver?, Some(volume.handle)))
        }
        ClaimBinding::Unbound(unbound) => {
            // Until the scheduler has bound a claim, it counts it against the class's provisioner.
            let groups = if unbound.delayed { &[] } else { unbound.matching.groups.as_slice() };
            let of_volumes = groups.iter().map(|&group| storage.volume_group(group).volume.attributes.driver);
            let mut drivers = of_volumes.chain(unbound.provision.iter().map(|provision| Some(provision.driver)));
            let driver = drivers.next()?.filter(|&first| drivers.all(|other| other == Some(first)))?;
            let handle =
                if claim.scope == ClaimScope::Shared { Some(format!("claim {:?}", claim.id).into()) } else { None };
            Some((claim.mount, driver, handle))
        }
        ClaimBinding::Unknown | ClaimBinding::Broken(_) => None,
    });
    let of_disks = pod.volumes.iter().filter_map(|volume| match &volume.source {
        VolumeSource::Disk(disk) => {
            Some((Mount { volume: volume.name, claim: None }, migrated_driver(disk.plugin)?, Some(disk.id)))
        }
        _ => None,
    });
    let limited = |(mount, driver, handle)| Some(Attachment { driver: driver_index(storage, driver)?, handle, mount });
    let mut attachments: Vec<Attachment> = of_claims.chain(of_disks).filter_map(limited).collect();
    attachments.order_by_key(|attachment| (attachment.driver, attachment.handle));
    attachments.dedup_by(|a, b| a.handle.is_some() && (a.driver, a.handle) == (b.driver, b.handle));
    attachments
}

fn users(storage: &Storage<'_>, held: &Held, key: (NodeId, DriverId, Sym)) -> i64 {
    attached(storage).users.get(&key).copied().unwrap_or(0) + held.attachment_users.get(&key)
}

/// How many more volumes the node can attach. `None` if there is no limit.
pub fn room(storage: &Storage<'_>, held: &Held, node: NodeId, driver: DriverId) -> Option<i64> {
    let limit = limits(storage)[driver].1[node]?;
    Some(limit - attached(storage).counts[driver][node] - held.attached.get(&(node, driver)))
}

/// Whether no pod on the node has the volume attached.
pub fn is_new(storage: &Storage<'_>, held: &Held, node: NodeId, attachment: &Attachment) -> bool {
    attachment.handle.is_none_or(|handle| users(storage, held, (node, attachment.driver, handle)) == 0)
}

pub fn filter(storage: &Storage<'_>, replica: Replica<'_>, held: &Held, node: NodeId) -> Option<Refusal> {
    replica.mounts().attachments.chunk_by(|a, b| a.driver == b.driver).find_map(|wanted| {
        let driver = wanted[0].driver;
        let room = room(storage, held, node, driver).filter(|&room| room < wanted.len() as i64)?;
        let over = wanted.iter().filter(|it| is_new(storage, held, node, it)).nth(room.max(0) as usize);
        let driver = driver_name(storage, driver);
        let problem = VolumeProblem::AttachLimit { driver, is_missing: lacks_driver(storage, node, driver) };
        // The same mount on every node, so that the refusals are equal.
        over.and(wanted.last()).map(|last| Refusal::volume(last.mount, problem))
    })
}

/// Attaches the volumes for one pod more, or with a `change` of -1 for one fewer.
pub fn count(storage: &Storage<'_>, attachments: &[Attachment], held: &mut Held, node: NodeId, change: i64) {
    for attachment in attachments.iter().filter(|it| limits(storage)[it.driver].1[node].is_some()) {
        let was_new = is_new(storage, held, node, attachment);
        if let Some(handle) = attachment.handle {
            held.attachment_users.add((node, attachment.driver, handle), change);
        }
        if was_new || is_new(storage, held, node, attachment) {
            held.attached.add((node, attachment.driver), change);
        }
    }
}

pub fn release_running(storage: &Storage<'_>, running: &RunningPod, held: &mut Held) {
    if !limits(storage).is_empty()
        && let Some(node) = running.node.and_then(|node| storage.nodes.named(node))
    {
        count(storage, &running_attachments(storage, running), held, node, -1);
    }
}
