//! Ends the processes that left their group, as a daemon does.
//!
//! Linux hands a subreaper's orphaned descendants to its main thread. Programs are started on other
//! threads, so the main thread's children are the orphans and nothing else of ours.

use parking_lot::Mutex;
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::usage;

pub struct Orphans {
    /// The children that this process was born with, such as a shell's `>(cat)`. The lock also
    /// keeps two threads from reaping one orphan.
    inherited: Mutex<Vec<Pid>>,
}

impl Orphans {
    pub fn adopt() -> Self {
        // Where this is refused, process groups still do nearly all of the work.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { inherited: Mutex::new(children()) }
    }

    /// Ends the orphans that are not in the group of a program that still runs.
    pub fn end_strays(&self) {
        let inherited = self.inherited.lock();
        let is_stray = |orphan: &Pid| !inherited.contains(orphan) && !has_leader(*orphan);
        // Each one that ends may hand us its own children.
        while children().into_iter().filter(is_stray).filter(|&it| end(it)).count() > 0 {}
    }
}

impl Drop for Orphans {
    /// The list of children can miss one while it changes, so it is read once more at the end.
    fn drop(&mut self) {
        self.end_strays();
    }
}

fn children() -> Vec<Pid> {
    usage::orphans().into_iter().filter_map(|id| Pid::from_raw(id.cast_signed())).collect()
}

fn has_leader(orphan: Pid) -> bool {
    let leader = process::getpgid(Some(orphan));
    leader.is_ok_and(|leader| leader != orphan && process::test_kill_process(leader).is_ok())
}

fn end(orphan: Pid) -> bool {
    let reap = || process::waitpid(Some(orphan), WaitOptions::empty());
    process::kill_process(orphan, Signal::KILL).is_ok() && rustix::io::retry_on_intr(reap).is_ok()
}
