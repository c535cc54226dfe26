use serde_json::json;

use super::editor::Editor;
use super::{CLUSTER, project, web};
use crate::support::Scratch;

fn hover(editor: &mut Editor, name: &str, marked: &str) -> String {
    editor.ask("hover", name, marked)["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_workload_shows_its_nodes_and_the_room_that_explain_gives() {
    let (scratch, mut editor) = project(&[]);
    let expected = "Deployment/web: schedulable
2 of 2 pods placed, for example 1 pod on each of general-1 and general-2.
6 more replicas would fit, with no pod evicted.";
    for place in ["kind", "name: web", "replicas", "cpu"] {
        assert_eq!(hover(&mut editor, "web.yaml", &web("").replacen(place, &format!("§{place}"), 1)), expected);
    }
    assert!(scratch.run(&["explain", "deploy/web"]).stdout.contains(expected.lines().last().unwrap()));
    assert_eq!(hover(&mut editor, "web.yaml", &web("").replace("image", "§image")), "");

    let stuck = hover(&mut editor, "web.yaml", &format!("§{}", web("nodeSelector: {disk: sdd}")));
    assert!(stuck.starts_with("Deployment/web: unschedulable\n0 of 2 pods placed.\n") && stuck.ends_with("disk=sdd"));
}

#[test]
fn each_workload_of_a_file_has_its_own_hover() {
    let (_scratch, mut editor) = project(&[]);
    let text = format!("{}---\n§{}", web(""), web("").replace("web", "db"));
    assert!(hover(&mut editor, "web.yaml", &text).starts_with("Deployment/db: schedulable\n"));
    assert_eq!(hover(&mut editor, "web.yaml", "§apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"), "");
}

#[test]
fn a_selector_shows_the_nodes_that_it_matches() {
    let (_scratch, mut editor) = project(&[]);
    let mut at = |fields: &str| hover(&mut editor, "web.yaml", &web(fields));
    let general = "matches 2 of 3 nodes in cluster.yaml\nPool general: general-1 and general-2";
    assert_eq!(at("§nodeSelector: {disk: ssd}"), format!("disk=ssd {general}"));
    assert_eq!(
        at("nodeSelector: {disk: s§sd, accelerator: a10g}"),
        format!("disk=ssd {general}\n\ndisk=ssd,accelerator=a10g matches 0 of 3 nodes in cluster.yaml")
    );
    let affinity = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: \
        [{matchExpressions: [{key: §disk, operator: DoesNotExist}]}]}}}";
    let taints = "Taints among them: dedicated:NoExecute and nvidia.com/gpu=present:NoSchedule";
    assert_eq!(at(affinity), format!("!disk matches 1 of 3 nodes in cluster.yaml\nPool gpu: gpu-1\n{taints}"));
    assert!(at("nodeSelector: {disk: '§${DISK}'}").contains("filled in later"));
    assert!(
        at("nodeSelector: {kubernetes.io/hostname: §a}").ends_with("does not say whether it matches 3 other nodes")
    );
}

#[test]
fn a_toleration_shows_the_taints_and_their_nodes() {
    let (_scratch, mut editor) = project(&[]);
    let mut at = |toleration: &str| hover(&mut editor, "web.yaml", &web(&format!("tolerations: [{{{toleration}}}]")));
    assert_eq!(
        at("key: §nvidia.com/gpu, operator: Exists"),
        "This tolerates 1 of 2 taints in cluster.yaml\nnvidia.com/gpu=present:NoSchedule on 1 node: gpu-1"
    );
    assert!(at("key: §nvidia.com/gpu, value: 'true'").starts_with("This tolerates 0 of 2 taints"));
    assert_eq!(at("key: §dedicated, effect: NoExec"), "");
}

#[test]
fn a_pool_at_zero_is_named_and_any_file_has_hovers() {
    let cluster = CLUSTER.replace("count: 1", "count: {min: 0, max: 4}");
    let (_scratch, mut editor) = project(&[("cluster.yaml", &cluster)]);
    assert_eq!(
        hover(&mut editor, "values.yaml", "patch: |\n  nodeSelector:\n    accelerator: §a10g\n"),
        "accelerator=a10g matches 0 of 2 nodes in cluster.yaml\nPools that may add such nodes: gpu"
    );
}

#[test]
fn a_template_has_hovers_and_a_secret_has_none() {
    let (_scratch, mut editor) = project(&[]);
    let template = "name: {{ .name }}-a\n{{- if .on }}\nnodeSelector:\n  disk: ssd\n  zone: {{ .zone }}\n{{- end }}\n";
    assert!(hover(&mut editor, "a.yaml", &template.replace("ssd", "§ssd")).starts_with("disk=ssd matches 2 of 3"));
    assert!(hover(&mut editor, "a.yaml", &template.replace(".zone", "§.zone")).contains("filled in later"));
    let secret =
        "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  a: |\n    nodeSelector: {a: §hunter2}\n";
    assert_eq!(hover(&mut editor, "a.yaml", secret), "");
}

#[test]
fn each_file_gets_its_own_cluster() {
    let (dev, sound) = (CLUSTER.replace("ssd", "hdd"), web(""));
    let (_scratch, mut editor) = project(&[("dev/cluster.yaml", &dev), ("dev/web.yaml", &sound)]);
    let text = web("nodeSelector: {disk: §ssd}");
    assert_eq!(hover(&mut editor, "dev/web.yaml", &text), "disk=ssd matches 0 of 3 nodes in dev/cluster.yaml");
    assert!(hover(&mut editor, "web.yaml", &text).starts_with("disk=ssd matches 2 of 3 nodes in cluster.yaml\nPool"));
}

#[test]
fn text_from_files_stays_text_in_markdown() {
    let scratch = Scratch::on_disk(&[("cluster.yaml", CLUSTER)]);
    let mut editor = Editor::uninitialized(scratch.path(), &[]);
    let capabilities = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
    editor.initialize(json!({"rootUri": editor.uri(""), "capabilities": capabilities}));
    assert_eq!(
        hover(&mut editor, "web.yaml", &web(r#"nodeSelector: {§a: "![x](https://a.example) <b>\n# c"}"#)),
        r"**a=!\[x\](https\://a.example) &lt;b&gt;\\n\# c matches 0 of 3 nodes in cluster.yaml**"
    );
}
