//! Checks out the files whose earlier content differs from today's, when they are first read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::git::{Repository, TreeRecord};
use crate::project::host::{FileView, Host, TemporaryFolder};
use crate::project::paths;
use crate::syntax::Error;

pub struct OldContents {
    host: Arc<dyn Host>,
    _scratch: TemporaryFolder,
    /// The folder in `_scratch` that stands for the root of the file system.
    top: PathBuf,
    /// Those that are not checked out yet, by their folders.
    waiting: Mutex<FxHashMap<PathBuf, WaitingFiles>>,
}

struct WaitingFiles {
    repository: Repository,
    tree: String,
    records: Vec<TreeRecord>,
}

impl OldContents {
    pub fn new(host: &Arc<dyn Host>) -> Result<Self, Error> {
        let scratch = host.create_temporary_folder().map_err(cannot_write)?;
        let top = real_path(host.as_ref(), (*scratch).as_ref()).join("tree");
        Ok(Self { host: Arc::clone(host), _scratch: scratch, top, waiting: Mutex::default() })
    }

    /// Links and what may be a manifest are sure to be needed, and take one run of Git together.
    pub fn add(&mut self, repository: &Repository, tree: &str, records: Vec<TreeRecord>) -> Result<(), Error> {
        let is_needed = |record: &TreeRecord| {
            record.is_link()
                || paths::may_be_source(&record.path)
                || record.path.extension().is_some_and(|extension| extension == "tgz")
        };
        let (needed, others): (Vec<_>, Vec<_>) = records.into_iter().partition(is_needed);
        let waiting = self.waiting.get_mut().unwrap_or_else(PoisonError::into_inner);
        for record in others {
            let folder = repository.root.join(record.path.parent().unwrap_or(Path::new("")));
            let none = || WaitingFiles { repository: repository.clone(), tree: tree.to_owned(), records: Vec::new() };
            waiting.entry(folder).or_insert_with(none).records.push(record);
        }
        self.check_out(repository, tree, &needed, true)
    }

    /// Where the earlier content of a file that was added is.
    pub fn place_of(&self, path: &Path) -> io::Result<PathBuf> {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        if !paths::may_be_source(path)
            && let Some(WaitingFiles { repository, tree, records }) =
                path.parent().and_then(|folder| waiting.remove(folder))
        {
            self.check_out(&repository, &tree, &records, false).map_err(|error| io::Error::other(error.message))?;
        }
        Ok(paths::nested_in(&self.top, path))
    }

    fn check_out(
        &self,
        repository: &Repository,
        tree: &str,
        records: &[TreeRecord],
        with_large_files: bool,
    ) -> Result<(), Error> {
        if records.is_empty() {
            return Ok(());
        }
        let (folder, index_file) = (paths::nested_in(&self.top, &repository.root), self.top.with_file_name("index"));
        self.host.create_folder(&folder).map_err(cannot_write)?;
        self.host.remove(&index_file).ok();
        repository.check_out(tree, records, &folder, &index_file, with_large_files)
    }
}

/// Resolves links, except on Windows, where that gives a `\\?\` path that Git does not accept.
pub fn real_path(view: &dyn FileView, path: &Path) -> PathBuf {
    match view.canonicalize(path) {
        Ok(real) if cfg!(unix) => real,
        _ => paths::clean(path),
    }
}

fn cannot_write(error: io::Error) -> Error {
    Error::new(format!("--since cannot write to the temporary folder: {error}"))
}
