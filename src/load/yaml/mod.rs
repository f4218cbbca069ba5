//! YAML, with the gaps in `serde_yaml` closed: limits, merges, duplicates, and a line for every
//! error.
//!
//! A file becomes a tree of [`Node`]s, and the file types are deserialised from that tree.
//! `serde_yaml` gives a line only for an error raised while it visits a value, so a node remembers
//! its number in the order of visiting, and [`line_of`] parses again and fails there.

mod deserialize;
#[cfg(feature = "workbench")]
mod edit;
mod guard;
mod node;
#[cfg(feature = "workbench")]
mod outline;
mod parse;

pub(super) use deserialize::{At, location_of};
#[cfg(feature = "workbench")]
pub(super) use edit::{edited, inline, word};
pub(super) use node::{Location, Mistake, Node, Value};
pub(super) use parse::{line_of, parse};
