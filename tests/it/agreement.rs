//! A search, a hook and the editor take the same files under the same settings.

use std::process::Command;

use serde_json::json;
use tower_lsp::lsp_types::Url;

use crate::TYPO;
use crate::client::{Client, codes, opening};
use crate::commands::folder::Folder;

fn project(settings: &str, names: &[&str]) -> Folder {
    let folder = Folder::with(&[("sudoku.toml", settings)]);
    names.iter().for_each(|name| folder.write(name, TYPO));
    folder
}

pub(crate) fn uri(folder: &Folder, name: &str) -> String {
    Url::from_file_path(folder.path(name)).unwrap().into()
}

/// Has git track these files. It gives `false` on a machine without git.
pub(crate) fn track(folder: &Folder, names: &str) -> bool {
    let git = |arguments: &str| {
        let mut command = Command::new("git");
        command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").current_dir(folder.path("."));
        command.args(arguments.split(' ')).output().map(|output| assert!(output.status.success()))
    };
    git("init").and_then(|()| git(&format!("add --force {names}"))).is_ok()
}

#[test]
fn all_three_take_the_same_files() {
    let taken = ["a.sudoku", "data/b.csv", "drafts/keep.sudoku", "sets/c.json"];
    let left = ["data/deep/d.csv", "drafts/e.sudoku", "f.csv", "old/best.sdm"];
    let names = [taken, left].concat();
    let folder = project(
        "include = ['./data/*.csv', 'sets/']\n\
         exclude = ['drafts/', '!drafts/keep.sudoku', './old', '*.sdm', '!best.sdm']",
        &names,
    );
    assert_eq!(folder.faulted(".", ""), taken);
    assert_eq!(folder.faulted(".", &format!("--only-included {}", names.join(" "))), taken);
    let mut client = Client::new();
    for name in names {
        let answer = client.request("sudoku/isIncluded", json!({ "uri": uri(&folder, name) }));
        assert_eq!(answer, taken.contains(&name), "{name}");
    }
}

#[test]
fn a_project_within_an_excluded_folder_is_left_to_itself() {
    let folder = project("exclude = ['vendor/']", &["vendor/set/a.sudoku"]);
    folder.write("vendor/set/sudoku.toml", "");
    assert_eq!(folder.run("check").status, 2);
    for arguments in
        ["--only-included vendor/set/a.sudoku", "--only-included vendor/set/sudoku.toml"]
    {
        assert!(folder.faulted(".", arguments).is_empty(), "{arguments}");
    }
    assert_eq!(folder.faulted("vendor/set", ""), ["a.sudoku"]);
}

#[test]
fn the_server_asks_nothing_of_an_excluded_file() {
    let folder =
        project("require = 'unique'\nenable = ['missing-solution']\nexclude = ['drafts/']", &[]);
    let mut client = Client::new();
    let open = format!("{}\n", ".".repeat(81));
    client.send(&opening(&uri(&folder, "drafts/a.sudoku"), &format!("{open}\n{TYPO}")));
    assert_eq!(codes(&client.diagnostics()), ["duplicate-digit"; 3]);
    folder.write("sudoku.toml", "require = 'unique'");
    client.wait_for(|message| message["params"]["diagnostics"][0]["code"] == "multiple-solutions");
}

#[test]
fn a_mistake_that_keeps_a_file_from_being_included_is_shown_once() {
    let folder = project("", &[]);
    let mut client = Client::new();
    let (sound, broken) = ("include = ['*.csv']", "include = ['*.csv'");
    for settings in [broken, broken, sound, broken] {
        folder.write("sudoku.toml", settings);
        let answer = client.request("sudoku/isIncluded", json!({ "uri": uri(&folder, "a.csv") }));
        assert_eq!(answer, settings == sound);
    }
    // Notifications keep their order, so all the messages come before these diagnostics.
    client.send(&opening(&uri(&folder, "a.sudoku"), TYPO));
    client.diagnostics();
    let shown = client.unread.iter().filter_map(|it| it["params"]["message"].as_str());
    assert_eq!(shown.filter(|it| it.contains("sudoku.toml:1:")).count(), 2, "mended in between");
}

#[test]
fn include_wins_over_an_ignore_file_where_it_spells_out_the_name() {
    let names = ["built/deep/a.tsv", "data/b.csv", "more/c.txt", "more/stray.tmp", "modules/d.csv"];
    let folder = project("include = ['*.csv', 'built/**/*.tsv', 'more/*']", &names);
    folder.write(".gitignore", "*.csv\n*.tmp\nbuilt/\nmodules/");
    assert_eq!(folder.faulted(".", ""), names[..3]);
}

#[test]
fn a_pattern_that_matches_no_file_gets_a_warning() {
    let folder = project(
        "include = ['data/*.csv', 'date/*.csv', '!x']\nexclude = ['drafts/']",
        &["data/a.csv"],
    );
    let warnings = |arguments: &str| {
        let log = folder.run(arguments).stderr;
        log.lines().filter(|it| it.starts_with("warning")).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("check"),
        [
            "warning: sudoku.toml: the pattern 'date/*.csv' in `include` matches no file that is not ignored or excluded"
        ]
    );
    assert!(
        warnings("check data").is_empty()
            && warnings("check --only-included data/a.csv").is_empty()
    );
}

#[test]
fn a_search_takes_what_git_tracks_and_a_hook_nothing_else() {
    let folder = project(
        "exclude = ['fixtures/']",
        &["ignored.sdk", "kept.sdk", "mine.sudoku", "set/a.sudoku"],
    );
    let drifted =
        "5  3 ..7 . . . .\n".to_owned() + &crate::run("convert --to spaced", TYPO).stdout[18..];
    folder.write("mine.sudoku", drifted.replacen('5', "8", 1));
    folder.write(".gitignore", "*.sdk");
    folder.write("fixtures/bad/sudoku.toml", "nonsense = 1");
    if !track(&folder, "sudoku.toml kept.sdk set fixtures") {
        return;
    }
    assert_eq!(folder.faulted(".", ""), ["kept.sdk", "mine.sudoku", "set/a.sudoku"]);
    assert_eq!(folder.faulted(".", "--only-included sudoku.toml"), ["kept.sdk", "set/a.sudoku"]);
    assert_eq!(folder.run("format --check --only-included sudoku.toml").stdout, "");
    assert_eq!(folder.run("format --check").stdout, "mine.sudoku\n");
}

#[test]
fn of_a_flag_that_is_given_twice_the_later_wins() {
    let folder = project("", &["a.sudoku"]);
    let output = folder
        .run("check --only-included --format concise --only-included --format github a.sudoku");
    assert!(output.stdout.starts_with("::error file=a.sudoku"), "{}", output.stderr);
}
