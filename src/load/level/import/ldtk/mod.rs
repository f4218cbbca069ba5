//! LDtk's projects. Start at `levels.rs`.

mod entities;
mod files;
mod layers;
mod levels;
