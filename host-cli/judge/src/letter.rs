//! The letter that each student gets: the mark, its causes, and the smallest example of each.

use std::fmt::{self, Display};

use tumble_levels::wording::shown;

use crate::marks::example::{as_sentences, printable};
use crate::marks::{Cause, CauseKind, Marks, StrayBonus};
use crate::suite::rounded;

/// What the letter of work that is held for review says under its mark.
pub const PROVISIONAL: &str = "This mark is provisional: a person will review your work.";

/// What a student is told of their marks.
pub struct Letter<'a>(pub &'a Marks<'a>);

impl Letter<'_> {
    /// The mark, its sum, the list of causes, and any notes. It shows no case, since Gradescope has
    /// it before the marks are published.
    pub(crate) fn head(&self) -> String {
        let marks = self.0;
        let (name, out_of) = (shown(marks.submission), self.out_of());
        let mut paragraphs = vec![match marks.final_mark.or(marks.score) {
            Some(mark) => format!("{name}: {mark} of {out_of} points"),
            None => format!("{name}: not graded, out of {out_of} points"),
        }];
        paragraphs.extend(marks.review.as_ref().map(|_| PROVISIONAL.to_owned()));
        paragraphs.push(table(&self.sum()));
        paragraphs.push(marks.comment.lines().map(printable).collect::<Vec<_>>().join("\n"));
        for (is_extra, heading) in [(false, "Where the points went:"), (true, "For bonus points:")]
        {
            let causes = self.causes().filter(|(_, cause)| self.is_extra(cause) == is_extra);
            let rows: Vec<_> =
                causes.map(|(title, cause)| (title, self.cost(cause), String::new())).collect();
            paragraphs.extend((!rows.is_empty()).then(|| format!("{heading}\n{}", table(&rows))));
        }
        let is_charged = marks.causes.iter().any(|cause| matches!(cause.kind, CauseKind::Form));
        let notes = marks
            .error
            .iter()
            .chain(&marks.notes)
            .chain(marks.form_fault.iter().filter(|_| !is_charged));
        paragraphs.push(notes.map(|note| format!("Note: {note}.")).collect::<Vec<_>>().join("\n"));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n") + "\n"
    }

    /// A row for each group, each manual item and any lateness, and one for what they add up to.
    fn sum(&self) -> Vec<Row> {
        let Marks { groups, sum, final_mark, .. } = self.0;
        let row = |label: String, points: f64, most: f64| {
            (
                label,
                points.to_string(),
                if most > 0.0 { format!(" of {most}") } else { String::new() },
            )
        };
        let groups = groups.iter().filter(|it| !it.name.is_bonus() || self.unearned_bonus() == 0.0);
        let groups = groups.map(|it| row(it.name.to_string(), it.score, it.max_score));
        let terms = sum.iter().map(|term| row(shown(&term.label), term.points, term.most));
        let total = final_mark.map(|mark| row("final mark".to_owned(), mark, self.out_of()));
        groups.chain(terms).chain(total).collect()
    }

    /// The points of a bonus that earned nothing for causes of its own. They were never the
    /// student's to lose, so the letter leaves them out of its total.
    fn unearned_bonus(&self) -> f64 {
        let Marks { groups, causes, .. } = self.0;
        let most =
            groups.iter().skip(1).find(|it| it.name.is_bonus()).map_or(0.0, |it| it.max_score);
        let missed: f64 = causes.iter().filter(|it| it.is_bonus()).map(|it| it.points).sum();
        if missed > most - 0.05 { most } else { 0.0 }
    }

    fn out_of(&self) -> f64 {
        let most = if self.0.final_mark.is_some() { self.0.max_final() } else { self.0.max_score };
        rounded(most - self.unearned_bonus())
    }

    fn is_extra(&self, cause: &Cause) -> bool {
        cause.is_bonus() && self.unearned_bonus() > 0.0
    }

    fn cost(&self, cause: &Cause) -> String {
        let sign = if self.is_extra(cause) { "+" } else { "-" };
        if cause.points > 0.0 { format!("{sign}{}", cause.points) } else { "0".to_owned() }
    }

    /// Each cause with its number and title, the main task's first.
    fn causes(&self) -> impl Iterator<Item = (String, &Cause)> {
        let mut causes: Vec<_> = self.0.causes.iter().collect();
        causes.sort_by_key(|cause| cause.is_bonus());
        (1..)
            .zip(causes)
            .map(|(number, cause): (usize, _)| (format!("{number}. {}", cause.title), cause))
    }

    fn section(&self, cause: &Cause) -> Option<String> {
        let marks = self.0;
        Some(match &cause.kind {
            CauseKind::Mistake { text, .. } => text.clone(),
            CauseKind::Slips => {
                let slips =
                    marks.slips.iter().map(|slip| format!("\n- {}", as_sentences(&slip.detail)));
                format!(
                    "The output must be exactly as the assignment shows it.{}",
                    slips.collect::<String>()
                )
            }
            CauseKind::Form => as_sentences(marks.form_fault.as_ref()?),
            CauseKind::NoBonus => self.no_bonus().to_owned(),
            CauseKind::NotBuilt => {
                let tools = marks
                    .tools
                    .iter()
                    .map(|(tool, version)| format!("\n{tool}: {}", shown(version)));
                let tools: String = tools.collect();
                let gap = if tools.is_empty() { "" } else { "\n\nThe tools were:" };
                format!("No case was run: {}{gap}{tools}", marks.cases.first()?.message())
            }
        })
    }

    fn no_bonus(&self) -> &'static str {
        let has = |stray| self.0.cases.iter().any(|marks| marks.stray_bonus() == Some(stray));
        if has(StrayBonus::Instead) {
            "The program writes the bonus's report over output.txt, and writes no bonus.txt."
        } else if has(StrayBonus::Beside) {
            "The program adds the bonus's report to the game's, and should write it to bonus.txt.\n\
             That costs the main task nothing."
        } else {
            "The program writes no bonus.txt. That costs the main task nothing."
        }
    }
}

impl Display for Letter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.head())?;
        self.causes().try_for_each(|(title, cause)| {
            let text = self.section(cause).unwrap_or_default();
            write!(f, "\n== {title} ({})\n\n{text}\n", self.cost(cause))
        })
    }
}

/// A label, a number, and what follows the number.
type Row = (String, String, String);

fn table(rows: &[Row]) -> String {
    let labels = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
    let numbers = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let line = |(label, number, rest): &Row| format!("  {label:labels$}  {number:>numbers$}{rest}");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
