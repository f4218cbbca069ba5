//! Imports point one way, and each outside crate stays in the module that owns it.

use crate::support::{files_in, repository};

/// A module may use only those before it.
const LAYERS: [&str; 14] = [
    "error",
    "units",
    "world",
    "character",
    "script",
    "sim",
    "anim",
    "ai",
    "load",
    "game",
    "tools",
    "draw",
    "app",
    "cli",
];

/// Each source file's module, and its code without comments.
fn sources() -> Vec<(String, String)> {
    let source = |path: std::path::PathBuf| {
        let module = path
            .strip_prefix(repository().join("src"))
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .replace(".rs", "");
        let text = std::fs::read_to_string(&path).unwrap();
        (
            module,
            text.lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    };
    files_in("src", "rs")
        .into_iter()
        .map(source)
        .filter(|(module, _)| module != "lib" && module != "main")
        .collect()
}

#[test]
fn imports_point_one_way() {
    let rank = |name: &str| {
        LAYERS
            .iter()
            .position(|layer| *layer == name)
            .unwrap_or_else(|| panic!("`{name}` is not a layer"))
    };
    for (module, code) in sources() {
        for path in code.split("crate::").skip(1) {
            let used = path
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .unwrap();
            assert!(rank(used) <= rank(&module), "`{module}` uses `{used}`");
        }
    }
}

#[test]
fn outside_crates_stay_with_their_owners() {
    let owners: [(&str, &[&str]); 8] = [
        ("mlua", &["script"]),
        ("unsafe ", &["script"]),
        ("serde_yaml", &["load"]),
        ("notify::", &["load"]),
        ("winit", &["app"]),
        ("clap", &["cli"]),
        ("std::fs", &["load", "tools", "app", "cli"]),
        ("Instant", &["load", "app", "cli"]),
    ];
    for (module, code) in sources() {
        for (word, allowed) in owners {
            assert!(
                !code.contains(word) || allowed.contains(&module.as_str()),
                "`{module}` uses `{word}`"
            );
        }
    }
}
