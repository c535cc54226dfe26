//! The LimitRanger plugin: it fills in default requests and limits, and then checks bounds.

mod bounds;
mod defaults;
mod range;

pub use range::LimitRange;

use self::defaults::{PodWithDefaults, RangeBreach};
use self::range::RangeBound;
use super::review::Review;
use crate::kube::Version;
use crate::kube::violation::{LimitRangeViolation, Side, UnstatedFact, ViolationReason};
use crate::syntax::order::Order;

/// The most orders of a namespace's LimitRanges that are tried.
const MOST_ORDERS: usize = 8;

pub fn admit(review: &mut Review<'_>, ranges: &[LimitRange]) {
    let bounds: Vec<&RangeBound> = ranges.iter().flat_map(|range| &range.bounds).collect();
    for bound in bounds.iter().filter(|bound| bound.applies_to == "PersistentVolumeClaim") {
        bound.check_claims(review);
    }

    let version = review.context.version.unwrap_or(Version::NEWEST);
    // The API server applies a namespace's LimitRanges in no fixed order, and the first default wins.
    let mut outcomes: Vec<(PodWithDefaults<'_>, Vec<RangeBreach<'_>>)> = Vec::new();
    for first in 0..ranges.len().min(MOST_ORDERS) {
        let order = ranges[first..].iter().chain(&ranges[..first]);
        let defaulted = PodWithDefaults::new(&review.workload.pod, version, order.flat_map(|range| &range.defaults));
        if outcomes.iter().all(|(other, _)| other.pod != defaulted.pod) {
            let breaches = check(&defaulted, &bounds, review);
            outcomes.push((defaulted, breaches));
        }
    }
    // Continue with the most favourable outcome, so that whatever fails later would fail in every order.
    outcomes.order_by_cached_key(|(defaulted, breaches)| {
        (!breaches.is_empty(), defaulted.pod.requests().iter().collect::<Vec<_>>())
    });
    let mut outcomes = outcomes.into_iter();
    let Some((best, breaches)) = outcomes.next() else { return };
    if let Some((other, _)) = outcomes.next() {
        report_conflict(&best, &other, review);
    }
    for (reason, field) in breaches {
        review.report(review.pod_refusal(ViolationReason::LimitRange(reason), field.location()));
    }
    for (_, _, default) in best.applied.iter().filter(|(_, side, _)| *side == Side::Request) {
        review.note_addition(default.resource, &format!("LimitRange/{}", default.range), default.location.clone());
    }
    review.workload.pod.has_limit_range_defaults = !best.applied.is_empty();
    *review.workload.pod = best.pod;
}

fn check<'r>(defaulted: &PodWithDefaults<'_>, bounds: &[&RangeBound], review: &Review<'r>) -> Vec<RangeBreach<'r>> {
    let mut breaches = defaulted.validate(bounds, review);
    if breaches.is_empty() {
        for bound in bounds {
            let containers = 0..defaulted.pod.containers.len();
            match bound.applies_to.as_str() {
                "Container" => breaches.extend(containers.filter_map(|at| bound.check(defaulted, Some(at), review))),
                "Pod" => breaches.extend(bound.check(defaulted, None, review)),
                _ => {}
            }
        }
    }
    breaches
}

fn report_conflict(one: &PodWithDefaults<'_>, other: &PodWithDefaults<'_>, review: &mut Review<'_>) {
    for &(container, side, first) in &one.applied {
        if let Some(second) = other.default_of(container, side, first.resource)
            && first.amount != second.amount
        {
            let place = side.field(review.containers[container], first.resource).location();
            let reason =
                LimitRangeViolation::ConflictingDefaults { side, first: first.clone(), second: second.clone() };
            let reason = ViolationReason::LimitRange(reason);
            return review.report(review.possible_refusal(UnstatedFact::Order, reason, place));
        }
    }
}
