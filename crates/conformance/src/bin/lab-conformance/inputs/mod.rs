//! What the real libraries are asked. Everything here follows from fixed seeds.

pub mod corpus;
mod edges;
pub mod groups;
pub mod plays;
mod random;
pub mod settings;
pub mod typed;
