//! Valid boards are read as they are written, and other text is left alone.

use fastrand::Rng;
use proptest::prelude::*;

use super::styles::pick;
use super::*;
use crate::analysis::finding::Code;
use crate::board::{Boxes, Digit, Place, Plan, Puzzle};
use crate::testing::seeded;

/// How a row is written: what stands before it, between its cells, between its boxes and after it.
pub(super) struct Writer {
    row: [&'static str; 4],
    /// What stands between two rows, if they share a line.
    joint: Option<&'static str>,
    /// The lines above the rows, between their bands and below them.
    around: [&'static str; 3],
    empties: &'static [&'static str],
}

const SYMBOLS: &[&str] = &[".", "0", "_", "-", "*", "x", "X", "?", "·", "•", "@", "~", "$"];
const FIELDS: &[&str] = &["", "0", "."];
const WORDS: &[&str] = &["0", "-1", "null", "None", "nil", "undefined", "NaN"];
pub(super) const FRAME: &str = "+-----+-----+";

const fn rows(row: [&'static str; 4], empties: &'static [&'static str]) -> Writer {
    Writer { row, joint: None, around: [""; 3], empties }
}

const fn line(
    row: [&'static str; 4],
    joint: &'static str,
    empties: &'static [&'static str],
) -> Writer {
    Writer { joint: Some(joint), ..rows(row, empties) }
}

pub(super) const WRITERS: &[Writer] = &[
    rows(["", "", "", ""], SYMBOLS),
    rows(["", " ", " ", ""], SYMBOLS),
    rows(["> ", " ", "   ", ""], SYMBOLS),
    Writer { around: ["", "\n", ""], ..rows(["", "", " ", ""], SYMBOLS) },
    Writer { around: [FRAME; 3], ..rows(["| ", " ", " | ", " |"], SYMBOLS) },
    Writer { around: [FRAME; 3], ..rows(["│ ", " ", " │ ", " │"], &[" "]) },
    rows(["", ",", ",", ""], FIELDS),
    rows(["", ";", ";", ""], FIELDS),
    rows(["", "\t", "\t", ""], FIELDS),
    rows(["\"", "\",\"", "\",\"", "\""], FIELDS),
    rows(["| ", " | ", " | ", " |"], &[" ", "."]),
    Writer {
        around: ["<table>", "", "</table>"],
        ..rows(["<tr><td>", "</td><td>", "</td><td>", "</td></tr>"], FIELDS)
    },
    Writer {
        around: ["\\begin{tabular}{|cc|cc|}", "\\hline", "\\end{tabular}"],
        ..rows(["", " & ", " & ", " \\\\"], FIELDS)
    },
    Writer { around: ["board = [", "", "]"], ..rows(["  [", ", ", ", ", "],"], WORDS) },
    Writer { around: ["rows = [", "", "]"], ..rows(["  \"", "", "", "\","], &[".", "0"]) },
    line(["", "", "", ""], "", SYMBOLS),
    line(["", " ", " ", ""], " ", SYMBOLS),
    line(["", "", "", ""], "/", &[".", "0"]),
    line(["", ",", ",", ""], ",", FIELDS),
    Writer { around: ["{\"7\": [", "", "]}"], ..line(["[", ", ", ", ", "]"], ", ", WORDS) },
];

impl Writer {
    pub(super) fn write(&self, cells: &[String], boxes: Boxes) -> String {
        let [before, gap, box_gap, after] = self.row;
        let [top, rule, bottom] = self.around;
        let is_framed = rule == FRAME;
        let width = if is_framed {
            cells.iter().map(|cell| cell.chars().count()).max().unwrap()
        } else {
            0
        };
        let part = |cells: &[String]| cells.iter().map(|cell| format!("{cell:>width$}")).join(gap);
        let rows = cells.chunks(boxes.rows * boxes.columns).map(|row| {
            format!("{before}{}{after}", row.chunks(boxes.columns).map(part).join(box_gap))
        });
        let rows = rows.collect_vec();
        if let Some(joint) = self.joint {
            return format!("{top}{}{bottom}", rows.join(joint));
        }
        let drawn =
            rows[0].chars().map(|c| if "|│".contains(c) { '+' } else { '-' }).collect::<String>();
        let [top, rule, bottom] = [top, rule, bottom].map(|line| match line {
            "" | "\n" => line.to_owned(),
            FRAME => format!("{drawn}\n"),
            _ => format!("{line}\n"),
        });
        let band = |rows: &[String]| rows.join("\n") + "\n";
        format!("{top}{}{bottom}", rows.chunks(boxes.rows).map(band).join(&rule))
    }
}

/// Each digit's rank from 0, on a full board. A prime side has its rows for boxes.
pub(super) fn solution(rng: &mut Rng, Boxes { rows, columns }: Boxes) -> Vec<usize> {
    let side = rows * columns;
    let mut shuffled = |length: usize| {
        let mut order = (0..length).collect_vec();
        rng.shuffle(&mut order);
        order
    };
    let (digits, bands, in_box) = (shuffled(side), shuffled(columns), shuffled(columns));
    let cell = |(row, column): (usize, usize)| {
        let column = column / columns * columns + in_box[column % columns];
        digits[(row % rows * columns + bands[row / rows] + column) % side]
    };
    (0..side).cartesian_product(0..side).map(cell).collect()
}

/// The names of the digits in each alphabet that can stand beside `empty`.
fn alphabets(side: usize, is_packed: bool, empty: &str) -> Vec<Vec<String>> {
    let of = |names: &str| names.chars().take(side).map(String::from).collect_vec();
    let mut all = vec![of("ABCDEFGHIJKLMNOPQRSTUVWXY")];
    if side <= 9 || !is_packed {
        all.push((1..=side).map(|number| number.to_string()).collect());
    }
    if side > 9 {
        all.extend([of("123456789ABCDEFGHIJKLMNOP"), of("123456789abcdefghijklmnop")]);
        all.extend((!is_packed).then(|| (1..=side).map(|number| format!("{number:02}")).collect()));
    }
    if side > 10 {
        all.push(of("0123456789ABCDEFGHIJKLMNO"));
    }
    all.retain(|names| !names.iter().any(|name| name.eq_ignore_ascii_case(empty)));
    all.retain(|names| empty != "NaN" || names[side - 1].parse::<u8>().is_ok());
    all
}

/// A valid board as text, and its cells.
fn valid_board(rng: &mut Rng) -> (String, Vec<Option<Digit>>) {
    let side = if rng.bool() { pick(rng, &[4, 6, 9, 12, 16]) } else { rng.usize(4..=25) };
    let boxes = Boxes::usual(side).unwrap_or(Boxes { rows: 1, columns: side });
    let writer = &WRITERS[rng.usize(..WRITERS.len())];
    let (empty, ranks) = (pick(rng, writer.empties), solution(rng, boxes));
    let names = rng.choice(alphabets(side, writer.row[1].is_empty(), empty)).unwrap();

    let mut places = (0..ranks.len()).collect_vec();
    rng.shuffle(&mut places);
    // One copy of each digit stays, so that the alphabet shows. A symbol of its own has to come twice.
    let kept = places.iter().copied().unique_by(|&place| ranks[place]).collect_vec();
    places.retain(|place| !kept.contains(place));
    let count = ranks.len() * pick(rng, &[0, 2, 5, 20, 40, 60]) / 100;
    let holes = &places[..if count == 1 { 2 } else { count }];
    let cells = (0..ranks.len()).map(|place| (!holes.contains(&place)).then_some(ranks[place]));
    let texts = cells.clone().map(|cell| cell.map_or(empty, |rank| &names[rank]).to_owned());

    let mut text = writer.write(&texts.collect_vec(), boxes);
    if boxes.rows == 1 {
        let map = ('a'..).take(side).map(|name| name.to_string().repeat(side)).join("\n");
        text = format!("# sudoku: jigsaw\n{text}\n\n{map}");
    }
    (text, cells.map(|cell| cell.map(Digit::from_index)).collect())
}

fn table(rng: &mut Rng) -> String {
    let columns = pick(rng, &[3, 4, 5, 6, 8, 9, 10, 12, 16, 30]);
    let height = if rng.bool() { columns } else { rng.usize(2..70) };
    let kinds: [fn(&mut Rng) -> String; 7] = [
        |rng| rng.u8(..10).to_string(),
        |rng| rng.u8(..100).to_string(),
        |rng| (rng.u32(..) >> rng.u8(10..32)).to_string(),
        |rng| rng.i8(-20..=20).to_string(),
        |rng| format!("{:.1}", rng.f32() * 9.0),
        |rng| format!("{:.3}", rng.f32() * 9.0),
        |rng| format!("{:#04x}", rng.u8(..)),
    ];
    let (kind, layout) = (rng.usize(..kinds.len()), rng.usize(..6));
    let [before, gap, after] = [
        ["", " ", ""],
        ["  [", ", ", "],"],
        ["", ",", ""],
        ["| ", " | ", " |"],
        ["<tr><td>", "</td><td>", "</td></tr>"],
        ["", " & ", " \\\\"],
    ][layout];
    let row = |cells: Vec<String>| format!("{before}{}{after}\n", cells.join(gap));
    // Without a header, rows of eight or nine digits are a plain board.
    let is_plain = kind == 0 && matches!(columns, 8 | 9);
    let names = ["Mon", "Total", "Low", "High", "Mean"].into_iter().cycle().take(columns);
    let header = (is_plain || rng.bool()).then(|| row(names.map(String::from).collect()));
    if is_plain && layout == 0 {
        return table(rng);
    }
    let rows = (0..height).map(|_| row((0..columns).map(|_| kinds[kind](rng)).collect()));
    header.into_iter().chain(rows).collect()
}

fn log_or_checksums(rng: &mut Rng) -> String {
    fn hex(rng: &mut Rng, length: usize) -> String {
        std::iter::repeat_with(|| rng.digit(16)).take(length).collect()
    }
    let kinds: [fn(&mut Rng) -> String; 9] = [
        |rng| {
            format!(
                "2026-01-{:02} 09:{:02}:{:02} INFO took {} ms",
                rng.u8(1..29),
                rng.u8(..60),
                rng.u8(..60),
                rng.u8(..)
            )
        },
        |rng| format!("10.0.{}.{} - - \"GET /a\" 200 {}", rng.u8(..9), rng.u8(..), rng.u16(..)),
        |rng| {
            format!("{},Easy,{},{:.3},True,{}", rng.u8(..), rng.u8(40..50), rng.f32(), rng.u16(..))
        },
        |rng| {
            format!(
                "{} {}",
                rng.u16(1990..2030),
                pick(rng, &["Spring release", "Fixes", "New name"])
            )
        },
        |rng| {
            format!(
                "{{\"cells\": [[{},0],[{},1]], \"sum\": {}}},",
                rng.u8(..5),
                rng.u8(..5),
                rng.u8(3..18)
            )
        },
        |rng| {
            format!(
                "<li>Take <b>{}</b> (<i>{}00</i>) from the pile.</li>",
                rng.u8(..4),
                rng.u8(..5)
            )
        },
        |rng| format!("\"sha256\": \"{}\",", hex(rng, 64)),
        |rng| format!("{}  file.txt", hex(rng, 32)),
        |rng| hex(rng, 16),
    ];
    let kind = pick(rng, &kinds);
    (0..rng.usize(1..40)).map(|_| kind(rng) + "\n").collect()
}

pub(super) fn codes(text: &str, options: Options) -> Vec<Code> {
    findings(text, options).into_iter().map(|finding| finding.code).dedup().collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_valid_board_is_read_as_written_and_gets_no_finding(seed: u64) {
        let (text, cells) = valid_board(&mut Rng::with_seed(seed));
        prop_assert_eq!(findings(&text, Options::default()), [], "\n{}", text);
        prop_assert!(matches!(&grids(&text)[..], [grid] if grid.puzzle.cells() == cells), "\n{}", text);
        prop_assert_eq!(findings(&text, host()), [], "\n{}", text);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn words_beside_one_of_the_first_rows_change_no_cell(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let side = pick(rng, &[4, 6, 9, 12, 16]);
        let (gap, empty) = (pick(rng, &["", " "]), pick(rng, &[".", ".", "_", "@", "~"]));
        let note = pick(rng, &["", " easy", " first try", " <- stuck here"]);
        let lead = pick(rng, &["", "Puzzle: ", "Try this one today: "]);
        let names = rng.choice(alphabets(side, gap.is_empty(), empty)).unwrap();
        let width = names.iter().map(String::len).max().unwrap();
        let ranks = solution(rng, Boxes::usual(side).unwrap());
        // The last row is full, so that the alphabet shows. Row 2 has two empty cells, so that their symbol does.
        let holes = [side + 1, side + 3];
        let is_kept = |place: usize, rng: &mut Rng| {
            let has_digit = place == side || place + side >= ranks.len();
            has_digit || !holes.contains(&place) && rng.bool()
        };
        let cells = (0..ranks.len()).map(|place| is_kept(place, rng).then(|| ranks[place])).collect_vec();
        let text_of = |cell: &Option<usize>| format!("{:>width$}", cell.map_or(empty, |rank| &names[rank]));
        let mut rows = cells.chunks(side).map(|row| row.iter().map(text_of).join(gap)).collect_vec();
        rows[0].insert_str(0, lead);
        rows[rng.usize(..2)] += note;
        let text = rows.join("\n");

        let cells = cells.iter().map(|cell| cell.map(Digit::from_index)).collect_vec();
        prop_assert!(matches!(&grids(&text)[..], [grid] if grid.puzzle.cells() == cells), "\n{}", text);
        prop_assert_eq!(findings(&text, Options::default()), [], "\n{}", text);
    }

    #[test]
    fn other_text_gets_nothing_in_a_host_file_and_one_warning_at_most_elsewhere(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut part = || if rng.bool() { table(rng) } else { log_or_checksums(rng) };
        let text = format!("{}\nSome words\n\n{}", part(), part());
        prop_assert_eq!(findings(&text, host()), [], "\n{}", text);
        let found = findings(&text, Options::default());
        prop_assert!(matches!(&found[..], [] | [Finding { code: Code::UnreadBoard, .. }]), "{:?}\n{}", &found[..2.min(found.len())], text);
    }

    #[test]
    fn random_digits_in_a_plain_board_get_their_duplicates(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let cells = (0..81).map(|_| rng.u8(..10).to_string()).collect_vec();
        let writer = &WRITERS[pick(rng, &[0, 1, 4, 6, 10, 13, 15, 16, 19])];
        let text = writer.write(&cells, Boxes { rows: 3, columns: 3 });
        prop_assert_eq!(codes(&text, Options::default()), [Code::DuplicateDigit], "\n{}", text);
    }
}

#[test]
fn a_small_board_in_a_host_file_needs_a_sign_of_a_sudoku() {
    let typo = "1 1 3 4\n3 4 0 2\n0 0 4 3\n4 3 2 0";
    let framed = "1 1 | 3 4\n3 4 | 0 2\n----+----\n0 0 | 4 3\n4 3 | 2 0";
    let table = |header: &str| {
        format!(
            "{header}\n|-|-|-|-|\n|{}|",
            typo.replace('0', ".").replace(' ', "|").replace('\n', "|\n|")
        )
    };
    for shown in [
        format!("```sudoku\n{typo}\n```"),
        format!("<!-- sudoku: boxes 2x2 -->\n{typo}"),
        typo.replace('0', "."),
        framed.to_owned(),
        table("|c1|c2|c3|c4|"),
    ] {
        assert_eq!(codes(&shown, host()), [Code::DuplicateDigit], "\n{shown}");
    }
    for unsure in [typo.to_owned(), format!("```\n{typo}\n```"), table("|Low|Mid|High|Top|")] {
        assert_eq!(codes(&unsure, host()), [], "\n{unsure}");
    }
}

#[test]
fn short_rows_are_told_from_numbers() {
    assert_eq!(codes("Years\n2021\n2022\n2023", Options::default()), []);
    let doubled = ",2,3,4\n,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1";
    assert_ne!(codes(doubled, Options::default()), []);
    let table = "aa,bb,cc,dd\n1,2,3,4\n3,4,1,1\n2,1,4,3\n4,3,2,1";
    assert_eq!(codes(table, Options::default()), [Code::UnreadBoard]);
    assert_eq!(
        codes(&format!("# sudoku: boxes 2x2\n{table}"), Options::default()),
        [Code::DuplicateDigit]
    );
}

#[test]
fn a_large_digit_can_be_the_first_that_is_typed_in_any_row() {
    for side in [12, 16, 25] {
        for (row, layout) in (0..side).cartesian_product([Layout::Spaced, Layout::Grid]) {
            let mut puzzle = Puzzle::empty(Rules::new(Plan::usual(side)));
            puzzle.set(Place::at(row, 3), Some(Digit::from_index(11)));
            let text = layout.write(&puzzle, Alphabet::Numbers, '.').join("\n");
            assert!(
                matches!(&grids(&text)[..], [grid] if grid.is_well_formed() && grid.puzzle == puzzle),
                "\n{text}"
            );
        }
    }
}
