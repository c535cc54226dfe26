use serde_json::json;

use super::editor::{Editor, marked};
use super::{CLUSTER, FAST, deployment, project, web};
use crate::support::Scratch;

const MISMATCH: [&str; 1] = ["node-selector-mismatch"];
const NONE: [&str; 0] = [];

fn typo() -> String {
    web("nodeSelector: {disk: sdd}")
}

#[test]
fn unsaved_text_is_checked_and_the_saved_text_returns_on_close() {
    let (scratch, mut editor) = project(&[]);
    editor.set_text("web.yaml", &typo());
    let [diagnostic] = &editor.shown("web.yaml")[..] else { panic!("{:?}", editor.diagnostics) };
    assert_eq!((marked(&typo(), diagnostic), &diagnostic["severity"]), ("sdd", &json!(1)));
    let headline = "Deployment/web cannot be scheduled: no node matches disk=sdd";
    assert_eq!(diagnostic["message"], format!("{headline}\nthe nodes have ssd\nhelp: did you mean ssd?"));
    let related = &diagnostic["relatedInformation"][0]["location"];
    assert_eq!((marked(CLUSTER, related), related["uri"].as_str()), ("disk: ssd", Some(&*editor.uri("cluster.yaml"))));
    assert_eq!(scratch.read("web.yaml"), web(""));

    editor.close("web.yaml");
    assert_eq!(editor.rules("web.yaml"), NONE);
}

#[test]
fn an_edit_changes_the_diagnostics_of_a_file_that_is_not_open() {
    let (_scratch, mut editor) = project(&[("web.yaml", &web("priorityClassName: fast")), ("class.yaml", FAST)]);
    assert_eq!(editor.rules("web.yaml"), NONE);
    editor.set_text("class.yaml", &FAST.replace("fast", "quick"));
    assert_eq!(editor.rules("web.yaml"), ["missing-priority-class"]);
    editor.set_text("class.yaml", FAST);
    assert_eq!(editor.rules("web.yaml"), NONE);
}

#[test]
fn a_file_that_was_never_saved_is_checked() {
    let (_scratch, mut editor) = project(&[]);
    for name in ["a.yaml", "new folder/deep/é #1.yaml", "z.yaml"] {
        editor.set_text(name, &deployment("new", 1, "nodeSelector: {disk: sdd}"));
        assert_eq!(editor.rules(name), MISMATCH, "{name}");
        editor.close(name);
        assert_eq!(editor.rules(name), NONE, "{name}");
    }
}

#[test]
fn columns_count_utf_16_however_the_file_is_saved() {
    let line = web("").replace("containers: [", "nodeSelector: {disk: sdd}\n      containers: [");
    let wide = line.replace("      nodeSelector: {", "      nodeSelector: {spot: 'true', ");
    let one_line = "{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {a: 😀é日😀}}, \
        spec: {nodeSelector: {disk: sdd}, containers: [{name: a, image: a}]}}";
    let cluster = CLUSTER.replace("labels: {disk", "labels: {'a': b, disk").replace("pools:", "# 😀\npools:");
    let (_scratch, mut editor) = project(&[("cluster.yaml", &cluster)]);
    for text in [one_line.to_owned(), format!("\u{feff}{one_line}"), format!("# 😀\n{wide}").replace('\n', "\r\n")] {
        editor.set_text("web.yaml", &text);
        let shown = editor.shown("web.yaml");
        assert_eq!(marked(&text, &shown[0]), "sdd", "{text}");
        assert_eq!(marked(&cluster, &shown[0]["relatedInformation"][0]["location"]), "disk: ssd");
    }
    editor.set_text("web.yaml", &line.replace('\n', "\r"));
    assert_eq!(marked(&line, &editor.shown("web.yaml")[0]), "sdd");
}

