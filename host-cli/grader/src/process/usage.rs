//! What a running program and all its descendants are using, as Linux's `/proc` tells it.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use procfs::process::Process;

use super::clock::Usage;

/// Of the program that began as the process `leader`, in `folder`.
pub fn of(leader: u32, folder: &Path) -> Option<Usage> {
    let open = |id: u32| Process::new(id.cast_signed()).ok();
    let is_its_own = |orphan: &Process| {
        orphan.stat().is_ok_and(|stat| stat.pgrp == leader.cast_signed())
            || orphan.cwd().is_ok_and(|cwd| cwd.starts_with(folder))
    };
    let mut pending = orphans();
    pending.retain(|&id| open(id).as_ref().is_some_and(is_its_own));
    pending.push(open(leader).map(|_| leader)?);

    let (mut usage, mut seen) = (Usage::default(), HashSet::new());
    while let Some(id) = pending.pop() {
        let Some(process) = open(id).filter(|_| seen.insert(id)) else { continue };
        let Ok(stat) = process.stat() else { continue };
        let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        usage.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.memory += stat.rss * procfs::page_size();
        for thread in process.tasks().into_iter().flatten().flatten() {
            usage.wants_cpu = usage.wants_cpu || thread.stat().is_ok_and(|stat| stat.state == 'R');
            pending.extend(thread.children().unwrap_or_default());
        }
    }
    Some(usage)
}

/// The main thread's children. A process whose parent has ended becomes one of those.
pub fn orphans() -> Vec<u32> {
    Process::myself().and_then(|it| it.task_main_thread()?.children()).unwrap_or_default()
}

/// How many processes Linux has ended for want of memory, in a container or outside.
pub fn oom_kills() -> Option<i64> {
    // This is read for every run, and `procfs` would allocate every one of its counters.
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
