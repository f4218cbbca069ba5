//! A value that takes the place of one in a character's file.

/// A key as `jump.height`, and its value as YAML.
#[derive(Clone, Debug)]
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

    /// From `KEY=VALUE`.
    #[cfg(feature = "cli")]
    pub fn parse(text: &str, label: &'static str) -> Option<Self> {
        let (key, value) = text.split_once('=')?;
        Some(Self {
            label,
            ..Self::new(key.trim(), value.trim())
        })
    }
}
