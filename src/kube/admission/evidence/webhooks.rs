//! Which of the changes in the running pods each webhook may make to a new pod.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::differences;
use super::samples::{Sample, seen};
use crate::kube::admission::context::AdmissionContext;
use crate::kube::admission::namespace::Namespace;
use crate::kube::admission::policy::{Webhook, WebhookCoverage};
use crate::kube::admission::review::Review;
use crate::kube::{Mutator, Object, PodChange, PossibleChange, RunningPod, Sym, Workload};
use crate::syntax::order::Order;
use crate::syntax::parallel::Parallel;

/// A change, and a pod that has it.
type Shown<'a> = (&'a PodChange, &'a RunningPod);

pub struct WebhookEvidence<'a> {
    context: &'a AdmissionContext<'a>,
    samples: &'a [Sample<'a>],
    webhooks: Vec<Webhook<'a>>,
    /// For each webhook. Empty if no pod has been changed.
    records: Vec<Record<'a>>,
}

/// What the pods that one webhook covers have in common.
#[derive(Default)]
struct Record<'a> {
    covered: usize,
    in_cluster: Option<Vec<Shown<'a>>>,
    in_namespace: FxHashMap<Sym, Vec<Shown<'a>>>,
    /// The tolerations that only some of a namespace's pods got.
    tolerations: FxHashMap<Sym, Vec<Shown<'a>>>,
}

impl<'a> WebhookEvidence<'a> {
    pub fn new(
        configurations: impl Iterator<Item = &'a Object>,
        samples: &'a [Sample<'a>],
        context: &'a AdmissionContext<'a>,
    ) -> Self {
        let webhooks: Vec<Webhook<'a>> = configurations.flat_map(Webhook::read_all).collect();
        let mut records: Vec<Record<'a>> = webhooks.iter().map(|_| Record::default()).collect();
        if !webhooks.is_empty() && samples.iter().any(|sample| !sample.changes.is_empty()) {
            let covered = samples.iter().par_map(|it| coverage(&webhooks, &it.template, context));
            for (sample, covered) in samples.iter().zip(covered) {
                for (record, _) in records.iter_mut().zip(covered).filter(|(_, covered)| covered.pods) {
                    record.add(sample);
                }
            }
        }
        Self { context, samples, webhooks, records }
    }

    /// `own` are the indexes of the workload's samples, and `written` is its manifest as it was last applied.
    pub fn changes(&self, workload: &Workload, written: &Workload, own: &[usize]) -> Vec<PossibleChange> {
        let own: Vec<&Sample<'_>> = own.iter().map(|&index| &self.samples[index]).collect();
        // A webhook that changes the workload itself leaves no difference between the live template and the pods.
        let mut beyond_manifest = Vec::new();
        if let Some(sample) = own.iter().find(|sample| sample.is_live || !sample.changes.is_empty()) {
            let changes = differences::find(written, sample.pods[0], false).into_iter();
            beyond_manifest.extend(changes.filter(|change| !change.can_hinder()).map(|it| (it, sample.pods[0])));
        }
        if beyond_manifest.is_empty() && self.records.iter().all(|record| record.covered == 0) {
            return Vec::new();
        }
        let covered = coverage(&self.webhooks, workload, self.context);
        // Of several webhooks that may have made a change, the one that covers the fewest pods comes first.
        let mut order: Vec<usize> = (0..self.webhooks.len()).collect();
        order.order_by_key(|&index| self.records[index].covered);

        let mut changes = Vec::new();
        for index in order {
            let mut shown = if covered[index].pods { self.shown(index, workload, &own) } else { Vec::new() };
            if covered[index].workload {
                shown.extend(beyond_manifest.iter().map(|(change, pod)| (change, *pod)));
            }
            let name = self.webhooks[index].name;
            for (change, pod) in shown {
                let change = seen(Mutator::Webhook(name.sym()), pod, change);
                changes.push(PossibleChange { location: Some(name.location()), ..change });
            }
        }
        changes
    }

    /// The nearest pods tell best: the workload's own, then those of its namespace, and then all.
    fn shown(&self, index: usize, workload: &Workload, own: &[&'a Sample<'a>]) -> Vec<Shown<'a>> {
        let (record, namespace) = (&self.records[index], workload.id.namespace);
        let mut shown: Vec<Shown<'a>> = own.iter().flat_map(|sample| changes_of(sample)).collect();
        // A new label may be what makes the webhook act.
        let labels = workload.template().at("metadata.labels");
        let has_labels = |pod: &RunningPod| labels.entries().all(|(key, it)| pod.pod.labels.get(key) == Some(it.sym()));
        if own.iter().any(|sample| has_labels(sample.pods[0])) {
            return shown;
        }
        // The requests of another workload's container say nothing of one that states its own.
        let carries_over = |(change, _): &&Shown<'_>| match change {
            PodChange::Resources(_) => workload.pod.containers.iter().any(|own| own.resources.requests.is_empty()),
            _ => true,
        };
        let common = record.in_namespace.get(&namespace).or(record.in_cluster.as_ref());
        shown.extend(common.into_iter().flatten().filter(carries_over));
        // A webhook all of whose pods have a toleration explains it better than one of whose pods only some do.
        let is_explained = |change: &PodChange| {
            let mut common = self.records.iter().filter_map(|other| other.in_namespace.get(&namespace)).flatten();
            common.any(|(other, _)| *other == change)
        };
        shown.extend(record.tolerations.get(&namespace).into_iter().flatten().filter(|(it, _)| !is_explained(it)));
        shown
    }
}

impl<'a> Record<'a> {
    fn add(&mut self, sample: &'a Sample<'a>) {
        let namespace = sample.template.id.namespace;
        let all = || changes_of(sample).collect();
        self.covered += 1;
        for common in [self.in_cluster.get_or_insert_with(all), self.in_namespace.entry(namespace).or_insert_with(all)]
        {
            common.retain(|(change, _)| sample.changes.contains(change));
        }
        let known = self.tolerations.entry(namespace).or_default();
        for (change, pod) in changes_of(sample) {
            if matches!(change, PodChange::Toleration(_)) && known.iter().all(|(other, _)| *other != change) {
                known.push((change, pod));
            }
        }
    }
}

fn changes_of<'a>(sample: &'a Sample<'a>) -> impl Iterator<Item = Shown<'a>> {
    sample.changes.iter().map(|change| (change, sample.pods[0]))
}

fn coverage(webhooks: &[Webhook<'_>], workload: &Workload, context: &AdmissionContext<'_>) -> Vec<WebhookCoverage> {
    let (mut workload, namespace) = (workload.clone(), Namespace::read(workload.id.namespace, context));
    let object = Arc::clone(workload.pod_object());
    Webhook::coverage(webhooks, &Review::new(&mut workload, &object, &namespace, context))
}
