//! A small LSP client for the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

pub const URI: &str = "file:///board.sudoku";

pub struct Client {
    child: Child,
    stdin: Option<ChildStdin>,
    incoming: Receiver<Value>,
    /// Messages that came while another was awaited.
    pub unread: Vec<Value>,
    pub initialized: Value,
    next_id: u64,
}

pub fn server() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-lsp"));
    command.env_remove("SUDOKU_LSP_LOG").stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

pub fn frame(message: &Value) -> Vec<u8> {
    raw_frame(message.to_string().as_bytes())
}

pub fn raw_frame(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

pub fn notification(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}

pub fn request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id.into(), "method": method, "params": params })
}

pub fn range(from: (u64, u64), to: (u64, u64)) -> Value {
    json!({ "start": { "line": from.0, "character": from.1 }, "end": { "line": to.0, "character": to.1 } })
}

/// Parameters that suit every request about a place in the document.
pub fn at(line: u64, character: u64) -> Value {
    json!({
        "textDocument": { "uri": URI },
        "position": { "line": line, "character": character },
        "range": range((line, character), (line, character)),
        "context": { "diagnostics": [], "triggerKind": 1 },
        "options": { "tabSize": 2, "insertSpaces": true },
        "ch": "4",
    })
}

pub fn change(version: i64, range: Value, text: &str) -> Value {
    let document = json!({ "uri": URI, "version": version });
    notification(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": text }] }),
    )
}

pub fn opening(uri: &str, text: &str) -> Value {
    opening_as("sudoku", uri, text)
}

pub fn opening_as(language: &str, uri: &str, text: &str) -> Value {
    let document = json!({ "uri": uri, "languageId": language, "version": 1, "text": text });
    notification("textDocument/didOpen", json!({ "textDocument": document }))
}

pub fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

/// The line and the character at which each diagnostic starts.
pub fn starts(diagnostics: &[Value]) -> Vec<(u64, u64)> {
    let start = |diagnostic: &Value, key: &str| diagnostic["range"]["start"][key].as_u64().unwrap();
    diagnostics
        .iter()
        .map(|diagnostic| (start(diagnostic, "line"), start(diagnostic, "character")))
        .collect()
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let mut body =
        vec![0; header.strip_prefix("Content-Length: ")?.trim().parse::<usize>().ok()? + 2];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

impl Client {
    pub fn spawn() -> Client {
        Client::spawn_as(&mut server())
    }

    pub fn spawn_as(command: &mut Command) -> Client {
        let mut child = command.spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let (sender, incoming) = channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|m| sender.send(m))
        });
        Client {
            stdin: child.stdin.take(),
            child,
            incoming,
            unread: Vec::new(),
            initialized: Value::Null,
            next_id: 0,
        }
    }

    pub fn initialize(params: Value) -> Client {
        let mut client = Client::spawn();
        client.initialized = client.request("initialize", params);
        client.send(&notification("initialized", json!({})));
        client
    }

    pub fn with(capabilities: Value) -> Client {
        Client::initialize(json!({ "capabilities": capabilities }))
    }

    pub fn new() -> Client {
        Client::with(
            json!({ "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } } }),
        )
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, message: &Value) {
        self.write(&frame(message));
    }

    /// The first message that is `wanted`. The time limit only keeps a failure from hanging.
    pub fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&wanted) {
            return self.unread.remove(index);
        }
        loop {
            let message = self.incoming.recv_timeout(Duration::from_secs(120)).expect("no answer");
            if wanted(&message) {
                return message;
            }
            self.unread.push(message);
        }
    }

    pub fn answer_to(&mut self, id: impl Into<Value>) -> Value {
        let id = id.into();
        self.wait_for(|message| message.get("id") == Some(&id) && message.get("method").is_none())
    }

    pub fn response(&mut self, method: &str, params: Value) -> Value {
        self.next_id += 1;
        self.send(&request(self.next_id, method, params));
        self.answer_to(self.next_id)
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let response = self.response(method, params);
        response.get("result").unwrap_or_else(|| panic!("{method}: {response}")).clone()
    }

    /// Waits for a request from the server, answers it, and gives its parameters.
    pub fn serve(&mut self, method: &str, result: Value) -> Value {
        let request = self.wait_for(|message| message["method"] == method);
        self.send(&json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }));
        request["params"].clone()
    }

    pub fn publication(&mut self) -> Value {
        let mut message =
            self.wait_for(|message| message["method"] == "textDocument/publishDiagnostics");
        assert!(message["params"]["version"].is_i64());
        message["params"].take()
    }

    pub fn diagnostics(&mut self) -> Vec<Value> {
        serde_json::from_value(self.publication()["diagnostics"].take()).unwrap()
    }

    /// Passes over publications until one has diagnostics with just these codes, each once or more.
    pub fn diagnostics_with(&mut self, expected: &[&str]) -> Vec<Value> {
        loop {
            let diagnostics = self.diagnostics();
            let mut found = codes(&diagnostics);
            found.dedup();
            if found == expected {
                return diagnostics;
            }
        }
    }

    pub fn open(&mut self, text: &str) -> Vec<Value> {
        self.send(&opening(URI, text));
        self.diagnostics()
    }

    pub fn edit(&mut self, range: Value, text: &str) -> Vec<Value> {
        self.send(&change(2, range, text));
        self.diagnostics()
    }

    #[cfg(target_os = "linux")]
    pub fn has_thread(&self, name: &str) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let mut names =
            threads.flatten().flat_map(|it| std::fs::read_to_string(it.path().join("comm")));
        names.any(|own| own.trim() == name)
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Waits for the server to end, and gives its status. Its last messages are then in `unread`.
    pub fn status(&mut self) -> i32 {
        self.unread.extend(self.incoming.iter());
        self.child.wait().unwrap().code().unwrap()
    }

    /// Ends a server whose standard error is piped, and gives what it wrote there.
    pub fn log(mut self) -> String {
        self.close_input();
        std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap()
    }

    #[cfg(target_os = "linux")]
    pub fn resident_kilobytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
