//! Whether a manifest's pod template is the one that already runs.

use super::template_equality::{are_equal, changes_nothing};
use crate::kube::{Container, Labels, ObjectStore, Pod, PodTerm, RunningPod, Selector, Workload};
use crate::syntax::order::Order;
use crate::syntax::yaml::{self, Field};

/// Labels by which controllers tell their templates apart.
pub const REVISION_LABELS: [&str; 2] = ["pod-template-hash", "controller-revision-hash"];

/// For each of the workload's running pods, whether it is of the manifest's template.
pub fn current(
    workload: &Workload,
    pods: &[&RunningPod],
    store: &ObjectStore,
    previous: Option<&Workload>,
) -> Vec<bool> {
    let could_be_current: Vec<bool> = pods.iter().map(|running| could_make(&workload.pod, &running.pod)).collect();
    let live = store.live(workload.id).and_then(|object| Workload::read(object, workload.id.namespace));
    let same_as_live = live.as_ref().map(|live| is_live_template(workload, live));
    // A snapshot drops what does not bear on scheduling, so only the old tree can show a change there.
    let edited =
        previous.is_some_and(|previous| is_edited(workload, previous)) && !live.as_ref().is_some_and(has_all_fields);
    match same_as_live {
        _ if edited => vec![false; pods.len()],
        Some(false) => vec![false; pods.len()],
        // The live object has this template, and no pod resembles it, so a webhook has changed them all.
        Some(true) if !could_be_current.contains(&true) => vec![true; pods.len()],
        Some(true) | None => could_be_current,
    }
}

pub fn is_edited(workload: &Workload, previous: &Workload) -> bool {
    !are_equal(workload.template(), previous.template())
}

/// The API server always fills in this field, so only a snapshot, which drops many fields, lacks it.
fn has_all_fields(live: &Workload) -> bool {
    live.pod_spec().get("containers").item(0).get("terminationMessagePath").is_set()
}

fn is_live_template(workload: &Workload, live: &Workload) -> bool {
    // `kubectl apply` removes a live field that the manifest lacks only if the last apply had that field.
    let annotation = live.object.at("metadata.annotations").get("kubectl.kubernetes.io/last-applied-configuration");
    if let Some(Ok(applied)) = yaml::parse(annotation.text()).pop() {
        let applied = Field::root(&live.object.file, &applied).at("spec.template");
        if applied.is_set() && has_all_fields(live) {
            let written = workload.controller.template(workload.mutated.written.as_ref().unwrap_or(&workload.object));
            return are_equal(written, applied) && changes_nothing(workload.template(), live.template());
        }
    }
    let as_written = Workload::read(&workload.object, workload.id.namespace);
    let same_model = as_written.is_some_and(|written| comparable(&written.pod) == comparable(&live.pod));
    same_model && (!has_all_fields(live) || changes_nothing(workload.template(), live.template()))
}

/// The pod without what can differ between equal templates: the order of a selector's keys, and the revision.
fn comparable(pod: &Pod) -> Pod {
    let mut pod = pod.clone();
    REVISION_LABELS.into_iter().for_each(|key| pod.labels.remove(key));
    for selector in pod.selectors_mut() {
        selector.requirements.retain(|requirement| !REVISION_LABELS.contains(&requirement.key.as_str()));
        selector.requirements.order();
        selector.requirements.dedup();
    }
    pod
}

/// Whether admission could make `running` of `template`: it may add to a pod, but takes nothing away.
fn could_make(template: &Pod, running: &Pod) -> bool {
    let (template, running) = (comparable(template), comparable(running));
    let has = |wanted: &Container| {
        let same_requests = |found: &Container| {
            wanted.resources.requests.iter().all(|(name, amount)| found.resources.requests.get(&name) == Some(amount))
        };
        running.containers.iter().any(|found| {
            found.name == wanted.name && is_same_image(&found.image, &wanted.image) && same_requests(found)
        })
    };
    // A DaemonSet's controller puts the node's name in place of the required node affinity.
    let pinned = running.node_affinity.required.iter().flatten().any(|term| !term.fields.is_empty());
    template.containers.iter().all(has)
        && running.labels.contains_all(&template.labels)
        && running.node_selector.contains_all(&template.node_selector)
        && (pinned || template.node_affinity.required == running.node_affinity.required)
        && (&template.affinity, &template.anti_affinity, &template.spread)
            == (&running.affinity, &running.anti_affinity, &running.spread)
        && template.host_ports == running.host_ports
}

/// A webhook may send an image through a mirror, or pin it to a digest.
fn is_same_image(running: &str, wanted: &str) -> bool {
    let last_step = |image: &'_ str| image.rsplit('/').next().unwrap_or_default().to_owned();
    let (running, wanted) = (last_step(running), last_step(wanted));
    running.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
}

/// Gives the pod the revision that `labels` name, in its own labels and in the selectors made of them.
pub fn take_revision(pod: &mut Pod, labels: &Labels) {
    for key in REVISION_LABELS {
        let Some((old, new)) = pod.labels.get(key).zip(labels.get(key)) else { continue };
        pod.labels.set(key, new);
        let values = pod
            .selectors_mut()
            .flat_map(|selector| &mut selector.requirements)
            .flat_map(|requirement| &mut requirement.values);
        values.filter(|value| **value == old).for_each(|value| *value = new);
    }
}

/// Whether one of the pod's hard constraints selects pods by their revision.
pub fn tells_revisions_apart(pod: &Pod) -> bool {
    let names_revision = |selector: &Selector| {
        selector.requirements.iter().any(|requirement| REVISION_LABELS.contains(&requirement.key.as_str()))
    };
    let terms = pod.affinity.required.iter().chain(&pod.anti_affinity.required).map(|term: &PodTerm| &term.selector);
    terms
        .chain(pod.spread.iter().filter(|spread| spread.hard).map(|spread| &spread.selector))
        .flatten()
        .any(names_revision)
}

/// Whether the scheduler's filters treat the two pods alike.
pub fn takes_the_same_room(one: &Pod, other: &Pod) -> bool {
    let without_images = |pod: &Pod| {
        let mut pod = comparable(pod);
        pod.containers.iter_mut().for_each(|container| container.image = Default::default());
        pod
    };
    !tells_revisions_apart(one) && without_images(one) == without_images(other)
}
