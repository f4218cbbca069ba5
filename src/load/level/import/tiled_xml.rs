//! Tiled's XML, read into the same types as its JSON.

use super::tiled_files::{
    Chunk, Data, Layer, Map, Object, Point, Properties, Template, Tile, Tileset,
};
use crate::error::{Error, shorten};
use roxmltree::{Document, Node, ParsingOptions};
use std::str::FromStr;

/// The XML parser recurses, so nesting is capped before it runs.
const DEEPEST: usize = 64;

/// A Tiled file type that XML can hold.
pub(super) trait FromXml: Sized {
    const ELEMENT: &str;
    fn from_xml(element: Element) -> Result<Self, Error>;
}

pub(super) fn read<T: FromXml>(file: &str, text: &str) -> Result<T, Error> {
    let broken = |problem: String, line: usize| {
        Error::new(format!("this is not a Tiled {}: {problem}", T::ELEMENT))
            .help("save it again from Tiled")
            .at(file, text, line)
    };
    let mut depth = 0usize;
    for tag in text
        .split('<')
        .skip(1)
        .map(|rest| rest.split('>').next().unwrap_or(rest))
    {
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!tag.starts_with(['?', '!']) && !tag.ends_with('/'))
        };
        if depth > DEEPEST {
            return Err(broken(format!("it is nested more than {DEEPEST} deep"), 1));
        }
    }
    // Old versions of Tiled name a DTD. They never declare entities, which can stand for gigabytes.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| broken(shorten(&error.to_string()), error.pos().row as usize))?;
    let root = document.root_element();
    if !root.has_tag_name(T::ELEMENT) {
        return Err(broken(
            format!("it holds a `{}`", shorten(root.tag_name().name())),
            1,
        ));
    }
    T::from_xml(Element { node: root, file })
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    file: &'a str,
}

