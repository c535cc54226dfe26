//! Reads and renders the sources of each planned target.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::focus::Focus;
use super::inventories::{Inventories, LoadedInventory};
use super::plan::{TargetKind, TargetPlan};
use super::source::{LoadedSource, LoadedTarget};
use crate::kube::Sym;
use crate::project::config::{Config, TargetSettings};
use crate::project::discovery::{FileContent, FoundFile};
use crate::project::gitops::{Delivery, DeployedContent, Deployment, Repositories};
use crate::project::manifests::Manifest;
use crate::project::render::{Capabilities, Kustomizations, Package, RenderContext, RenderError, ToolOutputs};
use crate::project::workspace::Workspace;
use crate::project::{fingerprint, paths};
use crate::syntax::parallel::{self, Parallel};
use crate::syntax::{Error, limits};

type FileContents = HashMap<PathBuf, FileContent>;

pub struct SourceReader<'a> {
    pub workspace: &'a Workspace,
    pub config: &'a Config,
    pub inventories: Inventories<'a>,
    /// Each plain file is read once, whatever the number of its targets.
    pub contents: FileContents,
    pub repositories: Repositories,
    pub kustomizations: Mutex<Kustomizations>,
    /// If set, only this is reported.
    pub focus: Option<Focus>,
    outputs: ToolOutputs,
}

impl<'a> SourceReader<'a> {
    pub fn new(workspace: &'a Workspace, config: &'a Config) -> Self {
        Self {
            workspace,
            config,
            inventories: Inventories::new(workspace),
            contents: HashMap::new(),
            repositories: Repositories::new(workspace),
            kustomizations: Mutex::default(),
            focus: None,
            outputs: ToolOutputs::default(),
        }
    }

    /// Reads the inventories and the plain files. That comes first, because Helm needs the cluster's version.
    pub fn prepare(&mut self, plans: &mut [TargetPlan]) -> Result<(), Error> {
        let configured = self.config.targets.iter().map(|target| &target.settings).chain([&self.config.settings]);
        let all_settings = plans.iter().map(|plan| &plan.settings).chain(configured);
        let mut inventory_files: HashSet<_> = all_settings.flat_map(|settings| settings.inventories.clone()).collect();
        inventory_files.extend(self.config.destinations.iter().flat_map(|destination| destination.inventories.clone()));
        let files = plans.iter().flat_map(|plan| &plan.sources.files);
        let (perhaps_inventories, files): (Vec<_>, Vec<_>) = files
            .filter(|found| !inventory_files.contains(&found.path))
            .partition(|found| paths::INVENTORIES.contains(&paths::file_name(&found.path)));
        let (read, inventories): (_, Result<Vec<_>, _>) = parallel::join(
            || read_files(self.workspace, files, &mut self.contents),
            || plans.iter().map(|plan| self.inventories.of(&plan.settings, &plan.folder)).collect(),
        );
        let inventories = inventories?;
        read?;
        inventory_files.extend(inventories.iter().flatten().flat_map(|inventory| inventory.key.paths.clone()));
        let rest = perhaps_inventories.into_iter().filter(|found| !inventory_files.contains(&found.path)).collect();
        read_files(self.workspace, rest, &mut self.contents)?;

        for (plan, inventory) in plans.iter_mut().zip(inventories) {
            plan.inventory = inventory;
        }
        Ok(())
    }

    pub fn context(&self, settings: &TargetSettings, inventory: Option<&LoadedInventory>) -> RenderContext {
        RenderContext {
            workspace: self.workspace.clone(),
            namespace: settings.namespace().to_owned(),
            capabilities: Arc::new(inventory.map(|loaded| Capabilities::of(&loaded.inventory)).unwrap_or_default()),
            time_limit: Duration::from_secs(self.config.render_seconds.unwrap_or(limits::RENDER_SECONDS)),
            outputs: Arc::clone(&self.outputs),
        }
    }

    pub fn load(&self, plan: &TargetPlan) -> Result<LoadedTarget, Error> {
        let (context, part) = (self.context(&plan.settings, plan.inventory.as_ref()), Sym::from(&plan.name));
        let mut sources = Vec::new();
        for found in &plan.sources.files {
            if let Some(FileContent::Manifest(manifest)) = self.contents.get(&found.path) {
                sources.push(LoadedSource::new(&found.path, found.named, Arc::clone(manifest), part));
            }
        }
        let packages = plan.sources.packages.iter();
        sources.extend(packages.par_try_map(|(package, named)| rendered_source(package, *named, part, &context))?);
        for source in &mut sources {
            source.is_reported = self.focus.is_none();
        }
        Ok(LoadedTarget {
            name: plan.name.clone(),
            kind: plan.kind,
            settings: plan.settings.clone(),
            inventory: plan.inventory.clone(),
            states_inventory: plan.states_inventory,
            sources,
            unknowns: Vec::new(),
            created_namespaces: Vec::new(),
        })
    }

