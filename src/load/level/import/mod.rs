//! Levels from Tiled and LDtk.
//!
//! A reader walks its editor's file, and hands each part to the [`collector`], in the editor's own
//! pixels with y down. The part's [`labels`] decide its role: [`roles`] has what the level file says
//! of them, and otherwise [`guess`] goes by the [`table`]. The role sends it to the [`terrain`] or the
//! [`things`], and its picture to the [`sketch`]. The [`account`] keeps each verdict.

mod account;
mod art;
mod collector;
#[cfg(feature = "workbench")]
mod draft;
mod guess;
mod labels;
mod ldtk;
mod marks;
#[cfg(feature = "workbench")]
mod naming;
mod properties;
mod roles;
mod room;
mod shape;
mod sketch;
mod table;
mod terrain;
mod things;
mod tiled;
mod verdict;
mod words;

use crate::error::{Error, shorten};
use crate::load::disk::LARGEST_FILE;
use crate::load::level::file::ImportFile;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::Origin;
use crate::load::text::has_json_key;
use crate::load::values::{DEFAULT_TILE, Range, Scale};
use crate::load::yaml::{Mistake, Node, Value};
use crate::world::Blueprint;
use account::Account;
pub(super) use collector::Setting;
use collector::{Collector, Job};
use std::borrow::Cow;
use verdict::{Basis, Reserve, Role};

const SCALES: Range = Range::between(1e-4, 1e4);
/// A map whose cells are this many times a body's longer side was drawn for a larger character.
pub(super) const DWARFING_CELL: f64 = 3.0;
/// In the warning. The level file that it points to has them all.
const MOST_NAMES: usize = 8;

/// The usual zones that do nothing by themselves, each with the shipped script that it is for.
const ZONE_SCRIPTS: [(&str, &str); 4] = [
    ("checkpoint", "checkpoint"),
    ("ladder", "ladder"),
    ("spring", "spring"),
    ("water", "swim"),
];

#[derive(Default)]
pub(super) struct Imported {
    pub blueprint: Blueprint,
    /// The side of the map's cells, and the warning for a body that they dwarf.
    /// `scale` settles that.
    pub unscaled: Option<(f64, Error)>,
}

/// Whether a file is named as Tiled or LDtk names its maps.
pub(in crate::load) fn is_editor_map(origin: &Origin) -> bool {
    matches!(
        origin.extension().as_str(),
        "tmx" | "tmj" | "json" | "world" | "ldtk"
    )
}

/// A level without the lists of names that are left blank in its `import`, as one is when its last
/// name has been moved away.
pub(super) fn without_blank_lists(level: &Node) -> Cow<'_, Node> {
    let mut level = Cow::Borrowed(level);
    if level.get("import").is_some()
        && let Some(import) = level.to_mut().get_mut("import")
    {
        let is_list = |key: &str| !["file", "level", "scale", "art"].contains(&key);
        if let Value::Map(keys) = &mut import.value {
            keys.retain(|(key, node)| node.value != Value::Null || !is_list(key));
        }
        if let Some(Value::Map(zones)) = import.get_mut("zones").map(|zones| &mut zones.value) {
            zones.retain(|(_, node)| node.value != Value::Null);
        }
    }
    level
}

/// A map that has been read.
struct Reading {
    blueprint: Blueprint,
    account: Account,
    /// Editor px.
    cell: Option<f64>,
    levels: Vec<String>,
    /// Why some of the art is not drawn.
    art_fault: Option<String>,
}

