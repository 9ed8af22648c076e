//! The form of settings, and why a scenario cannot be run.

use lab_core::lab::Knob;
use lab_core::sim::settings::{SETTINGS, Scope};
use lab_core::sim::{Problem, Scenario};
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::handle::Lab;
use super::session::Session;
use crate::browser::input_of;
use crate::picture::controls::{field, refusal, select};
use crate::picture::node::{div, tag, words};
use crate::text::{Templates, phrasebook};

/// The knobs that have words of their own, and the values that do.
pub const KNOBS: [&str; 30] = [
    "members",
    "partitions",
    "rate",
    "handler-ms",
    "key",
    "commit-sync",
    "idempotent",
    "drain",
    "grow-to",
    "down-ms",
    "client",
    "duration-ms",
    "seed",
    "entity",
    "type",
    "few",
    "one",
    "hot",
    "salted",
    "none",
    "never",
    "before",
    "after",
    "yes",
    "no",
    "id-of-member",
    "id-of-start",
    "id-of-all",
    "consumer",
    "producer",
];
const OWN_KNOBS: usize = 13;
/// In the order of `Limit`.
pub const LIMITS: [&str; 20] = [
    "duration",
    "topics",
    "partitions",
    "producers",
    "groups",
    "members",
    "actions",
    "starts",
    "rebalance-work",
    "rate",
    "records",
    "ticks",
    "events",
    "open-entities",
    "record-bytes",
    "keys",
    "name-length",
    "percent",
    "handler",
    "outage",
];

phrasebook!(KnobText in "knob-form" {
    default(value: &str), unset(), unchanged(), deploy(number: u32, setting: &str), more(), application(), broker(),
    refused(reason: &str), not_modelled(name: &str), bad_value(value: &str), unknown_name(name: &str),
    repeated_name(name: &str), out_of_range(what: &str, least: u64, most: u64), newer(),
});

/// The lists are in the order of [`KNOBS`] and [`LIMITS`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KnobWords(pub KnobText, pub Templates, pub Templates);

impl KnobWords {
    fn word(&self, name: &str) -> Option<String> {
        KNOBS.iter().position(|&known| known == name).map(|place| self.1.fill(place, &[]))
    }

    pub fn problem(&self, problem: &Problem) -> String {
        let text = &self.0;
        match problem {
            Problem::UnknownVersion(_) => text.newer(),
            Problem::Refused(reason) => text.refused(reason),
            Problem::NotModelled(name) => text.not_modelled(name),
            Problem::NotASetting(value) | Problem::BadValue(value) => text.bad_value(value),
            Problem::UnknownName(name) => text.unknown_name(name),
            Problem::RepeatedName(name) => text.repeated_name(name),
            Problem::OutOfRange(limit) => {
                text.out_of_range(&self.2.fill(*limit as usize, &[]), limit.range().0, limit.range().1)
            }
        }
    }

    fn option(&self, knob: Knob, value: &str) -> String {
        let (kind, detail) = value.split_once(':').unwrap_or((value, ""));
        let name = match (knob, value) {
            (Knob::Key, _) if kind == "few" && !detail.contains(',') => "one",
            (Knob::Key | Knob::CommitSync, _) => kind,
            (Knob::Drain | Knob::Idempotent, "true") => "yes",
            (Knob::Drain | Knob::Idempotent, _) => "no",
            (_, "app-{member}") => "id-of-member",
            (_, "app-{start}") => "id-of-start",
            (_, "app") => "id-of-all",
            _ => "",
        };
        let place = KNOBS.iter().position(|&known| known == name);
        place.map_or(value.replace(',', ", "), |place| {
            self.1.fill(place, &[("detail", detail.replace(',', ", ").as_str().into())])
        })
    }
}

/// Given the knob's name and its text.
pub type Turn = fn(&mut Session, &str, &str);

