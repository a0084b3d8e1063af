//! Every feature with what each editor declares, and with nothing declared.

use serde_json::{Value, json};

use crate::TYPO;
use crate::client::*;

pub const REQUESTS: [&str; 18] = [
    "textDocument/hover",
    "textDocument/codeAction",
    "textDocument/completion",
    "textDocument/definition",
    "textDocument/documentHighlight",
    "textDocument/documentSymbol",
    "textDocument/foldingRange",
    "textDocument/formatting",
    "textDocument/rangeFormatting",
    "textDocument/onTypeFormatting",
    "textDocument/inlayHint",
    "textDocument/semanticTokens/full",
    "textDocument/semanticTokens/range",
    "sudoku/emptyBoards",
    "sudoku/newPuzzles",
    "sudoku/picture",
    "sudoku/tints",
    "sudoku/hint",
];

/// The ways in which the editors' capabilities differ, as far as the server cares.
#[derive(Clone, Copy)]
struct Editor {
    encodings: &'static [&'static str],
    hover: &'static [&'static str],
    related: bool,
    nested_symbols: bool,
    registers: bool,
    refreshes: bool,
}

const VS_CODE: Editor = Editor {
    encodings: &["utf-16"],
    hover: &["markdown", "plaintext"],
    related: true,
    nested_symbols: true,
    registers: true,
    refreshes: true,
};
const NEOVIM: Editor =
    Editor { encodings: &["utf-8", "utf-16", "utf-32"], registers: false, ..VS_CODE };
const HELIX: Editor = Editor {
    encodings: &["utf-8", "utf-32", "utf-16"],
    hover: &["markdown"],
    related: false,
    nested_symbols: false,
    refreshes: false,
    ..NEOVIM
};
const EGLOT: Editor = Editor {
    encodings: &["utf-32", "utf-8", "utf-16"],
    hover: &["plaintext"],
    nested_symbols: true,
    ..HELIX
};

fn capabilities(editor: Editor) -> Value {
    json!({
        "general": { "positionEncodings": editor.encodings },
        "workspace": {
            "applyEdit": true,
            "configuration": true,
            "didChangeConfiguration": { "dynamicRegistration": editor.registers },
            "inlayHint": { "refreshSupport": editor.refreshes },
        },
        "textDocument": {
            "hover": { "contentFormat": editor.hover },
            "publishDiagnostics": { "relatedInformation": editor.related },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": editor.nested_symbols },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } }, "isPreferredSupport": true },
        },
    })
}

#[test]
fn each_client_gets_every_feature_and_only_what_it_declared() {
    for editor in [Some(VS_CODE), Some(NEOVIM), Some(HELIX), Some(EGLOT), None] {
        let declares = |capability: fn(Editor) -> bool| editor.is_some_and(capability);
        let mut client = Client::with(editor.map_or(json!({}), capabilities));
        assert_eq!(
            client.initialized["capabilities"]["positionEncoding"],
            editor.map_or("utf-16", |e| e.encodings[0])
        );
        if declares(|editor| editor.registers) {
            client.serve("client/registerCapability", Value::Null);
        }
        if editor.is_some() {
            client.serve("workspace/configuration", json!([null]));
        }
        let diagnostics = client.open(&TYPO.replacen("83..", "83 ..", 1));
        assert_eq!(
            diagnostics[0].get("relatedInformation").is_some(),
            declares(|editor| editor.related)
        );

        let [
            hover,
            actions,
            completions,
            definitions,
            highlights,
            symbols,
            folds,
            formatting,
            range_formatting,
            _,
            hints,
            tokens,
            range_tokens,
            empty_boards,
            new_puzzles,
            picture,
            tints,
            hint,
        ] = REQUESTS.map(|method| client.request(method, at(0, 0)));
        assert_eq!(new_puzzles[2]["label"], "New puzzle: hard");
        assert_eq!(empty_boards[0]["textEdit"]["range"], range((9, 0), (9, 0)));
        assert!(
            picture["svg"].as_str().unwrap().starts_with("<svg")
                && picture["links"][1]["url"].is_string()
        );
        assert_eq!(tints, json!([]));
        assert_eq!(hint["message"], "No hint: the board has duplicates");
        let format = editor.map_or("plaintext", |editor| editor.hover[0]);
        assert_eq!(hover["contents"]["kind"], format);
        assert_eq!(
            hover["contents"]["value"].as_str().unwrap().contains("**"),
            format == "markdown"
        );
        if editor.is_some() {
            assert_eq!(
                (&actions[0]["kind"], &actions[0]["isPreferred"]),
                (&"quickfix".into(), &true.into())
            );
            assert_eq!(actions[0]["diagnostics"][0], diagnostics[0]);
            assert_eq!(
                actions[0]["edit"]["changes"][URI],
                json!([{ "range": range((0, 0), (0, 1)), "newText": "5" }])
            );
        } else {
            assert!(actions[0]["command"].is_string() && actions[0].get("edit").is_none());
            assert!(
                client.response("workspace/executeCommand", actions[0].clone())["error"]
                    .is_object()
            );
        }
        assert_eq!(
            completions[0]["textEdit"],
            json!({ "range": range((0, 0), (0, 1)), "newText": "1" })
        );
        assert_eq!(starts(definitions.as_array().unwrap()), [(3, 0), (2, 2)]);
        assert_eq!(highlights.as_array().unwrap().len(), 6);
        assert_eq!(
            symbols[0].get("selectionRange").is_some(),
            declares(|editor| editor.nested_symbols)
        );
        assert_eq!(folds, json!([{ "startLine": 0, "endLine": 8 }]));
        assert_eq!(
            [formatting, range_formatting],
            [(); 2].map(|()| json!([{ "range": range((0, 2), (0, 3)), "newText": "" }]))
        );
        assert_eq!(hints[0]["label"], "← 30 digits, duplicates, no solution");
        assert_eq!(
            range_tokens["data"],
            json!([0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 2, 2, 3, 0, 0, 2, 1, 1, 0, 0, 1, 4, 3, 0])
        );
        assert_eq!(
            tokens["data"].as_array().unwrap()[..25],
            range_tokens["data"].as_array().unwrap()[..]
        );

        client.edit(range((1, 1), (1, 1)), "4");
        assert_eq!(
            client.request("textDocument/onTypeFormatting", at(1, 2)),
            json!([{ "range": range((1, 2), (1, 3)), "newText": "" }])
        );

        client.send(&notification(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "sudoku": { "showStatus": false } } }),
        ));
        if declares(|editor| editor.refreshes) {
            client.serve("workspace/inlayHint/refresh", Value::Null);
        }
        assert_eq!(client.request("textDocument/inlayHint", at(0, 0)), json!([]));
        client.close_input();
        client.status();
        assert_eq!(client.unread, [] as [Value; 0]);
    }
}

