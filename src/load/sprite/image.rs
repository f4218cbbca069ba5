//! A PNG, for a sprite sheet or a map's art.

use crate::anim::Image;
use crate::error::Error;
use crate::load::disk::LARGEST_FILE;
use crate::load::loader::Loader;
use crate::load::project::Origin;

const MOST_PIXELS: usize = 4096 * 4096;
/// After the file's length, in a `.aseprite` or `.ase` file.
const ASEPRITE_MAGIC: [u8; 2] = [0xe0, 0xa5];

impl Loader<'_> {
    pub(in crate::load) fn image(&self, origin: &Origin) -> Result<Image, Error> {
        let broken = |problem: String| {
            Error::new(format!("can't read the image: {problem}"))
                .help("export the sheet as a PNG")
                .in_file(&origin.label())
        };
        let bytes = self.project.read(origin, LARGEST_FILE)?;
        if bytes.get(4..6) == Some(&ASEPRITE_MAGIC) {
            let advice =
                "it is Aseprite's own format: export it as a PNG, and use that in its place";
            return Err(broken(advice.to_owned()).help("in Aseprite, choose File > Export"));
        }
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder
            .read_info()
            .map_err(|error| broken(error.to_string()))?;
        let width = reader.info().width as usize;
        let height = reader.info().height as usize;
        let size = reader
            .output_buffer_size()
            .filter(|_| width.saturating_mul(height) <= MOST_PIXELS);
        let mut bytes =
            vec![0; size.ok_or_else(|| broken("it has more pixels than 4096 x 4096".into()))?];
        let colours = reader
            .next_frame(&mut bytes)
            .map_err(|error| broken(error.to_string()))?
            .color_type;
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [0; 4],
        };
        Ok(Image {
            width,
            height,
            pixels: bytes.chunks_exact(colours.samples()).map(pixel).collect(),
        })
    }
}
