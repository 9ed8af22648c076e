//! The playground's runs as the fragment of its address.

use js_sys::Array;
use lab_core::lab::{LinkError, read_link, write_link};
use lab_core::sim::Problem;
use lab_schema::run::Preset;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::UrlSearchParams;

use super::session::{Recipe, Variant};

pub const MOST_VARIANTS: usize = 4;
const MOST_TURNS: usize = 500;

pub enum Refusal {
    Link(LinkError),
    UnknownPreset,
    Scenario(Problem),
}

/// No variants for a fragment that names no run.
pub fn read(fragment: &str, presets: &[Preset]) -> Result<Vec<Variant>, Refusal> {
    let mut recipes: Vec<Recipe> = Vec::new();
    for (count, entry) in Array::from(&UrlSearchParams::new_with_str(fragment).unwrap_throw()).iter().enumerate() {
        let [name, value] = [0, 1].map(|part| entry.unchecked_ref::<Array>().get(part).as_string().unwrap_or_default());
        match name.as_str() {
            "preset" => {
                let place = presets.iter().position(|preset| preset.slug == value).ok_or(Refusal::UnknownPreset)?;
                recipes.push(Recipe::new(presets[place].showing.scenario.clone(), Some(place)));
            }
            "s" => recipes.push(Recipe::new(read_link(&value).map_err(Refusal::Link)?, None)),
            "set" => {
                let (recipe, (knob, value)) =
                    recipes.last_mut().zip(value.split_once('=')).ok_or(Refusal::Link(LinkError::Damaged))?;
                recipe.turn(knob, value).map_err(Refusal::Scenario)?;
            }
            _ => {}
        }
        if recipes.len() > MOST_VARIANTS || count > MOST_TURNS {
            return Err(Refusal::Link(LinkError::TooLong));
        }
    }
    recipes.into_iter().map(|recipe| Variant::new(recipe).map_err(Refusal::Scenario)).collect()
}

pub fn write(variants: &[Variant], presets: &[Preset]) -> String {
    let parameters = UrlSearchParams::new().unwrap_throw();
    for Variant { recipe, .. } in variants {
        match recipe.preset.filter(|_| recipe.turned.len() < MOST_TURNS / (2 * MOST_VARIANTS)) {
            Some(preset) => {
                parameters.append("preset", &presets[preset].slug);
                recipe.turned.iter().for_each(|line| parameters.append("set", line));
            }
            None => parameters.append("s", &write_link(&recipe.scenario)),
        }
    }
    parameters.to_string().into()
}
