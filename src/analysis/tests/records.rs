//! Data sets in each of their forms, with one fault planted.

use std::sync::LazyLock;

use super::*;
use crate::board::{Board, Digit};
use crate::invariants::findings;
use crate::syntax::tests::styles::pick;
use crate::syntax::{Grid, Kind};

const ALL: Enabled =
    Enabled { wrong_solution: true, repeats: crate::testing::SAME_PUZZLES, missing_solution: true };

/// In `record`, `$I` is the id, `$L` a level, and `$P` and `$S` are the boards as `board` writes them.
#[derive(Clone, Copy)]
struct Form {
    /// The extension of its file.
    kind: &'static str,
    /// What stands before the records, between them and after them.
    frame: [&'static str; 3],
    record: &'static str,
    board: fn(&str) -> String,
    /// What can stand for a solution that is missing.
    blanks: &'static [&'static str],
    /// The part of `record` that can be left out with the solution.
    absent: Option<&'static str>,
}

fn rows(cells: &str) -> impl Iterator<Item = &str> {
    (0..cells.len()).step_by(9).map(|at| &cells[at..cells.len().min(at + 9)])
}

fn quoted(cells: &str) -> String {
    format!("\"{cells}\"")
}

fn lists(cells: &str, [open, comma, close]: [&str; 3]) -> String {
    let list =
        |row: &str| format!("      [{open}{}{close}]", row.replace('.', "0").chars().join(comma));
    format!("[\n{}\n    ]", rows(cells).map(list).join(",\n"))
}

const LINES: [&str; 3] = ["", "\n", "\n"];
const ARRAY: [&str; 3] = ["[\n", ",\n", "\n]\n"];
const CSV: Form = Form {
    kind: "csv",
    frame: LINES,
    record: "$P,$S",
    board: str::to_owned,
    blanks: &["", "NaN"],
    absent: Some(",$S"),
};
const JSON: Form = Form {
    kind: "json",
    frame: ARRAY,
    record: "  {\n    \"id\": \"$I\",\n    \"puzzle\": $P,\n    \"solution\": $S\n  }",
    board: quoted,
    blanks: &["null", "\"\"", "NaN"],
    absent: Some(",\n    \"solution\": $S"),
};
const YAML: Form = Form {
    kind: "yaml",
    frame: ["puzzles:\n", "\n", "\n"],
    record: "- id: $I\n  puzzle: $P\n  solution: $S",
    blanks: &["null", "~"],
    absent: Some("\n  solution: $S"),
    ..JSON
};
const FORMS: &[Form] = &[
    CSV,
    Form {
        frame: ["id,puzzle,solution,level\r\n", "\r\n", ""],
        record: "$I,$P,$S,$L",
        absent: None,
        ..CSV
    },
    Form {
        kind: "tsv",
        frame: ["level\tanswer\tquestion\tid\n", "\n", "\n"],
        record: "$L\t$S\t$P\t$I",
        board: |cells| cells.replace('.', "0"),
        absent: None,
        ..CSV
    },
    Form { record: "\"$I\";$P;$S", board: quoted, blanks: &["\"\""], absent: Some(";$S"), ..CSV },
    Form {
        kind: "jsonl",
        frame: LINES,
        record: "{\"id\": \"$I\", \"puzzle\": $P, \"solution\": $S}",
        absent: Some(", \"solution\": $S"),
        ..JSON
    },
    Form {
        frame: ["[", ",", "]"],
        record: "{\"answer\":$S,\"id\":\"$I\",\"question\":$P}",
        absent: None,
        ..JSON
    },
    Form {
        kind: "jsonl",
        frame: LINES,
        record: "{\"id\": \"$I\", \"puzzle\": $P, \"solution\": $S}",
        board: |cells| {
            quoted(&rows(cells).map(|row| row.replace('.', "0").chars().join(" ")).join("\\n"))
        },
        absent: Some(", \"solution\": $S"),
        ..JSON
    },
    JSON,
    Form {
        record: "  {\n    \"puzzle\": $P,\n    \"level\": \"$L\",\n    \"tags\": [\n      {\n        \"id\": \"t\"\n      },\n      \"b\",\n      \"c\"\n    ],\n    \"solution\": $S,\n    \"id\": \"$I\"\n  }",
        absent: None,
        ..JSON
    },
    Form {
        record: "  {\n    \"answer\": $S,\n    \"id\": \"$I\",\n    \"question\": $P\n  }",
        absent: None,
        ..JSON
    },
    Form { board: |cells| lists(cells, ["", ", ", ""]), ..JSON },
    Form { board: |cells| lists(cells, ["\n        ", ",\n        ", "\n      "]), ..JSON },
    Form {
        record: "  {\n    \"id\": \"$I\",\n    \"input\": {\n      \"grid\": $P\n    },\n    \"target\": {\n      \"grid\": $S\n    }\n  }",
        blanks: &[],
        absent: None,
        ..JSON
    },
    YAML,
    Form {
        frame: ["", "\n---\n", "\n"],
        record: "answer: $S\nid: $I\nquestion: $P\nlevel: $L",
        absent: None,
        ..YAML
    },
    Form {
        record: "  - solution: $S\n    level: $L\n    puzzle: $P\n    id: $I",
        absent: None,
        ..YAML
    },
    Form {
        record: "- id: $I\n  puzzle:$P\n  solution:$S",
        board: |cells| format!(" |\n    {}", rows(cells).join("\n    ")),
        blanks: &[""],
        absent: Some("\n  solution:$S"),
        ..YAML
    },
    Form { kind: "txt", record: "$P,$S", blanks: &[], ..CSV },
    Form { kind: "txt", record: "$P\n$S", blanks: &[], absent: Some("\n$S"), ..CSV },
    Form {
        kind: "txt",
        frame: ["", "\n\n", "\n"],
        record: "# $I\n$P\n\nSolution\n$S",
        board: |cells| rows(cells).join("\n"),
        blanks: &[],
        absent: Some("\n\nSolution\n$S"),
    },
];

