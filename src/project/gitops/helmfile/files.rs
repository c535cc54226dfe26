//! Reads the files that a helmfile names, as long as they are in its repository.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::GlobBuilder;

use crate::project::host::WalkMode;
use crate::project::workspace::Workspace;
use crate::project::{paths, repository};
use crate::syntax::SourceFile;
use crate::syntax::order::Order;

pub struct RepositoryFiles<'a> {
    pub workspace: &'a Workspace,
    root: PathBuf,
    read: RefCell<BTreeMap<PathBuf, Arc<SourceFile>>>,
}

impl<'a> RepositoryFiles<'a> {
    pub fn around(state: &Path, workspace: &'a Workspace) -> Self {
        let outside_git =
            if state.starts_with(&workspace.base) { &workspace.base } else { state.parent().unwrap_or(state) };
        let root = repository::root_of(workspace.view(), state).unwrap_or(outside_git);
        let root = workspace.view().canonicalize(root).unwrap_or_else(|_| root.to_owned());
        Self { workspace, root, read: RefCell::default() }
    }

    /// Git's own folder is outside, because a CI system keeps its login there.
    pub fn contains(&self, path: &Path) -> bool {
        let Ok(real) = self.workspace.view().canonicalize(path) else { return false };
        real.strip_prefix(&self.root).is_ok_and(|inner| !inner.iter().any(|name| name.eq_ignore_ascii_case(".git")))
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.workspace.view().is_file(path) && self.contains(path)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.workspace.view().is_folder(path) && self.contains(path)
    }

    pub fn read(&self, path: &Path) -> Option<Arc<SourceFile>> {
        if let Some(file) = self.read.borrow().get(path) {
            return Some(Arc::clone(file));
        }
        if !self.contains(path) {
            return None;
        }
        let file = self.workspace.read_if_possible(path)?;
        self.read.borrow_mut().insert(path.to_owned(), Arc::clone(&file));
        Some(file)
    }

    pub fn children(&self, folder: &Path) -> Vec<PathBuf> {
        if !self.is_folder(folder) {
            return Vec::new();
        }
        let below = self.workspace.view().walk(folder, WalkMode::SkipLinks).map(|entry| entry.path);
        below.filter(|path| path.parent() == Some(folder)).collect()
    }

    /// What exists of a path that may have wildcards, in order.
    pub fn matching(&self, folder: &Path, pattern: &str) -> Vec<PathBuf> {
        let mut found = vec![folder.to_owned()];
        for step in Path::new(pattern) {
            let text = step.to_string_lossy();
            found = match GlobBuilder::new(&text.replace("**", "*")).build() {
                Ok(glob) if text.contains(['*', '?', '[']) => {
                    let (glob, children) = (glob.compile_matcher(), found.iter().flat_map(|path| self.children(path)));
                    children.filter(|path| glob.is_match(paths::file_name(path))).collect()
                }
                _ => found.iter().map(|path| paths::clean(&path.join(step))).collect(),
            };
            found.order();
            found.dedup();
        }
        found.retain(|path| self.contains(path));
        found
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub fn is_template(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "gotmpl")
}

/// In the syntax of go-getter.
pub fn is_remote(path: &str) -> bool {
    path.contains("://") || path.contains("::")
}
