//! Touching each thing with the character's real scripts, to see now what would fail in play.
//!
//! The things are set out in a row in a level of their own, where each can be reached and is on.

use super::MOST_WARNINGS;
use crate::error::{Error, shorten, suggest};
use crate::load::ThingWarning;
use crate::sim::{Character, Input, Vm};
use crate::world::{
    Blueprint, Bounds, Definition, Level, Movement, Outline, Prop, ThingKind, Things, Vector,
};
use std::collections::BTreeSet;

/// The share of a second for which each approach is played.
const APPROACHES_IN_A_SECOND: u32 = 4;
/// px between the character and a thing, as an approach starts.
const GAP: f64 = 0.25;
/// From one thing of the row to the next, in their own widths.
const SPACING: f64 = 8.0;

pub(super) fn failures<'a>(
    character: &Character,
    level: &Level,
    things: &[&'a Definition],
) -> Vec<ThingWarning<'a>> {
    if character.scripts.list.is_empty() || things.is_empty() {
        return Vec::new();
    }
    let present = &level.geometry.things;
    let absent_names = |thing: &'a Definition| {
        let texts = texts_in(thing).into_iter();
        texts.filter(|(_, text)| !text.is_empty() && present.named(text).is_empty())
    };
    // Switching a name that nothing has is silent. Switching a thing without a switch is an error.
    // So a second row has such a thing for each text in a prop that names nothing.
    let names = things.iter().flat_map(|thing| absent_names(thing));
    let decoys: BTreeSet<&str> = names.map(|(_, text)| text).collect();

    let mut trial = Trial::new(character);
    let (Ok(row), Ok(row_with_decoys)) = (
        trial.row(level.tile(), things, &BTreeSet::new()),
        trial.row(level.tile(), things, &decoys),
    ) else {
        return Vec::new();
    };
    // A script that fails with nothing near is no thing's fault.
    while let Some(error) = trial.touch(&row, things.len()) {
        match error.script() {
            Some(script) if trial.character.running >> script & 1 == 1 => {
                trial.character.running &= !(1 << script);
            }
            _ => return Vec::new(),
        }
    }

    let switchable = present.switchable.iter();
    let switchable = switchable.filter_map(|&thing| present[thing].definition.name.as_deref());
    let switchable: BTreeSet<&str> = switchable.collect();
    let warning_for = |(place, &thing): (usize, &&'a Definition)| {
        if let Some(error) = trial.touch(&row, place) {
            return (!comes_of_standing_still(present, &error)).then(|| failure(thing, &error));
        }
        absent_names(thing).next()?;
        let error = trial.touch(&row_with_decoys, place)?;
        let (key, text) = absent_names(thing)
            .find(|(_, text)| error.message().contains(&format!("`{}`", shorten(text))))?;
        let message = format!(
            "the prop `{}` names `{}`, but the level has nothing of that name",
            shorten(key),
            shorten(text)
        );
        Some(ThingWarning {
            thing,
            prop: Some(key),
            warning: Error::new(message).help(suggest(text, switchable.iter().copied())),
        })
    };
    let warnings = things.iter().enumerate().filter_map(warning_for);
    warnings.take(MOST_WARNINGS).collect()
}

/// In a trial's row nothing is a character, so what the level can launch, the row can't.
fn comes_of_standing_still(things: &Things, error: &Error) -> bool {
    let characters = things.characters.iter();
    let mut names = characters.filter_map(|&thing| things[thing].definition.name.as_deref());
    names.any(|name| (error.message()).contains(&format!("`{}` has no `character`", shorten(name))))
}

fn failure<'a>(thing: &'a Definition, error: &Error) -> ThingWarning<'a> {
    let name = thing.name.as_deref().unwrap_or(thing.kind.name());
    let place = match (error.file(), error.line()) {
        (Some(file), Some(line)) => format!("{file}:{line}"),
        _ => "a script".to_owned(),
    };
    let mut warning = Error::new(format!(
        "touching `{}` makes {place} fail: {}",
        shorten(name),
        error.message()
    ));
    if let Some(help) = error.suggestion() {
        warning = warning.help(help);
    }
    ThingWarning {
        thing,
        prop: None,
        warning,
    }
}

/// Each string in a thing's props, with its key.
fn texts_in(thing: &Definition) -> Vec<(&str, &str)> {
    let mut texts = Vec::new();
    for (key, prop) in &thing.props {
        let items = match prop {
            Prop::List(items) => items,
            single => std::slice::from_ref(single),
        };
        for item in items {
            if let Prop::Text(text) = item {
                texts.push((key.as_str(), text.as_str()));
            }
        }
    }
    texts
}

struct Trial {
    character: Character,
    vm: Vm,
    /// px. Each thing is a square that the whole body fits in.
    side: f64,
}

impl Trial {
    fn new(character: &Character) -> Self {
        let [width, height] = character.size();
        Self {
            character: character.clone(),
            vm: Vm::quiet(),
            side: 2.0 * width.max(height),
        }
    }

    fn square(&self, place: usize) -> Bounds {
        let left = place as f64 * SPACING * self.side;
        Bounds::around([
            Vector::new(left, 0.0),
            Vector::new(left + self.side, self.side),
        ])
    }

    /// The things on a floor, then an empty place, and then the decoys all in one place.
    fn row(
        &self,
        tile: f64,
        things: &[&Definition],
        decoys: &BTreeSet<&str>,
    ) -> Result<Level, Error> {
        let mut row = Blueprint::default();
        let last = self.square(things.len() + 1);
        let corner = Vector::new(-SPACING * self.side, -self.side);
        let floor = Outline::rectangle(Bounds::around([corner, last.min]));
        row.add_thing(Definition::plain(ThingKind::Solid), [floor])?;
        for (place, &thing) in things.iter().enumerate() {
            let standing = Definition {
                switch: thing.switch.map(|_| true),
                movement: Movement::Still,
                ..thing.clone()
            };
            row.add_thing(standing, [Outline::rectangle(self.square(place))])?;
        }
        for name in decoys {
            row.add_zone(name, ThingKind::Trigger, last)?;
        }
        Ok(row.build(tile))
    }

    /// Drops onto what is at this place, and then walks into it. Returns a script's error.
    fn touch(&mut self, row: &Level, place: usize) -> Option<Error> {
        let Bounds { min, max } = self.square(place);
        let [width, _] = self.character.size();
        let above = [(min.x + max.x) / 2.0, max.y + GAP];
        let beside = [min.x - width / 2.0 - GAP, 0.0];
        let dropped = self.approach(&row.with_spawn(above), Input::default());
        let walking = Input::default().stick(1.0, 0.0);
        let outcome = dropped.and_then(|()| self.approach(&row.with_spawn(beside), walking));
        outcome.err()
    }

    fn approach(&mut self, level: &Level, input: Input) -> Result<(), Error> {
        let character = &self.character;
        let mut state = self.vm.spawn(character, level.at(0))?;
        for tick in 0..character.tick_rate() / APPROACHES_IN_A_SECOND {
            self.vm
                .tick(character, level.at(tick.into()), &mut state, input)?;
        }
        Ok(())
    }
}
