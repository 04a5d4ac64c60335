//! The cases of Ball Collision's main task.
//!
//! A topic's cases need its own rule, plain steps, and nothing else. One run of a submission writes
//! both of its files, so every board also has a few targets close to the ball: a slow or fragile
//! bonus must not keep `output.txt` from being written.
//!
//! The seed chooses the colours, and what lies off the ball's way. It leaves the way itself alone,
//! or else it would decide how many cases a mistake shows in, and so move the mark.

use anyhow::Result;
use fastrand::Rng;
use tumble_core::Direction;
use tumble_core::ball::{Board, Cell, GameReport, Moves, Rules, Spot};

use super::files::{Draft, OUTPUT, game_files};
use super::group::Group;
use super::picture::{
    self, ALL_COLOURS, PLAIN, Picture, USUAL_COLOURS, USUAL_SIDE, below, shuffled,
};
use super::random_games;
use crate::Solver;
use crate::check::steps;

/// The assignment's two examples: a board and its moves.
pub const EXAMPLES: [(&str, &str); 2] = [
    ("BWOHD GGRPY GYYLP WLRDD L*YWP", "LRRRUDDDUL"),
    ("BWOHDB GRRBYY GYYWPN WLLDDW LRYR*W", "LRRULUURU"),
];

/// The scenes take these heights in turn, if they fit. The first two scenes keep the usual one.
const HEIGHTS: [usize; 7] = [5, 5, 4, 5, 5, 7, 5];

/// Rebounds onto red, yellow, black and `X`. The ball never steps back onto the cell that it has
/// just left, where a swap in place of a score would be undone unseen.
const EDGE_REBOUNDS: &str = "R DRDD R DRDD R DDDR R";

/// Name, board and moves of each scene, drawn for a move to the right. The digits stand for the
/// seven plain colours. Most go on after the move that they test, to see that the program kept its
/// place.
const SCENES: [(&str, &str, &str); 25] = [
    ("swap", "*123.", "RRR"),
    ("swap-to-edge", "*4567", "RRRR"),
    ("scoring-red-yellow", "*RRY.", "RRR"),
    ("scoring-red-black", "*RBR.", "RRR"),
    ("scoring-below-zero", "*YBB.", "RRR"),
    ("onto-x", ".YR*.", "LL RRR"),
    ("wrap", "...*.", "RRR"),
    ("rebound", "..*W.", "RL"),
    ("hole", ".*.H.", "RR"),
    ("hole-then-more-moves", ".*.H. ..R..", "RR DL"),
    ("hole-on-first-move", ".*H..", "R D"),
    ("hole-after-scoring", "*RYH.", "RRR"),
    ("wrap-onto-scoring", "R...* ..... Y.... ....B B....", "R DLD R D LRL D R"),
    ("wrap-into-hole", "H..*.", "RR"),
    ("rebound-onto-scoring", ".*BW. R.W.. ..... ..Y.W .B.W.", "RR DR DRRR DR DR"),
    ("rebound-into-hole", "..*.. .H.W.", "DR"),
    ("edge-rebound-wall", "W...*", "RL"),
    ("edge-rebound-landing", "*W...", "RL"),
    (
        "edge-rebound-onto-scoring-wall",
        "W.R* .... .... W.Y. .... .... W.B. .... .... W..B .... ....",
        EDGE_REBOUNDS,
    ),
    (
        "edge-rebound-onto-scoring-landing",
        "*W.R .... .... .W.Y .... .... .W.B .... .... BW.. .... ....",
        EDGE_REBOUNDS,
    ),
    ("edge-rebound-into-hole-wall", "....* W..H.", "DR"),
    ("edge-rebound-into-hole-landing", "*.... .W..H", "DR"),
    ("size-oblong", "......*.", "RRR"),
    ("narrow-one-cell", "R * . . . .", "R DR DR"),
    ("narrow-two-cells", "*R .. .. .. ..", "DR DR DR"),
];

/// The sizes of board on which the ball only walks to the far corner.
const SIZES: [(usize, usize); 4] = [(3, 3), (11, 6), (6, 11), (20, 20)];
const WALK: (&str, &str) = ("*.. ... ...", "RDRD");

/// The sizes of board for the long games, each of which is used twice.
const GAMES: [(usize, usize); 8] = [(5, 5), (6, 5), (4, 7), (7, 7), (7, 4), (5, 6), (8, 5), (4, 5)];

