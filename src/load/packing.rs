//! Gathering the files that a game has read, under paths that tell nothing of this machine.

use super::bundle::Bundle;
use super::disk::LARGEST_FILE;
use super::project::{Origin, Project, tidy};
use super::tape::Conditions;
use crate::error::Error;
use regex_lite::{Captures, Regex};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Where users' own folders are, on this machine or a colleague's.
const HOMES: [&str; 3] = ["/home/", "/Users/", "/root/"];

impl Bundle {
    /// Of all that has been read through a project with a journal.
    pub fn pack(project: &Project, levels: &[Conditions], tunes: bool) -> Result<Self, Error> {
        let places = Places::new(project);
        let mut files = BTreeMap::new();
        for (origin, place) in &places.files {
            let mut bytes = project.read(origin, LARGEST_FILE)?.into_owned();
            // A picture has zeros, and so has UTF-16, which starts with one of these.
            if !bytes.contains(&0) || matches!(bytes[0], 0xfe | 0xff) {
                let cleaned = |text: &str| places.without_full_paths(text, place);
                bytes = super::text::edit(&bytes, cleaned).unwrap_or(bytes);
            }
            if files
                .insert(place.clone(), bytes.clone())
                .is_some_and(|other| other != bytes)
            {
                let error = Error::new(format!("two files would both be `{place}` in the page"));
                return Err(error
                    .help("rename one, or move it into the project")
                    .in_file(&origin.label()));
            }
        }

        let heading = |level: &Conditions| {
            let mut level = level.clone();
            for name in level.character.iter_mut().chain(&mut level.level) {
                let found = Path::new(name)
                    .extension()
                    .and_then(|_| project.find_path(name, None).ok());
                if let Some((_, place)) = places
                    .files
                    .iter()
                    .find(|(it, _)| Some(it) == found.as_ref())
                {
                    name.clone_from(place);
                }
            }
            let text = level.to_string();
            places.without_full_paths(&text, "").unwrap_or(text)
        };
        Ok(Self {
            tunes,
            levels: levels.iter().map(heading).collect(),
            files,
        })
    }
}

struct Places {
    /// Each file, and its path in the page.
    files: Vec<(Origin, String)>,
    /// The folders whose files are at the top of the page. The first is the project's.
    tops: Vec<PathBuf>,
}

impl Places {
    /// A relative path stays as it is, so that a tape from the page finds its files in the project.
    /// Any other file goes to the top, and takes along those that it names, which are read after it.
    fn new(project: &Project) -> Self {
        let mut tops = Vec::from_iter(project.root.iter().map(|root| project.base.join(root)));
        let mut files = Vec::new();
        for origin in project.journal() {
            let (path, full) = (origin.path(), project.path_on_disk(&origin));
            let place = match tops.iter().find_map(|top| full.strip_prefix(top).ok()) {
                Some(inner) => inner,
                None if path.is_relative() => path,
                None => {
                    tops.extend(path.parent().map(Path::to_owned));
                    Path::new(path.file_name().unwrap_or_default())
                }
            };
            let place = Origin::Memory(tidy(place)).label();
            files.push((origin, place));
        }
        Self { files, tops }
    }

    /// Editors write full paths into maps and sheets. One that leads to a file of the page becomes
    /// the way there from `place`, and of any other only the last part is left.
    fn without_full_paths(&self, text: &str, place: &str) -> Option<String> {
        let pattern = r#"(["'\s=\[(])(/[^"'\r\n<>,\]}#]+|[A-Za-z]:[\\/][^"'\r\n<>]+\.\w+)"#;
        let full_path = Regex::new(pattern).expect("the pattern is valid");
        let cleaned = full_path.replace_all(text, |found: &Captures| {
            let path = found[2].trim_end();
            let is_within =
                |top: &PathBuf| top.parent().is_some() && Path::new(path).starts_with(tidy(top));
            let is_private = !path.starts_with('/')
                || HOMES.iter().any(|home| path.starts_with(home))
                || self.tops.iter().any(is_within);
            if !is_private {
                return found[0].to_owned();
            }
            let mut files = self.files.iter();
            let way = match files.find(|(origin, _)| origin.path() == Path::new(path)) {
                Some((_, target)) => way_between(place, target),
                None => path
                    .rsplit(['/', '\\'])
                    .next()
                    .unwrap_or_default()
                    .to_owned(),
            };
            format!("{}{way}{}", &found[1], &found[2][path.len()..])
        });
        (cleaned != text).then(|| cleaned.into_owned())
    }
}

/// How one file names another.
fn way_between(from: &str, to: &str) -> String {
    "../".repeat(from.matches('/').count()) + to
}
