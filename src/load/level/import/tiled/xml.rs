//! Tiled's XML, read into the same types as its JSON.

use super::element::{self, Element};
use super::files::{
    Chunk, Data, Layer, Map, Object, Point, Property, Template, Terrain, TerrainSet, TerrainTile,
    Tile, Tileset,
};
use crate::error::Error;
use crate::load::level::import::properties::Loose;
use crate::load::text::read_json;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use std::str::FromStr;

/// A Tiled file type that XML can hold.
pub(super) trait FromXml: Sized {
    const ELEMENT: &str;

    fn from_xml(element: Element) -> Result<Self, Error>;
}

/// Reads XML or JSON, whichever it is.
pub(super) fn read_either<T: FromXml + DeserializeOwned>(
    file: &str,
    text: &str,
) -> Result<T, Error> {
    if text.trim_start().starts_with('<') {
        element::parse(file, text, T::ELEMENT, T::from_xml)
    } else {
        read_json(file, text, &format!("a Tiled {}", T::ELEMENT))
    }
}

impl FromXml for Map {
    const ELEMENT: &str = "map";

    fn from_xml(map: Element) -> Result<Self, Error> {
        let tilesets = map.children("tileset").map(Tileset::from_xml);
        Ok(Self {
            orientation: map.optional_text("orientation"),
            tilewidth: map.number("tilewidth")?,
            tileheight: map.number("tileheight")?,
            renderorder: map.loose_text("renderorder"),
            backgroundcolor: map.loose_text("backgroundcolor"),
            parallaxoriginx: map.loose_number("parallaxoriginx"),
            parallaxoriginy: map.loose_number("parallaxoriginy"),
            layers: Some(layers(map)?),
            tilesets: tilesets.collect::<Result<_, _>>()?,
        })
    }
}

impl FromXml for Tileset {
    const ELEMENT: &str = "tileset";

    fn from_xml(element: Element) -> Result<Self, Error> {
        let mut tileset = Self {
            firstgid: element.number("firstgid")?,
            name: element.loose_text("name"),
            class: element.loose_text("class"),
            properties: properties(element),
            source: element.optional_text("source"),
            tilewidth: element.optional("tilewidth")?,
            tileheight: element.optional("tileheight")?,
            objectalignment: element.text("objectalignment"),
            tilerendersize: element.loose_text("tilerendersize"),
            fillmode: element.loose_text("fillmode"),
            columns: element.loose_number("columns"),
            margin: element.loose_number("margin"),
            spacing: element.loose_number("spacing"),
            tiles: element
                .children("tile")
                .map(tile)
                .collect::<Result<_, _>>()?,
            ..Self::default()
        };
        if let Some(list) = element.child("terraintypes") {
            tileset.terrains.0 = Some(terrains(list, "terrain"));
        }
        if let Some(list) = element.child("wangsets") {
            tileset.wangsets.0 = Some(list.children("wangset").map(terrain_set).collect());
        }
        if let Some(offset) = element.child("tileoffset") {
            tileset.tileoffset.x = offset.number("x")?;
            tileset.tileoffset.y = offset.number("y")?;
        }
        if let Some(image) = element.child("image") {
            tileset.image = image.loose_text("source");
            tileset.imagewidth = image.loose_number("width");
            tileset.transparentcolor = image.loose_text("trans");
        }
        Ok(tileset)
    }
}

impl FromXml for Template {
    const ELEMENT: &str = "template";

    fn from_xml(template: Element) -> Result<Self, Error> {
        let object = template.child("object").map(object).transpose()?;
        Ok(Self {
            tileset: template
                .child("tileset")
                .map(Tileset::from_xml)
                .transpose()?,
            object: object.unwrap_or_default(),
        })
    }
}

fn tile(element: Element) -> Result<Tile, Error> {
    let mut tile = Tile {
        id: element.number("id")?,
        kind: element.text("type"),
        class: element.text("class"),
        properties: properties(element),
        x: element.loose_number("x"),
        y: element.loose_number("y"),
        width: element.loose_number("width"),
        height: element.loose_number("height"),
        objectgroup: element.child("objectgroup").map(layer).transpose()?,
        terrain: Loose(Some(indices(&element.text("terrain")))),
        ..Tile::default()
    };
    if let Some(image) = element.child("image") {
        tile.image = image.loose_text("source");
        tile.imagewidth = image.optional("width")?;
        tile.imageheight = image.optional("height")?;
    }
    Ok(tile)
}

fn terrains(list: Element, tag: &'static str) -> Vec<Terrain> {
    let names = list.children(tag).map(|terrain| terrain.text("name"));
    names.map(|name| Terrain { name }).collect()
}

fn terrain_set(set: Element) -> TerrainSet {
    let tile = |tile: Element| TerrainTile {
        tileid: tile.loose_number("tileid").or(0),
        wangid: indices(&tile.text("wangid")),
    };
    TerrainSet {
        name: set.text("name"),
        colors: terrains(set, "wangcolor"),
        wangtiles: set.children("wangtile").map(tile).collect(),
    }
}

/// The numbers in a list such as `0,,1,1`, which may have gaps.
fn indices<T: FromStr>(list: &str) -> Vec<T> {
    let parts = list.split(',');
    parts.filter_map(|part| part.parse().ok()).collect()
}

