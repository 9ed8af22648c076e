//! A group too large for lanes: a cell for each partition, shaded by its lag, and one for each member.

use lab_core::lab::Stage;
use yew::prelude::*;

use super::node::{label, path};
use super::stage::{STATUSES, Scenery};

const HEADING: i32 = 24;
/// The least lag of each shade after the first.
const SHADES: [u32; 3] = [10, 100, 1000];
const SHADE_CLASSES: [&str; 5] = ["cells lag-0", "cells lag-1", "cells lag-2", "cells lag-3", "cells unread"];

/// Its height, and what is in it.
pub fn draw(scenery: &Scenery, stage: &Stage, lanes: usize, seats: usize) -> (i32, Vec<Html>) {
    let Scenery { text, width, .. } = *scenery;
    let unread = stage.lanes.iter().filter(|lane| !lane.is_read).count();
    let shades = stage.lanes.iter().map(|lane| match lane.is_read {
        true => SHADES.partition_point(|&least| least <= lane.lag()),
        false => SHADES.len() + 1,
    });
    let (lanes_height, lane_cells) = cells(&shades.collect::<Vec<_>>(), lanes, width, HEADING);
    let statuses: Vec<_> = stage.seats.iter().map(|seat| seat.status as usize).collect();
    let (seats_height, seat_cells) = cells(&statuses, seats, width, lanes_height + HEADING + 8);

    let title = format!("{} · {}", text.partitions(stage.lanes.len()), text.unread(unread));
    let mut drawn =
        vec![label("title", &0, 15, &title), label("title", &0, lanes_height + 23, &text.members(stage.seats.len()))];
    drawn.extend(SHADE_CLASSES.iter().zip(&lane_cells).map(|(class, outline)| path(class, outline)));
    drawn.extend(STATUSES.iter().zip(&seat_cells).map(|(status, outline)| path(&format!("seats {status}"), outline)));
    (seats_height, drawn)
}

/// Where the grid ends, and one outline for all the cells of each kind: thousands of elements would be too slow.
fn cells(kinds: &[usize], room_for: usize, width: i32, top: i32) -> (i32, Vec<String>) {
    let pitch = (width * 150 / room_for.max(1) as i32).isqrt().clamp(4, 22);
    let (columns, side) = ((width / pitch).max(1), pitch - 1 - pitch / 8);
    let mut outlines = vec![String::new(); STATUSES.len()];
    for (place, &kind) in (0..).zip(kinds) {
        let (x, y) = (place % columns * pitch + 1, top + place / columns * pitch);
        outlines[kind] += &format!("M{x} {y}h{side}v{side}h-{side}z");
    }
    (top + (room_for as i32 + columns - 1) / columns * pitch, outlines)
}
