//! Sets of literals of which one must hold, each watched at two that are not false yet.

use std::ops::Range;

use super::formula::Literal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(u32);

struct Clause {
    literals: Range<u32>,
    /// How many guesses a learnt clause ties together: the fewer, the more it is worth. It is 0 for a
    /// clause that must be kept.
    glue: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) clause: ClauseId,
    /// Another of its literals. While that is true, the clause need not be read.
    pub(super) blocker: Literal,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal, the clauses that have it in one of their first two places.
    pub(super) watches: Vec<Vec<Watch>>,
}

/// A learnt clause of this glue or less is never forgotten.
const PRECIOUS_GLUE: u32 = 3;

impl Clauses {
    pub(super) fn new(variables: usize) -> Clauses {
        let watches = vec![Vec::new(); 2 * variables];
        Clauses { clauses: Vec::new(), literals: Vec::new(), watches }
    }

    /// Adds a clause of two literals or more.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        let clause = ClauseId(self.clauses.len() as u32);
        let start = self.literals.len() as u32;
        self.literals.extend(literals);
        self.clauses.push(Clause { literals: start..self.literals.len() as u32, glue });
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    pub(super) fn get(&self, id: ClauseId) -> &[Literal] {
        &self.literals[self.range(id)]
    }

    pub(super) fn get_mut(&mut self, id: ClauseId) -> &mut [Literal] {
        let range = self.range(id);
        &mut self.literals[range]
    }

    fn range(&self, id: ClauseId) -> Range<usize> {
        let Range { start, end } = self.clauses[id.0 as usize].literals;
        start as usize..end as usize
    }

    /// Forgets the worse half of what was learnt. This renumbers the clauses, so no guess may be open.
    pub(super) fn forget(&mut self) {
        let mut glues: Vec<u32> = self
            .clauses
            .iter()
            .map(|clause| clause.glue)
            .filter(|&glue| glue > PRECIOUS_GLUE)
            .collect();
        glues.sort_unstable();
        let Some(&median) = glues.get(glues.len() / 2) else { return };
        let old = std::mem::replace(self, Clauses::new(self.watches.len() / 2));
        for Clause { literals, glue } in old.clauses {
            if glue < median {
                self.add(&old.literals[literals.start as usize..literals.end as usize], glue);
            }
        }
    }
}
