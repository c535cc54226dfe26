//! One session for all the checks that an editor asks for.

use std::path::Path;
use std::sync::Arc;
use std::thread;

use super::folder_check::FolderCheck;
use super::watched_files::WatchedFiles;
use crate::diagnostics::InputPaths;
use crate::project::edited_files::{EditedFiles, EditedTexts};
use crate::project::host::{FileView, Host};
use crate::project::{Request, Session, Workspace};
use crate::syntax::{SourceFile, limits};

pub struct Checker {
    session: Session,
    disk: Arc<WatchedFiles>,
    has_checked: bool,
    /// A check that ends early, as on a half-typed configuration, says nothing about what is still in use.
    has_loaded: bool,
}

/// The results for one state of the files.
pub struct Checks {
    pub folders: Vec<FolderCheck>,
    disk: Arc<WatchedFiles>,
}

impl Checker {
    pub fn new(host: &Arc<dyn Host>) -> Self {
        Self {
            session: Session::for_editor(host),
            disk: Arc::new(WatchedFiles::new(host)),
            has_checked: false,
            has_loaded: false,
        }
    }

    /// `open` has the text of each file that the editor holds.
    pub fn check(&mut self, requests: &[Request], open: &[Arc<SourceFile>]) -> Checks {
        // Files on disk seldom change, so a second thread looks for changes while the check runs.
        if !self.disk.is_outdated() {
            let disk = Arc::clone(&self.disk);
            let (checks, have_changed) = thread::scope(|scope| {
                let test = thread::Builder::new().spawn_scoped(scope, || disk.have_changed());
                (self.check_as_seen(requests, open), test.ok().and_then(|test| test.join().ok()))
            });
            if have_changed == Some(false) {
                return checks;
            }
        }
        self.disk = Arc::new(WatchedFiles::new(&self.session.host));
        self.session.forget_repository();
        self.check_as_seen(requests, open)
    }

    fn check_as_seen(&mut self, requests: &[Request], open: &[Arc<SourceFile>]) -> Checks {
        let disk = Arc::clone(&self.disk);
        self.session.inputs = InputPaths::default();
        let saved = Workspace::new(&self.session.with_view(Arc::<WatchedFiles>::clone(&disk)), Path::new("/"), []);
        let unsaved = |file: &Arc<SourceFile>| {
            let path = file.path()?;
            let on_disk = if disk.is_file(path) { saved.read_lazily(path, limits::INVENTORY_BYTES).ok() } else { None };
            let is_saved = on_disk.is_some_and(|saved| saved.digest() == file.digest());
            if is_saved { None } else { Some((path.to_owned(), file.text().as_bytes().into())) }
        };
        let open: EditedTexts = open.iter().filter_map(unsaved).collect();
        // What each keystroke renders would push the useful renderings out of the cache on disk.
        let is_typing = self.has_checked && !open.is_empty();
        let session = self.session.with_view(Arc::new(EditedFiles::new(Arc::<WatchedFiles>::clone(&disk), open)));
        let check = |request: &Request| {
            FolderCheck::new(session.clone(), Request { no_cache: request.no_cache || is_typing, ..request.clone() })
        };
        let folders: Vec<FolderCheck> = requests.iter().map(check).collect();
        self.has_checked = true;
        self.has_loaded = folders.iter().all(|check| check.error().is_none());
        Checks { folders, disk }
    }

    /// Frees what is no longer in use. Call it after each check, once the editor has its answer.
    pub fn forget_unused(&self) {
        if self.has_loaded {
            self.session.forget_unused();
        }
    }
}

impl Checks {
    /// The check of the innermost folder that holds the file.
    pub fn of_file(&self, path: &Path) -> Option<&FolderCheck> {
        self.folders.iter().filter(|check| check.covers(path)).max_by_key(|check| check.folder().as_os_str().len())
    }

    pub fn is_outdated_by_disk(&self) -> bool {
        self.disk.have_changed()
    }
}
