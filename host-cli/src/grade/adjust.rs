//! What people entered for each student: the stored adjustments, and over them those of `--adjust`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use tumble_grader::{Cells, Results, Student};
use tumble_judge::suite::Suite;
use tumble_judge::{Adjustment, Marks};
use tumble_levels::wording::{quote, shown};

use super::columns::{self, Column};
use super::ids::{Ids, one_each, warn};
use super::sheet::{Cell, Sheet, filled};
use super::table::from_text;

#[derive(Default)]
pub struct Adjustments {
    /// By the id. A row that matches nobody yet is here too, since its work may come late.
    cells: BTreeMap<String, Cells>,
    stored: BTreeMap<String, Cells>,
    /// One for each student, or none if there is neither a sheet nor a stored one.
    class: Vec<Adjustment>,
    /// The students whose `score` in the sheet is not the one that they earned.
    edited: Vec<String>,
}

impl Adjustments {
    pub fn gather(
        sheet: Option<&Path>,
        results: &Results<'_>,
        suite: &Suite,
        ids: &Ids<'_>,
    ) -> Result<Self> {
        let mut all = Self::default();
        for (id, cells) in results.adjustments() {
            all.enter(ids.find(id).map_or(id, |student| ids.all[student]), cells.clone());
        }
        all.stored = all.cells.clone();
        if let Some(path) = sheet {
            all.read(path, suite, ids)?;
        } else if all.cells.is_empty() {
            return Ok(all);
        }
        let (known, mut unknown) = (Column::all(suite), BTreeSet::new());
        for id in &ids.all {
            let mut adjustment = Adjustment::default();
            for (name, text) in all.cells.get(*id).into_iter().flatten() {
                let Some(column) = known.iter().find(|it| it.name() == name) else {
                    unknown.insert(&**name);
                    continue;
                };
                column.enter(text, &mut adjustment).with_context(|| {
                    format!(
                        "what is stored for {} no longer fits; correct it with --adjust",
                        quote(id)
                    )
                })?;
            }
            all.class.push(adjustment);
        }
        warn("the suite no longer has these items, so their stored points do not count", unknown);
        if all.class.iter().any(|it| !it.points.is_empty()) {
            let unmarked = ids.all.iter().zip(&all.class).filter(|it| it.1.points.is_empty());
            warn("these have no manual points", unmarked.map(|it| *it.0));
        }
        Ok(all)
    }

    fn enter(&mut self, id: &str, new: Cells) {
        let cells = self.cells.entry(id.to_owned()).or_default();
        cells.extend(new);
        cells.retain(|_, text| !text.is_empty());
    }

    /// Each cell of the sheet counts, an empty one too. What it has no cell for stays as stored.
    fn read(&mut self, path: &Path, suite: &Suite, ids: &Ids<'_>) -> Result<()> {
        let sheet = Sheet::read(path, |heading| Column::Id.is_headed(heading))?;
        let (name, columns) = (sheet.name(), columns::of(&sheet, suite)?);
        let id_column = columns.iter().position(|it| *it == Some(Column::Id)).unwrap_or_default();
        let found: Vec<_> = sheet.column(id_column).map(|id| ids.in_cell(id)).collect();
        let students = one_each(&sheet, id_column, &found, ids)?;
        let (mut has_row, mut strangers) = (vec![false; ids.all.len()], Vec::new());
        for ((row, id), student) in sheet.rows.iter().zip(sheet.column(id_column)).zip(students) {
            let cells = read_row(&columns, row);
            if let Some(student) = student {
                has_row[student] = true;
                self.enter(ids.all[student], cells.map_err(|(cell, why)| sheet.blame(cell, why))?);
            } else if id.is_empty() {
                strangers.push("a row with no id");
            } else {
                strangers.push(id);
                self.enter(id, cells.unwrap_or_default());
            }
        }
        strangers.dedup();
        warn(&format!("{name}: these ids match nobody"), strangers);

        let (mut emptied, mut kept) = (Vec::new(), Vec::new());
        for (id, has_row) in ids.all.iter().zip(has_row) {
            let stored = self.stored.get(*id).into_iter().flatten();
            for (column, text) in stored.filter(|(column, _)| *column != Column::Score.name()) {
                if !self.cells[*id].contains_key(column) {
                    emptied.push(format!("{id}'s {column} ({})", shown(text)));
                } else if !has_row || columns.iter().flatten().all(|it| it.name() != column) {
                    kept.push(*id);
                }
            }
        }
        kept.dedup();
        warn(&format!("{name} has empty cells that take back"), emptied);
        warn(&format!("{name} has no cells for some earlier entries, which still count, of"), kept);
        Ok(())
    }

    pub fn warn_of_late_work(&self, students: &[Student]) {
        let late = students
            .iter()
            .zip(&self.class)
            .filter(|(it, given)| it.is_late && given.late_days == 0);
        warn("the site marks these as late, and they have no late days", late.map(|it| &*it.0.id));
    }

    /// Adjusts a student's marks. Gives their cells, and their score or the override in its place.
    pub fn apply(&mut self, student: usize, marks: &mut Marks<'_>) -> (Cells, Option<f64>) {
        let Some(adjustment) = self.class.get(student) else { return (Cells::new(), marks.score) };
        marks.adjust(adjustment);
        let cells = self.cells.entry(marks.id.to_owned()).or_default();
        if adjustment.disputes(marks.score) {
            self.edited.push(marks.id.to_owned());
        } else {
            // A score that was only copied must not hold its student after the next regrade.
            cells.remove(Column::Score.name());
        }
        (cells.clone(), adjustment.override_score.or(marks.score))
    }

    /// The cells that differ from the stored ones, by the id.
    pub fn into_changes(mut self) -> BTreeMap<String, Cells> {
        warn(
            "a mark is changed in the column `override`; these have another `score` in the sheet \
             than they earned, and no final mark",
            &self.edited,
        );
        for (id, cells) in &mut self.cells {
            for (column, old) in self.stored.remove(id).unwrap_or_default() {
                if *cells.entry(column.clone()).or_default() == old {
                    cells.remove(&column);
                }
            }
        }
        self.cells.retain(|_, cells| !cells.is_empty());
        self.cells
    }
}

/// The error has only the cell, since finding its line takes a pass over the sheet.
fn read_row<'r>(
    columns: &[Option<Column<'_>>],
    row: &'r [Cell],
) -> Result<Cells, (&'r Cell, String)> {
    if let Some(extra) = filled(row.get(columns.len()..).unwrap_or_default()).next() {
        let cause = "this cell has no heading; put quotes around a cell that has a comma in it";
        return Err((extra, cause.to_owned()));
    }
    // An edited score ends with the sheet that had it.
    let mut cells = Cells::from([(Column::Score.name().to_owned(), String::new())]);
    for (index, column) in columns.iter().enumerate() {
        let Some(column) = column.filter(|&it| it != Column::Id) else { continue };
        let text = row.get(index).filter(|cell| !cell.text.is_empty()).map(|cell| {
            let entered = column.enter(&from_text(&cell.text), &mut Adjustment::default());
            entered.map_err(|cause| (cell, cause.to_string()))
        });
        cells.insert(column.name().to_owned(), text.transpose()?.unwrap_or_default());
    }
    Ok(cells)
}
