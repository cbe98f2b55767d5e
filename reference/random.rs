//! C's random numbers. The reference uses them as a student would, so it can be steered like one.

/// A source of values like those of `rand()`.
pub type Random<'a> = &'a mut dyn FnMut() -> usize;

/// Calls `srand()` with `seed`, or else with the time.
pub fn seed(seed: Option<u64>) {
    // SAFETY: `time` accepts a null pointer.
    let seed = seed.unwrap_or_else(|| unsafe { libc::time(std::ptr::null_mut()) } as u64);
    // SAFETY: `srand` takes any value, and the C library locks its state.
    unsafe { libc::srand((seed ^ (seed >> 32)) as u32) }
}

pub fn rand() -> usize {
    // SAFETY: `rand` has no preconditions, and the C library locks its state.
    unsafe { libc::rand() }.unsigned_abs() as usize
}

/// A stream of its own, since tests run side by side and `rand()` has a single state.
#[cfg(test)]
pub fn seeded(seed: u64) -> impl FnMut() -> usize {
    use rand::{Rng, SeedableRng};
    let mut stream = rand::rngs::ChaCha8Rng::seed_from_u64(seed);
    move || (stream.next_u32() >> 1) as usize
}
