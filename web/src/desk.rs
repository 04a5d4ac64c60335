//! What lies on the desk of "Solve and check", and where each file that is opened there belongs.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use tumble_core::ball::{Board, Cell};
use tumble_levels::source::{Source, to_text};
use tumble_pack::Kind;

use crate::level::{self, Game, Level};
use crate::note::Note;

/// The saved work holds this, so its fields are a stored format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Desk {
    /// It has a name only while its grid is as it came from an example, a file or a link.
    pub level: Level,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Answer {
    /// Its file's name. One that was typed has none.
    pub name: String,
    /// A terrain has only one kind of answer, and ignores this.
    pub kind: AnswerKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum AnswerKind {
    Output,
    Bonus,
}

impl AnswerKind {
    /// By the name that the assignment gives the file, or else by the heading that only the bonus
    /// has. The visitor can overrule that.
    pub fn of(name: &str, text: &str) -> Self {
        match name.rsplit('/').next().unwrap_or(name).to_lowercase() {
            name if name.starts_with("output") => Self::Output,
            name if name.starts_with("bonus") => Self::Bonus,
            _ if text.contains("Your optimal path is:") => Self::Bonus,
            _ => Self::Output,
        }
    }
}

/// A file's name and its bytes.
pub type File = (String, Vec<u8>);

impl Desk {
    pub fn with(level: Level) -> Self {
        Self { level, answers: Vec::new() }
    }

    /// The desk with each file in its place, and all else as it was. If one is refused, all are.
    pub fn put(mut self, files: &[File], are_answers: bool) -> Result<Self, Note> {
        let (mut inputs, mut answers) = (Vec::new(), Vec::new());
        for (name, bytes) in files {
            level::ensure_fits(name, bytes.len())?;
            let text = to_text(bytes);
            if are_answers || is_answer(name, &text) {
                answers.push(Source::new(name, text));
            } else {
                inputs.push(Source::decode(name.clone(), bytes).map_err(Note::error)?);
            }
        }
        let levels = inputs.iter().filter(|input| resembles_level(&input.text)).count();
        let (mut moves, grids) = inputs.into_iter().partition(|input| is_moves(input, levels));
        if let Some(Source { name, text }) = only(grids, "levels")? {
            if text.trim().is_empty() {
                return Err(empty(&name));
            }
            // An example's moves leave with it, and so do answers that others replace.
            if self.shows_example() {
                self.level.moves.clear();
            }
            if !answers.is_empty() || Kind::of(&text) == Kind::Terrain && !moves.is_empty() {
                self.answers.clear();
            }
            (self.level.name, self.level.grid) = (stem(&name).to_owned(), text);
        }
        // A terrain has no given moves, so a list of moves can only be its answer.
        if self.level.game() == Game::Bloxorz {
            answers.append(&mut moves);
        }
        if let Some(moves) = only(moves, "lists of moves")? {
            // Beside a board, an empty file is a list of no moves. Alone, it may be anything.
            if moves.text.trim().is_empty() && files.len() == 1 {
                return Err(empty(&moves.name));
            }
            self.level.moves = moves.text;
            // These are the visitor's own, even if they are the same as the example's.
            if self.shows_example() {
                self.level.name.clear();
            }
        }
        self.add_answers(answers);
        Ok(self)
    }

    /// Whether `next` lacks any text that the visitor brought or typed.
    pub fn would_lose_work(&self, next: &Self) -> bool {
        let is_lost = |now: &str, then: &str| !now.is_empty() && now != then;
        let loses_level = is_lost(&self.level.grid, &next.level.grid)
            || is_lost(&self.level.moves, &next.level.moves);
        let is_kept = |text: &str| text.is_empty() || next.answers.iter().any(|it| it.text == text);
        loses_level && !self.shows_example() || !self.answers.iter().all(|it| is_kept(&it.text))
    }

    /// A file takes the place of an earlier one with its name. The new ones come first.
    fn add_answers(&mut self, files: Vec<Source>) {
        self.answers.retain(|old| files.iter().all(|new| new.name != old.name));
        let answers = files.into_iter().map(|Source { name, text }| Answer {
            kind: AnswerKind::of(&name, &text),
            name,
            text,
        });
        self.answers.splice(..0, answers);
    }

    fn shows_example(&self) -> bool {
        Level::examples(self.level.game()).any(|example| example == self.level)
    }
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn resembles_level(text: &str) -> bool {
    Kind::of(text) == Kind::Terrain || text.contains(Cell::White.letter())
}

/// A text with a fault may look like anything, so its name and its company count too. `levels` is
/// how many of the files, this one included, resemble a level.
fn is_moves(Source { name, text }: &Source, levels: usize) -> bool {
    match stem(name).to_lowercase().rsplit('.').next() {
        Some("board" | "terrain") => false,
        Some("move" | "moves") => !resembles_level(text) || levels > 1,
        _ => !resembles_level(text) && (levels > 0 || Kind::of(text) == Kind::Moves),
    }
}

/// A report begins with a heading and the board, and has more. Without more, it is a titled board.
fn is_answer(name: &str, text: &str) -> bool {
    let (heading, rest) = text.trim_start().split_once(['\r', '\n']).unwrap_or_default();
    ["output", "bonus", "answer"].iter().any(|stem| starts_with(name, stem))
        || starts_with(heading, "game board") && Board::parse(rest).is_err()
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

fn empty(name: &str) -> Note {
    Note::error(format_args!("{name} is empty"))
}

fn only(mut sources: Vec<Source>, plural: &str) -> Result<Option<Source>, Note> {
    if let [one, other, ..] = &sources[..] {
        let (one, other) = (&one.name, &other.name);
        return Err(Note::error(format_args!("{one} and {other} are both {plural}; open one")));
    }
    Ok(sources.pop())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(desk: Desk, files: &[(&str, &str)]) -> Result<Desk, Note> {
        let files: Vec<_> = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        desk.put(&files, false)
    }

    fn example() -> Desk {
        Desk::with(Level::examples(Game::Ball).next().unwrap())
    }

    fn answers(desk: &Desk) -> Vec<(&str, &str)> {
        desk.answers.iter().map(|it| (&*it.name, &*it.text)).collect()
    }

    #[test]
    fn files_find_their_places_in_any_order_and_one_at_a_time() {
        let report = "Game board:\n* R\nYour optimal path is:\nR";
        let mut files = [("a.txt", report), ("b.txt", "L"), ("c.txt", "* R")];
        let right = Desk {
            level: Level { name: "c".into(), grid: "* R".into(), moves: "L".into() },
            answers: vec![Answer {
                name: "a.txt".into(),
                kind: AnswerKind::Bonus,
                text: report.into(),
            }],
        };
        for _ in 0..files.len() {
            files.rotate_left(1);
            assert_eq!(put(example(), &files).unwrap(), right);
            let singly = files.iter().fold(example(), |desk, &file| put(desk, &[file]).unwrap());
            assert_eq!(singly, right);
        }
    }

    #[test]
    fn an_answer_replaces_only_its_namesake_unless_it_comes_with_a_level() {
        let first = put(example(), &[("a.txt", "SooT"), ("b.txt", "RR"), ("c.txt", "")]).unwrap();
        assert_eq!(answers(&first), [("b.txt", "RR"), ("c.txt", "")]);
        assert!(!example().would_lose_work(&first));
        let mended = put(first.clone(), &[("c.txt", "R")]).unwrap();
        assert_eq!(answers(&mended), [("c.txt", "R"), ("b.txt", "RR")]);
        assert!(!first.would_lose_work(&mended));
        let next = put(first.clone(), &[("a.txt", "SooT"), ("d.txt", "LL")]).unwrap();
        assert_eq!(answers(&next), [("d.txt", "LL")]);
        assert!(first.would_lose_work(&next));
    }

    #[test]
    fn an_examples_moves_leave_with_it_and_the_same_moves_from_a_file_stay() {
        let (board, moves) = (("board.txt", "R * Y"), example().level.moves);
        assert_eq!(put(example(), &[board]).unwrap().level.moves, "");
        let opened = put(example(), &[("move.txt", &moves)]).unwrap();
        assert_eq!(put(opened, &[board]).unwrap().level.moves, moves);
    }

    #[test]
    fn a_file_with_a_fault_still_finds_its_place() {
        for (board, moves) in [
            (("board.txt", "* R"), ("move.txt", "L L Q")),
            (("a.txt", "* R"), ("b.txt", "left right up")),
            (("a.txt", "* R"), ("a.moves.txt", "L * R")),
            (("a.txt", "Game board:\n* R"), ("b.txt", "")),
            (("board.txt", "R L\nD L"), ("move.txt", "L L")),
        ] {
            let together = put(example(), &[board, moves]).unwrap().level;
            assert_eq!((&*together.grid, &*together.moves), (board.1, moves.1));
        }
        let alone = put(example(), &[("move.txt", "Moves: L R")]).unwrap().level;
        assert_eq!(alone, Level { moves: "Moves: L R".into(), ..example().level });
        let terrain = put(example(), &[("a.txt", "SooT"), ("b.txt", "No solution")]).unwrap();
        assert_eq!(answers(&terrain), [("b.txt", "No solution")]);
        assert_eq!(put(example(), &[("Moves.txt", "* R")]).unwrap().level.grid, "* R");
    }

    #[test]
    fn an_empty_level_or_two_at_once_are_refused_by_name() {
        let refusal = |files: &[_]| put(example(), files).unwrap_err().message;
        assert_eq!(refusal(&[("board.txt", "\n")]), "board.txt is empty");
        assert_eq!(refusal(&[("a.txt", "")]), "a.txt is empty");
        assert_eq!(
            refusal(&[("a.txt", "SooT"), ("b.txt", "* R")]),
            "a.txt and b.txt are both levels; open one"
        );
    }
}
