//! A map's tilesets, and what each of their tiles looks like.

use super::files::{Template, Tile, Tileset};
use super::shapes::TILE_BITS;
use super::types::Types;
use super::xml::read_either;
use crate::error::Error;
use crate::load::disk::LARGEST_FILE;
use crate::load::level::import::labels::{Label, Owner};
use crate::load::level::import::sketch::{Cutting, Sketch};
use crate::load::level::import::table::Source;
use crate::load::loader::Loader;
use crate::load::project::Origin;
use crate::units::parse_color;
use crate::world::Vector;
use std::collections::{BTreeMap, BTreeSet};

/// In the order of their first tiles, each with the file that its images are relative to.
pub(super) struct Tilesets {
    sets: Vec<(Tileset, Origin)>,
    /// These stand in for a tile that no tileset says anything about.
    blank_set: Tileset,
    blank_tile: Tile,
}

/// One tile of a tileset.
#[derive(Clone, Copy)]
pub(super) struct FoundTile<'a> {
    pub set: &'a Tileset,
    pub tile: &'a Tile,
    /// Within the map, without flips.
    gid: u32,
    origin: Option<&'a Origin>,
}

impl Loader<'_> {
    pub(super) fn tilesets(
        &self,
        listed: impl IntoIterator<Item = Tileset>,
        named_by: &Origin,
    ) -> Result<Tilesets, Error> {
        let mut sets = Vec::new();
        for mut tileset in listed {
            let mut origin = named_by.clone();
            if let Some(source) = &tileset.source {
                origin = self.project.find_path(source, Some(named_by))?;
                let external = read_either(&origin.label(), &self.text(&origin, LARGEST_FILE)?)?;
                tileset = Tileset {
                    firstgid: tileset.firstgid,
                    ..external
                };
            }
            tileset.tidy();
            self.apply_templates(&mut tileset, &origin)?;
            // The width is optional, and without it only the image says how many columns it has.
            if tileset.columns.or(0) == 0
                && tileset.imagewidth.0.is_none()
                && let Some(path) = &tileset.image.0
                && let Ok(file) = self.project.find_path(path, Some(&origin))
                && let Ok(image) = self.image(&file)
            {
                tileset.imagewidth.0 = Some(image.width as f64);
            }
            sets.push((tileset, origin));
        }
        sets.sort_by_key(|(tileset, _)| tileset.firstgid);
        Ok(Tilesets {
            sets,
            blank_set: Tileset::default(),
            blank_tile: Tile::default(),
        })
    }

    /// Fills in the collision shapes that come from templates.
    fn apply_templates(&self, tileset: &mut Tileset, origin: &Origin) -> Result<(), Error> {
        let mut templates = BTreeMap::new();
        let groups = tileset
            .tiles
            .iter_mut()
            .flat_map(|tile| &mut tile.objectgroup);
        for shape in groups.flat_map(|group| &mut group.objects) {
            let Some(path) = shape.template.clone() else {
                continue;
            };
            if !templates.contains_key(&path) {
                templates.insert(path.clone(), self.template(&path, origin)?.0.object);
            }
            *shape = std::mem::take(shape).over(templates[&path].clone());
        }
        Ok(())
    }

    pub(super) fn template(
        &self,
        path: &str,
        named_by: &Origin,
    ) -> Result<(Template, Origin), Error> {
        let file = self.project.find_path(path, Some(named_by))?;
        let template = read_either(&file.label(), &self.text(&file, LARGEST_FILE)?)?;
        Ok((template, file))
    }
}

impl Tilesets {
    pub fn find(&self, gid: u32) -> FoundTile<'_> {
        let gid = gid & TILE_BITS;
        let mut found = FoundTile {
            set: &self.blank_set,
            tile: &self.blank_tile,
            gid,
            origin: None,
        };
        if let Some((set, origin)) = self.sets.iter().rfind(|(set, _)| set.firstgid <= gid) {
            found.set = set;
            found.origin = Some(origin);
            if let Ok(index) = set
                .tiles
                .binary_search_by_key(&(gid - set.firstgid), |tile| tile.id)
            {
                found.tile = &set.tiles[index];
            }
        }
        found
    }

    /// The tiles that their tilesets say something about.
    pub fn described(&self) -> impl Iterator<Item = FoundTile<'_>> {
        self.sets.iter().flat_map(|(set, origin)| {
            set.tiles.iter().map(move |tile| FoundTile {
                set,
                tile,
                gid: set.firstgid.saturating_add(tile.id),
                origin: Some(origin),
            })
        })
    }
}

