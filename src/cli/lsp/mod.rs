//! `kschedlint lsp`: a language server. docs/editors.md describes it for users.
//!
//! One thread reads messages, one runs checks, and `server` decides what to answer and when.

mod actions;
mod client;
mod completion;
mod documents;
mod folders;
mod hover;
mod publisher;
mod server;
mod transport;

use std::sync::{Arc, mpsc};
use std::thread;

use self::server::{CheckJob, Server, ServerEvent};
use crate::project::Request;
use crate::project::editor::Checker;
use crate::project::host::Host;
use crate::syntax::Error;

/// As much as the main thread has, on which `check` runs.
const STACK_BYTES: usize = 8 << 20;

/// Run a language server on standard input and output, for an editor
#[derive(clap::Args)]
pub struct LspCommand {
    #[command(flatten)]
    request: Request,
    /// Some clients always pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

impl LspCommand {
    pub fn run(self, host: &Arc<dyn Host>) -> Result<u8, Error> {
        let request = self.request.on(host.as_ref())?;
        if request.reads_manifests_from_stdin() || request.reads_inventory_from_stdin() {
            return Err(Error::new("the editor's messages come on standard input, so `-` cannot be read"));
        }
        let ((events, inbox), (jobs, waiting_jobs)) = (mpsc::channel(), mpsc::channel());
        let (reading_host, messages, mut checker) = (Arc::clone(host), events.clone(), Checker::new(host));
        spawn(Box::new(move || {
            transport::read(reading_host.stdin(), &|incoming| _ = messages.send(ServerEvent::Read(incoming)));
        }))?;
        spawn(Box::new(move || {
            for CheckJob { revision, requests, open } in waiting_jobs {
                events.send(ServerEvent::Checked(revision, checker.check(&requests, &open))).ok();
                checker.forget_unused();
            }
        }))?;
        Server::new(host, request, jobs).run(&inbox)
    }
}

/// The thread ends with the process.
fn spawn(work: Box<dyn FnOnce() + Send>) -> Result<(), Error> {
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    started.map(drop).map_err(|error| Error::new(format!("cannot start a thread: {error}")))
}
