//! The evidence that a student's program would leave on a suite, and the marks for it.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde_json::Value;
use tumble_core::Direction;
use tumble_core::ball::{Board, BonusReport};
use tumble_judge::evidence::{Ending, Evidence, Run, Trial};
use tumble_judge::suite::{Case, Game, Group, Manifest, Suite};
use tumble_judge::{Letter, Marks, Optimum};

pub use crate::suites::{Searcher, drafts, suite, text};
use crate::{ball_student, bloxorz_student};

/// The suites that every rule of marking is tried on. `TUMBLE_SEEDS` asks for more.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TUMBLE_SEEDS").map_or(3, |seeds| seeds.parse().unwrap())
}

pub static BALL: LazyLock<Vec<Suite>> = LazyLock::new(|| generated(Game::Ball));
pub static BLOXORZ: LazyLock<Vec<Suite>> = LazyLock::new(|| generated(Game::Bloxorz));

fn generated(game: Game) -> Vec<Suite> {
    seeds().map(|seed| suite(Manifest::template(game), &drafts(game, seed)).unwrap()).collect()
}

/// What the student's program does on a suite, if it has these mistakes.
pub fn evidence(suite: &Suite, mistakes: &str) -> Evidence {
    let trials = suite.cases.iter().map(|case| trial(case, mistakes)).collect();
    Evidence { trials, ..Evidence::default() }
}

/// The marks of the student's program if each answer that is not empty is reworded.
pub fn reworded(suite: &Suite, mistakes: &str, reword: impl Fn(&str) -> String) -> Graded {
    let mut evidence = evidence(suite, mistakes);
    let answers = evidence.trials.iter_mut().filter_map(|trial| trial.run.answer.as_mut());
    answers.filter(|answer| !answer.is_empty()).for_each(|answer| *answer = reword(answer));
    Graded::of(&Marks::new("ada", suite, &evidence, false))
}

pub fn trial(case: &Case, mistakes: &str) -> Trial {
    if case.answer_file().is_none() {
        let name = &case.inputs[0].0;
        let read = |file: &str| (file == name).then(|| text(case, 0).to_owned());
        let run = match bloxorz_student::run(name, read, mistakes) {
            Ok(printed) => succeeded(Some(printed)),
            Err(bloxorz_student::Failure::Throws(what)) => threw(what, Some(String::new())),
            Err(bloxorz_student::Failure::Hangs) => hung(Some(String::new())),
        };
        return Trial { run, rerun: None };
    }
    // The student's search is most of these tests' time, so it is left out where it cannot go wrong.
    let searches = ["bonus", "nearest", "square"].iter().any(|word| mistakes.contains(word));
    if let Some(Optimum::Proven { moves: 9.., example }) =
        case.optimum.as_ref().filter(|_| !searches)
    {
        let path: Vec<_> = example.chars().filter_map(Direction::from_letter).collect();
        let report = BonusReport::new(&Board::parse(text(case, 0)).unwrap(), &path).to_string();
        return Trial { run: succeeded(Some(report)), rerun: None };
    }
    let skipped = if searches || case.group == Group::Bonus { "" } else { " no-bonus" };
    let (mistakes, mut files) = (&format!("{mistakes}{skipped}"), ball_student::Files::default());
    let mut run = || {
        let ending = ball_student::run(text(case, 0), text(case, 1), mistakes, &mut files);
        let answer = if case.group == Group::Bonus { &files.bonus } else { &files.output }.clone();
        match ending {
            Ok(()) => succeeded(answer),
            Err(ball_student::Failure::Throws(what)) => threw(what, answer),
            Err(ball_student::Failure::Hangs) => hung(answer),
        }
    };
    Trial { run: run(), rerun: case.rerun.then(run) }
}

pub fn succeeded(answer: Option<String>) -> Run {
    Run::new(Ending::Succeeded, answer, String::new())
}

