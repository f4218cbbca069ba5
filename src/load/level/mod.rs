//! From a level file to a level.

pub(super) mod file;
mod import;
mod map;

use crate::ai::Waypoints;
use crate::error::{Error, suggest};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin, Project};
use crate::load::values::{Range, Scale};
use crate::load::yaml::{At, Location, Mistake, Node, Value};
use crate::sim::Character;
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Corner, Level, Outline, Path, Solid, Vector, ZoneKind};
use file::{ImportFile, LevelFile, ShapeFile, ZoneFile, ZoneKindFile};

/// All that a level file describes.
#[derive(Clone, Debug)]
pub(crate) struct LoadedLevel {
    pub name: String,
    pub level: Level,
    /// The character that it is made for.
    pub(super) character: Option<Reference>,
    pub signs: Vec<(Vector, String)>,
    pub waypoints: Waypoints,
    /// Each with its own spawn, if it has one.
    pub(super) bots: Vec<(Reference, Option<Vector>)>,
    /// What an import took and ignored.
    pub report: Vec<String>,
    /// The smallest radius of a bowl, and the warning for a body that is larger.
    tightest_bowl: Option<(f64, Error)>,
}

/// A file that a level names. It is loaded later, when the tick rate is known.
#[derive(Clone, Debug)]
pub(super) struct Reference(pub Origin, pub String);

impl LoadedLevel {
    /// The name or path that loads the character that the level is made for.
    pub fn intended_character(&self) -> Option<&str> {
        self.character
            .as_ref()
            .map(|Reference(_, name)| name.as_str())
    }

    /// A warning if a curve is too tight for this character to ride.
    pub fn curve_warning(&self, character: &Character) -> Option<Error> {
        let (radius, warning) = self.tightest_bowl.as_ref()?;
        let [width, height] = character.size();
        let side = width.max(height);
        (*radius < side).then(|| {
            warning.clone().help(format!(
                "a body of {width} x {height} px needs a radius of at least {side} px"
            ))
        })
    }
}

impl Project {
    /// Loads a YAML level, or a Tiled or LDtk file.
    ///
    /// # Errors
    /// If a file is missing or has a mistake in it.
    pub fn level(&self, name: &str) -> Result<Level, Error> {
        Ok(Loader::new(self).level(name)?.level)
    }
}

