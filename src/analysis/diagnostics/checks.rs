//! What a user asks for beyond the rule. The editor's settings, the project file and flags all end here.

use crate::analysis::finding::Code;
use crate::board::RepeatKinds;
use crate::syntax::{Declaration, Kind, Options, Pairing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Checks {
    pub(crate) require: Require,
    pub(crate) enable: Enabled,
    /// The rules of boards that declare none.
    pub(crate) rules: Declaration,
}

/// What a project file or the flags say. Each that is given wins over the setting below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Overrides {
    pub(crate) require: Option<Require>,
    pub(crate) enable: Option<Enabled>,
    pub(crate) rules: Option<Declaration>,
    /// It turns on `repeated-puzzle`, beside whatever else is.
    pub(crate) across_files: bool,
}

impl Checks {
    pub(crate) fn under(self, overrides: Overrides) -> Checks {
        let mut enable = overrides.enable.unwrap_or(self.enable);
        enable.repeats.same |= overrides.across_files;
        Checks {
            require: overrides.require.unwrap_or(self.require),
            enable,
            rules: overrides.rules.unwrap_or(self.rules),
        }
    }

    /// How the reader has to read a document of this kind.
    pub(crate) fn options(self, kind: Kind) -> Options {
        let pairing = Pairing {
            checks_solutions: self.enable.wrong_solution,
            needs_solutions: self.enable.missing_solution,
        };
        let finds_pairs = self.enable != Enabled::default();
        Options { kind, rules: self.rules, pairing: finds_pairs.then_some(pairing) }
    }
}

/// What a board must be to get no diagnostic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Require {
    #[default]
    Valid,
    Solvable,
    Unique,
}

impl Require {
    pub(crate) fn from_name(name: &str) -> Option<Require> {
        match name {
            "valid" => Some(Require::Valid),
            "solvable" => Some(Require::Solvable),
            "unique" => Some(Require::Unique),
            _ => None,
        }
    }
}

/// Which of the codes that are on request are turned on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Enabled {
    pub(crate) wrong_solution: bool,
    pub(crate) missing_solution: bool,
    pub(crate) repeats: RepeatKinds,
}

impl Enabled {
    const CODES: [Code; 4] =
        [Code::WrongSolution, Code::RepeatedPuzzle, Code::MissingSolution, Code::EquivalentPuzzle];

    pub(crate) fn names() -> [&'static str; 4] {
        Enabled::CODES.map(Code::name)
    }

    /// Turns on one more code. `None` if it is not one of [`Enabled::names`].
    pub(crate) fn with(mut self, name: &str) -> Option<Enabled> {
        match Enabled::CODES.into_iter().find(|code| code.name() == name)? {
            Code::WrongSolution => self.wrong_solution = true,
            Code::MissingSolution => self.missing_solution = true,
            Code::RepeatedPuzzle => self.repeats.same = true,
            Code::EquivalentPuzzle => self.repeats.equivalent = true,
            _ => return None,
        }
        Some(self)
    }
}
