//! Hovers on selectors, tolerations and workloads.

use serde_json::{Value, json};

use super::client::Client;
use super::documents::OpenDocument;
use crate::diagnostics::editor::{NodeQuestion, matching_nodes};
use crate::project::editor::FolderCheck;
use crate::report::editor::{self, HoverSection};
use crate::syntax::Span;
use crate::syntax::words::count;
use crate::syntax::yaml::Cursor;

/// On these keys, or in them, a hover is about the workload, as it is on the first two levels of an object. Elsewhere it
/// would hide what a schema has to say.
const WORKLOAD_KEYS: [&str; 3] = ["replicas", "parallelism", "resources"];

pub fn at(offset: usize, document: &OpenDocument, check: &FolderCheck, client: &Client) -> Option<Value> {
    let (sections, span) = of_selector(offset, document, check).or_else(|| of_workload(offset, document, check))?;
    let hide = check.report.secrets.filter_beside(&check.report.findings);
    let sections: Vec<HoverSection> = sections.iter().map(|lines| lines.iter().map(|it| hide(it)).collect()).collect();
    let kind = if client.shows_markdown() { "markdown" } else { "plaintext" };
    let contents = json!({"kind": kind, "value": editor::hover(&sections, client.shows_markdown())});
    Some(json!({"contents": contents, "range": document.range(span)}))
}

fn of_selector(offset: usize, document: &OpenDocument, check: &FolderCheck) -> Option<(Vec<HoverSection>, Span)> {
    let (questions, span) = NodeQuestion::at(&document.file, offset)?;
    let (clusters, more) = check.clusters_of(&document.path);
    let mut sections = Vec::new();
    for cluster in &clusters {
        sections.extend(questions.iter().map(|question| matching_nodes(question, cluster)));
    }
    sections.dedup();
    if clusters.is_empty() {
        sections.push(vec!["The nodes that this matches are unknown, because no inventory was read".to_owned()]);
    }
    sections.extend(left_out(more, "more cluster"));
    Some((sections, span))
}

fn of_workload(offset: usize, document: &OpenDocument, check: &FolderCheck) -> Option<(Vec<HoverSection>, Span)> {
    let mut cursor = Cursor::at(document.file.text(), offset)?;
    if cursor.is_key {
        cursor.path.push(&document.file.text()[cursor.word.range()]);
    }
    let is_near_top = matches!(cursor.path[..], [_] | [_, _] | ["items", _, _] | ["items", _, _, _]);
    if !is_near_top && !cursor.path.iter().any(|key| WORKLOAD_KEYS.contains(key)) {
        return None;
    }
    let (explained, more) = check.explain_at(&document.file, offset)?;
    Some((editor::workloads(&explained).into_iter().chain(left_out(more, "more workload")).collect(), cursor.word))
}

fn left_out(number: usize, noun: &str) -> Option<HoverSection> {
    if number == 0 { None } else { Some(vec![format!("And {}", count(number, noun))]) }
}
