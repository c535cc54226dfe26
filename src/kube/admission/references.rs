//! Objects that a workload names, and that admission requires to exist.

use super::review::Review;
use crate::kube::violation::{Impact, Reference, ReferenceKind, SimilarName, UnstatedFact, Violation, ViolationReason};
use crate::kube::{Lookup, Sym};
use crate::syntax::order::Order;
use crate::syntax::yaml::Field;
use crate::syntax::{Fix, suggest};

/// A missing name is compared with at most this many others, so that many missing names stay cheap.
const MOST_CANDIDATES: usize = 500;

/// Finds the object that `field` names, and reports it if it is absent or unlisted. `built_in` has
/// the names that exist in every cluster.
pub fn look_up<'a>(
    review: &mut Review<'a>,
    kind: ReferenceKind,
    name: Sym,
    field: Field<'_>,
    built_in: &[&'static str],
) -> Lookup<'a> {
    let namespace = if kind == ReferenceKind::ServiceAccount { Some(review.namespace.name) } else { None };
    let reference = Reference { kind, namespace, name };
    let lookup = review.context.store.get(kind.as_str(), &review.namespace.name, &name);
    match lookup {
        Lookup::Absent => review.report(missing(review, reference, field, built_in)),
        // Without an inventory nearly everything is unlisted, and the summary says so once.
        Lookup::Unknown if review.context.live_objects.is_some() => {
            let reason = ViolationReason::UnlistedObject(reference);
            review.report(review.possible_refusal(UnstatedFact::UnlistedObject, reason, field.location()));
        }
        Lookup::Found(_) | Lookup::Unknown => {}
    }
    lookup
}

fn missing(review: &Review<'_>, reference: Reference, field: Field<'_>, built_in: &[&'static str]) -> Violation {
    let (store, kind, namespace) = (review.context.store, reference.kind.as_str(), review.namespace.name);
    let listed = store.in_namespace(kind, namespace).take(MOST_CANDIDATES);
    let mut existing: Vec<_> = listed.map(|object| object.name().as_str()).collect();
    existing.extend(built_in);
    existing.order();
    existing.dedup();

    let similar = match suggest::near(&reference.name, existing.iter().copied())[..] {
        [name] if field.text() == reference.name.as_str() => Some(SimilarName {
            name,
            location: store.get(kind, &namespace, name).found().map(|object| object.name_location()),
            fix: Fix::replace_value(field, name),
        }),
        _ => None,
    };
    let mut elsewhere = None;
    if reference.namespace.is_some() && !review.object.at("metadata.namespace").is_set() {
        let namesake = store.all(kind).find(|&(id, _)| id.name == reference.name && store.is_manifest(id));
        elsewhere = namesake.map(|(id, object)| (id.namespace, object.at("metadata.namespace").location()));
    }
    let reason = ViolationReason::MissingObject { reference, existing, similar, elsewhere };
    match reference.kind {
        ReferenceKind::Namespace => review.violation(Impact::ObjectRefused, reason, field.location()),
        _ => review.pod_refusal(reason, field.location()),
    }
}
