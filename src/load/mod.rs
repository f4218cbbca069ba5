//! Files to validated values. The only user of `serde_yaml` and `notify`.

/// Declares the maps of a YAML file: unknown keys are refused, and a JSON Schema is derived.
/// What follows a key's `=` tells editors and the tuning panel its default.
macro_rules! file_type {
    ($($(#[$about:meta])* struct $name:ident { $($(#[$help:meta])* $key:ident: $kind:ty $(= $default:literal)?,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[cfg_attr(feature = "workbench", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        // Some keys are read from the tree by hand, and are here to be known and documented.
        #[allow(dead_code)]
        pub(in crate::load) struct $name { $(
                $(#[$help])*
                $(#[cfg_attr(feature = "workbench", schemars(extend("default" = $default)))])?
                pub $key: $kind,
            )* }
    )*};
}

/// Declares the words that a key may be set to.
macro_rules! choice_type {
    ($($(#[$about:meta])* enum $name:ident { $($(#[$help:meta])* $choice:ident,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
        #[cfg_attr(feature = "workbench", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        pub(in crate::load) enum $name { $($(#[$help])* $choice,)* }
    )*};
}

mod bot;
#[cfg(feature = "workbench")]
mod bundle;
mod character;
#[cfg(feature = "workbench")]
mod controls;
mod disk;
mod embedded;
#[cfg(feature = "workbench")]
mod kind;
mod level;
mod loader;
mod overriding;
#[cfg(feature = "workbench")]
mod packing;
mod parameters;
mod project;
#[cfg(feature = "workbench")]
mod scenario;
#[cfg(feature = "workbench")]
mod schema;
mod sprite;
#[cfg(feature = "workbench")]
mod tape;
pub(crate) mod text;
mod thing_keys;
mod values;
#[cfg(feature = "watch")]
mod watch;
mod yaml;

#[cfg(feature = "workbench")]
pub(crate) use bundle::Bundle;
#[cfg(feature = "workbench")]
pub(crate) use character::{Control, Dial, Home, Tunable, Tunables, TunedFile};
pub(crate) use character::{LoadedCharacter, check_tick_rate};
#[cfg(feature = "workbench")]
pub(crate) use controls::{Bindings, Command};
#[cfg(feature = "workbench")]
pub(crate) use embedded::embedded_files;
#[cfg(feature = "workbench")]
pub(crate) use kind::{AnyFile, Kind};
#[cfg(feature = "workbench")]
pub(crate) use level::ThingWarning;
pub(crate) use level::{LoadedCast, LoadedLevel};
pub(crate) use loader::Loader;
#[cfg(feature = "workbench")]
pub(crate) use overriding::{Override, is_key_of_things};
pub use project::Project;
#[cfg(feature = "workbench")]
pub(crate) use scenario::{
    Check, Defaults, Expected, ReachCheck, Scenario, SurveyCheck, check_shared_overrides,
};
#[cfg(feature = "workbench")]
pub(crate) use tape::{Conditions, EARLIER_RUN, Recording, Replay, Trail};
#[cfg(feature = "watch")]
pub use watch::Watcher;
#[cfg(feature = "workbench")]
pub(crate) use {character::DEFAULT_CHARACTER, values::DEFAULT_TILE};
