//! The user's settings.

use itertools::Itertools;
use serde_json::Value;

use crate::analysis::diagnostics::{Checks, Enabled, Require};
use crate::server::transport::complaint::complain;
use crate::syntax::Declaration;

pub(crate) const SECTION: &str = "sudoku";
const NAMES: [&str; 6] = ["require", "enable", "rules", "maxProblems", "showStatus", "typeOver"];
/// The VS Code extension's own settings, which are in the same section.
const CLIENT_NAMES: [&str; 4] = ["server", "path", "trace", "markdown"];
/// Every edit sends all diagnostics again, so more than this would stall the editor.
const MOST_PROBLEMS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) checks: Checks,
    pub(crate) max_problems: usize,
    pub(crate) show_status: bool,
    pub(crate) type_over: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            checks: Checks::default(),
            max_problems: 1000,
            show_status: true,
            type_over: true,
        }
    }
}

impl Settings {
    /// Reads the section's own object. A missing or ill-typed value means its default.
    pub(crate) fn read(section: &Value) -> Settings {
        let mut settings = Settings::default();
        let entries = section.as_object().into_iter().flatten();
        for (name, value) in entries.filter(|(_, value)| !value.is_null()) {
            if let Err(why) = settings.set(name, value) {
                complain(format_args!("The setting {SECTION}.{name} is ignored. {why}"));
            }
        }
        settings
    }

    /// Reads a change notification, if it holds the section: by name, or bare as Helix sends it. A name
    /// that is only near one of ours may be another tool's, so it gets a complaint and changes nothing.
    pub(crate) fn read_pushed(pushed: &Value) -> Option<Settings> {
        if let Some(section) = pushed.get(SECTION) {
            return section.is_object().then(|| Settings::read(section));
        }
        let plain = pushed.as_object()?.iter().filter(|(_, it)| !it.is_object() && !it.is_null());
        let mut names = plain.filter_map(|(name, _)| Some((name, nearest_name(name)?))).peekable();
        let settings = names.peek().map(|_| Settings::read(pushed))?;
        names.any(|(name, nearest)| name == nearest).then_some(settings)
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let flag = || value.as_bool().ok_or("Expected true or false");
        match name {
            "require" => {
                let require = value.as_str().and_then(Require::from_name);
                self.checks.require = require.ok_or("Expected valid, solvable or unique")?;
            }
            "enable" => {
                let text = words(value)?;
                let mut codes = text.split([',', ' ']).filter(|code| !code.is_empty());
                let enable = codes.try_fold(Enabled::default(), Enabled::with);
                self.checks.enable = enable
                    .ok_or_else(|| format!("Expected any of {}", Enabled::names().join(", ")))?;
            }
            "rules" => {
                let rules = words(value)?.parse::<Declaration>();
                self.checks.rules = rules.map_err(|unknown| unknown.to_string())?;
            }
            "maxProblems" => {
                self.max_problems = match value.as_u64().ok_or("Expected a whole number")? {
                    0 => MOST_PROBLEMS,
                    limit => limit.min(MOST_PROBLEMS as u64) as usize,
                };
            }
            "showStatus" => self.show_status = flag()?,
            "typeOver" => self.type_over = flag()?,
            _ if CLIENT_NAMES.contains(&name) => {}
            _ => {
                return Err(match nearest_name(name) {
                    Some(meant) => format!("Did you mean {meant:?}?"),
                    None => format!("Expected one of {}", NAMES.join(", ")),
                });
            }
        }
        Ok(())
    }
}

/// A list of strings, or one string, as text with commas.
fn words(value: &Value) -> Result<String, &'static str> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let words: Option<Vec<&str>> = items.iter().map(Value::as_str).collect();
    Ok(words.ok_or("Expected a list of strings")?.iter().join(","))
}

/// The setting that `name` is, or is within a slip in four letters of.
fn nearest_name(name: &str) -> Option<&'static str> {
    let is_near = |known: &&str| {
        name.len() <= 2 * known.len() && strsim::osa_distance(known, name) * 4 <= known.len()
    };
    NAMES.into_iter().find(is_near)
}
