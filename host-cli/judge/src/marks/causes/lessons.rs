//! What a letter calls each fault, and the rule that it reminds the student of.

use crate::check::{Fault, Muddle};
use crate::marks::case::{CaseMarks, CaseVerdict};
use crate::marks::found::StrayBonus;

pub const SLIPS: &str = "Wording and other slips";
pub const FORM: &str = "The form of the submission";
pub const NO_BONUS: &str = "Bonus: No bonus.txt";
pub const NOT_BUILT: &str = "The program could not be built";

/// A title, and whole sentences or nothing.
pub type Lesson = (&'static str, &'static str);

/// What is wrong with one aspect of a game's report, to begin a title with.
pub fn symptom(marks: &CaseMarks<'_>, aspect: Fault) -> &'static str {
    match (aspect, marks.faults.first()) {
        (Fault::Ball, Some(Fault::Stopped)) if marks.verdict == CaseVerdict::Crashed => "a crash",
        (Fault::Ball, Some(Fault::Stopped)) => "a run that does not end",
        (Fault::Ball, Some(Fault::NoAnswer)) => "no whole report",
        (Fault::Ball, _) => "a wrong board",
        (Fault::ScoreLine, _) => "the score is missing",
        (Fault::GameOver, _) => "`Game Over!` is missing",
        (Fault::NoGameOver, _) => "`Game Over!` is printed without a fall",
        (Fault::Start, _) => "the first board is not printed as it was given",
        (Fault::Echo, _) => "the list of moves is wrong",
        _ => "a wrong score",
    }
}

/// What to say of a fault in a path, or of one that spoils a whole game.
pub fn of(marks: &CaseMarks<'_>, fault: Fault) -> Lesson {
    let is_ball = marks.case.answer_file().is_some();
    match fault {
        _ if marks.stray_bonus() == Some(StrayBonus::Instead) => (
            "The bonus overwrites output.txt",
            "The game's report goes in output.txt, and the bonus's in bonus.txt.",
        ),
        Fault::Stopped if marks.verdict == CaseVerdict::Crashed => ("The program crashes", ""),
        Fault::Stopped => (
            "The program does not finish",
            "A search must keep a table of the positions that it has visited, and not try them again.",
        ),
        Fault::NoAnswer if is_ball => ("No path in bonus.txt", ""),
        Fault::NoAnswer => (
            "No path is printed",
            "If there is a path, it must be printed on standard output. The block may lie on a `.` tile.",
        ),
        Fault::Muddled(muddle) => of_muddle(muddle),
        Fault::Path if is_ball => (
            "The path does not collect every target",
            "It must reach every R and Y without falling. Here a move into a wall does nothing.",
        ),
        Fault::NotShortest => (
            "The path is not the shortest",
            "Breadth-first search over all the legal moves finds a shortest path first.",
        ),
        Fault::Report => (
            "The report does not agree with the path",
            "It begins with the given board. The count, the final board and the score are those of\n\
             your own path, with B worth 0.",
        ),
        Fault::Falls => (
            "The block goes over void",
            "After every move, each half of the block must be on a tile.",
        ),
        Fault::Lying => {
            ("The block ends lying", "The path ends only when the block stands upright on T.")
        }
        Fault::Breaks => (
            "The block stands on a fragile tile",
            "It may lie on a `.` tile, and must never stand on one.",
        ),
        _ => (
            "The path does not lead to the target",
            "A standing block topples onto two cells. A lying one rolls sideways by one cell, or\n\
             rises beyond its end.",
        ),
    }
}

fn of_muddle(muddle: Muddle) -> Lesson {
    match muddle {
        Muddle::SkipsLast => ("The last move is left out", "Look at where your loop ends."),
        Muddle::SkipsFirst => ("The first move is left out", "Look at where your loop starts."),
        Muddle::SwapsUpDown => {
            ("U and D are the wrong way round", "U is towards the file's first row.")
        }
        Muddle::SwapsLeftRight => {
            ("L and R are the wrong way round", "L is towards the start of a row.")
        }
        Muddle::SwapsAxes => (
            "Rows and columns are the wrong way round",
            "L and R go along a row, and U and D along a column.",
        ),
        Muddle::Reversed => ("The moves are in reverse order", "The first move comes first."),
        Muddle::Retraced => {
            ("The moves lead the wrong way", "They must lead from the start to the end.")
        }
        Muddle::Counted => (
            "Only the number of moves is printed",
            "The answer is the moves themselves. Remember each position's parent to find them.",
        ),
    }
}
