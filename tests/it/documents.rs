//! Keeping documents and their diagnostics in step with the client.

use serde_json::{Value, json};

use crate::client::*;
use crate::{TYPO, classic};

#[test]
fn a_diagnostic_has_its_code_source_range_and_related_copies() {
    let mut client = Client::with(
        json!({ "textDocument": { "publishDiagnostics": { "relatedInformation": true } } }),
    );
    let location = json!({ "uri": URI, "range": range((0, 0), (0, 1)) });
    let expected = json!({
        "range": range((2, 2), (2, 3)), "severity": 1, "code": "duplicate-digit", "source": "sudoku",
        "message": "Duplicate 8: also at r1c1 (box 1)",
        "relatedInformation": [{ "location": location, "message": "Another 8" }],
    });
    assert_eq!(client.open(TYPO)[1], expected);
}

#[test]
fn columns_count_in_the_negotiated_encoding() {
    let line = format!("# \u{2028}\u{c}\né e\u{301} 😀 │ 55{}", ".".repeat(79));
    for (encoding, column) in [("utf-8", 16), ("utf-16", 10), ("utf-32", 9)] {
        let mut client = Client::with(json!({ "general": { "positionEncodings": [encoding] } }));
        assert_eq!(starts(&client.open(&line)), [(1, column), (1, column + 1)]);
        assert_eq!(
            client.request("textDocument/hover", at(1, column + 1))["range"],
            range((1, column + 1), (1, column + 2))
        );
        assert_eq!(
            starts(&client.edit(range((1, column), (1, column + 3)), "6.6")),
            [(1, column), (1, column + 2)]
        );
    }
}

#[test]
fn mending_and_closing_publish_an_empty_list() {
    let mut client = Client::new();
    client.open(TYPO);
    assert!(client.edit(range((0, 0), (0, 1)), "5").is_empty());
    assert_eq!(client.edit(Value::Null, TYPO).len(), 3);
    client.send(&notification("textDocument/didClose", at(0, 0)));
    assert!(client.diagnostics().is_empty());
}

#[test]
fn documents_are_kept_apart_by_any_kind_of_uri() {
    let mut client = Client::new();
    client.open(&classic());
    for uri in ["untitled:Untitled-1", "file:///[x].sudoku", "file:///c%3A/x.sudoku", "file:///"] {
        client.send(&opening(uri, TYPO));
        let publication = client.publication();
        assert_eq!(
            (&publication["uri"], publication["diagnostics"].as_array().unwrap().len()),
            (&uri.into(), 3)
        );
    }
    assert!(client.edit(range((0, 2), (0, 3)), "4").is_empty());
}

#[test]
fn positions_past_the_end_are_clamped_in_edits_and_requests() {
    let mut client = Client::new();
    client.open(&TYPO.replace("..79\n", "..7"));
    assert_eq!(client.edit(range((99, 5), (8, 99)), "9").len(), 3);
    assert_eq!(client.edit(range((0, 0), (0, 4_000_000_000)), "53..7....").len(), 0);
    for method in crate::clients::REQUESTS {
        for params in [at(0, 999), at(999, 0), at(u32::MAX.into(), u32::MAX.into())] {
            assert!(client.response(method, params).get("error").is_none(), "{method}");
        }
    }
}