/// A puzzle and its solution, in 81 characters each.
type Pair = [String; 2];

fn some_pairs(rng: &mut Rng) -> Vec<Pair> {
    static PAIRS: LazyLock<[Pair; 12]> = LazyLock::new(|| {
        let boards = |seed: usize| random_puzzle(&mut Rng::with_seed(seed as u64));
        std::array::from_fn(|seed| <[Board; 2]>::from(boards(seed)).map(|it| it.to_string()))
    });
    let mut pairs = PAIRS.to_vec();
    rng.shuffle(&mut pairs);
    pairs.truncate(rng.usize(3..10));
    pairs
}

impl Form {
    fn fill(&self, pattern: &str, number: usize, [puzzle, solution]: &Pair) -> String {
        let text = pattern
            .replace("$I", &format!("p{number}"))
            .replace("$L", ["easy", "hard"][number / 5 % 2]);
        text.replace("$P", &(self.board)(puzzle)).replace("$S", &(self.board)(solution))
    }

    fn records(&self, pairs: &[Pair]) -> Vec<String> {
        pairs
            .iter()
            .enumerate()
            .map(|(number, pair)| self.fill(self.record, number, pair))
            .collect()
    }

    fn join(&self, records: &[String]) -> String {
        [self.frame[0], &records.join(self.frame[1]), self.frame[2]].concat()
    }
}

fn open_as(kind: &str, text: &str) -> Document {
    let options = Checks { enable: ALL, ..Checks::default() }.options(Kind::of_language(kind));
    let mut document = Document::unread(text, options, crate::testing::SAME_PUZZLES);
    document.read_on(NEVER);
    document
}

/// The first bytes of a fixture show its format.
fn open(text: &str) -> Document {
    let first_line = text.lines().find(|line| !line.starts_with('#')).unwrap_or_default();
    let kind = match first_line {
        _ if text.starts_with(['[', '{']) => "json",
        line if line.starts_with('-') || line.contains(':') => "yaml",
        _ if text.contains("# Monday") => "txt",
        line if line.contains(',') || line == "puzzle" => "csv",
        _ => "txt",
    };
    open_as(kind, text)
}

