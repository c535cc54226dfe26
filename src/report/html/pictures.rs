//! The section with the picture of each cluster, as many as fit.

use std::cmp::Reverse;

use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashMap;

use super::cluster::ClusterDrawing;
use super::data::ScriptData;
use super::wording::{PageText, left_out};
use crate::analysis::{SceneCase, SceneChange};
use crate::diagnostics::picture::Picture;
use crate::diagnostics::{Finding, Report};
use crate::report::paths::RepositoryPaths;
use crate::syntax::order::Order;
use crate::syntax::words::{all_of, count};

const MOST_PICTURES: usize = 40;
/// The most cards on one side. The second number holds if the first makes too much markup.
const MOST_CARDS: [usize; 2] = [96, 24];
/// With fewer bytes left than this, no further picture is begun.
const LEAST_BYTES: usize = 250_000;
/// The most tests of one pod against one node, over all pictures.
const MOST_TESTS: usize = 1_500_000;

pub fn section(
    report: &Report,
    findings: &[&Finding],
    text: &PageText<'_>,
    paths: &mut RepositoryPaths,
    mut bytes: usize,
) -> Markup {
    let mut changes: Vec<&SceneChange> = report.scenes.changes.iter().collect();
    changes.order_by_cached_key(|change| {
        let worst = findings.iter().find(|finding| is_in(finding, change));
        Reverse(worst.map(|finding| finding.severity))
    });
    let most_tests = MOST_TESTS / changes.len().clamp(1, 4);
    let mut drawn = Vec::new();
    for change in changes.iter().take(MOST_PICTURES) {
        let painter = Painter { report, change, findings: by_workload(findings, change, text), text };
        let Some(markup) = painter.draw(paths, most_tests, bytes) else { break };
        bytes = bytes.saturating_sub(markup.0.len());
        drawn.push(markup);
    }
    let rest = &changes[drawn.len()..];
    html! {
        section #picture {
            h2 { "Nodes" }
            @if changes.is_empty() { p.quiet { "There are no nodes to draw without an inventory." } }
            @if !rest.is_empty() {
                @let names = all_of(rest.iter().map(|change| title(change, report, text)));
                (left_out(&format!("Not drawn, for size: {names}. Use --target to draw fewer.")))
            }
            @if report.scenes.domains_left_out > 0 {
                @let rest = count(report.scenes.domains_left_out, "other value");
                (left_out(&format!("The losses that do the most harm are drawn. The findings also cover {rest}.")))
            }
            @for markup in drawn { (markup) }
        }
    }
}

fn title(change: &SceneChange, report: &Report, text: &PageText<'_>) -> String {
    match change.case {
        SceneCase::Without(_, value) if report.targets.len() > 1 => {
            text.name(&format!("{} without {value}", change.name))
        }
        SceneCase::Without(_, value) => text.name(&format!("Without {value}")),
        SceneCase::Stated => text.name(&change.name),
    }
}

fn is_in(finding: &Finding, change: &SceneChange) -> bool {
    finding.targets.iter().any(|target| change.targets.contains(target))
}

/// The indexes of the findings about each workload of the target, by `PageText::key`.
fn by_workload(findings: &[&Finding], change: &SceneChange, text: &PageText<'_>) -> FxHashMap<String, Vec<usize>> {
    let mut indexes: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        // Each target may name the workload in its own way.
        let mut own = finding.merged.iter().chain([*finding]);
        let Some(own) = own.find(|it| is_in(it, change)) else { continue };
        for &id in &own.subjects {
            indexes.entry(text.key(id)).or_default().push(index);
        }
    }
    indexes
}

struct Painter<'p> {
    report: &'p Report,
    change: &'p SceneChange,
    findings: FxHashMap<String, Vec<usize>>,
    text: &'p PageText<'p>,
}

impl Painter<'_> {
    /// `None` if it does not fit in `bytes`.
    fn draw(&self, paths: &mut RepositoryPaths, most_tests: usize, bytes: usize) -> Option<Markup> {
        let Self { report, change, findings, text } = self;
        if bytes < LEAST_BYTES {
            return None;
        }
        let picture = Picture::new(change, |id| findings.contains_key(&text.key(id)), most_tests);
        let (drawing, markup) = MOST_CARDS.into_iter().find_map(|most| {
            let drawing = ClusterDrawing::new(&picture, most);
            let markup = drawing.draw(&self.side_titles(), text);
            if markup.0.len() <= bytes / 2 { Some((drawing, markup)) } else { None }
        })?;
        let data = ScriptData::new(&drawing, findings, text, paths, bytes - markup.0.len());
        if data.json.len() + markup.0.len() > bytes {
            return None;
        }
        let title = title(change, report, text);
        let targets: Vec<String> = change.targets.iter().map(|target| text.name(target)).collect();
        Some(html! {
            div.cluster.compared[picture.before.is_some()] data-targets=(targets.join("\n")) data-title=(title) {
                @if report.scenes.changes.len() > 1 || change.name != "default" { h3.target { (title) } }
                div.canvas {
                    (omissions(&drawing, &data))
                    (markup)
                    (self.legend(&picture))
                }
                script type="application/json" { (PreEscaped(data.json)) }
            }
        })
    }

    fn side_titles(&self) -> [String; 2] {
        match (&self.report.since, &self.report.change, self.change.case) {
            (Some(since), ..) => [format!("Before: {}", since.revision), "After: this change".to_owned()],
            (_, _, SceneCase::Without(key, value)) => ["Before".to_owned(), format!("After: lose {key}={value}")],
            (_, Some(change), _) => ["Before".to_owned(), format!("After: {change}")],
            (None, None, _) => ["Before: the inventory".to_owned(), "After: the manifests applied".to_owned()],
        }
    }

    fn legend(&self, picture: &Picture) -> Markup {
        html! {
            ul.legend {
                li.c0 { "one workload" }
                li.small { "several small ones" }
                @if picture.after.lists_pods { li.others { "other running pods" } }
            }
            p.caption {
                "Bars show requests against allocatable, in one order of events that Kubernetes could take. "
                "The scheduler may choose other nodes."
                @if !picture.after.lists_pods { " The inventory lists no running pods, so real nodes are fuller." }
                @if let (Some(since), None) = (&self.report.since, &picture.before) {
                    " There is nothing to compare with at " (self.text.line(&since.revision)) "."
                }
            }
        }
    }
}

fn omissions(drawing: &ClusterDrawing<'_>, data: &ScriptData) -> Markup {
    let workloads = drawing.picture.workloads.len();
    html! {
        @if let Some(words) = drawing.grouping.words() {
            p.caption { "Nodes are grouped " (words) ". Each square is one node, as full as its fullest resource." }
        }
        @if data.workloads < workloads {
            (left_out(&format!("For size, only the first {} of {workloads} workloads can be chosen.", data.workloads)))
        }
        @if data.explained < data.workloads {
            (left_out(&format!(
                "For size, the nodes' objections are given for the first {} of {workloads} workloads, the worst off first. \
                 kschedlint explain gives them for any workload.",
                data.explained
            )))
        }
    }
}
