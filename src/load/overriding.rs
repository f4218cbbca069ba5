//! A value that takes the place of one in a character's or a level's file.

/// A key as `jump.height`, and its value as YAML.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Override {
    pub key: String,
    pub value: String,
    /// What an error names in place of a file.
    pub label: &'static str,
}

impl Override {
    pub fn new(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            value: value.into(),
            label: "override",
        }
    }

    /// Whether it changes the level's things.
    pub fn is_for_things(&self) -> bool {
        is_key_of_things(&self.key)
    }

    /// From `KEY=VALUE`.
    #[cfg(feature = "workbench")]
    pub fn parse(text: &str, label: &'static str) -> Option<Self> {
        let (key, value) = text.split_once('=')?;
        Some(Self {
            label,
            ..Self::new(key.trim(), value.trim())
        })
    }
}

pub(crate) fn is_key_of_things(key: &str) -> bool {
    key.split('.').next().map(str::trim) == Some("things")
}