fn grids(document: &Document) -> Vec<Grid> {
    document.blocks_in(0..usize::MAX).flat_map(|it| it.block.grids().to_vec()).collect()
}

/// The findings as `concise` has them.
fn faults(document: &Document) -> Vec<Finding> {
    let own = |grid: &Grid| brief(grid, findings_of(grid, None)).collect_vec();
    let is_of_no_board = |it: &Finding| matches!(it.code, Code::RepeatedPuzzle | Code::UnreadBoard);
    let others = findings(document).into_iter().filter(is_of_no_board);
    grids(document).iter().flat_map(own).chain(others).collect()
}

/// The title of the first fix for a finding, whether it is preferred, and the document after it.
fn first_fix(document: &Document, finding: &Finding) -> Option<(String, bool, Document)> {
    let (at, is_fix) = (finding.span.start_point(), |kind| kind == ActionKind::QuickFix);
    let fix = actions(document, at..at, Require::Valid, is_fix, NEVER).into_iter().next()?;
    Some((fix.title, fix.is_preferred, applied(document, fix.edits)))
}

fn replaced(cells: &str, at: usize, new: &str) -> String {
    [&cells[..at], new, &cells[at + 1..]].concat()
}

fn relabelled(cells: &str) -> String {
    cells.bytes().map(|digit| char::from(b'1' + (digit - b'0') % 9)).collect()
}

