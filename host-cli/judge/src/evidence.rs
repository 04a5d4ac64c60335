//! What a submission did, with no opinion on it.
//!
//! The grader records this, and stores it. Verdicts and marks are worked out from it each time, so
//! a change of policy needs no new run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::suite::Group;

/// All that is known of one submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// The files that were handed in, without clutter: the shallowest 200, with `/` between folders.
    ///
    /// A folder's own name is left out. An archive counts as a folder and keeps its name, as in
    /// `b123.zip/src/Main.java`, and one that could not be opened is listed as a file.
    pub handed_in: Vec<String>,
    /// The source file or Makefile that was graded, named as in `handed_in`.
    pub program: Option<String>,
    /// What each tool that built or ran the program gives as its version, by the tool's name.
    pub tools: BTreeMap<String, String>,
    /// The choices and repairs that were made on the way to a program.
    pub notes: Vec<String>,
    /// Why there is no program, in a compiler's or an unpacker's words. The student reads this.
    pub build_failure: Option<String>,
    /// What the runs left open, such as which of two programs is the one that was meant. A person
    /// has to decide it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsettled: Option<String>,
    /// Our own failure, which leaves the submission without a mark.
    pub error: Option<String>,
    /// The extra runs of the [experiment](Self::experiment). They change no mark.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub probes: Vec<Probe>,
    /// One for each case, in order, unless there was a failure.
    #[serde(skip)]
    pub trials: Vec<Trial>,
}

/// One run on files that are not the suite's, made to find the cause of a failure.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probe {
    /// The group whose kind of answer was read.
    pub group: Group,
    /// The name and the text of each file that the program was given.
    pub inputs: Vec<(String, String)>,
    /// What it did.
    pub run: Run,
}

/// One program on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    /// The run in a fresh copy of the program.
    pub run: Run,
    /// A second run over what the first one wrote, if the case asks for that.
    pub rerun: Option<Run>,
}

/// One run of a program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// The case's answer file, or standard output if it has none. `None` if none was found.
    ///
    /// One that is far longer than any right answer is shortened.
    pub answer: Option<String>,
    /// Where the answer was instead, if the answer file is missing: a path, or `standard output`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found_in: Option<String>,
    /// An excerpt of what it printed, which is safe to show.
    pub log: String,
}

impl Run {
    /// A run with these results.
    #[must_use]
    pub fn new(ending: Ending, answer: Option<String>, log: String) -> Self {
        Self { ending, answer, found_in: None, log }
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// With the exit code 0.
    Succeeded,
    /// With another code, by a signal, or for using too much memory.
    Failed {
        /// The exit code, if there is one.
        code: Option<i32>,
        /// What it "ended with", such as `exit status: 1`.
        status: String,
    },
    /// It was stopped after this many seconds, which near a deadline are fewer than the timeout.
    TimedOut(f64),
    /// It was stopped for printing or writing more than this many MiB.
    Flooded(u64),
    /// The system would not start the submission's own file, for this reason.
    Unstartable(String),
}
