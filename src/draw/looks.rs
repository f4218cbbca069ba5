//! What each thing looks like, from its kind, its name and its props.

use super::canvas::{Colour, blend};
use super::palette::{
    AIR, BRASS, CAVE, CRYSTAL, ICE, LAVA, LEAF, METAL, PANEL, PLUM, RUBBER, RUBY, SANDSTONE, SEA,
    Shades, TEXT, TIMBER, WOOD,
};
use super::view::scatter;
use crate::{Prop, Thing, ThingKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Look {
    /// Earth and grass, joined to all the rest of it.
    Ground,
    Plank,
    Ice,
    Door,
    Crumble,
    Belt,
    /// Any other shape that has a name, a colour or a switch.
    Block,
    Spikes,
    /// A hazard that moves or is no rectangle.
    Blade,
    Lava,
    Goal,
    Key,
    Coin,
    Crystal,
    Anchor,
    Spring,
    Checkpoint,
    Enemy,
    Wind,
    Water,
    Ladder,
    /// Rock in place of the sky, behind everything else.
    Cave,
    /// Any other zone.
    Marker,
}

/// A look, with the words of a name and the props that call for it.
type Rule = (Look, &'static [&'static str], &'static [&'static str]);

const SHAPES: &[Rule] = &[
    (Look::Door, &["door", "gate", "lock"], &[]),
    (Look::Crumble, &["crumble", "crumbling", "breakable"], &[]),
    (Look::Ice, &["ice", "icy"], &[]),
    (Look::Spring, &["spring", "trampoline"], &[]),
];

const HAZARDS: &[Rule] = &[
    (Look::Enemy, &["enemy", "monster", "slime"], &[]),
    (Look::Lava, &["lava", "acid", "fire"], &[]),
    (Look::Blade, &["saw", "blade", "laser"], &[]),
];

const TRIGGERS: &[Rule] = &[
    (Look::Key, &["key"], &["opens"]),
    (Look::Coin, &["coin"], &[]),
    (
        Look::Crystal,
        &["refill", "crystal", "gem"],
        &["emits", "returns"],
    ),
    (Look::Anchor, &["anchor", "hook"], &[]),
    (Look::Spring, &["spring", "trampoline"], &[]),
    (Look::Checkpoint, &["checkpoint"], &[]),
    (Look::Enemy, &["enemy", "monster", "slime"], &[]),
    (Look::Wind, &["wind", "updraft"], &["force_x", "force_y"]),
    (Look::Water, &["water"], &[]),
    (Look::Ladder, &["ladder", "vine", "vines"], &[]),
    (Look::Cave, &["cave"], &[]),
];

/// A name that has no look of its own gets one of these, and always the same.
const SPARE_SHADES: [Shades; 6] = [LEAF, PLUM, SEA, BRASS, CRYSTAL, SANDSTONE];

impl Look {
    pub fn of(thing: Thing) -> Self {
        match thing.kind() {
            ThingKind::Goal => Self::Goal,
            ThingKind::Trigger => matching(TRIGGERS, thing).unwrap_or(Self::Marker),
            ThingKind::Hazard => match matching(HAZARDS, thing) {
                Some(look) => look,
                None if moves(thing) || !is_rectangle(thing) => Self::Blade,
                None => Self::Spikes,
            },
            _ => Self::of_shape(thing),
        }
    }

    fn of_shape(thing: Thing) -> Self {
        if thing.belt() != 0.0 {
            return Self::Belt;
        }
        if let Some(look) = matching(SHAPES, thing) {
            return look;
        }
        if number(thing, "grip").is_some_and(|grip| grip < 1.0) {
            return Self::Ice;
        }
        if thing.kind() == ThingKind::OneWay || moves(thing) {
            return Self::Plank;
        }
        let is_marked = thing.name().is_some() || thing.props().next().is_some();
        if is_marked || thing.color().is_some() || thing.is_switchable() {
            Self::Block
        } else {
            Self::Ground
        }
    }

    /// A thing's own `color`, or else the usual one.
    pub fn shades(self, thing: Thing) -> Shades {
        if let Some([red, green, blue, _]) = thing.color() {
            return shades_of([red, green, blue]);
        }
        match self {
            Self::Plank if thing.kind() == ThingKind::Solid => METAL,
            Self::Ground | Self::Plank | Self::Ladder => WOOD,
            Self::Ice => ICE,
            Self::Door => TIMBER,
            Self::Crumble => SANDSTONE,
            Self::Belt => RUBBER,
            Self::Spikes | Self::Blade | Self::Spring => RUBY,
            Self::Lava => LAVA,
            Self::Goal | Self::Key | Self::Coin => BRASS,
            Self::Crystal => CRYSTAL,
            Self::Anchor => METAL,
            Self::Checkpoint => LEAF,
            Self::Enemy => PLUM,
            Self::Wind => AIR,
            Self::Water => SEA,
            Self::Cave => CAVE,
            Self::Block | Self::Marker => thing.name().map_or(METAL, spare_shades),
        }
    }
}

/// A name counts before any prop, so a `coin` that `returns` is still a coin.
fn matching(rules: &[Rule], thing: Thing) -> Option<Look> {
    // The last word says what a thing is, as in `red_key` or `Door 2`.
    for word in thing
        .name()
        .unwrap_or_default()
        .rsplit(|letter: char| !letter.is_alphabetic())
    {
        for &(look, words, _) in rules {
            if words.iter().any(|usual| usual.eq_ignore_ascii_case(word)) {
                return Some(look);
            }
        }
    }
    for &(look, _, props) in rules {
        if props.iter().any(|key| thing.prop(key).is_some()) {
            return Some(look);
        }
    }
    None
}

pub(super) fn number(thing: Thing, key: &str) -> Option<f64> {
    match *thing.prop(key)? {
        Prop::Integer(whole) => Some(whole as f64),
        Prop::Number(number) => Some(number),
        _ => None,
    }
}

pub(super) fn moves(thing: Thing) -> bool {
    thing.is_driven() || thing.is_character() || thing.path().next().is_some()
}

pub(super) fn is_rectangle(thing: Thing) -> bool {
    let bounds = thing.bounds();
    let is_corner = |[x, y]: [f64; 2]| {
        (x == bounds.left || x == bounds.right) && (y == bounds.bottom || y == bounds.top)
    };
    thing.outline().count() == 4 && thing.outline().all(is_corner)
}

fn shades_of(colour: Colour) -> Shades {
    [blend(colour, TEXT, 0.5), colour, blend(colour, PANEL, 0.45)]
}

fn spare_shades(name: &str) -> Shades {
    let mut bits = 0;
    for byte in name.bytes() {
        bits = scatter(i64::from(bits), i64::from(byte));
    }
    SPARE_SHADES[bits as usize % SPARE_SHADES.len()]
}
