//! Tests of the library's public face and of the real binary, in one crate so that it links once.

mod agreement;
mod boards;
mod check;
mod claims;
mod client;
mod clients;
mod commands;
mod documents;
mod encodings;
mod equivalence;
mod games;
mod keys;
mod limits;
mod making;
mod project;
mod protocol;
mod rating;
mod round_trip;
mod search;
mod sets;
mod settings;

use std::process::{Child, Command, Stdio};

const TYPO: &str = include_str!("../../examples/typo.sudoku");

fn classic() -> String {
    TYPO.replacen('8', "5", 1)
}

fn one_line(rows: &str) -> String {
    rows.replace('\n', "") + "\n"
}

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

fn command() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_sudoku-lsp"));
    command.env_remove("CLICOLOR_FORCE").env_remove("GITHUB_WORKSPACE");
    command
}

fn output_of(command: &mut assert_cmd::Command) -> Output {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Runs the binary on `input` as its standard input.
fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Output {
    output_of(command().args(arguments.split(' ')).arg("-").write_stdin(input))
}

fn start_with_closed_output(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-lsp"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    child
}

impl Output {
    fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn codes(&self) -> Vec<String> {
        self.json().iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
    }
}
