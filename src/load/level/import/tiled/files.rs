//! Tiled's files, in the shape of its JSON format. The XML reader fills the same types.

use crate::load::level::import::properties::Loose;
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub renderorder: Loose<String>,
    pub backgroundcolor: Loose<String>,
    pub parallaxoriginx: Loose<f64>,
    pub parallaxoriginy: Loose<f64>,
    pub layers: Option<Vec<Layer>>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub id: Loose<u32>,
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    #[serde(deserialize_with = "listed_properties")]
    pub properties: Vec<Property>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Loose<f64>,
    pub parallaxy: Loose<f64>,
    pub visible: Loose<bool>,
    pub opacity: Loose<f64>,
    pub tintcolor: Loose<String>,
    pub encoding: String,
    pub compression: String,
    /// A finite map's layer is one chunk, spelt out in these three.
    pub width: usize,
    pub height: usize,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub draworder: Loose<String>,
    pub layers: Vec<Layer>,
    pub image: Loose<String>,
    pub transparentcolor: Loose<String>,
    pub repeatx: Loose<bool>,
    pub repeaty: Loose<bool>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

#[derive(Debug)]
pub(super) enum Data {
    Tiles(Vec<u32>),
    Encoded(String),
}

/// All is optional, since a template fills in what an object leaves out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: Loose<u32>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    #[serde(deserialize_with = "listed_properties")]
    pub properties: Vec<Property>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Loose<bool>,
    pub opacity: Loose<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub capsule: Loose<bool>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<de::IgnoredAny>,
    pub template: Option<String>,
}

impl Object {
    /// With its template's values for what it leaves out.
    pub fn over(self, mut template: Self) -> Self {
        let is_overridden = |name: &str| self.properties.iter().any(|own| own.name == name);
        let mut properties = std::mem::take(&mut template.properties);
        properties.retain(|inherited| !is_overridden(&inherited.name));
        properties.extend(self.properties);
        Self {
            id: self.id,
            name: self.name.or(template.name),
            kind: self.kind.or(template.kind),
            class: self.class.or(template.class),
            properties,
            x: self.x,
            y: self.y,
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            visible: Loose(self.visible.0.or(template.visible.0)),
            opacity: Loose(self.opacity.0.or(template.opacity.0)),
            gid: self.gid.or(template.gid),
            polygon: self.polygon.or(template.polygon),
            polyline: self.polyline.or(template.polyline),
            ..template
        }
    }

