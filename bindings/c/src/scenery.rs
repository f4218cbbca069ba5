//! Reading a game's level.

use crate::arguments::List;
use crate::hosted::{PronkGame, lending};
use crate::loan::Loan;
use crate::status::{Failure, PronkStatus};
use crate::values::{PronkColor, PronkLine, PronkRect, PronkThingKind, PronkValue, PronkVector};
use pronk::{Art, Prop, Thing};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A shape or a zone, where it is now.
/// A map's cells are joined into rectangles, and each of those comes by itself.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkThing {
    pub bounds: PronkRect,
    /// How far it has moved from where the level puts it.
    pub offset: PronkVector,
    /// In px/s, during the coming tick.
    pub velocity: PronkVector,
    /// The speed at which its surface carries to the right.
    pub belt: f64,
    /// Its corners, clockwise.
    pub outline: PronkLine,
    /// The offsets that it moves through and back.
    pub path: PronkLine,
    /// Null if it has none.
    pub name: *const c_char,
    /// The same until the level is reloaded. The rectangles of one thing share it.
    pub id: u32,
    pub kind: PronkThingKind,
    /// Until a timed change turns it on or off, or -1 if none will.
    pub ticks_until_switch: i32,
    pub color: PronkColor,
    pub has_color: bool,
    /// While false, it stops nothing and touches nothing.
    pub on: bool,
    pub switchable: bool,
    pub driven: bool,
    /// Whether the level's tiles show it, so that it needs no drawing of its own.
    pub has_art: bool,
    /// Whether a `character` moves it. While it is on, it is a PronkMovingThing too.
    pub has_character: bool,
}

// Hosts' arrays have the released size, so a new field must fit in the padding.
#[cfg(target_pointer_width = "64")]
const _: () = assert!(size_of::<PronkThing>() == 136);

impl PronkThing {
    fn lent(loan: &mut Loan, thing: Thing, art: Option<&Art>) -> Self {
        let until_switch = thing.ticks_until_switch();
        Self {
            bounds: thing.bounds().into(),
            offset: thing.offset().into(),
            velocity: thing.velocity().into(),
            belt: thing.belt(),
            outline: loan.line(thing.outline()),
            path: loan.line(thing.path()),
            name: loan.optional_text(thing.name()),
            id: thing.id(),
            kind: thing.kind().into(),
            ticks_until_switch: until_switch
                .map_or(-1, |ticks| ticks.try_into().unwrap_or(i32::MAX)),
            color: thing.color().unwrap_or_default().into(),
            has_color: thing.color().is_some(),
            on: thing.is_on(),
            switchable: thing.is_switchable(),
            driven: thing.is_driven(),
            has_art: art.is_some_and(|art| {
                art.shows(thing.id())
                    || thing.is_on() && art.tiles_of(thing.id(), [0.0; 2]).next().is_some()
            }),
            has_character: thing.is_character(),
        }
    }
}

/// A sign with its words, or a waypoint with its name.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkLabel {
    pub position: PronkVector,
    pub text: *const c_char,
}

impl PronkLabel {
    fn lent(loan: &mut Loan, (text, position): (&str, [f64; 2])) -> Self {
        Self {
            position: position.into(),
            text: loan.text(text),
        }
    }
}

/// The zones, and then the shapes, that may show within `area`. With a null `area`, all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_things(
    game: *mut PronkGame,
    area: Option<&PronkRect>,
    things: *mut PronkThing,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(things, capacity, count) }?;
        let area = area.map(|area| area.checked("area")).transpose()?;
        let loan = loans.things.renew();
        let lend = |thing| PronkThing::lent(loan, thing, game.level().art());
        match area {
            Some(area) => list.fill(game.things_in(area), lend),
            None => list.fill(game.things(), lend),
        }
        Ok(())
    })
}

/// The props of the thing with this id, sorted by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_props(
    game: *mut PronkGame,
    thing: u32,
    props: *mut PronkValue,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(props, capacity, count) }?;
        let Some(thing) = game.things().find(|other| other.id() == thing) else {
            return Err(Failure::argument("thing", "is not in the level"));
        };
        let loan = loans.props.renew();
        let mut values = Vec::new();
        for (name, prop) in thing.props() {
            match prop {
                Prop::List(entries) => values.extend(entries.iter().map(|entry| PronkValue {
                    in_list: true,
                    ..loan.prop(name, entry)
                })),
                _ => values.push(loan.prop(name, prop)),
            }
        }
        list.fill(values, |value| value);
        Ok(())
    })
}

/// The level's signs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_signs(
    game: *mut PronkGame,
    signs: *mut PronkLabel,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(signs, capacity, count) }?;
        let loan = loans.signs.renew();
        list.fill(game.signs(), |sign| PronkLabel::lent(loan, sign));
        Ok(())
    })
}

/// The level's waypoints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_waypoints(
    game: *mut PronkGame,
    waypoints: *mut PronkLabel,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(waypoints, capacity, count) }?;
        let loan = loans.waypoints.renew();
        list.fill(game.waypoints(), |point| PronkLabel::lent(loan, point));
        Ok(())
    })
}

/// Where each link between two waypoints starts and ends. A two-way link comes once for each way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_waypoint_links(
    game: *mut PronkGame,
    links: *mut PronkLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(links, capacity, count) }?;
        let loan = loans.waypoint_links.renew();
        list.fill(game.waypoint_links(), |ends| loan.line(ends));
        Ok(())
    })
}
