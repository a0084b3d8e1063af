//! Each fault is planted in each format and shape, and has to be found under its record's id.

use serde_json::{Value, json};

use super::writers::{Record, SHAPES, WRITERS, cell_objects};
use super::*;
use crate::document::Encoding;
use crate::document::tests::random_change;
use crate::invariants::check_data;

const IDS: [&str; 4] = ["Monday", "Puzzle #12", "Top 5 % hardest", "Zoë's \"best\", 2"];

/// A record's puzzle, solution and prediction.
type Boards = [Option<String>; 3];
type Fault = fn(&mut Boards);

/// Each changes a record, and has the code that must then be reported.
const FAULTS: &[(&str, Fault)] = &[
    ("duplicate-digit", |it| it[0] = it[0].as_deref().map(with_duplicate)),
    ("unread-board", |it| it[0] = None),
    ("unread-board", |it| it[0] = Some(String::new())),
    ("unread-board", |it| it[0] = Some("123".to_owned())),
    ("wrong-solution", |it| it.swap(0, 1)),
    ("wrong-solution", |it| it[0] = it[1].clone()),
    ("wrong-solution", |it| it[1] = Some(SOLVED.to_owned())),
    ("wrong-solution", |it| it[2] = Some(SOLVED.to_owned())),
    ("missing-solution", |it| it[1] = None),
];

fn with_duplicate(puzzle: &str) -> String {
    let clue = puzzle.find(char::is_numeric).unwrap();
    let gap = clue / 9 * 9 + puzzle[clue / 9 * 9..].find('.').unwrap();
    [&puzzle[..gap], &puzzle[clue..=clue], &puzzle[gap + 1..]].concat()
}

/// The record at `index` has been through `plant`.
fn records(shape: fn(&str) -> Value, index: usize, plant: impl Fn(&mut Boards)) -> Vec<Record> {
    let record = |(number, [puzzle, solution]): (usize, &[String; 2])| {
        let mask = puzzle.replace(char::is_numeric, "1").replace('.', "0");
        let mut boards = [puzzle, solution, solution].map(|it| Some(it.clone()));
        if number == index {
            plant(&mut boards);
        }
        let [puzzle, solution, prediction] =
            boards.map(|it| it.as_deref().map_or(Value::Null, shape));
        vec![
            ("id", json!(IDS[number])),
            ("puzzle", puzzle),
            ("solution", solution),
            ("prediction", prediction),
            ("mask", json!(mask)),
            ("votes", json!((0..81).map(|it| it % 7 % 5 + 1).collect_vec())),
            ("score", json!(0.123_412_341_234_123_4 + number as f64)),
        ]
    };
    PAIRS[..IDS.len()].iter().enumerate().map(record).collect()
}

fn shapes(extension: &str) -> Vec<fn(&str) -> Value> {
    let objects = (!extension.ends_with("sv")).then_some(cell_objects as fn(&str) -> Value);
    SHAPES.iter().copied().chain(objects).collect()
}

#[test]
fn a_sound_set_has_no_finding_and_a_pair_for_each_record() {
    for &(extension, write) in WRITERS {
        for shape in shapes(extension) {
            let text = write(&records(shape, 0, |_| {}));
            let document = open(extension, &text);
            assert_eq!(findings(&document), [], "{text}");
            let all = grids(&document);
            let pairs =
                all.iter().filter(|it| it.has_solution()).filter_map(|it| document.title(it));
            assert_eq!(
                (all.len(), pairs.collect_vec()),
                (12, IDS.map(String::from).to_vec()),
                "{text}"
            );
        }
    }
}

#[test]
fn each_fault_is_found_under_the_id_of_its_record() {
    let mut index = 0;
    for &(extension, write) in WRITERS {
        for (shape, &(code, plant)) in shapes(extension).into_iter().cartesian_product(FAULTS) {
            index = (index + 1) % IDS.len();
            let text = write(&records(shape, index, plant));
            let document = open(extension, &text);
            let found = findings(&document);
            let titles = found.iter().map(|it| title_of(&document, it)).unique().collect_vec();
            assert_eq!(titles, [Some(IDS[index].to_owned())], "{code} gave {found:?} in\n{text}");
            assert!(
                found.iter().any(|it| it.code.name() == code),
                "{code} gave {found:?} in\n{text}"
            );
        }
    }
}

