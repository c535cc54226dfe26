//! The API server's validation of an object.
//!
//! As in the API server, the object is first decoded (`decoding`), and then its values are validated.

mod addresses;
mod api_version;
mod claim;
mod controller;
mod custom;
mod decoding;
mod draft;
mod edits;
mod formats;
mod metadata;
mod objects;
mod old_values;
mod pod;
mod releases;
mod served;
mod shared_fields;
mod update;
mod validator;
mod values;

pub use self::update::validate_update;

use self::formats::StringFormat;
use self::validator::{Subject, Validator};
use crate::kube::violation::{FieldErrorKind, Violation};
use crate::kube::{AppliedObject, ObjectStore, Version, Workload, is_custom_group};

/// `version` is the cluster's, if it is known. Fields that this version silently drops are also
/// removed from `workload.pod`.
pub fn validate(workload: &mut Workload, version: Option<Version>, store: &ObjectStore) -> Vec<Violation> {
    let violations = validator::collect(Subject::Workload(workload), version, store, |it| check_workload(it, workload));
    let dropped =
        violations.iter().filter(|violation| violation.field_error_kind() == Some(FieldErrorKind::DroppedField));
    workload.dropped = dropped.map(|violation| violation.location.span).collect();
    let spec = workload.controller.template(&workload.object).get("spec");
    releases::drop_gated(&mut workload.pod, spec, version.unwrap_or(Version::NEWEST));
    violations
}

/// For an object that is no workload.
pub fn validate_object(applied: &AppliedObject, version: Option<Version>, store: &ObjectStore) -> Vec<Violation> {
    validator::collect(Subject::Other(applied), version, store, |check| {
        check_object(check);
        if is_custom_group(&applied.id.group) {
            custom::check(check, applied);
        } else {
            custom::check_schemas(check);
        }
    })
}

fn check_workload(check: Validator<'_>, workload: &Workload) {
    if workload.made_by_operator {
        decoding::check_scheduling_fields(check);
        pod::check_of_operator(check, workload.pod_spec());
    } else if api_version::check(check, workload.controller.resource()) {
        decoding::check(check, workload.controller.resource().api_version);
        controller::check(check, workload.controller);
    }
}

fn check_object(check: Validator<'_>) {
    let Some(resource) = check.id.group_kind().resource() else { return api_version::check_unknown_kind(check) };
    // Such a directive marks a patch for Kustomize or `kubectl patch`.
    let is_patch = check.may_be_patch() && check.object.tree.to_json().to_string().contains("\"$patch\":");
    if !resource.is_built_in() || is_patch {
        return;
    }
    let is_like_current = api_version::check(check, resource);
    if decoding::check(check, if is_like_current { resource.api_version } else { &check.object.api_version }) {
        objects::check(check);
    }
}
