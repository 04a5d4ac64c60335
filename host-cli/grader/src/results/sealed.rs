//! The form of every file in the folder: lines of JSON, of which the first has the version and the
//! last a digest of the others. A file is written once, whole, and never changed.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::digest::Digest;

pub const VERSION: u32 = 2;

/// Read first, since a later version's other keys may mean anything.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// The last line. A copy between machines that was cut short, or an edit, no longer agrees with it.
#[derive(Serialize, Deserialize)]
struct Seal {
    digest: Digest,
}

/// The file is named by its content, so copying one folder into another overwrites nothing that
/// differs. It gets that name last, so a kill leaves no half of one.
pub fn write(folder: &Path, name: impl Fn(Digest) -> String, lines: &[String]) -> Result<PathBuf> {
    let (digest, mut builder) = (Digest::of_parts(lines), tempfile::Builder::new());
    let path = folder.join(name(digest));
    let mut write = || {
        let mut draft = builder.prefix(".tumble-").make_in(folder, |it| File::create_new(it))?;
        writeln!(draft, "{}\n{}", lines.join("\n"), serde_json::to_string(&Seal { digest })?)?;
        anyhow::Ok(draft.persist(&path)?)
    };
    write().with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(path)
}

/// A file's first line, or None if the file is damaged. A later version is an error.
pub fn first_line<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let name = path.display();
    let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let text = String::from_utf8_lossy(&bytes);
    // The ends of lines are not sealed, since git on Windows may change them between machines.
    let mut lines = text.lines();
    let (first, last) = (text.lines().next().unwrap_or(""), lines.next_back().unwrap_or(""));
    let version = serde_json::from_str(first).map_or(0, |it: Versioned| it.version);
    ensure!(
        version <= VERSION,
        "{name} is of version {version}, and this tumble reads versions 1 to {VERSION}"
    );
    let is_whole =
        serde_json::from_str(last).is_ok_and(|it: Seal| it.digest == Digest::of_parts(lines));
    Ok(serde_json::from_str(first).ok().filter(|_| is_whole))
}
