//! Writes copies into the cache, and verifies them.

use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::project::host::{FileKind, Host, TemporaryFolder, WalkMode};
use crate::project::paths;
use crate::project::remote::cache;
use crate::project::remote::lock::{LockKey, LockedContent};
use crate::project::workspace::io_reason;
use crate::syntax::Error;
use crate::syntax::order::Order;

pub struct Store<'a> {
    pub host: &'a dyn Host,
    pub folder: &'a Path,
}

/// Two temporary folders in the cache. A copy is made in one, and then renamed, so that it appears whole or not at all.
pub struct Staging<'a> {
    pub host: &'a dyn Host,
    root: TemporaryFolder,
    scratch: TemporaryFolder,
}

impl Staging<'_> {
    /// Becomes the copy.
    pub fn root(&self) -> &Path {
        (*self.root).as_ref()
    }

    /// For the programs' own files.
    pub fn scratch(&self) -> &Path {
        (*self.scratch).as_ref()
    }
}

pub fn cache_error(error: io::Error) -> Error {
    Error::new(format!("cannot use the cache: {}", io_reason(&error))).help("KSCHEDLINT_CACHE_DIR names another folder")
}

impl<'a> Store<'a> {
    pub fn stage(&self) -> Result<Staging<'a>, Error> {
        self.host.create_folder(self.folder).map_err(cache_error)?;
        // A cache within the repository must be neither committed nor checked as the user's own charts.
        let ignore = self.folder.join(".gitignore");
        if !self.host.has_entry(&ignore) {
            self.host.replace(&ignore, b"*\n").map_err(cache_error)?;
        }
        let temporary = || self.host.create_temporary_folder_in(self.folder).map_err(cache_error);
        Ok(Staging { host: self.host, root: temporary()?, scratch: temporary()? })
    }

    /// Whether the cache has this content. An altered copy is an error, and is removed so that no check reads it.
    pub fn verify(&self, key: &LockKey, content: &LockedContent) -> Result<bool, Error> {
        let place = cache::place(self.folder, key, content);
        if !self.host.has_entry(&place) {
            return Ok(false);
        }
        if self.digest(&place)? == content.digest {
            return Ok(true);
        }
        self.host.remove(&place).map_err(cache_error)?;
        Err(Error::new("the cached copy was altered, and its digest differs from the one in kschedlint.lock")
            .help("the copy has been removed; run `kschedlint fetch` again"))
    }

    pub fn keep(&self, staging: &Staging<'_>, key: &LockKey, content: &LockedContent) -> Result<(), Error> {
        // An altered copy is simply replaced.
        let is_cached = || matches!(self.verify(key, content), Ok(true));
        if is_cached() {
            return Ok(());
        }
        match self.host.rename(staging.root(), &cache::place(self.folder, key, content)) {
            // Another thread or process may have been quicker.
            Err(error) if !is_cached() => Err(cache_error(error)),
            _ => Ok(()),
        }
    }

    /// Covers the names and contents of the files, and the targets of the links. Locks hold it, so it must not change.
    pub fn digest(&self, root: &Path) -> Result<String, Error> {
        let mut lines = Vec::new();
        for entry in self.host.walk(root, WalkMode::SkipLinks) {
            let (mut hasher, kind) = (Sha256::new(), entry.kind.map_err(cache_error)?);
            let mark = if let Some(target) = self.host.read_link(&entry.path) {
                hasher.update(target.as_os_str().as_encoded_bytes());
                "link"
            } else if kind == FileKind::File {
                self.host
                    .open(&entry.path)
                    .and_then(|mut file| io::copy(&mut file, &mut hasher))
                    .map_err(cache_error)?;
                "file"
            } else {
                continue;
            };
            lines.push(format!("{}\0{mark} {:x}\n", paths::relative(root, &entry.path), hasher.finalize()));
        }
        lines.order();
        Ok(format!("sha256:{:x}", Sha256::digest(lines.concat())))
    }
}
