//! Elements made by a call. Each use of `html!` is code of its own in the wasm, and the simulator leaves little room.

use std::fmt::Display;

use yew::prelude::*;
use yew::virtual_dom::{AttributeOrProperty, Attributes, VTag};

/// An attribute whose value is empty is left out.
pub fn element(
    name: &'static str,
    keys: &'static [&'static str],
    values: &[&dyn Display],
    children: Vec<Html>,
) -> VTag {
    let value = |value: &&dyn Display| Some(value.to_string()).filter(|text| !text.is_empty());
    let values = values.iter().map(|text| value(text).map(|text| AttributeOrProperty::Attribute(text.into())));
    let mut tag = VTag::new(name);
    tag.set_attributes(Attributes::Dynamic { keys, values: values.collect() });
    if !children.is_empty() {
        tag.add_children(children);
    }
    tag
}

pub fn node(name: &'static str, keys: &'static [&'static str], values: &[&dyn Display], children: Vec<Html>) -> Html {
    element(name, keys, values, children).into()
}

pub fn tag(name: &'static str, class: &str, children: Vec<Html>) -> Html {
    node(name, &["class"], &[&class], children)
}

pub fn div(class: &str, children: Vec<Html>) -> Html {
    tag("div", class, children)
}

pub fn words(name: &'static str, class: &str, text: &str) -> Html {
    tag(name, class, vec![text.into()])
}

pub fn rect(class: &str, x: &dyn Display, y: i32, width: &dyn Display, height: i32) -> Html {
    node("rect", &["class", "x", "y", "width", "height"], &[&class, x, &y, width, &height], Vec::new())
}

pub fn label(class: &str, x: &dyn Display, y: i32, text: &str) -> Html {
    node("text", &["class", "x", "y"], &[&class, x, &y], vec![text.into()])
}

pub fn path(class: &str, outline: &str) -> Html {
    node("path", &["class", "d"], &[&class, &outline], Vec::new())
}

/// `pick` is what a click on it tells, if anything.
pub fn moved(class: &str, (x, y): (i32, i32), pick: &str, children: Vec<Html>) -> VTag {
    element("g", &["class", "transform", "data-pick"], &[&class, &format_args!("translate({x} {y})"), &pick], children)
}

/// A share of the width.
pub struct Percent(pub u32, pub u32);

impl Display for Percent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let hundredths = (u64::from(self.0) * 10_000 / u64::from(self.1.max(1))) as u32;
        write!(f, "{}.{:02}%", hundredths / 100, hundredths % 100)
    }
}

/// A drawing of `values`, each one unit wide, that stretches to fill its place.
pub fn area(class: &str, (y, height): (i32, i32), values: &[u32], top: u32) -> Html {
    const STEPS: u64 = 60;
    let (mut outline, mut level) = (format!("M0 {STEPS}"), 0);
    for (x, &value) in values.iter().enumerate() {
        let next = (u64::from(value.min(top)) * STEPS).div_ceil(top.max(1).into());
        if std::mem::replace(&mut level, next) != next {
            outline += &format!("H{x}V{}", STEPS - next);
        }
    }
    let (view, closed) = (format!("0 0 {} {STEPS}", values.len()), format!("{outline}H{}V{STEPS}", values.len()));
    node(
        "svg",
        &["y", "height", "viewBox", "preserveAspectRatio"],
        &[&y, &height, &view, &"none"],
        vec![path(class, &closed)],
    )
}
