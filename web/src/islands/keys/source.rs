//! Where the keys come from: typed, pasted, a file, or made up. Only the last kind goes into the address.

use gloo::file::{Blob, File};
use lab_core::census::{Choices, MAX_BYTES, Sample};
use lab_worker::Input;
use wasm_bindgen::JsCast;
use web_sys::ClipboardEvent;
use yew::prelude::*;

use crate::browser::input_of;
use crate::islands::tool::Form;
use crate::model::Model;
use crate::picture::controls::{control_row, field, file_button, pass_some, refusal, select, toggle};
use crate::text::phrasebook;

/// A browser takes seconds to lay out much more than this in a text box, so a longer paste goes around it.
const LONGEST_SHOWN_PASTE: usize = 100_000;
const SAMPLE_SIZES: [u32; 4] = [100, 10_000, 100_000, 1_000_000];
const USUAL_SAMPLE_SIZE: usize = 1;

phrasebook!(SourceText in "source" {
    label(), placeholder(), choose(), limit(megabytes: u64), pasted(), too_large(name: &str, megabytes: u64), samples(),
    sequential(), uuids(), regions(), skewed(), size(), count(n: usize),
});

#[derive(Default)]
pub struct Source {
    /// What is in the text box, whether or not it is the input.
    typed: AttrValue,
    own: Option<Own>,
    /// How many times `own` has been replaced.
    number: u32,
    pub choices: Choices,
}

pub struct Own {
    blob: Blob,
    origin: Origin,
}

enum Origin {
    TextBox,
    Clipboard,
    File(String),
}

impl Source {
    pub fn input(&self, form: &Form) -> Option<Input> {
        let own = || {
            let own = self.own.as_ref().filter(|own| own.blob.size() <= MAX_BYTES)?;
            let name = if let Origin::File(name) = &own.origin { name.clone() } else { String::new() };
            Some(Input::Blob { number: self.number, name })
        };
        let sample = Sample::ALL.into_iter().find(|(slug, _)| *slug == form.get("sample"));
        sample.map(|(_, sample)| Input::Sample(sample, SAMPLE_SIZES[sample_size(form)])).or_else(own)
    }

    fn text_box(&self) -> Option<Own> {
        (!self.typed.is_empty()).then(|| Own { blob: Blob::new(self.typed.as_str()), origin: Origin::TextBox })
    }

    pub fn blob(&self) -> Option<web_sys::Blob> {
        self.own.as_ref().map(|own| own.blob.clone().into())
    }
}

/// Text in the box stays there when another source is picked, so that it is never lost.
pub fn replace(source: &Model<Source>, form: &Model<Form>, own: Option<Own>) {
    source.update(|source| {
        let is_edit = [&source.own, &own].iter().all(|own| matches!(own, Some(Own { origin: Origin::TextBox, .. })));
        if !is_edit {
            source.choices = Choices::default();
        }
        (source.own, source.number) = (own, source.number + 1);
    });
    if !form.get().get("sample").is_empty() {
        form.update(|form| form.set("sample", String::new()));
    }
}

pub fn controls(source: &Model<Source>, form: &Model<Form>, text: &SourceText) -> Html {
    let take = {
        let (source, form) = (source.clone(), form.clone());
        Callback::from(move |own| replace(&source, &form, own))
    };
    let on_file = take.reform(|file: File| Some(Own { origin: Origin::File(file.name()), blob: Blob::clone(&file) }));
    let ondrop = pass_some(on_file.clone(), |event: DragEvent| {
        let file = event.data_transfer()?.files()?.get(0)?;
        event.prevent_default();
        Some(File::from(file))
    });
    let onpaste = pass_some(take.clone(), |event: Event| {
        let pasted = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?.get_data("text/plain").ok()?;
        (pasted.len() > LONGEST_SHOWN_PASTE).then(|| {
            event.prevent_default();
            Some(Own { blob: Blob::new(pasted.as_str()), origin: Origin::Clipboard })
        })
    });
    let typist = source.clone();
    let oninput = take.reform(move |event: InputEvent| {
        typist.update(|source| source.typed = input_of(&event).value().into());
        typist.get().text_box()
    });

    let state = source.get();
    let is_sample = !form.get().get("sample").is_empty();
    let name = match state.own.as_ref().filter(|_| !is_sample).map(|own| &own.origin) {
        Some(Origin::File(name)) => Some(name.clone()),
        Some(Origin::Clipboard) => Some(text.pasted()),
        Some(Origin::TextBox) | None => None,
    };
    let megabytes = MAX_BYTES / 1_000_000;
    let is_too_large = !is_sample && state.own.as_ref().is_some_and(|own| own.blob.size() > MAX_BYTES);
    let text_box = html! {
        <textarea
            value={state.typed.clone()}
            class={if is_sample || name.is_some() { "unused" } else { "" }}
            rows="5"
            wrap="off"
            placeholder={text.placeholder()}
            autocomplete="off"
            autocorrect="off"
            autocapitalize="off"
            spellcheck="false"
            {oninput}
            {onpaste}
        />
    };
    html! {
        <div class="source" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            {field(text.label(), text_box)}
            <div class="controls">
                {file_button(text.choose(), None, on_file)}
                <span class={if name.is_some() { "file-name" } else { "remark" }}>{name.clone().unwrap_or_else(|| text.limit(megabytes))}</span>
            </div>
            {is_too_large.then(|| refusal("file", text.too_large(&name.unwrap_or_default(), megabytes)))}
            {samples(source, form, text)}
        </div>
    }
}

fn samples(source: &Model<Source>, form: &Model<Form>, text: &SourceText) -> Html {
    let chosen = form.get().get("sample").to_owned();
    let labels = [text.sequential(), text.uuids(), text.regions(), text.skewed()];
    let button = |((slug, _), label): ((&'static str, Sample), String)| {
        let (source, form, is_chosen) = (source.clone(), form.clone(), slug == chosen);
        let onclick = Callback::from(move |_| {
            // Pressed again, it goes back to the text box.
            let own = source.get().text_box().filter(|_| is_chosen);
            replace(&source, &form, own);
            form.update(|form| form.set("sample", if is_chosen { "" } else { slug }.to_owned()));
        });
        toggle(label, is_chosen, onclick)
    };
    let sizes = SAMPLE_SIZES.map(|size| (size.to_string(), text.count(size as usize)));
    let on_size = form.on(|form, size| form.set("records", size));
    html! {
        <>
            {control_row(text.samples(), Sample::ALL.into_iter().zip(labels).map(button).collect())}
            {(!chosen.is_empty()).then(|| select("records".into(), text.size(), sizes.into(), Some(sample_size(&form.get())), on_size))}
        </>
    }
}

fn sample_size(form: &Form) -> usize {
    SAMPLE_SIZES.iter().position(|size| size.to_string() == form.get("records")).unwrap_or(USUAL_SAMPLE_SIZE)
}
