//! The buttons that make something happen at the playhead.

use std::rc::Rc;

use lab_core::lab::Act;
use lab_core::sim::Life;
use lab_core::sim::scenario::Key;
use yew::prelude::*;

use super::handle::Lab;
use super::session::{Command, Session};
use crate::picture::controls::{button, control_row, limited_button, select};
use crate::picture::node::div;

/// The first five are as in [`Act::NAMES`].
pub const ACTS: [&str; 16] = [
    "join", "deploy", "grow", "spike", "outage", "by-type", "by-order", "stop", "crash", "slow", "recover", "freeze",
    "start", "undo", "now", "member",
];

/// Given a member's name.
type ActOn = fn(String) -> Act;

/// `offers` tells which of [`Act::NAMES`] there are.
pub fn acts(lab: &Lab, offers: &dyn Fn(&str) -> bool) -> Html {
    let mut buttons = Vec::new();
    for (name, act) in Act::NAMES.into_iter().zip([Act::Join, Act::Deploy, Act::Grow, Act::Spike, Act::Outage]) {
        buttons.extend(offers(name).then(|| act_button(lab, name, act)));
    }
    if offers("key") {
        buttons.extend([
            act_button(lab, "by-type", Act::Key(Key::Type)),
            act_button(lab, "by-order", Act::Key(Key::Entity)),
        ]);
    }
    let member = offers("member").then(|| lab.live(lives, Rc::new(member_acts)));
    if buttons.is_empty() && member.is_none() {
        return Html::default();
    }
    buttons.push(limited_button(name(lab, "undo"), !lab.get().before_acts.is_empty(), lab.on(Command::Undo)));
    div("acts", [control_row(name(lab, "now"), buttons)].into_iter().chain(member).collect())
}

fn name(lab: &Lab, act: &str) -> String {
    lab.words().acts.fill(ACTS.iter().position(|&name| name == act).unwrap_or(0), &[])
}

fn act_button(lab: &Lab, label: &str, act: Act) -> Html {
    button(name(lab, label), lab.on(Command::Act(act)))
}

/// Changes when a process starts or ends.
fn lives(session: &Session) -> u32 {
    session.variant().replay.present().consumers().iter().map(|one| if one.life() == Life::Gone { 2 } else { 1 }).sum()
}

fn member_acts(lab: &Lab) -> Html {
    let session = lab.get();
    let run = session.variant().replay.present();
    let members: Vec<_> = run.latest_consumers().collect();
    let place = members.iter().position(|one| one.app().member == session.member).unwrap_or(0);
    let Some(chosen) = members.get(place) else { return Html::default() };
    let options = members.iter().map(|one| (one.app().member.to_string(), run.name_of(one.process()).to_owned()));
    let handle = lab.clone();
    let onchange = Callback::from(move |member: String| handle.obey(&Command::Member(member.parse().unwrap_or(0))));
    let mut controls = vec![select("member".into(), name(lab, "member"), options.collect(), Some(place), onchange)];
    let acts: &[(_, ActOn)] = match chosen.life() {
        Life::Gone => &[("start", Act::Start)],
        _ => &[
            ("stop", Act::Stop),
            ("crash", Act::Crash),
            ("slow", Act::Slow),
            ("recover", Act::Recover),
            ("freeze", Act::Freeze),
        ],
    };
    controls
        .extend(acts.iter().map(|(label, act)| act_button(lab, label, act(run.name_of(chosen.process()).to_owned()))));
    div("controls member", controls)
}
