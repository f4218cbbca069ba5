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

/// What a project's own file is laid over.
const USUAL: &str = include_str!("../../../configs/controls.yaml");

const DEAD_ZONES: Range = Range::between(0.0, 0.9);

/// The keys, or the buttons, of each command.
type Bound = BTreeMap<Command, Vec<String>>;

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
    Attack,
    Grab,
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
    Panel,
    PreviousValue,
    NextValue,
    Decrease,
    Increase,
    Undo,
    Survey,
    Route,
    Grid,
    Guesses,
    ZoomOut,
    ZoomIn,
    WholeLevel,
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
    pub keyboard: Bound,
    pub gamepad: Bound,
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
        let usual = Origin::Memory("configs/controls.yaml".into());
        bindings.add(&self.open_text(usual, USUAL.to_owned())?)?;
        bindings.add(&self.open(origin)?)?;
        Ok(bindings)
    }
}

impl Bindings {
    fn add(&mut self, node: &Node) -> Loaded<()> {
        let file: ControlsFile = Loader::read(node)?;
        self.dead_zone =
            Scale::PLAIN.or("dead_zone", &file.dead_zone, DEAD_ZONES, self.dead_zone)?;
        let buttons: Vec<String> = GAMEPAD_BUTTONS.split(' ').map(String::from).collect();
        let keyboard = proper_names(file.keyboard.unwrap_or_default(), &all_keys(), "key")?;
        let gamepad = proper_names(file.gamepad.unwrap_or_default(), &buttons, "gamepad button")?;
        rebind(&mut self.keyboard, keyboard);
        rebind(&mut self.gamepad, gamepad);
        Ok(())
    }
}

fn all_keys() -> Vec<String> {
    let mut keys: Vec<String> = KEYS.split_whitespace().map(String::from).collect();
    keys.extend(('A'..='Z').chain('0'..='9').map(String::from));
    keys.extend((1..=12).map(|number| format!("F{number}")));
    keys
}

/// Spells each name as `known` does. `what` is what a message calls one of them.
fn proper_names(
    typed: BTreeMap<Command, At<Names>>,
    known: &[String],
    what: &str,
) -> Loaded<Bound> {
    let mut bound = Bound::new();
    for (command, names) in typed {
        let proper = bound.entry(command).or_default();
        for name in &names.value.0 {
            let plain = plain_name(name);
            let Some(found) = known.iter().find(|known| plain_name(known) == plain) else {
                let message = format!("there is no {what} called `{name}`");
                let help = suggest(name, known.iter().map(String::as_str));
                return Err(names.location.mistake(message, help));
            };
            proper.push(found.clone());
        }
    }
    Ok(bound)
}

/// A key that is given a new job loses its usual one.
fn rebind(bound: &mut Bound, changes: Bound) {
    let taken: Vec<&String> = changes.values().flatten().collect();
    for names in bound.values_mut() {
        names.retain(|name| !taken.contains(&name));
    }
    bound.extend(changes);
}
