//! The command of `--run`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::paths::is_in_submission;

/// A command with any of these needs a shell.
const SHELL_MARKS: [char; 15] =
    ['|', '&', ';', '<', '>', '(', ')', '$', '`', '*', '?', '#', '~', '!', '\n'];

/// A command that runs a submission as it is, with no build.
#[derive(Clone, Debug)]
pub struct CustomCommand {
    /// Never empty.
    pub(crate) words: Vec<String>,
    /// The command as it was typed, if it needs a shell.
    pub(crate) script: Option<String>,
}

impl CustomCommand {
    /// Reads the command as a shell would.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let words = shlex::split(text).ok_or("a quote is not closed")?;
        let program = words.first().ok_or("the command is empty")?;
        let is_plain = !program.contains(SHELL_MARKS) && !program.contains('=');
        if is_plain && !is_in_submission(Path::new(program)) && is_missing(program) {
            return Err(format!("{program} is not installed, or not on PATH"));
        }
        let script = (!is_plain || text.contains(SHELL_MARKS)).then(|| text.trim_end().to_owned());
        Ok(Self { words, script })
    }

    /// The parts of the command that may name a file for it to read or run, such as each entry of a
    /// class path. What follows a `>` is written, and is not among them.
    pub(crate) fn names(&self) -> Vec<PathBuf> {
        let previous = [""].into_iter().chain(self.words.iter().map(String::as_str));
        let read = self.words.iter().zip(previous).filter(|(_, before)| !before.ends_with('>'));
        let parts = read.filter_map(|(word, _)| word.split('>').next()).flat_map(|word| {
            word.split(SHELL_MARKS).flat_map(|it| it.split([':', '='])).chain([word])
        });
        // As an argument, `bloxorx` is the student's file, and not tumble's own on `PATH`.
        let parts = parts.filter(|&it| it != "bloxorx" || it == self.words[0]);
        parts.map(PathBuf::from).filter(|it| !is_in_submission(it)).collect()
    }
}

/// Whether the shell is sure that there is no such command.
fn is_missing(program: &str) -> bool {
    let lookup = Command::new("sh").args(["-c", r#"command -v "$0""#, program]).output();
    lookup.is_ok_and(|lookup| !lookup.status.success())
}
