//! One question: pick a choice, get the verdict and the reasons.

use lab_core::progress::{Action, Attempt, Mode, Outcome, Progress};
use lab_core::shuffle::choice_order;
use lab_schema::{Choice, Markup, Question};
use serde::{Deserialize, Serialize};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::{RESULT_ID, move_to, next_stop};
use crate::browser::progress::{self, Snapshot, use_progress_when};
use crate::browser::{self, address};
use crate::picture::controls::button;
use crate::text::{markup, phrasebook};

const LETTERS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

phrasebook!(QuestionText in "question" {
    title(number: usize), recall(), right(), wrong(), your_answer(), right_answer(), right_answer_is(letter: &str),
    others(), reread(), try_again(), next(), to_result(),
});

#[derive(PartialEq, Properties, Serialize, Deserialize)]
pub struct QuestionProps {
    pub question: Question,
    pub mode: Mode,
    /// The ids of all the questions on the page, in order.
    pub siblings: Vec<String>,
    /// The snippet that the question is about, when that stands further up the page.
    pub recall: Option<Markup>,
    /// What each choice would have done, in their own order; none if they cannot be played.
    pub consequences: Vec<Markup>,
    pub text: QuestionText,
}

/// A choice under the letter that the shuffle gave it.
type Lettered<'a> = (&'static str, &'a Choice);

#[component]
pub fn QuestionCard(props: &QuestionProps) -> Html {
    let QuestionProps { question, mode, text, .. } = props;
    let snapshot = use_progress_when(Box::new({
        let (id, mode, siblings) = (question.id.clone(), *mode, props.siblings.clone());
        move |drawn, new| {
            let seen = |snapshot: &Snapshot| {
                let standing = snapshot.progress.standing(&id, mode);
                let is_last = standing.current.is_some() && next_stop(&siblings, &snapshot.progress, &id) == RESULT_ID;
                (snapshot.loaded, standing, is_last)
            };
            seen(drawn) != seen(new)
        }
    }));
    let standing = snapshot.progress.standing(&question.id, *mode);
    let order = choice_order(&question.id, standing.round, question.choices.len());
    let choices: Vec<Lettered> = LETTERS.into_iter().zip(order.iter().map(|&index| &question.choices[index])).collect();
    // An answer that names a choice since removed leaves the question open.
    let picked =
        standing.current.as_ref().and_then(|attempt| choices.iter().find(|(_, choice)| choice.id == attempt.answer));

    // Only an answer given on this page view is announced and scrolled to; restored ones appear quietly.
    let verdict_line = use_node_ref();
    let fresh = use_mut_ref(|| false);
    let (revealed, is_fresh) = (verdict_line.clone(), *fresh.borrow() && picked.is_some());
    use_effect_with(is_fresh, move |&is_fresh| {
        if let Some(verdict_line) = revealed.cast::<Element>().filter(|_| is_fresh) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            verdict_line.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });

    let draw = |&(letter, choice): &Lettered| {
        let attempt = attempt(&question.id, choice, *mode);
        let (fresh, shown, open) = (fresh.clone(), standing.clone(), picked.is_none());
        let onclick = Callback::from(move |_| {
            // A second click may arrive before the first has been drawn.
            if open && progress::current().progress.standing(&attempt.question, attempt.mode) == shown {
                fresh.replace(true);
                answer(attempt.clone());
            }
        });
        draw_choice(letter, choice, picked.map(|picked| picked.1), onclick, text)
    };
    let number = props.siblings.iter().take_while(|&id| *id != question.id).count() + 1;
    let prompt_id = format!("{}--prompt", question.id);
    let verdict = picked.map(|(_, choice)| if choice.correct { "correct" } else { "wrong" });
    let announces = snapshot.loaded && (picked.is_none() || is_fresh);
    html! {
        <div class="question" id={question.id.clone()} tabindex="-1" data-question={question.id.clone()} data-verdict={verdict}>
            <a class="question-number" href={format!("#{}", question.id)}>{text.title(number)}</a>
            if let Some(snippet) = &props.recall {
                <details class="recall"><summary>{text.recall()}</summary>{markup(snippet)}</details>
            }
            <div class="prompt" id={prompt_id.clone()}>{markup(&question.prompt)}</div>
            <div class="choices" role="group" aria-labelledby={prompt_id}>{choices.iter().map(draw).collect::<Vec<_>>()}</div>
            <div aria-live={if announces { "polite" } else { "off" }}>
                {picked.map(|picked| explanation(*picked, &choices, verdict_line, props))}
            </div>
            {picked.and_then(|(_, choice)| way_on(props, choice, &snapshot.progress))}
        </div>
    }
}

