//! What a game sees of a level: its shapes and zones, as they are now.

use super::scene::Scene;
use super::shape::Outline;
use super::thing::{Definition, Movement, Prop, ThingKind};
use super::vector::{Bounds, Rect};

/// A shape or a zone, as it is at one tick.
///
/// Cells of a map are joined into rectangles, and each of those comes by itself.
#[derive(Clone, Copy)]
pub struct Thing<'a> {
    scene: Scene<'a>,
    thing: u32,
    /// At no offset. Without an outline, it fills its bounds.
    bounds: Bounds,
    outline: Option<&'a Outline>,
}

impl std::fmt::Debug for Thing<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{:?} {:?} at {:?}",
            self.kind(),
            self.name(),
            self.bounds()
        )
    }
}

impl<'a> Thing<'a> {
    /// What it does to a character.
    pub fn kind(&self) -> ThingKind {
        self.definition().kind
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.definition().name.as_deref()
    }

    /// A number that stays the same until the level is reloaded.
    /// The rectangles of one thing share it.
    pub fn id(&self) -> u32 {
        self.thing
    }

    /// Its `color` as red, green, blue and alpha, if it has one.
    pub fn color(&self) -> Option<[u8; 4]> {
        self.definition().color
    }

    /// One of its `props`.
    pub fn prop(&self, key: &str) -> Option<&'a Prop> {
        self.definition().props.get(key)
    }

    /// All its `props`, sorted by key.
    pub fn props(&self) -> impl Iterator<Item = (&'a str, &'a Prop)> + use<'a> {
        self.definition()
            .props
            .iter()
            .map(|(key, prop)| (key.as_str(), prop))
    }

    /// The speed at which its surface carries to the right, in px/s.
    pub fn belt(&self) -> f64 {
        self.definition().belt
    }

    /// Whether it has a `switch`.
    pub fn is_switchable(&self) -> bool {
        self.definition().switch.is_some()
    }

    /// False while it is switched off, when it stops nothing and touches nothing.
    pub fn is_on(&self) -> bool {
        self.scene.is_on(self.thing)
    }

    /// The ticks until a timed change turns it on or off, if one will.
    pub fn ticks_until_switch(&self) -> Option<u32> {
        self.scene
            .switches
            .ticks_until_change(&self.scene.geometry.things, self.thing)
    }

    /// Whether the game moves it.
    pub fn is_driven(&self) -> bool {
        self.definition().movement == Movement::Driven
    }

    /// Whether it has a `character`, whose tick moves it.
    pub fn is_character(&self) -> bool {
        self.definition().is_character()
    }

    /// The smallest rectangle round it.
    pub fn bounds(&self) -> Rect {
        self.bounds.shifted(self.offset().into()).into()
    }

    /// Its corners, clockwise. A rounded corner is many.
    pub fn outline(&self) -> impl Iterator<Item = [f64; 2]> + use<'a> {
        let offset = self.scene.thing_offset(self.thing, 0.0);
        let points = self
            .outline
            .into_iter()
            .flat_map(|outline| outline.points.iter().copied());
        let corners = self.outline.is_none().then(|| self.bounds.corners());
        points
            .chain(corners.into_iter().flatten())
            .map(move |point| (point + offset).into())
    }

    /// How far it has moved from where its file puts it.
    pub fn offset(&self) -> [f64; 2] {
        self.scene.thing_offset(self.thing, 0.0).into()
    }

    /// In px/s, during the coming tick.
    pub fn velocity(&self) -> [f64; 2] {
        match self.scene.place_of(self.thing) {
            Some(place) if !place.is_character => {
                (place.target - place.offsets[0]) * self.scene.rate
            }
            _ => self.scene.thing_velocity(self.thing),
        }
        .into()
    }

    /// The offsets that it moves through and back. A loop ends with its first offset again. It is
    /// empty for a thing without a path.
    pub fn path(&self) -> impl Iterator<Item = [f64; 2]> + use<'a> {
        let path = self.scene.geometry.things[self.thing].path();
        path.into_iter()
            .flat_map(|path| &path.offsets)
            .map(|&offset| offset.into())
    }

    fn definition(&self) -> &'a Definition {
        &self.scene.geometry.things[self.thing].definition
    }
}

impl<'a> Scene<'a> {
    /// The things that may show within `area`, or all of them: zones first, then shapes.
    pub fn things(self, area: Option<Rect>) -> impl Iterator<Item = Thing<'a>> {
        let geometry = self.geometry;
        let area = area.map(Bounds::from);
        let mut areas = geometry
            .zones
            .grid
            .list_or_all(area, geometry.zones.areas.len());
        let fixed = geometry
            .shape_grid
            .list_or_all(area, geometry.fixed_shape_count());
        let mut platforms = geometry
            .platform_grid
            .list_or_all(area, geometry.platforms.len());
        if let Some(area) = area {
            let places = self.surroundings.places().iter();
            for place in places.filter(|place| place.reach.meets(area)) {
                let record = &geometry.things[place.thing];
                areas.extend(record.areas.clone().map(|index| index as u32));
                platforms.extend(record.platform);
            }
            areas.sort_unstable();
            platforms.sort_unstable();
        }
        let zones = areas.into_iter().map(move |index| {
            let area = &geometry.zones.areas[index as usize];
            Thing {
                scene: self,
                thing: area.thing,
                bounds: area.bounds,
                outline: area.polygon.as_deref(),
            }
        });
        let fixed = fixed.into_iter().map(|index| index as usize);
        let others = platforms
            .into_iter()
            .flat_map(|index| geometry.platforms[index as usize].shapes.clone());
        let all = zones.chain(fixed.chain(others).map(move |index| {
            let shape = &geometry.shapes[index];
            Thing {
                scene: self,
                thing: shape.thing,
                bounds: shape.outline.bounds(),
                outline: Some(&shape.outline),
            }
        }));
        all.map(move |thing| match self.place_of(thing.thing) {
            Some(place) if place.is_character => Thing {
                bounds: place.bounds,
                outline: None,
                ..thing
            },
            _ => thing,
        })
    }
}
