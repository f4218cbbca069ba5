//! `pronk new` writes a project folder.

use super::{Answer, Outcome};
use crate::error::Error;
use crate::load::embedded_files;
use crate::tools::save::{cannot_write, save};
use std::io::Write;
use std::path::PathBuf;

/// Points the Lua language server at the definitions, and takes away what the sandbox does.
const LUA_SETTINGS: &[u8] = include_bytes!("../../.luarc.json");

/// Write a project folder to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pronk new my-game && cd my-game && pronk")]
pub(super) struct New {
    /// A folder that is empty or doesn't exist yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let name = self.folder.display();
        let is_empty = self
            .folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_none());
        if self.folder.exists() && !is_empty {
            let error = Error::new(format!("`{name}` already has something in it"));
            return Err(error.help("name a folder that is new or empty").into());
        }
        let mut files = embedded_files();
        files.push((".luarc.json".into(), LUA_SETTINGS));
        for (path, bytes) in files {
            let path = self.folder.join(path);
            if let Some(parent) = path.parent() {
                std::fs::create_dir_all(parent).map_err(|error| cannot_write(&path, &error))?;
            }
            save(&path, bytes)?;
        }
        writeln!(
            out,
            "Wrote {name}. Run `pronk` in it, then edit configs/characters/hero.yaml and save."
        )?;
        Ok(Answer::Yes)
    }
}
