//! From what the experiment on the games showed, to causes.

use std::collections::BTreeSet;

use super::cause::{Cause, Loss, grouped};
use super::condition::Condition;
use super::facts::Facts;
use super::lab::Lab;
use super::lessons;
use super::outcome::{ASPECTS, Game, Outcome, aspect_of};
use super::study::Study;
use crate::check::Fault;
use crate::marks::case::CaseMarks;
use crate::marks::example;
use crate::marks::found::StrayBonus;

/// A condition is named only if this many new games went wrong under it.
const FEWEST_TESTS: usize = 3;

/// The first conditions cover the most. Later ones fit the leftovers, and would only distract.
const MOST_CLAIMS: usize = 2;

/// A doubtful condition joins another if what they share is true of under one move in this many.
const RARE: usize = 3;

/// That is judged by this many moves of each game, or the long games would decide it.
const TYPICAL_MOVES: usize = 4;

/// A muddle is named only if it gives the whole board of this many games that turn a corner.
const FEWEST_MUDDLED: usize = 4;

/// Wrong moves that go together.
struct Finding {
    /// Those that stood their tests.
    conditions: Vec<Condition>,
    /// Holds of all of the moves.
    outline: Condition,
    moves: Vec<Facts>,
    /// Whether it has a short condition, which went wrong in nearly every test.
    is_firm: bool,
}

/// Takes the losses in games, and each bonus that its game kept from being written, and gives
/// their causes.
pub fn causes<'m>(
    cases: &'m [CaseMarks<'m>],
    losses: &mut Vec<Loss<'m>>,
    lab: &mut Lab<'_>,
) -> Vec<Cause> {
    let (mut study, mut found) = (Study::new(cases, lab), Vec::new());
    let fits_muddle = |it: &&Outcome<'_>| {
        let turns = it.game.moves.windows(2).any(|it| it[0] != it[1] && it[0] != it[1].opposite());
        turns
            && matches!(it.faults[..], [Fault::Muddled(_), ..])
            && !it.faults.contains(&Fault::Cells)
    };
    let is_muddled = study.outcomes.iter().filter(fits_muddle).count() >= FEWEST_MUDDLED;
    if is_muddled {
        study
            .outcomes
            .iter_mut()
            .for_each(|it| it.faults.retain(|it| !matches!(it, Fault::Muddled(_))));
    }
    for aspect in ASPECTS {
        study.aspect = aspect;
        if study.games(true).next().is_none() {
            continue;
        }
        // With a muddle, every game goes wrong at its first move.
        if !is_muddled {
            study.investigate(lab);
        }
        let findings = find(&study);
        if aspect == Fault::Ball {
            study.board_conditions = findings.iter().flat_map(|it| it.conditions.clone()).collect();
        }
        let finding_of = |game: &Game| {
            let suspects = &game.facts[study.suspects(game)];
            let first = |of: fn(&Finding) -> &[Condition]| {
                (0..findings.len())
                    .filter_map(|at| Some((Condition::first_met(of(&findings[at]), suspects)?, at)))
                    .min()
            };
            first(|it| &it.conditions)
                .or(first(|it| std::slice::from_ref(&it.outline)))
                .map(|(_, at)| at)
        };
        let own = losses.extract_if(.., |loss| is_own(&study, loss));
        let keyed =
            own.filter_map(|loss| Some((finding_of(&Game::new(loss.marks.case.game()?)), loss)));
        for (at, losses) in grouped(keyed) {
            let failures = study.games(true).filter(|it| finding_of(&it.game) == at);
            let failures: Vec<_> = failures.filter(|it| at.is_some() || !it.is_new()).collect();
            let (extent, claims) = match at {
                Some(at) => claims(&study, &findings[at]),
                None if findings.is_empty() && !is_muddled => Default::default(),
                None => (" in other games".to_owned(), String::new()),
            };
            let title =
                symptoms(&study, &failures) + if study.is_cumulative() { &extent } else { "" };
            found.push(Cause::mistake(&title, &claims, &smallest(&study, &failures), &losses));
        }
    }
    found
}

/// Whether a loss is put down to the aspect that is being studied.
fn is_own(study: &Study<'_>, Loss { marks, fault, .. }: &Loss<'_>) -> bool {
    let outcome = study.outcomes.iter().find(|it| it.is(marks));
    match outcome {
        _ if marks.stray_bonus() == Some(StrayBonus::Instead) => false,
        Some(it) if !it.faults.contains(fault) => false,
        Some(it) => {
            aspect_of(*fault) == study.aspect
                || (study.aspect == Fault::Ball && study.is_spoilt(it))
        }
        None => {
            let game = marks.case.game().filter(|_| marks.answer().is_none()).map(Game::new);
            let is_stopped = study.games(true).any(|it| it.faults.contains(&Fault::Stopped));
            is_stopped && game.is_some_and(|it| it.meets(&study.board_conditions))
        }
    }
}

