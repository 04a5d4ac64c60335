//! One case of a suite.

use tumble_core::Direction;
use tumble_core::ball::{Board, Moves};
use tumble_levels::source::to_text;

use super::files::{BONUS, OUTPUT};
use super::group::Group;
use crate::{Judgement, Optimum, Question, Solver};

/// The most bytes of a case that a letter quotes, and that the experiment varies.
const LONGEST_QUOTED: usize = 2000;

/// One question, with the files that put it to a program.
pub struct Case {
    /// Its name within its group.
    pub name: String,
    /// The group whose points it shares.
    pub group: Group,
    /// The name and the content of each file that a submission is given, in order.
    pub inputs: Vec<(String, Vec<u8>)>,
    /// Whether the program is run a second time, over what it wrote the first time.
    pub rerun: bool,
    /// The shortest path, if the question asks for one.
    pub optimum: Option<Optimum>,
    pub(crate) topic: Option<String>,
    /// Its share of the group's points.
    pub(crate) worth: f64,
    pub(crate) question: Question,
}

impl Case {
    /// A case whose optimum the solver finds now, once for the whole class.
    ///
    /// A terrain comes with its own file name. The [`Suite`](super::Suite) changes that to `terrain.txt` unless the
    /// name is what the case tests.
    pub fn new(
        name: String,
        group: Group,
        inputs: Vec<(String, Vec<u8>)>,
        question: Question,
        solver: &mut impl Solver,
    ) -> Self {
        let optimum = question.optimum(solver);
        Self { name, group, inputs, rerun: false, optimum, topic: None, worth: 0.0, question }
    }

    /// `output/wrap-left`, which is also where the case is in a suite that we wrote.
    #[must_use]
    pub fn title(&self) -> String {
        format!("{}/{}", self.group, self.name)
    }

    /// Judges an answer to this case.
    pub fn judge(&self, answer: impl AsRef<[u8]>) -> Judgement {
        self.question.judge(answer, || self.optimum.clone())
    }

    /// Whether an answer has a path that is legal and complete, however long or however worded.
    #[must_use]
    pub fn is_solved_by(&self, answer: &str) -> bool {
        use crate::Verdict::{Accepted, NotShortest};
        self.optimum.as_ref().and_then(Optimum::known_path).is_some()
            && matches!(self.judge(answer).lenient().verdict, Accepted | NotShortest)
    }

    /// The file that a submission answers in, unless that is standard output.
    #[must_use]
    pub fn answer_file(&self) -> Option<&'static str> {
        match self.group {
            Group::Output => Some(OUTPUT),
            Group::Bonus => Some(BONUS),
            Group::Plain | Group::Fragile => None,
        }
    }

    /// The board and the moves, if it is a case of Ball Collision.
    pub(crate) fn game(&self) -> Option<(Board, Vec<Direction>)> {
        let [(_, board), (_, moves)] = &self.inputs[..] else { return None };
        let moves = Moves::parse(&to_text(moves)).ok()?.iter().collect();
        Some((Board::parse(&to_text(board)).ok()?, moves))
    }

    /// Whether it is a terrain with no path.
    #[must_use]
    pub fn is_unsolvable(&self) -> bool {
        self.optimum == Some(Optimum::Unsolvable)
    }

    /// The bytes in its files.
    pub(crate) fn size(&self) -> usize {
        self.inputs.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    /// The name and the text of each file, if they are short enough to quote.
    pub(crate) fn texts(&self) -> Option<Vec<(String, String)>> {
        let texts = self.inputs.iter().map(|(name, bytes)| (name.clone(), to_text(bytes)));
        (self.size() <= LONGEST_QUOTED).then(|| texts.collect())
    }
}
