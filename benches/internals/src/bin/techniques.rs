//! Counts how many cases of HoDoKu's regression library our techniques find.
//!
//! Usage: `techniques PATH`. A case is found if the technique alone, used for as
//! long as it applies, makes all the placements and eliminations that the case lists.

// The deductions are private to the library, so their source is compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/board/mod.rs"]
mod board;
#[path = "../../../../src/cancel.rs"]
mod cancel;
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/logic/mod.rs"]
mod logic;

use board::{Board, Cell, Digit};
use logic::classic::state::CandidateSet;
use logic::classic::step::Finder;
use logic::classic::{Candidate, State, Step, chains, singles, subsets, uniqueness};

/// A name, the library's codes for it, and our search.
const TECHNIQUES: [(&str, &[&str], Finder); 22] = [
    ("Singles", &["0000", "0002", "0003"], |state| singles::singles(state).collect()),
    ("Pointing", &["0100"], subsets::pointing),
    ("Claiming", &["0101"], subsets::claiming),
    ("Naked and locked pair", &["0200", "0110"], subsets::naked::<2>),
    ("Naked and locked triple", &["0201", "0111"], subsets::naked::<3>),
    ("Naked quad", &["0202"], subsets::naked::<4>),
    ("Hidden pair", &["0210"], subsets::hidden::<2>),
    ("Hidden triple", &["0211"], subsets::hidden::<3>),
    ("Hidden quad", &["0212"], subsets::hidden::<4>),
    ("X-Wing", &["0300"], subsets::fish::<2>),
    ("Swordfish", &["0301"], subsets::fish::<3>),
    ("Jellyfish", &["0302"], subsets::fish::<4>),
    ("Skyscraper, kite, turbot fish", &["0400", "0401", "0403"], chains::turbots),
    ("XY-Wing", &["0800"], chains::xy_wings),
    ("XYZ-Wing", &["0801"], subsets::xyz_wings),
    ("W-Wing", &["0803"], chains::w_wings),
    (
        "Unique and hidden rectangles",
        &["0600", "0601", "0602", "0603", "0604", "0605", "0606"],
        uniqueness::rectangles,
    ),
    ("BUG", &["0610"], uniqueness::grave),
    ("X-chain", &["0701"], chains::any_chains),
    ("XY-chain, remote pairs", &["0702", "0703"], chains::any_chains),
    ("Nice loops", &["0706", "0707"], chains::any_chains),
    ("Alternating inference chain", &["0708"], chains::any_chains),
];

fn main() -> std::io::Result<()> {
    let path =
        std::env::args().nth(1).ok_or(std::io::Error::other("give the path of the library"))?;
    let library = String::from_utf8_lossy(&std::fs::read(path)?).into_owned();
    let cases: Vec<Vec<&str>> = library
        .lines()
        .filter_map(|line| Some(line.strip_prefix(':')?.split(':').collect()))
        .collect();
    println!("| Technique | Found | Cases |\n|---|--:|--:|");
    for (name, codes, finder) in TECHNIQUES {
        // A variant `x` is a case in which the technique must not be found.
        let is_ours = |code: &str| {
            !code.ends_with('x') && codes.iter().any(|ours| code.split('-').next() == Some(ours))
        };
        let ours: Vec<&Vec<&str>> = cases.iter().filter(|fields| is_ours(fields[0])).collect();
        let found = ours.iter().filter(|fields| is_found(fields, finder)).count();
        println!("| {name} | {found} | {} |", ours.len());
    }
    Ok(())
}

fn is_found(fields: &[&str], finder: Finder) -> bool {
    let cells = Cell::all().zip(fields[2].chars().filter(|&symbol| symbol != '+'));
    let mut state =
        State::new(&cells.fold(Board::EMPTY, |board, (cell, symbol)| {
            board.with(cell, Digit::from_char(symbol))
        }));
    state.eliminate(candidates(fields[3]));
    let mut wanted = candidates(fields[4]) | candidates(fields[5]);
    while !wanted.is_empty() {
        let steps: Vec<Step> = finder(&state);
        if steps.is_empty() {
            return false;
        }
        for step in steps {
            wanted =
                wanted - step.eliminate - step.place.map(CandidateSet::from).unwrap_or_default();
            step.apply(&mut state);
        }
    }
    true
}

/// Reads a list such as `436 257`: each a digit, a row and a column.
fn candidates(list: &str) -> CandidateSet {
    list.split_whitespace().fold(CandidateSet::default(), |set, name| {
        let [digit, row, column] =
            [0, 1, 2].map(|index| usize::from(name.as_bytes()[index] - b'1'));
        set | Candidate { cell: Cell::at(row, column), digit: Digit::from_index(digit) }.into()
    })
}
