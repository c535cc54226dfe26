//! Reads the files of one request, and gives them the names that reports show.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::host::{FileKind, FileView, WalkEntry, WalkMode};
use super::manifests::Manifest;
use super::remote::Remotes;
use super::session::Session;
use super::{encoding, paths};
use crate::cluster::Inventory;
use crate::diagnostics::Secrets;
use crate::syntax::{Error, FileOrigin, Location, SourceFile, Span, limits};

const STDIN: &str = "<stdin>";
const HEAD_BYTES: u64 = 64 << 10;

pub fn io_reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    }
}

#[derive(Clone)]
pub struct Workspace {
    pub session: Session,
    /// Relative paths start here, and so do the names in reports.
    pub base: PathBuf,
    pub remotes: Arc<Remotes>,
    pub secrets: Arc<Secrets>,
    /// The user gave an absolute path, so files outside `base` are named by theirs.
    absolute_names: bool,
}

impl Workspace {
    /// `arguments` are the paths on the command line.
    pub fn new<'a>(session: &Session, base: &Path, arguments: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let absolute_names = arguments.into_iter().any(|path| path.is_absolute());
        Self {
            session: session.clone(),
            base: paths::clean(base),
            remotes: Arc::default(),
            secrets: Arc::default(),
            absolute_names,
        }
    }

    pub fn view(&self) -> &dyn FileView {
        self.session.view.as_ref()
    }

    /// Makes a path absolute and clean. Except for `read_inventory`, the other methods take only such paths.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        if paths::is_stdin(path) { path.to_owned() } else { paths::clean(&self.base.join(path)) }
    }

    /// The name that reports show.
    pub fn name(&self, path: &Path) -> String {
        if paths::is_stdin(path) {
            STDIN.to_owned()
        } else if self.absolute_names && !path.starts_with(&self.base) {
            path.display().to_string()
        } else {
            paths::relative(&self.base, path)
        }
    }

    /// Whether the file belongs to a copy of a remote source, which nobody edits here.
    pub fn is_remote(&self, file: &SourceFile) -> bool {
        match file.origin() {
            FileOrigin::Disk(path) | FileOrigin::Rendered { path, .. } => self.remotes.root_of(path).is_some(),
            FileOrigin::Stream => false,
        }
    }

    /// The folder and what a deploy tool would find below it.
    pub fn walk_sources(&self, root: &Path) -> Box<dyn Iterator<Item = WalkEntry> + '_> {
        self.view().walk(root, if self.remotes.is_in_cache(root) { WalkMode::Committed } else { WalkMode::Sources })
    }

    /// The error is `FileTooLarge` if the file has more than `limit` bytes.
    pub fn try_read(&self, path: &Path, limit: u64) -> io::Result<Arc<SourceFile>> {
        self.note_input(path);
        self.inspect(path, limit)
    }

    /// No report may overwrite this file, or a file in this folder.
    pub fn note_input(&self, path: &Path) {
        self.session.inputs.add(if paths::is_stdin(path) { Path::new("/dev/stdin") } else { path });
    }

    /// Like `try_read`, for a file that may turn out to be no input.
    pub fn inspect(&self, path: &Path, limit: u64) -> io::Result<Arc<SourceFile>> {
        self.read_file(path, limit).inspect(|file| self.secrets.add_file(file))
    }

    /// `None` for a file that is larger than its `head`.
    pub fn read_small(&self, path: &Path) -> Option<Arc<SourceFile>> {
        self.read_file(path, HEAD_BYTES).ok()
    }

    fn read_file(&self, path: &Path, limit: u64) -> io::Result<Arc<SourceFile>> {
        if paths::is_stdin(path) {
            return Ok(SourceFile::new(STDIN, None, read_text(self.session.host.stdin(), 0, limit)?));
        }
        let metadata = self.view().metadata(path)?;
        let read = |editable| {
            let text = read_text(self.view().open(path)?, metadata.size, limit)?;
            Ok(SourceFile::new(self.name(path), editable, text))
        };
        // A pipe can be neither read again nor edited, so it gets no path.
        if metadata.kind != FileKind::File || metadata.size > limit {
            return read(None);
        }
        self.session.file((self.base.as_os_str(), path.as_os_str()), metadata, || read(Some(path.to_owned())))
    }

    pub fn read(&self, path: &Path, limit: u64) -> Result<Arc<SourceFile>, Error> {
        self.try_read(path, limit).map_err(|error| self.cannot_read(path, &error))
    }

    pub fn cannot_read(&self, path: &Path, error: &io::Error) -> Error {
        Error::new(format!("cannot read {}: {}", self.name(path), io_reason(error)))
    }

    /// For a file that only adds detail. It never opens a pipe, which could block.
    pub fn read_if_possible(&self, path: &Path) -> Option<Arc<SourceFile>> {
        if !self.view().is_file(path) {
            return None;
        }
        self.try_read(path, limits::MANIFEST_BYTES).ok()
    }

    pub fn parse_if_possible(&self, path: &Path) -> Option<Arc<Manifest>> {
        self.session.parse(&self.read_if_possible(path)?).ok()
    }

    /// Like `read`, but a large regular file stays on disk, and is read a piece at a time.
    pub fn read_lazily(&self, path: &Path, limit: u64) -> Result<Arc<SourceFile>, Error> {
        let open = || SourceFile::paged(self.name(path), Some(path.to_owned()), self.view().open(path).ok()?);
        if !paths::is_stdin(path)
            && let Ok(metadata) = self.view().metadata(path)
            && metadata.kind == FileKind::File
            && metadata.size <= limit
            && let Ok(paged) = self.session.file((&self.base, path, "paged"), metadata, || open().ok_or(()))
        {
            self.note_input(path);
            return Ok(paged);
        }
        self.read(path, limit)
    }

    /// Reads the inventory that these files make up.
    pub fn read_inventory(&self, paths: &[PathBuf], complete: bool) -> Result<Arc<Inventory>, Error> {
        let files = paths.iter().map(|path| self.read_lazily(&self.resolve(path), limits::INVENTORY_BYTES));
        self.session.inventory(&files.collect::<Result<Vec<_>, _>>()?, complete)
    }

    /// The first 64 KiB of a file, which are enough to tell what it is.
    pub fn head(&self, path: &Path) -> String {
        let mut bytes = Vec::new();
        let read = self.view().open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut bytes));
        if read.is_ok() { encoding::decode(&bytes) } else { String::new() }
    }

    /// Where to report on a file as a whole: its first line that is not a comment.
    pub fn first_line(&self, path: &Path) -> Location {
        let unreadable = || SourceFile::new(self.name(path), Some(path.to_owned()), String::new());
        let file = self.read_if_possible(path).unwrap_or_else(unreadable);
        let text = file.text();
        let line = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(['#', '-']));
        let span = line.and_then(|line| text.find(line).map(|at| Span::new(at, at + line.len())));
        Location::new(&file, span.unwrap_or_default())
    }
}

fn read_text(source: impl Read, expected_size: u64, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if expected_size <= limit {
        bytes.try_reserve_exact(expected_size as usize)?;
        if source.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit {
            return Ok(encoding::decode(&bytes));
        }
    }
    let reason = format!("it is larger than the limit of {} MiB for one file", limit >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, reason))
}
