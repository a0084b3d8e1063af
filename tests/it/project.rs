//! A collection in a folder: `sudoku.toml`, which files are found, the checks on request, and `format`.

use std::fs;

use crate::commands::SOLUTION;
use crate::commands::folder::Folder;
use crate::sets::other_solution;
use crate::{Output, TYPO, classic, one_line, run};

fn pair(solution: &str) -> String {
    format!("{},{solution}\n", one_line(&classic()).trim())
}

fn places(output: &Output) -> Vec<(u64, u64)> {
    let number = |value: &serde_json::Value| value.as_u64().unwrap();
    output.json().iter().map(|found| (number(&found["line"]), number(&found["column"]))).collect()
}

#[test]
fn a_wrong_or_incomplete_solution_is_found_on_request() {
    let gap = SOLUTION.replacen('4', ".", 1);
    let text =
        format!("puzzle,solution\n{}{}{}", pair(SOLUTION), pair(&other_solution()), pair(&gap));
    assert_eq!(run("check", text.as_str()).status, 0);

    let output = run("check --enable wrong-solution --format json", text.as_str());
    let changed =
        one_line(&classic()).match_indices(['1', '2']).map(|(at, _)| at as u64).collect::<Vec<_>>();
    let expected = changed.iter().map(|at| (3, at + 83)).chain([(4, 85)]);
    assert_eq!(places(&output), expected.collect::<Vec<_>>());
    assert!(output.codes().iter().all(|code| code == "wrong-solution"));
    let full = run("check --enable wrong-solution", text).stdout;
    assert_eq!(full.matches("error[wrong-solution]").count(), 2, "{full}");
}

#[test]
fn a_repeat_is_found_in_any_layout_but_only_within_its_file_and_its_rules() {
    let line = one_line(&classic());
    let text = format!(
        "# First\n{}\n{line}{} # sudoku: ignore\n\n{}",
        classic(),
        line.trim(),
        line.replace('.', "0"),
    );
    let folder = Folder::with(&[("a.sudoku", &text), ("b.sudoku", &line)]);
    assert_eq!(folder.run("check").status, 0);
    let output = folder.run("check --enable repeated-puzzle --format json");
    assert_eq!((places(&output), output.status), (vec![(12, 1), (15, 1)], 1));
    assert!(
        output.json().iter().all(|found| found["message"].as_str().unwrap().ends_with("line 2"))
    );

    let empty = ".".repeat(81);
    let text = format!("{empty}\n{empty} # sudoku: diagonal\n{empty} # sudoku: diagonal\n");
    assert_eq!(places(&run("check --enable repeated-puzzle --format json", text)), [(3, 1)]);
}

#[test]
fn repeats_are_found_across_a_large_file_and_solutions_are_none() {
    let puzzle = |number: usize| -> String {
        let cell = |(at, digit)| if at < 16 && number >> at & 1 == 0 { '.' } else { digit };
        SOLUTION.char_indices().map(cell).collect()
    };
    let numbers = (0..9000).chain([4321]);
    let text: String = numbers.map(|number| format!("{},{SOLUTION}\n", puzzle(number))).collect();
    let output = run("check --enable repeated-puzzle,wrong-solution --format concise", text);
    assert_eq!(
        output.stdout,
        "-:9001:1: warning[repeated-puzzle]: Repeated puzzle: it is the same as the one on line 4322\n"
    );
}

