//! Kustomization files, and what each refers to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::Regex;

use super::values::ValuesDocument;
use crate::project::paths::{self, KUSTOMIZATIONS};
use crate::project::remote::Remote;
use crate::project::workspace::Workspace;
use crate::syntax::yaml::{self, Field, Value, YamlNode};
use crate::syntax::{Location, SourceFile, Span};

/// The fields of a kustomization that name files or folders, directly or under one of `PATH_KEYS`.
const PATH_FIELDS: [&str; 13] = [
    "bases",
    "components",
    "configMapGenerator",
    "configurations",
    "crds",
    "helmCharts",
    "openapi",
    "patches",
    "patchesJson6902",
    "patchesStrategicMerge",
    "replacements",
    "resources",
    "secretGenerator",
];
/// These hold the configurations of plugins, which may name further files.
const PLUGIN_FIELDS: [&str; 3] = ["generators", "transformers", "validators"];
/// `items` holds the configurations in a `kind: List`.
const PATH_KEYS: [&str; 10] = [
    "additionalValuesFiles",
    "env",
    "envs",
    "files",
    "items",
    "path",
    "paths",
    "replacements",
    "targetFilePath",
    "valuesFile",
];
/// The fields whose items may be remote.
pub const RESOURCE_FIELDS: [&str; 3] = ["resources", "bases", "components"];

#[derive(Debug)]
pub struct Kustomization {
    pub folder: PathBuf,
    pub file: Arc<SourceFile>,
    /// The file's own fields, and then those that a deploy tool adds.
    layers: Vec<ValuesDocument>,
    /// The other kustomizations that it refers to.
    pub children: Vec<Arc<Kustomization>>,
    /// The files that it refers to.
    pub files: Vec<PathBuf>,
    /// Every local path that it names, whether or not it exists. For an absolute one, see `was_absolute`.
    pub references: Vec<(PathBuf, Location)>,
    pub remotes: Vec<RemoteResource>,
    /// The configurations of its generators, transformers and validators.
    pub plugins: Vec<ValuesDocument>,
    /// A plugin whose configuration is itself built, or can't be parsed, so that the files that it reads are not known.
    pub opaque_plugin: Option<Location>,
}

#[derive(Debug)]
pub struct RemoteResource {
    pub text: String,
    pub location: Location,
    pub remote: Remote,
    /// The local copy of the file or folder.
    pub copy: Option<PathBuf>,
    /// It only adds objects, so the rest can be built without it.
    pub is_optional: bool,
}

impl Kustomization {
    pub fn root(&self) -> Field<'_> {
        self.layers[0].root()
    }

    /// The field in each layer that sets it, strongest last.
    pub fn fields<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Field<'a>> {
        self.layers.iter().filter_map(move |layer| layer.root().get(key).if_set())
    }

    /// The field in the strongest layer that sets it.
    pub fn field<'a>(&'a self, key: &'a str) -> Field<'a> {
        self.fields(key).last().unwrap_or(self.root().get(key))
    }

    /// The items of a list, from all layers.
    pub fn items<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Field<'a>> {
        self.fields(key).flat_map(Field::items)
    }

    pub fn amendments(&self) -> &[ValuesDocument] {
        &self.layers[1..]
    }

    /// A component changes the objects of another kustomization, and cannot be built alone.
    pub fn is_component(&self) -> bool {
        self.root().get("kind").text() == "Component"
    }

    pub fn resolve(&self, reference: Field<'_>) -> PathBuf {
        let remote = self.remotes.iter().find(|remote| remote.text == reference.text());
        remote
            .and_then(|remote| remote.copy.clone())
            .unwrap_or_else(|| paths::clean(&self.folder.join(reference.text())))
    }

    pub fn child(&self, folder: &Path) -> Option<&Self> {
        self.children.iter().find(|child| child.folder == folder).map(Arc::as_ref)
    }

    /// Its manifests and bases, in order.
    pub fn resources(&self) -> impl Iterator<Item = PathBuf> {
        self.items("resources").chain(self.items("bases")).map(|reference| self.resolve(reference))
    }

    /// This kustomization, and then each one that it refers to, directly or not.
    pub fn with_descendants(&self) -> Vec<&Self> {
        let (mut members, mut seen, mut next) = (vec![self], HashSet::new(), 0);
        while let Some(&member) = members.get(next) {
            members.extend(member.children.iter().map(Arc::as_ref).filter(|child| seen.insert(&child.folder)));
            next += 1;
        }
        members
    }

    /// A kustomization that has only `layers`, and refers to nothing.
    pub fn without_references(folder: &Path, file: &Arc<SourceFile>, amendments: Vec<ValuesDocument>) -> Self {
        let own = ValuesDocument { file: Arc::clone(file), tree: YamlNode::new(Value::Null, Span::default()) };
        Self {
            folder: folder.to_owned(),
            file: Arc::clone(file),
            layers: [own].into_iter().chain(amendments).collect(),
            children: Vec::new(),
            files: Vec::new(),
            references: Vec::new(),
            remotes: Vec::new(),
            plugins: Vec::new(),
            opaque_plugin: None,
        }
    }
}