#[derive(Clone, Copy, Debug)]
enum Planted {
    OtherSolution,
    SolutionTypo,
    WrongClue,
    EmptiedCell,
    LostCell,
    Missing,
    Repeat,
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_planted_fault_is_found_once_at_its_place_and_the_first_fix_undoes_it(seed: u64) {
        use Planted::*;
        let rng = &mut Rng::with_seed(seed);
        let (form, pairs) = (pick(rng, FORMS), some_pairs(rng));
        let mut records = form.records(&pairs);
        let original = form.join(&records);
        let mut possible = vec![OtherSolution, SolutionTypo, WrongClue, EmptiedCell, LostCell, Repeat];
        if form.absent.is_some() || !form.blanks.is_empty() {
            possible.push(Missing);
        }
        let planted = pick(rng, &possible);
        let index = rng.usize(usize::from(matches!(planted, Repeat))..pairs.len());
        let ([mut puzzle, mut solution], mut pattern) = (pairs[index].clone(), form.record.to_owned());
        let clues = puzzle.match_indices(char::is_numeric).map(|(at, _)| at).collect_vec();
        let cell = if matches!(planted, WrongClue) { pick(rng, &clues) } else { rng.usize(..81) };
        let other = (0..9).map(|it| Digit::from_index(it).to_string()).filter(|it| *it != solution[cell..=cell]);
        let other = rng.choice(other.collect_vec()).unwrap();
        match planted {
            OtherSolution => solution = relabelled(&solution),
            SolutionTypo => solution = replaced(&solution, cell, &other),
            WrongClue => puzzle = replaced(&puzzle, cell, &other),
            EmptiedCell => solution = replaced(&solution, cell, "."),
            LostCell => solution = replaced(&solution, cell, "\0"),
            Missing => {
                let ways = form.blanks.iter().map(|blank| ("$S", *blank)).chain(form.absent.map(|it| (it, "")));
                let (old, new) = rng.choice(ways.collect_vec()).unwrap();
                pattern = pattern.replace(old, new);
            }
            Repeat => {
                [puzzle, solution] = pairs[rng.usize(..index)].clone();
                records.insert(index + rng.usize(..2), String::new());
            }
        }
        let index = records.iter().position(String::is_empty).unwrap_or(index);
        let mut record = form.fill(&pattern, index, &[puzzle, solution]);
        if let Some((before, after)) = record.split_once('\0') {
            // In a list, a cell goes with its comma.
            let is_gap = |c: char| c == ',' || c.is_whitespace();
            record = match (before.trim_end().ends_with('['), before.contains('[') && before.trim_end().ends_with(',')) {
                (true, _) => [before, after.trim_start_matches(is_gap)].concat(),
                (_, true) => [before.trim_end_matches(is_gap), after].concat(),
                _ if before.contains("\\n") && before.ends_with(' ') => [before.trim_end(), after].concat(),
                _ if before.contains("\\n") => [before, after.trim_start()].concat(),
                _ => [before, after].concat(),
            };
        }
        records[index] = record;
        let text = form.join(&records);
        let (document, story) = (open_as(form.kind, &text), format!("{planted:?} at cell {cell} of record {index} in\n{text}"));

        let found = faults(&document);
        prop_assert_eq!(found.len(), 1, "{:?}\n{}", found, story);
        let (all, finding) = (grids(&document), &found[0]);
        let board = all.iter().filter(|it| it.pair.solves.is_none()).nth(index).unwrap();
        let (board, codes): (_, &[_]) = match planted {
            OtherSolution | EmptiedCell => (board.partner().unwrap(), &[Code::WrongSolution]),
            SolutionTypo => (board.partner().unwrap(), &[Code::WrongSolution, Code::DuplicateDigit]),
            LostCell => (board.partner().unwrap(), &[Code::BoardLength, Code::RowLength]),
            WrongClue => (board, &[Code::WrongSolution]),
            Missing => (board, &[Code::MissingSolution]),
            Repeat => (board, &[Code::RepeatedPuzzle]),
        };
        let places = match planted {
            SolutionTypo | WrongClue | EmptiedCell => vec![board.text.cells().nth(cell).map(|(_, row, it)| row.span(it)).unwrap()],
            OtherSolution => board.text.cells().map(|(_, row, it)| row.span(it)).collect(),
            LostCell | Missing | Repeat => board.text.rows.iter().map(|row| row.cells_span()).collect(),
        };
        prop_assert!(codes.contains(&finding.code) && places.contains(&finding.span), "{:?}\n{}", finding, story);

        let (title, is_preferred, mended) = first_fix(&document, finding).expect(&story);
        // A wrong clue may as well be one that has moved.
        prop_assert!(is_preferred || matches!(planted, WrongClue), "{}\n{}", title, story);
        let is_moved = matches!(planted, WrongClue) && !is_preferred && title.starts_with("Move");
        prop_assert!(is_moved || mended.text().to_string() == original, "{} gave\n{}\nfor {}", title, mended.text(), story);
        prop_assert_eq!(findings(&mended), []);
    }
}

#[test]
fn a_sound_set_is_clean_and_each_record_is_one_pair_under_its_id() {
    let rng = &mut Rng::with_seed(1);
    for form in FORMS {
        let pairs = some_pairs(rng);
        let text = form.join(&form.records(&pairs));
        let document = open_as(form.kind, &text);
        assert_eq!(findings(&document), [], "{text}");
        let puzzles = grids(&document)
            .into_iter()
            .filter(|it| it.pair.is_compared && it.pair.solves.is_none());
        let id = |number: usize| form.record.contains("$I").then(|| format!("p{number}"));
        let titles = puzzles.map(|it| document.title(&it)).collect_vec();
        assert_eq!(titles, (0..pairs.len()).map(id).collect_vec(), "{text}");
    }
}

fn written(pattern: &str) -> String {
    let (puzzle, solution) = random_puzzle(&mut Rng::with_seed(0));
    let text = pattern.replace("$Q", &puzzle.to_string()).replace("$T", &solution.to_string());
    text.replace("$P", &CLASSIC.replace('\n', "")).replace("$S", SOLVED)
}

