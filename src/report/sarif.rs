//! SARIF 2.1.0, for code scanning and editors.

use std::cmp::Reverse;
use std::path::Path;

use serde_json::{Value, json};

use super::paths::RepositoryPaths;
use super::summary::Summary;
use super::{details, fingerprint, json, text};
use crate::diagnostics::{Finding, Report, Rule};
use crate::syntax::order::Order;
use crate::syntax::words::count;
use crate::syntax::{Fix, Location, SourceFile};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// GitHub refuses a file in which one result has more than 1,000 locations, and shows 100.
const MAX_LOCATIONS: usize = 100;
/// GitHub refuses a run with more.
const MAX_RESULTS: usize = 25_000;

/// Says so, if some findings don't fit.
pub fn left_out(report: &Report) -> Option<String> {
    let excess = report.findings.len().checked_sub(MAX_RESULTS).filter(|&excess| excess > 0)?;
    Some(format!(
        "The SARIF report leaves out {}, the least severe, because GitHub takes at most {MAX_RESULTS}. --format json has them all.",
        count(excess, "finding")
    ))
}

pub fn render(report: &Report, paths: &mut RepositoryPaths) -> String {
    let mut rules: Vec<Rule> = report.findings.iter().map(|finding| finding.rule).collect();
    rules.order();
    rules.dedup();
    let fingerprints = fingerprint::all(&report.findings, paths);
    let mut kept: Vec<_> = report.findings.iter().zip(fingerprints).collect();
    if kept.len() > MAX_RESULTS {
        kept.order_by_key(|(finding, _)| Reverse(finding.severity));
        kept.truncate(MAX_RESULTS);
    }
    let results = kept.into_iter().map(|(finding, fingerprint)| {
        let mut result = result(finding, report, paths);
        result["ruleIndex"] = json!(rules.partition_point(|&rule| rule < finding.rule));
        result["partialFingerprints"] = json!({"kschedlint/v1": fingerprint});
        result
    });
    let gaps = Summary::of(report).gaps.into_iter().chain(left_out(report));
    let gaps = gaps.map(|gap| json!({"level": "warning", "message": message(&text::lines(&gap, "\n"))}));
    let mut log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "kschedlint",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().copied().map(descriptor).collect::<Value>(),
            }},
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": gaps.collect::<Value>()}],
            "columnKind": "unicodeCodePoints",
        }],
    });
    log["runs"][0]["results"] = results.collect();
    json::pretty(&log)
}

fn descriptor(rule: Rule) -> Value {
    json!({
        "id": rule.id(),
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": rule.summary()},
        "help": {"text": rule.manual(), "markdown": rule.manual()},
        "defaultConfiguration": {"level": rule.severity().as_str()},
    })
}

fn result(finding: &Finding, report: &Report, paths: &mut RepositoryPaths) -> Value {
    let mut lines = vec![text::one_line(&finding.message)];
    lines.extend(details::of(finding, report, paths));
    let mut location = json!({"physicalLocation": physical(&finding.location, paths)});
    if let Some(id) = finding.workload() {
        location["logicalLocations"] = json!([{"name": id.name.as_str(), "fullyQualifiedName": id.to_string()}]);
    }
    let related = finding.related.iter().take(MAX_LOCATIONS).zip(1..).map(|(related, id): (_, u32)| {
        let message = message(&text::one_line(&related.message));
        json!({"id": id, "physicalLocation": physical(&related.location, paths), "message": message})
    });
    let mut result = json!({
        "ruleId": finding.rule.id(),
        "level": finding.severity.as_str(),
        "message": message(&lines.join("\n")),
        "locations": [location],
        "relatedLocations": related.collect::<Value>(),
        "properties": {"targets": finding.targets},
    });
    if let Some(edits) = &finding.fix
        && finding.location.file.path().is_some()
    {
        result["fixes"] = json!([fix(edits, &finding.location, paths)]);
    }
    result
}

fn fix(fix: &Fix, at: &Location, paths: &mut RepositoryPaths) -> Value {
    let replacements = fix.edits.iter().map(|edit| {
        let deleted = region(&Location::new(&at.file, edit.span));
        json!({"deletedRegion": deleted, "insertedContent": {"text": edit.replacement}})
    });
    let change =
        json!({"artifactLocation": artifact(&at.file, paths), "replacements": replacements.collect::<Value>()});
    json!({
        "description": message(&text::one_line(&fix.description)),
        "artifactChanges": [change],
        "properties": {"safe": fix.safe},
    })
}

/// Escapes brackets where needed, because SARIF reads `[text](target)` as a link even in plain text.
fn message(text: &str) -> Value {
    if text.contains("](") {
        json!({"text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")})
    } else {
        json!({"text": text})
    }
}

fn physical(location: &Location, paths: &mut RepositoryPaths) -> Value {
    json!({"artifactLocation": artifact(&location.file, paths), "region": region(location)})
}

fn region(location: &Location) -> Value {
    let (start, end) = (location.start(), location.end());
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}

fn artifact(file: &SourceFile, paths: &mut RepositoryPaths) -> Value {
    let name = paths.of(file);
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        b'\\' if cfg!(windows) => "/".to_owned(),
        _ => format!("%{byte:02X}"),
    };
    let uri: String = name.bytes().map(encode).collect();
    if Path::new(&name).is_absolute() {
        json!({"uri": format!("file:///{}", uri.trim_start_matches('/'))})
    } else {
        json!({"uri": uri, "uriBaseId": "%SRCROOT%"})
    }
}
