//! Levels from Tiled and LDtk.
//!
//! A reader walks its editor's file. It asks [`roles`] what each part is for, going by its
//! [`labels`], and hands it to the [`terrain`] and the [`sketch`] of the art, in the editor's own
//! pixels with y down. The [`account`] keeps each verdict, for the report and the [`warnings`].

mod account;
mod art;
mod collector;
mod guess;
mod labels;
mod ldtk;
mod line;
mod properties;
mod roles;
mod shape;
mod sketch;
mod terrain;
mod tiled;
mod verdict;
mod warnings;
mod words;

use crate::error::Error;
use crate::load::disk::LARGEST_FILE;
use crate::load::level::file::ImportFile;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::Origin;
use crate::load::values::{DEFAULT_TILE, Range, Scale};
use crate::load::yaml::Mistake;
use crate::world::Blueprint;
use account::Account;
use collector::Collector;
use labels::Role;
use line::ImportLine;
use roles::Roles;
use sketch::Sketch;
use terrain::Terrain;
use verdict::Doubt;

const SCALES: Range = Range::between(1e-4, 1e4);

/// What the level file has besides its `import`.
#[derive(Clone, Copy)]
pub(super) struct Setting {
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

#[derive(Default)]
pub(super) struct Imported {
    pub blueprint: Blueprint,
    /// The side of the map's cells, and the warning for a body that they dwarf.
    /// `scale` settles that.
    pub unscaled: Option<(f64, Error)>,
}

/// One `import`, and its map.
struct Job<'a> {
    origin: &'a Origin,
    text: String,
    file: &'a ImportFile,
    scale: f64,
    setting: Setting,
}

impl Loader<'_> {
    /// Reads a map, as the start of a level.
    pub(super) fn import(
        &mut self,
        origin: &Origin,
        file: &ImportFile,
        setting: Setting,
    ) -> Loaded<Imported> {
        let job = Job {
            origin,
            scale: Scale::PLAIN.or("scale", &file.scale, SCALES, 1.0)?,
            text: self.text(origin, LARGEST_FILE)?,
            file,
            setting,
        };
        // What isn't the fault of a key in the level file is the map's.
        self.run_import(&job)
            .map_err(|mistake: Mistake| match mistake.location {
                Some(_) => mistake,
                None => mistake.error.in_file(&origin.label()).into(),
            })
    }

    fn run_import(&mut self, job: &Job) -> Loaded<Imported> {
        let mut collector = self.collect(job, Vec::new())?;
        // Whether a `flag` is the goal depends on the rest of the map, so it may take a second
        // reading.
        let mut lacking = collector.account.lacking();
        lacking.retain(|role| !(job.setting.has_goal && role.is_zone("goal")));
        if !lacking.is_empty() {
            drop(collector);
            collector = self.collect(job, lacking)?;
        }
        collector.roles.check_all_met()?;
        settle_doubts(&mut collector.account, job);
        let mut line = collector.line;
        line.guessed = collector.account.guessed_names();

        let (mut blueprint, landmarks) = collector.terrain.finish()?;
        let opened = self.open_art(collector.sketch, &landmarks, &line);
        blueprint.art = opened.art;

        let mut warnings = collector.warnings;
        if !blueprint.has_shapes() {
            warnings.push(no_ground(&collector.account, collector.other_level, &line));
            collector
                .account
                .dismiss(|verdict| verdict.has_doubt(Doubt::MayBeGround));
        }
        warnings.extend(warnings::warnings(&collector.account, &line));
        warnings.extend(opened.warning);
        let label = job.origin.label();
        // There is one for each kind of doubt at most, and none may be lost to the limit on a
        // file's warnings.
        for warning in warnings {
            let warning = warning.in_file(&label);
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        self.report = collector.account.report();
        self.report.extend(opened.report);

        let cell = collector.cell.filter(|_| job.file.scale.is_none());
        let unscaled = cell.map(|cell| (cell, large_tiles(cell, &line).in_file(&label)));
        Ok(Imported {
            blueprint,
            unscaled,
        })
    }

    /// `lacking` are the roles that a last resort may have.
    fn collect<'a>(&self, job: &Job<'a>, lacking: Vec<Role>) -> Loaded<Collector<'a>> {
        let Job { origin, file, .. } = *job;
        let path = match file.file.value.as_str() {
            "" => origin.label(),
            typed => typed.to_owned(),
        };
        let mut collector = Collector {
            roles: Roles::new(file, lacking),
            terrain: Terrain::new(job.scale, job.setting.tile, job.setting.has_map),
            account: Account::default(),
            sketch: Sketch::new(job.scale, file.art != Some(false)),
            line: ImportLine::new(&path, file, job.scale),
            cell: None,
            other_level: None,
            warnings: Vec::new(),
            cells_read: 0,
        };
        let extension = origin.extension();
        let level = file.level.as_ref();
        if extension == "ldtk" || (extension == "json" && job.text.contains("\"jsonVersion\"")) {
            self.import_ldtk(origin, &job.text, level, &mut collector)?;
        } else if extension == "world" {
            self.import_tiled_world(origin, &job.text, level, &mut collector)?;
        } else if let Some(name) = level {
            return Err(name.location.mistake(
                "`level` picks one of an LDtk project's levels or a Tiled world's maps, and a Tiled map is only one",
                "take `level` out",
            ));
        } else {
            self.import_tiled(origin, &job.text, &mut collector)?;
        }
        Ok(collector)
    }
}

/// Raises the doubts that only the whole map shows, and drops those that it or the level file
/// answers.
fn settle_doubts(account: &mut Account, job: &Job) {
    account.weigh_spawns();
    account.weigh_layers();
    if job.setting.has_spawn {
        account.dismiss(|verdict| verdict.role == Role::Spawn);
    }
    if job.setting.has_goal || job.file.goal.is_some() || account.has(&Role::zone("goal")) {
        account.dismiss(|verdict| verdict.has_doubt(Doubt::MayBeGoal));
    }
}

fn no_ground(account: &Account, other_level: Option<String>, line: &ImportLine) -> Error {
    let unknown_layers = account.entries().filter(|(verdict, part, _)| {
        verdict.doubt == Some((Doubt::MayBeGround, part.layer.clone()))
    });
    let largest = unknown_layers.max_by_key(|(.., count)| *count);
    if largest.is_none()
        && let Some(level) = other_level
    {
        return Error::new("the first level is empty: nothing in it was recognised as solid").help(
            format!(
                "choose another: {}\n       or all of them: {}",
                line.with("level", &level),
                line.with("level", "all")
            ),
        );
    }
    let layer = largest.map_or("Layer", |(_, part, _)| &part.layer);
    let line = line.with_names(&Role::Solid, &[layer.to_owned()]);
    Error::new("nothing in the map was recognised as solid").help(format!(
        "name its ground in a level file, as {line}. `pronk check` lists what the map has"
    ))
}

fn large_tiles(cell: f64, line: &ImportLine) -> Error {
    // Rounded up, so that a gap of one tile stays as wide.
    let scale = (DEFAULT_TILE / cell * 1e4).ceil() / 1e4;
    Error::new(format!(
        "the map's tiles are {cell} px, far larger than the character"
    ))
    .help(format!(
        "to shrink it: {}\n       if that is right: {}",
        line.with_scale(scale),
        line.with_scale(1.0)
    ))
}
