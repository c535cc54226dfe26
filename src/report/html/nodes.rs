//! The card of one node, or of a group of like nodes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::bars::{ResourceBar, colour};
use super::cards::Card;
use super::wording::PageText;
use crate::analysis::NodeMark;
use crate::diagnostics::picture::{DrawnNode, Panel};
use crate::kube::ObjectKey;
use crate::syntax::order::Order;
use crate::syntax::words::count;

/// How many owners of pods a card names, and how many more once it is opened.
const FIRST_OWNERS: usize = 4;
const MORE_OWNERS: usize = 24;
const MOST_TAINTS: usize = 3;

pub fn card(card: &Card, panel: &Panel, text: &PageText<'_>) -> Markup {
    let nodes: Vec<&DrawnNode> = card.nodes.iter().map(|&index| &panel.nodes[index]).collect();
    let Some(&first) = nodes.first() else { return Markup::default() };
    let mark = mark(first.mark);
    let instance_type = first.instance_type.filter(|&it| nodes.iter().all(|node| node.instance_type == Some(it)));
    let mut taints = first.taints.clone();
    taints.retain(|taint| nodes.iter().all(|node| node.taints.contains(taint)));
    let pods: u32 = nodes.iter().flat_map(|node| &node.residents).map(|resident| resident.pods).sum();
    html! {
        article class={ "node " (mark.unwrap_or_default()) } data-first=(card.first) data-nodes=(nodes.len()) {
            header {
                h5 { @if nodes.len() == 1 { (text.name(&first.name)) } @else { (count(nodes.len(), "node")) } }
                @if let Some(mark) = mark { " " span.mark { (mark) } }
            }
            @if first.mark != NodeMark::Lost {
                p.about {
                    @if let Some(name) = instance_type { (text.name(&name)) " · " }
                    (count(pods, "pod"))
                    @if first.allocatable.is_none() { " · size not stated" }
                    @if !taints.is_empty() { " · tainted:" }
                }
                @for taint in taints.iter().take(MOST_TAINTS) {
                    // A narrow card breaks the line before the effect.
                    p.taint { @for part in text.name(&taint.to_string()).split_inclusive(':') { (part) wbr; } }
                }
                @if taints.len() > MOST_TAINTS { p.taint { "and " (count(taints.len() - MOST_TAINTS, "more taint")) } }
                @for bar in ResourceBar::all(&nodes) { (bar.draw(text)) }
            }
            @if nodes.len() > 1 {
                div.cells aria-hidden="true" { @for node in &nodes { i class={ "f" (tenths(node)) } {} } }
            }
            (owners(&nodes, text))
        }
    }
}

fn mark(mark: NodeMark) -> Option<&'static str> {
    match mark {
        NodeMark::Listed => None,
        NodeMark::Cordoned => Some("cordoned"),
        NodeMark::Altered => Some("changed"),
        NodeMark::Drained => Some("drained"),
        NodeMark::Lost => Some("lost"),
        NodeMark::Grown => Some("autoscaled"),
        NodeMark::New => Some("new"),
    }
}

/// How full the node's fullest resource is.
fn tenths(node: &DrawnNode) -> u8 {
    let fullest = ResourceBar::all(&[node]).iter().filter_map(ResourceBar::percent).fold(0.0, f64::max);
    (fullest / 10.0).ceil().min(10.0) as u8
}

/// Names what the bars show in colour: the picture's workloads first, and those with the most pods first among them.
fn owners(nodes: &[&DrawnNode], text: &PageText<'_>) -> Markup {
    let mut totals: BTreeMap<(Option<usize>, ObjectKey, bool), u32> = BTreeMap::new();
    for resident in nodes.iter().flat_map(|node| &node.residents) {
        *totals.entry((resident.workload, resident.owner, resident.is_old)).or_default() += resident.pods;
    }
    let mut owners: Vec<_> = totals.into_iter().collect();
    owners.order_by_key(|&((workload, ..), pods)| (workload.is_none(), Reverse(pods)));
    let item = |&((workload, owner, is_old), pods): &((Option<usize>, ObjectKey, bool), u32)| {
        let name = html! { (text.name(&owner.name)) @if pods > 1 { " ×" (pods) } @if is_old { " (old)" } };
        html! {
            @match workload {
                Some(index) => li class=(colour(index)) { a href="#workloads" data-w=(index) { (name) } },
                None => li.others { (name) },
            }
        }
    };
    let (first, more) = owners.split_at(if nodes.len() > 1 { 0 } else { owners.len().min(FIRST_OWNERS) });
    html! {
        @if !first.is_empty() { ul.owners { @for owner in first { (item(owner)) } } }
        @if !more.is_empty() {
            details {
                summary { @if first.is_empty() { "What runs here" } @else { (more.len()) " more" } }
                ul.owners {
                    @for owner in more.iter().take(MORE_OWNERS) { (item(owner)) }
                    @if more.len() > MORE_OWNERS { li.quiet { "and " (more.len() - MORE_OWNERS) " more" } }
                }
            }
        }
    }
}