/// One mistake can go wrong under several conditions, which then have something rare in common.
fn find(study: &Study<'_>) -> Vec<Finding> {
    let wrong = study.last_moves(true, |_| true);
    let in_suite = study.outcomes.iter().filter(|it| it.is_in_suite());
    let all: Vec<_> =
        in_suite.flat_map(|it| it.game.facts.iter().take(TYPICAL_MOVES)).copied().collect();
    // Taking the width for the height goes wrong in quite different ways on wide and on high boards.
    let in_squares = |it: &&Outcome<'_>| it.game.board.width() == it.game.board.height();
    let squares: Vec<_> =
        study.outcomes.iter().filter(in_squares).flat_map(|it| it.game.facts.clone()).collect();
    let never_on_squares = |it: Condition| it.select(&squares).is_empty();
    let mut findings: Vec<Finding> = Vec::new();
    for condition in study.conditions() {
        let [failed, passed] = study.tests(condition).map(|it| it.len());
        let is_tested = failed >= FEWEST_TESTS;
        let is_firm = is_tested && condition.is_short() && failed >= 4 * passed;
        let moves = condition.select(&wrong);
        let joins = findings.iter().enumerate().filter_map(|(at, it)| {
            let outline = Condition::around(&[&it.moves[..], &moves].concat(), &all);
            let share = outline.select(&all).len();
            let is_hardly_wider = 4 * share <= 5 * it.outline.select(&all).len();
            let is_one = is_hardly_wider
                || (never_on_squares(condition) && never_on_squares(it.outline))
                || (!(is_firm && it.is_firm) && RARE * share < all.len());
            (is_one || !study.is_cumulative()).then_some((share, at, outline))
        });
        let conditions = Vec::from_iter(is_tested.then_some(condition));
        if let Some((_, at, outline)) = joins.min_by_key(|&(share, ..)| share) {
            findings[at].conditions.extend(conditions);
            findings[at].moves.extend(moves);
            findings[at].outline = outline;
            findings[at].is_firm |= is_firm;
        } else if is_tested {
            findings.push(Finding { conditions, outline: condition, moves, is_firm });
        }
    }
    findings
}

/// When a finding goes wrong: in words that end its title, and in a sentence for each condition.
fn claims(study: &Study<'_>, Finding { conditions, outline, .. }: &Finding) -> (String, String) {
    let tally = |condition| study.tests(condition).map(|it| it.len());
    let claims = conditions.iter().take(MOST_CLAIMS).map(|&condition| {
        let [wrong, right] = tally(condition);
        let which =
            if condition.is_empty() { String::new() } else { format!(" in which {condition}") };
        format!("Your program got this wrong in {wrong} of {} new games{which}.", wrong + right)
    });
    let is_always = conditions == &[*outline] && outline.is_short() && tally(*outline)[1] == 0;
    let extent = match (is_always, outline.is_empty()) {
        (true, true) => " from the first move".to_owned(),
        (true, false) => format!(" when {outline}"),
        (false, true) => String::new(),
        (false, false) => format!(", at times, when {outline}"),
    };
    (extent, claims.collect::<Vec<_>>().join("\n"))
}

fn symptoms(study: &Study<'_>, failures: &[&Outcome<'_>]) -> String {
    let any_located = failures.iter().any(|it| study.is_located(&it.game));
    let failures = failures.iter().filter(|it| !any_located || study.is_located(&it.game));
    let symptoms = failures.map(|it| it.with_marks(|marks| lessons::symptom(marks, study.aspect)));
    example::capitalised(&Vec::from_iter(symptoms.collect::<BTreeSet<_>>()).join(" or "))
}

fn smallest(study: &Study<'_>, failures: &[&Outcome<'_>]) -> String {
    let size =
        |game: &Game| (!study.is_located(game), game.size(game.moves.len().saturating_sub(1)));
    let Some(smallest) = failures.iter().min_by_key(|it| size(&it.game)) else {
        return String::new();
    };
    let fault = smallest.faults.iter().copied().find(|&it| aspect_of(it) == study.aspect);
    let blames_move = study.is_cumulative() && study.is_located(&smallest.game);
    smallest.with_marks(|marks| example::of_game(marks, fault, blames_move))
}
