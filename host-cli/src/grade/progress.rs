//! Runs what the stored results lack, and says what that is.

use std::path::Path;

use anyhow::Result;
use tumble_grader::{Admission, Job, Results, Settings, Submission};
use tumble_judge::suite::Suite;
use tumble_levels::wording::count;

use super::ids::warn;
use super::names::file_stems;
use crate::console;

/// What has to be run: all that is not stored, and all that `--keep` has yet to keep.
pub fn plan<'a>(
    submissions: &'a [Submission],
    results: &mut Results<'a>,
    settings: &Settings,
    keep: Option<&Path>,
) -> Vec<Job<'a>> {
    if submissions.is_empty() {
        return Vec::new();
    }
    let (stems, fingerprint) =
        (file_stems(submissions.iter().map(|it| &it.student)), settings.fingerprint());
    let (mut jobs, mut replaced, mut reports) = (Vec::new(), Vec::new(), Vec::new());
    for (submission, stem) in submissions.iter().zip(stems) {
        let keep = keep.map(|folder| folder.join(stem));
        match results.admit(submission, fingerprint, submissions.len() == 1, keep) {
            Admission::Pending(job) => jobs.push(*job),
            Admission::Stored => {}
            Admission::Replaced => replaced.push(&submission.student.id),
            Admission::OnlyDocuments => reports.push(&submission.student.id),
        }
    }
    warn("this work was replaced, and counts again only if it is given alone", replaced);
    warn("these have only documents this time, so their stored work counts", reports);
    jobs
}

/// Says how the work compares with what a folder of results has.
pub fn announce(folder: &Path, jobs: &[Job<'_>], results: &Results<'_>) {
    let (folder, class) = (folder.display(), results.class());
    let all = count(class.len(), "student");
    console::note(format!("{folder}: {all}, with {} to run", jobs.len()));
    let changed = jobs.iter().filter(|job| job.is_changed).map(|job| &job.submission.student.id);
    warn(&format!("{folder}: these have changed"), changed);
    let stale = class.iter().map(|it| &it.id).filter(|id| results.is_stale(id));
    let advice = "to run them afresh, give their work again";
    warn(&format!("{folder}: these were run with other tools or flags; {advice}"), stale);
}

pub fn run(
    suite: &Suite,
    jobs: &[Job<'_>],
    settings: &Settings,
    results: &Results<'_>,
) -> Result<()> {
    let bar = console::bar(jobs.iter().map(|job| job.cases.len() as u64).sum(), "cases");
    let advance = |name: &str, cases: usize| {
        bar.set_message(name.to_owned());
        bar.inc(cases as u64);
    };
    let warn = |message: &str| bar.suspend(|| console::warning(message));
    tumble_grader::run(suite, jobs, settings, results, &advance, &warn)
}
