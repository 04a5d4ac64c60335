//! Locks a folder of results, and reads what is in it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tumble_judge::suite::Game;
use tumble_levels::wording::shown;

use super::adjustments::{self, Changes};
use super::record::{self, Header, Record};
use super::sealed;

/// Keeps other runs out until the file is dropped. The system lets go of it even after a kill.
pub fn lock(folder: &Path) -> Result<Option<File>> {
    let name = folder.display();
    ensure!(folder.is_dir(), "there is no folder {name}");
    // Windows and network drives lock only files.
    let stand_in = std::iter::once_with(|| File::create(folder.join(".tumble-lock")));
    for file in [File::open(folder)].into_iter().chain(stand_in).flatten() {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => {
                bail!("{name} is in use by another run of tumble; wait for that one to end")
            }
            Err(TryLockError::Error(_)) => {}
        }
    }
    Ok(None)
}

#[derive(Default)]
pub struct Content {
    /// By the student's id, with the one that counts first.
    pub records: BTreeMap<String, Vec<Record>>,
    /// The earliest first.
    pub adjustments: Vec<Changes>,
}

pub fn read(folder: &Path, game: Game, mut warn: impl FnMut(String)) -> Result<Content> {
    let mut content = Content::default();
    // Folders within count too, as `cp -r` leaves them.
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path();
        let (file, name) = (path.display(), path.file_name().unwrap_or_default().to_string_lossy());
        let is_a = |extension| name.ends_with(extension) && !name.starts_with('.');
        if is_a(adjustments::EXTENSION) {
            // To pass over this one would change marks.
            content.adjustments.push(sealed::first_line(&path)?.with_context(|| {
                format!("{file} is damaged; delete it, and give its sheet to --adjust again")
            })?);
        } else if is_a(record::EXTENSION) {
            let Some(header) = sealed::first_line::<Header>(&path)? else {
                warn(format!(
                    "{file} is damaged, and is passed over; delete it, and give that submission again"
                ));
                continue;
            };
            ensure!(header.game == game, "{file} is a result of the other game");
            content
                .records
                .entry(header.student.id.clone())
                .or_default()
                .push(Record { path, header });
        }
    }
    content.adjustments.sort_by_key(|changes| changes.time);
    for (id, records) in &mut content.records {
        records.sort_by_key(|record| Reverse(record.header.time));
        // One machine may have run a student's first work after another had replaced it.
        let is_outdated =
            |it: &Record| records.iter().any(|other| other.header.outdates(&it.header));
        let latest = records.iter().position(|it| !is_outdated(it)).unwrap_or(0);
        records[..=latest].rotate_right(1);
        let Header { submission, replaces, .. } = &records[0].header;
        let mut others = records.iter().map(|record| record.header.submission);
        if others.any(|other| other != *submission && !replaces.contains(&other)) {
            let id = shown(id);
            warn(format!(
                "separate runs stored different submissions for {id}; the later run's counts"
            ));
        }
    }
    Ok(content)
}
