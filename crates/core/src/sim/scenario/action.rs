use serde::{Deserialize, Serialize};

use super::{CommitSync, Key, Properties};
use crate::sim::Millis;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedAction {
    pub at_ms: Millis,
    /// The group or the topic that the action is about; the first if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<String>,
    #[serde(rename = "do")]
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Action {
    /// One more member, which may differ from the rest.
    Join(Change),
    /// The member finishes its batch and closes.
    Stop(String),
    Crash(String),
    /// Starts a member again, unless it is running.
    Start(String),
    /// A stop, then a start `down_ms` after the process has gone.
    Restart {
        member: String,
        down_ms: Millis,
    },
    /// Restarts the members in turn, one every `every_ms`, except those that were told to stop.
    Deploy {
        every_ms: Millis,
        down_ms: Millis,
        #[serde(default)]
        change: Change,
    },
    /// The time for a record from now on, for one member or for the whole group.
    Handler {
        #[serde(default)]
        member: Option<String>,
        ms: Millis,
    },
    /// Every thread of the process stands still, as in a long garbage collection.
    Pause {
        member: String,
        for_ms: Millis,
    },
    /// Records a second from now on, for each producer of the topic.
    Rate(u32),
    Spike {
        times: u32,
        for_ms: Millis,
    },
    Key(Key),
    /// The producers send nothing for a while, and then all that fell due.
    Hold {
        for_ms: Millis,
    },
    /// The producers' connection stalls, and is then reset.
    Outage {
        for_ms: Millis,
        lose: Loss,
    },
    /// With `drain`, the producers are held until all is committed, and go on with the new count.
    Grow {
        partitions: u32,
        #[serde(default)]
        drain: bool,
    },
}

/// How a new release of the consumer differs from the group's present one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    pub set: Properties,
    pub unset: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topics: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit_sync: Option<CommitSync>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idempotent: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    /// Nothing reaches the broker.
    Requests,
    /// The broker writes the records, and the producer never hears so.
    Acks,
}
