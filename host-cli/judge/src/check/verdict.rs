//! What a checker makes of an answer.

use std::fmt::{self, Display};

use serde::Serialize;
use tumble_core::ball::{Plan, Spot};
use tumble_levels::solve::Conclusion;
use tumble_levels::wording::{count, quote};

use crate::panel::{Panel, side_by_side};

/// The kind of fault that an answer has, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// It has none.
    Accepted,
    /// The game is right and the wording is not.
    Format,
    /// The game is not what the rules give.
    Wrong,
    /// The path has a move that cannot be made.
    Illegal,
    /// The path or the report stops short.
    Incomplete,
    /// The path is legal and complete, and there is a shorter one.
    NotShortest,
    /// It depends on a search that ran out of room or time, so the answer may be right or wrong.
    #[default]
    NoVerdict,
}

/// A verdict with its reason.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Judgement {
    /// The kind of fault.
    pub verdict: Verdict,
    /// The first line says what is wrong; any others show it.
    pub message: String,
    /// The length of the answer's path, if that is legal and complete.
    pub moves: Option<usize>,
    /// Whether that path is proven shortest.
    pub proven: Option<bool>,
    /// Where the answer goes wrong.
    pub place: Box<FaultPlace>,
    /// The moves to replay, a letter each: the game's, or the answer's path as far as it is moves.
    #[serde(skip)]
    pub path: String,
    /// The boards that end the message, for a letter to lay out afresh.
    #[serde(skip)]
    pub(crate) panels: Vec<Panel>,
}

/// Where an answer goes wrong. Whatever does not apply is empty.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FaultPlace {
    /// The move to look at, from 1. Bloxorz's change of cube, `S`, is not counted.
    #[serde(rename = "move")]
    pub move_number: Option<usize>,
    /// As (x, y), from 0. On a board, the cells that are printed wrongly, left uncollected or
    /// fallen into. On a terrain, the block's before that move, or at the end of a short path.
    pub cells: Vec<(usize, usize)>,
    /// The line of the answer, from 1.
    pub line: Option<usize>,
}

impl Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict, self.message)
    }
}

impl Verdict {
    pub(crate) fn because(self, message: impl Into<String>) -> Judgement {
        Judgement { verdict: self, message: message.into(), ..Judgement::default() }
    }

    pub(super) fn shown(self, sentences: String, panels: Vec<Panel>) -> Judgement {
        self.because(sentences).with_panels(panels)
    }
}

impl Judgement {
    /// Forgives the wording, but still mentions it.
    #[must_use]
    pub fn lenient(self) -> Self {
        match self.verdict {
            Verdict::Format => Self { verdict: Verdict::Accepted, ..self },
            _ => self,
        }
    }

    pub(super) fn with_panels(mut self, panels: Vec<Panel>) -> Self {
        self.message = format!("{}\n\n{}", self.message, side_by_side(&panels));
        self.panels = panels;
        self
    }

    pub(super) fn at_move(mut self, number: Option<usize>) -> Self {
        self.place.move_number = number;
        self
    }

    pub(super) fn at_spots(mut self, spots: impl IntoIterator<Item = Spot>) -> Self {
        self.place.cells = spots.into_iter().map(|spot| (spot.column, spot.row)).collect();
        self
    }

    pub(super) fn at_line(mut self, line: Option<usize>) -> Self {
        self.place.line = line;
        self
    }

    pub(super) fn along(mut self, path: impl Iterator<Item = char>) -> Self {
        self.path = path.collect();
        self
    }

    /// A fault in the wording counts only when there is no other.
    pub(super) fn with_wording(self, fault: Option<Self>) -> Self {
        match (self.verdict, fault) {
            (Verdict::Accepted, Some(fault)) => {
                Self { moves: self.moves, proven: self.proven, ..fault }
            }
            _ => self,
        }
    }
}

/// What the search found out about the shortest path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Optimum {
    /// No path is shorter than `example`.
    Proven {
        /// Its length.
        moves: usize,
        /// The path, as an answer would spell it.
        example: String,
    },
    /// The search reached its limit with a path in hand, which may not be the shortest.
    Unproven {
        /// No path is shorter than this.
        at_least: usize,
        /// The length of `example`.
        moves: usize,
        /// The path, as an answer would spell it.
        example: String,
    },
    /// The search reached its limit with no path in hand.
    Unknown,
    /// There is no path.
    Unsolvable,
}

impl From<Conclusion> for Optimum {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Solved { answer, moves } => Self::Proven { moves, example: answer },
            Conclusion::Unsolvable => Self::Unsolvable,
            Conclusion::OutOfRoom | Conclusion::Stopped => Self::Unknown,
        }
    }
}

impl From<&Plan> for Optimum {
    fn from(plan: &Plan) -> Self {
        let letters: Vec<_> = plan.moves().iter().map(ToString::to_string).collect();
        let (moves, example) = (letters.len(), letters.join(" "));
        if plan.is_proven() {
            Self::Proven { moves, example }
        } else {
            Self::Unproven { at_least: plan.lower_bound(), moves, example }
        }
    }
}

impl Optimum {
    /// The length and the spelling of the best path that is known.
    pub(crate) fn known_path(&self) -> Option<(usize, &str)> {
        match self {
            Self::Proven { moves, example } | Self::Unproven { moves, example, .. } => {
                Some((*moves, example))
            }
            Self::Unknown | Self::Unsolvable => None,
        }
    }

    /// Judges the length of a legal, complete path.
    pub(super) fn measure(&self, moves: usize) -> Judgement {
        let length = count(moves, "move");
        let (verdict, proven, message) = match (self.known_path(), self) {
            // A shorter path shows that this one is not shortest, with or without a proof.
            (Some((fewest, example)), _) if moves > fewest => {
                let example = quote(example);
                let message = format!("your path takes {length}, but {fewest} will do: {example}");
                (Verdict::NotShortest, false, message)
            }
            (_, Self::Unknown) => {
                let message = format!(
                    "your path of {length} is legal, but the search ended before it could tell \
                     whether there is a shorter one"
                );
                (Verdict::NoVerdict, false, message)
            }
            (_, Self::Unproven { at_least, .. }) if moves > *at_least => {
                let message = format!(
                    "a complete path of {length}; the optimum is not proven, so its length is not \
                     held against it"
                );
                (Verdict::Accepted, false, message)
            }
            _ => (Verdict::Accepted, true, format!("a shortest path, of {length}")),
        };
        Judgement { moves: Some(moves), proven: Some(proven), ..verdict.because(message) }
    }
}
