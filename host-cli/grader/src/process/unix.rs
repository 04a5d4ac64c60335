//! A program as the leader of a session and a process group, which can be ended whole.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rustix::fs::Mode;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use crate::settings::Settings;

/// Linux's usual size of the stack, which a program gets whatever the grader's own is.
const STACK: u64 = 8 << 20;

/// The limits that a program inherits, each with its flag of `ulimit` and what a program may need.
fn inherited_limits(settings: &Settings) -> [(Resource, char, u64); 6] {
    let memory = u64::from(settings.memory_limit) << 20;
    [
        (Resource::Stack, 's', STACK),
        (Resource::As, 'v', memory),
        (Resource::Data, 'd', memory),
        (Resource::Cpu, 't', settings.timeout.max(settings.build_timeout).as_secs()),
        (Resource::Fsize, 'f', 128 << 20),
        (Resource::Nofile, 'n', 256),
    ]
}

/// The flag of a hard limit of the grader's own that is lower than a program may need.
pub fn low_limit(settings: &Settings) -> Option<char> {
    let is_low =
        |&(resource, _, need): &_| process::getrlimit(resource).maximum.is_some_and(|it| it < need);
    inherited_limits(settings).into_iter().find(is_low).map(|(_, flag, _)| flag)
}

/// The system itself holds each file to `largest_file`, between two looks of ours.
pub fn spawn(command: &mut Command, settings: &Settings, largest_file: u64) -> io::Result<Child> {
    let inherited = inherited_limits(settings);
    let enter = move || {
        let limit = |resource, wanted: Option<u64>, is_final: bool| {
            let ceiling = process::getrlimit(resource).maximum;
            let current = wanted.into_iter().chain(ceiling).min();
            let maximum = if is_final { current } else { ceiling };
            let _ = process::setrlimit(resource, Rlimit { current, maximum });
        };
        for (resource, ..) in inherited {
            limit(resource, None, false);
        }
        limit(Resource::Stack, Some(STACK), false);
        limit(Resource::Nofile, Some(1024), false);
        limit(Resource::Fsize, Some(largest_file), true);
        // At 0, Linux still hands a dump to a crash reporter, which can outlast the timeout.
        limit(Resource::Core, Some(1), true);
        process::umask(Mode::WGRP | Mode::WOTH);
        Ok(process::setsid().map(drop)?)
    };
    #[expect(unsafe_code)]
    // SAFETY: between fork and exec, `enter` makes only system calls.
    unsafe { command.pre_exec(enter) }.spawn()
}

/// The bytes that can still be written where this folder is.
pub fn room(folder: &Path) -> u64 {
    let known = rustix::fs::statvfs(folder).ok().filter(|it| it.f_blocks > 0);
    known.map_or(u64::MAX, |it| it.f_bavail.saturating_mul(it.f_frsize))
}

/// Waits until the program exits or `must_stop` says so, then ends its group.
pub fn supervise(
    mut child: Child,
    every: Duration,
    mut must_stop: impl FnMut() -> bool,
) -> io::Result<ExitStatus> {
    let leader = Pid::from_child(&child);
    let watched = thread::scope(|scope| {
        let (running, exited) = mpsc::channel::<()>();
        let watcher = thread::Builder::new().spawn_scoped(scope, move || {
            // The leader is left unreaped, so that its number cannot pass to another group yet.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(leader), options));
            drop(running);
        });
        while exited.recv_timeout(every) == Err(RecvTimeoutError::Timeout) && !must_stop() {}
        let _ = process::kill_process_group(leader, Signal::KILL);
        watcher.map(drop)
    });
    let status = child.wait();
    watched.and(status)
}

/// Whether it ended by the signal that cannot be caught.
pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::KILL.as_raw())
}
