//! The user's settings.

use serde_json::Value;

use crate::analysis::diagnostics::Require;

pub(super) const SECTION: &str = "sudoku";
/// Every edit sends all diagnostics again, so more than this would stall the editor.
const MOST_PROBLEMS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    pub(super) require: Require,
    pub(super) max_problems: usize,
    pub(super) show_status: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { require: Require::Valid, max_problems: 1000, show_status: true }
    }
}

impl Settings {
    /// Reads the section's own object. A missing or ill-typed value means its default.
    pub(super) fn read(section: &Value) -> Settings {
        let default = Settings::default();
        Settings {
            require: section["require"]
                .as_str()
                .and_then(Require::from_name)
                .unwrap_or(default.require),
            max_problems: match section["maxProblems"].as_u64() {
                None => default.max_problems,
                Some(0) => MOST_PROBLEMS,
                Some(limit) => limit.min(MOST_PROBLEMS as u64) as usize,
            },
            show_status: section["showStatus"].as_bool().unwrap_or(default.show_status),
        }
    }

    /// Reads a change notification, if it holds the section: by name, or bare as Helix sends it.
    pub(super) fn read_pushed(settings: &Value) -> Option<Settings> {
        if let Some(section) = settings.get(SECTION) {
            return Some(Settings::read(section));
        }
        let is_bare =
            ["require", "maxProblems", "showStatus"].iter().any(|key| settings.get(key).is_some());
        is_bare.then(|| Settings::read(settings))
    }
}
