//! Times two jobs, and prints them as a row of the table.

use std::time::Duration;

pub fn row(measure: &str, ours: String, other: &str, theirs: String, ratio: f64) {
    let digits = if ratio < 0.1 { 3 } else { 2 };
    println!("| {measure} | {ours} | {other}, {theirs} | {ratio:.digits$} |");
}

pub fn time_row(measure: &str, ours: Duration, other: &str, theirs: Duration) {
    row(
        measure,
        format!("{ours:.1?}"),
        other,
        format!("{theirs:.1?}"),
        ours.div_duration_f64(theirs),
    );
}

pub fn memory_row(measure: &str, ours: Option<usize>, other: &str, theirs: Option<usize>) {
    let Some((ours, theirs)) = ours.zip(theirs) else { return };
    let megabytes = |kilobytes: usize| format!("{:.1} MB", kilobytes as f64 * 1024.0 / 1e6);
    row(measure, megabytes(ours), other, megabytes(theirs), ours as f64 / theirs as f64);
}

/// The median times of two jobs. They take turns, so that noise falls on both.
pub fn medians(
    rounds: usize,
    mut first: impl FnMut() -> Duration,
    mut second: impl FnMut() -> Duration,
) -> [Duration; 2] {
    let (firsts, seconds): (Vec<_>, Vec<_>) = (0..rounds).map(|_| (first(), second())).unzip();
    [firsts, seconds].map(|mut times| {
        times.sort();
        times[times.len() / 2]
    })
}
