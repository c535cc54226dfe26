//! The session that every load of a project goes through.

use std::convert::Infallible;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::ResultCache;
use super::read_object::ReadObject;
use super::renderings::Renderings;
use crate::analysis::EarlierWork;
use crate::cluster::{self, Inventory};
use crate::diagnostics::InputPaths;
use crate::kube::{Object, Sym};
use crate::project::host::{FileMetadata, FileView, Host};
use crate::project::manifests::{self, Manifest};
use crate::project::repository;
use crate::syntax::{Error, SourceFile};

/// Clones share their caches, so an input that is the same in two views is parsed or rendered once.
#[derive(Clone)]
pub struct Session {
    /// For running programs and writing files. Inputs are read from `view`.
    pub host: Arc<dyn Host>,
    pub view: Arc<dyn FileView>,
    files: Arc<ResultCache<Arc<SourceFile>>>,
    manifests: Arc<ResultCache<Arc<Manifest>>>,
    inventories: Arc<ResultCache<Arc<Inventory>>>,
    ignored_files: Arc<ResultCache<Arc<Vec<PathBuf>>>>,
    read_objects: Arc<ResultCache<ReadObject>>,
    /// Only an editor's session has it.
    pub earlier_work: Option<Arc<EarlierWork>>,
    pub renderings: Renderings,
    pub inputs: InputPaths,
}

impl Session {
    /// For a command that loads the project more than once.
    pub fn new(host: &Arc<dyn Host>) -> Self {
        Self::create(host, true)
    }

    /// For a command that loads the project once, where keeping results in memory would only cost time and space.
    pub fn without_caches(host: &Arc<dyn Host>) -> Self {
        Self::create(host, false)
    }

    /// For an editor, which loads the project after each keystroke. A file is read again only if its time has changed.
    pub fn for_editor(host: &Arc<dyn Host>) -> Self {
        Self {
            files: Arc::new(ResultCache::new(true)),
            read_objects: Arc::new(ResultCache::new(true)),
            earlier_work: Some(Arc::default()),
            ..Self::new(host)
        }
    }

    pub fn is_for_editor(&self) -> bool {
        self.earlier_work.is_some()
    }

    fn create(host: &Arc<dyn Host>, has_caches: bool) -> Self {
        Self {
            host: Arc::clone(host),
            view: Arc::<dyn Host>::clone(host),
            files: Arc::new(ResultCache::new(false)),
            manifests: Arc::new(ResultCache::new(has_caches)),
            inventories: Arc::new(ResultCache::new(has_caches)),
            ignored_files: Arc::new(ResultCache::new(has_caches)),
            read_objects: Arc::new(ResultCache::new(false)),
            earlier_work: None,
            renderings: Renderings::new(host, has_caches),
            inputs: InputPaths::default(),
        }
    }

    /// The same session, reading files from another view.
    pub fn with_view(&self, view: Arc<dyn FileView>) -> Self {
        Self { view, ..self.clone() }
    }

    /// Call this after each load, so that memory does not grow with the number of loads.
    pub fn forget_unused(&self) {
        self.files.forget_unused();
        self.manifests.forget_unused();
        self.inventories.forget_unused();
        self.renderings.forget_unused();
        self.read_objects.forget_unused();
        self.earlier_work.iter().for_each(|work| work.forget_unused());
    }

    /// Git is asked again about the files that it tracks.
    pub fn forget_repository(&mut self) {
        self.ignored_files = Arc::new(ResultCache::new(true));
    }

    /// In an editor, calls `read` only if the size, the time or the inode in `metadata` has changed.
    pub fn file<E>(
        &self,
        key: impl Hash,
        metadata: FileMetadata,
        read: impl FnOnce() -> Result<Arc<SourceFile>, E>,
    ) -> Result<Arc<SourceFile>, E> {
        self.files.get_or_compute(key, || Some((metadata.modified?, metadata.size, metadata.id)), read)
    }

    pub fn parse(&self, file: &Arc<SourceFile>) -> Result<Arc<Manifest>, Error> {
        let parse = || manifests::parse(std::slice::from_ref(file)).map(Arc::new);
        self.manifests.get_or_compute((file.name(), file.path().map(Path::as_os_str)), || file.digest(), parse)
    }

    /// `read` must depend only on `object` and `namespace`. The result holds the object, so no other gets its address.
    pub fn read_object(&self, object: &Arc<Object>, namespace: Sym, read: impl FnOnce() -> ReadObject) -> ReadObject {
        let key = (Arc::as_ptr(object), namespace);
        let Ok(read) = self.read_objects.get_or_compute(key, || Some(()), || Ok::<_, Infallible>(read()));
        read
    }

    /// The files of the repository at `root` that Git tracks although a .gitignore matches them.
    pub fn tracked_but_ignored(&self, root: &Path) -> Arc<Vec<PathBuf>> {
        let ask = || Ok::<_, Infallible>(Arc::new(repository::tracked_but_ignored(self.host.as_ref(), root)));
        let Ok(files) = self.ignored_files.get_or_compute(root, || Some(()), ask);
        files
    }

    pub fn inventory(&self, files: &[Arc<SourceFile>], complete: bool) -> Result<Arc<Inventory>, Error> {
        let names: Vec<_> = files.iter().map(|file| (file.name(), file.path())).collect();
        let digests = || files.iter().map(|file| file.digest()).collect::<Option<Vec<_>>>();
        let read = || cluster::read(files, complete).map(Arc::new);
        self.inventories.get_or_compute((names, complete), digests, read)
    }
}
