//! `kschedlint completions`, `kschedlint man`, and the name that `--help` gives the program.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use clap::builder::StyledStr;
use clap::{Command, Parser};
use clap_mangen::Man;

use super::console::print;
use crate::project::host::Host;
use crate::syntax::Error;

/// As `Parser::try_parse_from`, but the kubectl plugin's help names the command that its user types.
pub fn parse<T: Parser>(command_line: &[OsString]) -> Result<T, clap::Error> {
    let program = command_line.first().map(Path::new).and_then(Path::file_stem);
    if program.is_none_or(|name| name != "kubectl-schedlint") {
        return T::try_parse_from(command_line);
    }
    let mut command = with_plugin_examples(T::command()).bin_name("kubectl schedlint");
    let matches = command.try_get_matches_from_mut(command_line)?;
    T::from_arg_matches(&matches).map_err(|error| error.format(&mut command))
}

fn with_plugin_examples(mut command: Command) -> Command {
    if let Some(usage) = command.get_overridden_usage().map(ToString::to_string) {
        command = command.override_usage(usage.replace("kschedlint ", "kubectl schedlint "));
    }
    let renamed = |text: &StyledStr| text.to_string().replace("`kschedlint ", "`kubectl schedlint ");
    if let Some(text) = command.get_long_about().map(renamed) {
        command = command.long_about(text);
    }
    if let Some(text) = command.get_after_help().map(renamed) {
        command = command.after_help(text);
    }
    let command = command.mut_args(|argument| match argument.get_help().map(renamed) {
        Some(text) => argument.help(text),
        None => argument,
    });
    command.mut_subcommands(with_plugin_examples)
}

/// Print the completion script for a shell
#[derive(clap::Args)]
pub struct CompletionsCommand {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

impl CompletionsCommand {
    pub fn run(self, host: &dyn Host, mut command: Command) -> Result<(), Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "kschedlint", &mut script);
        print(host, &String::from_utf8_lossy(&script))
    }
}

/// Print the man page
#[derive(clap::Args)]
pub struct ManCommand {
    /// Write it to this folder instead, with a page for each command
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,
}

impl ManCommand {
    pub fn run(self, host: &dyn Host, command: Command) -> Result<(), Error> {
        let mut page = Vec::new();
        let written = match &self.out_dir {
            Some(folder) => write_pages(host, command, folder),
            None => Man::new(command).render(&mut page),
        };
        written.map_err(|error| Error::new(format!("cannot write the man pages: {error}")))?;
        print(host, &String::from_utf8_lossy(&page))
    }
}

fn write_pages(host: &dyn Host, command: Command, folder: &Path) -> io::Result<()> {
    host.create_folder(folder)?;
    let mut command = command.disable_help_subcommand(true);
    command.build();
    for command in command.get_subcommands().chain([&command]) {
        let (man, mut page) = (Man::new(command.clone()), Vec::new());
        man.render(&mut page)?;
        host.write(&folder.join(man.get_filename()), &page)?;
    }
    Ok(())
}
