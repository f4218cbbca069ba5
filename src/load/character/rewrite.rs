//! The bytes that a character's or a level's file must have, for it to hold what was tried as
//! overrides.

use super::overrides::Child;
use super::thing_values::move_entries;
use crate::error::Error;
use crate::load::loader::{Loaded, Loader};
use crate::load::overriding::Override;
use crate::load::project::Folder;
use crate::load::{text, yaml};
use crate::world::Level;

impl Loader<'_> {
    /// `bytes`, which are those of the character's own file, with these keys changed and nothing
    /// else. The project's own overrides play no part.
    pub fn rewritten(
        &mut self,
        name: &str,
        bytes: &[u8],
        changes: &[Override],
        level: &Level,
        tick_rate: u32,
    ) -> Result<Vec<u8>, Error> {
        self.located(|loader| loader.rewrite(name, bytes, changes, level, tick_rate))
    }

    /// `bytes`, which are those of the level's file, with these parameters of its scripts and places of
    /// its things changed.
    pub fn level_rewritten(
        &mut self,
        name: &str,
        bytes: &[u8],
        changes: &[Override],
        tile: f64,
    ) -> Result<Vec<u8>, Error> {
        self.located(|loader| {
            let origin = loader.project.find(Folder::Levels, name, None)?;
            let label = origin.label();
            let own = loader.open_text(origin, text::decode(&label, bytes)?)?;
            let mut wanted = own.clone();
            let child = loader.child_of(changes)?;
            child.apply_to_level(&mut wanted);
            for setting in &child.things {
                move_entries(&mut wanted, setting, tile)?;
            }
            let edited = text::edit(bytes, |text| yaml::edited(text, &own, &wanted));
            Ok(edited.ok_or_else(|| tied_to_another(&label))?)
        })
    }

    fn rewrite(
        &mut self,
        name: &str,
        bytes: &[u8],
        changes: &[Override],
        level: &Level,
        tick_rate: u32,
    ) -> Loaded<Vec<u8>> {
        let origin = self.project.find(Folder::Characters, name, None)?;
        let label = origin.label();
        let child = self.child_of(changes)?;
        let own = self.open_text(origin.clone(), text::decode(&label, bytes)?)?;
        let mut changed = self.with_parents(own.clone())?;
        child.apply(&mut changed, Some(level))?;
        let tried =
            self.resolve_character(origin.stem(), &changed, &child, Some(level), tick_rate)?;

        let mut wanted = own.clone();
        child.fold_into(&mut wanted, &changed);
        let edited = text::edit(bytes, |text| yaml::edited(text, &own, &wanted));
        let edited = edited.ok_or_else(|| tied_to_another(&label))?;

        // What is saved must be what was tried.
        let own = self.open_text(origin.clone(), text::decode(&label, &edited)?)?;
        let merged = self.with_parents(own)?;
        let saved = self.resolve_character(
            origin.stem(),
            &merged,
            &Child::default(),
            Some(level),
            tick_rate,
        )?;
        if saved.character.tuning != tried.character.tuning
            || saved.character.scripts.list != tried.character.scripts.list
        {
            return Err(tied_to_another(&label).into());
        }
        Ok(edited)
    }
}

fn tied_to_another(label: &str) -> Error {
    Error::new("this can't be saved without changing another value too")
        .help("an anchor or a parent ties them together, so change it in your editor")
        .in_file(label)
}