#[test]
fn a_client_without_action_literals_has_its_command_applied() {
    let mut client = Client::with(json!({ "workspace": { "applyEdit": true } }));
    client.open(TYPO);
    let command = client.request("textDocument/codeAction", at(0, 0))[0].clone();
    client.request("workspace/executeCommand", command.clone());
    assert_eq!(
        client.serve("workspace/applyEdit", json!({ "applied": true }))["edit"]["changes"][URI][0]
            ["newText"],
        "5"
    );

    client.edit(range((0, 0), (0, 0)), "\n");
    assert_eq!(client.response("workspace/executeCommand", command)["error"]["code"], -32801);
}

#[test]
fn only_the_kinds_asked_for_are_offered() {
    let mut client = Client::new();
    client.open(&crate::classic());
    let mut kinds = |only: &str| {
        let mut params = at(0, 2);
        params["context"]["only"] = json!([only]);
        let actions = client.request("textDocument/codeAction", params);
        let mut kinds = actions
            .as_array()
            .unwrap()
            .iter()
            .map(|action| action["kind"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>();
        kinds.dedup();
        kinds.join(" ")
    };
    assert_eq!(
        ["quickfix", "refactor", "refactor.rewrite", "ref"].map(&mut kinds),
        [
            "",
            "refactor.inline.hint refactor.inline.game.start refactor.inline refactor.rewrite",
            "refactor.rewrite",
            ""
        ]
    );
}

#[test]
fn a_fix_names_its_version_for_a_client_that_can_check_it() {
    let mut client = Client::with(json!({
        "workspace": { "workspaceEdit": { "documentChanges": true } },
        "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } },
    }));
    client.open(TYPO);
    client.edit(range((0, 0), (0, 0)), "\n");
    let edits = json!([{ "range": range((1, 0), (1, 1)), "newText": "5" }]);
    assert_eq!(
        client.request("textDocument/codeAction", at(1, 0))[0]["edit"],
        json!({ "documentChanges": [{ "textDocument": { "uri": URI, "version": 2 }, "edits": edits }] })
    );
}

#[test]
fn another_tool_s_malformed_diagnostic_does_not_fail_the_actions() {
    let mut client = Client::new();
    client.open(TYPO);
    let mut params = at(0, 0);
    params["context"]["diagnostics"] = json!([{ "range": range((0, 0), (0, 1)), "code": 1.5 }, 7]);
    assert_eq!(client.request("textDocument/codeAction", params)[0]["kind"], "quickfix");
}
