//! Work is counted in steps and not in time, so that an answer is the same on every machine.

/// The steps that are left. A step is a look at one candidate or one clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget(u64);

impl Budget {
    /// What one count may take: about a second.
    pub(crate) const FULL: Budget = Budget(80_000_000);

    /// One of so many equal parts.
    pub(crate) const fn share(self, parts: u64) -> Budget {
        Budget(self.0 / parts)
    }

    /// Lets `work` have a `limit` of its own, however little is left here, and pays for what it has used.
    pub(crate) fn lend<T>(&mut self, limit: Budget, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut left = limit;
        let outcome = work(&mut left);
        self.spend(limit.0 - left.0);
        outcome
    }

    pub(crate) fn is_spent(self) -> bool {
        self.0 == 0
    }

    pub(super) fn steps(self) -> u64 {
        self.0
    }

    pub(crate) fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps);
    }
}
