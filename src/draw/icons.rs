//! Small pictures, as rows of letters.
//!
//! `l`, `p` and `d` are a thing's light, plain and dark shades.
//! `k` is black, `w` is white and `m` is metal.

use super::appearance::Appearance;
use super::canvas::Canvas;
use super::palette::{METAL, PANEL, TEXT};

/// A ghost of this size would be lost at the opacity of a large one.
const GHOST_BOOST: f64 = 0.15;

pub(super) struct Icon(&'static [&'static str]);

pub(super) const KEY: Icon = Icon(&[
    "..kkk.........",
    ".klllk........",
    "klpdppkkkkkkk.",
    "klk.kplllllllk",
    "kpk.kpdddpdpdk",
    "kpplpdkkkpkpk.",
    ".kdddk..kdkdk.",
    "..kkk....k.k..",
]);

pub(super) const KEYHOLE: Icon = Icon(&[
    ".dddddd.", "dlllllld", "dllkklld", "dlkkkkld", "dllkklld", "dllkklld", "dlllllld", ".dddddd.",
]);

pub(super) const COIN: Icon = Icon(&[
    "..kkkk..", ".kllppk.", "klppppdk", "klpldpdk", "kppldpdk", "kppldpdk", "kpppppdk", ".kddddk.",
    "..kkkk..",
]);

pub(super) const CRYSTAL: Icon = Icon(&[
    "....kk....",
    "...klpk...",
    "..kllppk..",
    ".klwlpppk.",
    "kllllppppk",
    "kppppddddk",
    ".kpppdddk.",
    ".kpppdddk.",
    "..kppddk..",
    "...kpdk...",
    "....kk....",
]);

pub(super) const ANCHOR: Icon = Icon(&[
    "...kkkk...",
    ".kkllllkk.",
    ".klpddplk.",
    "klpk..kppk",
    "kld....kpk",
    "kld....kpk",
    "kppk..kpdk",
    ".kpplppdk.",
    ".kkddddkk.",
    "...kkkk...",
]);

/// A lantern on a post, so that it is not taken for the goal's flag.
pub(super) const CHECKPOINT: Icon = Icon(&[
    "...kk...", "..kmmk..", ".kmmmmk.", "kmmmmmmk", ".kllppk.", ".klwlpk.", ".kllppk.", ".kpppdk.",
    "kmmmmmmk", ".kkmmkk.", "..kmmk..", "..kmmk..", "..kmmk..", "..kmmk..", "..kmmk..", "..kmmk..",
    ".kmmmmk.", "kmmmmmmk",
]);

pub(super) const FACE: Icon = Icon(&[
    "kk......kk",
    ".wkk..kkw.",
    ".wwk..kww.",
    ".www..www.",
    "..........",
    "..kwkkwk..",
]);

impl Icon {
    pub fn size(&self) -> [i32; 2] {
        [self.0[0].len() as i32, self.0.len() as i32]
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: [i32; 2], appearance: &Appearance) {
        let [light, plain, dark] = appearance.shades;
        let [width, height] = self.size();
        let mut opacity = appearance.opacity;
        if appearance.is_ghost {
            opacity += GHOST_BOOST;
        }
        for (y, row) in (centre[1] - height / 2..).zip(self.0) {
            for (x, letter) in (centre[0] - width / 2..).zip(row.bytes()) {
                let colour = match letter {
                    b'k' if appearance.is_ghost => light,
                    b'k' => PANEL,
                    b'l' => light,
                    b'p' => plain,
                    b'd' => dark,
                    b'w' => TEXT,
                    b'm' => METAL[1],
                    _ => continue,
                };
                canvas.dot([x, y], colour, opacity);
            }
        }
    }
}
