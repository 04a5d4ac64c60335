//! Builds one source or Makefile, by the first of its recipes that works.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tumble_judge::evidence::Ending;
use tumble_judge::suite::Game;
use tumble_levels::source;
use tumble_levels::wording::{quote, with_log};

use super::language::{Language, is_header};
use super::recipe::{LAUNCHER, Recipe, Start, here};
use super::tools::{Tools, name_of};
use super::{c, java, jvm, python};
use crate::failure::Failure;
use crate::files::{File, Files, LARGEST_SOURCE, Store};
use crate::paths::{folder_of, is_named, slashed};
use crate::program::{Program, program_name, words};
use crate::toolchain::TOOLS;

/// How a class file spells the name and the type of a `main` method.
const MAIN_METHOD: [&str; 2] = ["\0\u{4}main", "([Ljava/lang/String;)V"];

/// A program, and how it came about.
pub struct Built {
    pub program: Program,
    pub repairs: Vec<String>,
    /// Why it did not build as it was handed in, if it took repairs.
    pub complaint: Option<String>,
}

/// What came of one build command.
#[derive(Clone)]
enum Attempt {
    /// The folder that it ran in, and the files that it left there.
    Succeeded(Option<PathBuf>, Files),
    Failed(String),
    /// It met a limit. Another recipe would fare no better.
    Stopped(String),
}

/// Where one submission is built.
pub struct Workshop<'a> {
    tools: &'a Tools<'a>,
    game: Game,
    store: &'a mut Store,
    /// The submission, with its sources in UTF-8.
    files: Files,
    /// Recipes often coincide, as when two programs share a folder or there is nothing to repair.
    tried: Vec<(Files, Vec<OsString>, Attempt)>,
    /// The versions of the tools that were used so far.
    pub versions: BTreeMap<String, String>,
}

impl<'a> Workshop<'a> {
    pub fn new(
        tools: &'a Tools<'a>,
        game: Game,
        mut files: Files,
        store: &'a mut Store,
    ) -> Result<Self> {
        // On the student's machine the sources built as they were. Here a byte-order mark, or an
        // accent in a comment, would stop the compiler.
        for (path, file) in files.iter_mut().filter(|(_, file)| file.len <= LARGEST_SOURCE) {
            let is_ours_to_decode = match Language::of(path) {
                Some(Language::Python) => !python::declares_encoding(&file.text()),
                language => language.is_some() || is_header(path),
            };
            let bytes = if is_ours_to_decode { file.bytes()? } else { continue };
            let (text, _) = source::decode(&bytes);
            if text.as_bytes() != bytes {
                *file = File { executable: file.executable, ..store.write(&text)? };
            }
        }
        Ok(Self { tools, game, store, files, tried: Vec::new(), versions: BTreeMap::new() })
    }

    /// The ways to build the program that starts in `entry`. The first takes it as it was handed in.
    fn recipes(&self, language: Language, entry: &Path) -> Result<Vec<Recipe>> {
        let (files, store, toolchain) = (&self.files, &*self.store, &self.tools.runner.toolchain);
        let name = Path::new(entry.file_name().unwrap_or_default());
        let mut beside = files.under(folder_of(entry));
        Ok(match language {
            Language::Java => java::recipes(files, entry, store)?,
            Language::Python => python::recipes(files, entry, toolchain.python()),
            Language::Kotlin => jvm::kotlin(&beside, name),
            Language::KotlinScript => vec![jvm::kotlin_script(beside, name, toolchain, store)?],
            Language::Scala => jvm::scala(&beside, name, toolchain, store)?,
            Language::C | Language::Cpp => c::recipes(language, files, entry, store)?,
            Language::Make => {
                // `-B` makes everything anew, so no object file from the student's machine is used.
                let make = [words(["make", "-B", "-f"]), vec![here(name)]].concat();
                vec![Recipe::new(beside, make, Start::Made)]
            }
            Language::Script => {
                // A shell takes the carriage returns of Windows for parts of its commands.
                if let Some(text) = beside.get(name).map(File::text).filter(|it| it.contains('\r'))
                {
                    beside.add(name.to_owned(), store.write(&text.replace("\r\n", "\n"))?);
                }
                vec![Recipe::new(beside, Vec::new(), Start::Command(vec![here(name)]))]
            }
        })
    }

    pub fn build(&mut self, language: Language, entry: &Path) -> Result<Built, Failure> {
        let mut complaints = Vec::new();
        // The dialect that a program is written in has the least to say against it.
        let shortest = |all: Vec<String>| all.into_iter().min_by_key(|it| it.lines().count());
        for recipe in self.recipes(language, entry)? {
            let is_repair = !recipe.repairs.is_empty();
            if is_repair && self.tools.version(&recipe.build[0]).is_err() {
                continue;
            }
            match self.attempt(&recipe)? {
                Attempt::Succeeded(folder, files) => {
                    let program = self.finish(&recipe, files, folder)?;
                    let complaint = shortest(complaints).filter(|_| is_repair);
                    return Ok(Built { program, repairs: recipe.repairs, complaint });
                }
                Attempt::Stopped(message) => return Err(Failure::Rejected(message)),
                Attempt::Failed(message) => complaints.extend((!is_repair).then_some(message)),
            }
        }
        Err(Failure::Rejected(shortest(complaints).unwrap_or_default()))
    }

