//! The Priority plugin: a pod's priority and preemption policy come from its class.

use super::references;
use super::review::Review;
use crate::kube::violation::{PriorityField, ReferenceKind, UnstatedFact, ViolationReason};
use crate::kube::{Lookup, Object, ObjectStore, Sym};

pub const SYSTEM_CLASSES: [&str; 2] = ["system-cluster-critical", "system-node-critical"];
const SYSTEM_VALUES: [i32; 2] = [2_000_000_000, 2_000_001_000];

#[derive(Clone, Copy)]
pub struct PriorityClass<'a> {
    name: Option<Sym>,
    value: i32,
    preempts: bool,
    object: Option<&'a Object>,
}

impl<'a> PriorityClass<'a> {
    const NONE: Self = Self { name: None, value: 0, preempts: true, object: None };

    fn read(object: &'a Object) -> Self {
        Self {
            name: Some(object.name()),
            value: object.at("value").int().and_then(|value| value.try_into().ok()).unwrap_or(0),
            preempts: object.at("preemptionPolicy").text() != "Never",
            object: Some(object),
        }
    }
}

/// The class of pods that name none. `None` if the cluster may have a default that is not listed.
pub fn default_class(store: &ObjectStore) -> Option<PriorityClass<'_>> {
    let defaults = store.all("PriorityClass").filter(|(_, class)| class.at("globalDefault").is_true());
    let lowest = defaults.map(|(_, class)| PriorityClass::read(class)).min_by_key(|class| class.value);
    if lowest.is_none() && store.is_complete("PriorityClass") { Some(PriorityClass::NONE) } else { lowest }
}

pub fn admit(review: &mut Review<'_>, default: Option<PriorityClass<'_>>) {
    let field = review.spec.get("priorityClassName");
    let Some(name) = field.name() else {
        return apply(review, default.unwrap_or(PriorityClass::NONE), default.is_some());
    };
    if let Some(index) = SYSTEM_CLASSES.iter().position(|system| name == *system) {
        let class = PriorityClass { name: Some(name), value: SYSTEM_VALUES[index], ..PriorityClass::NONE };
        return apply(review, class, true);
    }
    match references::look_up(review, ReferenceKind::PriorityClass, name, field, &SYSTEM_CLASSES) {
        Lookup::Found(class) => apply(review, PriorityClass::read(class), true),
        Lookup::Absent | Lookup::Unknown => review.workload.pod.unknowns.priority = true,
    }
}

/// A pod may repeat the values of its class, but may not state other ones.
fn apply(review: &mut Review<'_>, class: PriorityClass<'_>, is_certain: bool) {
    let (pod, preempts, policy) = (&review.workload.pod, class.preempts, "preemptionPolicy");
    for (key, class_key, differs, computed) in [
        ("priority", "value", pod.priority != class.value, PriorityField::Priority(class.value)),
        (policy, policy, pod.preempts != preempts, PriorityField::PreemptionPolicy { preempts }),
    ] {
        let stated = review.spec.get(key);
        if !stated.is_set() || !differs {
            continue;
        }
        let source = class.object.map(|object| object.at(class_key).if_set().unwrap_or(object.name_field()));
        let class_location = source.map(|source| source.location());
        let reason = ViolationReason::PriorityConflict { computed, class: class.name, class_location };
        if is_certain {
            review.report(review.pod_refusal(reason, stated.location()));
        } else {
            review.report(review.possible_refusal(UnstatedFact::UnlistedObject, reason, stated.location()));
            review.workload.pod.unknowns.priority = true;
        }
    }
    let pod = &mut review.workload.pod;
    (pod.priority_class, pod.priority, pod.preempts) = (class.name, class.value, class.preempts);
}
