//! Decoded files, and places in them.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::{fmt, str};

use super::paged::Paged;
use super::source_map::{self, Segment};
use super::span::{Position, Span, continues_character};

/// The position of every byte at a multiple of this is remembered.
const PAGE: usize = 8 << 10;
/// How far an excerpt reaches on each side of its span. Minified JSON is all one line.
const REACH: usize = 4 << 10;

/// The lines around a span. They are whole, unless they are very long.
pub struct Excerpt {
    pub text: String,
    /// Where `text` starts in the file.
    pub offset: usize,
    pub first_line: usize,
}

/// Identifies one text. A name is not enough: a template is rendered once for each set of values,
/// and `--since` reads two revisions of a file.
///
/// Ids are not ordered, because threads take them in a different order on each run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64);

impl FileId {
    fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Where a text came from.
#[derive(Clone, Debug)]
pub enum FileOrigin {
    /// A regular file, which a person can edit.
    Disk(PathBuf),
    /// Standard input, a pipe, or text that is built into the program.
    Stream,
    /// What Helm printed for one template, or Kustomize for one kustomization, which has this name and path.
    Rendered { name: String, path: PathBuf },
}

/// A file's text in UTF-8, without its byte order mark.
pub struct SourceFile {
    id: FileId,
    name: String,
    origin: FileOrigin,
    content: Content,
    segments: Vec<Segment<Location>>,
    /// As far as positions have been asked for.
    page_starts: Mutex<Vec<Position>>,
    digest: OnceLock<Option<u64>>,
}

enum Content {
    Held(String),
    Paged(Paged),
}

impl SourceFile {
    /// `path` is `None` for text that is not in a regular file, such as standard input.
    pub fn new(name: impl Into<String>, path: Option<PathBuf>, text: String) -> Arc<Self> {
        Self::with(name.into(), path.map_or(FileOrigin::Stream, FileOrigin::Disk), Content::Held(text))
    }

    /// The text that was rendered from the template or kustomization with this name and path.
    pub fn rendered(name: String, path: PathBuf, text: String) -> Arc<Self> {
        Self::with(format!("{name} (rendered)"), FileOrigin::Rendered { name, path }, Content::Held(text))
    }

    /// A text that was put together from `from` and from other files. `segments` are in order, and don't overlap.
    pub fn derived(from: &Self, text: String, segments: Vec<Segment<Location>>) -> Arc<Self> {
        let name = from.source_name().to_owned();
        let path = match &from.origin {
            FileOrigin::Disk(path) | FileOrigin::Rendered { path, .. } => path.clone(),
            FileOrigin::Stream => PathBuf::new(),
        };
        let (id, content, page_starts) = (FileId::next(), Content::Held(text), Mutex::default());
        let (name, origin) = (format!("{name} (rendered)"), FileOrigin::Rendered { name, path });
        Arc::new(Self { id, name, origin, content, segments, page_starts, digest: OnceLock::new() })
    }

    /// A file whose text is fetched when it is needed. `None` if it is better read whole: it is
    /// small, can be read only once, or does not start as UTF-8.
    pub fn paged(
        name: impl Into<String>,
        path: Option<PathBuf>,
        file: impl Read + Seek + Send + 'static,
    ) -> Option<Arc<Self>> {
        let origin = path.map_or(FileOrigin::Stream, FileOrigin::Disk);
        Some(Self::with(name.into(), origin, Content::Paged(Paged::new(file)?)))
    }

    fn with(name: String, origin: FileOrigin, content: Content) -> Arc<Self> {
        Arc::new(Self {
            id: FileId::next(),
            name,
            origin,
            content,
            segments: Vec::new(),
            page_starts: Mutex::default(),
            digest: OnceLock::new(),
        })
    }

    pub fn id(&self) -> FileId {
        self.id
    }

    pub fn origin(&self) -> &FileOrigin {
        &self.origin
    }

    pub fn is_rendered(&self) -> bool {
        matches!(self.origin, FileOrigin::Rendered { .. })
    }

