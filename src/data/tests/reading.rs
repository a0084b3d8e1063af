//! What is a record, a board and a name.

use super::*;
use crate::data::Records;
use crate::syntax::{Format, Options, count_problems};

/// Each puzzle's title, and `+` for each board that is held against it. Then the codes of the findings.
fn outline(extension: &str, fixture: &str) -> String {
    let enable = Enabled { missing_solution: false, ..ALL };
    let document = open_with(enable, extension, &written(fixture));
    let all = grids(&document);
    let puzzles = all.iter().filter(|it| it.is_puzzle()).map(|puzzle| {
        let is_own = |it: &&Grid| {
            it.pair.solves.as_ref().is_some_and(|it| {
                it.text.first_row().cells_span() == puzzle.text.first_row().cells_span()
            })
        };
        document.title(puzzle).unwrap_or("?".to_owned())
            + &"+".repeat(all.iter().filter(is_own).count())
    });
    let codes = findings(&document).into_iter().map(|it| it.code.name().to_owned()).dedup();
    puzzles.chain(codes).join(" ")
}

fn check(extension: &str, cases: &[(&str, &str)]) {
    let wrong =
        cases.iter().map(|&(fixture, expected)| (fixture, outline(extension, fixture), expected));
    let wrong = wrong.filter(|(_, found, expected)| found != expected).collect_vec();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn names_give_roles_in_any_case_and_within_longer_names() {
    check(
        "json",
        &[
            (r#"{"Answer": "$S", "QUESTION": "$P", "Title": "a"}"#, "a+"),
            (r#"{"startGrid": "$P", "puzzle_solution": "$S", "source_id": 1, "id": 2}"#, "2+"),
            (r#"{"quizzes": ["$P", "$Q"], "labels": ["$S", "$T"], "ids": [1, 2]}"#, "1+ 2+"),
            (r#"{"puzzle": "$P", "solved_board": "$S", "clues": 30, "label": "easy"}"#, "?+"),
            (
                r#"{"id": 7, "input": {"grid": "$P"}, "target": {"grid": "$T"}}"#,
                "7+ wrong-solution",
            ),
            (r#"{"puzzle": "$S"}"#, "? wrong-solution"),
            (r#"[{"a": "$S", "b": "$P"}, {"a": "$T", "b": "$Q"}]"#, "?+ ?+"),
        ],
    );
}

#[test]
fn boards_make_one_record_or_several() {
    check(
        "json",
        &[
            (r#"["$P", "$Q", "$P"]"#, "? ? ? repeated-puzzle"),
            (r#"["$P", "$S", "$Q", "$T"]"#, "?+ ?+"),
            (r#"[["a", "$S", "$P"], ["b", "$T", "$Q"]]"#, "a+ b+"),
            (r#"{"monday": "$P", "tuesday": "$Q"}"#, "monday tuesday"),
            (
                r#"{"puzzle1": "$P", "solution1": "$S", "puzzle2": "$Q", "solution2": "$T"}"#,
                "puzzle1+ puzzle2+",
            ),
            (r#"{"easy": ["$P", "$Q"], "hard": ["$Q", "$P"]}"#, "? ? ? ? repeated-puzzle"),
            (
                r#"{"puzzles_a": ["$P"], "puzzles_b": ["$Q"], "solutions_a": ["$S"], "solutions_b": ["$T"]}"#,
                "?+ ?+",
            ),
            (r#"{"puzzle": {"0": "$P", "1": "$Q"}, "solution": {"1": "$T", "0": "$S"}}"#, "0+ 1+"),
            (r#"{"puzzle": "$P", "solutions": ["$S", "$T"]}"#, "?++ wrong-solution"),
            (r#"{"puzzle": "$P", "more": [{"id": 1, "puzzle": "$Q"}]}"#, "? 1"),
            (r#"{"name": "set", "items": [{"id": 1, "puzzle": "$P"}]}"#, "1"),
            (r#"{"id": 3, "data": {"puzzle": "$P", "solution": "$S"}}"#, "3+"),
        ],
    );
}

#[test]
fn one_puzzle_twice_in_a_record_is_no_repeat() {
    check(
        "jsonl",
        &[
            (
                r#"{"question": "Solve $P now", "answer": "$S", "metadata": {"puzzle": "$P", "solution": "$S"}}"#,
                "?++",
            ),
            (
                r#"{"prompt": "Solve $P now", "metadata": {"id": 4, "puzzle": "$P", "solution": "$S"}}"#,
                "4+",
            ),
            (
                r#"{"messages": [{"content": "Solve $P now"}, {"content": "Given $P we get $S then"}]}"#,
                "?+",
            ),
        ],
    );
}

#[test]
fn every_record_is_accounted_for() {
    let first = r#"{"id": 1, "puzzle": "$P", "solution": "$S"}"#;
    for second in [
        r#"{"id": 2, "puzzle": "TBD"}"#,
        r#"{"id": 2, "puzzle": []}"#,
        r#"{"id": 2, "puzzle": {}}"#,
        r#"{"id": 2, "puzzle": 4.30081e+78}"#,
        r#"{"id": 2}"#,
    ] {
        check("json", &[(&format!("[{first}, {second}]"), "1+ unread-board")]);
        check("jsonl", &[(&format!("{second}\n{first}"), "1+ unread-board")]);
    }
    check(
        "json",
        &[
            (&format!(r#"[{first}, {{"solution": "$T"}}]"#), "1+ ? unread-board"),
            (r#"{"puzzles": ["$P", null]}"#, "? unread-board"),
            (r#"{"puzzles": ["$P"], "solutions": ["$S", "$T"]}"#, "?+ ? unread-board"),
            (r#"{"authors": [{"id": 1}], "items": [{"id": 1, "puzzle": "$P", "input": ""}]}"#, "1"),
            (r#"[{"id": 1, "solution": "$S"}, {"id": 2, "solution": "$T"}]"#, "1 2"),
        ],
    );
    check(
        "csv",
        &[
            ("id,puzzle\n1,\n2,$P\n", "2 unread-board"),
            ("id,puzzle\n1,$P\n2\n", "1 unread-board"),
            ("1,$P,$S\n2,,$T\n", "1+ 2 unread-board"),
            ("$P,$S\n$T,$T\n", "?+ ?+ wrong-solution"),
        ],
    );
}

#[test]
fn a_record_that_lost_an_unnamed_puzzle_is_missed() {
    for records in [
        r#"{"sudoku": "$P", "solution": "$S"} {"sudoku": [], "solution": "$T"}"#,
        r#"{"prompt": "Solve $P", "answer": "$S"} {"prompt": "Solve ", "answer": "$T"}"#,
        r#"{"sudoku": "$P", "solved": "$S"} {"solved": "$T"}"#,
        r#"{"chat": [{"text": "Solve $P"}, {"text": "$S"}]} {"chat": [{"text": "Solve"}, {"text": "$T"}]}"#,
    ] {
        let expected = "?+ ? unread-board";
        check("jsonl", &[(&records.replace("} {", "}\n{"), expected)]);
        check("json", &[(&format!("[{}]", records.replace("} {", "}, {")), expected)]);
    }
    check(
        "json",
        &[
            (r#"[{"puzzle": "$P"}, null]"#, "? unread-board"),
            (r#"[{"puzzle": "$P"}, {}]"#, "? unread-board"),
            (r#"[{"sudoku": "$P"}, {"sudoku": "$Q"}, {"sudoku": "$S"}]"#, "? ? ?"),
            (r#"{"puzzle": "$P", "moves": [null, 1]}"#, "?"),
        ],
    );
    check("yaml", &[("puzzle: $P\n---\npuzzle: $Q\n---\n", "? ?")]);
}

#[test]
fn a_fault_in_every_record_is_found() {
    let cut = &SOLVED[..40];
    for lost in ["null", "4.30081e+78", &format!("\"{cut}\"")] {
        let record = format!(r#"{{"id": 1, "puzzle": {lost}, "solution": "$S"}}"#);
        check("json", &[(&record, "1 unread-board")]);
        check("jsonl", &[(&record, "1 unread-board")]);
    }
    let garbled = CLASSIC.replace('\n', "\\n").replace('.', "..");
    let record = written(&format!(r#"{{"puzzle": "$P", "solution": "{garbled}"}}"#));
    assert_ne!(findings(&open_with(Enabled::default(), "json", &record)), []);
    // The first rows do not show that the last column holds boards.
    let rows = PAIRS.iter().map(|[puzzle, _]| format!("{puzzle},\n")).join("");
    let table = written(&format!("puzzle,solution\n{rows}$P,{cut}\n"));
    assert_eq!(findings(&open_with(Enabled::default(), "csv", &table)).len(), 1);
}

#[test]
fn a_chat_or_a_prompt_is_one_record() {
    check(
        "jsonl",
        &[
            (r#"{"id": 1, "chat": [{"text": "Solve $P now"}, {"text": ""}]}"#, "1"),
            (
                r#"{"id": 1, "chat": [{"text": "$Q"}, {"text": "$T"}, {"text": "$P"}, {"text": "$S"}]}"#,
                "1+ 1+",
            ),
            (
                r#"{"doc": {"id": 1, "puzzle": "$P"}, "tries": [["From $P we get $S then", "Take $P first"]]}"#,
                "1+",
            ),
            (
                r#"{"id": 1, "prompt": "For example $Q gives $T and now solve $P", "answer": "$S"}"#,
                "1+",
            ),
            (r#"{"name": "easy", "list": ["$P", "$Q", "$P"]}"#, "? ? ? repeated-puzzle"),
            (r#"{"easy": {"puzzle": "$P"}, "hard": {"puzzle": "$Q"}}"#, "easy hard"),
        ],
    );
}

#[test]
fn a_key_can_be_a_board() {
    check("json", &[(r#"{"$P": "$S", "$Q": "$S"}"#, "?+ ?+ wrong-solution")]);
    check("yaml", &[("'$Q': {rating: 3}\n'$D': {rating: 1}", "? ? duplicate-digit")]);
}

#[test]
fn what_is_said_about_a_board_is_no_board() {
    let regions = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3 + 1).join("");
    let places = (0..30).map(|clue| [clue / 9, clue % 9, 1 + clue % 7]).collect_vec();
    for field in [format!(r#""grid_regions": "{regions}""#), format!(r#""givens": {places:?}"#)] {
        check("json", &[(&format!(r#"{{{field}, "puzzle": "$P", "solution": "$S"}}"#), "?+")]);
    }
}

#[test]
fn tables_are_read_as_people_save_them() {
    check(
        "csv",
        &[
            ("Puzzles of May,,\n,,\nid,puzzle,solution\n7,$P,$S\n,,\n", "7+"),
            ("sep=;\nid;puzzle;score\n7;$P;0,5\n", "7"),
            ("id,puzzle\n1,$P\nid,puzzle\n2,$Q\n", "1 2"),
            ("id, puzzle, solution\n7, \"$P\", $S,\n", "7+"),
            ("name,puzzle\n12\" pizza,$P\n5\" nail,$Q\n", "12\" pizza 5\" nail"),
            ("name,puzzle\n\"two\n# lines\",$P\n# it's a \"comment,$D\nb,$Q", "two\n# lines b"),
            ("id,puzzle,solution\n1,$P,$S\nhard, really,$Q,$T\n", "1+ unread-board"),
            ("1,$P,$S\nhard, really,$Q,$S\n", "1+ ?+ wrong-solution"),
            ("\"puzzle\",\"solution\"\n\"a\",$P,$S\n\"b\",,$T\n", "a+ b unread-board"),
            ("puzzle,solution\n$P,$S,easy\n$Q,$T,hard\n", "?+ ?+"),
            ("# solution,puzzle\n$P,$S\n", "?+ wrong-solution"),
            ("#,solution,puzzle\n7,$P,$S\n", "7+ wrong-solution"),
        ],
    );
    let cells = CLASSIC.lines().map(|row| row.chars().join(",").replace('.', "")).join("\n");
    let sheet = open("csv", &cells);
    assert_eq!((sheet.options().kind, grids(&sheet).len()), (Kind::Puzzle, 1));
}

#[test]
fn a_comment_holds_for_the_next_record() {
    let silenced = "? ? duplicate-digit";
    check(
        "csv",
        &[
            ("# sudoku: ignore\npuzzle\n$D\n", "?"),
            ("puzzle\n$P # sudoku: ignore\n$D\n", silenced),
            ("puzzle\n$Q\n\"# sudoku: anti-king, anti-knight\",\n$P\n", silenced),
            ("puzzle\n# sudoku: diagonl\n$P\n", "? invalid-rule"),
            ("puzzle\n$P\n# sudoku: diagonal\n", "? invalid-rule"),
        ],
    );
    check(
        "yaml",
        &[
            ("# sudoku: ignore\n- id: 1\n  puzzle: $D\n- id: 2\n  puzzle: $Q", "1 2"),
            ("- puzzle: $D # sudoku: ignore\n- puzzle: $Q", "? ?"),
            ("- puzzle: $Q\n# sudoku: anti-knight\n- puzzle: $P", silenced),
            ("- title: 'a # sudoku: ignore'\n  puzzle: $D", "a # sudoku: ignore duplicate-digit"),
        ],
    );
    check("jsonl", &[("# sudoku: ignore\n\"$D\"\n# any\n\"$Q\"", "? ?")]);
    check("json", &[("[\n// sudoku: ignore\n\"$D\",\n/* any */ \"$Q\",\n]", "? ?")]);
}

#[test]
fn yaml_has_aliases_and_many_ways_to_write_a_string() {
    let folded =
        written("$P").as_bytes().chunks(27).map(|it| it.escape_ascii().to_string()).join("\n    ");
    check(
        "yaml",
        &[
            ("- {id: 1, puzzle: &p $P}\n- {id: 2, puzzle: *p}", "1 2 repeated-puzzle"),
            ("- &a {id: 1, puzzle: $P}\n- {<<: *a, id: 2}", "1 2 repeated-puzzle"),
            (
                "- &a {id: 1, puzzle: $P, solution: $S}\n- {<<: *a, id: 2, puzzle: $Q}",
                "1+ 2+ wrong-solution",
            ),
            ("- &a {id: 1, puzzle: $P}\n- {<<: *a, id: 2, puzzle: $Q}", "1 2"),
            ("- &a {id: 1, puzzle: $P}\n- {<<: *a, id: 2, puzzle: null}", "1 unread-board"),
            (
                "puzzle: [&blank [0, 0, 0, 0], *blank, [0, 3, 0, 0], [1, 0, 0, 2]]\nid: 1\n---\npuzzle: $P",
                "? unread-board",
            ),
            (&format!("- id: 1\n  puzzle: >-\n    {folded}\n  solution: $S"), "1+"),
            (&format!("- id: 1\n  puzzle: {folded}\n  solution: $S"), "1+"),
            (
                &format!("- id: 1\n  puzzle: \"{}\"\n  solution: $S", folded.replace('\n', "\\\n")),
                "1+",
            ),
        ],
    );
}

#[test]
fn a_squiggle_takes_in_a_whole_escape() {
    let text = written(r#"{"puzzle": "\u00e9\ud83d\ude00 x\n$D"}"#).replace("535", r"53\u0035");
    let under = findings(&open_with(Enabled::default(), "json", &text))
        .into_iter()
        .map(|it| &text[it.span.bytes()]);
    assert_eq!(under.collect_vec(), ["5", r"\u0035"]);
}

#[test]
fn sixteen_small_boards_are_not_the_rows_of_a_large_one() {
    let list = ["\"1.3...1.2..3.3.1\""; 16].join(", ");
    let sides = grids(&open("json", &format!("[{list}]"))).iter().map(Grid::side).collect_vec();
    assert_eq!(sides, [4; 16]);
}

#[test]
fn uneven_rows_are_never_a_whole_board() {
    let rows = CLASSIC.replacen("53..7....\n6", "53..7....6\n", 1).replace('.', "0");
    let lists =
        rows.lines().map(|row| row.chars().map(|it| it.to_digit(10)).collect_vec()).collect_vec();
    let value = serde_json::json!({ "puzzle": lists });
    check("json", &[(&value.to_string(), "? row-length"), (&format!("{value:#}"), "unread-board")]);
}

#[test]
fn text_that_does_not_parse_gets_one_finding_in_the_parser_s_words() {
    for (extension, fixture, place, message) in [
        (
            "json",
            "[\"$D\"\n \"$P\"]",
            (1, 1),
            "This file is not valid JSON, so it was not checked: Expected ',' or ']' here",
        ),
        ("json", "{\"a\": \"$D\",\n \"b\":", (1, 4), "Expected a value after this"),
        (
            "jsonl",
            "\"$P\"\n{\"a\": \"53..7\n",
            (1, 6),
            "This line is not valid JSON, so it was not checked: Unterminated string",
        ),
        ("json", "[\"53..7\n, 1]", (0, 7), "Unterminated string"),
        ("yaml", "- a: $D\n b: 1", (1, 1), "This file is not valid YAML"),
        (
            "csv",
            "a,$P\n\"b,$D\n\"c, d\",$Q\n",
            (1, 0),
            "This quote opens a field that is never closed",
        ),
        ("json", &"[".repeat(100_000), (0, 255), "More than 255 lists"),
    ] {
        let found = findings(&open_with(Enabled::default(), extension, &written(fixture)));
        let [Finding { span, message: own, .. }] = &found[..] else { panic!("{found:?}") };
        assert!((span.line, span.start) == place && own.contains(message), "{found:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_record_that_is_skimmed_reads_as_clean(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (count, empty) = (rng.usize(..81), pick(rng, &[".", "0", "_"]));
        // Its first row may count up, as column labels do.
        let first_row = if rng.bool() { "534678912" } else { "123456789" };
        let renamed = |digit: char| first_row.find(digit).map_or(digit, |at| char::from(b'1' + at as u8));
        let cells = random_clues(rng, count).to_string().chars().map(renamed).collect::<String>().replace('.', empty);
        let (group, gap) = (pick(rng, &[1, 3, 9, 27]), pick(rng, &[" ", ", ", "  "]));
        let row = |row: &[u8]| row.chunks(group).map(|it| it.escape_ascii().to_string()).join(gap);
        let spaced = cells.as_bytes().chunks(pick(rng, &[9, 81])).map(row).join(pick(rng, &["\n", "\n\n"]));
        let board = if rng.bool() { pick(rng, writers::SHAPES)(&cells) } else { spaced.into() };
        let text = serde_json::json!({ pick(rng, &["puzzle", "other"]): board }).to_string();
        let records = Records::of_document(text.as_str().into(), Format::Json, Options::default());
        if records.len() > 0 && let Some(clean) = records.clean(0) {
            let read = records.read(0);
            let facts = read.grids().iter().map(|it| (it.identity(ALL_REPEATS), count_problems(it))).collect_vec();
            prop_assert_eq!(facts, [(clean.identity(ALL_REPEATS), 0)], "{}", text);
        }
    }
}

#[test]
fn puzzles_that_are_lost_in_all_the_first_rows_are_missed() {
    for (extension, header, lost, last) in [
        ("jsonl", "", "{\"puzzle\": null}\n", "{\"puzzle\": \"$P\"}"),
        ("csv", "id,puzzle\n", "1,\n", "2,$P"),
    ] {
        let text = written(&[header, &lost.repeat(300), last].concat());
        assert_eq!(findings(&open_with(Enabled::default(), extension, &text)).len(), 300);
    }
}
