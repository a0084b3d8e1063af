//! A repository as it is: which of its files hold puzzles, and what happens if none does.

use serde_json::json;

use crate::agreement::{track, uri};
use crate::client::{Client, codes, notification, opening_as};
use crate::commands::folder::Folder;
use crate::{TYPO, classic, command, one_line, output_of};

const OTHERS: [(&str, &str); 7] = [
    ("LICENSE.txt", include_str!("../../LICENSE")),
    ("README.md", "# Sudoku\n\nA solver for 9x9 boards.\n\n| 1 | 2 |\n|---|---|\n"),
    ("broken.json", "{\"sizes\": [4, 6, 9"),
    ("ci.yml", "python: [3.11, 3.12, 3.13, 3.14]\n"),
    ("empty.txt", ""),
    ("package.json", "{\"name\": \"sudoku\", \"version\": \"1.2.3\"}\n"),
    ("versions.txt", "v 1.21\nv 1.22\nv 1.23\nv 1.24\n"),
];

fn repository(puzzles: &[(&str, &str)]) -> Folder {
    Folder::with(&[&OTHERS, puzzles].concat())
}

#[test]
fn plain_check_finds_the_typo_among_other_files_and_says_nothing_else() {
    let folder =
        repository(&[("easy/1.txt", &classic()), ("easy/2.txt", TYPO), ("test_solver.py", TYPO)]);
    let output = folder.run("check --format concise");
    assert!(
        output.stdout.lines().all(|it| it.contains("2.txt:") && it.contains("duplicate-digit"))
    );
    assert_eq!(
        (output.status, output.stderr.as_str()),
        (1, "Checked 2 boards in 2 files: 3 problems.\n")
    );
}

#[test]
fn a_search_a_hook_the_other_commands_and_the_editor_take_the_same_files() {
    let line = one_line(TYPO);
    let line = line.trim();
    let puzzles = [
        ("a.TXT", TYPO),
        ("b.md", &format!("Try this:\n\n```\n{TYPO}```\n")),
        ("c.json", &format!("{{\"puzzle\": \"{line}\"}}")),
        ("d.csv", &format!("id,puzzle\n1,{line}\n")),
        ("e.yaml", &format!("- \"{line}\"\n")),
    ];
    let (folder, taken) = (repository(&puzzles), puzzles.map(|(name, _)| name));
    let names = [&taken[..], &OTHERS.map(|(name, _)| name)].concat();
    assert_eq!(folder.faulted(".", ""), taken);
    assert_eq!(folder.faulted(".", &format!("--only-included {}", names.join(" "))), taken);
    for command in ["solve .", "rate .", "convert --to line .", "explain --format json ."] {
        assert_eq!(folder.run(command).stdout.lines().count(), taken.len(), "{command}");
    }

    let mut client = Client::new();
    let mut included = || {
        let is_included = |name: &&str| {
            client.request("sudoku/isIncluded", json!({ "uri": uri(&folder, name) })) == true
        };
        names.iter().copied().filter(is_included).collect::<Vec<_>>()
    };
    assert!(included().is_empty());
    folder.write("sudoku.toml", "");
    assert_eq!(included(), taken);
}

#[test]
fn under_a_project_the_editor_is_silent_until_a_text_file_holds_a_board() {
    let folder = repository(&[("sudoku.toml", "")]);
    let (mut client, file) = (Client::new(), uri(&folder, "notes.txt"));
    client.send(&opening_as("plaintext", &file, OTHERS[6].1));
    assert!(client.diagnostics().is_empty());
    let change = json!({ "textDocument": { "uri": file, "version": 2 }, "contentChanges": [{ "text": TYPO }] });
    client.send(&notification("textDocument/didChange", change));
    assert_eq!(codes(&client.diagnostics()), ["duplicate-digit"; 3]);

    client.send(&opening_as("sudoku", &uri(&folder, "chosen.txt"), "Words.\n"));
    assert_eq!(codes(&client.diagnostics()), ["no-board"]);
}

