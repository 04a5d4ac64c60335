//! Puts new cases to a program, within a budget, or looks up what it once answered.

use tumble_core::ball::{Board, PlanStatus, Planner};
use tumble_core::search::DEVICE_WORDS;
use tumble_levels::Terrain;
use tumble_levels::solve::{DEFAULT_LIMIT_MIB, fewest_moves};
use tumble_levels::source::Source;

use crate::evidence::{Ending, Probe, Run, Trial};
use crate::marks::case::{Attempt, CaseMarks};
use crate::suite::{Case, Group};
use crate::{Optimum, Question, Solver};

const MOST_RUNS: usize = 200;

/// The name and the text of each of a case's files.
pub type Inputs = Vec<(String, String)>;

pub type Program<'p> = &'p mut dyn FnMut(&Case) -> Option<Run>;

pub struct Lab<'p> {
    pub probes: Vec<Probe>,
    /// None once no more runs can be made.
    program: Option<Program<'p>>,
    timeouts_left: usize,
}

/// A case that is not the suite's, and what the program did on it.
pub struct Tried(pub Case, Trial);

impl Tried {
    pub fn of(Probe { group, inputs, run }: &Probe) -> Option<Self> {
        Some(Self(case(*group, inputs)?, Trial { run: run.clone(), rerun: None }))
    }

    pub fn marks(&self) -> CaseMarks<'_> {
        CaseMarks::assess(&self.0, Attempt::Ran(&self.1), true)
    }
}

impl<'p> Lab<'p> {
    /// Timeouts take most of the time, so there may be only half as many as in the suite.
    pub fn open(program: Program<'p>, trials: &[Trial]) -> Self {
        let timeouts = trials.iter().filter(|trial| has_timed_out(&trial.run)).count();
        Self { probes: Vec::new(), program: Some(program), timeouts_left: timeouts / 2 + 1 }
    }

    pub fn closed(probes: &[Probe]) -> Self {
        Self { probes: probes.to_vec(), program: None, timeouts_left: 0 }
    }

    /// How many more runs can be made.
    pub fn budget(&self) -> usize {
        let is_open = self.program.is_some() && self.timeouts_left > 0;
        if is_open { MOST_RUNS - self.probes.len() } else { 0 }
    }

    /// None if the files are no fair case, or there is no run to be had.
    pub fn ask(&mut self, group: Group, inputs: Inputs) -> Option<Tried> {
        if let Some(probe) = self.probes.iter().find(|it| it.group == group && it.inputs == inputs)
        {
            return Tried::of(probe);
        }
        let case = (self.budget() > 0).then(|| case(group, &inputs))??;
        let Some(run) = self.program.as_mut()?(&case) else {
            self.program = None;
            return None;
        };
        self.timeouts_left -= usize::from(has_timed_out(&run));
        self.probes.push(Probe { group, inputs, run: run.clone() });
        Some(Tried(case, Trial { run, rerun: None }))
    }
}

fn has_timed_out(run: &Run) -> bool {
    matches!(run.ending, Ending::TimedOut(_))
}

fn case(group: Group, inputs: &Inputs) -> Option<Case> {
    let source = |at: usize| inputs.get(at).map(|(name, text)| Source::new(name, text));
    let question = match group {
        Group::Plain | Group::Fragile => Question::bloxorz(source(0)?.terrain(None, |_| {}).ok()?),
        Group::Output | Group::Bonus => {
            let board = source(0)?.board().ok()?;
            let game = Question::ball(&board, &source(1)?).ok()?;
            if group == Group::Bonus { Question::bonus(board) } else { game }
        }
    };
    let inputs = inputs.iter().map(|(name, text)| (name.clone(), text.clone().into())).collect();
    Some(Case::new(String::new(), group, inputs, question, &mut SmallSolver))
}

/// Solves small levels by counted steps, so that the experiment is the same on every machine.
struct SmallSolver;

impl Solver for SmallSolver {
    fn collect(&mut self, board: &Board) -> Optimum {
        let mut memory = vec![0; DEVICE_WORDS];
        let mut planner = Planner::new(board, &mut memory);
        let _ = (0..100).find(|_| planner.advance(1000) != PlanStatus::Searching);
        planner.plan().into()
    }

    fn roll(&mut self, terrain: &Terrain) -> Optimum {
        fewest_moves(terrain, DEFAULT_LIMIT_MIB, &mut |_| true).0.into()
    }
}
