//! The objects that admission policies take as parameters.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::kinds::KINDS;

/// The parameters of one kind that bindings refer to.
pub struct ParameterKind {
    pub api_version: String,
    pub kind: String,
    references: Vec<Value>,
}

/// Never Secrets, nor the kinds that a snapshot lists anyway.
pub fn wanted(objects: &[Value]) -> Vec<ParameterKind> {
    let of_kind = |suffix: &'static str| {
        objects.iter().filter_map(move |object| Some((object["kind"].as_str()?.strip_suffix(suffix)?, object)))
    };
    // By "Validating" or "Mutating", and by name.
    let policies: FxHashMap<_, _> = of_kind("AdmissionPolicy")
        .map(|(family, policy)| ((family, policy["metadata"]["name"].as_str()), &policy["spec"]["paramKind"]))
        .collect();
    let mut references: BTreeMap<(&str, &str), Vec<Value>> = BTreeMap::new();
    for (family, binding) in of_kind("AdmissionPolicyBinding").map(|(family, binding)| (family, &binding["spec"])) {
        if let Some(parameter) = policies.get(&(family, binding["policyName"].as_str()))
            && let (Some(api_version), Some(kind)) = (parameter["apiVersion"].as_str(), parameter["kind"].as_str())
            && binding["paramRef"].is_object()
            && kind != "Secret"
            && KINDS.iter().all(|listed| listed.name != kind)
        {
            references.entry((api_version, kind)).or_default().push(binding["paramRef"].clone());
        }
    }
    let wanted = |((api_version, kind), references): ((&str, &str), _)| ParameterKind {
        api_version: api_version.to_owned(),
        kind: kind.to_owned(),
        references,
    };
    references.into_iter().map(wanted).collect()
}

impl ParameterKind {
    pub fn takes(&self, object: &Value) -> bool {
        let metadata = &object["metadata"];
        let refers = |reference: &Value| {
            let agrees = |key| reference[key].as_str().is_none_or(|text| text.is_empty() || metadata[key] == text);
            agrees("name") && agrees("namespace") && selects(&reference["selector"], &metadata["labels"])
        };
        object["kind"] == self.kind && self.references.iter().any(refers)
    }
}

fn selects(selector: &Value, labels: &Value) -> bool {
    let holds = |expression: &Value| {
        let value = &labels[expression["key"].as_str().unwrap_or_default()];
        let listed = expression["values"].as_array().is_some_and(|values| values.contains(value));
        match expression["operator"].as_str() {
            Some("In") => listed,
            Some("NotIn") => !listed,
            Some("Exists") => !value.is_null(),
            _ => value.is_null(),
        }
    };
    selector["matchLabels"].as_object().into_iter().flatten().all(|(key, value)| labels[key] == *value)
        && selector["matchExpressions"].as_array().into_iter().flatten().all(holds)
}