#[test]
fn boards_of_different_records_are_no_pair() {
    for pattern in [
        "$P\n$Q",
        "$P,$Q",
        "$P\n$P",
        "{\n  \"a\": \"$P\",\n  \"b\": \"$P\"\n}",
        "{\"grid\": \"$P\"}\n{\"grid\": \"$T\"}",
        "[{\"grid\": \"$Q\"}, {\"grid\": \"$P\"}, {\"grid\": \"$T\"}]",
        "1,$P,\n2,,$T",
        "solution: null\npuzzle: $P\n---\nsolution: $T",
        "- id: 1\n  grid: $P\n- id: 2\n  grid: $T",
        "$P\n$Q\n\nSolutions\n$S\n$T",
        "$P\n\n\n\n\n\n\n\n\n$T",
    ] {
        let all = grids(&open(&written(pattern)));
        assert!(all.len() > 1 && all.iter().all(|it| it.partner().is_none()), "{pattern}");
    }
}

#[test]
fn a_wrong_solution_is_found_however_its_record_is_nested() {
    let partly = written("$T")[..60].to_owned() + &".".repeat(21);
    for pattern in [
        "{\"messages\": [{\"role\": \"user\", \"content\": \"$P\"}, {\"role\": \"model\", \"content\": \"$T\"}]}",
        "{\n \"input\": {\n  \"grid\": \"$P\"\n },\n \"target\": {\n  \"grid\": \"$T\"\n }\n}",
        "[{\"answer\": \"$T\", \"meta\": {\"a\": 1}, \"question\": \"$P\"}, {\"answer\": \"$T\", \"question\": \"$Q\"}]",
        "{\n \"puzzle\": \"$P\",\n \"solution\": \"$P\"\n}",
        "{\"puzzle\": \"$S\", \"solution\": \"$P\"}",
        &format!("$P,{partly}"),
    ] {
        let codes = faults(&open(&written(pattern))).into_iter().map(|it| it.code).collect_vec();
        assert_eq!(codes, [Code::WrongSolution], "{pattern}");
    }
}

#[test]
fn a_missing_solution_goes_in_its_own_field_or_nowhere() {
    for (before, after) in [
        ("puzzle,num_solutions,solution\n$P,,", Some("puzzle,num_solutions,solution\n$P,,$S")),
        ("$Q,3,$T\n$P,,", Some("$Q,3,$T\n$P,,$S")),
        ("$Q,$T\n$P,timeout", Some("$Q,$T\n$P,$S")),
        ("puzzle,solution\n$P,534678912672", Some("puzzle,solution\n$P,$S")),
        (
            "[\"a\", \"$Q\", \"$T\"]\n[\"b\", \"$P\", null]",
            Some("[\"a\", \"$Q\", \"$T\"]\n[\"b\", \"$P\", \"$S\"]"),
        ),
        (
            "{\"puzzle\": \"$P\", \"solved_at\": null, \"solution\": \"unknown\"}",
            Some("{\"puzzle\": \"$P\", \"solved_at\": null, \"solution\": \"$S\"}"),
        ),
        (
            "- puzzle: '$P' # it's hard\n  solution:",
            Some("- puzzle: '$P' # it's hard\n  solution: '$S'"),
        ),
        (
            "- puzzle: '$Q'\n  solution: '$T'\n- puzzle: $P",
            Some("- puzzle: '$Q'\n  solution: '$T'\n- puzzle: $P\n  solution: '$S'"),
        ),
        (
            "- puzzle: '$Q'\n  label: '$T'\n- puzzle: $P\n  label: .nan",
            Some("- puzzle: '$Q'\n  label: '$T'\n- puzzle: $P\n  label: '$S'"),
        ),
        ("- puzzle: $P\n  solution:\n    steps: 3", None),
        ("$Q $T\n$P nan", None),
        (
            "{\"input\": {\"grid\": \"$P\"}, \"target\": {\"grid\": \"\"}}",
            Some("{\"input\": {\"grid\": \"$P\"}, \"target\": {\"grid\": \"$S\"}}"),
        ),
    ] {
        let document = open(&written(before));
        let [finding] = &faults(&document)[..] else { panic!("{before}") };
        let mended = first_fix(&document, finding).map(|(.., it)| it.text().to_string());
        assert_eq!(mended, after.map(written), "{before}");
    }
}

