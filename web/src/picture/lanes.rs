//! A partition is a lane, a record is a tile, and its offset stands beneath it.

use yew::prelude::*;

use crate::text::phrasebook;

const HUES: [&str; 8] = ["hue-0", "hue-1", "hue-2", "hue-3", "hue-4", "hue-5", "hue-6", "hue-7"];

phrasebook!(LaneText in "lane" { partition(number: u32), empty(), skipped(n: usize) });

#[derive(Default)]
pub struct Tile {
    pub label: Html,
    pub detail: String,
    /// Which entity the record belongs to; it picks the colour.
    pub entity: usize,
    pub state: TileState,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TileState {
    #[default]
    Plain,
    /// Just arrived.
    Fresh,
    /// Something is wrong with this record's place.
    Marked,
}

#[derive(Default)]
pub struct Lane {
    pub partition: u32,
    pub tiles: Vec<Tile>,
    /// The first tile's offset; `None` where offsets are not known.
    pub first_offset: Option<usize>,
    pub note: String,
    pub highlighted: bool,
}

/// The class that colours an entity or a member.
pub fn hue(index: usize) -> &'static str {
    HUES[index % HUES.len()]
}

/// A lane for each partition, showing all its records.
pub fn whole_lanes<R>(partitions: &[Vec<R>], tile: impl Fn(&R) -> Tile) -> Vec<Lane> {
    let lane = |(records, partition): (&Vec<R>, u32)| Lane {
        partition,
        tiles: records.iter().map(&tile).collect(),
        first_offset: Some(0),
        ..Lane::default()
    };
    partitions.iter().zip(0..).map(lane).collect()
}

/// Lanes in ascending order. Partitions left out between two of them are counted in a gap.
pub fn lanes(lanes: Vec<Lane>, text: &LaneText) -> Html {
    let mut rows = Vec::new();
    let mut expected = 0;
    for lane in lanes {
        if lane.partition > expected {
            rows.push(html! { <li class="lane-gap">{text.skipped((lane.partition - expected) as usize)}</li> });
        }
        expected = lane.partition + 1;
        rows.push(draw_lane(lane, text));
    }
    html! { <ul class="lanes">{rows}</ul> }
}

fn draw_lane(lane: Lane, text: &LaneText) -> Html {
    let mut track = Vec::new();
    if lane.tiles.is_empty() {
        track.push(html! { <span class="visually-hidden">{text.empty()}</span> });
    }
    for (index, tile) in lane.tiles.into_iter().enumerate() {
        let offset = lane.first_offset.map(|first| first + index);
        track.push(html! {
            <span class="slot">{draw_tile(tile)}<span class="offset">{offset.map(|offset| offset.to_string())}</span></span>
        });
    }
    html! {
        <li class={if lane.highlighted { "lane highlighted" } else { "lane" }}>
            <span class="lane-name" role="img" aria-label={text.partition(lane.partition)}>
                {format!("P{}", lane.partition)}
            </span>
            <span class="track"><span class="slots">{track}</span><span class="lane-note">{lane.note}</span></span>
        </li>
    }
}

fn draw_tile(tile: Tile) -> Html {
    let state = match tile.state {
        TileState::Plain => "",
        TileState::Fresh => "fresh",
        TileState::Marked => "marked",
    };
    html! {
        <span class={format!("tile {} {state}", hue(tile.entity))} translate="no">
            <b>{tile.label}</b><small>{tile.detail}</small>
        </span>
    }
}