    /// The name of the file that a person edits to change this text.
    pub fn source_name(&self) -> &str {
        match &self.origin {
            FileOrigin::Rendered { name, .. } => name,
            FileOrigin::Disk(_) | FileOrigin::Stream => &self.name,
        }
    }

    /// The name that reports show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `None` unless the text is that of a regular file.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            FileOrigin::Disk(path) => Some(path),
            FileOrigin::Stream | FileOrigin::Rendered { .. } => None,
        }
    }

    /// All of the text. This makes a paged file stay in memory.
    pub fn text(&self) -> &str {
        match &self.content {
            Content::Held(text) => text,
            Content::Paged(paged) => paged.whole.get_or_init(|| legible(&self.shown(0..paged.size))),
        }
    }

    /// Enough of the text to tell its format by.
    pub fn opening(&self) -> Cow<'_, str> {
        self.slice(0..64 << 10).unwrap_or_default()
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Held(text) => text.len(),
            Content::Paged(paged) => paged.size,
        }
    }

    /// A hash of the text, which holds only within this process. `None` if a paged file cannot be read.
    pub fn digest(&self) -> Option<u64> {
        const PIECE: usize = 256 << 10;
        // Random, so that nobody can prepare two texts with the same hash.
        static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        *self.digest.get_or_init(|| {
            let mut hasher = SEED.build_hasher();
            for start in (0..self.size()).step_by(PIECE) {
                hasher.write(&self.bytes(start..start + PIECE).ok()?);
            }
            Some(hasher.finish())
        })
    }

    /// The part of `range` that lies in the file. Those of a paged file may not be UTF-8.
    pub fn bytes(&self, range: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        let end = range.end.min(self.size());
        let range = range.start.min(end)..end;
        match &self.content {
            Content::Held(text) => Ok(Cow::Borrowed(&text.as_bytes()[range])),
            Content::Paged(paged) => paged.read(range).map(Cow::Owned),
        }
    }

    /// The text in `range`, but for a character that its end cuts in two.
    pub fn slice(&self, range: Range<usize>) -> io::Result<Cow<'_, str>> {
        let bytes = self.bytes(range.start..range.end + 1)?;
        let starts_character = |&at: &usize| bytes.get(at).is_none_or(|&byte| !continues_character(byte));
        let most = range.len().min(bytes.len());
        let length = (most.saturating_sub(3)..=most).rfind(starts_character).unwrap_or(most);
        if let Content::Held(text) = &self.content
            && let Some(part) = text.get(range.start..range.start + length)
        {
            return Ok(part.into());
        }
        let mut bytes = bytes.into_owned();
        bytes.truncate(length);
        Ok(String::from_utf8(bytes).unwrap_or_else(|error| legible(error.as_bytes())).into())
    }

    /// A finding is still worth reporting if its file has been cut short since it was read.
    fn shown(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        let length = range.end.min(self.size()).saturating_sub(range.start);
        self.bytes(range).unwrap_or_else(|_| vec![b'?'; length].into())
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = self.size().min(offset as usize);
        let page = offset / PAGE;
        self.page_start(page).after(&self.shown(page * PAGE..offset))
    }

    fn page_start(&self, page: usize) -> Position {
        let Some(index) = page.checked_sub(1) else { return Position::START };
        let mut starts = self.page_starts.lock().unwrap_or_else(PoisonError::into_inner);
        for passed in starts.len()..page {
            let start = starts.last().unwrap_or(&Position::START);
            let next = start.after(&self.shown(passed * PAGE..(passed + 1) * PAGE));
            starts.push(next);
        }
        starts[index]
    }

    /// The lines that `span` touches, with `context` more on each side.
    pub fn excerpt(&self, span: Span, context: usize) -> Excerpt {
        let end = self.size().min(span.end as usize);
        let start = end.min(span.start as usize);
        let base = start.saturating_sub(REACH);
        let window = self.shown(base..end + REACH);
        let (before, after) = (&window[..start - base], &window[end - base..]);
        let first_whole = || before.iter().take_while(|&&byte| continues_character(byte)).count();
        let from = memchr::memrchr_iter(b'\n', before).nth(context).map_or_else(first_whole, |at| at + 1);
        let last_whole = || str::from_utf8(after).map_or_else(|error| error.valid_up_to(), str::len);
        let to = end - base + memchr::memchr_iter(b'\n', after).nth(context).map_or_else(last_whole, |at| at + 1);
        let offset = base + from;
        Excerpt { text: legible(&window[from..to]), offset, first_line: self.position(offset as u32).line }
    }
}

