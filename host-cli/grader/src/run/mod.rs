//! Runs a program on cases, and records what it does.

mod answer;
mod pace;

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tumble_judge::Verdict;
use tumble_judge::evidence::{Ending, Run, Trial};
use tumble_judge::suite::Case;

use crate::keep::Keep;
use crate::process::{self, Launch, Limits, Runner, TempFolder, Transcript, Turn};
use crate::program::Program;
use crate::workers::Workers;
pub use answer::is_right;
pub use pace::Pace;

/// Runs the programs of one submission.
pub struct Examiner<'a> {
    pub runner: &'a Runner<'a>,
    pub workers: &'a Workers,
    pub pace: Pace<'a>,
    /// Hears of each trial as it ends.
    pub on_trial: &'a (dyn Fn() + Sync),
}

impl Examiner<'_> {
    /// A trial for each case, with time left for `later` more. What the program wrote goes into the
    /// `keep` folder.
    pub fn try_cases(
        &self,
        program: &Program,
        cases: &[&Case],
        later: usize,
        keep: Option<&Keep<'_>>,
    ) -> Result<Vec<Trial>> {
        let failure = OnceLock::new();
        let trials = self.workers.map(cases.len(), |index| {
            failure.get().is_none().then_some(())?;
            let cutoff = self.pace.cutoff(cases.len() - index + later);
            let trial = self.try_case(program, cases[index], cutoff, keep);
            let unrun = || Some(Trial { run: self.pace.run_with_no_time()?, rerun: None });
            let trial = trial.or_else(|error| unrun().ok_or(error));
            (self.on_trial)();
            trial.map_err(|error| failure.set(error)).ok()
        });
        failure.into_inner().map_or(Ok(()), Err)?;
        let mut trials: Vec<_> = trials.into_iter().flatten().collect();

        // The quick cases may have left time for those that the deadline cut short.
        let cut_short = |at: usize| Some((at, self.pace.cut_short(&trials[at].run)?));
        let cut_short: Vec<_> = (0..trials.len()).filter_map(cut_short).collect();
        let retried = self.workers.map(cut_short.len(), |index| {
            let (at, had) = cut_short[index];
            let cutoff =
                self.pace.cutoff(cut_short.len() - index + later).filter(|&it| it > had * 3 / 2)?;
            Some((at, self.try_case(program, cases[at], Some(cutoff), keep).ok()?))
        });
        for (at, trial) in retried.into_iter().flatten() {
            trials[at] = trial;
        }
        Ok(trials)
    }

    /// One extra run for the judge's experiment, unless there is no time or no means for a fair one.
    pub fn probe(&self, program: &Program, case: &Case) -> Option<Run> {
        let cutoff = self.pace.cutoff(1);
        let run =
            |turn: Turn<'_>| self.run(turn, program, case, cutoff, &self.set_up(program, case)?);
        let (run, _) = self.runner.fairly(run).ok()?;
        self.pace.cut_short(&run).is_none().then_some(run)
    }

    fn try_case(
        &self,
        program: &Program,
        case: &Case,
        cutoff: Option<Duration>,
        keep: Option<&Keep<'_>>,
    ) -> Result<Trial> {
        self.runner.fairly(|turn| {
            let folder = self.set_up(program, case)?;
            let (run, transcript) = self.run(turn, program, case, cutoff, &folder)?;
            if let Some(keep) = keep {
                keep.case(case, folder.path(), &program.files, &transcript)?;
            }
            let has_answered = run.answer.is_some() && !matches!(run.ending, Ending::TimedOut(_));
            let rerun = (case.rerun && has_answered)
                .then(|| self.run(turn, program, case, cutoff, &folder));
            let rerun = rerun.transpose()?.map(|(rerun, _)| rerun);
            Ok(Trial { run, rerun: rerun.filter(|it| self.pace.cut_short(it).is_none()) })
        })
    }

    /// A fresh copy of the program, with the case's files.
    fn set_up(&self, program: &Program, case: &Case) -> Result<TempFolder> {
        ensure!(!self.runner.is_stopped(), "stopped");
        let folder = program.files.fresh_copy(self.runner)?;
        for (name, bytes) in &case.inputs {
            let path = folder.path().join(name);
            // A file of the submission's may have this name, and be a link to the stored copy.
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(folder)
    }

    fn run(
        &self,
        turn: Turn<'_>,
        program: &Program,
        case: &Case,
        cutoff: Option<Duration>,
        folder: &TempFolder,
    ) -> Result<(Run, Transcript)> {
        let (settings, mut command) = (self.runner.settings, program.command.clone());
        let mut bytes = (u64::from(settings.output_limit) << 20) + program.files.footprint();
        for (name, content) in &case.inputs {
            bytes += process::footprint(content.len() as u64);
            command.push(name.into());
        }
        let memory = u64::from(settings.memory_limit) << 20;
        let limits = Limits { time: settings.timeout, cutoff, bytes, memory };
        let (folder, built) = (folder.path(), program.built.as_deref());
        let ran = turn.run(&Launch { command: &command, folder, built, limits })?;
        let found = answer::find(case, folder, &program.files, &ran.transcript);
        let (answer, found_in) = found.context("cannot read a program's answer")?;
        let is_accepted = |answer| case.judge(answer).verdict == Verdict::Accepted;
        if ran.ending != Ending::Succeeded || !answer.as_ref().is_some_and(is_accepted) {
            ran.ensure_fair(self.runner)?;
        }
        let run = Run { ending: ran.ending, answer, found_in, log: ran.transcript.excerpt() };
        self.pace.note(&run);
        Ok((run, ran.transcript))
    }
}
