//! The folder that an archive's entries are written into, within limits.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::anyhow;

/// Within what file systems take, in bytes.
const LONGEST_NAME: usize = 255;
pub const LONGEST_PATH: usize = 768;

/// Passing over a file in a compressed stream takes as long as unpacking it, so that has a limit too.
pub const MOST_BYTES_SKIPPED: u64 = 2 << 30;

/// What systems and editors leave among a student's files.
const CLUTTER: [&str; 15] = [
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    ".git",
    ".idea",
    ".vscode",
    ".metadata",
    ".gradle",
    ".mvn",
    ".venv",
    "venv",
    "site-packages",
    "__pycache__",
    ".ipynb_checkpoints",
];

/// Whether a path's last part is something that a system, an editor or tumble left.
pub fn is_clutter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        CLUTTER.iter().any(|it| name.eq_ignore_ascii_case(it))
            || ["._", ".tumble-"]
                .iter()
                .any(|it| name.as_encoded_bytes().starts_with(it.as_bytes()))
    })
}

/// How much may still be unpacked, and what was left out so far. One can cover many archives.
#[derive(Clone)]
pub struct Allowance {
    pub(super) bytes: u64,
    entries: usize,
    /// How much may be left out for its size before that is an error.
    skippable_bytes: u64,
    /// The entries that lead outside the folder, or to no file.
    pub left_out: Vec<String>,
    /// The files that were left out for their size.
    pub too_large: Vec<String>,
}

impl Allowance {
    /// Room for this many bytes, in this many files and folders.
    pub fn new(bytes: u64, entries: usize) -> Self {
        Self { bytes, entries, skippable_bytes: 0, left_out: Vec::new(), too_large: Vec::new() }
    }

    /// Leaves out a file for which there is no room, such as a video, and goes on to the next.
    pub fn skipping_large_files(self) -> Self {
        Self { skippable_bytes: MOST_BYTES_SKIPPED, ..self }
    }

    /// Gives back what an inner archive took, so that its files do not count twice.
    pub fn give_back(&mut self, bytes: u64) {
        self.bytes += bytes;
    }

    fn count_entry(&mut self) -> Result<(), UnpackError> {
        self.entries = self.entries.checked_sub(1).ok_or(UnpackError::TooLarge)?;
        Ok(())
    }
}

/// Why an archive was not unpacked. Some of its files may have been written by then.
#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    /// It is cut short, corrupt, or no archive at all.
    #[error("{0}")]
    Damaged(String),
    #[error("it is over the limit on size or on files")]
    TooLarge,
    /// It may be sound, but it needs a password or a tool that is not here.
    #[error("{0}")]
    Unsupported(String),
    /// The file cannot be opened, or the folder cannot be written.
    #[error("{0:#}")]
    Io(anyhow::Error),
}

/// One entry of an archive, whatever the format.
pub enum Entry<'a> {
    Folder,
    File(Content<'a>),
    /// The path that it leads to, from the top of the archive.
    Link(PathBuf),
    /// A device or a pipe.
    Special,
}

pub struct Content<'a> {
    pub bytes: &'a mut dyn Read,
    /// An archive can lie about this, so the bytes are counted too.
    pub stated_len: u64,
    pub executable: bool,
}

