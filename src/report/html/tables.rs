//! The tables of targets and of workloads.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::wording::{PageText, left_out, verdict, within};
use crate::analysis::Outcome;
use crate::diagnostics::Report;
use crate::report::paths::RepositoryPaths;
use crate::report::table::{self, SummaryTable};
use crate::syntax::order::Order;
use crate::syntax::words::count;

pub fn section(report: &Report, text: &PageText<'_>, paths: &mut RepositoryPaths, bytes: usize) -> Markup {
    let (has_targets, has_before) = (report.targets.iter().any(|name| name != "default"), report.change.is_some());
    let mut outcomes: Vec<&Outcome> = report.workloads.iter().collect();
    outcomes.order_by_key(|outcome| Reverse(outcome.verdict));
    let row = |outcome: &&Outcome| {
        let (id, target) = (outcome.id, text.name(&outcome.target));
        html! {
            tr {
                th scope="row" {
                    a href="#picture" data-key=(text.key(id)) data-target=(target) { (text.name(&id.short())) }
                }
                td { (text.name(&id.namespace)) }
                @if has_targets { td { (target) } }
                @if has_before {
                    td { @if let Some((before, placed)) = outcome.before { (verdict(before)) " " (placed) " placed" } }
                }
                td { (verdict(outcome.verdict)) }
                td { (outcome.placed()) " of " (outcome.desired) }
                td { code { (text.place(&outcome.location, paths)) } }
            }
        }
    };
    let (rows, shown) = within(bytes, outcomes.iter().map(row));
    let title = if has_before { "Workloads that are worse off" } else { "Workloads" };
    html! {
        section #workloads {
            h2 { (title) " " span.number { (outcomes.len()) } }
            @if !has_before && let Some(targets) = table::of(report) { (plain("Targets", &targets, text)) }
            @if shown < outcomes.len() {
                @let rest = count(outcomes.len() - shown, "workload");
                (left_out(&format!("The worst come first, and {rest} are left out for size. --format json lists them all.")))
            }
            @if outcomes.is_empty() {
                p.quiet { "None." }
            } @else {
                (frame(title, html! {
                    thead { tr {
                        th { "Workload" } th { "Namespace" }
                        @if has_targets { th { "Target" } }
                        @if has_before { th { "Before" } }
                        th { "Verdict" } th { "Pods placed" } th { "Source" }
                    } }
                    tbody { (rows) }
                }))
            }
        }
    }
}

/// The first cell of each row names it.
pub fn plain(title: &str, table: &SummaryTable, text: &PageText<'_>) -> Markup {
    let content = html! {
        thead { tr { @for name in &table.header { th { (name) } } } }
        tbody {
            @for row in &table.rows {
                tr {
                    @for (index, cell) in row.iter().enumerate() {
                        @if index == 0 { th scope="row" { (text.name(cell)) } } @else { td { (text.name(cell)) } }
                    }
                }
            }
        }
    };
    frame(title, content)
}

/// A wide table scrolls inside its frame, which the keyboard can reach.
fn frame(title: &str, content: Markup) -> Markup {
    html! { div.frame role="region" aria-label=(title) tabindex="0" { table { (content) } } }
}
