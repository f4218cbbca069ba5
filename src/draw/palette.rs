//! A savanna at dusk. The land is cool and dark, so that the warm character and the overlays stand out from it.

use super::canvas::Colour;

pub const SKY: [Colour; 4] = [[36, 34, 82], [66, 56, 122], [132, 82, 138], [226, 132, 128]];
pub const STAR: Colour = [214, 206, 240];
pub const SUN: Colour = [255, 214, 160];
/// Far, then near.
pub const HILLS: [Colour; 2] = [[122, 76, 130], [84, 58, 112]];

/// From the surface down.
pub const GRASS: [Colour; 3] = [[190, 232, 140], [98, 186, 122], [52, 122, 112]];
pub const EARTH: [Colour; 3] = [[62, 44, 76], [46, 34, 62], [34, 26, 50]];
pub const EARTH_RIM: Colour = [96, 70, 104];
pub const WOOD: [Colour; 3] = [[240, 196, 134], [186, 124, 88], [112, 70, 70]];
pub const METAL: [Colour; 3] = [[206, 232, 244], [112, 150, 196], [62, 82, 134]];

pub const HAZARD: [Colour; 2] = [[255, 150, 150], [214, 58, 92]];
pub const GOLD: Colour = [255, 214, 92];
pub const WATER: Colour = [84, 170, 232];
pub const DUST: Colour = [244, 232, 220];
pub const SIGN: Colour = [226, 216, 244];

pub const PANEL: Colour = [18, 14, 32];
pub const TEXT: Colour = [244, 240, 252];
pub const FAINT: Colour = [164, 156, 196];
pub const ERROR: Colour = [255, 128, 136];
pub const GOOD: Colour = [136, 240, 170];
pub const COOL: Colour = [120, 214, 255];
pub const WARM: Colour = [255, 170, 90];
/// Bots are tinted towards this.
pub const BOT: Colour = [96, 150, 255];
