//! Single answers: what shows them wrong, where they go wrong, and that any text gets a mark.

use tumble_core::Direction;
use tumble_core::ball::{Board, BonusReport};
use tumble_judge::suite::Group;
use tumble_judge::{Judgement, Marks, Optimum, Question, Verdict};
use tumble_levels::Terrain;
use tumble_levels::source::Source;

use crate::bloxorz_student;
use crate::course::{BALL, BLOXORZ, Graded, Searcher, evidence, reworded, text};

fn terrain(text: &str) -> Terrain {
    Source::new("", text).terrain(None, |_| {}).unwrap()
}

#[test]
fn a_known_shorter_path_shows_that_an_answer_is_not_shortest() {
    for case in BALL.iter().flat_map(|suite| &suite.cases).filter(|it| it.group == Group::Bonus) {
        let Some(Optimum::Proven { moves, example }) = case.optimum.clone() else { panic!() };
        let board = Board::parse(text(case, 0)).unwrap();
        let path: Vec<_> = example.chars().filter_map(Direction::from_letter).collect();
        let longer = [&[path[0], path[0].opposite()], &path[..]].concat();
        let judge = |path: &[Direction], optimum: Optimum| {
            let answer = BonusReport::new(&board, path).to_string();
            let judgement = Question::bonus(board.clone()).judge(answer, || Some(optimum));
            (judgement.verdict, judgement.proven)
        };
        let unproven = Optimum::Unproven { at_least: 0, moves, example };
        assert_eq!(judge(&longer, unproven.clone()), (Verdict::NotShortest, Some(false)));
        assert_eq!(judge(&path, unproven), (Verdict::Accepted, Some(false)));
        assert_eq!(judge(&longer, Optimum::Unknown), (Verdict::NoVerdict, Some(false)));
    }
}

#[test]
fn the_smallest_terrains_show_each_misreading() {
    for (mistake, rows) in
        [("space-is-floor", "S  T\noooo\noooo"), ("strips-rows", "Sooo\n   o\n   o\n   T")]
    {
        let question = Question::bloxorz(terrain(rows));
        let verdict = |mistakes| {
            let answer =
                bloxorz_student::run("", |_| Some(rows.to_owned()), mistakes).ok().unwrap();
            question.judge(answer, || question.optimum(&mut Searcher)).verdict
        };
        assert_eq!(verdict(""), Verdict::Accepted);
        assert_ne!(verdict(mistake), Verdict::Accepted);
    }
    let gap = Question::bloxorz(terrain("So-T"));
    for (answer, is_right) in
        [("", true), ("No way", true), ("null", true), ("ERROR", true), ("RR", false)]
    {
        let verdict = gap.judge(answer, || gap.optimum(&mut Searcher)).verdict;
        assert_eq!(verdict == Verdict::Accepted, is_right, "{answer}");
    }
}

fn roll_verdict(rows: &str, answer: &str) -> Verdict {
    let question = Question::bloxorz(terrain(rows));
    question.judge(answer, || question.optimum(&mut Searcher)).verdict
}

const FLOOR: &str = "Sooo\noooo\noooo\noooT";

#[test]
fn a_path_is_found_among_other_words() {
    for answer in [
        "Shortest path is RRDD",
        "Shortest path isRRDD",
        "THE PATH FROM S TO T IS RRDD.",
        "RRDD 4",
        "RRDD 0.1 s",
        "Path: RRDD, Steps: 4",
        "Solution: RRDD in 4 moves\nCleaning up",
        "No of moves = 4, path = rrdd",
        "1 R\n2 R\n3 D\n4 D",
        "0. Right\n1. Right\n2. Down\n3. Down",
        "Roll right\nRoll right\nRoll down\nRoll down",
        "('RRDD', 4)",
        "deque(['R', 'R', 'D', 'D'])",
        "List(R, R, D, D)",
        "[Move.RIGHT, Move.RIGHT, Move.DOWN, Move.DOWN]",
        "Some(RRDD)",
        "Solution is RRDD\n(L=left, R=right, U=up, D=down)",
        "--S--\nTrying RD\nFound RRDD",
    ] {
        assert_eq!(roll_verdict(FLOOR, answer), Verdict::Format, "{answer}");
    }
    assert_eq!(roll_verdict(FLOOR, "Shortest path is RLRRDD"), Verdict::NotShortest);
    assert_eq!(roll_verdict(FLOOR, "Shortest path is RRD"), Verdict::Incomplete);
    for prose in ["Results", "Shortest path is RRXDDRRDD", "ERROR"] {
        assert_eq!(roll_verdict(FLOOR, prose), Verdict::Wrong, "{prose}");
    }
}