fn attempt(question: &str, choice: &Choice, mode: Mode) -> Attempt {
    let outcome = if choice.correct { Outcome::Correct } else { Outcome::Wrong };
    Attempt { question: question.to_owned(), answer: choice.id.clone(), outcome, mode, seed: None }
}

fn answer(attempt: Attempt) {
    if attempt.mode == Mode::Quiz {
        address::replace_fragment(attempt.question.clone());
    }
    progress::record(Action::Attempt(attempt));
}

fn draw_choice(
    letter: &'static str,
    choice: &Choice,
    picked: Option<&Choice>,
    onclick: Callback<MouseEvent>,
    text: &QuestionText,
) -> Html {
    let (class, sign, tag) = match picked.map(|picked| (picked.id == choice.id, choice.correct)) {
        Some((true, true)) => ("choice right", "✓", text.your_answer()),
        Some((true, false)) => ("choice wrong", "✗", text.your_answer()),
        Some((false, true)) => ("choice right", "✓", text.right_answer()),
        Some((false, false)) | None => ("choice", "", String::new()),
    };
    html! {
        <button type="button" {class} data-option={choice.id.clone()} aria-disabled={picked.map(|_| "true")} {onclick}>
            <span class="letter">{letter}</span>
            <span class="choice-text">{markup(&choice.text)}</span>
            <span class="choice-sign" aria-hidden="true">{sign}</span>
            <span class="visually-hidden">{tag}</span>
        </button>
    }
}

fn explanation(picked: Lettered, choices: &[Lettered], verdict_line: NodeRef, props: &QuestionProps) -> Html {
    let text = &props.text;
    let place = props.question.choices.iter().position(|choice| choice.id == picked.1.id);
    let consequence = place.and_then(|place| props.consequences.get(place)).map(markup);
    let rest = || choices.iter().filter(|other| other.0 != picked.0);
    let (class, verdict) = if picked.1.correct { ("right", text.right()) } else { ("wrong", text.wrong()) };
    let right = rest().find(|other| other.1.correct).map(|&(letter, choice)| {
        reason("right", text.right_answer_is(letter).into(), choice, NodeRef::default(), text)
    });
    let others: Vec<Html> = (rest().filter(|other| !other.1.correct))
        .map(|&(letter, choice)| {
            reason("other", html! { <>{letter}{". "}{markup(&choice.text)}</> }, choice, NodeRef::default(), text)
        })
        .collect();
    html! {
        <div class="explanation" data-explanation="">
            {reason(class, verdict.into(), picked.1, verdict_line, text)}
            {right}
            {consequence}
            if !others.is_empty() {
                <details><summary>{text.others()}</summary>{others}</details>
            }
        </div>
    }
}

fn reason(class: &str, title: Html, choice: &Choice, title_ref: NodeRef, text: &QuestionText) -> Html {
    html! {
        <div class={format!("reason {class}")}>
            <p class="reason-title" ref={title_ref}>{title}</p>
            {markup(&choice.why)}
            <p class="reread">{text.reread()}{" "}<a href={choice.see.href.clone()}>{&choice.see.section}</a></p>
        </div>
    }
}

fn way_on(props: &QuestionProps, picked: &Choice, progress: &Progress) -> Option<Html> {
    let (id, mode, text) = (props.question.id.clone(), props.mode, &props.text);
    if mode == Mode::Quiz {
        let siblings = props.siblings.clone();
        let label = if next_stop(&siblings, progress, &id) == RESULT_ID { text.to_result() } else { text.next() };
        let go_on = Callback::from(move |_| move_to(&next_stop(&siblings, &progress::current().progress, &id)));
        return Some(button(label, go_on));
    }
    let reopen = Callback::from(move |_| {
        progress::record(Action::Reopen { mode, questions: vec![id.clone()] });
        browser::go_to(&id);
    });
    (!picked.correct).then(|| button(text.try_again(), reopen))
}
