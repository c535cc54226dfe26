//! The editor: what it can do, and messages to it.

use std::sync::Arc;

use lsp_server::{ErrorCode, Message, Notification, RequestId, Response};
use serde_json::{Value, json};

use crate::project::host::{Host, OutputStream};

const WARNING: u8 = 2;

pub struct Client {
    host: Arc<dyn Host>,
    pub capabilities: Value,
}

impl Client {
    pub fn new(host: &Arc<dyn Host>) -> Self {
        Self { host: Arc::clone(host), capabilities: Value::Null }
    }

    pub fn shows_markdown(&self) -> bool {
        let formats = self.capabilities.pointer("/textDocument/hover/contentFormat").and_then(Value::as_array);
        formats.is_some_and(|formats| formats.contains(&json!("markdown")))
    }

    pub fn takes_snippets(&self) -> bool {
        self.capabilities.pointer("/textDocument/completion/completionItem/snippetSupport") == Some(&Value::Bool(true))
    }

    pub fn takes_versioned_edits(&self) -> bool {
        self.capabilities.pointer("/workspace/workspaceEdit/documentChanges") == Some(&Value::Bool(true))
    }

    pub fn answer(&self, id: RequestId, result: Value) {
        self.send(Response { id, response_result: Ok(result) }.into());
    }

    pub fn refuse(&self, id: RequestId, code: ErrorCode, message: &str) {
        self.send(Response::new_err(id, code as i32, message.to_owned()).into());
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(Notification { method: method.to_owned(), params }.into());
    }

    pub fn warn(&self, message: &str) {
        self.notify("window/showMessage", json!({"type": WARNING, "message": format!("kschedlint: {message}")}));
    }

    fn send(&self, message: Message) {
        let mut bytes = Vec::new();
        // If the editor has gone, its end of standard input closes too, and that ends the server.
        message
            .write(&mut bytes)
            .and_then(|()| self.host.print(OutputStream::Stdout, &String::from_utf8_lossy(&bytes)))
            .ok();
    }
}
