//! A level's `shapes` and `zones`, and the keys that any thing has.

use super::file::{CommonKeys, ShapeFile, ZoneFile, ZoneKindFile};
use crate::error::Error;
use crate::load::loader::{Loaded, Loader};
use crate::load::parameters;
use crate::load::values::{Length, Range, Scale, Speed, Typed};
use crate::load::yaml::{At, Location, Mistake, Node, Value};
use crate::script::Parameter;
use crate::units::parse_color;
use crate::world::tolerance::MOST_CHARACTERS;
use crate::world::{
    Blueprint, Corner, Definition, Level, Movement, Outline, Path, Prop, ThingKind, Written,
    check_prop_name,
};
use std::collections::BTreeMap;

/// px. A curve whose radius is this near to a typed one came from it.
const SAME_RADIUS: f64 = 1e-6;

const COLOR_HELP: &str =
    "write `color: \"#c84\"` or `\"#cc8844\"`: without the quotes, YAML takes `#` for a comment";

pub(super) fn add_shape(node: &Node, scale: Scale, blueprint: &mut Blueprint) -> Loaded<()> {
    let shape: ShapeFile = Loader::read(node)?;
    let outline = outline("shape", &shape.rect, &shape.polygon, node.location, scale)?;
    let kind = if shape.one_way == Some(true) {
        ThingKind::OneWay
    } else {
        ThingKind::Solid
    };
    add(kind, shape.common(), outline, node, scale, blueprint)
}

fn add(
    kind: ThingKind,
    keys: CommonKeys,
    outline: Outline,
    node: &Node,
    scale: Scale,
    blueprint: &mut Blueprint,
) -> Loaded<()> {
    let definition = definition(kind, &keys, node, scale)?;
    let copies = std::iter::repeat_n((definition, outline), count(&keys, node)?);
    for (definition, outline) in copies {
        let outcome = blueprint.add_thing(definition, [outline]);
        outcome.map_err(|error| node.location.blame(error))?;
    }
    Ok(())
}

/// How many of a thing there are.
pub(super) fn count(keys: &CommonKeys, node: &Node) -> Loaded<usize> {
    let Some(count) = keys.count else {
        return Ok(1);
    };
    if character(node).is_none() || keys.switch != Some(false) {
        return Err(count.location.mistake(
            "a `count` is for things to launch, which have a `character` and `switch: off`",
            "add those, or write each thing at a place of its own",
        ));
    }
    if !(1..=MOST_CHARACTERS as u64).contains(&count.value) {
        let message = format!(
            "a `count` must be from 1 to {MOST_CHARACTERS}, not {}",
            count.value
        );
        let help = format!("a level has at most {MOST_CHARACTERS} things with a `character`");
        return Err(count.location.mistake(message, help));
    }
    Ok(count.value as usize)
}

fn character(thing: &Node) -> Option<&Node> {
    thing
        .get("character")
        .filter(|node| node.value != Value::Null)
}

impl Loader<'_> {
    pub(super) fn add_zone(
        &mut self,
        node: &Node,
        scale: Scale,
        blueprint: &mut Blueprint,
    ) -> Loaded<()> {
        let zone: ZoneFile = Self::read(node)?;
        let outline = outline("zone", &zone.rect, &zone.polygon, node.location, scale)?;
        let kind = match zone.kind {
            Some(ZoneKindFile::Goal) => ThingKind::Goal,
            Some(ZoneKindFile::Hazard) => ThingKind::Hazard,
            Some(ZoneKindFile::Trigger) | None => ThingKind::Trigger,
        };
        self.warn_of_forgotten_kind(node);
        add(kind, zone.common(), outline, node, scale, blueprint)
    }

    /// For a zone that is named after a kind, and has none.
    pub(super) fn warn_of_forgotten_kind(&mut self, node: &Node) {
        let has_kind = node
            .get("kind")
            .is_some_and(|kind| kind.value != Value::Null);
        if !has_kind && let Some(name @ ("goal" | "hazard")) = node.get("name").and_then(Node::text)
        {
            self.warn(node.location.mistake(
                format!("this zone is called `{name}`, but is only a trigger"),
                format!("add `kind: {name}`"),
            ));
        }
    }
}

