//! What is known to be secret in one load of a project.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{SecretPlaces, may_hold_secrets};
use super::words::{self, SecretWords, is_distinctive, is_trivial};
use crate::kube::{Node, Sym};
use crate::syntax::{FileId, Location, SourceFile, Span};

/// In a larger file, only the lines around a snippet are searched for a Secret.
const MOST_PARSED_BYTES: usize = 8 << 20;
const CONTEXT_LINES: usize = 40;

/// A setting such as `adminPassword: text`.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?i-u:pass|secret|token|credential|[a-z_]key)[[:word:]]*["']?[:=] *["']?([^\s"',}]+)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Default)]
pub struct Secrets {
    inputs: Mutex<SecretInputs>,
    /// Worked out when the first text is printed, and so after the last input.
    values: OnceLock<SecretValues>,
    places: Mutex<FxHashMap<FileId, Arc<SecretPlaces>>>,
}

#[derive(Default)]
struct SecretInputs {
    /// Those that may hold a Secret, each once.
    files: Vec<Arc<SourceFile>>,
    seen: FxHashSet<(String, usize)>,
    /// The values that a deploy tool reads, with the place of its reference to their Secret.
    read: Vec<(Location, Vec<String>)>,
    /// Where the values are written that a deploy tool puts in a Secret.
    variables: Vec<Location>,
    open_files: Vec<Arc<SourceFile>>,
    node_words: FxHashSet<Sym>,
    object_names: FxHashSet<Sym>,
}

pub(super) struct SecretValues {
    /// Hidden wherever they appear.
    pub everywhere: SecretWords,
    /// Those that a deploy tool reads, which are hidden in all rendered text.
    read: SecretWords,
    /// Those of the Secrets that a chart or an overlay printed.
    rendered: Vec<String>,
}

impl fmt::Debug for Secrets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secrets")
    }
}

impl Secrets {
    fn inputs(&self) -> MutexGuard<'_, SecretInputs> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For each file that is read or rendered.
    pub fn add_file(&self, file: &Arc<SourceFile>) {
        if file.size() <= MOST_PARSED_BYTES && may_hold_secrets(file.text()) {
            let mut inputs = self.inputs();
            if file.is_rendered() || inputs.seen.insert((file.name().to_owned(), file.size())) {
                inputs.files.push(Arc::clone(file));
            }
        }
    }

