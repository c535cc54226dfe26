//! Turns a repository into targets, and the targets' findings into a report on the files that people edit.
//!
//! `discovery` finds the sources, `render` runs Helm and Kustomize, and `targets` groups the objects.
//! After the check, `findings` traces, suppresses and merges the findings. All I/O goes through a `Host`.

mod capacity;
mod config;
mod coverage;
mod discovery;
mod edited_files;
pub mod editor;
mod encoding;
mod explain;
mod fetch;
mod findings;
mod fingerprint;
pub mod fix;
mod gitops;
pub mod host;
mod init;
mod kubectl;
mod load;
mod manifests;
pub mod paths;
mod provenance;
mod remote;
mod render;
mod repository;
mod request;
mod session;
mod setup;
pub mod since;
mod targets;
mod workspace;

pub use capacity::capacity;
pub use config::FILE_NAMES as CONFIG_NAMES;
pub use config::suppressions::comment_for as suppression_for;
pub use explain::explain;
pub use fetch::{FetchOutcome, fetch};
pub use init::starter;
pub use kubectl::Kubectl;
pub use load::Project;
pub use manifests::sniff::declares_type;
pub use repository::{folders_up, root_of as repository_root};
pub use request::Request;
pub use session::Session;
pub use workspace::Workspace;

/// The inner parts that fuzzers call directly.
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzed {
    pub use super::config::Destination;
    pub use super::gitops::application_set::{GeneratorInputs, generate};
    pub use super::gitops::substitution::{Substitution, VariableValue};
    pub use super::remote::cache::place;
    pub use super::remote::lock::Lock;
    pub use super::render::RenderContext;
}
