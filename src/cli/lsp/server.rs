//! Takes the editor's messages in order, and keeps the checks up to date.
//!
//! Each change to the files starts a new revision. Only the checks of the current revision are published, or answer a
//! request. A request waits for them, and so do the messages behind it.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, RequestId};
use serde_json::{Value, json};

use super::client::Client;
use super::documents::{OpenDocument, path_of};
use super::folders::EditorFolders;
use super::publisher::{EditorPlaces, Publisher};
use super::transport::Incoming;
use super::{actions, completion, hover};
use crate::project::Request;
use crate::project::editor::Checks;
use crate::project::host::Host;
use crate::syntax::{Error, SourceFile};

/// How often an idle server looks at the disk, unless that would take more than its share of the time.
const POLL: Duration = Duration::from_millis(500);
const POLL_SHARE: u32 = 100;
/// The editor sends the whole text with each change, so a message that is lost does no lasting harm.
const FULL_SYNC: u8 = 1;

const HOVER: &str = "textDocument/hover";
const COMPLETION: &str = "textDocument/completion";
const CODE_ACTION: &str = "textDocument/codeAction";
const DID_CHANGE: &str = "textDocument/didChange";

pub enum ServerEvent {
    Read(Incoming),
    /// A revision, and its checks.
    Checked(u64, Checks),
}

pub struct CheckJob {
    pub revision: u64,
    pub requests: Vec<Request>,
    pub open: Vec<Arc<SourceFile>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Lifecycle {
    Starting,
    Running,
    ShutDown,
}

pub struct Server {
    host: Arc<dyn Host>,
    client: Client,
    lifecycle: Lifecycle,
    folders: EditorFolders,
    /// The one that was edited last comes last.
    documents: Vec<OpenDocument>,
    publisher: Publisher,
    queue: VecDeque<Message>,
    jobs: Sender<CheckJob>,
    revision: u64,
    checks: Option<Checks>,
    /// The revisions of the last check that was started, of `checks`, and of what the editor shows.
    started: u64,
    checked: u64,
    published: u64,
    /// The file that is being typed in, and the revision since which nothing else has changed.
    typing: Option<(String, u64)>,
    /// The disk has been searched for changes on behalf of the request at the front of the queue.
    has_looked: bool,
}

impl Server {
    pub fn new(host: &Arc<dyn Host>, request: Request, jobs: Sender<CheckJob>) -> Self {
        Self {
            host: Arc::clone(host),
            client: Client::new(host),
            lifecycle: Lifecycle::Starting,
            folders: EditorFolders::new(request),
            documents: Vec::new(),
            publisher: Publisher::default(),
            queue: VecDeque::new(),
            jobs,
            revision: 0,
            checks: None,
            started: 0,
            checked: 0,
            published: 0,
            typing: None,
            has_looked: false,
        }
    }

    /// Returns the exit status.
    pub fn run(mut self, inbox: &Receiver<ServerEvent>) -> Result<u8, Error> {
        let (mut poll, mut has_ended) = (POLL, false);
        loop {
            let (first, mut replaced) = (inbox.recv_timeout(poll).ok(), None);
            if first.is_none() {
                let start = Instant::now();
                self.look_at_disk();
                poll = POLL.max(start.elapsed() * POLL_SHARE);
            }
            for event in first.into_iter().chain(inbox.try_iter()) {
                match event {
                    ServerEvent::Read(Incoming::Message(message)) => self.enqueue(message),
                    ServerEvent::Read(Incoming::Unreadable(why)) => {
                        self.client.warn(&format!("a message from the editor was skipped: {why}"));
                    }
                    ServerEvent::Read(Incoming::End(Some(error))) => return Err(error),
                    ServerEvent::Read(Incoming::End(None)) => has_ended = true,
                    ServerEvent::Checked(revision, checks) => {
                        (self.checked, replaced) = (revision, self.checks.replace(checks))
                    }
                }
            }
            self.publish();
            if self.take_messages() || (has_ended && self.queue.is_empty()) {
                return Ok(u8::from(self.lifecycle != Lifecycle::ShutDown));
            }
            // A queued edit holds publishing back. If its file is not open, it starts no check, so publish now.
            self.publish();
            self.start_check();
            // Freeing a large project takes a while, and the editor should not wait for that.
            drop(replaced);
        }
    }

    fn enqueue(&mut self, message: Message) {
        match message {
            Message::Notification(Notification { method, params }) if method == "$/cancelRequest" => {
                let is_meant =
                    |it: &Message| matches!(it, Message::Request(request) if json!(request.id) == params["id"]);
                if let Some(Message::Request(request)) =
                    self.queue.iter().position(is_meant).and_then(|at| self.queue.remove(at))
                {
                    self.client.refuse(request.id, ErrorCode::RequestCanceled, "cancelled");
                }
            }
            message => self.queue.push_back(message),
        }
    }

    /// Returns whether the editor has told the server to exit.
    fn take_messages(&mut self) -> bool {
        while let Some(message) = self.queue.pop_front() {
            match message {
                Message::Request(request) if self.must_wait(&request) => {
                    self.queue.push_front(request.into());
                    break;
                }
                Message::Request(request) => self.answer(request.id, &request.method, &request.params),
                Message::Notification(Notification { method, .. }) if method == "exit" => return true,
                Message::Notification(Notification { method, params }) if self.lifecycle == Lifecycle::Running => {
                    self.note(&method, &params);
                }
                Message::Notification(_) | Message::Response(_) => {}
            }
            self.has_looked = false;
        }
        false
    }

