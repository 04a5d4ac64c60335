//! What each fault costs of its case.

use tumble_core::ball::Cell;

use super::case::CaseMarks;
use crate::check::{Fault, Muddle, Played, Step};
use crate::suite::{Case, Group, Policy, USUAL_SIDE};

/// A muddle that explains fewer cases than this may do so by chance.
const FEWEST_MUDDLED_CASES: usize = 4;

/// A game of this many moves uses the rules together.
const LONG_GAME: usize = 20;

/// Works out every case's losses.
pub fn charge(cases: &mut [CaseMarks<'_>], policy: &Policy) {
    follow_muddle(cases);
    if !policy.is_all_or_nothing {
        withhold_unsolvable(cases);
        withhold_game_over(cases);
    }
    for marks in cases {
        let Case { worth, .. } = *marks.case;
        if !policy.is_all_or_nothing && marks.answer().is_some() {
            let shares = shares(marks.case, &marks.faults, policy).into_iter();
            marks.losses = shares.map(|(fault, share)| (Some(fault), share * worth)).collect();
        } else if !marks.verdict.passes() {
            marks.losses = vec![(marks.faults.first().copied(), worth)];
        }
    }
}

/// The fraction of its case that each fault costs.
fn shares(case: &Case, faults: &[Fault], policy: &Policy) -> Vec<(Fault, f64)> {
    match (case.question.game(), case.group) {
        (Some(game), _) => of_game(game, faults, policy),
        (_, Group::Bonus) => {
            let parts = policy.bonus_parts;
            let whole = parts.path.0 + parts.shortest.0 + parts.report.0;
            let weight = |fault| match fault {
                Fault::NotShortest => parts.shortest.0,
                Fault::Report => parts.report.0,
                _ => whole,
            };
            faults.iter().map(|&fault| (fault, weight(fault) / whole)).collect()
        }
        _ => {
            let kept = |fault| match fault {
                Fault::NotShortest => policy.credit.not_shortest.0,
                // A path that leaves the terrain avoids fragile tiles without knowing of them.
                Fault::Falls if case.group == Group::Plain => policy.credit.falls.0,
                Fault::Lying => policy.credit.lying.0,
                Fault::Muddled(_) => policy.credit.muddled.0,
                _ => 0.0,
            };
            let losses = faults.iter().scan(1.0, |left: &mut f64, &fault| {
                let lost = *left * (1.0 - kept(fault));
                *left -= lost;
                Some((fault, lost))
            });
            losses.collect()
        }
    }
}

fn of_game(game: &Played, faults: &[Fault], policy: &Policy) -> Vec<(Fault, f64)> {
    let parts = policy.output_parts;
    let score = if game.scores { parts.score.0 } else { parts.no_score.0 };
    let game_over = if game.end.is_over() { parts.game_over.0 } else { parts.no_game_over.0 };
    let whole = parts.ball.0 + parts.cells.0 + score + game_over + parts.start.0 + parts.echo.0;
    let has = |fault| faults.contains(&fault);
    // A long game that is played wrongly anywhere keeps the rest only by luck.
    let is_strict = policy.is_strict_in_long_games && game.length >= LONG_GAME;
    // A ball that is lost takes with it every part but the first board and a score that is right.
    let earned_score = if game.scores && !has(Fault::Score) && !is_strict { score } else { 0.0 };
    let with_ball = whole - parts.start.0 - earned_score;
    let loses_ball =
        |fault| fault == Fault::Ball || (is_strict && matches!(fault, Fault::Cells | Fault::Score));
    let weights = match (faults.iter().copied().find(|&it| loses_ball(it)), faults) {
        (_, &[missing @ (Fault::Stopped | Fault::NoAnswer), ..]) => {
            vec![(missing, with_ball + if has(Fault::Start) { parts.start.0 } else { 0.0 })]
        }
        (Some(first), _) => {
            let start = has(Fault::Start).then_some((Fault::Start, parts.start.0));
            [(first, with_ball)].into_iter().chain(start).collect()
        }
        _ => {
            let weight = |fault| match fault {
                Fault::Cells => parts.cells.0,
                Fault::Score | Fault::NoScore | Fault::ScoreLine => score,
                Fault::GameOver | Fault::NoGameOver => game_over,
                Fault::Start => parts.start.0,
                Fault::Echo => parts.echo.0,
                _ => parts.ball.0,
            };
            faults.iter().map(|&fault| (fault, weight(fault))).collect::<Vec<_>>()
        }
    };
    weights.into_iter().map(|(fault, weight)| (fault, weight / whole)).collect()
}

/// A program that skips the last move, or takes up for down, gets nearly every answer wrong for one
/// mistake. If such a muddle explains most of the plainest cases that it fails, and none that it
/// passes rules the muddle out, each answer is marked against the muddled moves, as an examiner
/// carries an error forward.
pub fn follow_muddle(cases: &mut [CaseMarks<'_>]) {
    let plain: Vec<_> = cases.iter().filter(|marks| is_plain(marks.case)).collect();
    let failed = || plain.iter().filter(|marks| is_astray(&marks.faults));
    let candidates = Muddle::ALL.into_iter().filter(|&muddle| {
        let fits =
            |marks: &CaseMarks<'_>| faults_if(marks, muddle).is_some_and(|it| has_board(&it));
        let explained = failed().filter(|marks| fits(marks)).count();
        explained >= FEWEST_MUDDLED_CASES
            && 2 * explained > failed().count()
            && plain.iter().all(|marks| !marks.faults.is_empty() || fits(marks))
    });
    // Games that run straight cannot tell the first move from the last, so all cases choose among
    // these.
    let reviews = candidates.map(|muddle| {
        let review =
            |marks: &CaseMarks<'_>| match (is_astray(&marks.faults), has_board(&marks.faults)) {
                (true, _) => faults_if(marks, muddle),
                // The other moves can bring the ball to the right cell by chance.
                (false, false) => faults_if(marks, muddle).filter(|faults| has_board(faults)),
                (false, true) => None,
            };
        cases.iter().map(review).collect::<Vec<_>>()
    });
    let Some(best) = reviews.max_by_key(|all| all.iter().flatten().count()) else { return };
    for (marks, faults) in cases.iter_mut().zip(best) {
        if let Some(faults) = faults {
            marks.faults = faults;
        }
    }
}

/// A path over firm floor, or a few steps onto plain colours on a board of the usual size.
fn is_plain(case: &Case) -> bool {
    let Some(game) = case.question.game() else {
        return case.group == Group::Plain && !case.is_unsolvable();
    };
    let is_tricky = |step: Step| step.wraps() || step.meets_wall() || step.hit() == Cell::Spent;
    (game.board.width(), game.board.height()) == (USUAL_SIDE, USUAL_SIDE)
        && !(game.scores || game.end.is_over() || game.length >= LONG_GAME)
        && !game.replay().steps().any(is_tricky)
}

fn faults_if(marks: &CaseMarks<'_>, muddle: Muddle) -> Option<Vec<Fault>> {
    marks.review.as_ref()?.faults_if(muddle, marks.case.optimum.as_ref())
}

/// Whether the ball or the block does not go where it should.
fn is_astray(faults: &[Fault]) -> bool {
    use Fault::{Ball, Breaks, Falls, Lying, NoAnswer, Path};
    matches!(faults, [Ball | Breaks | Falls | Lying | NoAnswer | Path, ..])
}

fn has_board(faults: &[Fault]) -> bool {
    !faults.contains(&Fault::Cells)
}

/// A program that never prints a path has not found out that a terrain has none.
fn withhold_unsolvable(cases: &mut [CaseMarks<'_>]) {
    let missing = |marks: &CaseMarks<'_>| match marks.faults[..] {
        [fault @ (Fault::Stopped | Fault::NoAnswer), ..] => Some(fault),
        _ => None,
    };
    let solvable = cases.iter().filter(|it| !it.case.is_unsolvable());
    let faults: Option<Vec<_>> = solvable.map(missing).collect();
    let Some(&[fault, ..]) = faults.as_deref() else { return };
    for marks in cases.iter_mut().filter(|marks| marks.faults.is_empty()) {
        marks.faults.push(fault);
    }
}

/// A program that ends every game with the same remark has not told of a fall by it.
fn withhold_game_over(cases: &mut [CaseMarks<'_>]) {
    let is_played = |marks: &CaseMarks<'_>| {
        let is_other_game = matches!(marks.faults[..], [Fault::Stopped | Fault::Muddled(_), ..]);
        marks.case.group == Group::Output && !is_other_game && !is_astray(&marks.faults)
    };
    let remark = |marks: &CaseMarks<'_>| {
        let remark = marks.review.as_ref()?.closing_remark()?;
        Some(remark.chars().filter(|it| it.is_alphabetic()).collect::<String>())
    };
    let is_fall = |case: &Case| case.question.game().is_some_and(|game| game.end.is_over());
    let (falls, others): (Vec<_>, Vec<_>) =
        cases.iter_mut().filter(|it| is_played(it)).partition(|it| is_fall(it.case));
    let usual: Vec<_> =
        others.iter().map(|marks| remark(marks)).collect::<Option<_>>().unwrap_or_default();
    for marks in
        falls.into_iter().filter(|marks| remark(marks).is_some_and(|it| usual.contains(&it)))
    {
        marks.faults.push(Fault::GameOver);
    }
}
