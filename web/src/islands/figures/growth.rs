//! Change the partition count and watch keys split.

use lab_core::keys::{Move, MovedShare, PartitionCount, Topic};
use lab_schema::figure::Growth;
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::outcome;
use crate::browser::input_of;
use crate::model::use_model;
use crate::picture::controls::{control_row, limited_button, symbol};
use crate::picture::key::key_label;
use crate::picture::lanes::{LaneText, Tile, TileState, lanes, whole_lanes};
use crate::text::{Tenths, phrasebook};

phrasebook!(GrowthText in "growth" {
    count(from: PartitionCount, to: PartitionCount), slider(), fewer(), more(), new_lane(), legend(),
    split(n: usize, keys: usize, percent: Tenths),
});

#[derive(PartialEq, Properties, Serialize, Deserialize)]
pub struct GrowthProps {
    pub figure: Growth,
    pub text: GrowthText,
    pub lane_text: LaneText,
}

#[component]
pub fn GrowthFigure(props: &GrowthProps) -> Html {
    let GrowthProps { figure, text, lane_text } = props;
    let Growth { from, max, ref keys, .. } = *figure;
    let model = use_model(|| figure.to);
    let to = *model.get();

    let mut topic = Topic::new(from);
    for (count, written_after) in [(from, false), (to, true)] {
        topic.grow(count);
        for (entity, key) in keys.iter().enumerate() {
            topic.send(key, (entity, written_after));
        }
    }
    let mut drawn = whole_lanes(topic.partitions(), |&(entity, written_after)| {
        let detail = if written_after { "paid" } else { "created" }.to_owned();
        let state = if Move::of(&keys[entity], from, to).moves() { TileState::Marked } else { TileState::Plain };
        Tile { label: key_label(&keys[entity]), detail, entity, state }
    });
    for lane in drawn.iter_mut().skip(from.get() as usize) {
        lane.note = text.new_lane();
    }
    let split = keys.iter().filter(|key| Move::of(key, from, to).moves()).count();

    let nudge = |by: i32| {
        model.on(move |to, _| {
            if let Ok(count) = PartitionCount::try_from(to.get().saturating_add_signed(by)) {
                *to = count.clamp(from, max);
            }
        })
    };
    let oninput = model.on(|to, event: InputEvent| *to = input_of(&event).value().parse().unwrap_or(*to));
    let [lowest, highest, value] = [from, max, to].map(|count| count.get().to_string());
    let controls = vec![
        limited_button(symbol("−".to_owned(), text.fewer()), to > from, nudge(-1)),
        html! { <input type="range" min={lowest} max={highest} {value} aria-label={text.slider()} autocomplete="off" {oninput} /> },
        limited_button(symbol("+".to_owned(), text.more()), to < max, nudge(1)),
    ];
    html! {
        <div class="growth">
            {control_row(text.count(from, to), controls)}
            {outcome(text.split(split, keys.len(), Tenths(MovedShare::between(from, to).permille())))}
            {lanes(drawn, lane_text)}
            <p class="figure-legend">{text.legend()}</p>
        </div>
    }
}
