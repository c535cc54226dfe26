//! Which fields of an object are yet to be filled in, and which of those a workload's verdict depends on.
//! `syntax::placeholder` recognises the text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::Object;
use crate::syntax::yaml::Field;
use crate::syntax::{Span, placeholder};

/// The fields at and below which a value decides where, and how many, pods run.
const PLACEMENT_FIELDS: [&str; 20] = [
    "affinity",
    "claimName",
    "completions",
    "hostNetwork",
    "hostPort",
    "nodeName",
    "nodeSelector",
    "overhead",
    "parallelism",
    "priority",
    "priorityClassName",
    "replicas",
    "resourceClaims",
    "resources",
    "runtimeClassName",
    "schedulerName",
    "storageClassName",
    "suspend",
    "tolerations",
    "topologySpreadConstraints",
];

/// The keys of these maps are the user's own, so one that is called `replicas` decides nothing.
const FREE_FORM_MAPS: [&str; 3] = ["annotations", "labels", "matchLabels"];

/// A key or a value that holds a placeholder.
pub struct PlaceholderUse {
    pub span: Span,
    pub decides_placement: bool,
}

pub fn find_all(object: &Object) -> Vec<PlaceholderUse> {
    let mut found = Vec::new();
    collect(object.root(), false, &mut found);
    // An object that is named by a `{{ tag }}` is a template that nobody rendered, and kubectl refuses it.
    let name = object.name_field();
    if placeholder::find(name.text()).is_some_and(|found| found.starts_with("{{")) {
        found.retain(|used| used.span != name.span());
    }
    found
}

impl Object {
    /// For an object that makes no pods: the keys and values that something fills in before it is applied. Any blank
    /// counts, and so does a reference to a store of secrets.
    pub fn unfilled_spans(&self) -> Vec<Span> {
        let mut found = Vec::new();
        collect_unfilled("", self.root(), &mut found);
        if self.kind == "Secret" {
            let values = self.at("data").entries().map(|(_, value)| value);
            found.extend(values.filter(|value| encodes_reference(value.text())).map(|value| value.span()));
        }
        if self.is_encrypted_by_sops() {
            found.extend([self.at("sops").key_span(), self.at("sops").span()]);
        }
        found
    }

    /// Its `sops` field is removed as it is decrypted.
    pub fn is_encrypted_by_sops(&self) -> bool {
        self.at("sops.mac").is_set() || self.at("sops.version").is_set()
    }
}

/// As argocd-vault-plugin, vals, SOPS or Bank-Vaults write it. Bank-Vaults' `vault:` needs a path after it, so that an
/// image's name does not count.
fn names_secret(text: &str) -> bool {
    let is_of_vault = text.strip_prefix(">>").unwrap_or(text).starts_with("vault:") && text.contains(['#', '/']);
    let has_mark = text.contains(['<', '[']) && (text.contains("<path:") || text.contains("ENC["));
    has_mark || text.starts_with("ref+") || is_of_vault
}

/// Kustomize and Helm encode a reference like any other value.
fn encodes_reference(encoded: &str) -> bool {
    let bytes = BASE64_STANDARD.decode(encoded.split_whitespace().collect::<String>()).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    names_secret(&text) || placeholder::find(&text) == Some(text.trim())
}

fn collect_unfilled(key: &str, field: Field<'_>, found: &mut Vec<Span>) {
    let is_unfilled = |text: &str| placeholder::is_in(text) || placeholder::has_blank(text) || names_secret(text);
    if is_unfilled(key) {
        found.push(field.key_span());
    }
    if is_unfilled(field.text()) || is_blank_name(key, field.text()) {
        found.push(field.span());
    }
    field.items().for_each(|item| collect_unfilled("", item, found));
    field.entries().for_each(|(key, value)| collect_unfilled(key, value, found));
}

fn collect(field: Field<'_>, decides_placement: bool, found: &mut Vec<PlaceholderUse>) {
    note(field.text(), field.span(), decides_placement, found);
    for item in field.items() {
        collect(item, decides_placement, found);
    }
    for (key, value) in field.entries() {
        note(key, value.key_span(), decides_placement, found);
        if !decides_placement && is_blank_name(key, value.text()) {
            found.push(PlaceholderUse { span: value.span(), decides_placement });
        }
        if decides_placement || !FREE_FORM_MAPS.contains(&key) {
            collect(value, decides_placement || PLACEMENT_FIELDS.contains(&key), found);
            continue;
        }
        let are_labels = key != "annotations";
        for (key, value) in value.entries() {
            if are_labels && placeholder::has_blank(value.text()) {
                found.push(PlaceholderUse { span: value.span(), decides_placement });
            }
            note(key, value.key_span(), false, found);
            note(value.text(), value.span(), false, found);
        }
    }
}

/// Whether a person is meant to fill in a name or a port, as in `<your-account>` or `KSA_NAME`.
fn is_blank_name(key: &str, text: &str) -> bool {
    let is_bare_word = (matches!(key, "namespace" | "serviceAccountName") && text.contains('_'))
        || (key == "containerPort" && text.contains("PORT"));
    if is_bare_word && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_') {
        return true;
    }
    placeholder::has_blank(text)
        && (matches!(key, "key" | "name" | "namespace" | "port" | "serviceAccount")
            || key.ends_with("Name")
            || key.ends_with("Port"))
}

/// A blank such as `<your-pool>` also counts wherever it leaves the placement open.
fn note(text: &str, span: Span, decides_placement: bool, found: &mut Vec<PlaceholderUse>) {
    if placeholder::is_in(text) || (decides_placement && placeholder::has_blank(text)) {
        found.push(PlaceholderUse { span, decides_placement });
    }
}
