//! What each plugin gives the nodes that pass every filter.

use std::cmp::Reverse;

use serde::Serialize;

use super::node_group::{NodeGroup, grouped};
use crate::scheduler::{NodeId, Slots, View};
use crate::syntax::order::Order;

#[derive(Default, Serialize)]
pub struct Scores {
    /// Without those that skip the pod.
    pub plugins: Vec<ScorePlugin>,
    /// The best first.
    pub nodes: Vec<NodeScores>,
    /// The scheduler stops looking once it has found so many nodes that fit, if more do.
    pub sampled: Option<usize>,
}

#[derive(Serialize)]
pub struct ScorePlugin {
    pub name: String,
    pub weight: i64,
}

#[derive(Serialize)]
pub struct NodeScores {
    #[serde(flatten)]
    pub nodes: NodeGroup,
    /// By plugin, from 0 to 100.
    pub scores: Vec<i64>,
    pub total: i64,
}

impl Scores {
    /// Empty where the pod has no choice of nodes.
    pub fn new(view: View<'_, '_>, slot: u32) -> Self {
        let (profile, pod_set) = (view.prefilter.profile, view.prefilter.pod_set);
        let feasible: Vec<NodeId> = view.feasible(slot).collect();
        if feasible.is_empty() || matches!(pod_set.slots, Slots::Pinned(_)) || pod_set.pod.node_name.is_some() {
            return Self::default();
        }
        let each = profile.scores.iter().filter_map(|&(score, weight)| {
            Some((ScorePlugin { name: score.name(), weight }, view.scores(score, &feasible)?))
        });
        let (plugins, columns): (Vec<ScorePlugin>, Vec<Vec<i64>>) = each.unzip();
        let totals = view.totals(&feasible);
        let key = |index: usize| (totals[index], columns.iter().map(|column| column[index]).collect::<Vec<_>>());
        let groups = grouped(feasible.iter().enumerate().map(|(index, &node)| (key(index), node)));
        let scored = |((total, scores), nodes): (_, Vec<NodeId>)| NodeScores {
            nodes: NodeGroup::new(view.snapshot, &nodes),
            scores,
            total,
        };
        let mut nodes: Vec<NodeScores> = groups.into_iter().map(scored).collect();
        nodes.order_by_key(|scored| Reverse(scored.total));
        let enough = profile.nodes_to_find(view.snapshot.nodes.count());
        let sampled = if enough < feasible.len() { Some(enough) } else { None };
        Self { plugins, nodes, sampled }
    }
}
