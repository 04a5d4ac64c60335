//! A game of Ball Collision, as the rules play it.

use tumble_core::Direction;
use tumble_core::ball::{Board, Game, GameReport, Moves, Rules};

use super::replay::{Replay, steps};

/// A board and its moves, played out.
pub struct Played {
    pub board: Board,
    /// With those after a fall, which an answer may echo or not.
    pub moves: Vec<Direction>,
    /// How many of them are played.
    pub length: usize,
    pub end: Game,
    /// Whether the ball hits a ball that scores.
    pub scores: bool,
    pub output_txt: String,
}

impl Played {
    pub fn new(board: &Board, moves: Moves<'_>, game: &GameReport<'_>) -> Self {
        let moves: Vec<_> = moves.iter().collect();
        let scores = steps(board, Rules::Game, &moves).any(|step| step.points() != 0);
        let (length, end) = (game.played().count(), game.end().clone());
        Self { board: board.clone(), moves, length, end, scores, output_txt: game.to_string() }
    }

    pub fn replay(&self) -> Replay<'_> {
        let Self { board, moves, length, end, .. } = self;
        Replay { board, rules: Rules::Game, moves: &moves[..*length], end }
    }

    /// The right report, with this many of the moves echoed.
    pub fn echoing(&self, moves: usize) -> String {
        let section = |moves: usize| {
            let letters: Vec<_> = self.moves[..moves].iter().map(ToString::to_string).collect();
            format!("movement is:\n{}\n", letters.join(" "))
        };
        self.output_txt.replace(&section(self.length), &section(moves))
    }
}
