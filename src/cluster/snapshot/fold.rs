//! Alike nodes folded into pools, and their pods renamed to match.
//!
//! No name that a cloud or a controller made up is left, so the result is the same after a node
//! has been replaced by one like it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::export::{Export, name_of};
use crate::cluster::node_facts::{is_per_node_label, is_temporary, pool_of};
use crate::cluster::platform::{PLATFORMS, google, is_provider_id};
use crate::kube::{HOSTNAME, Labels, Quantity, Sym, Taint, ZONE};
use crate::syntax::order::Order;

struct FoldedNode {
    name: String,
    zone: Option<String>,
    /// Its pods, without the names that change.
    pods: Vec<String>,
}

/// What alike nodes share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FoldKey {
    pool: Option<Sym>,
    labels: Labels,
    taints: Vec<Taint>,
    allocatable: Vec<(String, String)>,
    has_zone: bool,
    /// Its CSINode's `spec`.
    drivers: String,
}

impl Export {
    pub fn fold_into_pools(&mut self) {
        fold(self);
    }
}

fn fold(snapshot: &mut Export) {
    let mut pods_by_node: FxHashMap<&str, Vec<String>> = FxHashMap::default();
    let mut drivers = FxHashMap::default();
    for object in &snapshot.objects {
        match (object["kind"].as_str(), object["spec"]["nodeName"].as_str()) {
            (Some("Pod"), Some(node)) => {
                pods_by_node.entry(node).or_default().push(renamed_pod(object, node, "").to_string())
            }
            (Some("CSINode"), _) => drop(drivers.insert(name_of(object), object["spec"].to_string())),
            _ => {}
        }
    }
    let named = named_elsewhere(&snapshot.objects);
    let mut groups: BTreeMap<FoldKey, Vec<FoldedNode>> = BTreeMap::new();
    let mut taken = BTreeSet::new();
    let (mut plugins, mut service) = (BTreeSet::<&str>::new(), None);
    for node in snapshot.objects.iter().filter(|object| object["kind"] == "Node") {
        let (name, labels) = (name_of(node), &node["metadata"]["labels"]);
        let is_named = named.contains(name) || labels[HOSTNAME].as_str().is_some_and(|host| named.contains(host));
        let shape = if is_named { None } else { shape(node, drivers.remove(name).unwrap_or_default()) };
        let Some(shape) = shape else {
            taken.extend(pool_of(&read_labels(labels)).map(|pool| pool.to_string()));
            taken.extend(name.rsplit_once('-').map(|(prefix, _)| prefix.to_owned()));
            continue;
        };
        let facts = [&node["spec"]["providerID"], &node["status"]["nodeInfo"]["kubeletVersion"]].map(Value::as_str);
        // A pool has no provider ID or kubelet version, so what only those show must be stated.
        if !PLATFORMS.iter().any(|platform| shape.labels.iter().any(|(key, _)| platform.sets_label(&key))) {
            for fact in facts.into_iter().flatten() {
                for platform in PLATFORMS.iter().filter(|platform| platform.is_marked_in(fact)) {
                    if is_provider_id(fact) {
                        plugins.extend(platform.admission_plugins);
                    } else {
                        service = Some(platform.service.to_lowercase());
                    }
                }
            }
        }
        if name.starts_with(google::AUTOPILOT_NODES) {
            service = Some(google::AUTOPILOT.to_owned());
        }
        let mut pods = pods_by_node.remove(name).unwrap_or_default();
        pods.order();
        let zone = labels[ZONE].as_str().map(str::to_owned);
        groups.entry(shape).or_default().push(FoldedNode { name: name.to_owned(), zone, pods });
    }
    let stated = snapshot.header.get("pools").and_then(Value::as_array).cloned().unwrap_or_default();
    taken.extend(stated.iter().filter_map(|pool| pool["name"].as_str().map(str::to_owned)));
    let (pools, new_names) = pools(&groups, taken);
    if let Some(service) = service {
        snapshot.header.entry("platform").or_insert(json!(service));
    } else if !plugins.is_empty() {
        snapshot.header.entry("admissionPlugins").or_insert(json!(plugins));
    }
    snapshot.header.insert("pools".to_owned(), stated.into_iter().chain(pools).collect());
    rename(&mut snapshot.objects, &new_names);
}

fn read_labels(labels: &Value) -> Labels {
    let pairs = labels.as_object().into_iter().flatten();
    pairs.filter_map(|(key, value)| Some((key.into(), value.as_str()?.into()))).collect()
}