    fn must_wait(&mut self, request: &lsp_server::Request) -> bool {
        if self.lifecycle != Lifecycle::Running {
            return false;
        }
        let needed = match (request.method.as_str(), &self.typing) {
            // What is typed in a file does not change what the cluster offers for it.
            (COMPLETION, Some((uri, since))) if request.params["textDocument"]["uri"] == **uri => *since,
            (COMPLETION | HOVER | CODE_ACTION, _) => {
                if !std::mem::replace(&mut self.has_looked, true) {
                    self.look_at_disk();
                }
                self.revision
            }
            // A check under way may have temporary files.
            ("shutdown", _) => self.revision,
            _ => 0,
        };
        self.checked < needed
    }

    fn answer(&mut self, id: RequestId, method: &str, params: &Value) {
        let result = match (method, self.lifecycle) {
            ("initialize", Lifecycle::Starting) => self.initialize(params),
            (_, Lifecycle::Starting) => {
                return self.client.refuse(id, ErrorCode::ServerNotInitialized, "not initialized");
            }
            ("initialize", _) | (_, Lifecycle::ShutDown) => {
                return self.client.refuse(id, ErrorCode::InvalidRequest, "it is too late for this request");
            }
            ("shutdown", _) => {
                self.lifecycle = Lifecycle::ShutDown;
                Value::Null
            }
            (HOVER | COMPLETION | CODE_ACTION, _) => {
                // As with a check, a fault must not cost the user a restart.
                match panic::catch_unwind(AssertUnwindSafe(|| self.answer_about_file(method, params))) {
                    Ok(result) => result.unwrap_or_default(),
                    Err(_) => {
                        return self.client.refuse(id, ErrorCode::InternalError, "kschedlint has failed on this input");
                    }
                }
            }
            _ => return self.client.refuse(id, ErrorCode::MethodNotFound, "kschedlint has no such method"),
        };
        self.client.answer(id, result);
    }

    fn initialize(&mut self, params: &Value) -> Value {
        (self.lifecycle, self.client.capabilities) = (Lifecycle::Running, params["capabilities"].clone());
        self.folders.initialize(params);
        self.begin_revision();
        json!({
            "serverInfo": {"name": "kschedlint", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {"openClose": true, "change": FULL_SYNC, "save": true},
                "hoverProvider": true,
                "completionProvider": {"triggerCharacters": [" ", "[", "{"]},
                "codeActionProvider": {"codeActionKinds": actions::KINDS},
                "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
            },
        })
    }

    fn answer_about_file(&self, method: &str, params: &Value) -> Option<Value> {
        let document = self.documents.iter().find(|document| params["textDocument"]["uri"] == *document.uri)?;
        if method != COMPLETION && !document.is_latest_among(&self.documents) {
            return None;
        }
        let check = self.checks.as_ref()?.of_file(&document.path)?;
        match method {
            HOVER => hover::at(document.offset(&params["position"])?, document, check, &self.client),
            COMPLETION => completion::at(document.offset(&params["position"])?, document, check, &self.client),
            _ => actions::at(params, document, check, EditorPlaces::new(&self.documents, &*self.host), &self.client),
        }
    }

    fn note(&mut self, method: &str, params: &Value) {
        let (item, view) = (&params["textDocument"], self.host.as_ref());
        let index = self.documents.iter().position(|document| item["uri"] == *document.uri);
        match (method, index) {
            ("textDocument/didOpen", _) => {
                let located = path_of(&item["uri"]).map(|path| self.folders.locate(path, view));
                let Some(document) = located.and_then(|(path, real)| OpenDocument::new(item, path, real)) else {
                    return;
                };
                self.publisher.edited.insert(document.uri.clone());
                self.documents.retain(|open| open.uri != document.uri);
                self.documents.push(document);
            }
            (DID_CHANGE, Some(index)) => {
                let mut document = self.documents.remove(index);
                params["contentChanges"].as_array().into_iter().flatten().for_each(|change| document.change(change));
                document.version = item["version"].clone();
                self.publisher.edited.insert(document.uri.clone());
                if self.typing.as_ref().is_none_or(|(uri, _)| *uri != document.uri) {
                    self.typing = Some((document.uri.clone(), self.revision));
                }
                self.documents.push(document);
                self.revision += 1;
                return;
            }
            ("textDocument/didClose", Some(index)) => {
                _ = self.publisher.edited.insert(self.documents.remove(index).uri)
            }
            ("workspace/didChangeWorkspaceFolders", _) => {
                self.folders.change(&params["event"]["added"], &params["event"]["removed"]);
            }
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => {}
            _ => return,
        }
        self.begin_revision();
    }

    fn begin_revision(&mut self) {
        (self.revision, self.typing) = (self.revision + 1, None);
    }

    /// Only when the checks are up to date, because each new check looks at the disk itself.
    fn look_at_disk(&mut self) {
        if self.checked == self.revision && self.checks.as_ref().is_some_and(Checks::is_outdated_by_disk) {
            self.begin_revision();
        }
    }

    /// One at a time, so that all the edits that come meanwhile are checked together.
    fn start_check(&mut self) {
        if self.checked == self.started && self.started < self.revision && self.lifecycle == Lifecycle::Running {
            let requests = self.folders.requests(self.documents.iter(), self.host.as_ref());
            let latest = self.documents.iter().filter(|document| document.is_latest_among(&self.documents));
            let open = latest.map(|document| Arc::clone(&document.file)).collect();
            self.jobs.send(CheckJob { revision: self.revision, requests, open }).ok();
            self.started = self.revision;
        }
    }

    fn publish(&mut self) {
        let is_edit = |message: &Message| matches!(message, Message::Notification(it) if it.method == DID_CHANGE);
        if let Some(checks) = &self.checks
            && self.checked == self.revision
            && self.published < self.revision
            && !self.queue.iter().any(is_edit)
        {
            self.publisher.publish(checks, &self.documents, self.host.as_ref(), &self.client);
            self.published = self.revision;
        }
    }
}
