//! Finding the line of a thing, for a warning that comes after its level has loaded.

use super::import::is_editor_map;
use super::misplaced::things;
use super::things::props;
use crate::error::Error;
use crate::load::loader::Loader;
use crate::load::project::Folder;
use crate::load::values::Scale;
use crate::load::yaml::Node;
use crate::world::Definition;

/// A warning that has no file or line yet.
pub(crate) struct ThingWarning<'a> {
    pub thing: &'a Definition,
    /// The prop at fault, if it isn't the whole thing.
    pub prop: Option<&'a str>,
    pub warning: Error,
}

impl Loader<'_> {
    /// What messages call the level of this name or path.
    pub fn level_label(&self, name: &str) -> String {
        let found = self.project.find(Folder::Levels, name, None);
        found.map_or(name.to_owned(), |origin| origin.label())
    }

    /// Whether this name or path is a map from an editor, with no level file.
    pub fn is_bare_map(&self, name: &str) -> bool {
        let found = self.project.find(Folder::Levels, name, None);
        found.is_ok_and(|origin| is_editor_map(&origin))
    }

    /// Gives each warning the level's file and the thing's line. An imported thing has no line.
    pub fn locate_things(&mut self, name: &str, tile: f64, found: Vec<ThingWarning>) -> Vec<Error> {
        if found.is_empty() {
            return Vec::new();
        }
        let level = self.level_root(name).ok().flatten();
        let label = self.level_label(name);
        let locate = |found: ThingWarning| {
            let mut nodes = level.iter().flat_map(things).map(|(_, node)| node);
            let Some(node) = nodes.find(|node| describes(node, found.thing, tile)) else {
                return found.warning.in_file(&label);
            };
            let prop = found.prop.and_then(|key| node.get("props")?.get(key));
            self.locate(prop.unwrap_or(node).location.blame(found.warning))
        };
        found.into_iter().map(locate).collect()
    }
}

fn describes(node: &Node, thing: &Definition, tile: f64) -> bool {
    // A goal or a hazard without a name is called by its kind.
    let kind = node.get("kind").filter(|_| thing.name.is_some());
    node.get("name").or(kind).and_then(Node::text) == thing.name.as_deref()
        && node.get("switch").and_then(Node::boolean) == thing.switch
        && props(node, Scale { tile }).is_ok_and(|props| props == thing.props)
}
