//! The ValidatingAdmissionPolicy plugin.

mod attributes;
mod binding;
mod definition;
mod evaluation;
mod matching;
mod mutation;
mod objects;
mod other_request;
mod request;
mod webhook;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

pub use self::mutation::{FIRST_RELEASE as MUTATING_POLICY_RELEASE, MutatingPolicies, POLICY as MUTATING_POLICY};
pub use self::webhook::{Webhook, WebhookCoverage};

use self::attributes::PolicyRequest;
use self::binding::{Action, PolicyBinding};
use self::definition::Policy;
use self::evaluation::PolicyDecision;
use self::other_request::OtherRequest;
use self::request::AdmissionRequest;
use super::context::AdmissionContext;
use super::review::Review;
use crate::kube::violation::{
    Impact, PolicyMistake, PolicyObjection, PolicyResult, UnstatedFact, Violation, ViolationReason,
};
use crate::kube::{AppliedObject, Object, ObjectKey, RunningPod, Sym, mutators};
use crate::syntax::Location;
use crate::syntax::order::Order;

const POLICY: &str = "ValidatingAdmissionPolicy";
const BINDING: &str = "ValidatingAdmissionPolicyBinding";

pub struct AdmissionPolicies<'a> {
    bound: Vec<Policy<'a>>,
    /// The workloads that have running pods. Applying one of these is an UPDATE request.
    running: FxHashSet<ObjectKey>,
}

impl<'a> AdmissionPolicies<'a> {
    /// Also reports the manifests' policies and bindings that would check nothing.
    pub fn read(context: &AdmissionContext<'a>, violations: &mut Vec<Violation>) -> Self {
        let is_manifest = |object: &Object| context.store.is_manifest(object.id(Sym::default()));
        let mut bindings: BTreeMap<Sym, Vec<&'a Object>> = BTreeMap::new();
        for (_, binding) in context.store.all(BINDING) {
            bindings.entry(binding.at("spec.policyName").sym()).or_default().push(binding);
        }
        let mut bound = Vec::new();
        for (id, object) in context.store.all(POLICY) {
            let own = bindings.remove(&id.name).unwrap_or_default();
            let mut valid = Vec::new();
            for &binding in &own {
                let mistakes = if is_manifest(binding) { binding::mistakes(binding) } else { Vec::new() };
                if mistakes.is_empty() {
                    valid.push(PolicyBinding::read(binding, object.at("spec.paramKind"), context));
                }
                violations.extend(mistakes.into_iter().map(|(at, mistake)| ineffective(binding, at, mistake)));
            }
            let policy = Policy::new(object, valid);
            let live = context.store.live(id).map(|live| &**live);
            let mistakes = if is_manifest(object) { policy.mistakes(context.version, live) } else { Vec::new() };
            if !mistakes.is_empty() {
                violations.extend(mistakes.into_iter().map(|(at, mistake)| ineffective(object, at, mistake)));
            } else if !policy.bindings.is_empty() {
                bound.push(policy);
            } else if is_manifest(object) && own.is_empty() {
                violations.push(ineffective(object, object.name_location(), PolicyMistake::NoBinding));
            }
        }
        for binding in bindings.into_values().flatten() {
            if is_manifest(binding) || !context.store.is_complete(POLICY) {
                let place = binding.at("spec.policyName").location();
                violations.push(ineffective(binding, place, PolicyMistake::NoPolicy));
            }
        }
        let pods = if bound.is_empty() { &[] } else { context.pods };
        Self { bound, running: pods.iter().flat_map(RunningPod::owners).collect() }
    }

    pub fn check(&self, review: &mut Review<'_>) {
        let is_update = self.running.contains(&review.id()) || review.context.store.live(review.id()).is_some();
        let violations: Vec<Violation> = AdmissionRequest::with_chain(review, is_update, |requests| {
            let decisions = self
                .bound
                .iter()
                .flat_map(|policy| decisions(policy, requests).into_iter().map(move |it| (policy, it)));
            decisions.map(|(policy, (request, decision))| violation(decision, policy, request)).collect()
        });
        for violation in violations {
            review.report(violation);
        }
    }

