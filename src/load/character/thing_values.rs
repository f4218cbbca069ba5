//! A thing's place and props as values that can be tuned, and its new place in the level's file.

use super::dial::{Dial, decimal, with_unit};
use super::tunable::{Control, Home, Tunable, plain_text};
use crate::error::{Error, closest, shorten, suggest};
use crate::load::loader::{Loaded, Loader};
use crate::load::thing_keys::{Part, ThingSetting, check_name, split_key};
use crate::load::values::{Length, Range, Scale};
use crate::load::yaml::{self, Node, Value};
use crate::units::{Quantity, split_number};
use crate::world::{Level, Prop};

/// The lists of a level's file whose entries have a `rect` or a `polygon`.
const LISTS: [&str; 2] = ["shapes", "zones"];

impl Loader<'_> {
    /// The value that a `things` key stands for. There is none for a prop that no such thing has.
    pub fn thing_value(
        &mut self,
        key: &str,
        level: &Level,
        level_name: &str,
    ) -> Result<Option<Tunable>, Error> {
        let Some((name, part)) = split_key(key) else {
            return Ok(None);
        };
        check_name(level, name)?;
        let file = self.located(|loader| loader.level_root(level_name))?;
        let [x, y] = place_values(name, level, file.as_ref());
        match part {
            Part::Dx => Ok(Some(x.into_offset())),
            Part::Dy => Ok(Some(y.into_offset())),
            Part::Prop(prop) => {
                let control = prop_control(name, &prop, level, file.as_ref())?;
                Ok(control.map(|control| Tunable {
                    key: key.to_owned(),
                    name: prop,
                    control,
                    origin: None,
                    ..x
                }))
            }
        }
    }
}

/// The `x` and `y` of the bottom left corner of the first thing of this name, which must be there.
pub(super) fn place_values(name: &str, level: &Level, file: Option<&Node>) -> [Tunable; 2] {
    let things = level.geometry.things.named(name);
    let corner = level.geometry.things[things[0]].bounds.min;
    let origin = level.unedited().things[things[0]].bounds.min;
    let entries = entries_named(file, name);
    let count = |entry: &&Node| entry.get("count").and_then(Node::integer).unwrap_or(1);
    let is_written = entries.iter().map(count).sum::<i64>() == things.len() as i64;
    let first = entries.first().and_then(|entry| {
        let point = || entry.get("polygon")?.items().first();
        entry.get("rect").or_else(point)
    });
    [("x", corner.x, origin.x, 0), ("y", corner.y, origin.y, 1)].map(
        |(axis, place, origin, index)| {
            let written = first.and_then(|point| point.items().get(index)?.text());
            let in_tiles = written.is_some_and(|text| text.to_lowercase().contains("tile"));
            let dial = Dial::of_place(place, in_tiles, level.tile());
            Tunable {
                key: format!("things.{name}.d{axis}"),
                group: name.to_owned(),
                name: axis.to_owned(),
                help: "Of its bottom left corner. All the things of this name move together."
                    .to_owned(),
                text: dial.with_unit(dial.value),
                is_written,
                home: if is_written {
                    Home::Level
                } else {
                    Home::Nowhere
                },
                control: Control::Dial(dial),
                origin: Some(origin),
                around: Default::default(),
                needs: Vec::new(),
            }
        },
    )
}

/// A goal or a hazard without a name is called by its kind.
fn is_named(entry: &Node, name: &str) -> bool {
    let written = entry.get("name").filter(|it| it.value != Value::Null);
    written.or(entry.get("kind")).map(plain_text).as_deref() == Some(name)
}

fn entries_named<'a>(file: Option<&'a Node>, name: &str) -> Vec<&'a Node> {
    let lists = LISTS.iter().filter_map(|list| file?.get(list));
    let entries = lists.flat_map(Node::items);
    entries.filter(|entry| is_named(entry, name)).collect()
}

fn prop_control(
    name: &str,
    key: &str,
    level: &Level,
    file: Option<&Node>,
) -> Result<Option<Control>, Error> {
    let things = &level.geometry.things;
    let named = things.named(name).iter();
    let all = named.flat_map(|&thing| &things[thing].definition.props);
    let number = match all.clone().find(|(other, _)| *other == key) {
        Some((_, Prop::Integer(whole))) => *whole as f64,
        Some((_, Prop::Number(number))) if number.is_finite() => *number,
        Some(_) => return Ok(Some(Control::Fixed)),
        None => {
            let known = all.map(|(key, _)| key.as_str());
            if closest(key, known.clone()).is_none() {
                return Ok(None);
            }
            let message = format!("`{name}` has no prop called `{}`", shorten(key));
            return Err(Error::new(message).help(suggest(key, known)));
        }
    };
    // Only the file has the unit.
    let legend = file.and_then(|file| file.get("legend"));
    let letters = legend.into_iter().flat_map(Node::entries).map(|it| &it.1);
    let mut entries = entries_named(file, name);
    entries.extend(letters.filter(|letter| is_named(letter, name)));
    let written = entries.iter().find_map(|it| it.get("props")?.get(key));
    let written = written.map_or_else(|| decimal(number), plain_text);
    let dial = Dial::new(&written, None, None, level.tile())
        .and_then(|dial| Dial::new(&dial.describe(number), None, None, level.tile()));
    Ok(Some(dial.map_or(Control::Fixed, Control::Dial)))
}

/// Moves the `rect` and `polygon` of each entry that a setting names, in the units that they have.
pub(super) fn move_entries(file: &mut Node, setting: &ThingSetting, tile: f64) -> Loaded<()> {
    let index = match setting.part {
        Part::Dx => 0,
        Part::Dy => 1,
        Part::Prop(_) => return Ok(()),
    };
    let typed: Length = Loader::read(&setting.value)?;
    let distance = Scale { tile }.value("the offset", &typed, Range::COORDINATE)?;
    let shift = |point: &mut Node| {
        if let Some(coordinate) = items_mut(Some(point)).get_mut(index)
            && let Some(value) = moved(coordinate, distance, tile)
        {
            coordinate.value = value;
        }
    };
    for list in LISTS {
        for entry in items_mut(file.get_mut(list)) {
            if distance != 0.0 && is_named(entry, &setting.name) {
                entry.get_mut("rect").into_iter().for_each(shift);
                items_mut(entry.get_mut("polygon"))
                    .iter_mut()
                    .for_each(shift);
            }
        }
    }
    Ok(())
}

fn items_mut(list: Option<&mut Node>) -> &mut [Node] {
    match list.map(|list| &mut list.value) {
        Some(Value::List(items)) => items,
        _ => &mut [],
    }
}

fn moved(coordinate: &Node, distance: f64, tile: f64) -> Option<Value> {
    let written = plain_text(coordinate).replace('\u{2212}', "-");
    let (number, unit) = split_number(&written)?;
    let size = Quantity::parse(&format!("1{unit}")).ok()?.resolve(tile);
    let text = with_unit(number + distance / size, unit);
    Some(yaml::parse("", &text, 0).ok()?.value)
}
