//! The cases of Ball Collision's bonus.
//!
//! Most have no more targets and no longer a path than the assignment's first example, so a program
//! that tries every path passes them. It does not pass the long ones.

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use tumble_core::Direction;
use tumble_core::ball::{Board, BonusReport, Moves};

use super::ball::{self, EXAMPLES, in_any_lane};
use super::files::{BONUS, Draft};
use super::group::Group;
use super::picture::{self, PLAIN, Picture, USUAL_COLOURS, USUAL_SIDE};
use super::random_games::{SHORT_PATH, is_fair};
use crate::{Optimum, Solver};

/// No program has time to try all the paths of this length.
const LONG_PATH: usize = 24;

/// Name and board of each scene, drawn for a move to the right.
const SCENES: [(&str, &str); 4] = [
    ("collect", ".*R.. ..Y.."),
    ("across-edge", ".R..*"),
    ("through-black", ".*BR."),
    ("around-obstacles", "*WR.H"),
];

/// The number of targets on each board on which the order of collecting matters.
const ORDER_TARGETS: [usize; 6] = [4, 4, 5, 5, 6, 6];

/// Those boards have this side, and their targets lie in this shape around the ball.
const ORDER_SIDE: usize = 7;
const ORDER_SHAPE: &str = "...?... ..???.. .?????. ???*??? .?????. ..???.. ...?...";

pub fn drafts(random: &mut Rng, solver: &mut impl Solver) -> Result<Vec<Draft>> {
    let mut boards = Vec::new();
    for (scene, rows) in SCENES {
        for direction in Direction::ALL {
            let drawn = in_any_lane(rows, USUAL_SIDE, random).facing(direction);
            boards.push((picture::name(scene, direction), drawn.painted(USUAL_COLOURS, random)?));
        }
    }
    for (number, targets) in (1..).zip(ORDER_TARGETS) {
        boards.push((format!("order-{number}"), where_order_matters(targets, random)?));
    }
    for (width, height) in [(12, 10), (10, 12)] {
        boards.push((
            format!("long-{width}x{height}"),
            with_long_path(width, height, random, solver)?,
        ));
    }
    let mut drafts = Vec::new();
    for (number, (rows, moves)) in (1..).zip(EXAMPLES) {
        let board = Board::parse(&Picture::new(rows).text())?;
        let moves: Vec<_> = Moves::parse(moves)?.iter().collect();
        drafts.push(draft(&format!("example-{number}"), &board, &moves, solver)?);
    }
    for (name, board) in boards {
        drafts.push(draft(&name, &board, &there_and_back(&board)?, solver)?);
    }
    // Only this case's game changes the board, which shows up a bonus that starts where it ended.
    let board = in_any_lane(SCENES[0].1, USUAL_SIDE, random).painted(USUAL_COLOURS, random)?;
    drafts.push(draft("fresh-board", &board, &[Direction::Right], solver)?);
    Ok(drafts)
}

fn draft(
    name: &str,
    board: &Board,
    moves: &[Direction],
    solver: &mut impl Solver,
) -> Result<Draft> {
    let Optimum::Proven { example, .. } = solver.collect(board) else {
        bail!("the optimal path of the case {name} is not proven");
    };
    let path: Vec<_> = example.chars().filter_map(Direction::from_letter).collect();
    let mut draft = ball::draft(Group::Bonus, name, board, moves)?;
    draft.files.push((format!("{name}/{BONUS}"), BonusReport::new(board, &path).to_string()));
    Ok(draft)
}

/// A game that needs only plain steps, and leaves the board as it was.
fn there_and_back(board: &Board) -> Result<[Direction; 2]> {
    let is_plain_step = |&direction: &Direction| {
        let (from, to) = (board.ball(), board.neighbour(board.ball(), direction));
        let wraps = from.row.abs_diff(to.row) + from.column.abs_diff(to.column) > 1;
        !wraps && USUAL_COLOURS.contains(board.cell(to).letter())
    };
    let there = Direction::ALL.into_iter().find(is_plain_step).context("the ball is hemmed in")?;
    Ok([there, there.opposite()])
}

/// A board with so few targets that any search which remembers its states is done at once.
fn with_long_path(
    width: usize,
    height: usize,
    random: &mut Rng,
    solver: &mut impl Solver,
) -> Result<Board> {
    loop {
        let mut picture = Picture::filled(width, height, || PLAIN);
        "*RRRRYYYWWWWHH".chars().for_each(|letter| picture.drop_in(letter, PLAIN, random));
        let board = picture.painted(USUAL_COLOURS, random)?;
        let is_long = |optimum| matches!(optimum, Optimum::Proven { moves: LONG_PATH.., .. });
        if is_fair(&board) && there_and_back(&board).is_ok() && is_long(solver.collect(&board)) {
            return Ok(board);
        }
    }
}

/// An open board on which wrapping saves nothing, and going to the nearest target first is longer
/// however ties are broken.
fn where_order_matters(count: usize, random: &mut Rng) -> Result<Board> {
    loop {
        let mut picture = Picture::new(ORDER_SHAPE);
        for letter in "RY".chars().cycle().take(count) {
            picture.drop_in(letter, '?', random);
        }
        let board = picture.replaced('?', PLAIN).painted(USUAL_COLOURS, random)?;
        let targets = board.spots().filter(|&spot| board.cell(spot).is_target());
        let targets: Vec<_> = targets.map(|spot| [spot.row, spot.column]).collect();
        let ball = [board.ball().row, board.ball().column];
        let tour = |wraps, nearest_first| Tour { wraps, nearest_first }.fewest(ball, &targets);
        let fewest = tour(false, false);
        if fewest <= SHORT_PATH
            && tour(true, false) == fewest
            && tour(false, true).min(tour(true, true)) > fewest
            && there_and_back(&board).is_ok()
        {
            return Ok(board);
        }
    }
}

/// A way of visiting the targets on an open board.
#[derive(Clone, Copy)]
struct Tour {
    wraps: bool,
    nearest_first: bool,
}

impl Tour {
    /// The fewest moves over all the orders that this way allows.
    fn fewest(self, from: [usize; 2], targets: &[[usize; 2]]) -> usize {
        let along = |gap: usize| if self.wraps { gap.min(ORDER_SIDE - gap) } else { gap };
        let distance =
            |to: &[usize; 2]| along(from[0].abs_diff(to[0])) + along(from[1].abs_diff(to[1]));
        let nearest = targets.iter().map(distance).min();
        let firsts =
            targets.iter().filter(|&it| !self.nearest_first || Some(distance(it)) == nearest);
        let lengths = firsts.map(|first| {
            let rest: Vec<_> = targets.iter().copied().filter(|other| other != first).collect();
            distance(first) + self.fewest(*first, &rest)
        });
        lengths.min().unwrap_or(0)
    }
}
