//! Walking a Tiled map's layers.

use super::data;
use super::files::{Data, Layer, Map, Object};
use super::shapes::{TILE_BITS, anchor, flipped_size};
use super::stamp::{Stamp, object_labels, tile_labels};
use super::tilesets::{Tilesets, rgb, rgba};
use super::types::Types;
use super::xml::read_either;
use crate::error::{Error, shorten};
use crate::load::level::import::collector::Collector;
use crate::load::level::import::labels::{Label, Owner, Part, Place};
use crate::load::level::import::properties::Properties;
use crate::load::level::import::shape::Lattice;
use crate::load::level::import::sketch::{Cutting, LayerStyle, NO_TINT};
use crate::load::level::import::table::Source;
use crate::load::level::import::verdict::Role;
use crate::load::loader::Loader;
use crate::load::project::Origin;
use crate::world::Vector;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A rectangle of a layer's cells.
struct Patch<'a> {
    left: i32,
    top: i32,
    width: usize,
    height: usize,
    data: &'a Data,
}

/// What a layer and the groups round it give to all that is on it.
#[derive(Clone, Copy)]
struct Context<'a> {
    offset: Vector,
    style: LayerStyle,
    place: &'a Rc<Place>,
}

struct Walker<'a, 'b> {
    loader: &'a Loader<'a>,
    origin: &'a Origin,
    types: &'a Types,
    collector: &'a mut Collector<'b>,
    cell: Vector,
    /// Which of two tiles is drawn over the other, as `right-down`.
    render_order: String,
    /// A map's only tile layer shows its ground, even if it is called `Background`.
    has_one_tile_layer: bool,
    tilesets: Rc<Tilesets>,
    templates: BTreeMap<String, (Object, Rc<Tilesets>)>,
}

impl Loader<'_> {
    pub(in crate::load::level::import) fn import_tiled(
        &self,
        origin: &Origin,
        text: &str,
        collector: &mut Collector,
    ) -> Result<(), Error> {
        let types = self.tiled_types(origin);
        self.add_tiled_map(origin, text, Vector::ZERO, &types, collector)?;
        collector.warnings.extend(types.into_warning());
        Ok(())
    }

    /// `offset` is where the map lies in its world.
    pub(super) fn add_tiled_map(
        &self,
        origin: &Origin,
        text: &str,
        offset: Vector,
        types: &Types,
        collector: &mut Collector,
    ) -> Result<(), Error> {
        let map: Map = read_either(&origin.label(), text)?;
        if let Some(orientation) = &map.orientation
            && orientation != "orthogonal"
        {
            let index = text.lines().position(|line| line.contains(orientation));
            let error = Error::new(format!("{} maps are not supported", shorten(orientation)))
                .help("a side-on level needs the orthogonal orientation");
            return Err(error.at(&origin.label(), text, index.unwrap_or(0) + 1));
        }
        let has_cells = map.tilewidth > 0.0 && map.tileheight > 0.0;
        let Some(layers) = map.layers.filter(|_| has_cells) else {
            let error = Error::new("this is not a Tiled map: it has no layers or no tile size")
                .help("name a map, not a tileset or a sprite sheet");
            return Err(error.in_file(&origin.label()));
        };
        let tilesets = self.tilesets(map.tilesets, origin)?;
        // A tile that this map happens not to use may still be named in the level file.
        for found in tilesets.described() {
            let properties = types.properties(&found.tile.properties, found.tile.class());
            let labels = tile_labels(found, &Object::default(), &properties, types);
            collector.meet(&labels);
        }
        collector.cell.get_or_insert(map.tileheight);
        collector.sketch.background = collector.sketch.background.or(rgb(&map.backgroundcolor.0));
        let parallax_origin = Vector::new(map.parallaxoriginx.or(0.0), map.parallaxoriginy.or(0.0));
        let context = Context {
            offset,
            style: LayerStyle {
                anchor: offset + parallax_origin,
                ..LayerStyle::PLAIN
            },
            place: &Rc::default(),
        };
        let mut walker = Walker {
            loader: self,
            origin,
            types,
            collector,
            cell: Vector::new(map.tilewidth, map.tileheight),
            render_order: map.renderorder.0.unwrap_or_default(),
            has_one_tile_layer: count_tile_layers(&layers) == 1,
            tilesets: Rc::new(tilesets),
            templates: BTreeMap::new(),
        };
        for layer in &layers {
            walker.add_layer(layer, context)?;
        }
        Ok(())
    }
}

fn count_tile_layers(layers: &[Layer]) -> usize {
    let count =
        |layer: &Layer| usize::from(layer.kind == "tilelayer") + count_tile_layers(&layer.layers);
    layers.iter().map(count).sum()
}

