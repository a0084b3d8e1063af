//! `sudoku-lsp check`.

use std::fs;
use std::io::Write;

use insta::assert_snapshot;
use serde_json::json;

use crate::{TYPO, classic, command, one_line, output_of, run};

#[test]
fn full_shows_the_board_without_colour() {
    let output = run(
        "check",
        format!("{TYPO}\n# Tuesday\n{}", one_line(&classic().replacen("53.", "533", 1))),
    );
    assert_snapshot!(output.stdout);
    assert_eq!(output.stderr, "Checked 2 boards in 1 file: 5 problems.\n");
}

#[test]
fn the_other_formats_have_a_line_for_each_finding() {
    let text = TYPO.replacen("83", "│83", 1);
    let message = "Duplicate 8: also at r4c1 (column 1) and r3c3 (box 1)";
    let first = |format: &str| {
        run(&format!("check --format {format}"), text.as_str())
            .stdout
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(first("concise"), format!("-:1:2: error[duplicate-digit]: {message}"));
    assert_eq!(
        first("github"),
        format!(
            "::error file=-,line=1,col=2,endLine=1,endColumn=3,title=duplicate-digit::-:1:2: {message}"
        )
    );
    let expected = json!({
        "path": "-", "code": "duplicate-digit", "severity": "error", "message": message,
        "line": 1, "column": 2, "end_line": 1, "end_column": 3, "title": null,
    });
    assert_eq!(run("check --format json", text).json()[0], expected);
}

#[test]
fn a_folder_is_searched_and_an_unreadable_file_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("more")).unwrap();
    for name in ["a.sudoku", "more/b.SDK", "ignored.sdm", "scheme.ss"] {
        fs::write(folder.path().join(name), TYPO).unwrap();
    }
    fs::write(folder.path().join(".gitignore"), "ignored.*").unwrap();
    let check =
        |arguments: &[&str]| output_of(command().current_dir(&folder).arg("check").args(arguments));

    assert_eq!(check(&[]).stderr, "Checked 2 boards in 2 files: 6 problems.\n");
    let output = check(&["missing.sudoku", "scheme.ss"]);
    assert!(output.stderr.starts_with("error: cannot read missing.sudoku: "));
    assert!(output.stdout.contains("scheme.ss:1:1"));
    assert_eq!(output.status, 2);
}

#[test]
fn other_encodings_and_line_ends_give_the_same_findings() {
    let text = format!("# Zoë\n# Monday\n{TYPO}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let latin1: Vec<u8> = text.chars().map(|character| character as u8).collect();
    let others = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin1,
        text.replace('\n', "\r").into(),
        text.replace('\n', " \r\n").into(),
    ];
    for bytes in others {
        assert_eq!(
            run("check --format json", bytes).stdout,
            run("check --format json", text.as_str()).stdout
        );
    }
    for empty in [0xb7, 0x95] {
        let bytes = TYPO.bytes().map(|byte| if byte == b'.' { empty } else { byte });
        assert_eq!(run("convert --to rows", bytes.collect::<Vec<_>>()).stdout, TYPO);
    }
    assert_eq!(run("check --format json", format!("\u{feff}{TYPO}")).json()[0]["column"], 1);
}

#[test]
fn a_shape_of_boxes_that_fits_is_named() {
    let tall = "142536\n253614\n361425\n415263\n526341\n634152\n";
    let advice = "No digit repeats if the board declares `# sudoku: boxes 3x2`";
    for format in ["full", "concise", "json", "github"] {
        assert_eq!(
            run(&format!("check --format {format}"), tall).stdout.matches(advice).count(),
            1
        );
    }
    assert!(!run("check", tall.replacen('4', "1", 1)).stdout.contains("declares"));
}

#[test]
fn a_file_without_a_board_is_never_clean() {
    for text in ["", "just words\n", "\0\x01\x02"] {
        let output = run("check --format json", text);
        assert_eq!((output.codes(), output.status), (vec!["no-board".to_owned()], 1));
        assert!(run("check", text).stdout.starts_with("warning[no-board]"));
    }
}

#[test]
fn problems_past_the_limit_are_counted() {
    let ones = format!("{}\n", "1".repeat(81)).repeat(13);
    let output = run("check --format json", ones.as_str());
    assert_eq!(output.json().len(), 1000);
    assert!(output.stderr.contains("1053 problems, 53 not shown"));
    assert_eq!(run("check --format json --max-problems 0", ones).json().len(), 1053);
}

#[test]
fn solutions_are_required_only_on_request() {
    let impossible = include_str!("../../examples/no-solution.sudoku");
    assert_eq!(run("check", impossible).stderr, "Checked 1 board in 1 file: no repeated digits.\n");
    let output = run("check --require solvable", impossible);
    assert!(output.stdout.starts_with("warning[no-solution]: No solution: r1c9 has no digit left"));
    assert_eq!(output.status, 1);
    assert_eq!(run("check --require solvable", ".".repeat(81)).status, 0);
    assert_eq!(
        run("check --require unique --format json", ".".repeat(81)).codes()[0],
        "multiple-solutions"
    );
}

