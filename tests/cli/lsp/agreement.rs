//! After any series of edits, the editor shows what a fresh `check` of the same text reports.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::editor::Editor;
use super::{CLUSTER, FAST, deployment};
use crate::support::{Run, Scratch, testdata};

const FIELDS: [&str; 17] = [
    "",
    "# a comment",
    "nodeSelector: {disk: ssd}",
    "nodeSelector: {disk: sdd}",
    "nodeSelector: {topology.kubernetes.io/zone: a}",
    "nodeSelector: {disk: [",
    "priorityClassName: fast",
    "hostNetwork: maybe",
    "tolerations: [{operator: Exists}]",
    "initContainers: [{name: a, image: a, resources: {requests: {cpu: 3}}}]",
    "initContainers: [{name: a, image: a, resources: {requests: {nvidia.com/gpu: 1}}}]",
    "initContainers: [{name: a, image: a, restartPolicy: Always, ports: [{containerPort: 1, hostPort: 1}]}]",
    "affinity: {podAffinity: {REQUIRED: [{labelSelector: {matchLabels: {app: w0}}, topologyKey: kubernetes.io/hostname}]}}",
    "affinity: {podAntiAffinity: {REQUIRED: [{labelSelector: {matchLabels: {app: w1}}, topologyKey: ZONE}]}}",
    "topologySpreadConstraints: [{maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}]",
    "affinity: {nodeAffinity: {PREFERRED: [{weight: 99, preference: {matchExpressions: [{key: ZONE, operator: In, values: [b]}]}}]}}",
    "volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]",
];

const OTHERS: [&str; 6] = [
    "",
    FAST,
    "{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {pods: 5}}}",
    "{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container, default: {cpu: 2, nvidia.com/gpu: 1}}]}}",
    "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: w0}, ports: [{port: 0}]}}",
    "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: w0}, ports: [{port: 1}]}}",
];

/// The name of a file, and its new text.
fn edit() -> impl Strategy<Value = (String, String)> {
    let workload = (0..5, 0..4u32, prop::sample::select(&FIELDS[..])).prop_map(|(index, replicas, fields)| {
        let fields = fields.replace("REQUIRED", "requiredDuringSchedulingIgnoredDuringExecution");
        let fields = fields.replace("PREFERRED", "preferredDuringSchedulingIgnoredDuringExecution");
        let fields = fields.replace("ZONE", "topology.kubernetes.io/zone");
        (format!("w{index}.yaml"), deployment(&format!("w{index}"), replicas, &fields))
    });
    let other =
        (0..2, prop::sample::select(&OTHERS[..])).prop_map(|(index, text)| (format!("o{index}.yaml"), text.into()));
    let cluster = (2..5, 2..6, 25..35).prop_map(|(count, cpu, minor)| {
        let text = CLUSTER.replace("count: 2", &format!("count: {count}")).replace("cpu: 4", &format!("cpu: {cpu}"));
        ("cluster.yaml".to_owned(), text.replace("1.34", &format!("1.{minor}")))
    });
    prop_oneof![12 => workload, 3 => other, 1 => cluster]
}

fn shown(editor: &mut Editor) -> BTreeSet<String> {
    editor.settle();
    let line = |uri: &String, it: &Value| {
        let (start, headline) = (&it["range"]["start"], it["message"].as_str().unwrap().lines().next().unwrap());
        let [line, column] = ["line", "character"].map(|key| start[key].as_u64().unwrap() + 1);
        let severity = ["", "error", "warning", "note"][it["severity"].as_u64().unwrap() as usize];
        let (name, rule) =
            (uri.strip_prefix(&editor.uri("")).unwrap().trim_start_matches('/'), it["code"].as_str().unwrap());
        let related = it["relatedInformation"].as_array().unwrap().iter();
        let related: Vec<_> =
            related.map(|it| it["location"]["range"]["start"]["line"].as_u64().unwrap() + 1).collect();
        format!("{name}:{line}:{column}: {severity}[{rule}]: {headline} {related:?}")
    };
    editor.diagnostics.iter().flat_map(|(uri, all)| all.iter().map(|it| line(uri, it))).collect()
}