pub fn exited(code: i32) -> Ending {
    Ending::Failed { code: Some(code), status: format!("exit status: {code}") }
}

fn threw(what: &str, answer: Option<String>) -> Run {
    let log = format!("Exception in thread \"main\" {what}\n    at Main.move(Main.java:41)");
    Run::new(exited(1), answer, log)
}

pub fn hung(answer: Option<String>) -> Run {
    Run::new(Ending::TimedOut(10.0), answer, String::new())
}

/// All that a grader sees of one student.
pub struct Graded {
    pub main: f64,
    pub bonus: f64,
    pub letter: String,
    pub json: Value,
}

impl Graded {
    pub fn new(suite: &Suite, mistakes: &str) -> Self {
        Self::of(&Marks::new("ada", suite, &evidence(suite, mistakes), false))
    }

    /// With the experiment, which only the causes need.
    pub fn explained(suite: &Suite, mistakes: &str) -> Self {
        let mut evidence = evidence(suite, mistakes);
        let mut run = |case: &Case| Some(trial(case, mistakes).run);
        evidence.experiment(&Vec::from_iter(&suite.cases), &mut run);
        Self::of(&Marks::new("ada", suite, &evidence, false))
    }

    /// Also holds the marks to what is true of any.
    pub fn of(marks: &Marks<'_>) -> Self {
        let (letter, json) = (Letter(marks).to_string(), serde_json::to_value(marks).unwrap());

        let sum = |list: &Value, key: &str| -> f64 {
            list.as_array().unwrap().iter().map(|it| it[key].as_f64().unwrap()).sum()
        };
        let score = marks.score.unwrap();
        assert!(
            (score + sum(&json["causes"], "points") - marks.max_score).abs() < 0.011,
            "{letter}"
        );
        let results = tumble_judge::gradescope::json(marks, None).unwrap();
        let results: Value = serde_json::from_str(&results).unwrap();
        let mark = marks.final_mark.unwrap_or(score);
        assert_eq!(results["score"], mark);
        assert!((sum(&results["tests"], "score") - mark).abs() < 0.011, "{results:#}");
        let group = |index: usize| marks.groups.get(index).map_or(0.0, |group| group.score);
        Self { main: group(0), bonus: group(1), letter, json }
    }

    /// The costliest first.
    pub fn causes(&self) -> Vec<&str> {
        self.json["causes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["title"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub fn says(&self, hints: &[&str]) {
        for hint in hints {
            assert!(self.letter.contains(hint), "no {hint:?} in\n{}", self.letter);
        }
    }
}

/// Asserts the points for the main task and the titles of all causes, in any order.
#[track_caller]
pub fn assert_marks(suites: &[Suite], mistakes: &str, main: RangeInclusive<f64>, causes: &[&str]) {
    let graded = Graded::explained(&suites[mistakes.len() % suites.len()], mistakes);
    let found = graded.causes();
    let is_named = |hint: &&str| found.iter().any(|title| title.contains(hint));
    assert!(
        main.contains(&graded.main) && found.len() == causes.len() && causes.iter().all(is_named),
        "{mistakes}: wanted {main:?} for {causes:?}, and got\n{}",
        graded.letter
    );
}

/// Asserts that on each suite every program of a rank earns more than every one of the next.
#[track_caller]
pub fn assert_order_of_merit(suites: &[Suite], ranks: &[&[&str]]) {
    for suite in suites {
        let mark = |mistakes: &str| {
            Marks::new("", suite, &evidence(suite, mistakes), false).groups[0].score
        };
        let marks: Vec<Vec<_>> =
            ranks.iter().map(|rank| rank.iter().map(|it| (it, mark(it))).collect()).collect();
        for pair in marks.windows(2) {
            for better in &pair[0] {
                assert!(
                    pair[1].iter().all(|worse| worse.1 < better.1),
                    "{better:?} is not above all of {:?}",
                    pair[1]
                );
            }
        }
    }
}
