//! The files of a suite.

use tumble_core::Direction;
use tumble_core::ball::Board;

use super::group::Group;

/// The file that holds a suite's [`Manifest`](super::Manifest).
pub const MANIFEST: &str = "suite.toml";
/// The file of a Ball Collision board.
pub const BOARD: &str = "board.txt";
/// The file of its moves.
pub const MOVES: &str = "move.txt";
/// The file of a Bloxorz terrain.
pub const TERRAIN: &str = "terrain.txt";
/// The report of a game.
pub const OUTPUT: &str = "output.txt";
/// The report of an optimal path.
pub const BONUS: &str = "bonus.txt";

/// The extension of a terrain's expected answer.
pub const ANSWER: &str = "ans";

/// The names under which a submission is given its cases.
pub const INPUTS: [&str; 3] = [BOARD, MOVES, TERRAIN];

/// The files that a submission answers in.
pub const OUTPUTS: [&str; 2] = [OUTPUT, BONUS];

/// A case that is yet to be written.
pub struct Draft {
    /// The group, which is also the name of its folder.
    pub group: Group,
    /// Each file's path in the group's folder, and its text.
    pub files: Vec<(String, String)>,
}

/// The two files of a game. Like the course's own, they have no final newline.
pub fn game_files(board: &Board, moves: &[Direction]) -> Vec<(String, String)> {
    let moves = moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    vec![(BOARD.to_owned(), board.to_string().trim_end().to_owned()), (MOVES.to_owned(), moves)]
}
