//! The programs whose output is cached, and what tells one installation of them from another.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::disk::DiskCache;
use super::input_hash::InputHash;
use crate::project::encoding;
use crate::project::host::{Host, Invocation};
use crate::syntax::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Renderer {
    Helm,
    Kustomize,
    Helmfile,
}

/// Each of the programs is larger. A smaller file is a script, or a version manager's stand-in.
const LARGEST_WRAPPER: u64 = 4 << 20;

impl Renderer {
    /// The first that is installed is used. Each comes with the arguments that print its version.
    fn programs(self) -> &'static [(&'static str, &'static [&'static str])] {
        match self {
            Self::Helm => &[("helm", &["version"])],
            Self::Kustomize => &[("kustomize", &["version"]), ("kubectl", &["version", "--client"])],
            Self::Helmfile => &[("helmfile", &["--version"])],
        }
    }

    /// How the names of the variables begin that may change what it prints.
    fn variables(self) -> &'static [&'static str] {
        match self {
            Self::Helm => &["HELM_", "GODEBUG", "TZ"],
            Self::Kustomize => &["KUSTOMIZE_", "GODEBUG"],
            Self::Helmfile => &[],
        }
    }

    /// Whether the same inputs are sure to fail in the same way. A full disk or a signal is no such failure.
    pub fn blames_its_input(self, why: &str) -> bool {
        const OF_THE_MACHINE: [&str; 6] = [
            "cannot allocate",
            "input/output error",
            "no space left",
            "permission denied",
            "temporarily unavailable",
            "too many open files",
        ];
        let marks: &[&str] = match self {
            Self::Helm => &[
                "Chart.yaml",
                "cannot load values.yaml",
                "chart requires kubeVersion",
                "error calling ",
                "execution error at",
                "executing \"",
                "is invalid",
                "missing in charts/",
                "not installable",
                "parse error",
                "template: ",
                "values don't meet the specifications",
            ],
            Self::Kustomize => &[
                "accumulating ",
                "does not exist",
                "failed to find unique target",
                "invalid Kustomization",
                "is empty",
                "no matches for",
                "no such file or directory",
                "nothing selected by",
                "operation does not apply",
                "unable to find",
                "yaml: ",
            ],
            Self::Helmfile => &[],
        };
        marks.iter().any(|mark| why.contains(mark)) && !OF_THE_MACHINE.iter().any(|mark| why.contains(mark))
    }

    /// A hash of its version and its environment. `None` if it is not installed, or does not tell its version.
    pub fn installation(self, host: &dyn Host, disk: &DiskCache, time_limit: Duration) -> Option<InputHash> {
        let (name, arguments, file) =
            self.programs().iter().find_map(|&(name, arguments)| Some((name, arguments, host.find_program(name)?)))?;
        if !disk.is_usable() {
            return None;
        }
        let (file, mut hash) = (host.canonicalize(&file).ok()?, InputHash::default());
        let is_relevant = |name: &OsString| self.variables().iter().any(|it| name.to_string_lossy().starts_with(it));
        let mut variables: Vec<_> = host.variables().into_iter().filter(|(name, _)| is_relevant(name)).collect();
        variables.order();
        hash.add((name, variables));

        let ask = || {
            let program = Invocation {
                clears_environment: self == Self::Helmfile,
                time_limit: Some(time_limit),
                output_limit: Some(1 << 20),
                ..Invocation::new(name).arguments(arguments).variable("HELM_NO_PLUGINS", "1")
            };
            let output = host.run(&program).ok().filter(|output| output.failure.is_none())?;
            Some(encoding::decode(&output.stdout)).filter(|version| !version.trim().is_empty())
        };
        let metadata = host.metadata(&file).ok()?;
        if metadata.size <= LARGEST_WRAPPER {
            hash.add((host.read(&file).ok()?, ask()?));
        } else if file.file_stem().map(Path::new) != Some(Path::new(name)) {
            hash.add(ask()?);
        } else {
            // This is the program itself, so its version changes only with its file.
            let stamp = InputHash::default().with((file.as_os_str(), metadata.size, metadata.modified, metadata.id));
            let version = disk.get(&stamp).or_else(|| ask().inspect(|version| disk.put(&stamp, version)))?;
            hash.add((metadata.size, version));
        }
        Some(hash)
    }
}