    /// For a Secret whose values go into other objects. Findings about them point at `reference`.
    pub fn add_read<'a>(&self, reference: Location, values: impl Iterator<Item = &'a str>) {
        self.inputs().read.push((reference, values.flat_map(words::parts).collect()));
    }

    /// For a variable that a deploy tool puts in a Secret. Its value is written at `place`.
    pub fn add_variable(&self, place: &Location, value: &str) {
        if !is_trivial(value) && !self.inputs().variables.contains(place) {
            self.inputs().variables.push(place.clone());
            self.add_read(place.clone(), [value].into_iter());
        }
    }

    /// `trace` moves each reference to the line that a person edits, as findings are moved.
    pub fn trace_references(&self, trace: impl FnOnce(Vec<&mut Location>)) {
        let mut read = std::mem::take(&mut self.inputs().read);
        let mut variables = std::mem::take(&mut self.inputs().variables);
        trace(read.iter_mut().map(|(reference, _)| reference).chain(&mut variables).collect());
        self.inputs().read.extend(read);
        self.inputs().variables.extend(variables);
    }

    pub fn is_empty(&self) -> bool {
        let inputs = self.inputs();
        inputs.files.is_empty() && inputs.read.is_empty()
    }

    /// A Secret often holds a name, a region or the like. If the manifests or the nodes show the same text openly,
    /// stars would hide nothing, and would only tell what the Secret holds.
    pub fn add_open<'a>(
        &self,
        files: &[Arc<SourceFile>],
        nodes: impl Iterator<Item = &'a Node>,
        object_names: impl Iterator<Item = Sym>,
    ) {
        if self.is_empty() {
            return;
        }
        let mut inputs = self.inputs();
        inputs.open_files.extend(files.iter().filter(|file| !file.is_rendered()).cloned());
        inputs.object_names.extend(object_names);
        for node in nodes {
            inputs.node_words.extend(node.labels.iter().flat_map(|(key, value)| [key, value]).chain([node.name]));
        }
    }

    pub(super) fn places_in(&self, file: &SourceFile) -> Arc<SecretPlaces> {
        let places = || self.places.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = places().get(&file.id()) {
            return Arc::clone(known);
        }
        let may_hold = file.size() <= MOST_PARSED_BYTES && may_hold_secrets(file.text());
        let found = Arc::new(if may_hold { SecretPlaces::of(file.text()) } else { SecretPlaces::default() });
        places().insert(file.id(), Arc::clone(&found));
        found
    }

    /// The values that a deploy tool reads through the reference at this place.
    pub(super) fn read_at(&self, place: &Location) -> Vec<String> {
        let inputs = self.inputs();
        let here = inputs.read.iter().filter(|(reference, _)| reference == place);
        here.flat_map(|(_, values)| values.clone()).collect()
    }

    pub(super) fn values(&self) -> &SecretValues {
        self.values.get_or_init(|| {
            let inputs = self.inputs();
            let (mut written, mut rendered) = (Vec::new(), Vec::new());
            for file in &inputs.files {
                let list = if file.is_rendered() { &mut rendered } else { &mut written };
                list.extend(self.places_in(file).values.iter().flat_map(|value| words::spellings(value)));
            }
            let mut read: Vec<String> = inputs.read.iter().flat_map(|(_, values)| values.clone()).collect();
            read.retain(|value| !is_trivial(value));
            written.retain(|value| is_distinctive(value));

            let mut hidden = self.not_in_open_files(written.iter().chain(&read).cloned().collect(), &inputs);
            // What a chart puts in a Secret comes from its files, so a value in those files does not count as shown
            // openly.
            let known: FxHashSet<&String> = written.iter().chain(&read).collect();
            hidden.extend(rendered.iter().filter(|value| is_distinctive(value) && !known.contains(value)).cloned());
            let candidates = SecretWords::new(hidden.iter().cloned());
            let found_in = |word: &Sym| candidates.find(word).map(|range| word[range].to_owned()).collect::<Vec<_>>();
            // A name may have been made from a value that a deploy tool reads.
            let in_names = inputs.object_names.iter().flat_map(found_in).filter(|value| !read.contains(value));
            for open in inputs.node_words.iter().flat_map(found_in).chain(in_names) {
                hidden.remove(&open);
            }
            SecretValues { everywhere: SecretWords::new(hidden), read: SecretWords::new(read), rendered }
        })
    }

    fn not_in_open_files(&self, mut values: FxHashSet<String>, inputs: &SecretInputs) -> FxHashSet<String> {
        let candidates = SecretWords::new(values.iter().cloned());
        for file in &inputs.open_files {
            let mut hidden = None;
            for range in candidates.find(file.text()) {
                let hidden = hidden.get_or_insert_with(|| self.places_in(file));
                let (span, line) = (Span::new(range.start, range.end), line_before(file.text(), range.end));
                let is_credential = CREDENTIAL.find_iter(line).any(|found| found.end() == line.len());
                if !is_credential && !hidden.spans.iter().any(|it| it.start < span.end && span.start < it.end) {
                    values.remove(&file.text()[range]);
                }
            }
        }
        values
    }

    /// The secret parts of `lines`, which start at `offset` in the file.
    pub(super) fn find_in_lines(&self, file: &SourceFile, offset: usize, lines: &str) -> Vec<Range<usize>> {
        let (base, places) = if file.size() <= MOST_PARSED_BYTES {
            (0, self.places_in(file))
        } else {
            let around = file.excerpt(Span::new(offset, offset + lines.len()), CONTEXT_LINES);
            (around.offset, Arc::new(SecretPlaces::of_fragment(&around.text)))
        };
        let within = |at: u32| (base + at as usize).saturating_sub(offset).min(lines.len());
        let mut found: Vec<_> = places.spans.iter().map(|span| within(span.start)..within(span.end)).collect();
        let in_lines = |at: u32| (at as usize).saturating_sub(offset).min(lines.len());
        for place in self.inputs().variables.iter().filter(|place| place.file.id() == file.id()) {
            found.push(in_lines(place.span.start)..in_lines(place.span.end));
        }
        found.retain(|range| !range.is_empty());

        let values = self.values();
        found.extend(values.everywhere.find(lines));
        if file.is_rendered() {
            found.extend(values.read.find(lines));
        }
        if !values.rendered.is_empty() {
            let settings = CREDENTIAL.captures_iter(lines).filter_map(|found| found.get(1));
            let feeds_secret = |text: &str| {
                !["true", "false"].contains(&text)
                    && values.rendered.iter().any(|value| value == text || !is_trivial(text) && value.contains(text))
            };
            found.extend(settings.filter(|setting| feeds_secret(setting.as_str())).map(|setting| setting.range()));
        }
        found
    }

    /// `lines` start at `offset` in the file. Every offset in them stays as it is.
    pub fn hide_in_lines(&self, file: &SourceFile, offset: usize, lines: &str) -> String {
        words::starred(lines, &self.find_in_lines(file, offset, lines))
    }
}

/// The end of the line that stops at `end`.
fn line_before(text: &str, end: usize) -> &str {
    let start = (end.saturating_sub(200)..=end).find(|&at| text.is_char_boundary(at)).unwrap_or(end);
    text[start..end].rsplit('\n').next().unwrap_or_default()
}
