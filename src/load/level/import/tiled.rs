//! Walking a Tiled map's layers.

use super::collector::{Collector, EditorShape, Lattice, MOST_CELLS, too_many_cells};
use super::roles::{Label, Role, Source};
use super::tiled_data;
use super::tiled_files::{Data, Layer, Map, Object, Template, Tile, Tileset};
use super::tiled_shapes::{TILE_BITS, anchor, flipped, flipped_size, welded};
use super::tiled_xml::{self, FromXml};
use crate::error::{Error, shorten};
use crate::load::disk::LARGEST_FILE;
use crate::load::loader::Loader;
use crate::load::project::Origin;
use crate::load::text::read_json;
use crate::world::{Bounds, Vector};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A tile as one layer or object uses it.
struct Stamp {
    role: Role,
    name: String,
    size: Vector,
    offset: Vector,
    anchor: Vector,
    /// Its collision shapes, or else the whole tile, each with its own role.
    figures: Vec<(Role, EditorShape)>,
    /// Whether its one shape is the whole tile, so that it can join its neighbours.
    is_whole: bool,
}

/// A rectangle of a layer's cells.
struct ChunkOfLayer<'a> {
    left: i32,
    top: i32,
    width: usize,
    height: usize,
    data: &'a Data,
}

struct Walker<'a, 'b> {
    loader: &'a Loader<'a>,
    origin: &'a Origin,
    collector: &'a mut Collector<'b>,
    cell: Vector,
    tilesets: Rc<[Tileset]>,
    templates: BTreeMap<String, (Object, Rc<[Tileset]>)>,
    cells_left: usize,
}

fn read<T: FromXml + DeserializeOwned>(origin: &Origin, text: &str) -> Result<T, Error> {
    let is_xml = text.trim_start().starts_with('<');
    if is_xml {
        tiled_xml::read(&origin.label(), text)
    } else {
        read_json(&origin.label(), text, &format!("a Tiled {}", T::ELEMENT))
    }
}

impl Loader<'_> {
    pub(super) fn import_tiled(
        &self,
        origin: &Origin,
        text: &str,
        collector: &mut Collector,
    ) -> Result<(), Error> {
        let map: Map = read(origin, text)?;
        if let Some(orientation) = map
            .orientation
            .filter(|orientation| orientation != "orthogonal")
        {
            let line = text
                .lines()
                .position(|line| line.contains(&orientation))
                .map_or(1, |index| index + 1);
            let error = Error::new(format!("{} maps are not supported", shorten(&orientation)))
                .help("a side-on level needs the orthogonal orientation");
            return Err(error.at(&origin.label(), text, line));
        }
        let layers = map
            .layers
            .filter(|_| map.tilewidth > 0.0 && map.tileheight > 0.0);
        let layers = layers.ok_or_else(|| {
            Error::new("this is not a Tiled map: it has no layers or no tile size")
                .help("name a map, not a tileset or a sprite sheet")
        })?;
        let cell = Vector::new(map.tilewidth, map.tileheight);
        let tilesets = self.tilesets(map.tilesets, origin)?;
        for tile in tilesets.iter().flat_map(|tileset| &tileset.tiles) {
            collector.roles.meet(&tile_labels(tile));
        }
        let mut walker = Walker {
            loader: self,
            origin,
            collector,
            cell,
            tilesets,
            templates: BTreeMap::new(),
            cells_left: MOST_CELLS,
        };
        layers
            .iter()
            .try_for_each(|layer| walker.layer(layer, Vector::ZERO, &[]))
    }

    /// Reads the external ones, and sorts sets and tiles for searching.
    fn tilesets(
        &self,
        listed: impl IntoIterator<Item = Tileset>,
        named_by: &Origin,
    ) -> Result<Rc<[Tileset]>, Error> {
        let mut tilesets = Vec::new();
        for mut tileset in listed {
            if let Some(source) = &tileset.source {
                let file = self.project.find_path(source, Some(named_by))?;
                tileset = Tileset {
                    firstgid: tileset.firstgid,
                    ..read(&file, &self.text(&file, LARGEST_FILE)?)?
                };
            }
            tileset.tiles.sort_by_key(|tile| tile.id);
            tilesets.push(tileset);
        }
        tilesets.sort_by_key(|tileset| tileset.firstgid);
        Ok(tilesets.into())
    }
}

fn tile_labels(tile: &Tile) -> Vec<Label> {
    [
        (Source::Thing, tile.kind.clone()),
        (Source::Thing, tile.class.clone()),
    ]
    .into_iter()
    .chain(tile.properties.labels())
    .collect()
}

fn object_labels(object: &Object) -> Vec<Label> {
    let names = [&object.class, &object.kind, &object.name]
        .into_iter()
        .flatten()
        .filter(|name| !name.is_empty());
    names
        .map(|name| (Source::Thing, name.clone()))
        .chain(object.properties.labels())
        .collect()
}

