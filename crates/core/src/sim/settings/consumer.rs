use super::{Config, check_name, require};
use crate::groups::Assignor;
use crate::sim::{Millis, Problem};

const STRATEGY: &str = "partition.assignment.strategy";
const REMOTE_ASSIGNOR: &str = "group.remote.assignor";
const ASSIGNOR_PACKAGE: &str = "org.apache.kafka.clients.consumer.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Classic,
    /// KIP-848.
    Consumer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffsetReset {
    Earliest,
    Latest,
    None,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConsumerSettings {
    pub protocol: Protocol,
    pub instance_id: Option<String>,
    /// In order of preference.
    pub assignors: Vec<Assignor>,
    /// Only the broker can tell whether it has one of this name.
    pub remote_assignor: Option<String>,
    pub session_timeout: Millis,
    pub heartbeat_interval: Millis,
    pub max_poll_interval: Millis,
    pub max_poll_records: u32,
    pub max_partition_fetch_bytes: u32,
    /// The interval, unless auto-commit is off.
    pub auto_commit: Option<Millis>,
    pub offset_reset: OffsetReset,
    pub metadata_max_age: Millis,
}

impl ConsumerSettings {
    pub fn new(config: &Config) -> Result<Self, Problem> {
        let optional = |name| config.has(name).then(|| config.text(name).to_owned());
        let instance_id = optional("group.instance.id");
        match instance_id.as_deref() {
            Some("") => return Err(config.invalid("group.instance.id", "String must be non-empty")),
            Some(id) => check_name("Group instance id", id)?,
            None => {}
        }
        let protocol = protocol(config)?;
        let heartbeat = config.signed("heartbeat.interval.ms");
        require(
            heartbeat < config.signed("session.timeout.ms"),
            "Heartbeat must be set lower than the session timeout",
        )?;
        require(heartbeat >= 0, &format!("Invalid negative timeout {heartbeat}"))?;
        Ok(Self {
            protocol,
            instance_id,
            assignors: if protocol == Protocol::Classic { assignors(config)? } else { Vec::new() },
            remote_assignor: optional(REMOTE_ASSIGNOR),
            session_timeout: config.number("session.timeout.ms"),
            heartbeat_interval: config.number("heartbeat.interval.ms").max(1),
            max_poll_interval: config.number("max.poll.interval.ms"),
            max_poll_records: config.number("max.poll.records"),
            max_partition_fetch_bytes: config.number("max.partition.fetch.bytes"),
            auto_commit: config.flag("enable.auto.commit").then(|| config.number("auto.commit.interval.ms").max(1)),
            offset_reset: offset_reset(config)?,
            metadata_max_age: config.number("metadata.max.age.ms").max(1),
        })
    }

    /// One eager assignor on its list makes a classic member eager, whichever the group chooses.
    pub fn is_cooperative(&self) -> bool {
        self.assignors.iter().all(|assignor| assignor.is_cooperative())
    }
}

fn protocol(config: &Config) -> Result<Protocol, Problem> {
    let name = config.text("group.protocol").to_ascii_uppercase();
    let (protocol, foreign): (_, &[_]) = match name.as_str() {
        "CLASSIC" => (Protocol::Classic, &[REMOTE_ASSIGNOR]),
        "CONSUMER" => (Protocol::Consumer, &[STRATEGY, "heartbeat.interval.ms", "session.timeout.ms"]),
        _ => {
            return Err(config.invalid("group.protocol", "String must be one of (case insensitive): CONSUMER, CLASSIC"));
        }
    };
    let set: Vec<_> =
        foreign.iter().copied().filter(|name| config.has(name) && !config.text(name).is_empty()).collect();
    require(set.is_empty(), &format!("{} cannot be set when group.protocol={name}", set.join(", ")))?;
    Ok(protocol)
}

/// Unlike Kafka, this takes a class without its package too.
fn assignors(config: &Config) -> Result<Vec<Assignor>, Problem> {
    let list = config.text(STRATEGY);
    require(
        !list.is_empty(),
        "Must configure at least one partition assigner class name to partition.assignment.strategy configuration property",
    )?;
    let mut assignors = Vec::new();
    for class in list.split(',').map(str::trim) {
        let simple = class.strip_prefix(ASSIGNOR_PACKAGE).unwrap_or(class);
        let assignor = Assignor::ALL.into_iter().find(|assignor| assignor.class() == simple);
        let assignor = assignor.ok_or_else(|| Problem::Refused(class.to_owned()))?;
        if !assignors.contains(&assignor) {
            assignors.push(assignor);
        }
    }
    Ok(assignors)
}

fn offset_reset(config: &Config) -> Result<OffsetReset, Problem> {
    const NAME: &str = "auto.offset.reset";
    match config.text(NAME) {
        "earliest" => Ok(OffsetReset::Earliest),
        "latest" => Ok(OffsetReset::Latest),
        "none" => Ok(OffsetReset::None),
        value if value.starts_with("by_duration:") => Err(Problem::NotModelled(format!("{NAME}={value}"))),
        value => Err(config.invalid(
            NAME,
            &format!(
                "Invalid value `{value}` for configuration {NAME}. The value must be either 'earliest', 'latest', \
                 'none' or of the format 'by_duration:<PnDTnHnMn.nS.>'."
            ),
        )),
    }
}
