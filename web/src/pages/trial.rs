//! What a quiz choice would have done, beside the right one. It is all drawn at build time.

use lab_core::lab::{Goal, Replay, Summary};
use lab_core::sim::{Problem, Simulation};
use lab_schema::run::Trial;
use lab_schema::{Address, Markup, Question};
use yew::prelude::*;

use super::{Builder, document, lab};
use crate::picture::node::area;
use crate::text::phrasebook;

/// Few, since every choice adds a drawing to a page that must stay small.
const PARTS: u32 = 40;

phrasebook!(TrialText in "trial" { title(), yours(), right(), open(), lag(peak: u64), refused(), key() });

/// The lag over the run. With a summary, also when partitions went unread, and when records went wrong.
pub fn sketch(run: &Simulation, summary: Option<&Summary>, most_lag: u32) -> Html {
    let parts = if summary.is_some() { PARTS } else { 4 * PARTS };
    let extras = summary.map(|summary| {
        let (unread, partitions) = (summary.unread(run.now(), parts), run.partitions_of(0).count() as u32);
        let faults = summary.fault_counts(run.now(), parts);
        html! { <>{area("unread", (8, 48), &unread, partitions)}{area("faults", (0, 5), &faults, 1)}</> }
    });
    html! { <svg class="sketch" aria-hidden="true">{extras}{area("lag", (8, 48), &Summary::lag(run, parts), most_lag)}</svg> }
}

type Played = Result<(Replay, Summary), Problem>;

/// One for each choice, or none if the question's choices cannot be played.
pub fn consequences(builder: &Builder, question: &Question) -> Vec<Markup> {
    let Some(trials) = builder.course.trials.get(&question.id) else { return Vec::new() };
    let play = |trial: &Trial| -> Played {
        let replay = Replay::finished(&trial.scenario)?;
        let summary = Summary::of(replay.whole());
        Ok((replay, summary))
    };
    let played: Vec<_> = trials.iter().zip(trials.iter().map(play)).collect();
    let right =
        question.choices.iter().position(|choice| choice.correct).expect("the build refuses a question without one");
    let text: TrialText = builder.text();
    let draw = |choice: usize| {
        let shown = if choice == right {
            vec![(text.yours(), right)]
        } else {
            vec![(text.yours(), choice), (text.right(), right)]
        };
        let runs = shown.iter().filter_map(|&(_, place)| played[place].1.as_ref().ok());
        let most_lag =
            runs.map(|(replay, summary)| Summary::peak_lag(replay.whole(), &summary.measures)).max().unwrap_or(0);
        let sides = shown.into_iter().map(|(title, place)| side(builder, title, &played[place], most_lag));
        let html = html! {
            <div class="trial"><p class="label">{text.title()}</p>{for sides}<p class="figure-legend">{text.key()}</p></div>
        };
        Markup(document::to_text(html))
    };
    (0..played.len()).map(draw).collect()
}

fn side(builder: &Builder, title: String, (trial, played): &(&Trial, Played), most_lag: u32) -> Html {
    let (text, words) = (builder.text::<TrialText>(), lab::measure_words(builder));
    let body = match played {
        Err(Problem::Refused(reason)) => html! { <p class="missed">{text.refused()}{" "}<code>{reason}</code></p> },
        Err(problem) => unreachable!("the course has played it: {problem}"),
        Ok((replay, summary)) => {
            let row = |&goal: &Goal| {
                let amount = words.amount(goal.measure, summary.measures.get(goal.measure).unwrap_or(0));
                html! { <li>{words.verdict(goal.is_met(&summary.measures))}{" "}{words.name(goal.measure)}{": "}<b>{amount}</b></li> }
            };
            let href = format!("{}#{}", builder.link(Address::Playground), trial.fragment);
            html! {
                <>
                    {sketch(replay.whole(), Some(summary), most_lag)}
                    <small>{text.lag(Summary::peak_lag(replay.whole(), &summary.measures).into())}</small>
                    <ul>{for trial.goals.iter().map(row)}</ul>
                    <a {href}>{text.open()}</a>
                </>
            }
        }
    };
    html! { <div><b>{title}</b>{body}</div> }
}