/// A group passes its own style on to its layers.
fn style_of(layer: &Layer, outer: LayerStyle) -> LayerStyle {
    let tint = rgba(&layer.tintcolor.0).unwrap_or(NO_TINT);
    let mut style = outer.tinted(tint).faded(layer.opacity.or(1.0));
    style.is_visible &= layer.visible.or(true);
    style.pace.x *= layer.parallaxx.or(1.0);
    style.pace.y *= layer.parallaxy.or(1.0);
    style
}

impl Walker<'_, '_> {
    fn add_layer(&mut self, layer: &Layer, outer: Context) -> Result<(), Error> {
        let own = Owner::Layer(0);
        let mut labels =
            Vec::from([&layer.name, &layer.class].map(|name| Label::new(own, Source::Layer, name)));
        labels.extend(
            self.types
                .properties(&layer.properties, Some(&layer.class))
                .labels(own),
        );
        labels.extend(
            layer
                .id
                .0
                .map(|id| Label::new(own, Source::Number, &format!("layer id {id}"))),
        );
        self.collector.meet(&labels);
        for mut label in outer.place.labels.iter().cloned() {
            if let Owner::Layer(depth) = &mut label.owner {
                *depth += 1;
            }
            labels.push(label);
        }
        let mut style = style_of(layer, outer.style);
        let place = Rc::new(Place {
            labels,
            has_parallax: style.has_parallax(),
            is_hidden: !style.is_visible,
        });
        style.is_backdrop = match layer.kind == "tilelayer" && self.has_one_tile_layer {
            true => style.has_parallax(),
            false => place.is_backdrop(),
        };
        let context = Context {
            offset: outer.offset + Vector::new(layer.offsetx, layer.offsety),
            style,
            place: &place,
        };
        match layer.kind.as_str() {
            "group" => {
                for inner in &layer.layers {
                    self.add_layer(inner, context)?;
                }
            }
            "objectgroup" => self.add_objects(layer, context)?,
            "tilelayer" => self.add_tiles(layer, context)?,
            _ => self.add_image(layer, context),
        }
        Ok(())
    }

    fn add_image(&mut self, layer: &Layer, context: Context) {
        self.collector
            .account
            .skipped
            .push(format!("image layer `{}`", layer.name));
        let Some(path) = layer.image.0.as_ref().filter(|path| !path.is_empty()) else {
            return;
        };
        let repeats = [layer.repeatx.or(false), layer.repeaty.or(false)];
        let style = LayerStyle {
            repeats,
            is_backdrop: context.style.is_backdrop || repeats.contains(&true),
            ..context.style
        };
        let sketch = &mut self.collector.sketch;
        let cutting = Cutting {
            image: sketch.image(path, self.origin, rgb(&layer.transparentcolor.0)),
            area: [0.0; 4],
        };
        sketch.begin_layer(style);
        let tile = sketch.tile(cutting, style, |point| context.offset + point);
        sketch.add(tile);
    }

    fn add_tiles(&mut self, layer: &Layer, context: Context) -> Result<(), Error> {
        self.collector.sketch.begin_layer(context.style);
        let tilesets = self.tilesets.clone();
        let mut stamps = BTreeMap::new();
        for patch in patches(layer) {
            let count = patch.width.saturating_mul(patch.height);
            self.collector.count_cells(count)?;
            let gids = data::decode(layer, patch.data, count)?;
            for (index, &gid) in gids.iter().enumerate() {
                if gid & TILE_BITS == 0 {
                    continue;
                }
                let column = patch.left.saturating_add((index % patch.width) as i32);
                let row = patch.top.saturating_add((index / patch.width) as i32);
                let stamp = stamps.entry(gid & TILE_BITS).or_insert_with(|| {
                    Stamp::new(
                        tilesets.find(gid),
                        None,
                        context.place,
                        self.cell,
                        self.types,
                        self.collector,
                    )
                });
                self.add_tile(stamp, gid, [column, row], context)?;
            }
        }
        let is_upwards = self.render_order.ends_with("up");
        let is_leftwards = self.render_order.starts_with("left");
        self.collector.sketch.sort_layer(is_upwards, is_leftwards);
        Ok(())
    }

    /// `gid` has the flags that say how the stamp is flipped.
    fn add_tile(
        &mut self,
        stamp: &Stamp,
        gid: u32,
        cell: [i32; 2],
        context: Context,
    ) -> Result<(), Error> {
        let lattice = Lattice {
            origin: context.offset,
            cell: self.cell,
        };
        let frame = flipped_size(
            if stamp.fits_grid {
                self.cell
            } else {
                stamp.size
            },
            gid,
        );
        // A tile stands on the bottom left corner of its cell.
        let corner = lattice.corner(cell) + Vector::new(0.0, self.cell.y - frame.y);
        let place = |point| corner + stamp.place(point, gid, frame);
        let collector = &mut self.collector;
        let mut picture = stamp
            .cutting
            .and_then(|cutting| collector.sketch.tile(cutting, context.style, place));
        for (decision, shapes) in &stamp.pieces {
            collector.account.count(decision);
            if stamp.fills(self.cell, frame, gid) {
                return collector.add_cell(decision, lattice, cell, &stamp.properties, picture);
            }
            let shapes = Vec::from_iter(shapes.iter().map(|shape| shape.moved(place)));
            if let Role::Thing(_) = decision.role {
                collector.add(
                    decision,
                    &shapes,
                    &stamp.properties,
                    Vec::from_iter(picture.take()),
                )?;
                continue;
            }
            for shape in shapes {
                collector.add(
                    decision,
                    &[shape],
                    &Properties::default(),
                    Vec::from_iter(picture.take()),
                )?;
            }
        }
        Ok(())
    }

