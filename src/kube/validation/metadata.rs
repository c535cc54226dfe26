//! Names, labels, annotations and label selectors.

use super::formats::StringFormat;
use super::validator::Validator;
use super::values::{quoted, stated};
use crate::kube::Merge;
use crate::kube::violation::FieldErrorKind;
use crate::syntax::yaml::Field;

const ANNOTATION_BYTES: usize = 256 << 10;
/// The API groups whose kinds refuse a finalizer without a domain.
const STRICT_GROUPS: [&str; 5] = ["", "apps", "autoscaling", "batch", "rbac.authorization.k8s.io"];
const SET_OPERATORS: [&str; 4] = ["In", "NotIn", "Exists", "DoesNotExist"];

/// The object's own `metadata`.
pub fn object(check: Validator<'_>, root: Field<'_>, name_format: StringFormat) {
    let metadata = root.get("metadata");
    if !metadata.is_set() {
        return check.require_with(root, "metadata", "it", "with a `name`");
    }
    check.format(metadata.get("name"), "name", name_format);
    let prefix = metadata.get("generateName");
    match stated(prefix) {
        Some(text) if text.ends_with('-') && name_format.fault(&format!("{text}a")).is_none() => {}
        Some(_) => check.format(prefix, "name prefix", name_format),
        None => check.require(metadata, "name", "`metadata`"),
    }
    if !check.id.namespace.is_empty() {
        check.format(metadata.get("namespace"), "namespace", StringFormat::DnsLabel);
    }
    last_applied_size(check);
    labels_and_annotations(check, metadata);
    for owner in metadata.get("ownerReferences").items() {
        for key in ["apiVersion", "kind", "name", "uid"] {
            check.require(owner, key, "an owner reference");
        }
    }
    finalizers(check, metadata.get("finalizers"), STRICT_GROUPS.contains(&check.id.group.as_str()));
}

pub fn finalizers(check: Validator<'_>, list: Field<'_>, need_domain: bool) {
    check.each_format(list, "finalizer", StringFormat::LabelKey);
    let is_bare = |name: &str| !name.contains('/') && !matches!(name, "kubernetes" | "orphan" | "foregroundDeletion");
    for item in list.items().filter(|item| need_domain && StringFormat::LabelKey.fault(item.text()).is_none()) {
        if is_bare(item.text()) {
            let cause = format!("the finalizer {} has no domain", quoted(item.text()));
            check.refuse(item.location(), cause, "needs a prefix", "write it as `example.com/name`");
        }
    }
}

/// A client-side apply copies the whole manifest into an annotation. Only Argo CD is known to apply on the client.
fn last_applied_size(check: Validator<'_>) {
    let is_client_side = check.method.merge == Merge::ClientSide && check.method.drops_unknown_fields;
    if !is_client_side || check.object.tree.span.range().len() < ANNOTATION_BYTES / 2 {
        return;
    }
    let bytes = check.object.tree.to_json().to_string().len();
    if bytes > ANNOTATION_BYTES {
        let cause = format!("a client-side apply would copy its {bytes} bytes into an annotation");
        let (label, help) = (format!("the most is {ANNOTATION_BYTES}"), "set the sync option `ServerSideApply=true`");
        check.refuse(check.object.name_location(), cause, label, help);
    }
}

pub fn labels_and_annotations(check: Validator<'_>, metadata: Field<'_>) {
    labels(check, metadata.get("labels"));
    let annotations = metadata.get("annotations");
    annotations.entries().for_each(|entry| check.key_format(entry, "annotation key", StringFormat::AnnotationKey));
    let bytes: usize = annotations.entries().map(|(key, value)| key.len() + value.text().len()).sum();
    if bytes > ANNOTATION_BYTES {
        let (cause, label) = (format!("its annotations take {bytes} bytes"), format!("the most is {ANNOTATION_BYTES}"));
        check.refuse(annotations.key_location(), cause, label, "move the large values to a ConfigMap");
    }
}

pub fn labels(check: Validator<'_>, labels: Field<'_>) {
    for (key, value) in labels.entries() {
        check.key_format((key, value), "label key", StringFormat::LabelKey);
        check.format(value, "label value", StringFormat::LabelValue);
    }
}

pub fn selector(check: Validator<'_>, selector: Field<'_>) {
    labels(check, selector.get("matchLabels"));
    for expression in selector.get("matchExpressions").items() {
        requirement(check, expression, &SET_OPERATORS);
        if let Some(check) = check.releases(26..) {
            for value in expression.get("values").items() {
                check.format(value, "label value", StringFormat::LabelValue);
            }
        }
    }
}

/// One item of `matchExpressions`. The caller checks the format of its values.
pub fn requirement(check: Validator<'_>, expression: Field<'_>, operators: &[&str]) {
    check.require(expression, "key", "an expression");
    check.format(expression.get("key"), "label key", StringFormat::LabelKey);
    check.require_with(expression, "operator", "an expression", "such as `operator: In`");
    check.one_of(expression, "operator", operators);

    let (operator, values) = (expression.get("operator"), expression.get("values"));
    if !operators.contains(&operator.text()) || check.is_malformed(expression) || check.is_malformed(values) {
        return;
    }
    let (fault, help) = match (operator.text(), values.items().len()) {
        ("In", 0) if !check.is_misplaced("values") => {
            ("needs values", "list the `values`, or use `Exists` to allow any")
        }
        ("NotIn", 0) if !check.is_misplaced("values") => ("needs values", "list the `values`, or use `DoesNotExist`"),
        ("Exists", 1..) => ("takes no values", "remove `values`, or use `In` to match them"),
        ("DoesNotExist", 1..) => ("takes no values", "remove `values`, or use `NotIn` to exclude them"),
        ("Gt" | "Lt", 0 | 2..) => ("takes exactly one value", "give `values` one whole number, in quotes"),
        _ => return,
    };
    let place = if values.exists() { values.key_location() } else { operator.location() };
    let cause = format!("the operator {} {fault}", quoted(operator.text()));
    check.kind(FieldErrorKind::InvalidSelector).refuse(place, cause, format!("`{}` {fault}", operator.text()), help);
}

/// Refuses a name of more than `most` characters.
pub fn name_length(check: Validator<'_>, most: usize, why: &str) {
    let name = check.object.at("metadata.name");
    let length = name.text().len();
    if length > most {
        let (cause, label) = (format!("its name has {length} characters"), format!("the most is {most}"));
        check.kind(FieldErrorKind::InvalidName).refuse(name.location(), cause, label, format!("shorten it: {why}"));
    }
}
