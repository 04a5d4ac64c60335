//! A folder of evidence and adjustments, from which every mark can be worked out again.
//!
//! The folder has no index. Each file stands alone, so a kill at any moment loses only the
//! submissions that were still running, and folders are merged by copying their files together.

mod adjustments;
mod folder;
mod record;
mod sealed;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tumble_judge::evidence::Evidence;
use tumble_judge::suite::{Case, Suite};
use tumble_levels::wording::count;

use crate::digest::Digest;
use crate::roster::{Student, Submission};
pub use adjustments::Cells;
use record::{Coverage, Header, Record};

/// The stored evidence of a class, as one suite needs it.
pub struct Results<'s> {
    folder: PathBuf,
    suite: &'s Suite,
    /// One for each of the suite's cases.
    cases: Vec<Digest>,
    /// By the student's id, the latest first.
    records: Mutex<BTreeMap<String, Vec<Record>>>,
    /// What this run was given for each student, which comes before anything stored.
    given: BTreeMap<String, Header>,
    /// What [`Self::commit`] has yet to write, and the record to take its evidence from.
    uncommitted: Mutex<Vec<(Header, Option<Record>)>>,
    adjustments: Vec<adjustments::Changes>,
    _lock: Option<File>,
}

/// What becomes of a submission.
pub enum Admission<'s> {
    /// It has to be run.
    Pending(Box<Job<'s>>),
    /// Its evidence is stored.
    Stored,
    /// It does not count, because its student has replaced it since.
    Replaced,
    /// It has only documents, so its student's stored work counts.
    OnlyDocuments,
}

/// A submission that has cases yet to be run.
pub struct Job<'s> {
    /// The submission.
    pub submission: &'s Submission,
    /// Whether it takes the place of another one by the same student.
    pub is_changed: bool,
    /// The cases to run.
    pub cases: Vec<&'s Case>,
    /// A folder that gets the unpacked sources and what each case wrote.
    pub(crate) keep: Option<PathBuf>,
    header: Header,
    /// The record that has its other cases.
    base: Option<Record>,
}

impl<'s> Results<'s> {
    /// Opens a folder, which may be empty, and locks it. `warn` hears of damaged evidence, which is
    /// passed over, and of students for whom merged folders disagree.
    ///
    /// # Errors
    ///
    /// If the folder is in use or cannot be read, or is of a later version or of the other game.
    pub fn open(folder: &Path, suite: &'s Suite, warn: impl FnMut(String)) -> Result<Self> {
        let lock = folder::lock(folder)?;
        let folder::Content { records, adjustments } = folder::read(folder, suite.game, warn)?;
        Ok(Self {
            folder: folder.to_owned(),
            suite,
            cases: suite.cases.iter().map(Digest::of_case).collect(),
            records: Mutex::new(records),
            given: BTreeMap::new(),
            uncommitted: Mutex::default(),
            adjustments,
            _lock: lock,
        })
    }

    fn records_of(&self, id: &str) -> Vec<Record> {
        self.records.lock().get(id).cloned().unwrap_or_default()
    }

    /// Makes a submission its student's present one, and says what of it has to be run. Nothing is
    /// stored before [`run`](crate::run).
    ///
    /// Replaced work counts again only if it `is_alone`, so that the first download cannot undo late
    /// work. Every case is run if the folder to `keep` its files in has yet to get them.
    pub fn admit(
        &mut self,
        submission: &'s Submission,
        settings: Digest,
        is_alone: bool,
        keep: Option<PathBuf>,
    ) -> Admission<'s> {
        // What cannot be read replaces nothing for good, and the run then says why.
        let unreadable = Digest::of("");
        let digest = Digest::of_submission(&submission.path).unwrap_or(unreadable);
        let records = self.records_of(&submission.student.id);
        let mut known =
            records.iter().map(|it| it.header.submission).filter(|&it| it != unreadable);
        let is_changed = known.next().is_some_and(|latest| latest != digest);
        if is_changed && !is_alone && known.any(|earlier| earlier == digest) {
            return Admission::Replaced;
        } else if is_changed && submission.has_only_documents() {
            return Admission::OnlyDocuments;
        }
        let header = Header {
            version: sealed::VERSION,
            game: self.suite.game,
            student: submission.student.clone(),
            time: 0,
            submission: digest,
            replaces: Vec::new(),
            settings,
            hurried: false,
            covers: Coverage::Cases(Vec::new()),
        };
        self.given.insert(submission.student.id.clone(), header.clone());

