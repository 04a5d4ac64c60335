//! From what a program did on one case to a verdict, faults and slips.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use tumble_levels::wording::with_log;

use super::found::{Found, StrayBonus};
use crate::check::{Fault, Findings, Review, Slip};
use crate::evidence::{Ending, Run, Trial};
use crate::suite::{Case, Group};
use crate::{Judgement, Verdict};

/// What Python, the Java machine, its launcher and Rust print as they die.
const LAST_WORDS: [&str; 5] = [
    "Traceback (most recent",
    "Exception in thread",
    "Error: Could not",
    "Error: Main",
    "panicked at",
];

/// The exit codes by which a shell tells that its child died of `SIGILL` to `SIGSEGV`.
const DEATH_CODES: std::ops::RangeInclusive<i32> = 132..=139;

/// The checker's verdict on a case's answer, or why there is no answer to check.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum CaseVerdict {
    #[strum(transparent)]
    Judged(Verdict),
    BuildFailed,
    Timeout,
    OutputLimit,
    Crashed,
    NoOutput,
}

impl CaseVerdict {
    pub fn passes(self) -> bool {
        self == Self::Judged(Verdict::Accepted)
    }
}

/// What there is to go on for one case.
#[derive(Clone, Copy)]
pub enum Attempt<'a> {
    Ran(&'a Trial),
    /// The message is for the student.
    NotBuilt(&'a str),
}

/// One submission on one case. Its message is worded only when it is asked for.
pub struct CaseMarks<'a> {
    pub case: &'a Case,
    attempt: Attempt<'a>,
    found: Found<'a>,
    /// The one reading of its answer, if the program left one.
    pub review: Option<Review<'a>>,
    pub verdict: CaseVerdict,
    /// The gravest comes first.
    pub faults: Vec<Fault>,
    pub slips: Vec<Slip>,
    /// The points that each fault costs. If the case earns all or nothing, a slip is a loss of
    /// `None`.
    pub losses: Vec<(Option<Fault>, f64)>,
    /// Something that costs nothing, and is worth knowing about the submission as a whole.
    pub note: Option<String>,
}

impl<'a> CaseMarks<'a> {
    /// The verdict, faults and slips. The losses are left to the caller.
    pub fn assess(case: &'a Case, attempt: Attempt<'a>, lenient: bool) -> Self {
        let (verdict, faults, slips, note) =
            (CaseVerdict::BuildFailed, vec![Fault::Stopped], Vec::new(), None);
        let (found, losses) = (Found::default(), Vec::new());
        let mut marks =
            Self { case, attempt, found, review: None, verdict, faults, slips, losses, note };
        let Attempt::Ran(trial) = attempt else { return marks };
        marks.found = Found::new(case, &trial.run);
        marks.assess_run(&trial.run);
        if lenient {
            marks.slips.clear();
            if marks.verdict == CaseVerdict::Judged(Verdict::Format) {
                marks.verdict = CaseVerdict::Judged(Verdict::Accepted);
            }
        }
        marks.note = marks.rerun_note(trial).or(marks.note);
        marks
    }

    /// What a second run, over the first one's files, gets wrong that the first does not.
    fn rerun_note(&self, trial: &Trial) -> Option<String> {
        let (first, again) = (trial.run.answer.as_deref()?, trial.rerun.as_ref()?);
        let added = again.answer.as_deref().and_then(|it| it.strip_prefix(first));
        if added.is_some_and(|it| !it.trim().is_empty()) {
            return Some("run again, the program adds to its old output.txt; replace the file, and do not append to it".to_owned());
        }
        let again =
            self.case.judge(Found::new(self.case, again).answer.unwrap_or_default()).lenient();
        let was_right =
            matches!(self.verdict, CaseVerdict::Judged(Verdict::Accepted | Verdict::Format));
        let fault = again
            .message
            .lines()
            .next()
            .filter(|_| was_right && again.verdict != Verdict::Accepted)?;
        Some(format!("run again over its own output, the program fails: {fault}"))
    }

    fn assess_run(&mut self, run: &Run) {
        let Self { case, .. } = *self;
        let review = case.question.review(self.answer().unwrap_or_default());
        let Findings { verdict, faults, slips, is_finished } =
            review.findings(case.optimum.as_ref());
        self.review = self.answer().and(Some(review));
        (self.faults, self.slips) = (faults, slips);
        self.verdict =
            if run.answer.is_some() { CaseVerdict::Judged(verdict) } else { CaseVerdict::NoOutput };
        if let Some(detail) = self.found.misplaced(case) {
            self.slips.push(Slip { subject: "the place of the report", detail });
            if self.verdict.passes() {
                self.verdict = CaseVerdict::Judged(Verdict::Format);
            }
        }
        let Some((stopped, how)) = abnormal_end(&run.ending) else { return };

        // A file that is complete was not spoilt by whatever came after it, which is often the
        // bonus.
        if let Some(file) = case.answer_file().filter(|_| is_finished) {
            if case.group == Group::Output {
                self.note =
                    Some(format!("after writing {file}, {how}, which costs that file nothing"));
            }
            return;
        }
        // The assignment asks for no exit code, and 1 is a fair way to say that there is no path.
        if has_exited_calmly(run) && (is_finished || case.is_unsolvable()) {
            return;
        }
        self.verdict = stopped;
        if self.faults.is_empty() && is_finished {
            self.slips.push(Slip {
                subject: "the program's end",
                detail: format!("after a right answer, {how}"),
            });
            return;
        }
        // Whatever part of a report was written still counts, but not the rest.
        match self.faults.first_mut() {
            Some(first @ (Fault::NoAnswer | Fault::Ball | Fault::Path)) => *first = Fault::Stopped,
            Some(_) => {}
            None => self.faults.push(Fault::Stopped),
        }
    }

