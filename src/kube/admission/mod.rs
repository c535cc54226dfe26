//! The admission plugins, which change or refuse the pods of a valid workload.

mod context;
mod evidence;
mod injection;
mod limit_range;
mod mutating_plugins;
mod namespace;
mod namespace_lifecycle;
mod optional_plugins;
mod platforms;
mod pod_security;
mod policy;
mod priority;
mod quota;
mod references;
mod review;
mod runtime_class;
mod service_account;
mod shared_causes;
mod tolerations;
mod topology_labels;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use context::{AdmissionContext, AdmissionPlugin};
pub use injection::is_injection;
pub use platforms::{gke, openshift};
pub use priority::SYSTEM_CLASSES;
pub use quota::{PodCharge, PodLimit, QuotaDemand, QuotaRoom, charge_quotas, charge_quotas_since};
pub use topology_labels::admit as add_topology_labels;

use self::mutating_plugins::MutatingPlugins;
use self::namespace::Namespace;
use self::policy::{AdmissionPolicies, MutatingPolicies};
use self::quota::Quota;
use self::review::Review;
use crate::kube::violation::Violation;
use crate::kube::{AppliedObject, ObjectStore, Selector, Sym, Workload};
use crate::syntax::parallel::Parallel;

/// Changes each workload's own object as the mutating policies would. This comes before validation.
pub fn mutate(workloads: &mut [&mut Workload], context: &AdmissionContext<'_>) -> Vec<Violation> {
    let mut violations = Vec::new();
    if let Some(policies) = MutatingPolicies::read(context, &mut violations) {
        let plugins = MutatingPlugins::read(workloads, context);
        let each = workloads.iter_mut().par_flat_map(|workload| policies.mutate_object(workload, &plugins));
        violations.extend(shared_causes::merge(each));
    }
    violations
}

/// Changes each workload's `pod` as admission would, and returns what it refuses or may refuse.
pub fn admit(workloads: &mut [&mut Workload], context: &AdmissionContext<'_>) -> Vec<Violation> {
    let violations = admit_each(workloads, &[], context);
    add_topology_labels(workloads, context);
    violations
}

/// The part of `admit` that takes each workload alone. It also puts `others`, which make no pods, to the validating
/// policies.
pub fn admit_each(
    workloads: &mut [&mut Workload],
    others: &[&AppliedObject],
    context: &AdmissionContext<'_>,
) -> Vec<Violation> {
    let mut namespaces: FxHashMap<Sym, _> = FxHashMap::default();
    for workload in workloads.iter() {
        let name = workload.id.namespace;
        namespaces.entry(name).or_insert_with(|| (Namespace::read(name, context), Quota::read_all(name, context)));
    }
    let mut violations = Vec::new();
    for (id, namespace) in context.store.all("Namespace") {
        if context.store.is_manifest(id) {
            violations.extend(pod_security::check_labels(namespace));
        }
    }
    let policies = AdmissionPolicies::read(context, &mut violations);
    let created = others.iter().map(|applied| applied.id).filter(|&id| context.store.live(id).is_none()).collect();
    violations.extend(others.iter().par_flat_map(|applied| policies.check_other(applied, &created, context)));
    let injections = injection::read_all(context);
    let plugins = MutatingPlugins::read(workloads, context);
    // `mutate` has reported their mistakes.
    let mutating = MutatingPolicies::read(context, &mut Vec::new());

    let reviews = workloads.iter_mut().par_flat_map(|workload| {
        let of_policies = mutating.as_ref().map(|policies| policies.mutate_pods(workload, &plugins));
        let object = Arc::clone(workload.pod_object());
        let (namespace, quotas) = &namespaces[&workload.id.namespace];
        let mut review = Review::new(workload, &object, namespace, context);
        if namespace_lifecycle::admit(&mut review) {
            of_policies.into_iter().flatten().for_each(|violation| review.report(violation));
            // Webhooks run last, but the API server runs its own plugins again on a pod that one has changed.
            for injection in &injections {
                injection::admit(&mut review, injection);
            }
            plugins.admit(&mut review);
            pod_security::check(&mut review);
            policies.check(&mut review);
            quota::check_required_resources(&mut review, quotas, plugins.has_limit_range(namespace.name));
            gke::check_critical_quota(&mut review, quotas);
            openshift::check_constraints(&mut review);
        }
        review.finish()
    });
    violations.extend(shared_causes::merge(reviews));
    violations
}

/// Adds to the admitted workloads the changes that the running pods show. `previous` is sorted by id.
pub fn add_evident_changes(workloads: &mut [Workload], previous: &[Workload], context: &AdmissionContext<'_>) {
    evidence::add_changes(workloads, previous, context, |templates, context| drop(admit(templates, context)));
}

/// `None` if that depends on labels that the inputs don't state.
pub fn selects_namespace(selector: &Selector, name: Sym, store: &ObjectStore) -> Option<bool> {
    Namespace::read(name, &AdmissionContext::without_cluster(store)).matches(selector)
}
