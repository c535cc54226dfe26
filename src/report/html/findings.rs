//! The findings, with the source lines that the text report shows.

use std::cmp::Reverse;

use maud::{Markup, html};
use miette::LabeledSpan;

use super::wording::{PageText, left_out, within};
use crate::diagnostics::{Finding, Report};
use crate::report::details::MAX_RELATED;
use crate::report::snippet::{self, Snippet, SnippetLabel};
use crate::report::{summary, text};
use crate::syntax::order::Order;
use crate::syntax::words::count;

/// The most workloads of one finding that get a link.
const MOST_SUBJECTS: usize = 8;

/// Errors first. A finding's index here is in its id on the page.
pub fn in_order(report: &Report) -> Vec<&Finding> {
    let mut findings: Vec<&Finding> = report.findings.iter().collect();
    findings.order_by_key(|finding| Reverse(finding.severity));
    findings
}

pub fn section(report: &Report, findings: &[&Finding], text: &PageText<'_>, bytes: usize) -> Markup {
    let each = findings.iter().enumerate().map(|(index, finding)| article(index, finding, report, text));
    let (articles, shown) = within(bytes, each);
    html! {
        section #findings {
            h2 { "Findings " span.number { (findings.len()) } }
            @if findings.is_empty() {
                p.quiet { "None." @if !summary::is_complete(report) { " Not everything could be checked." } }
            }
            @if shown < findings.len() {
                @let rest = count(findings.len() - shown, "finding");
                (left_out(&format!("The last {rest} are left out for size. --format json lists them all.")))
            }
            (articles)
        }
    }
}

fn article(index: usize, finding: &Finding, report: &Report, page: &PageText<'_>) -> Markup {
    let related = finding.related.iter().take(MAX_RELATED).map(|related| (&related.location, &*related.message));
    let labels: Vec<SnippetLabel<'_>> = std::iter::once((&finding.location, &*finding.label)).chain(related).collect();
    let (severity, target) = (finding.severity.as_str(), finding.targets.first().map(|target| page.name(target)));
    html! {
        article class={ "finding " (severity) } id={ "finding-" (index) } {
            header {
                span class={ "badge " (severity) } { (severity) } " "
                code.rule title=(finding.rule.summary()) { (finding.rule.id()) }
                @if let Some(targets) = summary::targets_of(&finding.targets, report) {
                    " " span.quiet { (page.line(&targets)) }
                }
                @if finding.is_about_pods && !report.scenes.changes.is_empty() {
                    span.subjects {
                        @for &id in finding.subjects.iter().take(MOST_SUBJECTS) {
                            " " a href="#picture" data-key=(page.key(id)) data-target=[&target] {
                                "Show " (page.name(&id.name))
                            }
                        }
                    }
                }
            }
            h3 { (text::one_line(&finding.message)) }
            @for (index, snippet) in snippet::excerpts(&labels, &report.secrets).iter().enumerate() {
                (source(snippet, index == 0))
            }
            @if finding.related.len() > MAX_RELATED {
                p.quiet { "and " (count(finding.related.len() - MAX_RELATED, "more place")) ", which --format json lists" }
            }
            @if let Some(help) = &finding.help {
                p.help { b { "help" } " " span { (text::lines(help, "\n")) } }
            }
            @if let Some(fix) = &finding.fix {
                p.help {
                    b { "fix" } " "
                    span {
                        code { "check --fix" @if !fix.safe { " --unsafe-fixes" } }
                        " will " (text::lines(&fix.description, "\n"))
                    }
                }
            }
        }
    }
}

/// A label stands under the last line that it marks.
fn source(snippet: &Snippet, is_first: bool) -> Markup {
    let mut labels: Vec<&LabeledSpan> = snippet.labels.iter().collect();
    labels.order_by_key(|label| label.offset());
    let class = |label: &LabeledSpan| if is_first && label.primary() { "main" } else { "related" };
    let (mut rows, mut start) = (Vec::new(), 0);
    for (index, line) in snippet.text.replace('\t', " ").lines().enumerate() {
        let within_line = |offset: usize| offset.saturating_sub(start).min(line.len());
        let (mut pieces, mut done) = (Vec::new(), 0);
        for label in &labels {
            let (from, to) = (within_line(label.offset()).max(done), within_line(label.offset() + label.len()));
            if from < to {
                pieces.push(html! { (line[done..from]) mark class=(class(label)) { (line[from..to]) } });
                done = to;
            }
        }
        let ends_here = |label: &&&LabeledSpan| (start..=start + line.len()).contains(&(label.offset() + label.len()));
        rows.push(html! {
            div.line {
                span.gutter { (snippet.first_line + index) } " "
                code { @for piece in pieces { (piece) } (line[done..]) }
            }
            @for label in labels.iter().filter(ends_here) {
                @if let Some(message) = label.label() {
                    @let column = line[..within_line(label.offset())].chars().count();
                    p class={ "label " (class(label)) } style={ "--column:" (column) } { (message) }
                }
            }
        });
        start += line.len() + 1;
    }
    html! { figure.source { figcaption { (snippet.title) } @for row in rows { (row) } } }
}
