//! Each limit, at it and just past it, and inputs that are meant to hurt.

use serde_json::{Value, json};

use crate::client::*;
use crate::{TYPO, classic, one_line, run};

const MIB: usize = 1 << 20;

#[test]
fn a_line_over_the_limit_is_named_and_the_rest_is_checked() {
    let mut client = Client::new();
    for (length, first) in
        [(MIB, "duplicate-digit"), (MIB + 1, "too-large"), (5 * MIB, "too-large")]
    {
        let line = one_line(TYPO).replace('\n', " ") + &"z".repeat(length - 82);
        let text = format!("{line}\r\n{TYPO}");
        let checked = run("check --format json", text.as_str());
        assert_eq!(
            (checked.codes()[0].as_str(), &checked.json().last().unwrap()["line"]),
            (first, &5.into())
        );
        assert_eq!(codes(&client.open(&text)), checked.codes());
    }
}

#[test]
fn a_document_over_the_limit_is_named_until_an_edit_brings_it_back() {
    let mut client = Client::new();
    let diagnostics = client.open(&(TYPO.to_owned() + &"z".repeat(128 * MIB + 1 - TYPO.len())));
    assert_eq!(codes(&diagnostics), ["too-large"]);
    assert!(diagnostics[0]["message"].as_str().unwrap().contains("128 MiB"));
    assert_eq!(client.request("textDocument/hover", at(1, 0)), Value::Null);
    assert_eq!(codes(&client.edit(range((9, 0), (9, 1)), ""))[..3], ["duplicate-digit"; 3]);
}

#[test]
fn a_message_over_the_limit_is_named_and_skipped() {
    let mut client = Client::new();
    client.write(format!("Content-Length: {}\r\n\r\n", 256 * MIB + 1).as_bytes());
    assert!(
        client.answer_to(Value::Null)["error"]["message"].as_str().unwrap().contains("256 MiB")
    );
    (0..256).for_each(|_| client.write(&[b' '; MIB]));
    client.write(b" ");
    assert_eq!(client.open(TYPO).len(), 3);
}

#[test]
fn one_problem_past_the_limit_is_counted() {
    let pairs = format!("55{}\n", ".".repeat(79)).repeat(500);
    let mut client = Client::new();
    assert_eq!(codes(&client.open(&pairs)), ["duplicate-digit"; 1000]);
    assert_eq!(
        codes(&client.open(&(pairs + &".".repeat(80))))[999..],
        ["duplicate-digit", "too-many-problems"]
    );
}

#[test]
fn hostile_text_gets_a_clear_answer() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let binary: Vec<u8> =
        [0].into_iter().chain(std::iter::repeat_with(|| rng.u8(..))).take(MIB).collect();
    let ones = format!("{}\n", "1".repeat(81)).repeat(10_000);
    let mut client = Client::new();
    for (bytes, code) in [
        (binary, "no-board"),
        (vec![b'['; 1_000_000], "no-board"),
        (vec![b'1'; MIB], "unread-board"),
        (ones.into(), "duplicate-digit"),
    ] {
        assert_eq!(codes(&client.open(&String::from_utf8_lossy(&bytes)))[0], code);
        assert_eq!(run("check --format json", bytes).codes()[0], code);
        for method in crate::clients::REQUESTS {
            assert!(client.response(method, at(0, 3)).get("error").is_none(), "{method}");
        }
    }
}

