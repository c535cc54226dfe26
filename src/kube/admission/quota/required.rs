//! A quota on CPU or memory refuses a pod whose containers don't state that amount.

use super::measure::Measure;
use super::scope::Quota;
use crate::kube::admission::review::Review;
use crate::kube::violation::{UnstatedFact, ViolationReason};
use crate::kube::{Container, Requirements};
use crate::syntax::order::Order;

pub fn check_required_resources(review: &mut Review<'_>, quotas: &[Quota<'_>], has_limit_range: bool) {
    let pod = &review.workload.pod;
    if pod.resources != Requirements::default() {
        return;
    }
    let mut required = Vec::new();
    for quota in quotas.iter().filter(|quota| quota.covers_pod(pod, Some(review.spec))) {
        for hard in &quota.hard {
            if let Measure::Amount(side, resource) = hard.measure
                && matches!(resource.as_str(), "cpu" | "memory")
            {
                required.push(((side, resource), quota.name, hard.field));
            }
        }
    }
    required.order_by_key(|(path, ..)| *path);
    required.dedup_by_key(|(path, ..)| *path);

    for index in 0..pod.containers.len() {
        let Container { name: container, ref resources, .. } = review.workload.pod.containers[index];
        let lacking = required.iter().filter(|((side, resource), ..)| side.of(resources).get(resource).is_none());
        let Some(&((side, resource), quota, entry)) = lacking.clone().next() else { continue };
        let missing = lacking.map(|(path, ..)| *path).collect();
        let reason = ViolationReason::QuotaNeedsResources { quota, entry: entry.key_location(), container, missing };
        let place = review.containers[index].get("resources").get(side.key()).get(&resource).location();
        review.report(if !has_limit_range && !review.context.store.is_complete("LimitRange") {
            review.possible_refusal(UnstatedFact::UnlistedLimitRange, reason, place)
        } else if review.workload.made_by_operator {
            review.possible_refusal(UnstatedFact::OperatorResources, reason, place)
        } else {
            review.pod_refusal(reason, place)
        });
    }
}
