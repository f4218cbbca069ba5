//! Imports point one way, and each outside crate stays in the module that owns it.

use crate::support::{files_in, repository};
use std::collections::{BTreeMap, BTreeSet};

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
            // A name at the root is the public API, which is whole from `game` on.
            let is_public = !used.starts_with(char::is_lowercase);
            let used = if is_public { "game" } else { used };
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

/// A module's path from the crate's root, or a name's.
type Route = Vec<String>;

/// The `use` statements at the top level of a file, each name by its whole route.
#[derive(Default)]
struct Uses {
    imports: Vec<Route>,
    exports: Vec<Route>,
}

/// `a::{b, c::{d, e}}` is `a::b`, `a::c::d` and `a::c::e`.
fn expand(tree: &str) -> Vec<Route> {
    let mut routes = Vec::new();
    let mut prefixes = vec![String::new()];
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let words = piece.trim_end_matches(['{', '}', ',']);
        // The first word leaves out an `as`.
        let name = words.split_whitespace().next().unwrap_or("");
        let path = format!("{}{name}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(path);
            continue;
        }
        if !name.is_empty() {
            routes.push(path.split("::").map(String::from).collect());
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    routes
}

fn uses_in(module: &Route, text: &str) -> Uses {
    let mut uses = Uses::default();
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let (list, start) = match line.split_once("use ") {
            Some(("", start)) => (&mut uses.imports, start),
            Some((before, start)) if before.starts_with("pub") && !before.contains("fn ") => {
                (&mut uses.exports, start)
            }
            _ => continue,
        };
        let mut tree = start.to_owned();
        while !tree.contains(';') {
            tree.push_str(lines.next().unwrap());
        }
        for relative in expand(tree.split(';').next().unwrap()) {
            let mut route = module.clone();
            for part in relative {
                match part.as_str() {
                    "crate" => route.clear(),
                    "super" => _ = route.pop(),
                    "self" => {}
                    _ => route.push(part),
                }
            }
            list.push(route);
        }
    }
    uses
}

/// The file in which a name is defined, however often it is exported again.
fn home(files: &BTreeMap<Route, Uses>, route: &[String]) -> Route {
    let mut length = route.len();
    while !files.contains_key(&route[..length]) {
        length -= 1;
    }
    let (module, rest) = route.split_at(length);
    let exports = &files[module].exports;
    match exports.iter().find(|export| export.last() == rest.first()) {
        Some(export) => home(files, export),
        None => module.to_vec(),
    }
}

/// Each pair of files that import each other, given each file's module and text.
fn mutual_imports(sources: &[(String, String)]) -> Vec<String> {
    let mut files = BTreeMap::from([(Route::new(), Uses::default())]);
    for (name, text) in sources {
        let module: Route = name.split("::").map(String::from).collect();
        files.insert(module.clone(), uses_in(&module, text));
    }
    let mut imports = BTreeSet::new();
    for (module, uses) in &files {
        for route in &uses.imports {
            imports.insert((module.join("::"), home(&files, route).join("::")));
        }
    }
    let mut pairs = Vec::new();
    for (one, other) in &imports {
        if one < other && imports.contains(&(other.clone(), one.clone())) {
            pairs.push(format!("{one} and {other}"));
        }
    }
    pairs
}

#[test]
fn mutual_imports_are_found_through_braces_and_exports() {
    let sources = [
        ("top", "pub(crate) use one::One;\npub use two::Two;"),
        (
            "top::one",
            "use super::{\n    Two,\n    three::{self, Three},\n};",
        ),
        ("top::two", "use crate::top::One as First;"),
        ("top::three", "use super::two::Two;\nuse std::fmt;"),
    ];
    let sources = sources.map(|(name, text)| (name.to_owned(), text.to_owned()));
    assert_eq!(mutual_imports(&sources), ["top::one and top::two"]);
}

#[test]
fn no_two_files_import_each_other() {
    let mut sources = Vec::new();
    for path in files_in("src", "rs") {
        let relative = path.strip_prefix(repository().join("src")).unwrap();
        let name = relative.with_extension("").display().to_string();
        let name = name.replace(std::path::MAIN_SEPARATOR, "::");
        let module = name.trim_end_matches("::mod").to_owned();
        sources.push((module, std::fs::read_to_string(&path).unwrap()));
    }
    let pairs = mutual_imports(&sources);
    assert!(pairs.is_empty(), "these import each other: {pairs:#?}");
}

/// What the window and the pictures may import besides the exports of `lib.rs` and the layers from
/// `tools` on: plain maths, tapes and key bindings.
const NOT_SIMULATION: [&str; 7] = [
    "world::Vector",
    "world::Bounds",
    "sim::next_random",
    "sim::Tape",
    "load::Bindings",
    "load::Command",
    "load::Loader",
];

/// The window's own fields that share a name with a private one of the library's.
const NAMESAKES: [&str; 3] = ["spawn", "stick", "level"];

/// The first name of a path, and what follows it.
fn split_name(path: &str) -> (&str, &str) {
    let end = path.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    path.split_at(end.unwrap_or(path.len()))
}

/// The crate-only fields and methods of public types, which the window could reach with no import.
fn crate_only_members() -> Vec<String> {
    let mut names = Vec::new();
    for file in [
        "sim/character",
        "sim/state",
        "sim/events",
        "sim/input",
        "sim/vm",
        "world/level",
        "anim/sprite",
        "load/project",
        "ai/ballistic",
    ] {
        let text = std::fs::read_to_string(repository().join(format!("src/{file}.rs"))).unwrap();
        for line in text.lines() {
            let Some(member) = line.strip_prefix("    pub(crate) ") else {
                continue;
            };
            match split_name(member) {
                ("fn", rest) => names.push(format!("{}(", split_name(rest.trim_start()).0)),
                (field, rest) if rest.starts_with(':') => names.push(field.to_owned()),
                _ => {}
            }
        }
    }
    // Text can't tell a method from another of the same name.
    for (_, code) in sources() {
        names.retain(|name| !name.ends_with('(') || !code.contains(&format!("pub fn {name}")));
    }
    names
}

#[test]
fn the_window_uses_nothing_of_the_simulation_that_a_game_cant() {
    let private = crate_only_members();
    for field in ["body", "tuning", "geometry", "log"] {
        assert!(
            private.iter().any(|name| name == field),
            "`{field}` was not found"
        );
    }
    for (module, code) in sources() {
        if module != "app" && module != "draw" {
            continue;
        }
        for path in code.split("crate::").skip(1) {
            let (layer, rest) = split_name(path);
            // A path that names no layer is an export of `lib.rs`.
            if !LAYERS.contains(&layer) || ["tools", "draw", "app"].contains(&layer) {
                continue;
            }
            let rest = rest.trim_start_matches("::");
            let items = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap(),
                None => split_name(rest).0,
            };
            for item in items
                .split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty())
            {
                let import = format!("{layer}::{item}");
                assert!(
                    NOT_SIMULATION.contains(&import.as_str()),
                    "`{module}` uses `{import}`"
                );
            }
        }
        for access in code.split('.').skip(1) {
            let (name, rest) = split_name(access);
            let member = if rest.starts_with('(') {
                format!("{name}(")
            } else {
                name.to_owned()
            };
            assert!(
                !private.contains(&member) || NAMESAKES.contains(&member.as_str()),
                "`{module}` uses `.{member}`"
            );
        }
    }
}
