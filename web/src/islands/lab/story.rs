//! A run in sentences: what is happening now, why a rebalance began, and what became of one order.

use lab_core::lab::{Headline, Stop, Summary};
use lab_core::sim::{Delivery, Rebalance, Record, Simulation, Status, Verdict};
use yew::prelude::*;

use super::handle::Lab;
use super::player::{Words, clock};
use crate::picture::lanes::hue;
use crate::picture::node::{div, node, tag, words};
use crate::picture::stage::lane_name;
use crate::text::phrasebook;

/// In the order of `Cause`. Each may name `{member}`.
pub const CAUSES: [&str; 9] = [
    "joined",
    "closed",
    "poll-timeout",
    "session-expired",
    "rebalance-timeout",
    "second-round",
    "topic-grew",
    "assignor-changed",
    "rejoined",
];
/// A record that a storm hands out again and again shows only its first deliveries.
const MOST_DELIVERIES: usize = 4;

phrasebook!(StoryText in "story" {
    forming(), calm(), rebalance(number: u32, cause: &str), stopped(member: &str), crashed(member: &str),
    failed(member: &str), paused(member: &str), late(member: &str, event: &str, order: u32),
    again(member: &str, event: &str, order: u32), follow(), order(order: u32),
    written(lane: &str, offset: u32), handled(member: &str, time: &str), handled_late(member: &str, time: &str),
    handled_again(member: &str, time: &str), never_handled(),
});

pub fn cause(run: &Simulation, rebalance: &Rebalance, words: &Words) -> String {
    let member = rebalance.process.map_or("", |process| run.name_of(process));
    words.causes.fill(rebalance.cause as usize, &[("member", member.into())])
}

fn event(run: &Simulation, record: Record) -> &str {
    &run.script().producers[record.producer()].spec.events[record.event()]
}

pub fn headline(lab: &Lab) -> Html {
    let (session, text) = (lab.get(), &lab.words().story);
    let run = session.whole();
    let headline = session.variant().summary.as_ref().map(|summary| summary.headline(run, session.now));
    let (class, sentence) = match headline {
        None => ("", String::new()),
        Some(Headline::Forming) => ("", text.forming()),
        Some(Headline::Calm) => ("", text.calm()),
        Some(Headline::Rebalance(number, one)) => {
            ("news", text.rebalance(number as u32, &cause(run, &one, lab.words())))
        }
        Some(Headline::Absent(process, status)) => {
            let say = match status {
                Status::Crashed => StoryText::crashed,
                Status::Failed => StoryText::failed,
                Status::Paused => StoryText::paused,
                _ => StoryText::stopped,
            };
            ("news", say(text, run.name_of(process)))
        }
        Some(Headline::Fault(Delivery { process, partition, offset, verdict, .. })) => {
            let record = run.partition(partition).records[offset as usize];
            let say = if verdict == Verdict::Repeated { StoryText::again } else { StoryText::late };
            ("harm", say(text, run.name_of(process), event(run, record), record.id()))
        }
    };
    // While it plays, announcing every change would drown a screen reader.
    let live = if session.playing { "off" } else { "polite" };
    node("p", &["class", "aria-live"], &[&class, &live], vec![sentence.into()])
}

/// The followed order's events.
pub fn journey(lab: &Lab) -> Option<Html> {
    let (session, text) = (lab.get(), &lab.words().story);
    let (run, record) = (session.whole(), session.followed?);
    let stops = Summary::journey(run, record).iter().map(|stop| draw_stop(run, stop, text)).collect();
    let parts = vec![words("b", "", &text.order(record.id())), tag("ol", "", stops)];
    Some(div(&format!("journey {}", hue(record.entity() as usize)), parts))
}

fn draw_stop(run: &Simulation, stop: &Stop, text: &StoryText) -> Html {
    let written = text.written(&lane_name(run, stop.partition), stop.offset);
    let mut parts = vec![words("b", "", event(run, stop.record)), words("span", "", &written)];
    for delivery in stop.deliveries.iter().take(MOST_DELIVERIES) {
        let (class, say): (_, fn(&StoryText, &str, &str) -> String) = match delivery.verdict {
            Verdict::InOrder => ("", StoryText::handled),
            Verdict::OutOfOrder => ("harm", StoryText::handled_late),
            Verdict::Repeated => ("harm", StoryText::handled_again),
        };
        parts.push(words("span", class, &say(text, run.name_of(delivery.process), &clock(delivery.at))));
    }
    parts.extend(stop.deliveries.is_empty().then(|| words("span", "harm", &text.never_handled())));
    tag("li", "", parts)
}