impl Loader<'_> {
    pub fn level(&mut self, name: &str) -> Result<LoadedLevel, Error> {
        self.located(|loader| loader.level_at(loader.project.find(Folder::Levels, name, None)?))
    }

    pub(super) fn level_at(&mut self, origin: Origin) -> Loaded<LoadedLevel> {
        if matches!(origin.extension().as_str(), "tmx" | "tmj" | "json" | "ldtk") {
            let mut blueprint = Blueprint::default();
            let report = self.import(&origin, &ImportFile::default(), &mut blueprint)?;
            let level = Level {
                spawn_error: Level::no_room_at_spawn().in_file(&origin.label()),
                ..blueprint.build(16.0)
            };
            let signs = Vec::new();
            let waypoints = Waypoints::default();
            let bots = Vec::new();
            return Ok(LoadedLevel {
                name: origin.stem(),
                level,
                character: None,
                signs,
                waypoints,
                bots,
                report,
                tightest_bowl: None,
            });
        }
        let name = origin.stem();
        let node = self.open(origin)?;
        self.level_from(name, &node)
    }

    pub(super) fn level_from(&mut self, name: String, node: &Node) -> Loaded<LoadedLevel> {
        let is_folded = |map: &Node| {
            self.documents[map.place.document as usize]
                .text
                .lines()
                .any(|line| line.trim_start().starts_with("map: >"))
        };
        if let Some(map) = node.get("map")
            && (map.value == Value::Null || is_folded(map))
        {
            return Err(map.place.mistake(
                "a `map` needs a `|` before its rows",
                "write `map: |`: without it, YAML joins the rows or takes `#` for a comment",
            ));
        }
        let file: LevelFile = Self::read(node)?;
        let scale = Scale {
            tile: Scale { tile: 16.0 }.or("tile", &file.tile, Range::between(0.01, 1e5), 16.0)?,
        };
        let mut blueprint = Blueprint::default();
        let mut report = Vec::new();
        let mut spawn_error = Level::no_room_at_spawn().in_file(&self.origin(node.place).label());
        if let Some(At { value: import, .. }) = &file.import {
            let found = self
                .project
                .find_path(&import.file.value, Some(self.origin(import.file.place)));
            report = self.import(
                &found.map_err(|error| import.file.place.blame(error))?,
                import,
                &mut blueprint,
            )?;
        }
        let mut spawn_row = None;
        if let Some(map) = &file.map {
            spawn_row = map::read(&map.value, scale.tile, &mut blueprint)
                .map_err(|(row, error)| self.in_map(map, row, error))?;
            self.warn_of_lost_row(map);
            spawn_error = spawn_row.map_or(spawn_error, |row| {
                self.in_map(map, row, Level::no_room_at_spawn())
            });
        }
        if let Some(spawn) = &file.spawn {
            if spawn_row.is_some() {
                self.warn(spawn.place.mistake(
                    "the level has both a `spawn` and a `P` in its map, and `spawn` wins",
                    "keep one of them",
                ));
            }
            blueprint.spawn = Some(scale.point("spawn", &spawn.value)?);
            spawn_error = self.locate(spawn.place.blame(Level::no_room_at_spawn()));
        }
        let shapes = file.shapes.as_deref().unwrap_or_default();
        for shape in shapes {
            blueprint
                .add_shape(resolve_shape(shape, scale)?)
                .map_err(|error| shape.place.blame(error))?;
        }
        for zone in file.zones.iter().flatten() {
            add_zone(zone, scale, &mut blueprint)?;
            if let (Some(name @ ("goal" | "hazard")), None) =
                (zone.value.name.as_deref(), zone.value.kind)
            {
                self.warn(zone.place.mistake(
                    format!("this zone is called `{name}`, but is only a trigger"),
                    format!("add `kind: {name}`"),
                ));
            }
        }
        let level = Level {
            spawn_error,
            ..blueprint.build(scale.tile)
        };

        let signs = file
            .signs
            .iter()
            .flatten()
            .map(|sign| Ok((scale.point("at", &sign.at)?, sign.text.clone())));
        let bots = file.bots.iter().flatten().map(|placed| {
            Ok((
                self.reference(Folder::Bots, &placed.bot)?,
                placed
                    .spawn
                    .map(|spawn| scale.point("spawn", &spawn))
                    .transpose()?,
            ))
        });
        Ok(LoadedLevel {
            name,
            character: file
                .character
                .as_ref()
                .map(|name| self.reference(Folder::Characters, name))
                .transpose()?,
            signs: signs.collect::<Loaded<_>>()?,
            waypoints: resolve_waypoints(&file, scale)?,
            bots: bots.collect::<Loaded<_>>()?,
            report,
            tightest_bowl: tightest_bowl(&level, shapes, scale)
                .map(|(radius, mistake)| (radius, self.locate(mistake))),
            level,
        })
    }

    fn reference(&self, folder: Folder, name: &At<String>) -> Loaded<Reference> {
        let origin = self
            .project
            .find(folder, &name.value, Some(self.origin(name.place)))
            .map_err(|error| name.place.blame(error))?;
        let is_path = std::path::Path::new(&name.value).extension().is_some();
        Ok(Reference(
            origin.clone(),
            if is_path {
                origin.label()
            } else {
                name.value.clone()
            },
        ))
    }

    fn warn_of_lost_row(&mut self, map: &At<String>) {
        let document = &self.documents[map.place.document as usize];
        if let Some(line) = map::lost_row(&document.text, self.line(map.place), &map.value) {
            let warning = Error::new("this row is not in the map: YAML takes it for a comment, or joins it to another")
                .help("write `map: |`, indent every row alike, and begin rows with `.` rather than spaces")
                .at(&document.origin.label(), &document.text, line);
            self.warn(warning.into());
        }
    }

    /// Gives an error the line of a map's row, if the map is written as a block.
    fn in_map(&self, map: &At<String>, row: usize, error: Error) -> Error {
        let document = &self.documents[map.place.document as usize];
        let key_line = self.line(map.place);
        let wanted = map.value.lines().nth(row).unwrap_or_default().trim();
        let is_block = document
            .text
            .lines()
            .nth(key_line + row)
            .is_some_and(|line| line.trim() == wanted);
        error.at(
            &document.origin.label(),
            &document.text,
            if is_block {
                key_line + 1 + row
            } else {
                key_line
            },
        )
    }
}

