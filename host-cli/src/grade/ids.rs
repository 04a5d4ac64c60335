//! Finds the column of a sheet that has the students' ids.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
pub use tumble_grader::Ids;
use tumble_levels::wording::{quote, shown};

use super::sheet::Sheet;

/// A column, and the student whom it names in each of the sheet's rows.
pub struct Matched {
    pub column: usize,
    pub students: Vec<Option<usize>>,
}

/// Sites title that column in the course's language, so it is the one that has the most students.
/// Of equals, it is the one that repeats itself least, as a column of marks or of sections does.
pub fn match_rows(sheet: &Sheet, marks: usize, ids: &Ids<'_>) -> Result<Matched> {
    let mut columns = Vec::new();
    let may_have_ids = |&it: &usize| it != marks && !is_assignment(&sheet.header[it].text);
    for column in (0..sheet.header.len()).filter(may_have_ids) {
        let prefix = sheet.shared_prefix(column).filter(|_| column == 0).unwrap_or_default();
        let find = |cell: &str| Some(ids.in_cell(cell)).filter(|it| !it.is_empty());
        let find = |cell: &str| find(cell).or_else(|| find(cell.strip_prefix(prefix)?));
        let found: Vec<_> = sheet.column(column).map(|it| find(it).unwrap_or_default()).collect();
        let students = found.iter().flatten().collect::<HashSet<_>>().len();
        let cells: Vec<_> = sheet.column(column).filter(|cell| !cell.is_empty()).collect();
        let repeats = cells.len() - cells.iter().collect::<HashSet<_>>().len();
        columns.extend((students > 0).then_some(((Reverse(students), repeats), column, found)));
    }
    columns.sort_by_key(|(rank, ..)| *rank);
    let (file, mut columns) = (sheet.name(), columns.into_iter());
    let Some((rank, column, found)) = columns.next() else {
        let example = quote(ids.all.first().unwrap_or(&""));
        bail!("no column of {file} has any of the students' ids, such as {example}");
    };
    if let Some((_, rival, _)) = columns.find(|other| other.0 == rank && other.2 != found) {
        let both = [column, rival].map(|it| quote(&sheet.header[it].text)).join(" and ");
        bail!("{file}: {both} both have the students' ids, in different rows; delete one");
    }
    Ok(Matched { column, students: one_each(sheet, column, &found, ids)? })
}

/// The student of each row, given all whom its id fits. No row may fit two, and no two rows one.
pub fn one_each(
    sheet: &Sheet,
    column: usize,
    found: &[Vec<usize>],
    ids: &Ids<'_>,
) -> Result<Vec<Option<usize>>> {
    let mut first_cells = HashMap::new();
    for (row, students) in sheet.rows.iter().zip(found).filter(|it| !it.1.is_empty()) {
        let cell = &row[column];
        if students.len() > 1 {
            let all = listed(students.iter().map(|&student| ids.all[student]));
            return Err(sheet.blame(cell, format!("this id fits several students: {all}")));
        } else if let Some(first) = first_cells.insert(students[0], cell) {
            let line = sheet.place(first).line;
            return Err(sheet.blame(cell, format!("this student is also on line {line}")));
        }
    }
    Ok(found.iter().map(|it| it.first().copied()).collect())
}

/// Canvas ends an assignment's heading with `(501)`, and Blackboard with `|501`.
fn is_assignment(heading: &str) -> bool {
    let number = heading.trim_end_matches(')').rsplit_once(['(', '|']);
    number.is_some_and(|(_, number)| number.parse::<u64>().is_ok())
}

/// Every one of the ids, for a message.
pub fn listed(ids: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    ids.into_iter().map(|id| shown(id.as_ref())).collect::<Vec<_>>().join(", ")
}

/// Warns of a list, unless it is empty.
pub fn warn(opening: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
    let list = listed(items);
    if !list.is_empty() {
        crate::console::warning(format!("{opening}: {list}"));
    }
}
