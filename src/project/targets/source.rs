//! The objects of a target, by the file, chart or overlay that they come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inventories::LoadedInventory;
use super::plan::TargetKind;
use crate::analysis::Unknown;
use crate::kube::{Controller, Object, Sym};
use crate::project::config::TargetSettings;
use crate::project::gitops::Delivery;
use crate::project::manifests::Manifest;
use crate::project::render::{RenderedFrom, Rendering, SourceFailure};

/// One file, chart or overlay, with its objects.
#[derive(Clone)]
pub struct LoadedSource {
    pub path: PathBuf,
    pub named: bool,
    pub manifest: Arc<Manifest>,
    /// `None` for a plain file.
    pub rendering: Option<Result<Arc<Rendering>, Box<SourceFailure>>>,
    /// `None` if no deployer deploys it.
    pub delivery: Option<Arc<Delivery>>,
    /// The source that declares its deployer, by its index before the target is split by destination.
    pub parent: Option<usize>,
    /// What `--target` and suppressions call this part of a cluster, such as `prod: HelmRelease/web`.
    pub part: Sym,
    /// Otherwise it is only simulated, because the user asked about another part of its cluster.
    pub is_reported: bool,
}

impl LoadedSource {
    pub fn new(path: &Path, named: bool, manifest: Arc<Manifest>, part: Sym) -> Self {
        Self {
            path: path.to_owned(),
            named,
            manifest,
            rendering: None,
            delivery: None,
            parent: None,
            part,
            is_reported: true,
        }
    }

    /// Those that are applied.
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.manifest.objects.iter().filter(|object| !self.delivery.as_ref().is_some_and(|it| it.skips(object)))
    }

    pub fn has_pods(&self) -> bool {
        self.objects().any(|object| Controller::of(object).is_some())
    }

    /// For its objects that name none.
    pub fn namespace(&self, settings: &TargetSettings) -> Sym {
        self.delivery.as_ref().and_then(|delivery| delivery.namespace).unwrap_or_else(|| settings.namespace().into())
    }

    pub fn destination(&self) -> Option<&String> {
        self.delivery.as_ref()?.destination.as_ref()
    }

    pub fn rendered(&self) -> Option<&Arc<Rendering>> {
        self.rendering.as_ref()?.as_ref().ok()
    }

    /// Its own path, and those of the files that it is rendered from.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let inputs = self.rendered().into_iter().flat_map(|rendering| &rendering.inputs);
        let of_failure = self.failure().into_iter().flat_map(|failure| &failure.made_of).map(PathBuf::as_path);
        [self.path.as_path()].into_iter().chain(inputs.filter_map(|file| file.path())).chain(of_failure)
    }

    pub fn failure(&self) -> Option<&SourceFailure> {
        self.rendering.as_ref()?.as_ref().err().map(Box::as_ref)
    }

    pub fn is_chart(&self) -> bool {
        self.rendered().is_some_and(|rendering| matches!(rendering.source, RenderedFrom::Chart(_)))
    }

    pub fn subchart_folders(&self) -> Vec<PathBuf> {
        match self.rendered().map(|rendering| &rendering.source) {
            Some(RenderedFrom::Chart(chart)) => chart.folders().map(Path::to_owned).collect(),
            _ => Vec::new(),
        }
    }

    /// Drops its objects, since a deployer delivers them. The rendering stays, so that findings can be traced through it.
    pub fn retire(&mut self) {
        self.manifest = Arc::default();
        self.rendering = self.rendering.take().filter(Result::is_ok);
    }
}

/// A target's objects, as they are written or rendered.
#[derive(Clone)]
pub struct LoadedTarget {
    pub name: String,
    pub kind: TargetKind,
    pub settings: TargetSettings,
    pub inventory: Option<LoadedInventory>,
    /// The configuration names the inventory for this very target.
    pub states_inventory: bool,
    pub sources: Vec<LoadedSource>,
    /// What its errors may rest on.
    pub unknowns: Vec<Unknown>,
    /// Those that deployers create for sources that were not read.
    pub created_namespaces: Vec<Arc<Object>>,
}

impl LoadedTarget {
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.sources.iter().flat_map(LoadedSource::objects)
    }

    pub fn has_pods(&self) -> bool {
        self.sources.iter().any(LoadedSource::has_pods)
    }

    pub fn without_sources(&self) -> Self {
        Self {
            name: self.name.clone(),
            settings: self.settings.clone(),
            inventory: self.inventory.clone(),
            sources: Vec::new(),
            unknowns: self.unknowns.clone(),
            created_namespaces: Vec::new(),
            ..*self
        }
    }
}
