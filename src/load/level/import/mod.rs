//! Levels from Tiled and LDtk. Each reader hands what it finds to one [`Collector`], in the editor's own pixels with y down.

mod collector;
mod ldtk;
mod roles;
mod tiled;
mod tiled_data;
mod tiled_files;
mod tiled_shapes;
mod tiled_xml;

use crate::error::Error;
use crate::load::disk::LARGEST_FILE;
use crate::load::level::file::ImportFile;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::Origin;
use crate::load::values::{Range, Scale};
use crate::load::yaml::Mistake;
use crate::world::Blueprint;
use collector::Collector;

const SCALES: Range = Range::between(1e-4, 1e4);

impl Loader<'_> {
    /// Reads a map, as the start of a level.
    pub(super) fn import(&mut self, origin: &Origin, file: &ImportFile) -> Loaded<Blueprint> {
        let scale = Scale::PLAIN.or("scale", &file.scale, SCALES, 1.0)?;
        let text = self.text(origin, LARGEST_FILE)?;
        let label = origin.label();
        // What isn't the fault of a key in the YAML is the map's.
        let in_map = |mistake: Mistake| match mistake.location {
            Some(_) => mistake,
            None => mistake.error.in_file(&label).into(),
        };
        let mut collector = Collector::new(file, scale);
        self.collect(origin, &text, file, &mut collector)
            .map_err(in_map)?;
        #[cfg(feature = "cli")]
        {
            self.import_report = collector.report();
        }
        let blueprint = collector.finish().map_err(in_map)?;
        if !blueprint.has_shapes() {
            let help = "name its ground in a level file, as `import: {file: ..., solid: [Layer]}`. `pronk check` lists what the map has";
            let warning = Error::new("nothing in the map was recognised as solid").help(help);
            self.warn(warning.in_file(&label).into());
        }
        Ok(blueprint)
    }

    fn collect(
        &self,
        origin: &Origin,
        text: &str,
        file: &ImportFile,
        collector: &mut Collector,
    ) -> Loaded<()> {
        let extension = origin.extension();
        if extension == "ldtk" || (extension == "json" && text.contains("\"jsonVersion\"")) {
            return self.import_ldtk(origin, text, file.level.as_ref(), collector);
        }
        if let Some(name) = &file.level {
            return Err(name.location.mistake(
                "`level` picks one of an LDtk project's levels, and a Tiled map is only one",
                "take `level` out",
            ));
        }
        Ok(self.import_tiled(origin, text, collector)?)
    }
}
