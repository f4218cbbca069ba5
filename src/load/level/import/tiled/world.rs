//! A Tiled `.world` file: several maps, each at its own position.

use crate::error::{Error, shorten};
use crate::load::disk::LARGEST_FILE;
use crate::load::level::import::collector::{Collector, find_level};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::Origin;
use crate::load::text::read_json;
use crate::load::yaml::At;
use crate::world::Vector;
use serde::Deserialize;
use std::path::Path;

const MOST_MAPS: usize = 4096;
/// How a pattern may write a number.
const NUMBERS: [&str; 4] = [r"(\d+)", r"(-?\d+)", "([0-9]+)", "(-?[0-9]+)"];
/// How a pattern may write any text.
const ANYTHING: &str = ".*";

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<PlacedMap>,
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PlacedMap {
    file_name: String,
    x: f64,
    y: f64,
}

/// It takes in each file beside the world whose name it matches.
/// The name's two numbers give the position.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

impl Loader<'_> {
    pub(in crate::load::level::import) fn import_tiled_world(
        &self,
        origin: &Origin,
        text: &str,
        wanted: Option<&At<String>>,
        collector: &mut Collector,
    ) -> Loaded<()> {
        let world: World = read_json(&origin.label(), text, "a Tiled world")?;
        let mut maps = world.maps;
        for pattern in &world.patterns {
            maps.extend(pattern.matches(self.project.files_beside(origin))?);
        }
        if maps.is_empty() || maps.len() > MOST_MAPS {
            let message = format!(
                "a world needs from 1 to {MOST_MAPS} maps, and this has {}",
                maps.len()
            );
            return Err(Error::new(message).help("edit it in Tiled").into());
        }
        if let Some(name) = wanted
            && let Some(index) = find_level(maps.iter().map(PlacedMap::name), name, origin)?
        {
            maps = vec![PlacedMap {
                file_name: maps.swap_remove(index).file_name,
                ..PlacedMap::default()
            }];
        }
        let types = self.tiled_types(origin);
        for map in maps {
            let file = self.project.find_path(&map.file_name, Some(origin))?;
            let text = self.text(&file, LARGEST_FILE)?;
            self.add_tiled_map(&file, &text, Vector::new(map.x, map.y), &types, collector)
                .map_err(|error| error.in_file(&file.label()))?;
        }
        collector.warnings.extend(types.into_warning());
        Ok(())
    }
}

impl PlacedMap {
    fn name(&self) -> &str {
        let stem = Path::new(&self.file_name).file_stem();
        stem.and_then(|stem| stem.to_str()).unwrap_or_default()
    }
}

/// A piece of a pattern.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Letter(char),
    AnyLetter,
    Number { may_be_negative: bool },
}

impl Pattern {
    fn matches(&self, file_names: Vec<String>) -> Result<Vec<PlacedMap>, Error> {
        let Some(pieces) = self.pieces() else {
            let message = format!("the pattern `{}` is not supported", shorten(&self.regexp));
            let help = r"write plain text and two `(\d+)`, or list the `maps` one by one";
            return Err(Error::new(message).help(help));
        };
        let mut maps = Vec::new();
        for file_name in file_names {
            // As in Tiled, it may match anywhere in the name, unless it is anchored.
            let mut starts = file_name.char_indices().map(|(start, _)| start);
            let found = starts.find_map(|start| {
                let (numbers, rest) = numbers_in(&file_name[start..], &pieces)?;
                let starts_well = start == 0 || !self.regexp.starts_with('^');
                let ends_well = rest.is_empty() || !self.regexp.ends_with('$');
                (starts_well && ends_well).then_some(numbers)
            });
            if let Some(&[x, y]) = found.as_deref() {
                maps.push(PlacedMap {
                    file_name,
                    x: x * self.multiplier_x.unwrap_or(1.0) + self.offset_x,
                    y: y * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
                });
            }
        }
        Ok(maps)
    }

    /// `None` if it uses more of regular expressions than these pieces.
    fn pieces(&self) -> Option<Vec<Piece>> {
        let text = self.regexp.trim_start_matches('^').trim_end_matches('$');
        let mut rest = text;
        if text == self.regexp {
            rest = text.trim_start_matches(ANYTHING).trim_end_matches(ANYTHING);
        }
        let mut pieces = Vec::new();
        while !rest.is_empty() {
            if let Some(number) = NUMBERS.iter().find(|number| rest.starts_with(**number)) {
                pieces.push(Piece::Number {
                    may_be_negative: number.starts_with("(-"),
                });
                rest = &rest[number.len()..];
                continue;
            }
            let mut letters = rest.chars();
            pieces.push(match letters.next()? {
                '\\' => Piece::Letter(letters.next().filter(char::is_ascii_punctuation)?),
                '.' => Piece::AnyLetter,
                special if "()[]{}*+?|^$".contains(special) => return None,
                letter => Piece::Letter(letter),
            });
            rest = letters.as_str();
        }
        let numbers = pieces
            .iter()
            .filter(|piece| matches!(piece, Piece::Number { .. }));
        (numbers.count() == 2).then_some(pieces)
    }
}

/// If `text` starts with these pieces, the numbers among them, and the rest of it.
fn numbers_in<'a>(mut text: &'a str, pieces: &[Piece]) -> Option<(Vec<f64>, &'a str)> {
    let mut numbers = Vec::new();
    for piece in pieces {
        match *piece {
            Piece::Letter(letter) => text = text.strip_prefix(letter)?,
            Piece::AnyLetter => text = text.strip_prefix(|_| true)?,
            Piece::Number { may_be_negative } => {
                let sign = usize::from(may_be_negative && text.starts_with('-'));
                let rest = text[sign..].trim_start_matches(|letter: char| letter.is_ascii_digit());
                numbers.push(text[..text.len() - rest.len()].parse().ok()?);
                text = rest;
            }
        }
    }
    Some((numbers, text))
}
