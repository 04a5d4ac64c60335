//! What people entered for the students. Each file has the cells that one sheet changed, so nothing
//! that was ever entered is lost, and the entries of several graders merge.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::sealed::{self, VERSION};

pub const EXTENSION: &str = ".adjustments.jsonl";

/// One student's cells, by their column. An empty one takes an earlier entry back.
pub type Cells = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct Changes {
    version: u32,
    /// Milliseconds since 1970. Of two entries for one cell, the later one counts.
    pub time: u64,
    /// By the student's id.
    pub rows: BTreeMap<String, Cells>,
}

pub fn write(folder: &Path, time: u64, rows: BTreeMap<String, Cells>) -> Result<()> {
    let line = serde_json::to_string(&Changes { version: VERSION, time, rows })?;
    sealed::write(folder, |digest| format!("sheet-{digest}{EXTENSION}"), &[line]).map(drop)
}
