//! `configs/controls.yaml`: which keys and gamepad buttons do what.

use crate::error::{Error, plain_name, suggest};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::values::{Names, Range, Ratio, Scale};
use crate::load::yaml::{At, Node};
use std::collections::BTreeMap;

/// Physical keys, named after a US layout, besides the letters, the digits and F1 to F12.
const KEYS: &str = "Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown ShiftLeft ShiftRight ControlLeft \
    ControlRight AltLeft AltRight Comma Period Slash Semicolon Quote Backquote BracketLeft BracketRight Backslash Minus Equal";
const GAMEPAD_BUTTONS: &str = "South East North West DPadLeft DPadRight DPadUp DPadDown LeftTrigger LeftTrigger2 RightTrigger RightTrigger2 Select Start Mode LeftThumb RightThumb";

/// Something that a key can do.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Command {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Action,
    Special,
    Respawn,
    NextCharacter,
    NextLevel,
    Assists,
    Pause,
    Step,
    Rewind,
    SlowMotion,
    Arcs,
    Overlay,
    Graph,
    Autopilot,
    Help,
    Quit,
}

file_type! {
    /// Pronk's controls. What is not written keeps its usual binding.
    struct ControlsFile {
        /// The file format: 1.
        format: Option<u64>,
        /// For each command, a key or a list of keys.
        keyboard: Option<BTreeMap<Command, At<Names>>>,
        /// For each command, a button or a list of buttons. The left stick always steers.
        gamepad: Option<BTreeMap<Command, At<Names>>>,
        /// The share of the stick's travel that is ignored.
        dead_zone: Option<Ratio>,
    }
}

/// Each command's keys and buttons, by their proper names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bindings {
    pub keyboard: BTreeMap<Command, Vec<String>>,
    pub gamepad: BTreeMap<Command, Vec<String>>,
    pub dead_zone: f64,
}

impl Loader<'_> {
    pub fn bindings(&mut self) -> Result<Bindings, Error> {
        self.located(|loader| {
            loader.bindings_at(loader.project.find(Folder::Configs, "controls", None)?)
        })
    }

    pub(super) fn bindings_at(&mut self, origin: Origin) -> Loaded<Bindings> {
        let mut bindings = Bindings::default();
        for origin in [Origin::Memory("configs/controls.yaml".into()), origin] {
            bindings.add(&self.open(origin)?)?;
        }
        Ok(bindings)
    }
}

impl Bindings {
    fn add(&mut self, node: &Node) -> Loaded<()> {
        let file: ControlsFile = Loader::read(node)?;
        self.dead_zone = Scale { tile: 1.0 }.or(
            "dead_zone",
            &file.dead_zone,
            Range::between(0.0, 0.9),
            self.dead_zone,
        )?;
        let short = ('A'..='Z')
            .chain('0'..='9')
            .map(String::from)
            .chain((1..=12).map(|number| format!("F{number}")));
        let keys: Vec<String> = KEYS
            .split_whitespace()
            .map(String::from)
            .chain(short)
            .collect();
        let buttons: Vec<String> = GAMEPAD_BUTTONS.split(' ').map(String::from).collect();
        for (typed, bound, known, what) in [
            (file.keyboard, &mut self.keyboard, keys, "key"),
            (file.gamepad, &mut self.gamepad, buttons, "gamepad button"),
        ] {
            let mut changes = BTreeMap::new();
            for (
                command,
                At {
                    value: Names(names),
                    location,
                },
            ) in typed.unwrap_or_default()
            {
                let proper = |name: &String| {
                    let found = known
                        .iter()
                        .find(|known| plain_name(known) == plain_name(name))
                        .cloned();
                    found.ok_or_else(|| {
                        location.mistake(
                            format!("there is no {what} called `{name}`"),
                            suggest(name, known.iter().map(String::as_str)),
                        )
                    })
                };
                changes.insert(
                    command,
                    names.iter().map(proper).collect::<Loaded<Vec<_>>>()?,
                );
            }
            // A key that is given a new job loses its usual one.
            bound.values_mut().for_each(|names| {
                names.retain(|name| changes.values().flatten().all(|taken| taken != name))
            });
            bound.extend(changes);
        }
        Ok(())
    }
}