    pub fn class(&self) -> Option<&str> {
        let class = self.class.as_deref().unwrap_or_default();
        class_of(class, self.kind.as_deref().unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub name: Loose<String>,
    pub class: Loose<String>,
    #[serde(deserialize_with = "listed_properties")]
    pub properties: Vec<Property>,
    pub source: Option<String>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: Loose<String>,
    pub fillmode: Loose<String>,
    /// Without one, each tile has its own.
    pub image: Loose<String>,
    pub imagewidth: Loose<f64>,
    pub transparentcolor: Loose<String>,
    pub columns: Loose<u32>,
    pub margin: Loose<f64>,
    pub spacing: Loose<f64>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// By tile, in JSON from before Tiled 1.2.
    pub tileproperties: Loose<BTreeMap<String, Value>>,
    /// What the terrain brush paints with: the first before Tiled 1.5, and the second since.
    pub terrains: Loose<Vec<Terrain>>,
    pub wangsets: Loose<Vec<TerrainSet>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Terrain {
    pub name: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct TerrainSet {
    pub name: String,
    pub colors: Vec<Terrain>,
    pub wangtiles: Vec<TerrainTile>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct TerrainTile {
    pub tileid: u32,
    /// The terrain at each side and corner, counted from 1.
    pub wangid: Vec<usize>,
}

impl Tileset {
    /// Gives each tile the properties that old files kept apart, and sorts the tiles for searching.
    pub fn tidy(&mut self) {
        self.tiles.sort_by_key(|tile| tile.id);
        let mut added = Vec::new();
        for (id, listed) in self.tileproperties.0.take().unwrap_or_default() {
            let Ok(id) = id.parse() else {
                continue;
            };
            let properties = properties_in(listed);
            match self.tiles.binary_search_by_key(&id, |tile| tile.id) {
                Ok(index) => self.tiles[index].properties = properties,
                Err(_) => added.push(Tile {
                    id,
                    properties,
                    ..Tile::default()
                }),
            }
        }
        self.tiles.extend(added);
        self.tiles.sort_by_key(|tile| tile.id);
        for set in self.wangsets.0.iter_mut().flatten() {
            set.wangtiles.sort_by_key(|tile| tile.tileid);
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    #[serde(deserialize_with = "listed_properties")]
    pub properties: Vec<Property>,
    pub image: Loose<String>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// The part of its own image that it shows.
    pub x: Loose<f64>,
    pub y: Loose<f64>,
    pub width: Loose<f64>,
    pub height: Loose<f64>,
    pub objectgroup: Option<Layer>,
    /// Which of its tileset's `terrains` is at each corner, counted from 0.
    pub terrain: Loose<Vec<i64>>,
}

impl Tile {
    pub fn class(&self) -> Option<&str> {
        class_of(&self.class, &self.kind)
    }
}

/// Tiled 1.9 wrote `class`, and every other version writes `type`.
fn class_of<'a>(class: &'a str, kind: &'a str) -> Option<&'a str> {
    [class, kind].into_iter().find(|name| !name.is_empty())
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// As it is saved, which may take the project's [`Types`](super::types::Types) to understand.
#[derive(Clone, Debug, Default)]
pub(super) struct Property {
    pub name: String,
    pub value: Value,
    /// The name of its class or enum, if it has one.
    pub custom_type: String,
}

pub(super) fn listed_properties<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Property>, D::Error> {
    Value::deserialize(deserializer).map(properties_in)
}

/// Before Tiled 1.2 they were a map, and since then a list.
fn properties_in(listed: Value) -> Vec<Property> {
    let mut properties = Vec::new();
    match listed {
        Value::Object(map) => {
            for (name, value) in map {
                properties.push(Property {
                    name,
                    value,
                    ..Property::default()
                });
            }
        }
        Value::Array(list) => {
            for property in list {
                let text = |key: &str| property[key].as_str().map(str::to_owned);
                // A map spells it the first way, and a project the second.
                let custom_type = text("propertytype").or(text("propertyType"));
                properties.push(Property {
                    name: text("name").unwrap_or_default(),
                    value: value_of(&property),
                    custom_type: custom_type.unwrap_or_default(),
                });
            }
        }
        _ => {}
    }
    properties
}

fn value_of(property: &Value) -> Value {
    match (property["type"].as_str(), &property["value"]) {
        (Some("object"), _) => Value::Null,
        (Some("list"), Value::Array(items)) => items.iter().map(value_of).collect(),
        (_, value) => value.clone(),
    }
}

/// Before Tiled 1.2 they were a map by id, and since then a list.
fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    struct ListOrMap;

    impl<'de> Visitor<'de> for ListOrMap {
        type Value = Vec<Tile>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("a list of tiles")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, tiles: A) -> Result<Vec<Tile>, A::Error> {
            Deserialize::deserialize(de::value::SeqAccessDeserializer::new(tiles))
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Vec<Tile>, A::Error> {
            let mut tiles = Vec::new();
            while let Some((id, tile)) = map.next_entry::<u32, Tile>()? {
                tiles.push(Tile { id, ..tile });
            }
            Ok(tiles)
        }
    }

    deserializer.deserialize_any(ListOrMap)
}

// Serde's own `untagged` would hold every tile a second time, eight times as large.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrText;

        impl<'de> Visitor<'de> for ListOrText {
            type Value = Data;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a list of tiles, or base64 text")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Encoded(text.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, tiles: A) -> Result<Data, A::Error> {
                let tiles = de::value::SeqAccessDeserializer::new(tiles);
                Deserialize::deserialize(tiles).map(Data::Tiles)
            }
        }

        deserializer.deserialize_any(ListOrText)
    }
}
