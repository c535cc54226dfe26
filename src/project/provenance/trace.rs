//! Follows a place in rendered text back through every chart, overlay and substitution that it passed through.

use std::collections::HashMap;
use std::sync::Arc;

use super::field_path::{FieldPath, ObjectIndex};
use super::{helm_templates, helm_values, kustomize_patches};
use crate::project::render::{PreparedChart, RenderedFrom, Rendering};
use crate::syntax::parallel::Parallel;
use crate::syntax::{FileId, Location};

/// Renderings are chained: a chart prints an Application, whose overlay prints a HelmRelease, and so on.
const LONGEST_CHAIN: usize = 16;

/// Knows which line a person edits to change a field.
///
/// A field of a plain file is already there, even if `--var` filled it in: its span stays on the placeholder.
#[derive(Default)]
pub struct Provenance {
    /// By each file that a rendering printed.
    renderings: HashMap<FileId, Arc<Rendering>>,
}

impl Provenance {
    pub fn add(&mut self, rendering: &Arc<Rendering>) {
        rendering.manifest.files.iter().for_each(|file| rendering.context.workspace.secrets.add_file(file));
        self.renderings.extend(rendering.manifest.files.iter().map(|file| (file.id(), Arc::clone(rendering))));
        for (_, part) in &rendering.parts {
            self.add(part);
        }
    }

    /// Moves each location to the value, template, patch or base that produced it.
    /// A location whose source is not certain, or is in a remote source, stays where it is.
    pub fn trace(&self, locations: Vec<&mut Location>) {
        self.trace_through(locations, true);
    }

    /// Like `trace`, but only through overlays, because tracing a chart runs Helm again.
    pub fn trace_without_helm(&self, locations: Vec<&mut Location>) {
        self.trace_through(locations, false);
    }

    /// Where a chart's values are set, if the location is in what a chart printed that nobody edits here.
    pub fn values_of_remote_chart(&self, location: &Location) -> Option<Location> {
        let rendering = self.renderings.get(&location.file.id())?;
        let RenderedFrom::Chart(prepared) = &rendering.source else { return None };
        let is_remote = rendering.context.workspace.is_remote(&location.file);
        if is_remote { prepared.chart.configured_at.clone() } else { None }
    }

    fn trace_through(&self, mut locations: Vec<&mut Location>, runs_helm: bool) {
        for _ in 0..LONGEST_CHAIN {
            // A rendering is known by its first file.
            let mut batches: HashMap<FileId, Vec<&mut Location>> = HashMap::new();
            for location in locations {
                while let Some(source) = location.source() {
                    *location = source;
                }
                if let Some(rendering) = self.renderings.get(&location.file.id())
                    && (runs_helm || matches!(rendering.source, RenderedFrom::Overlay(_)))
                {
                    batches.entry(rendering.manifest.files[0].id()).or_default().push(location);
                }
            }
            locations = batches.into_iter().par_flat_map(|(id, batch)| step_back(&self.renderings[&id], batch));
        }
    }
}

/// Moves locations from the output of a rendering to its inputs. Returns those that moved.
fn step_back<'a>(rendering: &Rendering, locations: Vec<&'a mut Location>) -> Vec<&'a mut Location> {
    let index = ObjectIndex::new(&rendering.manifest.objects);
    let (fields, locations): (Vec<FieldPath>, Vec<_>) =
        locations.into_iter().filter_map(|location| Some((index.inner_path_at(location)?, location))).unzip();
    let fields: Vec<&FieldPath> = fields.iter().collect();
    let sources = match &rendering.source {
        RenderedFrom::Chart(chart) => trace_chart(chart, &fields, rendering),
        RenderedFrom::Overlay(overlay) => kustomize_patches::trace(overlay, &fields, rendering),
    };
    let mut moved = Vec::new();
    for (location, source) in locations.into_iter().zip(sources) {
        if let Some(source) = source
            && (source.file.is_rendered() || !rendering.context.workspace.is_remote(&source.file))
        {
            *location = source;
            moved.push(location);
        }
    }
    moved
}

/// A value is best changed in a values file, and a key in the template that spells it.
fn trace_chart(chart: &PreparedChart, fields: &[&FieldPath], rendering: &Rendering) -> Vec<Option<Location>> {
    let mut sources = helm_values::trace(chart, fields, rendering);
    let remaining: Vec<usize> = (0..fields.len()).filter(|&at| sources[at].is_none() || fields[at].on_key).collect();
    let remaining_fields: Vec<&FieldPath> = remaining.iter().map(|&at| fields[at]).collect();
    for (at, source) in remaining.into_iter().zip(helm_templates::trace(chart, &remaining_fields, rendering)) {
        if source.is_some() {
            sources[at] = source;
        }
    }
    sources
}
