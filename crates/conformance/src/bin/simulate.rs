//! Plays a scenario file in the simulator, for whoever writes one or quotes its log.

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use lab_core::lab::{Measure, Measures, Replay, apply};

#[derive(Parser)]
#[command(bin_name = "cargo xtask simulate")]
struct Arguments {
    /// A scenario in TOML; docs/scenarios.md gives the format
    file: PathBuf,
    /// Knobs to turn first, such as `members=4`; docs/playground.md lists them
    changes: Vec<String>,
}

fn play(Arguments { file, changes }: &Arguments) -> Result<Replay> {
    let mut scenario = toml::from_str(&fs::read_to_string(file)?)?;
    apply(&mut scenario, changes)?;
    Ok(Replay::finished(&scenario)?)
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let replay = play(&arguments).with_context(|| arguments.file.display().to_string())?;
    let (run, mut out) = (replay.whole(), stdout().lock());
    run.journal().lines.iter().try_for_each(|line| writeln!(out, "{}", run.print(line)))?;
    if run.journal().left_out > 0 {
        writeln!(out, "# {} more lines are left out", run.journal().left_out)?;
    }
    for (group, plan) in run.script().groups.iter().enumerate() {
        let measures = Measures::of(run, group);
        let known = Measure::ALL.iter().filter_map(|&one| Some(format!(" {}={}", one.name(), measures.get(one)?)));
        writeln!(out, "# {}:{}", plan.name, known.collect::<String>())?;
    }
    Ok(())
}
