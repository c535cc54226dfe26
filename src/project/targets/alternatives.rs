//! Splits plain files that declare the same object, such as those of two environments, into separate targets.
//!
//! Where the paths of two such files diverge, the folders or files at that level form a conflict. Each
//! member of a conflict goes to a different target. A file that is in no conflict goes to every target.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{borrowed, examples};
use crate::kube::{Controller, Object, Sym, operators};
use crate::project::gitops;
use crate::project::paths::{KUSTOMIZATIONS, file_name};
use crate::project::targets::source::{LoadedSource, LoadedTarget};
use crate::project::workspace::Workspace;
use crate::syntax::parallel::Parallel;

const ENVIRONMENTS: [&str; 14] = [
    "canary",
    "dev",
    "development",
    "integration",
    "local",
    "preprod",
    "prod",
    "production",
    "qa",
    "sandbox",
    "stage",
    "staging",
    "test",
    "uat",
];
/// If it would take more copies than this, the files that are in no conflict go to the first target only.
const MOST_COPIES: usize = 50_000;

/// Members of conflicts, grouped by the words that set them apart, such as every folder called prod.
type PathVariants = BTreeMap<String, PathVariant>;

#[derive(Default)]
struct PathVariant {
    paths: BTreeSet<PathBuf>,
    /// The conflicts that it is in, by index.
    conflicts: BTreeSet<usize>,
}

/// First into examples, and then each part at its conflicts.
pub fn split(mut whole: LoadedTarget, workspace: &Workspace) -> Vec<LoadedTarget> {
    let sources = std::mem::take(&mut whole.sources);
    let examples = examples::find(workspace, &sources);
    let example_of = |file: &Path| examples.get(file.parent()?);
    let mut parts: BTreeMap<_, Vec<LoadedSource>> = BTreeMap::new();
    for source in &sources {
        parts.entry(example_of(&source.path)).or_default().push(source.clone());
    }
    if parts.is_empty() {
        return vec![whole];
    }
    let (is_single, mut targets) = (parts.len() == 1, Vec::new());
    for (example, sources) in parts {
        let name = match example {
            Some(example) if !is_single && *example != workspace.base => workspace.name(example),
            _ => whole.name.clone(),
        };
        targets.extend(split_at_conflicts(LoadedTarget { name, sources, ..whole.clone() }, workspace));
    }
    if targets.len() > 1 {
        borrowed::add(&mut targets, &sources, |lender, user| {
            example_of(lender).is_none_or(|example| user.starts_with(example))
                && environments_in(lender).all(|word| environments_in(user).any(|own| own == word))
        });
    }
    targets
}

fn split_at_conflicts(target: LoadedTarget, workspace: &Workspace) -> Vec<LoadedTarget> {
    let conflicts = conflicts(&target);
    if conflicts.is_empty() {
        return vec![target];
    }
    let mut groups = groups(variants(&conflicts, true));
    if groups.len() < 2 {
        groups = self::groups(variants(&conflicts, false));
    }
    let paths = groups.iter().enumerate().flat_map(|(index, group)| {
        group.values().flat_map(|variant| &variant.paths).map(move |path| (path.as_path(), index))
    });
    let group_of: FxHashMap<&Path, usize> = paths.collect();
    let group_for = |source: &LoadedSource| source.path.ancestors().find_map(|path| group_of.get(path));
    let placed: Vec<_> = target.sources.iter().map(|source| (group_for(source), source)).collect();
    let affordable = placed.iter().filter(|(group, _)| group.is_none()).count() * groups.len() <= MOST_COPIES;
    let alternative = |(index, group): (usize, &PathVariants)| {
        let own = placed.iter().filter(|(group, _)| group.map_or(affordable || index == 0, |group| *group == index));
        let sources = own.map(|&(_, source)| source.clone()).collect();
        LoadedTarget { name: name(group, &target.sources, workspace), sources, ..target.without_sources() }
    };
    groups.iter().enumerate().map(alternative).flat_map(|target| split_at_conflicts(target, workspace)).collect()
}

/// The outermost conflicts. One that lies inside a member of another is found when that target is split again.
fn conflicts(target: &LoadedTarget) -> Vec<BTreeSet<PathBuf>> {
    let namespace = Sym::from(target.settings.namespace());
    let mut declared: FxHashMap<_, Vec<(&Path, &Object)>> = FxHashMap::default();
    let keyed = target.sources.iter().par_flat_map(|source| {
        let named = source.manifest.objects.iter().filter(|object| object.at("metadata.name").is_set());
        let relevant = named.filter(|object| affects_verdicts(object));
        relevant.map(move |object| (object.id(namespace), (source.path.as_path(), &**object)))
    });
    keyed.into_iter().for_each(|(key, place)| declared.entry(key).or_default().push(place));
    // A Namespace that every application repeats word for word is still one Namespace.
    let differ = |all: &[(&Path, &Object)]| {
        Controller::of(all[0].1).is_some()
            || all.windows(2).any(|pair| pair[0].1.tree.to_json() != pair[1].1.tree.to_json())
    };
    let repeated = declared.values().filter(|all| all.iter().any(|(path, _)| *path != all[0].0) && differ(all));
    let all: BTreeSet<BTreeSet<PathBuf>> = repeated
        .map(|all| diverging_paths(all.iter().map(|(path, _)| *path).collect()))
        .chain(environments(target))
        .collect();
    let every_member: BTreeSet<&Path> = all.iter().flatten().map(PathBuf::as_path).collect();
    let is_inner = |conflict: &BTreeSet<PathBuf>| {
        conflict.iter().any(|member| member.ancestors().skip(1).any(|path| every_member.contains(path)))
    };
    all.iter().filter(|conflict| !is_inner(conflict)).cloned().collect()
}

