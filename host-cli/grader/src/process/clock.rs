//! A program's time, without the time that it spent waiting for a core.
//!
//! The wall clock would charge a program for its neighbours, and CPU time would never stop one that
//! sleeps. So a program is charged for the time that it ran and the time that it chose not to.

use std::time::Duration;

/// A program that was charged for less than one part in this many of its time was starved.
const STARVED: u32 = 3;

/// How many timeouts a program that runs alone may take by the wall clock, and the least time that
/// this comes to. After that, the machine is too busy to tell anything about it.
const MOST_TIMEOUTS: u32 = 20;
const LEAST_PATIENCE: Duration = Duration::from_secs(60);

/// No more than this counts as sleep between two looks. In a longer gap it was tumble that slept.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// What a program and all its descendants are using.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// The CPU time so far, with that of children who have ended.
    pub cpu: Duration,
    /// The bytes that are resident. Address space is not counted, since runtimes such as Java's
    /// reserve far more of it than they ever touch.
    pub memory: u64,
    /// Whether some thread is running, or waiting for a core.
    pub wants_cpu: bool,
}

/// Why a program is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// It has had this much time.
    TimedOut(Duration),
    Starved,
}

#[derive(Default)]
pub struct Clock {
    limit: Duration,
    /// When to stop by the wall clock, however little the program was charged.
    cutoff: Option<Duration>,
    is_alone: bool,
    wall: Duration,
    asleep: Duration,
    cpu: Duration,
}

impl Clock {
    pub fn new(limit: Duration, cutoff: Option<Duration>, is_alone: bool) -> Self {
        // With a cutoff there is no time for a second try.
        Self { limit, cutoff, is_alone: is_alone || cutoff.is_some(), ..Self::default() }
    }

    /// Takes in one look at the program, `wall` after its start. Some systems tell of no usage.
    pub fn read(&mut self, wall: Duration, usage: Option<Usage>) -> Option<Alarm> {
        let since_last_look = wall.saturating_sub(self.wall).min(LONGEST_GAP);
        self.wall = wall;
        if let Some(usage) = usage {
            self.cpu = self.cpu.max(usage.cpu);
            self.asleep += if usage.wants_cpu { Duration::ZERO } else { since_last_look };
        } else if self.is_alone {
            self.asleep = wall;
        }
        // Threads on several cores use more CPU time than passes.
        let charged = wall.min(self.asleep + self.cpu);
        if charged >= self.limit || self.cutoff.is_some_and(|cutoff| wall >= cutoff) {
            return Some(Alarm::TimedOut(charged.min(self.limit)));
        }
        let is_hopeless = wall >= self.limit.saturating_mul(MOST_TIMEOUTS).max(LEAST_PATIENCE);
        let is_crowded_out = !self.is_alone && wall >= self.limit && charged < wall / STARVED;
        (is_hopeless || is_crowded_out).then_some(Alarm::Starved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEN: Duration = Duration::from_secs(10);
    const TIMED_OUT: Alarm = Alarm::TimedOut(TEN);

    /// The second at which a program that gets this share of a core is stopped, and why.
    fn end(mut clock: Clock, cores: Option<f64>) -> (u32, Alarm) {
        let look = |second: u32| {
            let wall = Duration::from_secs(second.into());
            let usage =
                |cores| Usage { cpu: wall.mul_f64(cores), memory: 0, wants_cpu: cores > 0.0 };
            Some((second, clock.read(wall, cores.map(usage))?))
        };
        (1..1000).find_map(look).unwrap()
    }

    fn clock(is_alone: bool) -> Clock {
        Clock::new(TEN, None, is_alone)
    }

    #[test]
    fn sleeping_and_spinning_take_the_whole_time_and_no_more() {
        for cores in [0.0, 1.0, 8.0] {
            assert_eq!(end(clock(false), Some(cores)), (10, TIMED_OUT));
        }
    }

    #[test]
    fn waiting_for_a_core_is_free() {
        assert_eq!(end(clock(false), Some(0.5)), (20, TIMED_OUT));
        assert_eq!(end(clock(false), Some(0.25)), (10, Alarm::Starved));
        assert_eq!(end(clock(true), Some(0.25)), (40, TIMED_OUT));
        assert_eq!(end(clock(true), Some(0.01)), (200, Alarm::Starved));
    }

    #[test]
    fn where_nothing_can_be_measured_only_a_program_that_runs_alone_times_out() {
        assert_eq!(end(clock(false), None), (10, Alarm::Starved));
        assert_eq!(end(clock(true), None), (10, TIMED_OUT));
    }

    #[test]
    fn a_cutoff_tells_how_long_the_program_really_had() {
        let hurried = Clock::new(TEN, Some(TEN * 2), false);
        assert_eq!(end(hurried, Some(0.25)), (20, Alarm::TimedOut(TEN / 2)));
    }

    #[test]
    fn a_pause_of_the_grader_is_not_the_programs_sleep() {
        assert_eq!(clock(true).read(TEN * 3, Some(Usage::default())), None);
    }
}