/// `None` for a node that no pool can describe.
fn shape(node: &Value, drivers: String) -> Option<FoldKey> {
    let all = read_labels(&node["metadata"]["labels"]);
    let pool = pool_of(&all);
    let taints = node["spec"]["taints"].as_array().into_iter().flatten().filter_map(|taint| {
        let text = |key| taint[key].as_str().unwrap_or_default();
        Taint::parse(&format!("{}={}:{}", text("key"), text("value"), text("effect")))
    });
    let (temporary, mut taints): (Vec<_>, Vec<_>) = taints.partition(is_temporary);
    taints.order();
    let is_unhealthy =
        !temporary.is_empty() || node["spec"]["unschedulable"] == true || node["status"]["conditions"].is_array();
    // Nothing is known to replace a node that is in no pool.
    if is_unhealthy && pool.is_none() {
        return None;
    }
    let amounts = node["status"]["allocatable"].as_object()?.iter().filter_map(|(name, amount)| {
        let amount = Quantity::parse(&amount.as_str().map_or_else(|| amount.to_string(), str::to_owned))?;
        let is_kept = amount > Quantity::ZERO || name == "pods";
        if is_kept { Some((name.clone(), rounded(name, amount).to_string())) } else { None }
    });
    let labels = all.iter().filter(|&(key, value)| key != ZONE && !is_per_node_label(key, value, name_of(node)));
    Some(FoldKey {
        pool,
        labels: labels.collect(),
        taints,
        allocatable: amounts.collect(),
        has_zone: all.get(ZONE).is_some(),
        drivers,
    })
}

/// Machines of one type differ by a few KiB. Rounding up can cause no false error.
fn rounded(resource: &str, amount: Quantity) -> Quantity {
    const MIB: i64 = 1 << 20;
    match resource {
        "memory" | "ephemeral-storage" => Quantity::from_units(amount.units().saturating_add(MIB - 1) / MIB * MIB),
        _ => amount,
    }
}

/// All text that may tie an object to one node: a local volume, a device, a selector.
fn named_elsewhere(objects: &[Value]) -> BTreeSet<&str> {
    let mut named = BTreeSet::new();
    for object in objects {
        let spec = &object["spec"];
        let places = match object["kind"].as_str().unwrap_or_default() {
            "PersistentVolume" => vec![&spec["nodeAffinity"]],
            "CSIStorageCapacity" => vec![&object["nodeTopology"]],
            "ResourceSlice" => vec![spec],
            "ResourceClaim" => vec![&object["status"]["allocation"]],
            "PersistentVolumeClaim" if spec["volumeName"].is_null() => vec![&object["metadata"]["annotations"]],
            "Pod" if owner_kind(object) == Some("DaemonSet") => Vec::new(),
            "Pod" => vec![&spec["nodeSelector"], &spec["affinity"]["nodeAffinity"]],
            _ => ["nodeName", "nodeSelector", "affinity"].iter().map(|key| &spec["template"]["spec"][key]).collect(),
        };
        places.into_iter().for_each(|place| collect_text(place, &mut named));
    }
    named
}

fn collect_text<'a>(value: &'a Value, found: &mut BTreeSet<&'a str>) {
    match value {
        Value::String(text) => drop(found.insert(text)),
        Value::Array(items) => items.iter().for_each(|item| collect_text(item, found)),
        Value::Object(entries) => entries.values().for_each(|item| collect_text(item, found)),
        _ => {}
    }
}

/// The pools in the short form, and the name that each node has in its pool.
fn pools(
    groups: &BTreeMap<FoldKey, Vec<FoldedNode>>,
    mut taken: BTreeSet<String>,
) -> (Vec<Value>, BTreeMap<String, String>) {
    let parts: Vec<_> = groups
        .iter()
        .flat_map(|(shape, members)| order_by_zone(members).into_iter().map(move |part| (shape, part)))
        .collect();
    let base = |shape: &FoldKey| shape.pool.map_or("nodes", |pool| pool.as_str());
    let mut seen = BTreeSet::new();
    taken.extend(parts.iter().map(|(shape, _)| base(shape)).filter(|name| !seen.insert(*name)).map(str::to_owned));
    let (mut pools, mut new_names) = (Vec::new(), BTreeMap::new());
    for (shape, members) in parts {
        let mut names =
            std::iter::once(base(shape).to_owned()).chain((1..).map(|part| format!("{}.{part}", base(shape))));
        let name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        new_names
            .extend(members.iter().zip(1..).map(|(member, number)| (member.name.clone(), format!("{name}-{number}"))));
        let mut seen = BTreeSet::new();
        let zones: Vec<_> =
            members.iter().filter_map(|member| member.zone.as_ref()).filter(|zone| seen.insert(*zone)).collect();
        let labels: Map<_, _> =
            shape.labels.iter().map(|(key, value)| (key.to_string(), json!(value.as_str()))).collect();
        let taints: Vec<_> = shape.taints.iter().map(Taint::to_string).collect();
        let allocatable: Map<_, _> =
            shape.allocatable.iter().map(|(name, amount)| (name.clone(), json!(amount))).collect();
        let mut pool = json!({
            "name": name, "count": members.len(), "zones": zones,
            "labels": labels, "taints": taints, "allocatable": allocatable,
        });
        if let Value::Object(fields) = &mut pool {
            fields.retain(|_, value| *value != json!([]) && *value != json!({}));
        }
        pools.push(pool);
    }
    (pools, new_names)
}

