//! The level: sky, signs, zones and shapes.

use super::appearance::{Appearance, Corners, FrameTime};
use super::canvas::{Canvas, Font};
use super::icons::{self, Icon};
use super::looks::{Look, is_rectangle, moves};
use super::terrain::{MARGIN, Terrain};
use super::textures::Texture;
use super::view::View;
use super::{art, backdrop, marks, palette, zones};
use crate::world::{Bounds, Vector};
use crate::{Art, Rect, Thing, ThingKind};

/// A view that is zoomed out further has no room for names.
const LEAST_ZOOM_FOR_NAMES: f64 = 0.5;
/// Pixels. A zone that is larger than its icon by more than this shows how far it reaches.
const ICON_SLACK: i32 = 10;
/// Pixels up, for each beat in turn, of something that waits to be picked up.
const BOBS: [i32; 6] = [0, 1, 1, 0, -1, -1];
const BOBS_A_SECOND: f64 = 5.0;

/// It keeps its buffers from frame to frame.
#[derive(Default)]
pub(crate) struct Painter {
    terrain: Terrain,
    /// Where this frame's names are, so that none is written over another.
    names: Vec<Corners>,
}

impl Painter {
    /// The part of the level whose things can show in a view.
    pub fn area(view: View) -> Rect {
        view.bounds(MARGIN as f64).into()
    }

    pub fn level<'a>(
        &mut self,
        canvas: &mut Canvas,
        view: View,
        art: Option<&Art>,
        things: impl Iterator<Item = Thing<'a>>,
        time: FrameTime,
        signs: impl Iterator<Item = (&'a str, [f64; 2])>,
    ) {
        let (depicted, things): (Vec<Thing>, Vec<Thing>) =
            things.partition(|&thing| art.is_some_and(|art| art::depicts(art, thing)));
        match art {
            Some(art) => {
                art::draw(canvas, view, art);
                art::things(canvas, view, art, &depicted, time);
            }
            None => backdrop::draw(canvas, view),
        }
        let (caves, things): (Vec<Thing>, Vec<Thing>) = things
            .into_iter()
            .partition(|&thing| Look::of(thing) == Look::Cave);
        // A cave would cover a map's own art.
        if art.is_none() {
            for pieces in caves.chunk_by(are_joined) {
                self.cave(canvas, view, pieces, time);
            }
        }
        for (text, position) in signs {
            sign(canvas, view.to_screen(position), text);
        }
        let (mut ground, mut others): (Vec<Thing>, Vec<Thing>) = things
            .into_iter()
            .partition(|&thing| Look::of(thing) == Look::Ground);
        others.sort_by_key(|thing| (!thing.kind().is_zone(), thing.id()));
        // The ground covers zones and what slides into it. A shape that stands still is set in it.
        let (inlaid, behind): (Vec<Thing>, Vec<Thing>) = others
            .iter()
            .partition(|thing| thing.kind() == ThingKind::Solid && !moves(**thing));
        for pieces in behind.chunk_by(are_joined) {
            self.thing(canvas, view, pieces, time, &ground);
        }
        // No grass grows under what never goes.
        let is_opaque = |thing: &Thing| thing.color().is_none_or(|[.., alpha]| alpha == u8::MAX);
        ground.extend(
            inlaid
                .iter()
                .filter(|thing| !thing.is_switchable() && is_opaque(thing)),
        );
        self.terrain.ground(canvas, view, &ground);
        for pieces in inlaid.chunk_by(are_joined) {
            self.thing(canvas, view, pieces, time, &ground);
        }
        self.names.clear();
        for pieces in others.chunk_by(are_joined) {
            self.name(canvas, view, pieces, time);
        }
    }

    fn cave(&mut self, canvas: &mut Canvas, view: View, pieces: &[Thing], time: FrameTime) {
        let appearance = Appearance::of(pieces[0], view, time);
        let cave = backdrop::Cave::new(canvas.size(), view, appearance.shades);
        self.terrain
            .fill(canvas, view, pieces, appearance.shift, |spot| {
                (cave.colour(spot.position), appearance.opacity)
            });
    }

    fn thing(
        &mut self,
        canvas: &mut Canvas,
        view: View,
        pieces: &[Thing],
        time: FrameTime,
        ground: &[Thing],
    ) {
        let thing = pieces[0];
        let appearance = Appearance::of(thing, view, time);
        let corners = appearance.corners(view, pieces);
        let [[left, top], [right, bottom]] = corners;
        let centre = [(left + right).div_euclid(2), (top + bottom).div_euclid(2)];
        track(canvas, view, thing);
        if shows_outline(pieces, appearance.look, corners) {
            let texture = Texture::new(thing, appearance, view);
            self.terrain
                .fill(canvas, view, pieces, appearance.shift, |spot| {
                    texture.paint(spot)
                });
        }
        for &piece in pieces {
            let corners = appearance.corners(view, &[piece]);
            match appearance.look {
                Look::Spikes => zones::spikes(canvas, corners, &appearance, hangs(piece, ground)),
                Look::Ladder => zones::ladder(canvas, corners, &appearance),
                Look::Spring => zones::spring(canvas, corners, &appearance),
                _ => {}
            }
        }
        match appearance.look {
            Look::Goal => zones::flag(canvas, corners, &appearance),
            Look::Enemy => {
                let way = thing.velocity()[0].clamp(-1.0, 1.0) as i32;
                zones::enemy(canvas, corners, &appearance, way);
            }
            Look::Door if (right - left).min(bottom - top) >= icons::KEYHOLE.size()[0] => {
                let mut plate = appearance;
                if thing.color().is_none() {
                    plate.shades = [palette::GOLD, palette::GOLD, palette::BRASS[2]];
                }
                icons::KEYHOLE.draw(canvas, centre, &plate);
            }
            _ => {}
        }
        if let Some(icon) = icon(appearance.look) {
            let beat = (appearance.seconds * BOBS_A_SECOND) as usize + thing.id() as usize;
            let y = match appearance.look {
                Look::Checkpoint => bottom - icon.size()[1] / 2,
                Look::Anchor => centre[1],
                _ if appearance.is_ghost => centre[1],
                _ => centre[1] - BOBS[beat % BOBS.len()],
            };
            icon.draw(canvas, [centre[0], y], &appearance);
        }
    }

