//! `extends`: laying a character over its parents.

use super::file::{CharacterFile, HoldMode};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::yaml::{Node, Value};

pub(super) const JUMP_QUANTITIES: [&str; 4] = ["height", "duration", "impulse", "gravity"];
const MOST_PARENTS: usize = 32;

impl Loader<'_> {
    /// The character with all that it inherits.
    /// Each value keeps the location at which it was written.
    pub(super) fn with_parents(&mut self, child: Node) -> Loaded<Node> {
        let mut merged = Node {
            value: Value::Null,
            location: child.location,
        };
        for child in self.ancestry(child)?.into_iter().rev() {
            lay_over(&mut merged, child)?;
        }
        read_momentum_switch(&mut merged);
        Ok(merged)
    }

    /// The character, its parent, and so on.
    /// Each is checked by itself, so that a mistake can't hide under an override.
    fn ancestry(&mut self, child: Node) -> Loaded<Vec<Node>> {
        let mut seen: Vec<Origin> = vec![self.origin(child.location).clone()];
        let mut ancestry = vec![child];
        while let Some(node) = ancestry.last() {
            let mut checked = node.clone();
            read_momentum_switch(&mut checked);
            let Some(name) = Self::read::<CharacterFile>(&checked)?.extends else {
                break;
            };
            let parent = self.find(Folder::Characters, &name)?;
            let has_too_many = seen.len() > MOST_PARENTS;
            let is_cycle = seen.iter().any(|other| other.is_same_file(&parent));
            seen.push(parent.clone());
            if has_too_many || is_cycle {
                let names: Vec<String> = seen.iter().map(Origin::label).collect();
                let problem = if has_too_many {
                    "has too many parents"
                } else {
                    "makes a cycle, so a character extends itself"
                };
                return Err(name.location.mistake(
                    format!("`extends` {problem}: {}", names.join(" -> ")),
                    "extend another character, or rename this one",
                ));
            }
            ancestry.push(self.open(parent)?);
        }
        Ok(ancestry)
    }
}

/// Gives a character the keys of a child.
pub(super) fn lay_over(character: &mut Node, child: Node) -> Loaded<()> {
    if let (Some(inherited), Some(jump)) = (character.get_mut("jump"), child.get("jump")) {
        make_room_in_jump(inherited, jump)?;
        make_room_in_hold(inherited, jump)?;
    }
    character.merge(child);
    Ok(())
}

/// `momentum: off` takes away a parent's momentum, and `momentum: on` is `{}`.
pub(super) fn read_momentum_switch(character: &mut Node) {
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

/// A child that names two of the jump's quantities replaces the inherited pair.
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
            let location = child
                .get(third)
                .map_or(child.location, |node| node.location);
            let help = format!(
                "change `{one}` or `{other}`, or name `{third}` and one more to replace the pair"
            );
            return Err(location.mistake(message, help));
        }
        ([_, _, ..], pair) => {
            for key in pair {
                inherited.take(key);
            }
        }
        _ => {}
    }
    Ok(())
}

/// Drops the inherited keys of `hold` that its mode no longer takes, or that the child replaces
/// under another name.
fn make_room_in_hold(inherited: &mut Node, child: &Node) -> Loaded<()> {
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
