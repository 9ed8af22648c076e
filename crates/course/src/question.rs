use lab_core::sim::scenario::TimedAction;
use lab_schema::{Choice, Level, Passage, Question};
use serde::Deserialize;
use toml::Spanned;

use crate::loader::Loader;
use crate::snippet::{self, SnippetEntry};
use crate::source::{Localized, Source};
use crate::trial::{self, TrialEntry};
use crate::{claims, markdown};

/// The page letters choices from A to F.
const CHOICES: std::ops::RangeInclusive<usize> = 2..=6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct QuestionFile {
    #[serde(rename = "question")]
    questions: Vec<QuestionEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuestionEntry {
    id: Spanned<String>,
    level: Level,
    #[serde(default)]
    prompt: Localized,
    check: Option<Spanned<String>>,
    snippet: Option<SnippetEntry>,
    trial: Option<TrialEntry>,
    #[serde(rename = "choice")]
    choices: Vec<ChoiceEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChoiceEntry {
    id: Spanned<String>,
    #[serde(default)]
    correct: bool,
    value: Option<String>,
    change: Option<Vec<String>>,
    #[serde(default)]
    actions: Vec<TimedAction>,
    #[serde(default)]
    text: Localized,
    #[serde(default)]
    why: Localized,
    see: Spanned<String>,
}

pub fn load_file(loader: &mut Loader, name: &str) -> Option<Vec<Question>> {
    let (file, entries) = loader.read_toml::<QuestionFile>(name)?;
    Some(load_all(loader, &file, &entries.questions))
}

pub fn load_all(loader: &mut Loader, file: &Source, entries: &[QuestionEntry]) -> Vec<Question> {
    if entries.is_empty() {
        loader.report(file.start.clone(), "there must be at least one question");
    }
    entries.iter().map(|entry| load(loader, file, entry)).collect()
}

fn load(loader: &mut Loader, file: &Source, entry: &QuestionEntry) -> Question {
    let (id, place) = (entry.id.get_ref(), file.place_of(&entry.id));
    loader.declare("question", place.clone(), id);
    if !CHOICES.contains(&entry.choices.len()) {
        loader.report(place.clone(), format!("a question has {} to {} choices", CHOICES.start(), CHOICES.end()));
    }
    if entry.choices.iter().filter(|choice| choice.correct).count() != 1 {
        loader.report(place.clone(), "exactly one choice must have `correct = true`");
    }
    verify_answer(loader, file, entry);
    play_choices(loader, file, entry);

    let prompt = loader.translation(file, &place, "prompt", &entry.prompt);
    let mut prompt = markdown::blocks(loader, &prompt);
    if let Some(entry) = &entry.snippet {
        prompt.0.push_str(&snippet::load(loader, file, entry).0);
    }
    let choices = entry.choices.iter().map(|choice| load_choice(loader, file, id, choice)).collect();
    Question { id: id.clone(), level: entry.level, prompt, choices }
}

fn load_choice(loader: &mut Loader, file: &Source, question: &str, entry: &ChoiceEntry) -> Choice {
    let place = file.place_of(&entry.id);
    loader.declare(&format!("choice of {question}"), place.clone(), entry.id.get_ref());
    let text = loader.translation(file, &place, "text", &entry.text);
    let why = loader.translation(file, &place, "why", &entry.why);
    let see = loader.passages.get(entry.see.get_ref()).cloned().unwrap_or_else(|| {
        loader.report(
            file.place_of(&entry.see),
            format!("broken link `{}`: expected `lesson#heading`", entry.see.get_ref()),
        );
        Passage::default()
    });
    Choice {
        id: entry.id.get_ref().clone(),
        correct: entry.correct,
        text: markdown::line(loader, &text),
        why: markdown::blocks(loader, &why),
        see,
    }
}

fn play_choices(loader: &mut Loader, file: &Source, entry: &QuestionEntry) {
    for ChoiceEntry { id, correct, change, actions, .. } in &entry.choices {
        match &entry.trial {
            Some(trial) => {
                let played = trial::play(loader, trial, change.as_deref(), actions, *correct);
                let played = loader.check(file.place_of(id), played);
                loader.trials.entry(entry.id.get_ref().clone()).or_default().extend(played);
            }
            None if change.is_some() => {
                loader.report(file.place_of(id), "`change` needs the question to have a `trial`")
            }
            None => {}
        }
    }
}

fn verify_answer(loader: &mut Loader, file: &Source, entry: &QuestionEntry) {
    let Some(check) = &entry.check else {
        if let Some(choice) = entry.choices.iter().find(|choice| choice.value.is_some()) {
            loader.report(file.place_of(&choice.id), "`value` is verified only if the question has a `check`");
        }
        return;
    };
    let computed = match claims::compute(loader, check.get_ref()) {
        Ok(computed) => computed,
        Err(error) => return loader.report(file.place_of(check), error),
    };
    for choice in entry.choices.iter().filter(|choice| choice.correct != (choice.value.as_ref() == Some(&computed))) {
        let message = format!("core computes {computed}: the right choice, and no other, must have that `value`");
        loader.report(file.place_of(&choice.id), message);
    }
}
