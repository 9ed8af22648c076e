//! What the real libraries are asked. Everything here follows from fixed seeds.

pub mod corpus;
mod edges;
pub mod groups;
mod random;
pub mod typed;
