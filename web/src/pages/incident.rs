//! The list of incidents, and one incident.

use lab_core::lab::{Measures, Replay, Summary};
use lab_schema::run::Incident;
use lab_schema::{Address, Markup};
use yew::prelude::*;

use super::frame::{card, plain_opening, unit_opening};
use super::quiz::question;
use super::{Builder, Page, lab, trial, units};
use crate::islands::{BenchProps, IncidentBench};
use crate::text::{markup, phrasebook};

phrasebook!(IncidentText in "incident" {
    list_title(), list_lead(), kicker(number: usize, total: usize), evidence(), lag(peak: u64, seconds: u64), predict(),
    fix(), fix_lead(), hint(number: usize), debrief(), next(), all(), all_kind(),
});

pub fn list_page(builder: &Builder) -> Page {
    let text: IncidentText = builder.text();
    let body = html! {
        <div class="column">
            {lab::tabs(builder)}
            {plain_opening(&text.list_title(), &text.list_lead())}
            {units::map(builder, units::incidents(builder.course))}
        </div>
    };
    Page { title: text.list_title(), description: text.list_lead(), body }
}

pub fn page(builder: &Builder, incident: &Incident) -> Page {
    let (heading, text, all) = (&incident.heading, builder.text::<IncidentText>(), &builder.course.incidents);
    let unit = units::incident(incident);
    let bench = builder.island::<IncidentBench>(BenchProps {
        path: unit.path.clone(),
        playground: builder.link(Address::Playground),
        task: incident.task.clone(),
        words: lab::words(builder),
        text: builder.text(),
        knob_words: lab::knob_words(builder),
    });
    let next = all.get(heading.number);
    let body = html! {
        <div class="wide incident">
            {unit_opening(builder, text.kicker(heading.number, all.len()), heading)}
            <div class="prose">{markup(&incident.story)}</div>
            <div class="case">
                <section>
                    <h2>{text.evidence()}</h2>
                    {for incident.evidence.iter().map(markup)}
                    {lag_chart(incident, &text)}
                </section>
                <section><h2>{text.predict()}</h2>{question(builder, &unit, &incident.prediction, None)}</section>
            </div>
            <h2>{text.fix()}</h2>
            <p class="remark">{text.fix_lead()}</p>
            {bench}
            <div class="prose help">
                {hints(&incident.hints, 1, &text)}
                <details id="debrief"><summary>{text.debrief()}</summary>{markup(&incident.debrief)}</details>
            </div>
            <div class="cards">
                {card(builder.link(Address::Incidents), text.all_kind(), &text.all())}
                {next.map(|next| card(builder.link(Address::Incident(&next.slug)), text.next(), &next.heading.title))}
            </div>
        </div>
    };
    Page { title: heading.title.clone(), description: heading.goal.clone(), body }
}

/// Each is folded inside the one before it.
fn hints(rest: &[Markup], number: usize, text: &IncidentText) -> Option<Html> {
    let (hint, rest) = rest.split_first()?;
    Some(
        html! { <details><summary>{text.hint(number)}</summary>{markup(hint)}{hints(rest, number + 1, text)}</details> },
    )
}

/// Only what a dashboard would have.
fn lag_chart(incident: &Incident, text: &IncidentText) -> Html {
    let replay = Replay::finished(&incident.task.showing.scenario).expect("the course has played it");
    let run = replay.whole();
    let peak = Summary::peak_lag(run, &Measures::of(run, 0));
    let title = text.lag(peak.into(), (run.now() / 1000).into());
    html! { <div class="snippet"><p class="snippet-title">{title}</p>{trial::sketch(run, None, peak)}</div> }
}
