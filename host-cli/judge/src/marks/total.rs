//! One submission's results. This is also what `--json` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::case::{Attempt, CaseMarks};
use super::causes::{self, Cause, CauseKind, lessons};
use super::{credit, form, hold};
use crate::check::Slip;
use crate::evidence::{Evidence, Probe};
use crate::suite::{Case, Group, Suite, rounded};

/// One submission's verdicts and points.
#[derive(Serialize)]
pub struct Marks<'a> {
    /// Its name.
    pub submission: &'a str,
    /// The student's ID. It is the submission's name until the caller sets it.
    pub id: &'a str,
    /// None if the submission could not be graded, which is not a zero.
    pub score: Option<f64>,
    /// The points of all groups.
    pub max_score: f64,
    /// The mark with manual points and lateness, once it is [adjusted](Self::adjust).
    #[serde(rename = "final")]
    pub final_mark: Option<f64>,
    /// Why the score is provisional, and waits for a person's override.
    pub review: Option<String>,
    /// The points by group.
    pub groups: Vec<GroupMarks>,
    /// The costliest comes first. Their points add up to what was lost.
    pub(crate) causes: Vec<Cause>,
    pub(crate) cases: Vec<CaseMarks<'a>>,
    /// What to know about the submission as a whole.
    pub notes: Vec<String>,
    /// Why there is no score.
    pub error: Option<String>,
    /// Whether it was handed in as the assignment asks, if its files are known.
    pub form: Option<bool>,
    pub(crate) form_fault: Option<String>,
    program: Option<&'a str>,
    pub(crate) tools: &'a BTreeMap<String, String>,
    /// One for each thing that has any.
    #[serde(skip)]
    pub(crate) slips: Vec<Slip>,
    /// What is added to the score to give the final mark.
    #[serde(skip)]
    pub(crate) sum: Vec<Term>,
    #[serde(skip)]
    pub(crate) comment: String,
    #[serde(skip)]
    pub(super) suite: &'a Suite,
}

/// One line of the sum that leads from the score to the final mark.
pub struct Term {
    pub label: String,
    /// Negative for lateness.
    pub points: f64,
    pub most: f64,
}

/// A submission's points in one group.
#[derive(Serialize)]
pub struct GroupMarks {
    /// The group.
    pub name: Group,
    /// The points earned.
    pub score: f64,
    /// The points to be earned.
    pub max_score: f64,
    /// How many cases were accepted.
    pub passed: u32,
    /// How many cases there are.
    pub cases: u32,
}

impl<'a> Marks<'a> {
    /// Judges what a submission did. If `lenient`, a slip of wording costs nothing.
    #[must_use]
    pub fn new(
        submission: &'a str,
        suite: &'a Suite,
        evidence: &'a Evidence,
        lenient: bool,
    ) -> Self {
        let form_fault = form::fault(suite.game, &evidence.handed_in);
        let mut marks = Self {
            submission,
            id: submission,
            score: None,
            max_score: rounded(suite.points.values().sum()),
            final_mark: None,
            review: None,
            groups: Vec::new(),
            causes: Vec::new(),
            cases: Vec::new(),
            notes: evidence.notes.clone(),
            error: evidence.error.clone(),
            form: (!evidence.handed_in.is_empty()).then_some(form_fault.is_none()),
            form_fault,
            program: evidence.program.as_deref(),
            tools: &evidence.tools,
            slips: Vec::new(),
            sum: Vec::new(),
            comment: String::new(),
            suite,
        };
        if marks.error.is_some() {
            return marks;
        }
        match assess(suite, evidence, lenient) {
            Ok(cases) => marks.add_up(cases, &evidence.probes),
            Err(error) => marks.error = Some(error),
        }
        marks.review = (marks.groups.first())
            .and_then(|main| hold::reason(suite, evidence, &marks.cases, main.score));
        marks
    }

