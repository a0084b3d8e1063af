//! Learns that the editor has ended, where another process keeps our input open.

/// Whether the process could be watched. If so, it has now ended.
#[cfg(unix)]
pub(super) fn wait_for_end(id: u32) -> bool {
    use rustix::io::Errno;
    use rustix::process::{Pid, test_kill_process};

    let Some(process) = i32::try_from(id).ok().and_then(Pid::from_raw) else { return false };
    // Unlike a signal, this also tells of a process that its parent has not waited for yet.
    #[cfg(target_os = "linux")]
    if let Ok(handle) = rustix::process::pidfd_open(process, rustix::process::PidfdFlags::empty()) {
        use rustix::event::{PollFd, PollFlags, poll};

        if poll(&mut [PollFd::new(&handle, PollFlags::IN)], None).is_ok() {
            return true;
        }
    }
    while test_kill_process(process) != Err(Errno::SRCH) {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    true
}

/// Elsewhere only the end of the input tells.
#[cfg(not(unix))]
pub(super) fn wait_for_end(_: u32) -> bool {
    false
}
