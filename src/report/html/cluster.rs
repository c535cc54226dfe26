//! One cluster: the pods that have no node, and then each pool. Before and after stand side by side.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::bars::ResourceBar;
use super::cards::{Card, Grouping};
use super::nodes;
use super::wording::{PageText, verdict};
use crate::analysis::{NodeMark, Verdict};
use crate::diagnostics::picture::{DrawnNode, DrawnWorkload, Panel, Picture, Standing};
use crate::kube::Sym;
use crate::syntax::order::Order;
use crate::syntax::words::count;

const MOST_WAITING: usize = 12;
const MOST_EMPTY_POOLS: usize = 20;

/// One side of the drawing: a panel, with its nodes grouped into cards.
pub struct PanelLayout<'p> {
    pub panel: &'p Panel,
    pub cards: Vec<Card>,
    pub is_after: bool,
}

pub struct ClusterDrawing<'p> {
    pub picture: &'p Picture,
    pub grouping: Grouping,
    /// The last is the state after the change.
    pub layouts: Vec<PanelLayout<'p>>,
}

impl<'p> ClusterDrawing<'p> {
    pub fn new(picture: &'p Picture, most_cards: usize) -> Self {
        let panels: Vec<&Panel> = picture.before.iter().chain([&picture.after]).collect();
        let grouping = Grouping::to_fit(&panels, most_cards);
        let layout = |(index, &panel): (usize, &&'p Panel)| PanelLayout {
            panel,
            cards: grouping.cards(panel),
            is_after: index + 1 == panels.len(),
        };
        Self { picture, grouping, layouts: panels.iter().enumerate().map(layout).collect() }
    }

    /// `titles` are those of the sides, where there are two.
    pub fn draw(&self, titles: &[String; 2], text: &PageText<'_>) -> Markup {
        let mut pools: BTreeSet<Option<Sym>> = self.layouts.iter().flat_map(|it| &it.cards).map(|it| it.pool).collect();
        if self.grouping <= Grouping::Pool {
            let empty = self.picture.after.growing_pools.iter().map(|&pool| Some(pool));
            let empty: Vec<_> = empty.filter(|pool| !pools.contains(pool)).take(MOST_EMPTY_POOLS).collect();
            pools.extend(empty);
        }
        let mut pools = Vec::from_iter(pools);
        pools.order_by_cached_key(|&pool| !self.has_changed_nodes(pool));
        let has_waiting = self.layouts.iter().any(|layout| self.waiting(layout).next().is_some());
        html! {
            @if self.layouts.len() > 1 {
                div.sides.titles { @for title in titles { p { (text.line(title)) } } }
            }
            @if has_waiting {
                section.pool.waiting {
                    h3 { "Pods without a node" }
                    (self.each_side(|layout| self.waiting_list(layout, text)))
                }
            }
            @for &pool in &pools {
                section.pool {
                    (self.pool_heading(pool, pools.len() == 1, text))
                    (self.each_side(|layout| self.pool(layout, pool, text)))
                }
            }
            @if pools.is_empty() { p.quiet { "The cluster has no nodes." } }
        }
    }

    fn has_changed_nodes(&self, pool: Option<Sym>) -> bool {
        let is_changed =
            |node: &DrawnNode| !matches!(node.mark, NodeMark::Listed | NodeMark::Cordoned | NodeMark::Grown);
        let sizes: BTreeSet<usize> = self.layouts.iter().map(|layout| layout.nodes_of(pool).len()).collect();
        sizes.len() > 1 || self.picture.after.nodes.iter().any(|node| node.pool == pool && is_changed(node))
    }

