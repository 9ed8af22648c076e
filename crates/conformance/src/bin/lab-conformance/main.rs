//! Rewrites the recordings by asking the real libraries.

mod drivers;
mod inputs;

use std::fs;

use anyhow::{Result, bail};
use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser};
use lab_conformance::{LIBRARIES, recording_path};
use xshell::Shell;

use crate::drivers::{go, java, node, python};
use crate::inputs::{corpus, groups, typed};

const CORPUS: &str = "keys/corpus.tsv";

#[derive(Parser)]
#[command(bin_name = "cargo xtask conformance")]
struct Arguments {
    /// What to record again
    #[arg(value_parser = known_names(), default_values = ["keys", "assignors", "serializers"])]
    names: Vec<String>,
}

fn known_names() -> PossibleValuesParser {
    let jobs = [
        ("keys", "The key corpus, and every library's answers to it"),
        ("assignors", "How the Java client's and the broker's assignors share out partitions"),
        ("serializers", "The bytes that serializers make of typed keys"),
        ("storm", "The log of a poll-timeout storm on a real broker; it differs on every run"),
        ("lint", "Nothing; runs each driver's linters"),
    ];
    let libraries = LIBRARIES.iter().map(|&library| (library, "This library's answers to the corpus as it stands"));
    PossibleValuesParser::new(jobs.into_iter().chain(libraries).map(|(name, help)| PossibleValue::new(name).help(help)))
}

fn main() -> Result<()> {
    Arguments::parse().names.iter().try_for_each(|name| match name.as_str() {
        "keys" => record_keys(),
        "assignors" => save("assignors.tsv", &java::run("Assignors", &[], &groups::table())?),
        "serializers" => record_serializers(),
        "storm" => record_storm(),
        "lint" => [java::lint, go::lint, python::lint, node::lint].iter().try_for_each(|lint| lint()),
        library => save_answers(library, &ask(library, &fs::read_to_string(recording_path(CORPUS))?)?),
    })
}

/// Saves nothing until every library has answered, so that the corpus and the answers stay in step.
fn record_keys() -> Result<()> {
    let corpus = corpus::table();
    let recordings = LIBRARIES.iter().map(|library| ask(library, &corpus)).collect::<Result<Vec<_>>>()?;
    save(CORPUS, &corpus)?;
    LIBRARIES.iter().zip(recordings).try_for_each(|(library, answers)| save_answers(library, &answers))
}

fn ask(library: &str, corpus: &str) -> Result<String> {
    eprintln!("Asking {library}");
    match library {
        "java" => java::run("Keys", &[], corpus),
        "librdkafka" => python::run("librdkafka_keys.py", corpus),
        "kafka-python" => python::run("kafka_python_keys.py", corpus),
        "kafkajs" => node::run(corpus),
        "sarama" | "franz-go" | "kafka-go" => go::run(library, corpus),
        _ => bail!("{library} has no driver"),
    }
}

fn record_serializers() -> Result<()> {
    let kafka = java::run("Serializers", &[], &typed::for_java())?;
    let confluent = python::run("confluent_serializers.py", &typed::for_confluent())?;
    save("serializers.tsv", &format!("{}\tbytes\n{kafka}\n{confluent}", typed::HEADER))
}

/// The log goes to a scratch file first, so that a failed run leaves the recording alone.
fn record_storm() -> Result<()> {
    let scratch = Shell::new()?.create_temp_dir()?;
    let log = scratch.path().join("consumers.log");
    java::run("PollTimeoutStorm", &[&log], "")?;
    save("poll-timeout-storm.log", &fs::read_to_string(log)?)
}

fn save_answers(library: &str, answers: &str) -> Result<()> {
    save(&format!("keys/{library}.tsv"), answers)
}

fn save(name: &str, text: &str) -> Result<()> {
    fs::write(recording_path(name), format!("{}\n", text.trim_end_matches('\n')))?;
    eprintln!("Recorded {name}");
    Ok(())
}