/// The members in the order in which a pool assigns its nodes to zones. Where the zones are too
/// uneven for that, each zone is a pool.
fn order_by_zone(members: &[FoldedNode]) -> Vec<Vec<&FoldedNode>> {
    let mut by_zone: BTreeMap<_, Vec<&FoldedNode>> = BTreeMap::new();
    members.iter().for_each(|member| by_zone.entry(&member.zone).or_default().push(member));
    let mut zones: Vec<_> = by_zone.into_values().collect();
    zones.iter_mut().for_each(|zone| zone.order_by_key(|member| &member.pods));
    let sizes = || zones.iter().map(Vec::len);
    let (fewest, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
    if most > fewest + 1 {
        return zones;
    }
    zones.order_by_key(|zone| std::cmp::Reverse(zone.len()));
    vec![(0..most).flat_map(|round| zones.iter().filter_map(move |zone| zone.get(round).copied())).collect()]
}

fn owner_kind(pod: &Value) -> Option<&str> {
    pod["metadata"]["ownerReferences"][0]["kind"].as_str()
}

/// Nothing refers to the pod by its name, which its controller made up.
fn has_generated_name(pod: &Value) -> bool {
    let mut volumes = pod["spec"]["volumes"].as_array().into_iter().flatten();
    let owns_claims = pod["spec"]["resourceClaims"].is_array() || volumes.any(|volume| volume["ephemeral"].is_object());
    matches!(owner_kind(pod), Some("ReplicaSet" | "ReplicationController" | "DaemonSet" | "Job")) && !owns_claims
}

/// The pod on the node's new name, and called after its owner.
fn renamed_pod(pod: &Value, node: &str, new_node: &str) -> Value {
    let mut pod = pod.clone();
    let metadata = &pod["metadata"];
    if has_generated_name(&pod) {
        pod["metadata"]["name"] = metadata["ownerReferences"][0]["name"].clone();
    } else if owner_kind(&pod) == Some("Node") {
        // A static pod is called after its node, which owns it.
        pod["metadata"]["name"] = json!(name_of(&pod).replace(node, new_node));
        replace_text(&mut pod["metadata"]["ownerReferences"], node, new_node);
        if let Some(hash) = pod.pointer_mut("/metadata/annotations/kubernetes.io~1config.mirror") {
            *hash = json!("");
        }
    }
    for path in ["/spec/nodeName", "/spec/affinity/nodeAffinity"] {
        if let Some(place) = pod.pointer_mut(path) {
            replace_text(place, node, new_node);
        }
    }
    pod
}

fn replace_text(value: &mut Value, old: &str, new: &str) {
    match value {
        Value::String(text) if text == old => *text = new.to_owned(),
        Value::Array(items) => items.iter_mut().for_each(|item| replace_text(item, old, new)),
        Value::Object(entries) => entries.values_mut().for_each(|item| replace_text(item, old, new)),
        _ => {}
    }
}

fn rename(objects: &mut Vec<Value>, new_names: &BTreeMap<String, String>) {
    let mut nameless = Vec::new();
    objects.retain_mut(|object| {
        let kind = object["kind"].as_str().unwrap_or_default();
        let node = if matches!(kind, "Node" | "CSINode") {
            name_of(object)
        } else {
            object["spec"]["nodeName"].as_str().unwrap_or_default()
        };
        match (kind, new_names.get_key_value(node)) {
            ("Node" | "VolumeAttachment", Some(_)) => return false,
            ("CSINode", Some((old, new))) => replace_text(&mut object["metadata"], old, new),
            ("Pod", Some((old, new))) if has_generated_name(object) => {
                nameless.push(renamed_pod(object, old, new));
                return false;
            }
            ("Pod", Some((old, new))) => *object = renamed_pod(object, old, new),
            ("PersistentVolumeClaim", _) if object["spec"]["volumeName"].is_string() => {
                if let Some(Value::Object(annotations)) = object.pointer_mut("/metadata/annotations") {
                    annotations.shift_remove("volume.kubernetes.io/selected-node");
                }
            }
            _ => {}
        }
        true
    });
    nameless.order_by_cached_key(Value::to_string);
    let mut numbers: FxHashMap<String, u32> = FxHashMap::default();
    for mut pod in nameless {
        let stem = format!("{}-{}", name_of(&pod), pod["spec"]["nodeName"].as_str().unwrap_or_default());
        let number = numbers.entry(format!("{}/{stem}", pod["metadata"]["namespace"])).or_default();
        *number += 1;
        pod["metadata"]["name"] = json!(format!("{stem}-{number}"));
        objects.push(pod);
    }
}
