//! What is checked: each of the editor's folders, and the project of each open file that lies outside them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::documents::{OpenDocument, path_of};
use crate::project::host::FileView;
use crate::project::{CONFIG_NAMES, Request, declares_type, folders_up, paths};

pub struct EditorFolders {
    /// The command line.
    request: Request,
    roots: Vec<PathBuf>,
}

impl EditorFolders {
    pub fn new(request: Request) -> Self {
        Self { request, roots: Vec::new() }
    }

    /// `params` are those of `initialize`.
    pub fn initialize(&mut self, params: &Value) {
        self.change(&params["workspaceFolders"], &Value::Null);
        if self.roots.is_empty() {
            self.roots.extend(path_of(&params["rootUri"]));
        }
    }

    /// Both are lists of WorkspaceFolder.
    pub fn change(&mut self, added: &Value, removed: &Value) {
        let paths = |list: &Value| -> Vec<PathBuf> {
            list.as_array().into_iter().flatten().filter_map(|folder| path_of(&folder["uri"])).collect()
        };
        let (added, removed) = (paths(added), paths(removed));
        self.roots.retain(|root| !removed.contains(root) && !added.contains(root));
        self.roots.extend(added);
    }

    /// The path under which a check finds the file, if the editor reached it through a link. Also its real path.
    pub fn locate(&self, path: PathBuf, view: &dyn FileView) -> (PathBuf, PathBuf) {
        let through = |known: &Path| Some(view.canonicalize(known).ok()?.join(path.strip_prefix(known).ok()?));
        let real = path.ancestors().find_map(through).map_or_else(|| path.clone(), |real| paths::clean(&real));
        if self.roots.iter().any(|root| path.starts_with(root)) {
            return (path, real);
        }
        let below = |root: &PathBuf| Some(root.join(real.strip_prefix(view.canonicalize(root).ok()?).ok()?));
        (self.roots.iter().find_map(below).unwrap_or(path), real)
    }

    pub fn requests<'a>(&self, open: impl Iterator<Item = &'a OpenDocument>, view: &dyn FileView) -> Vec<Request> {
        // Each is `kschedlint check`, with these arguments, run in one folder.
        let in_folder = |folder: &Path| Request { base: folder.to_owned(), ..self.request.clone() };
        let mut requests: Vec<Request> = self.roots.iter().map(|root| in_folder(root)).collect();
        if requests.is_empty() && !self.request.paths.is_empty() {
            requests.push(self.request.clone());
        }
        let is_top = |folder: &&Path| {
            let mut marks = CONFIG_NAMES.iter().chain(&paths::INVENTORIES).chain(&[".git"]);
            marks.any(|name| view.exists(&folder.join(name)))
        };
        let mut lone_files = Vec::new();
        for document in open.filter(|document| paths::may_be_source(&document.path)) {
            let Some(folder) = document.path.parent() else { continue };
            if requests.iter().any(|request| folder.starts_with(&request.base)) {
                continue;
            }
            // The whole of a folder such as the user's home would take long, and is not what they asked about.
            match folders_up(view, folder).find(is_top) {
                Some(top) => requests.push(Request { paths: Vec::new(), ..in_folder(top) }),
                None if declares_type(document.file.text()) => {
                    lone_files.push(Request { paths: vec![document.path.clone()], ..in_folder(folder) });
                }
                None => {}
            }
        }
        requests.append(&mut lone_files);
        requests
    }
}
