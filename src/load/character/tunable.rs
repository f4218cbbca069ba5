//! One value of a character that can be tuned, and how it is changed.

use super::dial::{Dial, decimal, rounded};
use super::extends::JUMP_QUANTITIES;
use crate::character::{Ascent, Jump};
use crate::load::overriding::is_key_of_things;
use crate::load::yaml::{self, Node};
use crate::sim::Character;
use std::path::PathBuf;

/// A character's values, and the files that they belong in.
#[derive(Clone, Debug)]
pub(crate) struct Tunables {
    pub values: Vec<Tunable>,
    /// The character's own.
    pub own: TunedFile,
    /// The level's, if any value belongs in it.
    pub level: Option<TunedFile>,
}

#[derive(Clone, Debug)]
pub(crate) struct TunedFile {
    /// For one that is built in, this is where a copy would take its place.
    pub path: PathBuf,
    /// What messages call it.
    pub label: String,
    pub is_built_in: bool,
    /// It is saved to the game's own project, as a page has no disk.
    pub is_in_page: bool,
    /// What it held when the values were read.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tunable {
    /// As `--set` takes it.
    pub key: String,
    /// The map that it is in, or its script.
    pub group: String,
    /// What it is called within its group.
    pub name: String,
    pub help: String,
    /// The present value, as it is written.
    pub text: String,
    /// False for a default.
    pub is_written: bool,
    pub home: Home,
    pub control: Control,
    /// px. A thing's place is shown as a coordinate, and its key takes the offset from this one.
    pub(super) origin: Option<f64>,
    /// For an item of a list: the rest of the list, before and after it.
    pub(super) around: [String; 2],
    /// For a value that follows from others: the key that it would replace, with no value, and any
    /// that must be written beside it.
    pub(super) needs: Vec<(String, String)>,
}

/// The file that a value is saved to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Home {
    Character,
    Level,
    /// It is the place of a thing that a map puts there.
    Nowhere,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Control {
    Dial(Dial),
    Choice(Vec<Choice>),
    /// A script's text, which could be anything.
    Fixed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub word: String,
    pub help: String,
    /// Keys that it can't do without, with values to start from, and keys that it can't have, with
    /// none.
    pub(super) needs: Vec<(String, String)>,
}

impl TunedFile {
    pub fn is_on_disk(&self) -> bool {
        !self.is_built_in && !self.is_in_page
    }
}

impl Tunables {
    pub fn file_of(&self, value: &Tunable) -> &TunedFile {
        let level = self.level.as_ref().filter(|_| value.home == Home::Level);
        level.unwrap_or(&self.own)
    }

    /// What the files on disk held, by which a save is told from no change.
    pub fn saved_bytes(&self) -> Vec<Vec<u8>> {
        let files = std::iter::once(&self.own).chain(&self.level);
        let on_disk = files.filter(|file| file.is_on_disk());
        on_disk.map(|file| file.bytes.clone()).collect()
    }

    /// Brings the values that follow from others up to date, without reading any file.
    pub fn follow(&mut self, character: &Character) {
        for value in &mut self.values {
            if value.replaces().is_some()
                && let Control::Dial(dial) = &mut value.control
                && let Some(number) = implied(&value.key, &character.tuning.jump)
            {
                dial.value = number;
                value.text = dial.with_unit(number);
            }
        }
    }

    /// A slider must not jump when it is let go. So the jump's quantities keep their order, and a
    /// range changes only once its value is near an end.
    pub fn keep_places_of(&mut self, earlier: &Self) {
        let place = |value: &Tunable| earlier.values.iter().position(|old| old.is_for_same(value));
        self.values[..JUMP_QUANTITIES.len()].sort_by_key(place);
        for value in &mut self.values {
            let old = earlier.values.iter().find(|old| old.is_for_same(value));
            if let Some(Control::Dial(old)) = old.map(|old| &old.control)
                && let Control::Dial(dial) = &mut value.control
            {
                dial.keep_range_of(old);
            }
        }
    }
}

impl Choice {
    pub(super) fn new(word: &str, help: &str) -> Self {
        Self {
            word: word.to_owned(),
            help: help.to_owned(),
            needs: Vec::new(),
        }
    }
}

impl Tunable {
    /// Whether both stand for one value, at whatever time.
    pub fn is_for_same(&self, other: &Self) -> bool {
        self.key == other.key && self.name == other.name
    }