    /// Writes the name of a thing whose look doesn't say what it is.
    fn name(&mut self, canvas: &mut Canvas, view: View, pieces: &[Thing], time: FrameTime) {
        let Some(name) = pieces[0].name() else {
            return;
        };
        let appearance = Appearance::of(pieces[0], view, time);
        let is_plain = matches!(appearance.look, Look::Marker | Look::Block | Look::Plank);
        if !is_plain || view.zoom < LEAST_ZOOM_FOR_NAMES {
            return;
        }
        let [[left, top], [right, _]] = appearance.corners(view, pieces);
        let [width, height] = Font::Small.measure(name);
        let start = [(left + right - width) / 2, top - height - 1];
        let end = [start[0] + width, start[1] + height];
        let overlaps = |[from, to]: &Corners| {
            (0..2).all(|axis| from[axis] <= end[axis] && start[axis] <= to[axis])
        };
        if !self.names.iter().any(overlaps) {
            self.names.push([start, end]);
            canvas.spaces.reserve([start, end]);
            let colour = if appearance.is_ghost {
                palette::FAINT
            } else {
                palette::SIGN
            };
            canvas.text(
                start.map(|side| side + 1),
                name,
                Font::Small,
                palette::PANEL,
            );
            canvas.text(start, name, Font::Small, colour);
        }
    }
}

/// All of a map's plain one-way tiles are one thing, but lie far apart, so they are drawn strip by
/// strip.
fn are_joined(one: &Thing, other: &Thing) -> bool {
    one.id() == other.id() && one.kind() != ThingKind::OneWay
}

fn icon(look: Look) -> Option<Icon> {
    match look {
        Look::Key => Some(icons::KEY),
        Look::Coin => Some(icons::COIN),
        Look::Crystal => Some(icons::CRYSTAL),
        Look::Anchor => Some(icons::ANCHOR),
        Look::Checkpoint => Some(icons::CHECKPOINT),
        _ => None,
    }
}

/// False where a picture is near enough to the thing's true outline to stand for it.
fn shows_outline(pieces: &[Thing], look: Look, [[left, top], [right, bottom]]: Corners) -> bool {
    if !pieces.iter().all(|&piece| is_rectangle(piece)) {
        return true;
    }
    if let Some(icon) = icon(look) {
        let [width, height] = icon.size();
        return right - left > width + ICON_SLACK || bottom - top > height + ICON_SLACK;
    }
    match look {
        Look::Spikes | Look::Ladder => !pieces[0].is_on(),
        Look::Spring => !pieces[0].is_on() || bottom - top > zones::TALLEST_SPRING,
        Look::Enemy => pieces.len() > 1,
        _ => true,
    }
}

/// Whether there is ground just over it, and none just under it.
fn hangs(thing: Thing, ground: &[Thing]) -> bool {
    let bounds = thing.bounds();
    let middle = (bounds.left + bounds.right) * 0.5;
    let mut has_ceiling = false;
    for solid in ground.iter().map(Thing::bounds) {
        if (solid.left..=solid.right).contains(&middle) {
            if solid.top == bounds.bottom {
                return false;
            }
            has_ceiling |= solid.bottom == bounds.top;
        }
    }
    has_ceiling
}

/// Centred above a point.
fn sign(canvas: &mut Canvas, [x, y]: [i32; 2], text: &str) {
    let font = Font::Small;
    let [width, height] = font.measure(text);
    let top = y.saturating_sub(height);
    canvas
        .spaces
        .reserve([[x - width / 2, top], [x + width / 2, y]]);
    for (row, line) in (0..).zip(text.lines()) {
        let corner = [
            x - font.measure(line)[0] / 2,
            top + row * font.line_height(),
        ];
        canvas.text(corner, line, font, palette::SIGN);
    }
}

/// The line along which a thing's centre moves, if it has a path.
fn track(canvas: &mut Canvas, view: View, thing: Thing) {
    let home = Bounds::from(thing.bounds()).centre() - thing.offset().into();
    let points = thing.path().map(|offset| home + Vector::from(offset));
    marks::path(canvas, view, points, palette::FAINT, 0.35);
}
