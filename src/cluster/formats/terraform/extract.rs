//! Copies the attributes that describe nodes out of a plan or a state. HashiCorp's "JSON Output Format" has the form.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::cluster::formats::parts::TerraformScope;
use crate::kube::Sym;
use crate::syntax::order::Order;
use crate::syntax::yaml::write;
use crate::syntax::{Error, SourceFile, limits};

/// What the extract has in place of a value.
pub const UNKNOWN: &str = "(known after apply)";
pub const SENSITIVE: &str = "(sensitive value)";

/// Attributes that are mappings of the user's, and so are kept whole.
const MAPPINGS: [&str; 2] = ["labels", "node_labels"];

/// Fields that are not listed here are skipped, and never held in memory.
#[derive(Deserialize)]
struct ShowOutput {
    format_version: Option<String>,
    #[serde(default)]
    errored: bool,
    #[serde(alias = "values")]
    planned_values: Option<Values>,
    resource_changes: Option<Vec<ResourceChange>>,
}

#[derive(Deserialize)]
struct Values {
    root_module: Option<Module>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Module {
    address: String,
    resources: Vec<Instance>,
    child_modules: Vec<Module>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Instance {
    pub address: String,
    #[serde(skip)]
    pub module: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub values: Value,
    mode: String,
    sensitive_values: Value,
    deposed_key: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ResourceChange {
    address: String,
    #[serde(rename = "type")]
    kind: String,
    deposed: Option<String>,
    change: Change,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Change {
    before: Option<ValuesBefore>,
    after_unknown: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ValuesBefore {
    name: Value,
    labels: Value,
    node_labels: Value,
    node_config: Value,
    node_group_name: Value,
    node_pool: Value,
    default_node_pool: Value,
}

pub struct Planned {
    /// As they will be after the apply, with a marker for each value that is unknown or sensitive.
    pub instances: Vec<Instance>,
    /// The type and the name that each resource has before the apply.
    pub earlier_names: Vec<(String, Value)>,
    pub scope: TerraformScope,
}

pub fn resources(file: &SourceFile) -> Result<Planned, Error> {
    let name = file.name();
    if file.size() as u64 > limits::TERRAFORM_BYTES {
        let limit = limits::TERRAFORM_BYTES >> 20;
        return Err(Error::new(format!(
            "{name} is larger than the limit of {limit} MiB for a Terraform plan or state"
        )));
    }
    // A wrapper may have printed lines before and after it.
    let text = file.text();
    let start = text.find('{').unwrap_or(0);
    let shown = ShowOutput::deserialize(&mut serde_json::Deserializer::from_str(&text[start..])).map_err(|error| {
        // The error's own words may quote the file.
        let line = error.line() + text[..start].matches('\n').count();
        let problem = if error.is_eof() { "it ends too early" } else { "it is not what Terraform prints" };
        Error::new(format!("cannot read {name}: {problem}, at line {line}, column {}", error.column()))
            .help("write it again with `terraform show -json`")
    })?;
    if shown.format_version.as_ref().is_some_and(|version| !version.starts_with("0.") && !version.starts_with("1.")) {
        return Err(Error::new(format!(
            "{name} has a `format_version` that is newer than 1, the last that kschedlint knows"
        )));
    }
    if shown.errored {
        return Err(Error::new(format!("{name} is of a plan that failed, so it may lack pools"))
            .help("fix what `terraform plan` reports"));
    }
    let changes = shown.resource_changes.unwrap_or_default();
    let current = changes.iter().filter(|change| change.deposed.is_none());
    let unknown: FxHashMap<&str, &Value> = current.map(|it| (it.address.as_str(), &it.change.after_unknown)).collect();
    let (mut instances, mut modules) = (Vec::new(), Vec::from_iter(shown.planned_values.and_then(|it| it.root_module)));
    while let Some(module) = modules.pop() {
        modules.extend(module.child_modules);
        for mut instance in module.resources.into_iter().filter(|it| it.deposed_key.is_none()) {
            mark(
                &mut instance.values,
                unknown.get(instance.address.as_str()).copied().unwrap_or(&Value::Null),
                UNKNOWN,
            );
            mark(&mut instance.values, &instance.sensitive_values, SENSITIVE);
            instance.module.clone_from(&module.address);
            instances.push(instance);
        }
    }
    instances.order_by(|one, other| one.address.cmp(&other.address));
    let scope = scope(&changes);
    let earlier_names = changes.into_iter().filter_map(|it| Some((it.kind, it.change.before?.name))).collect();
    Ok(Planned { instances, earlier_names, scope })
}

fn scope(changes: &[ResourceChange]) -> TerraformScope {
    let mut scope = TerraformScope::default();
    for ResourceChange { kind, change, .. } in changes {
        let Some(before) = &change.before else { continue };
        let inline = [&before.node_pool, &before.default_node_pool].into_iter().filter_map(Value::as_array).flatten();
        let mut names: Vec<&Value> = inline.map(|pool| &pool["name"]).chain([&before.node_group_name]).collect();
        if kind.ends_with("_node_pool") {
            names.push(&before.name);
        }
        scope.pools.extend(names.into_iter().filter_map(Value::as_str).map(Sym::from));
        let labels = [&before.labels, &before.node_labels, &before.node_config[0]["labels"]];
        scope.labels.extend(
            labels.into_iter().filter_map(Value::as_object).flat_map(Map::keys).map(|key| Sym::from(key.as_str())),
        );
    }
    scope
}

impl Instance {
    /// A block of this resource, as a resource of its own.
    pub fn part(&self, name: &str, kind: &str, values: Value) -> Self {
        Self { address: format!("{}.{name}", self.address), kind: kind.to_owned(), values, ..Self::default() }
    }

    /// Whether Terraform makes it, and does not only look it up.
    pub fn is_managed(&self) -> bool {
        self.mode != "data"
    }
}

/// `marks` has the shape of `value`, with `true` where the marker goes.
fn mark(value: &mut Value, marks: &Value, marker: &str) {
    match (marks, value) {
        (Value::Bool(true), value) => *value = marker.into(),
        (Value::Object(marks), Value::Object(entries)) => {
            for (key, marks) in marks {
                mark(entries.entry(key).or_insert(Value::Null), marks, marker);
            }
        }
        (Value::Array(marks), Value::Array(items)) => {
            items.resize(items.len().max(marks.len()), Value::Null);
            items.iter_mut().zip(marks).for_each(|(item, marks)| mark(item, marks, marker));
        }
        _ => {}
    }
}

/// The extract: for each resource whose type has kept attributes, its address, its type and those attributes.
pub fn text(instances: &[Instance], kept: impl Fn(&str) -> Option<&'static str>) -> String {
    let mut all = Map::new();
    for instance in instances.iter().filter(|instance| instance.is_managed()) {
        let Some(attributes) = kept(&instance.kind) else { continue };
        let paths: Vec<Vec<&str>> = attributes.split_whitespace().map(|path| path.split('.').collect()).collect();
        let mut entries = Map::from_iter([("type".to_owned(), instance.kind.as_str().into())]);
        if let Some(Value::Object(values)) =
            keep(&instance.values, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>())
        {
            entries.extend(values);
        }
        all.insert(instance.address.clone(), entries.into());
    }
    let mut text = String::new();
    write::document(&all.into(), &mut text);
    text
}

/// The parts of a block that the paths name. `None` if nothing is left.
fn keep(value: &Value, paths: &[&[&str]]) -> Option<Value> {
    let kept = match value {
        Value::Array(items) => items.iter().filter_map(|item| keep(item, paths)).collect(),
        Value::Object(entries) => {
            let mut kept = Map::new();
            for key in paths.iter().filter_map(|path| path.first().copied()) {
                let below: Vec<&[&str]> = paths.iter().filter_map(|path| path.strip_prefix(&[key])).collect();
                let inner = match entries.get(key) {
                    Some(Value::Object(labels)) if MAPPINGS.contains(&key) => {
                        let set = labels.iter().filter(|(_, value)| value.is_string());
                        keep_if_any(set.map(|(key, value)| (key.clone(), value.clone())).collect())
                    }
                    inner => inner.and_then(|inner| keep(inner, &below)),
                };
                kept.extend(inner.map(|inner| (key.to_owned(), inner)));
            }
            kept.into()
        }
        // Where a block should be, only a marker is kept.
        scalar if paths.iter().any(|path| path.is_empty()) || *scalar == UNKNOWN || *scalar == SENSITIVE => {
            scalar.clone()
        }
        _ => Value::Null,
    };
    keep_if_any(kept)
}

fn keep_if_any(value: Value) -> Option<Value> {
    let is_empty = match &value {
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
        scalar => scalar.is_null() || *scalar == "",
    };
    if is_empty { None } else { Some(value) }
}