impl<'a> Element<'a> {
    fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.node
            .children()
            .filter(move |child| child.has_tag_name(name))
            .map(move |node| Self { node, ..self })
    }

    fn child(self, name: &'static str) -> Option<Self> {
        self.children(name).next()
    }

    fn optional_text(self, attribute: &str) -> Option<String> {
        self.node.attribute(attribute).map(str::to_owned)
    }

    fn text(self, attribute: &str) -> String {
        self.optional_text(attribute).unwrap_or_default()
    }

    fn parse<T: FromStr>(self, what: &str, text: &str) -> Result<T, Error> {
        let text = text.trim();
        // Rust would read these as numbers.
        let is_word = text.to_lowercase().contains(['n', 'i']);
        text.parse().ok().filter(|_| !is_word).ok_or_else(|| {
            let document = self.node.document();
            let line = document.text_pos_at(self.node.range().start).row as usize;
            Error::new(format!("`{}` is not a valid {what}", shorten(text)))
                .help("save the map again from Tiled")
                .at(self.file, document.input_text(), line)
        })
    }

    fn optional<T: FromStr>(self, attribute: &str) -> Result<Option<T>, Error> {
        self.node
            .attribute(attribute)
            .map(|text| self.parse(attribute, text))
            .transpose()
    }

    fn number<T: FromStr + Default>(self, attribute: &str) -> Result<T, Error> {
        Ok(self.optional(attribute)?.unwrap_or_default())
    }

    fn properties(self) -> Properties {
        let properties = self
            .children("properties")
            .flat_map(|list| list.children("property"));
        Properties(
            properties
                .map(|property| (property.text("name"), property.text("value")))
                .collect(),
        )
    }

    fn points(self, name: &'static str) -> Result<Option<Vec<Point>>, Error> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            Ok(Point {
                x: self.parse("point", x)?,
                y: self.parse("point", y)?,
            })
        };
        self.child(name)
            .map(|shape| shape.text("points").split_whitespace().map(point).collect())
            .transpose()
    }

    fn data(self, encoding: &str) -> Result<Data, Error> {
        let text = self.node.text().unwrap_or_default();
        match encoding {
            "" => self
                .children("tile")
                .map(|tile| tile.number("gid"))
                .collect::<Result<_, _>>()
                .map(Data::Tiles),
            "csv" => {
                let tiles = text
                    .split(',')
                    .map(str::trim)
                    .filter(|tile| !tile.is_empty());
                tiles
                    .map(|tile| tile.parse().or_else(|_| self.parse("tile", tile)))
                    .collect::<Result<_, _>>()
                    .map(Data::Tiles)
            }
            _ => Ok(Data::Encoded(text.to_owned())),
        }
    }

    fn layers(self) -> Result<Vec<Layer>, Error> {
        let is_layer = |node: &Node| {
            matches!(
                node.tag_name().name(),
                "layer" | "objectgroup" | "imagelayer" | "group"
            )
        };
        self.node
            .children()
            .filter(is_layer)
            .map(|node| Self { node, ..self }.layer())
            .collect()
    }

    fn layer(self) -> Result<Layer, Error> {
        let mut layer = Layer {
            kind: if self.node.has_tag_name("layer") {
                "tilelayer"
            } else {
                self.node.tag_name().name()
            }
            .to_owned(),
            name: self.text("name"),
            class: self.text("class"),
            properties: self.properties(),
            offsetx: self.number("offsetx")?,
            offsety: self.number("offsety")?,
            width: self.number("width")?,
            height: self.number("height")?,
            objects: self
                .children("object")
                .map(Self::object)
                .collect::<Result<_, _>>()?,
            layers: self.layers()?,
            ..Layer::default()
        };
        if let Some(data) = self.child("data") {
            layer.encoding = data.text("encoding");
            layer.compression = data.text("compression");
            for chunk in data.children("chunk") {
                let width = chunk.number("width")?;
                let height = chunk.number("height")?;
                let data = chunk.data(&layer.encoding)?;
                layer.chunks.push(Chunk {
                    x: chunk.number("x")?,
                    y: chunk.number("y")?,
                    width,
                    height,
                    data,
                });
            }
            // An infinite map's empty layer has neither chunks nor tiles.
            if layer.chunks.is_empty()
                && (data.child("tile").is_some()
                    || data.node.text().is_some_and(|text| !text.trim().is_empty()))
            {
                layer.data = Some(data.data(&layer.encoding)?);
            }
        }
        Ok(layer)
    }

    fn object(self) -> Result<Object, Error> {
        Ok(Object {
            name: self.optional_text("name"),
            kind: self.optional_text("type"),
            class: self.optional_text("class"),
            properties: self.properties(),
            x: self.number("x")?,
            y: self.number("y")?,
            width: self.optional("width")?,
            height: self.optional("height")?,
            rotation: self.optional("rotation")?,
            gid: self.optional("gid")?,
            ellipse: self.child("ellipse").is_some(),
            polygon: self.points("polygon")?,
            polyline: self.points("polyline")?,
            text: self.child("text").map(|_| serde::de::IgnoredAny),
            template: self.optional_text("template"),
        })
    }

    fn tile(self) -> Result<Tile, Error> {
        let image = |side: &str| {
            self.child("image")
                .map_or(Ok(None), |image| image.optional(side))
        };
        Ok(Tile {
            id: self.number("id")?,
            kind: self.text("type"),
            class: self.text("class"),
            properties: self.properties(),
            imagewidth: image("width")?,
            imageheight: image("height")?,
            objectgroup: self.child("objectgroup").map(Self::layer).transpose()?,
        })
    }
}

impl FromXml for Map {
    const ELEMENT: &str = "map";

    fn from_xml(map: Element) -> Result<Self, Error> {
        Ok(Self {
            orientation: map.optional_text("orientation"),
            tilewidth: map.number("tilewidth")?,
            tileheight: map.number("tileheight")?,
            layers: Some(map.layers()?),
            tilesets: map
                .children("tileset")
                .map(Tileset::from_xml)
                .collect::<Result<_, _>>()?,
        })
    }
}

impl FromXml for Tileset {
    const ELEMENT: &str = "tileset";

    fn from_xml(tileset: Element) -> Result<Self, Error> {
        let offset = |axis: &str| {
            tileset
                .child("tileoffset")
                .map_or(Ok(0.0), |offset| offset.number(axis))
        };
        Ok(Self {
            firstgid: tileset.number("firstgid")?,
            source: tileset.optional_text("source"),
            tilewidth: tileset.optional("tilewidth")?,
            tileheight: tileset.optional("tileheight")?,
            tileoffset: Point {
                x: offset("x")?,
                y: offset("y")?,
            },
            objectalignment: tileset.text("objectalignment"),
            tiles: tileset
                .children("tile")
                .map(Element::tile)
                .collect::<Result<_, _>>()?,
        })
    }
}

impl FromXml for Template {
    const ELEMENT: &str = "template";

    fn from_xml(template: Element) -> Result<Self, Error> {
        let object = template
            .child("object")
            .map(Element::object)
            .transpose()?
            .unwrap_or_default();
        Ok(Self {
            tileset: template
                .child("tileset")
                .map(Tileset::from_xml)
                .transpose()?,
            object,
        })
    }
}
