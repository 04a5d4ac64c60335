//! A mark does not depend on what else the machine is doing, and a run ends by its deadline.

use std::process::Command;

use serde_json::Value;

use super::{RIGHT, assert_fails, assert_full_marks, failures, grade, with_one_terrain};
use crate::support::{Folder, Run, repository};

/// Keeps a shell, and all that it starts, to the core that it is on.
const ON_ONE_CORE: &str = "taskset -pc $(cut -d' ' -f39 /proc/$$/stat) $$ >/dev/null";

/// Builds `tests/submissions/load/busy.rs`, and gives a shell's way to start it.
fn busy(folder: &Folder) -> String {
    let (source, program) =
        (repository("tests/submissions/load/busy.rs"), folder.path().join("busy"));
    Run::of(Command::new("rustc").args(["--edition=2024", "-o"]).arg(&program).arg(source))
        .exits(0);
    format!("'{}'", program.display())
}

fn grade_after(folder: &Folder, prelude: &str, arguments: &[&str]) -> Value {
    let flags = ["grade", "suite", "--json", "--run", "sh run.sh", "--sandbox=off"];
    Run::of(&mut folder.command_after(prelude, &[&flags, arguments].concat())).exits(0).json()
}

#[test]
fn a_right_program_keeps_its_mark_beside_spinning_threads_and_a_sleeper_still_times_out() {
    let folder = with_one_terrain();
    let (busy, starts) = (busy(&folder), folder.path().join("starts"));
    let counted = |name: &str, script: &str| {
        let script = format!("echo {name} >> '{}'; {script}", starts.display());
        folder.write(&format!("{name}/run.sh"), script);
    };
    counted("spins", &format!("exec {busy} spin 100"));
    // It waits for its neighbour, so that it is starved however the two are scheduled.
    let spinning = format!("until grep -q spins '{}'; do :; done; sleep 0.1", starts.display());
    counted("right", &format!("{spinning}; exec {busy} work 300"));
    counted("sleeps", "sleep 60");
    let arguments = ["spins", "right", "sleeps", "--jobs", "3", "--timeout", "1"];
    let class = grade_after(&folder, ON_ONE_CORE, &arguments);
    assert_fails(&class[0], &["timeout", "in 1 s"]);
    assert_full_marks(&class[1]);
    assert_fails(&class[2], &["timeout", "in 1 s"]);
}

#[test]
fn every_job_is_used_by_one_submission_as_by_several() {
    for (students, cases) in [(1, 3), (3, 1)] {
        let folder = Folder::new();
        // Each run waits for the two others, and gives up for good if they do not come.
        let script = format!(
            "cd '{}'; [ -e late ] && exit; echo >> starts; for _ in $(seq 200); do \
             [ $(wc -l < starts) -ge 3 ] && exec {RIGHT}; sleep 0.05; done; touch late",
            folder.path().display()
        );
        (0..cases).for_each(|case| _ = folder.write(&format!("suite/{case}.txt"), "SooT"));
        (0..students).for_each(|it| _ = folder.write(&format!("class/{it}/run.sh"), &script));
        let class = grade_after(&folder, "true", &["class/*", "--jobs=3", "--timeout=60"]);
        assert_eq!(class.as_array().unwrap().len(), students);
        class.as_array().unwrap().iter().for_each(assert_full_marks);
    }
}

#[test]
fn a_finished_submission_is_stored_while_another_still_runs() {
    let folder = Folder::new();
    (0..12).for_each(|case| _ = folder.write(&format!("suite/{case}.txt"), "SooT"));
    // Each run that the quick student starts is slower than the last, so its first worker waits.
    let here = format!("cd '{}'", folder.path().display());
    let quick = format!("{here}; echo >> starts; sleep 0.$(($(wc -l < starts) / 3)); {RIGHT}");
    let slow = format!(
        "{here}; [ -e late ] && exit; for _ in $(seq 400); do \
         grep -qs RR results/quick-* && exec {RIGHT}; sleep 0.05; done; touch late"
    );
    folder.write("quick/run.sh", quick).write("slow/run.sh", slow);
    let arguments = ["quick", "slow", "--jobs=6", "--timeout=60", "--results=results"];
    grade_after(&folder, "true", &arguments).as_array().unwrap().iter().for_each(assert_full_marks);
}

