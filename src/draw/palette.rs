//! A savanna at dusk.
//! The land is cool and dark, so that the warm character and the overlays stand out from it.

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
/// Light, plain and dark.
pub type Shades = [Colour; 3];
pub const WOOD: Shades = [[240, 196, 134], [186, 124, 88], [112, 70, 70]];
pub const METAL: Shades = [[206, 232, 244], [112, 150, 196], [62, 82, 134]];
pub const TIMBER: Shades = [[226, 160, 96], [164, 98, 62], [92, 54, 56]];
pub const SANDSTONE: Shades = [[238, 208, 176], [190, 148, 132], [110, 78, 92]];
pub const ICE: Shades = [[240, 252, 255], [156, 220, 246], [96, 156, 216]];
pub const RUBBER: Shades = [[255, 214, 92], [76, 72, 104], [36, 32, 56]];
pub const RUBY: Shades = [[255, 150, 150], [214, 58, 92], [124, 32, 72]];
pub const LAVA: Shades = [[255, 226, 130], [248, 118, 60], [196, 54, 66]];
pub const BRASS: Shades = [[255, 246, 190], [255, 214, 92], [196, 130, 60]];
pub const CRYSTAL: Shades = [[224, 255, 240], [104, 236, 196], [44, 150, 150]];
pub const LEAF: Shades = [[200, 250, 190], [112, 210, 130], [52, 122, 112]];
pub const PLUM: Shades = [[246, 170, 240], [196, 92, 206], [112, 48, 138]];
pub const SEA: Shades = [[206, 232, 244], [84, 170, 232], [52, 104, 190]];
pub const CAVE: Shades = [[68, 106, 132], [54, 70, 112], [44, 46, 84]];
pub const AIR: Shades = [[244, 248, 255], [196, 220, 250], [140, 160, 214]];

pub const GOLD: Colour = [255, 214, 92];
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
