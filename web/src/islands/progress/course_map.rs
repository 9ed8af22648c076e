//! A list of lessons or quizzes, with what is done.

use lab_core::progress::{Mode, Progress};
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::browser::progress::use_progress;
use crate::text::phrasebook;
use crate::unit::{HeadingText, Unit, minutes_and_level};

phrasebook!(MapText in "map" {
    done(), questions(n: usize), answered(n: usize, total: usize), right_first_time(n: usize, total: usize),
});

#[derive(PartialEq, Properties, Serialize, Deserialize)]
pub struct CourseMapProps {
    /// The way from this page to the language's root.
    pub up: String,
    pub units: Vec<Unit>,
    pub text: MapText,
    pub heading_text: HeadingText,
}

#[component]
pub fn CourseMap(props: &CourseMapProps) -> Html {
    let snapshot = use_progress();
    let stops: Vec<Html> = props.units.iter().map(|unit| stop(unit, &snapshot.progress, props)).collect();
    html! { <ol class="course-map">{stops}</ol> }
}

fn stop(unit: &Unit, progress: &Progress, props: &CourseMapProps) -> Html {
    let (heading, text) = (&unit.heading, &props.text);
    let (score, done) = (unit.score(progress), unit.is_done(progress));
    let standing = match score.answered {
        _ if unit.mode == Mode::Incident => String::new(),
        0 => text.questions(score.total),
        _ if score.is_complete() => text.right_first_time(score.right_first_time, score.total),
        answered => text.answered(answered, score.total),
    };
    html! {
        <li data-done={done.then_some("")}>
            <span class="stop-number" aria-hidden="true">{heading.number.to_string()}</span>
            <a class="stop-title" href={format!("{}{}", props.up, unit.path)}>{&heading.title}</a>
            <p class="stop-goal">{&heading.goal}</p>
            <p class="facts">
                if done {
                    <span class="done-mark">{text.done()}</span>
                }
                {minutes_and_level(heading, &props.heading_text)}
                <span>{standing}</span>
            </p>
        </li>
    }
}
