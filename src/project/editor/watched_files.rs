//! A view of the disk that remembers what it saw, and so can tell when any of that has changed.
//!
//! Editors differ in whether they report changes on disk, and none knows which files a check reads.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::project::host::{FileKind, FileMetadata, FileReader, FileView, Host, WalkEntry, WalkMode};

/// The coarsest clock of a file system. Within this time, a file can change again and keep its time.
const TICK: Duration = Duration::from_secs(2);

type Listing = Arc<[(PathBuf, FileKind, bool)]>;

pub struct WatchedFiles {
    host: Arc<dyn Host>,
    seen: RwLock<FxHashMap<OsString, SeenPath>>,
    /// The walks of sources, by their root.
    listings: Mutex<FxHashMap<PathBuf, Listing>>,
}

#[derive(Clone, Copy)]
struct SeenPath {
    metadata: Result<FileMetadata, ErrorKind>,
    /// It is a folder whose entries were read. The time of any other folder, such as /tmp, does not matter.
    is_listed: bool,
}

impl WatchedFiles {
    pub fn new(host: &Arc<dyn Host>) -> Self {
        Self { host: Arc::clone(host), seen: RwLock::default(), listings: Mutex::default() }
    }

    pub fn have_changed(&self) -> bool {
        let has_changed = |(path, seen): (&OsString, &SeenPath)| match (seen.metadata, self.look(Path::new(path))) {
            (Ok(old), Ok(new)) if old.kind == FileKind::File || seen.is_listed => {
                (old.kind, old.size, old.modified, old.id) != (new.kind, new.size, new.modified, new.id)
            }
            (old, new) => old.map(|it| it.kind) != new.map(|it| it.kind),
        };
        self.seen.read().unwrap_or_else(PoisonError::into_inner).par_iter().any(has_changed)
    }

    /// A file that was modified just now has no time yet. So nothing is kept of it, and it soon counts as changed.
    fn look(&self, path: &Path) -> Result<FileMetadata, ErrorKind> {
        let mut metadata = self.host.metadata(path).map_err(|error| error.kind())?;
        metadata.modified.take_if(|time| time.elapsed().unwrap_or_else(|ahead| ahead.duration()) < TICK);
        Ok(metadata)
    }

    fn watch(&self, path: &Path, is_listed: bool) -> Result<FileMetadata, ErrorKind> {
        if let Some(seen) = self.seen.read().unwrap_or_else(PoisonError::into_inner).get(path.as_os_str())
            && (seen.is_listed || !is_listed)
        {
            return seen.metadata;
        }
        let metadata = self.look(path);
        let mut all = self.seen.write().unwrap_or_else(PoisonError::into_inner);
        let seen = all.entry(path.into()).or_insert(SeenPath { metadata, is_listed });
        seen.is_listed |= is_listed;
        seen.metadata
    }

    fn watched_walk(&self, root: &Path, mode: WalkMode) -> impl Iterator<Item = WalkEntry> + use<'_> {
        self.host.walk(root, mode).inspect(|entry| {
            if matches!(entry.kind, Ok(FileKind::Folder)) || entry.path.ends_with(".gitignore") || entry.is_link {
                self.watch(&entry.path, true).ok();
            }
        })
    }
}

impl FileView for WatchedFiles {
    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        match self.watch(path, false) {
            Ok(metadata) => Ok(metadata),
            Err(ErrorKind::NotFound) => Err(ErrorKind::NotFound.into()),
            // Only the host has the error's words.
            Err(_) => self.host.metadata(path),
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>> {
        self.watch(path, false).ok();
        self.host.open(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.host.canonicalize(path)
    }

    fn walk<'a>(&'a self, root: &Path, mode: WalkMode) -> Box<dyn Iterator<Item = WalkEntry> + 'a> {
        // The other walks are short, or are ended early by a limit.
        if mode != WalkMode::Sources {
            return Box::new(self.watched_walk(root, mode));
        }
        let listings = || self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(listing) = listings().get(root).cloned() else {
            let entries: Vec<WalkEntry> = self.watched_walk(root, mode).collect();
            let readable = |entry: &WalkEntry| Some((entry.path.clone(), *entry.kind.as_ref().ok()?, entry.is_link));
            if let Some(listing) = entries.iter().map(readable).collect() {
                listings().insert(root.to_owned(), listing);
            }
            return Box::new(entries.into_iter());
        };
        Box::new((0..listing.len()).map(move |index| {
            let (path, kind, is_link) = listing[index].clone();
            WalkEntry { path, kind: Ok(kind), is_link }
        }))
    }

    fn path_for_programs(&self, folder: &Path) -> Option<PathBuf> {
        self.host.path_for_programs(folder)
    }
}
