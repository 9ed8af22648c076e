//! Plays what each choice of a question proposes. Only the right one may meet the goals.

use anyhow::{Context, Result, ensure};
use lab_core::lab::write_link;
use lab_core::sim::Problem;
use lab_core::sim::scenario::TimedAction;
use lab_schema::run::Trial;
use serde::Deserialize;

use crate::loader::Loader;
use crate::run;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrialEntry {
    preset: String,
    goals: Vec<String>,
}

pub fn play(
    loader: &Loader,
    entry: &TrialEntry,
    change: Option<&[String]>,
    actions: &[TimedAction],
    correct: bool,
) -> Result<Trial> {
    let change = change.context("every choice of a question with a `trial` has a `change`, which may be empty")?;
    let preset = loader.presets.iter().find(|preset| preset.slug == entry.preset).context("no such preset")?;
    let (mut scenario, goals) = (run::changed(&preset.showing.scenario, change)?, run::goals(&entry.goals)?);
    scenario.actions.extend_from_slice(actions);
    match run::measures(&scenario) {
        Ok(measures) => {
            let missed = run::misses(&goals, &measures);
            ensure!(correct || !missed.is_empty(), "this wrong choice meets the goals");
            ensure!(!correct || missed.is_empty(), "the right choice misses the goals: {}", missed.join(", "));
        }
        // That Kafka refuses a wrong choice is its consequence.
        Err(error) if !correct && matches!(error.downcast_ref(), Some(Problem::Refused(_))) => {}
        Err(error) => return Err(error),
    }
    let mut fragment = form_urlencoded::Serializer::new(String::new());
    if actions.is_empty() {
        fragment.append_pair("preset", &entry.preset).extend_pairs(change.iter().map(|line| ("set", line)));
    } else {
        fragment.append_pair("s", &write_link(&scenario));
    }
    Ok(Trial { goals, scenario, fragment: fragment.finish() })
}
