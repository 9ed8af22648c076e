//! A run that can be looked at at any instant.

use crate::sim::{Millis, Problem, Scenario, Simulation};

/// Up to this many records, a run notes when each was written and handled.
const MOST_DETAILED: u64 = 300_000;
/// About 15 ms of work.
const WORK_BETWEEN_CHECKPOINTS: u64 = 80_000;
/// Each is about 1 MB in a run of ten million records.
const MOST_CHECKPOINTS: u64 = 128;

#[derive(Clone)]
pub struct Replay {
    interval: Millis,
    checkpoints: Vec<Simulation>,
    /// As far as it has been computed.
    frontier: Simulation,
    cursor: Simulation,
}

impl Replay {
    /// Computes nothing yet.
    pub fn new(scenario: &Scenario) -> Result<Self, Problem> {
        let mut start = Simulation::new(scenario)?;
        let size = start.script().size;
        if size.records <= MOST_DETAILED {
            start = start.with_details();
        }
        let pieces = (size.work / WORK_BETWEEN_CHECKPOINTS).clamp(4, MOST_CHECKPOINTS) as u32;
        let interval = scenario.duration_ms.div_ceil(pieces);
        Ok(Self { interval, checkpoints: Vec::new(), frontier: start.clone(), cursor: start })
    }

    pub fn finished(scenario: &Scenario) -> Result<Self, Problem> {
        let mut replay = Self::new(scenario)?;
        while !replay.is_finished() {
            replay.extend();
        }
        replay.frontier.overrun().map_or(Ok(replay), Err)
    }

    /// Computes one more piece, so that a page can do other things between two.
    pub fn extend(&mut self) {
        self.checkpoints.push(self.frontier.clone());
        self.frontier.run_until(self.frontier.now() + self.interval);
    }

    pub fn is_finished(&self) -> bool {
        self.frontier.now() == self.frontier.script().duration
    }

    /// The whole run, once it is finished.
    pub fn whole(&self) -> &Simulation {
        &self.frontier
    }

    /// The run as of the last seek.
    pub fn present(&self) -> &Simulation {
        &self.cursor
    }

    /// Goes no further than has been computed.
    pub fn seek(&mut self, instant: Millis) {
        let instant = instant.min(self.frontier.now());
        let latest = self.checkpoints.iter().rfind(|checkpoint| checkpoint.now() <= instant);
        // Playing crosses checkpoints a frame at a time, which is cheaper than copying them.
        let is_near = (self.cursor.now()..self.cursor.now() + self.interval / 4).contains(&instant);
        if let Some(checkpoint) = latest.filter(|one| !is_near && !(one.now()..=instant).contains(&self.cursor.now())) {
            self.cursor = checkpoint.clone();
        }
        self.cursor.run_until(instant);
    }
}
