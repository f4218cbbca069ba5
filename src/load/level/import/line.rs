//! The `import` line that a warning offers for pasting.

use super::labels::Role;
use super::roles::choices;
use crate::error::plain_name;
use crate::load::level::file::ImportFile;
use std::collections::BTreeMap;

/// All that a level file's `import` says, so that a changed copy can take its place.
#[derive(Clone, Debug)]
pub(super) struct ImportLine {
    settings: Vec<(&'static str, String)>,
    names: BTreeMap<Role, Vec<String>>,
    /// The names that were taken by guess.
    /// A key replaces the guesses for its role, so it must list them too.
    pub guessed: BTreeMap<Role, Vec<String>>,
}

impl ImportLine {
    pub fn new(path: &str, file: &ImportFile, scale: f64) -> Self {
        let mut line = Self {
            settings: vec![("file", quoted(path))],
            names: BTreeMap::new(),
            guessed: BTreeMap::new(),
        };
        if let Some(level) = &file.level {
            line = line.with("level", &level.value);
        }
        if file.scale.is_some() {
            line = line.with_scale(scale);
        }
        if file.art == Some(false) {
            line = line.without_art();
        }
        for choice in choices(file) {
            let names = line.names.entry(choice.role).or_default();
            names.extend(choice.names.value.0.iter().cloned());
        }
        line
    }

    pub fn with(&self, key: &'static str, text: &str) -> Self {
        self.with_setting(key, quoted(text))
    }

    pub fn with_scale(&self, scale: f64) -> Self {
        self.with_setting("scale", scale.to_string())
    }

    pub fn without_art(&self) -> Self {
        self.with_setting("art", "off".to_owned())
    }

    fn with_setting(&self, key: &'static str, value: String) -> Self {
        let mut line = self.clone();
        line.settings.retain(|(other, _)| *other != key);
        line.settings.push((key, value));
        line
    }

    /// With these names in this role, and in no other.
    pub fn with_names(&self, role: &Role, names: &[String]) -> Self {
        let mut line = self.clone();
        let guessed = self.guessed.get(role).cloned().unwrap_or_default();
        line.names.entry(role.clone()).or_insert(guessed);
        let moved: Vec<String> = names.iter().map(|name| plain_name(name)).collect();
        for (other, listed) in &mut line.names {
            listed.retain(|name| !moved.contains(&plain_name(name)));
            if other == role {
                listed.extend(names.iter().cloned());
            }
        }
        line
    }

    /// With only these names in this role.
    pub fn with_only(&self, role: &Role, names: Vec<String>) -> Self {
        let mut line = self.clone();
        line.names.insert(role.clone(), names);
        line
    }
}

impl std::fmt::Display for ImportLine {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut entries = Vec::new();
        for (key, value) in &self.settings {
            entries.push(format!("{key}: {value}"));
        }
        let mut zones = Vec::new();
        for (role, names) in &self.names {
            let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
            let (list, key) = match role {
                Role::Solid => (&mut entries, "solid"),
                Role::SlopeUp => (&mut entries, "slope_up"),
                Role::SlopeDown => (&mut entries, "slope_down"),
                Role::OneWay => (&mut entries, "one_way"),
                Role::Spawn => (&mut entries, "spawn"),
                Role::Ignored => (&mut entries, "ignore"),
                Role::Zone(name) if matches!(&**name, "goal" | "hazard") => (&mut entries, &**name),
                Role::Zone(name) => (&mut zones, &**name),
            };
            list.push(format!("{}: [{}]", quoted(key), names.join(", ")));
        }
        if !zones.is_empty() {
            entries.push(format!("zones: {{{}}}", zones.join(", ")));
        }
        write!(out, "`import: {{{}}}`", entries.join(", "))
    }
}

/// As YAML needs it inside braces.
fn quoted(text: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || " _-./".contains(letter);
    let is_keyword = matches!(
        text.to_lowercase().as_str(),
        "true" | "false" | "yes" | "no" | "on" | "off" | "null"
    );
    let starts_well = text.starts_with(|letter: char| letter.is_alphabetic() || letter == '/');
    if starts_well && text.chars().all(is_safe) && !text.ends_with(' ') && !is_keyword {
        text.to_owned()
    } else {
        serde_json::Value::from(text).to_string()
    }
}
