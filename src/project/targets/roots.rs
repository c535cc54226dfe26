//! Finds the roots of the clusters, where no configuration names them, and follows each.
//!
//! A root declares deployers, and is deployed by no other source. Only rendering can prove that, and costs time. So
//! the sources that look least like another's part go first, and whatever they deploy is struck off.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::covered::CoveredPaths;
use super::follow::{FollowedTarget, follow};
use super::plan::{TargetKind, TargetPlan};
use super::read::SourceReader;
use super::source::{LoadedSource, LoadedTarget};
use super::{alternatives, mentioned_paths};
use crate::project::gitops::{self, DeployerRank, KnownObjects};
use crate::project::paths;
use crate::project::render::{Package, ValuesSource};
use crate::project::workspace::Workspace;
use crate::syntax::Error;
use crate::syntax::parallel::Parallel;

struct RootCandidate {
    /// Its file, the folder of its chart or overlay, or its values file.
    path: PathBuf,
    rank: DeployerRank,
    /// The paths that its deployers seem to name, from the root of the repository.
    mentions: BTreeSet<PathBuf>,
    origin: RootOrigin,
}

enum RootOrigin {
    Package(Box<TargetPlan>),
    /// With the index of its target among the plain ones.
    File(usize),
}

pub struct FoundRoot {
    /// The candidates that it started from.
    pub paths: Vec<PathBuf>,
    pub followed: FollowedTarget,
}

pub struct RootSearch<'a> {
    pub reader: &'a SourceReader<'a>,
    /// One target for each inventory. The files that become part of a root are taken out.
    pub plain: &'a mut Vec<LoadedTarget>,
    /// Those that are roots, or may be, are taken out.
    pub packages: &'a mut Vec<TargetPlan>,
    /// Pairs of a chart's folder and a values file in it.
    pub values_files: &'a [(PathBuf, PathBuf)],
    pub covered: &'a mut CoveredPaths,
}

