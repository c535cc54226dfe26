//! How full some nodes are: one bar for each resource, filled by workload.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::wording::PageText;
use crate::diagnostics::picture::DrawnNode;
use crate::kube::{Quantity, Resources, Sym, is_gpu, is_in_bytes};
use crate::syntax::order::Order;

/// As in the style sheet.
const COLOURS: usize = 10;
const MOST_BARS: usize = 6;
/// Beyond this many in a bar, or below this percentage of it, workloads share one segment.
const MOST_SEGMENTS: usize = 14;
const LEAST_PERCENT: f64 = 0.6;

/// What some nodes have of one resource, and what their pods request. In millicores, bytes or pieces.
pub struct ResourceBar {
    pub name: Sym,
    /// `None` if a node does not state it.
    allocatable: Option<i64>,
    by_workload: BTreeMap<usize, i64>,
    /// By pods of none of the picture's workloads.
    by_others: i64,
}

impl ResourceBar {
    /// CPU, memory and GPUs, and what else a pod requests there.
    pub fn all(nodes: &[&DrawnNode]) -> Vec<Self> {
        let asked = nodes.iter().flat_map(|node| &node.residents).flat_map(|resident| resident.requests.iter());
        let gpus = nodes.iter().flat_map(|node| &node.allocatable).flat_map(Resources::iter).filter(|it| is_gpu(&it.0));
        let others = asked
            .chain(gpus)
            .filter(|(name, amount)| !matches!(name.as_str(), "cpu" | "memory" | "pods") && *amount > Quantity::ZERO);
        let others: BTreeSet<(bool, Sym)> = others.map(|(name, _)| (!is_gpu(&name), name)).collect();
        let names = ["cpu", "memory"].map(Sym::from).into_iter().chain(others.into_iter().map(|(_, name)| name));
        names.take(MOST_BARS).map(|name| Self::new(name, nodes)).collect()
    }

    fn new(name: Sym, nodes: &[&DrawnNode]) -> Self {
        let of = |resources: &Resources| {
            let amount = resources.get(&name).unwrap_or_default();
            if name == "cpu" { amount.millis() } else { amount.units() }.max(0)
        };
        let mut bar = Self { name, allocatable: Some(0), by_workload: BTreeMap::new(), by_others: 0 };
        for node in nodes {
            bar.allocatable =
                bar.allocatable.zip(node.allocatable.as_ref()).map(|(sum, has)| sum.saturating_add(of(has)));
            for resident in &node.residents {
                let total = match resident.workload {
                    Some(workload) => bar.by_workload.entry(workload).or_default(),
                    None => &mut bar.by_others,
                };
                *total = total.saturating_add(of(&resident.requests));
            }
        }
        bar
    }

    fn requested(&self) -> i64 {
        self.by_workload.values().fold(self.by_others, |sum, &amount| sum.saturating_add(amount))
    }

    /// `None` if the nodes have none of the resource, or don't say.
    pub fn percent(&self) -> Option<f64> {
        let allocatable = self.allocatable.filter(|&allocatable| allocatable > 0)?;
        Some(self.requested() as f64 * 100.0 / allocatable as f64)
    }

    pub fn draw(&self, text: &PageText<'_>) -> Markup {
        let requested = self.requested();
        let whole = self.allocatable.unwrap_or(0).max(requested).max(1);
        let percent = |amount: i64| amount as f64 * 100.0 / whole as f64;
        let mut segments: Vec<(usize, i64)> = self.by_workload.iter().map(|(&index, &it)| (index, it)).collect();
        segments.retain(|&(_, amount)| percent(amount) >= LEAST_PERCENT);
        segments.order_by_key(|&(_, amount)| Reverse(amount));
        segments.truncate(MOST_SEGMENTS);
        let small = segments.iter().fold(requested - self.by_others, |rest, (_, amount)| rest.saturating_sub(*amount));
        let width = |amount: i64| format!("width:{:.1}%", percent(amount));
        html! {
            div.bar {
                span { (text.name(&self.name)) } " "
                @match self.allocatable {
                    Some(allocatable) => {
                        span.over[requested > allocatable] { (self.figure(requested)) " of " (self.figure(allocatable)) }
                        div.track {
                            @if self.by_others > 0 { i.others style=(width(self.by_others)) {} }
                            @for (index, amount) in segments { i class=(colour(index)) data-w=(index) style=(width(amount)) {} }
                            @if small > 0 { i.small style=(width(small)) {} }
                        }
                    }
                    None => {
                        span { (self.figure(requested)) " of ?" }
                        div.track.unstated {}
                    }
                }
            }
        }
    }

    /// Cores and bytes are given as decimals, so that both sides of "1.25 of 4" are easy to compare.
    fn figure(&self, number: i64) -> String {
        match self.name.as_str() {
            "cpu" if number >= 100_000 => format!("{:.0}", number as f64 / 1000.0),
            "cpu" => (number as f64 / 1000.0).to_string(),
            name if is_in_bytes(name) && number >= 1024 => {
                let power = (number.ilog2() / 10) as usize;
                let tenths = (number as f64 * 10.0 / (1_i64 << (10 * power)) as f64).round();
                format!("{}{}", tenths / 10.0, ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"][power - 1])
            }
            _ => number.to_string(),
        }
    }
}

/// The class that gives a workload its colour.
pub fn colour(workload: usize) -> String {
    format!("c{}", workload % COLOURS)
}
