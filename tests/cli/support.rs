//! Scratch folders, and runs of a command line in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use kschedlint::MemoryHost;
use serde_json::Value;
use tempfile::TempDir;

pub fn testdata(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata").join(path)
}

/// The binary, set to run in `folder`. Its output depends neither on the terminal nor on an earlier test.
pub fn kschedlint(folder: &Path) -> Command {
    let mut command = Command::new(insta_cmd::get_cargo_bin("kschedlint"));
    command.current_dir(folder).env("NO_COLOR", "1").env("KSCHEDLINT_CACHE_MIB", "0").env_remove("GITHUB_ACTIONS");
    command
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run =
            Self { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) };
        assert!(run.status <= 2, "crashed: {}", run.stderr);
        run
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {}{}", self.stdout, self.stderr))
    }

    pub fn findings(&self) -> Vec<Value> {
        self.json()["findings"].as_array().unwrap().clone()
    }

    pub fn rules(&self) -> Vec<String> {
        self.findings().iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
    }

    pub fn workload(&self, name: &str) -> Value {
        let json = self.json();
        let found = json["workloads"].as_array().unwrap().iter().find(|workload| workload["name"] == name);
        found.unwrap_or_else(|| panic!("no workload {name}: {json:#}")).clone()
    }

    pub fn verdict(&self, name: &str) -> String {
        self.workload(name)["verdict"].as_str().unwrap().to_owned()
    }
}

/// A folder of files to run commands in.
pub enum Scratch {
    /// Commands run in this process, and can start no program.
    InMemory(Arc<MemoryHost>),
    /// Commands run the binary. The folder is deleted when it is dropped.
    OnDisk(TempDir),
}

impl Scratch {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::InMemory(Arc::default()).with_files(files)
    }

    /// For a test of Git, Helm, Kustomize, the real file system or the process itself.
    pub fn on_disk(files: &[(&str, &str)]) -> Self {
        Self::OnDisk(TempDir::new().unwrap()).with_files(files)
    }

    /// A copy of a folder, in memory.
    pub fn copy_of(folder: &Path) -> Self {
        Self::new(&[]).with_copy_of(folder)
    }

    pub fn with_files(self, files: &[(&str, &str)]) -> Self {
        files.iter().for_each(|(name, text)| self.write(name, text));
        self
    }

    pub fn with_copy_of(self, folder: &Path) -> Self {
        for entry in walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(folder).unwrap();
                self.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
        self
    }

    #[track_caller]
    pub fn path(&self) -> &Path {
        match self {
            Self::InMemory(_) => panic!("this test needs Scratch::on_disk"),
            Self::OnDisk(folder) => folder.path(),
        }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        match self {
            Self::InMemory(host) => host.add_file(name, content),
            Self::OnDisk(folder) => {
                let path = folder.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, content).unwrap();
            }
        }
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        let bytes = match self {
            Self::InMemory(host) => host.file(name),
            Self::OnDisk(folder) => fs::read(folder.path().join(name)).ok(),
        };
        bytes.unwrap_or_else(|| panic!("there is no file {name}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let Self::InMemory(host) = self else { return Run::of(kschedlint(self.path()).args(arguments)) };
        assert!(!arguments.iter().any(|word| word.starts_with(env!("CARGO_MANIFEST_DIR"))), "use Scratch::copy_of");
        let status = kschedlint::run_in_memory(host, arguments).into();
        assert!(!host.was_asked_for_a_program(), "this test needs Scratch::on_disk");
        let (stdout, stderr) = host.take_output();
        Run { status, stdout, stderr }
    }
}

/// Checks manifests against an inventory, as JSON.
pub fn check(manifests: &str, cluster: &str) -> Run {
    let scratch = Scratch::new(&[("manifests.yaml", manifests), ("cluster.yaml", cluster)]);
    scratch.run(&["check", "manifests.yaml", "--cluster", "cluster.yaml", "--format", "json"])
}

/// The text under a finding's or a related location's span.
pub fn marked(text: &str, place: &Value) -> String {
    let offset = |line: &str, column: &str| {
        let [line, column] = [line, column].map(|key| place[key].as_u64().unwrap() as usize - 1);
        text.split_inclusive('\n').take(line).map(|line| line.chars().count()).sum::<usize>() + column
    };
    text.chars().take(offset("end_line", "end_column")).skip(offset("line", "column")).collect()
}

/// `fields` is a line of the pod's spec, which is indented by six spaces.
pub fn deployment(name: &str, replicas: u32, cpu: &str, fields: &str) -> String {
    format!(
        "apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
  replicas: {replicas}
  selector: {{matchLabels: {{app: {name}}}}}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec:
      containers: [{{name: main, image: main, resources: {{requests: {{cpu: {cpu}}}}}}}]
      {fields}
"
    )
}
