//! `kubectl-schedlint` is the same program, and its help says `kubectl schedlint`.

use std::process::Command;

use crate::support::{Run, kschedlint, testdata};

fn plugin(arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kubectl-schedlint"));
    command.env("NO_COLOR", "1").env("KSCHEDLINT_CACHE_MIB", "0").env_remove("GITHUB_ACTIONS");
    Run::of(command.current_dir(testdata("demo")).args(arguments))
}

fn program(arguments: &[&str]) -> Run {
    Run::of(kschedlint(&testdata("demo")).args(arguments))
}

#[test]
fn the_plugin_prints_what_kschedlint_prints() {
    for (arguments, status) in
        [(&["check", "--format=json"][..], 1), (&["--version"], 0), (&["completions", "bash"], 0), (&["man"], 0)]
    {
        let run = plugin(arguments);
        assert_eq!((run.status, run.stdout), (status, program(arguments).stdout), "{arguments:?}");
    }
}

#[test]
fn help_names_the_command_that_was_typed() {
    for arguments in [&["--help"][..], &["check", "--help"], &["capacity", "--help"], &["help", "what-if"]] {
        let help = plugin(arguments).stdout;
        assert!(help.contains("Usage: kubectl schedlint ") && !help.contains("`kschedlint"), "{help}");
        let help = program(arguments).stdout;
        assert!(help.contains("Usage: kschedlint") && !help.contains("kubectl schedlint"), "{help}");
    }
}

#[test]
fn a_wrong_flag_gets_the_plugins_usage() {
    let run = plugin(&["check", "--no-such-flag"]);
    assert!(run.status == 2 && run.stderr.contains("Usage: kubectl schedlint check"), "{}", run.stderr);
}
