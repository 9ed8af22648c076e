//! What there is to say of a whole run.

use super::{Measure, Measures};
use crate::groups::TopicPartition;
use crate::sim::{Delivery, Line, Millis, Offset, Rebalance, Record, SAMPLE_INTERVAL, Simulation, Source, Span};

/// About the first group.
#[derive(Clone, Debug)]
pub struct Summary {
    pub measures: Measures,
    pub settled_at: Option<Millis>,
    pub spans: Vec<Span>,
    /// Deliveries that were repeated or out of order, in the order of time.
    pub faults: Vec<Delivery>,
}

/// One event of an entity: where it was written, and each time that it was handled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub record: Record,
    pub partition: TopicPartition,
    pub offset: Offset,
    pub written_at: Millis,
    pub deliveries: Vec<Delivery>,
}

impl Summary {
    pub fn of(run: &Simulation) -> Self {
        let faults = run.deliveries().iter().filter(|one| one.verdict.is_fault() && run.group_of(one.process) == 0);
        Self {
            measures: Measures::of(run, 0),
            settled_at: run.settled_at(0),
            spans: run.ownership(0),
            faults: faults.copied().collect(),
        }
    }

    /// Those up to and including that instant.
    pub fn faults_until(&self, instant: Millis) -> &[Delivery] {
        &self.faults[..self.faults.partition_point(|fault| fault.at <= instant)]
    }

    /// The top of the lag chart. Samples can miss the instant that `max_lag` catches, which in turn ignores start-up.
    pub fn peak_lag(run: &Simulation, measures: &Measures) -> u32 {
        run.lag_samples(0).iter().copied().fold(measures.get(Measure::MaxLag).unwrap_or(0) as u32, u32::max)
    }

    /// The most lag in each of so many equal parts of the run.
    pub fn lag(run: &Simulation, parts: u32) -> Vec<u32> {
        let mut peaks = vec![0; parts as usize];
        let samples = run.lag_samples(0);
        for (part, peak) in (0..).zip(&mut peaks) {
            let sample =
                |part: u64| (part * u64::from(run.script().duration / SAMPLE_INTERVAL) / u64::from(parts)) as usize;
            *peak = (sample(part)..(sample(part + 1) + 1).min(samples.len())).map(|at| samples[at]).max().unwrap_or(0);
        }
        peaks
    }

    /// How many partitions are unread at some time in each of so many equal parts of the run.
    pub fn unread(&self, duration: Millis, parts: u32) -> Vec<u32> {
        let part = |at| part_of(at, duration, parts);
        let mut counts = vec![0; parts as usize];
        let mut last_counted: Vec<Vec<Option<usize>>> = Vec::new();
        let counted =
            |span: &&Span| span.reader.is_none() && self.settled_at.is_none_or(|settled| span.until > settled);
        for gap in self.spans.iter().filter(counted) {
            let TopicPartition { topic, partition } = gap.partition;
            last_counted.resize(last_counted.len().max(topic as usize + 1), Vec::new());
            let topic = &mut last_counted[topic as usize];
            topic.resize(topic.len().max(partition as usize + 1), None);
            let first = topic[partition as usize].map_or(0, |last| last + 1).max(part(gap.from));
            (first..=part(gap.until)).for_each(|part| counts[part] += 1);
            topic[partition as usize] = Some(part(gap.until));
        }
        counts
    }

    /// How many faults there are in each of so many equal parts of the run.
    pub fn fault_counts(&self, duration: Millis, parts: u32) -> Vec<u32> {
        let mut counts = vec![0; parts as usize];
        self.faults.iter().for_each(|fault| counts[part_of(fault.at, duration, parts)] += 1);
        counts
    }

    /// A record that goes wrong next or has just done so, or else the next to be handled.
    pub fn worth_following(&self, run: &Simulation, now: Millis) -> Option<Record> {
        let fault = self.faults.get(self.faults_until(now).len()).or(self.faults.last());
        let next = || run.deliveries().iter().find(|one| one.at > now).or(run.deliveries().iter().next_back());
        fault.or_else(next).map(|one| run.partition(one.partition).records[one.offset as usize])
    }

    /// The events of the entity that this record belongs to, in their proper order.
    pub fn journey(run: &Simulation, of: Record) -> Vec<Stop> {
        let mut stops: Vec<Stop> = Vec::new();
        for (partition, log) in run.partitions() {
            for (offset, (&record, &written_at)) in (0..).zip(log.records.iter().zip(log.written_at.iter())) {
                if record.is_about_same_entity(of) {
                    let own = |one: &&Delivery| {
                        (one.partition, one.offset, run.group_of(one.process)) == (partition, offset, 0)
                    };
                    let deliveries = run.deliveries().iter().filter(own).copied().collect();
                    let place = stops.partition_point(|earlier| earlier.record <= record);
                    stops.insert(place, Stop { record, partition, offset, written_at, deliveries });
                }
            }
        }
        stops
    }

    /// The rebalance that was under way, or had only just ended, when the line was logged.
    pub fn rebalance_behind<'a>(run: &'a Simulation, line: &Line) -> Option<&'a Rebalance> {
        const CALLBACKS_FOLLOW_WITHIN: Millis = 250;
        let group = match line.source {
            Source::Consumer(process, _) => run.group_of(process),
            Source::Broker(group) => group,
            Source::Producer(_) => return None,
        };
        let latest = run.rebalances(group).iter().rfind(|rebalance| rebalance.at <= line.at);
        latest.filter(|rebalance| rebalance.until.is_none_or(|end| line.at <= end + CALLBACKS_FOLLOW_WITHIN))
    }

    /// The nearest instant, after this one or before it, at which a record is handled or a line is logged.
    pub fn next_instant(run: &Simulation, from: Millis, forward: bool) -> Millis {
        let times = run.deliveries().iter().map(|one| one.at).chain(run.journal().lines.iter().map(|line| line.at));
        let mut nearest = if forward { run.now() } else { 0 };
        for at in times {
            nearest = if forward && at > from {
                nearest.min(at)
            } else if !forward && at < from {
                nearest.max(at)
            } else {
                nearest
            };
        }
        nearest
    }
}

fn part_of(at: Millis, duration: Millis, parts: u32) -> usize {
    (u64::from(at) * u64::from(parts) / u64::from(duration)).min(u64::from(parts) - 1) as usize
}
