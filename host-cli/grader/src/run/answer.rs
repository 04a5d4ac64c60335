//! Finds a program's answer, and shortens one that is far longer than any right answer.
//!
//! A whole suite of a program that prints megabytes would otherwise fill the grader's memory, and
//! then the stored results.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tumble_judge::evidence::Run;
use tumble_judge::suite::{Case, OUTPUT, OUTPUTS};
use tumble_judge::{Optimum, Verdict};
use tumble_levels::source::{read_capped, to_text};

use crate::files::Files;
use crate::paths::{has_extension, is_named, slashed};
use crate::process::Transcript;

/// An answer is kept whole up to this many bytes, and this many more for each byte of its case's
/// files and of its shortest path.
const LEAST_KEPT: usize = 32 << 10;
const KEPT_FOR_EACH_BYTE: usize = 8;

/// Judging a long answer takes several times its size in memory, so workers take turns at it.
static LONG_ANSWERS: Mutex<()> = Mutex::new(());

/// An answer's verdict, with every fault but one of wording taken as `Wrong`.
fn rough_verdict(case: &Case, answer: &str) -> Verdict {
    match case.judge(answer).verdict {
        verdict @ (Verdict::Accepted | Verdict::Format) => verdict,
        _ => Verdict::Wrong,
    }
}

/// Whether a run's answer is right, wording aside.
pub fn is_right(case: &Case, run: &Run) -> bool {
    run.answer.as_ref().is_some_and(|answer| rough_verdict(case, answer) != Verdict::Wrong)
}

/// The answer of a program that has run in `folder`, a copy of its `files`, and its place if that is
/// not where the assignment asks for it.
pub fn find(
    case: &Case,
    folder: &Path,
    files: &Files,
    transcript: &Transcript,
) -> io::Result<(Option<String>, Option<String>)> {
    let [stdout, _] = transcript.streams();
    // A link could lead to the expected file, and a pipe would keep us waiting.
    let open = |path: &Path| {
        let path = folder.join(path);
        fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
        File::open(path).ok()
    };
    let Some(name) = case.answer_file() else {
        let text = read(stdout, case)?;
        // A lone file may be a log, so it is taken for the answer only if its path is a solution.
        if !case.is_solved_by(&text)
            && let [path] = &text_files(case, files.written_in(folder))[..]
            && let Some(file) = open(path)
            && let stray = read(&file, case)?
            && case.is_solved_by(&stray)
        {
            return Ok((Some(stray), Some(slashed(path))));
        }
        return Ok((Some(text), None));
    };
    if let Some(file) = open(name.as_ref()) {
        return Ok((Some(read(&file, case)?), None));
    }
    let stray = stray_answer(case, name, files.written_in(folder));
    if let Some((file, path)) = stray.and_then(|path| Some((open(&path)?, path))) {
        return Ok((Some(read(&file, case)?), Some(slashed(&path))));
    }
    if name != OUTPUT {
        return Ok((None, None));
    }
    let text = read(stdout, case)?;
    let is_report = text.to_lowercase().contains("game board");
    Ok(is_report.then(|| (text, "standard output".to_owned())).unzip())
}

/// The file that was plainly meant to be `name`, among those that a program wrote.
fn stray_answer(case: &Case, name: &str, written: Vec<PathBuf>) -> Option<PathBuf> {
    if let Some(namesake) = written.iter().find(|path| is_named(path, &[name])) {
        return Some(namesake.clone());
    }
    let mut others = text_files(case, written);
    others.retain(|path| !is_named(path, &OUTPUTS));
    others.pop().filter(|_| name == OUTPUT && others.is_empty())
}

/// Those of the written files that are text, and not the case's own.
fn text_files(case: &Case, mut written: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_input = |path: &Path| case.inputs.iter().any(|(input, _)| path == Path::new(input));
    written.retain(|path| has_extension(path, "txt") && !is_input(path));
    written
}

/// The answer in a file. If it is too long, a part of it that is as right or as wrong as the whole.
fn read(mut file: &File, case: &Case) -> io::Result<String> {
    let most = most_kept(case);
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() <= most {
        return Ok(to_text(&bytes));
    }
    let _turn = LONG_ANSWERS.lock();
    file.rewind()?;
    let whole = to_text(&read_capped(file)?);
    Ok(shorten(&whole, most, |answer| rough_verdict(case, answer)))
}

fn most_kept(case: &Case) -> usize {
    let inputs: usize = case.inputs.iter().map(|(_, bytes)| bytes.len()).sum();
    let path = match &case.optimum {
        Some(Optimum::Proven { example, .. }) => example.len(),
        _ => 0,
    };
    LEAST_KEPT + KEPT_FOR_EACH_BYTE * (inputs + path)
}

fn shorten(whole: &str, most: usize, verdict_of: impl Fn(&str) -> Verdict) -> String {
    let lines = whole.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let squeezed: String = lines.flat_map(|line| [line, "\n"]).collect();
    let verdict = verdict_of(whole);
    let mut parts = [whole, &squeezed].into_iter().map(|text| both_ends(text, most));
    parts.find(|part| verdict_of(part) == verdict).unwrap_or_else(|| match verdict {
        // Cutting it makes it right, which it must not be.
        Verdict::Wrong => format!("(an answer of {} bytes, too long to keep)", whole.len()),
        _ => whole.to_owned(),
    })
}

/// The whole lines in a text's first and last bytes, or a piece of its one long line.
fn both_ends(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.to_owned();
    }
    let [head, tail] = [0, text.len() - most / 2]
        .map(|at| String::from_utf8_lossy(&text.as_bytes()[at..][..most / 2]));
    let head = head.rsplit_once('\n').map_or(&*head, |(lines, _)| lines);
    [head, tail.split_once('\n').map_or("", |(_, lines)| lines)].join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Like the judge, this overlooks blank lines, and takes other words for a slip of wording.
    fn verdict(answer: &str) -> Verdict {
        let lines = || answer.lines().map(str::trim_end).filter(|line| !line.is_empty());
        match lines().filter(|line| line.starts_with(['R', 'L'])).collect::<String>() {
            path if path != "RR" => Verdict::Wrong,
            _ if lines().count() > 1 => Verdict::Format,
            _ => Verdict::Accepted,
        }
    }

    #[test]
    fn shortening_changes_no_answers_verdict() {
        let (blanks, talk) = ("\n".repeat(999), "şimdi\n".repeat(999));
        for (answer, expected) in [
            (format!("RR{blanks}"), Verdict::Accepted),
            (format!("{blanks}RR{}{blanks}", " ".repeat(999)), Verdict::Accepted),
            (format!("{talk}RR\n"), Verdict::Format),
            (format!("RR\n{blanks}done{blanks}"), Verdict::Format),
            (format!("RR\n{talk}L\n{talk}"), Verdict::Wrong),
            ("R".repeat(999), Verdict::Wrong),
        ] {
            let short = shorten(&answer, 100, verdict);
            assert_eq!((verdict(&answer), verdict(&short)), (expected, expected), "{short:?}");
            assert!(short.len() <= 100, "{short:?}");
        }
        assert_eq!(verdict(&shorten(&format!("{talk}RR\n{talk}"), 100, verdict)), Verdict::Format);
    }
}
