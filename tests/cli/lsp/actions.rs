use serde_json::{Value, json};

use super::editor::Editor;
use super::{CLUSTER, project, web};
use crate::support::Scratch;

/// The title of each action at the `§`, and the text after it.
fn offered(editor: &mut Editor, name: &str, marked: &str) -> Vec<(String, String)> {
    let actions = editor.ask("codeAction", name, marked);
    let result = |action: &Value| {
        let edits = action["edit"]["changes"][editor.uri(name)].as_array().unwrap();
        (action["title"].as_str().unwrap().to_owned(), editor.edited(name, edits))
    };
    actions.as_array().unwrap().iter().map(result).collect()
}

#[test]
fn a_fix_and_a_suppression_each_end_the_finding() {
    let (_scratch, mut editor) = project(&[]);
    for line_end in ["\n", "\r\n"] {
        let text = |fields: &str| web(fields).replace('\n', line_end);
        let actions = offered(&mut editor, "web.yaml", &text("§nodeSelector: {disk: sdd} # 😀"));
        let comment = "# kschedlint: ignore node-selector-mismatch -- TODO: give the reason";
        let expected = [
            ("Change sdd to ssd", text("nodeSelector: {disk: ssd} # 😀")),
            (
                "Suppress node-selector-mismatch here",
                text(&format!("{comment}\n      nodeSelector: {{disk: sdd}} # 😀")),
            ),
        ];
        assert_eq!(actions, expected.map(|(title, text)| (title.to_owned(), text)));
        for (_, text) in actions {
            editor.set_text("web.yaml", &text);
            assert_eq!(editor.rules("web.yaml"), [""; 0]);
        }
    }
    assert_eq!(offered(&mut editor, "web.yaml", &format!("§{}", web("nodeSelector: {disk: sdd}"))), []);
}

#[test]
fn a_suppression_never_goes_inside_a_value_or_into_json() {
    let (_scratch, mut editor) = project(&[]);
    let actions = offered(&mut editor, "web.yaml", &web("nodeSelector:\n        disk: >-\n          §tape"));
    let (_, suppressed) = actions.last().unwrap();
    assert!(suppressed.contains("reason\n        disk: >-\n          tape"), "{suppressed}");

    let pod = r#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"},
        "spec": {"nodeSelector": {"disk": "§sdd"}, "containers": [{"name": "a", "image": "a"}]}}"#;
    let titles: Vec<String> = offered(&mut editor, "pod.json", pod).into_iter().map(|(title, _)| title).collect();
    assert_eq!(titles, [r#"Change "sdd" to "ssd""#]);
}

#[test]
fn fixing_all_is_what_check_fix_does() {
    let text = web("nodeSelector: {spot: true, disk: sdd}");
    let (scratch, mut editor) = project(&[("web.yaml", &text)]);
    editor.set_text("web.yaml", &text);
    let start = json!({"line": 0, "character": 0});
    let (range, context) = (json!({"start": start, "end": start}), json!({"only": ["source.fixAll"]}));
    let params = json!({"textDocument": {"uri": editor.uri("web.yaml")}, "range": range, "context": context});
    let actions = editor.request("textDocument/codeAction", params);
    let fixed = editor.edited("web.yaml", actions[0]["edit"]["changes"][editor.uri("web.yaml")].as_array().unwrap());
    assert_eq!(scratch.read("web.yaml"), text);
    scratch.run(&["check", "--fix"]);
    assert!(fixed != text && fixed.contains("sdd"));
    assert_eq!(fixed, scratch.read("web.yaml"));
}

#[test]
fn an_edit_names_its_version_where_the_editor_takes_one() {
    let scratch = Scratch::on_disk(&[("cluster.yaml", CLUSTER)]);
    let mut editor = Editor::uninitialized(scratch.path(), &[]);
    let capabilities = json!({"workspace": {"workspaceEdit": {"documentChanges": true}}});
    editor.initialize(json!({"rootUri": editor.uri(""), "capabilities": capabilities}));
    editor.set_text("web.yaml", "");
    let actions = editor.ask("codeAction", "web.yaml", &web("nodeSelector: {spot: §true}"));
    assert_eq!(actions[0]["edit"]["documentChanges"][0]["textDocument"]["version"], 2);
    assert_eq!(
        (&actions[0]["isPreferred"], &actions[0]["diagnostics"]),
        (&json!(true), &json!(editor.shown("web.yaml")))
    );
}
