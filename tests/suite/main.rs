//! Pronk from outside: through its public API and its command.
//! It is one program, so that it links once.

mod backdrop;
mod bodies;
mod collision;
mod commands;
mod contacts;
mod counting;
mod crowds;
mod determinism;
mod docs;
mod files;
mod game;
mod import_art;
mod import_guesses;
mod import_types;
mod imports;
mod jumps;
mod layers;
mod lint;
mod memo;
mod mutation;
mod overrides;
mod pairs;
mod planner;
mod projects;
mod released;
mod reloading;
mod riding;
mod sandbox;
mod saved_games;
mod saving;
mod script_body;
mod script_drawing;
mod script_lists;
mod script_modules;
mod script_state;
mod script_world;
mod scripting;
mod standard_library;
mod states;
mod support;
mod survey;
mod tapes;
mod things;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