#[test]
fn an_unfinished_solution_in_a_record_is_wrong_and_a_blank_one_missing() {
    let half = SOLVED[..45].to_owned() + &CLASSIC.replace('\n', "")[45..];
    for pattern in ["$P,$X", "$X,$P", "- puzzle: $P\n  solution: $X"] {
        for (solution, code) in
            [(&half, Code::WrongSolution), (&"0".repeat(81), Code::MissingSolution)]
        {
            let document = open(&written(&pattern.replace("$X", solution)));
            let [finding] = &faults(&document)[..] else { panic!("{}", document.text()) };
            let (.., mended) = first_fix(&document, finding).unwrap();
            assert_eq!(
                (finding.code, mended.text().to_string()),
                (code, written(&pattern.replace("$X", "$S")))
            );
        }
    }
}

#[test]
fn where_a_puzzle_has_several_solutions_the_written_one_is_kept() {
    let sparse = SOLVED[..27].to_owned() + &".".repeat(54);
    for new in ["", ".", "1"] {
        let document = open(&format!("{sparse},{}", replaced(SOLVED, 40, new)));
        let (.., mended) = first_fix(&document, &faults(&document)[0]).unwrap();
        assert_eq!(mended.text().to_string(), format!("{sparse},{SOLVED}"));
    }
    let document = open(&format!("{sparse},"));
    assert!(first_fix(&document, &faults(&document)[0]).is_none());
}

#[test]
fn a_wrong_clue_is_named_as_such() {
    let document = open(&written("$P,$S").replacen("53.", "13.", 1));
    let [finding] = &findings(&document)[..] else { panic!() };
    assert_eq!(finding.message, "Wrong clue: r1c1 is 1, but the solution has 5");
    assert_eq!(
        finding.related,
        [(syntax::Span::new(0, 82..83), "The solution's 5 at r1c1".to_owned())]
    );
    assert_eq!(first_fix(&document, finding).unwrap().0, "Change r1c1 to 5, as in the solution");
}

#[test]
fn a_solution_has_its_puzzle_s_rules_and_an_ignored_puzzle_is_not_compared() {
    let document = open(&format!("# sudoku: diagonal\n53{}\n{SOLVED}", ".".repeat(79)));
    assert!(
        matches!(&faults(&document)[..], [it] if it.code == Code::DuplicateDigit && it.span.line == 2)
    );
    let document = open(&written("# sudoku: ignore\n$P\n$T"));
    assert_eq!(findings(&document), []);
    assert!(grids(&document).iter().all(|it| !it.pair.is_compared));
}

#[test]
fn a_repeat_takes_along_only_what_is_its_own() {
    for (before, after) in [
        ("$P\n\n# Hard\n$P\n$Q\n", "$P\n\n# Hard\n$Q\n"),
        ("# One\n$P\n\n# Two\n$P\n\n# Three\n$Q", "# One\n$P\n\n# Three\n$Q"),
        (
            "{\n  \"a\": \"$P\",\n  \"b\": \"$Q\",\n  \"c\": \"$P\"\n}",
            "{\n  \"a\": \"$P\",\n  \"b\": \"$Q\"\n}",
        ),
        ("[\n  \"$P\",\n  \"$P\",\n  \"$Q\"\n]", "[\n  \"$P\",\n  \"$Q\"\n]"),
        ("[\"$P\", \"$Q\", \"$P\"]", "[\"$P\", \"$Q\"]"),
        (
            "[\n  [\n    \"$P\",\n    \"$S\"\n  ],\n  [\n    \"$P\",\n    \"$S\"\n  ]\n]",
            "[\n  [\n    \"$P\",\n    \"$S\"\n  ]\n]",
        ),
        ("1,$P,$S\n2,TBD,TBD\n3,$P,$S\n", "1,$P,$S\n2,TBD,TBD\n"),
        ("$P\n\nChapter 2\nAll rights reserved\n$P\n", "$P\n\nChapter 2\nAll rights reserved\n"),
        (
            "{\n \"all\": [\n  \"$P\",\n  \"$Q\",\n  \"$P\"\n ]\n}",
            "{\n \"all\": [\n  \"$P\",\n  \"$Q\"\n ]\n}",
        ),
        (
            "a: $P\nb:\n  by: me\n  puzzles:\n  - $Q\n  - $P\n",
            "a: $P\nb:\n  by: me\n  puzzles:\n  - $Q\n",
        ),
        (
            "a: $P\nb: $Q\nsettings:\n  first: $P\n  theme: dark",
            "a: $P\nb: $Q\nsettings:\n  theme: dark",
        ),
        ("a:\n  puzzle: $P\nb:\n  puzzle: $P\n  level: 3\n", "a:\n  puzzle: $P\n"),
        ("$P\n\n```\n$P\n```\n", "$P\n\n```\n```\n"),
    ] {
        let document = open(&written(before));
        let repeat = findings(&document)
            .into_iter()
            .find(|it| it.code == Code::RepeatedPuzzle)
            .expect(before);
        let at = repeat.span.start_point();
        let all = actions(&document, at..at, Require::Valid, |_| true, NEVER);
        let fix = all.into_iter().find(|it| it.fixes.as_ref() == Some(&repeat)).expect(before);
        assert_eq!(applied(&document, fix.edits).text().to_string(), written(after), "{before}");
    }
}

