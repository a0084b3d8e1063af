//! A game through the protocol: lenses, the command behind them, and the pencil.

use serde_json::{Value, json};

use crate::classic;
use crate::client::*;

fn with(text: &str) -> Client {
    let window = json!({ "showDocument": { "support": true } });
    let mut client = Client::with(json!({ "workspace": { "applyEdit": true }, "window": window }));
    client.open(text);
    client
}

fn comment() -> String {
    format!("# sudoku: clues {}\n", classic().replace('\n', ""))
}

fn lenses(client: &mut Client) -> Vec<Value> {
    serde_json::from_value(client.request("textDocument/codeLens", at(0, 0))).unwrap()
}

#[test]
fn a_lens_above_the_frame_starts_a_game() {
    let mut client = with(&format!("Title\n---------\n\n{}", classic()));
    let [lens] = &lenses(&mut client)[..] else { panic!("one board has one lens") };
    assert_eq!(lens["range"], range((3, 0), (3, 0)));
    assert_eq!(
        client.request("workspace/executeCommand", lens["command"].clone()),
        "Start solving"
    );
    let asked = client.serve("workspace/applyEdit", json!({ "applied": true }));
    assert_eq!(asked["edit"]["changes"][URI][0]["newText"], comment());

    let shown = client.serve("window/showDocument", json!({ "success": true }));
    assert_eq!(shown["selection"], range((4, 2), (4, 2)));

    client.edit(range((3, 0), (3, 0)), &comment());
    let lenses = lenses(&mut client);
    let titles = lenses.iter().map(|lens| &lens["command"]["title"]);
    assert!(titles.eq(["Hint", "Start over", "Unlock the clues"].map(Value::from).iter()));
    client.request("workspace/executeCommand", lenses[1]["command"].clone());
    let message = client.wait_for(|it| it["method"] == "window/showMessage");
    assert_eq!(message["params"]["message"], "There are no entries or pencil marks to clear");
}

#[test]
fn a_list_of_boards_is_not_pushed_apart() {
    assert!(lenses(&mut with(&(classic().replace('\n', "") + "\n").repeat(3))).is_empty());
}

#[test]
fn a_hint_shows_a_wrong_entry_and_changes_nothing() {
    let mut client = with(&(comment() + &classic().replacen("53.", "531", 1)));
    let actions = client.request("textDocument/codeAction", at(9, 0));
    assert_eq!(actions[0]["title"], "Clear r1c3 (wrong entry)");
    assert_eq!(client.request("workspace/executeCommand", actions[1].clone()), Value::Null);
    let message = client.wait_for(|it| it["method"] == "window/showMessage");
    assert_eq!(message["params"]["message"], "Hint: your entry 1 at r1c3 is wrong");
    let shown = client.serve("window/showDocument", json!({ "success": true }));
    assert_eq!(shown["selection"], range((1, 2), (1, 2)));
}

#[test]
fn the_first_hint_shows_its_reasoning_and_the_second_places_the_digit() {
    let mut client = with(&(comment() + &classic() + "\n" + &comment() + &classic()));
    let shown = client.request("sudoku/hint", at(9, 0));
    assert!(shown["message"].as_str().unwrap().contains("In box 2, only r1c6 can hold 8."));
    assert_eq!((&shown["cell"], &shown["edit"]), (&range((1, 5), (1, 6)), &Value::Null));
    assert_eq!(shown["evidence"], json!([range((3, 2), (3, 3)), range((5, 3), (5, 4))]));

    let again = |client: &mut Client, line: u64| {
        let mut params = at(line, 0);
        params["state"] = shown["state"].clone();
        client.request("sudoku/hint", params)
    };
    let placed = again(&mut client, 1);
    assert_eq!(placed["edit"], json!({ "range": shown["cell"], "newText": "8" }));
    assert_eq!(
        (&placed["cursor"], &placed["message"]),
        (&shown["cursor"], &json!("Placed 8 at r1c6"))
    );

    // On another board, and after an edit, a hint is shown before it is taken.
    assert_eq!(again(&mut client, 12)["edit"], Value::Null);
    client.edit(range((9, 0), (9, 1)), "3");
    assert_eq!(again(&mut client, 1)["edit"], Value::Null);
}

fn with_literals(experimental: Value) -> Client {
    let literals = json!({ "codeAction": { "codeActionLiteralSupport": {} } });
    let window = json!({ "showDocument": { "support": true } });
    Client::with(
        json!({ "textDocument": literals, "window": window, "experimental": experimental }),
    )
}

#[test]
fn the_menu_s_hint_places_the_digit_unless_the_client_shows_hints_itself() {
    let first_action = |experimental: Value| {
        let mut client = with_literals(experimental);
        client.open(&(comment() + &classic()));
        client.request("textDocument/codeAction", at(1, 0))[0].clone()
    };
    assert_eq!(first_action(json!({}))["edit"]["changes"][URI][0]["newText"], "8");
    let own = first_action(json!({ "sudokuHint": true }));
    assert_eq!((&own["command"]["command"], &own["edit"]), (&json!("sudoku.hint"), &Value::Null));
}

#[test]
fn the_menu_s_start_takes_the_cursor_to_the_first_empty_cell() {
    let mut client = with_literals(json!({}));
    client.open(&classic());
    let start = client.request("textDocument/codeAction", at(0, 0))[1].clone();
    assert_eq!(start["edit"]["changes"][URI][0]["newText"], comment());
    client.request("workspace/executeCommand", start["command"].clone());
    let shown = client.serve("window/showDocument", json!({ "success": true }));
    assert_eq!(shown["selection"], range((1, 2), (1, 2)));
}

#[test]
fn a_client_that_asks_for_actions_by_itself_is_not_told_of_a_wrong_entry() {
    let mut client = with(&(comment() + &classic().replacen("53.", "531", 1)));
    let mut asked = |trigger_kind: u8| {
        let mut params = at(1, 2);
        params["context"] = json!({ "diagnostics": [], "triggerKind": trigger_kind });
        client.request("textDocument/codeAction", params)
    };
    assert_eq!(asked(1)[0]["title"], "Clear r1c3 (wrong entry)");
    assert_eq!(asked(2), json!([]));
}

#[test]
fn the_pencil_marks_a_cell_and_the_cursor_follows_it() {
    let mut client = with(&(comment() + &classic()));
    let mut params = at(1, 2);
    (params["keys"], params["pencil"]) = (json!(["4", "2", "1", "2"]), json!(true));
    let result = client.request("sudoku/keys", params.clone());
    assert!(result["edit"]["newText"].as_str().unwrap().starts_with("  3  14  .  7"), "{result}");
    let cell = json!({ "line": 1, "character": 6 });
    assert_eq!((&result["cursor"], &result["origin"]), (&cell, &cell));

    params["position"]["character"] = 0.into();
    let refused = client.request("sudoku/keys", params);
    assert_eq!((&refused["edit"], &refused["message"]), (&Value::Null, &json!("r1c1 is a clue")));
}

#[test]
fn an_action_in_a_document_that_is_not_open_says_so() {
    let mut client = with("");
    let arguments = json!(["untitled:notes.md", at(0, 0)["position"], "refactor.inline.hint"]);
    let command = json!({ "command": "sudoku.perform", "arguments": arguments });
    assert_eq!(client.request("workspace/executeCommand", command), Value::Null);
    let message = client.wait_for(|it| it["method"] == "window/showMessage");
    assert_eq!(message["params"]["message"], "Sudoku boards are not checked in this document");
}
