//! Questions about a run, answered as of the instant that it has reached.

use super::output::spans;
use super::producer::Producer;
use super::script::Script;
use super::{
    Consumer, Delivery, GroupView, Journal, Life, Line, Mark, Metrics, Millis, Partition, Problem, ProcessEvent,
    ProcessId, Rebalance, Record, Simulation, Span, Tape,
};
use crate::groups::TopicPartition;

impl Simulation {
    pub fn now(&self) -> Millis {
        self.world.now
    }

    /// It has the names and numbers of topics, groups and members.
    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn partitions(&self) -> impl Iterator<Item = (TopicPartition, &Partition)> {
        let log = &self.world.log;
        (0..self.script.topics.len() as u32).flat_map(|topic| log.partitions(topic)).map(|at| (at, &log[at]))
    }

    pub fn partition(&self, at: TopicPartition) -> &Partition {
        &self.world.log[at]
    }

    /// Of the topics that the group has subscribed to.
    pub fn partitions_of(&self, group: usize) -> impl Iterator<Item = TopicPartition> {
        self.world.groups[group].offsets.topics().flat_map(|topic| self.world.log.partitions(topic))
    }

    pub fn keeps_details(&self) -> bool {
        self.world.keeps_details
    }

    pub fn has_handled(&self, group: usize, record: Record) -> bool {
        self.world.groups[group].handled.contains(record)
    }

    fn producers_for(&self, group: usize) -> impl Iterator<Item = &Producer> {
        let topics = self.world.groups[group].offsets.topics();
        topics.flat_map(|topic| self.script.producers_of(topic as usize)).map(|producer| &self.producers[producer])
    }

    /// Records for the group's topics that have not reached the broker, whether or not they ever will.
    pub fn unwritten(&self, group: usize) -> u64 {
        self.producers_for(group).map(|producer| producer.dropped + producer.waiting(self.now())).sum()
    }

    /// The limit that the run has turned out to exceed. Nothing has happened in it since.
    pub fn overrun(&self) -> Option<Problem> {
        self.overrun.map(Problem::OutOfRange)
    }

    pub fn settled_at(&self, group: usize) -> Option<Millis> {
        self.world.groups[group].counted.settled_at
    }

    pub fn group_of(&self, process: ProcessId) -> usize {
        self.consumers[process].app().group
    }

    /// The name of the member that it is or was.
    pub fn name_of(&self, process: ProcessId) -> &str {
        &self.script.members[self.consumers[process].app().member].name
    }

    /// The last process of each member that has had one.
    pub fn latest_consumers(&self) -> impl Iterator<Item = &Consumer> {
        self.members.iter().filter_map(|member| member.process).map(|process| &self.consumers[process])
    }

    /// Every process that has started, whether or not it has gone.
    pub fn consumers(&self) -> &[Consumer] {
        &self.consumers
    }

    pub fn group(&self, group: usize) -> GroupView {
        self.coordinators[group].view()
    }

    pub fn mark(&self, group: usize, partition: TopicPartition) -> Mark {
        self.world.groups[group].offsets.marks[partition]
    }

    pub fn events(&self) -> &Tape<ProcessEvent> {
        &self.world.events
    }

    /// Of all groups. Empty unless the run keeps details.
    pub fn deliveries(&self) -> &Tape<Delivery> {
        &self.world.deliveries
    }

    pub fn rebalances(&self, group: usize) -> &[Rebalance] {
        &self.world.groups[group].rebalances
    }

    /// The group's lag at every [`SAMPLE_INTERVAL`](super::SAMPLE_INTERVAL) from the start.
    pub fn lag_samples(&self, group: usize) -> &Tape<u32> {
        &self.world.groups[group].lag_samples
    }

    /// Who read each partition, and when nobody did. Those of one partition are in the order of their ends.
    pub fn ownership(&self, group: usize) -> Vec<Span> {
        let events = self.events().iter().filter(|event| self.group_of(event.process) == group);
        spans(events, &self.world.groups[group].wanted_from(&self.world.log), self.now())
    }

    /// This looks at every record that the group has passed, so it is not for every frame of a large run.
    pub fn metrics(&self, group: usize) -> Metrics {
        let (tally, log) = (&self.world.groups[group], &self.world.log);
        let members = self.consumers.iter().filter(|consumer| consumer.app().group == group);
        let in_hand = members
            .flat_map(Consumer::in_hand)
            .flat_map(|(partition, offsets)| offsets.map(move |offset| log[partition].records[offset as usize]));
        let members = self.group(group).members;
        let idle = members.iter().filter(|member| member.idle && self.consumers[member.process].life() != Life::Gone);
        Metrics {
            lost: tally.skipped(log, in_hand) + self.producers_for(group).map(|producer| producer.dropped).sum::<u64>(),
            idle_members: idle.count() as u32,
            ..tally.metrics(&self.ownership(group), &self.world.written)
        }
    }

    pub fn journal(&self) -> &Journal {
        &self.world.journal
    }

    /// As `slf4j-simple` prints it, with the time of day and short logger names.
    pub fn print(&self, line: &Line) -> String {
        let (thread, prefix) = line.origin(&self.script, |process| self.consumers[process].app());
        let (level, logger) = (line.message.level().name(), line.message.logger());
        format!("{} [{thread}] {level} {logger} - {prefix}{}", line.time_of_day(), line.text)
    }
}
