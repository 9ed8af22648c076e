//! The simulator's settings against Kafka's own definitions and constructors.

use anyhow::Result;
use lab_conformance::{Verdict, defaults, verdicts};
use lab_core::sim::Problem;
use lab_core::sim::settings::{Config, ConsumerSettings, ProducerSettings, SETTINGS, Scope};

#[test]
fn every_default_is_kafkas() -> Result<()> {
    let recorded = defaults()?
        .into_iter()
        .map(|[scope, name, default]| [scope, name, default.replace("org.apache.kafka.clients.consumer.", "")]);
    let ours = SETTINGS
        .iter()
        .map(|setting| [format!("{:?}", setting.scope).to_lowercase(), setting.name.into(), setting.default.into()]);
    assert_eq!(ours.collect::<Vec<_>>(), recorded.collect::<Vec<_>>());
    Ok(())
}

fn outcome(Verdict { kind, lines, .. }: &Verdict) -> String {
    let accepted = match kind.as_str() {
        "consumer" => Config::new(Scope::Consumer, lines)
            .and_then(|config| ConsumerSettings::new(&config))
            .map(|_| "accepted".to_owned()),
        _ => Config::new(Scope::Producer, lines)
            .and_then(|config| ProducerSettings::new(&config))
            .map(|settings| format!("accepted idempotent={}", settings.idempotent)),
    };
    accepted.unwrap_or_else(|problem| match problem {
        Problem::Refused(reason) => reason,
        other => other.to_string(),
    })
}

#[test]
fn a_config_is_refused_when_and_as_kafka_refuses_it() -> Result<()> {
    let verdicts = verdicts()?;
    assert!(verdicts.iter().filter(|verdict| !verdict.outcome.starts_with("accepted")).count() > 400);
    let wrong: Vec<_> = verdicts.iter().filter(|verdict| outcome(verdict) != verdict.outcome).collect();
    let shown: Vec<_> =
        wrong.iter().take(30).map(|verdict| format!("{verdict:?}\n  ours: {}", outcome(verdict))).collect();
    assert!(wrong.is_empty(), "{} of {} differ:\n{}", wrong.len(), verdicts.len(), shown.join("\n"));
    Ok(())
}
