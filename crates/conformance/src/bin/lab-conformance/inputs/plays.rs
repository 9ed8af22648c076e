//! A scenario as the Java player takes it: the steps of its script, and every record with its time.

use anyhow::{Result, bail, ensure};
use lab_core::groups::Assignor;
use lab_core::keys::Client;
use lab_core::sim::scenario::{Key, Keyless};
use lab_core::sim::script::{App, Script, Step};
use lab_core::sim::settings::{Config, SETTINGS, Scope};
use lab_core::sim::{Scenario, Traffic};
use serde_json::{Map, Value, json};

/// What a record costs on the wire beside its value, when it is a batch of its own.
const RECORD_OVERHEAD: usize = 70;

pub fn play(name: &str, scenario: &Scenario) -> Result<Value> {
    let script = Script::new(scenario)?;
    let topics = script
        .topics
        .iter()
        .map(|topic| json!({"name": topic.name, "partitions": topic.partitions, "settings": settings(&topic.config)}));
    let producers = (0..script.producers.len()).map(|index| producer(&script, index));
    let steps = script.steps.iter().filter_map(|(at, step)| {
        let mut step = self::step(&script, step)?;
        step["at_ms"] = json!(at);
        Some(step)
    });
    // The player lowers any bound that it is not given.
    let defaults = SETTINGS.iter().filter(|setting| setting.scope == Scope::Broker);
    let mut broker: Map<_, _> = defaults.map(|setting| (setting.name.into(), setting.default.into())).collect();
    broker.extend(settings(&script.broker_config));
    Ok(json!({
        "name": name,
        "duration_ms": script.duration,
        "broker": broker,
        "topics": topics.collect::<Vec<_>>(),
        "producers": producers.collect::<Result<Vec<_>>>()?,
        "steps": steps.collect::<Vec<_>>(),
    }))
}

fn settings(config: &Config) -> Map<String, Value> {
    config.given().map(|(name, value)| (name.into(), value.into())).collect()
}

fn producer(script: &Script, index: usize) -> Result<Value> {
    let plan = &script.producers[index];
    ensure!(plan.spec.client == Client::JAVA, "only Java's producer is played");
    let mut settings = settings(&plan.config);
    match plan.spec.key {
        Key::None(Keyless::RoundRobin) => {
            settings
                .insert("partitioner.class".into(), "org.apache.kafka.clients.producer.RoundRobinPartitioner".into());
        }
        Key::None(Keyless::StickyBatch | Keyless::Random) => bail!("Kafka 4 has no such partitioner"),
        _ => {}
    }
    let (mut traffic, mut key) = (Traffic::new(script.seed, index, &plan.spec), &plan.spec.key);
    let (mut records, mut steps) = (Vec::new(), script.steps.iter().peekable());
    let width = (plan.spec.record_bytes as usize).saturating_sub(RECORD_OVERHEAD);
    for now in 0..=script.duration {
        traffic.advance(now);
        while let Some(draft) = traffic.take() {
            let value = format!("{index}/{}/{}", draft.record.entity(), draft.record.event());
            records.push(json!([
                now,
                draft.key(key, &plan.spec.events, &mut String::new()),
                format!("{value:width$}")
            ]));
        }
        while let Some((_, step)) = steps.next_if(|(at, _)| *at == now) {
            match step {
                Step::Rate { producer, rate } if *producer == index => traffic.set_rate(now, *rate),
                Step::Key { producer, key: new } if *producer == index => key = new,
                _ => {}
            }
        }
    }
    Ok(json!({"topic": script.topics[plan.topic].name, "settings": settings, "records": records}))
}

fn step(script: &Script, step: &Step) -> Option<Value> {
    let member = |member: &usize| &script.members[*member].name;
    let topic = |topic: &usize| &script.topics[*topic].name;
    Some(match step {
        Step::Start(new) => json!({"do": "start", "member": member(&new.member), "app": app(script, new)}),
        Step::Restart { app: new, down } => {
            json!({"do": "restart", "member": member(&new.member), "down_ms": down, "app": app(script, new)})
        }
        Step::Stop { member: who } => json!({"do": "stop", "member": member(who)}),
        Step::Crash { member: who } => json!({"do": "crash", "member": member(who)}),
        Step::Pause { member: who, length } => json!({"do": "pause", "member": member(who), "for_ms": length}),
        Step::Handler { member: who, time } => json!({"do": "handler", "member": member(who), "ms": time}),
        Step::Hold { topic: on, length } => json!({"do": "hold", "topic": topic(on), "for_ms": length}),
        Step::Outage { topic: on, length, lose } => {
            json!({"do": "outage", "topic": topic(on), "for_ms": length, "lose": lose})
        }
        Step::Grow { topic: on, partitions, drain } => {
            json!({"do": "grow", "topic": topic(on), "partitions": partitions, "drain": drain})
        }
        Step::Rate { .. } | Step::Key { .. } => return None,
    })
}

fn app(script: &Script, app: &App) -> Value {
    let mut settings = settings(&app.config);
    settings.insert("client.id".into(), script.members[app.member].name.clone().into());
    // A new partition's first fetch, and close(), wait for the fetch under way. The simulator leaves that wait out.
    settings.insert("fetch.max.wait.ms".into(), "50".into());
    if let Some(list) = settings.get_mut("partition.assignment.strategy") {
        let class = |assignor: &Assignor| format!("org.apache.kafka.clients.consumer.{}", assignor.class());
        *list = app.settings.assignors.iter().map(class).collect::<Vec<_>>().join(",").into();
    }
    let topics: Vec<_> = app.topics.iter().map(|&topic| &script.topics[topic as usize].name).collect();
    json!({"group": script.groups[app.group].name, "topics": topics, "settings": settings, "commit_sync": app.commit_sync})
}
