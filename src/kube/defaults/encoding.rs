//! What becomes of a manifest on its way through Kubernetes' Go types: empty values go, and
//! quantities get their canonical spelling.

use crate::kube::Quantity;
use crate::kube::cel::{CelValue, Data};

/// Maps whose keys are the user's own, and whose values stay even when empty.
const TEXT_MAPS: [&str; 10] = [
    "annotations",
    "binaryData",
    "data",
    "labels",
    "matchLabels",
    "nodeSelector",
    "options",
    "parameters",
    "stringData",
    "volumeAttributes",
];
const QUANTITY_FIELDS: [&str; 2] = ["divisor", "sizeLimit"];
const QUANTITY_MAPS: [&str; 3] = ["limits", "overhead", "requests"];
/// Numbers and booleans that are not pointers in Go, and so can't tell zero from absent.
const ZERO_IS_ABSENT: [&str; 19] = [
    "chapAuthDiscovery",
    "chapAuthSession",
    "failureThreshold",
    "hostIPC",
    "hostNetwork",
    "hostPID",
    "hostPort",
    "initialDelaySeconds",
    "minReadySeconds",
    "partition",
    "paused",
    "periodSeconds",
    "readOnly",
    "sslEnabled",
    "stdin",
    "stdinOnce",
    "successThreshold",
    "timeoutSeconds",
    "tty",
];
/// Fields whose empty value is kept, each after the key of the object that holds it.
const EMPTY_IS_KEPT: [(&str, &str); 8] = [
    ("azureDisk", "readOnly"),
    ("csi", "readOnly"),
    ("httpHeaders", "value"),
    ("options", "value"),
    ("rollingUpdate", "partition"),
    ("spec", "storageClassName"),
    ("spec", "volumeAttributesClassName"),
    ("sysctls", "value"),
];

pub fn encode(object: &mut CelValue) {
    encode_fields("", object);
}

/// Whether the field of this name is a quantity, or a map of quantities.
pub fn holds_quantities(key: &str) -> bool {
    QUANTITY_FIELDS.contains(&key) || QUANTITY_MAPS.contains(&key)
}

fn encode_field(key: &str, value: &mut CelValue) {
    if let Some(items) = value.items_mut() {
        for item in items {
            encode_fields(key, item);
        }
        return;
    }
    let is_text_map = TEXT_MAPS.contains(&key);
    if QUANTITY_FIELDS.contains(&key) {
        respell(value, |quantity| quantity);
    } else if is_text_map || QUANTITY_MAPS.contains(&key) {
        for entry in value.children() {
            if !is_text_map {
                respell(entry, Quantity::rounded_to_millis);
            } else if entry.is_null() {
                *entry = CelValue::from("").at(entry.origin);
            }
        }
    } else {
        encode_fields(key, value);
    }
}

fn encode_fields(parent: &str, object: &mut CelValue) {
    let Some(entries) = object.entries_mut() else { return };
    entries.retain_mut(|(key, value)| {
        let key = key.as_str().unwrap_or_default();
        encode_field(key, value);
        match &value.data {
            Data::Null => false,
            _ if EMPTY_IS_KEPT.contains(&(parent, key)) => true,
            Data::Str(text) => !text.is_empty(),
            Data::List(items) => !items.is_empty(),
            Data::Map(map) => !map.entries.is_empty() || !(TEXT_MAPS.contains(&key) || QUANTITY_MAPS.contains(&key)),
            Data::Bool(false) | Data::Int(0) => !ZERO_IS_ABSENT.contains(&key),
            _ => true,
        }
    });
}

fn respell(value: &mut CelValue, round: fn(Quantity) -> Quantity) {
    let text = match &value.data {
        Data::Str(text) => text.trim().to_owned(),
        Data::Int(number) => number.to_string(),
        Data::Double(number) => number.to_string(),
        _ => return,
    };
    if let Some(quantity) = Quantity::parse(&text) {
        *value = CelValue::from(round(quantity).canonical(&text)).at(value.origin);
    }
}
