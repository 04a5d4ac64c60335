//! Unpacks an archive from a stranger into a folder, a piece at a time and within limits.
//!
//! Only plain files and folders are ever made. With no link on disk to follow, a name that has no
//! `..` in it cannot lead out of the folder.

mod formats;
mod target;

use std::fs;
use std::path::Path;

use crate::paths::has_extension;
pub use target::{Allowance, UnpackError, create, is_clutter, is_executable};
use target::{Target, unreadable};

/// A `.jar` or a `.docx` is a zip as well, but nobody packs their work in one.
const EXTENSIONS: [&str; 13] =
    ["zip", "zipx", "7z", "rar", "tar", "gz", "tgz", "bz2", "tbz", "tbz2", "xz", "txz", "zst"];

pub fn has_archive_extension(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// Whether this is a file with an archive's extension, or with none and an archive's first bytes.
pub fn is_archive(path: &Path) -> bool {
    path.is_file()
        && (has_archive_extension(path)
            || (path.extension().is_none() && formats::has_signature(path)))
}

/// Unpacks one archive, without its clutter, into a folder that is empty or not there yet.
///
/// Its first bytes tell its format, whatever its name says. An archive inside it stays packed.
pub fn unpack(archive: &Path, into: &Path, allowance: &mut Allowance) -> Result<(), UnpackError> {
    let mut target = Target::new(into, allowance)?;
    formats::read(archive, &mut target)?;
    target.copy_linked_files()
}

/// Copies a folder's contents, or a single file, as [`unpack`] would from an archive.
///
/// A link is followed only to a file in the same folder, since another might be an expected answer.
pub fn copy(from: &Path, into: &Path, allowance: &mut Allowance) -> Result<(), UnpackError> {
    let mut target = Target::new(into, allowance)?;
    if !from.is_dir() {
        return target.copy_file(from, Path::new(from.file_name().unwrap_or_default()));
    }
    let root = fs::canonicalize(from).map_err(|error| unreadable(from, error))?;
    let walk = walkdir::WalkDir::new(&root).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_clutter(entry.path())) {
        let entry = entry.map_err(|error| unreadable(from, error))?;
        let path = entry.path().strip_prefix(&root).unwrap_or(entry.path());
        let leads_to_file = || {
            fs::canonicalize(entry.path()).is_ok_and(|end| end.starts_with(&root) && end.is_file())
        };
        if entry.file_type().is_dir() {
            target.make_folder(path)?;
        } else if entry.file_type().is_file() || leads_to_file() {
            target.copy_file(entry.path(), path)?;
        } else {
            target.leave_out(path.display().to_string())?;
        }
    }
    Ok(())
}
