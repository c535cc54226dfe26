//! Adds to a target what its deployers deploy, and what those deploy, until the cluster is complete.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use super::covered::CoveredPaths;
use super::focus::holds_only_settings;
use super::read::SourceReader;
use super::source::{LoadedSource, LoadedTarget};
use crate::diagnostics::{Skipped, SkippedItem};
use crate::kube::{Object, ObjectKey};
use crate::project::gitops::{
    self, Delivery, DeployScope, DeployedContent, Deployer, DeployerRank, Deployment, KnownObjects,
};
use crate::project::render::{RenderContext, SourceFailure};
use crate::project::{Workspace, fingerprint};
use crate::syntax::parallel::Parallel;
use crate::syntax::{Error, limits};

/// A target with all that it deploys, to any cluster.
pub struct FollowedTarget {
    pub target: LoadedTarget,
    pub covered: CoveredPaths,
    /// The deliveries whose sources were not read, each with the reason. There is none if nobody asked about the source.
    pub unread: Vec<(Arc<Delivery>, Option<String>)>,
}

impl FollowedTarget {
    /// A broken path gets a finding at its line. The other reasons are only listed.
    pub fn not_checked(&self, workspace: &Workspace) -> (Vec<SourceFailure>, Vec<Skipped>) {
        let (mut failures, mut skipped) = (Vec::new(), Vec::new());
        for (delivery, why) in &self.unread {
            let Some(why) = why else { continue };
            let fingerprint = fingerprint_of(delivery, workspace);
            if let Some(location) = delivery.inputs.broken_path.clone() {
                let failure = SourceFailure::new(delivery.by.short(), why, location, Some("correct the path"));
                failures.push(SourceFailure { fingerprint: Some(fingerprint), ..failure });
            } else {
                let item = SkippedItem { name: delivery.by.name.to_string(), fingerprint };
                skipped.push(Skipped::new(Some(&delivery.by.kind), vec![item], why));
            }
        }
        (failures, skipped)
    }
}

/// Of the deployer, and of all that it is known to read.
fn fingerprint_of(delivery: &Delivery, workspace: &Workspace) -> u64 {
    let mut hasher = DefaultHasher::new();
    delivery.fingerprint.hash(&mut hasher);
    delivery.inputs.objects.iter().for_each(|object| object.tree.hash_content(&mut hasher));
    for path in delivery.covers.iter().chain(&delivery.inputs.files) {
        fingerprint::of_path(workspace, path).hash(&mut hasher);
    }
    hasher.finish()
}

/// A deployer that has not been followed yet.
struct PendingDeployer {
    object: Arc<Object>,
    id: ObjectKey,
    /// The index of its source.
    source: usize,
}

struct ExpandedDeployer {
    pending: PendingDeployer,
    deployments: Vec<Deployment>,
    paths: HashSet<PathBuf>,
    misses: usize,
}

struct LoadedDeployment {
    paths: Vec<PathBuf>,
    sources: Vec<LoadedSource>,
    unread: Vec<Option<String>>,
}

struct Follower<'a> {
    reader: &'a SourceReader<'a>,
    context: RenderContext,
    result: FollowedTarget,
    /// By destination.
    known: HashMap<Option<String>, KnownObjects>,
    pending: Vec<PendingDeployer>,
    /// By destination and key: the fingerprints of its versions, or `None` for a root, whose one version is enough.
    followed: HashSet<(Option<String>, ObjectKey, Option<u64>)>,
}

/// `first` are deployed besides. Deployers may read ConfigMaps and Secrets in `nearby`, which are not deployed.
pub fn follow(
    target: LoadedTarget,
    first: Vec<Deployment>,
    nearby: &KnownObjects,
    reader: &SourceReader<'_>,
) -> Result<FollowedTarget, Error> {
    let context = reader.context(&target.settings, target.inventory.as_ref());
    let result = FollowedTarget { target, covered: CoveredPaths::default(), unread: Vec::new() };
    let known = [(None, nearby.clone())].into();
    let mut follower = Follower { reader, context, result, known, pending: Vec::new(), followed: HashSet::new() };
    follower.notice(0);
    follower.deliver(first.into_iter().map(|deployment| (None, deployment)).collect())?;
    while !follower.pending.is_empty() {
        let next = follower.next_deployments();
        follower.deliver(next)?;
    }
    let FollowedTarget { target, covered, .. } = &mut follower.result;
    for source in target.sources.iter_mut().filter(|source| is_superseded(source, covered)) {
        source.retire();
    }
    Ok(follower.result)
}

