//! `tumble check`.

mod args;
mod other_judge;
mod protocol;

use std::process::ExitCode;

use anyhow::{Result, bail};
use tumble_judge::{Question, Verdict};

use crate::exit::Exit;
use crate::{console, input};
pub use args::Args;
use args::{AnswerKind, USAGE, read_answer};
pub use other_judge::run_for_other_judge;

/// Judges in our own way: [`run_for_other_judge`] has taken any call with a `--protocol`.
pub fn run(args: &Args) -> Result<ExitCode> {
    let (question, answer) = match (args.game, &args.files[..]) {
        (AnswerKind::Ball, [board, moves, answer]) => {
            (Question::ball(&input::read(board)?.board()?, &input::read(moves)?)?, answer)
        }
        (AnswerKind::Bonus, [board, answer]) => {
            (Question::bonus(input::read(board)?.board()?), answer)
        }
        (AnswerKind::Bloxorz, [terrain, answer]) => {
            (Question::bloxorz(input::terrain(&input::read(terrain)?, None)?), answer)
        }
        _ => bail!("wrong number of files; the forms are\n{USAGE}"),
    };
    let optimum = || question.optimum(&mut args.strictness.solver());
    let judgement = args.strictness.apply(question.judge(read_answer(answer)?, optimum));
    if args.json {
        console::print_json(&judgement)?;
    } else {
        console::print(format_args!("{judgement}\n"))?;
    }
    Ok(ExitCode::from(match judgement.verdict {
        Verdict::Accepted => Exit::Done,
        Verdict::NoVerdict => Exit::Limit,
        _ => Exit::Negative,
    }))
}