impl Walker<'_, '_> {
    /// `outer` are the labels of the groups round the layer, innermost first.
    fn layer(&mut self, layer: &Layer, offset: Vector, outer: &[&[Label]]) -> Result<(), Error> {
        let offset = offset + Vector::new(layer.offsetx, layer.offsety);
        let labels: Vec<Label> = [&layer.name, &layer.class]
            .map(|name| (Source::Layer, name.clone()))
            .into_iter()
            .chain(layer.properties.labels())
            .collect();
        self.collector.roles.meet(&labels);
        let tiers = [&[&labels[..]], outer].concat();
        match layer.kind.as_str() {
            "group" => layer
                .layers
                .iter()
                .try_for_each(|inner| self.layer(inner, offset, &tiers)),
            "objectgroup" => layer
                .objects
                .iter()
                .try_for_each(|object| self.object(object, &layer.name, offset, &tiers)),
            "tilelayer" => self.tiles(
                layer,
                Lattice {
                    origin: offset,
                    cell: self.cell,
                },
                &tiers,
            ),
            _ => {
                self.collector
                    .note(Role::Ignored, format!("image layer `{}`", layer.name), 1);
                Ok(())
            }
        }
    }

    fn tiles(&mut self, layer: &Layer, lattice: Lattice, tiers: &[&[Label]]) -> Result<(), Error> {
        let mut stamps = BTreeMap::new();
        // A finite map's layer is one chunk.
        let whole = layer.data.iter().map(|data| ChunkOfLayer {
            left: 0,
            top: 0,
            width: layer.width,
            height: layer.height,
            data,
        });
        let chunks = layer.chunks.iter().map(|chunk| ChunkOfLayer {
            left: chunk.x,
            top: chunk.y,
            width: chunk.width,
            height: chunk.height,
            data: &chunk.data,
        });
        let tilesets = self.tilesets.clone();
        for chunk in whole.chain(chunks) {
            let cells = chunk.width.saturating_mul(chunk.height);
            self.cells_left = self
                .cells_left
                .checked_sub(cells)
                .ok_or_else(too_many_cells)?;
            let tiles = tiled_data::decode(layer, chunk.data, cells)?;
            for (index, &tile) in tiles.iter().enumerate() {
                if tile & TILE_BITS == 0 {
                    continue;
                }
                let column = chunk.left.saturating_add((index % chunk.width) as i32);
                let row = chunk.top.saturating_add((index / chunk.width) as i32);
                let (stamp, count) = stamps
                    .entry(tile & TILE_BITS)
                    .or_insert_with(|| (self.stamp(&tilesets, tile, &[], tiers), 0));
                *count += 1;
                self.add_tile(stamp, tile, lattice, column, row)?;
            }
        }
        for (stamp, count) in stamps.into_values() {
            self.collector.note(
                stamp.role,
                format!("{}tiles of layer `{}`", stamp.name, layer.name),
                count,
            );
        }
        Ok(())
    }

    /// `tile` has the flags that say how the stamp is flipped.
    fn add_tile(
        &mut self,
        stamp: &Stamp,
        tile: u32,
        lattice: Lattice,
        column: i32,
        row: i32,
    ) -> Result<(), Error> {
        let size = flipped_size(stamp.size, tile);
        if stamp.is_whole && size == self.cell && stamp.offset == Vector::ZERO {
            return self.collector.add_cell(stamp.role, lattice, column, row);
        }
        // A tile stands on the bottom left corner of its cell.
        let left = f64::from(column) * self.cell.x;
        let top = (f64::from(row) + 1.0) * self.cell.y - size.y;
        let corner = lattice.origin + stamp.offset + Vector::new(left, top);
        for (role, figure) in &stamp.figures {
            let figure = figure.moved(|point| corner + flipped(point, stamp.size, tile));
            self.collector.add_figure(*role, &figure)?;
        }
        Ok(())
    }

