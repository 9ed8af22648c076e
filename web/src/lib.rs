//! The site's views.
//!
//! [`pages`] are rendered once, at build time. The parts of them that respond are `islands`: rendered
//! with the page, then hydrated by one of the [`bundles`]. Both draw with the pieces in `picture`.

mod browser;
pub mod bundles;
mod island;
pub mod islands;
mod model;
#[cfg(feature = "ssr")]
pub mod pages;
mod picture;
mod text;
mod unit;
