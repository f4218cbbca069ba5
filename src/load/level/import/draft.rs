//! The level file that `pronk import` writes.

use super::naming::{Line, choose_names};
use super::verdict::{Doubt, Role};
use super::{DWARFING_CELL, Reading, Setting, fitting_scale, is_editor_map};
use crate::error::{Error, shorten};
use crate::load::level::file::ImportFile;
use crate::load::loader::Loader;
use crate::load::values::DEFAULT_TILE;
use crate::load::yaml::{At, Location, Mistake};

/// In a comment.
const MOST_LEVELS: usize = 12;
/// These keys are written even without names, so that a name can be moved to them.
const MAIN_ROLES: [Role; 5] = [
    Role::Solid,
    Role::OneWay,
    Role::HAZARD,
    Role::Spawn,
    Role::GOAL,
];

const HEADING: &str =
    "# Each name in the map is under its role. To give it another, move its line.\nformat: 1\n";
const THINGS: &str = "  # Keys, doors, crates and enemies take the keys of a legend's letter. The level's `scripts` then
  # need `pickup` for keys and `stomp` for enemies.
  # things:
  #   Key: {switch: on, props: {opens: Door}}
  #   Door: {kind: solid, switch: on}
  #   Slime: {name: enemy, character: walker, switch: on}
";

impl Loader<'_> {
    /// A level file with the roles that are guessed for a map. `path` is how it names the map.
    pub fn draft_level(
        &mut self,
        map: &str,
        level: Option<&str>,
        path: &str,
    ) -> Result<String, Error> {
        let origin = self.project.find_path(map, None)?;
        if !is_editor_map(&origin) {
            let error = Error::new("this is not a map from Tiled or LDtk");
            let help = "name a .tmx, .tmj, .json, .world or .ldtk file";
            return Err(error.help(help).in_file(&origin.label()));
        }
        let file = ImportFile {
            level: level.map(|name| At {
                value: name.to_owned(),
                location: Location::default(),
            }),
            ..ImportFile::default()
        };
        let reading = self.read_map(&origin, &file, None, Setting::NONE);
        // No file has the `level`, so a mistake in it has no line.
        let reading = reading.map_err(|Mistake { error, .. }| error)?;

        let mut text = format!("{HEADING}import:\n  file: {}\n", quoted(path));
        text += &settings(&reading, level, origin.extension() == "world");
        let (lines, unnamed) = choose_names(&reading.account);
        text += &roles(lines);
        text += THINGS;
        if !reading.account.has(&Role::Spawn) {
            text += "# The map has no spawn. Name one above, or give its place, with the editor's y negated:\n# spawn: [0, 0]\n";
        }
        let scripts = Vec::from_iter(reading.scripted_zones().map(|(_, script)| script));
        text += &format!("scripts: [{}]\n", scripts.join(", "));
        if let Some(name) = unnamed.first() {
            let message = format!(
                "parts called `{}` were guessed several roles, but no name tells them apart",
                shorten(name)
            );
            let help = "give them different names in the editor, and import the map again";
            self.add_warning(Error::new(message).help(help).in_file(&origin.label()));
        }
        Ok(text)
    }
}

fn settings(reading: &Reading, level: Option<&str>, is_world: bool) -> String {
    let mut text = String::new();
    if let [first, others @ ..] = &reading.levels[..]
        && (!others.is_empty() || level.is_some())
    {
        let chosen = level.unwrap_or(if is_world { "all" } else { first });
        let listed = reading
            .levels
            .iter()
            .take(MOST_LEVELS)
            .map(|name| remark(name));
        let more = if reading.levels.len() > MOST_LEVELS {
            ", ..."
        } else {
            ""
        };
        let listed = Vec::from_iter(listed).join(", ");
        text += &format!(
            "  level: {}  # or by `pronk import --level`: all, {listed}{more}\n",
            quoted(chosen)
        );
    }
    if let Some(cell) = reading
        .cell
        .filter(|cell| *cell >= DWARFING_CELL * DEFAULT_TILE)
    {
        text += &format!(
            "  scale: 1  # its tiles are {cell} px, and {} makes them {DEFAULT_TILE}\n",
            fitting_scale(cell)
        );
    }
    if let Some(fault) = reading
        .art_fault
        .as_ref()
        .filter(|_| reading.blueprint.art.is_none())
    {
        text += &format!("  art: off  # {}\n", one_line(fault));
    }
    text
}

