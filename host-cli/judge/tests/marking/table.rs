//! The manual's table of marks, on several seeds.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use tumble_core::Direction;
use tumble_core::ball::Board;
use tumble_core::bloxorz::Action;
use tumble_judge::evidence::{Evidence, Trial};
use tumble_judge::suite::{Case, Suite};
use tumble_judge::{Marks, Optimum};
use tumble_levels::source::Source;

use crate::course::{BALL, BLOXORZ, hung, text, trial};

/// Asserts the points for the main task, and that the seed moves them by at most 3.
#[track_caller]
fn assert_row(
    suites: &[Suite],
    name: &str,
    wanted: RangeInclusive<f64>,
    program: impl Fn(&Case) -> Trial,
) {
    let marks = suites.iter().map(|suite| {
        let trials = suite.cases.iter().map(&program).collect();
        let evidence = Evidence { trials, ..Evidence::default() };
        Marks::new("", suite, &evidence, false).groups[0].score
    });
    let mut marks: Vec<_> = marks.collect();
    marks.sort_by(f64::total_cmp);
    let is_steady = marks[marks.len() - 1] - marks[0] <= 3.0;
    assert!(is_steady && marks.iter().all(|mark| wanted.contains(mark)), "{name}: {marks:?}");
}

#[test]
fn ball_collision() {
    let slips = "capital-board space-before-mark tight-score plural-moves brackets";
    let corners = [
        "rebound:H wall-across:H landing-across:H",
        "landing-across:H",
        "wrap:H",
        "one-wide two-wide",
        "plays-on",
        "no-blank",
        "fills-hole",
        "fall-resets-score",
        "misses-first-fall",
        "echo-omits-fall",
        "wrap:B@U",
        "edge-rebound-throws",
        "rebound:RYB wall-across:RYB landing-across:RYB",
        "wrap:RYB",
    ];
    let main_rules = [
        "no-wrap",
        "wrap-throws",
        "wall-stops",
        "wall-swaps",
        "rebounds-twice",
        "red-five",
        "black-gains",
        "never-scores",
        "no-x",
        "any:H",
        "any:RYB",
        "always-x",
        "leaves-copies",
        "skips-last",
        "up-is-down",
        "any:X",
        "any:FN",
        "never-negative",
    ];
    for (programs, wanted) in [
        (
            &["", "echoes-all", "no-bonus", "bonus-throws", "bonus-hangs", "slow-bonus"][..],
            79.0..=79.0,
        ),
        (&["capital-board", "brackets", slips], 77.0..=77.0),
        (&["never-over"], 60.0..=76.99),
        (&corners, 70.0..=78.99),
        (&["wraps-by-width", "square-only"], 45.0..=70.0),
        (&["always-over"], 60.0..=75.0),
        (&main_rules, 45.0..=75.0),
        (&["copies", "copies always-over"], 0.0..=9.99),
    ] {
        for mistakes in programs {
            assert_row(&BALL, mistakes, wanted.clone(), |case| trial(case, mistakes));
        }
    }
    assert_row(&BALL, "wraps only on square boards", 45.0..=70.0, |case| {
        let board = Board::parse(text(case, 0)).unwrap();
        trial(case, if board.width() == board.height() { "" } else { "no-wrap" })
    });
}

#[test]
fn bloxorz() {
    for (programs, wanted) in [
        (&["", "dot-is-floor"][..], 100.0..=100.0),
        (
            &[
                "space-is-floor",
                "strips-rows",
                "fixed-name",
                "no-path-throws",
                "chatty",
                "negative-index",
            ],
            94.0..=99.0,
        ),
        (&["ends-lying-0 ends-lying-1", "one-half-holds", "only-length"], 40.0..=70.0),
        (&["stack", "recursive"], 20.0..=39.0),
    ] {
        for mistakes in programs {
            assert_row(&BLOXORZ, mistakes, wanted.clone(), |case| trial(case, mistakes));
        }
    }
}

/// How many walks a breadth-first search with no table tries before it is done, up to `most`.
fn walks(case: &Case, turns_back: bool, most: u64) -> u64 {
    let terrain = Source::new("", text(case, 0)).terrain(None, |_| {}).unwrap();
    let depth = if let Some(Optimum::Proven { moves, .. }) = case.optimum { moves } else { 1000 };
    let (mut ends, mut total) = (HashMap::from([((terrain.start(), None), 1)]), 0);
    for _ in 0..depth {
        total = most.min(total + ends.values().sum::<u64>());
        for ((position, last), count) in std::mem::take(&mut ends) {
            let ways =
                Direction::ALL.into_iter().filter(|it| turns_back || Some(it.opposite()) != last);
            for way in ways.filter(|_| total < most) {
                if let Ok(next) = terrain.apply(position, Action::Roll(way)) {
                    *ends.entry((next, Some(way))).or_default() += count;
                }
            }
        }
    }
    total
}

/// In ten seconds, Python tries about a million walks, and C about a billion.
#[test]
fn a_search_with_no_table_loses_real_points_in_any_language() {
    for (turns_back, most) in [(true, 1_000_000), (true, 100_000_000), (false, 1_000_000_000)] {
        assert_row(&BLOXORZ, &format!("{most} walks"), 40.0..=70.0, |case| {
            let hangs = walks(case, turns_back, most) == most;
            if hangs {
                Trial { run: hung(Some(String::new())), rerun: None }
            } else {
                trial(case, "")
            }
        });
    }
}
