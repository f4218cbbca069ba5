//! The files of one script: its own, and the modules that it requires.

/// A file's text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    /// What errors call it.
    pub file: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Module {
    /// As `require` was given it.
    pub name: String,
    pub source: Source,
}

/// A line of a script or of one of its modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SourceLine {
    /// 0 for the script itself, and else the module's place in its list, counted from 1.
    pub chunk: usize,
    pub line: usize,
}

impl SourceLine {
    pub const START: Self = Self { chunk: 0, line: 1 };

    /// `chunk_name` is what `sandbox.lua` compiled the file as. `None` for the sandbox's own code.
    pub fn new(chunk_name: &str, line: usize) -> Option<Self> {
        let number = chunk_name.trim_start_matches('=').strip_prefix("script")?;
        Some(Self {
            chunk: number.parse().ok()?,
            line,
        })
    }

    /// Where a function begins.
    pub fn of(function: &mlua::Function) -> Self {
        let info = function.info();
        let place = Self::new(
            &info.source.unwrap_or_default(),
            info.line_defined.unwrap_or(1),
        );
        place.unwrap_or(Self::START)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sources {
    pub own: Source,
    pub modules: Vec<Module>,
}

impl Sources {
    /// In the order of their chunks.
    pub fn all(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.own).chain(self.modules.iter().map(|module| &module.source))
    }

    pub(super) fn at(&self, place: SourceLine) -> &Source {
        self.all().nth(place.chunk).unwrap_or(&self.own)
    }
}

#[cfg(feature = "workbench")]
impl Source {
    /// The comment at the top of the file, as one line.
    pub fn opening_comment(&self) -> String {
        let mut lines = Vec::new();
        for line in self.text.lines() {
            match line.strip_prefix("--") {
                Some(comment) if !comment.starts_with("-@") => {
                    lines.push(comment.trim_start_matches('-').trim());
                }
                _ => break,
            }
        }
        lines.join(" ")
    }
}
