//! The command line: arguments, files, terminal output and the exit status.

mod arguments;
mod batch;
mod boards;
mod check;
mod console;
mod convert;
mod explain;
mod format;
mod full;
mod generate;
mod input;
mod pieces;
mod pipeline;
mod printer;
mod record;
mod repeats;
mod replace;
mod report;
mod scan;
mod scan_data;
mod settings;
mod site;
mod source;
mod summary;
mod walk;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::analysis::diagnostics::{Enabled, Overrides};
use crate::project::ProjectError;
use crate::server;
use arguments::{Arguments, Boards, Collection, Command, Generate, Input};
use console::{Console, ExitStatus};
use printer::Target;
use settings::Flags;
use source::Source;

/// The binary's entry point. It is no part of the library's interface.
pub fn run() -> ExitCode {
    crate::log::start();
    // An editor waits for the server to start, and has no use for the argument parser.
    if std::env::args_os().skip(1).all(|argument| argument == "--stdio") {
        return serve(None);
    }
    let Arguments { command, client_process, .. } = Arguments::parse();
    let Some(command) = command else { return serve(client_process) };
    let mut console = Console::new();
    // A reader that has seen enough, such as `head`, is no failure.
    if let Err(error) = perform(&mut console, &command).and_then(|()| console.finish())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        console.fail(&format!("cannot write the output: {error}"));
    }
    ExitCode::from(console.status as u8)
}

fn perform(console: &mut Console, command: &Command) -> io::Result<()> {
    let sources = match find_sources(console, command) {
        Ok(sources) => sources,
        Err(error) => {
            console.fail(&error.to_string());
            return Ok(());
        }
    };
    match *command {
        Command::Check { format, max_problems, across_files, .. } => {
            let limit = if max_problems == 0 { usize::MAX } else { max_problems };
            check::check(console, &sources, format, limit, across_files)
        }
        Command::Format { check, .. } => format::format(console, &sources, check),
        Command::Convert { to, solutions, .. }
        | Command::Generate(Generate { to, solutions, .. })
            if solutions && to != Target::Html =>
        {
            console
                .fail("--solutions needs --to html; `sudoku-lsp solve` prints solutions as text");
            Ok(())
        }
        Command::Convert { to, solutions, .. } => {
            convert::convert(console, &sources, to, solutions)
        }
        Command::Generate(ref wanted) => generate::generate(console, wanted),
        Command::Solve(_) => convert::solve(console, &sources),
        Command::Explain { format, .. } => explain::explain(console, &sources, format),
        Command::Rate { format, .. } => explain::rate(console, &sources, format),
        Command::Completions { shell } => {
            // It would panic on a closed pipe, so it does not get to write by itself.
            let mut script = Vec::new();
            let name = env!("CARGO_PKG_NAME");
            clap_complete::generate(shell, &mut Arguments::command(), name, &mut script);
            io::stdout().write_all(&script)
        }
    }
}

fn find_sources(console: &mut Console, command: &Command) -> Result<Vec<Source>, ProjectError> {
    // Only `check` has a use for the checks that a project turns on.
    let mut checks = Overrides { enable: Some(Enabled::default()), ..Overrides::default() };
    let mut flags = Flags::default();
    let (Input { paths, rules, encoding, stdin_filename }, only_included) = match command {
        Command::Check { require, enable, across_files, collection, .. } => {
            let with = |enabled: Enabled, name: &String| enabled.with(name).unwrap_or(enabled);
            checks.enable =
                enable.as_ref().map(|names| names.iter().fold(Enabled::default(), with));
            checks.require = *require;
            flags.across_files = *across_files;
            (&collection.input, collection.only_included)
        }
        Command::Format { collection: Collection { input, only_included }, .. } => {
            (input, *only_included)
        }
        Command::Convert { boards, .. }
        | Command::Solve(boards)
        | Command::Explain { boards, .. }
        | Command::Rate { boards, .. } => {
            let Boards { input, puzzles } = boards;
            flags.only_puzzles = *puzzles;
            (input, false)
        }
        Command::Generate(_) | Command::Completions { .. } => return Ok(Vec::new()),
    };
    let flags =
        Flags { checks: Overrides { rules: *rules, ..checks }, encoding: *encoding, ..flags };
    let flags = Flags { stdin_filename: stdin_filename.clone(), ..flags };
    walk::find_sources(console, paths, only_included, &flags)
}

fn serve(client_process: Option<u32>) -> ExitCode {
    if io::stdin().is_terminal() {
        _ = writeln!(
            io::stderr(),
            "sudoku-lsp is waiting for an editor to send LSP messages on standard input.\n\
             To check files instead, press Ctrl+C and run `sudoku-lsp check PATH`."
        );
    }
    server::serve(client_process).unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: cannot start the server: {error}");
        ExitCode::from(ExitStatus::Failed as u8)
    })
}
