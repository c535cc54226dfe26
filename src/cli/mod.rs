//! The command line: one file for each command, and the hosts that they run on.

mod capacity;
mod check;
mod console;
mod destination;
mod explain;
mod fetch;
mod fix;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod host;
mod init;
mod lsp;
mod manual;
mod output;
mod patch;
mod progress;
mod report_file;
mod rule;
mod snapshot;
mod what_if;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};
pub use host::MemoryHost;

use self::host::SystemHost;
use crate::project::host::{Host, OutputStream};
use crate::report;
use crate::syntax::Error;

const AFTER_HELP: &str = "To begin, save a description of your cluster (an inventory) with `kschedlint snapshot -o \
    cluster.yaml`, then run `kschedlint check` in the same folder.

Exit status: 0 if there are no errors, 1 if there are, 2 if the check could not be done.";
const COULD_NOT_CHECK: u8 = 2;

#[derive(Parser)]
#[command(name = "kschedlint", version, about, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::CheckCommand),
    Explain(explain::ExplainCommand),
    WhatIf(what_if::WhatIfCommand),
    Capacity(capacity::CapacityCommand),
    Snapshot(snapshot::SnapshotCommand),
    Fetch(fetch::FetchCommand),
    Init(init::InitCommand),
    Lsp(lsp::LspCommand),
    Rule(rule::RuleCommand),
    Completions(manual::CompletionsCommand),
    Man(manual::ManCommand),
}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let command = match manual::parse::<Cli>(&SystemHost::command_line()) {
        Ok(cli) => cli.command,
        // The message repeats the argument, which may be a file's name.
        Err(error) if error.use_stderr() && report::without_commands(&error.to_string()) != error.to_string() => {
            console::print_to_stderr(&SystemHost, &error.to_string());
            return ExitCode::from(COULD_NOT_CHECK);
        }
        Err(error) => error.exit(),
    };
    // `snapshot` shares the terminal with kubectl, which may ask for a password.
    if matches!(command, Command::Check(_) | Command::Explain(_) | Command::WhatIf(_) | Command::Capacity(_)) {
        progress::start();
    }
    let status = command.run(Arc::new(SystemHost));
    progress::stop();
    ExitCode::from(status)
}

/// Runs a command line, without the program's name, on a host in memory. Returns the exit status.
///
/// This is for tests, and is not a stable interface.
pub fn run_in_memory(host: &Arc<MemoryHost>, arguments: &[&str]) -> u8 {
    match Cli::try_parse_from(["kschedlint"].iter().chain(arguments)) {
        Ok(cli) => cli.command.run(Arc::<MemoryHost>::clone(host)),
        Err(message) => {
            // `--help` and `--version` come this way too.
            let (stream, status) =
                if message.use_stderr() { (OutputStream::Stderr, COULD_NOT_CHECK) } else { (OutputStream::Stdout, 0) };
            host.print(stream, &message.to_string()).ok();
            status
        }
    }
}

impl Command {
    /// Returns the exit status.
    fn run(self, host: Arc<dyn Host>) -> u8 {
        self.try_run(&host).unwrap_or_else(|error| {
            let colour = host.uses_colour(OutputStream::Stderr);
            console::print_to_stderr(host.as_ref(), &report::render_error(&error, colour));
            COULD_NOT_CHECK
        })
    }

    fn try_run(self, host: &Arc<dyn Host>) -> Result<u8, Error> {
        match self {
            Self::Check(command) => return command.run(host),
            Self::Explain(command) => return command.run(host),
            Self::WhatIf(command) => return command.run(host),
            Self::Lsp(command) => return command.run(host),
            Self::Capacity(command) => command.run(host)?,
            Self::Snapshot(command) => command.run(host)?,
            Self::Fetch(command) => command.run(host)?,
            Self::Init(command) => command.run(host)?,
            Self::Rule(command) => command.run(host.as_ref())?,
            Self::Completions(command) => command.run(host.as_ref(), Cli::command())?,
            Self::Man(command) => command.run(host.as_ref(), Cli::command())?,
        }
        Ok(0)
    }
}