fn layers(parent: Element) -> Result<Vec<Layer>, Error> {
    let is_layer = |child: &Element| {
        matches!(
            child.name(),
            "layer" | "objectgroup" | "imagelayer" | "group"
        )
    };
    parent.all_children().filter(is_layer).map(layer).collect()
}

fn layer(element: Element) -> Result<Layer, Error> {
    let kind = match element.name() {
        "layer" => "tilelayer",
        other => other,
    };
    let mut layer = Layer {
        id: element.loose_number("id"),
        kind: kind.to_owned(),
        name: element.text("name"),
        class: element.text("class"),
        properties: properties(element),
        offsetx: element.number("offsetx")?,
        offsety: element.number("offsety")?,
        parallaxx: element.loose_number("parallaxx"),
        parallaxy: element.loose_number("parallaxy"),
        visible: element.loose_flag("visible"),
        opacity: element.loose_number("opacity"),
        tintcolor: element.loose_text("tintcolor"),
        width: element.number("width")?,
        height: element.number("height")?,
        objects: element
            .children("object")
            .map(object)
            .collect::<Result<_, _>>()?,
        draworder: element.loose_text("draworder"),
        layers: layers(element)?,
        repeatx: element.loose_flag("repeatx"),
        repeaty: element.loose_flag("repeaty"),
        ..Layer::default()
    };
    if let Some(image) = element.child("image") {
        layer.image = image.loose_text("source");
        layer.transparentcolor = image.loose_text("trans");
        // Before Tiled 0.15, these placed an image layer.
        layer.offsetx += element.loose_number("x").or(0.0);
        layer.offsety += element.loose_number("y").or(0.0);
    }
    if let Some(data) = element.child("data") {
        add_data(data, &mut layer)?;
    }
    Ok(layer)
}

fn add_data(data: Element, layer: &mut Layer) -> Result<(), Error> {
    layer.encoding = data.text("encoding");
    layer.compression = data.text("compression");
    for chunk in data.children("chunk") {
        layer.chunks.push(Chunk {
            x: chunk.number("x")?,
            y: chunk.number("y")?,
            width: chunk.number("width")?,
            height: chunk.number("height")?,
            data: tiles(chunk, &layer.encoding)?,
        });
    }
    // An infinite map's empty layer has neither chunks nor tiles.
    let has_tiles = data.child("tile").is_some() || !data.content().trim().is_empty();
    if layer.chunks.is_empty() && has_tiles {
        layer.data = Some(tiles(data, &layer.encoding)?);
    }
    Ok(())
}

fn tiles(data: Element, encoding: &str) -> Result<Data, Error> {
    let mut gids = Vec::new();
    match encoding {
        "" => {
            for tile in data.children("tile") {
                gids.push(tile.number("gid")?);
            }
        }
        "csv" => {
            for gid in data
                .content()
                .split(',')
                .filter(|gid| !gid.trim().is_empty())
            {
                gids.push(data.parse("tile", gid)?);
            }
        }
        _ => return Ok(Data::Encoded(data.content().to_owned())),
    }
    Ok(Data::Tiles(gids))
}

fn object(element: Element) -> Result<Object, Error> {
    Ok(Object {
        id: element.loose_number("id"),
        name: element.optional_text("name"),
        kind: element.optional_text("type"),
        class: element.optional_text("class"),
        properties: properties(element),
        x: element.number("x")?,
        y: element.number("y")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        rotation: element.optional("rotation")?,
        visible: element.loose_flag("visible"),
        opacity: element.loose_number("opacity"),
        gid: element.optional("gid")?,
        ellipse: element.child("ellipse").is_some(),
        capsule: Loose(Some(element.child("capsule").is_some())),
        polygon: element.child("polygon").map(points).transpose()?,
        polyline: element.child("polyline").map(points).transpose()?,
        text: element.child("text").map(|_| IgnoredAny),
        template: element.optional_text("template"),
    })
}

fn points(shape: Element) -> Result<Vec<Point>, Error> {
    let mut points = Vec::new();
    for pair in shape.text("points").split_whitespace() {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        points.push(Point {
            x: shape.parse("point", x)?,
            y: shape.parse("point", y)?,
        });
    }
    Ok(points)
}

fn properties(owner: Element) -> Vec<Property> {
    let mut properties = Vec::new();
    for list in owner.children("properties") {
        for property in list.children("property") {
            properties.push(Property {
                name: property.text("name"),
                value: value(property),
                custom_type: property.text("propertytype"),
            });
        }
    }
    properties
}

/// As JSON would have it.
fn value(property: Element) -> Value {
    // A string of several lines is written between the tags.
    let text = property.optional_text("value");
    let text = text.unwrap_or_else(|| property.content().trim().to_owned());
    match property.text("type").as_str() {
        "bool" => Value::Bool(matches!(text.as_str(), "true" | "1")),
        "int" => text.parse::<i64>().map_or(Value::String(text), Value::from),
        "float" => text.parse::<f64>().map_or(Value::String(text), Value::from),
        "object" => Value::Null,
        "class" => {
            let members = properties(property).into_iter();
            members.map(|member| (member.name, member.value)).collect()
        }
        "list" => property.children("item").map(value).collect(),
        _ => Value::String(text),
    }
}
