//! Lists the YAML and JSON files under the checked paths.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::unrendered;
use crate::project::host::{FileKind, FileView, WalkEntry, WalkMode};
use crate::project::paths;
use crate::project::workspace::{Workspace, io_reason};
use crate::syntax::order::Order;
use crate::syntax::{Error, SourceFile};

#[derive(Clone, Debug)]
pub struct FoundFile {
    pub path: PathBuf,
    /// The user named this file itself, so it is never skipped silently.
    pub named: bool,
    /// It lies beside a kustomization, or has "patch" in its path.
    pub may_be_patch: bool,
    /// Set if it had to be read to tell what it is, so that it is not read twice.
    pub read: Option<Arc<SourceFile>>,
}

impl FoundFile {
    pub fn new(path: PathBuf, named: bool) -> Self {
        Self { path, named, may_be_patch: false, read: None }
    }
}

#[derive(Default)]
pub struct FileListing {
    /// In the order of the roots, and by name within each. No file is listed twice.
    pub files: Vec<FoundFile>,
    /// Templates, and programs in other languages, which may or may not define pods.
    pub unrendered: Vec<PathBuf>,
    /// What could not be read, and why.
    pub failures: Vec<(PathBuf, String)>,
}

impl FileListing {
    fn add(&mut self, path: PathBuf) {
        if paths::may_be_source(&path) {
            self.files.push(FoundFile::new(path, false));
        } else if unrendered::has_known_extension(&path) {
            self.unrendered.push(path);
        }
    }

    /// Adds those of the files that a walk of `root` would have listed, but for a .gitignore.
    pub(super) fn add_ignored(&mut self, view: &dyn FileView, root: &Path, ignored: &[PathBuf]) {
        let is_walked = |below: &Path| !below.iter().any(|name| WalkMode::Sources.skips(name));
        let mut added: Vec<_> = ignored.iter().filter(|path| path.strip_prefix(root).is_ok_and(is_walked)).collect();
        if !added.is_empty() {
            let listed: HashSet<_> = self.files.iter().map(|found| &found.path).chain(&self.unrendered).collect();
            added.retain(|path| !listed.contains(path) && view.is_file(path));
        }
        added.into_iter().for_each(|path| self.add(path.clone()));
    }
}

pub fn walk(workspace: &Workspace, roots: &[PathBuf]) -> Result<FileListing, Error> {
    let view = workspace.view();
    let mut listing = FileListing::default();
    let mut may_repeat = roots.len() > 1;
    for root in roots {
        let unreadable = |error| workspace.cannot_read(root, &error);
        if paths::is_stdin(root) || view.metadata(root).map_err(unreadable)?.kind != FileKind::Folder {
            listing.files.push(FoundFile::new(root.clone(), true));
        } else {
            may_repeat |= walk_folder(workspace, root, &mut listing).map_err(unreadable)?;
        }
    }
    if may_repeat {
        listing.files = without_repeats(view, listing.files);
    }
    Ok(listing)
}

/// Returns whether it met a symbolic link.
fn walk_folder(workspace: &Workspace, root: &Path, listing: &mut FileListing) -> io::Result<bool> {
    let (view, mut met_link) = (workspace.view(), false);
    for WalkEntry { path, kind, is_link } in workspace.walk_sources(root) {
        met_link |= is_link;
        let is_source = paths::may_be_source(&path);
        match kind {
            Ok(FileKind::File) => listing.add(path),
            Ok(FileKind::Other) if is_source => listing.failures.push((path, "it is not a regular file".to_owned())),
            Err(error) if path == root => return Err(error),
            // A dangling link with another extension cannot hide a manifest.
            Err(error) if is_source || view.is_folder(&path) => listing.failures.push((path, io_reason(&error))),
            _ => {}
        }
    }
    Ok(met_link)
}

/// Keeps one path to each file: the one that the user named, or else one without links.
fn without_repeats(view: &dyn FileView, files: Vec<FoundFile>) -> Vec<FoundFile> {
    let real: Vec<_> =
        files.iter().map(|file| view.canonicalize(&file.path).unwrap_or_else(|_| file.path.clone())).collect();
    let mut by_preference: Vec<_> = (0..files.len()).collect();
    by_preference.order_by_key(|&index| (!files[index].named, files[index].path != real[index]));
    let mut seen = HashSet::new();
    let kept: HashSet<_> = by_preference.into_iter().filter(|&index| seen.insert(&real[index])).collect();
    files.into_iter().enumerate().filter(|(index, _)| kept.contains(index)).map(|(_, file)| file).collect()
}