impl RootSearch<'_> {
    pub fn run(mut self) -> Result<Vec<FoundRoot>, Error> {
        let (mut candidates, mut roots) = (self.candidates(), Vec::new());
        loop {
            candidates.retain(|candidate| !self.is_settled(candidate, &roots));
            let delays = delays(&candidates);
            let order = |it: &RootCandidate| (it.rank, delays[&it.path], matches!(it.origin, RootOrigin::File(_)));
            let Some(first) = candidates.iter().map(order).min() else { break };
            let starts = self.starts(candidates.extract_if(.., |candidate| order(candidate) == first).collect())?;
            let nearby = self.nearby_objects();
            let found = starts.into_iter().par_try_map(|(paths, mut target)| {
                if first.0 == DeployerRank::Parent {
                    target.kind = TargetKind::Cluster;
                }

                Ok(FoundRoot { paths, followed: follow(target, Vec::new(), &nearby, self.reader)? })
            });
            for root in found? {
                self.covered.extend(&root.followed.covered);
                roots.push(root);
            }
        }
        Ok(without_deployed(roots))
    }

    fn is_settled(&self, candidate: &RootCandidate, roots: &[FoundRoot]) -> bool {
        match &candidate.origin {
            RootOrigin::File(_) => {
                self.covered.contains(&candidate.path) || roots.iter().any(|root| root.paths.contains(&candidate.path))
            }
            // Each values file is a root of its own, whatever becomes of the chart with others.
            RootOrigin::Package(plan) if plan.folder != candidate.path => {
                self.covered.deployed.contains(&candidate.path)
            }
            RootOrigin::Package(_) => self.covered.contains(&candidate.path),
        }
    }

    fn candidates(&mut self) -> Vec<RootCandidate> {
        let workspace = self.reader.workspace;
        let mut candidates = Vec::new();
        let read = self.packages.iter().par_map(|plan| deployers_in(plan, workspace));
        for (plan, deployers) in std::mem::take(self.packages).into_iter().zip(read) {
            let Some((rank, mentions)) = deployers else {
                self.packages.push(plan);
                continue;
            };
            for (path, plan) in self.variants(plan) {
                candidates.push(RootCandidate {
                    path,
                    rank,
                    mentions: mentions.clone(),
                    origin: RootOrigin::Package(Box::new(plan)),
                });
            }
        }
        for (index, target) in self.plain.iter().enumerate() {
            for source in &target.sources {
                if let Some(rank) = source.objects().filter_map(|object| gitops::rank_of(object)).min() {
                    let mentions =
                        source.manifest.files.iter().flat_map(|file| mentioned_paths::in_text(file.text())).collect();
                    candidates.push(RootCandidate {
                        path: source.path.clone(),
                        rank,
                        mentions,
                        origin: RootOrigin::File(index),
                    });
                }
            }
        }
        candidates
    }

    /// A chart of deployers has a values file for each cluster. Its defaults may describe one too.
    fn variants(&self, plan: TargetPlan) -> Vec<(PathBuf, TargetPlan)> {
        let mut variants = Vec::new();
        if let [(Package::Chart(chart), named)] = plan.sources.packages.as_slice() {
            if let Some(values) = chart.values_files().next() {
                return vec![(values.clone(), plan.clone())];
            }
            for (_, path) in self
                .values_files
                .iter()
                .filter(|(folder, path)| *folder == chart.folder && path.parent() == Some(folder))
            {
                let (mut variant, mut chart) = (plan.clone(), chart.clone());
                chart.values.push(ValuesSource::File(path.clone()));
                variant.name = self.reader.workspace.name(path);
                variant.sources.packages = vec![(Package::Chart(chart), *named)];
                variants.push((path.clone(), variant));
            }
        }
        variants.push((plan.folder.clone(), plan));
        variants
    }

    /// The targets to follow, each with the paths of the candidates in it.
    fn starts(&mut self, candidates: Vec<RootCandidate>) -> Result<Vec<(Vec<PathBuf>, LoadedTarget)>, Error> {
        let (mut plans, mut files) = (Vec::new(), BTreeMap::<_, Vec<PathBuf>>::new());
        for RootCandidate { path, origin, .. } in candidates {
            match origin {
                RootOrigin::Package(plan) => plans.push((path, plan)),
                RootOrigin::File(index) => files.entry((index, cluster_folder(&path))).or_default().push(path),
            }
        }
        let mut starts = plans.into_iter().par_try_map(|(path, plan)| {
            let mut target = self.reader.load(&plan)?;
            // `flux bootstrap` writes this folder into that of the cluster.
            target.name = target.name.trim_end_matches("/flux-system").to_owned();
            Ok((vec![path], target))
        })?;
        // A chart that has values files need not render without one.
        let has_values = |path: &PathBuf| self.values_files.iter().any(|(chart, _)| chart == path);
        starts.retain(|(paths, target)| {
            !has_values(&paths[0]) || target.sources.iter().all(|source| source.rendered().is_some())
        });
        for ((index, folder), paths) in files {
            for target in self.plain_roots(index, folder, &paths) {
                starts.push((target.sources.iter().map(|source| source.path.clone()).collect(), target));
            }
        }
        Ok(starts)
    }

    /// The files at `paths` with those beside them, or with all in the cluster's folder.
    fn plain_roots(&mut self, index: usize, folder: Option<PathBuf>, paths: &[PathBuf]) -> Vec<LoadedTarget> {
        let (workspace, plain) = (self.reader.workspace, &mut self.plain[index]);
        let beside: BTreeSet<_> = paths.iter().map(|path| path.parent()).collect();
        let belongs = |source: &mut LoadedSource| {
            let is_near =
                beside.contains(&source.path.parent()) || folder.as_ref().is_some_and(|it| source.path.starts_with(it));
            is_near && !self.covered.contains(&source.path)
        };
        let sources = plain.sources.extract_if(.., belongs).collect();
        let mut target = LoadedTarget { sources, ..plain.without_sources() };
        let shared = paths[0].ancestors().skip(1).find(|above| paths.iter().all(|path| path.starts_with(above)));
        let shared = shared.filter(|shared| !workspace.base.starts_with(shared) && shared.has_root());
        match (&folder, shared) {
            (Some(folder), _) => target.name = workspace.name(folder),
            // Otherwise both would be called `default`.
            (None, Some(shared)) if plain.has_pods() => target.name = workspace.name(shared),
            (None, _) => {}
        }
        alternatives::split(target, workspace)
    }

    /// What the plain files outside every cluster's folder declare, unless they disagree.
    fn nearby_objects(&self) -> KnownObjects {
        let mut declared = BTreeMap::<_, Vec<_>>::new();
        for target in self.plain.iter() {
            for source in target.sources.iter().filter(|source| cluster_folder(&source.path).is_none()) {
                for object in source.objects().filter(|object| KnownObjects::takes(object)) {
                    declared.entry(object.id(source.namespace(&target.settings))).or_default().push(object);
                }
            }
        }
        let mut nearby = KnownObjects::default();
        for (id, all) in declared {
            if all.windows(2).all(|pair| pair[0].tree.to_json() == pair[1].tree.to_json()) {
                nearby.add(id, all[0]);
            }
        }
        nearby
    }
}