impl FoundTile<'_> {
    /// Its labels apart from its class and properties, which an object may override.
    pub fn fixed_labels(self, types: &Types) -> Vec<Label> {
        let mut labels = vec![Label::new(
            Owner::Tile,
            Source::Number,
            &format!("gid {}", self.gid),
        )];
        if let Some(path) = &self.tile.image.0 {
            let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            labels.push(Label::new(Owner::Tile, Source::Mention, file_name));
        }
        // None of this need hold for the whole of every tile.
        let class = self.set.class.0.as_deref();
        let mut mentions = self.terrain_names();
        mentions.extend(self.set.name.0.as_deref());
        mentions.extend(class);
        let of_set = types
            .properties(&self.set.properties, class)
            .labels(Owner::Tile);
        let is_said = |label: &&Label| matches!(label.source, Source::Flag | Source::Name);
        mentions.extend(of_set.iter().filter(is_said).map(|label| &*label.text));
        labels.extend(
            mentions
                .iter()
                .map(|name| Label::new(Owner::Tile, Source::Mention, name)),
        );
        labels
    }

    /// The terrains that any part of it shows, and their sets.
    fn terrain_names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        let old_terrains = self.set.terrains.0.as_deref().unwrap_or_default();
        for &index in self.tile.terrain.0.iter().flatten() {
            let terrain = usize::try_from(index).map_or(None, |index| old_terrains.get(index));
            names.extend(terrain.map(|terrain| &*terrain.name));
        }
        let id = self.gid - self.set.firstgid;
        for set in self.set.wangsets.0.iter().flatten() {
            let Ok(found) = set.wangtiles.binary_search_by_key(&id, |tile| tile.tileid) else {
                continue;
            };
            names.insert(&set.name);
            for number in &set.wangtiles[found].wangid {
                let terrain = number
                    .checked_sub(1)
                    .and_then(|index| set.colors.get(index));
                names.extend(terrain.map(|terrain| &*terrain.name));
            }
        }
        names
    }

    /// In its image's pixels. `cell` stands in where no file says.
    pub fn size(self, cell: Vector) -> Vector {
        let side = |choices: [Option<f64>; 3], last: f64| {
            let mut sides = choices.into_iter().flatten();
            sides.find(|&side| side > 0.0).unwrap_or(last)
        };
        let Self { set, tile, .. } = self;
        Vector::new(
            side([tile.width.0, tile.imagewidth, set.tilewidth], cell.x),
            side([tile.height.0, tile.imageheight, set.tileheight], cell.y),
        )
    }

    /// Where its picture is, if it has one.
    pub fn cutting(self, size: Vector, sketch: &mut Sketch) -> Option<Cutting> {
        let Self { set, tile, .. } = self;
        let origin = self.origin?;
        if let Some(path) = &tile.image.0 {
            return Some(Cutting {
                image: sketch.image(path, origin, None),
                area: [tile.x.or(0.0), tile.y.or(0.0), size.x, size.y],
            });
        }
        let path = set.image.0.as_ref()?;
        let margin = set.margin.or(0.0);
        let spacing = set.spacing.or(0.0);
        let columns = match set.columns.or(0) {
            0 => ((set.imagewidth.or(0.0) - margin + spacing) / (size.x + spacing)).max(1.0) as u32,
            columns => columns,
        };
        let id = self.gid - set.firstgid;
        let left = margin + f64::from(id % columns) * (size.x + spacing);
        let top = margin + f64::from(id / columns) * (size.y + spacing);
        Some(Cutting {
            image: sketch.image(path, origin, rgb(&set.transparentcolor.0)),
            area: [left, top, size.x, size.y],
        })
    }
}

/// Tiled writes `#RRGGBB` or `#AARRGGBB`, and sometimes leaves out the `#`.
pub(super) fn rgba(text: &Option<String>) -> Option<[u8; 4]> {
    let digits = text.as_ref()?.trim_start_matches('#');
    let mut color = parse_color(&format!("#{digits}"))?;
    if digits.len() == "AARRGGBB".len() {
        color.rotate_left(1);
    }
    Some(color)
}

pub(super) fn rgb(text: &Option<String>) -> Option<[u8; 3]> {
    let [red, green, blue, alpha] = rgba(text)?;
    (alpha > 0).then_some([red, green, blue])
}
