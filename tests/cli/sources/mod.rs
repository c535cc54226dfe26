//! Finding, rendering and grouping sources, and the configuration.

mod application_sets;
mod applying;
mod argo_cd;
mod case;
mod charts;
mod clusters;
mod configuration;
mod files;
mod flux;
mod gitops;
mod operators;
mod overlays;
mod placeholders;
mod real_world;
mod secrets;
mod suppressions;
mod targets;
#[cfg(unix)]
mod tools;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Run, Scratch, deployment, marked, testdata};

const CLUSTER: &str = include_str!("../../../testdata/render/cluster.yaml");

fn sound(name: &str) -> String {
    deployment(name, 1, "1", "")
}

/// No node has the label that it selects.
fn stuck(name: &str) -> String {
    deployment(name, 1, "1", "nodeSelector: {disk: sdd}")
}

/// A repository with the inventory and these files.
fn repository(files: &[(&str, &str)]) -> Scratch {
    Scratch::new(files).with_files(&[("cluster.yaml", CLUSTER)])
}

fn repository_on_disk(files: &[(&str, &str)]) -> Scratch {
    Scratch::on_disk(files).with_files(&[("cluster.yaml", CLUSTER)])
}

/// A copy of testdata/render.
fn fixture() -> Scratch {
    Scratch::on_disk(&[]).with_copy_of(&testdata("render"))
}

/// Replaces the last occurrence, and returns its line.
fn plant(scratch: &Scratch, file: &str, old: &str, new: &str) -> usize {
    let text = scratch.read(file);
    let (before, after) = text.rsplit_once(old).unwrap();
    scratch.write(file, format!("{before}{new}{after}"));
    before.matches('\n').count() + 1
}

fn check(scratch: &Scratch, arguments: &[&str]) -> Run {
    scratch.run(&[&["check", "--format", "json"], arguments].concat())
}

fn summary(scratch: &Scratch, arguments: &[&str]) -> String {
    scratch
        .run(&[&["check", "--format", "human"], arguments].concat())
        .stdout
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// The names of the workloads, by target.
fn targets(run: &Run) -> Vec<String> {
    let mut found: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for workload in run.json()["workloads"].as_array().unwrap() {
        let text = |key: &str| workload[key].as_str().unwrap().to_owned();
        found.entry(text("target")).or_default().push(text("name"));
    }
    found
        .into_iter()
        .map(|(target, mut names)| {
            names.sort();
            format!("{target}: {}", names.join(" "))
        })
        .collect()
}

fn only_finding(run: &Run) -> Value {
    let findings = run.findings();
    assert_eq!(findings.len(), 1, "{findings:#?}");
    findings[0].clone()
}

/// The file, the line and the marked text of the run's one finding.
fn place(scratch: &Scratch, run: &Run) -> (String, usize, String) {
    let finding = only_finding(run);
    let file = finding["file"].as_str().unwrap();
    (file.to_owned(), finding["line"].as_u64().unwrap() as usize, marked(&scratch.read(file), &finding))
}

/// Plants a mistake in the fixture, and expects one finding, on that line and with this text.
fn assert_traced(file: &str, old: &str, new: &str, text: &str) {
    let scratch = fixture();
    let line = plant(&scratch, file, old, new);
    let run = check(&scratch, &[file.split('/').next().unwrap()]);
    assert_eq!(place(&scratch, &run), (file.to_owned(), line, text.to_owned()));
}

fn assert_refused(run: &Run, words: &str) {
    let said = run.stderr.replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(run.status == 2 && said.contains(words), "status {}: {}{}", run.status, run.stdout, run.stderr);
}
