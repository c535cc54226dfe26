//! Groups sources into targets, each of which is checked on its own.
//!
//! `plan` decides which sources go together, and `read` reads and renders them. `roots` finds where each cluster
//! starts, and `follow` adds what is deployed from there. `assemble` turns the objects into workloads.

mod alternatives;
mod apply_method;
pub mod assemble;
mod borrowed;
mod covered;
pub mod definitions;
pub mod delivered;
mod destinations;
mod examples;
mod focus;
mod follow;
pub mod gather;
mod helmfiles;
mod inventories;
mod mentioned_paths;
pub mod plan;
pub mod policies;
pub mod read;
mod rivals;
pub mod roots;
pub mod select;
pub mod shared;
pub mod source;
pub mod workload_refs;

pub use alternatives::environments_in;
pub use examples::is_in_collection;
