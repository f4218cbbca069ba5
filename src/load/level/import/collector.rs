//! All that a reader fills in as it walks a map.

use super::account::{Account, Decision};
use super::labels::{Label, Part};
use super::marks::Marks;
use super::properties::Properties;
use super::roles::{Roles, readings};
use super::shape::{EditorShape, Lattice};
use super::sketch::Sketch;
use super::terrain::Terrain;
use super::things::{Entry, Things};
use super::verdict::{Reserve, Role};
use crate::error::{Error, plain_name, suggest};
use crate::load::level::file::ImportFile;
use crate::load::loader::Loaded;
use crate::load::project::Origin;
use crate::load::values::DEFAULT_TILE;
use crate::load::yaml::{At, Location, Mistake};
use crate::world::PlacedTile;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Over all layers, empty ones too.
const MOST_CELLS: usize = 16 << 20;

/// What the level file has besides its `import`.
#[derive(Clone, Copy)]
pub(in crate::load::level) struct Setting {
    pub tile: f64,
    pub has_map: bool,
    pub has_spawn: bool,
    pub has_goal: bool,
}

impl Setting {
    /// For a map that is opened as it is.
    pub const NONE: Self = Self {
        tile: DEFAULT_TILE,
        has_map: false,
        has_spawn: false,
        has_goal: false,
    };
}

/// One `import`, and its map.
pub(super) struct Job<'a> {
    pub origin: &'a Origin,
    pub text: String,
    pub file: &'a ImportFile,
    pub things: Vec<Entry>,
    pub scale: f64,
    pub setting: Setting,
}

impl Job<'_> {
    /// Each role that the level file has a key for, with the names and where they are written.
    fn keys(&self) -> Vec<(Role, &[String], Location)> {
        let file = self.file;
        let own = [
            (Role::Ignored, &file.ignore),
            (Role::Spawn, &file.spawn),
            (Role::HAZARD, &file.hazard),
            (Role::GOAL, &file.goal),
            (Role::SlopeUp, &file.slope_up),
            (Role::SlopeDown, &file.slope_down),
            (Role::OneWay, &file.one_way),
            (Role::Solid, &file.solid),
        ];
        let own = own
            .into_iter()
            .filter_map(|(role, names)| Some((role, names.as_ref()?)));
        let zones = file.zones.iter().flatten();
        let zones = zones.map(|(zone, names)| (Role::Zone(zone.clone().into()), names));
        let lists = own
            .chain(zones)
            .map(|(role, names)| (role, &names.value.0[..], names.location));
        let things = self.things.iter().enumerate().map(|(index, entry)| {
            (
                Role::Thing(index),
                std::slice::from_ref(&entry.name),
                entry.letter.location,
            )
        });
        lists.chain(things).collect()
    }
}

pub(super) struct Collector<'a> {
    pub job: &'a Job<'a>,
    pub roles: Roles,
    pub terrain: Terrain,
    pub things: Things<'a>,
    pub account: Account,
    pub marks: Marks,
    pub sketch: Sketch,
    /// Every name that the map or its definitions have, by key.
    pub met: BTreeMap<Rc<str>, Rc<str>>,
    /// Editor px. The side of the cells of the map's first grid.
    pub cell: Option<f64>,
    /// The names of a project's levels or a world's maps.
    pub levels: Vec<String>,
    /// The reader's own, besides the doubts in the account.
    pub warnings: Vec<Error>,
    cells_read: usize,
}

impl<'a> Collector<'a> {
    pub fn new(job: &'a Job<'a>, reserves: &[Reserve]) -> Self {
        let mut roles = Roles::default();
        roles.guesser.reserves = reserves.to_vec();
        for (role, names, _) in job.keys() {
            names.iter().for_each(|name| roles.add(name, &role));
            if role != Role::Ignored {
                roles.guesser.replaced.push(role);
            }
        }
        Self {
            job,
            roles,
            terrain: Terrain::new(job.scale, job.setting.tile, job.setting.has_map),
            things: Things::new(&job.things),
            account: Account::default(),
            marks: Marks::default(),
            sketch: Sketch::new(job.scale, job.file.art != Some(false)),
            met: BTreeMap::new(),
            cell: None,
            levels: Vec::new(),
            warnings: Vec::new(),
            cells_read: 0,
        }
    }

    /// Called before a layer is unpacked.
    pub fn count_cells(&mut self, cells: usize) -> Result<(), Error> {
        self.cells_read = self.cells_read.saturating_add(cells);
        if self.cells_read <= MOST_CELLS {
            return Ok(());
        }
        let message = format!("the map's layers have more than {MOST_CELLS} cells between them");
        Err(Error::new(message).help("split it into several levels"))
    }

