//! A summary and every finding, for a job's page or a comment on a pull request.

use std::cmp::Reverse;

use super::paths::RepositoryPaths;
use super::summary::Summary;
use super::{details, table, text};
use crate::diagnostics::{Finding, Report};
use crate::syntax::order::Order;

pub fn render(report: &Report, paths: &mut RepositoryPaths) -> String {
    let Summary { facts, gaps, result } = Summary::of(report);
    let mut page = format!("## kschedlint\n\n**{}**\n\n", escaped(&result));
    page.extend(facts.iter().chain(&gaps).map(|line| format!("- {}\n", escaped(line))));
    if let Some(table) = table::of(report) {
        page.push_str(&header(&table.header));
        page.extend(table.rows.iter().map(|cells| row(cells.iter().map(|cell| escaped(cell)))));
    }
    if !report.findings.is_empty() {
        page.push_str(&header(&["severity", "rule", "place", "finding"]));
        // Code hosts truncate long pages, so errors come first.
        let mut findings: Vec<&Finding> = report.findings.iter().collect();
        findings.order_by_key(|finding| Reverse(finding.severity));
        page.extend(findings.into_iter().map(|finding| finding_row(finding, report, paths)));
    }
    page
}

fn finding_row(finding: &Finding, report: &Report, paths: &mut RepositoryPaths) -> String {
    let mut words = escaped(&finding.message);
    for line in details::of(finding, report, paths) {
        // Help may show YAML, whose indentation matters.
        let unindented = line.trim_start_matches(' ');
        words.extend(["<br>", &"&nbsp;".repeat(line.len() - unindented.len()), &escaped(unindented)]);
    }
    let place = escaped(&details::place(&finding.location, paths));
    row([finding.severity.as_str().to_owned(), format!("`{}`", finding.rule.id()), place, words])
}

pub fn header(names: &[impl AsRef<str>]) -> String {
    format!("\n{}|{}\n", row(names.iter().map(|name| name.as_ref().to_owned())), "---|".repeat(names.len()))
}

pub fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

/// The text on one line, escaped so that none of it is read as markup, HTML or a link.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text::one_line(text).chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '|' | '$' | '#' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
