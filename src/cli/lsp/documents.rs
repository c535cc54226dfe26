//! The files that the editor has open, and positions in them. A column counts units of UTF-16.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use url::Url;

use crate::project::paths;
use crate::syntax::{Edit, SourceFile, Span};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct OpenDocument {
    /// As the editor spells it.
    pub uri: String,
    pub version: Value,
    /// As the checks know it.
    pub path: PathBuf,
    /// With symbolic links resolved.
    pub real_path: PathBuf,
    /// As the checks read it: without a byte order mark, and with LF for a lone CR.
    pub file: Arc<SourceFile>,
    has_byte_order_mark: bool,
}

/// `None` for anything but a file, such as an untitled text or an old revision.
pub fn path_of(uri: &Value) -> Option<PathBuf> {
    let url = Url::parse(uri.as_str()?).ok().filter(|url| url.scheme() == "file")?;
    Some(paths::clean(&url.to_file_path().ok()?))
}

pub fn uri_of(path: &Path) -> Option<String> {
    Url::from_file_path(path).ok().map(String::from)
}

/// In a file that may not be open.
pub fn range_in(file: &SourceFile, span: Span, has_byte_order_mark: bool) -> Value {
    let position = |offset| {
        let position = file.position(offset);
        let before_text = usize::from(has_byte_order_mark && position.line == 1);
        json!({"line": position.line - 1, "character": position.column - 1 + position.surrogate_pairs + before_text})
    };
    json!({"start": position(span.start), "end": position(span.end.max(span.start))})
}

impl OpenDocument {
    /// `item` is a TextDocumentItem.
    pub fn new(item: &Value, path: PathBuf, real_path: PathBuf) -> Option<Self> {
        let (uri, file) = (item["uri"].as_str()?.to_owned(), SourceFile::new("", None, String::new()));
        let mut document =
            Self { uri, version: item["version"].clone(), path, real_path, file, has_byte_order_mark: false };
        document.change(item);
        Some(document)
    }

    /// Through a link, one file can be open twice. The text that counts is the last in `all`, which was edited last.
    pub fn latest_among<'a>(&'a self, all: &'a [Self]) -> &'a Self {
        all.iter().rfind(|other| other.real_path == self.real_path).unwrap_or(self)
    }

    pub fn is_latest_among(&self, all: &[Self]) -> bool {
        self.latest_among(all).uri == self.uri
    }

    /// `change` has the whole text, or that of a range.
    pub fn change(&mut self, change: &Value) {
        let Some(new) = change["text"].as_str() else { return };
        let text = match self.span(&change["range"]) {
            Some(span) => {
                let old = self.file.text();
                [&old[..span.start as usize], new, &old[span.end as usize..]].concat()
            }
            None => {
                self.has_byte_order_mark = new.starts_with(BYTE_ORDER_MARK);
                new.strip_prefix(BYTE_ORDER_MARK).unwrap_or(new).to_owned()
            }
        };
        // Both YAML and the protocol take a lone CR for the end of a line.
        let text = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
        self.file = SourceFile::new(paths::file_name(&self.path), Some(self.path.clone()), text);
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: &Value) -> Option<usize> {
        let number = |key: &str| usize::try_from(position[key].as_u64()?).ok();
        let (text, line) = (self.file.text(), number("line")?);
        let mut units = number("character")?.saturating_sub(usize::from(self.has_byte_order_mark && line == 0));
        let mut offset: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        for letter in text[offset..].lines().next().unwrap_or_default().chars() {
            let Some(left) = units.checked_sub(letter.len_utf16()) else { break };
            (units, offset) = (left, offset + letter.len_utf8());
        }
        Some(offset)
    }

    pub fn span(&self, range: &Value) -> Option<Span> {
        let (start, end) = (self.offset(&range["start"])?, self.offset(&range["end"])?);
        Some(Span::new(start.min(end), start.max(end)))
    }

    pub fn range(&self, span: Span) -> Value {
        range_in(&self.file, span, self.has_byte_order_mark)
    }

    pub fn text_edit(&self, edit: &Edit) -> Value {
        json!({"range": self.range(edit.span), "newText": edit.replacement})
    }
}
