//! `kschedlint lsp`, through its standard input and output.

mod actions;
mod agreement;
mod completion;
mod diagnostics;
mod editor;
mod hover;
mod protocol;

use self::editor::Editor;
use crate::support::{self, Scratch};

const CLUSTER: &str = r#"apiVersion: kschedlint/v1
kind: Inventory
kubernetes: "1.34"
complete: true
pools:
  - name: general
    count: 2
    zones: [a, b]
    labels: {disk: ssd, spot: "true"}
    allocatable: {cpu: 4, memory: 16Gi}
  - name: gpu
    count: 1
    labels: {accelerator: a10g}
    taints: ["nvidia.com/gpu=present:NoSchedule", "dedicated:NoExecute"]
    allocatable: {cpu: 1, memory: 16Gi, nvidia.com/gpu: 2}
"#;

const FAST: &str = "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: fast}\nvalue: 10\n";

fn deployment(name: &str, replicas: u32, fields: &str) -> String {
    support::deployment(name, replicas, "1", fields)
}

fn web(fields: &str) -> String {
    deployment("web", 2, fields)
}

/// A folder with the inventory, a sound web.yaml and these files, and an editor on it.
fn project(files: &[(&str, &str)]) -> (Scratch, Editor) {
    let scratch = Scratch::on_disk(&[("cluster.yaml", CLUSTER), ("web.yaml", &web(""))]).with_files(files);
    let editor = Editor::start(scratch.path());
    (scratch, editor)
}