    fn add_up(&mut self, mut cases: Vec<CaseMarks<'a>>, probes: &[Probe]) {
        let Suite { points, policy, .. } = self.suite;
        credit::charge(&mut cases, policy);
        self.causes = causes::trace(&cases, probes);
        self.cases = cases;
        self.groups = points.iter().map(|(&name, &points)| self.group(name, points)).collect();
        for marks in &self.cases {
            // Notes that differ only in an exit code or a time are one note.
            let opening = |note: &str| note.split(',').next().map(str::to_owned);
            let is_new = |note: &&String| self.notes.iter().all(|it| opening(it) != opening(note));
            self.notes.extend(marks.note.as_ref().filter(is_new).cloned());
            for slip in &marks.slips {
                if self.slips.iter().all(|known| known.subject != slip.subject) {
                    self.slips.push(slip.clone());
                }
            }
        }
        self.charge_slips();
        if self.form_fault.is_some() && policy.form_cost > 0.0 {
            let points = self.deduct(self.groups.first().map(|it| it.name), policy.form_cost);
            self.causes.push(Cause {
                title: lessons::FORM.to_owned(),
                points,
                kind: CauseKind::Form,
            });
        }
        let score = rounded(self.groups.iter().map(|group| group.score).sum());
        self.score = Some(score);
        self.settle_causes(self.max_score - score);
    }

    fn group(&self, name: Group, points: f64) -> GroupMarks {
        let members = self.cases.iter().filter(|marks| marks.case.group == name);
        let passed: u32 = members.clone().map(|marks| u32::from(marks.verdict.passes())).sum();
        let cases: u32 = members.clone().map(|_| 1).sum();
        let score = if self.suite.policy.is_all_or_nothing {
            points * f64::from(passed) / f64::from(cases)
        } else {
            points - members.map(CaseMarks::lost).sum::<f64>()
        };
        GroupMarks { name, score: rounded(score.max(0.0)), max_score: points, passed, cases }
    }

    fn charge_slips(&mut self) {
        let Some(first) = self.cases.iter().find(|marks| !marks.slips.is_empty()) else { return };
        let (group, policy) = (first.case.group, &self.suite.policy);
        let points = if policy.is_all_or_nothing {
            let losses = self.cases.iter().flat_map(|marks| &marks.losses);
            losses.filter(|(fault, _)| fault.is_none()).map(|(_, points)| points).sum()
        } else {
            self.deduct(Some(group), policy.wording.get(&group).copied().unwrap_or_default())
        };
        self.causes.push(Cause {
            title: lessons::SLIPS.to_owned(),
            points,
            kind: CauseKind::Slips,
        });
    }

    /// Takes points from a group, and says how many it had to give.
    fn deduct(&mut self, group: Option<Group>, points: f64) -> f64 {
        let Some(group) = self.groups.iter_mut().find(|it| Some(it.name) == group) else {
            return 0.0;
        };
        let taken = rounded(points).min(group.score);
        group.score = rounded(group.score - taken);
        taken
    }

    /// Rounds the causes' points so that they add up to what was lost, and puts the costliest
    /// first.
    fn settle_causes(&mut self, lost: f64) {
        self.causes.iter_mut().for_each(|cause| cause.points = rounded(cause.points));
        let remainder = lost - self.causes.iter().map(|cause| cause.points).sum::<f64>();
        let mistakes =
            self.causes.iter_mut().filter(|it| matches!(it.kind, CauseKind::Mistake { .. }));
        if let Some(costliest) = mistakes.max_by(|one, other| one.points.total_cmp(&other.points)) {
            costliest.points = rounded(costliest.points + remainder);
        }
        self.causes.sort_by(|one, other| other.points.total_cmp(&one.points));
    }

    /// "4 wrong, 16 no-output", or why there is no score.
    #[must_use]
    pub fn problems(&self) -> String {
        if let Some(error) = &self.error {
            return format!("not graded: {error}");
        }
        let mut tallies = Vec::new();
        for verdict in self.cases.iter().map(|it| it.verdict).filter(|it| !it.passes()) {
            match tallies.iter_mut().find(|(known, _)| *known == verdict) {
                Some((_, cases)) => *cases += 1,
                None => tallies.push((verdict, 1_usize)),
            }
        }
        let tallies = tallies.iter().map(|(verdict, cases)| format!("{cases} {verdict}"));
        tallies.collect::<Vec<_>>().join(", ")
    }
}

/// Every case's verdict and faults, or why the evidence does not cover the suite.
fn assess<'a>(
    suite: &'a Suite,
    evidence: &'a Evidence,
    lenient: bool,
) -> Result<Vec<CaseMarks<'a>>, String> {
    let assess = |(index, case): (usize, &'a Case)| {
        let attempt = match (&evidence.build_failure, evidence.trials.get(index)) {
            (Some(failure), _) => Attempt::NotBuilt(failure),
            (None, Some(trial)) => Attempt::Ran(trial),
            (None, None) => return Err(format!("the case {} was not run", case.title())),
        };
        Ok(CaseMarks::assess(case, attempt, lenient))
    };
    suite.cases.iter().enumerate().map(assess).collect()
}
