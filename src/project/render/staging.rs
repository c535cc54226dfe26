//! A copy of an overlay for Kustomize to build, where the files on disk won't do as they are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::kustomization::{Kustomization, RESOURCE_FIELDS, was_absolute};
use crate::project::paths::{self, KUSTOMIZATIONS};
use crate::project::repository;
use crate::project::workspace::Workspace;
use crate::syntax::Location;
use crate::syntax::yaml::{self, Field};

/// What Helm printed, as a further resource of the kustomization in `folder`.
pub struct GeneratedResource {
    pub folder: PathBuf,
    pub text: String,
}

/// Whether a kustomization names a file outside its folder, which Flux allows and Kustomize by default does not.
pub fn leaves_its_folder(member: &Kustomization) -> bool {
    member.files.iter().any(|file| !file.starts_with(&member.folder))
}

/// Whether Kustomize can't be given this kustomization's own file.
pub fn is_rewritten(member: &Kustomization) -> bool {
    !member.amendments().is_empty()
        || !member.remotes.is_empty()
        || member.field("helmCharts").is_set()
        || lacks_a_resource(member)
}

fn lacks_a_resource(member: &Kustomization) -> bool {
    member.with_descendants().iter().flat_map(|it| &it.remotes).any(|remote| remote.copy.is_none())
}

/// The first reference that leads out of the repository. A pull request must not get other files into a report.
pub fn first_escape(members: &[&Kustomization], workspace: &Workspace) -> Option<Location> {
    let view = workspace.view();
    for member in members {
        let own = || repository::folders_up(view, &member.folder).last().map(Path::to_owned);
        let root = workspace.remotes.root_of(&member.folder).or_else(own).unwrap_or_default();
        let Ok(real_root) = view.canonicalize(&root) else { continue };
        let is_outside = |path: &PathBuf| {
            was_absolute(path)
                || !path.starts_with(&root)
                || view.canonicalize(path).is_ok_and(|real| !real.starts_with(&real_root))
        };
        if let Some((_, location)) = member.references.iter().find(|(path, _)| is_outside(path)) {
            return Some(location.clone());
        }
    }
    if members.iter().any(|member| leaves_its_folder(member)) {
        return members.iter().find_map(|member| member.opaque_plugin.clone());
    }
    None
}

/// The files that differ from those on disk, by their paths.
pub fn changed_files(
    members: &[&Kustomization],
    generated: &[GeneratedResource],
    workspace: &Workspace,
) -> BTreeMap<PathBuf, String> {
    let mut files = BTreeMap::new();
    for member in members {
        let mut text = member.file.text().to_owned();
        if is_rewritten(member) {
            let mut fields = merged_fields(member);
            if lacks_a_resource(member)
                && let Some(patches) = fields.get_mut("patches").and_then(Json::as_array_mut)
            {
                for (patch, written) in patches.iter_mut().zip(member.items("patches")) {
                    if let Some(target) = implied_target(member, written, workspace) {
                        patch["target"] = target;
                    }
                }
            }
            for (index, resource) in generated.iter().enumerate().filter(|(_, it)| it.folder == member.folder) {
                let name = format!("kschedlint-chart-{index}.yaml");
                files.insert(member.folder.join(&name), resource.text.clone());
                append(&mut fields["resources"], json!(name));
            }
            text = fields.to_string();
        }
        files.insert(member.folder.join(KUSTOMIZATIONS[0]), text);
    }
    files
}

/// The `target` that selects the one object that a patch names. Without one, Kustomize fails if the object is in a
/// resource that is not fetched.
fn implied_target(member: &Kustomization, entry: Field<'_>, workspace: &Workspace) -> Option<Json> {
    if entry.get("target").is_set() {
        return None;
    }
    let documents = match entry.get("path").if_set() {
        Some(path) => {
            yaml::parse(workspace.read_if_possible(&member.resolve(path))?.text()).into_iter().flatten().collect()
        }
        None => yaml::embedded(entry.get("patch").if_set()?)?,
    };
    let [patch] = documents.as_slice() else { return None };
    let patch = Field::root(entry.file(), patch);
    let pattern = |path| patch.at(path).str().map(regex::escape);
    let namespace = pattern("metadata.namespace").unwrap_or("default".to_owned());
    // The last is what Kustomize takes as the namespace of a cluster-wide object.
    let namespace = format!("({namespace}|_non_namespaceable_)");
    Some(json!({"kind": pattern("kind")?, "name": pattern("metadata.name")?, "namespace": namespace}))
}

fn merged_fields(member: &Kustomization) -> Json {
    let mut fields = if member.root().entries().len() > 0 { member.root().node().to_json() } else { json!({}) };
    for (key, value) in member.amendments().iter().flat_map(|amendment| amendment.root().entries()) {
        match (key, value.node().to_json()) {
            ("images" | "replicas", Json::Array(items)) => {
                items.into_iter().for_each(|it| set_by_name(&mut fields[key], it))
            }
            (_, Json::Array(items)) => items.into_iter().for_each(|item| append(&mut fields[key], item)),
            (_, value) => super::values::merge(&mut fields[key], value),
        }
    }
    for key in RESOURCE_FIELDS {
        if let Some(items) = fields.get_mut(key).and_then(Json::as_array_mut) {
            items.retain_mut(|item| match member.remotes.iter().find(|remote| *item == remote.text) {
                Some(remote) => {
                    remote.copy.as_ref().map(|copy| *item = paths::relative(&member.folder, copy).into()).is_some()
                }
                None => true,
            });
        }
    }
    if let Some(fields) = fields.as_object_mut() {
        fields.remove("helmCharts");
        fields.remove("helmGlobals");
        // Kustomize refuses a kustomization with nothing in it, and this one may have lost its only resource.
        if !member.is_component() {
            fields.entry("generatorOptions").or_insert(json!({}));
        }
    }
    fields
}

fn append(list: &mut Json, item: Json) {
    match list.as_array_mut() {
        Some(items) => items.push(item),
        None => *list = json!([item]),
    }
}

/// An image or a count replaces the fields of the one with the same name. A tag and a digest replace each other.
fn set_by_name(list: &mut Json, item: Json) {
    let known = list.as_array_mut().and_then(|items| items.iter_mut().find(|known| known["name"] == item["name"]));
    let Some(known) = known else { return append(list, item) };
    if let Some(known) = known.as_object_mut()
        && (item["newTag"].is_string() || item["digest"].is_string())
    {
        known.retain(|key, _| key != "newTag" && key != "digest");
    }
    super::values::merge(known, item);
}