#[test]
fn changes_on_disk_are_noticed_without_a_word_from_the_editor() {
    let (scratch, mut editor) = project(&[("web.yaml", &typo())]);
    assert_eq!(editor.rules("web.yaml"), MISMATCH);
    // The size stays the same, and the time may too.
    scratch.write("cluster.yaml", CLUSTER.replace("ssd", "sdd"));
    while !editor.diagnostics[&editor.uri("web.yaml")].is_empty() {
        editor.receive();
    }
    scratch.write("more/db.yaml", deployment("db", 1, "nodeSelector: {disk: ssd}"));
    while !editor.diagnostics.contains_key(&editor.uri("more/db.yaml")) {
        editor.receive();
    }
    scratch.write(".kschedlint.yaml", "rules: {node-selector-mismatch: warning}");
    while editor.diagnostics[&editor.uri("more/db.yaml")][0]["severity"] != 2 {
        editor.receive();
    }
    std::fs::remove_file(scratch.path().join("more/db.yaml")).unwrap();
    while !editor.diagnostics[&editor.uri("more/db.yaml")].is_empty() {
        editor.receive();
    }
}

#[test]
fn an_old_file_is_read_again_when_it_is_replaced() {
    let scratch = Scratch::on_disk(&[]);
    let write = |name: &str, text: &str, seconds| {
        scratch.write(name, text);
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
        std::fs::File::options().write(true).open(scratch.path().join(name)).unwrap().set_modified(time).unwrap();
    };
    write("cluster.yaml", CLUSTER, 1);
    write("web.yaml", &typo(), 1);
    let mut editor = Editor::start(scratch.path());
    assert_eq!(editor.rules("web.yaml"), MISMATCH);
    write("cluster.yaml", &CLUSTER.replace("ssd", "sdd"), 2);
    assert_eq!(editor.rules("web.yaml"), NONE);
    write("web.yaml", &web("nodeSelector: {disk: ssd}"), 2);
    assert_eq!(editor.rules("web.yaml"), MISMATCH);
}

#[test]
fn unsaved_inventories_and_configurations_count() {
    let (_scratch, mut editor) = project(&[("web.yaml", &typo())]);
    editor.set_text("cluster.yaml", &CLUSTER.replace("ssd", "sdd"));
    assert_eq!(editor.rules("web.yaml"), NONE);
    editor.close("cluster.yaml");
    assert_eq!(editor.rules("web.yaml"), MISMATCH);
    editor.set_text(".kschedlint.yaml", "rules: {node-selector-mismatch: off}");
    assert_eq!(editor.rules("web.yaml"), NONE);
}

#[test]
fn a_broken_inventory_or_configuration_never_looks_like_a_pass() {
    let broken = CLUSTER.replace("count: 2", "count: two");
    for (name, text, at_fault) in [("cluster.yaml", &*broken, "two"), (".kschedlint.yaml", "rulez: {}", "rulez")] {
        let (_scratch, mut editor) = project(&[]);
        editor.set_text("web.yaml", &typo());
        editor.set_text(name, text);
        let [error] = &editor.shown(name)[..] else { panic!("{:?}", editor.diagnostics) };
        assert_eq!((marked(text, error), &error["severity"]), (at_fault, &json!(1)));
        assert_eq!(editor.rules("web.yaml"), ["not-checked"]);
        editor.close(name);
        assert_eq!(editor.rules("web.yaml"), MISMATCH);
    }
}

#[test]
fn what_is_not_checked_says_so() {
    let workflow = "apiVersion: example.com/v1\nkind: Flow\nmetadata: {name: etl}\n\
        spec: {template: {spec: {containers: [{name: a, image: a}]}}}\n";
    let (_scratch, mut editor) = project(&[]);
    editor.set_text("flow.yaml", workflow);
    assert_eq!(marked(workflow, &editor.shown("flow.yaml")[0]), "etl");
    editor.set_text("web.yaml", &web("").replace("name: web", "name: {{ .name }}"));
    let shown = editor.shown("web.yaml");
    assert!(shown[0]["message"].as_str().unwrap().starts_with("not checked: it is a template"), "{shown:?}");
}

