//! Suites: the cases that a submission is tried on, and what they are worth.

mod ball;
mod bloxorz;
mod bonus;
mod case;
mod files;
mod group;
mod manifest;
mod picture;
mod policy;
mod pupil;
mod random_games;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use tumble_levels::wording::quote;

use crate::Solver;
pub use case::Case;
pub(crate) use files::game_files;
pub use files::{ANSWER, BOARD, BONUS, Draft, INPUTS, MANIFEST, MOVES, OUTPUT, OUTPUTS, TERRAIN};
pub use group::{Game, Group};
pub use manifest::Manifest;
pub(crate) use picture::USUAL_SIDE;
pub(crate) use policy::{LateMethod, Policy, rounded};
pub(crate) use random_games::{is_fair, small_games};

/// The topic of the cases whose names begin with no other topic's.
const OTHER_TOPIC: &str = "other";

/// The topic whose terrains a submission is given under their own file names.
const OWN_NAME_TOPIC: &str = "file-name";

/// The cases of a new suite, to go with [`Manifest::template`]. The same seed gives the same cases.
///
/// # Errors
///
/// If the solver does not prove the optimum of a case.
pub fn generate(game: Game, seed: u64, solver: &mut impl Solver) -> Result<Vec<Draft>> {
    let mut random = fastrand::Rng::with_seed(seed);
    match game {
        Game::Ball => {
            let mut drafts = ball::drafts(&mut random, solver)?;
            drafts.extend(bonus::drafts(&mut random, solver)?);
            Ok(drafts)
        }
        Game::Bloxorz => bloxorz::drafts(&mut random, solver),
    }
}

/// The cases of one game, ready to be run and marked.
pub struct Suite {
    /// The assignment.
    pub game: Game,
    /// The points of each group that has cases.
    pub points: BTreeMap<Group, f64>,
    /// The items that a person marks, and the most points for each.
    pub manual: BTreeMap<String, f64>,
    /// The cases, group by group.
    pub cases: Vec<Case>,
    pub(crate) policy: Policy,
}

impl Suite {
    /// Shares the manifest's points among the cases. `warn` hears of each topic that has none.
    ///
    /// # Errors
    ///
    /// If a case has no topic, or the topics of a group's cases weigh nothing.
    pub fn new(
        manifest: Manifest,
        mut cases: Vec<Case>,
        mut warn: impl FnMut(String),
    ) -> Result<Self> {
        let Manifest { game, rerun, mut points, topics, manual, policy, .. } = manifest;
        cases.retain(|case| points.contains_key(&case.group));
        points.retain(|group, _| cases.iter().any(|case| case.group == *group));
        cases.sort_by_key(|case| case.group);
        for members in cases.chunk_by_mut(|one, next| one.group == next.group) {
            let group = members[0].group;
            share(points[&group], topics.get(&group), members)?;
            let is_unused =
                |topic: &&String| members.iter().all(|it| it.topic.as_ref() != Some(topic));
            let listed = topics.get(&group).into_iter().flat_map(BTreeMap::keys);
            for topic in listed.filter(is_unused).filter(|topic| *topic != OTHER_TOPIC) {
                warn(format!(
                    "the topic {} of {group} has no cases, so the others share its points",
                    quote(topic)
                ));
            }
        }
        for case in &mut cases {
            case.rerun = case.group == Group::Output && rerun.as_ref() == Some(&case.name);
            if game == Game::Bloxorz && case.topic.as_deref() != Some(OWN_NAME_TOPIC) {
                case.inputs.iter_mut().for_each(|(name, _)| TERRAIN.clone_into(name));
            }
        }
        Ok(Self { game, points, manual, cases, policy })
    }

    /// The suite of one case, which is worth what it is worth in the whole suite.
    ///
    /// # Errors
    ///
    /// Unless exactly one case has this name, or this [title](Case::title).
    pub fn narrow(mut self, name: &str) -> Result<Self> {
        let name = name.trim_end_matches('/');
        let titles = |is_wanted: &dyn Fn(&Case) -> bool| -> Vec<String> {
            self.cases.iter().filter(|case| is_wanted(case)).map(Case::title).collect()
        };
        let title = match &titles(&|case| case.title() == name || case.name == name)[..] {
            [title] => title.clone(),
            [] => {
                let alike = titles(&|case| case.title().contains(name));
                let some = if alike.is_empty() { titles(&|_| true) } else { alike };
                let some = some[..some.len().min(4)].join(", ");
                bail!("the suite has no case {}; it has, for example, {some}", quote(name));
            }
            several => bail!("{} could be {}", quote(name), several.join(" or ")),
        };
        self.cases.retain(|case| case.title() == title);
        let case = &mut self.cases[0];
        case.worth = rounded(case.worth);
        let whole = self.points[&case.group];
        let share = if whole > 0.0 { case.worth / whole } else { 0.0 };
        self.policy.wording.values_mut().for_each(|cost| *cost *= share);
        self.policy.form_cost = 0.0;
        self.points = [(case.group, case.worth)].into();
        Ok(self)
    }
}

/// Gives each case of one group its topic and its worth.
fn share(points: f64, weights: Option<&BTreeMap<String, f64>>, cases: &mut [Case]) -> Result<()> {
    let group = cases[0].group;
    let mut sizes: BTreeMap<Option<String>, f64> = BTreeMap::new();
    for case in cases.iter_mut() {
        case.topic = weights.map(|weights| topic_of(case, weights)).transpose()?;
        *sizes.entry(case.topic.clone()).or_default() += 1.0;
    }
    let weight =
        |topic: &Option<String>| weights.zip(topic.as_ref()).map_or(1.0, |(all, it)| all[it]);
    let total: f64 = sizes.keys().map(weight).sum();
    ensure!(total > 0.0, "{MANIFEST} gives no weight to any topic of {group} that has cases");
    for case in cases {
        case.worth = points * weight(&case.topic) / total / sizes[&case.topic];
    }
    Ok(())
}

fn topic_of(case: &Case, weights: &BTreeMap<String, f64>) -> Result<String> {
    let begins_name = |topic: &&String| {
        let rest = case.name.strip_prefix(topic.as_str());
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let longest = weights.keys().filter(begins_name).max_by_key(|topic| topic.len());
    let topic = longest.or_else(|| weights.keys().find(|topic| *topic == OTHER_TOPIC));
    topic.cloned().with_context(|| {
        let (title, group) = (case.title(), case.group);
        format!("the case {title} has no topic; add `{OTHER_TOPIC} = 1` under [topics.{group}] in {MANIFEST}")
    })
}