impl Loader<'_> {
    /// Reads a map, as the start of a level. `node` is the level file's `import`, if there is one.
    pub(super) fn import(
        &mut self,
        origin: &Origin,
        file: &ImportFile,
        node: Option<&Node>,
        setting: Setting,
    ) -> Loaded<Imported> {
        let reading = self.read_map(origin, file, node, setting)?;
        let label = origin.label();
        let mut cell = reading.cell.filter(|_| file.scale.is_none());
        let mut problems = reading.problems(file);
        let command = format!(
            "`pronk import {}`",
            if label.contains(' ') {
                format!("\"{label}\"")
            } else {
                label.clone()
            }
        );
        let mut help = match node {
            None => format!("{command} writes a level file in which to settle that"),
            Some(_) => format!("name each in a key of `import`, as {command} does"),
        };
        if node.is_none() {
            // One warning says it all, as the answer to all of it is one file.
            let zones = reading
                .scripted_zones()
                .map(|(zone, _)| format!("`{zone}`"));
            let zones = Vec::from_iter(zones).join(", ");
            problems
                .extend((!zones.is_empty()).then(|| format!("its {zones} zones need a script")));
            let has_warning = !problems.is_empty() || reading.art_fault.is_some();
            let is_large = |cell: &mut f64| has_warning && *cell >= DWARFING_CELL * DEFAULT_TILE;
            problems.extend(
                cell.take_if(is_large)
                    .map(|cell| format!("its tiles are {cell} px, and need a `scale`")),
            );
        }
        if let Some(fault) = &reading.art_fault {
            let advice =
                "mend the art, or do without it by `art: off` in the level file's `import`";
            help = if problems.is_empty() {
                advice.to_owned()
            } else {
                help
            };
            problems.push(format!("some art is not drawn: {fault}"));
        }
        if !problems.is_empty() {
            self.add_warning(Error::new(problems.join("; ")).help(help).in_file(&label));
        }
        Ok(Imported {
            blueprint: reading.blueprint,
            unscaled: cell.map(|cell| (cell, large_tiles(cell).in_file(&label))),
        })
    }

    /// None may be lost to the limit on a file's warnings.
    fn add_warning(&mut self, warning: Error) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn read_map(
        &mut self,
        origin: &Origin,
        file: &ImportFile,
        node: Option<&Node>,
        setting: Setting,
    ) -> Loaded<Reading> {
        let job = Job {
            origin,
            scale: Scale::PLAIN.or("scale", &file.scale, SCALES, 1.0)?,
            things: self.imported_things(node, Scale { tile: setting.tile })?,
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

    fn run_import(&mut self, job: &Job) -> Loaded<Reading> {
        let mut collector = self.collect(job, &[])?;
        // Whether a `flag` is the goal depends on the rest of the map, so it may take a second
        // reading.
        let mut reserves = collector.account.reserves_needed();
        reserves.retain(|reserve| match reserve {
            Reserve::Flag => !job.setting.has_goal,
            _ => job.file.solid.is_none(),
        });
        if !reserves.is_empty() {
            drop(collector);
            collector = self.collect(job, &reserves)?;
        }
        let mut stale = Vec::new();
        for (role, mistake) in collector.missing_names().take(MOST_NAMES) {
            // Deleting a map's last coin must not break the level file that ignores it.
            match role {
                Role::Ignored => stale.push(mistake),
                _ => return Err(mistake),
            }
        }
        stale.into_iter().for_each(|mistake| self.warn(mistake));

        let mut account = collector.account;
        account.settle(
            job.setting.has_spawn,
            job.setting.has_goal || job.file.goal.is_some(),
        );
        let (mut blueprint, landmarks) = collector.terrain.finish()?;
        let pictures = collector.things.finish(&mut blueprint, job.scale)?;
        let opened = self.open_art(collector.sketch, pictures, &landmarks);
        blueprint.art = opened.art;
        blueprint.guesses = collector.marks.finish(&account, job.scale);
        for warning in collector.warnings {
            self.add_warning(warning.in_file(&job.origin.label()));
        }
        self.report = account.report();
        self.report.extend(opened.report);
        Ok(Reading {
            blueprint,
            account,
            cell: collector.cell,
            levels: collector.levels,
            art_fault: opened.fault,
        })
    }

    fn collect<'a>(&self, job: &'a Job<'a>, reserves: &[Reserve]) -> Loaded<Collector<'a>> {
        let mut collector = Collector::new(job, reserves);
        let extension = job.origin.extension();
        if extension == "ldtk" || (extension == "json" && has_json_key(&job.text, "jsonVersion")) {
            self.import_ldtk(&mut collector)?;
        } else if extension == "world" {
            self.import_tiled_world(&mut collector)?;
        } else if let Some(name) = &job.file.level {
            return Err(name.location.mistake(
                "`level` picks one of an LDtk project's levels or a Tiled world's maps, and a Tiled map is only one",
                "take `level` out",
            ));
        } else {
            self.import_tiled(job.origin, &job.text, &mut collector)?;
        }
        Ok(collector)
    }
}

impl Reading {
    /// What is wrong with the guesses, in a few words each.
    fn problems(&self, file: &ImportFile) -> Vec<String> {
        let mut problems = Vec::new();
        let mut verdicts = self
            .account
            .entries()
            .map(|(verdict, _)| verdict)
            .peekable();
        let is_guessed =
            verdicts.peek().is_none() || verdicts.any(|verdict| verdict.basis != Basis::LevelFile);
        if is_guessed && !self.blueprint.has_shapes() {
            problems.push(match &self.levels[..] {
                [_, next, ..] if file.level.is_none() => {
                    format!("nothing in the first level was recognised as solid, and `level` picks another, such as `{}`", shorten(next))
                }
                _ => "nothing in the map was recognised as solid".to_owned(),
            });
        }
        let unsure = self.account.unsure_names();
        if !unsure.is_empty() {
            let quote = |name: &&str| match *name {
                "" => "a layer without a name".to_owned(),
                name => format!("`{}`", shorten(name)),
            };
            let mut names = Vec::from_iter(unsure.iter().take(MOST_NAMES).map(quote)).join(", ");
            if unsure.len() > MOST_NAMES {
                names += &format!(" and {} more", unsure.len() - MOST_NAMES);
            }
            problems.push(format!("the guess is unsure for {names}"));
        }
        problems
    }

    /// Those of `ZONE_SCRIPTS` that the map has.
    fn scripted_zones(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        ZONE_SCRIPTS
            .into_iter()
            .filter(|(zone, _)| self.account.has(&Role::zone(zone)))
    }
}

/// What makes a cell of this side one usual tile. It is rounded up, so that a gap stays as wide.
fn fitting_scale(cell: f64) -> f64 {
    (DEFAULT_TILE / cell * 1e4).ceil() / 1e4
}

fn large_tiles(cell: f64) -> Error {
    let scale = fitting_scale(cell);
    Error::new(format!("the map's tiles are {cell} px, far larger than the character")).help(format!(
        "give a level file's `import` `scale: {scale}` to shrink it, or `scale: 1` if that is right. `pronk import` writes one"
    ))
}
