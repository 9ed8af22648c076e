//! Refuses what is too large to run, before any of it is run.

use super::{Script, Step};
use crate::sim::scenario::{Key, ProducerSpec, Scenario};
use crate::sim::settings::Protocol;
use crate::sim::{Limit, Problem};

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    /// Counted once for each group.
    pub records: u64,
    /// Records, timers and rebalances together, in about the time that one record takes.
    pub work: u64,
}

pub fn check_counts(scenario: &Scenario) -> Result<(), Problem> {
    Limit::DurationMs.check(scenario.duration_ms)?;
    Limit::Topics.check(scenario.topics.len())?;
    Limit::Producers.check(scenario.producers.len())?;
    Limit::Groups.check(scenario.groups.len())?;
    Limit::Actions.check(scenario.actions.len())
}

pub fn check_producer(spec: &ProducerSpec) -> Result<(), Problem> {
    Limit::Rate.check(spec.rate)?;
    Limit::Events.check(spec.events.len())?;
    spec.events.iter().try_for_each(|event| Limit::NameLength.check(event.len()))?;
    Limit::OpenEntities.check(spec.open_entities)?;
    Limit::RecordBytes.check(spec.record_bytes)?;
    check_key(&spec.key)
}

pub fn check_key(key: &Key) -> Result<(), Problem> {
    let (keys, percent, variety) = match key {
        Key::Few(keys) => (keys.as_slice(), 0, keys.len()),
        Key::Hot { key, percent } => (std::slice::from_ref(key), *percent, 1),
        Key::Salted { key, percent, salts } => (std::slice::from_ref(key), *percent, *salts as usize),
        Key::Entity | Key::Type | Key::None(_) => return Ok(()),
    };
    Limit::Percent.check(percent)?;
    Limit::Keys.check(variety)?;
    keys.iter().try_for_each(|key| Limit::NameLength.check(key.len()))
}

pub fn check_work(script: &Script) -> Result<Size, Problem> {
    let duration = u64::from(script.duration);
    let mut partitions: Vec<u64> = script.topics.iter().map(|topic| topic.partitions.into()).collect();
    let mut rates: Vec<u64> = script.producers.iter().map(|producer| producer.spec.rate.into()).collect();
    let mut record_millis = rates.iter().sum::<u64>() * duration;
    let mut ticks = vec![0; script.members.len()];
    let mut starts = 0;
    for (at, step) in &script.steps {
        let left = duration - u64::from(*at);
        match *step {
            Step::Grow { topic, partitions: count, .. } => partitions[topic] = count.into(),
            Step::Rate { producer, rate } => {
                record_millis = record_millis - rates[producer] * left + u64::from(rate) * left;
                rates[producer] = rate.into();
            }
            Step::Start(ref app) | Step::Restart { ref app, .. } => {
                let settings = &app.settings;
                let heartbeat = match settings.protocol {
                    Protocol::Classic => settings.heartbeat_interval,
                    Protocol::Consumer => script.broker.consumer_heartbeat_interval,
                };
                let timers = [heartbeat, settings.metadata_max_age, settings.max_poll_interval];
                let all = timers.into_iter().chain(settings.auto_commit).map(|every| left / u64::from(every)).sum();
                ticks[app.member] = ticks[app.member].max(all);
                starts += 1;
            }
            _ => {}
        }
    }
    let partitions: u64 = partitions.iter().sum();
    Limit::Partitions.check(partitions)?;
    let records = record_millis / 1000 * script.groups.len() as u64;
    let rebalancing = starts * (partitions + script.members.len() as u64);
    let ticks = ticks.iter().sum::<u64>() + duration / u64::from(script.broker.retention_check_interval) * partitions;
    Limit::Records.check(records)?;
    Limit::RebalanceWork.check(rebalancing)?;
    Limit::Ticks.check(ticks)?;
    Ok(Size { records, work: records + ticks + 8 * rebalancing })
}
