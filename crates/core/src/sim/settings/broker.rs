use super::{Config, require};
use crate::sim::{Millis, Problem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokerSettings {
    pub initial_rebalance_delay: Millis,
    /// The least and the most that a classic member may ask for.
    pub classic_session_bounds: (Millis, Millis),
    pub consumer_session_timeout: Millis,
    pub consumer_heartbeat_interval: Millis,
    pub consumer_assignment_interval: Millis,
    pub retention_check_interval: Millis,
}

impl BrokerSettings {
    pub fn new(config: &Config) -> Result<Self, Problem> {
        let consumer_heartbeat_interval = bounded(config, "heartbeat.interval.ms")?;
        let consumer_session_timeout = bounded(config, "session.timeout.ms")?;
        require(
            consumer_heartbeat_interval < consumer_session_timeout,
            "group.consumer.heartbeat.interval.ms must be less than group.consumer.session.timeout.ms",
        )?;
        require(
            config.number("group.consumer.assignment.interval.ms") <= 15_000,
            "group.consumer.assignment.interval.ms must be less than or equal to \
             group.consumer.max.assignment.interval.ms",
        )?;
        Ok(Self {
            initial_rebalance_delay: config.number("group.initial.rebalance.delay.ms"),
            classic_session_bounds: (
                config.number("group.min.session.timeout.ms"),
                config.number("group.max.session.timeout.ms"),
            ),
            consumer_session_timeout,
            consumer_heartbeat_interval,
            consumer_assignment_interval: config.number("group.consumer.assignment.interval.ms"),
            retention_check_interval: config.number("log.retention.check.interval.ms"),
        })
    }
}

/// A setting of consumer groups that has a `min` and a `max` beside it.
fn bounded(config: &Config, suffix: &str) -> Result<Millis, Problem> {
    let [name, min, max] = ["", "min.", "max."].map(|bound| format!("group.consumer.{bound}{suffix}"));
    for (high, low) in [(&max, &min), (&name, &min)] {
        require(config.number(high) >= config.number(low), &format!("{high} must be greater than or equal to {low}"))?;
    }
    require(config.number(&name) <= config.number(&max), &format!("{name} must be less than or equal to {max}"))?;
    Ok(config.number(&name))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TopicSettings {
    /// `None` keeps records for ever.
    pub retention: Option<Millis>,
    pub segment: Millis,
}

impl TopicSettings {
    pub fn new(config: &Config) -> Self {
        Self {
            retention: (config.signed("retention.ms") >= 0).then(|| config.number("retention.ms")),
            segment: config.number("segment.ms"),
        }
    }
}
