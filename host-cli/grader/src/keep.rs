//! Keeps a submission's unpacked sources, and what each case wrote, for a person or another tool.
//!
//! Nothing is ever deleted or overwritten here, because a grader may have edited what was kept.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use tumble_judge::suite::Case;
use tumble_levels::wording::count;

use crate::digest::Digest;
use crate::files::Files;
use crate::paths::real_path;
use crate::process::Transcript;

/// The file by which we know a folder that we have filled before.
const MARKER: &str = ".tumble-keep";

/// One submission's folder.
pub struct Keep<'a> {
    root: &'a Path,
    /// The new names of the earlier folders that had other files.
    set_aside: Mutex<Vec<PathBuf>>,
}

impl<'a> Keep<'a> {
    /// Fails unless the folder is ours to fill.
    pub fn new(root: &'a Path, submission: &Path) -> Result<Self> {
        let name = root.display();
        let is_empty = || fs::read_dir(root).is_ok_and(|mut entries| entries.next().is_none());
        ensure!(
            !root.exists() || root.join(MARKER).exists() || is_empty(),
            "cannot keep files in {name}, which is there already and was not made by tumble"
        );
        // A later run would take the kept sources for part of the submission.
        let is_inside =
            real_path(root).zip(real_path(submission)).is_some_and(|it| it.0.starts_with(it.1));
        ensure!(!is_inside, "cannot keep files in {name}, which is inside the submission");
        Ok(Self { root, set_aside: Mutex::default() })
    }

    /// Writes the files as they were handed in to `source`.
    pub fn sources(&self, files: &Files) -> Result<()> {
        self.fill(Path::new("source"), |into| {
            files.iter().try_for_each(|(name, file)| file.copy_to(&with_folders(into, name)?))
        })
    }

    /// Writes what a case printed, and the files that it was given or wrote, to `cases/GROUP/NAME`.
    pub fn case(
        &self,
        case: &Case,
        ran_in: &Path,
        program: &Files,
        said: &Transcript,
    ) -> Result<()> {
        self.fill(&Path::new("cases").join(case.title()), |into| {
            for name in program.written_in(ran_in) {
                // A program can take away the permission to read its own files.
                if let Ok(mut file) = File::open(ran_in.join(&name)) {
                    io::copy(&mut file, &mut File::create(with_folders(into, &name)?)?)?;
                }
            }
            for (name, mut stream) in ["stdout.txt", "stderr.txt"].into_iter().zip(said.streams()) {
                stream.rewind()?;
                io::copy(&mut stream, &mut File::create(free_name(&into.join(name)))?)?;
            }
            Ok(())
        })
    }

    /// Says where the earlier folders went, if any had to move.
    pub fn warning(&self) -> Option<String> {
        let moved = self.set_aside.lock();
        let (first, others) = moved.split_first()?;
        let more = format!(", and likewise {}", count(others.len(), "more folder"));
        let more = if others.is_empty() { "" } else { &more };
        Some(format!(
            "an earlier folder had other files, so it is kept as {}{more}",
            first.display()
        ))
    }

    /// Has `write` fill a folder. If a different one is there, it moves aside to `NAME~1`.
    fn fill(&self, name: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
        let filled = || {
            let path = with_folders(self.root, name)?;
            File::options().append(true).create(true).open(self.root.join(MARKER))?;
            let draft = tempfile::Builder::new().prefix(".draft").tempdir_in(self.root)?;
            write(draft.path())?;
            if path.exists() {
                if Digest::of_submission(draft.path())? == Digest::of_submission(&path)? {
                    return Ok(());
                }
                let aside = free_name(&path);
                fs::rename(&path, &aside)?;
                self.set_aside.lock().push(aside);
            }
            fs::rename(draft.keep(), &path)
        };
        filled().with_context(|| format!("cannot write {}", self.root.join(name).display()))
    }
}

/// A path under `root`, after making the folders on the way to it.
fn with_folders(root: &Path, name: &Path) -> io::Result<PathBuf> {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap_or(root))?;
    Ok(path)
}

/// The path itself if nothing is there, or else the first of `PATH~1`, `PATH~2`… that is free.
#[must_use]
pub fn free_name(path: &Path) -> PathBuf {
    let (mut free, mut number) = (path.to_owned(), 0);
    while free.symlink_metadata().is_ok() {
        number += 1;
        let mut name = path.as_os_str().to_owned();
        name.push(format!("~{number}"));
        free = name.into();
    }
    free
}
