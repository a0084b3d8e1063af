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
mod git;
mod input;
mod page;
mod pieces;
mod pipeline;
mod printer;
mod rate;
mod record;
mod repeats;
mod replace;
mod report;
mod scan;
mod scan_data;
mod search;
mod settings;
mod site;
mod solve;
mod source;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::analysis::diagnostics::{Enabled, Overrides};
use crate::server;
use arguments::{Arguments, Command};
use console::{Console, ExitStatus};
use rate::RateFormat;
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
    match *command {
        Command::Check {
            format,
            max_problems,
            require,
            ref enable,
            across_files,
            ref collection,
        } => {
            let with = |enabled: Enabled, name: &String| enabled.with(name).unwrap_or(enabled);
            let enable = enable.as_ref().map(|names| names.iter().fold(Enabled::default(), with));
            let mut flags = Flags { compares_puzzles: true, ..Flags::of_collection(collection) };
            flags.checks = Overrides { require, enable, across_files, ..flags.checks };
            let limit = if max_problems == 0 { usize::MAX } else { max_problems };
            read(console, &flags, |console, sources| check::check(console, sources, format, limit))
        }
        Command::Format { check, ref collection } => {
            read(console, &Flags::of_collection(collection), |console, sources| {
                format::format(console, sources, check)
            })
        }
        Command::Convert { to, ref boards, ref page } => match page.options(to) {
            Ok(page) => {
                let flags = Flags::of_boards(boards).without_solutions(to.leaves_out_solutions());
                read(console, &flags, |console, sources| {
                    convert::convert(console, sources, to, &page)
                })
            }
            Err(why) => {
                console.fail(why);
                Ok(())
            }
        },
        Command::Solve { count, ref boards } => {
            read(console, &Flags::of_boards(boards), |console, sources| {
                solve::solve(console, sources, count)
            })
        }
        Command::Explain { format, ref boards } => {
            read(console, &Flags::of_boards(boards), |console, sources| {
                explain::explain(console, sources, format)
            })
        }
        Command::Rate { format, ref boards } => {
            // A row has the solution beside its puzzle.
            let flags = Flags::of_boards(boards).without_solutions(format == RateFormat::Csv);
            read(console, &flags, |console, sources| rate::rate(console, sources, format))
        }
        Command::Generate(ref wanted) => generate::generate(console, wanted),
        Command::Completions { shell } => {
            // It would panic on a closed pipe, so it does not get to write by itself.
            let mut script = Vec::new();
            let name = env!("CARGO_PKG_NAME");
            clap_complete::generate(shell, &mut Arguments::command(), name, &mut script);
            io::stdout().write_all(&script)
        }
    }
}

/// Finds the sources, and runs a `command` on them that says whether it has met a board.
fn read(
    console: &mut Console,
    flags: &Flags,
    command: impl FnOnce(&mut Console, &[Source]) -> io::Result<bool>,
) -> io::Result<()> {
    let sources = match search::find_sources(console, flags) {
        Ok(sources) => sources,
        Err(error) => {
            console.fail(&error.to_string());
            return Ok(());
        }
    };
    let has_board = command(console, &sources)?;
    // Most commits have no puzzle in them.
    if !has_board && console.status == ExitStatus::Clean && !flags.only_included {
        console.fail(&format!("no board found. {}", search::advice(&flags.paths)));
    }
    Ok(())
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
