//! What a layer, tile, object or entity is for, going by its names.

use crate::error::{plain_name, suggest};
use crate::load::level::file::ImportFile;
use crate::load::loader::Loaded;
use crate::load::values::Names;
use crate::load::yaml::At;
use crate::world::ThingKind;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Solid,
    OneWay,
    Spawn,
    Zone(&'static str),
    Ignored,
}

impl Role {
    pub fn zone_kind(name: &str) -> ThingKind {
        match name {
            "hazard" => ThingKind::Hazard,
            "goal" => ThingKind::Goal,
            _ => ThingKind::Trigger,
        }
    }
}

/// Where a name was found, which changes how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Layer,
    /// The name or class of a tile, object, entity or IntGrid value.
    Thing,
    Property,
    /// A property that is false, such as `solid: false`.
    Denied,
    /// It counts only if the YAML asks for it.
    Quiet,
}

pub(super) type Label = (Source, String);

const SOLID: &str = "ground grounds terrain platforms platform collision collisions collider colliders collide collides collidable solid solids wall walls floor floors block blocks obstacle obstacles intgrid";
const FILLER: &str = "is has layer tile tiles object objects main static";
const SCENERY: &str = "background backgrounds back bg foreground fore fg decor deco decoration decorations detail details shadow shadows parallax moving";
const SPAWN: &str = "player hero spawn spawnpoint start playerstart playerspawn";
const SPAWN_FILLER: &str = "main point position pos location character one is the";
const ONE_WAY: [&str; 7] = [
    "oneway",
    "jumpthrough",
    "jumpthru",
    "passthrough",
    "dropthrough",
    "fallthrough",
    "semisolid",
];
const ZONES: [(&str, &str); 5] = [
    ("ladder", "ladder ladders climb climbable"),
    ("water", "water"),
    ("spring", "spring springs"),
    (
        "hazard",
        "hazard hazards spike spikes lava kill killzone death deadly",
    ),
    ("goal", "goal exit finish"),
];

pub(super) struct Roles<'a> {
    /// The names that the YAML gives, for each role that it sets.
    chosen: Vec<(Role, &'static str, &'a At<Names>)>,
    /// Every name met, to check the YAML's against.
    met: BTreeSet<String>,
}

impl<'a> Roles<'a> {
    pub fn new(file: &'a ImportFile) -> Self {
        let keys = [
            (Role::Spawn, "spawn", &file.spawn),
            (Role::OneWay, "one_way", &file.one_way),
            (Role::Solid, "solid", &file.solid),
        ];
        Self {
            chosen: keys
                .into_iter()
                .filter_map(|(role, key, names)| Some((role, key, names.as_ref()?)))
                .collect(),
            met: BTreeSet::new(),
        }
    }

    pub fn meet(&mut self, labels: &[Label]) {
        self.met.extend(
            labels
                .iter()
                .map(|(_, name)| name.clone())
                .filter(|name| !name.is_empty()),
        );
    }

    /// `tiers` go from the thing itself out to its layer. The nearest tier that says anything decides,
    /// except that a merely usual word for solid gives way to what the YAML says of a wider tier.
    pub fn of(&mut self, tiers: &[&[Label]]) -> Role {
        tiers.iter().for_each(|labels| self.meet(labels));
        let mut solid = false;
        for labels in tiers {
            let named = |names: &At<Names>, denied: bool| {
                let mut written = labels
                    .iter()
                    .filter(|(source, _)| (*source == Source::Denied) == denied);
                written.any(|(_, label)| {
                    names
                        .value
                        .0
                        .iter()
                        .any(|name| plain_name(name) == plain_name(label))
                })
            };
            if let Some((role, ..)) = self.chosen.iter().find(|(.., names)| named(names, false)) {
                return *role;
            }
            let usual = labels
                .iter()
                .filter_map(usual_role)
                .filter(|role| self.chosen.iter().all(|(chosen, ..)| chosen != role));
            match usual.max() {
                Some(Role::Solid) => solid = true,
                Some(role) if !solid => return role,
                _ => {}
            }
        }
        if solid { Role::Solid } else { Role::Ignored }
    }

    /// Refuses a name in the YAML that the map doesn't have.
    pub fn check_all_met(&self) -> Loaded<()> {
        let met: BTreeSet<String> = self.met.iter().map(|name| plain_name(name)).collect();
        for (_, key, names) in &self.chosen {
            if let Some(name) = names
                .value
                .0
                .iter()
                .find(|name| !met.contains(&plain_name(name)))
            {
                let message = format!(
                    "`{key}` names `{name}`, but the map has no layer, class, property, value or entity called that"
                );
                return Err(names
                    .location
                    .mistake(message, suggest(name, self.met.iter().map(String::as_str))));
            }
        }
        Ok(())
    }
}

fn usual_role((source, name): &Label) -> Option<Role> {
    let words = words(name);
    let plain = plain_name(name);
    let within = |list: &str, word: &String| list.split(' ').any(|other| other == word);
    let any = |list: &str| within(list, &plain) || words.iter().any(|word| within(list, word));
    let only = |list: &str, filler: &str| {
        within(list, &plain)
            || (any(list)
                && words
                    .iter()
                    .all(|word| within(list, word) || within(filler, word)))
    };
    // A layer may be called `Stone walls`, but a property called `wall_jump` says nothing about walls.
    let says = |list: &str| {
        if *source == Source::Property {
            only(list, FILLER)
        } else {
            any(list)
        }
    };
    match source {
        Source::Quiet => None,
        Source::Denied => only(SOLID, FILLER).then_some(Role::Ignored),
        Source::Layer if any(SCENERY) => None,
        _ if only(SPAWN, SPAWN_FILLER) => Some(Role::Spawn),
        _ if ONE_WAY.iter().any(|word| plain.contains(word))
            || (*source != Source::Layer && plain == "platform") =>
        {
            Some(Role::OneWay)
        }
        _ => {
            if let Some((zone, _)) = ZONES.iter().find(|(_, list)| says(list)) {
                return Some(Role::Zone(zone));
            }
            let is_solid = match source {
                Source::Layer => any(SOLID),
                _ => only(SOLID, FILLER),
            };
            is_solid.then_some(Role::Solid)
        }
    }
}

/// `mainPlayer_2` is `main` and `player`.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for letter in name.chars() {
        if !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    words.retain(|word| !word.is_empty());
    words
}
