//! An update that the API server refuses.

use crate::kube::Sym;
use crate::syntax::Location;

#[derive(Clone, Debug)]
pub struct RefusedUpdate {
    pub problem: UpdateProblem,
    /// The field that may not change in this way, such as `spec.template`.
    pub immutable: &'static str,
    /// The value in it that does, such as `spec.template.spec.containers[0].image`.
    pub path: String,
    pub old: ShownValue,
    pub new: ShownValue,
    pub location: Location,
    pub old_location: Location,
    /// The old state is the inventory's, and not an earlier manifest.
    pub is_live: bool,
    pub remedy: UpdateRemedy,
    pub doubt: Option<UpdateDoubt>,
}

#[derive(Clone, Debug)]
pub enum UpdateProblem {
    Changed,
    /// The selector of a controller's pods.
    Selector,
    /// The items of a list.
    Reordered,
    Grows,
    Shrinks,
    /// A claim is resized before it is bound.
    Unbound,
    /// A claim grows, and has no class or this one.
    NotExpandable(Option<(Sym, Location)>),
    /// An indexed Job's `completions` changes, and is not its `parallelism`.
    OutOfStep,
    /// The old `rollingUpdate` stays beside a type that forbids it.
    Leftover,
    /// A headless Service gets a type that needs an address.
    StaysHeadless,
    /// A CustomResourceDefinition drops a version in which objects are stored.
    StoredVersion,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShownValue {
    Absent,
    Scalar(String),
    /// A list, a mapping, a long text or a secret.
    Other,
}

/// How to make the change anyway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateRemedy {
    /// Deleting the object loses nothing that the manifest lacks.
    Recreate,
    NewName,
    /// Delete a StatefulSet, and leave its pods.
    Orphan,
    /// A Job.
    RunAgain,
    /// Deleting a claim may delete its data.
    Claim,
    /// Remove a field that the manifest never stated.
    Patch,
}

/// What the old state does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateDoubt {
    /// Which fields the last apply stated.
    LastManifest,
    /// Whether Helm applies on the server, as Helm 4 does for the releases that it installed.
    HelmVersion,
    /// How large a claim's volume is.
    Capacity,
    /// Whether a Job with `ttlSecondsAfterFinished` is still there.
    Expiry,
}
