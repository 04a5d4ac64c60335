//! Takes each submission from its files to its evidence.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{ptr, thread};

use anyhow::Result;
use parking_lot::Mutex;
use tumble_judge::evidence::{Ending, Evidence, Trial};
use tumble_judge::suite::{Case, Suite};
use tumble_levels::wording::{count, shown};

use crate::build::Tools;
use crate::failure::Failure;
use crate::files::Store;
use crate::keep::Keep;
use crate::process::{Runner, low_limit};
use crate::results::{Job, Results};
use crate::roster::Submission;
use crate::run::{Examiner, Pace, is_right};
use crate::select::Selection;
use crate::settings::{Sandbox, Settings};
use crate::workers::Workers;

/// The system's own words for the errors that the sandbox gives.
const DENIALS: [&str; 2] = ["Permission denied", "Operation not permitted"];

/// Builds and runs every job, and stores its evidence. On Linux, call this on the main thread.
///
/// The whole `suite` decides between several programs in one submission, whichever cases are run.
/// `advance` hears a student's name, and how many more of their cases are done with.
///
/// # Errors
///
/// If nothing can be run or stored. A failure that concerns one job is in that job's evidence.
pub fn run(
    suite: &Suite,
    jobs: &[Job<'_>],
    settings: &Settings,
    results: &Results<'_>,
    advance: &(dyn Fn(&str, usize) + Sync),
    warn: &(dyn Fn(&str) + Sync),
) -> Result<()> {
    if jobs.is_empty() {
        return results.commit();
    }
    let keeps =
        jobs.iter().map(|job| job.keep.as_ref().map(|it| Keep::new(it, &job.submission.path)));
    let keeps = keeps.map(Option::transpose).collect::<Result<Vec<_>>>()?;
    let work = jobs.iter().flat_map(|job| job.keep.iter().chain([&job.submission.path]));
    let runner = Runner::new(settings, settings.hidden.iter().chain(work).cloned(), warn)?;
    results.commit()?;

    let (tools, workers) = (Tools::new(&runner), Workers::new(settings.worker_count()));
    let told = Mutex::new(HashSet::new());
    let grade = |index: usize| {
        if runner.is_stopped() {
            return Ok(());
        }
        let (job, keep, is_lone) = (&jobs[index], keeps[index].as_ref(), jobs.len() == 1);
        let name = &shown(&job.submission.student.name);
        advance(name, 0);
        // Choosing among programs takes more runs than there are cases.
        let cases_left = AtomicUsize::new(job.cases.len());
        let on_trial = &|| {
            let counted = cases_left.fetch_update(Relaxed, Relaxed, |it| it.checked_sub(1));
            advance(name, counted.is_ok().into());
        };
        let pace = Pace::new(settings, is_lone);
        let examiner = Examiner { runner: &runner, workers: &workers, pace, on_trial };
        let mut evidence = Evidence::default();
        let gathered = gather(suite, job, keep, &tools, &examiner, &mut evidence);
        keep.and_then(Keep::warning).inspect(|it| warn(it));
        advance(name, cases_left.load(Relaxed));
        // A lone submission's deadline may end its extra runs, which change no mark.
        if runner.is_stopped() && (!is_lone || gathered.is_err() || settings.stop.load(Relaxed)) {
            return Ok(());
        }
        match gathered {
            Ok(()) => {}
            Err(Failure::Rejected(message)) => evidence.build_failure = Some(message),
            Err(failure) => evidence.error = Some(failure.to_string()),
        }
        // Nobody should wait an evening to hear of a new kind of failure.
        if let Some(error) = evidence.error.as_ref().filter(|&it| told.lock().insert(it.clone())) {
            warn(&format!("cannot grade {name}: {error}"));
        }
        let is_hurried =
            evidence.trials.iter().any(|it| examiner.pace.cut_short(&it.run).is_some());
        results.store(job, evidence, is_hurried).inspect_err(|_| settings.stop.store(true, Relaxed))
    };
    let mut stored = Vec::new();
    // The main thread starts no program, so that its children are just the orphans.
    thread::scope(|scope| drop(scope.spawn(|| stored = workers.map(jobs.len(), grade))));
    let root = runner.root.path().to_owned();
    drop(runner);
    if root.exists() {
        warn(&format!("cannot remove {}", root.display()));
    }
    stored.into_iter().collect()
}

fn gather(
    Suite { game, cases: suite, .. }: &Suite,
    Job { submission: Submission { path, .. }, cases, .. }: &Job<'_>,
    keep: Option<&Keep<'_>>,
    tools: &Tools<'_>,
    examiner: &Examiner<'_>,
    evidence: &mut Evidence,
) -> Result<(), Failure> {
    let (mut store, game, suite) = (Store::new(examiner.runner)?, *game, &Vec::from_iter(suite));
    let selection =
        Selection { game, path, suite, tools, examiner, evidence, failures: Vec::new() };
    let (program, trials) = selection.make(&mut store, keep)?;
    let is_tried =
        trials.len() == cases.len() && cases.iter().zip(suite).all(|(&a, &b)| ptr::eq(a, b));
    evidence.trials = if is_tried && keep.is_none() {
        trials
    } else {
        examiner.try_cases(&program, cases, 0, keep)?
    };

    let cut_short =
        evidence.trials.iter().filter_map(|it| examiner.pace.cut_short(&it.run)).count();
    let haste = (cut_short > 0).then(|| {
        format!("{} had less time than usual, to meet the deadline", count(cut_short, "case"))
    });
    evidence.notes.extend(haste.clone());
    let hindrance = hindrance(examiner.runner.settings, cases, &evidence.trials);
    evidence.unsettled = evidence.unsettled.take().or(haste).or(hindrance);
    evidence.experiment(cases, &mut |case| examiner.probe(&program, case));
    Ok(())
}

/// What may have caused a failure, on our side. Only a person can tell whether it did, or tell a
/// scratch file in `/tmp` from a look at the answers.
fn hindrance(settings: &Settings, cases: &[&Case], trials: &[Trial]) -> Option<String> {
    let (is_confined, low_limit) = (settings.sandbox != Sandbox::Off, low_limit(settings));
    cases.iter().zip(trials).find_map(|(case, Trial { run, .. })| {
        if let (Some(flag), Ending::Failed { .. }) = (low_limit, &run.ending) {
            return Some(format!("it failed under the low `ulimit -{flag}` of the grader's shell"));
        }
        let line = run.log.lines().find(|line| DENIALS.iter().any(|it| line.contains(it)))?;
        (is_confined && !is_right(case, run))
            .then(|| format!("it failed in the sandbox, with: {}", line.trim()))
    })
}
