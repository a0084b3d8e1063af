//! `generate`, which makes puzzles on all cores and prints them in the order of their seeds.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use fastrand::Rng;

use super::arguments::Generate;
use super::console::Console;
use super::printer::{Printer, Target};
use crate::analysis::generate::Order;
use crate::analysis::picture::Figure;
use crate::board::Puzzle;
use crate::syntax::Alphabet;

/// So many for each core are under way, so that a slow one keeps no core waiting.
const AHEAD: usize = 32;
/// After so many in a row that were printed before, there are hardly any others.
const MAX_REPEATS: usize = 1000;

pub(super) fn generate(console: &mut Console, wanted: &Generate) -> io::Result<()> {
    let Generate { count, difficulty, size, seed, rules, to, .. } = *wanted;
    let order = Order::new(size.into(), rules.unwrap_or_default(), difficulty, &|| false);
    let fits = |order: Order| match to {
        Target::Link(site) => site.link(&order.blank()).map(|_| order),
        _ => Ok(order),
    };
    let order = match order.and_then(fits) {
        Ok(order) => order,
        Err(why) => {
            console.fail(&why);
            return Ok(());
        }
    };
    let mut printer = Printer::new(to, wanted.solutions);
    let is_over = AtomicBool::new(false);
    let make = |seed: u64| {
        let puzzle: Puzzle = order.puzzle(seed, &|| is_over.load(Ordering::Relaxed))?;
        let board = to.render(&puzzle, Alphabet::Numbers, || Figure::of_puzzle(&puzzle));
        Some((puzzle.fingerprint(), board))
    };
    let mut seeds = seed.map_or_else(Rng::new, Rng::with_seed);
    let (mut printed, mut repeats, mut ahead) = (HashSet::new(), 0, VecDeque::new());
    rayon::in_place_scope_fifo(|scope| {
        let mut print_all = || {
            while printed.len() < count && repeats < MAX_REPEATS {
                while ahead.len()
                    < (count - printed.len()).min(AHEAD * rayon::current_num_threads())
                {
                    let (seed, (sender, receiver)) = (seeds.u64(..), mpsc::sync_channel(1));
                    scope.spawn_fifo(move |_| _ = sender.send(make(seed)));
                    ahead.push_back(receiver);
                }
                let Some((print, board)) = ahead.pop_front().and_then(|next| next.recv().ok()?)
                else {
                    break;
                };
                repeats = if printed.insert(print) { 0 } else { repeats + 1 };
                if repeats == 0 {
                    printer.print(console, String::new, board)?;
                    console.advance(1, || Some(count as u64))?;
                }
            }
            io::Result::Ok(())
        };
        let outcome = print_all();
        is_over.store(true, Ordering::Relaxed);
        outcome
    })?;
    printer.finish(console)?;
    if printed.len() < count {
        console.fail(&format!("only {} different puzzles of this kind were found", printed.len()));
    }
    Ok(())
}
