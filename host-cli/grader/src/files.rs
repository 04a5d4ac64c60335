//! A list of a submission's files, from which each fresh copy is written.
//!
//! The bytes stay on disk, in a [`Store`], so a list is cheap to copy and to rearrange.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tumble_levels::source::to_text;
use walkdir::WalkDir;

use crate::archive::{self, is_clutter};
use crate::digest::Digest;
use crate::paths::{folder_of, has_extension};
use crate::process::{self, Runner, TempFolder};

/// No more of a file than this is read as source code.
pub const LARGEST_SOURCE: u64 = 1 << 20;

/// A file of more bytes than this is linked into each fresh copy, which would otherwise take longer
/// to write than the case takes to run.
const LARGEST_COPIED: u64 = 4 << 20;

#[derive(Clone, PartialEq, Eq)]
pub struct File {
    /// Where its bytes are.
    pub stored: PathBuf,
    pub len: u64,
    pub executable: bool,
}

impl File {
    /// Its bytes, or the first of them if it is too large to be source code.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        fs::File::open(&self.stored)?.take(LARGEST_SOURCE).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Its text. A file that cannot be read fails later, when it is copied.
    pub fn text(&self) -> String {
        to_text(&self.bytes().unwrap_or_default())
    }

    /// Copies it to a path at which there is nothing yet.
    pub fn copy_to(&self, path: &Path) -> io::Result<()> {
        let mut copy = archive::create(path, self.executable)?;
        io::copy(&mut fs::File::open(&self.stored)?, &mut copy).map(drop)
    }

    /// Whether its copy is unchanged. A large one is a link to the same bytes.
    fn is_at(&self, copy: &Path) -> bool {
        copy.metadata().is_ok_and(|it| it.len() == self.len)
            && (self.len > LARGEST_COPIED || fs::read(copy).ok() == fs::read(&self.stored).ok())
    }

    fn link_to(&self, path: &Path) -> io::Result<()> {
        fs::hard_link(&self.stored, path)?;
        #[cfg(unix)]
        if self.executable {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }
}

/// The temporary folders that hold one submission's files, for as long as they are needed.
pub struct Store {
    /// For the files that we make.
    rewritten: TempFolder,
    others: Vec<TempFolder>,
}

impl Store {
    pub fn new(runner: &Runner<'_>) -> Result<Self> {
        Ok(Self { rewritten: runner.folder()?, others: Vec::new() })
    }

    /// Takes over a folder, and lists what is in it. A link counts as the file that it leads to, if
    /// that is in the same folder.
    pub fn adopt(&mut self, folder: TempFolder) -> Result<Files> {
        let (root, mut files) = (folder.path(), Files::default());
        let walk = WalkDir::new(root).min_depth(1).into_iter();
        // What cannot be listed is what a build has locked away from itself.
        for entry in walk.filter_entry(|entry| !is_clutter(entry.path())).flatten() {
            let name = entry.path().strip_prefix(root)?;
            if entry.file_type().is_dir() {
                files.add_folder(name);
                continue;
            }
            let stored = if entry.file_type().is_symlink() {
                entry.path().canonicalize().unwrap_or_default()
            } else {
                entry.path().to_owned()
            };
            let metadata = fs::metadata(&stored).ok().filter(fs::Metadata::is_file);
            if let Some(metadata) = metadata.filter(|_| stored.starts_with(root)) {
                let (len, executable) = (metadata.len(), archive::is_executable(&metadata));
                files.add(name.to_owned(), File { stored, len, executable });
            }
        }
        self.others.push(folder);
        Ok(files)
    }

    /// A new file with this text. Equal texts give equal files, so no build is tried twice.
    pub fn write(&self, text: &str) -> Result<File> {
        let stored = self.rewritten.path().join(Digest::of(text).to_string());
        fs::write(&stored, text).with_context(|| format!("cannot write {}", stored.display()))?;
        Ok(File { stored, len: text.len() as u64, executable: false })
    }
}

/// Relative paths, each after its folder. An entry with no file is a folder.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<PathBuf, Option<File>>);

impl Files {
    /// The folder takes the place of any file of its name.
    pub fn add_folder(&mut self, path: &Path) {
        for folder in path.ancestors().filter(|it| !it.as_os_str().is_empty()) {
            self.0.insert(folder.to_owned(), None);
        }
    }

    pub fn add(&mut self, path: PathBuf, file: File) {
        self.add_folder(folder_of(&path));
        if !matches!(self.0.get(&path), Some(None)) {
            self.0.insert(path, Some(file));
        }
    }

    /// Puts other files into a folder.
    pub fn graft(&mut self, folder: &Path, other: Self) {
        self.add_folder(folder);
        self.0.extend(other.0.into_iter().map(|(path, file)| (folder.join(path), file)));
    }

    pub fn get(&self, path: &Path) -> Option<&File> {
        self.0.get(path)?.as_ref()
    }

    pub fn take(&mut self, path: &Path) -> Option<File> {
        self.get(path)?;
        self.0.remove(path)?
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &File)> + Clone {
        self.0.iter().filter_map(|(path, file)| Some((path.as_path(), file.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Path, &mut File)> {
        self.0.iter_mut().filter_map(|(path, file)| Some((path.as_path(), file.as_mut()?)))
    }

    /// The files that have this extension, in any case.
    pub fn of_kind(&self, extension: &str) -> impl Iterator<Item = (&Path, &File)> + Clone {
        self.iter().filter(move |(path, _)| has_extension(path, extension))
    }

    /// The files in a copy that are new, or that have changed since it was made. A link is no file.
    pub fn written_in(&self, copy: &Path) -> Vec<PathBuf> {
        let entries = WalkDir::new(copy).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        let names = files.filter_map(|it| Some(it.path().strip_prefix(copy).ok()?.to_owned()));
        names.filter(|name| !self.get(name).is_some_and(|it| it.is_at(&copy.join(name)))).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> + Clone {
        self.iter().map(|(path, _)| path)
    }

    /// Removes files and folders, with all that is in them.
    pub fn remove(&mut self, unwanted: impl Fn(&Path) -> bool) {
        self.0.retain(|path, _| !path.ancestors().any(&unwanted));
    }

    /// Zips made on Windows carry no modes.
    pub fn make_executable(&mut self, path: &Path) {
        if let Some(Some(file)) = self.0.get_mut(path) {
            file.executable = true;
        }
    }

    /// What is in one folder, with paths from there.
    pub fn under(&self, folder: &Path) -> Self {
        let inside =
            self.0.iter().filter(|(path, _)| *path != folder).filter_map(|(path, file)| {
                Some((path.strip_prefix(folder).ok()?.to_owned(), file.clone()))
            });
        Self(inside.collect())
    }

    /// What a copy counts for against a limit.
    pub fn footprint(&self) -> u64 {
        let bytes = |file: &Option<File>| file.as_ref().map_or(0, |it| it.len);
        self.0.values().map(bytes).map(process::footprint).sum()
    }

    pub fn fresh_copy(&self, runner: &Runner<'_>) -> Result<TempFolder> {
        let folder = runner.folder()?;
        for (path, file) in &self.0 {
            let path = folder.path().join(path);
            let written = match file {
                None => fs::create_dir_all(&path),
                Some(file) if file.len > LARGEST_COPIED && file.link_to(&path).is_ok() => Ok(()),
                Some(file) if file.executable => runner.writing_executable(|| file.copy_to(&path)),
                Some(file) => file.copy_to(&path),
            };
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(folder)
    }
}
