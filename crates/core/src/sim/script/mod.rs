//! A scenario that has been checked, with names resolved and every action broken into single steps.
//!
//! The simulator plays a script, and so does the real broker in `crates/conformance`.

mod agenda;
mod size;

use std::rc::Rc;

pub use size::Size;

use super::scenario::{CommitSync, Key, Loss, ProducerSpec, Scenario, TopicSpec};
use super::settings::{BrokerSettings, Config, ConsumerSettings, ProducerSettings, Scope, TopicSettings, check_name};
use super::{Limit, Millis, Problem};
use crate::groups::TopicPartition;

#[derive(Debug)]
pub struct Script {
    pub seed: u32,
    pub duration: Millis,
    pub broker: BrokerSettings,
    pub broker_config: Config,
    /// Sorted by name, so that partitions sort as Kafka lists them.
    pub topics: Vec<TopicPlan>,
    pub producers: Vec<ProducerPlan>,
    pub groups: Vec<GroupPlan>,
    pub members: Vec<MemberPlan>,
    /// In the order in which they happen.
    pub steps: Vec<(Millis, Step)>,
    pub size: Size,
}

#[derive(Debug)]
pub struct TopicPlan {
    pub name: String,
    pub partitions: u32,
    pub config: Config,
    pub settings: TopicSettings,
    /// Of its largest records.
    pub record_bytes: u32,
}

#[derive(Debug)]
pub struct ProducerPlan {
    pub topic: usize,
    pub spec: ProducerSpec,
    pub config: Config,
    pub settings: ProducerSettings,
}

#[derive(Debug)]
pub struct GroupPlan {
    pub name: String,
    /// When the last of its first members starts.
    pub started_by: Millis,
}

/// A place in a deployment, which one process after another may fill.
#[derive(Debug)]
pub struct MemberPlan {
    /// Also its `client.id`.
    pub name: String,
    pub group: usize,
}

/// What one consumer process runs.
#[derive(Debug, PartialEq, Eq)]
pub struct App {
    pub member: usize,
    pub group: usize,
    /// Ascending.
    pub topics: Vec<u32>,
    pub config: Config,
    pub settings: ConsumerSettings,
    pub commit_sync: CommitSync,
    pub idempotent: bool,
}

#[derive(Debug)]
pub enum Step {
    Start(Rc<App>),
    Restart { app: Rc<App>, down: Millis },
    Stop { member: usize },
    Crash { member: usize },
    Pause { member: usize, length: Millis },
    Handler { member: usize, time: Millis },
    Rate { producer: usize, rate: u32 },
    Key { producer: usize, key: Key },
    Hold { topic: usize, length: Millis },
    Outage { topic: usize, length: Millis, lose: Loss },
    Grow { topic: usize, partitions: u32, drain: bool },
}

impl Script {
    pub fn new(scenario: &Scenario) -> Result<Self, Problem> {
        if scenario.version != Scenario::VERSION {
            return Err(Problem::UnknownVersion(scenario.version));
        }
        size::check_counts(scenario)?;
        let broker_config = Config::new(Scope::Broker, &scenario.broker)?;
        let mut script = Self {
            seed: scenario.seed,
            duration: scenario.duration_ms,
            broker: BrokerSettings::new(&broker_config)?,
            broker_config,
            topics: Vec::new(),
            producers: Vec::new(),
            groups: Vec::new(),
            members: Vec::new(),
            steps: Vec::new(),
            size: Size::default(),
        };
        scenario.topics.iter().try_for_each(|topic| script.add_topic(topic))?;
        let first_topic = &scenario.topics[0].name;
        scenario.producers.iter().try_for_each(|producer| script.add_producer(producer, first_topic))?;
        agenda::expand(scenario, &mut script)?;
        script.size = size::check_work(&script)?;
        Ok(script)
    }

    fn add_topic(&mut self, spec: &TopicSpec) -> Result<(), Problem> {
        check_name("Topic name", &spec.name)?;
        Limit::Partitions.check(spec.partitions)?;
        let Err(place) = self.topics.binary_search_by(|topic| topic.name.cmp(&spec.name)) else {
            return Err(Problem::RepeatedName(spec.name.clone()));
        };
        let config = Config::new(Scope::Topic, &spec.settings)?;
        let settings = TopicSettings::new(&config);
        let plan =
            TopicPlan { name: spec.name.clone(), partitions: spec.partitions, config, settings, record_bytes: 1 };
        self.topics.insert(place, plan);
        Ok(())
    }

    fn add_producer(&mut self, spec: &ProducerSpec, first_topic: &str) -> Result<(), Problem> {
        size::check_producer(spec)?;
        let topic = self.topic(spec.topic.as_deref().unwrap_or(first_topic))?;
        let bytes = &mut self.topics[topic].record_bytes;
        *bytes = spec.record_bytes.max(*bytes);
        let config = Config::new(Scope::Producer, &spec.settings)?;
        let settings = ProducerSettings::new(&config)?;
        self.producers.push(ProducerPlan { topic, spec: spec.clone(), config, settings });
        Ok(())
    }

    pub fn topic(&self, name: &str) -> Result<usize, Problem> {
        found(self.topics.iter().position(|topic| topic.name == name), name)
    }

    pub fn group(&self, name: &str) -> Result<usize, Problem> {
        found(self.groups.iter().position(|group| group.name == name), name)
    }

    pub fn member(&self, name: &str) -> Result<usize, Problem> {
        found(self.members.iter().position(|member| member.name == name), name)
    }

    /// Such as `orders-3`.
    pub fn partition_name(&self, at: TopicPartition) -> String {
        format!("{}-{}", self.topics[at.topic as usize].name, at.partition)
    }

    pub fn producers_of(&self, topic: usize) -> impl Iterator<Item = usize> {
        (0..self.producers.len()).filter(move |&producer| self.producers[producer].topic == topic)
    }
}

fn found(place: Option<usize>, name: &str) -> Result<usize, Problem> {
    place.ok_or_else(|| Problem::UnknownName(name.to_owned()))
}
