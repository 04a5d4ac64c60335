//! Judges a Bloxorz answer.

use std::cell::LazyCell;
use std::ops::Range;

use tumble_core::Direction;
use tumble_core::bloxorz::{Action, Block, Footprint, Point, Position, Tile};
use tumble_levels::Terrain;
use tumble_levels::wording::{count, quote};

use super::fault::{Fault, Findings, Muddle, Slip};
use super::report::{first_line, opening};
use super::roll_line::{self, Said};
use super::verdict::{Judgement, Optimum, Verdict};
use super::waste::{can_roll_home, first_wasted_move};
use crate::panel::Panel;

/// The most columns and rows of a terrain that a message shows.
const WINDOW: Point = Point { x: 60, y: 20 };

/// An answer, read against its terrain.
pub struct Answer<'a> {
    terrain: &'a Terrain,
    text: &'a str,
    said: Said,
}

impl<'a> Answer<'a> {
    pub fn read(terrain: &'a Terrain, text: &'a str) -> Self {
        let said = roll_line::read(text, |path| solves(terrain, path.chars()));
        Self { terrain, text, said }
    }

    fn path(&self) -> &str {
        match &self.said {
            Said::Path(path) | Said::Flawed(path) => path,
            _ => "",
        }
    }

    /// `optimum` is asked for only if the verdict depends on it.
    pub fn judge(&self, optimum: impl FnOnce() -> Optimum) -> Judgement {
        let optimum = LazyCell::new(optimum);
        let mut judgement = self.first_fault(|| &optimum);
        if judgement.verdict == Verdict::NotShortest {
            judgement = self.with_wasted_move(judgement, &optimum);
        }
        judgement.along(self.path().chars().take_while(|&it| Action::from_letter(it).is_some()))
    }