/// Each byte that is not UTF-8 becomes one question mark, so that offsets hold.
fn legible(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    text
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// A span in a file.
#[derive(Clone, Debug)]
pub struct Location {
    pub file: Arc<SourceFile>,
    pub span: Span,
}

impl Location {
    pub fn new(file: &Arc<SourceFile>, span: Span) -> Self {
        Self { file: Arc::clone(file), span }
    }

    /// Where this came from, if its file is a derived one.
    pub fn source(&self) -> Option<Self> {
        if self.file.segments.is_empty() {
            return None;
        }
        let is_one_line = !self.file.text().get(self.span.range())?.contains('\n');
        let (source, within) = source_map::find(&self.file.segments, self.span, is_one_line)?;
        let shifted =
            |within: Range<u32>| Span { start: source.span.start + within.start, end: source.span.start + within.end };
        Some(Self::new(&source.file, within.map_or(source.span, shifted)))
    }

    /// The marked text as far as its first line goes, with a no-break space after it, which a span leaves out.
    pub fn marked_line(&self) -> String {
        const MOST_BYTES: usize = 400;
        let text = |range| String::from_utf8_lossy(&self.file.bytes(range).unwrap_or_default()).into_owned();
        let (start, end) = (self.span.start as usize, self.span.end as usize);
        let mut marked = text(start..end.min(start + MOST_BYTES));
        marked.extend(text(end..end + 4).chars().next().filter(|next| next.is_whitespace() && !next.is_ascii()));
        marked.lines().next().unwrap_or_default().to_owned()
    }

    pub fn start(&self) -> Position {
        self.file.position(self.span.start)
    }

    /// Exclusive.
    pub fn end(&self) -> Position {
        self.file.position(self.span.end)
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.span == other.span && self.file.name == other.file.name
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn columns_count_characters() {
        let file = SourceFile::new("a", None, "a: 1\né日: x\n".to_owned());
        assert_eq!(file.position(12), Position { line: 2, column: 5, surrogate_pairs: 0 });
        assert_eq!(file.excerpt(Span::new(12, 13), 0).text, "é日: x\n");
        assert_eq!(file.excerpt(Span::new(12, 13), 3).first_line, 1);
    }

    #[test]
    fn a_paged_file_has_the_places_of_its_text() {
        let line = "é日: x\n";
        let file = SourceFile::paged("a", None, Cursor::new(format!("\u{feff}{}", line.repeat(200_000)))).unwrap();
        for index in [150_000, 0, 910, 199_998] {
            let x = index * line.len() + 7;
            assert_eq!(file.position(x as u32), Position { line: index + 1, column: 5, surrogate_pairs: 0 });
            let excerpt = file.excerpt(Span::new(x, x + 1), 1);
            assert_eq!(excerpt.text, line.repeat(if index == 0 { 2 } else { 3 }));
            assert_eq!((excerpt.first_line, excerpt.offset), (index.max(1), (index.max(1) - 1) * line.len()));
        }
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let file = SourceFile::new("a", None, "日".repeat(100_000));
        assert_eq!(file.position(150_000), Position { line: 1, column: 50_001, surrogate_pairs: 0 });
        let excerpt = file.excerpt(Span::new(150_000, 150_003), 2);
        assert_eq!(excerpt.text, "日".repeat(2 * (REACH / 3) + 1));
        assert_eq!(excerpt.offset, 150_000 - REACH / 3 * 3);
    }

    #[test]
    fn small_files_and_utf_16_are_not_paged() {
        assert!(SourceFile::paged("a", None, Cursor::new("a: 1")).is_none());
        assert!(SourceFile::paged("a", None, Cursor::new(b"a\0".repeat(1 << 20))).is_none());
    }
}
