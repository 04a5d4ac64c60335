//! Runs a program that may hang, flood or leave children behind.

mod clock;
mod folder;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod group;
#[cfg(target_os = "linux")]
mod orphans;
mod transcript;
#[cfg(target_os = "linux")]
mod usage;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use parking_lot::RwLock;
use tumble_judge::evidence::Ending;

use crate::paths::is_in_submission;
use crate::sandbox::{self, Confinement};
use crate::settings::Settings;
use crate::toolchain::Toolchain;
use clock::{Alarm, Clock};
pub use folder::{TempFolder, footprint};
pub use group::low_limit;
pub use transcript::Transcript;

/// Other systems do not tell.
#[cfg(not(target_os = "linux"))]
mod usage {
    pub fn of(_: u32, _: &std::path::Path) -> Option<super::clock::Usage> {
        None
    }

    pub fn oom_kills() -> Option<i64> {
        None
    }
}

/// How often a program that is still running is held against its limits.
const WATCH_EVERY: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// When to stop it by the wall clock, even if it has not had its `time`.
    pub cutoff: Option<Duration>,
    /// For all that the program prints and all that is in its folder, together.
    pub bytes: u64,
    /// For the memory of all its processes, if it is confined.
    pub memory: u64,
}

/// A command, and where to run it.
pub struct Launch<'a> {
    pub command: &'a [OsString],
    pub folder: &'a Path,
    /// The folder that the program was built in, which it may read. A Makefile may have written
    /// that folder's path into a script.
    pub built: Option<&'a Path>,
    pub limits: Limits,
}

/// What came of a [`Launch`].
pub struct Outcome {
    pub ending: Ending,
    pub transcript: Transcript,
    /// Whether the temporary folder was seen to be nearly full.
    was_cramped: bool,
    /// The system's count before the run.
    oom_kills: Option<i64>,
}

impl Outcome {
    /// Fails with a `Shortage` if the machine lacked something meanwhile. A run that went wrong
    /// then tells nothing of the program.
    pub fn ensure_fair(&self, runner: &Runner<'_>) -> Result<()> {
        // Only a write meets a quota.
        let write = || tempfile::tempfile_in(runner.root.path())?.write_all(&[0; 4096]);
        if self.was_cramped || write().is_err() {
            bail!(Shortage(format!("the temporary folder {} is full", env::temp_dir().display())));
        }
        let advice = "this machine ran out of memory; try fewer --jobs or a lower --memory-limit";
        ensure!(usage::oom_kills() == self.oom_kills, Shortage(advice.into()));
        Ok(())
    }
}

/// Something that a program needs and the machine did not have.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Shortage(String);

pub struct Runner<'a> {
    pub settings: &'a Settings,
    pub toolchain: Toolchain,
    confinement: Option<Confinement>,
    /// Every run shares this, and a run that must be alone holds it by itself.
    machine: RwLock<()>,
    /// A process that starts while another thread writes an executable inherits the open file for
    /// an instant, during which that executable cannot run ("text file busy").
    starting: RwLock<()>,
    // Declared before `root`, so that the last orphans end before their folders go.
    #[cfg(target_os = "linux")]
    orphans: orphans::Orphans,
    /// The temporary folder that holds all the others.
    pub root: TempFolder,
}

impl<'a> Runner<'a> {
    /// On Linux, call this on the main thread and run programs on others.
    ///
    /// No confined program can read what is `hidden`. `warn` hears of what cannot be confined.
    pub fn new(
        settings: &'a Settings,
        hidden: impl Iterator<Item = PathBuf>,
        warn: impl FnOnce(&str),
    ) -> Result<Self> {
        let toolchain = Toolchain::new(settings.jdk.as_deref())?;
        let root = TempFolder::new(&env::temp_dir())?;
        Ok(Self {
            settings,
            confinement: sandbox::confinement(settings, &toolchain, root.path(), hidden, warn)?,
            toolchain,
            machine: RwLock::default(),
            starting: RwLock::default(),
            #[cfg(target_os = "linux")]
            orphans: orphans::Orphans::adopt(),
            root,
        })
    }

