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
use crate::analysis::generate::{Order, Wish};
use crate::analysis::picture::{Figure, page};
use crate::board::Fingerprint;
use crate::syntax::{Alphabet, Transcript};

/// So many for each core are under way, so that a slow one keeps no core waiting.
const AHEAD: usize = 32;
/// How often the progress bar moves while one puzzle takes long.
const TICK: Duration = Duration::from_millis(100);
/// After so many in a row that were printed before, there are hardly any others.
const MAX_REPEATS: usize = 1000;

/// A puzzle as it is printed, or why the search for it was given up.
type Made = Result<(Fingerprint, Rendered), String>;

pub(super) fn generate(console: &mut Console, wanted: &Generate) -> io::Result<()> {
    let (order, page) = match order_of(wanted) {
        Ok(ordered) => ordered,
        Err(why) => {
            console.fail(&why);
            return Ok(());
        }
    };
    let Generate { count, seed, rules, to, .. } = *wanted;
    // Raised when no more are printed, so that the puzzles under way are given up.
    let is_over = AtomicBool::new(false);
    let make = |seed: u64| -> Made {
        let puzzle = order.puzzle(seed, &|| is_over.load(Ordering::Relaxed))?;
        let transcript = Transcript::of_puzzle(&puzzle, Alphabet::Numbers);
        let board =
            to.render(transcript, rules.unwrap_or_default(), &page, || Figure::of_puzzle(&puzzle));
        Ok((puzzle.fingerprint(), board))
    };
    let (mut seeds, mut printer) =
        (seed.map_or_else(Rng::new, Rng::with_seed), Printer::new(to, &page));
    let shortfall = rayon::in_place_scope_fifo(|scope| {
        let start = || {
            let (seed, (sender, receiver)) = (seeds.u64(..), mpsc::sync_channel(1));
            scope.spawn_fifo(move |_| _ = sender.send(make(seed)));
            receiver
        };
        let shortfall = print_distinct(console, &mut printer, count, start);
        is_over.store(true, Ordering::Relaxed);
        shortfall
    })?;
    printer.finish(console)?;
    shortfall.iter().for_each(|why| console.fail(why));
    Ok(())
}

fn order_of(wanted: &Generate) -> Result<(Order, page::Options), String> {
    let Generate { count, difficulty, clues, size, rules, to, .. } = *wanted;
    let page = wanted.page.options(to)?;
    to.check_room_for(count)?;
    let rules = rules.unwrap_or_default();
    let order = Order::new(Wish { side: size.into(), rules, difficulty, clues }, &|| false)?;
    to.check_fit(Transcript::of_puzzle(&order.blank(), Alphabet::Numbers), rules)?;
    Ok((order, page))
}

/// Prints `count` different puzzles in the order in which `start` sets them going, or says why they are fewer.
fn print_distinct(
    console: &mut Console,
    printer: &mut Printer,
    count: usize,
    mut start: impl FnMut() -> Receiver<Made>,
) -> io::Result<Option<String>> {
    let (mut printed, mut ahead) = (HashSet::new(), VecDeque::new());
    let (mut repeats, mut failures) = (0, 0);
    // A search that fails takes long, so they go on only while most succeed.
    while printed.len() < count && repeats < MAX_REPEATS && failures <= printed.len() {
        ahead.resize_with(
            (count - printed.len()).min(AHEAD * rayon::current_num_threads()),
            &mut start,
        );
        let made = match ahead[0].recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => {
                console.count(0, count)?;
                continue;
            }
            made => made.map_err(io::Error::other)?,
        };
        ahead.pop_front();
        match made {
            Err(why) if printed.is_empty() => return Ok(Some(why)),
            Err(_) => failures += 1,
            Ok((print, _)) if !printed.insert(print) => repeats += 1,
            Ok((_, board)) => {
                repeats = 0;
                printer.print(console, String::new, board)?;
                console.count(1, count)?;
            }
        }
    }
    let found = printed.len();
    Ok((found < count).then(|| format!("only {found} different puzzles of this kind were found")))
}
