//! `extends`: laying a character over its parents.

use super::file::{CharacterFile, HoldMode};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::yaml::{Node, Value};

pub(in crate::load) const JUMP_QUANTITIES: [&str; 4] = ["height", "duration", "impulse", "gravity"];
const MOST_PARENTS: usize = 32;

impl Loader<'_> {
    /// The character with all that it inherits. Each value keeps the place at which it was written.
    pub(in crate::load) fn with_parents(&mut self, child: Node) -> Loaded<Node> {
        let mut seen: Vec<Origin> = vec![self.origin(child.place).clone()];
        let mut line = vec![child];
        while let Some(node) = line.last() {
            let mut checked = node.clone();
            read_momentum_switch(&mut checked);
            let Some(name) = Self::read::<CharacterFile>(&checked)?.extends else {
                break;
            };
            let parent = self
                .project
                .find(
                    Folder::Characters,
                    &name.value,
                    Some(self.origin(name.place)),
                )
                .map_err(|error| name.place.blame(error))?;
            if seen.iter().any(|other| other.is_same_file(&parent)) || seen.len() > MOST_PARENTS {
                let names: Vec<String> = seen.iter().chain([&parent]).map(Origin::label).collect();
                let problem = if seen.len() > MOST_PARENTS {
                    "has too many parents"
                } else {
                    "makes a cycle, so a character extends itself"
                };
                return Err(name.place.mistake(
                    format!("`extends` {problem}: {}", names.join(" -> ")),
                    "extend another character, or rename this one",
                ));
            }
            seen.push(parent.clone());
            line.push(self.open(parent)?);
        }
        let mut merged = Node {
            value: Value::Null,
            place: line[0].place,
        };
        for child in line.into_iter().rev() {
            if let (Some(inherited), Some(jump)) = (merged.get_mut("jump"), child.get("jump")) {
                make_room_in_jump(inherited, jump)?;
            }
            merged.merge(child);
        }
        read_momentum_switch(&mut merged);
        Ok(merged)
    }
}

/// `momentum: off` takes away a parent's momentum, and `momentum: on` is `{}`.
fn read_momentum_switch(character: &mut Node) {
    let Some(momentum) = character.get_mut("momentum") else {
        return;
    };
    if momentum.boolean() == Some(true) {
        momentum.value = Value::Map(Vec::new());
    } else if momentum.boolean() == Some(false)
        || momentum.text() == Some("none")
        || momentum.value == Value::Null
    {
        character.take("momentum");
    }
}

/// Drops the inherited keys that the child's replace under another name.
fn make_room_in_jump(inherited: &mut Node, child: &Node) -> Loaded<()> {
    let named = |jump: &Node| {
        JUMP_QUANTITIES
            .into_iter()
            .filter(|key| jump.get(key).is_some())
            .collect::<Vec<_>>()
    };
    match (named(child).as_slice(), named(inherited).as_slice()) {
        ([third], [one, other]) if third != one && third != other => {
            let message = format!(
                "`{third}` would be a third quantity: the parent's jump is set by two, `{one}` and `{other}`"
            );
            let place = child.get(third).map_or(child.place, |node| node.place);
            return Err(place
                .mistake(message, format!("change `{one}` or `{other}`, or name `{third}` and one more to replace the pair")));
        }
        ([_, _, ..], pair) => pair.iter().for_each(|key| drop(inherited.take(key))),
        _ => {}
    }
    let (Some(hold), Some(changes)) = (inherited.get_mut("hold"), child.get("hold")) else {
        return Ok(());
    };
    let Some(mode) = changes.get("mode").or(hold.get("mode")) else {
        return Ok(());
    };
    let keys = Loader::read::<HoldMode>(mode)?.keys();
    let replaces_either =
        keys.contains(&"min_height") && keys.iter().any(|key| changes.get(key).is_some());
    if let Value::Map(entries) = &mut hold.value {
        entries
            .retain(|(key, _)| key == "mode" || (keys.contains(&key.as_str()) && !replaces_either));
    }
    Ok(())
}
