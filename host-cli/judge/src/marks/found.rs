//! Picks the answer to mark out of what a run left, which may be in the wrong place.

use tumble_levels::wording::quote;

use crate::evidence::Run;
use crate::suite::{Case, Group};

/// Where the bonus's report stands in a file that should hold only the game's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StrayBonus {
    /// Before or after the game's report.
    Beside,
    /// In its place.
    Instead,
}

#[derive(Clone, Copy, Default)]
pub struct Found<'a> {
    pub answer: Option<&'a str>,
    /// Where it is, if that is not where the assignment asks for it.
    place: Option<&'a str>,
    /// The bonus's report is no part of `answer`, so that it costs the main task nothing.
    pub stray_bonus: Option<StrayBonus>,
}

impl<'a> Found<'a> {
    pub fn new(case: &Case, run: &'a Run) -> Self {
        let (answer, place) = (run.answer.as_deref(), run.found_in.as_deref());
        let found = Self { answer, place, stray_bonus: None };
        match case.group {
            Group::Output => answer.and_then(without_bonus).map_or(found, |(game, stray)| Self {
                answer: Some(game),
                place,
                stray_bonus: Some(stray),
            }),
            Group::Plain | Group::Fragile if has_path_on_standard_error(case, run) => {
                Self { answer: Some(&run.log), place: Some("standard error"), ..found }
            }
            _ => found,
        }
    }

    /// The slip of an answer that is in the wrong place.
    pub fn misplaced(&self, case: &Case) -> Option<String> {
        let place = quote(self.place?);
        Some(match case.answer_file() {
            Some(file) => {
                format!("the report is in {place}, and should be in `{file}` in the current folder")
            }
            None => format!("the path is in {place}, and should be on standard output"),
        })
    }
}

/// If standard output is blank, the log is standard error. That often holds debugging, so only a
/// path that solves the terrain is taken for an answer.
fn has_path_on_standard_error(case: &Case, run: &Run) -> bool {
    run.answer.as_deref().is_some_and(|answer| answer.trim().is_empty())
        && case.is_solved_by(&run.log)
}

/// What an `output.txt` has of the game's report, if it holds the bonus's.
///
/// The bonus's report is known by its heading about a path, and each report ends with its score.
fn without_bonus(answer: &str) -> Option<(&str, StrayBonus)> {
    let text = answer.to_ascii_lowercase();
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
    let path = text.find("path")?;
    let bonus_end = line_end(path + text[path..].find("score")?);
    if let Some(score) = text[..path].rfind("score") {
        return Some((&answer[..line_end(score)], StrayBonus::Beside));
    }
    // A game's report may call its moves a path, so a first report needs the bonus's own words.
    let first = &text[..bonus_end];
    if !(first.contains("optimal path") && first.contains("best score")) {
        return None;
    }
    if text[bonus_end..].contains("score") {
        return Some((&answer[bonus_end..], StrayBonus::Beside));
    }
    // Both reports begin with the same board, so that much of the game's is there.
    Some((&answer[..text[..path].rfind('\n').unwrap_or(0)], StrayBonus::Instead))
}