#[test]
fn a_workload_that_is_not_placed_says_why() {
    let (_scratch, mut editor) = project(&[(".kschedlint.yaml", "exclude: [old]"), ("old/web.yaml", &typo())]);
    editor.set_text("old/web.yaml", &typo());
    assert!(editor.shown("old/web.yaml")[0]["message"].as_str().unwrap().contains("no target reads this file"));

    let scratch = Scratch::on_disk(&[]);
    let mut editor = Editor::start(scratch.path());
    editor.set_text("web.yaml", &typo());
    let [note] = &editor.shown("web.yaml")[..] else { panic!("{:?}", editor.diagnostics) };
    assert!(note["message"].as_str().unwrap().contains("there is no inventory") && marked(&typo(), note) == "web");
}

#[test]
fn moving_a_key_out_of_its_mapping_is_a_change() {
    let range = "apiVersion: v1\nkind: LimitRange\nmetadata: {name: a}\nspec:\n  limits:\n  - type: Container\n    \
        default:\n      ephemeral-storage: 1Gi\n      memory: 1Gi\n";
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, \
        spec: {containers: [{name: a, image: a, resources: {limits: {hugepages-2Mi: 2Mi}}}]}}";
    let (_scratch, mut editor) = project(&[("range.yaml", range), ("pod.yaml", pod)]);
    assert!(!editor.rules("pod.yaml").contains(&"invalid-resource".to_owned()));
    editor.set_text("range.yaml", &range.replace("  memory", "memory"));
    assert_eq!(editor.rules("pod.yaml"), ["invalid-resource"]);
}

#[test]
fn a_secret_is_not_shown() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {password: hunter2-hunter2!}\n";
    let (_scratch, mut editor) = project(&[("secret.yaml", secret)]);
    let shown = editor.shown("secret.yaml");
    assert!(shown.len() == 1 && !shown[0].to_string().contains("hunter2"), "{shown:?}");
}

#[test]
fn a_file_outside_the_folders_is_checked_with_its_own_project() {
    let files = [("a/cluster.yaml", CLUSTER), ("a/k8s/web.yaml", &typo()), ("b/notes.yaml", "a: [")];
    let scratch = Scratch::on_disk(&files);
    let mut editor = Editor::uninitialized(scratch.path(), &[]);
    editor.initialize(json!({"rootUri": null, "capabilities": {}}));
    assert_eq!(editor.rules("a/k8s/web.yaml"), NONE);
    editor.set_text("a/k8s/web.yaml", &typo());
    assert_eq!(editor.rules("a/k8s/web.yaml"), MISMATCH);
    editor.set_text("b/notes.yaml", "a: [");
    editor.set_text("b/web.yaml", &web("hostNetwork: maybe"));
    assert_eq!((editor.rules("b/notes.yaml").len(), &editor.shown("b/web.yaml")[0]["severity"]), (0, &json!(1)));
}

#[test]
fn each_workspace_folder_is_checked_with_the_arguments() {
    let other = CLUSTER.replace("ssd", "sdd");
    let files = [("a/prod.yaml", CLUSTER), ("a/web.yaml", &typo()), ("b/prod.yaml", &other), ("b/web.yaml", &typo())];
    let scratch = Scratch::on_disk(&files);
    let mut editor = Editor::uninitialized(scratch.path(), &["--stdio", "--cluster", "prod.yaml"]);
    let [a, b] = ["a", "b"].map(|name| json!({"uri": editor.uri(name), "name": name}));
    editor.initialize(json!({"workspaceFolders": [a, b], "capabilities": {}}));
    assert_eq!((editor.rules("a/web.yaml").len(), editor.rules("b/web.yaml").len()), (1, 0));
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [], "removed": [a]}}));
    assert_eq!(editor.rules("a/web.yaml"), NONE);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_opened_through_a_link_is_the_same_file() {
    let scratch = Scratch::on_disk(&[("repo/cluster.yaml", CLUSTER), ("repo/k8s/web.yaml", &web(""))]);
    std::os::unix::fs::symlink("repo", scratch.path().join("link")).unwrap();
    std::os::unix::fs::symlink("k8s", scratch.path().join("repo/again")).unwrap();
    let mut editor = Editor::uninitialized(scratch.path(), &[]);
    editor.initialize(json!({"rootUri": editor.uri("repo"), "capabilities": {}}));
    for name in ["link/k8s/web.yaml", "repo/again/web.yaml"] {
        editor.set_text(name, &typo());
        assert_eq!(editor.rules(name), MISMATCH, "{name}");
        editor.close(name);
    }
    editor.set_text("repo/k8s/web.yaml", &web(""));
    editor.set_text("repo/again/web.yaml", &typo());
    assert_eq!(editor.rules("repo/again/web.yaml"), MISMATCH);
    assert_eq!(editor.rules("repo/k8s/web.yaml"), ["not-checked"]);
}

