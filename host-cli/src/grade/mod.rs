//! `tumble grade`: from a download to stored evidence, and from that to marks.

mod adjust;
mod changes;
mod columns;
mod destinations;
mod gradebook;
mod gradescope;
mod ids;
mod names;
mod pass_mark;
mod progress;
mod report;
mod sheet;
mod table;
mod worksheet;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use tumble_grader::{Class, Results, Settings, Student, Submission, path_given};
use tumble_judge::Marks;
use tumble_judge::suite::Suite;
use tumble_levels::wording::count;

use crate::exit::Exit;
use crate::flags::Strictness;
use crate::interrupt::Interrupt;
use crate::output::{self, Writer};
use crate::{console, suite_folder};
use adjust::Adjustments;
use destinations::Destinations;
use gradescope::Gradescope;
pub use gradescope::void_after_usage_error;
use ids::Ids;
use pass_mark::PassMark;
use report::Report;
use table::Table;

#[derive(clap::Args)]
pub struct Args {
    /// A folder from `tumble suite`, or any folder of board.txt and move.txt pairs or of terrains
    suite: PathBuf,

    /// A download from Moodle, Canvas or Blackboard, packed or not; or a folder, an archive or a
    /// single file for each student. PATH/. says that it is one student's, 'PATH/*' that it is a
    /// class, and ID=PATH whose it is
    #[arg(required_unless_present = "results", value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,

    /// Keep the evidence and the adjustments in DIR, run only what is new or changed, and report
    /// everyone who is there
    #[arg(long, value_name = "DIR")]
    results: Option<PathBuf>,

    /// Give a final mark, from a CSV with the columns id, override, the suite's manual items, late
    /// days and comment; --sheet writes one
    #[arg(long, value_name = "FILE", conflicts_with = "case")]
    adjust: Option<PathBuf>,

    /// Run only this case, and store nothing
    #[arg(long, value_name = "NAME")]
    case: Option<String>,

    /// Keep each student's unpacked sources, and what each case wrote, in DIR/NAME
    #[arg(long, value_name = "DIR", requires = "submissions")]
    keep: Option<PathBuf>,

    /// Exit with 1 if a submission scores less than this, in all or in one group (output=79)
    #[arg(long, value_name = "[GROUP=]POINTS")]
    min_score: Vec<PassMark>,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    strictness: Strictness,

    #[command(flatten)]
    destinations: Destinations,
}

