//! Checks a project again and again while its files are edited, and answers questions about one file.

mod checker;
mod folder_check;
mod gaps;
mod watched_files;

pub use checker::{Checker, Checks};
pub use folder_check::FolderCheck;
