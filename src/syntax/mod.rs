//! Source files, spans, the YAML and JSON parsers, and helpers for wording, sorting and threads. Knows nothing of
//! Kubernetes.

mod edit;
mod error;
mod file;
pub mod limits;
pub mod lookalikes;
pub mod order;
mod paged;
pub mod parallel;
pub mod placeholder;
mod recent;
mod source_map;
mod span;
pub mod suggest;
pub mod words;
pub mod yaml;

pub use edit::{Edit, Fix};
pub use error::Error;
pub use file::{FileId, FileOrigin, Location, SourceFile};
pub use recent::RecentResults;
pub use source_map::Segment;
pub use span::Span;
