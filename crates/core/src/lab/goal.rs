//! The figures by which a run is judged.

use crate::keys::whole_number;
use crate::sim::{Happening, Metrics, ProcessEvent, Simulation, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Rebalances,
    PauseMs,
    LongestPauseMs,
    OutOfOrder,
    Duplicates,
    RepeatedEffects,
    Lost,
    MaxLag,
    IdleMembers,
    Failures,
    Unhandled,
    LongestWaitMs,
}

impl Measure {
    pub const ALL: [Self; 12] = {
        use Measure::*;
        [
            Rebalances,
            PauseMs,
            LongestPauseMs,
            OutOfOrder,
            Duplicates,
            RepeatedEffects,
            Lost,
            MaxLag,
            IdleMembers,
            Failures,
            Unhandled,
            LongestWaitMs,
        ]
    };
    pub const NAMES: [&str; 12] = [
        "rebalances",
        "pause-ms",
        "longest-pause-ms",
        "out-of-order",
        "duplicates",
        "repeated-effects",
        "lost",
        "max-lag",
        "idle-members",
        "failures",
        "unhandled",
        "longest-wait-ms",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|measure| measure.name() == name)
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::PauseMs | Self::LongestPauseMs | Self::LongestWaitMs)
    }

    /// Whether anything above zero is harm done.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::OutOfOrder | Self::Duplicates | Self::RepeatedEffects | Self::Lost | Self::Failures)
    }
}

/// Of one group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measures([Option<u64>; Measure::ALL.len()]);

impl Measures {
    pub fn of(run: &Simulation, group: usize) -> Self {
        let metrics = run.metrics(group);
        let failed = |event: &&ProcessEvent| matches!(event.what, Happening::Failed(_));
        let failures = run.events().iter().filter(failed).filter(|event| run.group_of(event.process) == group).count();
        let (unhandled, longest_wait) = run.keeps_details().then(|| waits(run, group, &metrics)).unzip();
        let counted = [
            metrics.rebalances.into(),
            metrics.pause_ms,
            metrics.longest_pause_ms.into(),
            metrics.out_of_order,
            metrics.duplicates,
            metrics.effects + metrics.duplicates - metrics.deliveries,
            metrics.lost,
            metrics.max_lag,
            metrics.idle_members.into(),
            failures as u64,
        ];
        let mut all = [unhandled; Measure::ALL.len()];
        all[..counted.len()].copy_from_slice(&counted.map(Some));
        all[Measure::LongestWaitMs as usize] = longest_wait;
        Self(all)
    }

    /// `None` for the last two in a run too large to keep details.
    pub fn get(&self, measure: Measure) -> Option<u64> {
        self.0[measure as usize]
    }
}

/// How many records nobody has handled, and the longest that any has waited.
fn waits(run: &Simulation, group: usize, metrics: &Metrics) -> (u64, u64) {
    let wait = |written: u32, until: u32| u64::from(until.saturating_sub(written.max(metrics.settled_at.unwrap_or(0))));
    let (mut unhandled, mut longest) = (run.unwritten(group), 0);
    for delivery in run.deliveries().iter() {
        if delivery.verdict != Verdict::Repeated && run.group_of(delivery.process) == group {
            longest =
                longest.max(wait(run.partition(delivery.partition).written_at[delivery.offset as usize], delivery.at));
        }
    }
    for at in run.partitions_of(group) {
        let partition = run.partition(at);
        for offset in 0..partition.records.len() {
            if !run.has_handled(group, partition.records[offset]) {
                (unhandled, longest) = (unhandled + 1, longest.max(wait(partition.written_at[offset], run.now())));
            }
        }
    }
    (unhandled, longest)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub measure: Measure,
    pub at_most: u64,
}

impl Goal {
    /// Such as `longest-pause-ms <= 5000`.
    pub fn read(text: &str) -> Option<Self> {
        let (measure, limit) = text.split_once('<')?;
        Some(Self { measure: Measure::named(measure.trim())?, at_most: whole_number(limit.strip_prefix('=')?).ok()? })
    }

    pub fn is_met(self, measures: &Measures) -> bool {
        measures.get(self.measure).is_some_and(|value| value <= self.at_most)
    }
}
