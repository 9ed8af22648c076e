//! Each field is drawn and read in one place.

use lab_core::keys::{Client, CountError, PartitionCount, Serializer, whole_number};
use yew::prelude::*;

use super::{Form, SerializerText};
use crate::browser::input_of;
use crate::model::Model;
use crate::picture::controls::{field, refusal, select};
use crate::text::phrasebook;

/// A registry's ids are Java `int`s.
const MAX_SCHEMA_ID: u32 = i32::MAX as u32;

phrasebook!(FieldText in "field" {
    partitions(), grow_to(), optional(), client(), serializer(), schema(), unknown(value: &str), count_empty(),
    count_not_a_number(), count_too_few(), count_too_many(max: usize), out_of_range(max: u32),
});

/// `value` is `None` for an optional field left empty, and for one that has a `refusal`.
pub struct Field<T> {
    pub value: Option<T>,
    pub control: Html,
    pub refusal: Option<Html>,
}

pub struct Fields<'a> {
    pub form: &'a Model<Form>,
    pub text: &'a FieldText,
}

impl Fields<'_> {
    pub fn setter(&self, name: &str) -> Callback<String> {
        let name = name.to_owned();
        self.form.on(move |form, value| form.set(&name, value))
    }

    pub fn partitions(&self) -> Field<PartitionCount> {
        let count = self.form.get().get("partitions").parse();
        self.numeric("partitions", self.text.partitions(), None, Some(count.map_err(|error| self.word(error))))
    }

    pub fn to(&self) -> Field<PartitionCount> {
        let count = Some(self.form.get().get("to").parse()).filter(|count| *count != Err(CountError::Empty));
        let count = count.map(|count| count.map_err(|error| self.word(error)));
        self.numeric("to", self.text.grow_to(), Some(self.text.optional()), count)
    }

    /// An optional number from 0 to `max`.
    pub fn number(&self, name: &str, label: String, placeholder: Option<String>, max: u32) -> Field<u32> {
        let number = match whole_number(self.form.get().get(name)) {
            Err(CountError::Empty) => None,
            Ok(number) if number <= max.into() => Some(Ok(number as u32)),
            _ => Some(Err(self.text.out_of_range(max))),
        };
        self.numeric(name, label, placeholder, number)
    }

    /// `unchanged` labels a first option that leaves the field empty; without it, an empty field is Java.
    pub fn client(&self, name: &'static str, label: String, unchanged: Option<String>) -> Field<Client> {
        let options = Client::all().map(|client| (client.slug(), client.name(), Some(client)));
        let unchanged = unchanged.map(|label| ("", label, None));
        self.choice(name, label, unchanged.into_iter().chain(options).collect())
    }

    /// With the schema id beside it, for the serializers that take one.
    pub fn serializer(&self, text: &SerializerText) -> Field<Serializer> {
        let schema = self.number("schema", self.text.schema(), Some("1".to_owned()), MAX_SCHEMA_ID);
        let options = Serializer::all(schema.value.unwrap_or(1));
        let options = options.into_iter().map(|(slug, serializer)| (slug, text.name(serializer), Some(serializer)));
        let chosen = self.choice("serializer", self.text.serializer(), options.collect());
        if !chosen.value.is_some_and(Serializer::has_schema) {
            return chosen;
        }
        let control = html! { <>{chosen.control}{schema.control}</> };
        Field { value: chosen.value.filter(|_| schema.refusal.is_none()), control, refusal: schema.refusal }
    }

    fn choice<T: Copy>(&self, name: &'static str, label: String, options: Vec<(&str, String, Option<T>)>) -> Field<T> {
        let form = self.form.get();
        let asked = form.get(name);
        let chosen = options.iter().position(|option| asked.is_empty() || option.0.eq_ignore_ascii_case(asked));
        let refusal = chosen.is_none().then(|| refusal(name, format!("{label}: {}", self.text.unknown(asked))));
        let value = chosen.and_then(|chosen| options[chosen].2);
        let options = options.into_iter().map(|(slug, label, _)| (slug.to_owned(), label)).collect();
        Field { value, control: select(name.into(), label, options, chosen, self.setter(name)), refusal }
    }

    fn numeric<T>(
        &self,
        name: &str,
        label: String,
        placeholder: Option<String>,
        read: Option<Result<T, String>>,
    ) -> Field<T> {
        let (value, refusal) = match read.transpose() {
            Ok(value) => (value, None),
            Err(reason) => (None, Some(refusal(name, format!("{label}: {reason}")))),
        };
        let input = html! {
            <input
                type="text"
                inputmode="numeric"
                autocomplete="off"
                name={name.to_owned()}
                value={self.form.get().get(name).to_owned()}
                {placeholder}
                aria-invalid={refusal.is_some().then_some("true")}
                aria-describedby={refusal.is_some().then(|| format!("{name}-refusal"))}
                oninput={self.setter(name).reform(|event: InputEvent| input_of(&event).value())}
            />
        };
        Field { value, control: field(label, input), refusal }
    }

    fn word(&self, error: CountError) -> String {
        match error {
            CountError::Empty => self.text.count_empty(),
            CountError::NotAWholeNumber => self.text.count_not_a_number(),
            CountError::TooFew => self.text.count_too_few(),
            CountError::TooMany => self.text.count_too_many(PartitionCount::MAX as usize),
        }
    }
}
