//! What is to be answered.

use tumble_core::ball::{Board, GameReport};
use tumble_levels::Terrain;
use tumble_levels::source::{self, Diagnostic, MAX_FILE_MIB, Source};

use super::played::Played;
use super::report::{Report, significant_lines};
use super::review::Review;
use super::verdict::{Judgement, Optimum, Verdict};
use super::{ball, bloxorz, bonus};

/// Finds shortest paths for the judge, with whatever time and memory it can spare.
pub trait Solver {
    /// The fewest moves that collect a board's targets.
    fn collect(&mut self, board: &Board) -> Optimum;

    /// The fewest moves that roll a terrain's block to its target.
    fn roll(&mut self, terrain: &Terrain) -> Optimum;
}

/// One thing to be answered.
pub struct Question(Kind);

enum Kind {
    Ball(Box<Played>),
    Bonus(Box<Board>),
    Bloxorz(Box<Terrain>),
}

impl Question {
    /// What `output.txt` is for these moves.
    ///
    /// # Errors
    ///
    /// If the text is not moves, or one of them traps the ball between two walls.
    pub fn ball(board: &Board, moves: &Source) -> Result<Self, Diagnostic> {
        let game = GameReport::new(board, moves.moves()?).map_err(|fault| moves.blame(&fault))?;
        Ok(Self(Kind::Ball(Box::new(Played::new(board, moves.moves()?, &game)))))
    }

    /// What `bonus.txt` is.
    #[must_use]
    pub fn bonus(board: Board) -> Self {
        Self(Kind::Bonus(Box::new(board)))
    }

    /// What the shortest way across a terrain is.
    #[must_use]
    pub fn bloxorz(terrain: Terrain) -> Self {
        Self(Kind::Bloxorz(Box::new(terrain)))
    }

    /// Has the solver search for the shortest path, unless the question asks for no path.
    pub fn optimum(&self, solver: &mut impl Solver) -> Option<Optimum> {
        match &self.0 {
            Kind::Ball(_) => None,
            Kind::Bonus(board) => Some(solver.collect(board)),
            Kind::Bloxorz(terrain) => Some(solver.roll(terrain)),
        }
    }

    /// Whatever the bytes are, they get a verdict: they are the student's, not our input.
    ///
    /// `optimum` is called only if the verdict depends on it, since a search can take long.
    pub fn judge(
        &self,
        answer: impl AsRef<[u8]>,
        optimum: impl FnOnce() -> Option<Optimum>,
    ) -> Judgement {
        let text = source::to_text(answer.as_ref());
        if source::is_over_limit(answer.as_ref()) || source::is_over_limit(text.as_bytes()) {
            return Verdict::Wrong.because(format!("the answer is longer than {MAX_FILE_MIB} MiB"));
        }
        self.review(&text).judgement(optimum)
    }

    /// Reads an answer. All that is ever said of it comes from this one reading.
    pub(crate) fn review<'a>(&'a self, answer: &'a str) -> Review<'a> {
        match &self.0 {
            Kind::Ball(played) => Review::Ball(ball::Answer::read(played, answer)),
            Kind::Bonus(board) => Review::Bonus(bonus::Answer::read(board, answer)),
            Kind::Bloxorz(terrain) => Review::Bloxorz(bloxorz::Answer::read(terrain, answer)),
        }
    }

    /// The game, if the question is what `output.txt` is.
    pub(crate) fn game(&self) -> Option<&Played> {
        match &self.0 {
            Kind::Ball(played) => Some(played),
            _ => None,
        }
    }
}

/// The board and the moves of a judge that keeps both in one file.
///
/// The moves follow a blank line, or else are a last line that cannot be a row of the board.
///
/// # Errors
///
/// If the first part is not a board.
pub fn split_input(input: &Source) -> Result<(Board, Option<Source>), Diagnostic> {
    let numbers = significant_lines(&input.text).map(|(number, _)| number);
    let mut pairs = numbers.clone().zip(numbers.clone().skip(1));
    let after_blank = pairs.find_map(|(above, number)| (number > above + 1).then_some(number));
    let last = || numbers.skip(1).last().filter(|_| input.board().is_err());
    let Some(first_of_moves) = after_blank.or_else(last) else {
        return Ok((input.board()?, None));
    };
    // The other part's lines are blanked, so that an error still has its place in the file.
    let part = |is_moves: bool| {
        let lines = tumble_core::text::lines(&input.text)
            .map(|(number, line)| if (number >= first_of_moves) == is_moves { line } else { "" });
        Source { name: input.name.clone(), text: lines.flat_map(|line| [line, "\n"]).collect() }
    };
    Ok((part(false).board()?, Some(part(true))))
}

/// The moves that the jury's `output.txt` played.
#[must_use]
pub fn echoed_moves(board: &Board, jury: &Source) -> Option<Source> {
    let report = Report::read(&jury.text, board.height(), board.height());
    let text = report.moves.iter().collect();
    (!report.end.is_empty()).then(|| Source { name: jury.name.clone(), text })
}

#[cfg(test)]
mod tests {
    use tumble_core::ball::{BonusReport, Moves, PlanStatus, Planner};
    use tumble_core::search::DEVICE_WORDS;

    use super::*;

    /// Each question with its right answer. Some boards are also lists of moves, to the eye.
    fn answered() -> Vec<(Question, String, Optimum)> {
        let games =
            [("G * R\nH B W", "RLDLU"), ("*\nR\nL\nH", "RDDD"), ("L R *\nD D Y", ""), ("* H", "L")];
        let both = games.into_iter().flat_map(|(board, moves)| {
            let board = Board::parse(board).unwrap();
            let output = GameReport::new(&board, Moves::parse(moves).unwrap()).unwrap().to_string();
            let mut memory = vec![0; DEVICE_WORDS];
            let mut planner = Planner::new(&board, &mut memory);
            while planner.advance(1000) == PlanStatus::Searching {}
            let plan = planner.plan().clone();
            let bonus = BonusReport::new(&board, plan.moves()).to_string();
            let moves = Source { name: String::new(), text: moves.to_owned() };
            let game = Question::ball(&board, &moves).unwrap();
            [
                (game, output, Optimum::Unknown),
                (Question::bonus(board), bonus, Optimum::from(&plan)),
            ]
        });
        both.collect()
    }

    /// Leniency about the wording must never reach the game.
    #[test]
    fn no_change_to_a_cell_or_a_number_passes_even_leniently() {
        for (question, right, optimum) in answered() {
            let optimum = || Some(optimum.clone());
            assert_eq!(question.judge(&right, optimum).verdict, Verdict::Accepted, "{right}");
            let stands_alone = |at: usize| {
                right[..at].ends_with([' ', '\n']) && right[at + 1..].starts_with([' ', '\n'])
            };
            for (at, old) in
                right.char_indices().filter(|&(at, it)| !it.is_whitespace() && stands_alone(at))
            {
                for new in ["", " ", "G", "X", "*", "7", "?", "GG"]
                    .into_iter()
                    .filter(|it| *it != old.to_string())
                {
                    let changed = [&right[..at], new, &right[at + 1..]].concat();
                    let Judgement { verdict, place, .. } =
                        question.judge(&changed, optimum).lenient();
                    assert_ne!(verdict, Verdict::Accepted, "{changed}");
                    let has_place =
                        place.line.or(place.move_number).is_some() || !place.cells.is_empty();
                    assert!(has_place, "{changed}");
                }
            }
        }
    }
}
