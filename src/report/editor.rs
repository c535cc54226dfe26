//! The text of an editor's diagnostics and hovers.

use super::explain::sentences;
use super::{markdown, summary, text};
use crate::analysis::{Outcome, Verdict};
use crate::diagnostics::explain::{Explained, Explanation, HeadroomLimit, concerns};
use crate::diagnostics::{Finding, Report};
use crate::syntax::Error;
use crate::syntax::words::{all_of, count};

pub use super::details::MAX_RELATED;
pub use super::text::one_line;

/// A heading, and then the lines under it.
pub type HoverSection = Vec<String>;

/// The headline comes first, because many editors show only one line.
pub fn finding_message(finding: &Finding, report: &Report) -> String {
    let targets = summary::targets_of(&finding.targets, report);
    message(&finding.message, [Some(&finding.label), targets.as_ref()], finding.help.as_deref())
}

pub fn error_message(error: &Error) -> String {
    message(&error.message, [error.place.as_ref().map(|(_, label)| label), None], error.help.as_deref())
}

pub fn gap_message(why: &str) -> String {
    message(&format!("not checked: {why}"), [None, None], None)
}

fn message(headline: &str, details: [Option<&String>; 2], help: Option<&str>) -> String {
    let mut lines = vec![one_line(headline)];
    lines.extend(details.into_iter().flatten().filter(|it| !headline.contains(*it)).map(|detail| one_line(detail)));
    lines.extend(help.map(|help| format!("help: {}", text::lines(help, "\n"))));
    text::hide_logins(&lines.join("\n")).into_owned()
}

/// One section for each workload.
pub fn workloads(Explained { report, explanations }: &Explained) -> Vec<HoverSection> {
    let section = |(outcome, explanation): (&Outcome, &Option<Explanation>)| {
        let target = if report.targets.len() > 1 { format!(" in target {}", outcome.target) } else { String::new() };
        let mut lines = vec![format!("{}{target}: {}", outcome.id.short(), outcome.verdict.as_str())];
        match explanation {
            Some(explanation) => lines.extend(placement(outcome, explanation)),
            None if report.coverage.without_inventory.contains(&outcome.target) => {
                lines.push("Its pods are not placed, because there is no inventory.".to_owned());
            }
            None if outcome.verdict == Verdict::Schedulable => {
                lines.push("Each pod gets a node of its own.".to_owned())
            }
            None => {}
        }
        let reasons = report.findings.iter().filter(|it| concerns(it, outcome) && it.verdict > Verdict::Schedulable);
        lines.extend(reasons.map(|finding| finding.message.clone()));
        lines
    };
    report.workloads.iter().zip(explanations).map(section).collect()
}

fn placement(outcome: &Outcome, explanation: &Explanation) -> Vec<String> {
    let placed = sentences::placed_pods(outcome, explanation, false).join("; ");
    let mut lines = vec![match (outcome.placed(), outcome.desired) {
        (_, 0) => "It asks for no pods.".to_owned(),
        (0, desired) => format!("0 of {} placed.", count(desired, "pod")),
        (number, desired) => format!("{number} of {} placed, for example {placed}.", count(desired, "pod")),
    }];
    lines.extend(explanation.new_nodes.iter().map(|it| format!("Pool {} adds {}.", it.pool, count(it.added, "node"))));
    if !explanation.evicts.is_empty() {
        lines.push(format!("To make room, the scheduler evicts {}.", all_of(&explanation.evicts)));
    }
    if let Some(headroom) = explanation.more_replicas.as_ref().filter(|_| !explanation.pod.waits()) {
        let is_unknown =
            matches!((headroom.limit, headroom.count), (HeadroomLimit::Unknown, _) | (HeadroomLimit::NotReached, 0));
        let topic = if is_unknown { "Room for more replicas: " } else { "" };
        lines.push(format!("{topic}{}", sentences::room(headroom, explanation)));
    }
    lines
}

pub fn hover(sections: &[HoverSection], as_markdown: bool) -> String {
    let line = |(index, line): (usize, &String)| match (index, as_markdown) {
        (0, true) => format!("**{}**\n", markdown::escaped(line)),
        (_, true) => format!("- {}", markdown::escaped(line)),
        (_, false) => one_line(line),
    };
    let section = |lines: &HoverSection| lines.iter().enumerate().map(line).collect::<Vec<_>>().join("\n");
    sections.iter().map(|lines| section(lines).trim_end().to_owned()).collect::<Vec<_>>().join("\n\n")
}
