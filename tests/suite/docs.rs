//! The manual's YAML and Lua are checked and run.
//! An example whose first line is a path in a comment is saved there.

use crate::support::{Folder, files_in, read, repository};

#[test]
fn the_examples_run() {
    let mut count = 0;
    for page in files_in("docs", "md")
        .into_iter()
        .chain([repository().join("README.md")])
    {
        let folder = Folder::new();
        let text = read(&page);
        folder.write("world.tmx", crate::imports::sample_map());
        for block in text.split("```").skip(1).step_by(2) {
            let Some((language @ ("yaml" | "lua"), source)) = block.split_once('\n') else {
                continue;
            };
            // That page's Lua is a game's own, and no script. The bindings' tests cover it.
            if language == "lua" && page.ends_with("engines.md") {
                continue;
            }
            let comment = source
                .lines()
                .next()
                .unwrap()
                .trim_start_matches(['#', '-', ' ']);
            let path = if comment.ends_with(language) {
                comment.to_owned()
            } else {
                format!("example.{language}")
            };
            folder.write(&path, source);
            let (verdict, warnings) = folder.run(&format!("check {path}"), 0);
            assert_eq!(warnings, "", "in {}", page.display());
            let play = "--input '9 right; 9 jump; 2; 40 jump action; 20 down special; 90 left' --sync-test --last";
            match verdict.lines().next().unwrap().rsplit('(').next().unwrap() {
                "script)" => {
                    folder.write("wearer.yaml", format!("extends: hero\nscripts: [{path}]"));
                    folder.run(&format!("sim -c wearer.yaml {play}"), 0)
                }
                "character)" => folder.run(&format!("sim -c {path} {play}"), 0),
                "level)" => folder.run(&format!("sim -l {path} {play}"), 0),
                "bot)" => folder.run(&format!("play --headless --ticks 2 --bot {path}"), 0),
                "scenarios)" => folder.run(&format!("test {path}"), 0),
                _ => continue,
            };
            count += 1;
        }
    }
    assert!(count >= 12, "only {count} examples were found");
}

#[test]
fn links_lead_somewhere() {
    for page in files_in("docs", "md")
        .into_iter()
        .chain([repository().join("README.md")])
    {
        let text = read(&page);
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        // A package leaves the pictures out.
        for target in targets.filter(|target| {
            !target.starts_with("http") && !target.ends_with(".gif") && !target.ends_with(".png")
        }) {
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{} links to {target}",
                page.display()
            );
        }
    }
}

#[test]
fn every_key_is_in_the_manual() {
    fn keys(schema: &serde_json::Value) -> Vec<String> {
        let Some(map) = schema.as_object() else {
            return schema
                .as_array()
                .into_iter()
                .flatten()
                .flat_map(keys)
                .collect();
        };
        let own = map
            .get("properties")
            .and_then(|properties| properties.as_object())
            .into_iter()
            .flat_map(|own| own.keys().cloned());
        own.chain(map.values().flat_map(keys)).collect()
    }

    for (kind, pages) in [
        ("character", &["characters"][..]),
        ("level", &["levels", "things", "imports"]),
        ("bot", &["ai"]),
        ("scenarios", &["testing"]),
        ("controls", &["window", "tuning"]),
    ] {
        let mut manual = String::new();
        for page in pages {
            manual += &read(format!("docs/{page}.md"));
        }
        for key in keys(
            &read(format!("configs/schemas/{kind}.json"))
                .parse()
                .unwrap(),
        ) {
            assert!(
                [format!("{key}`"), format!("{key}:")]
                    .iter()
                    .any(|form| manual.contains(form)),
                "`{key}` is not in {pages:?}"
            );
        }
    }
}
