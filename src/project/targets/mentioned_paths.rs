//! The folders that deployers seem to name, read from their text. This orders the work, and decides no verdict.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::project::manifests::sniff;
use crate::project::paths;

/// Each `path`, as far as it is free of variables and globs.
pub fn in_text(text: &str) -> Vec<PathBuf> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| sniff::pattern(r#"\bpath"?: *["']?([\w./-]+)([*${]?)"#));
    let mention = |found: Captures<'_>| {
        let path = if found[2].is_empty() { &found[1] } else { found[1].rsplit_once('/')?.0 };
        Some(paths::clean(Path::new(path))).filter(|path| path.is_relative() && path.file_name().is_some())
    };
    PATH.captures_iter(text).filter_map(mention).collect()
}

/// Each run of the path's steps. A mention of any of them may cover it, wherever the root of the repository is.
pub fn covering(path: &Path) -> impl Iterator<Item = PathBuf> {
    path.ancestors().flat_map(|end| (1..end.iter().count()).map(move |skipped| end.iter().skip(skipped).collect()))
}
