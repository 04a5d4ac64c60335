//! From a program's score to the final mark: a person's points, and lateness.

use std::collections::BTreeMap;

use tumble_levels::wording::count;

use super::total::{Marks, Term};
use crate::suite::{LateMethod, rounded};

/// What a person adds to one student's marks.
#[derive(Clone, Debug, Default)]
pub struct Adjustment {
    /// The points for each of the suite's [manual items](crate::suite::Suite::manual), by its name.
    /// An item that is left out earns none.
    pub points: BTreeMap<String, f64>,
    /// The person's own score for the program, in place of what its runs earned.
    pub override_score: Option<f64>,
    /// The score that the person's sheet has, which they may have edited.
    pub sheet_score: Option<f64>,
    /// How many days late the work was.
    pub late_days: u32,
    /// Words for the student's letter.
    pub comment: String,
}

impl Adjustment {
    /// Whether the sheet has another score than this one, and no override to settle it.
    #[must_use]
    pub fn disputes(&self, score: Option<f64>) -> bool {
        self.override_score.is_none()
            && self.sheet_score.is_some_and(|it| Some(rounded(it)) != score)
    }
}

impl Marks<'_> {
    /// Works out the [final mark](Self::final_mark). Without an override, a submission that is
    /// held or has no score gets none.
    pub fn adjust(&mut self, adjustment: &Adjustment) {
        adjustment.comment.trim().clone_into(&mut self.comment);
        let earned = self.score.unwrap_or_default();
        let edited = adjustment.sheet_score.filter(|_| adjustment.disputes(self.score));
        if let Some(given) = adjustment.override_score.map(rounded) {
            let old = self.score.map_or("no score".to_owned(), |score| score.to_string());
            let label = format!("override: {given} in place of {old}");
            self.sum = vec![Term { label, points: rounded(given - earned), most: 0.0 }];
            self.review = None;
        } else if let Some(edited) = edited.filter(|_| self.score.is_some()) {
            self.review = Some(format!(
                "the sheet's `score` is {edited}, and the runs earned {earned}; put the one that \
                 should count in `override`, or delete the column `score`"
            ));
            return;
        } else if self.score.is_none() || self.review.is_some() {
            return;
        }
        let manual = self.suite.manual.iter().map(|(item, &most)| {
            let given = adjustment.points.get(item);
            let label = if given.is_some() { item.clone() } else { format!("{item} (not marked)") };
            Term { label, points: rounded(given.copied().unwrap_or_default()), most }
        });
        self.sum.extend(manual);
        let on_time = earned + self.sum.iter().map(|term| term.points).sum::<f64>();
        self.sum.extend(self.lateness(on_time, adjustment.late_days as usize));
        let added: f64 = self.sum.iter().map(|term| term.points).sum();
        self.final_mark = Some(rounded(earned + added));
    }

    /// What goes in a gradebook: the final mark, or else a score that is not held.
    #[must_use]
    pub fn settled(&self) -> Option<f64> {
        self.final_mark.or(self.score).filter(|_| self.review.is_none())
    }

    /// The most that the final mark can be.
    pub(crate) fn max_final(&self) -> f64 {
        rounded(self.max_score + self.suite.manual.values().sum::<f64>())
    }

    fn lateness(&self, on_time: f64, days: usize) -> Option<Term> {
        let policy = &self.suite.policy.late;
        let (mark, rule) = match (policy.percent.get(days.checked_sub(1)?), policy.method) {
            (None, _) => (0.0, "which is too late for any points".to_owned()),
            (Some(share), LateMethod::Scale) => (
                on_time * share.0,
                format!("so {}% of {}", rounded(100.0 * share.0), rounded(on_time)),
            ),
            (Some(share), LateMethod::Cap) => {
                let bonuses = self.suite.points.iter().filter(|(group, _)| group.is_bonus());
                let whole = self.max_final() - bonuses.map(|(_, points)| points).sum::<f64>();
                let most = rounded(whole * share.0);
                (on_time.min(most), format!("so at most {most}"))
            }
        };
        let label = format!("{} late, {rule}", count(days, "day"));
        Some(Term { label, points: rounded(rounded(mark) - on_time), most: 0.0 })
    }
}
