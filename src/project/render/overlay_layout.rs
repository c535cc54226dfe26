//! The folders that Kustomize reads for an overlay that is built as it is written.
//!
//! Where the disk differs from the view, as for an earlier revision, a copy must build to the same result.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kustomization::{Kustomization, Kustomizations, was_absolute};
use super::tool::ToolError;
use super::{folders, kustomize_inputs};
use crate::project::host::WalkMode;
use crate::project::paths::{self, KUSTOMIZATIONS};
use crate::project::workspace::Workspace;

/// Links can give one folder any number of paths.
const MOST_FOLDERS: usize = 10_000;

pub struct OverlayLayout<'a> {
    workspace: &'a Workspace,
    overlay: &'a Kustomization,
    /// The place of the overlay itself.
    top: PathBuf,
    /// Each kustomization by its place in a copy, which has no links.
    members: BTreeMap<PathBuf, Arc<Kustomization>>,
    /// Kustomizations whose place another folder took.
    displaced: Vec<Arc<Kustomization>>,
}

impl<'a> OverlayLayout<'a> {
    pub fn read(overlay: &'a Arc<Kustomization>, workspace: &'a Workspace) -> Result<Self, ToolError> {
        let real = |folder: &Path| workspace.view().canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let top = real(&overlay.folder);
        let mut waiting = vec![(top.clone(), Arc::clone(overlay))];
        let mut layout = Self { workspace, overlay, top, members: BTreeMap::new(), displaced: Vec::new() };
        let mut behind_links = Kustomizations::default();
        while let Some((place, mut member)) = waiting.pop() {
            if let Some(known) = layout.members.get(&place) {
                if real(&known.folder) != real(&member.folder) {
                    layout.displaced.push(member);
                }
                continue;
            }
            if layout.members.len() == MOST_FOLDERS {
                return Err(ToolError::Failed(format!("it refers to more than {MOST_FOLDERS} folders")));
            }
            if kustomize_inputs::climbs_out_of_a_link(&member, workspace) {
                member = behind_links.at(workspace, &real(&member.folder)).unwrap_or(member);
            }
            waiting.extend(member.children.iter().map(|it| (moved(&it.folder, &member, &place), Arc::clone(it))));
            layout.members.insert(place, member);
        }
        Ok(layout)
    }

    /// The overlay's folder, if all that it names is on disk as the view shows it.
    pub fn on_disk(&self) -> Option<PathBuf> {
        let view = self.workspace.view();
        let displaced = self.displaced.iter().flat_map(|member| member.with_descendants());
        for member in self.members.values().map(Arc::as_ref).chain(displaced) {
            view.path_for_programs(&member.folder)?;
            // Kustomize takes an absolute path only within the folder.
            for (path, _) in member.references.iter().filter(|(path, _)| !was_absolute(path)) {
                view.path_for_programs(path)?;
            }
        }
        view.path_for_programs(&self.overlay.folder)
    }

    /// Returns the overlay's folder in the copy.
    pub fn copy_to(&self, scratch: &Path) -> Result<PathBuf, ToolError> {
        let (workspace, view) = (self.workspace, self.workspace.view());
        if let Some(member) = self.displaced.first() {
            let name = workspace.name(&member.folder);
            return Err(ToolError::Failed(format!("links give {name} the same path as another folder")));
        }
        for (place, member) in &self.members {
            let real_folder = view.canonicalize(&member.folder)?;
            for path in self.files_of(member) {
                // Kustomize refuses a link to a file elsewhere, but in the copy it would see a plain file.
                if view.canonicalize(&path)?.starts_with(&real_folder) {
                    let target = paths::nested_in(scratch, &moved(&path, member, place));
                    folders::write(&workspace.session, &target, &view.read(&path)?)?;
                } else if member.files.contains(&path) {
                    let name = workspace.name(&path);
                    return Err(ToolError::Failed(format!("{name} leads out of its kustomization's folder")));
                }
            }
        }
        Ok(paths::nested_in(scratch, &self.top))
    }

    /// All that Kustomize may read for one kustomization.
    fn files_of(&self, member: &Kustomization) -> BTreeSet<PathBuf> {
        let view = self.workspace.view();
        let mut files: BTreeSet<_> = KUSTOMIZATIONS.iter().map(|name| member.folder.join(name)).collect();
        files.extend(member.files.iter().cloned());
        files.extend(kustomize_inputs::unlisted_paths(member, self.workspace));
        if member.opaque_plugin.is_some() {
            files.extend(view.walk(&member.folder, WalkMode::SkipLinks).map(|entry| entry.path));
        }
        files.retain(|path| view.is_file(path));
        files
    }
}

/// Where a path that `member` names is, once `member` is at `place`.
fn moved(path: &Path, member: &Kustomization, place: &Path) -> PathBuf {
    paths::clean(&place.join(paths::relative(&member.folder, path)))
}