#[test]
fn the_nearest_project_file_applies_and_flags_win() {
    let open = ".".repeat(81);
    let folder = Folder::with(&[
        ("sudoku.toml", "require = 'unique'\nenable = ['repeated-puzzle']"),
        ("deep/er/open.sudoku", &open),
        ("twice.sudoku", &one_line(&classic()).repeat(2)),
        ("loose/sudoku.toml", ""),
        ("loose/open.sudoku", &open),
        ("x/sudoku.toml", "rules = ['diagonal']"),
        ("x/a.sudoku", &format!("1{}1", ".".repeat(79))),
    ]);
    assert_eq!(folder.faulted(".", ""), ["deep/er/open.sudoku", "twice.sudoku", "x/a.sudoku"]);
    assert_eq!(folder.faulted("deep/er", "open.sudoku"), ["open.sudoku"]);
    assert_eq!(folder.faulted("loose", ". ../twice.sudoku"), ["../twice.sudoku"]);
    assert!(
        folder
            .faulted(".", "--require valid --enable= --rules anti-king x twice.sudoku deep")
            .is_empty()
    );
    assert!(folder.run("solve x/a.sudoku").stdout.ends_with(" none # sudoku: diagonal\n"));
    assert_eq!(
        folder.run("check twice.sudoku --enable wrong-solution").stderr,
        "Checked 2 boards in 1 file (0 pairs): no repeated digits, one solution each.\n"
    );
}

#[test]
fn a_mistake_in_the_project_file_stops_every_command_with_its_line() {
    for (text, expected) in [
        ("\nrequires = 'unique'", "2:1: Unknown key 'requires': expected one of require, enable,"),
        ("require = true", "1:11: Expected \"valid\", \"solvable\" or \"unique\""),
        ("enable = [\n  'wrong-solution',\n  'repeats',\n]", "3:3: Unknown check 'repeats'"),
        ("include = '*.csv'", "1:11: Expected a list of strings"),
        (
            "rules = [\n'windoku',\n'diagnal']",
            "3:1: Unknown rule 'diagnal': did you mean 'diagonal'?",
        ),
        ("exclude = ['a', '{a,b']", "1:17: Invalid pattern"),
        ("\u{feff}# é\r\nrequire = \"unique\r\n", "2:19: Invalid TOML"),
    ] {
        let folder = Folder::with(&[("sudoku.toml", text), ("a.sudoku", TYPO)]);
        for arguments in ["check", "format", "rate a.sudoku"] {
            let output = folder.run(arguments);
            assert_eq!((output.status, output.stdout.as_str()), (2, ""));
            assert!(
                output.stderr.contains(&format!("sudoku.toml:{expected}")),
                "{}",
                output.stderr
            );
        }
    }
}

#[test]
fn include_and_exclude_choose_the_files_of_a_search_or_a_hook() {
    let names = ["a.sudoku", "data/b.csv", "data/old/c.csv", "drafts/d.sudoku", "e.csv"];
    let folder = Folder::with(&names.map(|name| (name, TYPO)));
    folder.write("sudoku.toml", "include = ['data/**/*.csv']\nexclude = ['/drafts', 'old/']");
    let chosen = ["a.sudoku", "data/b.csv"];
    assert_eq!(folder.faulted(".", ""), chosen);
    assert_eq!(folder.faulted("data", ""), ["b.csv"]);
    assert_eq!(folder.faulted(".", &names.join(" ")), names);
    assert_eq!(folder.faulted(".", &format!("--only-included {}", names.join(" "))), chosen);
    assert_eq!(folder.faulted(".", "--only-included a.sudoku sudoku.toml"), chosen);
}

#[test]
fn ignore_files_count_only_within_the_repository() {
    for above in ["*", "{a,b"] {
        let folder = Folder::with(&[
            (".gitignore", above),
            (".ignore", above),
            ("repo/.git/info/exclude", "mine.sudoku"),
            ("repo/.gitignore", "/set/built/\n{a,b\n*.sdm"),
            ("repo/set/a.sudoku", TYPO),
            ("repo/set/b.sdm", TYPO),
            ("repo/set/mine.sudoku", TYPO),
            ("repo/set/built/c.sudoku", TYPO),
        ]);
        assert_eq!(folder.faulted("repo", ""), ["set/a.sudoku"]);
        assert_eq!(folder.faulted("repo/set", ""), ["a.sudoku"]);
        assert_eq!(folder.faulted(".", "repo/set"), ["repo/set/a.sudoku"]);
    }
}

