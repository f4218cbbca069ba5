//! A level's `shapes` and `zones`.

use super::file::{ShapeFile, ZoneFile, ZoneKindFile};
use crate::error::Error;
use crate::load::loader::Loaded;
use crate::load::values::{Length, Range, Scale, Speed, Typed};
use crate::load::yaml::{At, Location, Mistake};
use crate::world::tolerance::WORLD_LIMIT;
use crate::world::{Blueprint, Bounds, Corner, Level, Outline, Path, Solid, ZoneKind};

/// px. A curve whose radius is this near to a typed one came from it.
const SAME_RADIUS: f64 = 1e-6;

pub(super) fn add_shape(
    typed: &At<ShapeFile>,
    scale: Scale,
    blueprint: &mut Blueprint,
) -> Loaded<()> {
    let At {
        value: shape,
        location,
    } = typed;
    let outline = match (&shape.rect, &shape.polygon) {
        (Some(rect), None) => Outline::rectangle(scale.rectangle(rect)?),
        (None, Some(points)) => polygon(points, *location, scale)?,
        _ => {
            return Err(location.mistake(
                "a shape needs exactly one of `rect` and `polygon`",
                "write `{rect: [x, y, width, height]}`",
            ));
        }
    };
    let path = match (&shape.path, &shape.speed) {
        (None, None) => None,
        (Some(offsets), Some(speed)) => Some(path(offsets, speed, outline.bounds(), scale)?),
        _ => {
            return Err(location.mistake(
                "a moving shape needs both `path` and `speed`",
                "write `path: [[0, 0], [96, 0]], speed: 30`",
            ));
        }
    };
    let solid = Solid {
        outline,
        one_way: shape.one_way.unwrap_or(false),
        path,
    };
    blueprint
        .add_shape(solid)
        .map_err(|error| location.blame(error))
}

fn polygon(points: &[At<Vec<Length>>], shape: Location, scale: Scale) -> Loaded<Outline> {
    let mut corners = Vec::new();
    for typed in points {
        let (x, y, radius) = match typed.value[..] {
            [x, y] => (x, y, None),
            [x, y, radius] => (x, y, Some(radius)),
            _ => {
                return Err(typed.location.mistake(
                    "a polygon's point is [x, y] or [x, y, radius]",
                    "write decimals with a point, not a comma",
                ));
            }
        };
        corners.push(Corner {
            point: scale.point("polygon", &[x, y])?,
            radius: scale.or("radius", &radius, Range::AMOUNT, 0.0)?,
        });
    }
    Outline::polygon(&corners).map_err(|flaw| {
        let location = flaw.corner.map_or(shape, |index| points[index].location);
        location.mistake(flaw.message, flaw.help)
    })
}

/// `bounds` are those of the shape that moves.
fn path(typed: &At<Vec<[Length; 2]>>, speed: &Speed, bounds: Bounds, scale: Scale) -> Loaded<Path> {
    let mut offsets = Vec::new();
    for offset in &typed.value {
        offsets.push(scale.point("path", offset)?);
    }
    for &offset in &offsets {
        let Bounds { min, max } = bounds.shifted(offset);
        if max.x.max(max.y) > WORLD_LIMIT || min.x.min(min.y) < -WORLD_LIMIT {
            return Err(typed.location.mistake(
                "the `path` takes the shape beyond the world's range of 10^7 px",
                "shorten it",
            ));
        }
    }
    let speed = scale.value("speed", speed, Range::POSITIVE)?;
    Path::new(offsets, speed).ok_or_else(|| {
        typed.location.mistake(
            "a `path` needs at least two different offsets",
            "write `path: [[0, 0], [96, 0]]`",
        )
    })
}

pub(super) fn add_zone(
    typed: &At<ZoneFile>,
    scale: Scale,
    blueprint: &mut Blueprint,
) -> Loaded<()> {
    let At {
        value: zone,
        location,
    } = typed;
    let (kind, default_name) = match zone.kind {
        Some(ZoneKindFile::Goal) => (ZoneKind::Goal, Some("goal")),
        Some(ZoneKindFile::Hazard) => (ZoneKind::Hazard, Some("hazard")),
        Some(ZoneKindFile::Trigger) | None => (ZoneKind::Trigger, None),
    };
    let help = "write `{name: mud, rect: [x, y, width, height]}`";
    let Some(name) = zone.name.as_deref().or(default_name) else {
        return Err(location.mistake("a trigger zone needs a `name`", help));
    };
    let Some(rect) = &zone.rect else {
        return Err(location.mistake("a zone needs a `rect`", help));
    };
    blueprint
        .add_zone(name, kind, scale.rectangle(rect)?)
        .map_err(|error| location.blame(error))
}

/// A warning for a zone that is named after a kind, and has none.
pub(super) fn forgotten_kind(zone: &At<ZoneFile>) -> Option<Mistake> {
    match (zone.value.name.as_deref(), zone.value.kind) {
        (Some(name @ ("goal" | "hazard")), None) => Some(zone.location.mistake(
            format!("this zone is called `{name}`, but is only a trigger"),
            format!("add `kind: {name}`"),
        )),
        _ => None,
    }
}

/// The smallest radius of a bowl, and the warning for a body that is larger.
pub(super) fn tightest_bowl(
    level: &Level,
    shapes: &[At<ShapeFile>],
    scale: Scale,
) -> Option<(f64, Mistake)> {
    // A bowl's curvature is positive, and a hump's is negative.
    let curvatures = level.geometry.bends.iter().map(|bend| bend.curvature);
    let sharpest = curvatures.fold(0.0, f64::max);
    if sharpest == 0.0 {
        return None;
    }
    let radius = 1.0 / sharpest;
    for shape in shapes {
        for point in shape.value.polygon.iter().flatten() {
            if let [
                _,
                _,
                At {
                    value: Typed(typed),
                    ..
                },
            ] = point.value[..]
                && (typed.resolve(scale.tile) - radius).abs() < SAME_RADIUS
            {
                let message =
                    format!("a curve of radius {radius:.1} px is too tight for the body to follow");
                return Some((radius, point.location.blame(Error::new(message))));
            }
        }
    }
    None
}
