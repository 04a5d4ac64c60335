//! Bloxorz searches with a student's mistakes, for choosing the terrains that show them up.
//!
//! These only choose. Every answer in a suite comes from the caller's solver and is judged by core.

use std::collections::{HashSet, VecDeque};

use tumble_core::Direction;
use tumble_core::bloxorz::Footprint;

use super::picture::Picture;

pub const START: char = 'S';
pub const TARGET: char = 'T';
pub const FLOOR: char = 'o';
pub const FRAGILE: char = '.';
pub const VOID: char = '-';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Topple,
    Sideways,
    Rise,
}

/// One mistake. It is made only in moves to the right, and the terrain is turned afterwards.
#[derive(Clone, Copy)]
pub enum Mistake {
    /// Lets this half, 0 or 1, land over void.
    Overhangs(Motion, usize),
    /// Stops with this half on the target, even if the block lies.
    StopsLying(usize),
    NeverRollsSideways,
    StandsOnFragile,
    AvoidsFragile(Motion),
}

/// A search on a terrain, with one mistake or none.
pub struct Pupil<'a> {
    terrain: &'a Picture,
    mistake: Option<Mistake>,
}

impl<'a> Pupil<'a> {
    pub fn new(terrain: &'a Picture, mistake: Option<Mistake>) -> Self {
        Self { terrain, mistake }
    }

    /// The length of the path that breadth-first search finds.
    pub fn fewest(&self) -> Option<usize> {
        self.search(Direction::ALL, VecDeque::pop_front, false)
    }

    /// Whether depth-first search finds a path of this length, in any order of the four moves,
    /// whether it marks a state as seen on finding it or on leaving it.
    pub fn is_lucky_depth_first(&self, fewest: usize) -> bool {
        let orders = (0..256).map(|code| [0, 2, 4, 6].map(|at| Direction::ALL[(code >> at) & 3]));
        let mut orders = orders.filter(|order| Direction::ALL.iter().all(|it| order.contains(it)));
        orders.any(|order| {
            let finds = |marks_late| self.search(order, VecDeque::pop_back, marks_late);
            finds(false) == Some(fewest) || finds(true) == Some(fewest)
        })
    }

    fn search(
        &self,
        order: [Direction; 4],
        next: fn(&mut Frontier) -> Option<(Footprint, usize)>,
        marks_late: bool,
    ) -> Option<usize> {
        let start = Footprint::standing(self.find(START)?);
        let mut seen = HashSet::new();
        let mut frontier = Frontier::from([(start, 0)]);
        while let Some((block, moves)) = next(&mut frontier) {
            let is_new = seen.insert(block.0);
            if marks_late && !is_new {
                continue;
            }
            for direction in order {
                let landed = block.rolled(direction);
                let mistake = self.mistake.filter(|_| direction == Direction::Right);
                let tiles = landed.0.map(|square| self.tile(square));
                let motion = match (block.is_standing(), landed.is_standing()) {
                    (true, _) => Motion::Topple,
                    (_, true) => Motion::Rise,
                    _ => Motion::Sideways,
                };
                if !is_borne(motion, tiles, mistake) {
                    continue;
                }
                let stops_lying =
                    matches!(mistake, Some(Mistake::StopsLying(half)) if tiles[half] == TARGET);
                if stops_lying || tiles == [TARGET; 2] {
                    return Some(moves + 1);
                }
                if marks_late || seen.insert(landed.0) {
                    frontier.push_back((landed, moves + 1));
                }
            }
        }
        None
    }

    fn tile(&self, (x, y): (i32, i32)) -> char {
        let row = usize::try_from(y).ok().and_then(|y| self.terrain.0.get(y));
        row.zip(usize::try_from(x).ok()).and_then(|(row, x)| row.get(x).copied()).unwrap_or(VOID)
    }

    fn find(&self, letter: char) -> Option<(i32, i32)> {
        let mut rows = (0..).zip(&self.terrain.0);
        rows.find_map(|(y, row)| (0..).zip(row).find(|(_, it)| **it == letter).map(|(x, _)| (x, y)))
    }
}

/// The blocks that wait to be rolled on, each with the moves that it took.
type Frontier = VecDeque<(Footprint, usize)>;

fn is_borne(motion: Motion, tiles: [char; 2], mistake: Option<Mistake>) -> bool {
    let holds = |half: usize| match (tiles[half], mistake) {
        (VOID, Some(Mistake::Overhangs(when, which))) => {
            when == motion && (which == half || motion == Motion::Rise)
        }
        (VOID, _) => false,
        (FRAGILE, Some(Mistake::StandsOnFragile)) => true,
        (FRAGILE, Some(Mistake::AvoidsFragile(when))) if when == motion => false,
        (FRAGILE, _) => motion != Motion::Rise,
        _ => true,
    };
    let is_skipped =
        motion == Motion::Sideways && matches!(mistake, Some(Mistake::NeverRollsSideways));
    holds(0) && holds(1) && !is_skipped
}
