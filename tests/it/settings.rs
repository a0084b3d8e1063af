//! Settings, and the warnings that they turn on.

use serde_json::{Value, json};

use crate::client::*;
use crate::{TYPO, classic, one_line};

const IMPOSSIBLE: &str = include_str!("../../examples/no-solution.sudoku");

fn push(client: &mut Client, settings: Value) {
    client.send(&notification("workspace/didChangeConfiguration", json!({ "settings": settings })));
}

#[test]
fn settings_apply_from_the_start_and_change_without_a_restart() {
    let mut client =
        Client::initialize(json!({ "initializationOptions": { "require": "solvable" } }));
    assert!(client.open(IMPOSSIBLE).is_empty(), "the solver does not hold up the first answer");
    let warnings = client.diagnostics();
    assert_eq!(
        (&warnings[0]["code"], &warnings[0]["severity"]),
        (&"no-solution".into(), &2.into())
    );
    assert!(warnings[0]["message"].as_str().unwrap().contains("r1c9"));

    push(&mut client, json!({ "sudoku": { "require": "valid" } }));
    assert!(client.diagnostics().is_empty());
    assert_eq!(
        client.request("textDocument/inlayHint", at(1, 0))[0]["label"],
        "← 9 digits, no solution"
    );
}

#[test]
fn settings_are_pulled_from_a_client_that_offers_them() {
    let capabilities = json!({ "workspace": { "configuration": true } });
    let mut client = Client::initialize(
        json!({ "capabilities": capabilities, "initializationOptions": { "maxProblems": 1 } }),
    );
    assert_eq!(client.open(TYPO).len(), 2);
    assert_eq!(
        client.serve("workspace/configuration", json!([{ "maxProblems": 5 }]))["items"][0]["section"],
        "sudoku"
    );
    assert_eq!(client.diagnostics().len(), 3);

    push(&mut client, Value::Null);
    client.serve("workspace/configuration", json!([null]));
    assert_eq!(client.diagnostics()[1]["code"], "too-many-problems");
}

#[test]
fn a_change_without_our_section_leaves_the_settings_alone() {
    let others = [
        json!({ "sudoku": null }),
        json!({ "ruler": { "width": 80 } }),
        json!({ "python": {} }),
        json!({ "rulers": [80] }),
        json!({ "require": null }),
    ];
    for settings in others {
        let mut client =
            Client::initialize(json!({ "initializationOptions": { "maxProblems": 1 } }));
        push(&mut client, settings);
        assert_eq!(codes(&client.open(TYPO)), ["duplicate-digit", "too-many-problems"]);
    }
}

#[test]
fn ill_typed_settings_mean_their_defaults() {
    let wrong = json!({ "require": 3, "maxProblems": -1, "showStatus": "no" });
    for settings in [Value::Null, json!(7), json!([]), json!("x"), wrong] {
        let mut client = Client::initialize(json!({ "initializationOptions": settings }));
        push(&mut client, json!({ "sudoku": settings }));
        push(&mut client, settings);
        assert_eq!(client.open(TYPO).len(), 3);
        assert!(client.request("textDocument/inlayHint", at(0, 0))[0].is_object());
    }
}

#[test]
fn warnings_do_not_flicker_on_a_board_that_an_edit_left_alone() {
    let mut client =
        Client::initialize(json!({ "initializationOptions": { "require": "unique" } }));
    client.open(&format!("{IMPOSSIBLE}\n{}", classic()));
    assert_eq!(client.diagnostics().len(), 9);
    assert_eq!(client.edit(range((11, 2), (11, 3)), "4").len(), 9);
    assert_eq!(starts(&client.edit(range((0, 0), (0, 0)), "Title\n"))[0], (2, 0));
    assert_eq!(client.edit(Value::Null, &format!("{}\n{IMPOSSIBLE}", classic())).len(), 9);
}

#[test]
fn warnings_past_the_limit_are_counted() {
    let mut client = Client::initialize(
        json!({ "initializationOptions": { "require": "solvable", "maxProblems": 10 } }),
    );
    client.open(&IMPOSSIBLE.repeat(300));
    client.wait_for(|message| {
        message["params"]["diagnostics"][10]["message"]
            .as_str()
            .is_some_and(|text| text.starts_with("2690 more"))
    });
}