    fn first_fault<'o>(&self, optimum: impl FnOnce() -> &'o Optimum) -> Judgement {
        let Said::Path(path) = &self.said else { return self.judge_no_path(optimum()) };
        let slip = roll_line::wording_fault(self.text, path).map(|(line, how)| {
            let message = format!("the path is right and the wording is not: {how}");
            Verdict::Format.because(message).at_line(Some(line))
        });
        replay(self.terrain, path)
            .map_or_else(|it| it, |moves| optimum().measure(moves).with_wording(slip))
    }

    /// The assignment does not say what to print if there is no path, so anything but moves will
    /// do.
    fn judge_no_path(&self, optimum: &Optimum) -> Judgement {
        let printed = opening(self.text);
        if let (Said::Flawed(path), false) = (&self.said, *optimum == Optimum::Unsolvable)
            && let Err(fault) = replay(self.terrain, path)
        {
            return fault;
        }
        let judgement = match (optimum.known_path(), &self.said) {
            (None, _) if *optimum == Optimum::Unsolvable => {
                let accepted = Verdict::Accepted.because("the terrain has no solution");
                return Judgement { proven: Some(true), ..accepted };
            }
            (None, _) => {
                let doubt = "the search ended before it could tell whether there is a solution";
                return Judgement { proven: Some(false), ..Verdict::NoVerdict.because(doubt) };
            }
            (Some((_, example)), Said::Nothing | Said::Unsolvable) => {
                let (verdict, said) = match self.said {
                    Said::Nothing => (Verdict::Incomplete, "the answer is empty".to_owned()),
                    _ => (Verdict::Wrong, format!("you print {printed}")),
                };
                let sentence = format!("{said}, but there is a solution: {}", quote(example));
                verdict.shown(sentence, vec![panel(self.terrain, self.terrain.start(), "Start")])
            }
            (Some(_), _) => {
                let rule = "the answer should be one line of L, R, U and D";
                Verdict::Wrong.because(format!("{rule}, and begins with {printed}"))
            }
        };
        judgement.at_line(first_line(self.text))
    }

    fn with_wasted_move(&self, mut judgement: Judgement, optimum: &Optimum) -> Judgement {
        let Self { terrain, .. } = self;
        let after = |made: usize| moves(terrain, self.path()).nth(made - 1);
        let wasted = first_wasted_move(optimum, judgement.moves.unwrap_or(0), |made, most| {
            can_roll_home(terrain, after(made)?.after, most)
        });
        let Some((number, Move { before, letter, .. })) = wasted.zip(wasted.and_then(after)) else {
            let start = panel(terrain, terrain.start(), "Start");
            return judgement.with_panels(vec![start]).at_line(first_line(self.text));
        };
        judgement.message = format!(
            "{}\nThe first move that is wasted is move {number}, `{letter}`.",
            judgement.message
        );
        let panel = panel(terrain, before, format_args!("Before move {number}"));
        with_block(judgement.with_panels(vec![panel]), number, terrain.block(before))
    }

    pub fn findings(&self, optimum: &Optimum) -> Findings {
        let verdict = self.first_fault(|| optimum).verdict;
        let is_finished = matches!(self.said, Said::Path(_));
        let faults = match (verdict, optimum.known_path()) {
            (Verdict::Accepted | Verdict::Format, _) => Vec::new(),
            (Verdict::NotShortest, _) => vec![Fault::NotShortest],
            _ if !is_finished => vec![Fault::NoAnswer],
            (_, Some((fewest, _))) => self.near_miss(fewest),
            (_, None) => vec![Fault::Path],
        };
        let slip = is_finished.then(|| roll_line::wording_fault(self.text, self.path())).flatten();
        let slips = slip.map(|(_, detail)| Slip { subject: "the answer's line", detail });
        Findings { verdict, faults, slips: slips.into_iter().collect(), is_finished }
    }

    /// Whether the answer is what this muddle makes of a shortest path.
    pub fn is_muddled(&self, muddle: Muddle, fewest: usize) -> bool {
        if muddle == Muddle::Counted {
            return self.path().is_empty() && roll_line::has_only_number(self.text, fewest);
        }
        let is_right = |moves: &Vec<Direction>| {
            moves.len() == fewest && solves(self.terrain, moves.iter().map(|it| it.letter()))
        };
        self.rolls().is_some_and(|moves| muddle.undo(&moves).iter().any(is_right))
    }

    /// The path, unless it has anything but the four rolls.
    fn rolls(&self) -> Option<Vec<Direction>> {
        self.path().chars().map(Direction::from_letter).collect()
    }

    /// What keeps a path that is illegal, or stops short, from being right.
    fn near_miss(&self, fewest: usize) -> Vec<Fault> {
        let Self { terrain, .. } = self;
        let (Some(moves), Block::Standing(start)) = (self.rolls(), terrain.block(terrain.start()))
        else {
            return vec![Fault::Path];
        };
        let coordinate = |at: usize| i32::try_from(at).unwrap_or_default();
        let mut block = Footprint::standing((coordinate(start.x), coordinate(start.y)));
        let (mut falls, mut tiles) = (false, [Tile::Start; 2]);
        for &direction in &moves {
            block = block.rolled(direction);
            tiles = block.0.map(|square| tile(terrain, square));
            falls |= tiles.contains(&Tile::Void);
            if block.is_standing() && tiles[0] == Tile::Fragile {
                return vec![Fault::Breaks];
            }
        }
        // A path that ends upright on the target and never falls has gone wrong at a bridge or a
        // switch.
        if !tiles.contains(&Tile::Target) || (!falls && block.is_standing()) {
            return vec![Fault::Path];
        }
        let faults = [
            (Fault::Falls, falls),
            (Fault::Lying, !block.is_standing()),
            (Fault::NotShortest, moves.len() > fewest),
        ];
        faults.into_iter().filter_map(|(fault, is_there)| is_there.then_some(fault)).collect()
    }
}

fn tile(terrain: &Terrain, (x, y): (i32, i32)) -> Tile {
    match (usize::try_from(x), usize::try_from(y)) {
        (Ok(x), Ok(y)) => terrain.tile(Point { x, y }),
        _ => Tile::Void,
    }
}

