//! Learns that the editor has ended, where another process keeps our input open.

use tower_lsp::jsonrpc::Request;

/// The `processId` of `initialize`. One that cannot be seen from here is on another machine or outside our
/// container, and says nothing of the editor.
pub(super) fn named_in(request: &Request) -> Option<u32> {
    let params = request.params().filter(|_| request.method() == "initialize")?;
    u32::try_from(params.get("processId")?.as_u64()?)
        .ok()
        .filter(|&id| is_running(id) == Some(true))
}

/// Whether the process could be watched. If so, it has now ended.
pub(super) fn wait_for_end(id: u32) -> bool {
    // Unlike a signal, this also tells of a process that its parent has not waited for yet.
    #[cfg(target_os = "linux")]
    if let Some(process) = i32::try_from(id).ok().and_then(rustix::process::Pid::from_raw)
        && let Ok(handle) =
            rustix::process::pidfd_open(process, rustix::process::PidfdFlags::empty())
    {
        use rustix::event::{PollFd, PollFlags, poll};

        if poll(&mut [PollFd::new(&handle, PollFlags::IN)], None).is_ok() {
            return true;
        }
    }
    while is_running(id) == Some(true) {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    is_running(id).is_some()
}

/// `None` if no process can have this id.
#[cfg(unix)]
fn is_running(id: u32) -> Option<bool> {
    let process = rustix::process::Pid::from_raw(id.try_into().ok()?)?;
    Some(rustix::process::test_kill_process(process) != Err(rustix::io::Errno::SRCH))
}

/// Here only the end of the input tells.
#[cfg(not(unix))]
fn is_running(_: u32) -> Option<bool> {
    None
}