/// Patterns for the kind and the name of the objects that a patch changes. One that is absent matches all.
#[derive(Clone, Debug, Default)]
pub struct PatchTarget {
    kind: Option<Regex>,
    name: Option<Regex>,
}

impl PatchTarget {
    pub fn read(target: Field<'_>) -> Self {
        let pattern = |key| Regex::new(&format!("^(?:{})$", target.get(key).str()?)).ok();
        Self { kind: pattern("kind"), name: pattern("name") }
    }

    pub fn has_kind(&self, kind: &str) -> bool {
        self.kind.as_ref().is_none_or(|pattern| pattern.is_match(kind))
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.name.as_ref().is_none_or(|pattern| pattern.is_match(name))
    }
}

/// Reads each folder's kustomization once.
#[derive(Default)]
pub struct Kustomizations(HashMap<PathBuf, Option<Arc<Kustomization>>>);

impl Kustomizations {
    pub fn at(&mut self, workspace: &Workspace, folder: &Path) -> Option<Arc<Kustomization>> {
        if let Some(known) = self.0.get(folder) {
            return known.clone();
        }
        // This entry stops a cycle, which kustomize will report.
        self.0.insert(folder.to_owned(), None);
        let read = read_file(workspace, folder).map(|own| self.link(workspace, folder, own, Vec::new()));
        self.0.insert(folder.to_owned(), read.clone());
        read
    }

    /// The folder's kustomization, or an empty one, with the fields that a deploy tool adds.
    pub fn amended(&mut self, workspace: &Workspace, folder: &Path, added: Vec<ValuesDocument>) -> Arc<Kustomization> {
        if added.is_empty()
            && let Some(as_written) = self.at(workspace, folder)
        {
            return as_written;
        }
        let own = read_file(workspace, folder).unwrap_or_else(|| ValuesDocument {
            file: SourceFile::new(workspace.name(&folder.join(KUSTOMIZATIONS[0])), None, String::new()),
            tree: YamlNode::new(Value::Null, Span::default()),
        });
        self.link(workspace, folder, own, added)
    }

    /// Finds what the kustomization refers to.
    fn link(
        &mut self,
        workspace: &Workspace,
        folder: &Path,
        own: ValuesDocument,
        added: Vec<ValuesDocument>,
    ) -> Arc<Kustomization> {
        let mut linked = Kustomization::without_references(folder, &own.file, added);
        linked.layers[0] = own;
        let layers = linked.layers.clone();
        for key in PATH_FIELDS.into_iter().chain(PLUGIN_FIELDS) {
            for reference in layers.iter().flat_map(|layer| references(layer.root().get(key))) {
                self.add_reference(workspace, &mut linked, key, reference);
            }
        }
        for plugin in
            layers.iter().flat_map(|layer| PLUGIN_FIELDS.map(|key| layer.root().get(key))).flat_map(Field::items)
        {
            let configurations = plugin_configurations(workspace, &mut linked, plugin);
            for reference in configurations.iter().map(ValuesDocument::root).flat_map(references) {
                self.add_reference(workspace, &mut linked, "", reference);
            }
            linked.plugins.extend(configurations);
        }
        Arc::new(linked)
    }

    fn add_reference(&mut self, workspace: &Workspace, linked: &mut Kustomization, key: &str, reference: Field<'_>) {
        let (text, view) = (reference.text(), workspace.view());
        let mut path = paths::clean(&linked.folder.join(text));
        let exists = view.exists(&path);
        // A generator's file may be given as KEY=PATH.
        let text = match text.split_once('=') {
            Some((_, file)) if !exists && !RESOURCE_FIELDS.contains(&key) => file,
            _ => text,
        };
        if !exists && let Some((remote, within)) = Remote::of_kustomize_resource(text) {
            let root = if RESOURCE_FIELDS.contains(&key) { workspace.remotes.locate(&remote) } else { None };
            let copy =
                root.and_then(|root| Some(paths::clean(&root.join(within))).filter(|copy| copy.starts_with(&root)));
            let (text, location, is_optional) =
                (text.to_owned(), reference.location(), matches!(key, "resources" | "bases"));
            linked.remotes.push(RemoteResource { text, location, remote, copy: copy.clone(), is_optional });
            let Some(copy) = copy else { return };
            path = copy;
        } else {
            // See `was_absolute`.
            path =
                if Path::new(text).has_root() { PathBuf::from("/") } else { paths::clean(&linked.folder.join(text)) };
            linked.references.push((path.clone(), reference.location()));
        }
        if view.is_folder(&path) {
            linked.children.extend(self.at(workspace, &path));
        } else if view.is_file(&path) {
            linked.files.push(path);
        }
    }
}

