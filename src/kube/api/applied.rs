//! An object of the manifests, and the way in which it reaches the API server.

use std::sync::Arc;

use super::{Object, ObjectKey};
use crate::kube::Sym;

#[derive(Clone, Debug)]
pub struct AppliedObject {
    /// The namespace is empty for a built-in kind that has none.
    pub id: ObjectKey,
    /// With its variables filled in, and with what its deploy tool adds.
    pub object: Arc<Object>,
    pub method: ApplyMethod,
}

/// The default is `kubectl apply`.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct ApplyMethod {
    pub merge: Merge,
    /// It is applied without strict field validation, as by Argo CD's client-side apply.
    pub drops_unknown_fields: bool,
    /// No update of it can be refused: the tool deletes it and creates it again, or leaves an existing one alone.
    pub never_updates: bool,
    /// It may hold only some fields of an object that is declared elsewhere.
    pub may_be_patch: bool,
    /// Argo CD annotates it with the Application that it belongs to.
    pub adds_tracking_id: bool,
    /// The release name that its chart was rendered with, if nothing states the real one.
    pub guessed_release: Option<Sym>,
}

/// How a manifest is combined with the object in the cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Merge {
    /// A three-way patch, against the manifest in the object's last-applied annotation.
    #[default]
    ClientSide,
    /// The same patch, against the manifest of the last release.
    Helm,
    /// The server removes only the fields that the last manifest stated.
    ServerSide,
    /// The manifest takes the place of the whole object.
    Replace,
}