/// `clusters/prod`, for a path in it. Flux's guides lay repositories out like that.
pub fn cluster_folder(path: &Path) -> Option<PathBuf> {
    let is_cluster = |folder: &&Path| folder.parent().is_some_and(|above| paths::file_name(above) == "clusters");
    path.ancestors().skip(1).find(is_cluster).map(Path::to_owned)
}

/// `None` if the package seems to declare no deployer.
fn deployers_in(plan: &TargetPlan, workspace: &Workspace) -> Option<(DeployerRank, BTreeSet<PathBuf>)> {
    let texts = plan.sources.packages.iter().flat_map(|(package, _)| package.texts(workspace));
    let ranked: Vec<_> = texts.filter_map(|file| Some((gitops::rank_in_text(file.text())?, file))).collect();
    let rank = ranked.iter().map(|(rank, _)| *rank).min()?;
    Some((rank, ranked.iter().flat_map(|(_, file)| mentioned_paths::in_text(file.text())).collect()))
}

/// By path, how long each candidate should wait. One that no other mentions does not. Where all mention each other,
/// the one that mentions the most is the likeliest root.
fn delays(candidates: &[RootCandidate]) -> HashMap<PathBuf, usize> {
    let mut mentioned_by: HashMap<&Path, Vec<usize>> = HashMap::new();
    for (index, candidate) in candidates.iter().enumerate() {
        for mention in &candidate.mentions {
            mentioned_by.entry(mention).or_default().push(index);
        }
    }
    let (mut is_mentioned, mut mentions) = (vec![false; candidates.len()], vec![0; candidates.len()]);
    for (index, candidate) in candidates.iter().enumerate() {
        let others =
            mentioned_paths::covering(&candidate.path).filter_map(|run| mentioned_by.get(run.as_path())).flatten();
        // The variants of one chart have the same mentions.
        for &other in others.filter(|&&other| candidates[other].mentions != candidate.mentions) {
            is_mentioned[index] = true;
            mentions[other] += 1;
        }
    }
    let delay = |index: usize| if is_mentioned[index] { usize::MAX - mentions[index] } else { 0 };
    candidates.iter().enumerate().map(|(index, candidate)| (candidate.path.clone(), delay(index))).collect()
}

/// Drops each root that turned out to be deployed by another. Of two that deploy each other, the first stays.
fn without_deployed(mut roots: Vec<FoundRoot>) -> Vec<FoundRoot> {
    for index in (0..roots.len()).rev() {
        let deploys_it =
            |other: &FoundRoot| roots[index].paths.iter().all(|path| other.followed.covered.deployed.contains(path));
        if roots.iter().enumerate().any(|(at, other)| at != index && deploys_it(other)) {
            roots.remove(index);
        }
    }
    roots
}