#[test]
fn lock_files_and_resource_forks_are_passed_over() {
    let folder = Folder::with(&[("a.sudoku", &classic()), ("._a.sudoku", "\0\x05\x16\x07")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("user@host.1234", folder.path(".#a.sudoku")).unwrap();
    let output = folder.run("check");
    assert_eq!(output.stderr, "Checked 1 board in 1 file: no repeated digits.\n");
    assert_eq!(output.status, 0);
}

/// A board with a row that has drifted, and the same board as it should be.
fn drifted_and_tidy() -> [String; 2] {
    let tidy = format!("# Zoë\n{}", run("convert --to spaced", classic()).stdout);
    [tidy.replacen("5 3 . .", "5  3 ..", 1), tidy]
}

#[test]
fn format_keeps_the_encoding_and_the_line_ends() {
    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    }
    let encodings: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.trim_end().into(),
        |text| format!("\u{feff}\u{feff}{}", text.split_once('\n').unwrap().1).into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replacen('\n', "\r", 4).into(),
        |text| text.replace('.', "·").chars().map(|character| character as u8).collect(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    let [drifted, tidy] = drifted_and_tidy();
    let folder = Folder::with(&[("tidy.sudoku", &tidy)]);
    for encode in encodings {
        folder.write("a.sudoku", encode(&drifted));
        let output = folder.run("format --check");
        assert_eq!((output.status, output.stdout.as_str()), (1, "a.sudoku\n"));
        assert_eq!(folder.read("a.sudoku"), encode(&drifted));

        let output = folder.run("format");
        assert_eq!(
            (output.status, output.stderr.as_str()),
            (0, "Formatted 1 file, 1 unchanged.\n")
        );
        assert_eq!(folder.read("a.sudoku"), encode(&tidy));
        assert_eq!(folder.run("format --check").status, 0);
    }
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 2);
    assert_eq!(run("format", drifted).stdout, tidy);
}

#[test]
fn format_leaves_alone_host_files_and_what_it_cannot_write_back() {
    let [drifted, _] = drifted_and_tidy();
    let units = format!("\u{feff}{drifted}# ").encode_utf16().chain([0xd800]).collect::<Vec<_>>();
    let broken: Vec<u8> = units.into_iter().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[("notes.md", &drifted)]);
    folder.write("a.sudoku", &broken);
    let output = folder.run("format a.sudoku notes.md");
    assert!(output.stderr.starts_with("error: cannot format a.sudoku: it has bytes that"));
    assert_eq!(output.status, 2);
    assert_eq!((folder.read("a.sudoku"), folder.read("notes.md")), (broken, drifted.into()));
}

