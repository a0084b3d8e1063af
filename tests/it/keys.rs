//! The requests beyond LSP, and what completion gives clients.

use serde_json::{Value, json};

use crate::classic;
use crate::client::*;

fn keys(line: u64, character: u64, keys: Value) -> Value {
    let mut params = at(line, character);
    params["keys"] = keys;
    params
}

fn on_classic() -> Client {
    let mut client = Client::new();
    client.open(&classic());
    client
}

#[test]
fn a_key_gives_an_edit_the_cursor_and_a_state_for_the_next() {
    let mut client = on_classic();
    assert_eq!(client.initialized["capabilities"]["experimental"]["sudokuKeys"], true);
    let typed = client.request("sudoku/keys", keys(0, 8, json!(["2"])));
    assert_eq!(typed["edit"], json!({ "range": range((0, 8), (0, 9)), "newText": "2" }));
    assert_eq!(typed["cursor"], json!({ "line": 1, "character": 0 }));

    let mut enter = keys(1, 0, json!(["\n"]));
    assert_eq!(client.request("sudoku/keys", enter.clone())["edit"]["newText"], "\n");
    enter["state"] = typed["state"].clone();
    let stayed = client.request("sudoku/keys", enter);
    assert_eq!((&stayed["edit"], &stayed["cursor"]), (&Value::Null, &typed["cursor"]));

    assert_eq!(client.request("sudoku/keys", keys(9, 0, json!(["2"]))), Value::Null);
    let cell = client.request("sudoku/cell", at(1, 9));
    assert_eq!(cell, json!({ "name": "r2c9", "range": range((1, 8), (1, 9)) }));
    client.edit(range((1, 1), (1, 2)), "q");
    assert_eq!(client.request("sudoku/cell", at(1, 9))["plain"], true);
}

#[test]
fn keys_are_only_for_the_version_that_they_name() {
    let mut client = on_classic();
    client.edit(range((0, 2), (0, 3)), "4");
    let mut params = keys(0, 3, json!(["6"]));
    params["textDocument"]["version"] = 1.into();
    assert_eq!(client.response("sudoku/keys", params.clone())["error"]["code"], -32801);
    params["textDocument"]["version"] = 2.into();
    assert_eq!(client.request("sudoku/keys", params)["edit"]["newText"], "6");
}

#[test]
fn an_arrow_moves_by_a_cell_on_a_board_and_by_a_character_in_text() {
    let mut client = Client::new();
    client.open("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\nA note");
    let mut moved = |line: u64| {
        let result = client.request("sudoku/keys", keys(line, 0, json!(["ArrowRight"])));
        json!([result["cursor"]["character"], result["plain"]])
    };
    assert_eq!(moved(0), json!([2, false]));
    assert_eq!(moved(4), json!([1, true]));
}

#[test]
fn bad_keys_are_refused_and_places_past_the_end_are_clamped() {
    let mut client = on_classic();
    for bad in [json!(["F13"]), json!([""]), json!([7]), json!(vec!["1"; 5000])] {
        assert_eq!(client.response("sudoku/keys", keys(0, 0, bad))["error"]["code"], -32602);
    }
    let mut params =
        keys(99, 99, json!(["Delete", "ArrowDown", { "line": 0, "character": 99 }, "1"]));
    params["state"] = "?".repeat(3).into();
    assert_eq!(client.request("sudoku/keys", params)["cursor"]["line"], 1);
}

#[test]
fn without_type_over_keys_are_plain_for_every_client() {
    let options = json!({ "capabilities": {}, "initializationOptions": { "typeOver": false } });
    let mut client = Client::initialize(options);
    client.open(&classic());
    assert_eq!(client.request("sudoku/keys", keys(0, 2, json!(["4"]))), Value::Null);
    client.edit(range((0, 2), (0, 2)), "4");
    assert_eq!(client.request("textDocument/onTypeFormatting", at(0, 3)), Value::Null);
}

#[test]
fn an_empty_board_is_a_snippet_only_for_clients_that_take_them() {
    for takes_snippets in [false, true] {
        let item = json!({ "completionItem": { "snippetSupport": takes_snippets } });
        let mut client = Client::with(json!({ "textDocument": { "completion": item } }));
        client.open("");
        let first = &client.request("textDocument/completion", at(0, 0))[0];
        let text = first["textEdit"]["newText"].as_str().unwrap();
        assert_eq!(text.contains("+\n| $0. . . |"), takes_snippets);
        assert_eq!(first["insertTextFormat"] == 2, takes_snippets);
    }
}
