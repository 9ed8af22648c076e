//! The settings that the simulator honours, with Kafka 4.4's names, types and defaults.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Consumer,
    Producer,
    Topic,
    Broker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// With its least value.
    Int(i32),
    Long(i32),
    Flag,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub scope: Scope,
    pub name: &'static str,
    /// Empty where there is none.
    pub default: &'static str,
    pub(super) kind: Kind,
}

const ANY: i32 = i32::MIN;

const fn setting(scope: Scope, name: &'static str, default: &'static str, kind: Kind) -> Setting {
    Setting { scope, name, default, kind }
}

pub const SETTINGS: &[Setting] = {
    use {Kind::*, Scope::*};
    &[
        setting(Consumer, "group.protocol", "classic", Text),
        setting(Consumer, "group.instance.id", "", Text),
        setting(Consumer, "group.remote.assignor", "", Text),
        setting(Consumer, "partition.assignment.strategy", "RangeAssignor,CooperativeStickyAssignor", Text),
        setting(Consumer, "session.timeout.ms", "45000", Int(ANY)),
        setting(Consumer, "heartbeat.interval.ms", "3000", Int(ANY)),
        setting(Consumer, "max.poll.interval.ms", "300000", Int(1)),
        setting(Consumer, "max.poll.records", "500", Int(1)),
        setting(Consumer, "max.partition.fetch.bytes", "1048576", Int(0)),
        setting(Consumer, "enable.auto.commit", "true", Flag),
        setting(Consumer, "auto.commit.interval.ms", "5000", Int(0)),
        setting(Consumer, "auto.offset.reset", "latest", Text),
        setting(Consumer, "metadata.max.age.ms", "300000", Long(0)),
        setting(Producer, "acks", "all", Text),
        setting(Producer, "enable.idempotence", "true", Flag),
        setting(Producer, "retries", "2147483647", Int(0)),
        setting(Producer, "max.in.flight.requests.per.connection", "5", Int(1)),
        setting(Producer, "linger.ms", "5", Long(0)),
        setting(Producer, "batch.size", "16384", Int(0)),
        setting(Producer, "metadata.max.age.ms", "300000", Long(0)),
        setting(Topic, "retention.ms", "604800000", Long(-1)),
        setting(Topic, "segment.ms", "604800000", Long(1)),
        setting(Broker, "group.initial.rebalance.delay.ms", "3000", Int(ANY)),
        setting(Broker, "group.min.session.timeout.ms", "6000", Int(ANY)),
        setting(Broker, "group.max.session.timeout.ms", "1800000", Int(ANY)),
        setting(Broker, "group.consumer.session.timeout.ms", "45000", Int(1)),
        setting(Broker, "group.consumer.min.session.timeout.ms", "45000", Int(1)),
        setting(Broker, "group.consumer.max.session.timeout.ms", "60000", Int(1)),
        setting(Broker, "group.consumer.heartbeat.interval.ms", "5000", Int(1)),
        setting(Broker, "group.consumer.min.heartbeat.interval.ms", "5000", Int(1)),
        setting(Broker, "group.consumer.max.heartbeat.interval.ms", "15000", Int(1)),
        setting(Broker, "group.consumer.assignment.interval.ms", "1000", Int(0)),
        setting(Broker, "log.retention.check.interval.ms", "300000", Long(1)),
    ]
};
