//! The cluster autoscaler's status ConfigMap. Its form is in kubernetes/autoscaler, cluster-autoscaler/clusterstate/api.

use std::fmt::Write;
use std::sync::LazyLock;

use regex::Regex;

use crate::kube::Sym;
use crate::syntax::order::Order;
use crate::syntax::yaml::{self, Field, Value, YamlNode};
use crate::syntax::{Location, SourceFile, Span};

pub const STATUS_NAME: &str = "cluster-autoscaler-status";

pub struct NodeGroupStatus {
    /// As the cloud names it: an Auto Scaling group, a scale set, or the URL of an instance group.
    pub name: Sym,
    pub nodes: u32,
    pub min: u32,
    pub max: u32,
    /// Of the maximum.
    pub location: Location,
}

/// Reads `data.status`. `None` if it does not tell which node groups there are, as while the autoscaler starts.
pub fn node_groups(status: Field<'_>) -> Option<Vec<NodeGroupStatus>> {
    if status.text().contains("NodeGroups:") {
        return from_sentences(status);
    }
    let documents = yaml::embedded(status)?;
    let root = Field::root(status.file(), documents.first()?);
    if root.get("autoscalerStatus").text() != "Running" && root.get("nodeGroups").items().len() == 0 {
        return None;
    }
    // A count of zero may be left out.
    let count = |field: Field<'_>| if field.is_set() { u32::try_from(field.int()?).ok() } else { Some(0) };
    let group = |group: Field<'_>| {
        let (health, max) = (group.get("health").if_set()?, group.at("health.maxSize"));
        Some(NodeGroupStatus {
            name: group.get("name").name()?,
            nodes: count(health.at("nodeCounts.registered.total"))?,
            min: count(health.get("minSize"))?,
            max: count(max)?,
            location: if max.span() == status.span() { status.key_location() } else { max.location() },
        })
    };
    root.get("nodeGroups").items().map(group).collect()
}

/// The form before version 1.30, which is not YAML.
fn from_sentences(status: Field<'_>) -> Option<Vec<NodeGroupStatus>> {
    static GROUP: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"Name: +(\S+)\s+Health:.*?\bregistered=([0-9]+).*?minSize=([0-9]+), maxSize=([0-9]+)").ok()
    });
    let mut groups = Vec::new();
    for found in GROUP.as_ref()?.captures_iter(status.text()) {
        let (_, [name, nodes, min, max]) = found.extract();
        let (nodes, min, max) = (nodes.parse().ok()?, min.parse().ok()?, max.parse().ok()?);
        groups.push(NodeGroupStatus { name: name.into(), nodes, min, max, location: status.key_location() });
    }
    if groups.len() == status.text().matches("Name:").count() { Some(groups) } else { None }
}

/// The status with only the groups and their sizes, so that it stays the same from one snapshot to the next.
pub fn reduced_status(text: &str) -> String {
    let file = SourceFile::new(STATUS_NAME, None, String::new());
    let string = YamlNode::new(Value::Str(text.into()), Span::default());
    let Some(mut groups) = node_groups(Field::root(&file, &string)) else {
        return "autoscalerStatus: Initializing\n".to_owned();
    };
    groups.order_by_key(|group| group.name);
    let mut reduced = "autoscalerStatus: Running\nnodeGroups:\n".to_owned();
    for NodeGroupStatus { name, nodes, min, max, .. } in groups {
        let name = serde_json::Value::from(name.as_str());
        let health = format!("{{minSize: {min}, maxSize: {max}, nodeCounts: {{registered: {{total: {nodes}}}}}}}");
        let _ = writeln!(reduced, "- name: {name}\n  health: {health}");
    }
    reduced
}
