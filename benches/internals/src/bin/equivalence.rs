//! Times the canonical form beside that of the `sudoku` crate, on the files given, and compares the answers.
//!
//! Each line of a file starts with a puzzle of 81 characters. The peer takes only those with one solution. Each
//! puzzle goes in as it is, and twice in a disguise that the peer has made.

// The canonical form is private to the library, so its source is compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/board/mod.rs"]
mod board;

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::hash::Hash;
use std::path::Path;
use std::time::Instant;

use board::canonical::canonical;
use itertools::Itertools;
use sudoku::Sudoku;

const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Set | Boards | Different | Ours, mean | Peer, mean | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    std::env::args().skip(1).try_for_each(|path| measure(Path::new(&path)))
}

fn measure(path: &Path) -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?;
    let lines = text.lines().filter_map(|line| line.get(..81));
    let mut puzzles: Vec<Sudoku> = lines.map(Sudoku::from_str_line).collect::<Result<_, _>>()?;
    puzzles.retain(|puzzle| puzzle.is_uniquely_solvable());
    let boards = puzzles.iter().flat_map(|&it| [it, it.shuffled(), it.shuffled()]).collect_vec();

    let (mut our_times, mut their_times, mut different) = (Vec::new(), Vec::new(), 0);
    for _ in 0..ROUNDS {
        let ours = first_copies(&boards, &mut our_times, |it| canonical(&it.to_bytes()));
        let theirs =
            first_copies(&boards, &mut their_times, |it| it.canonicalized().map(|it| it.0));
        // The peer orders a puzzle by its solution alone, and so misses disguises where that has symmetries.
        let misses = theirs.chunks(3).filter(|copies| !copies.iter().all_equal()).count();
        let finds_disguises = ours.chunks(3).all(|copies| copies.iter().all_equal());
        let finds_theirs =
            theirs.iter().enumerate().all(|(board, &first)| ours[board] == ours[first]);
        // Puzzles are apart until the peer joins them, by any of their disguises.
        let joined = theirs.iter().enumerate().filter(|&(board, first)| board / 3 != first / 3);
        let joined: HashSet<usize> = joined.map(|(board, _)| board / 3).collect();
        let finds_no_more = ours
            .iter()
            .enumerate()
            .all(|(board, first)| first / 3 == board / 3 || joined.contains(&(board / 3)));
        if !(finds_disguises && finds_theirs && finds_no_more) {
            return Err(format!("the answers differ on {}", path.display()).into());
        }
        if misses > 0 && different == 0 {
            eprintln!("{}: the peer misses a disguise of {misses} puzzles", path.display());
        }
        different = ours.iter().unique().count();
    }

    let [ours, theirs] = [our_times, their_times].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2] / boards.len() as f64 * 1e6
    });
    let name = path.file_stem().unwrap_or_default().display();
    println!(
        "| {name} | {} | {different} | {ours:.1} µs | {theirs:.1} µs | {:.2} |",
        boards.len(),
        ours / theirs
    );
    Ok(())
}

/// For each board, the index of the first that has its form. The seconds that the forms took go to `times`.
fn first_copies<Form: Eq + Hash>(
    boards: &[Sudoku],
    times: &mut Vec<f64>,
    form_of: impl Fn(Sudoku) -> Form,
) -> Vec<usize> {
    let start = Instant::now();
    let forms = boards.iter().copied().map(form_of).collect_vec();
    times.push(start.elapsed().as_secs_f64());
    let mut first = HashMap::new();
    forms.into_iter().enumerate().map(|(index, form)| *first.entry(form).or_insert(index)).collect()
}