    /// For a value that follows from others, the key whose place it takes once it is changed.
    pub fn replaces(&self) -> Option<&str> {
        self.needs.first().map(|(key, _)| key.as_str())
    }

    /// Its key, with the number of an item of a list. A coordinate is not the offset that its key is.
    pub fn label(&self) -> String {
        match self.name.rsplit_once(' ') {
            _ if self.origin.is_some() => format!("{}.{}", self.group, self.name),
            Some((_, number)) if !self.around[0].is_empty() => format!("{} {number}", self.key),
            _ => self.key.clone(),
        }
    }

    pub fn is_of_a_thing(&self) -> bool {
        is_key_of_things(&self.key)
    }

    pub fn has_slider(&self) -> bool {
        matches!(self.control, Control::Dial(_))
    }

    /// Whether it is one of the four, of which any two set the jump.
    fn is_jump_quantity(&self) -> bool {
        self.key.starts_with("jump.")
            && self.group == "jump"
            && JUMP_QUANTITIES.contains(&&*self.name)
    }

    /// A place as its key takes it.
    pub(super) fn into_offset(mut self) -> Self {
        if let (Control::Dial(dial), Some(origin)) = (&mut self.control, self.origin.take()) {
            let offset = dial.value - dial.in_unit(origin);
            let reach = (dial.high - dial.low) / 2.0;
            (dial.value, dial.low, dial.high) = (offset, offset - reach, offset + reach);
        }
        self
    }

    /// A number that no list has, under a key that stands alone.
    pub fn unlisted(key: &str, dial: Dial) -> Self {
        Self {
            key: key.to_owned(),
            group: String::new(),
            name: key.to_owned(),
            help: String::new(),
            text: String::new(),
            is_written: false,
            home: Home::Nowhere,
            control: Control::Dial(dial),
            origin: None,
            around: Default::default(),
            needs: Vec::new(),
        }
    }

    /// The keys and values that make it this many px or seconds.
    pub fn changes_to(&self, resolved: f64) -> Vec<(String, String)> {
        self.changes_by_key(&(resolved - self.origin.unwrap_or(0.0)).to_string())
    }

    /// The same for it and another at once.
    pub fn changes_with(&self, resolved: f64, other: &Self, at: f64) -> Vec<(String, String)> {
        let [own, others] = [self.changes_to(resolved), other.changes_to(at)];
        let mut changes = [&own[1..], &others[1..]].concat();
        if self.is_jump_quantity() && other.is_jump_quantity() {
            // These two are the pair, whichever the file has.
            let taken_away = JUMP_QUANTITIES.map(|name| (format!("jump.{name}"), String::new()));
            changes = taken_away.into();
        }
        changes.extend([own[0].clone(), others[0].clone()]);
        changes
    }

    /// The keys and values that make it `text`.
    pub fn changes(&self, text: &str) -> Vec<(String, String)> {
        match (&self.control, self.origin) {
            (Control::Dial(dial), Some(origin)) => {
                self.changes_by_key(&decimal(dial.resolve(dial.number_of(text)) - origin))
            }
            _ => self.changes_by_key(text),
        }
    }

    fn changes_by_key(&self, text: &str) -> Vec<(String, String)> {
        let [before, after] = &self.around;
        let mut changes = vec![(self.key.clone(), format!("{before}{text}{after}"))];
        changes.extend(self.needs.iter().cloned());
        if let Control::Choice(choices) = &self.control
            && let Some(choice) = choices.iter().find(|choice| choice.word == text)
        {
            changes.extend(choice.needs.iter().cloned());
        }
        changes
    }
}

/// What a key of the jump or its hold comes to, in px and seconds, whether or not it is written.
pub(super) fn implied(key: &str, jump: &Jump) -> Option<f64> {
    let arc = jump.arc;
    let impulse = jump.short_impulse.unwrap_or(arc.impulse);
    let number = match key {
        "jump.height" => jump.height,
        "jump.duration" => arc.full().time,
        "jump.impulse" => arc.impulse,
        "jump.gravity" => arc.gravity,
        "jump.hold.min_height" => Ascent { impulse, ..arc }.tap(),
        "jump.hold.speed" => arc.release_speed.min(arc.impulse),
        "jump.hold.gravity" => arc.gravity * arc.release_scale,
        "jump.hold.impulse" => impulse,
        _ => return None,
    };
    Some(rounded(number))
}

/// A value as it is written, without quotes.
pub(super) fn plain_text(node: &Node) -> String {
    node.text()
        .map_or_else(|| yaml::inline(node), str::to_owned)
}
