//! `pronk import` writes a level file for a map.

use super::{Answer, Outcome};
use crate::app::note;
use crate::load::{Loader, Project};
use crate::tools::save::cannot_write;
use crate::tools::save_new;
use std::io::{self, Write};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// Print a level file that gives each name in a Tiled or LDtk map its role
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk import world.tmx\n  pronk import game.ldtk --level all --out configs/levels/game.yaml"
)]
pub(super) struct Import {
    /// A .tmx, .tmj, .json, .world or .ldtk file
    map: String,
    /// One of an LDtk project's levels or a Tiled world's maps, or `all`
    #[arg(short, long)]
    level: Option<String>,
    /// Write it to this file, unless one that differs is there already
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Import {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let project = Project::open_or_embedded(".");
        let mut loader = Loader::new(&project);
        let mut path = PathBuf::from(&self.map);
        // A map that is missing is for the loader to explain.
        if let Some(file) = self
            .out
            .as_ref()
            .filter(|_| path.is_relative() && path.exists())
        {
            path = seen_from(file, &path).map_err(|error| cannot_write(file, &error))?;
        }
        let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        let text = loader.draft_level(&self.map, self.level.as_deref(), &path)?;
        for warning in &loader.warnings {
            note(format_args!("warning: {warning}"));
        }
        match self.out {
            Some(file) => {
                save_new(&[(file.clone(), text)])?;
                writeln!(
                    out,
                    "Wrote {0}. Settle the lines marked unsure, and play it with `pronk -l {0}`.",
                    file.display()
                )?;
            }
            None => out.write_all(text.as_bytes())?,
        }
        Ok(Answer::Yes)
    }
}

/// The path that leads from a file's folder to a target. Neither file need exist.
fn seen_from(file: &Path, target: &Path) -> io::Result<PathBuf> {
    // `..` leads out of the folder that a link points to, so both must be the real ones.
    let folder_of = |path: &Path| Path::new(".").join(path).with_file_name("").canonicalize();
    let (from, to) = (folder_of(file)?, folder_of(target)?);
    let pairs = from.components().zip(to.components());
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let folder = PathBuf::from_iter(up.chain(to.components().skip(shared)));
    Ok(folder.join(target.file_name().unwrap_or_default()))
}
