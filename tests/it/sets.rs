//! Data sets on the command line: the summary, one line for a fault, `--across-files` and `--puzzles`.

use serde_json::json;

use crate::client::*;
use crate::commands::SOLUTION;
use crate::commands::folder::Folder;
use crate::{classic, command, one_line, output_of, run};

fn puzzle() -> String {
    one_line(&classic()).trim().to_owned()
}

/// Valid and full, but with 1 and 2 exchanged.
pub(crate) fn other_solution() -> String {
    SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2")
}

/// A different puzzle for each number.
fn numbered(number: usize) -> String {
    let cell =
        |(at, digit)| if at < 3 || at < 20 && number >> (at - 3) & 1 == 0 { '.' } else { digit };
    SOLUTION.char_indices().map(cell).collect()
}

fn object(puzzle: &str, solution: &str) -> String {
    format!("  {{\n    \"puzzle\": \"{puzzle}\",\n    \"solution\": \"{solution}\"\n  }},\n")
}

#[test]
fn the_summary_counts_the_pairs_and_without_any_claims_nothing_of_solutions() {
    let summary = |flags: &str, text: String| run(&format!("check {flags}"), text).stderr;
    assert_eq!(
        summary("--enable wrong-solution", format!("{}\n{}", numbered(1), numbered(2))),
        "Checked 2 boards in 1 file (0 pairs): no repeated digits.\n"
    );
    assert_eq!(
        summary("--enable wrong-solution,missing-solution", object(&puzzle(), SOLUTION)),
        "Checked 2 boards in 1 file (1 pair): no repeated digits, no wrong solutions, no missing solutions.\n"
    );
    let ignored = format!("{},{SOLUTION} # sudoku: ignore\n{}", puzzle(), numbered(1));
    assert_eq!(
        summary("--enable wrong-solution", ignored),
        "Checked 3 boards in 1 file (0 pairs, 2 ignored): no repeated digits.\n"
    );
}

#[test]
fn no_pair_is_lost_between_the_pieces_of_a_large_file() {
    let forms: [fn(&str, &str) -> String; 2] =
        [object, |puzzle, solution| format!("{puzzle}\n{solution}\n")];
    for (form, line) in forms.into_iter().zip([4 * 7000 + 3, 2 * 7000 + 2]) {
        let solution = |number| if number == 7000 { other_solution() } else { SOLUTION.to_owned() };
        let text: String = (0..9000).map(|it| form(&numbered(it), &solution(it))).collect();
        let output = run("check --enable wrong-solution,missing-solution --format concise", text);
        assert!(output.stdout.starts_with(&format!("-:{line}:")), "{}", output.stdout);
        assert_eq!(output.stderr, "Checked 18000 boards in 1 file (9000 pairs): 1 problem.\n");
    }
}

#[test]
fn a_fault_in_a_pair_takes_one_line_where_no_board_is_shown() {
    let (puzzle, typo) = (puzzle(), SOLUTION.replacen('4', "9", 1));
    let wrong_clue = puzzle.replacen('5', "8", 1);
    let text = format!(
        "{puzzle},{}\n{puzzle},{typo}\n{wrong_clue},{SOLUTION}\n{puzzle},NaN\n",
        other_solution()
    );
    let check = |format: &str| {
        run(
            &format!(
                "check --enable wrong-solution,missing-solution --format {format} --stdin-filename a.csv"
            ),
            text.as_str(),
        )
    };
    let output = check("concise");
    assert_eq!(
        output.stdout,
        "a.csv:1:95: error[wrong-solution]: Wrong solution: r2c4 is 2, but the puzzle's clue is 1 (4 more cells marked)\n\
         a.csv:2:85: error[duplicate-digit]: Duplicate 9: also at r1c7 (row 1), r4c3 (column 3) and r3c2 (box 1) (3 more cells marked)\n\
         a.csv:3:1: error[wrong-solution]: Wrong clue: r1c1 is 8, but the solution has 5 (2 more cells marked)\n\
         a.csv:4:1: warning[missing-solution]: Missing solution: this puzzle's record has none\n"
    );
    assert_eq!(output.stderr, "Checked 7 boards in 1 file (3 pairs): 4 problems.\n");
    assert_eq!(check("github").stdout.lines().count(), 4);
    assert_eq!(check("json").json().len(), 14);
}

