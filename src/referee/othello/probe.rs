//! Games played blind, which show how a program draws its board and takes its squares.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::seat;
use super::typing::{self, Pair, Typing};
use crate::error::Result;
use crate::process::Launch;
use crate::referee::Brief;
use crate::referee::entry::Entry;
use crate::referee::table::Said;
use crate::run::Transcript;

/// A game played without seeing the board: the opening, and then each square with its reply.
pub struct Probe {
    pub opening: Said,
    pub replies: Vec<(Pair, Said)>,
    pub transcript: Transcript,
}

/// Plays `count` games of up to `moves` squares each, from the centre outwards. Blind play soon loses
/// every piece, so each square near the centre is also tried as a first move.
pub fn probes(
    brief: &Brief,
    entry: &Entry,
    typing: Option<Typing>,
    size: usize,
    (count, moves): (u32, usize),
) -> Result<Vec<Probe>> {
    let long = (0..count).map(|index| {
        let seed = brief.seed_for(("probe", index));
        (
            seat::launch(index, seed),
            outwards(size as i32, seed)
                .into_iter()
                .take(moves)
                .collect(),
        )
    });
    let short = typing::near_centre(size)
        .into_iter()
        .map(|pair| (seat::launch(0, brief.seed), vec![pair]));
    let jobs: Vec<(Launch, Vec<Pair>)> = long.chain(short.filter(|_| typing.is_some())).collect();
    brief.arena.play_all(&jobs, |(launch, pairs), pace| {
        let (mut table, opening) = entry.enter(pace, launch.clone())?;
        let mut replies: Vec<(Pair, Said)> = Vec::new();
        for (&pair, typing) in pairs.iter().zip(typing.iter().cycle()) {
            if replies
                .last()
                .map_or(&opening, |(_, said)| said)
                .ending
                .is_none()
            {
                replies.push((pair, typing.send(&mut table, pair, &[])?));
            }
        }
        Ok(Probe {
            opening,
            replies,
            transcript: table.into_transcript(),
        })
    })
}

/// Squares that are on the board whether it counts from 0 or from 1, ring by ring and some twice.
fn outwards(size: i32, seed: u64) -> Vec<Pair> {
    let ring = |&(x, y): &Pair| (2 * x - size).abs().max((2 * y - size).abs());
    let all: Vec<Pair> = (1..size)
        .flat_map(|x| (1..size).map(move |y| (x, y)))
        .filter(|pair| ring(pair) > 0)
        .collect();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut order = Vec::new();
    for reach in [2, 4, size, size] {
        let mut pairs: Vec<Pair> = all
            .iter()
            .copied()
            .filter(|pair| ring(pair) <= reach)
            .collect();
        pairs.shuffle(&mut rng);
        order.extend(pairs);
    }
    order
}
