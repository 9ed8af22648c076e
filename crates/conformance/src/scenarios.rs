//! The scenarios that both the simulator and a real broker play, and what the broker did with them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lab_core::sim::Scenario;

use crate::recording_path;

/// A real group never does quite the same twice.
pub const TAKES: usize = 3;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")
}

pub fn scenario_names() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder())? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".toml").map(String::from));
    }
    names.sort();
    Ok(names)
}

pub fn scenario(name: &str) -> Result<Scenario> {
    let text = fs::read_to_string(folder().join(format!("{name}.toml")));
    toml::from_str(&text.with_context(|| format!("no scenario is named {name}"))?).with_context(|| name.to_owned())
}

/// One line of a recording.
#[derive(Clone, Debug)]
pub struct Entry {
    pub at: u32,
    /// A process such as `c2.1`, a producer such as `p1`, `broker` or `player`.
    pub source: String,
    pub thread: String,
    /// With the logger's name. `None` for what our own code noted.
    pub level: Option<String>,
    pub text: String,
}

/// `take` counts from 1.
pub fn recording(name: &str, take: usize) -> Result<Vec<Entry>> {
    let file = format!("scenarios/{name}.{take}.log");
    let text = fs::read_to_string(recording_path(&file)).with_context(|| format!("cannot read {file}"))?;
    let entries = text.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [at, source, thread, level, logger, text] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{file} has a line without six cells: {line}");
        };
        Ok(Entry {
            at: at.parse()?,
            source: source.to_owned(),
            thread: thread.to_owned(),
            level: (level != "-").then(|| format!("{level} {logger}")),
            text: text.replace("\\n", "\n").replace("\\t", "\t"),
        })
    });
    entries.collect()
}
