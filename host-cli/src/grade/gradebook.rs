//! Fills one column in a copy of a course site's own export.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tumble_grader::Student;
use tumble_levels::wording::{count, quote};

use super::ids::{Ids, Matched, match_rows, warn};
use super::sheet::{Sheet, filled, simplified};
use super::table::decimal;
use super::worksheet;
use crate::console;

/// What Canvas has in the cell of a student who need not do the assignment, and who cannot see it.
const EXCUSED: &str = "EX";
const NOT_ASSIGNED: &str = "N/A";

pub struct Gradebook {
    sheet: Sheet,
    column: usize,
    matched: Matched,
    maximum: Option<f64>,
    /// The filled copy: `export.csv` gives `export-filled.csv`.
    pub copy: PathBuf,
}

impl Gradebook {
    /// `ids` are those of `class`.
    pub fn read(path: &Path, title: &str, class: &[Student], ids: &Ids<'_>) -> Result<Self> {
        let sheet = Sheet::read(path, |heading| closeness(heading, title).is_some())?;
        sheet.ensure_can_be_saved()?;
        let column = find_column(&sheet, title)?;
        // Only Moodle begins each row with a word and a number.
        let (matched, maximum) = if sheet.shared_prefix(0).is_some() {
            (
                worksheet::match_rows(&sheet, column, class, ids)?,
                worksheet::maximum(&sheet, column)?,
            )
        } else {
            (match_rows(&sheet, column, ids)?, None)
        };

        let (file, with_row) = (sheet.name(), matched.students.iter().flatten());
        let with_row: HashSet<_> = with_row.map(|&student| ids.all[student]).collect();
        let missing = ids.all.iter().copied().filter(|id| !with_row.contains(id));
        warn(&format!("{file} has no row for these submissions"), missing);
        let rows = sheet.column(matched.column).zip(&matched.students);
        let absent = rows.filter(|(id, student)| student.is_none() && !id.is_empty());
        let opening =
            format!("{file}: these have no submission, and their rows are left as they are");
        warn(&opening, absent.map(|(id, _)| id));

        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push("-filled.");
        name.push(path.extension().unwrap_or("csv".as_ref()));
        Ok(Self { sheet, column, matched, maximum, copy: path.with_file_name(name) })
    }

    /// `marks` has one for each student. A student without one keeps what their cell had, and so
    /// does one whose mark the site would not take.
    pub fn filled(&self, marks: &[Option<f64>], decimal_comma: bool) -> Vec<u8> {
        let Self { sheet, column, matched, maximum, copy } = self;
        let has_commas = decimal_comma || sheet.has_decimal_commas();
        let (mut values, mut excused, mut unassigned, mut too_high) =
            (vec![], vec![], vec![], vec![]);
        for (row, (id, cell)) in sheet.column(matched.column).zip(sheet.column(*column)).enumerate()
        {
            match matched.students[row].and_then(|student| marks[student]) {
                None => {}
                Some(_) if cell.eq_ignore_ascii_case(EXCUSED) => excused.push(id),
                Some(_) if cell == NOT_ASSIGNED => unassigned.push(id),
                Some(mark) if maximum.is_some_and(|most| mark > most) => {
                    too_high.push(format!("{id} ({mark})"));
                }
                Some(mark) => values.push((row, decimal(mark, has_commas))),
            }
        }
        warn("these are excused, and stay so", excused);
        warn("the site takes no mark for these, whose cells stay N/A", unassigned);
        let opening = format!(
            "Moodle would skip a mark above the maximum of {}, so these cells are left as they \
             were; raise the maximum, or give an override",
            maximum.unwrap_or_default()
        );
        warn(&opening, too_high);
        let [title, id] = [*column, matched.column].map(|it| quote(&sheet.header[it].text));
        let many = count(values.len(), "mark");
        console::note(format!("{}: {many} in {title}, matched by {id}", copy.display()));
        sheet.with_column(*column, &values)
    }
}

/// How well a heading fits a title, 0 being the best. A site adds its own brackets to a title, which
/// may have some too: `Lab (part 1) (501)`.
fn closeness(heading: &str, title: &str) -> Option<usize> {
    let cuts = heading.rmatch_indices(['(', '[', '（']).map(|(at, _)| heading[..at].trim_end());
    let mut starts = [heading].into_iter().chain(cuts);
    let wanted = Some(simplified(title)).filter(|it| !it.is_empty())?;
    let exact = starts.clone().position(|start| start == title);
    exact.or_else(|| Some(usize::MAX / 2 + starts.position(|start| simplified(start) == wanted)?))
}

fn find_column(sheet: &Sheet, title: &str) -> Result<usize> {
    let fits: Vec<_> = sheet.header.iter().map(|cell| closeness(&cell.text, title)).collect();
    let best = fits.iter().flatten().min();
    let columns = (0..fits.len()).filter(|&it| best.is_some() && fits[it].as_ref() == best);
    let (file, title) = (sheet.name(), quote(title));
    match columns.collect::<Vec<_>>()[..] {
        [column] => Ok(column),
        [] => {
            let all: Vec<_> = filled(&sheet.header).map(|cell| quote(&cell.text)).collect();
            bail!("{file} has no column {title}; it has {}", all.join(", "))
        }
        ref several => {
            let all: Vec<_> = several.iter().map(|&it| quote(&sheet.header[it].text)).collect();
            bail!("{file} has several columns like {title}: {}", all.join(", "))
        }
    }
}