/// Whether one of `Kustomization::references` was written as an absolute path. Such a path would be read where it is,
/// and not from a copy, so it is noted as the root of the file system, which lies outside every repository.
pub fn was_absolute(reference: &Path) -> bool {
    reference.parent().is_none()
}

/// Reads one item of a plugin field: a file, a folder, or the configuration itself.
fn plugin_configurations(workspace: &Workspace, linked: &mut Kustomization, plugin: Field<'_>) -> Vec<ValuesDocument> {
    let path = linked.resolve(plugin);
    let (mut files, mut is_opaque) = (vec![path.clone()], false);
    if let Some(child) = linked.child(&path) {
        files = child.with_descendants().iter().flat_map(|member| member.files.clone()).collect();
        let is_plain = |(key, _)| matches!(key, "apiVersion" | "kind" | "resources");
        is_opaque = !child.with_descendants().iter().all(|member| member.root().entries().all(is_plain));
    }
    let inline = yaml::embedded(plugin);
    is_opaque |= inline.is_none();
    let mut configurations: Vec<_> =
        inline.into_iter().flatten().map(|tree| ValuesDocument { file: Arc::clone(plugin.file()), tree }).collect();
    for file in files.iter().filter(|file| workspace.view().is_file(file)) {
        match ValuesDocument::read_all(workspace, file) {
            Ok(documents) => configurations.extend(documents),
            Err(_) => is_opaque = true,
        }
    }
    if is_opaque {
        linked.opaque_plugin = Some(plugin.location());
    }
    configurations.retain(|configuration| configuration.root().str().is_none());
    configurations
}

/// The `components` of a deployer's options, as an amendment. Flux and Argo CD spell them alike.
pub fn components(options: Field<'_>, folder: &Path, workspace: &Workspace) -> Option<ValuesDocument> {
    let mut added = ValuesDocument::with_key("components", options.get("components").if_set()?);
    if options.get("ignoreMissingComponents").is_true()
        && let Value::List(items) = &mut added.tree.entry("components", Span::default()).value
    {
        items
            .retain(|item| workspace.view().exists(&paths::clean(&folder.join(Field::root(&added.file, item).text()))));
    }
    Some(added)
}

fn read_file(workspace: &Workspace, folder: &Path) -> Option<ValuesDocument> {
    let file = KUSTOMIZATIONS.iter().find_map(|name| workspace.read_if_possible(&folder.join(name)))?;
    let tree = yaml::parse(file.text()).into_iter().flatten().next();
    let mut document = ValuesDocument { file, tree: tree.unwrap_or(YamlNode::new(Value::Null, Span::default())) };
    respell_fields(&mut document.tree);
    // Flux has a kind of the same name.
    if document.root().get("apiVersion").text().contains("fluxcd.io") { None } else { Some(document) }
}

/// Kustomize takes a field's name in any letter case, and prefers the usual one.
fn respell_fields(tree: &mut YamlNode) {
    let Value::Map(entries) = &mut tree.value else { return };
    for name in PATH_FIELDS.into_iter().chain(PLUGIN_FIELDS).chain(["helmGlobals"]) {
        if entries.iter().all(|entry| entry.key != name)
            && let Some(entry) = entries.iter_mut().find(|entry| entry.key.eq_ignore_ascii_case(name))
        {
            entry.key = name.into();
        }
    }
}

fn references(field: Field<'_>) -> Vec<Field<'_>> {
    match field.value() {
        Value::Str(text) if !text.is_empty() && !text.contains('\n') => vec![field],
        Value::List(_) => field.items().flat_map(references).collect(),
        Value::Map(_) => {
            let names_paths = |key: &str| PATH_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key));
            field.entries().filter(|(key, _)| names_paths(key)).flat_map(|(_, value)| references(value)).collect()
        }
        _ => Vec::new(),
    }
}
