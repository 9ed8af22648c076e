//! What is counted about one group as the run goes. `docs/simulator.md` defines each metric.

use serde::Serialize;

use super::delivery::Handled;
use super::{Cause, Offsets, Rebalance, Span, Verdict};
use crate::sim::consumer::START_UP;
use crate::sim::partition::{ByPartition, Partition};
use crate::sim::script::{GroupPlan, Script};
use crate::sim::{Millis, NEVER, ProcessId, Record, Tape};

/// Between two samples of lag.
pub const SAMPLE_INTERVAL: Millis = 250;
/// Enough for a process that has just started to have asked to join.
const TIME_TO_ASK: Millis = START_UP + 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Metrics {
    /// When the group first settled. The rest is counted from then, or from the start if it never has.
    pub settled_at: Option<Millis>,
    pub rebalances: u32,
    pub pause_ms: u64,
    pub longest_pause_ms: Millis,
    pub deliveries: u64,
    pub effects: u64,
    pub duplicates: u64,
    pub out_of_order: u64,
    pub lost: u64,
    pub lag: u64,
    pub max_lag: u64,
    pub idle_members: u32,
}

#[derive(Clone)]
pub struct GroupTally {
    pub offsets: Offsets,
    pub rebalances: Vec<Rebalance>,
    pub lag_samples: Tape<u32>,
    /// How many partitions its processes hold.
    pub held: usize,
    may_settle_from: Millis,
    pub handled: Handled,
    pub counted: Metrics,
}

impl GroupTally {
    pub fn new(script: &Script, plan: &GroupPlan, log: &ByPartition<Partition>) -> Self {
        Self {
            offsets: Offsets::new(log),
            rebalances: Vec::new(),
            lag_samples: Tape::default(),
            held: 0,
            may_settle_from: plan.started_by.saturating_add(TIME_TO_ASK),
            handled: Handled::new(script.producers.len()),
            counted: Metrics::default(),
        }
    }

    #[inline(always)]
    pub fn deliver(&mut self, record: Record, idempotent: bool) -> Verdict {
        let (verdict, counted) = (self.handled.mark(record), &mut self.counted);
        counted.deliveries += 1;
        counted.effects += u64::from(!(verdict == Verdict::Repeated && idempotent));
        counted.duplicates += u64::from(verdict == Verdict::Repeated);
        counted.out_of_order += u64::from(verdict == Verdict::OutOfOrder);
        verdict
    }

    /// Lag falls only at a commit, so looking just before each finds its peak.
    pub fn watch_lag(&mut self, written: &[u64]) -> u64 {
        let lag = self.offsets.lag(written);
        self.counted.max_lag = self.counted.max_lag.max(lag);
        lag
    }

    pub fn sample(&mut self, now: Millis, written: &[u64]) {
        self.settle_if_ready(now);
        let lag = self.watch_lag(written);
        self.lag_samples.push(lag as u32);
    }

    pub fn begin_rebalance(&mut self, at: Millis, cause: Cause, process: Option<ProcessId>) {
        self.counted.rebalances += 1;
        self.rebalances.push(Rebalance { at, until: None, cause, process });
    }

    pub fn end_rebalances(&mut self, now: Millis) {
        let open = self.rebalances.iter_mut().rev().take_while(|rebalance| rebalance.until.is_none());
        open.for_each(|rebalance| rebalance.until = Some(now));
        self.settle_if_ready(now);
    }

    pub fn settle_if_ready(&mut self, now: Millis) {
        if self.counted.settled_at.is_some() || now < self.may_settle_from {
            return;
        }
        let stable = self.rebalances.last().is_some_and(|rebalance| rebalance.until.is_some());
        let partitions: u32 = self.offsets.topics().map(|topic| self.offsets.marks.count(topic)).sum();
        if stable && self.held >= partitions as usize {
            self.settle(now);
        }
    }

    pub fn settle(&mut self, now: Millis) {
        if self.counted.settled_at.is_none() {
            self.counted = Metrics { settled_at: Some(now), ..Metrics::default() };
        }
    }

    /// When the group first had reason to read each partition.
    pub fn wanted_from(&self, log: &ByPartition<Partition>) -> ByPartition<Millis> {
        let mut wanted_from = log.map(|_| NEVER);
        for partition in self.offsets.topics().flat_map(|topic| log.partitions(topic)) {
            let subscribed = self.offsets.subscriptions[partition.topic as usize].since;
            wanted_from[partition] = subscribed.max(log[partition].created_at);
        }
        wanted_from
    }

    /// All but `lost` and `idle_members`, which need more than the tally.
    pub fn metrics(&self, spans: &[Span], written: &[u64]) -> Metrics {
        let mut metrics = self.counted;
        for gap in spans.iter().filter(|span| span.reader.is_none()) {
            let length = gap.until.saturating_sub(gap.from.max(metrics.settled_at.unwrap_or(0)));
            metrics.pause_ms += u64::from(length);
            metrics.longest_pause_ms = metrics.longest_pause_ms.max(length);
        }
        metrics.lag = self.offsets.lag(written);
        metrics.max_lag = metrics.max_lag.max(metrics.lag);
        metrics
    }

    /// Records that the group owed and has left behind. Those `in_hand` have been fetched and are still to come.
    pub fn skipped(&self, log: &ByPartition<Partition>, in_hand: impl Iterator<Item = Record>) -> u64 {
        let mut handled = self.handled.clone();
        in_hand.for_each(|record| _ = handled.mark(record));
        let mut skipped = 0;
        for at in self.offsets.topics().flat_map(|topic| log.partitions(topic)) {
            let (mark, partition) = (self.offsets.marks[at], &log[at]);
            let out_of_reach = mark.passed.max(mark.base()).max(partition.start());
            for offset in self.offsets.owed_from(at)..out_of_reach {
                let record = partition.records[offset as usize];
                if !handled.contains(record) {
                    // A retry may have written it twice.
                    handled.mark(record);
                    skipped += 1;
                }
            }
        }
        skipped
    }
}
