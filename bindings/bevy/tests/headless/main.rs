//! The plug-in in a real Bevy app, without a window.

mod drawing;
mod playing;
#[cfg(feature = "watch")]
mod reloading;
mod roster;
mod support;
