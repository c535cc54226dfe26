//! Finds the examples in a collection. Each is applied alone, so it proves nothing about another.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::source::LoadedSource;
use crate::project::workspace::Workspace;
use crate::project::{paths, repository};

/// A folder with one of these names is a collection.
const COLLECTIONS: [&str; 12] = [
    "demos",
    "examples",
    "exercises",
    "fixtures",
    "labs",
    "lessons",
    "quickstarts",
    "recipes",
    "samples",
    "scenarios",
    "testdata",
    "tutorials",
];
/// A folder whose name or title only has such a word is one if several folders in it have their own README.
const HINTS: [&str; 8] = ["cookbook", "demos", "examples", "exercises", "recipes", "samples", "tutorials", "workshop"];
const READMES: [&str; 6] = ["README.md", "README", "README.adoc", "README.rst", "Readme.md", "readme.md"];

/// Whether a target's name shows that it is an example.
pub fn is_in_collection(name: &str) -> bool {
    name.rsplit('/').skip(1).any(|folder| COLLECTIONS.contains(&folder) || has_hint(folder))
}

/// For the folder of each source, the example that it is a part of, if any.
pub fn find(workspace: &Workspace, sources: &[LoadedSource]) -> HashMap<PathBuf, PathBuf> {
    let mut folders: Vec<&Path> = sources.iter().filter_map(|source| source.path.parent()).collect();
    folders.dedup();
    folders.retain(|folder| folder.is_absolute());
    // Each folder with those above it. What the folders above the working directory are called says nothing.
    let chains: Vec<Vec<&Path>> = folders
        .iter()
        .map(|folder| match folder.strip_prefix(&workspace.base) {
            Ok(below) => folder.ancestors().take(below.iter().count() + 1).collect(),
            Err(_) => repository::folders_up(workspace.view(), folder).collect(),
        })
        .collect();
    let all: BTreeSet<&Path> = chains.iter().flatten().copied().collect();
    let tops: BTreeSet<&Path> = chains.iter().filter_map(|chain| chain.last().copied()).collect();
    let is_hinted = |folder: &Path| {
        let name = paths::file_name(folder);
        name == "example" || has_hint(name) || (tops.contains(folder) && has_hint(&title(workspace, folder)))
    };
    let mut collections: BTreeSet<&Path> = all.iter().copied().filter(|it| is_named_so(it) || is_hinted(it)).collect();

    let is_inside = |folder: &Path| folder.ancestors().skip(1).any(|above| collections.contains(above));
    let documented: BTreeSet<&Path> =
        all.iter().copied().filter(|folder| is_inside(folder) && readme(workspace, folder).is_some()).collect();
    let mut documented_children: HashMap<&Path, usize> = HashMap::new();
    for parent in documented.iter().filter_map(|folder| folder.parent()) {
        *documented_children.entry(parent).or_default() += 1;
    }
    collections
        .retain(|folder| is_named_so(folder) || documented.iter().filter(|it| it.starts_with(folder)).count() > 1);

    let is_example = |folder: &&Path| {
        let siblings = folder.parent().and_then(|parent| documented_children.get(parent));
        documented.contains(folder) || siblings.is_some_and(|&count| count > 1)
    };
    let mut examples = HashMap::new();
    for chain in &chains {
        let Some(depth) = chain.iter().position(|folder| collections.contains(folder)) else { continue };
        let example = match chain[..depth].last() {
            Some(&outermost) => chain[..depth].iter().copied().find(is_example).unwrap_or(outermost),
            None => chain[0],
        };
        examples.insert(chain[0].to_owned(), example.to_owned());
    }
    examples
}

fn is_named_so(folder: &Path) -> bool {
    COLLECTIONS.contains(&paths::file_name(folder).trim_start_matches('_').to_lowercase().as_str())
}

fn has_hint(text: &str) -> bool {
    text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|word| HINTS.contains(&word))
}

fn readme(workspace: &Workspace, folder: &Path) -> Option<PathBuf> {
    READMES.iter().map(|name| folder.join(name)).find(|path| workspace.view().is_file(path))
}

/// The README's main heading, since a clone's folder can have any name.
fn title(workspace: &Workspace, folder: &Path) -> String {
    let text = readme(workspace, folder).map(|path| workspace.head(&path)).unwrap_or_default();
    text.lines().take(10).find(|line| line.starts_with("# ")).unwrap_or_default().to_owned()
}
