//! What students and graders are told.

use tumble_judge::evidence::{Ending, Evidence};
use tumble_judge::{Letter, Marks, Summary, gradescope};

use crate::course::{BALL, BLOXORZ, Graded, evidence, hung, succeeded, trial};

#[test]
fn a_letter_opens_with_the_mark_and_its_causes_the_costliest_first() {
    let graded = Graded::explained(
        &BALL[0],
        "wall-stops capital-board tight-score space-before-mark one-wide",
    );
    let lines: Vec<_> = graded.letter.lines().collect();
    assert_eq!(lines[0], format!("ada: {} of 89 points", graded.json["score"]));
    assert_eq!(
        graded.causes()[..2],
        ["A wrong board when the move meets a wall", "Wording and other slips"]
    );
    assert!(lines[6].starts_with("  1. A wrong board when"), "{}", graded.letter);
    graded.says(&[
        "By the rules, move 1 (",
        "- You print `Game Board:`, and it should be `Game board:`.",
        "- You print `Game Over !`, and it should be `Game Over!`.",
        "- You print `Score:0`, and it should be `Score: 0`.",
        "ArrayIndexOutOfBoundsException",
    ]);
}

#[test]
fn a_letter_with_many_causes_has_them_all() {
    let ball = "wall-stops one-array plays-on always-over nearest-first tight-score";
    for (suite, mistakes, causes) in
        [(&BALL[0], ball, 6), (&BLOXORZ[0], "strips-rows dot-is-floor chatty fixed-name", 4)]
    {
        let Graded { letter, .. } = Graded::explained(suite, mistakes);
        assert_eq!(letter.matches("\n== ").count(), causes, "{letter}");
    }
}

#[test]
fn without_extra_runs_a_letter_shows_a_case_and_names_no_condition() {
    let graded = Graded::new(&BALL[0], "no-wrap black-gains");
    assert_eq!(graded.causes(), ["A wrong board", "A wrong score"]);
    graded.says(&["board.txt:\n", "move.txt:\n", "Right", "Yours"]);
    assert!(!graded.letter.contains("new games"), "{}", graded.letter);
}

#[test]
fn an_experiment_is_the_same_every_time_and_can_be_cut_short_anywhere() {
    let cases = Vec::from_iter(&BALL[0].cases);
    let stored = |most: usize| {
        let (mut evidence, mut runs) = (evidence(&BALL[0], "no-wrap nearest-first"), 0..most);
        evidence.experiment(&cases, &mut |case| {
            runs.next().map(|_| trial(case, "no-wrap nearest-first").run)
        });
        let score = Graded::of(&Marks::new("ada", &BALL[0], &evidence, false)).main.to_string();
        (score, evidence.probes.iter().map(|it| it.inputs.clone()).collect::<Vec<_>>())
    };
    let (score, all) = stored(usize::MAX);
    assert!((10..=200).contains(&all.len()));
    for most in [0, 1, 7, all.len() - 1, all.len()] {
        assert_eq!(stored(most), (score.clone(), all[..most].to_vec()));
    }
}

#[test]
fn a_right_program_is_not_run_again_and_one_that_hangs_only_a_little() {
    for (suite, mistakes) in [(&BALL[0], "capital-board"), (&BLOXORZ[0], "")] {
        evidence(suite, mistakes).experiment(&Vec::from_iter(&suite.cases), &mut |_| panic!());
    }
    let mut evidence = evidence(&BALL[0], "");
    let wraps = BALL[0]
        .cases
        .iter()
        .zip(&mut evidence.trials)
        .filter(|(case, _)| case.name.starts_with("wrap"));
    let hangs = wraps.map(|(_, trial)| trial.run = hung(None)).count();
    evidence.experiment(&Vec::from_iter(&BALL[0].cases), &mut |_| Some(hung(None)));
    assert_eq!(evidence.probes.len(), hangs / 2 + 1);
}

#[test]
fn a_path_gets_a_smaller_level_and_the_number_of_its_first_bad_move() {
    for (suite, mistakes, file, hint) in [
        (&BLOXORZ[0], "one-half-holds", "terrain.txt:\n", "is illegal"),
        (&BLOXORZ[0], "stack", "terrain.txt:\n", "ove "),
        (&BALL[0], "bonus-never-wraps", "board.txt:\n", "ove 1"),
    ] {
        let size =
            |graded: &Graded| graded.letter.split(file).nth(1).unwrap().find("\n\n").unwrap();
        let (small, whole) = (Graded::explained(suite, mistakes), Graded::new(suite, mistakes));
        assert!(size(&small) < size(&whole), "{}", small.letter);
        small.says(&[hint]);
    }
}

#[test]
fn a_bonus_that_earns_nothing_is_not_counted_as_lost() {
    let graded = Graded::new(&BALL[0], "no-bonus");
    graded.says(&["ada: 79 of 79 points", "For bonus points:\n  1. Bonus: No bonus.txt  +10"]);
    assert!(!graded.letter.contains("Where the points went"), "{}", graded.letter);
}