pub fn run(args: &Args) -> Result<Exit> {
    let to = &args.destinations;
    let given: Vec<_> = args.submissions.iter().map(|it| path_given(it)).collect();
    let inputs = given.iter().chain([&args.suite]).chain(&args.adjust);
    let mut writer = Writer::new(inputs.clone().chain(&to.gradebook)).creating_folders();
    let begin = |path| Gradescope::begin(&mut writer, path, &given);
    let gradescope = to.gradescope.as_deref().map(begin).transpose()?;
    let suite = load_suite(args)?;
    let interrupt = Interrupt::catch()?;
    let mut settings = Settings { stop: interrupt.flag(), ..args.settings.clone() };

    let mut class = Class::open(&args.submissions, gradescope.is_some())?;
    let stored = args.results.as_deref().filter(|_| args.case.is_none());
    let folder = stored.map_or_else(|| class.scratch().join("results"), Into::into);
    if !args.submissions.is_empty() {
        output::create_folder(&folder)?;
    }
    let mut results = Results::open(&folder, &suite, console::warning)?;
    class.recognise(&results.class())?;
    class.understood.iter().for_each(console::note);
    let jobs = progress::plan(&class.submissions, &mut results, &settings, args.keep.as_deref());
    let students = in_order(&results, &class.submissions, stored.is_some());
    ensure!(!students.is_empty(), "there is no submission to grade");

    // All that can be refused is checked before anything is run or stored.
    let ids = Ids::new(students.iter().map(|student| &*student.id).collect());
    let mut adjustments = Adjustments::gather(args.adjust.as_deref(), &results, &suite, &ids)?;
    let table = Table::new(&suite, to.decimal_comma);
    let mut report = Report::claim(to, writer, gradescope, table, &students, &ids)?;
    if args.case.is_some() {
        report.limit_to_one_case(&students)?;
    }
    adjustments.warn_of_late_work(&students);
    if let Some(folder) = stored.filter(|_| !args.submissions.is_empty()) {
        progress::announce(folder, &jobs, &results);
    }

    let private = inputs.chain(&args.results).chain(&args.keep).chain(to.paths());
    settings.hidden.extend(private.cloned().chain([class.scratch().to_owned()]));
    // Of several programs in a submission, one case must choose the same as all of them do.
    let whole = args.case.as_ref().map(|_| load_whole_suite(args)).transpose()?;
    progress::run(whole.as_ref().unwrap_or(&suite), &jobs, &settings, &results)?;

    let finished = students.iter().filter(|student| results.is_finished(&student.id)).count();
    let is_interrupted = interrupt.is_raised() && finished < students.len();
    if is_interrupted {
        report.write_no_files();
    }
    let mut falls_short = false;
    for (index, student) in students.iter().enumerate() {
        if is_interrupted && !results.is_finished(&student.id) {
            continue;
        }
        let evidence = results.evidence(&student.id);
        let mut marks = Marks::new(&student.name, &suite, &evidence, args.strictness.lenient);
        marks.id = &student.id;
        // One case says too little to hold anyone for.
        marks.review.take_if(|_| args.case.is_some());
        let (cells, score) = adjustments.apply(index, &mut marks);
        falls_short |= args.min_score.iter().any(|least| !least.is_reached(score, &marks));
        report.add(index, &marks, cells);
    }
    let kept = results.store_adjustments(adjustments.into_changes());
    let table = report.finish()?;
    kept?;
    if let Some(folder) = stored.filter(|_| !is_interrupted) {
        changes::tell(folder, &table.rows);
    }

    if finished < students.len() {
        warn_of_unfinished(args, is_interrupted, finished, students.len());
        return Ok(Exit::Limit);
    }
    let ungraded = table.rows.iter().filter(|row| row.final_mark.or(row.score).is_none()).count();
    ensure!(
        ungraded == 0,
        "{} could not be graded, and got no score",
        count(ungraded, "submission")
    );
    Ok(if falls_short { Exit::Negative } else { Exit::Done })
}

fn load_whole_suite(args: &Args) -> Result<Suite> {
    suite_folder::load(&args.suite, &mut args.strictness.solver())
}

fn load_suite(args: &Args) -> Result<Suite> {
    let (mut suite, to) = (load_whole_suite(args)?, &args.destinations);
    // A letter in a folder of terrains would be taken for one.
    ensure!(
        to.feedback.as_ref().and_then(|it| it.canonicalize().ok())
            != Some(args.suite.canonicalize()?),
        "{} is an input; name another folder for the letters",
        args.suite.display()
    );
    if let Some(name) = &args.case {
        ensure!(
            args.results.is_none() || to.csv.is_none() && to.feedback.is_none(),
            "one case's marks must not replace the class's; leave out --results, or --csv and --feedback"
        );
        suite = suite.narrow(name)?;
    }
    args.min_score.iter().try_for_each(|least| least.ensure_fits(&suite))?;
    Ok(suite)
}

/// A stored class goes by name, so that its rows keep their order from run to run.
fn in_order(results: &Results<'_>, given: &[Submission], is_stored: bool) -> Vec<Student> {
    let mut students = results.class();
    if is_stored {
        students.sort_by(|a, b| a.name.cmp(&b.name));
    } else {
        let places: HashMap<_, _> = given.iter().map(|it| &it.student.id).zip(0..).collect();
        students.sort_by_key(|student| places.get(&student.id));
    }
    students
}

fn warn_of_unfinished(args: &Args, is_interrupted: bool, done: usize, all: usize) {
    let all = count(all, "submission");
    let resume = if args.results.is_some() { "; the same command goes on from there" } else { "" };
    console::warning(if is_interrupted {
        format!("interrupted after {done} of {all}, so no file was written{resume}")
    } else {
        format!("the deadline came after {done} of {all}, and the others have no score{resume}")
    });
}
