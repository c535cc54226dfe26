//! What Kustomize depends on when it builds an overlay as it is written.

use std::path::{Path, PathBuf};

use super::kustomization::{Kustomization, was_absolute};
use super::values;
use crate::project::paths::{self, KUSTOMIZATIONS};
use crate::project::session::InputHash;
use crate::project::workspace::Workspace;

/// Adds what a copy would not have: links, and files that a copy replaces. Without any, the two share a rendering.
/// Returns `None` if Kustomize may read a file that is not among the members' own.
pub fn hash_layout(members: &[&Kustomization], workspace: &Workspace, hash: &mut InputHash) -> Option<()> {
    let view = workspace.view();
    let top = &members.first()?.folder;
    let real_top = view.canonicalize(top).ok()?;
    for member in members {
        if may_name_more(member, workspace) || climbs_out_of_a_link(member, workspace) {
            return None;
        }
        let own: Vec<_> = KUSTOMIZATIONS.iter().map(|it| member.folder.join(it)).filter(|it| view.exists(it)).collect();
        for path in &own {
            let bytes = view.read(path).ok()?;
            if own.len() > 1 || bytes != member.file.text().as_bytes() {
                hash.add((paths::relative(top, path), bytes));
            }
        }
        // Kustomize refuses a link that leads out of its kustomization's folder.
        for path in member.files.iter().chain(&own).map(PathBuf::as_path).chain([Path::new(&member.folder)]) {
            let (seen, real) = (paths::relative(top, path), paths::relative(&real_top, &view.canonicalize(path).ok()?));
            if seen != real {
                hash.add((seen, real));
            }
        }
    }
    Some(())
}

/// Whether Kustomize may read a file for this kustomization that is not among its `files`.
pub fn may_name_more(member: &Kustomization, workspace: &Workspace) -> bool {
    let is_unparsed = member.file.path().is_some() && member.root().entries().len() == 0;
    let has_absolute_path = member.references.iter().any(|(path, _)| was_absolute(path));
    is_unparsed || has_absolute_path || member.opaque_plugin.is_some() || !unlisted_paths(member, workspace).is_empty()
}

/// The files and kustomizations that any text in it or in its plugins could name, and that no known field does.
pub fn unlisted_paths(member: &Kustomization, workspace: &Workspace) -> Vec<PathBuf> {
    let mut texts = values::texts(member.root());
    texts.extend(member.plugins.iter().flat_map(|plugin| values::texts(plugin.root())));
    let view = workspace.view();
    let is_readable = |path: &Path| view.is_file(path) || KUSTOMIZATIONS.iter().any(|it| view.is_file(&path.join(it)));
    let is_known = |path: &Path| path == member.folder || member.references.iter().any(|(known, _)| known == path);
    let lines = texts.into_iter().filter(|text| !text.contains('\n'));
    // A generator's file may be given as KEY=PATH.
    let names = lines.flat_map(|text| [text].into_iter().chain(text.split_once('=').map(|(_, path)| path)));
    let named = names.map(|name| paths::clean(&member.folder.join(name)));
    named.filter(|path| !is_known(path) && is_readable(path)).collect()
}

/// Behind a link, `../base` may be another folder than it seems to be.
pub fn climbs_out_of_a_link(member: &Kustomization, workspace: &Workspace) -> bool {
    let view = workspace.view();
    let Ok(real_folder) = view.canonicalize(&member.folder) else { return false };
    let leads_elsewhere = |path: &Path| {
        let as_kustomize_reads = paths::clean(&real_folder.join(paths::relative(&member.folder, path)));
        view.canonicalize(&as_kustomize_reads).ok() != view.canonicalize(path).ok()
    };
    real_folder != member.folder
        && member.references.iter().any(|(path, _)| !was_absolute(path) && leads_elsewhere(path))
}
