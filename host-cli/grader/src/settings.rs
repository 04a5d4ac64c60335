//! The flags that say how programs are built and run.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use crate::custom::CustomCommand;

/// The time before a deadline that is kept for writing the results: a tenth of the whole, within
/// these bounds, and never more than half.
const LEAST_RESERVE: Duration = Duration::from_secs(1);
const MOST_RESERVE: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, clap::Args)]
#[allow(missing_docs, reason = "clap would take a comment for the command's description")]
pub struct Settings {
    /// Build nothing, and run CMD in each submission with the case's file names appended
    #[arg(long, value_name = "CMD", value_parser = CustomCommand::parse)]
    pub run: Option<CustomCommand>,

    /// Where a submission has several programs, grade the one whose path ends in FILE
    #[arg(long, value_name = "FILE", conflicts_with = "run")]
    pub main: Vec<PathBuf>,

    /// The folder of the JDK to build and run with [default: the one on PATH]
    #[arg(long, value_name = "DIR")]
    pub jdk: Option<PathBuf>,

    /// How long a case may run, not counting its waits for a busy machine
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,

    /// How long a build may run
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub build_timeout: Duration,

    /// End within this time, with the results so far written
    #[arg(long, value_name = "SECONDS", value_parser = end_of_work)]
    pub deadline: Option<Instant>,

    /// How much a case may print and write in all
    #[arg(long, value_name = "MIB", default_value_t = 8,
          value_parser = clap::value_parser!(u32).range(1..))]
    pub output_limit: u32,

    /// How much memory a confined case may use
    #[arg(long, value_name = "MIB", default_value_t = 2048,
          value_parser = clap::value_parser!(u32).range(64..))]
    pub memory_limit: u32,

    /// Which programs are confined to their own folder
    #[arg(long, value_name = "WHEN", value_enum, default_value_t = Sandbox::Auto)]
    pub sandbox: Sandbox,

    /// How many builds and cases run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// What a confined program must not read, even in a toolchain's folder. It need not exist yet.
    #[arg(skip)]
    pub hidden: Vec<PathBuf>,

    /// Once this is set, every program is ended and no more are started.
    #[arg(skip)]
    pub stop: Arc<AtomicBool>,
}

/// Which programs are confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Sandbox {
    /// Every build and case, as far as this system allows
    Auto,
    /// The same, and refuse to run on a system that lacks a limit
    On,
    /// Nothing
    Off,
}

impl Settings {
    pub(crate) fn worker_count(&self) -> usize {
        self.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

/// Reads a flag's number of seconds, which may have a fraction.
///
/// # Errors
///
/// If it is no such number.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// When programs must stop for the command to end in this many seconds. The time counts from now,
/// so it includes the loading of the suite.
fn end_of_work(text: &str) -> Result<Instant, &'static str> {
    let whole = seconds(text)?;
    let reserve = (whole / 10).clamp(LEAST_RESERVE, MOST_RESERVE).min(whole / 2);
    Instant::now().checked_add(whole.saturating_sub(reserve)).ok_or("that is too far away")
}
