//! Tiled's files, in the shape of its JSON format. The XML reader fills the same types.

use super::roles::{Label, Source};
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Option<Vec<Layer>>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub offsetx: f64,
    pub offsety: f64,
    pub encoding: String,
    pub compression: String,
    /// A finite map's layer is one chunk, spelt out in these three.
    pub width: usize,
    pub height: usize,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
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
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub properties: Properties,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<de::IgnoredAny>,
    pub template: Option<String>,
}

impl Object {
    /// With its template's values for what it leaves out.
    pub fn over(self, mut template: Self) -> Self {
        let Properties(own) = self.properties;
        let Properties(properties) = &mut template.properties;
        properties.retain(|(name, _)| own.iter().all(|(other, _)| other != name));
        properties.extend(own);
        Self {
            name: self.name.or(template.name),
            kind: self.kind.or(template.kind),
            class: self.class.or(template.class),
            x: self.x,
            y: self.y,
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.or(template.gid),
            polygon: self.polygon.or(template.polygon),
            polyline: self.polyline.or(template.polyline),
            ..template
        }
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
    pub source: Option<String>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tiles: Vec<Tile>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub objectgroup: Option<Layer>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// Each property's name and value, as text.
#[derive(Clone, Debug, Default)]
pub(super) struct Properties(pub Vec<(String, String)>);

impl Properties {
    /// A property marks a thing by its name, unless it is false. A word as its value marks the thing too.
    pub fn labels(&self) -> Vec<Label> {
        let labels = self
            .0
            .iter()
            .flat_map(|(name, value)| match value.to_lowercase().as_str() {
                "false" | "no" | "0" | "none" => vec![(Source::Denied, name.clone())],
                "true" | "" => vec![(Source::Property, name.clone())],
                _ => vec![
                    (Source::Property, name.clone()),
                    (Source::Property, value.chars().take(64).collect()),
                ],
            });
        labels.collect()
    }
}

impl<'de> Deserialize<'de> for Properties {
    /// Before Tiled 1.2 they were a map, and since then a list.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde_json::Value;
        let text = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Bool(_) | Value::Number(_) => value.to_string(),
            _ => String::new(),
        };
        Ok(Self(match Value::deserialize(deserializer)? {
            Value::Array(list) => list
                .iter()
                .map(|property| (text(&property["name"]), text(&property["value"])))
                .collect(),
            Value::Object(map) => map
                .iter()
                .map(|(name, value)| (name.clone(), text(value)))
                .collect(),
            _ => Vec::new(),
        }))
    }
}

// Serde's own `untagged` would hold every tile a second time, eight times as large.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;
            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a list of tiles, or base64 text")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Encoded(text.to_owned()))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, tiles: A) -> Result<Data, A::Error> {
                Deserialize::deserialize(de::value::SeqAccessDeserializer::new(tiles))
                    .map(Data::Tiles)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
