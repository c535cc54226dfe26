//! `--fix`: edits text in memory until nothing is left to fix, and only then writes files.

mod apply;
mod plan;

pub use apply::FixedFile;
pub use plan::{FixPlan, plan};
