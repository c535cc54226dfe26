//! Findings as a compiler would show them.

use owo_colors::{OwoColorize, Style};

use super::details::MAX_RELATED;
use super::snippet::{self, SnippetLabel};
use super::summary::{self, Summary};
use super::table::{self, SummaryTable};
use super::text;
use crate::analysis::Severity;
use crate::diagnostics::{Finding, Report, Rule, Secrets};
use crate::syntax::Error;
use crate::syntax::parallel::Parallel;
use crate::syntax::words::count;

pub fn render(report: &Report, colour: bool) -> String {
    let findings = without_repeated_failures(&report.findings);
    let mut shown = findings.iter().par_map(|found| finding(found, report, colour) + "\n").concat();
    if findings.len() < report.findings.len() {
        let more = count(report.findings.len() - findings.len(), "more `not-checked` finding");
        shown.push_str(&format!("Left out {more}, which `--format short` lists.\n\n"));
    }
    shown.push_str(&render_summary(report, colour));
    if let Some(worst) = report.findings.iter().rev().max_by_key(|finding| finding.severity) {
        let hint = format!("To read about a rule, run `kschedlint rule {}`.", worst.rule.id());
        shown.extend([&paint(&hint, Style::new().dimmed(), colour), "\n"]);
    }
    shown
}

/// Where many sources fail, the first few stand for them all. The summary gives the reasons.
fn without_repeated_failures(findings: &[Finding]) -> Vec<&Finding> {
    const MOST_FAILURES: usize = 5;
    let mut failures = 0;
    let is_shown = |finding: &&Finding| {
        failures += usize::from(finding.rule == Rule::NotChecked);
        finding.rule != Rule::NotChecked || failures <= MOST_FAILURES
    };
    findings.iter().filter(is_shown).collect()
}

pub fn finding(finding: &Finding, report: &Report, colour: bool) -> String {
    let style = style_of(finding.severity);
    let title = paint(&format!("{}[{}]", finding.severity.as_str(), finding.rule.id()), style, colour);
    let mut shown = format!("{title}: {}\n", paint(&text::one_line(&finding.message), Style::new().bold(), colour));
    let related = finding.related.iter().take(MAX_RELATED).map(|related| (&related.location, &*related.message));
    let labels: Vec<SnippetLabel<'_>> = std::iter::once((&finding.location, &*finding.label)).chain(related).collect();
    shown.push_str(&snippet::draw(&labels, colour.then_some(style), &report.secrets));
    if finding.related.len() > MAX_RELATED {
        let more = count(finding.related.len() - MAX_RELATED, "more place");
        shown.push_str(&format!("  and {more}, which --format json lists\n"));
    }
    if let Some(targets) = summary::targets_of(&finding.targets, report) {
        shown.push_str(&format!("  {}\n", text::one_line(&targets)));
    }
    if let Some(help) = &finding.help {
        shown.push_str(&footer("help", help, colour));
    }
    if let Some(fix) = &finding.fix {
        let flags = if fix.safe { "--fix" } else { "--fix --unsafe-fixes" };
        shown.push_str(&footer(" fix", &format!("`check {flags}` will {}", fix.description), colour));
    }
    shown
}

/// An error that stopped the check.
pub fn render_error(error: &Error, colour: bool) -> String {
    let style = style_of(Severity::Error);
    let mut shown = format!("{}: {}\n", paint("error", style, colour), text::lines(&error.message, "\n  │ "));
    if let Some((location, label)) = &error.place {
        shown.push_str(&snippet::draw(&[(location, label)], colour.then_some(style), &Secrets::default()));
    }
    if let Some(help) = &error.help {
        shown.push_str(&footer("help", help, colour));
    }
    shown
}

/// The table, what was and wasn't checked, and the result.
pub fn render_summary(report: &Report, colour: bool) -> String {
    let Summary { facts, gaps, result } = Summary::of(report);
    let mut lines = table::of(report).map(|table| table_lines(&table, colour)).unwrap_or_default();
    lines.extend(facts.iter().map(|fact| text::one_line(fact)));
    lines.extend(gaps.iter().map(|gap| paint(&text::lines(gap, "\n  │ "), Style::new().yellow(), colour)));
    let style = match report.findings.iter().map(|finding| finding.severity).max() {
        Some(Severity::Error) => style_of(Severity::Error),
        None if summary::is_complete(report) => Style::new().green().bold(),
        _ => style_of(Severity::Warning),
    };
    lines.push(paint(&text::one_line(&result), style, colour));
    lines.join("\n") + "\n"
}

fn table_lines(table: &SummaryTable, colour: bool) -> Vec<String> {
    let printable = |row: &Vec<String>| row.iter().map(|cell| text::one_line(cell)).collect();
    let rows: Vec<Vec<String>> = std::iter::once(&table.header).chain(&table.rows).map(printable).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.header.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        cells.trim_end().to_owned()
    };
    let mut lines: Vec<String> = rows.iter().map(line).chain([String::new()]).collect();
    lines[0] = paint(&lines[0], Style::new().bold(), colour);
    lines
}

fn footer(name: &str, message: &str, colour: bool) -> String {
    let name = paint(&format!("{name}:"), Style::new().cyan().bold(), colour);
    format!("  {name} {}\n", text::lines(message, "\n        "))
}

fn style_of(severity: Severity) -> Style {
    match severity {
        Severity::Error => Style::new().red().bold(),
        Severity::Warning => Style::new().yellow().bold(),
        Severity::Note => Style::new().cyan().bold(),
    }
}

fn paint(text: &str, style: Style, colour: bool) -> String {
    if colour { text.style(style).to_string() } else { text.to_owned() }
}
