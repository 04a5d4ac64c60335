//! Random games of Ball Collision that keep the assignment's promises.

use fastrand::Rng;
use tumble_core::Direction;
use tumble_core::ball::{Board, Cell, Game, Rules, unreachable_targets};

use super::picture::{ALL_COLOURS, PLAIN, Picture, USUAL_SIDE, below};
use crate::check::{Step, steps};
use crate::{Optimum, Solver};

/// The length of the first example's optimal path, which any bonus must find in time.
pub const SHORT_PATH: usize = 8;

/// The assignment allows no more.
const MOST_MOVES: usize = 30;

/// Whether a board has targets, all within reach, and no wall that is two cells beyond another.
pub fn is_fair(board: &Board) -> bool {
    let is_wall = |spot| board.cell(spot) == Cell::Wall;
    let has_twin = |wall| {
        Direction::ALL.iter().any(|&way| is_wall(board.neighbour(board.neighbour(wall, way), way)))
    };
    !board.spots().any(|spot| is_wall(spot) && has_twin(spot))
        && board.spots().any(|spot| board.cell(spot).is_target())
        && unreachable_targets(board).next().is_none()
}

/// A game of the most moves, in which the ball wraps, rebounds and scores. Its board is unpainted.
pub fn long_game(
    size: (usize, usize),
    falls: bool,
    random: &mut Rng,
    solver: &mut impl Solver,
) -> (Picture, Vec<Direction>) {
    loop {
        let drawn = scattered(size, "*RYBWWH", random);
        let Some(board) = drawn.painted(ALL_COLOURS, random).ok().filter(is_fair) else { continue };
        let moves = random_moves(&board, MOST_MOVES, random);
        let game: Vec<_> = steps(&board, Rules::Game, &moves).collect();
        let ends_well = |last: &Step| last.after.score() != 0 && last.after.is_over() == falls;
        if game.iter().any(Step::meets_wall)
            && game.iter().any(Step::wraps)
            && game.get(MOST_MOVES - 1).is_some_and(ends_well)
            && matches!(solver.collect(&board), Optimum::Proven { moves: ..=SHORT_PATH, .. })
        {
            return (drawn, moves);
        }
    }
}

/// Thousands of games, most of them tiny, and the same at every call.
pub fn small_games() -> impl Iterator<Item = (Board, Vec<Direction>)> {
    const SIDES: [usize; 16] = [1, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 11];
    const LENGTHS: [usize; 10] = [1, 1, 1, 2, 2, 3, 3, 4, 8, MOST_MOVES - 1];
    let mut random = Rng::with_seed(0);
    (0..8000).filter_map(move |_| {
        let width = SIDES[below(SIDES.len(), &mut random)];
        let height = if random.bool() { width } else { SIDES[below(SIDES.len(), &mut random)] };
        let letters: String = "RYBWWH".chars().filter(|_| random.bool()).collect();
        let drawn = scattered((width, height), &format!("*{letters}"), &mut random);
        let board = drawn.painted(ALL_COLOURS, &mut random).ok().filter(is_fair)?;
        let mut moves =
            random_moves(&board, LENGTHS[below(LENGTHS.len(), &mut random)], &mut random);
        // This one may come after a fall.
        moves.push(Direction::ALL[below(Direction::ALL.len(), &mut random)]);
        Some((board, moves))
    })
}

/// The letters lie within a square of the usual size, which keeps the bonus's path short.
fn scattered((width, height): (usize, usize), letters: &str, random: &mut Rng) -> Picture {
    let mut part = Picture::filled(width.min(USUAL_SIDE), height.min(USUAL_SIDE), || PLAIN);
    letters.chars().for_each(|letter| part.drop_in(letter, PLAIN, random));
    let corner =
        (below(width - part.width() + 1, random), below(height - part.height() + 1, random));
    part.placed((width, height), corner, PLAIN)
}

/// Only the last move may drop the ball.
fn random_moves(board: &Board, length: usize, random: &mut Rng) -> Vec<Direction> {
    let mut game = Game::new(board, Rules::Game);
    let mut moves = Vec::new();
    while moves.len() < length {
        let (direction, mut next) =
            (Direction::ALL[below(Direction::ALL.len(), random)], game.clone());
        if next.play(direction).is_ok() && (!next.is_over() || moves.len() + 1 == length) {
            game = next;
            moves.push(direction);
        }
    }
    moves
}