#[test]
fn only_the_last_of_several_paths_is_the_answer() {
    for answer in ["Try RD\nTry RRDD\nTry RRR", "RD or RRDD or RRR", "Try RRDD\nRRR", "RRDD\nRRR"] {
        assert_eq!(roll_verdict(FLOOR, answer), Verdict::Illegal, "{answer}");
    }
}

#[test]
fn prose_about_an_unsolvable_terrain_is_no_line_of_moves() {
    for prose in [
        "Giving up",
        "0 moves left",
        "Stuck between S and T after 0.1 s",
        "Tried L, R, U, D in vain",
        "We'll never get there",
        "Trying RRDRR\nNo path",
        "--S--\nUnreachable",
        &"Trying R\n".repeat(9),
    ] {
        assert_eq!(roll_verdict("So-T", prose), Verdict::Accepted, "{prose}");
    }
    for moves in ["Shortest path is RR", "RR 2", "1 R\n2 R"] {
        assert_eq!(roll_verdict("So-T", moves), Verdict::Illegal, "{moves}");
    }
}

#[test]
fn a_bonus_path_is_found_among_other_words() {
    let board = Board::parse("* R W\nY B H").unwrap();
    let right = BonusReport::new(&board, &[Direction::Right, Direction::Down, Direction::Left]);
    let judge = |line| {
        let answer = right.to_string().replace(":\nR D L", line);
        let question = Question::bonus(board.clone());
        question.judge(answer, || question.optimum(&mut Searcher)).verdict
    };
    for line in [
        " R D L",
        ": RDL in 3 moves",
        ":\nR D L (3 moves)",
        ":\nPath = R D L",
        ":\nPath: R D L, Steps: 3",
        ":\nList(R, D, L)",
        ":\nRight Down Left",
        ":\n1 R\n2 D\n3 L",
    ] {
        assert_eq!(judge(line), Verdict::Format, "{line}");
    }
    assert_eq!(judge(":\nR Q D L"), Verdict::Illegal);
    reworded(&BALL[0], "", |answer| answer.replace("path is:\n", "path is:\nPath = "))
        .says(&["88 of 89", "You print `Path = "]);
}

#[test]
fn a_judgement_says_where_the_answer_goes_wrong() {
    let board = Board::parse("G * P O").unwrap();
    let game = Question::ball(&board, &Source::new("", "L L L")).unwrap();
    let unwrapped =
        "Game board:\nG * P O\nYour movement is:\nL\nYour output is:\n* G P O\nScore: 0";
    let Judgement { path, place, .. } = game.judge(unwrapped, || None);
    assert_eq!((&*path, place.move_number, place.line), ("LLL", Some(2), Some(6)));
    assert_eq!(place.cells, [(0, 0), (2, 0), (3, 0)]);

    let Judgement { path, place, .. } = Question::bloxorz(terrain("SoooT")).judge("R R R", || None);
    assert_eq!((&*path, place.move_number, &place.cells[..]), ("RRR", Some(3), &[(3, 0)][..]));
}

#[test]
fn a_search_that_ran_out_of_room_accepts_nothing() {
    let question = Question::bloxorz(terrain("SooT"));
    let verdict = |answer| question.judge(answer, || Some(Optimum::Unknown)).lenient().verdict;
    for answer in ["No solution", "", "RR", "RLRR", "R, R"] {
        assert_eq!(verdict(answer), Verdict::NoVerdict, "{answer}");
    }
    assert_eq!(["U", "R"].map(verdict), [Verdict::Illegal, Verdict::Incomplete]);
}

/// `Graded` also asserts that the causes and Gradescope's tests add up to the mark.
#[test]
fn any_damage_to_the_answers_still_gives_a_mark_and_a_letter() {
    const DEBRIS: [&str; 10] =
        ["", "*", "\n", " ", "é", "\0", "Game board:\n", "null", "-9223372036854775808", "S"];
    let mut random = fastrand::Rng::with_seed(1);
    for suite in [&BALL[0], &BLOXORZ[0]].into_iter().cycle().take(40) {
        let mut evidence = evidence(suite, "");
        for answer in evidence.trials.iter_mut().filter_map(|trial| trial.run.answer.as_mut()) {
            let start = random.usize(..=answer.len());
            let most = if random.bool() { 3 } else { answer.len() };
            let end = answer.len().min(start + random.usize(..=most));
            answer.replace_range(start..end, DEBRIS[random.usize(..DEBRIS.len())]);
        }
        let graded = Graded::of(&Marks::new("ada", suite, &evidence, false));
        assert!(graded.main < suite.points.values().copied().fold(0.0, f64::max));
        for case in graded.json["cases"].as_array().unwrap() {
            let is_whole = case["score"] == case["max_score"];
            assert!(is_whole || case["verdict"] != "accepted", "{case}");
        }
    }
}