/// Whether a source that was found is also deployed, perhaps with changes.
fn is_superseded(source: &LoadedSource, covered: &CoveredPaths) -> bool {
    source.delivery.is_none() && covered.supersedes(&source.path, source.named)
}

impl Follower<'_> {
    /// Takes note of the objects in the sources from index `first` on.
    fn notice(&mut self, first: usize) {
        let target = &self.result.target;
        for (index, source) in target.sources.iter().enumerate().skip(first) {
            let namespace = source.namespace(&target.settings);
            for object in source.objects() {
                if KnownObjects::takes(object) {
                    self.known.entry(source.destination().cloned()).or_default().add(object.id(namespace), object);
                } else if gitops::deploys(object) {
                    let object = gitops::without_encryption(object).with_variables(&target.settings.variables);
                    self.pending.push(PendingDeployer { id: object.id(namespace), object, source: index });
                }
            }
        }
    }

    /// Follows the deployers that no other can still change, or supply with an object that they lack.
    /// Returns their deployments, each with the index of the deployer's source.
    fn next_deployments(&mut self) -> Vec<(Option<usize>, Deployment)> {
        let FollowedTarget { target, covered, .. } = &self.result;
        self.pending.retain(|pending| !is_superseded(&target.sources[pending.source], covered));
        let rank = self.pending.iter().filter_map(|pending| gitops::rank_of(&pending.object)).min();
        let now: Vec<_> = self.pending.extract_if(.., |pending| gitops::rank_of(&pending.object) == rank).collect();
        let mut expanded = now.into_iter().par_map(|pending| self.expand(pending));
        if rank == Some(DeployerRank::Parent) {
            let later = self.postponed(&expanded);
            let mut later = later.into_iter();
            self.pending.extend(expanded.extract_if(.., |_| later.next() == Some(true)).map(|one| one.pending));
        }
        let mut next = Vec::new();
        for ExpandedDeployer { pending, deployments, .. } in expanded {
            let source = &self.result.target.sources[pending.source];
            let key = |version| (source.destination().cloned(), pending.id, version);
            let version = fingerprint::object_item(&pending.object).fingerprint;
            let is_root_again = source.delivery.is_some() && self.followed.contains(&key(None));
            if source.delivery.is_none() && rank == Some(DeployerRank::Parent) {
                self.followed.insert(key(None));
            }
            if !is_root_again && self.followed.insert(key(Some(version))) {
                next.extend(deployments.into_iter().map(|deployment| (Some(pending.source), deployment)));
            }
        }
        next
    }

    /// For each, whether it should wait. At least one does not.
    fn postponed(&self, expanded: &[ExpandedDeployer]) -> Vec<bool> {
        let deployed: HashSet<_> = expanded.iter().flat_map(|one| &one.paths).collect();
        let urgency = |one: &ExpandedDeployer| {
            let source = &self.result.target.sources[one.pending.source];
            let is_deployed = source.delivery.is_none() && deployed.contains(&source.path);
            let deploys_itself = one.paths.contains(&source.path);
            (is_deployed && !deploys_itself, one.misses)
        };
        let urgencies: Vec<_> = expanded.iter().map(urgency).collect();
        let first = urgencies.iter().min();
        urgencies.iter().map(|urgency| Some(urgency) != first).collect()
    }

    fn expand(&self, pending: PendingDeployer) -> ExpandedDeployer {
        let target = &self.result.target;
        let (source, nothing) = (&target.sources[pending.source], KnownObjects::default());
        let inventory = if source.destination().is_none() { target.inventory.as_ref() } else { None };
        let scope = DeployScope {
            context: &self.context,
            repositories: &self.reader.repositories,
            kustomizations: &self.reader.kustomizations,
            destinations: &self.reader.config.destinations,
            variables: &target.settings.variables,
            inventory: inventory.map(|loaded| &loaded.inventory.store),
        };
        let known = self.known.get(&source.destination().cloned()).unwrap_or(&nothing);
        let deployer = Deployer {
            object: &pending.object,
            id: pending.id,
            path: &source.path,
            known,
            scope: &scope,
            misses: Cell::default(),
            inputs: RefCell::default(),
        };
        let mut deployments = gitops::deployments(&deployer);
        let mut paths = HashSet::new();
        for deployment in &mut deployments {
            paths.extend(self.paths_of(&deployment.content));
            if let Some(parent) = &source.delivery {
                deployment.delivery.inherit(parent);
            }
        }
        ExpandedDeployer { misses: deployer.misses.get(), pending, deployments, paths }
    }

    fn paths_of(&self, content: &DeployedContent) -> Vec<PathBuf> {
        match content {
            DeployedContent::Files(files) => files.clone(),
            DeployedContent::Package(package) => package.paths(&self.context.workspace),
            DeployedContent::NotChecked(_) => Vec::new(),
        }
    }

    fn load(&self, deployment: &Deployment, parent: Option<usize>) -> Result<LoadedDeployment, Error> {
        let (target, paths) = (&self.result.target, self.paths_of(&deployment.content));
        // All that a reported source deploys is reported.
        let has_reported_parent = parent.is_some_and(|index| target.sources[index].is_reported);
        let focus = if has_reported_parent { None } else { self.reader.focus.as_ref() };
        let is_reported = focus.is_none_or(|focus| focus.touches(deployment, &paths, target));
        if let (Some(focus), DeployedContent::Package(package), false) = (focus, &deployment.content, is_reported)
            && !focus.may_be_reached_from(package, self.reader.workspace)
            && !holds_only_settings(package, self.reader.workspace)
        {
            return Ok(LoadedDeployment { paths, sources: Vec::new(), unread: vec![None] });
        }
        let (mut sources, mut unread) = self.reader.deployed(deployment, parent, target)?;
        let is_empty = |source: &LoadedSource| {
            source.rendered().is_some() && !source.objects().any(|it| gitops::deploys(it)) && !source.has_pods()
        };
        if deployment.delivery.unknown.is_some() && sources.iter().any(is_empty) {
            unread.push("some settings are not known, and without them the source has no pods".to_owned());
        }
        match focus {
            Some(focus) if is_reported => {
                sources = sources.into_iter().flat_map(|source| focus.narrow(source)).collect()
            }
            _ => sources.iter_mut().for_each(|source| source.is_reported = is_reported),
        }
        let unread = unread.into_iter().map(|why| if is_reported { Some(why) } else { None }).collect();
        Ok(LoadedDeployment { paths, sources, unread })
    }

    fn deliver(&mut self, mut deployments: Vec<(Option<usize>, Deployment)>) -> Result<(), Error> {
        let target = &self.result.target;
        let depth =
            |parent: Option<usize>| std::iter::successors(parent, |&index| target.sources[index].parent).count();
        for (index, (parent, deployment)) in deployments.iter_mut().enumerate() {
            if depth(*parent) > limits::DEPLOYMENT_DEPTH || self.followed.len().max(index) > limits::DEPLOYERS {
                let (count, depth) = (limits::DEPLOYERS, limits::DEPLOYMENT_DEPTH);
                let why = format!("one cluster may have {count} deployers, nested {depth} deep, and this is past that");
                deployment.content = DeployedContent::NotChecked(why);
            }
        }
        let loaded = deployments.iter().par_try_map(|(parent, deployment)| self.load(deployment, *parent))?;
        let first = target.sources.len();
        for ((_, Deployment { delivery, .. }), loaded) in deployments.into_iter().zip(loaded) {
            let covered = &mut self.result.covered;
            covered.deployed.extend(loaded.paths);
            covered.deployed.extend(loaded.sources.iter().flat_map(LoadedSource::subchart_folders));
            covered.trees.extend(delivery.covers.iter().cloned());
            self.result.target.sources.extend(loaded.sources);
            let delivery = Arc::new(delivery);
            self.result.unread.extend(loaded.unread.into_iter().map(|why| (Arc::clone(&delivery), why)));
        }
        self.notice(first);
        Ok(())
    }
}
