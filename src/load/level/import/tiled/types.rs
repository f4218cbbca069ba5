//! The classes and enums of a Tiled project. A map names them, but only the project's file has a
//! class's default values, and the names that an enum's numbers stand for.

use super::files::{Property, listed_properties};
use crate::error::{Error, shorten};
use crate::load::disk::LARGEST_FILE;
use crate::load::level::import::properties::{Properties, tells_kind};
use crate::load::loader::Loader;
use crate::load::project::Origin;
use crate::load::text::read_json;
use serde::Deserialize;
use serde_json::Value;
use std::cell::OnceCell;
use std::collections::BTreeMap;

const EXTENSION: &str = "tiled-project";
/// How many folders above a map its project may be.
const FOLDERS_UP: usize = 3;
/// For one owner. Classes hold classes, so a small file can stand for any number.
const MOST_MEMBERS: usize = 256;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ProjectFile {
    property_types: Vec<CustomType>,
}

/// A class has `members`, and an enum has `values`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CustomType {
    name: String,
    #[serde(deserialize_with = "listed_properties")]
    members: Vec<Property>,
    values: Vec<String>,
    values_as_flags: bool,
}

impl CustomType {
    /// As the same value would be saved as a string.
    fn names_of(&self, number: u64) -> String {
        let is_chosen = |index: usize| match self.values_as_flags {
            true => index < u64::BITS as usize && number & (1 << index) != 0,
            false => index as u64 == number,
        };
        let numbered = self.values.iter().enumerate();
        let chosen = numbered.filter(|(index, _)| is_chosen(*index));
        Vec::from_iter(chosen.map(|(_, name)| name.as_str())).join(",")
    }
}

#[derive(Default)]
pub(super) struct Types {
    by_name: BTreeMap<String, CustomType>,
    /// The first reason to think that a part of the map is not read as Tiled shows it.
    warning: OnceCell<Error>,
}

impl Loader<'_> {
    /// Those of the project that is nearest to a map or a world, if there is one.
    pub(super) fn tiled_types(&self, origin: &Origin) -> Types {
        let mut types = Types::default();
        let Some(file) = self.project.nearest_file(origin, EXTENSION, FOLDERS_UP) else {
            return types;
        };
        let text = self.text(&file, LARGEST_FILE);
        match text.and_then(|text| read_json(&file.label(), &text, "a Tiled project")) {
            Ok(ProjectFile { property_types }) => {
                for custom in property_types {
                    types.by_name.insert(custom.name.clone(), custom);
                }
            }
            // The map doesn't name this file, and may have no use for it.
            Err(error) => types.warning = error.into(),
        }
        types
    }
}

impl Types {
    pub fn into_warning(self) -> Option<Error> {
        self.warning.into_inner()
    }

    /// An owner's properties as Tiled shows them: its own, over the members of its class.
    pub fn properties(&self, own: &[Property], class: Option<&str>) -> Properties {
        let mut allowance = MOST_MEMBERS;
        let mut shown = Vec::new();
        for property in own {
            let value = self.shown(property, &property.value, &mut allowance);
            shown.push((property.name.clone(), value));
        }
        let class = class.and_then(|class| self.by_name.get(class));
        let defaults = class.map(|class| self.members(class, &Value::Null, &mut allowance));
        Properties(shown).over(&Properties(defaults.unwrap_or_default()))
    }

    /// `value` is the property's own, or one that overrides it.
    fn shown(&self, property: &Property, value: &Value, allowance: &mut usize) -> Value {
        match (self.by_name.get(&property.custom_type), value.as_u64()) {
            (Some(class), _) if !class.members.is_empty() => {
                Value::from_iter(self.members(class, value, allowance))
            }
            (Some(choice), Some(number)) => choice.names_of(number).into(),
            (None, Some(_)) if !property.custom_type.is_empty() && tells_kind(&property.name) => {
                self.warning.get_or_init(|| unknown_enum(property));
                value.clone()
            }
            _ => value.clone(),
        }
    }

    /// Each with its value in `overrides`, or else its default.
    fn members(
        &self,
        class: &CustomType,
        overrides: &Value,
        allowance: &mut usize,
    ) -> Vec<(String, Value)> {
        let mut members = Vec::new();
        for member in &class.members {
            let Some(left) = allowance.checked_sub(1) else {
                break;
            };
            *allowance = left;
            let value = overridden(&member.value, &overrides[&member.name]);
            // Every owner of the class has this member, so an empty one says nothing of any.
            if value != "" {
                members.push((member.name.clone(), self.shown(member, &value, allowance)));
            }
        }
        members
    }
}

/// Tiled saves only the members of a class that were changed, at any depth.
fn overridden(default: &Value, changed: &Value) -> Value {
    match (default, changed) {
        (_, Value::Null) => default.clone(),
        (Value::Object(default), Value::Object(changed)) => {
            let mut all = default.clone();
            for (name, value) in changed {
                let default = all.get(name).unwrap_or(&Value::Null);
                all.insert(name.clone(), overridden(default, value));
            }
            Value::Object(all)
        }
        _ => changed.clone(),
    }
}

fn unknown_enum(property: &Property) -> Error {
    Error::new(format!(
        "the property `{}` is a number of the enum `{}`, and no Tiled project says what it stands for",
        shorten(&property.name),
        shorten(&property.custom_type)
    ))
    .help(format!(
        "keep the `.{EXTENSION}` file in the map's folder or up to {FOLDERS_UP} above it, or save the enum as strings"
    ))
}
