//! Verdicts, test cases and marks for Ball Collision and Bloxorz.
//!
//! Text goes in, and a verdict or a mark comes out. The judge knows no files, clock or processes,
//! so it also runs in a browser. Its caller hands it each [`Optimum`].
//!
//! This crate is internal to tumble, and may change in any release.

#![forbid(unsafe_code)]

mod check;
pub mod evidence;
pub mod gradescope;
mod letter;
mod marks;
mod panel;
pub mod suite;
mod summary;

pub use check::{
    FaultPlace, Judgement, Optimum, Question, Solver, Verdict, ball_move, echoed_moves, split_input,
};
pub use letter::Letter;
pub use marks::{Adjustment, GroupMarks, Marks};
pub use summary::Summary;
