//! A grid of letters that can be turned, so that one scene tries a rule in all four directions.

use anyhow::Result;
use fastrand::Rng;
use tumble_core::Direction;
use tumble_core::ball::Board;

/// In a drawing of a board, a cell of any plain colour.
pub const PLAIN: char = '.';

/// The plain colours of the assignment's first example, and all of them.
pub const USUAL_COLOURS: &str = "GPODL";
pub const ALL_COLOURS: &str = "GPODLFN";

/// The side of that example's board.
pub const USUAL_SIDE: usize = 5;

#[derive(Clone)]
pub struct Picture(pub Vec<Vec<char>>);

impl Picture {
    /// From rows of equal length, with a space between each and the next.
    pub fn new(rows: &str) -> Self {
        Self(rows.split(' ').map(|row| row.chars().collect()).collect())
    }

    pub fn filled(width: usize, height: usize, mut letter: impl FnMut() -> char) -> Self {
        Self((0..height).map(|_| (0..width).map(|_| letter()).collect()).collect())
    }

    pub fn width(&self) -> usize {
        self.0[0].len()
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    /// Writes `letter` over one of the cells that hold `old`, if there are any.
    pub fn drop_in(&mut self, letter: char, old: char, random: &mut Rng) {
        let mut cells: Vec<_> = self.0.iter_mut().flatten().filter(|cell| **cell == old).collect();
        if !cells.is_empty() {
            let index = below(cells.len(), random);
            *cells[index] = letter;
        }
    }

    /// A picture of this size, which has this one at (`left`, `top`) and `filler` elsewhere.
    pub fn placed(&self, size: (usize, usize), (left, top): (usize, usize), filler: char) -> Self {
        let mut larger = Self::filled(size.0, size.1, || filler);
        for (row, part) in larger.0[top..].iter_mut().zip(&self.0) {
            row[left..left + part.len()].copy_from_slice(part);
        }
        larger
    }

    /// The picture with a margin of `filler` on all four sides.
    pub fn framed(&self, margin: usize, filler: char) -> Self {
        let size = (self.width() + 2 * margin, self.height() + 2 * margin);
        self.placed(size, (margin, margin), filler)
    }

    pub fn replaced(&self, old: char, new: char) -> Self {
        let replace = |&letter: &char| if letter == old { new } else { letter };
        Self(self.0.iter().map(|row| row.iter().map(replace).collect()).collect())
    }

    /// The picture with what was to the right now in `direction`, as [`turn`] has it.
    pub fn facing(mut self, direction: Direction) -> Self {
        if matches!(direction, Direction::Left | Direction::Up) {
            self.0.iter_mut().for_each(|row| row.reverse());
        }
        if matches!(direction, Direction::Up | Direction::Down) {
            let column = |x: usize| self.0.iter().map(|row| row[x]).collect();
            self.0 = (0..self.width()).map(column).collect();
        }
        self
    }

    /// Gives the plain cells colours, so that neighbours differ and a swap shows.
    pub fn painted(&self, colours: &str, random: &mut Rng) -> Result<Board> {
        let (mut picture, colours) = (self.clone(), shuffled(colours, random));
        for (y, row) in picture.0.iter_mut().enumerate() {
            for (x, cell) in row.iter_mut().enumerate().filter(|(_, cell)| **cell == PLAIN) {
                *cell = colours[(x + 2 * y) % colours.len()];
            }
        }
        Ok(Board::parse(&picture.text())?)
    }

    /// The rows, each with its line end.
    pub fn text(&self) -> String {
        self.0.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
    }
}

/// What a move in a picture becomes once that is [`facing`](Picture::facing) a direction.
pub fn turn(drawn: Direction, facing: Direction) -> Direction {
    let downwards = match facing {
        Direction::Left | Direction::Right => Direction::Down,
        Direction::Up | Direction::Down => Direction::Right,
    };
    match drawn {
        Direction::Right => facing,
        Direction::Left => facing.opposite(),
        Direction::Down => downwards,
        Direction::Up => downwards.opposite(),
    }
}

/// A scene's name with its direction: `wrap-left`.
pub fn name(scene: &str, direction: Direction) -> String {
    format!("{scene}-{}", tumble_levels::wording::direction(direction))
}

/// A random index. `Rng::usize` would give another suite on a 32-bit machine.
pub fn below(limit: usize, random: &mut Rng) -> usize {
    usize::from(random.u16(..u16::try_from(limit).unwrap_or(u16::MAX)))
}

pub fn shuffled(letters: &str, random: &mut Rng) -> Vec<char> {
    let mut letters: Vec<_> = letters.chars().collect();
    for last in 1..letters.len() {
        letters.swap(last, below(last + 1, random));
    }
    letters
}
