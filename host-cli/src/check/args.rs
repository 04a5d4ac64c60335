//! The arguments of `tumble check`, and the answer that they name.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tumble_levels::source::read_capped;

use crate::flags::Strictness;

pub const STANDARD_INPUT: &str = "-";

pub const USAGE: &str = "\
tumble check [OPTIONS] ball BOARD MOVES OUTPUT
       tumble check [OPTIONS] bonus BOARD BONUS
       tumble check [OPTIONS] bloxorz TERRAIN ANSWER";

#[derive(clap::Args)]
#[command(override_usage = USAGE)]
pub struct Args {
    /// What the answer is: an output.txt, a bonus.txt, or the line that a Bloxorz solver prints
    pub game: AnswerKind,

    /// The question's files, then the answer, which may be - for standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub strictness: Strictness,

    /// Print the verdict as one line of JSON
    #[arg(long)]
    pub json: bool,

    /// Take the arguments and give the exit codes of another judge's checkers
    ///
    /// The default --time-limit is then 20 seconds, to fit within that judge's own.
    #[arg(long)]
    pub protocol: Option<Protocol>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum AnswerKind {
    Ball,
    Bonus,
    Bloxorz,
}

#[derive(Clone, Copy, clap::ValueEnum)]
#[allow(rustdoc::broken_intra_doc_links, reason = "the brackets are for --help")]
pub enum Protocol {
    /// INPUT ANSWER FEEDBACK-DIR [ARGS], with the output on standard input; exit 42 accepts, 43 rejects
    Kattis,
    /// INPUT OUTPUT ANSWER [REPORT [-appes]]; exit 0 accepted, 1 wrong, 2 presentation, 3 our failure
    Testlib,
}

pub fn read_answer(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path == Path::new(STANDARD_INPUT) {
        read_capped(io::stdin())
    } else {
        File::open(path).and_then(read_capped)
    };
    bytes.with_context(|| format!("cannot read {}", path.display()))
}