#[test]
fn a_title_is_an_id_and_never_a_header() {
    for (pattern, expected) in [
        ("puzzle,solution\n$P,$S", None),
        ("puzzle\n$P", None),
        ("# A set\nquizzes,solutions\n$P,$S", None),
        ("{\"puzzle\": \"$P\", \"solution\": \"$S\"}", None),
        ("id,puzzle,solution\n7,$P,$S", Some("7")),
        ("level,puzzle,solution,puzzle_id\n\"easy, really\",$P,$S,\"a, b\"", Some("a, b")),
        ("7,$P,$S,hard", Some("7")),
        ("| id | puzzle |\n|---|---|\n| 7 | $P |", Some("7")),
        ("{\"puzzle\": \"$P\", \"name\": \"Zo\\u00eb\", \"solution\": \"$S\"}", Some("Zoë")),
        ("monday:\n  puzzle: $P\n  solution: $S", Some("monday")),
        ("{\n  \"monday\": \"$P\"\n}", Some("monday")),
        ("source_id,id,puzzle\n3,7,$P", Some("7")),
        ("{\"meta\": {\"a\": 3, \"name\": \"x\", \"b\": 1}, \"puzzle\": \"$P\"}", None),
        ("{\"id\": 7, \"input\": {\"grid\": \"$P\"}, \"target\": {\"grid\": \"$S\"}}", Some("7")),
        ("- id: 7 # it's new\n  puzzle: $P", Some("7")),
        ("# Monday\n$P\n$S", Some("Monday")),
        ("# Monday, easy\n$P,$S", Some("Monday, easy")),
        ("$P,$S # Monday", Some("Monday")),
    ] {
        let document = open(&written(pattern));
        let titles = grids(&document).iter().map(|it| document.title(it)).dedup().collect_vec();
        assert_eq!(titles, [expected.map(String::from)], "{pattern}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_to_a_set_leave_what_a_fresh_reading_gives(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let form = pick(rng, FORMS);
        let mut document = open_as(form.kind, &form.join(&form.records(&some_pairs(rng))));
        for _ in 0..6 {
            let (from, to, new) = random_change(rng);
            let down = rng.usize(..document.text().len_lines()).saturating_sub(from.0);
            document.change([from, to].map(|(line, column)| (line + down, column)), Encoding::Utf8, &new);
            let found = findings(&document);
            prop_assert_eq!(&found, &findings(&open_as(form.kind, &document.text().to_string())));
            for finding in found.iter().take(2) {
                let mended = first_fix(&document, finding).map(|(.., it)| it.count_findings());
                prop_assert!(mended.is_none_or(|count| count <= found.len()), "{:?} in\n{}", finding, document.text());
            }
            grids(&document).iter().for_each(|grid| _ = document.title(grid));
        }
    }
}
