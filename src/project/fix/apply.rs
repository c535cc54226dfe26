//! Makes the edits of fixes in text, and writes the result.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostics::{Finding, Rule};
use crate::kube::ObjectKey;
use crate::project::encoding::encode_like;
use crate::project::host::{FileKind, Host};
use crate::syntax::order::Order;
use crate::syntax::{Edit, Fix, SourceFile};

/// A file, as it would be after its fixes.
pub struct FixedFile {
    pub original: Arc<SourceFile>,
    pub text: String,
    /// What each fix did.
    pub fixes: Vec<String>,
}

impl FixedFile {
    /// Keeps the file's encoding, and refuses if any byte outside the edits would change.
    pub fn write(&self, host: &dyn Host, path: &Path) -> io::Result<()> {
        if host.metadata(path)?.kind != FileKind::File {
            return Err(io::Error::other("it is not a regular file"));
        }
        let bytes = host.read(path)?;
        if encode_like(&bytes, self.original.text()) != bytes {
            return Err(io::Error::other("it has changed since it was read, or holds bytes that are not text"));
        }
        host.replace(path, &encode_like(&bytes, &self.text))
    }
}

/// Identifies a fix without its span, which other edits to the file may move.
pub type FixKey = (PathBuf, Rule, Option<ObjectKey>, String);

/// A finding whose fix can be made in a file on disk.
#[derive(Clone, Copy)]
pub struct FixCandidate<'a> {
    finding: &'a Finding,
    pub fix: &'a Fix,
    path: &'a Path,
}

impl<'a> FixCandidate<'a> {
    pub fn of(finding: &'a Finding) -> Option<Self> {
        Some(Self { finding, fix: finding.fix.as_ref()?, path: finding.location.file.path()? })
    }

    pub fn key(&self) -> FixKey {
        (self.path.to_owned(), self.finding.rule, self.finding.workload(), self.fix.description.clone())
    }
}

/// The fixes that can be made together: safe ones first, and none that touches another's text.
pub fn compatible<'a>(candidates: impl Iterator<Item = FixCandidate<'a>>) -> Vec<FixCandidate<'a>> {
    let mut batch: Vec<FixCandidate<'a>> = candidates.collect();
    batch.order_by_key(|candidate| !candidate.fix.safe);
    // The ends of the spans that are taken, by file and start.
    let mut taken: BTreeMap<(&Path, u32), u32> = BTreeMap::new();
    batch.retain(|candidate| {
        let is_free = |edit: &Edit| {
            let mut earlier = taken.range((candidate.path, 0)..=(candidate.path, edit.span.end));
            earlier.next_back().is_none_or(|(_, &end)| end < edit.span.start)
        };
        if !is_well_formed(candidate) || !candidate.fix.edits.iter().all(is_free) {
            return false;
        }
        for edit in &candidate.fix.edits {
            let end = taken.entry((candidate.path, edit.span.start)).or_default();
            *end = edit.span.end.max(*end);
        }
        true
    });
    batch
}

/// Its edits lie in the file, keep clear of each other, and change something.
fn is_well_formed(candidate: &FixCandidate<'_>) -> bool {
    let text = candidate.finding.location.file.text();
    let mut edits: Vec<&Edit> = candidate.fix.edits.iter().collect();
    edits.order_by_key(|edit| edit.span);
    edits.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start)
        && edits.iter().all(|edit| text.get(edit.span.range()).is_some())
        && edits.iter().any(|edit| text[edit.span.range()] != edit.replacement)
}

/// Takes fixes that are `compatible`.
pub fn all(batch: &[FixCandidate<'_>]) -> BTreeMap<PathBuf, FixedFile> {
    let mut by_file: BTreeMap<&Path, Vec<&FixCandidate<'_>>> = BTreeMap::new();
    batch.iter().for_each(|candidate| by_file.entry(candidate.path).or_default().push(candidate));
    let change = |mut candidates: Vec<&FixCandidate<'_>>| {
        candidates.order_by_key(|candidate| candidate.finding.location.span);
        let original = Arc::clone(&candidates[0].finding.location.file);
        let text = edited(original.text(), candidates.iter().flat_map(|candidate| &candidate.fix.edits).collect());
        let fixes = candidates.iter().map(|candidate| candidate.fix.description.clone()).collect();
        FixedFile { original, text, fixes }
    };
    by_file.into_iter().map(|(path, candidates)| (path.to_owned(), change(candidates))).collect()
}

fn edited(text: &str, mut edits: Vec<&Edit>) -> String {
    edits.order_by_key(|edit| edit.span);
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        result.push_str(&text[copied..edit.span.start as usize]);
        result.push_str(&edit.replacement);
        copied = edit.span.end as usize;
    }
    result + &text[copied..]
}
