//! Plays a scenario file in the simulator, for whoever writes one or quotes its log.

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use lab_core::sim::Simulation;

#[derive(Parser)]
#[command(bin_name = "cargo xtask simulate")]
struct Arguments {
    /// A scenario in TOML; docs/scenarios.md gives the format
    file: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { file } = Arguments::parse();
    let run = || -> Result<_> { Ok(Simulation::run(&toml::from_str(&fs::read_to_string(&file)?)?)?) };
    let run = run().with_context(|| file.display().to_string())?;
    let mut out = stdout().lock();
    run.journal().lines.iter().try_for_each(|line| writeln!(out, "{}", run.print(line)))?;
    if run.journal().left_out > 0 {
        writeln!(out, "# {} more lines are left out", run.journal().left_out)?;
    }
    for (group, plan) in run.script().groups.iter().enumerate() {
        writeln!(out, "\n[{}]\n{}", plan.name, toml::to_string(&run.metrics(group))?)?;
    }
    Ok(())
}
