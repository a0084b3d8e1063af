//! Drives a language server over its standard input and output, and times it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub struct Server {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: String,
    version: u32,
    /// From the launch to the reply to `initialize`.
    pub startup: Duration,
    _folder: tempfile::TempDir,
}

impl Server {
    /// Starts it in an empty folder, for a document with the given extension.
    pub fn start(command: &mut Command, extension: &str) -> Server {
        let folder = tempfile::tempdir().expect("a temporary folder can be made");
        let root = format!("file://{}", folder.path().display());
        command
            .current_dir(&folder)
            // Cargo's own library folders would slow the launch of either server.
            .env_remove("LD_LIBRARY_PATH")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let launch = Instant::now();
        let mut child =
            command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let uri = format!("{root}/bench.{extension}");
        let mut server = Server {
            child,
            input,
            output: BufReader::new(output),
            uri,
            version: 0,
            startup: Duration::ZERO,
            _folder: folder,
        };

        let params = json!({ "rootUri": root, "capabilities": {} });
        server.exchange(
            &json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params }),
            "\"capabilities\"",
        );
        server.startup = launch.elapsed();
        server.send(&notification("initialized", json!({})));
        server
    }

    pub fn open(&mut self, text: &str) -> Duration {
        self.exchange(&opening(&self.uri, text), "publishDiagnostics")
    }

    pub fn configure(&mut self, settings: Value) {
        let params = json!({ "settings": { "sudoku": settings } });
        self.send(&notification("workspace/didChangeConfiguration", params));
    }

    /// Opens another document, and times a mistake in this one meanwhile.
    pub fn type_while_opening(&mut self, text: &str) -> Duration {
        self.send(&opening("untitled:other", text));
        let start = Instant::now();
        let edit = self.next_change((0, 0), (0, 1), "2");
        self.send(&edit);
        let mut is_open = false;
        while self.receive().contains("untitled:other") {
            is_open = true;
        }
        let time = start.elapsed();
        if !is_open {
            self.wait_for("untitled:other");
        }
        time
    }

    /// Sends so many edits at once, and waits for the diagnostics of the last.
    pub fn burst(&mut self, edits: usize) -> Duration {
        let start = Instant::now();
        for _ in 0..edits {
            let edit = self.next_change((0, 0), (0, 1), "2");
            self.send(&edit);
        }
        self.wait_for(&format!("\"version\":{}}}", self.version));
        start.elapsed()
    }

    /// Times requests about the document, one after the other, with the cursor in its first line.
    pub fn ask(&mut self, methods: &[&str], column: usize) -> Duration {
        let at = |line: usize, character: usize| json!({ "line": line, "character": character });
        let params = json!({
            "textDocument": { "uri": self.uri },
            "position": at(0, column),
            "range": { "start": at(0, 0), "end": at(60, 0) },
            "ch": "5",
            "options": { "tabSize": 2, "insertSpaces": true },
        });
        let ask = |method: &&str| {
            let method = format!("textDocument/{method}");
            let request = json!({ "jsonrpc": "2.0", "id": 2, "method": method, "params": params });
            self.exchange(&request, "\"result\"")
        };
        methods.iter().map(ask).sum()
    }

    /// Types a mistake over the first character of a line and mends it. Gives the mean of the two.
    pub fn type_at(&mut self, line: usize) -> Duration {
        let mended = if self.uri.ends_with(".py") { "a" } else { "." };
        (self.change((line, 0), (line, 1), "2") + self.change((line, 0), (line, 1), mended)) / 2
    }

    /// Adds an empty line and takes it away. Gives the mean of the two.
    pub fn add_line_at(&mut self, line: usize) -> Duration {
        (self.change((line, 0), (line, 0), "\n") + self.change((line, 0), (line + 1, 0), "")) / 2
    }

    pub fn resident(&self) -> Option<usize> {
        kilobytes(self.child.id(), "VmRSS")
    }

    /// The time until the first diagnostics of the new version.
    pub fn change(&mut self, from: (usize, usize), to: (usize, usize), text: &str) -> Duration {
        let change = self.next_change(from, to, text);
        self.exchange(&change, "publishDiagnostics")
    }

    fn next_change(&mut self, from: (usize, usize), to: (usize, usize), text: &str) -> Value {
        self.version += 1;
        let [start, end] =
            [from, to].map(|(line, character)| json!({ "line": line, "character": character }));
        let changes = [json!({ "range": { "start": start, "end": end }, "text": text })];
        let document = json!({ "uri": self.uri, "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        notification("textDocument/didChange", params)
    }

    /// The time from sending `message` until one that holds `awaited` has been read.
    fn exchange(&mut self, message: &Value, awaited: &str) -> Duration {
        let bytes = frame(message);
        let start = Instant::now();
        self.input.write_all(&bytes).expect("the server reads");
        self.wait_for(awaited);
        start.elapsed()
    }

    fn send(&mut self, message: &Value) {
        self.input.write_all(&frame(message)).expect("the server reads");
    }

    fn wait_for(&mut self, awaited: &str) {
        while !self.receive().contains(awaited) {}
    }

    fn receive(&mut self) -> String {
        let headers =
            (&mut self.output).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let length =
            headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last();
        let mut body = String::new();
        (&mut self.output)
            .take(length.expect("the server answers"))
            .read_to_string(&mut body)
            .expect("the answer is text");
        body
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn notification(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}

fn opening(uri: &str, text: &str) -> Value {
    let document = json!({ "uri": uri, "languageId": "", "version": 0, "text": text });
    notification("textDocument/didOpen", json!({ "textDocument": document }))
}

fn frame(message: &Value) -> Vec<u8> {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

/// One of Linux's figures for the memory of a running process.
pub fn kilobytes(process: u32, figure: &str) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find(|line| line.starts_with(figure))?.split_whitespace().nth(1)?.parse().ok()
}