#[test]
fn a_board_without_one_solution_is_one_line_in_a_log() {
    let open = one_line(&classic().replacen("53..7....\n6..195", ".........\n......", 1));
    let text = open.repeat(2) + include_str!("../../examples/no-solution.sudoku");
    for format in ["concise", "github"] {
        let output = run(&format!("check --require unique --format {format}"), text.as_str());
        assert_eq!(output.stdout.lines().count(), 3);
        assert_eq!(output.stderr, "Checked 3 boards in 1 file: 3 problems.\n");
    }
    assert!(run("check --require unique --format json", text).json().len() > 8);
}

#[test]
fn columns_count_characters_among_many_boards_on_one_line() {
    let board = format!("\"{}\", \"é\", ", one_line(TYPO).trim());
    let found = run("check --format json", format!("[{}]", board.repeat(50))).json();
    let columns = found.iter().map(|found| found["column"].as_u64().unwrap() as usize);
    let starts = (0..50).map(|index| 3 + index * board.chars().count());
    assert!(columns.eq(starts.flat_map(|start| [start, start + 20, start + 27])));
}

#[test]
fn text_that_was_not_read_is_reported_by_every_command() {
    for (text, code) in [
        (format!("{}\n4.30081E+78\n", classic()), "unread-board"),
        (format!("{},5.34679E+80\n", one_line(&classic()).trim()), "unread-board"),
        ("1".repeat(2 << 20), "too-large"),
    ] {
        assert_eq!(run("check --format json", text.as_str()).codes(), [code]);
        for command in ["convert --to line", "solve", "explain", "rate", "format --check"] {
            let output = run(command, text.as_str());
            assert!(
                output.stderr.contains(code) && !output.stderr.contains("no-board"),
                "{command}"
            );
            assert_eq!(output.status, i32::from(!command.starts_with("format")));
        }
    }
}

#[test]
fn the_log_is_quiet_unless_it_is_asked_for() {
    let logged = |level: &str| {
        let mut command = command();
        command.env("SUDOKU_LSP_LOG", level).args(["solve", "-"]).write_stdin(classic());
        output_of(&mut command).stderr
    };
    assert_eq!(logged(""), "");
    assert!(logged("debug").contains("DEBUG"));
    assert!(logged("loud").contains("SUDOKU_LSP_LOG is \"loud\": expected off, error,"));
}

#[test]
fn a_large_stream_is_reported_in_order_whatever_its_layout() {
    let (mut text, mut lines) = (String::new(), Vec::new());
    for (valid, typo) in [
        (classic(), TYPO.to_owned()),
        (format!("Title\r\n{}", classic()), format!("\n{TYPO}")),
        (one_line(&classic()), one_line(TYPO)),
    ] {
        for _ in 0..7 {
            text += &valid.repeat(2001);
            lines.push(text.lines().count() + 1 + usize::from(typo.starts_with('\n')));
            text += &format!("{typo}# sudoku: ignore\n{typo}");
        }
    }
    let output = run("check --format json", text);
    assert_eq!(
        output
            .json()
            .iter()
            .step_by(3)
            .map(|found| found["line"].as_u64().unwrap() as usize)
            .collect::<Vec<_>>(),
        lines
    );
    assert!(
        output.stderr.starts_with("Checked 42063 boards in 1 file (21 ignored): "),
        "{}",
        output.stderr
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = crate::start_with_closed_output(&["check", "-"]);
    child.stdin.take().unwrap().write_all(TYPO.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}

#[cfg(unix)]
#[test]
fn names_and_titles_stay_plain_text() {
    let folder = tempfile::tempdir().unwrap();
    let title = "::error \x1b[31m \u{9b}31m **bold**";
    fs::write(
        folder.path().join("::error \x1b[2J,\n::warning 100%.sudoku"),
        format!("# {title}\n{}", TYPO.replacen('\n', &format!(" # {title}\n"), 1)),
    )
    .unwrap();
    for format in ["full", "concise", "github"] {
        let output =
            output_of(command().current_dir(&folder).args(["check", "--format", format])).stdout;
        assert!(!output.contains(['\x1b', '\u{9b}']), "{output}");
        let commands =
            output.lines().filter(|line| line.trim_start().starts_with("::")).collect::<Vec<_>>();
        assert_eq!(commands.len(), if format == "github" { 3 } else { 0 });
        assert!(commands.iter().all(|line| line.starts_with(
            "::error file=%3A%3Aerror \\u{1b}[2J%2C%0A%3A%3Awarning 100%25.sudoku,line="
        )));
    }
}

/// Other systems refuse to make such a name.
#[cfg(target_os = "linux")]
#[test]
fn a_link_loop_and_a_name_that_is_not_utf8_are_coped_with() {
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(".", folder.path().join("again")).unwrap();
    fs::write(folder.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9.sudoku")), TYPO).unwrap();
    let check = || output_of(command().current_dir(&folder).args(["check", "--format", "json"]));
    assert_eq!(
        (check().json()[0]["path"].as_str(), check().json().len()),
        (Some("caf\u{fffd}.sudoku"), 3)
    );

    std::os::unix::fs::symlink("self.sudoku", folder.path().join("self.sudoku")).unwrap();
    assert!(check().stderr.contains("cannot read self.sudoku"));
}
