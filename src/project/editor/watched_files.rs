//! A view of the disk that remembers what it saw, and so can tell when any of that has changed.
//!
//! Editors differ in whether they report changes on disk, and none knows which files a check reads.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::project::host::{FileKind, FileMetadata, FileReader, FileView, Host, WalkEntry, WalkMode};

/// The coarsest clock of a file system.
const TICK: Duration = Duration::from_secs(2);

type Listing = Arc<[(PathBuf, FileKind, bool)]>;

pub struct WatchedFiles {
    host: Arc<dyn Host>,
    seen: RwLock<FxHashMap<OsString, SeenPath>>,
    /// The walks of sources, by their root.
    listings: Mutex<FxHashMap<PathBuf, Listing>>,
    is_outdated: AtomicBool,
}

#[derive(Clone, Copy)]
struct SeenPath {
    metadata: Result<FileMetadata, ErrorKind>,
    /// It is a folder whose entries were read. The time of any other folder, such as /tmp, does not matter.
    is_listed: bool,
    /// It may change again and keep its time. So it counts as changed once more, when that can no longer happen.
    is_recent: bool,
}

impl WatchedFiles {
    pub fn new(host: &Arc<dyn Host>) -> Self {
        Self { host: Arc::clone(host), seen: RwLock::default(), listings: Mutex::default(), is_outdated: false.into() }
    }

    pub fn have_changed(&self) -> bool {
        let state = |it: FileMetadata| (it.kind, it.size, it.modified, it.id);
        let has_changed = |(path, old): (&OsString, &SeenPath)| {
            let new = self.look(Path::new(path), old.is_listed);
            if old.is_listed || old.metadata.is_ok_and(|it| it.kind == FileKind::File) {
                (old.metadata.map(state), old.is_recent) != (new.metadata.map(state), new.is_recent)
            } else {
                old.metadata.map(|it| it.kind) != new.metadata.map(|it| it.kind)
            }
        };
        // A copy, so that a check that runs meanwhile need not wait for the lock.
        let seen = self.seen.read().unwrap_or_else(PoisonError::into_inner).clone();
        let have_changed = seen.iter().any(has_changed);
        self.is_outdated.fetch_or(have_changed, Ordering::Relaxed) || have_changed
    }

    /// `have_changed` has found a change.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed)
    }

    fn look(&self, path: &Path, is_listed: bool) -> SeenPath {
        let metadata = self.host.metadata(path).map_err(|error| error.kind());
        let age =
            metadata.ok().and_then(|it| it.modified).map(|time| time.elapsed().unwrap_or_else(|it| it.duration()));
        SeenPath { metadata, is_listed, is_recent: age.is_some_and(|age| age < TICK) }
    }

    fn watch(&self, path: &Path, is_listed: bool) -> SeenPath {
        if let Some(seen) = self.seen.read().unwrap_or_else(PoisonError::into_inner).get(path.as_os_str())
            && (seen.is_listed || !is_listed)
        {
            return *seen;
        }
        let now = self.look(path, is_listed);
        let mut all = self.seen.write().unwrap_or_else(PoisonError::into_inner);
        let seen = all.entry(path.into()).or_insert(now);
        seen.is_listed |= is_listed;
        *seen
    }

    fn watched_walk(&self, root: &Path, mode: WalkMode) -> impl Iterator<Item = WalkEntry> + use<'_> {
        self.host.walk(root, mode).inspect(|entry| {
            if matches!(entry.kind, Ok(FileKind::Folder)) || entry.path.ends_with(".gitignore") || entry.is_link {
                self.watch(&entry.path, true);
            }
        })
    }
}

impl FileView for WatchedFiles {
    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let seen = self.watch(path, false);
        match seen.metadata {
            // Without a time, the session keeps nothing of the file.
            Ok(metadata) if seen.is_recent => Ok(FileMetadata { modified: None, ..metadata }),
            Ok(metadata) => Ok(metadata),
            Err(ErrorKind::NotFound) => Err(ErrorKind::NotFound.into()),
            // Only the host has the error's words.
            Err(_) => self.host.metadata(path),
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>> {
        self.watch(path, false);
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
