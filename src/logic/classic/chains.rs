//! Alternating inference chains, and the short ones that have names of their own.
//!
//! A chain starts from "this candidate is false" and follows units with two candidates to "that one
//! is true". One of the two ends is then true, so whatever contradicts both is false.

use std::ops::Range;

use arrayvec::ArrayVec;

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

/// How a chain may get from one link to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hops {
    SameDigit,
    AnyRival,
}

/// Skyscrapers, kites and other turbot fish.
pub(crate) fn turbots(state: &State) -> Vec<Step> {
    search(state, &[Within::House; 2], Hops::SameDigit)
}

pub(crate) fn xy_wings(state: &State) -> Vec<Step> {
    search(state, &[Within::Cell; 3], Hops::SameDigit)
}

pub(crate) fn w_wings(state: &State) -> Vec<Step> {
    let mut steps = search(state, &[Within::Cell, Within::House, Within::Cell], Hops::SameDigit);
    steps.retain(|step| step.technique == "W-Wing");
    steps
}

pub(crate) fn any_chains(state: &State) -> Vec<Step> {
    search(state, &[Within::Either; MAX_LINKS], Hops::AnyRival)
}

/// For each start, the shortest chains that eliminate something; the easiest come first. `pattern`
/// restricts each link in turn, and `hops` the way from one link to the next.
fn search(state: &State, pattern: &[Within], hops: Hops) -> Vec<Step> {
    let graph = Graph::new(state, pattern, hops);
    let (mut tree, mut steps) = (Tree::default(), Vec::new());
    for start in 0..graph.nodes.len() {
        graph.shortest_from(start, &mut tree, &mut steps);
    }
    steps.sort_by_cached_key(|step| (step.rating, step.premises.len()));
    steps
}

struct Graph<'a> {
    state: &'a State,
    /// In the order of [`CandidateSet::iter`].
    nodes: Vec<Node>,
    /// The nodes that can follow each node, one range after the other.
    hops: Vec<usize>,
    pattern: &'a [Within],
    /// Whether the digit may change from one link to the next, and from end to end.
    mixes_digits: bool,
}

/// A candidate that is in some link.
struct Node {
    candidate: Candidate,
    /// The links in which it is off, each with the node that is then on.
    links: ArrayVec<(Link, usize), 4>,
    /// Its part of [`Graph::hops`]: the nodes that are off when it is on.
    hops: Range<usize>,
}

/// What the search from one start has reached. Its room is used again for the next.
#[derive(Default)]
struct Tree {
    /// Each link, with the index of the link before it.
    links: Vec<(Link, Option<usize>)>,
    /// The nodes that are off, each with the link that led to it and the number of links so far.
    queue: Vec<(usize, Option<usize>, usize)>,
    is_off: Vec<bool>,
    is_on: Vec<bool>,
}

impl<'a> Graph<'a> {
    fn new(state: &'a State, pattern: &'a [Within], hops: Hops) -> Graph<'a> {
        let (mut links, mut linked) =
            (Vec::with_capacity(Candidate::COUNT), CandidateSet::default());
        state.units_with::<2>().for_each(|unit| {
            let within = if matches!(unit, Unit::Cell(_)) { Within::Cell } else { Within::House };
            let is_of_use = pattern.contains(&within) || pattern.contains(&Within::Either);
            if is_of_use && let Some([one, other]) = state.pair_in(unit) {
                links.extend([
                    Link { off: one, on: other, unit },
                    Link { off: other, on: one, unit },
                ]);
                linked.insert(one);
                linked.insert(other);
            }
        });
        let mut node_of = [0u16; Candidate::COUNT];
        for (candidate, node) in linked.iter().zip(0..) {
            node_of[candidate.index()] = node;
        }
        let node_of = |candidate: Candidate| usize::from(node_of[candidate.index()]);

        let mixes_digits = hops == Hops::AnyRival;
        let nodes = Vec::with_capacity(links.len());
        let mut graph = Graph { state, nodes, hops: Vec::new(), pattern, mixes_digits };
        linked.iter().for_each(|candidate| {
            let (Candidate { cell, digit }, first) = (candidate, graph.hops.len());
            let digits = if mixes_digits { state.digits(cell) } else { digit.into() };
            for next in digits.iter() {
                let rivals = if next == digit { cell.peers() } else { cell.into() };
                for cell in (rivals & linked.cells(next)).iter() {
                    graph.hops.push(node_of(Candidate { cell, digit: next }));
                }
            }
            let hops = first..graph.hops.len();
            graph.nodes.push(Node { candidate, links: ArrayVec::new(), hops });
        });
        for link in links {
            graph.nodes[node_of(link.off)].links.push((link, node_of(link.on)));
        }
        graph
    }

    fn shortest_from(&self, start: usize, tree: &mut Tree, steps: &mut Vec<Step>) {
        tree.restart(start, self.nodes.len());
        let start = &self.nodes[start];
        let (mut followed, mut limit) = (0, self.pattern.len());
        while let Some(&(from, parent, depth)) = tree.queue.get(followed)
            && depth < limit
        {
            followed += 1;
            for &(link, to) in &self.nodes[from].links {
                if tree.is_on[to] || !self.pattern[depth].allows(link.off, link.on) {
                    continue;
                }
                tree.is_on[to] = true;
                tree.links.push((link, parent));
                let end = &self.nodes[to];
                let can_end =
                    depth > 0 && (self.mixes_digits || link.on.digit == start.candidate.digit);
                if can_end && self.state.have_common_rival(start.candidate, link.on) {
                    let targets = start.candidate.rivals() & link.on.rivals();
                    steps.extend(self.step(&tree.links, targets));
                    limit = depth + 1;
                }
                for &next in &self.hops[end.hops.clone()] {
                    if !std::mem::replace(&mut tree.is_off[next], true) {
                        tree.queue.push((next, Some(tree.links.len() - 1), depth + 1));
                    }
                }
            }
        }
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

impl Tree {
    fn restart(&mut self, start: usize, nodes: usize) {
        self.links.clear();
        self.queue.clear();
        self.queue.push((start, None, 0));
        for marks in [&mut self.is_off, &mut self.is_on] {
            marks.clear();
            marks.resize(nodes, false);
            marks[start] = true;
        }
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
