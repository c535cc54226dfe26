use serde_json::{Value, json};

use super::editor::Editor;
use super::{CLUSTER, FAST, project, web};
use crate::support::Scratch;

const GPU_TAINT: &str = "nvidia.com/gpu=present:NoSchedule";

fn offered(editor: &mut Editor, marked: &str) -> Vec<Value> {
    editor.ask("completion", "web.yaml", marked).as_array().cloned().unwrap_or_default()
}

/// The text once the item with this label is chosen.
fn chosen(editor: &mut Editor, marked: &str, label: &str) -> String {
    let items = offered(editor, marked);
    let item = items.iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("{marked}: {items:?}"));
    editor.edited("web.yaml", &[item["textEdit"].clone()])
}

#[test]
fn each_field_gets_what_the_cluster_has_for_it() {
    let (_scratch, mut editor) = project(&[("class.yaml", FAST)]);
    let terms = "affinity:\n        nodeAffinity:\n          x:\n            nodeSelectorTerms:\n            - matchExpressions:";
    let table: [(&str, &[&str]); 13] = [
        ("nodeSelector:\n        disk: §", &["ssd"]),
        ("nodeSelector: {topology.kubernetes.io/zone: §", &["a", "b"]),
        ("nodeSelector: {kubernetes.io/hostname: §}", &[]),
        ("nodeSelector: §", &[]),
        (&format!("{terms}\n              - values: [x, §]\n                key: accelerator"), &["a10g"]),
        ("tolerations:\n      - §", &["dedicated:NoExecute", GPU_TAINT]),
        ("tolerations:\n      - key: §", &["dedicated", "nvidia.com/gpu"]),
        ("tolerations:\n      - key: dedicated\n        effect: §", &["NoExecute"]),
        ("tolerations:\n      - key: dedicated\n        §", &[]),
        ("initContainers:\n      - resources:\n          limits:\n            §", &["cpu", "memory", "nvidia.com/gpu"]),
        ("priorityClassName: f§", &["fast", "system-cluster-critical", "system-node-critical"]),
        ("affinity: {podAffinity: {x: [{labelSelector: {matchExpressions: [{key: §", &[]),
        ("# nodeSelector: {disk: §", &[]),
    ];
    for (fields, expected) in table {
        let labels: Vec<Value> = offered(&mut editor, &web(fields)).iter().map(|item| item["label"].clone()).collect();
        assert_eq!(labels, expected, "{fields}");
    }
    assert_eq!(offered(&mut editor, &web("nodeSelector: {disk: §}"))[0]["detail"], "on 2 nodes");
}

#[test]
fn a_choice_is_spelled_to_fit_its_place() {
    let (_scratch, mut editor) = project(&[]);
    for (before, label, after) in [
        ("nodeSelector:\n  di§", "disk", "nodeSelector:\n  disk: "),
        ("nodeSelector:\n  di§x: ssd", "disk", "nodeSelector:\n  disk: ssd"),
        ("nodeSelector:\n  spot:§", "true", "nodeSelector:\n  spot: \"true\""),
        ("nodeSelector: {😀: a, spot: 't§'}", "true", "nodeSelector: {😀: a, spot: 'true'}"),
        ("- topologyKey: topo§ # a", "topology.kubernetes.io/zone", "- topologyKey: topology.kubernetes.io/zone # a"),
        (r#"{"nodeSelector": {§}}"#, "disk", r#"{"nodeSelector": {"disk": }}"#),
        (
            "tolerations: [§]",
            "dedicated:NoExecute",
            "tolerations: [{key: dedicated, operator: Exists, effect: NoExecute}]",
        ),
        (
            "tolerations: [{§}]",
            "dedicated:NoExecute",
            "tolerations: [{key: dedicated, operator: Exists, effect: NoExecute}]",
        ),
        (
            "tolerations:\n  ded§",
            "dedicated:NoExecute",
            "tolerations:\n  - {key: dedicated, operator: Exists, effect: NoExecute}",
        ),
    ] {
        assert_eq!(chosen(&mut editor, before, label), after);
    }
}

#[test]
fn the_offered_tolerations_let_the_pod_in() {
    let (_scratch, mut editor) = project(&[]);
    let text = super::deployment("web", 1, "nodeSelector: {accelerator: a10g}\n      tolerations:\n      - §");
    let text = chosen(&mut editor, &text, GPU_TAINT);
    editor.set_text("web.yaml", &text);
    assert_eq!(editor.shown("web.yaml")[0]["severity"], 1);
    let text = chosen(&mut editor, &format!("{text}      -§\n"), "dedicated:NoExecute");
    editor.set_text("web.yaml", &text);
    assert!(editor.shown("web.yaml").iter().all(|diagnostic| diagnostic["severity"] != 1), "{text}");
}

#[test]
fn a_snippet_is_a_block_that_is_indented_from_its_line() {
    let scratch = Scratch::on_disk(&[("cluster.yaml", CLUSTER)]);
    let mut editor = Editor::uninitialized(scratch.path(), &[]);
    let capabilities = json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}});
    editor.initialize(json!({"rootUri": editor.uri(""), "capabilities": capabilities}));
    let item = &offered(&mut editor, "tolerations:\n    - §")[1];
    let block = "key: nvidia.com/gpu\n  operator: Equal\n  value: present\n  effect: NoSchedule";
    assert_eq!((item["textEdit"]["newText"].as_str(), &item["insertTextFormat"]), (Some(block), &json!(2)));
}

#[test]
fn node_pools_and_an_edited_inventory_count() {
    let pool = "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: burst}\nspec: {template: {spec: {\
        nodeClassRef: {group: example.com, kind: Class, name: a}, \
        requirements: [{key: disk, operator: In, values: [nvme]}]}}}\n";
    let (_scratch, mut editor) = project(&[("pool.yaml", pool)]);
    editor.set_text("web.yaml", "");
    editor.set_text("cluster.yaml", &CLUSTER.replace("ssd", "hdd"));
    let items = offered(&mut editor, &web("nodeSelector: {disk: §}"));
    let shown: Vec<_> = items.iter().map(|item| format!("{} {}", item["label"], item["detail"])).collect();
    assert_eq!(shown, [r#""hdd" "on 2 nodes""#, r#""nvme" "on new nodes of pool burst""#]);
}
