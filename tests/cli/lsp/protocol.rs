use serde_json::{Value, json};

use super::editor::Editor;
use super::{CLUSTER, project, web};
use crate::support::Scratch;

#[test]
fn the_server_lives_from_initialize_to_exit() {
    let scratch = Scratch::on_disk(&[]);
    let mut editor = Editor::uninitialized(scratch.path(), &[]);
    assert_eq!(editor.try_request("shutdown", Value::Null), Err(-32002));
    editor.initialize(json!({"capabilities": {}}));
    assert_eq!(editor.try_request("textDocument/rename", json!({})), Err(-32601));
    assert_eq!(editor.try_request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(editor.try_request("textDocument/hover", json!({})), Err(-32600));
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn it_ends_when_the_editor_is_gone_or_sends_no_protocol() {
    for (last_words, status) in [("", 1), ("hello\n", 2), ("Content-Length: 999999999999999\r\n\r\n{", 1)] {
        let (_scratch, mut editor) = project(&[]);
        editor.send_bytes(last_words.as_bytes());
        editor.server.stdin.take();
        assert_eq!(editor.server.wait().unwrap().code(), Some(status), "{last_words}");
    }
}

#[test]
fn odd_messages_do_not_end_it() {
    let (_scratch, mut editor) = project(&[]);
    editor.set_text("web.yaml", &web(""));
    editor.send_bytes(b"Content-Length: 3\r\n\r\n{\xff,");
    let document = json!({"uri": editor.uri("web.yaml")});
    for params in [json!([]), json!({"textDocument": 1}), json!({"textDocument": document, "contentChanges": [7]})] {
        for method in ["didOpen", "didChange", "didSave"] {
            editor.notify(&format!("textDocument/{method}"), params.clone());
        }
    }
    for position in [json!(null), json!({"line": -1, "character": 0}), json!({"line": u64::MAX, "character": u64::MAX})]
    {
        for method in ["hover", "completion", "codeAction"] {
            let params =
                json!({"textDocument": document, "position": position, "range": {"start": position, "end": position}});
            let answer = editor.request(&format!("textDocument/{method}"), params);
            assert!(answer.is_null() || answer == json!([]), "{answer}");
        }
    }
    editor.set_text("web.yaml", &web("nodeSelector: {disk: sdd}"));
    assert_eq!((editor.shown("web.yaml").len(), editor.warnings.len()), (1, 1));
}

#[test]
fn a_change_to_a_range_counts_utf_16() {
    let (_scratch, mut editor) = project(&[]);
    editor.set_text("web.yaml", &web("nodeSelector: {a: 😀, disk: sdd}"));
    let range = |start, end| json!({"start": {"line": 11, "character": start}, "end": {"line": 11, "character": end}});
    let changes = json!([{"range": range(35, 36), "text": "s"}, {"range": range(21, 28), "text": ""}]);
    let document = json!({"uri": editor.uri("web.yaml"), "version": 2});
    editor.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    assert_eq!(editor.rules("web.yaml"), [""; 0]);
}

#[test]
fn every_answer_belongs_to_the_version_that_it_names() {
    let (_scratch, mut editor) = project(&[]);
    for version in 1..=200 {
        editor.set_text("web.yaml", &web(&format!("nodeSelector: {{disk: v{version}}}")));
    }
    editor.settle();
    let versions: Vec<i64> = editor.published.iter().map(|params| params["version"].as_i64().unwrap()).collect();
    assert!(versions.is_sorted() && versions.last() == Some(&200), "{versions:?}");
    for (params, version) in editor.published.iter().zip(versions) {
        assert!(
            params["diagnostics"][0]["message"].as_str().unwrap().contains(&format!("disk=v{version}\n")),
            "{params}"
        );
    }
}

#[test]
fn a_request_that_waits_can_be_cancelled() {
    let scratch = Scratch::on_disk(&[("cluster.yaml", CLUSTER), ("web.yaml", &web(""))]);
    let mut editor = Editor::uninitialized(scratch.path(), &[]);
    let hover = |id: i32| json!({"id": id, "method": "textDocument/hover", "params": {}});
    let initialize = json!({"id": 1, "method": "initialize", "params": {"rootUri": editor.uri("")}});
    editor.send(&[initialize, hover(2), json!({"method": "$/cancelRequest", "params": {"id": 2}}), hover(3)]);
    let mut answered: Vec<_> = std::iter::repeat_with(|| editor.receive()).flatten().take(3).map(|it| it.id).collect();
    answered.sort();
    assert_eq!(answered, [1, 2, 3].map(Into::into), "each request gets one response");
}

#[test]
fn a_manifest_can_be_typed_one_character_at_a_time() {
    let (_scratch, mut editor) = project(&[]);
    let text =
        web("nodeSelector: {disk: \"s😀\"}\n      tolerations:\n      - &a {key: 'x', operator: Exists}\n      - *a");
    for (end, _) in text.char_indices() {
        let method = ["completion", "hover", "codeAction"][end % 3];
        editor.ask(method, "web.yaml", &format!("{}§", &text[..end]));
    }
    editor.set_text("web.yaml", &web("nodeSelector: {disk: sdd}"));
    assert_eq!(editor.rules("web.yaml"), ["node-selector-mismatch"]);
    assert_eq!(editor.warnings, [""; 0]);
}
