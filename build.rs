//! Lists the shipped files, for `src/load/embedded.rs` to build in.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDERS: [&str; 3] = ["configs", "scripts", "assets"];
/// Of what editors and merge tools leave beside a file, such as `hero.yaml~` and `#hero.yaml#`.
const BACKUP_ENDINGS: [&str; 7] = ["~", "#", ".swp", ".bak", ".orig", ".rej", ".tmp"];

fn main() -> io::Result<()> {
    let mut files = Vec::new();
    for folder in FOLDERS {
        // Naming the folder, and not its files, makes a new file start a build.
        println!("cargo::rerun-if-changed={folder}");
        gather(folder, &mut files)?;
    }
    // A page brings the files that its game uses. Its module adds only the moves, which its editor may come to name.
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm")
        && env::var_os("CARGO_FEATURE_PANEL").is_some()
    {
        files.retain(|file| file.starts_with("scripts/") && !file.ends_with(".d.lua"));
    }
    files.sort();
    let mut code = String::from("&[\n");
    for file in files {
        let in_package = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?})");
        code += &format!("({file:?}, include_bytes!({in_package})),\n");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("embedded.rs"), code + "]")
}

fn gather(folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // Hidden files include Emacs's locks, which are links to nowhere.
        if name.starts_with('.') || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            continue;
        }
        let path = format!("{folder}/{name}");
        if Path::new(&path).is_dir() {
            gather(&path, files)?;
        } else if Path::new(&path).is_file() {
            files.push(path);
        }
    }
    Ok(())
}
