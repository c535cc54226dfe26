//! The MutatingAdmissionPolicy plugin.
//!
//! What the policies do is written into a copy of the manifest, from which the workload is read again. The other
//! plugins then run on that, as the API server runs them again on an object that a policy has changed.

mod apply_configuration;
mod claims;
mod definition;
mod dispatch;
mod incoming;
mod json_patch;
mod tree;
mod write_back;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use self::definition::{FIRST_RELEASE, POLICY};

use self::definition::MutatingPolicy;
use self::dispatch::{Dispatch, EffectKind, PolicyEffect};
use super::request::AdmissionRequest;
use crate::kube::admission::context::AdmissionContext;
use crate::kube::admission::mutating_plugins::MutatingPlugins;
use crate::kube::admission::namespace::Namespace;
use crate::kube::admission::review::Review;
use crate::kube::cel::CelValue;
use crate::kube::violation::{
    FieldErrorKind, Impact, PolicyObjection, PolicyResult, UnstatedFact, Violation, ViolationReason,
};
use crate::kube::{
    Controller, Mutator, Object, ObjectKey, PodChange, PodPart, PolicyChange, PossibleChange, RunningPod, Workload,
    validation,
};
use crate::syntax::Location;

pub struct MutatingPolicies<'a> {
    context: &'a AdmissionContext<'a>,
    bound: Vec<MutatingPolicy<'a>>,
    /// The workloads that have running pods. Applying one of these is an UPDATE request.
    running: FxHashSet<ObjectKey>,
}

impl<'a> MutatingPolicies<'a> {
    /// `None` if no policy is bound. Also reports the manifests' policies and bindings that would change nothing.
    pub fn read(context: &'a AdmissionContext<'a>, violations: &mut Vec<Violation>) -> Option<Self> {
        let bound = MutatingPolicy::read_all(context, violations);
        if bound.is_empty() {
            return None;
        }
        Some(Self { context, bound, running: context.pods.iter().flat_map(RunningPod::owners).collect() })
    }

    /// Changes the manifest's own object.
    pub fn mutate_object(&'a self, workload: &mut Workload, plugins: &MutatingPlugins<'_>) -> Vec<Violation> {
        let written = Arc::clone(&workload.object);
        let violations = self.mutate_request(workload, 0, plugins);
        if !Arc::ptr_eq(&written, &workload.object) {
            workload.mutated.written = Some(written);
        }
        let of_claims = claims::possible_change(&self.bound, workload, self.context.store);
        workload.pod.possible_changes.extend(of_claims);
        violations
    }

    /// Changes the objects that the workload's controllers make, down to the pod.
    pub fn mutate_pods(&'a self, workload: &mut Workload, plugins: &MutatingPlugins<'_>) -> Vec<Violation> {
        let depth = match workload.controller {
            Controller::Pod => return Vec::new(),
            Controller::Deployment | Controller::CronJob => 2,
            _ => 1,
        };
        let mut changed = workload.clone();
        let mut violations: Vec<_> =
            (1..=depth).flat_map(|it| self.mutate_request(&mut changed, it, plugins)).collect();
        if !Arc::ptr_eq(&changed.object, &workload.object) {
            violations.extend(self.new_field_errors(workload, &mut changed));
            workload.mutated.pod_object = Some(Arc::clone(&changed.object));
        }
        workload.pod = changed.pod;
        violations
    }

    /// What validation refuses in the changed pod, and did not refuse in the template.
    fn new_field_errors(&self, workload: &Workload, changed: &mut Workload) -> Vec<Violation> {
        let validate =
            |workload: &mut Workload| validation::validate(workload, self.context.version, self.context.store);
        let known = validate(&mut workload.clone());
        let mut errors = validate(changed);
        // The controller has claimed the pod by its template's labels already.
        errors.retain(|error| {
            let is_of_selector = error.field_error_kind() == Some(FieldErrorKind::SelectorTemplateMismatch);
            let is_known = known.iter().any(|it| it.location == error.location && it.identity() == error.identity());
            error.impact != Impact::Warning && !is_of_selector && !is_known
        });
        let is_idle = workload.replicas == 0 && workload.controller != Controller::DaemonSet;
        errors.into_iter().map(|error| Violation { impact: Impact::PodsRefused, is_idle, ..error }).collect()
    }

