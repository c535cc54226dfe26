//! Writes a first configuration, which lists the targets that are found without one.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::kube::{Controller, operators};
use crate::project::discovery::is_state_file;
use crate::project::render::RenderedFrom;
use crate::project::targets::gather::gather;
use crate::project::targets::plan::TargetKind;
use crate::project::targets::roots;
use crate::project::targets::source::{LoadedSource, LoadedTarget};
use crate::project::{Request, Session, Workspace, gitops, setup};
use crate::syntax::{Error, yaml};

const OPENING: &str = "# Each target is simulated alone. Paths start at this file's folder.\n";
const EXAMPLES: &str = "
# exclude: [examples/]
# rules:
#   duplicate-workload: error
# suppress:
#   - rule: not-checked
#     path: charts/vendored
#     reason: needs values that only the pipeline has
";

/// If there are cluster roots, and more other targets than this, the others are leftovers that would bury the roots.
const MOST_BESIDE_CLUSTERS: usize = 10;

pub struct StarterConfig {
    pub text: String,
    pub targets: usize,
}

pub fn starter(session: &Session, request: &Request) -> Result<StarterConfig, Error> {
    let (workspace, config) = setup::open(session, &Request { no_config: true, ..request.clone() })?;
    let gathered = gather(request, &workspace, &config)?;
    let mut targets: Vec<LoadedTarget> = gathered.targets.iter().filter_map(start_of).collect();
    let others = targets.iter().filter(|target| target.kind != TargetKind::Cluster).count();
    let lists_only_clusters = others < targets.len() && others > MOST_BESIDE_CLUSTERS;
    targets.retain(|target| target.kind == TargetKind::Cluster || !lists_only_clusters);
    if targets.is_empty() {
        return Err(Error::new("there is no workload, chart or overlay in this folder"));
    }
    let clusters =
        |target: &LoadedTarget| target.inventory.as_ref().map(|cluster| list(&workspace, &cluster.key.paths));
    let is_shared = targets.iter().all(|target| target.inventory == targets[0].inventory);
    let shared = if is_shared { clusters(&targets[0]) } else { None };
    let mut text = OPENING.to_owned();
    text += &match &shared {
        Some(paths) => format!("cluster: {paths}\n"),
        None => "# cluster: [cluster.yaml]  # `kschedlint snapshot` writes one\n".to_owned(),
    };
    text += "\ntargets:\n";
    let source_counts = sources_by_folder(&gathered.targets);
    let mut written = 0;
    for target in &targets {
        let paths = list(&workspace, &fewest_paths(target, &source_counts, &workspace));
        let cluster = match clusters(target) {
            Some(paths) if !is_shared => format!("    cluster: {paths}\n"),
            _ => String::new(),
        };
        let environment =
            target.settings.environment.as_ref().map(|name| format!("    environment: {}\n", scalar(name)));
        let environment = environment.unwrap_or_default();
        let mut variants = Vec::new();
        for (chart, path) in &gathered.unused_values {
            if target.sources.iter().any(|source| source.path == *chart) {
                variants.push((workspace.name(path), format!("    values: {}\n", list(&workspace, [path]))));
            }
        }
        // If a chart doesn't render with its defaults alone, only its values files get targets.
        if variants.is_empty() || !target.sources.iter().any(failed_to_render) {
            variants.insert(0, (target.name.clone(), values_of(target, &workspace)));
        }
        for (name, values) in variants {
            text += &format!("  - name: {}\n    paths: {paths}\n{values}{environment}{cluster}", scalar(&name));
            written += 1;
        }
    }
    if lists_only_clusters {
        text += &format!(
            "  # None of these deploys the {others} other charts, overlays and folders. `check` names them.\n"
        );
    }
    Ok(StarterConfig { text: text.replace(": \n", ":\n") + EXAMPLES, targets: written })
}

/// The target without what is deployed from it, since that is found again. `None` if it needs no entry.
fn start_of(target: &LoadedTarget) -> Option<LoadedTarget> {
    let sources: Vec<_> = target.sources.iter().filter(|source| source.delivery.is_none()).cloned().collect();
    if sources.is_empty() || (target.kind != TargetKind::Cluster && !is_worth_listing(target)) {
        return None;
    }
    Some(LoadedTarget { sources, ..target.without_sources() })
}

/// The `values` line of a root chart that was rendered with a values file.
fn values_of(target: &LoadedTarget, workspace: &Workspace) -> String {
    match target.sources[0].rendered().map(|rendering| &rendering.source) {
        Some(RenderedFrom::Chart(prepared)) if !prepared.chart.values.is_empty() => {
            format!("    values: {}\n", list(workspace, prepared.chart.values_files()))
        }
        _ => String::new(),
    }
}

fn is_worth_listing(target: &LoadedTarget) -> bool {
    let failed = target.sources.iter().any(|source| failed_to_render(source) || !source.manifest.problems.is_empty());
    let makes_pods = |object: &Arc<_>| {
        Controller::of(object).is_some()
            || gitops::deploys(object)
            || !operators::workloads_alone(object, "".into()).is_empty()
    };
    failed || target.objects().any(makes_pods)
}

fn failed_to_render(source: &LoadedSource) -> bool {
    matches!(source.rendering, Some(Err(_)))
}

/// How many sources there are at or below each path.
fn sources_by_folder(targets: &[LoadedTarget]) -> HashMap<&Path, usize> {
    let all: BTreeSet<&Path> =
        targets.iter().flat_map(|target| &target.sources).map(|source| source.path.as_path()).collect();
    let mut counts = HashMap::new();
    all.into_iter().flat_map(Path::ancestors).for_each(|path| *counts.entry(path).or_default() += 1);
    counts
}

/// Lists a folder instead of its files if all the sources in it belong to this target.
fn fewest_paths(target: &LoadedTarget, all: &HashMap<&Path, usize>, workspace: &Workspace) -> Vec<PathBuf> {
    let base = &workspace.base;
    let own = sources_by_folder(std::slice::from_ref(target));
    let widest = |path: &Path| {
        if is_state_file(path, workspace) {
            return path.to_owned();
        }
        if let (TargetKind::Cluster, Some(folder)) = (target.kind, roots::cluster_folder(path)) {
            return folder;
        }

        let folders =
            path.ancestors().take_while(|folder| folder.starts_with(base) && own.get(folder) == all.get(folder));
        folders.last().unwrap_or(path).to_owned()
    };
    let paths = target
        .sources
        .iter()
        .map(|source| if source.rendering.is_some() { source.path.clone() } else { widest(&source.path) });
    paths.collect::<BTreeSet<_>>().into_iter().collect()
}

fn list<'a>(workspace: &Workspace, paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let names: Vec<_> = paths.into_iter().map(|path| scalar(&workspace.name(path))).collect();
    if names.len() > 3 { format!("\n      - {}", names.join("\n      - ")) } else { format!("[{}]", names.join(", ")) }
}

fn scalar(text: &str) -> String {
    let is_plain =
        !yaml::needs_quotes(text) && text.chars().all(|letter| letter.is_alphanumeric() || "._-/ ".contains(letter));
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}
