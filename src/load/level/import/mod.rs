//! Levels from Tiled and LDtk. Each reader hands what it finds to one [`Collector`], in the editor's own pixels with y down.

mod collector;
mod ldtk;
mod roles;
mod tiled;
mod tiled_data;
mod tiled_files;
mod tiled_shapes;
mod tiled_xml;

use crate::load::level::file::ImportFile;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{LARGEST_FILE, Origin};
use crate::load::values::{Range, Scale};
use crate::world::Blueprint;
use collector::Collector;

impl Loader<'_> {
    /// Adds a map to a level, and says what was taken and ignored.
    pub(super) fn import(
        &mut self,
        origin: &Origin,
        file: &ImportFile,
        level: &mut Blueprint,
    ) -> Loaded<Vec<String>> {
        let scale = Scale { tile: 1.0 }.or("scale", &file.scale, Range::between(1e-4, 1e4), 1.0)?;
        let text = self.text(origin, LARGEST_FILE)?;
        let mut collector = Collector::new(file, scale);
        let is_ldtk = origin.extension() == "ldtk"
            || (origin.extension() == "json" && text.contains("\"jsonVersion\""));
        let outcome = match &file.level {
            _ if is_ldtk => self.import_ldtk(origin, &text, file.level.as_ref(), &mut collector),
            Some(name) => Err(name.place.mistake(
                "`level` picks one of an LDtk project's levels, and a Tiled map is only one",
                "take `level` out",
            )),
            None => self
                .import_tiled(origin, &text, &mut collector)
                .map_err(Into::into),
        };
        let label = origin.label();
        let in_map = |mistake: crate::load::yaml::Mistake| {
            if mistake.place.is_some() {
                mistake
            } else {
                mistake.error.in_file(&label).into()
            }
        };
        outcome.map_err(in_map)?;
        let (report, warnings) = collector.finish(level).map_err(in_map)?;
        warnings
            .into_iter()
            .for_each(|warning| self.warn(warning.in_file(&label).into()));
        Ok(report)
    }
}