    /// For an object that makes no pods. `created` are the objects beside it that the cluster does not have yet.
    pub fn check_other(
        &self,
        applied: &AppliedObject,
        created: &FxHashSet<ObjectKey>,
        context: &AdmissionContext<'_>,
    ) -> Vec<Violation> {
        let Some(request) = (if self.bound.is_empty() { None } else { OtherRequest::new(applied, context) }) else {
            return Vec::new();
        };
        // Deploy tools apply these two kinds before all others.
        let comes_first = applied.object.is("Namespace") || applied.object.is("CustomResourceDefinition");
        let is_new = |object: &Object| comes_first && created.contains(&object.id(Sym::default()).scoped());
        let mut violations = Vec::new();
        for policy in &self.bound {
            let may_come_later = is_new(policy.object) || policy.bindings.iter().all(|binding| is_new(binding.object));
            for (_, decision) in decisions(policy, &[&request]) {
                let (action, is_undecided) = (decision.action, decision.is_undecided());
                let (reason, location) = objection(decision, policy, &applied.object);
                let violation = |impact| Violation::new(vec![applied.id], reason, location, impact);
                violations.push(match action {
                    Action::Deny if is_undecided => {
                        violation(Impact::ObjectRefused).depending_on(UnstatedFact::PolicyResult)
                    }
                    Action::Deny
                        if mutators::find(context.store, &applied.id.group, request.attributes().plural).is_some() =>
                    {
                        violation(Impact::ObjectRefused).depending_on(UnstatedFact::ObjectMutation)
                    }
                    Action::Deny if may_come_later => {
                        violation(Impact::ObjectRefused).depending_on(UnstatedFact::Order)
                    }
                    Action::Deny => violation(Impact::ObjectRefused),
                    Action::Warn | Action::Audit => {
                        violation(if is_undecided { Impact::Note } else { Impact::Warning })
                    }
                });
            }
        }
        violations
    }
}

fn ineffective(object: &Object, location: Location, mistake: PolicyMistake) -> Violation {
    let is_accepted = matches!(mistake, PolicyMistake::NoBinding | PolicyMistake::NoPolicy);
    let impact = if is_accepted { Impact::Note } else { Impact::ObjectRefused };
    Violation::new(Vec::new(), ViolationReason::IneffectivePolicy { name: object.name(), mistake }, location, impact)
}

/// One for each expression that objects, however many bindings and requests lead to it.
fn decisions<'p, 'r, R: PolicyRequest>(policy: &Policy<'p>, requests: &[&'r R]) -> Vec<(&'r R, PolicyDecision<'p>)> {
    let mut found = Vec::new();
    for &request in requests {
        for binding in &policy.bindings {
            let decisions = evaluation::decide(policy, binding, request);
            found.extend(decisions.into_iter().map(|decision| (request, decision)));
        }
        // An object that is refused leads to no further requests.
        if found.iter().any(|(_, decision)| decision.action == Action::Deny && !decision.is_undecided()) {
            break;
        }
    }
    found.order_by_key(|(_, decision)| (decision.action != Action::Deny, decision.is_undecided()));
    let mut seen = FxHashSet::default();
    found.retain(|(_, decision)| seen.insert((decision.source.span(), decision.is_undecided())));
    found
}

/// With the place in `object` that decided it.
fn objection(decision: PolicyDecision<'_>, policy: &Policy<'_>, object: &Object) -> (ViolationReason, Location) {
    let PolicyDecision { source, origin, result, .. } = decision;
    let location = origin.map_or_else(|| object.name_location(), |origin| Location::new(&object.file, origin.span));
    let source = match result {
        PolicyResult::False { .. } | PolicyResult::Error(_) => source.location(),
        PolicyResult::NoParameters { .. } | PolicyResult::Undecided(_) => source.key_location(),
    };
    let presence = origin.map(|origin| origin.presence);
    (ViolationReason::Policy(PolicyObjection { policy: policy.object.name(), result, source, presence }), location)
}

fn violation(decision: PolicyDecision<'_>, policy: &Policy<'_>, request: &AdmissionRequest<'_>) -> Violation {
    let (review, action, is_undecided) = (request.review, decision.action, decision.is_undecided());
    let (reason, location) = objection(decision, policy, review.object);
    match action {
        Action::Deny if is_undecided => review.possible_refusal(UnstatedFact::PolicyResult, reason, location),
        Action::Deny if review.workload.made_by_operator => {
            review.possible_refusal(UnstatedFact::OperatorFields, reason, location)
        }
        Action::Deny if request.owner.is_none() => review.violation(Impact::ObjectRefused, reason, location),
        Action::Deny => review.pod_refusal(reason, location),
        Action::Warn | Action::Audit if is_undecided => review.violation(Impact::Note, reason, location),
        Action::Warn | Action::Audit => review.violation(Impact::Warning, reason, location),
    }
}
