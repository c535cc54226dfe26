//! What both `explain` and an editor's hover say.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::analysis::Outcome;
use crate::diagnostics::explain::{Explanation, Headroom, HeadroomLimit};
use crate::syntax::words::{all_of, count};

/// One line for each number of pods that a node has.
pub fn placed_pods(outcome: &Outcome, explanation: &Explanation, names_all: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut by_pods: BTreeMap<Reverse<(u32, u32)>, Vec<&str>> = BTreeMap::new();
    for (node, &pods) in &outcome.nodes {
        let running = explanation.running.get(node.as_str()).copied().unwrap_or(0);
        by_pods.entry(Reverse((pods, running))).or_default().push(node);
    }
    for (Reverse((pods, running)), nodes) in by_pods {
        let running = match running {
            0 => String::new(),
            _ if running == pods => " (running already)".to_owned(),
            _ => format!(" ({running} running already)"),
        };
        let nodes = match nodes.as_slice() {
            [only] => (*only).to_owned(),
            _ if names_all => format!("each of {}", nodes.join(", ")),
            _ => format!("each of {}", all_of(nodes)),
        };
        lines.push(format!("{}{running} on {nodes}", count(pods, "pod")));
    }
    lines
}

pub fn room(headroom: &Headroom, explanation: &Explanation) -> String {
    let more = if headroom.count == 0 { "No more replicas".to_owned() } else { count(headroom.count, "more replica") };
    let nodes = match (explanation.pools_grow, explanation.new_nodes.is_empty()) {
        (true, true) => " on the existing nodes",
        (true, false) => " on the existing and the new nodes",
        (false, _) => "",
    };
    match headroom.limit {
        HeadroomLimit::Nodes => format!("{more} would fit{nodes}, with no pod evicted."),
        HeadroomLimit::Quota => format!("{more} would fit within the ResourceQuota."),
        HeadroomLimit::NotReached if headroom.count == 0 => {
            "Unknown, because it has too many pods to simulate.".to_owned()
        }
        HeadroomLimit::NotReached => format!("At least {more} would fit."),
        HeadroomLimit::Unknown => {
            "Unknown, because the inventory states no resources for a node that it can use.".to_owned()
        }
    }
}