#[test]
fn a_burst_ends_right_with_every_request_answered_once_and_versions_in_order() {
    let rng = &mut fastrand::Rng::with_seed(5);
    let mut rows: Vec<String> = classic().lines().map(str::to_owned).collect();
    let mut messages = vec![opening(URI, &classic())];
    let mut expected = Vec::new();
    for version in 2..=5001 {
        let (row, column, digit) = (rng.u64(..9), rng.u64(..9), rng.char('1'..='9').to_string());
        let symbol = if version % 3 == 0 { digit.as_str() } else { "." };
        rows[row as usize].replace_range(column as usize..=column as usize, symbol);
        messages.push(change(version, range((row, column), (row, column + 1)), symbol));
        if version % 6 == 0 {
            let method =
                if version % 12 == 0 { "textDocument/hover" } else { "textDocument/codeAction" };
            messages.push(request(version, method, at(row, column)));
            expected.push((version, format!("{digit} at r{}c{}", row + 1, column + 1)));
        }
        if version % 30 == 0 {
            messages.push(notification("$/cancelRequest", json!({ "id": version })));
        }
    }
    let mut client = Client::new();
    client.write(&messages.iter().flat_map(frame).collect::<Vec<_>>());
    for (id, text) in expected {
        let answer = client.answer_to(id);
        let saw_the_edit =
            answer["result"].is_array() || answer["result"].to_string().contains(&text);
        assert!(saw_the_edit || id % 30 == 0 && answer["error"]["code"] == -32800, "{answer}");
    }
    client.close_input();
    client.status();

    let versions = client
        .unread
        .iter()
        .map(|message| message["params"]["version"].as_i64().unwrap())
        .collect::<Vec<_>>();
    assert!(versions.is_sorted_by(|a, b| a < b) && versions.last() == Some(&5001));
    assert_eq!(
        client.unread.last().unwrap()["params"]["diagnostics"],
        json!(Client::new().open(&rows.join("\n")))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_edits_or_with_closed_documents() {
    let mut client = Client::new();
    client.open(&classic());
    let mut sizes = Vec::new();
    for round in 0..100 {
        for count in 0..100 {
            let uri = format!("untitled:{round}-{count}");
            let close =
                notification("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
            client.write(&[frame(&opening(&uri, TYPO)), frame(&close)].concat());
        }
        let edits = [change(2, range((0, 0), (0, 0)), "\n"), change(2, range((0, 0), (1, 0)), "")];
        client.write(&edits.map(|edit| frame(&edit)).concat().repeat(500));
        client.request("textDocument/hover", at(0, 0));
        client.unread.clear();
        sizes.push(client.resident_kilobytes());
    }
    assert!(sizes[99] < sizes[9] + 1024, "{sizes:?}");
}

#[test]
fn a_uri_comes_back_as_the_client_wrote_it() {
    let mut client = Client::with(json!({
        "workspace": { "applyEdit": true },
        "textDocument": { "publishDiagnostics": { "relatedInformation": true } },
    }));
    for uri in ["file://", "file:///a é.sudoku", "file:/a/../b", "FILE:///\"\\", "no scheme"] {
        client.send(&opening(uri, TYPO));
        let publication = client.publication();
        assert_eq!(publication["uri"], uri);
        assert_eq!(publication["diagnostics"][0]["relatedInformation"][0]["location"]["uri"], uri);
        let mut params = at(0, 0);
        params["textDocument"]["uri"] = uri.into();
        assert_eq!(client.request("textDocument/definition", params.clone())[0]["uri"], uri);
        let command = client.request("textDocument/codeAction", params)[0].take();
        client.request("workspace/executeCommand", command);
        let applied = client.serve("workspace/applyEdit", json!({ "applied": true }));
        assert!(applied["edit"]["changes"][uri].is_array(), "{applied}");
    }
}

#[test]
fn a_byte_order_mark_takes_a_column_and_changes_nothing_else() {
    let mut client = Client::new();
    assert!(client.open("\u{feff}").is_empty());
    assert_eq!(starts(&client.open(&format!("\u{feff}{TYPO}"))), [(0, 1), (2, 2), (3, 0)]);
    assert_eq!(starts(&client.edit(range((0, 0), (0, 1)), ""))[0], (0, 0));
}

#[test]
fn a_host_document_gets_diagnostics_hover_fixes_hints_the_status_and_the_picture_and_nothing_else()
{
    let mut client = Client::new();
    for (language, uri, is_host) in [
        ("markdown", "untitled:1", true),
        ("plaintext", "file:///a b.md", true),
        ("sudoku", "file:///a.md", false),
        ("plaintext", "file:///a.txt", false),
    ] {
        client.send(&opening_as(language, uri, "Only prose."));
        assert_eq!(client.diagnostics().is_empty(), is_host, "{uri}");
    }
    client.send(&opening_as("markdown", URI, &format!("# Monday\n\n```\n{TYPO}```\n")));
    assert_eq!(starts(&client.diagnostics()), [(3, 0), (5, 2), (6, 0)]);
    let requests = crate::clients::REQUESTS.into_iter();
    let answered = requests.filter(|method| !client.request(method, at(3, 0)).is_null());
    assert_eq!(
        Vec::from_iter(answered),
        [
            "textDocument/hover",
            "textDocument/codeAction",
            "textDocument/inlayHint",
            "sudoku/picture",
            "sudoku/hint"
        ]
    );
}

#[test]
fn rewrites_stay_out_of_the_menu_of_a_problem_unless_they_are_asked_for() {
    let mut client = Client::new();
    let diagnostics = client.open(TYPO);
    let mut rewrites = |context: Value| {
        let mut params = at(0, 0);
        params["context"] = context;
        let actions = client.request("textDocument/codeAction", params);
        let titles = actions.as_array().unwrap().iter().map(|it| it["title"].as_str().unwrap());
        titles.filter(|title| title.starts_with("Rewrite as")).count()
    };
    assert_eq!(rewrites(json!({ "diagnostics": [] })), 6);
    assert_eq!(rewrites(json!({ "diagnostics": diagnostics })), 0);
    assert_eq!(rewrites(json!({ "diagnostics": diagnostics, "only": ["refactor"] })), 6);
}