#[cfg(unix)]
#[test]
fn format_swaps_the_file_whole_and_keeps_its_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let [drifted, tidy] = drifted_and_tidy();
    let folder = Folder::with(&[("real/a.txt", &drifted), ("b.txt", &drifted)]);
    fs::set_permissions(folder.path("real/a.txt"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("real/a.txt", folder.path("link.sudoku")).unwrap();
    let reader = fs::File::open(folder.path("real/a.txt")).unwrap();
    assert_eq!(folder.run("format").status, 0);
    assert_eq!(std::io::read_to_string(reader).unwrap(), drifted);
    assert_eq!(folder.read("real/a.txt"), tidy.as_bytes());
    assert!(folder.path("link.sudoku").is_symlink());
    assert_eq!(folder.path("real/a.txt").metadata().unwrap().permissions().mode() & 0o777, 0o750);

    fs::hard_link(folder.path("b.txt"), folder.path("c.txt")).unwrap();
    assert!(folder.run("format b.txt").stderr.contains("it has other hard links"));
    assert_eq!(folder.read("b.txt"), drifted.as_bytes());
}

#[cfg(target_os = "linux")]
#[test]
fn format_keeps_a_file_s_access_control_list_and_adds_none_from_its_folder() {
    const ACL: &str = "system.posix_acl_access";
    // The kernel's form: a version, then a kind, rights and an id for the owner, a user, the group, the
    // mask and all others.
    let entries = [
        (1u16, 6u16, u32::MAX),
        (2, 4, 1234),
        (4, 4, u32::MAX),
        (16, 4, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let entries = entries.map(|(kind, rights, id)| {
        [&kind.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    });
    let list = [2u32.to_le_bytes().to_vec(), entries.concat()].concat();

    let [drifted, tidy] = drifted_and_tidy();
    let folder = Folder::with(&[("own.sudoku", &drifted), ("team/none.sudoku", &drifted)]);
    if let Err(error) = xattr::set(folder.path("own.sudoku"), ACL, &list) {
        return assert_eq!(error.kind(), std::io::ErrorKind::Unsupported);
    }
    xattr::set(folder.path("team"), "system.posix_acl_default", &list).unwrap();
    assert_eq!(folder.run("format").status, 0);
    for (name, expected) in [("own.sudoku", Some(list)), ("team/none.sudoku", None)] {
        assert_eq!(folder.read(name), tidy.as_bytes());
        assert_eq!(xattr::get(folder.path(name), ACL).unwrap(), expected);
    }
}

/// Only root can set this up, so for anyone else the file's owner is their own.
#[cfg(unix)]
#[test]
fn format_keeps_the_owner_of_another_user_s_file() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    let [drifted, tidy] = drifted_and_tidy();
    let folder = Folder::with(&[("shared/a.sudoku", &drifted)]);
    // The other user has to be able to run it. A copy by this process could still be open for writing in another test's child when it starts.
    let mut copy = std::process::Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_sudoku-lsp"))
            .arg(folder.path("program"))
            .status()
            .unwrap()
            .success()
    );
    for (name, mode) in [(".", 0o755), ("shared", 0o777), ("shared/a.sudoku", 0o666)] {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let mut command = std::process::Command::new(folder.path("program"));
    if chown(folder.path("shared/a.sudoku"), Some(1234), Some(1234)).is_ok() {
        command.uid(4321).gid(4321);
    }
    let owner =
        || folder.path("shared/a.sudoku").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    let output = command.arg("format").current_dir(folder.path("shared")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!((owner(), folder.read("shared/a.sudoku")), (before, tidy.into()));
    assert_eq!(fs::read_dir(folder.path("shared")).unwrap().count(), 1);
}

#[test]
fn format_writes_to_no_file_that_only_its_board_gave_away() {
    let [drifted, tidy] = drifted_and_tidy();
    let folder = Folder::with(&[("a.txt", &drifted)]);
    for arguments in ["format", "format --check", "format --only-included a.txt"] {
        let output = folder.run(arguments);
        assert!(output.stderr.contains("Left alone 1 .txt file"), "{}", output.stderr);
        assert_eq!((output.status, folder.read("a.txt")), (0, drifted.clone().into()));
    }
    folder.write("sudoku.toml", "include = ['*.txt']");
    assert_eq!((folder.run("format").status, folder.read("a.txt")), (0, tidy.into()));
}

#[test]
fn format_leaves_alone_words_that_look_like_rows() {
    let credits = "2021 Marsh Lantern <ml@reeds.example>\n2022 CBA Ltd.\n2023 Quartz Meadow <qm@stones.example>\n2023 Idle Sonnet\n";
    let text = format!("{}\n{credits}", classic());
    assert_eq!(run("format", text.as_str()).stdout, text);
}

#[test]
fn a_host_file_needs_no_board() {
    let folder =
        Folder::with(&[("a.md", "Just words.\n"), ("b.md", &format!("Try:\n\n```\n{TYPO}```\n"))]);
    folder.write("c.sudoku", classic());
    assert_eq!(folder.run("check a.md c.sudoku").status, 0);
    assert_eq!(folder.run("solve a.md c.sudoku").status, 0);
    assert_eq!(places(&folder.run("check --format json b.md")), [(4, 1), (6, 3), (7, 1)]);
}
