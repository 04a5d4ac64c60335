//! Takes in a class's programs, builds them, and runs them on a suite's cases.
//!
//! What comes out is [evidence](tumble_judge::evidence), which `tumble-judge` turns into marks.
//! `schedule` has `select` find each submission's program, which `build` makes and `run` tries.
//! Beneath those are `files`, and `process` with its `sandbox`.
//!
//! This crate is internal to tumble, and may change in any release.

mod archive;
mod build;
mod custom;
mod digest;
mod failure;
mod files;
mod fingerprint;
mod intake;
mod keep;
mod paths;
mod process;
mod program;
mod results;
mod roster;
mod run;
mod sandbox;
mod schedule;
mod select;
mod settings;
mod toolchain;
mod workers;

pub use digest::Digest;
pub use keep::free_name;
pub use paths::{has_extension, real_path};
pub use results::{Admission, Cells, Job, Results};
pub use roster::{Class, Ids, Student, Submission, path_given};
pub use schedule::run;
pub use settings::{Settings, seconds};