    /// `inner` are the labels of the object that shows the tile, if one does.
    fn stamp(
        &mut self,
        tilesets: &[Tileset],
        tile: u32,
        inner: &[Label],
        tiers: &[&[Label]],
    ) -> Stamp {
        let no_set = Tileset::default();
        let no_tile = Tile::default();
        let tileset = tilesets
            .iter()
            .rfind(|tileset| tileset.firstgid <= tile & TILE_BITS)
            .unwrap_or(&no_set);
        let found = tileset
            .tiles
            .binary_search_by_key(&((tile & TILE_BITS) - tileset.firstgid), |tile| tile.id);
        let tile = found.map_or(&no_tile, |index| &tileset.tiles[index]);
        let size = Vector::new(
            tile.imagewidth.or(tileset.tilewidth).unwrap_or(self.cell.x),
            tile.imageheight
                .or(tileset.tileheight)
                .unwrap_or(self.cell.y),
        );
        let labels = tile_labels(tile);
        let tiers = [&[inner, &labels], tiers].concat();
        let role = self.collector.roles.of(&tiers);

        // A ladder's or a pool's zone is the whole tile, so that neighbours join up.
        let ignores_shapes = matches!(role, Role::Zone("ladder" | "water") | Role::Spawn);
        let mut figures = Vec::new();
        if !ignores_shapes && let Some(group) = &tile.objectgroup {
            for shape in &group.objects {
                let has_points = shape.polygon.is_some() || shape.polyline.is_some();
                if shape.size() == Vector::ZERO && !has_points {
                    continue;
                }
                let own_labels = object_labels(shape);
                let own_tiers = [&[&own_labels[..]], &tiers[..]].concat();
                let own_role = self.collector.roles.of(&own_tiers);
                figures.push((own_role, welded(shape.figure(), size)));
            }
        }
        let whole = EditorShape::rectangle(Vector::ZERO, size);
        if figures.is_empty() {
            figures.push((role, whole.clone()));
        }
        let is_whole = match &figures[..] {
            [(_, only)] if only.closed && only.points.len() == whole.points.len() => whole
                .points
                .iter()
                .all(|corner| only.points.contains(corner)),
            _ => false,
        };
        let name = [&tile.class, &tile.kind]
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or(String::new(), |name| format!("`{name}` "));
        let offset = Vector::new(tileset.tileoffset.x, tileset.tileoffset.y);
        let anchor = anchor(&tileset.objectalignment);
        Stamp {
            role: figures.iter().map(|(role, _)| *role).min().unwrap_or(role),
            name,
            size,
            offset,
            anchor,
            figures,
            is_whole,
        }
    }

    fn object(
        &mut self,
        object: &Object,
        layer: &str,
        offset: Vector,
        tiers: &[&[Label]],
    ) -> Result<(), Error> {
        let (object, tilesets) = self.with_template(object)?;
        let labels = object_labels(&object);
        let (role, figures) = match object.gid {
            _ if object.text.is_some() => (Role::Ignored, Vec::new()),
            Some(tile) => {
                let stamp = self.stamp(&tilesets, tile, &labels, tiers);
                let natural = flipped_size(stamp.size, tile);
                let size = if object.size() == Vector::ZERO {
                    natural
                } else {
                    object.size()
                };
                let in_layer = |point: Vector| {
                    let point = flipped(point, stamp.size, tile) + stamp.offset;
                    object.in_layer(Vector::new(
                        point.x * size.x / natural.x - stamp.anchor.x * size.x,
                        point.y * size.y / natural.y - stamp.anchor.y * size.y,
                    ))
                };
                (
                    stamp.role,
                    stamp
                        .figures
                        .iter()
                        .map(|(role, figure)| (*role, figure.moved(in_layer)))
                        .collect(),
                )
            }
            None => {
                let role = self.collector.roles.of(&[&[&labels[..]], tiers].concat());
                let figure = object.figure();
                let is_point = Bounds::around(figure.points.iter().copied()).size() == Vector::ZERO;
                let role = if is_point && matches!(role, Role::Solid | Role::OneWay) {
                    Role::Ignored
                } else {
                    role
                };
                (role, vec![(role, figure)])
            }
        };
        let name = labels
            .first()
            .filter(|(source, _)| *source == Source::Thing)
            .map_or("objects".to_owned(), |(_, name)| format!("object `{name}`"));
        self.collector
            .note(role, format!("{name} of layer `{layer}`"), 1);
        figures.iter().try_for_each(|(role, figure)| {
            self.collector
                .add_figure(*role, &figure.moved(|point| point + offset))
        })
    }

    /// The object with its template's defaults, and the tilesets that its `gid` counts in.
    fn with_template(&mut self, object: &Object) -> Result<(Object, Rc<[Tileset]>), Error> {
        let Some(path) = &object.template else {
            return Ok((object.clone(), self.tilesets.clone()));
        };
        if !self.templates.contains_key(path) {
            let file = self.loader.project.find_path(path, Some(self.origin))?;
            let template: Template = read(&file, &self.loader.text(&file, LARGEST_FILE)?)?;
            self.templates.insert(
                path.clone(),
                (
                    template.object,
                    self.loader.tilesets(template.tileset, &file)?,
                ),
            );
        }
        let (template, its_tilesets) = self.templates[path].clone();
        let tilesets = match object.gid {
            Some(_) => self.tilesets.clone(),
            None => its_tilesets,
        };
        Ok((object.clone().over(template), tilesets))
    }
}
