//! A host, and the results that need not be worked out twice.

mod cache;
mod disk;
mod handle;
mod input_hash;
mod read_object;
mod renderers;
mod renderings;

pub use handle::Session;
pub use input_hash::InputHash;
pub use read_object::ReadObject;
pub use renderers::Renderer;
pub use renderings::{RenderJob, ToolError, ToolOutput};
