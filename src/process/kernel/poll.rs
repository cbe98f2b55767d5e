//! Waits for descriptors, and reads what they hold.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

/// Waits until a source is readable, and says which are.
pub fn readable<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    patience: Duration,
) -> io::Result<[bool; N]> {
    let present = sources.iter().flatten();
    let mut fds: Vec<_> = present.map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
    let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
    match rustix::event::poll(&mut fds, Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut ready = fds.iter().map(|fd| fd.revents().contains(PollFlags::IN));
    Ok(sources.map(|source| source.is_some() && ready.next() == Some(true)))
}

/// A pipe for a program's output, which [`drain`] can read.
pub fn pipe() -> io::Result<(io::PipeReader, io::PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fcntl_setfl(&reader, rustix::fs::OFlags::NONBLOCK)?;
    // Lets the program open `/dev/stderr`.
    let _ = rustix::fs::fchmod(&writer, rustix::fs::Mode::from_raw_mode(0o622));
    Ok((reader, writer))
}

/// Reads what has been written so far, stopping once `output` is longer than `limit`.
pub fn drain(source: BorrowedFd, output: &mut Vec<u8>, limit: usize) -> io::Result<()> {
    while output.len() <= limit {
        let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
        match rustix::io::read(source, &mut buffer) {
            Ok(([], _)) | Err(Errno::AGAIN) => break,
            Ok((bytes, _)) => output.extend_from_slice(bytes),
            Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
