//! One reading of an answer, which verdicts, marks, letters and the page all share.

use super::fault::{Fault, Findings, Muddle};
use super::verdict::{Judgement, Optimum};
use super::{ball, bloxorz, bonus};

/// An answer, read against its question. An optimum of `None` is one that is not known.
pub enum Review<'a> {
    Ball(ball::Answer<'a>),
    Bonus(bonus::Answer<'a>),
    Bloxorz(bloxorz::Answer<'a>),
}

impl<'a> Review<'a> {
    /// Tells of the first fault. `optimum` is called only if the verdict depends on it.
    pub fn judgement(&self, optimum: impl FnOnce() -> Option<Optimum>) -> Judgement {
        let optimum = || optimum().unwrap_or(Optimum::Unknown);
        match self {
            Self::Ball(answer) => answer.judge(),
            Self::Bonus(answer) => answer.judge(optimum),
            Self::Bloxorz(answer) => answer.judge(optimum),
        }
    }

    /// All that is wrong with the answer.
    pub fn findings(&self, optimum: Option<&Optimum>) -> Findings {
        let optimum = optimum.unwrap_or(&Optimum::Unknown);
        match self {
            Self::Ball(answer) => answer.findings(),
            Self::Bonus(answer) => answer.findings(optimum),
            Self::Bloxorz(answer) => answer.findings(optimum),
        }
    }

    /// Tells of one of the faults among the findings.
    pub fn explain(&self, fault: Fault, optimum: Option<&Optimum>) -> Judgement {
        match (self, optimum, fault) {
            (Self::Ball(answer), ..) if fault != Fault::NoAnswer => answer.explain(fault),
            (Self::Bonus(answer), Some(optimum), Fault::NotShortest) => {
                answer.explain_length(optimum)
            }
            _ => self.judgement(|| optimum.cloned()),
        }
    }

    /// The faults that the answer has if its program is taken to muddle its moves in this way. None
    /// if that does not explain the answer.
    pub fn faults_if(&self, muddle: Muddle, optimum: Option<&Optimum>) -> Option<Vec<Fault>> {
        match self {
            Self::Ball(answer) => answer.faults_if(muddle),
            Self::Bloxorz(answer) => {
                let (fewest, _) = optimum?.known_path()?;
                answer.is_muddled(muddle, fewest).then(|| vec![Fault::Muddled(muddle)])
            }
            Self::Bonus(_) => None,
        }
    }

    /// The other words that an `output.txt` has in the place of `Game Over!`.
    pub fn closing_remark(&self) -> Option<&'a str> {
        match self {
            Self::Ball(answer) => answer.closing_remark,
            _ => None,
        }
    }
}
