//! Which program of a submission is graded.
//!
//! It is the one that a person named, or else the one that gets the most cases right. Whatever
//! leaves that in doubt is recorded as unsettled.

mod candidates;
mod contest;
mod custom;

use std::path::Path;

use tumble_judge::evidence::{Evidence, Trial};
use tumble_judge::suite::{Case, Game};
use tumble_levels::wording::quote;

use crate::build::{Language, Tools, Workshop};
use crate::failure::Failure;
use crate::files::Store;
use crate::intake::Intake;
use crate::keep::Keep;
use crate::paths::slashed;
use crate::program::{Program, program_name};
use crate::run::Examiner;
use candidates::Candidate;
use contest::Entrant;

/// A whole workspace of exercises takes a build for each.
const MOST_CANDIDATES: usize = 16;

/// How many programs or failures one message names.
const MOST_NAMED: usize = 3;

/// One submission on its way to a program.
pub struct Selection<'a> {
    pub game: Game,
    pub path: &'a Path,
    pub suite: &'a [&'a Case],
    pub tools: &'a Tools<'a>,
    pub examiner: &'a Examiner<'a>,
    /// Hears of all that is learnt on the way.
    pub evidence: &'a mut Evidence,
    /// Why each thing that might have been the program could not be tried.
    pub failures: Vec<Failure>,
}

/// A program, and its trials on the whole suite if it took those to select it.
type Selected = (Program, Vec<Trial>);

