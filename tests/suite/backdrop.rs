//! What `pronk render` draws behind a level.

use crate::support::{FILES, Folder, PLAIN, decode_png};

/// The top row of a picture, which only the backdrop reaches.
fn top_row(zones: &str) -> Vec<[u8; 4]> {
    let level = format!("spawn: [0, 0]\nshapes: [{{rect: [-50, -16, 100, 16]}}]\nzones: [{zones}]");
    let folder = Folder::with(PLAIN, &level);
    folder.run(&format!("render {FILES} --ticks 1 --out run.png"), 0);
    let (width, pixels) = decode_png(&folder.path("run.png"));
    pixels[..width].to_vec()
}

#[test]
fn a_cave_hides_the_sky_within_its_outline_only() {
    let sky = top_row("");
    let row = top_row("{name: cave, rect: [0, -900, 900, 1800], color: '#f00'}");
    let quarter = row.len() / 4;
    assert_eq!(row[..quarter], sky[..quarter]);
    let rock = row[3 * quarter];
    assert!(rock[0] > 2 * rock[2], "{rock:?} is no shade of red");
    // No star shows through.
    assert!(row[3 * quarter..].iter().all(|&pixel| pixel == rock));
}
