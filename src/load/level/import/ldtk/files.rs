//! The parts of LDtk's JSON that are read.

use crate::load::level::import::properties::Loose;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    /// A project has either these two, or `worlds`.
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub world_layout: Loose<String>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub levels: Vec<Level>,
    pub world_layout: Loose<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Loose<Vec<Tileset>>,
    pub entities: Loose<Vec<EntityDefinition>>,
}

impl Definitions {
    pub fn layer(&self, layer: &Layer) -> Option<&LayerDefinition> {
        self.layers
            .iter()
            .find(|definition| match layer.layer_def_uid {
                Some(uid) => uid == definition.uid,
                None => definition.identifier == layer.name,
            })
    }

    pub fn tileset(&self, uid: Option<i64>) -> Option<&Tileset> {
        let mut tilesets = self.tilesets.0.iter().flatten();
        tilesets.find(|tileset| Some(tileset.uid) == uid)
    }

    pub fn entity(&self, name: &str) -> Option<&EntityDefinition> {
        let mut entities = self.entities.0.iter().flatten();
        entities.find(|entity| entity.identifier == name)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    pub int_grid_values: Vec<Named>,
    pub int_grid_values_groups: Vec<Named>,
    /// 0 scrolls with the level, and 1 stays with the camera.
    pub parallax_factor_x: Loose<f64>,
    pub parallax_factor_y: Loose<f64>,
    /// Where a tile of another size than the grid sits in its cell, from 0 to 1.
    pub tile_pivot_x: Loose<f64>,
    pub tile_pivot_y: Loose<f64>,
}

/// An IntGrid value, or a group of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Named {
    pub value: Option<i32>,
    pub uid: i64,
    pub identifier: Option<String>,
    pub group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub identifier: String,
    /// The editor's own icons have none.
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: i64,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub identifier: String,
    pub tile_render_mode: String,
    pub tile_opacity: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub external_rel_path: Option<String>,
    /// From the front to the back.
    pub layer_instances: Option<Vec<Layer>>,
    pub world_x: Loose<f64>,
    pub world_y: Loose<f64>,
    pub world_depth: Loose<i64>,
    #[serde(rename = "pxWid")]
    pub width: Loose<f64>,
    #[serde(rename = "pxHei")]
    pub height: Loose<f64>,
    #[serde(rename = "__bgColor")]
    pub background_color: Loose<String>,
    #[serde(rename = "bgRelPath")]
    pub background_image: Loose<String>,
    #[serde(rename = "bgPos")]
    pub background_mode: Loose<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Loose<BackgroundPlace>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub crop_rect: [f64; 4],
    pub scale: [f64; 2],
    pub top_left_px: [f64; 2],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__gridSize")]
    pub cell: u16,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__opacity")]
    pub opacity: Loose<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Loose<i64>,
    pub visible: Loose<bool>,
    pub layer_def_uid: Option<i64>,
    pub int_grid_csv: Option<Vec<i32>>,
    pub grid_tiles: Vec<Tile>,
    pub auto_layer_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub px: [i32; 2],
    /// Its top left corner in the tileset's image.
    pub src: [f64; 2],
    /// Bit 0 is for x, and bit 1 for y.
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "t")]
    pub id: Option<i64>,
    #[serde(rename = "a")]
    pub opacity: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub picture: Loose<TilesetArea>,
    #[serde(rename = "fieldInstances")]
    pub fields: Loose<Vec<Field>>,
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetArea {
    pub tileset_uid: i64,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
