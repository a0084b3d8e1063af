//! The guesses that are open, and all that follows from them, each with its cause.

use super::clauses::{ClauseId, Clauses, Watch};
use super::formula::{Formula, Literal};

/// Why a literal holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// It is a guess, or it holds whatever is guessed.
    None,
    /// This literal is false, because a rival is true.
    Rival(Literal),
    /// It comes first in this clause, whose other literals are false.
    Clause(ClauseId),
}

/// Literals that are all false, though one of them must be true.
pub(super) type Conflict = Vec<Literal>;

pub(super) struct Trail {
    /// For each literal, whether it holds.
    truth: Vec<Option<bool>>,
    /// For each variable with a value, how many guesses were open when it got it.
    levels: Vec<u32>,
    causes: Vec<Cause>,
    /// The literals that hold, in the order in which they came to.
    pub(super) literals: Vec<Literal>,
    /// Where each guess stands among `literals`.
    pub(super) guesses: Vec<usize>,
    /// How many of `literals` have had their consequences drawn.
    followed: usize,
    /// The work since this was last taken.
    pub(super) steps: usize,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Trail {
        Trail {
            truth: vec![None; 2 * variables],
            levels: vec![0; variables],
            causes: vec![Cause::None; variables],
            literals: Vec::with_capacity(variables),
            guesses: Vec::new(),
            followed: 0,
            steps: 0,
        }
    }

    pub(super) fn truth(&self, literal: Literal) -> Option<bool> {
        self.truth[literal.index()]
    }

    pub(super) fn level(&self, literal: Literal) -> usize {
        self.levels[literal.variable()] as usize
    }

    /// The false literals that forced the variable of `literal`.
    pub(super) fn grounds<'a>(&'a self, literal: Literal, clauses: &'a Clauses) -> &'a [Literal] {
        match &self.causes[literal.variable()] {
            Cause::None => &[],
            Cause::Rival(rival) => std::slice::from_ref(rival),
            Cause::Clause(clause) => &clauses.get(*clause)[1..],
        }
    }

    pub(super) fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.assign(literal, Cause::None);
    }

    pub(super) fn assign(&mut self, literal: Literal, cause: Cause) {
        self.truth[literal.index()] = Some(true);
        self.truth[(!literal).index()] = Some(false);
        self.levels[literal.variable()] = self.guesses.len() as u32;
        self.causes[literal.variable()] = cause;
        self.literals.push(literal);
    }

    /// Takes back all but the first `level` guesses.
    pub(super) fn undo(&mut self, level: usize) {
        let Some(&start) = self.guesses.get(level) else { return };
        for literal in self.literals.drain(start..) {
            self.truth[literal.index()] = None;
            self.truth[(!literal).index()] = None;
        }
        self.guesses.truncate(level);
        self.followed = start;
    }

    /// Draws every consequence, up to the first conflict.
    pub(super) fn follow(
        &mut self,
        formula: &Formula,
        clauses: &mut Clauses,
    ) -> Result<(), Conflict> {
        while let Some(&literal) = self.literals.get(self.followed) {
            self.followed += 1;
            if literal.value() {
                self.rule_out_rivals(literal, formula)?;
            }
            let mut watches = std::mem::take(&mut clauses.watches[(!literal).index()]);
            let outcome = self.visit(!literal, &mut watches, clauses);
            clauses.watches[(!literal).index()] = watches;
            outcome?;
        }
        Ok(())
    }

    fn rule_out_rivals(&mut self, placed: Literal, formula: &Formula) -> Result<(), Conflict> {
        let consequences = formula.consequences(placed.variable());
        self.steps += consequences.len();
        for &consequence in consequences {
            match self.truth(consequence) {
                None => self.assign(consequence, Cause::Rival(!placed)),
                Some(false) => return Err(vec![!placed, consequence]),
                Some(true) => {}
            }
        }
        Ok(())
    }

    /// Finds each clause that watches `failed` another literal to watch, or else forces its last one.
    fn visit(
        &mut self,
        failed: Literal,
        watches: &mut Vec<Watch>,
        clauses: &mut Clauses,
    ) -> Result<(), Conflict> {
        self.steps += 1 + watches.len();
        let mut index = 0;
        while let Some(watch) = watches.get_mut(index) {
            if self.truth(watch.blocker) == Some(true) {
                index += 1;
                continue;
            }
            let literals = clauses.get_mut(watch.clause);
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            let other = literals[0];
            watch.blocker = other;
            if self.truth(other) != Some(true) {
                let spare = (2..literals.len()).find(|&at| self.truth(literals[at]) != Some(false));
                self.steps += spare.unwrap_or(literals.len());
                if let Some(spare) = spare {
                    literals.swap(1, spare);
                    let watched = literals[1];
                    clauses.watches[watched.index()].push(watches.swap_remove(index));
                    continue;
                }
                if self.truth(other) == Some(false) {
                    return Err(literals.to_vec());
                }
                self.assign(other, Cause::Clause(watch.clause));
            }
            index += 1;
        }
        Ok(())
    }
}
