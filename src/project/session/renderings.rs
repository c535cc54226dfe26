//! What Helm, Kustomize and helmfile printed, in this run and in earlier ones.

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::cache::ResultCache;
use super::disk::DiskCache;
use super::input_hash::InputHash;
use super::renderers::Renderer;
use crate::project::host::Host;

pub type ToolOutput = Result<Arc<String>, ToolError>;

#[derive(Clone, Debug)]
pub enum ToolError {
    NotInstalled,
    /// With the reason.
    Failed(String),
}

impl From<io::Error> for ToolError {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("a temporary file could not be written: {error}"))
    }
}

/// One run of a renderer.
pub struct RenderJob<'a> {
    pub renderer: Renderer,
    /// Tells it from the other jobs of one load, without reading a file.
    pub name: u64,
    /// Its error may name files in this folder, and so holds only there.
    pub folder: &'a Path,
    /// Adds all that the output depends on. Returns `None` if that is not known, and the output is then not kept.
    pub hash_inputs: &'a dyn Fn(&mut InputHash) -> Option<()>,
    pub run: &'a dyn Fn() -> ToolOutput,
}

impl RenderJob<'_> {
    fn inputs(&self) -> Option<InputHash> {
        let mut hash = InputHash::default();
        (self.hash_inputs)(&mut hash)?;
        Some(hash)
    }

    fn lasts(&self, output: &ToolOutput) -> bool {
        match output {
            Ok(_) => true,
            Err(ToolError::Failed(why)) => self.renderer.blames_its_input(why),
            Err(ToolError::NotInstalled) => false,
        }
    }
}

#[derive(Clone)]
pub struct Renderings {
    host: Arc<dyn Host>,
    memory: Arc<ResultCache<ToolOutput>>,
    /// `None` under `--no-cache`.
    pub disk: Option<Arc<DiskCache>>,
    /// One for each renderer.
    installations: Arc<[OnceLock<Option<InputHash>>; 3]>,
}

impl Renderings {
    pub fn new(host: &Arc<dyn Host>, keeps_in_memory: bool) -> Self {
        Self {
            host: Arc::clone(host),
            memory: Arc::new(ResultCache::new(keeps_in_memory)),
            disk: DiskCache::new(host).map(Arc::new),
            installations: Arc::default(),
        }
    }

    /// Runs the job, unless its output is known.
    pub fn get_or_run(&self, job: &RenderJob<'_>, time_limit: Duration) -> ToolOutput {
        let disk = self.disk.as_deref().and_then(|disk| {
            let find = || job.renderer.installation(self.host.as_ref(), disk, time_limit);
            Some((disk, self.installations[job.renderer as usize].get_or_init(find).as_ref()?))
        });
        if disk.is_none() && !self.memory.is_enabled {
            return (job.run)();
        }
        let Some(inputs) = job.inputs().map(|inputs| inputs.digest()) else { return (job.run)() };
        let compute = || {
            let output = match disk {
                Some((disk, installation)) => through_disk(job, inputs, disk, &installation.with(inputs)),
                None => (job.run)(),
            };
            if job.lasts(&output) { Ok(output) } else { Err(output) }
        };
        self.memory.get_or_compute(job.name, || Some(inputs), compute).unwrap_or_else(|passing| passing)
    }

    pub fn forget_unused(&self) {
        self.memory.forget_unused();
    }
}

fn through_disk(job: &RenderJob<'_>, inputs: [u8; 32], disk: &DiskCache, key: &InputHash) -> ToolOutput {
    let failure_key = key.with(("failure", job.folder.as_os_str()));
    if let Some(text) = disk.get(key) {
        return Ok(Arc::new(text));
    }
    if let Some(why) = disk.get(&failure_key) {
        return Err(ToolError::Failed(why));
    }
    let output = (job.run)();
    // A file that was saved meanwhile must not leave its rendering under the hash of its earlier text.
    if job.lasts(&output) && job.inputs().is_some_and(|now| now.digest() == inputs) {
        match &output {
            Ok(text) => disk.put(key, text),
            Err(ToolError::Failed(why)) => disk.put(&failure_key, why),
            Err(ToolError::NotInstalled) => {}
        }
    }
    output
}
