//! Causes that lie outside any one workload, such as an unlisted PriorityClass. Each is reported
//! once, for all the workloads that it affects.

use rustc_hash::FxHashMap;

use crate::kube::violation::{
    Impact, LimitRangeViolation, PolicyObjection, PolicyResult, PolicyUnknown, Reference, Side, Violation,
    ViolationReason,
};
use crate::kube::{Sym, Taint};
use crate::syntax::order::Order;

#[derive(PartialEq, Eq, Hash)]
pub enum SharedCause {
    UnlistedObject(Reference),
    InferredToleration(Taint),
    ConflictingDefaults { namespace: Sym, ranges: [Sym; 2], side: Side, resource: Sym },
    PodSecurityPlaceholder,
    UndecidedPolicy { policy: Sym, unknown: PolicyUnknown, impact: Impact },
}

impl SharedCause {
    /// `None` if the cause is the workload's own.
    pub fn of(violation: &Violation) -> Option<Self> {
        Some(match &violation.reason {
            ViolationReason::UnlistedObject(reference)
            | ViolationReason::UnknownNamespaceLabels { namespace: reference, .. } => Self::UnlistedObject(*reference),
            ViolationReason::InferredToleration { taint, .. } => Self::InferredToleration(*taint),
            ViolationReason::LimitRange(LimitRangeViolation::ConflictingDefaults { side, first, second }) => {
                let (namespace, ranges) = (violation.namespace(), [first.range, second.range]);
                Self::ConflictingDefaults { namespace, ranges, side: *side, resource: first.resource }
            }
            ViolationReason::PodSecurityPlaceholder => Self::PodSecurityPlaceholder,
            ViolationReason::Policy(PolicyObjection { policy, result: PolicyResult::Undecided(unknown), .. })
            | ViolationReason::Mutation(PolicyObjection { policy, result: PolicyResult::Undecided(unknown), .. }) => {
                Self::UndecidedPolicy { policy: *policy, unknown: *unknown, impact: violation.impact }
            }
            _ => return None,
        })
    }
}

/// Leaves one violation for each shared cause. It points at the first of its workloads by name.
pub fn merge(all: Vec<Violation>) -> Vec<Violation> {
    let (mut merged, mut shared) = (Vec::new(), Vec::new());
    for violation in all {
        match SharedCause::of(&violation) {
            Some(cause) => shared.push((cause, violation)),
            None => merged.push(violation),
        }
    }
    shared.order_by_key(|(_, violation)| violation.workloads.first().copied());

    let mut positions = FxHashMap::default();
    for (cause, violation) in shared {
        let position = *positions.entry(cause).or_insert(merged.len());
        match merged.get_mut(position) {
            None => merged.push(violation),
            // A workload can meet one cause several times, as in two expressions of a policy.
            Some(first) if first.workloads.ends_with(&violation.workloads) => {}
            Some(first) => first.workloads.extend(violation.workloads),
        }
    }
    merged
}
