//! Code, config and logs, in a lesson or beside a question.

use anyhow::Result;
use html_escape::encode_text;
use lab_core::sim::Simulation;
use lab_schema::Markup;
use serde::Deserialize;
use toml::Spanned;

use crate::claims;
use crate::highlight::highlight;
use crate::loader::Loader;
use crate::source::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SnippetEntry {
    language: String,
    title: Option<String>,
    scenario: Option<String>,
    code: Spanned<String>,
}

pub fn load(loader: &mut Loader, file: &Source, entry: &SnippetEntry) -> Markup {
    let code = claims::expand(loader, &file.string(&entry.code));
    render(loader, &code, &entry.language, entry.title.as_deref(), entry.scenario.as_deref())
}

pub fn render(
    loader: &mut Loader,
    code: &Source,
    language: &str,
    title: Option<&str>,
    scenario: Option<&str>,
) -> Markup {
    if let Some(scenario) = scenario {
        check_printed(loader, code, scenario);
    }
    let lines = highlight(language, &code.text).unwrap_or_else(|error| {
        loader.report(code.start.clone(), error);
        String::new()
    });
    let title = title.map(|title| format!("<p class='snippet-title'>{}</p>", encode_text(title))).unwrap_or_default();
    Markup(format!(
        "<div class='snippet' translate='no'>{title}<pre class='{language}'><code>{lines}</code></pre></div>"
    ))
}

/// Each quoted line must come from a later line of the scenario's log than the one before it.
fn check_printed(loader: &mut Loader, code: &Source, name: &str) {
    let log = match printed_log(loader, name) {
        Ok(log) => log,
        Err(error) => return loader.report(code.start.clone(), format!("cannot play scenario `{name}`: {error}")),
    };
    let mut printed = log.iter().flat_map(|line| line.lines());
    for (index, line) in code.text.lines().enumerate() {
        if !line.trim_matches([' ', '…']).is_empty() && !printed.any(|whole| abridges(line, whole)) {
            let mut place = code.start.clone();
            place.line += index;
            return loader.report(place, format!("this line is not in the log of `{name}` after the one above it"));
        }
    }
}

fn printed_log(loader: &Loader, scenario: &str) -> Result<Vec<String>> {
    let run = Simulation::run(&loader.scenario(scenario)?)?;
    Ok(run.journal().lines.iter().map(|line| run.print(line)).collect())
}

fn abridges(quoted: &str, whole: &str) -> bool {
    quoted.split('…').try_fold(whole, |rest, piece| Some(rest.split_once(piece.trim())?.1)).is_some()
}
