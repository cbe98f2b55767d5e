//! The page of memory that the grader shares with the preload library.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use rustix::fs::{MemfdFlags, SealFlags};

use crate::process::kernel::clone::RESERVED_FD;
use crate::process::kernel::shared::{Shared, Zeroable};
use crate::process::session::{Heap, Launch};

/// Where the library looks for the page.
pub const CONTROL_FD: i32 = RESERVED_FD;

/// A program that shrank the file would crash the grader at its next look.
const SEALS: SealFlags = SealFlags::SHRINK
    .union(SealFlags::GROW)
    .union(SealFlags::SEAL);

const SECOND: u64 = 1_000_000_000;
/// 2020-01-01. The fake clock is in the past, so a deadline taken from it never blocks for long.
const EARLIEST_START: u64 = 1_577_836_800 * SECOND;
const YEAR: u64 = 365 * 86_400 * SECOND;
const THINKING_TIME: u64 = 3 * SECOND + 141_592_653;
/// Above any id that the kernel gives out.
const FIRST_FAKE_PID: u64 = 1 << 22;

/// What `rand()` returns for `seed`, once the draws have run out.
pub fn rand_stream(seed: u64) -> impl Iterator<Item = u32> {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || generator.next_u32() >> 1)
}

#[repr(C)]
struct Cursor {
    calls: AtomicU64,
    streamed: AtomicU64,
}

/// Mirrors `struct control` in `preload/control.h`. The program can write anything here.
#[repr(C)]
struct Page {
    serves: AtomicU64,
    junk_memory: AtomicU64,
    hurries_searches: AtomicU64,
    memory_bytes: AtomicU64,
    fake_pid: AtomicU64,
    epoch_ns: AtomicU64,
    draw_count: AtomicU64,
    first_pid: AtomicU64,
    heap_counted: AtomicU64,
    out_of_memory: AtomicU64,
    elapsed_ns: AtomicU64,
    clock_reads: AtomicU64,
    arrays_made: AtomicU64,
    arrays_freed: AtomicU64,
    rand: Cursor,
    entropy: Cursor,
    key: [AtomicU32; 8],
    draws: [AtomicU32; 960],
}

// SAFETY: it holds only atomic integers.
unsafe impl Zeroable for Page {}

/// What the preload library's `rand()` would return to this process, if a grader started it.
/// The reference programs use this, since a static build of the grader takes no preload library.
pub fn steered_rand() -> Option<impl FnMut() -> u32> {
    // SAFETY: takes numbers, and fails unless the descriptor is open and can be sealed.
    let seals = unsafe { libc::fcntl(CONTROL_FD, libc::F_GET_SEALS) };
    // SAFETY: it is open, and nothing in the grader closes it.
    let file =
        (seals == SEALS.bits() as i32).then(|| unsafe { BorrowedFd::borrow_raw(CONTROL_FD) })?;
    let size = rustix::fs::fstat(file).ok()?.st_size;
    let page = Shared::<Page>::of_file((size == size_of::<Page>() as i64).then_some(file)?).ok()?;
    page.first_pid.store(std::process::id().into(), Relaxed);
    let key = page
        .key
        .each_ref()
        .map(|word| word.load(Relaxed).to_le_bytes());
    let mut stream = ChaCha8Rng::from_seed(key.as_flattened().try_into().ok()?);
    Some(move || {
        let call = page.rand.calls.fetch_add(1, Relaxed);
        let draw = page
            .draws
            .get(call as usize)
            .filter(|_| call < page.draw_count.load(Relaxed));
        draw.map_or_else(
            || stream.next_u32() >> 1,
            |draw| draw.load(Relaxed) & u32::MAX >> 1,
        )
    })
}

pub struct Control {
    file: OwnedFd,
    page: Shared<Page>,
}

impl Control {
    pub fn new() -> io::Result<Self> {
        let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
        let file = rustix::fs::memfd_create("grader", flags)?;
        rustix::fs::ftruncate(&file, size_of::<Page>() as u64)?;
        rustix::fs::fcntl_add_seals(&file, SEALS)?;
        let page = Shared::of_file(file.as_fd())?;
        Ok(Self { file, page })
    }

    pub fn fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }

    /// Has the next program that starts become a server.
    pub fn begin_serving(&mut self) {
        self.page.clear();
        self.page.serves.store(1, Relaxed);
    }

    pub fn begin_run(&mut self, launch: &Launch, memory_bytes: u64) {
        self.page.clear();
        let page = &*self.page;
        let mut generator = ChaCha8Rng::seed_from_u64(launch.seed);
        for (word, bytes) in page.key.iter().zip(generator.get_seed().as_chunks().0) {
            word.store(u32::from_le_bytes(*bytes), Relaxed);
        }
        generator.set_stream(1);
        let mut below = |bound: u64| generator.next_u64() % bound;
        page.epoch_ns.store(EARLIEST_START + below(YEAR), Relaxed);
        page.elapsed_ns.store(below(SECOND), Relaxed);
        page.fake_pid.store(FIRST_FAKE_PID + below(30_000), Relaxed);
        page.junk_memory.store(launch.junk_memory.into(), Relaxed);
        (page.hurries_searches).store(launch.hurries_searches.into(), Relaxed);
        page.memory_bytes.store(memory_bytes, Relaxed);
        self.offer(&launch.draws);
    }

    pub fn begin_exchange(&self, draws: &[u32]) {
        self.page.elapsed_ns.fetch_add(THINKING_TIME, Relaxed);
        self.offer(draws);
    }

    fn offer(&self, draws: &[u32]) {
        let page = &*self.page;
        for (slot, &draw) in page.draws.iter().zip(draws) {
            slot.store(draw, Relaxed);
        }
        page.draw_count.store(draws.len() as u64, Relaxed);
        page.clock_reads.store(0, Relaxed);
        page.rand.calls.store(0, Relaxed);
        page.entropy.calls.store(0, Relaxed);
    }

    pub fn rand_calls(&self) -> Option<u32> {
        let calls = self.page.rand.calls.load(Relaxed);
        (self.page.first_pid.load(Relaxed) != 0).then(|| calls.try_into().unwrap_or(u32::MAX))
    }

    pub fn heap(&self) -> Option<Heap> {
        let arrays_made = self.page.arrays_made.load(Relaxed);
        (self.page.heap_counted.load(Relaxed) != 0).then(|| Heap {
            arrays_made,
            arrays_left: arrays_made.saturating_sub(self.page.arrays_freed.load(Relaxed)),
        })
    }

    pub fn new_failed(&self) -> bool {
        self.page.out_of_memory.load(Relaxed) != 0
    }
}
