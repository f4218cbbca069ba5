//! Tiled's maps, tilesets, templates, worlds and projects, in XML or JSON. Start at `walk.rs`.

mod data;
mod element;
mod files;
mod shapes;
mod stamp;
mod tilesets;
mod types;
mod walk;
mod world;
mod xml;
