//! Checks and times the general solver on the sets given. The kind of a set shows in its path:
//!
//! - `.jsonl`: a puzzle a line, with `side`, `rules`, `boxes` or `regions`, `givens` and perhaps its only
//!   `solution`. Every hint step is held against that solution too.
//! - A folder: a board a file, as the order of its boxes, a number that is ignored, and the cells,
//!   with -1 for an empty one.
//! - Any other file: a classic board at the start of each line. The fast solver must agree.

// The solver is private to the library, so its source is compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/board/mod.rs"]
mod board;
#[path = "../../../../src/cancel.rs"]
mod cancel;
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/logic/mod.rs"]
mod logic;
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/solve/mod.rs"]
mod solve;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use board::{Boxes, Digit, Plan, Puzzle, RegionName, Rules, Variant};
use itertools::Itertools;
use logic::general::{State, Step, path};
use serde::Deserialize;
use solve::{Budget, Solutions};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// For each row of the table, the verdict on each board and the time that it took.
type Table = BTreeMap<String, Vec<(&'static str, Duration)>>;

#[derive(Deserialize)]
struct Listed {
    side: usize,
    rules: Vec<String>,
    boxes: Option<String>,
    regions: Option<Vec<usize>>,
    givens: Vec<i32>,
    solution: Option<Vec<i32>>,
}

fn main() -> Outcome<()> {
    println!("| Set | Boards | Mean | Slowest |\n|---|---|--:|--:|");
    for path in std::env::args().skip(1) {
        let path = Path::new(&path);
        let table = if path.is_dir() {
            measure_folder(path)?
        } else if path.extension().is_some_and(|extension| extension == "jsonl") {
            measure_listed(path)?
        } else {
            measure_classic(path)?
        };
        for (part, runs) in table {
            let verdicts = runs.iter().map(|run| run.0).sorted().dedup_with_count();
            let times = runs.iter().map(|run| run.1);
            println!(
                "| {}{part} | {} | {:.1?} | {:.1?} |",
                path.file_stem().unwrap_or_default().display(),
                verdicts.map(|(count, verdict)| format!("{count} {verdict}")).join(", "),
                times.clone().sum::<Duration>() / runs.len() as u32,
                times.max().unwrap_or_default(),
            );
        }
    }
    Ok(())
}

fn measure_listed(file: &Path) -> Outcome<Table> {
    let mut table = Table::new();
    for (line, number) in fs::read_to_string(file)?.lines().zip(1..) {
        let listed: Listed = serde_json::from_str(line)?;
        let rules = rules_of(&listed)?;
        let puzzle = filled(&rules, &listed.givens);
        let (solutions, time) = timed_count(&puzzle)?;
        let mut verdict = verdict(&solutions);
        if let Some(solution) = listed.solution.map(|cells| filled(&rules, &cells)) {
            let (steps, is_solved) = path(State::new(&puzzle), &|| false);
            let is_right = |&(place, digit): &_| solution.get(place) == Some(digit);
            let is_sound = |step: &Step| {
                step.placed.iter().all(is_right) && !step.eliminated.iter().any(is_right)
            };
            if !steps.iter().all(is_sound) || solutions != Solutions::One(solution) {
                return Err(format!("a wrong answer or a wrong hint on line {number}").into());
            }
            if is_solved {
                verdict = "unique and solved by hints";
            }
        }
        table.entry(format!(", side {:2}", listed.side)).or_default().push((verdict, time));
    }
    Ok(table)
}

fn measure_folder(path: &Path) -> Outcome<Table> {
    let mut runs = Vec::new();
    for entry in fs::read_dir(path)? {
        let text = fs::read_to_string(entry?.path())?;
        let numbers: Vec<i32> = text.split_whitespace().map(str::parse).try_collect()?;
        let [order, _, cells @ ..] = numbers.as_slice() else { return Err("no board".into()) };
        let rules = Rules::new(Plan::usual(usize::try_from(order * order)?));
        let (solutions, time) = timed_count(&filled(&rules, cells))?;
        runs.push((verdict(&solutions), time));
    }
    Ok(Table::from([(String::new(), runs)]))
}

fn measure_classic(path: &Path) -> Outcome<Table> {
    let mut runs = Vec::new();
    for line in fs::read_to_string(path)?.lines().filter_map(|line| line.get(..81)) {
        let cells = line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as i32);
        let puzzle = filled(&Rules::classic(), &cells.collect_vec());
        let (solutions, time) = timed_count(&puzzle)?;
        if verdict(&solutions) != verdict(&solve::count(&puzzle, &|| false)) {
            return Err(format!("the solvers differ on {line}").into());
        }
        runs.push((verdict(&solutions), time));
    }
    Ok(Table::from([(String::new(), runs)]))
}

fn rules_of(listed: &Listed) -> Outcome<Rules> {
    let mut plan = Plan::usual(listed.side);
    if let Some((rows, columns)) = listed.boxes.as_ref().and_then(|shape| shape.split_once('x')) {
        plan.boxes = Some(Boxes { rows: rows.parse()?, columns: columns.parse()? });
    }
    plan.regions =
        listed.regions.as_ref().map(|all| all.iter().copied().map(RegionName::letter).collect());
    for word in listed.rules.iter().filter(|&word| word != "jigsaw") {
        let variant = Variant::CHECKED.into_iter().find(|variant| variant.name() == word);
        plan.variants = plan.variants.with(variant.ok_or(format!("unknown rule {word}"))?);
    }
    Ok(Rules::new(plan))
}

fn filled(rules: &Rules, cells: &[i32]) -> Puzzle {
    let mut puzzle = Puzzle::empty(rules.clone());
    for (place, &number) in puzzle.places().zip(cells) {
        puzzle.set(place, usize::try_from(number - 1).ok().map(Digit::from_index));
    }
    puzzle
}

/// The median of three runs. It fails if what is given as a solution is none.
fn timed_count(puzzle: &Puzzle) -> Outcome<(Solutions<Puzzle>, Duration)> {
    let mut runs = [(); 3].map(|()| {
        let start = Instant::now();
        (solve::general::count(puzzle, &mut { Budget::FULL }, &|| false), start.elapsed())
    });
    runs.sort_by_key(|run| run.1);
    let [_, (solutions, time), _] = runs;
    let solves =
        |full: &Puzzle| full.is_full() && full.is_valid() && full.only(puzzle.filled()) == *puzzle;
    let is_true = match &solutions {
        Solutions::One(only) => solves(only),
        Solutions::Several(first, second) => solves(first) && solves(second) && first != second,
        Solutions::None | Solutions::Unknown => true,
    };
    if is_true { Ok((solutions, time)) } else { Err("a false solution".into()) }
}

fn verdict(solutions: &Solutions<Puzzle>) -> &'static str {
    match solutions {
        Solutions::None => "none",
        Solutions::One(_) => "unique",
        Solutions::Several(..) => "multiple",
        Solutions::Unknown => "unknown",
    }
}
