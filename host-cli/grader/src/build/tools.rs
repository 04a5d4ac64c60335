//! Asks each build tool once for its version, and checks once that it works.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use tumble_judge::evidence::Ending;

use super::jvm::jvm_compiler;
use crate::files::{Files, Store};
use crate::process::{Launch, Limits, Outcome, Runner, TempFolder, Transcript};
use crate::program::words;
use crate::settings::Sandbox;

/// What a build may print and write.
const MOST_WRITTEN: u64 = 128 << 20;

/// A compiler needs more memory than most programs, whatever limit the cases have.
const LEAST_BUILD_MEMORY_MIB: u32 = 2048;

/// For each compiler, a file that it must be able to build.
const SAMPLES: [(&str, &str, &str); 6] = [
    ("python", "a.py", "import sys"),
    ("cc", "a.c", "#include <stdio.h>\nint main(void) { return 0; }"),
    ("c++", "a.cpp", "#include <cstdio>\nint main() {}"),
    ("javac", "A.java", "class A {}"),
    ("kotlinc", "a.kt", "fun a() = 1"),
    ("scalac", "A.scala", "object A"),
];

pub struct Tools<'a> {
    pub runner: &'a Runner<'a>,
    /// The first line that each command printed, or the excerpt of its failure.
    answers: Mutex<BTreeMap<Vec<OsString>, Result<String, String>>>,
}

impl<'a> Tools<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Self {
        Self { runner, answers: Mutex::default() }
    }

    /// Runs a build in a fresh copy of some files, which is returned.
    pub fn build(
        &self,
        command: &[OsString],
        files: &Files,
        time: Duration,
    ) -> Result<(TempFolder, Outcome)> {
        let memory = u64::from(self.runner.settings.memory_limit.max(LEAST_BUILD_MEMORY_MIB)) << 20;
        let limits = Limits { time, cutoff: None, bytes: files.footprint() + MOST_WRITTEN, memory };
        self.runner.fairly(|turn| {
            let folder = files.fresh_copy(self.runner)?;
            let ran = turn.run(&Launch { command, folder: folder.path(), built: None, limits })?;
            if ran.ending != Ending::Succeeded {
                ran.ensure_fair(self.runner)?;
            }
            Ok((folder, ran))
        })
    }

    /// Fails if the tool is missing, or is a stub that cannot even tell its version.
    pub fn version(&self, tool: &OsStr) -> Result<String> {
        let command = match tool.to_str() {
            Some(name @ ("javac" | "kotlinc" | "scalac")) => {
                jvm_compiler(name, &["-version"], vec![])
            }
            Some("java") => words(["java", "-version"]),
            Some("go") => words(["go", "version"]),
            _ => vec![tool.into(), "--version".into()],
        };
        self.ask(&command, &Files::default())
    }

    /// Fails if a compiler cannot build a program that is known to be right.
    pub fn ensure_builds(&self, tool: &OsStr, store: &Store) -> Result<()> {
        let Some(&(_, name, source)) = SAMPLES.iter().find(|it| name_of(tool).starts_with(it.0))
        else {
            return Ok(());
        };
        let mut files = Files::default();
        files.add(name.into(), store.write(source)?);
        self.ask(&[tool.into(), name.into()], &files).map(drop)
    }

    /// Runs a command as a build is run, so a tool that the sandbox breaks fails here too.
    fn ask(&self, command: &[OsString], files: &Files) -> Result<String> {
        let (tool, mut answers) = (name_of(&command[0]), self.answers.lock());
        if !answers.contains_key(command) {
            // A short limit on students' builds says nothing about our tools.
            let time = self.runner.settings.build_timeout.max(Duration::from_secs(60));
            let (_, Outcome { ending, transcript, .. }) = self.build(command, files, time)?;
            let answer = match ending {
                Ending::Succeeded => Ok(version_line(&transcript)),
                Ending::TimedOut(_) => Err("it does not finish".to_owned()),
                _ => Err(transcript.excerpt()),
            };
            answers.insert(command.to_vec(), answer);
        }
        let answer = answers[command].clone();
        let is_confined = self.runner.settings.sandbox != Sandbox::Off;
        let hint =
            if is_confined { "\nIf it works outside tumble, try --sandbox off." } else { "" };
        answer.map_err(|said| anyhow!("{tool} does not work on this machine: {said}{hint}"))
    }
}

/// A tool's name without its folder.
pub fn name_of(tool: &OsStr) -> String {
    Path::new(tool).file_name().unwrap_or(tool).to_string_lossy().into_owned()
}

/// The first line with a number in it. A Java machine may print warnings before that.
fn version_line(said: &Transcript) -> String {
    let texts = said.texts();
    let mut lines = texts.iter().flat_map(|text| text.lines());
    let is_version =
        |line: &&str| line.contains(char::is_numeric) && !line.to_lowercase().contains("warning");
    let line = lines.find(is_version).unwrap_or("unknown");
    tumble_levels::wording::shown(line.trim_start_matches("info: ").trim())
}