impl Selection<'_> {
    /// The program's files are in `store`. The sources go into the `keep` folder.
    pub fn make(mut self, store: &mut Store, keep: Option<&Keep<'_>>) -> Result<Selected, Failure> {
        let runner = self.examiner.runner;
        let command = runner.settings.run.as_ref();
        if let Some(name) = self.path.file_name().filter(|_| self.path.is_file()) {
            // This stands if the file is an archive that cannot be opened.
            self.evidence.handed_in = vec![slashed(name.as_ref())];
        }
        let mut intake = Intake::new(self.path, runner, store)?;
        // A command that finds its file gets the submission just as it is.
        if command.is_none_or(|it| custom::root(it, &intake.files).is_none()) {
            self.failures = intake.open_inner_archives(runner, store)?;
        }
        self.evidence.handed_in = intake.listing();
        self.evidence.notes = intake.notes();
        self.evidence.notes.extend(self.failures.iter().map(Failure::headline));
        keep.map_or(Ok(()), |keep| keep.sources(&intake.files))?;
        if let Some(command) = command {
            let program = custom::program(command, &intake).map_err(|it| self.failures.push(it));
            return Ok((program.map_err(|()| merge(self.failures))?, Vec::new()));
        }

        let candidates = self.candidates(&intake);
        let first_source = candidates.iter().find(|it| it.language != Language::Make);
        let Some(first) = first_source.or(candidates.first()) else {
            self.failures.push(no_program(&intake));
            return Err(merge(self.failures));
        };
        self.evidence.program = Some(intake.name_of(&first.path));
        let mut workshop = Workshop::new(self.tools, self.game, intake.files.clone(), store)?;
        let entrants = self.build_all(&mut workshop, &candidates);
        self.evidence.tools = workshop.versions;
        let winner = self.choose(entrants, first)?;
        self.evidence.program = Some(intake.name_of(&winner.candidate.path));
        self.evidence.notes.extend(winner.built.repairs);
        Ok((winner.built.program, winner.trials))
    }

    fn candidates(&mut self, intake: &Intake) -> Vec<Candidate> {
        let mut all = candidates::find(&intake.files, program_name(self.game));
        let mains = &self.examiner.runner.settings.main;
        let is_named = |it: &Candidate| candidates::is_meant(mains, &self.path.join(&it.path));
        if all.iter().any(is_named) {
            all.retain(is_named);
            self.failures.clear();
        }
        if all.len() > MOST_CANDIDATES {
            let untried =
                format!("only {MOST_CANDIDATES} of its {} programs were tried", all.len());
            self.failures.push(Failure::Rejected(untried));
            all.truncate(MOST_CANDIDATES);
        }
        all
    }

    /// A Makefile that gives a program stands for the sources in its folder. One that does not is
    /// passed over, if they give one.
    fn build_all<'c>(
        &mut self,
        workshop: &mut Workshop<'_>,
        all: &'c [Candidate],
    ) -> Vec<Entrant<'c>> {
        let (mut entrants, mut unbuilt) = (Vec::<Entrant<'_>>::new(), Vec::new());
        for candidate in all {
            if !entrants.iter().any(|it| it.candidate.covers(candidate)) {
                match workshop.build(candidate.language, &candidate.path) {
                    Ok(built) => entrants.push(Entrant::new(candidate, built)),
                    Err(failure) => unbuilt.push((candidate, failure)),
                }
            }
        }
        unbuilt.sort_by_key(|(candidate, _)| candidate.language == Language::Make);
        for (candidate, failure) in unbuilt {
            let note = format!("{candidate} gave no program: {}", failure.headline());
            self.evidence.notes.extend((all.len() > 1).then_some(note));
            if !entrants.iter().any(|it| candidate.covers(it.candidate)) {
                self.failures.push(failure);
            }
        }
        entrants
    }

    fn choose<'c>(
        &mut self,
        mut entrants: Vec<Entrant<'c>>,
        first: &Candidate,
    ) -> Result<Entrant<'c>, Failure> {
        let mut failures = std::mem::take(&mut self.failures);
        if entrants.len() == 1 && failures.is_empty() && entrants[0].built.repairs.is_empty() {
            return Ok(entrants.remove(0));
        }
        let (mut best, beaten) = contest::hold(self.examiner, self.suite, entrants)?;
        if !best.iter().any(Entrant::has_a_hit) {
            // No run has shown a repair to be right, or given a reason to prefer a later program.
            for repaired in best.extract_if(.., |it| it.built.complaint.is_some()) {
                failures.extend(repaired.built.complaint.map(Failure::Rejected));
            }
            if !failures.is_empty() || !best.iter().all(Entrant::does_nothing) {
                best.retain(|it| !it.does_nothing());
            }
            if !failures.is_empty() && !best.iter().any(|it| it.candidate.covers(first)) {
                return Err(merge(failures));
            }
        }
        let winner = best.remove(0);
        let graded = winner.candidate;
        let rivals = best.iter().chain(&beaten).filter(|it| !it.does_nothing()).take(MOST_NAMED);
        let rivals = rivals.map(|it| it.candidate.to_string()).collect::<Vec<_>>().join(" or ");
        let note = format!("there are several programs; graded {graded} and not {rivals}");
        self.evidence.notes.extend((!rivals.is_empty()).then_some(note));

        let is_cut_short = |run| self.examiner.pace.cut_short(run).is_some();
        let main_group = self.suite.iter().take_while(|case| case.group == self.suite[0].group);
        if !failures.is_empty() && winner.hits[..main_group.count()].contains(&Some(false)) {
            let failure = merge(failures);
            let Failure::Rejected(message) = failure else { return Err(failure) };
            let doubt = format!("{graded} may not be the program that was meant; {message}");
            self.evidence.unsettled = Some(doubt);
        } else if let Some(Entrant { candidate, .. }) = best.iter().find(|it| it.differs(&winner)) {
            let doubt = format!("{graded} and {candidate} tie, with different answers");
            self.evidence.unsettled = Some(doubt);
        } else if beaten.iter().flat_map(Entrant::runs).any(is_cut_short) {
            self.evidence.unsettled =
                Some("the deadline left too little time to compare its programs".into());
        }
        Ok(winner)
    }
}

fn no_program(intake: &Intake) -> Failure {
    let names = quote(&intake.files.paths().map(slashed).collect::<Vec<_>>().join(", "));
    let none = "found no Java, Python, Kotlin, Scala, C or C++ source and no Makefile";
    let said = [vec![format!("{none}; the submission holds {names}")], intake.notes()];
    Failure::Rejected(said.concat().join("; "))
}

/// One failure for several. If any is the machine's, the submission has not had its chance.
fn merge(failures: Vec<Failure>) -> Failure {
    let mut messages = Vec::new();
    for failure in failures {
        let Failure::Rejected(message) = failure else { return failure };
        if messages.len() < MOST_NAMED && !messages.contains(&message) {
            messages.push(message);
        }
    }
    Failure::Rejected(messages.join("\n\n"))
}