    /// Whether Ctrl-C or the deadline has ended the work.
    pub fn is_stopped(&self) -> bool {
        self.settings.stop.load(Ordering::Relaxed)
            || self.settings.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// An empty folder, which goes when it is dropped.
    pub fn folder(&self) -> Result<TempFolder> {
        TempFolder::new(self.root.path())
    }

    /// Starts no program while `write` has an executable open.
    pub fn writing_executable<T>(&self, write: impl FnOnce() -> T) -> T {
        let _alone = self.starting.write();
        write()
    }

    /// Makes an attempt beside the other workers' programs. If it fails for a `Shortage`, makes
    /// it again while nothing else runs. An attempt must not call this itself.
    pub fn fairly<T>(&self, attempt: impl Fn(Turn<'_>) -> Result<T>) -> Result<T> {
        let is_alone = self.settings.worker_count() == 1;
        let shared = self.machine.read();
        match attempt(Turn { runner: self, is_alone }) {
            Err(error) if error.is::<Shortage>() && !is_alone => drop(shared),
            result => return result,
        }
        let _alone = self.machine.write();
        attempt(Turn { runner: self, is_alone: true })
    }

    fn command(&self, launch: &Launch<'_>, transcript: &Transcript) -> Result<Command> {
        let Launch { command: words, folder, built, limits } = *launch;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut command = Command::new(if is_in_submission(Path::new(program)) {
            folder.join(program)
        } else {
            self.toolchain.find(program).unwrap_or_else(|| program.into())
        });
        let [stdout, stderr] = transcript.streams();
        command.args(arguments).current_dir(folder).stdin(Stdio::null());
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        if let Some(confinement) = &self.confinement {
            self.toolchain.isolate(&mut command, folder, Some(limits.memory));
            let confined = confinement.apply(&mut command, folder, built, [stdout, stderr]);
            confined.context("cannot confine a program")?;
        } else if self.settings.run.is_some() {
            // The command is the grader's own, and may count on the grader's variables.
            self.toolchain.standardise(&mut command, folder);
        } else {
            self.toolchain.isolate(&mut command, folder, None);
        }
        Ok(command)
    }
}

/// Leave to run programs, which [`Runner::fairly`] gives.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    runner: &'a Runner<'a>,
    is_alone: bool,
}

impl Turn<'_> {
    /// Runs a command. When this returns, all that the command started has ended.
    pub fn run(self, launch: &Launch<'_>) -> Result<Outcome> {
        let (runner, &Launch { folder, limits, .. }) = (self.runner, launch);
        ensure!(!runner.is_stopped(), "stopped");
        let transcript = Transcript::new(folder).context("cannot create a temporary file")?;
        let mut command = runner.command(launch, &transcript)?;
        let (mut room, oom_kills) = (group::room(folder), usage::oom_kills());
        let started = {
            let _shared = runner.starting.read();
            group::spawn(&mut command, runner.settings, limits.bytes.saturating_add(1))
        };
        let ending = match started {
            Ok(child) => self.watch(child, launch, &transcript, &mut room)?,
            Err(error) => unstartable(Path::new(&launch.command[0]), &error)?,
        };
        // A compiler deletes its temporary files as it fails, so a build needs the wider margin.
        let margin = (limits.bytes / 16).clamp(1 << 20, 8 << 20);
        let was_cramped = room.min(group::room(runner.root.path())) < margin;
        Ok(Outcome { ending, transcript, was_cramped, oom_kills })
    }

    /// Holds a program to its limits until it ends. `room` falls to the least that the disk had.
    fn watch(
        self,
        child: Child,
        &Launch { folder, limits, .. }: &Launch<'_>,
        transcript: &Transcript,
        room: &mut u64,
    ) -> Result<Ending> {
        let Self { runner, is_alone } = self;
        let (began, leader) = (Instant::now(), child.id());
        let is_flooded = || !folder::fits(folder, limits.bytes.checked_sub(transcript.len()));
        let mut clock = Clock::new(limits.time, limits.cutoff, is_alone);
        let (mut alarm, mut is_out_of_memory) = (None, false);
        let status = group::supervise(child, WATCH_EVERY, || {
            let usage = usage::of(leader, folder);
            alarm = clock.read(began.elapsed(), usage);
            is_out_of_memory =
                runner.confinement.is_some() && usage.is_some_and(|it| it.memory > limits.memory);
            *room = group::room(folder).min(*room);
            alarm.is_some() || is_out_of_memory || runner.is_stopped() || is_flooded()
        });
        #[cfg(target_os = "linux")]
        runner.orphans.end_strays();

        let status = status.context("cannot wait for a program")?;
        let too_busy = || Shortage("this machine is too busy to give the program its time".into());
        // A program that ended by itself did so in time, however late we came to look.
        Ok(match alarm.filter(|_| group::was_killed(status) || !cfg!(unix)) {
            _ if runner.is_stopped() => bail!("stopped"),
            _ if is_flooded() => Ending::Flooded(limits.bytes >> 20),
            _ if is_out_of_memory => {
                let status = format!("more than {} MiB of memory in use", limits.memory >> 20);
                Ending::Failed { code: None, status }
            }
            Some(Alarm::TimedOut(time)) if time == limits.time => {
                Ending::TimedOut(time.as_secs_f64())
            }
            Some(Alarm::TimedOut(time)) => {
                Ending::TimedOut((time.as_secs_f64() * 100.0).floor() / 100.0)
            }
            Some(Alarm::Starved) => bail!(too_busy()),
            // When memory runs short, the system may kill a program for its neighbour's.
            None if group::was_killed(status) && !is_alone => bail!(too_busy()),
            None if status.success() => Ending::Succeeded,
            None => Ending::Failed { code: status.code(), status: status.to_string() },
        })
    }
}

/// The ending of a program that did not start, if the system found fault with the file itself.
fn unstartable(program: &Path, error: &io::Error) -> Result<Ending> {
    /// Unix's `ENOEXEC`, for a file that is no program of this system.
    const NOT_A_PROGRAM: i32 = 8;

    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let is_unfit = is_missing || (cfg!(unix) && error.raw_os_error() == Some(NOT_A_PROGRAM));
    if is_in_submission(program) && is_unfit {
        return Ok(Ending::Unstartable(error.to_string()));
    }
    ensure!(!is_missing, "{} is not installed, or not on PATH", program.display());
    bail!(Shortage(format!("cannot start {}: {error}", program.display())))
}