    fn attempt(&mut self, Recipe { files, build: command, .. }: &Recipe) -> Result<Attempt> {
        if let Some((.., known)) = self.tried.iter().find(|it| it.0 == *files && it.1 == *command) {
            return Ok(known.clone());
        }
        let Some(tool) = command.first() else {
            return Ok(Attempt::Succeeded(None, files.clone()));
        };
        self.record_version(tool)?;
        let (folder, ran) =
            self.tools.build(command, files, self.tools.runner.settings.build_timeout)?;
        let log = ran.transcript.excerpt();
        let told = |how: String| with_log(&format!("the build with {} {how}", name_of(tool)), &log);
        let attempt = match &ran.ending {
            Ending::Succeeded => {
                // `make` prints each command that it runs, which tells what it built with.
                let [printed, _] = ran.transcript.texts();
                let programs = printed.lines().filter_map(|line| line.split(' ').next());
                for tool in programs.filter(|it| TOOLS.contains(it)) {
                    let _ = self.record_version(&tool.into());
                }
                Attempt::Succeeded(Some(folder.path().to_owned()), self.store.adopt(folder)?)
            }
            Ending::Failed { code: Some(_), .. } => {
                self.tools.ensure_builds(tool, self.store)?;
                Attempt::Failed(told("failed".into()))
            }
            Ending::Failed { status, .. } => Attempt::Stopped(told(format!("ended with {status}"))),
            Ending::TimedOut(seconds) => {
                Attempt::Stopped(told(format!("did not finish in {seconds} s")))
            }
            Ending::Flooded(most) => Attempt::Stopped(told(format!("wrote more than {most} MiB"))),
            Ending::Unstartable(why) => Attempt::Stopped(told(format!("did not start: {why}"))),
        };
        self.tried.push((files.clone(), command.clone(), attempt.clone()));
        Ok(attempt)
    }

    /// The program among the files that a recipe's build left.
    fn finish(
        &mut self,
        recipe: &Recipe,
        mut files: Files,
        built: Option<PathBuf>,
    ) -> Result<Program, Failure> {
        let command = match &recipe.start {
            Start::Command(command) => command.clone(),
            Start::Made => vec![here(made(program_name(self.game), &recipe.files, &files)?)],
            Start::MainClass { jars, .. } if jars.is_empty() => {
                let compiler = name_of(&recipe.build[0]);
                return Err(anyhow!("cannot find the libraries that belong to {compiler}").into());
            }
            Start::MainClass { source, jars } => {
                jvm::jvm(&["-cp", &jvm::class_path(jars), &main_class(&files, source)?])
            }
        };
        match Path::new(&command[0]).strip_prefix(".") {
            Ok(own) => files.make_executable(own),
            Err(_) => self.record_version(&command[0])?,
        }
        Ok(Program::new(files, command, built))
    }

    fn record_version(&mut self, tool: &OsString) -> Result<()> {
        self.versions.insert(name_of(tool), self.tools.version(tool)?);
        Ok(())
    }
}

/// What `make` made under the assignment's name, or a script of that name, or its one executable.
fn made<'f>(name: &str, before: &Files, after: &'f Files) -> Result<&'f Path, Failure> {
    let is_new = |(path, file): &(&Path, &File)| {
        before.get(path).is_none_or(|old| old.bytes().ok() != file.bytes().ok())
    };
    let named = after.iter().filter(|it| is_named(it.0, &[name]));
    let named = named.filter(|it| is_new(it) || it.1.text().starts_with("#!"));
    let executables: Vec<_> = after.iter().filter(|it| it.1.executable && is_new(it)).collect();
    match (named.min_by_key(|(path, _)| path.components().count()), &executables[..]) {
        (Some((path, _)), _) | (None, &[(path, _)]) => Ok(path),
        _ => Err(Failure::Rejected(format!("`make` made no ./{name}"))),
    }
}

/// The class with a `main` that was compiled from a source. Scala and Kotlin have many ways to
/// declare one, and the class files tell better than the text which class it ended up in.
fn main_class(files: &Files, source: &Path) -> Result<String, Failure> {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let has_main = |(_, file): &(&Path, &File)| {
        let bytes = file.bytes().unwrap_or_default();
        let class = String::from_utf8_lossy(&bytes);
        MAIN_METHOD.iter().all(|part| class.contains(part)) && class.contains(&*name)
    };
    let classes =
        files.of_kind("class").filter(has_main).map(|(path, _)| slashed(&path.with_extension("")));
    // A `$` marks a closure's or an object's own class, which only mentions `main`. Scala 3 also
    // puts one in the name of the class for a file's loose functions.
    let mut classes = classes.filter(|class| !class.trim_end_matches("$package").contains('$'));
    let class = classes.clone().find(|class| class == LAUNCHER).or_else(|| classes.next());
    let class =
        class.ok_or_else(|| Failure::Rejected(format!("{} has no `main`", quote(&name))))?;
    Ok(class.replace('/', "."))
}
