//! What several commands' flags have in common.

use std::time::Duration;

pub use tumble_grader::seconds;
use tumble_judge::Judgement;

use crate::solve::TimedSolver;

// The flags that `check` and `grade` share. Clap would take a doc comment for their description.
#[derive(clap::Args)]
pub struct Strictness {
    /// Accept an answer whose game is right and whose wording is not
    #[arg(long)]
    pub lenient: bool,

    /// How long to search for a shortest path; after that a bonus passes if it is as short as the best one found, and a terrain gets no verdict
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
}

impl Strictness {
    pub fn solver(&self) -> TimedSolver {
        TimedSolver::new(self.time_limit)
    }

    pub fn apply(&self, judgement: Judgement) -> Judgement {
        if self.lenient { judgement.lenient() } else { judgement }
    }
}
