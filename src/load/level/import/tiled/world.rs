//! A Tiled `.world` file: several maps, each at its own position.

use crate::error::{Error, shorten};
use crate::load::disk::LARGEST_FILE;
use crate::load::level::import::collector::{Collector, Job};
use crate::load::loader::{Loaded, Loader};
use crate::load::text::read_json;
use crate::world::Vector;
use regex_lite::Regex;
use serde::Deserialize;
use std::path::Path;

const MOST_MAPS: usize = 4096;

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
        collector: &mut Collector,
    ) -> Loaded<()> {
        let Job {
            origin, text, file, ..
        } = collector.job;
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
        collector.levels = maps.iter().map(|map| map.name().to_owned()).collect();
        if let Some(name) = &file.level
            && let Some(index) = collector.find_level(name)?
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

impl Pattern {
    fn matches(&self, file_names: Vec<String>) -> Result<Vec<PlacedMap>, Error> {
        let refusal = |problem: String| {
            let message = format!(
                "can't use the pattern `{}`: {problem}",
                shorten(&self.regexp)
            );
            Error::new(message)
                .help(r"write one such as `room-(\d+)-(\d+)\.tmx`, or list the `maps` one by one")
        };
        let regex = Regex::new(&self.regexp).map_err(|error| refusal(error.to_string()))?;
        // The whole match counts as a group.
        if regex.captures_len() != 3 {
            return Err(refusal("it needs two groups, for x and y".to_owned()));
        }
        let place = |file_name: String| {
            let groups = regex.captures(&file_name)?;
            // A group that is no number counts as 0.
            let [x, y] = [1, 2].map(|index| {
                groups
                    .get(index)
                    .and_then(|group| group.as_str().parse::<i32>().ok())
                    .map_or(0.0, f64::from)
            });
            Some(PlacedMap {
                x: x * self.multiplier_x.unwrap_or(1.0) + self.offset_x,
                y: y * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
                file_name,
            })
        };
        Ok(file_names.into_iter().filter_map(place).collect())
    }
}
