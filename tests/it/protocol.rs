//! The life cycle, and clients that get the protocol wrong.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::TYPO;
use crate::client::*;

fn exit() -> Value {
    json!({ "jsonrpc": "2.0", "method": "exit" })
}

#[test]
fn exit_ends_the_server_with_a_status_that_tells_of_shutdown() {
    for params in [Value::Null, json!({})] {
        let mut client = Client::new();
        assert_eq!(client.request("shutdown", params), Value::Null);
        client.send(&exit());
        assert_eq!(client.status(), 0);
    }
    let mut client = Client::new();
    client.send(&exit());
    assert_eq!(client.status(), 1);
}

#[test]
fn the_end_of_the_input_ends_it_after_the_last_answers() {
    let mut client = Client::new();
    client.write(
        &[
            opening(URI, TYPO),
            request("a", "textDocument/hover", at(0, 0)),
            request("b", "shutdown", Value::Null),
        ]
        .map(|m| frame(&m))
        .concat(),
    );
    client.close_input();
    assert_eq!(client.status(), 0);
    assert!(client.answer_to("a")["result"].is_object());
}

#[test]
fn a_closed_output_is_no_crash() {
    let mut child = crate::start_with_closed_output(&["--stdio"]);
    let messages = [request(1, "initialize", json!({})), request(2, "shutdown", Value::Null)];
    child.stdin.take().unwrap().write_all(&messages.map(|m| frame(&m)).concat()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_bad_frame_gets_an_error_and_the_next_is_served() {
    let bad: [&[u8]; 7] = [
        b"Content-Length: 5\r\n\r\n{nope",
        b"Content-Length: 3\r\n\r\n{\"too\": \"short\"}",
        b"Content-Length: 7\r\n\r\n{}",
        b"Content-Length: 99999\r\n\r\n{}",
        b"Content-Length: 99999999999999999999999\r\n\r\n{}",
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Type: text\r\n\r\n",
    ];
    let mut client = Client::new();
    for bytes in bad {
        client.write(bytes);
        assert_eq!(client.open(TYPO).len(), 3);
        assert_eq!(
            client.answer_to(Value::Null)["error"]["code"],
            -32700,
            "{}",
            bytes.escape_ascii()
        );
    }
    client.write(&raw_frame(b"[1]"));
    assert_eq!(client.answer_to(Value::Null)["error"]["code"], -32600);
}

#[test]
fn bad_text_and_a_lower_case_header_still_deliver_the_document() {
    let message = opening(URI, &format!("# HERE\n{TYPO}")).to_string();
    let (before, after) = message.split_once("HERE").unwrap();
    let mut client = Client::new();
    for odd in [&b"\xff\xfe"[..], br"\ud83d \ude00 \ud83d\ude00 \\ud83d"] {
        let mut bytes = raw_frame(&[before.as_bytes(), odd, after.as_bytes()].concat());
        bytes[..14].make_ascii_lowercase();
        client.write(&bytes);
        assert_eq!(starts(&client.diagnostics()), [(1, 0), (3, 2), (4, 0)]);
    }
}

#[test]
fn unknown_and_ill_formed_requests_are_answered() {
    let mut client = Client::spawn();
    assert_eq!(client.response("textDocument/hover", at(0, 0))["error"]["code"], -32002);
    client.request("initialize", json!({}));
    for method in ["$/unknown", "unknown"] {
        assert_eq!(client.response(method, json!({}))["error"]["code"], -32601);
    }
    assert_eq!(client.response("textDocument/hover", json!({}))["error"]["code"], -32602);
    assert_eq!(client.request("textDocument/hover", at(0, 0)), Value::Null);
}

#[test]
fn initialize_takes_what_it_understands_of_odd_parameters() {
    let capabilities = json!({
        "workspace": [],
        "general": { "positionEncodings": ["utf-7", "utf-32"] },
        "textDocument": { "hover": { "contentFormat": ["html", "markdown"] } },
    });
    let mut client =
        Client::initialize(json!({ "rootUri": "", "trace": "loud", "capabilities": capabilities }));
    assert_eq!(client.initialized["capabilities"]["positionEncoding"], "utf-32");
    assert!(client.initialized["capabilities"].get("diagnosticProvider").is_none());
    client.open(TYPO);
    assert_eq!(client.request("textDocument/hover", at(0, 0))["contents"]["kind"], "markdown");
}

#[test]
fn a_slow_request_can_be_cancelled_and_delays_no_edit() {
    let mut client = Client::new();
    client.open(&format!("{}\n", TYPO.replacen("83", "5 3", 1)).repeat(20_000));
    // A cancellation would overtake a request that still waits behind the opening.
    client.request("textDocument/hover", at(0, 0));
    let cancel = notification("$/cancelRequest", json!({ "id": "slow" }));
    let formatting = |id: &str| frame(&request(id, "textDocument/formatting", at(0, 0)));
    client.write(&[formatting("slow"), frame(&cancel)].concat());
    assert_eq!(client.answer_to("slow")["error"]["code"], -32800);
    // An edit ends a request too, so beside a cancellation either could come first.
    client.write(&[formatting("next"), frame(&change(2, range((0, 0), (0, 1)), "8"))].concat());
    assert_eq!(client.diagnostics().len(), 3);
}

#[test]
fn formatting_stops_once_its_document_is_edited_or_closed() {
    let close = notification("textDocument/didClose", at(0, 0));
    for message in [change(2, range((0, 0), (0, 1)), "8"), close] {
        let mut client = Client::new();
        client.open(&format!("{}\n", TYPO.replacen("83", "5 3", 1)).repeat(20_000));
        let formatting = request("slow", "textDocument/formatting", at(0, 0));
        client.write(&[frame(&formatting), frame(&message)].concat());
        assert_eq!(client.answer_to("slow")["error"]["code"], -32801);
    }
}

#[test]
fn an_unanswered_request_to_the_client_holds_up_nothing() {
    let mut client = Client::with(json!({ "workspace": { "configuration": true } }));
    client.open(TYPO);
    for version in 2..=500 {
        client.send(&notification("workspace/didChangeConfiguration", json!({ "settings": null })));
        client.send(&change(version, range((0, 0), (0, 1)), "5"));
    }
    assert_eq!(
        client.wait_for(|message| message["params"]["version"] == 500)["params"]["diagnostics"],
        json!([])
    );
}

#[test]
fn exit_ends_the_server_even_if_nobody_reads_its_output() {
    let mut child = server().spawn().unwrap();
    let messages = [
        request(1, "initialize", json!({})),
        opening(URI, &format!("{}\n", "1".repeat(81)).repeat(20)),
        request(2, "shutdown", Value::Null),
        exit(),
    ];
    let mut input = child.stdin.take().unwrap();
    input.write_all(&messages.map(|m| frame(&m)).concat()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[cfg(unix)]
#[test]
fn the_server_ends_when_the_client_s_process_does() {
    let mut editor = server().spawn().unwrap();
    let mut client = Client::spawn_as(server().arg(format!("--clientProcessId={}", editor.id())));
    client.request("initialize", json!({}));
    assert_eq!(client.open(TYPO).len(), 3);
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(client.status(), 1);
}

#[cfg(unix)]
#[test]
fn the_process_that_initialize_names_is_watched_if_it_can_be_seen() {
    let mut editor = server().spawn().unwrap();
    let mut client = Client::initialize(json!({ "processId": editor.id() }));
    assert_eq!(client.open(TYPO).len(), 3);
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(client.status(), 1);

    // As from within a container.
    let mut client = Client::initialize(json!({ "processId": editor.id() }));
    assert_eq!(client.open(TYPO).len(), 3);
    client.request("shutdown", Value::Null);
    client.send(&exit());
    assert_eq!(client.status(), 0);
}

#[test]
fn the_log_names_dropped_messages_and_wrong_settings_and_never_fills_its_pipe() {
    let mut client = Client::spawn_as(server().stderr(Stdio::piped()));
    let settings = json!({ "requier": "unique", "showStatus": "no", "server": { "path": "" } });
    client.request("initialize", json!({ "initializationOptions": settings }));
    client.send(&change(2, range((0, 0), (0, 0)), "5"));
    client.send(&notification("textDocument/didOpen", json!({ "textDocument": { "uri": URI } })));
    client.write(&raw_frame(b"{nope").repeat(5000));
    assert_eq!(client.open(TYPO).len(), 3);
    let log = client.log();
    let expected = [
        r#"sudoku.requier is ignored. Did you mean "require"?"#,
        "sudoku.showStatus is ignored. Expected true or false",
        "Dropped a change to file:///board.sudoku: not open",
        "Dropped textDocument/didOpen",
        "Dropped a message: The message is not JSON",
    ];
    assert!(expected.iter().all(|part| log.contains(part)) && !log.contains("server"), "{log}");
}
