//! The things that are characters, where those have sprites.

use super::appearance::FrameTime;
use super::canvas::Canvas;
use super::figure::Figure;
use super::view::View;
use crate::world::{Bounds, Vector};
use crate::{Drawing, Error, Game, Thing};
use std::collections::BTreeMap;

/// Pixels beyond the canvas from where a sprite, or what its scripts draw, may reach on to it.
const REACH: f64 = 256.0;

/// What each thing's scripts draw, by its id.
#[derive(Default)]
pub(crate) struct Cast(BTreeMap<u32, Vec<Drawing>>);

impl Cast {
    /// Runs the things' `on_draw`.
    pub fn gather(game: &mut Game) -> Result<Self, Error> {
        let ids: Vec<u32> = game.moving_things().map(|thing| thing.id()).collect();
        let mut drawings = BTreeMap::new();
        for id in ids {
            let drawn = game.thing_drawings(id)?;
            if !drawn.is_empty() {
                drawings.insert(id, drawn);
            }
        }
        Ok(Self(drawings))
    }

    /// Whether a thing is left to the painter. A character that is off shows only if a timer will
    /// bring it back, so that a store of shots stays out of sight.
    pub fn is_scenery(game: &Game, thing: &Thing) -> bool {
        !thing.is_character()
            || match game.moving_thing(thing.id()) {
                Some(moving) => {
                    thing.is_on() && (!moving.has_sprite() || is_depicted(game, *thing))
                }
                None => !thing.is_on() && thing.ticks_until_switch().is_some(),
            }
    }

    /// Shapes come first, so that a crate hides no enemy.
    pub fn draw(&self, canvas: &mut Canvas, view: View, game: &Game, time: FrameTime) {
        if game.moving_things().next().is_none() {
            return;
        }
        let area = view.bounds(REACH);
        let is_near = |thing: &Thing| Bounds::from(thing.bounds()).meets(area);
        let things = game.things_in(area.into());
        let mut things: Vec<Thing> = things.filter(Thing::is_character).filter(is_near).collect();
        things.sort_by_key(|thing| (thing.kind().is_zone(), thing.id()));
        things.dedup_by_key(|thing| thing.id());
        for thing in things {
            let Some(moving) = game.moving_thing(thing.id()) else {
                continue;
            };
            let drawings = self.0.get(&thing.id()).map_or(&[][..], Vec::as_slice);
            let position = Vector::from(moving.position());
            let mut figure = Figure::new(moving.sprite(), moving.pose(), position, drawings);
            figure.lag = time.step_of(thing.id()) * (time.share - 1.0);
            if let Some([red, green, blue, alpha]) = thing.color() {
                figure.hue = Some([red, green, blue]);
                figure.opacity = f64::from(alpha) / 255.0;
            }
            if moving.has_sprite() && !is_depicted(game, thing) {
                figure.draw_sprite(canvas, view);
            }
            figure.draw_drawings(canvas, view);
        }
    }
}

/// An imported map's own picture of a thing comes before its character's sprite.
fn is_depicted(game: &Game, thing: Thing) -> bool {
    game.level()
        .art()
        .is_some_and(|art| super::art::depicts(art, thing))
}