const CHART: [(&str, &str); 2] = [
    ("chart/Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n"),
    ("chart/values.yaml", "nodeSelector:\n  disk: ssd\n"),
];

fn chart(files: &[(&str, &str)]) -> (Scratch, Editor) {
    let template = deployment("app", 1, "nodeSelector: {{ toJson .Values.nodeSelector }}");
    project(&[&CHART, &[("chart/templates/app.yaml", template.as_str())][..], files].concat())
}

#[test]
#[ignore = "needs helm"]
fn unsaved_values_are_rendered() {
    let (_scratch, mut editor) = chart(&[]);
    let values = "# 😀\nnodeSelector:\n  disk: sdd\n";
    editor.set_text("chart/values.yaml", values);
    assert_eq!(marked(values, &editor.shown("chart/values.yaml")[0]), "sdd");

    let offered = editor.ask("completion", "chart/values.yaml", "x: [\nnodeSelector:\n  disk: §");
    assert_eq!((offered[0]["label"].as_str(), editor.rules("chart/values.yaml").len()), (Some("ssd"), 1));
    editor.set_text("chart/values.yaml", CHART[1].1);
    assert_eq!(editor.rules("chart/values.yaml"), NONE);

    let template = deployment("app", 3, "nodeSelector: {{ toJson .Values.nodeSelector }}").replace("kind", "ki§nd");
    editor.set_text("chart/templates/app.yaml", "a: 1\nb: {{ nosuch }}\nc: 1\n");
    let [gap] = &editor.shown("chart/templates/app.yaml")[..] else { panic!("{:?}", editor.diagnostics) };
    assert_eq!((&gap["range"]["start"]["line"], &gap["code"]), (&json!(1), &json!("not-checked")));
    let hover = editor.ask("hover", "chart/templates/app.yaml", &template);
    assert!(hover["contents"]["value"].as_str().unwrap().contains("3 of 3 pods placed"), "{hover}");
}

#[test]
#[ignore = "needs helm and kustomize"]
fn an_unsaved_helm_release_is_rendered() {
    let release = "apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: app, namespace: default}
spec:
  interval: 1m
  chart:
    spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}
  values:
    nodeSelector: {disk: ssd}
";
    let (_scratch, mut editor) =
        chart(&[("apps/release.yaml", release), ("apps/kustomization.yaml", "resources: [release.yaml]\n")]);
    assert_eq!(editor.rules("apps/release.yaml"), NONE);
    let edited = release.replace("ssd", "sdd");
    editor.set_text("apps/release.yaml", &edited);
    let shown = editor.shown("apps/release.yaml");
    assert_eq!((marked(&edited, &shown[0]), shown[0]["code"].as_str()), ("sdd", Some(MISMATCH[0])));
}

#[test]
#[ignore = "needs kustomize"]
fn a_patch_has_the_findings_and_the_hover_of_its_workload() {
    let patch = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: app}\nspec:\n  replicas: 3\n";
    let (_scratch, mut editor) = project(&[
        ("base/app.yaml", &deployment("app", 1, "")),
        ("base/kustomization.yaml", "namePrefix: my-\nresources: [app.yaml]\n"),
        ("prod/kustomization.yaml", "resources: [../base]\npatches: [{path: patch.yaml}]\n"),
        ("prod/patch.yaml", patch),
    ]);
    let hover = editor.ask("hover", "prod/patch.yaml", &patch.replace('3', "§99"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("8 of 99 pods placed"), "{hover}");
    assert_eq!(marked(&patch.replace('3', "99"), &editor.shown("prod/patch.yaml")[0]), "99");
}