#[test]
fn a_stack_trace_is_shown_however_the_program_ends() {
    for ending in [Ending::Succeeded, Ending::TimedOut(10.0)] {
        let mut evidence = evidence(&BALL[0], "copies");
        for trial in &mut evidence.trials {
            (trial.run.ending, trial.run.log) =
                (ending.clone(), "at Main.move(Main.java:41)".to_owned());
        }
        Graded::of(&Marks::new("ada", &BALL[0], &evidence, false)).says(&["Main.java:41"]);
    }
    let crashes = Graded::explained(&BALL[0], "wrap-throws slow-bonus");
    assert_eq!(crashes.causes()[0], "A crash when the move crosses an edge");
}

#[test]
fn what_costs_nothing_is_a_note() {
    Graded::new(&BALL[0], "appends").says(&["ada: 89 of 89", "Note: run again", "do not append"]);
    for mistakes in ["appends copies", "appends bonus-throws"] {
        Graded::new(&BALL[0], mistakes).says(&["do not append"]);
    }
    let graded = Graded::new(&BALL[0], "bonus-hangs");
    graded.says(&["Note: after writing output.txt, the program did not finish in 10 s"]);
    assert_eq!(graded.json["notes"].as_array().unwrap().len(), 1);
}

#[test]
fn a_report_after_every_move_is_a_slip() {
    let mut evidence = evidence(&BALL[0], "");
    let unplayed = crate::course::evidence(&BALL[0], "copies");
    for (trial, earlier) in evidence.trials.iter_mut().zip(unplayed.trials).take(10) {
        trial.run = succeeded(Some(
            earlier.run.answer.unwrap() + "\n" + trial.run.answer.as_ref().unwrap(),
        ));
    }
    Graded::of(&Marks::new("ada", &BALL[0], &evidence, false))
        .says(&["87 of 89", "more than one report"]);
}

#[test]
fn a_report_in_the_wrong_file_is_a_slip() {
    let mut evidence = evidence(&BALL[0], "");
    evidence.trials.iter_mut().for_each(|trial| trial.run.found_in = Some("Output.txt".to_owned()));
    let graded = Graded::of(&Marks::new("ada", &BALL[0], &evidence, false));
    graded.says(&["87 of 89", "is in `Output.txt`, and should be in `output.txt`"]);
    assert_eq!(graded.json["cases"][0]["verdict"], "format");
}

#[test]
fn a_bonus_that_is_written_to_output_txt_is_named_as_that() {
    let appended = Graded::new(&BALL[0], "bonus-after-output");
    appended.says(&["79 of 79", "adds the bonus's report", "costs the main task nothing"]);
    assert!(!appended.letter.contains("run again"), "{}", appended.letter);

    let replaced = Graded::new(&BALL[0], "bonus-over-output");
    assert_eq!(replaced.causes(), ["The bonus overwrites output.txt", "Bonus: No bonus.txt"]);
    replaced.says(&["holds the bonus's report, and not the game's"]);
    assert!(!replaced.letter.contains("nothing"), "{}", replaced.letter);
}

#[test]
fn a_path_on_standard_error_is_a_slip_and_an_empty_answer_gets_a_hint() {
    let mut evidence = evidence(&BLOXORZ[0], "");
    for trial in &mut evidence.trials {
        trial.run.log = trial.run.answer.replace(String::new()).unwrap();
    }
    Graded::of(&Marks::new("ada", &BLOXORZ[0], &evidence, false))
        .says(&["105 of 110", "is in `standard error`, and should be on standard output"]);
    Graded::new(&BLOXORZ[0], "silent").says(&["must be printed on standard output"]);
}

#[test]
fn a_failed_build_is_one_cause_and_our_own_failure_is_no_mark() {
    let build_failure = Some("javac failed\n\nMain.java:3: error".to_owned());
    let mut evidence = Evidence { build_failure, ..Evidence::default() };
    evidence.tools.insert("javac".to_owned(), "17.0.2".to_owned());
    let graded = Graded::of(&Marks::new("ada", &BALL[0], &evidence, false));
    graded.says(&["ada: 0 of 89", "could not be built (-89)", "Main.java:3", "javac: 17.0.2"]);

    evidence.error = Some("there is no javac".to_owned());
    let marks = Marks::new("ada", &BALL[0], &evidence, false);
    assert!(marks.score.is_none() && !gradescope::json(&marks, None).unwrap().contains("score"));
    let letter = Letter(&marks).to_string();
    assert!(letter.starts_with("ada: not graded"), "{letter}");
}

#[test]
fn hidden_cases_stay_off_the_top_of_gradescopes_page() {
    let evidence = evidence(&BALL[0], "no-wrap");
    let marks = Marks::new("ada", &BALL[0], &evidence, false);
    let top = |visibility| {
        let json = gradescope::json(&marks, Some(visibility)).unwrap();
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["output"].to_string()
    };
    assert!(top("visible").contains("board.txt") && !top("after_due_date").contains("board.txt"));
}

#[test]
fn the_summary_counts_each_student_once_for_each_cause() {
    let mut summary = Summary::default();
    let mut add = |mistakes| {
        summary.add(&Marks::new("", &BALL[0], &evidence(&BALL[0], mistakes), false));
        summary.to_string()
    };
    assert_eq!(add(""), "");
    add("one-wide capital-board");
    add("capital-board tight-score");
    let expected = "\
What cost the class of 4 most:
students  points each  cause
       2         2.00  Wording and other slips
       2                 in `Game board:`
       1                 in `Best score:`
       1                 in `Score:`
       2         1.50  A crash
";
    assert_eq!(add("one-wide two-wide"), expected);
}
