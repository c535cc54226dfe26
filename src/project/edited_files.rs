//! A view of the files as they would be after some edits.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::project::host::{FileKind, FileMetadata, FileReader, FileView, WalkEntry, WalkMode};

/// The new content of some files.
pub type EditedTexts = BTreeMap<PathBuf, Arc<[u8]>>;

pub struct EditedFiles {
    unedited: Arc<dyn FileView>,
    texts: EditedTexts,
    /// A link gives a file a second path, at which the edit must show too.
    by_id: FxHashMap<(u64, u64), Arc<[u8]>>,
    /// The files that were never saved, and the folders that they need.
    new: BTreeMap<PathBuf, FileKind>,
}

impl EditedFiles {
    pub fn new(unedited: Arc<dyn FileView>, texts: EditedTexts) -> Self {
        let (mut by_id, mut new) = (FxHashMap::default(), BTreeMap::new());
        for (path, text) in &texts {
            by_id.extend(unedited.metadata(path).ok().and_then(|it| it.id).map(|id| (id, Arc::clone(text))));
            for missing in path.ancestors().take_while(|it| !unedited.exists(it)) {
                new.insert(missing.to_owned(), if missing == path { FileKind::File } else { FileKind::Folder });
            }
        }
        Self { unedited, texts, by_id, new }
    }

    fn text(&self, path: &Path, on_disk: &io::Result<FileMetadata>) -> Option<&Arc<[u8]>> {
        match on_disk {
            Ok(FileMetadata { id: Some(id), .. }) => self.by_id.get(id),
            _ => self.texts.get(path),
        }
    }
}

impl FileView for EditedFiles {
    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let on_disk = self.unedited.metadata(path);
        match self.text(path, &on_disk) {
            Some(text) => Ok(FileMetadata {
                id: on_disk.ok().and_then(|it| it.id),
                ..FileMetadata::new(FileKind::File, text.len() as u64)
            }),
            None if on_disk.is_err() && self.new.contains_key(path) => Ok(FileMetadata::new(FileKind::Folder, 0)),
            None => on_disk,
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>> {
        match self.text(path, &self.unedited.metadata(path)) {
            Some(text) => Ok(Box::new(Cursor::new(Arc::clone(text)))),
            None => self.unedited.open(path),
        }
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) if self.new.contains_key(path) => Ok(self.canonicalize(folder)?.join(name)),
            _ => self.unedited.canonicalize(path),
        }
    }

    fn walk<'a>(&'a self, root: &Path, mode: WalkMode) -> Box<dyn Iterator<Item = WalkEntry> + 'a> {
        let is_below = |path: &Path| path.strip_prefix(root).is_ok_and(|rest| !rest.iter().any(|it| mode.skips(it)));
        let entry = |(path, &kind): (&PathBuf, _)| WalkEntry { path: path.clone(), kind: Ok(kind), is_link: false };
        let new: Vec<WalkEntry> = self.new.iter().filter(|(path, _)| is_below(path)).map(entry).collect();
        if self.new.contains_key(root) {
            return Box::new(new.into_iter());
        }
        let (mut new, mut saved) = (new.into_iter().peekable(), self.unedited.walk(root, mode).peekable());
        Box::new(iter::from_fn(move || {
            new.next_if(|new| saved.peek().is_none_or(|saved| new.path < saved.path)).or_else(|| saved.next())
        }))
    }

    fn path_for_programs(&self, folder: &Path) -> Option<PathBuf> {
        let real = self.canonicalize(folder).ok()?;
        let is_inside = |path: &PathBuf| self.canonicalize(path).is_ok_and(|path| path.starts_with(&real));
        // A link may lead to an edited file.
        let has_links = || self.unedited.walk(folder, WalkMode::SkipLinks).any(|entry| entry.is_link);
        if self.texts.keys().any(is_inside) || (!self.texts.is_empty() && has_links()) {
            return None;
        }
        self.unedited.path_for_programs(folder)
    }
}
