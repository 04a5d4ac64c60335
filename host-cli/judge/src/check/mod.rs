//! Judges one answer by replaying it, so that any shortest path passes.

mod ball;
mod bloxorz;
mod bonus;
mod fault;
mod move_words;
mod played;
mod question;
mod replay;
mod report;
mod review;
mod roll_line;
mod rows;
mod slips;
mod verdict;
mod waste;

pub(crate) use fault::{Fault, Findings, Muddle, Slip};
pub(crate) use played::Played;
pub use question::{Question, Solver, echoed_moves, split_input};
pub use replay::ball_move;
pub(crate) use replay::{Step, steps};
pub(crate) use review::Review;
pub use verdict::{FaultPlace, Judgement, Optimum, Verdict};