    /// Notes names that the level file may use.
    pub fn meet(&mut self, labels: &[Label]) {
        for label in labels.iter().filter(|label| !label.key.is_empty()) {
            self.met
                .entry(label.key.clone())
                .or_insert_with(|| label.text.clone());
        }
    }

    pub fn judge(&mut self, part: Part) -> Decision {
        self.meet(&part.own);
        let verdict = self.roles.judge(&part);
        self.account
            .note(part, verdict, self.job.file.solid.is_none())
    }

    /// An object, or a tile that doesn't fill its cell.
    pub fn add(
        &mut self,
        decision: &Decision,
        shapes: &[EditorShape],
        properties: &Properties,
        picture: Vec<PlacedTile>,
    ) -> Result<(), Error> {
        self.marks.add(decision, shapes);
        let art_layer = self.sketch.layer_id().filter(|_| !picture.is_empty());
        match decision.role {
            Role::Thing(entry) => {
                let name = &self.account.verdicts[decision.verdict].name;
                let definition =
                    self.things
                        .definition(entry, name, properties, self.job.setting.tile);
                let cell = self.cell.unwrap_or(DEFAULT_TILE);
                return self
                    .things
                    .add(entry, definition, shapes, cell, picture, &self.terrain);
            }
            // The character takes the place of the spawn's picture.
            Role::Spawn => {}
            _ => self.sketch.add(picture),
        }
        self.terrain.add(decision, shapes, properties, art_layer)
    }

    /// A whole cell, by its column and its row, which counts downwards.
    pub fn add_cell(
        &mut self,
        decision: &Decision,
        lattice: Lattice,
        cell: [i32; 2],
        properties: &Properties,
        picture: Option<PlacedTile>,
    ) -> Result<(), Error> {
        let role = &decision.role;
        if *role == Role::Spawn || role.is_slope() {
            let square = EditorShape::rectangle(lattice.corner(cell), lattice.cell);
            let picture = picture.into_iter().collect();
            return self.add(
                decision,
                &[square.leaning(role)],
                &Properties::default(),
                picture,
            );
        }
        let Some(cell) = Lattice::upright(cell) else {
            return if *role == Role::Ignored {
                Ok(())
            } else {
                Err(super::terrain::out_of_range())
            };
        };
        self.marks.add_cell(decision, lattice, cell);
        if let Role::Thing(entry) = *role {
            let name = &self.account.verdicts[decision.verdict].name;
            let definition = self
                .things
                .definition(entry, name, properties, self.job.setting.tile);
            self.things
                .add_cell(entry, definition, lattice, cell, picture);
            return Ok(());
        }
        self.sketch.add(picture);
        self.terrain
            .add_cell(role, lattice, cell, self.sketch.layer_id());
        Ok(())
    }

    /// The mistake for each name in the level file that the map doesn't have, with its role.
    pub fn missing_names(&self) -> impl Iterator<Item = (Role, Mistake)> {
        let has = |key: &String| self.met.contains_key(key.as_str());
        // `ignore` comes last, as its mistakes are the least.
        let keys = self.job.keys().into_iter().rev();
        keys.flat_map(move |(role, names, location)| {
            let missing = names.iter().filter(move |name| {
                !readings(name).any(|(layer, key)| has(&key) && layer.as_ref().is_none_or(has))
            });
            missing.map(move |name| {
                let message = format!(
                    "`{}` names `{}`, but the map has no layer, class, property, value or entity called that",
                    role.key(),
                    crate::error::shorten(name)
                );
                let known = self.met.values().map(|text| &**text).filter(|text| !text.contains("id "));
                let unmet = name.split('/').find(|part| !has(&plain_name(part)));
                (role.clone(), location.mistake(message, suggest(unmet.unwrap_or(name), known)))
            })
        })
    }

    /// Which of `levels` the key `level` names. `None` stands for all of them.
    pub fn find_level(&self, wanted: &At<String>) -> Loaded<Option<usize>> {
        let plain = plain_name(&wanted.value);
        let index = self
            .levels
            .iter()
            .position(|name| plain_name(name) == plain);
        if index.is_some() || plain == "all" {
            return Ok(index);
        }
        let message = format!(
            "{} has no level called `{}`",
            self.job.origin.label(),
            wanted.value
        );
        let help = suggest(&wanted.value, self.levels.iter().map(String::as_str));
        Err(wanted.location.mistake(message, help))
    }
}
