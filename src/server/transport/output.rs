//! Standard output, and whether a write to it could block or has.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

/// A long frame is written in parts, so that a slow reader can be told from one that has stopped.
const PART_BYTES: usize = 64 << 10;

pub(super) struct Output {
    #[cfg(unix)]
    stream: std::fs::File,
    #[cfg(not(unix))]
    stream: io::Stdout,
    /// Counts the starts and the ends of writes.
    steps: AtomicU64,
}

impl Output {
    pub(super) fn new() -> io::Result<Output> {
        let stream = io::stdout();
        // The standard library's own handle would split each message in two, at the end of its header.
        #[cfg(unix)]
        let stream = std::os::fd::AsFd::as_fd(&stream).try_clone_to_owned()?.into();
        Ok(Output { stream, steps: AtomicU64::new(0) })
    }

    /// Whether so many bytes can be written at once even if the client is not reading.
    #[cfg(unix)]
    pub(super) fn has_room_for(&self, bytes: usize) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};

        // A pipe that is ready has room for `PIPE_BUF` bytes.
        let certain = if cfg!(target_os = "linux") { 4096 } else { 512 };
        bytes <= certain
            && poll(&mut [PollFd::new(&self.stream, PollFlags::OUT)], Some(&Timespec::default()))
                == Ok(1)
    }

    #[cfg(not(unix))]
    pub(super) fn has_room_for(&self, _: usize) -> bool {
        false
    }

    /// A client that has closed its end is about to close ours too, so an error is no news.
    pub(super) fn write(&self, frame: &[u8]) {
        let mut stream = &self.stream;
        for part in frame.chunks(PART_BYTES) {
            self.steps.fetch_add(1, Ordering::Relaxed);
            _ = stream.write_all(part).and_then(|()| stream.flush());
            self.steps.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// A number that tells the write in progress from every other.
    pub(super) fn write_under_way(&self) -> Option<u64> {
        Some(self.steps.load(Ordering::Relaxed)).filter(|steps| steps % 2 == 1)
    }
}
