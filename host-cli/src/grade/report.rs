//! Writes the marks to each of their destinations.

use anyhow::{Result, ensure};
use tumble_grader::{Cells, Student};
use tumble_judge::{Letter, Marks, Summary};
use tumble_levels::wording::count;

use super::destinations::Destinations;
use super::gradebook::Gradebook;
use super::gradescope::Gradescope;
use super::ids::Ids;
use super::names::file_stems;
use super::table::{Row, Table};
use crate::console;
use crate::output::{Kind, Output, Writer};

/// How `--csv` begins.
const TABLE: Kind = Kind::Opening(&["submission,score,max_score", "submission;score;max_score"]);

#[derive(Default)]
struct Files {
    csv: Option<Output>,
    sheet: Option<Output>,
    gradebook: Option<(Gradebook, Output)>,
    /// One for each student, or none.
    letters: Vec<Output>,
    gradescope: Option<Gradescope>,
}

/// Takes each student's marks in turn, so that only one student's cases are in memory at a time.
pub struct Report<'a> {
    to: &'a Destinations,
    files: Files,
    table: Table<'a>,
    summary: Summary,
    is_of_one_case: bool,
    /// Every destination is tried, so that one which fails costs none of the others.
    first_failure: Option<anyhow::Error>,
}

impl<'a> Report<'a> {
    /// Refuses now whatever could not be written at the end.
    pub fn claim(
        to: &'a Destinations,
        mut writer: Writer,
        gradescope: Option<Gradescope>,
        table: Table<'a>,
        students: &[Student],
        ids: &Ids<'_>,
    ) -> Result<Self> {
        ensure!(
            gradescope.is_none() || students.len() == 1,
            "--gradescope takes one submission, and there are {}",
            students.len()
        );
        let mut files = Files { gradescope, ..Files::default() };
        files.csv = to.csv.as_ref().map(|it| writer.claim(it, TABLE)).transpose()?;
        files.sheet = to.sheet.as_ref().map(|it| writer.claim(it, Kind::Form)).transpose()?;
        if let Some((path, column)) = to.gradebook.as_ref().zip(to.column.as_ref()) {
            let book = Gradebook::read(path, column, students, ids)?;
            let copy = writer.claim(&book.copy, Kind::Report)?;
            files.gradebook = Some((book, copy));
        }
        if let Some(folder) = &to.feedback {
            for stem in file_stems(students.iter()) {
                files.letters.push(writer.claim(&folder.join(stem + ".txt"), Kind::Report)?);
            }
        }
        let summary = Summary::default();
        Ok(Self { to, files, table, summary, is_of_one_case: false, first_failure: None })
    }

    /// Refuses to put the marks of one case where those of the whole suite are.
    pub fn limit_to_one_case(&mut self, students: &[Student]) -> Result<()> {
        self.is_of_one_case = true;
        let class: Vec<_> = students.iter().map(|it| self.naming(&it.id)).collect();
        for file in self.files.letters.iter().chain(&self.files.csv) {
            ensure!(
                !file.would_displace(&class),
                "{} has more than this one case, so it is not replaced; choose another name",
                file.path.display()
            );
        }
        Ok(())
    }

    /// After Ctrl-C, a part of the class must not replace the files of an earlier, whole run.
    pub fn write_no_files(&mut self) {
        self.files = Files::default();
    }

    fn naming(&self, id: &str) -> String {
        format!("{:?} {id:?}", self.table.suite.game)
    }

    /// What a file would lose with a student's row: the student, their mark, and each adjustment.
    fn covered(&self, row: &Row, mark: Option<f64>) -> Vec<String> {
        let student = self.naming(&row.id);
        let mark = mark.filter(|_| !self.is_of_one_case).map(|_| format!("{student} has a mark"));
        let cells = row.cells.iter().map(|cell| format!("{student} {cell:?}"));
        cells.chain(mark).chain([student.clone()]).collect()
    }

    /// `student` is the index in the class that the files were claimed for.
    pub fn add(&mut self, student: usize, marks: &Marks<'_>, cells: Cells) {
        if self.to.json {
            let opening = if self.table.rows.is_empty() { '[' } else { ',' };
            let json = serde_json::to_string(marks).map_err(anyhow::Error::from);
            self.attempt(json.and_then(|json| console::print(format_args!("{opening}{json}"))));
        }
        self.table.add(marks, cells);
        self.summary.add(marks);
        // Without a mark there is nothing to tell, but an earlier letter must not stand.
        let mark = marks.final_mark.or(marks.score);
        if let Some(file) = self.files.letters.get(student)
            && (mark.is_some() || file.path.exists())
        {
            let covers = self.covered(&self.table.rows[student], mark);
            self.attempt(file.write(Letter(marks).to_string(), &covers));
        }
        if let Some(gradescope) = &self.files.gradescope {
            self.attempt(gradescope.write(marks, self.to.visibility.as_deref()));
        }
    }

    /// Writes what speaks of the whole class.
    pub fn finish(mut self) -> Result<Table<'a>> {
        self.attempt(console::print(self.ending()));
        let Files { csv, sheet, gradebook, .. } = std::mem::take(&mut self.files);
        let covers = |mark: fn(&Row) -> Option<f64>| -> Vec<_> {
            self.table.rows.iter().flat_map(|row| self.covered(row, mark(row))).collect()
        };
        let mut written = Vec::new();
        if let Some(file) = csv {
            written.push(self.table.csv().and_then(|it| file.write(it, &covers(|row| row.score))));
        }
        if let Some(file) = sheet {
            written.push(self.table.sheet().and_then(|it| file.write(it, &covers(|_| None))));
        }
        if let Some((book, file)) = &gradebook {
            let marks: Vec<_> = self.table.rows.iter().map(|row| row.settled).collect();
            let mut covers = covers(|row| row.settled);
            covers.extend(self.to.column.clone());
            written.push(file.write(book.filled(&marks, self.to.decimal_comma), &covers));
        }
        let held = self.table.rows.iter().filter(|row| row.review.is_some()).count();
        if held > 0 && self.to.gradescope.is_none() {
            let cells =
                if gradebook.is_some() { ", and left as before in the gradebook" } else { "" };
            console::note(format!(
                "{} held for review{cells}; to settle one, give --adjust an override for it \
                 (--sheet FILE writes the sheet)",
                count(held, "submission")
            ));
        }
        self.first_failure.map_or_else(|| written.into_iter().collect(), Err).map(|()| self.table)
    }

    fn ending(&self) -> String {
        if self.to.json {
            return if self.table.rows.is_empty() { "[]\n" } else { "]\n" }.to_owned();
        }
        let summary =
            if self.table.rows.len() > 1 { self.summary.to_string() } else { String::new() };
        let mut parts = vec![self.table.terminal(), summary, self.table.reasons()];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn attempt(&mut self, written: Result<()>) {
        self.first_failure = self.first_failure.take().or(written.err());
    }
}