    /// The sources of a deployment, and why any part of it was not read. `parent` declares the deployer.
    pub fn deployed(
        &self,
        Deployment { delivery, content }: &Deployment,
        parent: Option<usize>,
        target: &LoadedTarget,
    ) -> Result<(Vec<LoadedSource>, Vec<String>), Error> {
        let part = self.part_name(
            delivery,
            content,
            parent.map_or(target.name.as_str().into(), |at| target.sources[at].part),
            target.kind,
        );
        let (mut sources, mut unread) = (Vec::new(), Vec::new());
        match content {
            DeployedContent::NotChecked(why) => unread.push(why.clone()),
            DeployedContent::Files(files) => {
                let inventory_files = target.inventory.as_ref().map_or(&[][..], |inventory| &inventory.key.paths);
                for path in files.iter().filter(|path| !inventory_files.contains(path)) {
                    let found = FoundFile::new(path.clone(), false);
                    match self
                        .contents
                        .get(path)
                        .map_or_else(|| FileContent::read(self.workspace, &found), |it| Ok(it.clone()))?
                    {
                        FileContent::Manifest(manifest) => sources.push(LoadedSource::new(path, false, manifest, part)),
                        FileContent::Other => {}
                        FileContent::Unfinished(_) | FileContent::Unreadable(_) => {
                            unread.push(format!("{} is not a manifest that can be applied", self.workspace.name(path)));
                        }
                    }
                }
            }
            DeployedContent::Package(package) => {
                let mut context = self.context(&target.settings, target.inventory.as_ref());
                context.namespace = delivery.namespace.map_or(context.namespace, |namespace| namespace.to_string());
                let mut source = rendered_source(package, false, part, &context)?;
                if let (Some(substitution), Some(_)) = (&delivery.substitution, source.rendered()) {
                    substitution.note_secrets(&source.manifest, &context.workspace.secrets);
                    source.manifest = Arc::new(substitution.apply(&source.manifest)?);
                }
                if let Some(Err(failure)) = &mut source.rendering {
                    failure.what = format!("{} of {}", failure.what, delivery.by.short());
                    failure.fingerprint = failure.fingerprint.map(|own| own ^ delivery.fingerprint);
                }
                sources.push(source);
            }
        }
        let delivery = Arc::new(delivery.clone());
        for source in &mut sources {
            (source.delivery, source.parent) = (Some(Arc::clone(&delivery)), parent);
        }
        Ok((sources, unread))
    }

    /// What a Flux Kustomization deploys goes by the name that it has when it is checked alone.
    fn part_name(&self, delivery: &Delivery, content: &DeployedContent, parent: Sym, kind: TargetKind) -> Sym {
        match (delivery.by.kind.as_str(), content) {
            ("Kustomization", _) if kind == TargetKind::Configured => parent,
            ("Kustomization", DeployedContent::Package(Package::Overlay(overlay))) if overlay.file.path().is_some() => {
                self.workspace.name(&overlay.folder).into()
            }
            ("Kustomization", _) => "default".into(),
            _ if parent == "default" => delivery.by.short().into(),
            _ => format!("{parent}: {}", delivery.by.short()).into(),
        }
    }

    /// Splits plain files by their nearest inventory, so that a file is checked alike whether it is named or found.
    pub fn by_inventory(&mut self, mut whole: LoadedTarget) -> Result<Vec<LoadedTarget>, Error> {
        if !whole.settings.inventories.is_empty() || whole.sources.is_empty() {
            return Ok(vec![whole]);
        }
        let mut targets: Vec<LoadedTarget> = Vec::new();
        for source in std::mem::take(&mut whole.sources) {
            let is_file =
                !paths::is_stdin(&source.path) && source.manifest.files.iter().all(|file| file.path().is_some());
            let folder = match source.path.parent() {
                Some(folder) if is_file => folder,
                _ => &self.workspace.base,
            };
            let inventory = self.inventories.of(&whole.settings, folder)?;
            match targets.iter_mut().find(|target| target.inventory == inventory) {
                Some(target) => target.sources.push(source),
                None => targets.push(LoadedTarget { inventory, sources: vec![source], ..whole.clone() }),
            }
        }
        if targets.len() > 1 {
            for target in &mut targets {
                let home = target.inventory.as_ref().and_then(|inventory| inventory.key.paths[0].parent());
                if let Some(home) = home.filter(|home| !self.workspace.base.starts_with(home)) {
                    target.name = self.workspace.name(home);
                    target.sources.iter_mut().for_each(|source| source.part = Sym::from(&target.name));
                }
            }
        }
        Ok(targets)
    }
}

fn read_files(workspace: &Workspace, mut files: Vec<&FoundFile>, known: &mut FileContents) -> Result<(), Error> {
    let mut seen: HashSet<&Path> = HashSet::new();
    files.retain(|found| !known.contains_key(&found.path) && seen.insert(&found.path));
    let contents = files.iter().par_try_map(|found| FileContent::read(workspace, found))?;
    known.extend(files.iter().map(|found| found.path.clone()).zip(contents));
    Ok(())
}

fn rendered_source(package: &Package, named: bool, part: Sym, context: &RenderContext) -> Result<LoadedSource, Error> {
    let (manifest, rendering) = match package.render(context) {
        Ok(rendering) => (Arc::clone(&rendering.manifest), Ok(Arc::new(rendering))),
        Err(RenderError::Source(mut failure)) => {
            failure.fingerprint = Some(fingerprint::of_package(&context.workspace, package));
            failure.made_of = package.paths(&context.workspace);
            (Arc::new(Manifest { problems: failure.problems.clone(), ..Manifest::default() }), Err(failure))
        }
        Err(RenderError::Fatal(error)) => return Err(error),
    };
    Ok(LoadedSource { rendering: Some(rendering), ..LoadedSource::new(package.folder(), named, manifest, part) })
}
