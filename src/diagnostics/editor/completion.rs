//! What the cluster offers for the field that is being typed.

use std::collections::BTreeMap;

use super::cluster_facts::{ClusterFacts, Holders};
use crate::cluster::is_temporary;
use crate::kube::admission::SYSTEM_CLASSES;
use crate::kube::{Sym, Taint};
use crate::syntax::yaml::{Cursor, ITEM};

#[derive(Clone, Copy)]
enum Wanted {
    LabelKey,
    /// Of the key that the path ends in.
    LabelValue,
    /// Of the `key` beside it.
    ExpressionValue,
    Toleration,
    TaintKey,
    TaintValue,
    TaintEffect,
    Resource,
    NodeName,
    NameOf(&'static str),
}

/// The ends of the paths at which a value is completed. `*` is any key.
const VALUES: [(&[&str], Wanted); 22] = [
    (&["nodeSelector", "*"], Wanted::LabelValue),
    (&["nodeLabels", "*"], Wanted::LabelValue),
    (&["nodeSelectorTerms", ITEM, "matchExpressions", ITEM, "key"], Wanted::LabelKey),
    (&["nodeSelectorTerms", ITEM, "matchExpressions", ITEM, "values", ITEM], Wanted::ExpressionValue),
    (&["preference", "matchExpressions", ITEM, "key"], Wanted::LabelKey),
    (&["preference", "matchExpressions", ITEM, "values", ITEM], Wanted::ExpressionValue),
    (&["topologyKey"], Wanted::LabelKey),
    (&["tolerations", ITEM, "key"], Wanted::TaintKey),
    (&["tolerations", ITEM, "value"], Wanted::TaintValue),
    (&["tolerations", ITEM, "effect"], Wanted::TaintEffect),
    (&["nodeName"], Wanted::NodeName),
    (&["priorityClassName"], Wanted::NameOf("PriorityClass")),
    (&["runtimeClassName"], Wanted::NameOf("RuntimeClass")),
    (&["storageClassName"], Wanted::NameOf("StorageClass")),
    // What most charts call it in their values.
    (&["storageClass"], Wanted::NameOf("StorageClass")),
    (&["volumeAttributesClassName"], Wanted::NameOf("VolumeAttributesClass")),
    (&["deviceClassName"], Wanted::NameOf("DeviceClass")),
    (&["ingressClassName"], Wanted::NameOf("IngressClass")),
    (&["clusterQueue"], Wanted::NameOf("ClusterQueue")),
    (&["kueue.x-k8s.io/queue-name"], Wanted::NameOf("LocalQueue")),
    (&["kueue.x-k8s.io/priority-class"], Wanted::NameOf("WorkloadPriorityClass")),
    (&["metadata", "namespace"], Wanted::NameOf("Namespace")),
];

/// The same for a key, or for a whole mapping.
const KEYS: [(&[&str], Wanted); 6] = [
    (&["nodeSelector"], Wanted::LabelKey),
    (&["nodeLabels"], Wanted::LabelKey),
    (&["resources", "requests"], Wanted::Resource),
    (&["resources", "limits"], Wanted::Resource),
    (&["tolerations"], Wanted::Toleration),
    (&["tolerations", ITEM], Wanted::Toleration),
];

#[derive(Default)]
pub struct CompletionList {
    /// By their labels.
    pub items: BTreeMap<String, Completion>,
    pub are_keys: bool,
}

pub struct Completion {
    /// Where it is found.
    pub detail: String,
    /// Empty unless it is a whole mapping, and not only its label.
    pub entries: Vec<(&'static str, &'static str)>,
}

/// What any of the clusters offers. Where they differ, a detail names its inventory.
pub fn complete(cursor: &Cursor<'_>, clusters: &dyn Fn() -> Vec<ClusterFacts>) -> CompletionList {
    let is_here = |(end, _): &&(&[&str], Wanted)| {
        let same = |(step, wanted): (&&str, &&str)| step == wanted || (*wanted == "*" && *step != ITEM);
        end.len() <= cursor.path.len() && cursor.path.iter().rev().zip(end.iter().rev()).all(same)
    };
    let are_keys = cursor.is_key || (!cursor.follows_key && !VALUES.iter().any(|row| is_here(&row)));
    let rows = if are_keys { &KEYS[..] } else { &VALUES[..] };
    let mut completions = CompletionList { items: BTreeMap::new(), are_keys };
    let Some(&(_, wanted)) = rows.iter().find(is_here) else { return completions };
    let clusters = clusters();
    for cluster in &clusters {
        for (label, mut completion) in offered(wanted, cursor, cluster) {
            if clusters.len() > 1 {
                completion.detail += &format!(" in {}", cluster.inventory.name());
            }
            if let Some(earlier) = completions.items.get(&label) {
                completion.detail = format!("{}; {}", earlier.detail, completion.detail);
            }
            completions.items.insert(label, completion);
        }
    }
    completions
}

fn offered(wanted: Wanted, cursor: &Cursor<'_>, cluster: &ClusterFacts) -> BTreeMap<String, Completion> {
    let word = |label: &str, detail: String| (label.to_owned(), Completion { detail, entries: Vec::new() });
    let held = |all: BTreeMap<Sym, Holders>| all.iter().map(|(name, it)| word(name, it.in_words())).collect();
    let taints = || cluster.taints().into_iter().filter(|(taint, _)| !is_temporary(taint));
    let of_taints = |part: fn(&Taint) -> &'static str, key: Option<&str>| {
        let chosen = taints().filter(|(taint, _)| key.is_none_or(|key| taint.key == key) && !part(taint).is_empty());
        chosen.map(|(taint, it)| word(part(&taint), format!("{taint} {}", it.in_words()))).collect()
    };
    match wanted {
        Wanted::LabelKey => held(cluster.label_keys()),
        Wanted::LabelValue => held(cluster.label_values(cursor.path.last().copied().unwrap_or_default().into())),
        Wanted::ExpressionValue => held(cluster.label_values(cursor.nearby("key").unwrap_or_default().into())),
        Wanted::Resource => held(cluster.resources()),
        Wanted::TaintKey => of_taints(|taint| taint.key.as_str(), None),
        Wanted::TaintValue => of_taints(|taint| taint.value.as_str(), cursor.nearby("key")),
        Wanted::TaintEffect => of_taints(|taint| taint.effect.as_str(), cursor.nearby("key")),
        // The item has been begun.
        Wanted::Toleration if cursor.is_key || cursor.is_quoted || cursor.has_siblings => BTreeMap::new(),
        Wanted::Toleration => taints()
            .map(|(taint, it)| (taint.to_string(), Completion { detail: it.in_words(), entries: toleration(taint) }))
            .collect(),
        Wanted::NodeName => {
            let listed = cluster.inventory.nodes.iter().filter(|node| !node.source.is_pool);
            listed.map(|node| word(&node.name, "Node".to_owned())).collect()
        }
        Wanted::NameOf(kind) => {
            let built_in = if kind == "PriorityClass" { &SYSTEM_CLASSES[..] } else { &[] };
            let namespace = cursor.nearby("namespace");
            let is_in_reach = |own: Sym| own.is_empty() || namespace.is_none_or(|wanted| own == wanted);
            let listed = cluster.store.all(kind).map(|(id, _)| id).filter(|id| is_in_reach(id.namespace));
            let names = listed.map(|id| id.name.as_str()).chain(built_in.iter().copied());
            names.map(|name| word(name, kind.to_owned())).collect()
        }
    }
}

fn toleration(taint: Taint) -> Vec<(&'static str, &'static str)> {
    let (key, effect) = (("key", taint.key.as_str()), ("effect", taint.effect.as_str()));
    if taint.value.is_empty() {
        vec![key, ("operator", "Exists"), effect]
    } else {
        vec![key, ("operator", "Equal"), ("value", taint.value.as_str()), effect]
    }
}
