//! Processor time, of all cores together. It needs `sh` on `PATH`.

use std::process::Command;
use std::time::Duration;

/// What the script prints. `$0` in it is our binary.
pub fn shell(script: &str) -> String {
    let ours = env!("CARGO_BIN_EXE_sudoku-lsp");
    let output = Command::new("sh").args(["-c", script, ours]).output().expect("sh runs");
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The last line of `times` has the user and system time of the shell's children: `0m1.25s 0m0.01s`.
pub fn processor_time(script: &str) -> Duration {
    let times = shell(&format!("{{ {script}; }} >/dev/null && times"));
    let seconds = times.split_whitespace().skip(2).map(|time| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').expect("it is a time");
        let [minutes, seconds] =
            [minutes, seconds].map(|it| it.parse::<f64>().expect("it is a number"));
        60.0 * minutes + seconds
    });
    Duration::from_secs_f64(seconds.sum())
}
