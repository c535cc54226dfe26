//! Objects cut down to the fields that are known to bear on scheduling.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::kinds::{ANNOTATIONS, CLASS_PARAMETERS, CONTAINER, DISKS, HARDENING, KINDS, Kind, METADATA, POD_SPEC};
use crate::cluster::node_facts::{condition_taint, system_fact};
use crate::cluster::platform::aws_network::PREFIX_DELEGATION;
use crate::syntax::order::Order;

/// The keys to keep of a mapping. One with no keys of its own is kept whole.
#[derive(Default)]
struct KeptFields(BTreeMap<&'static str, KeptFields>);

static KEPT: LazyLock<FxHashMap<&str, KeptFields>> =
    LazyLock::new(|| KINDS.iter().map(|kind| (kind.name, KeptFields::of(kind))).collect());

impl KeptFields {
    fn of(kind: &Kind) -> Self {
        let mut kept = Self::default();
        kept.add("apiVersion kind");
        kept.add(kind.fields);
        kept.under("metadata").add(METADATA);
        if kind.name == "PersistentVolume" {
            kept.under("spec").add(DISKS);
        }
        if let Some(path) = kind.pod {
            let pod = kept.under(path);
            pod.add("metadata.labels");
            pod.under("spec").add(POD_SPEC);
            pod.under("spec.volumes").add(DISKS);
            pod.under("spec.containers").add(CONTAINER);
            pod.under("spec.initContainers").add(CONTAINER);
            for holder in ["spec", "spec.containers", "spec.initContainers"] {
                pod.under(holder).add(HARDENING);
            }
        }
        kept
    }

    fn under(&mut self, path: &'static str) -> &mut Self {
        path.split('.').filter(|key| !key.is_empty()).fold(self, |kept, key| kept.0.entry(key).or_default())
    }

    fn add(&mut self, paths: &'static str) {
        for path in paths.split_whitespace() {
            self.under(path);
        }
    }

    /// Returns whether anything is left.
    fn apply(&self, value: &mut Value) -> bool {
        match value {
            Value::Object(entries) if !self.0.is_empty() => {
                entries.retain(|key, value| self.0.get(key.as_str()).is_some_and(|kept| kept.apply(value)));
                !entries.is_empty()
            }
            Value::Array(items) if !self.0.is_empty() => {
                items.retain_mut(|item| self.apply(item));
                !items.is_empty()
            }
            _ => self.0.is_empty() && !value.is_null(),
        }
    }
}

/// `None` for an object that has finished, and that its controller will delete.
pub fn object(kind: &Kind, mut object: Value) -> Option<Value> {
    if is_finished(kind, &object) {
        return None;
    }
    drop_annotations(&mut object);
    KEPT.get(kind.name)?.apply(&mut object);
    if let Some(path) = kind.pod {
        let pointer: String =
            path.split('.').chain(["spec"]).filter(|key| !key.is_empty()).flat_map(|key| ["/", key]).collect();
        if let Some(spec) = object.pointer_mut(&pointer) {
            tidy_pod_spec(spec);
        }
    }
    match kind.name {
        "Node" => tidy_node(&mut object),
        "Pod" => tidy_pod(&mut object),
        "StorageClass" => tidy_storage_class(&mut object),
        _ => {}
    }
    object.as_object_mut()?.retain(|_, value| !value.is_null() && !is_empty_mapping(value));
    object.sort_all_objects();
    Some(object)
}

/// A policy's parameter: its policy may read any field but the bookkeeping.
pub fn parameter(mut object: Value) -> Value {
    drop_annotations(&mut object);
    let mut kept = KeptFields::default();
    kept.add(METADATA);
    if let Some(entries) = object.as_object_mut() {
        entries.retain(|key, value| key != "status" && (key != "metadata" || kept.apply(value)));
    }
    object.sort_all_objects();
    object
}

fn is_finished(kind: &Kind, object: &Value) -> bool {
    let (status, is_owned) = (&object["status"], object["metadata"]["ownerReferences"].is_array());
    let has_ended = |condition: &Value| matches!(condition["type"].as_str(), Some("Complete" | "Failed"));
    match kind.name {
        "Pod" => matches!(status["phase"].as_str(), Some("Succeeded" | "Failed")),
        "ReplicaSet" => is_owned && object["spec"]["replicas"] == 0 && status["replicas"].as_u64().unwrap_or(0) == 0,
        "Job" => is_owned && status["conditions"].as_array().is_some_and(|all| all.iter().any(has_ended)),
        _ => false,
    }
}

/// At any depth, since templates have their own.
fn drop_annotations(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_annotations),
        Value::Object(entries) => {
            if let Some(Value::Object(metadata)) = entries.get_mut("metadata") {
                metadata.retain(|key, value| key != "annotations" || keep_known_annotations(value));
            }
            entries.values_mut().for_each(drop_annotations);
        }
        _ => {}
    }
}