#[test]
fn a_message_of_millions_of_values_is_refused_before_it_is_parsed() {
    let mut client = Client::new();
    let body = format!(r#"{{"method":"x","params":[{}0],"id":7}}"#, "0,".repeat(4_000_000));
    client.write(&raw_frame(body.as_bytes()));
    assert!(client.answer_to(7)["error"]["message"].as_str().unwrap().contains("4 million"));
    client.wait_for(|message| message["method"] == "window/showMessage");
    // Commas within a text are not values.
    let text = format!("{TYPO}{}", format!("\n# \"\\{}", ",".repeat(MIB / 2)).repeat(9));
    assert_eq!(client.open(&text).len(), 3);
}

#[test]
fn a_large_document_s_messages_stay_in_order() {
    let mut client = Client::new();
    let text = one_line(&classic()).repeat(20_000);
    let messages = [
        opening(URI, &text),
        change(2, range((19_999, 0), (19_999, 1)), "8"),
        request(7, "textDocument/hover", at(19_999, 0)),
        change(3, range((0, 0), (0, 0)), &text),
        change(4, range((0, 0), (0, 1)), "8"),
        request(8, "shutdown", Value::Null),
    ];
    client.write(&messages.map(|message| frame(&message)).concat());
    client.close_input();
    assert_eq!(client.status(), 0);
    assert!(client.answer_to(7)["result"].to_string().contains("8 at r1c1"));
    let published = [(); 4].map(|()| client.publication());
    let found =
        published.map(|it| json!([it["version"], it["diagnostics"].as_array().unwrap().len()]));
    assert_eq!(json!(found), json!([[1, 0], [2, 3], [3, 3], [4, 6]]));
}

#[test]
fn a_row_above_touching_boards_ends_as_a_fresh_open_does() {
    let (text, row) = (classic().repeat(3000), "53..7....\n");
    let fresh = Client::new().open(&format!("{row}{text}"));
    let mut client = Client::new();
    client.open(&text);
    client.send(&change(2, range((0, 0), (0, 0)), row));
    client.wait_for(|message| message["params"]["diagnostics"] == json!(fresh));
    client.send(&change(3, range((0, 0), (1, 0)), ""));
    let mended = client.wait_for(|message| message["params"]["version"] == 3);
    assert_eq!(mended["params"]["diagnostics"], json!([]));
}

#[test]
fn stale_publications_of_many_problems_are_not_sent() {
    let mut client = Client::initialize(json!({ "initializationOptions": { "maxProblems": 0 } }));
    client.open(&format!("55{}\n", ".".repeat(79)).repeat(5000));
    let edits = (2..=12).map(|version| change(version, range((0, 0), (0, 1)), "5"));
    client.write(&edits.flat_map(|edit| frame(&edit)).collect::<Vec<_>>());
    client.wait_for(|message| message["params"]["version"] == 12);
    assert!(client.unread.len() < 3, "{} were sent", client.unread.len());
}

fn asking_for_lines(from: u64, to: u64) -> Value {
    json!({ "textDocument": { "uri": URI }, "range": range((from, 0), (to, 0)) })
}

fn last_coloured_line(tokens: &Value) -> u64 {
    tokens["data"].as_array().unwrap().iter().step_by(5).filter_map(Value::as_u64).sum()
}

#[test]
fn thousands_of_boards_all_get_statuses_and_colours() {
    let text = one_line(&classic()).repeat(5000);
    let mut client = Client::new();
    client.open(&text);
    let hints = client.request("textDocument/inlayHint", asking_for_lines(0, 5000));
    assert_eq!(hints[4999]["position"]["line"], 4999);
    let tokens = client.request("textDocument/semanticTokens/full", at(0, 0));
    assert_eq!(last_coloured_line(&tokens), 4999);
}

#[test]
fn a_client_that_can_ask_by_range_is_never_given_some_colours_as_all() {
    let mut client = Client::with(json!({
        "textDocument": { "semanticTokens": { "requests": { "range": true, "full": true } } },
        "workspace": { "semanticTokens": { "refreshSupport": true } },
    }));
    assert!(client.initialized["capabilities"]["semanticTokensProvider"].get("full").is_none());
    let line = one_line(&classic());
    client.open(&line);
    // Neovim asks for all even so.
    assert!(client.request("textDocument/semanticTokens/full", at(0, 0)).is_object());
    client.edit(range((0, 0), (0, 0)), &line.repeat(5000));
    assert_eq!(client.request("textDocument/semanticTokens/full", at(0, 0)), Value::Null);
    client.serve("workspace/semanticTokens/refresh", Value::Null);
    let tokens = client.request("textDocument/semanticTokens/range", asking_for_lines(4990, 5001));
    assert_eq!(last_coloured_line(&tokens), 5000);
}

#[test]
fn past_the_limit_statuses_follow_the_user() {
    let mut client =
        Client::with(json!({ "workspace": { "inlayHint": { "refreshSupport": true } } }));
    client.open(&one_line(TYPO).replace('\n', " # sudoku: ignore\n").repeat(15_000));
    let lines = |client: &mut Client| {
        let hints = client.request("textDocument/inlayHint", asking_for_lines(0, 15_000));
        json!([hints[0]["position"]["line"], hints.as_array().unwrap().len()])
    };
    assert_eq!(lines(&mut client), json!([0, 10_000]));
    client.request("textDocument/semanticTokens/range", asking_for_lines(14_000, 14_050));
    client.serve("workspace/inlayHint/refresh", Value::Null);
    assert_eq!(lines(&mut client), json!([5000, 10_000]));
}
