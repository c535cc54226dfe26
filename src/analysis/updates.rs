//! The updates that the API server would refuse, as issues.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cause, Issue, Target, Unknown};
use crate::kube::violation::{FieldErrorKind, RefusedUpdate, ShownValue, UpdateDoubt};
use crate::kube::{AppliedObject, ObjectKey, ObjectStore, Version, validation};
use crate::syntax::parallel::Parallel;

/// A Job that is deleted this soon after it ends is taken to be gone before the next change.
const SHORT_LIFE_SECONDS: i64 = 3600;

/// Tells the store what `ObjectStore::old_state` needs beyond the inventory.
pub fn add_old_states(store: &mut ObjectStore, target: &Target) {
    for earlier in target.previous.iter().filter(|workload| !workload.made_by_operator) {
        store.insert_earlier(earlier.id, earlier.object.clone());
    }
    for earlier in &target.previous_applied {
        store.insert_earlier(earlier.id, earlier.object.clone());
    }
    let workloads = target.workloads.iter().map(|workload| (workload.id, workload.method));
    for (id, method) in workloads.chain(target.applied.iter().map(|applied| (applied.id, applied.method))) {
        if method.never_updates {
            store.mark_never_updated(id);
        }
    }
}

/// `found` has the issues of validation. An object that is not stored as it is written is not compared.
pub fn refused(
    target: &Target,
    version: Option<Version>,
    store: &ObjectStore,
    found: &[Issue],
    is_due: &(dyn Fn(ObjectKey) -> bool + Sync),
) -> Vec<Issue> {
    let malformed: FxHashSet<ObjectKey> =
        found.iter().filter(|it| is_of_shape(it)).filter_map(Issue::subject).collect();
    let workloads = target.workloads.iter().filter(|workload| !workload.made_by_operator && is_due(workload.id));
    let workloads = workloads.map(|it| AppliedObject { id: it.id, object: it.object.clone(), method: it.method });
    // Of two declarations of one object, the last counts.
    let others: FxHashMap<_, _> = target.applied.iter().enumerate().map(|(index, it)| (it.id, index)).collect();
    let others = target.applied.iter().enumerate().filter(|(index, it)| is_due(it.id) && others[&it.id] == *index);
    let all =
        workloads.chain(others.map(|(_, applied)| applied.clone())).filter(|applied| !malformed.contains(&applied.id));
    all.par_flat_map(|applied| {
        let updates = validation::validate_update(&applied, version, store);
        updates.into_iter().filter_map(move |update| issue(&applied, update, store))
    })
}

fn is_of_shape(issue: &Issue) -> bool {
    use FieldErrorKind::*;
    let Cause::Violation(violation) = &issue.cause else { return false };
    violation.field_error_kind().is_some_and(|kind| match kind {
        RemovedApiVersion => violation.is_refusal(),
        DroppedField | InvalidQuantity | MisplacedField | MisplacedWeight => true,
        UnknownApiVersion | UnknownField | UnsupportedField | WrongType => true,
        _ => false,
    })
}

/// Whether the chart might render the old value under another release name.
fn may_follow_release(update: &RefusedUpdate, release: &str) -> bool {
    match (&update.old, &update.new) {
        (ShownValue::Absent, _) | (_, ShownValue::Absent) => false,
        (ShownValue::Scalar(old), ShownValue::Scalar(new)) => match (new.split_once(release), new.rsplit_once(release))
        {
            (Some((before, _)), Some((_, after))) => old.starts_with(before) && old.ends_with(after),
            _ => false,
        },
        _ => update.location.file.excerpt(update.location.span, 0).text.contains(release),
    }
}

fn issue(applied: &AppliedObject, mut update: RefusedUpdate, store: &ObjectStore) -> Option<Issue> {
    let id = applied.id;
    match store.old_state(id)?.object.at("spec.ttlSecondsAfterFinished").int() {
        Some(..=SHORT_LIFE_SECONDS) if !update.is_live => return None,
        Some(_) => update.doubt = Some(UpdateDoubt::Expiry),
        None => {}
    }
    let mut unknowns = Vec::new();
    if update.doubt.is_some() {
        unknowns.push(Unknown::OldState);
    }
    if !update.is_live {
        unknowns.push(Unknown::EarlierRevision);
    } else if let Some(release) = applied.method.guessed_release
        && may_follow_release(&update, &release)
    {
        unknowns.push(Unknown::ReleaseName(release));
    }
    Some(unknowns.into_iter().fold(Issue::proven([id], Cause::RefusedUpdate(Box::new(update))), Issue::assuming))
}
