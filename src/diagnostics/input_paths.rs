//! The files that a run took its input from, so that no report overwrites one.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::syntax::order::Order;

/// Clones share the list. A folder stands for all that it holds.
#[derive(Clone, Debug, Default)]
pub struct InputPaths(Arc<Mutex<Vec<PathBuf>>>);

impl InputPaths {
    pub fn add(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
    }

    /// Each path once.
    pub fn to_vec(&self) -> Vec<PathBuf> {
        let mut paths = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        paths.order_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        paths.dedup();
        paths
    }
}
