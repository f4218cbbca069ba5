//! The one table that gives a name its usual role. The manual prints it.

use super::verdict::Role;
use super::words::Topic::{self, *};
use Fit::{Anywhere, Exactly, Last, Never, Only};

/// Where a name was found, which changes how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A layer's name or class.
    Layer,
    /// The name or class of a tile, object, entity or IntGrid value, or what its `type` property
    /// says.
    Name,
    /// A property that is true.
    Flag,
    /// A property with any other value.
    Property,
    /// A property that is false.
    Denied,
    /// A property that is 0, which may be a number like any other.
    Zero,
    /// A property's value, an empty property, or the name of a picture or a tileset.
    /// It gives no role, but can raise a doubt.
    Mention,
    /// It counts only if the level file names it.
    Quiet,
    /// The same, for the editor's own number for a tile, an object or a layer.
    Number,
}

/// Where in a name a row's word must be.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fit {
    Anywhere,
    /// Where it says what a thing is, as `spike` does in `floor spike left`.
    Last,
    /// With no other word, unless it is a material.
    Only,
    /// As the whole name.
    Exactly,
    Never,
}

/// The names that a row is for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scope {
    All,
    /// `end: 3` and `respawn: true` are facts about something, and not what it is.
    NoProperties,
    NoLayers,
    Layers,
}

struct Row {
    topics: &'static [Topic],
    scope: Scope,
    sure: Fit,
    unsure: Fit,
    role: Role,
}

const fn row(topics: &'static [Topic], scope: Scope, sure: Fit, unsure: Fit, role: Role) -> Row {
    Row {
        topics,
        scope,
        sure,
        unsure,
        role,
    }
}

pub(super) const GROUNDS: &[Topic] = &[Ground, Collision, Platform, Slope, Lift];

/// The first row that fits a name gives its role.
#[rustfmt::skip]
static TABLE: [Row; 18] = [
    row(&[Player, Spawn], Scope::All,          Only,     Never,    Role::Spawn),
    row(&[Ornament],      Scope::NoProperties, Last,     Never,    Role::Ignored),
    row(&[Background],    Scope::NoLayers,     Anywhere, Never,    Role::Ignored),
    row(&[Hazard],        Scope::All,          Last,     Anywhere, Role::HAZARD),
    row(&[Checkpoint],    Scope::All,          Last,     Anywhere, Role::zone("checkpoint")),
    row(&[Respawn],       Scope::NoProperties, Last,     Anywhere, Role::zone("checkpoint")),
    row(&[Spring],        Scope::All,          Last,     Anywhere, Role::zone("spring")),
    row(&[Ladder],        Scope::All,          Last,     Anywhere, Role::zone("ladder")),
    row(&[Water],         Scope::All,          Last,     Anywhere, Role::zone("water")),
    row(&[Goal],          Scope::All,          Last,     Anywhere, Role::GOAL),
    row(&[OneWay],        Scope::All,          Anywhere, Never,    Role::OneWay),
    row(&[Platform],      Scope::NoLayers,     Exactly,  Never,    Role::OneWay),
    row(&[MaybeHazard],   Scope::All,          Never,    Last,     Role::HAZARD),
    row(GROUNDS,          Scope::Layers,       Anywhere, Never,    Role::Solid),
    row(GROUNDS,          Scope::NoLayers,     Only,     Last,     Role::Solid),
    row(&[Item],          Scope::All,          Anywhere, Never,    Role::Ignored),
    row(&[Player, Spawn], Scope::NoProperties, Never,    Anywhere, Role::Spawn),
    row(&[MaybeGoal],     Scope::NoProperties, Never,    Last,     Role::GOAL),
];

/// What the table makes of one name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clue {
    pub row: usize,
    pub role: &'static Role,
    pub is_sure: bool,
}

/// `plain` is the name without case, spaces and punctuation.
pub(super) fn look_up(source: Source, plain: &str, topics: &[Topic]) -> Option<Clue> {
    let words = Vec::from_iter(topics.iter().copied().filter(|word| !word.is_padding()));
    if matches!(source, Source::Quiet | Source::Number) || words.contains(&Not) {
        return None;
    }
    let is_property = !matches!(source, Source::Layer | Source::Name | Source::Mention);
    TABLE.iter().enumerate().find_map(|(index, row)| {
        let is_own = |word: &Topic| row.topics.contains(word);
        let fits = |fit| match fit {
            Anywhere => words.iter().any(is_own),
            Last => words.last().is_some_and(is_own),
            Only => {
                words.iter().any(is_own)
                    && words.iter().all(|word| is_own(word) || *word == Material)
            }
            Exactly => words.iter().any(is_own) && plain == "platform",
            Never => false,
        };
        let is_in_scope = match row.scope {
            Scope::All => true,
            Scope::NoProperties => !is_property,
            Scope::NoLayers => source != Source::Layer,
            Scope::Layers => source == Source::Layer,
        };
        // Neither `wall_jump: true` nor `coins: 5` says what its owner is.
        let is_aside = is_property
            && (!words.iter().all(is_own) && row.role != Role::OneWay
                || row.role == Role::Ignored && source != Source::Flag);
        if !is_in_scope || is_aside || !(fits(row.sure) || fits(row.unsure)) {
            return None;
        }
        // `Enemy walls` and `Collision data` are anyone's guess, but `floor spike` and `exit sign`
        // are not.
        let is_rival = |other: &Row| match row.role {
            Role::Ignored => other.role == Role::Solid && !words.contains(&Background),
            _ => other.role != row.role && !other.role.is_ground() && other.sure != Never,
        };
        let mut rivals = TABLE.iter().filter(|other| is_rival(other));
        let is_mixed = rivals.any(|other| other.topics.iter().any(|topic| words.contains(topic)));
        Some(Clue {
            row: index,
            role: &row.role,
            is_sure: fits(row.sure) && !is_mixed,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::super::words::WORDS;
    use super::*;

    #[test]
    fn the_manual_prints_the_table() {
        let mut printed = String::new();
        for (index, row) in TABLE.iter().enumerate() {
            let listed = WORDS.iter().filter(|(topic, _)| row.topics.contains(topic));
            let words = Vec::from_iter(listed.flat_map(|(_, words)| words.split_whitespace()));
            let words = match TABLE[..index]
                .iter()
                .position(|other| other.topics == row.topics)
            {
                Some(earlier) => format!("as in {}", earlier + 1),
                None => words.join(", "),
            };
            let scope = match row.scope {
                Scope::All => "any name",
                Scope::NoProperties => "not properties",
                Scope::NoLayers => "not layers",
                Scope::Layers => "layers",
            };
            let [sure, unsure] = [row.sure, row.unsure].map(|fit| match fit {
                Never => "-".to_owned(),
                _ => format!("{fit:?}").to_lowercase(),
            });
            let (number, role) = (index + 1, row.role.key());
            printed +=
                &format!("| {number} | `{role}` | {words} | {scope} | {sure} | {unsure} |\n");
        }
        let manual = include_str!("../../../../docs/imports.md").replace("\r\n", "\n");
        assert!(
            manual.contains(&printed),
            "docs/imports.md needs:\n{printed}"
        );
    }
}
