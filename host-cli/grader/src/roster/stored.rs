//! Finds the student of an earlier run whose work a submission is.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tumble_levels::wording::quote;

use super::arguments::ask;
use super::contents::{file_name, files, is_main, stem};
use super::ids::{Ids, numbers};
use super::reader::Class;
use super::submission::{Student, Submission};
use crate::archive::has_archive_extension;

impl Class {
    /// Gives each submission the id of the stored student whose work it is, and drops each attempt
    /// that is older than another.
    ///
    /// # Errors
    ///
    /// If a submission may be a stored student's or somebody else's, or two are one student's.
    pub fn recognise(&mut self, stored: &[Student]) -> Result<()> {
        let (earlier, scratch) =
            (Stored::new(stored, &self.submissions), self.scratch().to_owned());
        let mut latest: HashMap<_, _> =
            stored.iter().map(|it| (it.id.clone(), it.origin.attempt)).collect();
        for work in &mut self.submissions {
            let (found, student) = (earlier.find(work, &scratch)?, &mut work.student);
            if let Some(found) = found.filter(|_| !student.origin.is_from_site) {
                let Student { id, name, origin, .. } = stored[found].clone();
                let change = format!("{} is taken for {}", quote(&student.id), quote(&id));
                self.understood.extend((student.id != id).then_some(change));
                (student.id, student.name, student.origin) = (id, name, origin);
            }
            let attempt = latest.entry(student.id.clone()).or_default();
            *attempt = student.origin.attempt.max(*attempt);
        }
        let is_older =
            |it: &Student| it.origin.attempt.is_some_and(|own| Some(own) < latest[&it.id]);
        for Submission { student, .. } in
            self.submissions.extract_if(.., |it| is_older(&it.student))
        {
            self.understood
                .push(format!("{} has a later attempt, which counts", quote(&student.id)));
        }
        ensure_distinct(&self.submissions)
    }
}

fn ensure_distinct(all: &[Submission]) -> Result<()> {
    let ids = Ids::new(all.iter().map(|work| &*work.student.id).collect());
    for (index, (work, id)) in all.iter().zip(&ids.all).enumerate() {
        let alike = if work.is_id_exact { Vec::new() } else { ids.by_number(id) };
        if let Some(other) = ids.exact(id).into_iter().chain(alike).find(|&it| it != index) {
            let [first, second] = [&all[other], work].map(|it| quote(&file_name(&it.files[0].0)));
            bail!(
                "{first} and {second} both have the id {}; to replace one with the other, grade it in \
                 a later run with the same --results, and for two students, give each as ID=PATH",
                quote(ids.all[other])
            );
        }
    }
    Ok(())
}

struct Stored<'a> {
    students: &'a [Student],
    ids: Ids<'a>,
    by_numbers: HashMap<Vec<String>, Vec<usize>>,
    /// The ids of this run. Their students' work is here, so a name like theirs is somebody else.
    given: HashSet<String>,
}

impl<'a> Stored<'a> {
    fn new(students: &'a [Student], given: &[Submission]) -> Self {
        let mut by_numbers = HashMap::<_, Vec<_>>::new();
        for (index, student) in students.iter().enumerate() {
            by_numbers.entry(numbers(&student.id)).or_default().push(index);
        }
        by_numbers.remove(&Vec::new());
        let ids = Ids::new(students.iter().map(|student| &*student.id).collect());
        Self {
            students,
            ids,
            by_numbers,
            given: given.iter().map(|it| it.student.id.clone()).collect(),
        }
    }

    /// No command can name a path in `scratch`.
    fn find(&self, work: &Submission, scratch: &Path) -> Result<Option<usize>> {
        let (path, Student { id: own, origin, .. }) = (&work.files[0].0, &work.student);
        let shown = path.components().as_path().display().to_string();
        // Namesakes are stored under their whole paths.
        let found = self.ids.exact(if work.is_id_exact { own } else { &shown });
        if found.is_some() || work.is_id_exact {
            return Ok(found);
        }
        // `alice/work.zip` and `bob/work.zip` have one name, and it is neither's.
        let is_theirs = |student: usize| match (&origin.path, &self.students[student].origin.path) {
            (None, _) => true,
            (Some(_), None) => !is_main(path),
            (Some(now), Some(before)) => now == before,
        };
        let suspect = match self.ids.fits(own)[..] {
            [student] if is_theirs(student) => return Ok(Some(student)),
            [student, ..] => Some(student),
            [] => self.resembled(work),
        };
        let Some(id) = suspect.map(|student| self.ids.all[student]) else { return Ok(None) };
        let question = format!("{} is by the stored student {}", file_name(path), quote(id));
        ensure!(!path.starts_with(scratch), "cannot tell whether {question}; unpack its archive");
        let own_id = if own == id { shown.replace('=', "_") } else { own.clone() };
        let same = ("to replace their work", format!("{id}={shown}"));
        Err(ask(&question, path, [same, ("for another student", format!("{own_id}={shown}"))]))
    }

    /// `kim` for `kim_late.zip`, for a `kim.zip` of only `hw2026` or for a `late.zip` of only
    /// `kim.zip`, and `2201_kim` for `2201_late`.
    fn resembled(&self, work: &Submission) -> Option<usize> {
        let name = stem(&work.files[0].0);
        let words = name.split(|it: char| !it.is_alphanumeric()).map(str::to_owned);
        let inner =
            Some(files(&work.path)).filter(|it| it.len() == 1 && has_archive_extension(&it[0]));
        let words = words.chain(inner.map(|files| stem(&files[0])));
        let named = words.filter_map(|word| self.ids.exact(&word));
        // A number that several have is the course's.
        let numbered = self.by_numbers.get(&numbers(&work.student.id)).filter(|it| it.len() == 1);
        named.chain(numbered.map(|it| it[0])).find(|&it| !self.given.contains(self.ids.all[it]))
    }
}
