//! The command line: arguments, files, terminal output and the exit status.

mod boards;
mod check;
mod console;
mod full;
mod pieces;
mod pipeline;
mod report;
mod scan;
mod site;
mod walk;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum};

use crate::analysis::diagnostics::Require;
use crate::server;
use crate::syntax::Layout;
use boards::ExplainFormat;
use console::{Console, Status};
use report::Format;

/// A language server and checker for sudoku boards written as text.
///
/// Without a command, it serves LSP on standard input and output. The exit status of a command is 0 if
/// all is well, 1 if the input has findings, and 2 if it could not run.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Serve LSP on standard input and output (the default)
    #[arg(long)]
    stdio: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Report duplicates and malformed boards
    Check {
        /// Files, `-` for standard input, or folders to search for .sudoku, .sdk, .sdm and .sdx files
        #[arg(value_name = "PATH", default_value = ".")]
        paths: Vec<PathBuf>,
        /// How to print the findings
        #[arg(long, value_enum, default_value = "full")]
        format: Format,
        /// Also warn of boards with no solution, or with other than exactly one
        #[arg(long, value_parser = requirements())]
        require: Option<Require>,
        /// Print at most this many findings, or all for 0
        #[arg(long, value_name = "N", default_value_t = 1000)]
        max_problems: usize,
    },
    /// Print the boards in another layout
    Convert {
        /// The layout to print
        #[arg(long)]
        to: Layout,
        /// A file, or `-` for standard input
        path: PathBuf,
    },
    /// Print each board's solution, and whether it is the only one
    Solve {
        /// A file, or `-` for standard input
        path: PathBuf,
    },
    /// Print the deductions that solve each board, and its rating
    Explain {
        /// How to print the deductions
        #[arg(long, value_enum, default_value = "text")]
        format: ExplainFormat,
        /// A file, or `-` for standard input
        path: PathBuf,
    },
}

fn requirements() -> impl TypedValueParser<Value = Require> {
    PossibleValuesParser::new(["solvable", "unique"])
        .map(|name| Require::from_name(&name).unwrap_or_default())
}

impl ValueEnum for Layout {
    fn value_variants<'a>() -> &'a [Layout] {
        &Layout::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.description()))
    }
}

/// The binary's entry point. It is no part of the library's interface.
pub fn run() -> ExitCode {
    crate::log::start();
    // An editor waits for the server to start, and has no use for the argument parser.
    if std::env::args_os().skip(1).all(|argument| argument == "--stdio") {
        return serve();
    }
    let Some(command) = Arguments::parse().command else { return serve() };
    let mut console = Console::new();
    let outcome = match command {
        Command::Check { paths, format, require, max_problems } => {
            let limit = if max_problems == 0 { usize::MAX } else { max_problems };
            check::check(&mut console, &paths, format, require.unwrap_or_default(), limit)
        }
        Command::Convert { to, path } => boards::convert(&mut console, path, to),
        Command::Solve { path } => boards::solve(&mut console, path),
        Command::Explain { format, path } => boards::explain(&mut console, path, format),
    };
    // A reader that has seen enough, such as `head`, is no failure.
    if let Err(error) = outcome.and_then(|()| console.finish())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        console.fail(&format!("cannot write the output: {error}"));
    }
    ExitCode::from(console.status as u8)
}

fn serve() -> ExitCode {
    if io::stdin().is_terminal() {
        _ = writeln!(
            io::stderr(),
            "sudoku-lsp is waiting for an editor to send LSP messages on standard input.\n\
             To check files instead, press Ctrl+C and run `sudoku-lsp check PATH`."
        );
    }
    server::serve().unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: cannot start the server: {error}");
        ExitCode::from(Status::Failed as u8)
    })
}
