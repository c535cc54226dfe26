//! An editor for tests. It starts the binary, and remembers what a user would see.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Response};
use serde_json::{Value, json};
use url::Url;

use crate::support::kschedlint;

/// Only so that a fault ends the test.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    root: PathBuf,
    pub server: Child,
    inbox: Receiver<Message>,
    next_id: i32,
    /// The text and the version of each open file.
    open: BTreeMap<String, (String, i64)>,
    /// By URI.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    /// The parameters of each publication.
    pub published: Vec<Value>,
    pub warnings: Vec<String>,
}

impl Editor {
    pub fn start(root: &Path) -> Self {
        let mut editor = Self::uninitialized(root, &[]);
        editor.initialize(json!({"rootUri": editor.uri(""), "capabilities": {}}));
        editor
    }

    pub fn uninitialized(root: &Path, arguments: &[&str]) -> Self {
        let mut command = kschedlint(root);
        let mut server = command
            .arg("lsp")
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut output, (sender, inbox)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                sender.send(message).ok();
            }
        });
        let (open, diagnostics, published, warnings) = Default::default();
        Self { root: root.to_owned(), server, inbox, next_id: 0, open, diagnostics, published, warnings }
    }

    pub fn initialize(&mut self, params: Value) {
        assert_eq!(self.request("initialize", params)["serverInfo"]["name"], "kschedlint");
        self.notify("initialized", json!({}));
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.root.join(name)).unwrap().into()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// In one write, so that they arrive together.
    pub fn send(&mut self, messages: &[Value]) {
        let frame = |message: &Value| format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len());
        self.send_bytes(messages.iter().map(frame).collect::<String>().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&[json!({"jsonrpc": "2.0", "method": method, "params": params})]);
    }

    /// Takes the next message, and returns it if it is a response.
    pub fn receive(&mut self) -> Option<Response> {
        match self.inbox.recv_timeout(PATIENCE).expect("the server has ended, or does not answer") {
            Message::Response(response) => return Some(response),
            Message::Notification(it) if it.method == "window/showMessage" => {
                self.warnings.push(it.params["message"].as_str().unwrap().to_owned());
            }
            Message::Notification(it) if it.method == "textDocument/publishDiagnostics" => {
                let diagnostics = it.params["diagnostics"].as_array().unwrap().clone();
                self.diagnostics.insert(it.params["uri"].as_str().unwrap().to_owned(), diagnostics);
                self.published.push(it.params);
            }
            other => panic!("unexpected: {other:?}"),
        }
        None
    }

    /// The error is the response's code.
    pub fn try_request(&mut self, method: &str, params: Value) -> Result<Value, i32> {
        self.next_id += 1;
        self.send(&[json!({"jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params})]);
        loop {
            if let Some(response) = self.receive() {
                assert_eq!(response.id, self.next_id.into());
                return response.response_result.map_err(|error| error.code);
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.try_request(method, params).unwrap()
    }

    /// Opens the file, or changes it.
    pub fn set_text(&mut self, name: &str, text: &str) {
        let (uri, version) = (self.uri(name), self.open.get(name).map_or(1, |(_, version)| version + 1));
        if self.open.insert(name.to_owned(), (text.to_owned(), version)).is_none() {
            let item = json!({"uri": uri, "languageId": "yaml", "version": version, "text": text});
            return self.notify("textDocument/didOpen", json!({"textDocument": item}));
        }
        let params = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&mut self, name: &str) {
        self.open.remove(name);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// A hover is answered only once the diagnostics are up to date.
    pub fn settle(&mut self) {
        self.request("textDocument/hover", json!({"textDocument": {"uri": "untitled:1"}}));
    }

    pub fn shown(&mut self, name: &str) -> Vec<Value> {
        self.settle();
        self.diagnostics.get(&self.uri(name)).cloned().unwrap_or_default()
    }

    pub fn rules(&mut self, name: &str) -> Vec<String> {
        self.shown(name).iter().map(|diagnostic| diagnostic["code"].as_str().unwrap().to_owned()).collect()
    }

    /// Sets the text without its `§`, and makes the request there.
    pub fn ask(&mut self, method: &str, name: &str, marked: &str) -> Value {
        let before = &marked[..marked.find('§').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        self.set_text(name, &marked.replace('§', ""));
        let (document, range) = (json!({"uri": self.uri(name)}), json!({"start": position, "end": position}));
        let params =
            json!({"textDocument": document, "position": position, "range": range, "context": {"diagnostics": []}});
        self.request(&format!("textDocument/{method}"), params)
    }

    /// The open file's text after the edits.
    pub fn edited(&self, name: &str, edits: &[Value]) -> String {
        let mut text = self.open[name].0.clone();
        let mut spans: Vec<_> = edits.iter().map(|edit| (offsets(&text, &edit["range"]), &edit["newText"])).collect();
        spans.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        spans.into_iter().for_each(|(range, new)| text.replace_range(range, new.as_str().unwrap()));
        text
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

/// The bytes of a range whose columns count UTF-16.
pub fn offsets(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let units: Vec<u16> = text[start..].encode_utf16().take(character).collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

pub fn marked<'a>(text: &'a str, place: &Value) -> &'a str {
    &text[offsets(text, &place["range"])]
}
