//! The figures of a run.

use lab_core::lab::{Goal, Measure, Measures};
use yew::prelude::*;

use super::node::{node, tag, words};
use crate::text::{Templates, Tenths, phrasebook};

phrasebook!(AmountText in "amount" { count(n: u64), seconds(n: Tenths), at_most(limit: &str), none(), met(), missed() });

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MeasureWords(pub AmountText, /** In the order of [`Measure::ALL`]. */ pub Templates);

impl MeasureWords {
    pub fn name(&self, measure: Measure) -> String {
        self.1.fill(measure as usize, &[])
    }

    pub fn amount(&self, measure: Measure, value: u64) -> String {
        if measure.is_time() { self.0.seconds(Tenths(value.div_ceil(100) as u32)) } else { self.0.count(value) }
    }

    pub fn limit(&self, Goal { measure, at_most }: Goal) -> String {
        if at_most == 0 { self.0.none() } else { self.0.at_most(&self.amount(measure, at_most)) }
    }

    /// A tick or a cross, and its meaning in words.
    pub fn verdict(&self, met: bool) -> Html {
        let (class, sign, meaning) =
            if met { ("met", "✓", self.0.met()) } else { ("missed", "✗", self.0.missed()) };
        node("span", &["class", "role", "aria-label"], &[&class, &"img", &meaning], vec![sign.into()])
    }
}

/// `measures` is `None` while they are being computed. With `hooks`, tests can find them.
pub fn figures(shown: &[Measure], measures: Option<&Measures>, hooks: bool, text: &MeasureWords) -> Html {
    let figure = |&measure: &Measure| {
        let value = measures.and_then(|measures| measures.get(measure));
        let class = if measure.is_fault() && value.is_some_and(|value| value > 0) { "harm" } else { "" };
        let (hook, plain) =
            value.filter(|_| hooks).map(|value| (measure.name(), value.to_string())).unwrap_or_default();
        let amount = value.map_or("–".to_owned(), |value| text.amount(measure, value));
        let amount = node("dd", &["class", "data-metric", "data-value"], &[&class, &hook, &plain], vec![amount.into()]);
        tag("div", "", vec![words("dt", "", &text.name(measure)), amount])
    };
    tag("dl", "measures", shown.iter().map(figure).collect())
}
