//! The names of a sheet's frames, which alone tell how it was exported.

/// The parts of a name in Aseprite's default form: `title (layer) #tag 3.aseprite`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FrameName<'a> {
    /// Of the file that it came from.
    pub title: &'a str,
    /// With Split Layers.
    pub layer: Option<&'a str>,
    /// With Split Tags, which counts each tag's frames from 0.
    pub tag: Option<&'a str>,
    pub number: usize,
}

impl<'a> FrameName<'a> {
    /// `None` for a name in any other form.
    pub fn parse(name: &'a str) -> Option<Self> {
        let mut rest = name
            .strip_suffix(".aseprite")
            .or(name.strip_suffix(".ase"))?;
        let mut parts = Self::default();
        // A file of one frame has no number.
        if let Some((before, last)) = rest.rsplit_once(' ')
            && let Ok(number) = last.parse()
        {
            parts.number = number;
            rest = before;
        }
        if let Some((before, tag)) = rest.rsplit_once(" #") {
            parts.tag = Some(tag);
            rest = before;
        }
        if let Some(open) = rest.strip_suffix(')')
            && let Some((before, layer)) = open.split_once(" (")
        {
            parts.layer = Some(layer);
            rest = before;
        }
        parts.title = rest;
        Some(parts)
    }
}

/// The default names of all the frames, if they are needed to tell which frame is which.
pub(super) fn telling_names(names: &[String]) -> Option<Vec<FrameName<'_>>> {
    let mut parsed = Vec::new();
    for name in names {
        parsed.push(FrameName::parse(name)?);
    }
    let first = *parsed.first()?;
    // A form such as `{title}_{frame}` leaves the number in the title.
    let has_numbers = parsed
        .iter()
        .any(|name| name.number > 0 || name.layer != first.layer);
    let is_plain = parsed.iter().enumerate().all(|(index, name)| {
        name.title == first.title
            && name.layer == first.layer
            && name.tag.is_none()
            && name.number.checked_sub(index) == Some(first.number)
    });
    (has_numbers && !is_plain).then_some(parsed)
}
