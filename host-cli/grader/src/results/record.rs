//! One file of stored evidence: one student's submission, run under one set of settings.
//!
//! Its first line is the [`Header`], its second the [`Evidence`], and each of the rest the trial of
//! one of the header's cases.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tumble_judge::evidence::Evidence;
use tumble_judge::suite::Game;

use super::sealed;
use crate::digest::Digest;
use crate::roster::Student;

/// The second half keeps a user's own JSON files in the same folder from being taken for ours.
pub const EXTENSION: &str = ".evidence.jsonl";

/// A file's name has this many characters of the id, to help a person find it.
const LONGEST_HINT: usize = 40;

#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    pub game: Game,
    #[serde(flatten)]
    pub student: Student,
    /// Milliseconds since 1970. Of two submissions by one student, the later one counts.
    pub time: u64,
    pub submission: Digest,
    /// The student's other submissions that were known when this one was stored.
    pub replaces: Vec<Digest>,
    pub settings: Digest,
    /// Whether a deadline cut a case's time short, so that a later run should try it again.
    pub hurried: bool,
    pub covers: Coverage,
}

impl Header {
    /// Whether the same files were run in the same way.
    pub fn is_same_run(&self, other: &Self) -> bool {
        (self.submission, self.settings) == (other.submission, other.settings)
    }

    /// Whether this has evidence that another run need not make again.
    pub fn is_reusable_for(&self, other: &Self) -> bool {
        self.is_same_run(other) && !self.hurried && !matches!(self.covers, Coverage::None)
    }

    /// Whether this replaced another's submission, and the other knew nothing of that.
    pub fn outdates(&self, other: &Self) -> bool {
        self.replaces.contains(&other.submission) && !other.replaces.contains(&self.submission)
    }

    /// Whether this record has all that another has, and as good.
    pub fn includes(&self, other: &Self) -> bool {
        let has_its_cases = match (&self.covers, &other.covers) {
            (_, Coverage::None) | (Coverage::All | Coverage::Cases(_), Coverage::All) => true,
            (covers, Coverage::Cases(cases)) => cases.iter().all(|&case| covers.has(case)),
            (Coverage::None, Coverage::All) => false,
        };
        self.is_same_run(other) && has_its_cases && (other.hurried || !self.hurried)
    }
}

/// Which cases a record has a verdict for.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coverage {
    /// These, in the order of the trials.
    Cases(Vec<Digest>),
    /// The build failed, and so does any case.
    All,
    /// The failure was ours, so the next run tries again.
    None,
}

impl Coverage {
    pub fn has(&self, case: Digest) -> bool {
        match self {
            Self::Cases(cases) => cases.contains(&case),
            Self::All => true,
            Self::None => false,
        }
    }
}

#[derive(Clone)]
pub struct Record {
    pub path: PathBuf,
    pub header: Header,
}

impl Record {
    pub fn write(folder: &Path, header: Header, evidence: &Evidence) -> Result<Self> {
        let safe = |it: char| if it.is_ascii_alphanumeric() { it } else { '_' };
        let hint: String = header.student.id.chars().take(LONGEST_HINT).map(safe).collect();
        let opening = [serde_json::to_string(&header), serde_json::to_string(evidence)];
        let lines = opening.into_iter().chain(evidence.trials.iter().map(serde_json::to_string));
        let lines = lines.collect::<Result<Vec<_>, _>>()?;
        let path = sealed::write(folder, |digest| format!("{hint}-{digest}{EXTENSION}"), &lines)?;
        Ok(Self { path, header })
    }

    /// The evidence, with a trial for each of the header's cases.
    pub fn read(&self) -> Result<Evidence> {
        let read = || {
            let text = std::fs::read_to_string(&self.path)?;
            let [_, evidence, trials @ .., _] = &text.lines().collect::<Vec<_>>()[..] else {
                anyhow::bail!("it is cut short");
            };
            let trials = trials.iter().map(|line| serde_json::from_str(line));
            let trials = trials.collect::<Result<_, _>>()?;
            Ok(Evidence { trials, ..serde_json::from_str(evidence)? })
        };
        read().with_context(|| format!("cannot read {}", self.path.display()))
    }
}
