//! An object that deploys a source, and what it can see from where it stands.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::deployment::{Delivery, DeployerInputs};
use super::repositories::Repositories;
use crate::kube::{Lookup, Object, ObjectKey, ObjectStore, Sym};
use crate::project::config::Destination;
use crate::project::fingerprint;
use crate::project::render::{Kustomization, Kustomizations, RenderContext, ValuesDocument};
use crate::project::workspace::Workspace;
use crate::syntax::order::Order;
use crate::syntax::placeholder::{self, Variables};
use crate::syntax::yaml::Field;

/// The kinds that deployers refer to, besides Flux's sources.
const DATA_KINDS: [&str; 2] = ["ConfigMap", "Secret"];

/// The objects of one cluster that deployers may refer to.
#[derive(Clone, Default)]
pub struct KnownObjects {
    /// By kind, namespace and name.
    named: FxHashMap<(Sym, Sym, Sym), Arc<Object>>,
}

impl KnownObjects {
    pub fn takes(object: &Object) -> bool {
        let is_data = object.api_version == "v1" && DATA_KINDS.contains(&object.kind.as_str());
        is_data || (object.group().starts_with("source.") && object.group().ends_with(".fluxcd.io"))
    }

    pub fn add(&mut self, id: ObjectKey, object: &Arc<Object>) {
        self.named.insert((id.kind, id.namespace, id.name), Arc::clone(object));
    }

    pub fn all_of(&self, kind: &str) -> Vec<&Arc<Object>> {
        let mut all: Vec<_> = self.named.iter().filter(|(key, _)| key.0 == kind).collect();
        all.order_by_key(|(key, _)| **key);
        all.into_iter().map(|(_, object)| object).collect()
    }
}

/// What all the deployers of one target share.
pub struct DeployScope<'a> {
    pub context: &'a RenderContext,
    pub repositories: &'a Repositories,
    pub kustomizations: &'a Mutex<Kustomizations>,
    pub destinations: &'a [Destination],
    pub variables: &'a Variables,
    pub inventory: Option<&'a ObjectStore>,
}

pub struct Deployer<'a> {
    pub object: &'a Object,
    pub id: ObjectKey,
    /// The file, chart or overlay that declares it.
    pub path: &'a Path,
    pub known: &'a KnownObjects,
    pub scope: &'a DeployScope<'a>,
    /// How many of the objects that it refers to were not found. Another source may yet supply them.
    pub misses: Cell<usize>,
    /// What it has read for the deployment that is being worked out.
    pub inputs: RefCell<DeployerInputs>,
}

impl<'a> Deployer<'a> {
    pub fn workspace(&self) -> &'a Workspace {
        &self.scope.context.workspace
    }

    pub fn spec(&self) -> Field<'a> {
        self.object.at("spec")
    }

    pub fn delivery(&self) -> Delivery {
        Delivery::new(self.id, self.object.name_location(), fingerprint::object_item(self.object).fingerprint)
    }

    /// An object in the deployer's cluster.
    pub fn find(&self, kind: &str, namespace: Sym, name: Sym) -> Lookup<'a> {
        if let Some(object) = self.known.named.get(&(kind.into(), namespace, name)) {
            self.inputs.borrow_mut().objects.push(Arc::clone(object));
            return Lookup::Found(object);
        }
        self.misses.set(self.misses.get() + 1);
        match self.scope.inventory {
            Some(store) if DATA_KINDS.contains(&kind) => store.get(kind, &namespace, &name),
            _ => Lookup::Unknown,
        }
    }

    /// The folder's kustomization, or an empty one, with the fields that the deployer adds.
    pub fn overlay(&self, folder: &Path, added: Vec<ValuesDocument>) -> Arc<Kustomization> {
        let mut read = self.scope.kustomizations.lock().unwrap_or_else(PoisonError::into_inner);
        read.amended(self.workspace(), folder, added)
    }

    /// The folder that the path in `field` leads to from `root`.
    pub fn folder(&self, root: &Path, field: Field<'_>) -> Result<PathBuf, String> {
        match super::repositories::within(self.workspace().view(), root, root, settled(field)?) {
            Some(folder) if self.workspace().view().is_folder(&folder) => Ok(folder),
            _ => Err(self.broken_path("folder", field)),
        }
    }

    /// Notes that the path in `field` leads to no such `thing`, and says so.
    pub fn broken_path(&self, thing: &str, field: Field<'_>) -> String {
        self.inputs.borrow_mut().broken_path = Some(field.location());
        format!("the repository has no {thing} {}", field.text())
    }
}

/// The text of a field that says where a source is.
pub fn settled<'a>(field: Field<'a>) -> Result<&'a str, String> {
    match placeholder::find(field.text()) {
        Some(unknown) => Err(format!("the source depends on {unknown}, whose value is not known")),
        None => Ok(field.text()),
    }
}

/// A version, which may have been written as a number.
pub fn version_in(field: Field<'_>) -> Result<String, String> {
    match field.str() {
        None if field.is_set() => Ok(field.node().to_json().to_string()),
        _ => settled(field).map(str::to_owned),
    }
}