/// The folder that is being filled.
pub struct Target<'a> {
    root: &'a Path,
    pub allowance: &'a mut Allowance,
    /// Each link's own path, and where it leads. That file may come later in the archive.
    links: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Target<'a> {
    pub fn new(root: &'a Path, allowance: &'a mut Allowance) -> Result<Self, UnpackError> {
        fs::create_dir_all(root).map_err(|error| unwritable(root, error))?;
        Ok(Self { root, allowance, links: Vec::new() })
    }

    pub fn add(&mut self, name: &str, entry: Entry<'_>) -> Result<(), UnpackError> {
        // Windows' own tools have written backslashes.
        let name = name.replace('\\', "/");
        let entry = if name.ends_with('/') { Entry::Folder } else { entry };
        match (enclosed(&name), entry) {
            (Some(path), _) if path.ancestors().any(is_clutter) => Ok(()),
            (Some(path), Entry::Folder) => self.make_folder(&path),
            (Some(path), Entry::File(content)) => self.write_file(&path, content),
            (Some(path), Entry::Link(end)) => {
                self.links.push((path, end));
                self.allowance.count_entry()
            }
            (None, _) | (_, Entry::Special) => self.leave_out(name),
        }
    }

    pub fn leave_out(&mut self, mut name: String) -> Result<(), UnpackError> {
        if name.len() > LONGEST_PATH {
            name = name.chars().take(LONGEST_PATH).collect();
        }
        self.allowance.left_out.push(name);
        self.allowance.count_entry()
    }

    /// An archive can give a file and a folder the same name. The folder wins.
    pub fn make_folder(&mut self, path: &Path) -> Result<(), UnpackError> {
        let mut folder = self.root.to_owned();
        for part in path {
            folder.push(part);
            if !folder.is_dir() {
                self.allowance.count_entry()?;
                let _ = fs::remove_file(&folder);
                fs::create_dir(&folder).map_err(|error| unwritable(&folder, error))?;
            }
        }
        Ok(())
    }

    fn write_file(&mut self, name: &Path, content: Content<'_>) -> Result<(), UnpackError> {
        let Content { bytes, stated_len, executable } = content;
        self.make_folder(name.parent().unwrap_or(Path::new("")))?;
        self.allowance.count_entry()?;
        let path = self.root.join(name);
        if path.is_dir() {
            return Ok(());
        }
        if stated_len > self.allowance.bytes {
            let left = self.allowance.skippable_bytes.checked_sub(stated_len);
            self.allowance.skippable_bytes = left.ok_or(UnpackError::TooLarge)?;
            self.allowance.too_large.push(name.display().to_string());
            return Ok(());
        }
        let mut file = create(&path, executable).map_err(|error| unwritable(&path, error))?;
        // `io::copy` would not tell a damaged archive, which is theirs, from our full disk.
        let mut buffer = [0; 16 << 10];
        loop {
            let len = bytes.read(&mut buffer).map_err(damaged)?;
            if len == 0 {
                return Ok(());
            }
            let left = self.allowance.bytes.checked_sub(len as u64);
            self.allowance.bytes = left.ok_or(UnpackError::TooLarge)?;
            file.write_all(&buffer[..len]).map_err(|error| unwritable(&path, error))?;
        }
    }

    pub fn copy_file(&mut self, from: &Path, name: &Path) -> Result<(), UnpackError> {
        let mut file = File::open(from).map_err(|error| unreadable(from, error))?;
        let metadata = file.metadata().map_err(|error| unreadable(from, error))?;
        let (stated_len, executable) = (metadata.len(), is_executable(&metadata));
        match self.write_file(name, Content { bytes: &mut file, stated_len, executable }) {
            Err(UnpackError::Damaged(cause)) => Err(unreadable(from, cause)),
            written => written,
        }
    }

    /// Puts a copy in place of each link to another of the archive's files.
    pub fn copy_linked_files(mut self) -> Result<(), UnpackError> {
        for (name, end) in std::mem::take(&mut self.links) {
            let end = enclosed(&path_clean::clean(end).to_string_lossy());
            let end = end.filter(|end| *end != name).map(|end| self.root.join(end));
            match end.filter(|end| end.is_file()) {
                Some(end) => self.copy_file(&end, &name)?,
                None => self.allowance.left_out.push(name.display().to_string()),
            }
        }
        Ok(())
    }
}

/// The path of an entry, if it stays within the folder that it is unpacked in.
fn enclosed(name: &str) -> Option<PathBuf> {
    let is_forbidden = |it: char| it == '\0' || (cfg!(windows) && r#"<>:"|?*"#.contains(it));
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    let path = parts.map(|part| match part {
        Component::Normal(part) if part.len() <= LONGEST_NAME => Some(part),
        _ => None,
    });
    path.collect::<Option<_>>()
        .filter(|_| name.len() <= LONGEST_PATH && !name.contains(is_forbidden))
}

/// Creates a file, or empties the one that is there.
pub fn create(path: &Path, executable: bool) -> io::Result<File> {
    let mode = if executable { 0o755 } else { 0o644 };
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    #[cfg(not(unix))]
    let _ = mode;
    options.write(true).create(true).truncate(true).open(path)
}

#[cfg(unix)]
pub fn is_executable(metadata: &fs::Metadata) -> bool {
    lets_owner_execute(std::os::unix::fs::MetadataExt::mode(metadata))
}

#[cfg(not(unix))]
pub fn is_executable(_: &fs::Metadata) -> bool {
    false
}

pub fn lets_owner_execute(mode: u32) -> bool {
    mode & 0o100 != 0
}

pub fn damaged(cause: impl Display) -> UnpackError {
    UnpackError::Damaged(cause.to_string())
}

pub fn unreadable(path: &Path, cause: impl Display) -> UnpackError {
    UnpackError::Io(anyhow!("cannot read {}: {cause}", path.display()))
}

fn unwritable(path: &Path, cause: impl Display) -> UnpackError {
    UnpackError::Io(anyhow!("cannot write {}: {cause}", path.display()))
}