#[test]
fn a_copied_or_moved_board_has_its_warnings_without_another_edit() {
    let open =
        "534..8912672195348198342567859..1423426853791713924856961537284287419635345286179\n";
    let mut client =
        Client::initialize(json!({ "initializationOptions": { "require": "unique" } }));
    client.open(&(open.to_owned() + &one_line(&classic()).repeat(9)));
    client.diagnostics_with(&["multiple-solutions"]);
    client.send(&change(2, range((5, 0), (5, 0)), open));
    client.wait_for(|message| message["params"]["diagnostics"][4]["range"]["start"]["line"] == 5);
    let moved = [change(3, range((5, 0), (6, 0)), ""), change(4, range((8, 0), (8, 0)), open)];
    client.write(&moved.map(|edit| frame(&edit)).concat());
    client.wait_for(|message| message["params"]["diagnostics"][4]["range"]["start"]["line"] == 8);
}

#[test]
fn a_project_file_wins_over_the_editor_and_is_followed_without_a_word_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text: &str| {
        std::fs::write(folder.path().join("new"), text).unwrap();
        std::fs::rename(folder.path().join("new"), folder.path().join("sudoku.toml")).unwrap();
    };
    let uri = tower_lsp::lsp_types::Url::from_file_path(folder.path().join("easy ones/a.sudoku"));
    let mut client =
        Client::initialize(json!({ "initializationOptions": { "require": "solvable" } }));
    write("require = 'valid'\nenable = ['repeated-puzzle']");
    client.send(&opening(uri.unwrap().as_str(), &format!("{IMPOSSIBLE}\n{IMPOSSIBLE}")));
    assert_eq!(codes(&client.diagnostics()), ["repeated-puzzle"]);

    write("");
    client.diagnostics_with(&["no-solution"]);
    write("\nrequier = 'valid'");
    let shown = client.wait_for(|message| message["method"] == "window/showMessage");
    assert!(shown["params"]["message"].as_str().unwrap().contains("sudoku.toml:2:1: Unknown key"));
    client.send(&notification("workspace/didChangeWatchedFiles", json!({ "changes": [] })));
    write("require = 'valid'");
    client.diagnostics_with(&[]);
    assert!(client.unread.is_empty(), "the error is shown once");
}

#[cfg(target_os = "linux")]
#[test]
fn project_files_are_watched_in_any_number_of_folders_and_only_while_files_are_open() {
    let root = tempfile::tempdir().unwrap();
    let uri = |folder: usize| format!("file://{}/{folder}/a.sudoku", root.path().display());
    let mut client = Client::new();
    let open = |client: &mut Client, folder: usize| {
        client.send(&opening(&uri(folder), IMPOSSIBLE));
        client.diagnostics()
    };
    assert!((0..40).all(|folder| open(&mut client, folder).is_empty()));
    std::fs::create_dir(root.path().join("33")).unwrap();
    std::fs::write(root.path().join("33/sudoku.toml"), "require = 'solvable'").unwrap();
    client.diagnostics_with(&["no-solution"]);
    assert!(client.has_thread("watcher"));

    for document in (0..40).map(|folder| json!({ "textDocument": { "uri": uri(folder) } })) {
        client.send(&notification("textDocument/didClose", document));
    }
    let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
    assert!((0..600).inspect(|_| pause()).any(|_| !client.has_thread("watcher")));

    client.unread.clear();
    open(&mut client, 0);
    std::fs::write(root.path().join("sudoku.toml"), "require = 'solvable'").unwrap();
    client.diagnostics_with(&["no-solution"]);
}

#[test]
fn the_manual_names_each_setting_with_its_default() {
    let defaults = json!({
        "require": "valid", "enable": [], "rules": [],
        "maxProblems": 1000, "showStatus": true, "typeOver": true,
    });
    for (name, default) in defaults.as_object().unwrap() {
        let row = format!("| `{name}` | `{default}` |");
        assert!(include_str!("../../docs/editors.md").contains(&row), "{row}");
    }
}