fn solves(terrain: &Terrain, mut path: impl Iterator<Item = char>) -> bool {
    let end = path.try_fold(terrain.start(), |position, letter| {
        terrain.apply(position, Action::from_letter(letter)?).ok()
    });
    end.is_some_and(|position| terrain.is_solved(position))
}

/// The number of moves in a path that is legal and ends on the target.
fn replay(terrain: &Terrain, path: &str) -> Result<usize, Judgement> {
    let (mut position, mut moves) = (terrain.start(), 0);
    for letter in path.chars() {
        let illegal = |cause: &str| {
            let (number, letter) = (moves + 1, quote(&letter.to_string()));
            let sentence = format!("move {number}, {letter}, is illegal: {cause}");
            let title = format_args!("Before move {number}");
            let judgement = Verdict::Illegal.shown(sentence, vec![panel(terrain, position, title)]);
            with_block(judgement, number, terrain.block(position))
        };
        let action =
            Action::from_letter(letter).ok_or_else(|| illegal("it is none of L, R, U, D"))?;
        position = terrain.apply(position, action).map_err(|cause| illegal(&cause.to_string()))?;
        moves += usize::from(action != Action::Swap);
    }
    if terrain.is_solved(position) {
        return Ok(moves);
    }
    let state = match terrain.block(position) {
        Block::Standing(_) => "stands elsewhere",
        Block::Lying(..) => "is lying",
        Block::Split { .. } => "is split",
    };
    let sentence =
        format!("the block must end upright on T, but after {} it {state}", count(moves, "move"));
    let panel = panel(terrain, position, "After your path");
    Err(with_block(
        Verdict::Incomplete.shown(sentence, vec![panel]),
        moves,
        terrain.block(position),
    ))
}

fn with_block(mut judgement: Judgement, move_number: usize, block: Block) -> Judgement {
    let cells = match block {
        Block::Standing(at) | Block::Split { active: at, .. } => vec![at],
        Block::Lying(one, other) => vec![one, other],
    };
    judgement.place.cells = cells.into_iter().map(|Point { x, y }| (x, y)).collect();
    judgement.at_move(Some(move_number).filter(|&number| number > 0))
}

struct Move {
    before: Position,
    letter: char,
    after: Position,
}

/// The rolls of a path, as far as it is legal.
fn moves(terrain: &Terrain, path: &str) -> impl Iterator<Item = Move> {
    let actions = path.chars().scan(terrain.start(), |position, letter| {
        let before = *position;
        *position = terrain.apply(before, Action::from_letter(letter)?).ok()?;
        Some(Move { before, letter, after: *position })
    });
    actions.filter(|it| it.letter != Action::Swap.letter())
}

/// The terrain around the block, with an absent bridge drawn as void.
fn panel(terrain: &Terrain, position: Position, title: impl std::fmt::Display) -> Panel {
    let (first, second, legend) = match terrain.block(position) {
        Block::Standing(at) => (at, at, "standing"),
        Block::Lying(first, second) => (first, second, "lying"),
        Block::Split { active, resting } => (active, resting, "split, with the active cube"),
    };
    let draw = |point| match point {
        _ if point == first || point == second => '#',
        _ if terrain.is_present(position, point) => terrain.tile(point).letter(),
        _ => Tile::Void.letter(),
    };
    let columns = around(first.x, WINDOW.x, terrain.width());
    let rows: Vec<String> = around(first.y, WINDOW.y, terrain.height())
        .map(|y| columns.clone().map(|x| draw(Point { x, y })).collect())
        .collect();
    let title = format!("{title} (# is the block, {legend} at x {}, y {})", first.x, first.y);
    Panel::of_rows(title, rows.iter().map(String::as_str))
}

fn around(centre: usize, window: usize, size: usize) -> Range<usize> {
    let start = centre.saturating_sub(window / 2).min(size.saturating_sub(window));
    start..size.min(start + window)
}
