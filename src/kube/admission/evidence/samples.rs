//! The running pods of each controller, beside the template that they were made from.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::differences;
use crate::kube::admission::context::AdmissionContext;
use crate::kube::{Controller, Mutator, ObjectKey, PodChange, PossibleChange, RunningPod, Workload};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// Runs the plugins and the policies that change a pod.
pub type ChangePods = fn(&mut [&mut Workload], &AdmissionContext<'_>);

pub struct Sample<'a> {
    /// There is at least one.
    pub pods: Vec<&'a RunningPod>,
    pub template: Workload,
    /// The template is the one in the cluster, and not a manifest.
    pub is_live: bool,
    /// What all the pods have that the template does not explain.
    pub changes: Vec<PodChange>,
}

/// `manifest` gives a workload as it was last written, where the inventory lacks it.
pub fn gather<'a, 'w>(
    context: &AdmissionContext<'a>,
    manifest: impl Fn(ObjectKey) -> Option<&'w Workload> + Sync,
    change_pods: ChangePods,
) -> Vec<Sample<'a>> {
    let mut by_owner: FxHashMap<_, Vec<&RunningPod>> = FxHashMap::default();
    for pod in context.pods {
        if let Some(owner) = pod.owner {
            by_owner.entry((pod.pod.namespace, owner)).or_default().push(pod);
        }
    }
    // The ReplicaSets of a Deployment share its template, unless they are listed themselves.
    let mut by_template: FxHashMap<ObjectKey, Vec<&RunningPod>> = FxHashMap::default();
    for pods in by_owner.into_values() {
        let live = pods[0].owners().find(|&id| context.store.live(id).is_some());
        if let Some(id) = live.or_else(|| pods[0].owners().find(|&id| manifest(id).is_some())) {
            by_template.entry(id).or_default().extend(pods);
        }
    }
    let sample = |(id, mut pods): (ObjectKey, Vec<&'a RunningPod>)| {
        pods.order_by_key(|pod| &pod.name);
        let live = context.store.live(id);
        let template = match live {
            Some(object) => Workload::read(object, id.namespace)?,
            None => manifest(id)?.clone(),
        };
        let mut sample = Sample { pods, template, is_live: live.is_some(), changes: Vec::new() };
        sample.compare();
        Some(sample)
    };
    let mut samples: Vec<Sample<'a>> = by_template.into_iter().par_filter_map(sample);
    samples.order_by_key(|sample| sample.template.id);

    // Admission explains most differences. The manifests have been through it already.
    let needs_admission = |sample: &&mut Sample<'_>| sample.is_live && !sample.changes.is_empty();
    let mut templates: Vec<_> = samples.iter_mut().filter(needs_admission).map(|it| &mut it.template).collect();
    change_pods(&mut templates, context);
    samples.iter_mut().filter(needs_admission).for_each(Sample::compare);
    samples
}

impl Sample<'_> {
    fn compare(&mut self) {
        let changes_of = |pod: &RunningPod| differences::find(&self.template, pod, self.is_live);
        let mut changes = changes_of(self.pods[0]);
        for pair in self.pods.windows(2) {
            if !changes.is_empty() && !Arc::ptr_eq(&pair[0].pod, &pair[1].pod) {
                let also = changes_of(pair[1]);
                changes.retain(|change| also.contains(change));
            }
        }
        self.changes = changes;
    }

    /// The template cannot have been edited since the pods were made, so something has changed them for certain.
    pub fn is_proof(&self) -> bool {
        self.is_live && matches!(self.template.controller, Controller::ReplicaSet | Controller::Job)
    }
}

/// A change that `pod` shows.
pub fn seen(by: Mutator, pod: &RunningPod, change: &PodChange) -> PossibleChange {
    PossibleChange { by, location: None, seen_in: Some(pod.location.clone()), change: change.clone() }
}
