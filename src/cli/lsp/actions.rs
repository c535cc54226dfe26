//! Fixes and suppressions as code actions.

use serde_json::{Value, json};

use super::client::Client;
use super::documents::OpenDocument;
use super::publisher::EditorPlaces;
use crate::diagnostics::Finding;
use crate::project::editor::FolderCheck;
use crate::project::suppression_for;
use crate::report::editor::one_line;
use crate::syntax::{Edit, Span};

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll.kschedlint";
pub const KINDS: [&str; 2] = [QUICK_FIX, FIX_ALL];
/// The range may be a whole file.
const MOST_FINDINGS: usize = 20;

/// `params` are those of the request.
pub fn at(
    params: &Value,
    document: &OpenDocument,
    check: &FolderCheck,
    mut places: EditorPlaces<'_>,
    client: &Client,
) -> Option<Value> {
    let action = |title: &str, kind: &str, edits: &[Edit]| {
        let edits: Vec<Value> = edits.iter().map(|edit| document.text_edit(edit)).collect();
        // With a version, the editor refuses the edit if the text has changed meanwhile.
        let edit = if client.takes_versioned_edits() {
            json!({"documentChanges": [{"textDocument": {"uri": document.uri, "version": document.version}, "edits": edits}]})
        } else {
            json!({"changes": {&document.uri: edits}})
        };
        json!({"title": one_line(title), "kind": kind, "edit": edit})
    };
    let only: Vec<&str> =
        params["context"]["only"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let (mut fixes, mut suppressions) = (Vec::new(), Vec::new());
    // It checks the project again, so it is made only on request.
    if only.iter().any(|kind| FIX_ALL.starts_with(kind))
        && let Some(text) = check.fixed_text(&document.path)
    {
        let edit = Edit { span: Span::new(0, document.file.size()), replacement: text };
        fixes.push(action("Make all safe kschedlint fixes", FIX_ALL, &[edit]));
    }
    if !only.is_empty() && !only.contains(&QUICK_FIX) {
        return Some(fixes.into());
    }

    let lines = whole_lines(document.file.text(), document.span(&params["range"])?);
    let is_here = |Finding { location, .. }: &&Finding| {
        location.span.start <= lines.end
            && lines.start <= location.span.end
            && location.file.path().and_then(|path| places.document(path)).is_some_and(|it| it.uri == document.uri)
    };
    for finding in check.report.findings.iter().filter(is_here).take(MOST_FINDINGS).collect::<Vec<_>>() {
        let (_, diagnostic) = places.diagnostic(finding, &check.report)?;
        let quick_fix = |title: String, edits: &[Edit], is_preferred: bool, list: &mut Vec<Value>| {
            let mut action = action(&title, QUICK_FIX, edits);
            (action["diagnostics"], action["isPreferred"]) = (json!([diagnostic]), is_preferred.into());
            if list.iter().all(|known| known["edit"] != action["edit"]) {
                list.push(action);
            }
        };
        if let Some(fix) = &finding.fix {
            quick_fix(capitalized(&fix.description), &fix.edits, fix.safe, &mut fixes);
        }
        if let Some(comment) = suppression_for(finding) {
            quick_fix(format!("Suppress {} here", finding.rule.id()), &[comment], false, &mut suppressions);
        }
    }
    fixes.append(&mut suppressions);
    Some(fixes.into())
}

/// The cursor is seldom on the very text that a finding marks.
fn whole_lines(text: &str, span: Span) -> Span {
    let (start, end) = (span.start as usize, span.end as usize);
    Span::new(
        text[..start].rfind('\n').map_or(0, |at| at + 1),
        text[end..].find('\n').map_or(text.len(), |at| end + at),
    )
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