fn check(scratch: &Scratch) -> Run {
    scratch.run(&["check", "--format", "json", "--allow-empty"])
}

fn reported(run: &Run) -> BTreeSet<String> {
    let line = |it: &Value| {
        let [file, severity, rule, message] =
            ["file", "severity", "rule", "message"].map(|key| it[key].as_str().unwrap());
        let related = it["related"].as_array().unwrap().iter().take(12);
        let related: Vec<_> = related.map(|it| it["line"].as_u64().unwrap()).collect();
        format!("{file}:{}:{}: {severity}[{rule}]: {message} {related:?}", it["line"], it["column"])
    };
    run.findings().iter().map(line).collect()
}

#[test]
fn the_demo_has_the_findings_of_check() {
    let scratch = Scratch::on_disk(&[]).with_copy_of(&testdata("demo"));
    let shown = shown(&mut Editor::start(scratch.path()));
    assert_eq!((shown.len(), &shown), (5, &reported(&check(&scratch))));
}

#[test]
fn random_edits_give_the_findings_and_the_nodes_of_check() {
    let files = [("cluster.yaml", CLUSTER)];
    let (saved, typed) = (Scratch::on_disk(&files), Scratch::new(&files));
    let (mut editor, mut runner) = (Editor::start(saved.path()), TestRunner::deterministic());
    let (mut rules, mut placed) = (BTreeSet::new(), 0);
    for step in 0..200 {
        let (name, text) = edit().new_tree(&mut runner).unwrap().current();
        typed.write(&name, &text);
        editor.set_text(&name, &text);
        let run = check(&typed);
        assert_eq!(shown(&mut editor), reported(&run), "after step {step}, on {name}:\n{text}");
        rules.extend(run.rules());

        for workload in run.json()["workloads"].as_array().unwrap().iter().filter(|it| it["placed"] != 0) {
            let document = json!({"uri": editor.uri(&format!("{}.yaml", workload["name"].as_str().unwrap()))});
            let params = json!({"textDocument": document, "position": {"line": 0, "character": 0}});
            let hover = editor.request("textDocument/hover", params)["contents"]["value"].to_string();
            let mut nodes = workload["nodes"].as_object().unwrap().keys();
            assert!(nodes.all(|node| hover.contains(node)), "after step {step}: {hover} for {workload}");
            placed += 1;
        }
    }
    assert!(rules.len() >= 10 && placed > 100, "the edits reach too little: {placed} placed, and {rules:?}");
}

/// A workload is remembered from its second check on, so the first text is checked several times.
fn agrees_after(files: &[(&str, &str)], name: &str, text: &str) {
    let saved = Scratch::on_disk(&[("cluster.yaml", CLUSTER)]).with_files(files);
    let mut editor = Editor::start(saved.path());
    let before = (0..3).map(|_| {
        editor.set_text(name, &saved.read(name));
        shown(&mut editor)
    });
    let before = before.collect::<Vec<_>>().remove(2);
    editor.set_text(name, text);
    let after = shown(&mut editor);
    saved.write(name, text);
    assert_eq!(after, reported(&check(&saved)));
    assert_ne!(after, before);
}

#[test]
fn a_place_in_another_object_moves_with_it() {
    let class = "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: a}, handler: a, overhead: {podFixed: {cpu: 9}}}";
    let web = deployment("web", 1, "runtimeClassName: a");
    agrees_after(&[("class.yaml", class), ("web.yaml", &web)], "class.yaml", &format!("# a\n# b\n{class}"));
}

#[test]
fn a_claim_template_counts_for_a_pod_that_mounts_its_claim() {
    let range = "{apiVersion: v1, kind: LimitRange, metadata: {name: a}, \
        spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 5Gi}}]}}";
    let set = deployment("db", 1, "").replace("Deployment", "StatefulSet")
        + "  volumeClaimTemplates: [{metadata: {name: data}, \
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]\n";
    let web = deployment("web", 1, "volumes: [{name: a, persistentVolumeClaim: {claimName: data-db-0}}]");
    let files = [("range.yaml", range), ("db.yaml", &set), ("web.yaml", &web)];
    agrees_after(&files, "db.yaml", &set.replace("1Gi", "9Gi"));
}
