//! The calling conventions of other judges.

use std::cell::LazyCell;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use tumble_judge::{Judgement, Optimum, Question, Verdict, echoed_moves, split_input};

use super::args::{AnswerKind, Args, Protocol, STANDARD_INPUT, read_answer};
use crate::output::{Kind, Output, Writer};
use crate::{console, input};

/// The files of one call.
struct Call<'a> {
    input: &'a Path,
    output: &'a Path,
    jury: &'a Path,
    report: Option<Output>,
}

/// All that another judge tells apart, in testlib's words.
#[derive(Clone, Copy)]
enum Ruling {
    Accepted,
    WrongAnswer,
    PresentationError,
    /// The fault is the checker's or the jury's, so it must never read as a verdict.
    Fail,
}

impl Protocol {
    /// With `appes`, the report is testlib's XML.
    pub(super) fn run(self, args: &Args, appes: bool) -> ExitCode {
        let ruling = self.call(&args.files, appes).and_then(|call| {
            let ruled = rule(args, &call);
            let (ruling, message) = match &ruled {
                Ok((ruling, message)) => (*ruling, message.clone()),
                Err(error) => (Ruling::Fail, format!("the checker failed: {error:#}")),
            };
            match &call.report {
                Some(report) if appes => report.write(appes_report(ruling, &message), &[])?,
                Some(report) => report.write(message + "\n", &[])?,
                None if ruled.is_ok() => console::note(message),
                None => {}
            }
            ruled.map(|_| ruling)
        });
        self.exit_code(ruling.inspect_err(console::error).unwrap_or(Ruling::Fail)).into()
    }

    /// The exit code of a checker that could not judge.
    pub(super) fn failure(self) -> u8 {
        self.exit_code(Ruling::Fail)
    }

    fn exit_code(self, ruling: Ruling) -> u8 {
        match (self, ruling) {
            (Self::Kattis, Ruling::Accepted) => 42,
            (Self::Kattis, Ruling::WrongAnswer | Ruling::PresentationError) => 43,
            (Self::Testlib, Ruling::Accepted) => 0,
            (Self::Testlib, Ruling::WrongAnswer) => 1,
            (Self::Testlib, Ruling::PresentationError) | (Self::Kattis, Ruling::Fail) => 2,
            (Self::Testlib, Ruling::Fail) => 3,
        }
    }

    fn call(self, files: &[PathBuf], appes: bool) -> Result<Call<'_>> {
        Ok(match (self, files) {
            (Self::Kattis, [input, jury, folder]) => {
                let path = folder.join("judgemessage.txt");
                let report = Some(Writer::new([input, jury]).claim(&path, Kind::Prescribed)?);
                Call { input, output: Path::new(STANDARD_INPUT), jury, report }
            }
            (Self::Testlib, [input, output, jury]) if !appes => {
                Call { input, output, jury, report: None }
            }
            (Self::Testlib, [input, output, jury, report]) => {
                let report = Some(Writer::new([input, output, jury]).claim(report, Kind::Report)?);
                Call { input, output, jury, report }
            }
            (Self::Kattis, _) => bail!("--protocol kattis takes INPUT ANSWER FEEDBACK-DIR [ARGS]"),
            (Self::Testlib, _) => bail!(
                "--protocol testlib takes [--testset NAME] [--group NAME] INPUT OUTPUT ANSWER [REPORT [-appes]]"
            ),
        })
    }
}

/// The ruling and its message.
fn rule(args: &Args, call: &Call<'_>) -> Result<(Ruling, String)> {
    let Some(judgement) = judge(args, call)? else {
        let message = format!("format: the output {} was not written", call.output.display());
        return Ok((Ruling::PresentationError, message));
    };
    if args.json {
        console::print_json(&judgement)?;
    }
    let ruling = match judgement.verdict {
        Verdict::Accepted => Ruling::Accepted,
        Verdict::Format => Ruling::PresentationError,
        Verdict::NoVerdict => bail!("{judgement}"),
        _ => Ruling::WrongAnswer,
    };
    Ok((ruling, judgement.to_string()))
}

/// `None` if the question is sound and there is no output to judge.
fn judge(args: &Args, call: &Call<'_>) -> Result<Option<Judgement>> {
    let (input, jury) = (input::read(call.input)?, input::read(call.jury)?);
    let question = match args.game {
        AnswerKind::Ball => {
            let (board, moves) = split_input(&input)?;
            let moves = moves.or_else(|| echoed_moves(&board, &jury)).with_context(|| {
                format!("{} has no moves; put them after the board and a blank line", input.name)
            })?;
            Question::ball(&board, &moves)?
        }
        AnswerKind::Bonus => Question::bonus(split_input(&input)?.0),
        AnswerKind::Bloxorz => Question::bloxorz(input::terrain(&input, None)?),
    };
    if call.output != Path::new(STANDARD_INPUT) && call.output.try_exists().is_ok_and(|is| !is) {
        return Ok(None);
    }
    let output = read_answer(call.output)?;
    let optimum = LazyCell::new(|| question.optimum(&mut args.strictness.solver()));
    let mut judgement = question.judge(&output, || optimum.clone());
    if (judgement.moves.is_some() || judgement.verdict == Verdict::NoVerdict)
        && let Judgement { moves: Some(jurys), path, .. } = question.judge(&jury.text, || None)
    {
        if let Some(moves) = judgement.moves.filter(|&moves| moves < jurys) {
            bail!(
                "the output's path of {moves} moves beats the jury's of {jurys} in {}",
                jury.name
            );
        }
        // The jury may have had longer to search than we had.
        if judgement.verdict != Verdict::NotShortest && judgement.proven != Some(true) {
            let known = Optimum::Unproven { at_least: 0, moves: jurys, example: path };
            judgement = question.judge(&output, || Some(known));
        }
    }
    Ok(Some(args.strictness.apply(judgement)))
}

/// testlib's report in XML. It is all ASCII, so it is also in the encoding that testlib declares.
fn appes_report(ruling: Ruling, message: &str) -> String {
    let outcome = match ruling {
        Ruling::Accepted => "accepted",
        Ruling::WrongAnswer => "wrong-answer",
        Ruling::PresentationError => "presentation-error",
        Ruling::Fail => "fail",
    };
    let mut xml =
        format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">"#);
    for character in message.chars() {
        match character {
            '\n' | ' '..='~' if !"<>&".contains(character) => xml.push(character),
            // XML has no way to write these, even by number.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('?'),
            _ => write!(xml, "&#{};", u32::from(character)).expect("a string takes any text"),
        }
    }
    xml + "</result>\n"
}