pub fn drafts(random: &mut Rng, solver: &mut impl Solver) -> Result<Vec<Draft>> {
    let (mut drafts, ways) = (Vec::new(), &mut Rng::with_seed(0));
    let mut add = |name: &str, board: &Board, moves: &[Direction]| {
        draft(Group::Output, name, board, moves).map(|draft| drafts.push(draft))
    };
    let mut heights = HEIGHTS.into_iter().cycle();
    for direction in Direction::ALL {
        let colours = shuffled(ALL_COLOURS, random);
        for (at, (scene, rows, moves)) in SCENES.into_iter().enumerate() {
            let height = heights.next().filter(|_| at >= 2).unwrap_or(USUAL_SIDE);
            let drawn = in_any_lane(rows, height, ways).facing(direction);
            let drawn = ('1'..).zip(&colours).fold(drawn, |it, (old, &new)| it.replaced(old, new));
            let moves = Moves::parse(moves)?.iter().map(|it| picture::turn(it, direction));
            let moves: Vec<_> = moves.collect();
            add(&picture::name(scene, direction), &furnished(&drawn, &moves, random)?, &moves)?;
        }
    }
    for (width, height) in SIZES {
        let walk = Picture::new(WALK.0);
        let drawn =
            walk.placed((width, height), (width - walk.width(), height - walk.height()), PLAIN);
        let moves: Vec<_> = Moves::parse(WALK.1)?.iter().collect();
        add(&format!("size-{width}x{height}"), &furnished(&drawn, &moves, random)?, &moves)?;
    }
    for (round, colours) in [(1, USUAL_COLOURS), (2, ALL_COLOURS)] {
        for (at, size) in GAMES.into_iter().enumerate() {
            let (drawn, moves) = random_games::long_game(size, at % 4 == round, ways, solver);
            let name = format!("game-{}x{}-{round}", size.0, size.1);
            add(&name, &drawn.painted(colours, random)?, &moves)?;
        }
    }
    for (number, (rows, moves)) in (1..).zip(EXAMPLES) {
        let moves: Vec<_> = Moves::parse(moves)?.iter().collect();
        add(&format!("example-{number}"), &Board::parse(&Picture::new(rows).text())?, &moves)?;
    }
    Ok(drafts)
}

/// A case's inputs and its `output.txt`.
pub fn draft(group: Group, name: &str, board: &Board, moves: &[Direction]) -> Result<Draft> {
    let mut files = game_files(board, moves);
    let output = GameReport::new(board, Moves::parse(&files[1].1)?)?.to_string();
    files.push((OUTPUT.to_owned(), output));
    let files = files.into_iter().map(|(file, text)| (format!("{name}/{file}"), text)).collect();
    Ok(Draft { group, files })
}

/// A drawing, with enough plain rows above and below it to be of this height.
pub fn in_any_lane(rows: &str, height: usize, random: &mut Rng) -> Picture {
    let drawn = Picture::new(rows);
    let height = drawn.height().max(height);
    let top = below(height - drawn.height() + 1, random);
    drawn.placed((drawn.width(), height), (0, top), PLAIN)
}

/// Paints a scene, and adds what a real board has off the ball's way: a target, a hole and a black
/// ball. These catch a program that goes by what is on the board and not by what the ball hits.
fn furnished(drawn: &Picture, moves: &[Direction], random: &mut Rng) -> Result<Board> {
    let bare = drawn.painted(USUAL_COLOURS, random)?;
    let route = steps(&bare, Rules::Game, moves).map(|step| step.after.board().ball());
    let route: Vec<_> = route.chain([bare.ball()]).collect();
    let distance =
        |from: Spot, to: Spot| from.row.abs_diff(to.row) + from.column.abs_diff(to.column);
    let mut picture = drawn.clone();
    let mut add = |letter: char, fits: &dyn Fn(Spot) -> bool| {
        let is_free =
            |spot: &Spot| picture.0[spot.row][spot.column] == PLAIN && !route.contains(spot);
        let spots: Vec<_> = bare.spots().filter(is_free).filter(|&spot| fits(spot)).collect();
        if !spots.is_empty() {
            let Spot { row, column } = spots[below(spots.len(), random)];
            picture.0[row][column] = letter;
        }
    };
    if !bare.spots().any(|spot| bare.cell(spot).is_target()) {
        add(Cell::Yellow.letter(), &|spot| distance(spot, bare.ball()) <= 2);
    }
    if bare.width().min(bare.height()) >= USUAL_SIDE {
        let neighbours = |spot| Direction::ALL.map(|direction| bare.neighbour(spot, direction));
        let is_apart = |spot| neighbours(spot).iter().all(|next| !route.contains(next));
        add(Cell::Hole.letter(), &is_apart);
        add(Cell::Black.letter(), &is_apart);
    }
    picture.painted(USUAL_COLOURS, random)
}