#[test]
fn include_replaces_the_default_and_exclude_narrows_it() {
    let folder = repository(&["a.sudoku", "b.txt", "old/c.txt", "d.py"].map(|name| (name, TYPO)));
    for (settings, taken) in [
        ("include = []", &["a.sudoku"][..]),
        ("include = ['*.py']", &["a.sudoku", "d.py"]),
        ("exclude = ['old/']", &["a.sudoku", "b.txt"]),
    ] {
        folder.write("sudoku.toml", settings);
        assert_eq!(folder.faulted(".", ""), taken, "{settings}");
    }
}

#[test]
fn a_board_is_found_at_the_end_of_a_long_file_and_in_any_encoding() {
    let folder = repository(&[("long.txt", &format!("{}\n{TYPO}", OTHERS[0].1.repeat(600)))]);
    let wide = format!("\u{feff}{}", TYPO.replace('\n', "\r\n"));
    folder.write("wide.txt", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("packed.json", b"\x1f\x8b\x08\0");
    #[cfg(unix)]
    std::os::unix::fs::symlink("gone", folder.path("link.txt")).unwrap();
    assert_eq!(folder.faulted(".", ""), ["long.txt", "wide.txt"]);
}

#[test]
fn a_run_without_a_board_fails_and_says_what_to_do_but_a_hook_passes() {
    let folder = repository(&[]);
    for arguments in ["check", "format --check", "solve .", "convert --to html .", "rate ."] {
        let output = folder.run(arguments);
        assert!(
            output.stderr.starts_with("error: no board found")
                && output.stderr.contains("add it to `include`")
        );
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{arguments}");
    }
    let named = folder.run("check README.md");
    assert!(named.status == 2 && named.stderr.contains("`sudoku` fence"), "{}", named.stderr);
    assert_eq!(folder.run("check LICENSE.txt").status, 1);
    for command in ["check", "format"] {
        assert_eq!(
            folder.run(&format!("{command} --only-included README.md broken.json")).status,
            0
        );
    }
}

#[test]
fn a_failure_of_git_is_reported() {
    let folder = Folder::with(&[("a.sudoku", &classic())]);
    if !track(&folder, "a.sudoku") {
        return;
    }
    let without_git =
        output_of(command().current_dir(folder.path(".")).env("PATH", "").arg("check"));
    assert!(without_git.stderr.starts_with("warning: `git ls-files` cannot run"));
    assert_eq!(without_git.status, 0);

    folder.write(".git/index", "damaged");
    let output = folder.run("check");
    assert!(
        output.stderr.starts_with("error: `git ls-files` failed")
            && output.stderr.contains("index")
    );
    assert_eq!(output.status, 2);
}

#[test]
fn an_annotation_has_the_path_from_the_top_of_the_repository() {
    let folder = Folder::with(&[("repo/sets/easy/a.sudoku", TYPO)]);
    // The current folder is known without its links, but on Windows only as it was given.
    let real = |name: &str| {
        if cfg!(unix) { folder.path(name).canonicalize().unwrap() } else { folder.path(name) }
    };
    let file = |workspace: Option<&str>| {
        let mut command = command();
        command.envs(workspace.map(|it| ("GITHUB_WORKSPACE", real(it))));
        let output = output_of(
            command.current_dir(folder.path("repo/sets")).args(["check", "--format=github"]),
        );
        output.stdout.split(['=', ',']).nth(1).unwrap().to_owned()
    };
    assert_eq!(file(Some("repo")), "sets/easy/a.sudoku");
    folder.write("repo/.git/HEAD", "");
    assert_eq!(file(None), "sets/easy/a.sudoku");
    assert_eq!(file(Some(".")), "sets/easy/a.sudoku");
    folder.write("repo/sets/.git/HEAD", "");
    assert_eq!(file(Some("repo")), "sets/easy/a.sudoku");
}
