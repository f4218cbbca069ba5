//! What a game sees of a level: its shapes and zones, where they are now.

use super::scene::Scene;
use super::vector::{Bounds, Rect, Vector};
use super::zone::ZoneKind;

/// What a thing does to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThingKind {
    /// A shape that stops it from every side.
    Solid,
    /// A shape that stops it only from above.
    OneWay,
    /// A zone that only scripts and games notice.
    Trigger,
    /// A zone that gives the `goal` event.
    Goal,
    /// A zone that kills.
    Hazard,
}

impl From<ZoneKind> for ThingKind {
    fn from(kind: ZoneKind) -> Self {
        match kind {
            ZoneKind::Goal => Self::Goal,
            ZoneKind::Hazard => Self::Hazard,
            ZoneKind::Trigger => Self::Trigger,
        }
    }
}

/// A shape or a zone, as it is at one tick. Cells of a map come joined into rectangles.
#[derive(Clone, Copy)]
pub struct Thing<'a> {
    scene: Scene<'a>,
    piece: Piece,
}

/// An index into the level's shapes, or into its zones' areas.
#[derive(Clone, Copy)]
enum Piece {
    Shape { index: usize, platform: Option<u32> },
    Area(usize),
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
        let geometry = self.scene.geometry;
        match self.piece {
            Piece::Shape { index, .. } if geometry.shapes[index].one_way => ThingKind::OneWay,
            Piece::Shape { .. } => ThingKind::Solid,
            Piece::Area(index) => geometry.zones.named[geometry.zones.areas[index].1 as usize]
                .kind
                .into(),
        }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        let zones = &self.scene.geometry.zones;
        match self.piece {
            Piece::Shape { .. } => None,
            Piece::Area(index) => Some(&zones.named[zones.areas[index].1 as usize].name),
        }
    }

    /// The smallest rectangle round it.
    pub fn bounds(&self) -> Rect {
        Bounds::around(self.outline().map(Vector::from)).into()
    }

    /// Its corners, clockwise. A rounded corner is many.
    pub fn outline(&self) -> impl Iterator<Item = [f64; 2]> + use<'a> {
        let geometry = self.scene.geometry;
        let offset = Vector::from(self.offset());
        let (points, corners) = match self.piece {
            Piece::Shape { index, .. } => (&geometry.shapes[index].outline.points[..], None),
            Piece::Area(index) => (&[][..], Some(geometry.zones.areas[index].0.corners())),
        };
        let points = points.iter().copied().chain(corners.into_iter().flatten());
        points.map(move |point| (point + offset).into())
    }

    /// How far it has moved from where its file puts it.
    pub fn offset(&self) -> [f64; 2] {
        self.scene.offset(self.platform(), 0.0).into()
    }

    /// In px/s, during the coming tick.
    pub fn velocity(&self) -> [f64; 2] {
        self.scene.platform_velocity(self.platform()).into()
    }

    /// The offsets that it moves through and back. It is empty for a thing without a path.
    pub fn path(&self) -> impl Iterator<Item = [f64; 2]> + use<'a> {
        let platforms = &self.scene.geometry.platforms;
        let offsets = self
            .platform()
            .map(|index| &platforms[index as usize].path.offsets);
        offsets.into_iter().flatten().map(|&offset| offset.into())
    }

    fn platform(&self) -> Option<u32> {
        match self.piece {
            Piece::Shape { platform, .. } => platform,
            Piece::Area(_) => None,
        }
    }
}

impl<'a> Scene<'a> {
    /// The things that may show within `area`, or all of them: zones first, then shapes.
    pub fn things(self, area: Option<Rect>) -> impl Iterator<Item = Thing<'a>> {
        let geometry = self.geometry;
        let area = area.map(Bounds::from);
        let areas = geometry
            .zones
            .grid
            .list_or_all(area, geometry.zones.areas.len());
        let fixed_count = geometry.shapes.len() - geometry.platforms.len();
        let fixed = geometry.shape_grid.list_or_all(area, fixed_count);
        let platforms = geometry
            .platform_grid
            .list_or_all(area, geometry.platforms.len());
        let areas = areas.into_iter().map(|index| Piece::Area(index as usize));
        let fixed = fixed.into_iter().map(|index| Piece::Shape {
            index: index as usize,
            platform: None,
        });
        let platforms = platforms.into_iter().map(|index| Piece::Shape {
            index: geometry.platforms[index as usize].shape,
            platform: Some(index),
        });
        areas
            .chain(fixed)
            .chain(platforms)
            .map(move |piece| Thing { scene: self, piece })
    }
}