        let is_afresh = keep.as_ref().is_some_and(|folder| is_changed || !folder.exists());
        let usable = records.iter().filter(|it| !is_afresh && it.header.is_reusable_for(&header));
        let base = usable.min_by_key(|it| self.lacks(it).count()).cloned();
        let cases: Vec<_> = match &base {
            Some(base) => self.lacks(base).collect(),
            None => self.suite.cases.iter().collect(),
        };
        // If the run ends before this student's turn, the folder must still know whose work counts.
        let latest = records.first().map(|it| &it.header);
        if latest.is_none_or(|it| it.submission != digest || it.student != header.student)
            || cases.is_empty() && !records[0].header.is_same_run(&header)
        {
            self.uncommitted.lock().push((header.clone(), base.clone()));
        }
        if cases.is_empty() {
            return Admission::Stored;
        }
        Admission::Pending(Box::new(Job { submission, is_changed, cases, keep, header, base }))
    }

    /// Stores who was admitted. Call it once nothing is left that could refuse the command.
    pub(crate) fn commit(&self) -> Result<()> {
        self.uncommitted.lock().drain(..).try_for_each(|(header, base)| match base {
            Some(base) => {
                self.write(Header { covers: base.header.covers.clone(), ..header }, &base.read()?)
            }
            None => self.write(header, &Evidence::default()),
        })
    }

    /// The suite's cases that a record has nothing for.
    fn lacks(&self, record: &Record) -> impl Iterator<Item = &'s Case> {
        let cases = self.suite.cases.iter().zip(&self.cases);
        cases.filter(|(_, digest)| !record.header.covers.has(**digest)).map(|(case, _)| case)
    }

    /// Stores the evidence of a job, which is `hurried` if a deadline cut a case short.
    pub(crate) fn store(&self, job: &Job<'_>, mut evidence: Evidence, hurried: bool) -> Result<()> {
        let covers = if evidence.error.is_some() {
            Coverage::None
        } else if evidence.build_failure.is_some() {
            Coverage::All
        } else {
            let mut cases: Vec<_> = job.cases.iter().map(|case| Digest::of_case(case)).collect();
            if let Some(base) = &job.base
                && let Coverage::Cases(earlier) = &base.header.covers
            {
                let Evidence { trials, probes, .. } = base.read()?;
                cases.extend(earlier);
                evidence.trials.extend(trials);
                evidence.probes.extend(probes);
            }
            Coverage::Cases(cases)
        };
        self.write(Header { hurried, covers, ..job.header.clone() }, &evidence)
    }

    /// Writes a student's latest record, and then removes the ones that it makes needless. The
    /// evidence of their other submissions stays, for an appeal.
    fn write(&self, mut header: Header, evidence: &Evidence) -> Result<()> {
        let mut records = self.records_of(&header.student.id);
        header.time = time_after(records.iter().map(|it| it.header.time));
        header.replaces = records.iter().map(|it| it.header.submission).collect();
        header.replaces.retain(|other| *other != header.submission);
        header.replaces.sort();
        header.replaces.dedup();
        let new = Record::write(&self.folder, header, evidence)?;
        for old in records.extract_if(.., |old| new.header.includes(&old.header)) {
            // A file that stays does no harm, since the new one is later.
            let _ = fs::remove_file(old.path);
        }
        records.insert(0, new);
        self.records.lock().insert(records[0].header.student.id.clone(), records);
        Ok(())
    }

    /// Every stored row of adjustments with its id, the earliest first.
    pub fn adjustments(&self) -> impl Iterator<Item = (&String, &Cells)> {
        self.adjustments.iter().flat_map(|changes| &changes.rows)
    }

    /// Stores the cells that a sheet changes, by the student's id.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn store_adjustments(&self, rows: BTreeMap<String, Cells>) -> Result<()> {
        let time = time_after(self.adjustments.iter().map(|it| it.time));
        if rows.is_empty() { Ok(()) } else { adjustments::write(&self.folder, time, rows) }
    }

    /// Everyone who was admitted or is stored, in the order of their ids.
    #[must_use]
    pub fn class(&self) -> Vec<Student> {
        let records = self.records.lock();
        let stored = records.iter().map(|(id, records)| (id, &records[0].header));
        let headers: BTreeMap<_, _> = stored.chain(&self.given).collect();
        headers.into_values().map(|header| header.student.clone()).collect()
    }

    /// Whether a student's evidence is as whole as it will get: it has every case, or a failure of
    /// ours, or this run was not given their work.
    #[must_use]
    pub fn is_finished(&self, id: &str) -> bool {
        let has_ended = |it: Record| {
            matches!(it.header.covers, Coverage::None) || self.lacks(&it).next().is_none()
        };
        !self.given.contains_key(id) || self.present(id).is_some_and(has_ended)
    }

    /// Whether a student's evidence was made under other settings than this run's work is.
    #[must_use]
    pub fn is_stale(&self, id: &str) -> bool {
        let both = self.present(id).zip(self.given.values().next());
        both.is_some_and(|(stored, given)| stored.header.settings != given.settings)
    }

    /// Of the records of a student's present submission, the latest that has every case, or else
    /// just the latest.
    fn present(&self, id: &str) -> Option<Record> {
        let records = self.records_of(id);
        let latest = records.first()?.header.submission;
        let records = records.into_iter().filter(|it| match self.given.get(id) {
            Some(given) => it.header.is_same_run(given),
            None => it.header.submission == latest,
        });
        records.min_by_key(|it| self.lacks(it).next().is_some())
    }

    /// A student's evidence, with a trial for each of the suite's cases, or else with an error.
    #[must_use]
    pub fn evidence(&self, id: &str) -> Evidence {
        let failed = |error| Evidence { error: Some(format!("{error:#}")), ..Evidence::default() };
        self.read(id).unwrap_or_else(failed)
    }

    fn read(&self, id: &str) -> Result<Evidence> {
        let record = self.present(id).filter(|_| self.is_finished(id));
        let record = record.context("the run ended before it was done")?;
        let mut evidence = record.read()?;
        evidence.notes.splice(..0, record.header.student.notes.iter().cloned());
        if let Coverage::Cases(stored) = &record.header.covers {
            let trial =
                |case| evidence.trials.get(stored.iter().position(|it| it == case)?).cloned();
            evidence.trials =
                self.cases.iter().map(trial).collect::<Option<_>>().with_context(|| {
                    let lacking = count(self.lacks(&record).count(), "case");
                    format!("it has yet to be run on {lacking}; give the submission again")
                })?;
        }
        Ok(evidence)
    }
}

/// Now, in milliseconds since 1970, unless another machine's clock is ahead of ours.
fn time_after(earlier: impl Iterator<Item = u64>) -> u64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    earlier.map(|time| time.saturating_add(1)).fold(now.try_into().unwrap_or_default(), u64::max)
}
