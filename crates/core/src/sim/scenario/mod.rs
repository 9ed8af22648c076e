//! A run as plain data. `docs/scenarios.md` is the author's guide to these types.

mod action;

use serde::{Deserialize, Serialize};

pub use action::{Action, Change, Loss, TimedAction};

use super::Millis;
use crate::keys::Client;

/// Lines such as `max.poll.records=50`. A later line overrides an earlier one.
pub type Properties = Vec<String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub version: u32,
    #[serde(default)]
    pub seed: u32,
    pub duration_ms: Millis,
    #[serde(default)]
    pub broker: Properties,
    pub topics: Vec<TopicSpec>,
    #[serde(default)]
    pub producers: Vec<ProducerSpec>,
    #[serde(default)]
    pub groups: Vec<GroupSpec>,
    #[serde(default)]
    pub actions: Vec<TimedAction>,
}

impl Scenario {
    pub const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopicSpec {
    pub name: String,
    pub partitions: u32,
    #[serde(default)]
    pub settings: Properties,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProducerSpec {
    /// The first topic if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// Records a second.
    pub rate: u32,
    pub key: Key,
    /// Whose partitioner places the keys. Settings have Java's names and defaults whatever it is.
    pub client: Client,
    /// What happens to every entity, in order.
    pub events: Vec<String>,
    /// How many entities are under way at once. Each record is the next event of one of them.
    pub open_entities: u32,
    pub record_bytes: u32,
    pub settings: Properties,
}

impl Default for ProducerSpec {
    fn default() -> Self {
        Self {
            topic: None,
            rate: 10,
            key: Key::Entity,
            client: Client::JAVA,
            events: ["created", "paid", "shipped"].map(String::from).into(),
            open_entities: 8,
            record_bytes: 200,
            settings: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Key {
    /// The entity's id, such as `A-4711`.
    Entity,
    /// The event's name.
    Type,
    /// Each entity has one of these, such as its region.
    Few(Vec<String>),
    /// This share of entities has `key`, and the rest their own ids.
    Hot {
        key: String,
        percent: u32,
    },
    /// As `Hot`, but each record of the hot key has a random one of `salts` suffixes.
    Salted {
        key: String,
        percent: u32,
        salts: u32,
    },
    None(Keyless),
}

/// How records that are not placed by key are spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Keyless {
    /// Java up to 2.3, and `RoundRobinPartitioner`.
    RoundRobin,
    /// Java 2.4 to 3.2.
    StickyBatch,
    /// Java since 3.3.
    StickyBytes,
    Random,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroupSpec {
    pub name: String,
    /// Every topic if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topics: Option<Vec<String>>,
    /// Named `c1`, `c2` and so on in the first group, `d1`, `d2` in the second.
    pub members: u32,
    /// Between the start of one of these members and of the next.
    pub start_gap_ms: Millis,
    /// The time that one record takes.
    pub handler_ms: Millis,
    pub commit_sync: CommitSync,
    /// Whether handling a record again has no further effect.
    pub idempotent: bool,
    pub settings: Properties,
}

impl Default for GroupSpec {
    fn default() -> Self {
        Self {
            name: "billing".into(),
            topics: None,
            members: 1,
            start_gap_ms: 0,
            handler_ms: 5,
            commit_sync: CommitSync::Never,
            idempotent: false,
            settings: Vec::new(),
        }
    }
}

/// When the application calls `commitSync()`, relative to handling a batch. Auto-commit is a setting of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CommitSync {
    Never,
    Before,
    After,
}
