//! Tiled's maps, tilesets, templates and worlds, in XML or JSON. Start at `walk.rs`.

mod data;
mod element;
mod files;
mod shapes;
mod stamp;
mod tilesets;
mod walk;
mod world;
mod xml;
