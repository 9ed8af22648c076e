//! The log up to the playhead. A click on a line explains it.

use std::rc::Rc;

use lab_core::lab::{Meaning, Summary};
use lab_core::sim::{Level, Source};
use yew::prelude::*;

use super::handle::Lab;
use super::player::clock;
use super::session::{Command, Session};
use super::story::cause;
use crate::picture::node::{node, tag, words};
use crate::text::{Templates, phrasebook};

const LINES: usize = 30;
/// An assignment of a thousand partitions is one line.
const LONGEST_LINE: usize = 420;

phrasebook!(LogText in "log" { title(), hint(), broker(), producer(), because(cause: &str) });

/// `meanings` are in the order of [`Meaning::NAMES`].
pub fn log(lab: &Lab, text: &LogText, meanings: &Templates) -> Html {
    let (own_text, meanings) = (text.clone(), meanings.clone());
    let draw = move |lab: &Lab| {
        let count = lines_so_far(&lab.get()) as usize;
        let lines = (count.saturating_sub(LINES)..count).map(|line| draw_line(lab, line, &own_text, &meanings));
        let keys = &["class", "tabindex", "role", "aria-label"];
        node("div", keys, &[&"run-log", &0, &"group", &own_text.title()], vec![tag("ol", "", lines.collect())])
    };
    let parts =
        vec![words("h2", "", &text.title()), words("p", "remark", &text.hint()), lab.live(lines_so_far, Rc::new(draw))];
    tag("section", "", parts)
}

fn lines_so_far(session: &Session) -> u32 {
    session.variant().replay.present().journal().lines.len() as u32
}

fn draw_line(lab: &Lab, index: usize, text: &LogText, meanings: &Templates) -> Html {
    let session = lab.get();
    let run = session.whole();
    let line = &run.journal().lines[index];
    let source = match line.source {
        Source::Consumer(process, _) => run.name_of(process).to_owned(),
        Source::Producer(_) => text.producer(),
        Source::Broker(_) => text.broker(),
    };
    let level = line.message.level();
    let mut message = line.text[..line.text.floor_char_boundary(LONGEST_LINE)].trim_end().to_owned();
    message.extend((line.text.len() > LONGEST_LINE).then_some('…'));
    let time = format!("{}{:02} ", clock(line.at), line.at % 100);
    let alarm = if level == Level::Info { String::new() } else { format!("{} ", level.name()) };
    let parts =
        vec![words("time", "", &time), words("b", "", &(source + " ")), words("b", "harm", &alarm), message.into()];
    let open = session.explained == Some(index);
    let explanation = open.then(|| {
        let because = Summary::rebalance_behind(run, line).map(|one| text.because(&cause(run, one, lab.words())));
        words("p", "", &format!("{} {}", meanings.fill(Meaning::of(line.message).0, &[]), because.unwrap_or_default()))
    });
    let (onclick, expanded) = (lab.on(Command::Explain(index)), if open { "true" } else { "false" });
    html! { <li key={index}><button type="button" translate="no" aria-expanded={expanded} {onclick}>{parts}</button>{explanation}</li> }
}