/// Folders with workloads that lie side by side, and are named after different environments.
fn environments(target: &LoadedTarget) -> Vec<BTreeSet<PathBuf>> {
    let with_pods =
        target.sources.iter().filter(|source| source.has_pods() || source.objects().any(|it| gitops::deploys(it)));
    let mut folders: Vec<&Path> = with_pods.filter_map(|source| source.path.parent()).collect();
    folders.dedup();
    let mut by_parent: BTreeMap<_, BTreeSet<PathBuf>> = BTreeMap::new();
    for folder in folders.into_iter().flat_map(Path::ancestors).filter(|it| ENVIRONMENTS.contains(&file_name(it))) {
        by_parent.entry(folder.parent()).or_default().insert(folder.to_owned());
    }
    by_parent.into_values().filter(|folders| folders.len() > 1).collect()
}

/// A custom resource that makes no pods cannot change a verdict, so two versions of it are no conflict.
fn affects_verdicts(object: &Object) -> bool {
    !operators::is_custom(object)
        || gitops::deploys(object)
        || operators::holds_pods(object)
        || !operators::workloads_alone(object, Sym::default()).is_empty()
}

/// The paths, cut off after the first step in which any two differ.
fn diverging_paths(paths: BTreeSet<&Path>) -> BTreeSet<PathBuf> {
    let ends = paths.first().zip(paths.last());
    let shared =
        ends.map_or(0, |(first, last)| first.iter().zip(*last).take_while(|(one, other)| one == other).count());
    // Standard input shares no step with a file, and must not be in conflict with the whole file system.
    paths
        .iter()
        .map(|path| if shared == 0 { path.to_path_buf() } else { path.iter().take(shared + 1).collect() })
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn environments_in(path: &Path) -> impl Iterator<Item = &str> {
    words(path.to_str().unwrap_or_default()).filter(|word| ENVIRONMENTS.contains(word))
}

fn variants(conflicts: &[BTreeSet<PathBuf>], by_words: bool) -> PathVariants {
    let mut labels: FxHashMap<&Path, String> = FxHashMap::default();
    let mut variants = PathVariants::new();
    for (index, conflict) in conflicts.iter().enumerate() {
        for member in conflict {
            let label = labels.entry(member).or_insert_with(|| {
                let is_own =
                    |word: &&str| !conflict.iter().all(|other| words(file_name(other)).any(|known| known == *word));
                let own: Vec<_> = words(file_name(member)).filter(is_own).collect();
                if by_words && !own.is_empty() { own.join("-") } else { member.display().to_string() }
            });
            let variant = variants.entry(label.clone()).or_default();
            variant.paths.insert(member.clone());
            variant.conflicts.insert(index);
        }
    }
    variants
}

/// Variants share a target unless they are in the same conflict, or are named after different environments.
fn groups(variants: PathVariants) -> Vec<PathVariants> {
    let environment = |label: &str| {
        words(file_name(Path::new(label))).find_map(|word| ENVIRONMENTS.iter().position(|known| *known == word))
    };
    let mut groups: Vec<(PathVariants, BTreeSet<usize>, Option<usize>)> = Vec::new();
    for (label, variant) in variants {
        let own = environment(&label);
        let fits = |(_, conflicts, other): &(PathVariants, BTreeSet<usize>, Option<usize>)| {
            conflicts.is_disjoint(&variant.conflicts) && own.zip(*other).is_none_or(|(own, other)| own == other)
        };
        let at = groups.iter().position(fits).unwrap_or_else(|| {
            groups.push(Default::default());
            groups.len() - 1
        });
        let (members, conflicts, other) = &mut groups[at];
        conflicts.extend(&variant.conflicts);
        *other = other.or(own);
        members.insert(label, variant);
    }
    groups.into_iter().map(|(members, ..)| members).collect()
}

fn name(group: &PathVariants, sources: &[LoadedSource], workspace: &Workspace) -> String {
    let paths: BTreeSet<_> = group.values().flat_map(|variant| &variant.paths).collect();
    // A file that a kustomization leaves out must not take the overlay's name.
    let is_overlay = |folder: &Path| KUSTOMIZATIONS.iter().any(|name| workspace.view().is_file(&folder.join(name)));
    let left_out = |folder: &Path| sources.iter().find(|source| source.path.starts_with(folder) && is_overlay(folder));
    let Some(first) = paths.first() else { return String::new() };
    let first = workspace.name(left_out(first).map_or(first, |source| &source.path));
    match (group.first_key_value(), paths.len()) {
        (_, 1) => first,
        (Some((label, _)), _) if group.len() == 1 => label.clone(),
        (_, all) => format!("{first} and {} more", all - 1),
    }
}