#[test]
fn a_squiggle_is_on_its_digit_in_every_shape() {
    let digit = PAIRS[1][0].matches(char::is_numeric).next().unwrap();
    for &(extension, write) in WRITERS {
        for shape in shapes(extension) {
            let text = write(&records(shape, 1, FAULTS[0].1));
            let document = open_with(Enabled::default(), extension, &text);
            let under = |it: &Finding| {
                document.text().line(it.span.line).unwrap()[it.span.bytes()].to_owned()
            };
            let found = findings(&document);
            assert!(
                found.len() > 1 && found.iter().all(|it| under(it) == digit),
                "{found:?} in\n{text}"
            );
            let (_, mended) = first_fix(&document).expect(&text);
            assert_eq!(findings(&open(extension, &mended)), [], "{mended}");
        }
    }
}

fn any_faulty_file(rng: &mut Rng) -> (&'static str, String) {
    let (extension, write) = pick(rng, WRITERS);
    let (shape, index, (_, plant)) =
        (pick(rng, &shapes(extension)), rng.usize(..IDS.len()), pick(rng, FAULTS));
    let repeats = rng.u8(..6) == 0;
    let plant = |boards: &mut Boards| match repeats {
        true => *boards = [0, 1, 1].map(|it| Some(PAIRS[0][it].clone())),
        false => plant(boards),
    };
    (extension, write(&records(shape, index, plant)))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_action_leaves_a_file_that_parses_with_the_same_records(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (extension, text) = any_faulty_file(rng);
        let document = open_with(pick(rng, &[ALL, ALL, Enabled::default()]), extension, &text);
        let titles = |it: &Document| grids(it).iter().filter_map(|grid| it.title(grid)).sorted().dedup().collect_vec();
        let on_boards = grids(&document).into_iter().step_by(3).map(|it| it.text.first_row().cells_span());
        let cursors = findings(&document).into_iter().take(2).map(|it| it.span).chain(on_boards);
        for action in cursors.flat_map(|span| actions_at(&document, span.start_point())) {
            let after = applied(&document, action.edits);
            let new = after.text().to_string();
            let story = format!("{} on\n{text}\ngave\n{new}", action.title);
            let values = serde_json::Deserializer::from_str(&new).into_iter::<Value>();
            prop_assert!(!extension.starts_with("json") || values.into_iter().all(|it| it.is_ok()), "{}", story);
            prop_assert!(findings(&after).iter().all(|it| !it.message.contains("not valid")), "{}", story);
            let removed = usize::from(action.title == "Remove the repeated puzzle");
            prop_assert_eq!(titles(&after).len() + removed, titles(&document).len(), "{}", story);
            let is_record_fix = action.kind == ActionKind::QuickFix || action.title.contains("puzzle's solution");
            prop_assert!(is_record_fix, "{}", story);
        }
    }

    #[test]
    fn a_damaged_file_reads_after_edits_as_it_does_afresh(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (extension, text) = any_faulty_file(rng);
        let mut document = open(extension, &text);
        for _ in 0..4 {
            let (line, column) = (rng.usize(..document.text().len_lines()), rng.usize(..400) >> rng.u8(..8));
            let new = match rng.bool() {
                true => random_change(rng).2,
                false => pick(rng, &["\"", "'", "[", "]", "{", "}", ": ", "- ", "\\", "\\n", "&a ", "*a", "|", "é"]).to_owned(),
            };
            document.change([(line, column), (line, column + rng.usize(..3))], Encoding::Utf8, &new);
            document.read_on(NEVER);
            let text = document.text().to_string();
            prop_assert_eq!(findings(&document), findings(&open(extension, &text)), "in\n{}", text);
            check_data(&text, extension, &[]);
        }
    }
}

#[test]
fn a_field_with_a_row_of_no_cells_is_read_without_a_panic() {
    let row = "53..7....";
    let field = format!("5\u{FFFD}\r·{row}\n{row}\n{row}\n·\r{row}\n·{row}\n·{row}\r\r·.\n.");
    let document = open("csv", &format!("\"{field}\""));
    assert!(!findings(&document).is_empty());
}
