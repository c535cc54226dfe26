//! The nodes that a selector or a toleration matches, in words.

use std::collections::{BTreeMap, BTreeSet};

use super::cluster_facts::ClusterFacts;
use super::node_question::NodeQuestion;
use crate::kube::{Node, NodeTerm, Requirement, Sym, Toleration};
use crate::scheduler::scale_up::may_meet;
use crate::syntax::words::{all_of, count};

/// Further pools and taints are only counted.
const MOST_LINES: usize = 10;

/// A heading, and the lines under it.
pub fn matching_nodes(question: &NodeQuestion, cluster: &ClusterFacts) -> Vec<String> {
    match question {
        NodeQuestion::Selector(terms) => selected(terms, cluster),
        NodeQuestion::Tolerations(tolerations) => tolerated(tolerations, cluster),
        NodeQuestion::Unfilled => vec!["The nodes that this matches depend on a value that is filled in later".into()],
    }
}

fn selected(terms: &[NodeTerm], cluster: &ClusterFacts) -> Vec<String> {
    let inventory = &cluster.inventory;
    let is_open = |node: &Node, it: &Requirement| node.source.leaves_open(it.key);
    let meets = |node: &Node, term: &NodeTerm| {
        term.matches(node.name, &node.labels) && !term.expressions.iter().any(|it| is_open(node, it))
    };
    let may_match = |node: &&Node| {
        let may_hold = |it: &Requirement| it.matches(&node.labels) || is_open(node, it);
        let has_name =
            |term: &NodeTerm| node.source.is_pool || term.fields.iter().all(|it| it.accepts(Some(node.name)));
        terms.iter().any(|term| !term.is_empty() && term.expressions.iter().all(may_hold) && has_name(term))
    };
    let (matching, open): (Vec<&Node>, Vec<&Node>) =
        inventory.nodes.iter().filter(may_match).partition(|node| terms.iter().any(|term| meets(node, term)));

    let written = |term: &NodeTerm| {
        term.expressions.iter().chain(&term.fields).map(ToString::to_string).collect::<Vec<_>>().join(",")
    };
    let selector = terms.iter().map(written).collect::<Vec<_>>().join(" or ");
    let (total, files) = (count(inventory.nodes.len(), "node"), inventory.name());
    let mut lines = vec![format!("{selector} matches {} of {total} in {files}", matching.len())];

    let mut by_pool: BTreeMap<Option<Sym>, Vec<Sym>> = BTreeMap::new();
    matching.iter().for_each(|node| by_pool.entry(node.pool).or_default().push(node.name));
    let of_pool = |(pool, names): (Option<Sym>, Vec<Sym>)| match pool {
        Some(pool) => format!("Pool {pool}: {}", all_of(names)),
        None => all_of(names),
    };
    lines.extend(shortened(by_pool.into_iter().map(of_pool).collect(), "more pool"));
    let taints: BTreeSet<_> = matching.iter().flat_map(|node| &node.taints).collect();
    if !taints.is_empty() {
        lines.push(format!("Taints among them: {}", all_of(taints)));
    }
    let cordoned: Vec<Sym> = matching.iter().filter(|node| node.cordoned).map(|node| node.name).collect();
    if !cordoned.is_empty() {
        lines.push(format!("Cordoned: {}", all_of(cordoned)));
    }
    if !open.is_empty() {
        lines.push(format!("The inventory does not say whether it matches {}", count(open.len(), "other node")));
    }
    let pools = cluster.growing_pools().filter(|pool| terms.iter().any(|term| may_meet(pool, term)));
    let pools: BTreeSet<Sym> = pools.map(|pool| pool.group).collect();
    if !pools.is_empty() {
        lines.push(format!("Pools that may add such nodes: {}", all_of(pools)));
    }
    lines.extend(undescribed_nodes(cluster));
    lines
}

fn tolerated(tolerations: &[Toleration], cluster: &ClusterFacts) -> Vec<String> {
    let (files, all) = (cluster.inventory.name(), cluster.taints());
    let mut lines = Vec::new();
    for (taint, holders) in all.iter().filter(|(taint, _)| tolerations.iter().any(|it| it.tolerates(taint))) {
        let names = if holders.nodes.is_empty() { String::new() } else { format!(": {}", all_of(&holders.nodes)) };
        lines.push(format!("{taint} {}{names}", holders.in_words()));
    }
    let heading = format!("This tolerates {} of {} in {files}", lines.len(), count(all.len(), "taint"));
    if lines.is_empty() && !all.is_empty() {
        lines.push(format!("The nodes have {}", all_of(all.keys())));
    }
    [heading].into_iter().chain(shortened(lines, "more taint")).chain(undescribed_nodes(cluster)).collect()
}

fn shortened(mut lines: Vec<String>, noun: &str) -> Vec<String> {
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES).len();
        lines.push(format!("And {}", count(rest, noun)));
    }
    lines
}

fn undescribed_nodes(cluster: &ClusterFacts) -> Option<String> {
    cluster.inventory.provisioners().first()?;
    Some("The cluster may also get nodes that the inventory does not describe".to_owned())
}