/// The knobs in `first`, and folded beneath them all others that `offered` lets through.
pub fn form(lab: &Lab, text: &KnobWords, first: &[&str], offered: &dyn Fn(&str, Knob) -> bool, turn: Turn) -> Html {
    let session = lab.get();
    let variant = session.variant();
    let fields = |names: &mut dyn Iterator<Item = String>| {
        let shown = names.filter_map(|name| {
            let knob = Knob::named(&name)
                .ok()
                .filter(|&knob| knob.matters(&variant.recipe.scenario) && offered(&name, knob))?;
            Some(draw_knob(lab, &session, &variant.recipe.scenario, text, (name, knob), turn))
        });
        div("knobs", shown.collect())
    };
    let is_later = |name: &String| !first.contains(&name.as_str());
    let mut more = vec![words("summary", "", &text.0.more()), words("p", "label", &text.0.application())];
    more.push(fields(&mut KNOBS[..OWN_KNOBS].iter().map(|&name| name.to_owned()).filter(is_later)));
    let [consumer, producer] = ["consumer", "producer"].map(|name| text.word(name).unwrap_or_default());
    for (title, scopes) in [
        (consumer, &[Scope::Consumer][..]),
        (producer, &[Scope::Producer]),
        (text.0.broker(), &[Scope::Topic, Scope::Broker]),
    ] {
        let settings = SETTINGS.iter().filter(|setting| scopes.contains(&setting.scope));
        more.extend([words("p", "label", &title), fields(&mut settings.map(Knob::name_of).filter(is_later))]);
    }
    let problem = variant.problem.as_ref().map(|problem| refusal("settings", text.problem(problem)));
    div(
        "",
        vec![
            fields(&mut first.iter().map(|&name| name.to_owned())),
            tag("details", "", more),
            div("problem", problem.into_iter().collect()),
        ],
    )
}

fn draw_knob(
    lab: &Lab,
    session: &Session,
    scenario: &Scenario,
    text: &KnobWords,
    (name, knob): (String, Knob),
    turn: Turn,
) -> Html {
    let typed = session.typed.as_ref().filter(|typed| typed.0 == name).map(|typed| typed.1.clone());
    let value = typed.or(knob.get(scenario)).unwrap_or_default();
    let (label, when_empty) = match knob {
        Knob::Deploy(number, setting) => (text.0.deploy(number as u32 + 1, setting.name), text.0.unchanged()),
        Knob::Setting(setting) if setting.default.is_empty() => (name.clone(), text.0.unset()),
        Knob::Setting(setting) => (name.clone(), text.0.default(&setting.default.replace(',', ", "))),
        _ => (text.word(&name).unwrap_or_default(), String::new()),
    };
    let (handle, turned) = (lab.clone(), name.clone());
    let onchange = Callback::from(move |value: String| {
        handle.update(&|session| {
            session.typed = Some((turned.clone(), value.clone()));
            turn(session, &turned, &value);
        });
    });
    let control = if knob.choices().is_empty() {
        let oninput = onchange.reform(|event: InputEvent| input_of(&event).value());
        let placeholder = knob.setting().map(|setting| setting.default);
        field(
            label,
            html! { <input type="text" inputmode="numeric" name={name.clone()} {value} {placeholder} autocomplete="off" {oninput} /> },
        )
    } else {
        let mut options: Vec<_> = knob.setting().map(|_| (String::new(), when_empty)).into_iter().collect();
        let own = Some(value.as_str()).filter(|own| !own.is_empty() && !knob.choices().contains(own));
        options.extend(
            knob.choices().iter().copied().chain(own).map(|choice| (choice.to_owned(), text.option(knob, choice))),
        );
        let chosen = options.iter().position(|option| option.0 == value);
        select(name.clone().into(), label, options, chosen, onchange)
    };
    let kind = if knob.setting().is_some() { "setting" } else { "" };
    let is_long = !knob.choices().is_empty() || name.len() > 18;
    div(&format!("{kind} {}", if is_long { "long" } else { "" }), vec![control])
}
