//! The letters of programs with planted bugs: one cause for each bug, and nothing false.
//!
//! `cargo test -p tumble-judge --test mutants -- --nocapture` prints the figures.

mod early;
mod late;
mod mutation;
mod reader;
#[allow(dead_code, reason = "it is shared with the tests of marks")]
#[path = "../marking/suites.rs"]
mod suites;
mod truth;

use std::sync::LazyLock;

use mutation::{Bug, Mutator, Program};
use tumble_judge::evidence::{Ending, Evidence, Run, Trial};
use tumble_judge::suite::{Case, Game, Manifest, Suite};
use tumble_judge::{Letter, Marks};

/// Without the bonus, which these programs do not try.
static SUITE: LazyLock<Suite> = LazyLock::new(|| {
    let manifest = Manifest::template(Game::Ball).replace("\nbonus = 10", "");
    suites::suite(&manifest, &suites::drafts(Game::Ball, 0)).unwrap()
});

#[derive(Clone)]
struct Mutant {
    program: Program,
    bugs: Vec<Bug>,
}

impl Mutant {
    fn with(&self, bugs: &[Bug]) -> Self {
        Self { bugs: bugs.to_vec(), ..*self }
    }

    /// None if it crashes.
    fn output(&self, board: &str, moves: &str) -> Option<String> {
        (self.program)(&Mutator::new(&self.bugs), board, moves).ok()
    }

    fn fails(&self, board: &str, moves: &str) -> bool {
        self.output(board, moves) != self.with(&[]).output(board, moves)
    }

    fn run(&self, case: &Case) -> Run {
        let answer = self.output(suites::text(case, 0), suites::text(case, 1));
        let crash = Ending::Failed { code: Some(1), status: "exit status: 1".to_owned() };
        match answer {
            Some(_) => Run::new(Ending::Succeeded, answer, String::new()),
            None => Run::new(crash, None, "Exception in thread \"main\"".to_owned()),
        }
    }

    /// For each of the suite's cases, whether its answer is rejected.
    fn failures(&self) -> Vec<bool> {
        let fails = |case| {
            self.run(case)
                .answer
                .is_none_or(|it| case.judge(it).verdict != tumble_judge::Verdict::Accepted)
        };
        SUITE.cases.iter().map(fails).collect()
    }
}

#[derive(Default, Debug)]
struct Figures {
    letters: usize,
    /// With exactly one cause for each bug.
    exact: usize,
    runs: usize,
    most_runs: usize,
    /// Of new random games that meet the condition in a title, how many go wrong.
    confirmed: usize,
    new_games: usize,
}

impl Figures {
    fn add(&mut self, mutant: &Mutant) {
        let trials =
            SUITE.cases.iter().map(|it| Trial { run: mutant.run(it), rerun: None }).collect();
        let mut evidence = Evidence { trials, ..Evidence::default() };
        let score = Marks::new("ada", &SUITE, &evidence, false).score;
        assert!(score <= Some(70.0) || !truth::misplays_half(mutant), "{:?}", mutant.bugs);
        evidence.experiment(&Vec::from_iter(&SUITE.cases), &mut |case| Some(mutant.run(case)));
        let marks = Marks::new("ada", &SUITE, &evidence, false);
        assert_eq!(marks.score, score);

        let letter = Letter(&marks).to_string();
        let causes: Vec<_> = letter.split("\n== ").skip(1).collect();
        for cause in &causes {
            let (confirmed, games) = truth::check(cause, mutant, &evidence)
                .unwrap_or_else(|untruth| panic!("{:?}: {untruth}\n{letter}", mutant.bugs));
            self.confirmed += confirmed;
            self.new_games += games;
        }
        let shows = |cause: &str, bug: &Bug| {
            truth::example(cause)
                .is_none_or(|(board, moves)| mutant.with(&[*bug]).fails(board, moves))
        };
        let is_exact = match (&causes[..], &mutant.bugs[..]) {
            ([_], [_]) => true,
            ([a, b], [x, y]) => (shows(a, x) && shows(b, y)) || (shows(a, y) && shows(b, x)),
            _ => false,
        };
        if !is_exact {
            let titles: Vec<_> = causes.iter().filter_map(|it| it.lines().next()).collect();
            println!(
                "{:?} after {} runs:\n    {}",
                mutant.bugs,
                evidence.probes.len(),
                titles.join("\n    ")
            );
        }
        self.letters += 1;
        self.exact += usize::from(is_exact);
        self.runs += evidence.probes.len();
        self.most_runs = self.most_runs.max(evidence.probes.len());
    }
}

/// The figures for every mutant that the suite catches, and for random pairs of their bugs.
fn figures(programs: &[Program]) -> [Figures; 2] {
    const PAIRS: usize = 15;
    let (mut singles, mut doubles) = (Figures::default(), Figures::default());
    let mut random = fastrand::Rng::with_seed(0);
    for &program in programs {
        let right = Mutant { program, bugs: Vec::new() };
        assert!(!right.failures().contains(&true));
        let mut mutator = Mutator::new(&[]);
        mutator.possible = Some(std::cell::RefCell::default());
        for case in &SUITE.cases {
            assert!(program(&mutator, suites::text(case, 0), suites::text(case, 1)).is_ok());
        }
        let bugs = mutator.possible.unwrap().into_inner().into_iter();
        let bugs = bugs.map(|bug| (bug, right.with(&[bug]).failures()));
        let bugs: Vec<_> = bugs.filter(|(_, failures)| failures.contains(&true)).collect();
        for (bug, _) in &bugs {
            singles.add(&right.with(&[*bug]));
        }

        // A bug that shows only where another does cannot be seen until that one is mended.
        let shows_alone =
            |one: &[bool], other: &[bool]| one.iter().zip(other).any(|(a, b)| *a && !b);
        let draws = std::iter::repeat_with(|| [(); 2].map(|()| &bugs[random.usize(..bugs.len())]));
        let draws = draws.filter(|[a, b]| shows_alone(&a.1, &b.1) && shows_alone(&b.1, &a.1));
        draws.take(PAIRS).for_each(|[a, b]| doubles.add(&right.with(&[a.0, b.0])));
    }
    [singles, doubles]
}

#[test]
fn nine_letters_in_ten_have_one_cause_for_each_bug_and_none_is_false() {
    let all = [figures(&[early::copies, early::steps]), figures(&[late::flat, late::objects])];
    for (half, [singles, doubles]) in ["early", "late"].iter().zip(&all) {
        println!("{half}, one bug: {singles:?}\n{half}, two bugs: {doubles:?}");
        assert!(singles.letters >= 60 && singles.most_runs.max(doubles.most_runs) <= 200);
    }
    let sum = |figure: fn(&Figures) -> usize| all.iter().flatten().map(figure).sum::<usize>();
    assert!(10 * sum(|it| it.exact) >= 9 * sum(|it| it.letters));
    assert!(100 * sum(|it| it.confirmed) >= 97 * sum(|it| it.new_games));
}
