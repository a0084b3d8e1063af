//! `generate`, which makes puzzles on all cores and prints them in the order of their seeds.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use fastrand::Rng;

use super::arguments::Generate;
use super::console::Console;
use super::printer::{Printer, Rendered};
use crate::analysis::generate::Order;
use crate::analysis::picture::Figure;
use crate::board::Fingerprint;
use crate::syntax::{Alphabet, Transcript};

/// So many for each core are under way, so that a slow one keeps no core waiting.
const AHEAD: usize = 32;
/// How often the progress bar moves while one puzzle takes long.
const TICK: Duration = Duration::from_millis(100);
/// After so many in a row that were printed before, there are hardly any others.
const MAX_REPEATS: usize = 1000;

pub(super) fn generate(console: &mut Console, wanted: &Generate) -> io::Result<()> {
    let order = match order_of(wanted) {
        Ok(order) => order,
        Err(why) => {
            console.fail(&why);
            return Ok(());
        }
    };
    let Generate { count, seed, rules, to, solutions, .. } = *wanted;
    // Raised when the output fails, so that the puzzles under way are given up.
    let is_over = AtomicBool::new(false);
    let make = |seed: u64| {
        let puzzle = order.puzzle(seed, &|| is_over.load(Ordering::Relaxed))?;
        let transcript = Transcript::of_puzzle(&puzzle, Alphabet::Numbers);
        let board = to.render(transcript, rules.unwrap_or_default(), || Figure::of_puzzle(&puzzle));
        Some((puzzle.fingerprint(), board))
    };
    let (mut seeds, mut printer) =
        (seed.map_or_else(Rng::new, Rng::with_seed), Printer::new(to, solutions));
    let printed = rayon::in_place_scope_fifo(|scope| {
        let start = || {
            let (seed, (sender, receiver)) = (seeds.u64(..), mpsc::sync_channel(1));
            scope.spawn_fifo(move |_| _ = make(seed).map(|made| sender.send(made)));
            receiver
        };
        print_distinct(console, &mut printer, count, start)
            .inspect_err(|_| is_over.store(true, Ordering::Relaxed))
    })?;
    printer.finish(console)?;
    if printed < count {
        console.fail(&format!("only {printed} different puzzles of this kind were found"));
    }
    Ok(())
}

fn order_of(wanted: &Generate) -> Result<Order, String> {
    let Generate { count, difficulty, size, rules, to, .. } = *wanted;
    to.check_room_for(count)?;
    let rules = rules.unwrap_or_default();
    let order = Order::new(size.into(), rules, difficulty, &|| false)?;
    to.check_fit(Transcript::of_puzzle(&order.blank(), Alphabet::Numbers), rules)?;
    Ok(order)
}

/// Prints up to `count` different puzzles in the order in which `start` sets them going, and says how many.
fn print_distinct(
    console: &mut Console,
    printer: &mut Printer,
    count: usize,
    mut start: impl FnMut() -> Receiver<(Fingerprint, Rendered)>,
) -> io::Result<usize> {
    let (mut printed, mut repeats, mut ahead) = (HashSet::new(), 0, VecDeque::new());
    while printed.len() < count && repeats < MAX_REPEATS {
        ahead.resize_with(
            (count - printed.len()).min(AHEAD * rayon::current_num_threads()),
            &mut start,
        );
        let (print, board) = match ahead[0].recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => {
                console.count(0, count)?;
                continue;
            }
            made => made.map_err(io::Error::other)?,
        };
        ahead.pop_front();
        repeats = if printed.insert(print) { 0 } else { repeats + 1 };
        if repeats == 0 {
            printer.print(console, String::new, board)?;
            console.count(1, count)?;
        }
    }
    Ok(printed.len())
}