#[test]
fn a_machine_that_is_busy_with_other_work_costs_no_marks_and_saves_no_endless_loop() {
    let folder = with_one_terrain();
    let busy = busy(&folder);
    folder.write("right/run.sh", format!("exec {busy} work 150"));
    folder.write("loops/run.sh", "while :; do :; done");
    // The other work ends when the grader does, which takes this shell's place and number.
    let other_work =
        format!("({busy} spin 4 & tail -s 0.1 --pid=$$ -f /dev/null; kill $!) >/dev/null 2>&1 &");
    let arguments = ["right", "loops", "--jobs", "1", "--timeout", "0.3"];
    let class = grade_after(&folder, &format!("{ON_ONE_CORE}; {other_work} true"), &arguments);
    assert_full_marks(&class[0]);
    assert_fails(&class[1], &["timeout", "in 0.3 s"]);
}

fn by_the_deadline(folder: &Folder, flags: &[&str]) -> Value {
    grade(folder, &[&["work", "--run=sh run.sh", "--jobs=1", "--deadline=10"], flags].concat())
        .remove(0)
}

#[test]
fn a_lone_submission_that_hangs_gets_a_provisional_mark_before_the_deadline() {
    let folder = Folder::new();
    for case in 1..=400 {
        folder.write(&format!("suite/hangs-{case}.txt"), "TooS");
    }
    // There is no time even to start them all.
    folder.write("work/run.sh", "sleep 60");
    let marks = by_the_deadline(&folder, &["--timeout=0.5"]);
    let failures = failures(&marks);
    assert_eq!(failures.iter().filter(|it| it.contains("timeout")).count(), 400, "{failures:#?}");
    assert!(failures[0].contains("in 0.5 s") && failures[1].contains("in 0"), "{failures:#?}");
    assert!(marks["review"].to_string().contains("to meet the deadline"), "{marks}");
}

#[test]
fn a_right_program_that_the_deadline_cuts_short_gets_no_final_mark() {
    let folder = Folder::new();
    for case in 1..=8 {
        folder.write(&format!("suite/slow-{case}.txt"), format!("SooT{}", "o".repeat(case)));
    }
    // No case times out, but all of them would take 24 s.
    folder.write("work/run.sh", format!("{RIGHT}; sleep 3"));
    let marks = by_the_deadline(&folder, &[]);
    assert!(marks["review"].to_string().contains("to meet the deadline"), "{marks}");
}

#[test]
fn time_that_quick_cases_leave_goes_to_those_that_were_cut_short() {
    let folder = Folder::new();
    folder.write("suite/a-hangs.txt", "TooS").write("suite/b-slow.txt", "SooT-");
    for case in 1..=40 {
        folder.write(&format!("suite/quick-{case}.txt"), format!("SooT{}", "o".repeat(case)));
    }
    let script = format!("case $(cat $1) in T*) sleep 60;; *-) sleep 1;; esac; {RIGHT}");
    folder.write("work/run.sh", script);
    let flags = ["work", "--run=sh run.sh", "--jobs=1", "--timeout=3", "--deadline=40"];
    let marks = &grade(&folder, &flags)[0];
    assert!(failures(marks).len() == 1 && marks["review"].is_null(), "{marks}");
}

#[test]
fn a_deadline_shorter_than_one_timeout_still_gives_gradescope_its_file() {
    let folder = with_one_terrain();
    folder.write("work/run.sh", "sleep 60");
    let flags = [
        "work",
        "--run",
        "sh run.sh",
        "--timeout=600",
        "--deadline=12",
        "--gradescope=results.json",
    ];
    assert_eq!(grade(&folder, &flags)[0]["cases"][0]["verdict"], "timeout");
    assert!(folder.read("results.json").contains("to meet the deadline"));
}

#[test]
fn at_the_deadline_a_class_has_marks_for_those_who_were_finished() {
    let folder = with_one_terrain();
    folder.write("a/run.sh", RIGHT).write("b/run.sh", "sleep 600");
    let flags = ["--run", "sh run.sh", "--json", "--timeout=600", "--deadline=12"];
    let class =
        folder.tumble(&[&["grade", "suite", "a", "b"], &flags[..]].concat()).exits(3).json();
    assert_full_marks(&class[0]);
    assert!(class[1]["score"].is_null());
}
