//! A level from a game's own shapes. It makes the checks that a level file gets.

use super::blueprint::Blueprint;
use super::level::Level;
use super::path::Path;
use super::shape::{Corner, Outline};
use super::thing::{Definition, Movement, Prop, ThingKind};
use super::tolerance::WORLD_LIMIT;
use super::vector::{Rect, Vector};
use crate::error::Error;

/// px. The least and the greatest size of a tile.
const TILE_SIZES: std::ops::RangeInclusive<f64> = 0.01..=1e5;

/// Puts a [`Level`] together without a file.
///
/// ```
/// use pronk::{LevelBuilder, NewThing, Rect, ThingKind};
///
/// let level = LevelBuilder::new(16.0)
///     .spawn([8.0, 0.0])
///     .thing(NewThing::rect(ThingKind::Solid, Rect::new(0.0, -16.0, 320.0, 16.0)))
///     .thing(NewThing::rect(ThingKind::Goal, Rect::new(300.0, 0.0, 16.0, 32.0)))
///     .build()?;
/// assert_eq!(level.bounds().right, 320.0);
/// # Ok::<(), pronk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LevelBuilder {
    tile: f64,
    spawn: Option<[f64; 2]>,
    things: Vec<NewThing>,
}

/// A shape or a zone for a [`LevelBuilder`]. Its values are checked when the level is built.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewThing {
    definition: Definition,
    form: Form,
    path: Option<(Vec<[f64; 2]>, f64)>,
    loops: bool,
}

#[derive(Clone, Debug)]
enum Form {
    Rect(Rect),
    Polygon(Vec<Corner>),
}

impl LevelBuilder {
    /// An empty level. `tile` is in px, for characters whose files measure in tiles.
    pub fn new(tile: f64) -> Self {
        Self {
            tile,
            spawn: None,
            things: Vec::new(),
        }
    }

    /// Where characters start: the bottom centre of the box.
    pub fn spawn(mut self, position: [f64; 2]) -> Self {
        self.spawn = Some(position);
        self
    }

    /// With one more shape or zone.
    pub fn thing(mut self, thing: NewThing) -> Self {
        self.things.push(thing);
        self
    }

    /// The level.
    ///
    /// # Errors
    /// If a level file with the same contents would be refused. The message counts things from 1.
    pub fn build(&self) -> Result<Level, Error> {
        if !TILE_SIZES.contains(&self.tile) {
            return Err(Error::new(format!(
                "a tile must be from 0.01 to 100000 px, not {}",
                self.tile
            )));
        }
        let mut blueprint = Blueprint::default();
        if let Some(spawn) = self.spawn {
            blueprint.spawn = Some(Vector::checked("the spawn", spawn)?);
        }
        for (thing, number) in self.things.iter().zip(1..) {
            thing
                .add_to(&mut blueprint)
                .map_err(|error| error.about(&format!("thing {number}")))?;
        }
        Ok(blueprint.build(self.tile))
    }
}

impl NewThing {
    /// A rectangle.
    pub fn rect(kind: ThingKind, rect: Rect) -> Self {
        Self::new(kind, Form::Rect(rect))
    }

    /// Any polygon that doesn't cross itself, in either winding.
    pub fn polygon(kind: ThingKind, points: &[[f64; 2]]) -> Self {
        let corners = points.iter().map(|&point| Corner {
            point: point.into(),
            radius: 0.0,
        });
        Self::new(kind, Form::Polygon(corners.collect()))
    }

    /// A polygon whose points are x, y and the radius that rounds that corner.
    pub fn rounded_polygon(kind: ThingKind, points: &[[f64; 3]]) -> Self {
        let corners = points.iter().map(|&[x, y, radius]| Corner {
            point: Vector::new(x, y),
            radius,
        });
        Self::new(kind, Form::Polygon(corners.collect()))
    }

