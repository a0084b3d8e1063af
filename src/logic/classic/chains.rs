//! Alternating inference chains, and the short ones that have names of their own.
//!
//! A chain starts from "this candidate is false" and follows units with two candidates to "that one
//! is true". One of the two ends is then true, so whatever contradicts both is false.

use std::collections::VecDeque;

use super::state::{Candidate, CandidateSet, State, Unit};
use super::step::{Link, Proof, Step, length_surcharge};
use crate::board::House;

/// A longer chain is more than a person will follow.
const MAX_LINKS: usize = 10;

/// Where the two candidates of a link may lie.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Cell,
    House,
    Either,
}

/// Skyscrapers, kites and other turbot fish.
pub(crate) fn turbots(state: &State) -> Vec<Step> {
    search(state, &[Within::House; 2], Within::House)
}

pub(crate) fn xy_wings(state: &State) -> Vec<Step> {
    search(state, &[Within::Cell; 3], Within::House)
}

pub(crate) fn w_wings(state: &State) -> Vec<Step> {
    let mut steps = search(state, &[Within::Cell, Within::House, Within::Cell], Within::House);
    steps.retain(|step| step.technique == "W-Wing");
    steps
}

pub(crate) fn any_chains(state: &State) -> Vec<Step> {
    search(state, &[Within::Either; MAX_LINKS], Within::Either)
}

/// For each start, the shortest chains that eliminate something; the easiest come first. `pattern`
/// restricts each link in turn, and `hops` the way from one link to the next.
fn search(state: &State, pattern: &[Within], hops: Within) -> Vec<Step> {
    let mut links: Vec<Vec<Link>> = vec![Vec::new(); Candidate::COUNT];
    let mut linked = CandidateSet::default();
    for unit in state.open_units().filter(|&unit| state.count(unit) == 2) {
        let [first, second] = [0, 1].map(|index| state.options(unit).nth(index));
        for (off, on) in first.zip(second).into_iter().chain(second.zip(first)) {
            links[off.index()].push(Link { off, on, unit });
            linked = linked | off.into();
        }
    }
    let graph = Graph { state, links, linked, pattern, hops };
    let mut steps: Vec<Step> = linked.iter().flat_map(|start| graph.shortest_from(start)).collect();
    steps.sort_by_key(|step| (step.rating, step.premises.iter().count()));
    steps
}

struct Graph<'a> {
    state: &'a State,
    /// For each candidate, the links in which it is the one that is off.
    links: Vec<Vec<Link>>,
    /// The candidates that have any.
    linked: CandidateSet,
    pattern: &'a [Within],
    hops: Within,
}

impl Graph<'_> {
    fn shortest_from(&self, start: Candidate) -> Vec<Step> {
        let start_rivals = start.rivals() & self.state.candidates();
        let (mut off, mut on) = (CandidateSet::from(start), CandidateSet::from(start));
        // Each link that was reached, with the index of the link before it.
        let mut tree: Vec<(Link, Option<usize>)> = Vec::new();
        let mut queue = VecDeque::from([(start, None, 0)]);
        let mut steps = Vec::new();
        let mut limit = self.pattern.len();
        while let Some((from, parent, depth)) =
            queue.pop_front().filter(|&(.., depth)| depth < limit)
        {
            for &link in &self.links[from.index()] {
                if on.contains(link.on) || !self.pattern[depth].allows(link.off, link.on) {
                    continue;
                }
                on = on | link.on.into();
                tree.push((link, parent));
                let rivals = link.on.rivals();
                let targets = rivals & start_rivals;
                if depth > 0
                    && !targets.is_empty()
                    && (self.hops == Within::Either || link.on.digit == start.digit)
                {
                    steps.extend(self.step(&tree, targets));
                    limit = depth + 1;
                }
                let hops = ((rivals & self.linked) - off).iter();
                for next in hops.filter(|&next| self.hops.allows(link.on, next)) {
                    off = off | next.into();
                    queue.push_back((next, Some(tree.len() - 1), depth + 1));
                }
            }
        }
        steps
    }

    /// The step for the chain that ends with the last link of `tree`.
    fn step(&self, tree: &[(Link, Option<usize>)], targets: CandidateSet) -> Option<Step> {
        let indices = std::iter::successors(tree.len().checked_sub(1), |&index| tree[index].1);
        let mut chain: Vec<Link> = indices.map(|index| tree[index].0).collect();
        chain.reverse();
        let premises =
            chain.iter().fold(CandidateSet::default(), |all, link| all | link.unit.members());
        Step::eliminating(self.state, name(&chain), targets, premises, || Proof::Chain(chain))
    }
}

impl Within {
    fn allows(self, first: Candidate, second: Candidate) -> bool {
        self == Within::Either || (self == Within::Cell) == (first.cell == second.cell)
    }
}

fn name(chain: &[Link]) -> (&'static str, u8) {
    let digit = chain[0].off.digit;
    let is_one_digit = chain.iter().all(|link| link.off.digit == digit && link.on.digit == digit);
    let ends_agree = chain[chain.len() - 1].on.digit == digit;
    let hops_keep_digit = chain.windows(2).all(|pair| pair[0].on.digit == pair[1].off.digit);
    let units: Vec<Unit> = chain.iter().map(|link| link.unit).collect();
    let is_cells = units.iter().all(|unit| matches!(unit, Unit::Cell(_)));
    let surcharge = length_surcharge(chain.len() * 2);
    match units[..] {
        [Unit::House(first, _), Unit::House(second, _)] if is_one_digit => {
            let (inner, next) = (chain[0].on.cell, chain[1].off.cell);
            match (first, second) {
                (House::Row(_), House::Row(_)) if inner.column() == next.column() => {
                    ("Skyscraper", 40)
                }
                (House::Column(_), House::Column(_)) if inner.row() == next.row() => {
                    ("Skyscraper", 40)
                }
                (House::Row(_), House::Column(_)) | (House::Column(_), House::Row(_)) => {
                    ("two-string kite", 41)
                }
                _ => ("turbot fish", 42),
            }
        }
        [_, _, _] if is_cells && ends_agree => ("XY-Wing", 42),
        [Unit::Cell(_), Unit::House(..), Unit::Cell(_)] if ends_agree && hops_keep_digit => {
            ("W-Wing", 65)
        }
        _ if is_one_digit => ("X-chain", 66 + surcharge),
        _ if is_cells && ends_agree => ("XY-chain", 68 + surcharge),
        _ => ("alternating inference chain", 70 + surcharge),
    }
}
