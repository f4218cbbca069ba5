//! A run across rooftops, written out as files that replay it.

use super::guard::save_new;
use super::save::cannot_write;
use crate::error::Error;
use crate::load::Conditions;
use crate::sim::Tape;
use crate::world::Bounds;
use std::path::Path;

const CHARACTER: &str = "character.yaml";
const LEVEL: &str = "level.yaml";
/// px. That of the goal on the last roof.
const GOAL_HEIGHT: f64 = 32.0;

pub(crate) struct RoofRun {
    pub spawn: [f64; 2],
    pub roofs: Vec<Bounds>,
    pub tape: Tape,
}

impl RoofRun {
    /// `character` is the text of its file.
    pub fn export(
        &self,
        folder: &Path,
        character: String,
        seed: u64,
        tick_rate: u32,
    ) -> Result<(), Error> {
        let conditions = Conditions {
            character: Some(CHARACTER.to_owned()),
            level: Some(LEVEL.to_owned()),
            tick_rate: Some(tick_rate),
            ..Conditions::default()
        };
        let tape = format!("# Seed {seed}\n{conditions}{:#}\n", self.tape);
        std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        save_new(&[
            (folder.join(CHARACTER), character),
            (folder.join(LEVEL), self.level_text()),
            (folder.join("run.tape"), tape),
        ])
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
