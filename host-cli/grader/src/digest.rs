//! Short names for content, by which stored evidence is known to be still good.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use tumble_judge::suite::Case;
use walkdir::WalkDir;

use crate::archive::is_clutter;

/// The first 64 bits of a SHA-256 hash, which are plenty to tell one student's drafts apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "hex")] [u8; 8]);

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl Digest {
    /// The digest of some bytes.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::of_parts([bytes])
    }

    pub(crate) fn of_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut digester = Digester::default();
        parts.into_iter().for_each(|part| digester.add(part));
        digester.finish()
    }

    /// The digest of a file's bytes.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut digester = Digester::default();
        digester.add_file(path)?;
        Ok(digester.finish())
    }

    /// Only what a program can see of a case counts, so a new name or weight needs no new run.
    pub(crate) fn of_case(case: &Case) -> Self {
        let inputs = case.inputs.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let answer_file = case.answer_file().unwrap_or_default();
        Self::of_parts(inputs.chain([answer_file.as_bytes(), &[case.rerun.into()]]))
    }

    /// The names and the bytes of a submission's files. Times and modes change with each download.
    pub(crate) fn of_submission(root: &Path) -> io::Result<Self> {
        let mut digester = Digester::default();
        if !root.is_dir() {
            digester.add(root.file_name().unwrap_or_default().as_encoded_bytes());
        }
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !is_clutter(entry.path())) {
            let entry = entry?;
            let inner = entry.path().strip_prefix(root).map_err(io::Error::other)?;
            for part in inner {
                digester.add(part.as_encoded_bytes());
            }
            if entry.path_is_symlink() && entry.depth() > 0 {
                digester.add(fs::read_link(entry.path())?.as_os_str().as_encoded_bytes());
            } else if entry.path().is_file() {
                digester.add_file(entry.path())?;
            }
        }
        Ok(digester.finish())
    }
}

#[derive(Default)]
struct Digester(Sha256);

impl Digester {
    /// Each part's length goes in too, so that `ab, c` differs from `a, bc`.
    fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
    }

    fn add_file(&mut self, path: &Path) -> io::Result<()> {
        let file = File::open(path)?;
        self.0.update(file.metadata()?.len().to_le_bytes());
        let mut reader = BufReader::new(file);
        while let chunk @ [_, ..] = reader.fill_buf()? {
            self.0.update(chunk);
            let length = chunk.len();
            reader.consume(length);
        }
        Ok(())
    }

    fn finish(self) -> Digest {
        let hash = self.0.finalize();
        Digest(std::array::from_fn(|index| hash[index]))
    }
}
