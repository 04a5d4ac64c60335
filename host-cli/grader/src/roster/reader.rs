//! Follows the paths on a command line down to each student's files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Error, Result, ensure};
use tumble_levels::wording::{count, quote};

use super::arguments::{self, Told, ask};
use super::contents::{file_name, files, is_document, is_program, is_work, stem};
use super::ids::{is_bare, numbers};
use super::rule::{Holds, has_number, holds, is_one_students, numbers_of};
use super::scratch::Scratch;
use super::sites::take_students;
use super::submission::Submission;
use crate::archive::{UnpackError, has_archive_extension, is_archive, is_clutter};

/// How deep a class's sections may lie, so that an archive that holds itself ends.
const MOST_LEVELS: usize = 12;

/// The submissions that some paths stand for. What had to be unpacked goes when this is dropped.
pub struct Class {
    /// One for each student.
    pub submissions: Vec<Submission>,
    /// A sentence on each class that was found, and on what in it is nobody's.
    pub understood: Vec<String>,
    scratch: Scratch,
    /// A path is read once, however often it is given, and first as the user has said.
    seen: HashSet<PathBuf>,
}

impl Class {
    /// Each argument is a student's work, a site's download or a file of one, or a folder or an
    /// archive of students' work. With `is_one_student`, a lone one is the first of these.
    ///
    /// # Errors
    ///
    /// If a path cannot be read, or it is not clear who the students are.
    pub fn open(arguments: &[PathBuf], is_one_student: bool) -> Result<Self> {
        let (submissions, understood, seen) = Default::default();
        let mut class = Self { scratch: Scratch::new()?, submissions, understood, seen };
        let (mut singles, mut classes, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for argument in arguments.iter().filter(|it| !is_clutter(it)) {
            let (path, told) = arguments::parse(argument);
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
            match told {
                Told::Nothing if !is_one_student || arguments.len() > 1 => others.push(path),
                _ if !class.seen.insert(absolute(&path)?) => {}
                Told::Nothing | Told::OneStudent => singles.push(path),
                Told::Class => classes.push(path),
                Told::Id(id) => {
                    let student = Submission::new(&id, vec![(path, String::new())]);
                    class.submissions.push(Submission { is_id_exact: true, ..student });
                }
            }
        }
        for path in &classes {
            class.read_class(path, None, 0, true)?;
        }
        let mut inner_ids = HashMap::new();
        for path in class.take_uploads(others, "the files given") {
            let is_lone = arguments.len() == 1;
            // What a student hands in must not speak for anyone else.
            match holds(&class.listing(&path, 0)?) {
                Holds::Download if is_lone || !is_one_students(&path) => {
                    class.read_class(&path, Some(&path), 0, true)?;
                }
                Holds::Class if !has_number(&path) || (is_lone && !is_one_students(&path)) => {
                    class.read_class(&path, Some(&path), 0, true)?;
                }
                Holds::Student(Some(inner))
                    if !has_number(&path)
                        && (is_lone || is_archive(&path) && has_archive_extension(&inner)) =>
                {
                    let id = if is_program(&inner) { stem(&inner) } else { file_name(&inner) };
                    inner_ids.insert(path.clone(), id);
                    singles.push(path);
                }
                Holds::Student(_) => singles.push(path),
                Holds::Unclear if !is_lone => singles.push(path),
                _ => return Err(class_or_student(&path)),
            }
        }
        class.submissions.extend(given_students(&singles, &inner_ids));
        for submission in &mut class.submissions {
            submission.path = class.scratch.gather(&submission.files)?;
        }
        Ok(class)
    }

    /// The temporary folder with what was unpacked, which no submission may read.
    #[must_use]
    pub fn scratch(&self) -> &Path {
        self.scratch.root.path()
    }

    /// The files under a path. An archive is unpacked only if it has further archives in it, and
    /// those only while one of them wraps all the programs.
    fn listing(&mut self, path: &Path, level: usize) -> Result<Vec<PathBuf>> {
        let listed = files(path);
        if level == MOST_LEVELS || !listed.iter().any(|it| has_archive_extension(it)) {
            return Ok(listed);
        }
        let folder = match self.scratch.open(path) {
            Ok(folder) => folder,
            Err(UnpackError::Io(error)) => return Err(error),
            // If it is one student's, the build will say what is wrong with it.
            Err(_) => return Ok(listed),
        };
        let mut listed = files(&folder);
        let programs = listed.iter().filter(|file| is_program(file));
        let tops: HashSet<PathBuf> = programs.map(|file| file.iter().take(1).collect()).collect();
        if let Some(top) = tops.iter().find(|top| tops.len() == 1 && folder.join(top).exists()) {
            listed.retain(|file| !file.starts_with(top));
            listed
                .extend(self.listing(&folder.join(top), level + 1)?.iter().map(|it| top.join(it)));
        }
        Ok(listed)
    }

    /// Adds the students whom a site has named, and gives back the other paths.
    fn take_uploads(&mut self, mut paths: Vec<PathBuf>, place: &str) -> Vec<PathBuf> {
        paths.retain(|path| absolute(path).is_ok_and(|path| self.seen.insert(path)));
        while let Some((site, students)) = take_students(&mut paths) {
            let many = count(students.len(), "student");
            self.understood.push(format!("{place}: a download from {site}, with {many}"));
            self.submissions.extend(students);
        }
        paths
    }

    /// `given` is the argument that may yet be in doubt, unless the user has said that it is a class.
    /// In the whole class, though not in a section, an only entry is a wrapper and no student.
    fn read_class(
        &mut self,
        path: &Path,
        given: Option<&Path>,
        level: usize,
        is_whole: bool,
    ) -> Result<()> {
        let (place, before) = (stem(path), self.submissions.len());
        ensure!(level < MOST_LEVELS, "{place} lies too deep in other folders and archives");
        let entries = self.scratch.entries(path)?;
        let mut entries = self.take_uploads(entries, &place);
        entries.retain(|entry| !file_name(entry).starts_with('.'));
        let is_download = self.submissions.len() > before;
        let is_wrapper =
            is_whole && !is_download && entries.iter().filter(|it| is_work(it)).count() == 1;
        let (mut named, mut left_out) = (Vec::new(), Vec::new());
        for entry in entries {
            let is_numbered = has_number(&entry) && (!is_download || is_work(&entry));
            let is_section = match holds(&self.listing(&entry, 0)?) {
                _ if entry.is_file() && !is_archive(&entry) => false,
                Holds::Student(inner) => inner.is_some() && !is_numbered && given.is_some(),
                _ if is_wrapper && is_work(&entry) => true,
                Holds::Download if !is_one_students(&entry) => true,
                Holds::Class if !is_numbered => true,
                Holds::Unclear if is_numbered => false,
                _ => given.map_or(Ok(false), |given| Err(class_or_student(given)))?,
            };
            if is_section {
                self.read_class(&entry, given, level + 1, is_wrapper)?;
            } else if is_numbered || (given.is_none() && !is_document(&entry)) {
                named.push(entry);
            } else if let Some(given) = given
                && files(&entry).iter().any(|file| is_program(file))
            {
                return Err(class_or_student(given));
            } else {
                left_out.push(quote(&file_name(&entry)));
            }
        }
        let students = named_by_path(&named);
        let distinct: HashSet<_> = students.iter().map(|it| numbers(&it.student.id)).collect();
        if let Some(given) = given.filter(|_| distinct.len() < students.len()) {
            return Err(class_or_student(given));
        }
        if !students.is_empty() {
            let many = count(students.len(), "student");
            self.understood.push(format!("{place}: {many}, each named by their file or folder"));
        }
        if !left_out.is_empty() {
            self.understood.push(format!("{place}: left out as nobody's: {}", left_out.join(", ")));
        }
        self.submissions.extend(students);
        Ok(())
    }
}

fn class_or_student(path: &Path) -> Error {
    let shown = path.components().as_path().display();
    let class = ("for a class, with a row for each thing in it", format!("{shown}/*"));
    let question = format!("{shown} is a class or one student");
    ask(&question, path, [class, ("for one student", format!("{shown}/."))])
}

/// The students whose own paths are on the command line. A download of one student's work, such as
/// `late.zip` with `b2203.zip` in it, has their id inside.
fn given_students(paths: &[PathBuf], inner_ids: &HashMap<PathBuf, String>) -> Vec<Submission> {
    let mut submissions = named_by_path(paths);
    let (mut neighbours, mut namesakes) = (HashMap::new(), HashMap::new());
    for Submission { student, files, .. } in &submissions {
        *neighbours.entry(files[0].0.with_file_name("")).or_insert(0) += 1;
        *namesakes.entry(student.id.clone()).or_insert(0) += 1;
    }
    for Submission { student, files, .. } in
        submissions.iter_mut().filter(|it| !is_bare(&it.student.id))
    {
        let path = files[0].0.components().as_path();
        if !has_number(path) && neighbours[&path.with_file_name("")] == 1 {
            student.origin.path = absolute(path).ok();
        }
        if let Some(id) = inner_ids.get(path) {
            student.id.clone_from(id);
        } else if namesakes[&student.id] > 1 {
            student.id = path.display().to_string();
        }
        student.name.clone_from(&student.id);
    }
    submissions
}

/// In one folder, paths with the same name or the same numbers are one student's, if only one is a
/// program or one is the bare id: `2201.zip`, `2201 (1).zip` and `2201_report.pdf`.
fn named_by_path(paths: &[PathBuf]) -> Vec<Submission> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
    for path in paths {
        let key = if has_number(path) { numbers_of(path) } else { vec![stem(path)] };
        let place = *places.entry((path.parent(), key)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push((path.clone(), file_name(path)));
    }
    let mut students = Vec::new();
    for files in groups {
        let works: Vec<_> = files.iter().filter(|it| files.len() > 1 && is_work(&it.0)).collect();
        let bare = files.iter().find(|it| is_bare(&stem(&it.0)));
        if bare.is_some() || works.len() < 2 {
            let id = stem(&bare.or(works.first().copied()).unwrap_or(&files[0]).0);
            students.push(Submission::new(&id, files));
        } else {
            students.extend(files.into_iter().map(|it| Submission::new(&stem(&it.0), vec![it])));
        }
    }
    students
}