/// `keys` were read from `node`.
pub(super) fn definition(
    kind: ThingKind,
    keys: &CommonKeys,
    node: &Node,
    scale: Scale,
) -> Loaded<Definition> {
    let loops = keys.loops.as_ref().filter(|loops| loops.value);
    if let Some(loops) = loops.filter(|_| keys.path.is_none()) {
        let help = "write `path: [[0, 0], [64, 0], [64, 64]], speed: 30`, or take it out";
        return Err(loops.location.mistake("`loop` needs a `path`", help));
    }
    let is_driven = keys.driven == Some(true);
    let movement = match (keys.path, keys.speed, is_driven) {
        _ if let Some(written) = character(node) => {
            check_character(written, node, is_driven)?;
            Movement::Character(Written::new(written.clone()))
        }
        (None, None, false) => Movement::Still,
        (None, None, true) => Movement::Driven,
        (Some(offsets), Some(speed), false) => {
            Movement::Path(path(offsets, speed, loops.is_some(), scale)?)
        }
        (_, _, true) => {
            let message = "a `driven` thing can't have a `path` or a `speed`";
            return Err(node
                .location
                .mistake(message, "the game moves it: keep one or the other"));
        }
        _ => {
            let message = "a thing that moves needs both `path` and `speed`";
            return Err(node
                .location
                .mistake(message, "write `path: [[0, 0], [96, 0]], speed: 30`"));
        }
    };
    Ok(Definition {
        kind,
        name: keys.name.clone(),
        color: node.get("color").map(color).transpose()?,
        props: props(node, scale)?,
        switch: keys.switch,
        belt: scale.or("belt", keys.belt, Range::COORDINATE, 0.0)?,
        movement,
    })
}

fn check_character(written: &Node, thing: &Node, is_driven: bool) -> Loaded<()> {
    let has = |key: &str| thing.get(key).is_some_and(|node| node.value != Value::Null);
    let clashes = [
        (
            has("polygon"),
            "a `polygon`",
            "a character is a box: write `rect: [x, y, width, height]`",
        ),
        (
            has("path"),
            "a `path`",
            "its scripts steer it: keep one or the other",
        ),
        (
            is_driven,
            "`driven`",
            "its scripts steer it: keep one or the other",
        ),
        (
            has("speed"),
            "a `speed`",
            "write `character: {extends: walker, run: {speed: 50}}`",
        ),
    ];
    if let Some((_, key, help)) = clashes.into_iter().find(|clash| clash.0) {
        let message = format!("a thing with a `character` can't have {key}");
        return Err(written.location.mistake(message, help));
    }
    if !written.is_map() && written.text().is_none() {
        let message = "a `character` is a name, a path, or a character's keys written in place";
        return Err(written
            .location
            .mistake(message, "write `character: crate`"));
    }
    Ok(())
}

fn color(typed: &Node) -> Loaded<[u8; 4]> {
    let text = typed.text().unwrap_or_default();
    parse_color(text.trim())
        .ok_or_else(|| typed.location.mistake("this is not a `color`", COLOR_HELP))
}

pub(super) fn props(thing: &Node, scale: Scale) -> Loaded<BTreeMap<String, Prop>> {
    let mut props = BTreeMap::new();
    for (key, node) in thing.get("props").map_or(&[][..], Node::entries) {
        props.insert(key.clone(), read_prop(key, node, scale)?);
    }
    Ok(props)
}

pub(in crate::load) fn read_prop(key: &str, node: &Node, scale: Scale) -> Loaded<Prop> {
    check_prop_name(key).map_err(|error| node.location.blame(error))?;
    let any_list = Parameter::List(Vec::new());
    let default = matches!(node.value, Value::List(_)).then_some(&any_list);
    Ok(prop(parameters::read(key, default, node)?, scale))
}

fn prop(parameter: Parameter, scale: Scale) -> Prop {
    match parameter {
        Parameter::Integer(whole) => Prop::Integer(whole),
        Parameter::Quantity(quantity) => Prop::Number(quantity.resolve(scale.tile)),
        Parameter::Boolean(flag) => Prop::Boolean(flag),
        Parameter::Text(text) => Prop::Text(text),
        Parameter::List(items) => {
            Prop::List(items.into_iter().map(|item| prop(item, scale)).collect())
        }
    }
}

fn outline(
    what: &str,
    rect: &Option<[Length; 4]>,
    points: &Option<Vec<At<Vec<Length>>>>,
    location: Location,
    scale: Scale,
) -> Loaded<Outline> {
    match (rect, points) {
        (Some(rect), None) => Ok(Outline::rectangle(scale.rectangle(rect)?)),
        (None, Some(points)) => polygon(points, location, scale),
        _ => Err(location.mistake(
            format!("a {what} needs exactly one of `rect` and `polygon`"),
            "write `rect: [x, y, width, height]`",
        )),
    }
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

fn path(typed: &At<Vec<[Length; 2]>>, speed: &Speed, loops: bool, scale: Scale) -> Loaded<Path> {
    let mut offsets = Vec::new();
    for offset in &typed.value {
        offsets.push(scale.point("path", offset)?);
    }
    let speed = scale.value("speed", speed, Range::POSITIVE)?;
    Path::new(offsets, speed, loops).ok_or_else(|| {
        typed.location.mistake(
            "a `path` needs at least two different offsets",
            "write `path: [[0, 0], [96, 0]]`",
        )
    })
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
