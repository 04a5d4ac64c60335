//! `suite.toml`: a suite's game, and how its points are shared and lost.
//!
//! The files `ball.toml` and `bloxorz.toml` beside this one are what a new suite gets. They explain
//! each setting, and their values stand in for any table that a manifest leaves out.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tumble_core::text::{self, Located, Place};
use tumble_levels::source::{Diagnostic, Source};

use super::group::{Game, Group};
use super::policy::{Amount, BonusParts, Credit, Late, OutputParts, Percent, Policy};

const LATEST_VERSION: i64 = 3;

/// What slips cost the main task before version 3, unless a manifest says otherwise.
const EARLIER_WORDING_COST: f64 = 5.0;

/// The file is a few lines, and parsing takes many times its size in memory.
const MOST_KIB: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    cost: Amount,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Review {
    percent: Percent,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts {
    output: Option<OutputParts>,
    bonus: Option<BonusParts>,
}

/// Read first, since a later version's other keys may mean anything.
#[derive(Deserialize)]
struct Versioned {
    version: i64,
}

/// The file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    version: i64,
    game: Game,
    seed: Option<u64>,
    rerun: Option<String>,
    points: BTreeMap<Group, Amount>,
    #[serde(default)]
    topics: BTreeMap<Group, BTreeMap<String, Amount>>,
    parts: Option<Parts>,
    credit: Option<Credit>,
    wording: Option<BTreeMap<Group, Amount>>,
    form: Option<Form>,
    manual: Option<BTreeMap<String, Amount>>,
    late: Option<Late>,
    review: Option<Review>,
}

/// The content of `suite.toml`.
pub struct Manifest {
    /// The assignment.
    pub game: Game,
    /// The seed that its cases were made from, which earlier versions did not record.
    pub seed: Option<u64>,
    /// The groups that are run, and what each is worth.
    pub points: BTreeMap<Group, f64>,
    /// The case that is run a second time, to see whether the program appends to its old output.
    pub(super) rerun: Option<String>,
    /// Each topic's weight. The cases of a group that is not here share its points equally.
    pub(super) topics: BTreeMap<Group, BTreeMap<String, f64>>,
    pub(super) manual: BTreeMap<String, f64>,
    pub(super) policy: Policy,
}

impl Manifest {
    /// The text of a new suite's manifest.
    #[must_use]
    pub fn template(game: Game) -> &'static str {
        match game {
            Game::Ball => include_str!("ball.toml"),
            Game::Bloxorz => include_str!("bloxorz.toml"),
        }
    }

    /// The settings for a folder that has no manifest.
    #[must_use]
    pub fn new(game: Game) -> Self {
        Self { rerun: None, topics: BTreeMap::new(), ..Self::complete(Written::usual(game)) }
    }

    /// Reads a `suite.toml`.
    ///
    /// # Errors
    ///
    /// If it is malformed, or of a later version.
    pub fn parse(source: &Source) -> Result<Self> {
        let name = &source.name;
        ensure!(
            source.text.len() <= MOST_KIB << 10,
            "{name} is larger than the limit of {MOST_KIB} KiB"
        );
        let Versioned { version } = deserialize(source)?;
        ensure!(
            (1..=LATEST_VERSION).contains(&version),
            "{name} is of version {version}, and this tumble reads versions 1 to {LATEST_VERSION}"
        );
        let written: Written = deserialize(source)?;
        written.check().with_context(|| name.clone())?;
        Ok(Self::complete(written))
    }

    /// The text of a manifest, with this seed in place of its own.
    #[must_use]
    pub fn with_seed(text: &str, seed: u64) -> String {
        let lines = text.split_inclusive(['\n', '\r']).map(|line| match line.split_once('=') {
            Some((key, rest)) if key.trim() == "seed" => {
                format!(
                    "{key}= {seed}{}",
                    rest.trim_start()
                        .trim_start_matches(|it: char| it.is_alphanumeric() || it == '_')
                )
            }
            _ => line.to_owned(),
        });
        lines.collect()
    }

    fn complete(written: Written) -> Self {
        let Written { version, game, seed, rerun, points, topics, .. } = written;
        let mut usual = Written::usual(game);
        if let Some(cost) = usual.wording.as_mut().and_then(|it| it.get_mut(&Group::Output))
            && version < 3
        {
            *cost = Amount(EARLIER_WORDING_COST);
        }
        let (parts, usual_parts) =
            (written.parts.unwrap_or_default(), usual.parts.unwrap_or_default());
        let policy = Policy {
            is_all_or_nothing: version == 1,
            is_strict_in_long_games: version >= 3,
            output_parts: parts.output.or(usual_parts.output).unwrap_or_default(),
            bonus_parts: parts.bonus.or(usual_parts.bonus).unwrap_or_default(),
            credit: written.credit.or(usual.credit).unwrap_or_default(),
            wording: numbers(written.wording.or(usual.wording).unwrap_or_default()),
            form_cost: written.form.or(usual.form).map_or(0.0, |form| form.cost.0),
            late: written.late.or(usual.late).unwrap_or_default(),
            review_below: written.review.or(usual.review).map_or(0.0, |review| review.percent.0),
        };
        let topics = topics.into_iter().map(|(group, weights)| (group, numbers(weights)));
        let topics = topics.filter(|(_, weights)| !weights.is_empty()).collect();
        let manual = numbers(written.manual.or(usual.manual).unwrap_or_default());
        Self { game, seed, points: numbers(points), rerun, topics, manual, policy }
    }
}

impl Written {
    fn usual(game: Game) -> Self {
        toml::from_str(Manifest::template(game)).expect("the templates are well formed")
    }

    /// Refuses the settings that would be ignored, or would leave points with no way to lose them.
    fn check(&self) -> Result<()> {
        ensure!(!self.points.is_empty(), "no group has any points");
        ensure!(self.seed.is_none() || self.version > 2, "`seed` needs `version = 3`");
        let wording = self.wording.iter().flat_map(BTreeMap::keys);
        for group in self.points.keys().chain(self.topics.keys()).chain(wording) {
            ensure!(group.game() == self.game, "the group {group} belongs to the other game");
        }
        for (table, is_present, game) in [
            ("topics", !self.topics.is_empty(), self.game),
            ("wording", self.wording.is_some(), self.game),
            ("parts", self.parts.is_some(), Game::Ball),
            ("credit", self.credit.is_some(), Game::Bloxorz),
        ] {
            ensure!(!is_present || self.version > 1, "[{table}] needs `version = 2`");
            ensure!(!is_present || game == self.game, "[{table}] belongs to the other game");
        }
        let Parts { output, bonus } = self.parts.unwrap_or_default();
        ensure!(
            output.is_none_or(|it| it.ball.0 > 0.0) && bonus.is_none_or(|it| it.path.0 > 0.0),
            "the parts `ball` and `path` must weigh more than 0, since the others depend on them"
        );
        Ok(())
    }
}

fn numbers<K: Ord>(table: BTreeMap<K, Amount>) -> BTreeMap<K, f64> {
    table.into_iter().map(|(key, amount)| (key, amount.0)).collect()
}

/// Reads TOML with any line ends and non-breaking spaces, and gives an error its place.
fn deserialize<T: DeserializeOwned>(source: &Source) -> Result<T, Diagnostic> {
    let lines: Vec<_> = text::lines(&source.text).map(|(_, line)| line).collect();
    let text = lines.join("\n").replace('\u{a0}', " ");
    toml::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        source.blame(&Located { place: Place { line, column }, cause: error.message() })
    })
}