#[test]
fn a_repeat_across_files_names_both_places() {
    let list =
        |numbers: &[usize]| -> String { numbers.iter().map(|&it| numbered(it) + "\n").collect() };
    let folder = Folder::with(&[
        ("a.sdm", &list(&[1, 2])),
        ("b.sdm", &list(&[3, 4])),
        ("c.sdm", &list(&[4, 5, 5, 2])),
    ]);
    let output = folder.run("check --across-files --format concise . a.sdm");
    let repeat = "warning[repeated-puzzle]: Repeated puzzle: it is the same as the one";
    assert_eq!(
        (output.stdout, output.status),
        (
            format!(
                "c.sdm:1:1: {repeat} at b.sdm:2\nc.sdm:3:1: {repeat} on line 2\nc.sdm:4:1: {repeat} at a.sdm:2\n"
            ),
            1
        )
    );
    let summary = |flag: &str| folder.run(&format!("check {flag} a.sdm b.sdm")).stderr;
    assert!(summary("--across-files").ends_with("no repeated puzzles.\n"));
    assert!(summary("--enable=repeated-puzzle").ends_with("no repeated puzzles within a file.\n"));
}

#[test]
fn only_puzzles_are_left_of_pairs_and_games() {
    let puzzle = puzzle();
    let played = classic().replacen("53.", "535", 1);
    let text = format!(
        "{puzzle},{}\n\n# sudoku: clues {puzzle}\n{played}\n[Puzzle]\n{}[State]\n{played}\n{puzzle}\n{SOLUTION}\n",
        &SOLUTION[1..],
        classic(),
    );
    let output = run("convert --to line --puzzles", text.as_str());
    assert_eq!((output.stdout, output.status), (format!("{puzzle}\n").repeat(4), 0));
    let output = run("solve --puzzles", text.as_str());
    assert_eq!((output.stdout, output.status), (format!("{SOLUTION} unique\n").repeat(4), 0));
    for command in ["explain", "rate"] {
        let boards = run(&format!("{command} --puzzles --format json"), text.as_str()).json();
        assert!(
            boards.len() == 4
                && boards.iter().all(|it| it["puzzle"] == puzzle && it["difficulty"] == "easy")
        );
    }
}

#[test]
fn ratings_in_json_have_the_record_s_id_however_far_its_header_is() {
    let empty = ".".repeat(81);
    let rows: String = (0..300).map(|id| format!("{},{SOLUTION},{id}\n", puzzle())).collect();
    let text = format!("puzzle,solution,id\n{rows}{empty},,last\n");
    let rated = run("rate --puzzles --format json --stdin-filename a.csv", text).json();
    assert!(rated.iter().zip(0..300).all(|(board, id)| board["title"] == json!(id.to_string())));
    let expected = json!({
        "path": "a.csv", "line": 302, "title": "last", "puzzle": empty, "solution": null,
        "rating": 0.0, "difficulty": "unrated", "digits": 0, "solutions": "multiple",
    });
    assert_eq!(rated[300], expected);
    assert_eq!((&rated[0]["digits"], &rated[0]["solutions"]), (&json!(30), &json!("unique")));
}

#[test]
fn each_format_names_the_record_of_a_finding() {
    let text = format!("title,puzzle\nMonday,{}\n\"Top \u{1b}5 %\",\n", puzzle());
    let check = |format: &str| {
        run(&format!("check --format {format} --stdin-filename a.csv"), text.as_str())
    };
    let message = "This record has no puzzle (in \"Top \\u{1b}5 %\")";
    assert_eq!(check("concise").stdout, format!("a.csv:3:12: warning[unread-board]: {message}\n"));
    assert!(check("github").stdout.contains(&message.replace('%', "%25")));
    assert!(check("full").stdout.contains("note: Record Top \\u{1b}5 %"));
    assert_eq!(check("json").json()[0]["title"], "Top \u{1b}5 %");
}

#[test]
fn standard_input_takes_the_project_of_its_name() {
    let folder = Folder::with(&[("sets/sudoku.toml", "enable = [\"missing-solution\"]")]);
    let status = |name: &str| {
        let arguments = ["check", "--stdin-filename", name];
        output_of(command().current_dir(folder.path(".")).args(arguments).write_stdin(puzzle()))
            .status
    };
    assert_eq!([status("sets/new.csv"), status("new.csv")], [1, 0]);
}

#[test]
fn a_file_that_is_no_text_gets_one_message_with_its_cause() {
    for (start, cause) in [(&b"\x1f\x8b\x08\0"[..], "gzip"), (b"PAR1\x15", "Parquet")] {
        for command in ["check", "rate", "format"] {
            let output = run(command, [start, b"\n", puzzle().as_bytes()].concat());
            let messages = output.stderr.lines().filter(|line| line.contains(cause)).count();
            assert_eq!(
                (messages, output.stdout.as_str(), output.status),
                (1, "", 2),
                "{}",
                output.stderr
            );
        }
    }
}

