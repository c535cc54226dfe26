//! Writes what the cluster offers as text that fits where the cursor is.

use serde_json::{Value, json};

use super::client::Client;
use super::documents::OpenDocument;
use crate::diagnostics::editor::{Completion, CompletionList, complete};
use crate::project::editor::FolderCheck;
use crate::report::editor::one_line;
use crate::syntax::Edit;
use crate::syntax::yaml::{self, Cursor, ITEM};

/// The protocol's numbers for the kinds of item, and for the format of a snippet.
const PROPERTY: u8 = 10;
const VALUE: u8 = 12;
const STRUCT: u8 = 22;
const SNIPPET_FORMAT: u8 = 2;

struct Spelling<'a> {
    cursor: &'a Cursor<'a>,
    /// The line, up to the word.
    before: &'a str,
    is_json: bool,
    takes_snippets: bool,
}

pub fn at(offset: usize, document: &OpenDocument, check: &FolderCheck, client: &Client) -> Option<Value> {
    let text = document.file.text();
    let cursor = &Cursor::at(text, offset)?;
    let CompletionList { items, are_keys } = complete(cursor, &|| check.clusters_of(&document.path).0);
    let spelling = Spelling {
        cursor,
        before: text[..cursor.word.start as usize].rsplit('\n').next()?,
        is_json: text.trim_start().starts_with('{') && !text.trim_start().starts_with("{{"),
        takes_snippets: client.takes_snippets(),
    };
    let item = |(label, Completion { detail, entries }): (String, Completion)| {
        let (replacement, kind) = match (entries.is_empty(), are_keys) {
            (false, _) => (spelling.mapping(&entries), STRUCT),
            (true, true) => (spelling.key(&label), PROPERTY),
            (true, false) => (spelling.scalar(&label), VALUE),
        };
        // YAML needs a space after `key:` and after `-`.
        let space = if spelling.before.ends_with([':', '-']) { " " } else { "" };
        let edit = document.text_edit(&Edit { span: cursor.word, replacement: format!("{space}{replacement}") });
        let mut item = json!({"label": one_line(&label), "detail": one_line(&detail), "kind": kind, "textEdit": edit});
        if kind == STRUCT && spelling.takes_snippets {
            item["insertTextFormat"] = SNIPPET_FORMAT.into();
        }
        item
    };
    let is_open = |(label, _): &(String, Completion)| check.report.secrets.hide_in_text(label) == *label;
    Some(items.into_iter().filter(is_open).map(item).collect())
}

impl Spelling<'_> {
    fn scalar(&self, text: &str) -> String {
        if self.cursor.is_quoted || !(self.is_json || yaml::needs_quotes(text)) {
            return text.to_owned();
        }
        Value::from(text).to_string()
    }

    fn key(&self, text: &str) -> String {
        let colon = if self.cursor.is_key || self.cursor.is_quoted { "" } else { ": " };
        self.scalar(text) + colon
    }

    /// An item of a list. It has several lines only as a snippet, which every editor indents in the same way.
    fn mapping(&self, entries: &[(&str, &str)]) -> String {
        let entry = |(key, value): &(&str, &str)| format!("{}: {}", self.scalar(key), self.scalar(value));
        let entries: Vec<String> = entries.iter().map(entry).collect();
        let dash = if self.cursor.path.last() == Some(&ITEM) { "" } else { "- " };
        let text = if self.cursor.is_in_flow && self.before.trim_end().ends_with('{') {
            entries.join(", ")
        } else if self.cursor.is_in_flow || !self.takes_snippets {
            format!("{dash}{{{}}}", entries.join(", "))
        } else {
            let indent = self.before.trim_start().len() + dash.len() + usize::from(self.before.ends_with('-'));
            format!("{dash}{}", entries.join(&format!("\n{}", " ".repeat(indent))))
        };
        if self.takes_snippets { text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}") } else { text }
    }
}
