//! The two assignments, and the parts of each that have points of their own.

use serde::{Deserialize, Serialize};
use strum::Display;
use tumble_core::bloxorz::{Point, Tile};
use tumble_levels::Terrain;

/// An assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    /// Ball Collision, in the groups output and bonus
    Ball,
    /// Bloxorz, in the groups plain and fragile
    Bloxorz,
}

/// A part of an assignment that has points of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Group {
    /// Ball Collision's `output.txt`.
    Output,
    /// Ball Collision's `bonus.txt`.
    Bonus,
    /// Bloxorz on firm floor.
    Plain,
    /// Bloxorz with fragile tiles, which is its bonus.
    Fragile,
}

impl Group {
    /// The group of a terrain that no manifest places.
    #[must_use]
    pub fn of(terrain: &Terrain) -> Self {
        let is_fragile = (0..terrain.height())
            .any(|y| (0..terrain.width()).any(|x| terrain.tile(Point { x, y }) == Tile::Fragile));
        if is_fragile { Self::Fragile } else { Self::Plain }
    }

    pub(super) fn game(self) -> Game {
        match self {
            Self::Output | Self::Bonus => Game::Ball,
            Self::Plain | Self::Fragile => Game::Bloxorz,
        }
    }

    pub(crate) fn is_bonus(self) -> bool {
        matches!(self, Self::Bonus | Self::Fragile)
    }
}
