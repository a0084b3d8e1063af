//! Turns a conflict into a clause that keeps the search from meeting it again.

use super::clauses::Clauses;
use super::formula::Literal;
use super::trail::{Conflict, Trail};

/// How far back the causes of a literal are traced to show that a clause can do without it.
const MAX_DEPTH: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It is in the clause, or follows from those that are.
    Covered,
    Independent,
}

pub(super) struct Learner {
    marks: Vec<Mark>,
    /// The variables that have a mark.
    marked: Vec<usize>,
}

impl Learner {
    pub(super) fn new(variables: usize) -> Learner {
        Learner { marks: vec![Mark::Unseen; variables], marked: Vec::new() }
    }

    /// A clause whose first literal alone depends on the last guess. `blame` gets each variable that
    /// had a part in the conflict.
    pub(super) fn learn(
        &mut self,
        conflict: &Conflict,
        trail: &Trail,
        clauses: &Clauses,
        blame: impl FnMut(usize),
    ) -> Vec<Literal> {
        let mut earlier = Vec::new();
        let mut grounds = conflict.as_slice();
        let mut latest = trail.literals.iter().rev();
        let mut pending = 0;
        let turning_point = loop {
            for &literal in grounds {
                if self.marks[literal.variable()] == Mark::Unseen && trail.level(literal) > 0 {
                    self.mark(literal, Mark::Covered);
                    if trail.level(literal) == trail.guesses.len() {
                        pending += 1;
                    } else {
                        earlier.push(literal);
                    }
                }
            }
            let &literal = latest
                .find(|literal| self.marks[literal.variable()] == Mark::Covered)
                .expect("a conflict depends on the last guess");
            pending -= 1;
            if pending == 0 {
                break !literal;
            }
            grounds = trail.grounds(literal, clauses);
        };
        self.marked.iter().copied().for_each(blame);

        earlier.retain(|&literal| !self.is_implied(literal, trail, clauses, 0));
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);
        earlier.insert(0, turning_point);
        earlier
    }

    /// Whether the rest of the clause forces `literal` anyway.
    fn is_implied(
        &mut self,
        literal: Literal,
        trail: &Trail,
        clauses: &Clauses,
        depth: usize,
    ) -> bool {
        let grounds = trail.grounds(literal, clauses);
        if grounds.is_empty() || depth == MAX_DEPTH {
            return false;
        }
        grounds.iter().all(|&ground| {
            if trail.level(ground) > 0 && self.marks[ground.variable()] == Mark::Unseen {
                let is_implied = self.is_implied(ground, trail, clauses, depth + 1);
                self.mark(ground, if is_implied { Mark::Covered } else { Mark::Independent });
            }
            self.marks[ground.variable()] != Mark::Independent
        })
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }
}
