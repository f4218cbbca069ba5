//! A run across rooftops, written out as files that replay it.

use super::save::{cannot_write, save};
use crate::error::Error;
use crate::sim::Tape;
use crate::world::Bounds;
use std::path::Path;

/// px. That of the goal on the last roof.
const GOAL_HEIGHT: f64 = 32.0;

pub(crate) struct RoofRun {
    pub spawn: [f64; 2],
    pub roofs: Vec<Bounds>,
    pub tape: Tape,
}

impl RoofRun {
    /// `character` is the text of its file, and `heading` the tape's first comment.
    pub fn export(&self, folder: &Path, character: &str, heading: &str) -> Result<(), Error> {
        std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        save(&folder.join("character.yaml"), character.as_bytes())?;
        save(&folder.join("level.yaml"), self.level_text().as_bytes())?;
        let tape = format!("# {heading}\n{:#}\n", self.tape);
        save(&folder.join("run.tape"), tape.as_bytes())
    }

    fn level_text(&self) -> String {
        let mut text = format!("format: 1\nspawn: {:?}\nshapes:\n", self.spawn);
        for roof in &self.roofs {
            let size = roof.size();
            text += &format!(
                "  - {{rect: [{}, {}, {}, {}]}}\n",
                roof.min.x, roof.min.y, size.x, size.y
            );
        }
        if let Some(last) = self.roofs.last() {
            let rect = format!(
                "[{}, {}, {}, {GOAL_HEIGHT}]",
                last.min.x,
                last.max.y,
                last.size().x
            );
            text += &format!("zones:\n  - {{name: goal, kind: goal, rect: {rect}}}\n");
        }
        text
    }
}
