//! Plays Ball Collision move by move, and tells what each move did.

use std::fmt::{self, Display};

use tumble_core::Direction;
use tumble_core::ball::{Board, Cell, Game, Rules, Spot};
use tumble_levels::wording::place;

use super::report::{Report, last_line};
use super::rows;
use super::verdict::{Judgement, Verdict};
use crate::panel::{Panel, YOURS};

/// One move, and the game on either side of it.
pub struct Step {
    /// From 1.
    pub number: usize,
    pub direction: Direction,
    pub before: Game,
    pub after: Game,
    rules: Rules,
}

/// The moves that are played: all of them, or those up to a fall.
pub fn steps(board: &Board, rules: Rules, moves: &[Direction]) -> impl Iterator<Item = Step> {
    let mut game = Game::new(board, rules);
    (1..).zip(moves).map_while(move |(number, &direction)| {
        let step = Step::new(&game, rules, number, direction)?;
        game = step.after.clone();
        Some(step)
    })
}

/// What a move does: "move 3 (L), from row 2, column 1, wraps across the left edge into a hole".
///
/// There are no words for a move that cannot be made.
#[must_use]
pub fn ball_move(
    before: &Game,
    rules: Rules,
    number: usize,
    direction: Direction,
) -> Option<String> {
    Step::new(before, rules, number, direction).map(|step| step.to_string())
}

impl Step {
    /// None if the game is over, or the move traps the ball.
    pub fn new(before: &Game, rules: Rules, number: usize, direction: Direction) -> Option<Self> {
        let mut after = Some(before).filter(|game| !game.is_over())?.clone();
        after.play(direction).ok()?;
        Some(Self { number, direction, before: before.clone(), after, rules })
    }

    fn origin(&self) -> Spot {
        self.before.board().ball()
    }

    pub fn meets_wall(&self) -> bool {
        let board = self.before.board();
        board.cell(board.neighbour(self.origin(), self.direction)) == Cell::Wall
    }

    /// The way that the ball goes, which after a rebound is the other way.
    pub fn heading(&self) -> Direction {
        let rebounds = self.meets_wall() && self.rules == Rules::Game;
        if rebounds { self.direction.opposite() } else { self.direction }
    }

    /// Whether the ball, or the look ahead that finds a wall, crosses an edge.
    pub fn wraps(&self) -> bool {
        [self.direction, self.heading()].into_iter().any(|way| self.crosses_edge(way))
    }

    pub fn crosses_edge(&self, direction: Direction) -> bool {
        !self.across(direction).is_empty()
    }

    /// What the ball landed on.
    pub fn hit(&self) -> Cell {
        if self.after.is_over() {
            return Cell::Hole;
        }
        self.before.board().cell(self.after.board().ball())
    }

    pub fn points(&self) -> i32 {
        self.after.score() - self.before.score()
    }

    pub fn panel(&self) -> Panel {
        Panel::new(format_args!("Before move {}", self.number), self.before.board())
    }

    /// " across the left edge", if a move that way wraps.
    fn across(&self, direction: Direction) -> &'static str {
        let (board, Spot { row, column }) = (self.before.board(), self.origin());
        match direction {
            Direction::Left if column == 0 => " across the left edge",
            Direction::Right if column + 1 == board.width() => " across the right edge",
            Direction::Up if row == 0 => " across the top edge",
            Direction::Down if row + 1 == board.height() => " across the bottom edge",
            _ => "",
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ahead, behind) = (self.across(self.direction), self.across(self.direction.opposite()));
        let (number, direction, origin) = (self.number, self.direction, place(self.origin()));
        write!(f, "move {number} ({direction}), from {origin}, ")?;
        match (self.meets_wall(), self.rules) {
            (true, Rules::Bonus) => return write!(f, "meets a wall{ahead}, which does nothing"),
            (true, Rules::Game) => write!(f, "meets a wall{ahead} and rebounds{behind}")?,
            (false, _) if ahead.is_empty() => f.write_str("goes")?,
            (false, _) => write!(f, "wraps{ahead}")?,
        }
        let (letter, points) = (self.hit().letter(), self.points());
        match self.hit() {
            Cell::Hole => f.write_str(" into a hole"),
            Cell::White => f.write_str(" onto its own cell, which changes nothing"),
            Cell::Red | Cell::Yellow | Cell::Black => {
                write!(f, " onto {letter}, which scores {points} and leaves an X")
            }
            _ => write!(f, " onto {letter}, and the two swap"),
        }
    }
}

/// A game that a report is held against.
pub struct Replay<'a> {
    pub board: &'a Board,
    pub rules: Rules,
    pub moves: &'a [Direction],
    pub end: &'a Game,
}

impl Replay<'_> {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        steps(self.board, self.rules, self.moves)
    }

    pub fn check_board(&self, report: &Report<'_>) -> Result<(), Judgement> {
        let Some(difference) = rows::compare(self.end.board(), &report.end, &report.start) else {
            return Ok(());
        };
        let mut sentences = format!("in the final board, {}", difference.first);
        let mut panels = Vec::new();
        let step = self.first_to_settle(&difference.spots);
        if let Some(step) = &step {
            sentences = format!(
                "{sentences}\nBy the rules, a cell that you have wrong last changes when\n  {step}"
            );
            panels.push(step.panel());
        }
        panels.push(Panel::new("Right", self.end.board()));
        panels.push(Panel::of_rows(YOURS, report.end.iter().copied()));
        let line = report.end.get(difference.row).and_then(|row| report.line_of(row));
        let judgement = Verdict::Wrong.shown(sentences, panels).at_line(line);
        Err(judgement.at_move(step.map(|step| step.number)).at_spots(difference.spots))
    }

    /// The earliest move that is the last to change one of these cells. A report that has that cell
    /// wrong parts from the rules in this move, or in some other: its end alone cannot tell.
    fn first_to_settle(&self, spots: &[Spot]) -> Option<Step> {
        let mut last_change = vec![None; spots.len()];
        for step in self.steps() {
            for (last, &spot) in last_change.iter_mut().zip(spots) {
                if step.before.board().cell(spot) != step.after.board().cell(spot) {
                    *last = Some(step.number);
                }
            }
        }
        self.steps().nth(last_change.into_iter().flatten().min()? - 1)
    }

    pub fn check_score(&self, report: &Report<'_>) -> Result<(), Judgement> {
        let right = i64::from(self.end.score());
        let Some(given) = report.score() else {
            let judgement = Verdict::Incomplete.because(format!("the score, {right}, is missing"));
            return Err(judgement.at_line(last_line(report.text)));
        };
        if given.value == right {
            return Ok(());
        }
        let tally = |(colour, name)| {
            let mut hits = self.steps().filter(|step| step.hit() == colour).peekable();
            let points = hits.peek().map(Step::points)?;
            Some(format!("{} {name} at {points} points", hits.count()))
        };
        let colours = [(Cell::Red, "red"), (Cell::Yellow, "yellow"), (Cell::Black, "black")];
        let terms = colours.into_iter().filter_map(tally).reduce(|sum, term| sum + ", " + &term);
        let sentence = format!(
            "the score is {} and should be {right}: the ball hits {}",
            given.value,
            terms.as_deref().unwrap_or("nothing that scores")
        );
        let panels = vec![Panel::new("Start", self.board), Panel::new("End", self.end.board())];
        Err(Verdict::Wrong.shown(sentence, panels).at_line(report.line_of(given.line)))
    }
}