fn keep_known_annotations(annotations: &mut Value) -> bool {
    let Some(entries) = annotations.as_object_mut() else { return false };
    entries.retain(|key, _| ANNOTATIONS.iter().any(|known| key.starts_with(known)));
    !entries.is_empty()
}

fn is_empty_mapping(value: &Value) -> bool {
    value.as_object().is_some_and(Map::is_empty)
}

/// Filters the list under `key`, and removes it if nothing is left.
pub fn retain(parent: &mut Value, key: &str, keep: impl FnMut(&Value) -> bool) {
    let Some(entries) = parent.as_object_mut() else { return };
    if let Some(Value::Array(items)) = entries.get_mut(key) {
        items.retain(keep);
        if items.is_empty() {
            entries.shift_remove(key);
        }
    }
}

fn tidy_pod(pod: &mut Value) {
    // A disruption budget counts the ready ones.
    retain(&mut pod["status"], "conditions", |condition| condition["type"] == "Ready");
    // The time marks a pod that a manifest may update.
    if let Some(metadata) = pod["metadata"].as_object_mut().filter(|metadata| metadata.contains_key("ownerReferences"))
    {
        metadata.shift_remove("creationTimestamp");
    }
}

fn tidy_storage_class(class: &mut Value) {
    // A server fills in `reclaimPolicy`, and older snapshots lack it. Only with it does an absent field mean "no".
    if class["allowVolumeExpansion"].is_null() && class["reclaimPolicy"].is_string() {
        class["allowVolumeExpansion"] = false.into();
    }
    for (key, value) in class.get_mut("parameters").and_then(Value::as_object_mut).into_iter().flatten() {
        if !CLASS_PARAMETERS.split_whitespace().any(|known| known == key) {
            *value = "${ left out }".into();
        }
    }
}

fn tidy_pod_spec(spec: &mut Value) {
    // Any node can mount a volume of which only the name is left.
    retain(spec, "volumes", |volume| volume.as_object().is_some_and(|entries| entries.len() > 1));
    for container in spec.get_mut("containers").and_then(Value::as_array_mut).into_iter().flatten() {
        // Any other variable may hold a secret.
        retain(container, "env", |it| {
            it["name"] == PREFIX_DELEGATION && (it["value"] == "true" || it["value"] == "false")
        });
    }
    for list in ["initContainers", "containers"] {
        let containers = spec.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        containers
            .filter_map(Value::as_object_mut)
            .for_each(|entries| entries.retain(|_, value| !is_empty_mapping(value)));
    }
}

fn tidy_node(node: &mut Value) {
    if let Some(Value::String(id)) = node.pointer_mut("/spec/providerID") {
        *id = system_fact(id).to_string();
    }
    let Some(status) = node.get_mut("status") else { return };
    retain(status, "conditions", |condition| {
        let [kind, status] = ["type", "status"].map(|key| condition[key].as_str().unwrap_or_default());
        condition_taint(kind, status).is_some()
    });
    let Some(status) = status.as_object_mut() else { return };
    if status.contains_key("allocatable") {
        status.shift_remove("capacity");
    }
    status.retain(|key, value| key != "nodeInfo" || value["kubeletVersion"] != "");
    // The kubelet reports these in no fixed order.
    for list in ["images", "conditions"] {
        let Some(Value::Array(items)) = status.get_mut(list) else { continue };
        let names = items.iter_mut().filter_map(|item| item.get_mut("names")?.as_array_mut());
        names.for_each(|names| names.order_by_cached_key(Value::to_string));
        items.order_by_cached_key(Value::to_string);
    }
}