    pub fn answer(&self) -> Option<&'a str> {
        self.found.answer
    }

    /// What the program printed, unless that is only its answer.
    pub fn log(&self) -> Option<&'a str> {
        let Attempt::Ran(Trial { run, .. }) = self.attempt else { return None };
        let is_answer = |line| self.answer().is_some_and(|answer| answer.contains(line));
        (!run.log.lines().all(is_answer)).then_some(&run.log)
    }

    pub fn stray_bonus(&self) -> Option<StrayBonus> {
        self.found.stray_bonus
    }

    pub fn lost(&self) -> f64 {
        self.losses.iter().fold(0.0, |sum, (_, points)| sum + points)
    }

    pub fn score(&self) -> f64 {
        (self.case.worth - self.lost()).max(0.0)
    }

    /// The reason for the verdict, or for one fault in particular.
    pub fn explain(&self, fault: Option<Fault>) -> Judgement {
        let Self { case, .. } = self;
        let run = match self.attempt {
            Attempt::Ran(trial) => &trial.run,
            Attempt::NotBuilt(failure) => return Verdict::Wrong.because(failure),
        };
        let message = match (self.verdict, &self.review, abnormal_end(&run.ending)) {
            _ if self.stray_bonus() == Some(StrayBonus::Instead) => {
                "`output.txt` holds the bonus's report, and not the game's".to_owned()
            }
            (CaseVerdict::Judged(_), Some(review), _) => {
                return match fault {
                    Some(fault) => review.explain(fault, case.optimum.as_ref()),
                    None => match (
                        review.judgement(|| case.optimum.clone()),
                        self.found.misplaced(case),
                    ) {
                        (right, Some(slip)) if right.verdict == Verdict::Accepted => {
                            Verdict::Format.because(slip)
                        }
                        (judgement, _) => judgement,
                    },
                };
            }
            (.., None) => {
                let name = case.answer_file().unwrap_or("answer");
                with_log(
                    &format!("the program wrote no {name} in the folder that it ran in"),
                    &run.log,
                )
            }
            (verdict, _, Some((_, how))) => {
                let was_right = if self.faults.is_empty() {
                    ", though this case's answer was right by then"
                } else {
                    ""
                };
                match verdict {
                    CaseVerdict::Crashed => with_log(&(how + was_right), &run.log),
                    CaseVerdict::OutputLimit => how + "; look for a loop that never ends",
                    _ => how + was_right,
                }
            }
        };
        Verdict::Wrong.because(message)
    }

    /// The reason for the verdict, with anything else that bears on the case's points.
    pub fn message(&self) -> String {
        let message = self.explain(None).message;
        match &self.note {
            Some(note) if self.faults.is_empty() => format!("{message}; but {note}"),
            None if self.verdict.passes() && !self.faults.is_empty() => {
                message + "; but a program that finds no path on any terrain earns nothing for that"
            }
            _ => message,
        }
    }
}

impl Serialize for CaseMarks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("CaseMarks", 7)?;
        fields.serialize_field("name", &self.case.name)?;
        fields.serialize_field("group", &self.case.group)?;
        fields.serialize_field("verdict", &self.verdict.to_string())?;
        fields.serialize_field("message", &self.message())?;
        fields.serialize_field("topic", &self.case.topic)?;
        fields.serialize_field("score", &finely_rounded(self.score()))?;
        fields.serialize_field("max_score", &finely_rounded(self.case.worth))?;
        fields.end()
    }
}

/// Finely enough that the cases of a group add up to its score, to the hundredth.
pub fn finely_rounded(points: f64) -> f64 {
    (points * 1e5).round() / 1e5
}

/// The verdict and the words for a run that did not simply end.
fn abnormal_end(ending: &Ending) -> Option<(CaseVerdict, String)> {
    Some(match ending {
        Ending::Succeeded => return None,
        Ending::Failed { status, .. } => {
            (CaseVerdict::Crashed, format!("the program ended with {status}"))
        }
        Ending::Unstartable(error) => {
            (CaseVerdict::Crashed, format!("the program could not be started: {error}"))
        }
        Ending::TimedOut(seconds) => {
            (CaseVerdict::Timeout, format!("the program did not finish in {seconds} s"))
        }
        Ending::Flooded(most) => {
            (CaseVerdict::OutputLimit, format!("the program printed or wrote more than {most} MiB"))
        }
    })
}

/// Whether the program chose its exit code, as C's `void main` does by accident.
fn has_exited_calmly(run: &Run) -> bool {
    let has_died = LAST_WORDS.iter().any(|words| run.log.contains(words));
    matches!(run.ending, Ending::Failed { code: Some(code), .. } if code > 0 && !DEATH_CODES.contains(&code))
        && !has_died
}
