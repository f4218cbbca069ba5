//! The characters of a level's things. A level doesn't know the tick rate, so they are loaded later.

use crate::error::Error;
use crate::load::character::LoadedCharacter;
use crate::load::loader::{Document, Loaded, Loader};
use crate::load::project::Folder;
use crate::load::yaml::{At, Node, Value, line_of};
use crate::sim::Cast;
use crate::world::{Level, Movement, Written};
use std::collections::BTreeMap;
use std::path::Path;

/// The characters of a level's things, with all that their files describe.
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadedCast {
    pub cast: Cast,
    /// One for each of the cast's characters. One that is written in place has its thing's name.
    pub characters: Vec<LoadedCharacter>,
    /// For each of those, the name or path that loads it, unless it is written in place.
    pub sources: Vec<Option<String>>,
}

impl Loader<'_> {
    /// Checks the names that the things give, and leaves with the level what finds them later.
    pub(super) fn note_cast(&self, level: &mut Level) -> Loaded<()> {
        let mut last = None;
        for (_, node) in written_characters(level) {
            if !node.is_map() && last.replace(node.location) != Some(node.location) {
                self.find(Folder::Characters, &Self::read(node)?)?;
            }
        }
        if !level.geometry.things.characters.is_empty() {
            level.documents = Some(Written::new(self.documents.clone()));
        }
        Ok(())
    }

    /// Loads the characters of a level's things, each with its thing's size.
    pub fn cast(&mut self, level: &Level, tick_rate: u32) -> Result<LoadedCast, Error> {
        let Some(documents) = level
            .documents
            .as_ref()
            .and_then(Written::get::<Vec<Document>>)
        else {
            return Ok(LoadedCast::default());
        };
        let mut loader = Loader::new(self.project);
        loader.documents.clone_from(documents);
        let outcome = loader.located(|loader| loader.cast_of(level, tick_rate));
        self.warnings.append(&mut loader.warnings);
        outcome
    }

    fn cast_of(&mut self, level: &Level, tick_rate: u32) -> Loaded<LoadedCast> {
        // The level's own scripts are for players.
        let bare = Level {
            scripts: None,
            ..level.clone()
        };
        let mut loaded = LoadedCast::default();
        loaded.cast.blame = Some(blame);
        // Each character has a Lua state, so things that are written alike share one.
        let mut models: BTreeMap<String, (LoadedCharacter, Option<String>)> = BTreeMap::new();
        let mut roles = BTreeMap::new();
        for (thing, node) in written_characters(level) {
            let record = &level.geometry.things[thing];
            let size = record.bounds.size();
            let text = spelling(node);
            if !models.contains_key(&text) {
                let name = record.definition.name.as_deref().unwrap_or("thing");
                models.insert(
                    text.clone(),
                    self.thing_character(name, node, &bare, tick_rate)?,
                );
            }
            let (mut model, source) = models[&text].clone();
            let key = (text, size.x.to_bits(), size.y.to_bits());
            let role = *roles.entry(key).or_insert_with(|| {
                let tuning = &mut model.character.tuning;
                (tuning.width, tuning.height) = (size.x, size.y);
                let role = loaded.cast.add_character(model.character.clone());
                loaded.characters.push(model);
                loaded.sources.push(source);
                role
            });
            loaded.cast.add_thing(role);
        }
        Ok(loaded)
    }

    fn thing_character(
        &mut self,
        name: &str,
        node: &Node,
        level: &Level,
        tick_rate: u32,
    ) -> Loaded<(LoadedCharacter, Option<String>)> {
        if node.is_map() {
            let child = Default::default();
            let loaded = self.character_from(
                name.to_owned(),
                node.clone(),
                &child,
                Some(level),
                tick_rate,
            )?;
            return Ok((loaded, None));
        }
        let name: At<String> = Self::read(node)?;
        let origin = self.find(Folder::Characters, &name)?;
        // A path in a level is from the level's folder, and so can't be asked for as it is written.
        let source = match Path::new(&name.value).extension() {
            Some(_) => origin.path().display().to_string(),
            None => name.value.clone(),
        };
        let overrides = match self.project.overrides_of(&source) {
            [] => self.project.overrides_of(&name.value),
            overrides => overrides,
        };
        // The overrides are opened first, so that they get the blame for a clash with the file.
        let child = self.child_of(overrides)?;
        let file = self.open(origin.clone())?;
        let loaded = self.character_from(origin.stem(), file, &child, Some(level), tick_rate)?;
        Ok((loaded, Some(source)))
    }
}

/// Gives an error the file and line of a thing that is a character. Finding a line means parsing
/// the file again, so it is left until there is an error.
fn blame(level: &Level, thing: u32, error: Error) -> Error {
    let documents = level
        .documents
        .as_ref()
        .and_then(Written::get::<Vec<Document>>);
    let node = written_characters(level).find(|&(other, _)| other == thing);
    let (Some(documents), Some((_, node))) = (documents, node) else {
        return error;
    };
    let document = &documents[node.location.document as usize];
    document.blame(error, line_of(&document.text, node.location))
}

/// Each thing that is a character, and its `character`.
fn written_characters(level: &Level) -> impl Iterator<Item = (u32, &Node)> {
    let things = &level.geometry.things;
    things
        .characters
        .iter()
        .filter_map(|&thing| match &things[thing].definition.movement {
            Movement::Character(written) => Some((thing, written.get::<Node>()?)),
            _ => None,
        })
}

/// The same text for two values that are the same, wherever they are written.
fn spelling(node: &Node) -> String {
    match &node.value {
        Value::List(items) => {
            let items: Vec<String> = items.iter().map(spelling).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Map(entries) => {
            let entries = entries
                .iter()
                .map(|(key, node)| format!("{key:?}: {}", spelling(node)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        other => format!("{other:?}"),
    }
}