    /// `depth` counts the controllers between the manifest and the request.
    fn mutate_request(
        &'a self,
        workload: &mut Workload,
        depth: usize,
        plugins: &MutatingPlugins<'_>,
    ) -> Vec<Violation> {
        let (context, id) = (self.context, workload.id);
        let namespace = Namespace::read(id.namespace, context);
        // No policy can change what places a pod that exists, so a pod counts as new.
        let exists = self.running.contains(&id) || context.store.live(id).is_some();
        let is_update = exists && workload.controller != Controller::Pod;
        let (mut policies, mut violations): (Vec<_>, _) = (self.bound.iter().collect(), Vec::new());
        // The API server reinvokes at most once.
        for _ in 0..2 {
            let (mut scratch, object) = (workload.clone(), Arc::clone(&workload.object));
            let mut review = Review::new(&mut scratch, &object, &namespace, context);
            plugins.admit(&mut review);
            let creation = AdmissionRequest::new(&review, false);
            let dispatch = AdmissionRequest::with_chain(&review, is_update, |requests| {
                let creation = if is_update && depth == 0 { Some(&creation) } else { None };
                Some((dispatch::run(&policies, requests[depth], creation)?, requests[depth].kind))
            });
            let Some((dispatch, kind)) = dispatch else { break };
            if !tree::is_same(&dispatch.before, &dispatch.after) {
                workload.read_again(rewritten(workload, &dispatch, kind));
            }
            for effect in &dispatch.effects {
                note_changes(workload, effect);
                violations.extend(violation(effect, &review, depth));
            }
            if dispatch.reinvoked.is_empty() || dispatch.refuses() {
                break;
            }
            policies = dispatch.reinvoked;
        }
        let mut seen = FxHashSet::default();
        violations.retain(|violation: &Violation| seen.insert((violation.identity(), violation.is_refusal())));
        violations
    }
}

/// The manifest with the changes to an object of this kind. Of an object that a controller makes, only the pod counts.
fn rewritten(workload: &Workload, dispatch: &Dispatch<'_>, kind: Controller) -> Arc<Object> {
    let mut object = Object::clone(&workload.object);
    let (mut node, mut key) = (&mut object.tree, workload.object.root().key_span());
    let (mut before, mut after) = (dispatch.before.clone(), dispatch.after.clone());
    if kind != workload.controller {
        let template = |object: &CelValue| {
            let holder = if kind == Controller::Pod { object } else { object.get("spec").get("template") };
            let metadata = ["labels", "annotations"].map(|key| (key, holder.get("metadata").get(key).clone()));
            CelValue::object([("metadata", CelValue::object(metadata)), ("spec", holder.get("spec").clone())])
        };
        (before, after, key) = (template(&before), template(&after), workload.template().key_span());
        let steps: &[&str] = if workload.controller == Controller::CronJob { &["spec", "jobTemplate"] } else { &[] };
        for step in steps.iter().chain(&["spec", "template"]) {
            node = node.entry(step, key);
        }
    }
    write_back::update(node, key, &before, &after);
    Arc::new(object)
}

fn note_changes(workload: &mut Workload, effect: &PolicyEffect<'_>) {
    let (pod, policy, location) = (&mut workload.pod, effect.policy, effect.source.location());
    match &effect.kind {
        EffectKind::Changes(parts) => {
            for &part in parts {
                if !pod.policy_changes.iter().any(|known| known.part == part && known.location == location) {
                    pod.policy_changes.push(PolicyChange { part, policy, location: location.clone() });
                }
            }
        }
        EffectKind::MayChange(parts, _) => {
            for change in parts.iter().copied().map(PodChange::Any) {
                if pod.possible_changes.iter().all(|known| known.change != change) {
                    let (by, location) = (Mutator::Policy(policy), Some(location.clone()));
                    pod.possible_changes.push(PossibleChange { by, location, seen_in: None, change });
                }
            }
        }
        EffectKind::Refuses(..) => {}
    }
}

/// A change that is not certain is reported only if it could turn a pass into a failure.
fn violation(effect: &PolicyEffect<'_>, review: &Review<'_>, depth: usize) -> Option<Violation> {
    let level = review.namespace.labels.get("pod-security.kubernetes.io/enforce");
    let can_block =
        |part: &PodPart| part.can_block() || *part == PodPart::Security && level.is_some_and(|it| it != "privileged");
    let (result, origin) = match &effect.kind {
        EffectKind::Refuses(result, origin) => (result.clone(), *origin),
        EffectKind::MayChange(parts, unknown) if parts.iter().any(can_block) => {
            (PolicyResult::Undecided(*unknown), None)
        }
        EffectKind::MayChange(..) | EffectKind::Changes(_) => return None,
    };
    let location = origin.map_or(review.object.name_location(), |it| Location::new(&review.object.file, it.span));
    let (is_undecided, presence) = (matches!(result, PolicyResult::Undecided(_)), origin.map(|it| it.presence));
    let objection = PolicyObjection { policy: effect.policy, result, source: effect.source.location(), presence };
    let reason = ViolationReason::Mutation(objection);
    Some(if is_undecided {
        review.possible_refusal(UnstatedFact::PolicyResult, reason, location)
    } else if review.workload.made_by_operator {
        review.possible_refusal(UnstatedFact::OperatorFields, reason, location)
    } else if depth == 0 {
        review.violation(Impact::ObjectRefused, reason, location)
    } else {
        review.pod_refusal(reason, location)
    })
}