    fn add_objects(&mut self, layer: &Layer, context: Context) -> Result<(), Error> {
        self.collector.sketch.begin_layer(context.style);
        // Tiled draws objects in the order of their own y, however they are turned or aligned.
        let mut depths = Vec::new();
        for object in &layer.objects {
            let (object, tilesets) = self.with_template(object)?;
            match object.gid {
                _ if object.text.is_some() => {
                    self.collector
                        .account
                        .skipped
                        .push(format!("text of layer `{}`", layer.name));
                }
                Some(gid) => self.add_tile_object(&object, gid, &tilesets, context)?,
                None => self.add_plain_object(&object, context)?,
            }
            depths.resize(self.collector.sketch.layer_length(), object.y);
        }
        if layer.draworder.0.as_deref() != Some("index") {
            self.collector.sketch.sort_layer_by(depths);
        }
        Ok(())
    }

    fn add_plain_object(&mut self, object: &Object, context: Context) -> Result<(), Error> {
        let properties = self.types.properties(&object.properties, object.class());
        let labels = object_labels(Owner::Itself, object, &properties);
        let decision = self
            .collector
            .judge(Part::new(labels, context.place, object.form()));
        self.collector.account.count(&decision);
        let mut shape = object.shape().moved(|point| point + context.offset);
        if shape.fills_bounds() {
            shape = shape.leaning(&decision.role);
        }
        self.collector
            .add(&decision, &[shape], &properties, Vec::new())
    }

    fn add_tile_object(
        &mut self,
        object: &Object,
        gid: u32,
        tilesets: &Tilesets,
        context: Context,
    ) -> Result<(), Error> {
        let found = tilesets.find(gid);
        let stamp = Stamp::new(
            found,
            Some(object),
            context.place,
            self.cell,
            self.types,
            self.collector,
        );
        let mut frame = object.size();
        if frame == Vector::ZERO {
            frame = flipped_size(stamp.size, gid);
        }
        let anchor = anchor(&found.set.objectalignment);
        let corner = -Vector::new(anchor.x * frame.x, anchor.y * frame.y);
        let place =
            |point| object.in_layer(corner + stamp.place(point, gid, frame)) + context.offset;

        let style = context.style.faded(object.opacity.or(1.0));
        let cutting = stamp.cutting.filter(|_| object.visible.or(true));
        let mut picture =
            cutting.and_then(|cutting| self.collector.sketch.tile(cutting, style, place));
        for (decision, shapes) in &stamp.pieces {
            self.collector.account.count(decision);
            let shapes = Vec::from_iter(shapes.iter().map(|shape| shape.moved(place)));
            self.collector.add(
                decision,
                &shapes,
                &stamp.properties,
                Vec::from_iter(picture.take()),
            )?;
        }
        Ok(())
    }

    /// The object with its template's defaults, and the tilesets that its `gid` counts in.
    fn with_template(&mut self, object: &Object) -> Result<(Object, Rc<Tilesets>), Error> {
        let Some(path) = &object.template else {
            return Ok((object.clone(), self.tilesets.clone()));
        };
        if !self.templates.contains_key(path) {
            let (template, file) = self.loader.template(path, self.origin)?;
            let tilesets = Rc::new(self.loader.tilesets(template.tileset, &file)?);
            self.templates
                .insert(path.clone(), (template.object, tilesets));
        }
        let (template, its_tilesets) = self.templates[path].clone();
        let tilesets = match object.gid {
            Some(_) => self.tilesets.clone(),
            None => its_tilesets,
        };
        Ok((object.clone().over(template), tilesets))
    }
}

/// An infinite map's layer has chunks, and a finite map's is all one.
fn patches(layer: &Layer) -> Vec<Patch<'_>> {
    let mut patches = Vec::new();
    if let Some(data) = &layer.data {
        patches.push(Patch {
            left: 0,
            top: 0,
            width: layer.width,
            height: layer.height,
            data,
        });
    }
    for chunk in &layer.chunks {
        patches.push(Patch {
            left: chunk.x,
            top: chunk.y,
            width: chunk.width,
            height: chunk.height,
            data: &chunk.data,
        });
    }
    patches
}