fn roles(mut lines: Vec<Line>) -> String {
    lines.sort_by_key(|line| {
        (
            line.role.clone(),
            line.doubt.is_none(),
            line.name.to_lowercase(),
        )
    });
    let list = |role: &Role, indent: &str| {
        let own = lines.iter().filter(|line| line.role == *role);
        let entries =
            own.map(|line| format!("{indent}  - {}  # {}\n", quoted(&line.name), comment(line)));
        format!("{indent}{}:\n{}", role.key(), String::from_iter(entries))
    };
    let mut others = Vec::from_iter(lines.iter().map(|line| &line.role));
    others.dedup();
    others.retain(|role| !MAIN_ROLES.contains(role));
    let needs_slopes = lines
        .iter()
        .any(|line| line.doubt == Some(Doubt::ShapelessSlope));

    let mut text = String::from_iter(MAIN_ROLES.iter().map(|role| list(role, "  ")));
    for slope in [Role::SlopeUp, Role::SlopeDown] {
        if needs_slopes || others.contains(&&slope) {
            text += &list(&slope, "  ");
        }
    }
    others.retain(|role| matches!(role, Role::Zone(_)));
    if !others.is_empty() {
        text += "  zones:\n";
        text.extend(others.iter().map(|zone| list(zone, "    ")));
    }
    text + &list(&Role::Ignored, "  ")
}

fn comment(line: &Line) -> String {
    let counts = [(line.tiles, "tile"), (line.objects, "object")];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts =
        counts.map(|&(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" }));
    let mut text = Vec::from_iter(counts).join(" and ");
    if let Some(alias) = line.alias.as_ref().filter(|alias| !alias.is_empty()) {
        text += &format!(" of {}", remark(alias));
    }
    let Some(doubt) = line.doubt else {
        return text;
    };
    let reason = match doubt {
        Doubt::SoundsDeadly => "it sounds deadly",
        Doubt::ShapelessSlope => "a slope, but nothing says which way",
        Doubt::UnknownLayer | Doubt::UnknownName => "its name doesn't say what it is",
        Doubt::VagueName => "its name only suggests that",
        Doubt::ByLayerOnly => "only its layer says so",
        Doubt::InScenery => "its layer looks like scenery, but it doesn't",
        Doubt::OnlyGround => "it is solid as nothing else is",
        Doubt::Unmarked => "it may be a picture, as the map marks collisions another way",
        Doubt::MayBeOneWay | Doubt::PlatformLayer => "it may be one-way",
        Doubt::Sizeless => "a point has no size",
        Doubt::Track => "it looks like the track of something that moves",
        Doubt::StandsStill => "it may be meant to move, as a thing with a `path`",
        Doubt::MayBeGoal => "it may be the goal",
        Doubt::SeveralSpawns => "the first of several spawns is taken",
    };
    format!("{text}, unsure: {reason}")
}

/// Whether YAML would take it for the end of a line, or refuse it.
fn needs_escape(letter: char) -> bool {
    letter.is_control()
        || matches!(
            letter,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

fn one_line(text: &str) -> String {
    text.replace(needs_escape, " ")
}

/// A name, for a comment.
fn remark(name: &str) -> String {
    one_line(&shorten(name))
}

/// As YAML needs it to stay this very text.
fn quoted(text: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || " _-./".contains(letter);
    let is_keyword =
        ["true", "false", "yes", "no", "on", "off", "null"].contains(&&*text.to_lowercase());
    let starts_well = text.starts_with(|letter: char| letter.is_alphabetic() || letter == '/')
        || text.starts_with("../");
    if starts_well && text.chars().all(is_safe) && !text.ends_with(' ') && !is_keyword {
        return text.to_owned();
    }
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if needs_escape(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}
