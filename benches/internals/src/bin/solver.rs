//! Times counting up to two solutions, beside the `sudoku` crate, on the files given.
//!
//! Each line of a file starts with a board of 81 characters.

// The solver is private to the library, so its source is compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/board/mod.rs"]
mod board;
#[path = "../../../../src/cancel.rs"]
mod cancel;
#[allow(dead_code, unused_imports)]
#[path = "../../../../src/solve/mod.rs"]
mod solve;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use board::{Board, Cell, Digit};
use solve::Solutions;
use solve::classic::{MAX_GUESSES, search};
use sudoku::Sudoku;

const ROUNDS: usize = 7;
/// The peer takes minutes on some sets; once a round has taken this long, it is not repeated.
const PATIENCE: Duration = Duration::from_secs(3);

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Set | Boards | Ours, mean | Peer, mean | Ratio | Ours, slowest board |");
    println!("|---|--:|--:|--:|--:|--:|");
    std::env::args().skip(1).try_for_each(|path| measure(Path::new(&path)))
}

fn measure(path: &Path) -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?;
    let lines: Vec<&str> = text.lines().filter_map(|line| line.get(..81)).collect();
    let ours: Vec<Board> = lines.iter().map(|line| read_board(line)).collect();
    let theirs: Vec<Sudoku> =
        lines.iter().map(|line| Sudoku::from_str_line(line)).collect::<Result<_, _>>()?;

    let (mut our_rounds, mut their_rounds) = (Vec::new(), Vec::new());
    while our_rounds.len() < ROUNDS && their_rounds.iter().all(|&round| round < PATIENCE) {
        let (our_counts, our_time) = timed(|| ours.iter().map(count).collect::<Vec<_>>());
        let (their_counts, their_time) = timed(|| {
            theirs.iter().map(|board| Some(board.solutions_count_up_to(2))).collect::<Vec<_>>()
        });
        if our_counts != their_counts {
            return Err(format!("the counts differ on {}", path.display()).into());
        }
        our_rounds.push(our_time);
        their_rounds.push(their_time);
    }

    let mean = |rounds: Vec<Duration>| micros(median(rounds)) / lines.len() as f64;
    let (our_mean, their_mean) = (mean(our_rounds), mean(their_rounds));
    let slowest = ours
        .iter()
        .map(|board| median((0..3).map(|_| timed(|| count(board)).1).collect()))
        .max()
        .ok_or("the file holds no board")?;
    println!(
        "| {} | {} | {our_mean:.1} µs | {their_mean:.1} µs | {:.2} | {:.0} µs |",
        path.file_stem().unwrap_or_default().display(),
        lines.len(),
        our_mean / their_mean,
        micros(slowest),
    );
    Ok(())
}

fn read_board(line: &str) -> Board {
    let cells = Cell::all().zip(line.chars());
    cells.fold(Board::EMPTY, |board, (cell, symbol)| board.with(cell, Digit::from_char(symbol)))
}

fn count(board: &Board) -> Option<usize> {
    match black_box(search(board, MAX_GUESSES).0) {
        Solutions::None => Some(0),
        Solutions::One(_) => Some(1),
        Solutions::Several(..) => Some(2),
        Solutions::Unknown => None,
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}