fn resolve_shape(
    At {
        value: shape,
        place,
    }: &At<ShapeFile>,
    scale: Scale,
) -> Loaded<Solid> {
    let outline = match (&shape.rect, &shape.polygon) {
        (Some(rect), None) => Outline::rectangle(scale.rectangle(rect)?),
        (None, Some(points)) => {
            let corners = points.iter().map(|point| match point.value[..] {
                [x, y] => Ok(Corner {
                    point: scale.point("polygon", &[x, y])?,
                    radius: 0.0,
                }),
                [x, y, radius] => Ok(Corner {
                    point: scale.point("polygon", &[x, y])?,
                    radius: scale.value("radius", &radius, Range::AMOUNT)?,
                }),
                _ => Err(point.place.mistake(
                    "a polygon's point is [x, y] or [x, y, radius]",
                    "write decimals with a point, not a comma",
                )),
            });
            let blame = |corner: Option<usize>| corner.map_or(*place, |index| points[index].place);
            Outline::polygon(&corners.collect::<Loaded<Vec<_>>>()?)
                .map_err(|flaw| blame(flaw.corner).mistake(flaw.message, flaw.help))?
        }
        _ => {
            return Err(place.mistake(
                "a shape needs exactly one of `rect` and `polygon`",
                "write `{rect: [x, y, width, height]}`",
            ));
        }
    };
    let path = match (&shape.path, &shape.speed) {
        (None, None) => None,
        (Some(path), Some(speed)) => {
            let offsets = path
                .value
                .iter()
                .map(|offset| scale.point("path", offset))
                .collect::<Loaded<Vec<_>>>()?;
            let reach = |offset: &Vector| outline.bounds().shifted(*offset);
            if offsets.iter().map(reach).any(|bounds| {
                bounds
                    .max
                    .x
                    .max(bounds.max.y)
                    .max(-bounds.min.x)
                    .max(-bounds.min.y)
                    > WORLD_LIMIT
            }) {
                return Err(path.place.mistake(
                    "the `path` takes the shape beyond the world's range of 10^7 px",
                    "shorten it",
                ));
            }
            let nowhere = || {
                path.place.mistake(
                    "a `path` needs at least two different offsets",
                    "write `path: [[0, 0], [96, 0]]`",
                )
            };
            Some(
                Path::new(offsets, scale.value("speed", speed, Range::POSITIVE)?)
                    .ok_or_else(nowhere)?,
            )
        }
        _ => {
            return Err(place.mistake(
                "a moving shape needs both `path` and `speed`",
                "write `path: [[0, 0], [96, 0]], speed: 30`",
            ));
        }
    };
    Ok(Solid {
        outline,
        one_way: shape.one_way.unwrap_or(false),
        path,
    })
}

fn add_zone(
    At { value: zone, place }: &At<ZoneFile>,
    scale: Scale,
    blueprint: &mut Blueprint,
) -> Loaded<()> {
    let (kind, default_name) = match zone.kind {
        Some(ZoneKindFile::Goal) => (ZoneKind::Goal, Some("goal")),
        Some(ZoneKindFile::Hazard) => (ZoneKind::Hazard, Some("hazard")),
        Some(ZoneKindFile::Trigger) | None => (ZoneKind::Trigger, None),
    };
    let help = "write `{name: mud, rect: [x, y, width, height]}`";
    let name = zone
        .name
        .as_deref()
        .or(default_name)
        .ok_or_else(|| place.mistake("a trigger zone needs a `name`", help))?;
    let area = scale.rectangle(
        zone.rect
            .as_ref()
            .ok_or_else(|| place.mistake("a zone needs a `rect`", help))?,
    )?;
    blueprint
        .add_zone(name, kind, area)
        .map_err(|error| place.blame(error))
}

fn resolve_waypoints(file: &LevelFile, scale: Scale) -> Loaded<Waypoints> {
    let mut waypoints = Waypoints::default();
    for (name, point) in file.waypoints.iter().flatten() {
        waypoints
            .points
            .push((name.clone(), scale.point(name, point)?));
    }
    for link in file.links.iter().flatten() {
        let find = |name: &At<String>| {
            let help = || {
                suggest(
                    &name.value,
                    waypoints.points.iter().map(|(name, _)| name.as_str()),
                )
            };
            waypoints.find(&name.value).ok_or_else(|| {
                name.place.mistake(
                    format!("there is no waypoint called `{}`", name.value),
                    help(),
                )
            })
        };
        let from = find(&link.from)?;
        let to = find(&link.to)?;
        waypoints.links.push((from, to));
        if link.one_way != Some(true) {
            waypoints.links.push((to, from));
        }
    }
    Ok(waypoints)
}

fn tightest_bowl(level: &Level, shapes: &[At<ShapeFile>], scale: Scale) -> Option<(f64, Mistake)> {
    let radius = 1.0
        / level
            .geometry
            .bends
            .iter()
            .map(|bend| bend.curvature)
            .filter(|&curvature| curvature > 0.0)
            .reduce(f64::max)?;
    let mut points = shapes
        .iter()
        .filter_map(|shape| shape.value.polygon.as_ref())
        .flatten();
    let has_it = |point: &&At<Vec<crate::load::values::Length>>| {
        point
            .value
            .get(2)
            .is_some_and(|typed| (typed.value.0.resolve(scale.tile) - radius).abs() < 1e-6)
    };
    let place: Location = points.find(has_it)?.place;
    Some((
        radius,
        place.blame(Error::new(format!(
            "a curve of radius {radius:.1} px is too tight for the body to follow"
        ))),
    ))
}