    fn new(kind: ThingKind, form: Form) -> Self {
        Self {
            definition: Definition::plain(kind),
            form,
            path: None,
            loops: false,
        }
    }

    /// With a name. A trigger needs one.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.definition.name = Some(name.into());
        self
    }

    /// With a colour for drawing, as red, green, blue and alpha.
    pub fn color(mut self, color: [u8; 4]) -> Self {
        self.definition.color = Some(color);
        self
    }

    /// With a value for scripts to read.
    pub fn prop(mut self, key: impl Into<String>, value: Prop) -> Self {
        self.definition.props.insert(key.into(), value);
        self
    }

    /// With a switch, which starts on or off.
    pub fn switch(mut self, on: bool) -> Self {
        self.definition.switch = Some(on);
        self
    }

    /// With a surface that carries to the right at `speed` px/s.
    pub fn belt(mut self, speed: f64) -> Self {
        self.definition.belt = speed;
        self
    }

    /// Moved by the game, for which it needs a name.
    pub fn driven(mut self) -> Self {
        self.definition.movement = Movement::Driven;
        self
    }

    /// Moving through these offsets and back, at `speed` px/s.
    pub fn path(mut self, offsets: &[[f64; 2]], speed: f64) -> Self {
        self.path = Some((offsets.to_vec(), speed));
        self
    }

    /// As [`path`](Self::path), but going from the last offset on to the first, instead of back.
    pub fn looping_path(mut self, offsets: &[[f64; 2]], speed: f64) -> Self {
        self.loops = true;
        self.path(offsets, speed)
    }

    fn add_to(&self, blueprint: &mut Blueprint) -> Result<(), Error> {
        let mut definition = self.definition.clone();
        if let Some(path) = self.checked_path()? {
            if definition.moves() {
                return Err(Error::new("a thing can't be driven and have a path too"));
            }
            definition.movement = Movement::Path(path);
        }
        if let Some((key, _)) = definition
            .props
            .iter()
            .find(|(_, prop)| !is_valid(prop, true))
        {
            return Err(Error::new(format!(
                "the prop `{key}` is NaN, or a list within a list"
            )));
        }
        blueprint.add_thing(definition, [self.outline()?])
    }

    fn outline(&self) -> Result<Outline, Error> {
        match &self.form {
            Form::Rect(rect) => {
                Vector::checked("a corner", [rect.left, rect.bottom])?;
                Vector::checked("a corner", [rect.right, rect.top])?;
                if rect.right <= rect.left || rect.top <= rect.bottom {
                    return Err(Error::new("a rectangle's width and height must be above 0"));
                }
                Ok(Outline::rectangle((*rect).into()))
            }
            Form::Polygon(corners) => {
                for corner in corners {
                    Vector::checked("a point", corner.point.into())?;
                    if !(0.0..=WORLD_LIMIT).contains(&corner.radius) {
                        return Err(Error::new("a radius must be from 0 to 10^7"));
                    }
                }
                Outline::polygon(corners).map_err(|flaw| Error::new(flaw.message).help(flaw.help))
            }
        }
    }

    fn checked_path(&self) -> Result<Option<Path>, Error> {
        let Some((offsets, speed)) = &self.path else {
            return Ok(None);
        };
        if !(*speed > 0.0 && *speed <= WORLD_LIMIT) {
            return Err(Error::new(
                "a path's speed must be above 0, and at most 10^7",
            ));
        }
        let offsets = offsets
            .iter()
            .map(|&offset| Vector::checked("an offset", offset));
        let path = Path::new(offsets.collect::<Result<_, _>>()?, *speed, self.loops)
            .ok_or_else(|| Error::new("a path needs at least two different offsets"))?;
        Ok(Some(path))
    }
}

fn is_valid(prop: &Prop, may_be_list: bool) -> bool {
    match prop {
        Prop::Number(number) => !number.is_nan(),
        Prop::List(items) => may_be_list && items.iter().all(|item| is_valid(item, false)),
        _ => true,
    }
}
