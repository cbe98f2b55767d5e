//! A pseudo-terminal that passes bytes through unchanged.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, QueueSelector, Winsize};

use super::clone::check;
use super::poll;

/// Ends a line without adding to it. UTF-8 never holds this byte, so any text can be typed.
const PUSH: u8 = 0xff;
const CONTROL_D: u8 = 4;
/// The kernel drops what does not fit in its line buffer of 4096 bytes.
const LONGEST_PIECE: usize = 2048;
const SIZE: Winsize = Winsize {
    ws_row: 50,
    ws_col: 132,
    ws_xpixel: 0,
    ws_ypixel: 0,
};
const CTTY_DEVICE: (u32, u32) = (5, 0);

pub struct Terminal {
    master: OwnedFd,
    /// The program's end. It shares its status flags with the program's standard input.
    slave: OwnedFd,
    /// The program's end again, opened never to block.
    probe: OwnedFd,
    /// Takes the output of a program that cannot tell. A terminal wakes a kernel thread for each write.
    pipe: Option<(PipeReader, PipeWriter)>,
    path: PathBuf,
    device: u64,
    settings: Settings,
}

impl Terminal {
    pub fn open(prints_to_pipe: bool) -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
        pty::unlockpt(&master)?;
        rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK)?;
        let path = PathBuf::from(OsString::from_vec(pty::ptsname(&master, [])?.into_bytes()));
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(&path, flags, Mode::empty())?;
        let probe = rustix::fs::open(&path, flags | OFlags::NONBLOCK, Mode::empty())?;
        let settings = Settings::of(&slave)?.transparent();
        settings.apply(&slave)?;
        termios::tcsetwinsize(&slave, SIZE)?;
        Ok(Self {
            device: rustix::fs::fstat(&slave)?.st_rdev,
            master,
            slave,
            probe,
            pipe: prints_to_pipe.then(poll::pipe).transpose()?,
            path,
            settings,
        })
    }

    /// Forgets all that a program did to it.
    pub fn reset(&self) -> io::Result<()> {
        self.settings.apply(&self.slave)?;
        termios::tcflush(&self.slave, QueueSelector::IFlush)?;
        termios::tcflush(&self.master, QueueSelector::IFlush)?;
        if let Some((reader, writer)) = &self.pipe {
            poll::drain(reader.as_fd(), &mut Vec::new(), usize::MAX)?;
            rustix::fs::fcntl_setfl(writer, OFlags::empty())?;
        }
        Ok(rustix::fs::fcntl_setfl(&self.slave, OFlags::empty())?)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn keyboard(&self) -> BorrowedFd<'_> {
        self.slave.as_fd()
    }

    /// Where the program prints.
    pub fn screen(&self) -> BorrowedFd<'_> {
        (self.pipe.as_ref()).map_or(self.slave.as_fd(), |(_, writer)| writer.as_fd())
    }

    /// Becomes readable when the program has printed.
    pub fn output(&self) -> BorrowedFd<'_> {
        (self.pipe.as_ref()).map_or(self.master.as_fd(), |(reader, _)| reader.as_fd())
    }

    /// Never blocks. The kernel delivers all that was written before it reports "nothing more".
    pub fn drain(&self, output: &mut Vec<u8>, limit: usize) -> io::Result<()> {
        if let Some((reader, _)) = &self.pipe {
            poll::drain(reader.as_fd(), output, limit)?;
        }
        poll::drain(self.master.as_fd(), output, limit)
    }

    pub fn is_device(&self, device: u64) -> bool {
        device == self.device || device == rustix::fs::makedev(CTTY_DEVICE.0, CTTY_DEVICE.1)
    }

    /// Types as much of `text` as the terminal can hold, and says how much that was.
    pub fn type_some(&self, text: &[u8]) -> io::Result<usize> {
        let by_lines = self.restore_transparency()?;
        let piece = &text[..text.len().min(LONGEST_PIECE)];
        let written = rustix::io::write(&self.master, piece)?;
        if by_lines && !piece[..written].ends_with(b"\n") {
            rustix::io::write(&self.master, &[PUSH])?;
        }
        Ok(written)
    }

    pub fn type_end_of_input(&self) -> io::Result<()> {
        let by_lines = self.restore_transparency()?;
        rustix::io::write(&self.master, &[if by_lines { PUSH } else { CONTROL_D }])?;
        Ok(())
    }

    /// Stand-ins for `getch` turn echo on when they finish. Says whether input goes by lines.
    fn restore_transparency(&self) -> io::Result<bool> {
        let settings = Settings::of(&self.slave)?;
        if settings != settings.transparent() {
            settings.transparent().apply(&self.slave)?;
        }
        Ok(settings.goes_by_lines())
    }

    /// Unlike `FIONREAD`, this counts input that is still on its way through the kernel.
    pub fn has_unread_input(&self) -> io::Result<bool> {
        let mut fds = [PollFd::new(&self.probe, PollFlags::IN)];
        let ready = rustix::io::retry_on_intr(|| {
            rustix::event::poll(&mut fds, Some(&Timespec::default()))
        })?;
        Ok(ready > 0)
    }

    /// A reader holds the terminal's read lock while it waits, so even an empty read would block.
    pub fn has_reader(&self) -> bool {
        rustix::io::read(&self.probe, &mut [0u8; 0]) == Err(Errno::AGAIN)
    }

    /// Whether a read of standard input waits for a key, rather than only look for one.
    pub fn reads_block(&self) -> io::Result<bool> {
        let settings = Settings::of(&self.slave)?;
        let waits = settings.goes_by_lines()
            || settings.codes[libc::VMIN] > 0
            || settings.codes[libc::VTIME] > 0;
        Ok(waits && !rustix::fs::fcntl_getfl(&self.slave)?.contains(OFlags::NONBLOCK))
    }
}

/// The kernel's `struct termios`. Libraries ask for a newer one, which emulators do not know.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
struct Settings {
    input_modes: u32,
    output_modes: u32,
    control_modes: u32,
    local_modes: u32,
    discipline: u8,
    codes: [u8; 19],
}

impl Settings {
    fn of(terminal: &OwnedFd) -> io::Result<Self> {
        let mut settings = Self::default();
        // SAFETY: the call fills in one struct of this layout.
        let result = unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TCGETS, &raw mut settings) };
        check(result.into())?;
        Ok(settings)
    }

    fn apply(&self, terminal: &OwnedFd) -> io::Result<()> {
        // SAFETY: the call reads one struct of this layout.
        check(unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TCSETS, self) }.into()).map(drop)
    }

    fn goes_by_lines(&self) -> bool {
        self.local_modes & libc::ICANON != 0
    }

    /// Without echo, editing, signals and translation.
    fn transparent(mut self) -> Self {
        self.local_modes &= libc::ICANON;
        (self.input_modes, self.output_modes) = (0, 0);
        for (index, code) in [(libc::VEOF, PUSH), (libc::VERASE, 0), (libc::VKILL, 0)] {
            self.codes[index] = code;
        }
        self
    }
}