#[test]
fn json_over_the_limit_is_refused_unread() {
    let folder = Folder::with(&[("big.json", "[")]);
    let file = std::fs::File::options().write(true).open(folder.path("big.json"));
    file.unwrap().set_len((1 << 30) + 1).unwrap();
    let output = folder.run("check big.json");
    assert!(
        output.stderr.contains("over 1 GiB; write it as JSONL") && output.status == 2,
        "{}",
        output.stderr
    );
}

#[test]
fn a_large_data_file_has_its_findings_at_their_places_in_every_format() {
    const RECORDS: usize = 9000;
    let rows = |cells: &str| {
        cells
            .as_bytes()
            .chunks(9)
            .map(|row| row.escape_ascii().to_string())
            .collect::<Vec<_>>()
            .join("\n")
    };
    type Write<'a> = &'a dyn Fn(usize, &str, &str) -> String;
    let forms: [(&str, &str, Write, usize); 5] = [
        (
            "csv",
            "id,puzzle,solution\r\n",
            &|id, puzzle, solution| format!("{id},{puzzle},\"{solution}\"\r\n"),
            1,
        ),
        (
            "csv",
            "id,puzzle,solution\n",
            &|id, puzzle, solution| format!("{id},\"{}\",{solution}\n", rows(puzzle)),
            9,
        ),
        (
            "jsonl",
            "\n",
            &|id, puzzle, solution| {
                format!("{}\n", json!({"id": id, "puzzle": puzzle, "solution": solution}))
            },
            1,
        ),
        (
            "json",
            "\n",
            &|id, puzzle, solution| {
                format!("{}\n", json!({"id": id, "puzzle": puzzle, "solution": solution}))
            },
            1,
        ),
        (
            "yaml",
            "all:\n",
            &|id, puzzle, solution| {
                format!("- puzzle: '{puzzle}'\n  id: {id}\n  solution: '{solution}'\n")
            },
            3,
        ),
    ];
    for (extension, head, form, lines) in forms {
        let record = |id: usize| match id {
            4000 => form(id, &numbered(id), &other_solution()),
            8000 => form(id, &numbered(6000), SOLUTION),
            _ => form(id, &numbered(id), SOLUTION),
        };
        let text = head.to_owned() + &(0..RECORDS).map(record).collect::<String>();
        let flags = "--enable wrong-solution,repeated-puzzle --format concise";
        let output = run(&format!("check {flags} --stdin-filename a.{extension}"), text);
        let [wrong, repeat] = output.stdout.lines().collect::<Vec<_>>()[..] else {
            panic!("{}", output.stdout)
        };
        assert!(
            wrong.starts_with(&format!("a.{extension}:{}:", 4001 * lines + 1))
                && wrong.ends_with("(in \"4000\")"),
            "{wrong}"
        );
        assert!(
            repeat.ends_with(&format!("on line {} (in \"8000\")", 6000 * lines + 2)),
            "{repeat}"
        );
        assert_eq!(output.stderr, "Checked 18000 boards in 1 file (9000 pairs): 2 problems.\n");
    }
}

#[test]
fn a_data_file_is_left_as_it_is_by_format() {
    let rows = classic()
        .replace('.', "0")
        .lines()
        .map(|row| format!("[{}]", row.replace("", ", ").trim_matches([',', ' '])))
        .collect::<Vec<_>>();
    let text = format!("[{}]", rows.join(",\n ").replacen("6, 0", "6,  0", 1));
    assert_ne!(run("format", text.as_str()).stdout, text);
    assert_eq!(run("format --stdin-filename a.json", text.as_str()).stdout, text);
}

#[test]
fn half_typed_json_has_one_diagnostic_and_then_its_own_again() {
    let typo = classic().replacen("53.", "535", 1);
    // The larger is parsed by a worker.
    for others in [0, 2000] {
        let mut records = vec![json!({"id": "é😀", "puzzle": typo})];
        records.extend((0..others).map(|number| json!({"puzzle": numbered(number)})));
        let (mut client, uri) = (Client::new(), "file:///set.json");
        client.send(&opening_as("sudoku", uri, &json!(records).to_string()));
        assert_eq!(starts(&client.diagnostics()), [(0, 23), (0, 25)]);

        let mut type_at_start = |version: i64, end: u64, text: &str| {
            let mut change = change(version, range((0, 1), (0, end)), text);
            change["params"]["textDocument"]["uri"] = json!(uri);
            client.send(&change);
            client.diagnostics()
        };
        assert_eq!(codes(&type_at_start(2, 1, "{\"puzzle\": \"55")), ["unread-board"]);
        assert_eq!(starts(&type_at_start(3, 15, "")), [(0, 23), (0, 25)]);

        let symbols =
            client.request("textDocument/documentSymbol", json!({"textDocument": {"uri": uri}}));
        assert_eq!(symbols[0]["name"], "é😀");
    }
}