    fn each_side(&self, content: impl Fn(&PanelLayout<'_>) -> Markup) -> Markup {
        html! {
            div.sides {
                @for layout in &self.layouts {
                    div.side.after[layout.is_after] {
                        @if self.layouts.len() > 1 { p.when { @if layout.is_after { "After" } @else { "Before" } } }
                        (content(layout))
                    }
                }
            }
        }
    }

    fn waiting(&self, layout: &PanelLayout<'_>) -> impl Iterator<Item = (usize, &DrawnWorkload, Standing)> {
        let is_after = layout.is_after;
        let all = self.picture.workloads.iter().enumerate();
        let all = all.filter_map(move |(index, it)| Some((index, it, if is_after { it.after? } else { it.before? })));
        all.filter(|(.., standing)| standing.pending() > 0)
    }

    fn waiting_list(&self, layout: &PanelLayout<'_>, text: &PageText<'_>) -> Markup {
        let total = self.waiting(layout).count();
        html! {
            ul.pending {
                @for (index, workload, standing) in self.waiting(layout).take(MOST_WAITING) {
                    li class=(standing.verdict.as_str()) {
                        a href="#findings" data-w=(index) {
                            b { (text.name(&workload.id.name)) } " " (verdict(standing.verdict)) " "
                            span { (fate(standing, layout.panel.requests[index].is_some())) }
                        }
                    }
                }
            }
            @if total == 0 { p.quiet { "None." } }
            @if total > MOST_WAITING { p.quiet { "and the pods of " (count(total - MOST_WAITING, "more workload")) } }
        }
    }

    fn pool_heading(&self, pool: Option<Sym>, is_alone: bool, text: &PageText<'_>) -> Markup {
        let sizes: Vec<usize> = self.layouts.iter().map(|layout| layout.nodes_of(pool).len()).collect();
        let grows = pool.is_some_and(|pool| self.picture.after.growing_pools.contains(&pool));
        html! {
            h3 {
                @match pool {
                    Some(pool) => { small { @if grows { "Autoscaled pool" } @else { "Pool" } } " " (text.name(&pool)) }
                    None if is_alone => "All nodes",
                    None => "Nodes in no pool",
                }
                @if let &[before, after] = &sizes[..] && before != after {
                    " " span.delta { (if after > before { "+" } else { "−" }) (count(after.abs_diff(before), "node")) }
                }
            }
        }
    }

    fn pool(&self, layout: &PanelLayout<'_>, pool: Option<Sym>, text: &PageText<'_>) -> Markup {
        let nodes = layout.nodes_of(pool);
        let new = nodes.iter().filter(|node| node.mark == NodeMark::New).count();
        let cards: Vec<&Card> = layout.cards.iter().filter(|card| card.pool == pool).collect();
        let has_zones = cards.iter().any(|card| card.zone.is_some());
        html! {
            p.totals {
                b { (count(nodes.len(), "node")) @if new > 0 { ", " (new) " new" } }
                @for bar in ResourceBar::all(&nodes) {
                    @if let Some(percent) = bar.percent() { " · " (text.name(&bar.name)) " " (format!("{percent:.0}%")) }
                }
            }
            div.zones {
                @for cards in cards.chunk_by(|one, other| one.zone == other.zone) {
                    div.zone {
                        @if has_zones { h4 { (text.name(cards[0].zone.as_deref().unwrap_or("no zone"))) } }
                        div.nodes { @for card in cards { (nodes::card(card, layout.panel, text)) } }
                    }
                }
            }
        }
    }
}

impl PanelLayout<'_> {
    /// Without the lost ones.
    fn nodes_of(&self, pool: Option<Sym>) -> Vec<&DrawnNode> {
        let indexes = self.cards.iter().filter(|card| card.pool == pool).flat_map(|card| &card.nodes);
        indexes.map(|&index| &self.panel.nodes[index]).filter(|node| node.mark != NodeMark::Lost).collect()
    }

    /// The indexes of the panel's nodes, in the order of the page.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.cards.iter().flat_map(|card| &card.nodes).copied()
    }
}

/// Pods that were refused, or never simulated, are not said to wait.
fn fate(standing: Standing, is_simulated: bool) -> String {
    let pods = format!("{} of {}", standing.pending(), count(standing.desired, "pod"));
    match standing.verdict {
        Verdict::Rejected => format!("{pods} refused"),
        Verdict::Unknown if !is_simulated => format!("{pods} not simulated"),
        Verdict::Schedulable if !is_simulated => format!("{pods} not on these nodes"),
        Verdict::Unknown | Verdict::AtRisk => format!("{pods} may wait"),
        Verdict::Schedulable | Verdict::Unschedulable => format!("{pods} waiting"),
    }
}
