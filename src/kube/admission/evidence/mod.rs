//! What the running pods show that admission does, beyond what can be evaluated.
//!
//! Most clusters have mutating webhooks, and most webhooks leave scheduling alone. So a webhook counts only where a pod
//! that it covers differs from its template, and only for that difference.

mod differences;
mod samples;
mod webhooks;

use rustc_hash::FxHashMap;

use self::samples::{ChangePods, Sample, seen};
use self::webhooks::WebhookEvidence;
use super::context::AdmissionContext;
use super::policy::{MUTATING_POLICY, MUTATING_POLICY_RELEASE};
use crate::kube::{Mutator, ObjectKey, PodChange, PossibleChange, Sym, Workload};
use crate::syntax::parallel::Parallel;

const WEBHOOKS: &str = "MutatingWebhookConfiguration";

/// All the workloads have been admitted. `previous` is sorted by id.
pub fn add_changes(
    workloads: &mut [Workload],
    previous: &[Workload],
    context: &AdmissionContext<'_>,
    change_pods: ChangePods,
) {
    let store = context.store;
    let has_webhooks = store.all(WEBHOOKS).next().is_some();
    let lists_policies =
        store.is_complete(MUTATING_POLICY) || context.version.is_some_and(|own| own < MUTATING_POLICY_RELEASE);
    let lists_owners = ["ReplicaSet", "Job"].iter().any(|kind| store.all(kind).next().is_some());
    let may_be_unlisted = lists_owners && !(lists_policies && store.is_complete(WEBHOOKS));
    let may_have_defaults = context.plugin("PodTolerationRestriction").is_some() && !store.is_complete("Namespace");
    if context.pods.is_empty() || context.pods_are_partial || !(has_webhooks || may_be_unlisted || may_have_defaults) {
        return;
    }

    let written: FxHashMap<ObjectKey, &Workload> = workloads.iter().chain(previous).map(|it| (it.id, it)).collect();
    let samples = samples::gather(context, |id| written.get(&id).copied(), change_pods);
    let mut own: FxHashMap<ObjectKey, Vec<usize>> = FxHashMap::default();
    for (index, sample) in samples.iter().enumerate() {
        for id in sample.pods[0].owners() {
            own.entry(id).or_default().push(index);
        }
    }
    let webhooks = WebhookEvidence::new(store.all(WEBHOOKS).map(|(_, object)| &**object), &samples, context);
    let defaults = if may_have_defaults { namespace_defaults(&samples, context) } else { FxHashMap::default() };

    let changes_of = |workload: &Workload| {
        let own = own.get(&workload.id).map_or(&[][..], Vec::as_slice);
        let mut changes = webhooks.changes(workload, written[&workload.id], own);
        changes.extend(defaults.get(&workload.id.namespace).into_iter().flatten().cloned());
        if may_be_unlisted {
            for sample in own.iter().map(|&index| &samples[index]).filter(|sample| sample.is_proof()) {
                // What makes a pod harder to place is guessed at only for a webhook that is known.
                let helpful = sample.changes.iter().filter(|change| !change.can_hinder());
                changes.extend(helpful.map(|change| seen(Mutator::Unlisted, sample.pods[0], change)));
            }
        }
        changes
    };
    let changes: Vec<Vec<PossibleChange>> = workloads.iter().par_map(changes_of);
    for (workload, changes) in workloads.iter_mut().zip(changes) {
        let known = &mut workload.pod.possible_changes;
        for change in changes {
            if known.iter().all(|other| other.change != change.change) {
                known.push(change);
            }
        }
    }
}

/// For each Namespace that is not listed, the tolerations that may be its `defaultTolerations`: all its pods have them,
/// and some template is not known to.
fn namespace_defaults(samples: &[Sample<'_>], context: &AdmissionContext<'_>) -> FxHashMap<Sym, Vec<PossibleChange>> {
    let mut defaults: FxHashMap<Sym, Vec<PossibleChange>> = FxHashMap::default();
    for running in context.pods {
        let (name, tolerations) = (running.pod.namespace, &running.pod.tolerations);
        let shared = defaults.entry(name).or_insert_with(|| {
            if context.live("Namespace", "", &name).is_some() {
                return Vec::new();
            }
            let own = tolerations.iter().filter(|toleration| !differences::is_of_condition(toleration));
            own.map(|&toleration| seen(Mutator::Namespace(name), running, &PodChange::Toleration(toleration))).collect()
        });
        // The plugin leaves out a default that a toleration of every key covers.
        shared
            .retain(|it| tolerations.iter().any(|&own| own.key.is_empty() || it.change == PodChange::Toleration(own)));
    }
    let mut shown: FxHashMap<Sym, Vec<&PodChange>> = FxHashMap::default();
    for sample in samples {
        shown.entry(sample.template.id.namespace).or_default().extend(&sample.changes);
    }
    for (name, changes) in shown {
        defaults.entry(name).or_default().retain(|it| changes.contains(&&it.change));
    }
    defaults
}
