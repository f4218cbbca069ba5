//! Where a game's files come from.

use crate::arguments::{array, optional_text, required, text};
use crate::handles::{self, Handle};
use crate::status::{Failure, Outcome, PronkStatus, guarded};
use pronk::Project;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::Path;

/// A folder of characters, levels and scripts, with the shipped ones behind it.
pub struct PronkProject;

/// Clones of a `Project` share a record of what has been read, so each game gets a new one made
/// from this.
pub(crate) struct Sources {
    folder: Option<String>,
    files: BTreeMap<String, Vec<u8>>,
}

impl Handle for PronkProject {
    type Value = Sources;
    const NAME: &'static str = "project";
}

pub(crate) fn project_of(project: *mut PronkProject) -> Outcome<Project> {
    handles::with(project, |sources| {
        let mut project = match &sources.folder {
            Some(folder) => Project::open(folder),
            None => Project::embedded(),
        };
        for (path, contents) in &sources.files {
            project = project.with_bytes(path, contents.clone());
        }
        Ok(project)
    })
}

/// With a null `folder`, it has only the shipped files. Otherwise that must exist.
/// If it holds no project, asking for a level or character by a bare name is an error.
/// No file is read until a game is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_project_open(
    folder: *const c_char,
    project: Option<&mut MaybeUninit<*mut PronkProject>>,
) -> PronkStatus {
    guarded(|| {
        let project = required("project", project)?;
        let folder = unsafe { optional_text("folder", folder) }?;
        // The shipped files would stand in for all of the game's own, without a word.
        if let Some(folder) = folder
            && !Path::new(folder).is_dir()
        {
            let message = format!("the project `{folder}` is not a folder on disk");
            return Err(Failure::new(PronkStatus::NotFound, &message));
        }
        project.write(handles::open(Sources {
            folder: folder.map(str::to_owned),
            files: BTreeMap::new(),
        })?);
        Ok(())
    })
}

/// Gives a file's bytes, for a game that packs its assets.
/// `path` is like `configs/characters/hero.yaml`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_project_set_file(
    project: *mut PronkProject,
    path: *const c_char,
    contents: *const u8,
    length: usize,
) -> PronkStatus {
    guarded(|| {
        let path = unsafe { text("path", path) }?;
        let contents = unsafe { array("contents", contents, length) }?;
        handles::with(project, |sources| {
            sources.files.insert(path.to_owned(), contents.to_owned());
            Ok(())
        })
    })
}

/// Games that were opened from it go on.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_project_close(project: *mut PronkProject) -> PronkStatus {
    guarded(|| handles::close(project))
}
