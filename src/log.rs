//! The log, on standard error.

use std::{env, io};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// The environment variable that holds the level.
const SWITCH: &str = "SUDOKU_LSP_LOG";

/// Starts logging at the level that the user asked for, or else warnings and errors.
pub(crate) fn start() {
    let asked = env::var(SWITCH).ok().filter(|value| !value.is_empty());
    let parsed = asked.as_deref().map_or(Ok(LevelFilter::WARN), str::parse);
    let level = *parsed.as_ref().unwrap_or(&LevelFilter::WARN);
    // tower-lsp warns of every notification that a server has no use for.
    let of_libraries = if level == LevelFilter::TRACE { level } else { LevelFilter::OFF };
    let filter =
        Targets::new().with_default(of_libraries).with_target(env!("CARGO_CRATE_NAME"), level);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .without_time()
        .with_target(false)
        // Its own complaint would panic where standard error is closed.
        .log_internal_errors(false);
    _ = tracing::subscriber::set_global_default(
        tracing_subscriber::registry().with(filter).with(lines),
    );
    if let (Some(asked), Err(_)) = (asked, parsed) {
        tracing::warn!("{SWITCH} is {asked:?}: expected off, error, warn, info, debug or trace");
    }
}
