//! `pronk export` writes the game as one HTML file.

use super::arguments::Common;
use super::{Answer, Outcome};
use crate::app::Setup;
use crate::error::Error;
use crate::load::{Bundle, Conditions, Loader, Project};
use crate::sim::Tape;
use crate::tools::save::save;
use crate::tools::{Format, guard};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::Write;
use std::path::PathBuf;

/// What `bindings/web/build` has made.
static MODULE: &[u8] = include_bytes!("../../bindings/web/page/pronk.wasm.gz");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 5] = [
    include_str!("../../bindings/web/page/module.js"),
    include_str!("../../bindings/web/page/download.js"),
    include_str!("../../bindings/web/page/input.js"),
    include_str!("../../bindings/web/page/editor.js"),
    include_str!("../../bindings/web/page/main.js"),
];
/// What any player will soon do. A script that fails at this is broken.
const TRIAL: &str =
    "20; 20 right; 20 right jump; 5; 20 left jump; 20 down; 20 up action special attack grab; 40";

/// Write the game as one HTML file, which plays in a browser
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pronk export game.html\n  pronk export game.html -l playground -l cavern   Levels in order\n  pronk export game.html --tune"
)]
pub(super) struct Export {
    /// The page. Its name becomes the title
    #[arg(value_name = "FILE.html")]
    out: PathBuf,
    #[command(flatten)]
    common: Common,
    /// Add the panel, the verdict and an editor for the YAML and Lua
    #[arg(long)]
    tune: bool,
}

impl Export {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let project = self.common.shared.project()?.with_journal();
        let levels = self.levels(&project)?;
        let mut outcomes = Vec::new();
        for level in &levels {
            let (game, outcome) = try_out(&project, level)?;
            guard(
                &[(Some(&self.out), Format::Page)],
                &[game.project(), &project],
            )?;
            outcomes.push(outcome);
        }

        let bundle = Bundle::pack(&project, &levels, self.tune)?;
        for (level, outcome) in bundle.levels()?.iter().zip(outcomes) {
            let (game, packed) = try_out(&bundle.project(), level)?;
            if packed != outcome || !game.project().files_read().is_empty() {
                let message = format!("`{}` wouldn't be the same in a page", game.level_name());
                let help = "move the files that it names into the project, and name them by relative paths";
                return Err(Error::new(message).help(help).into());
            }
        }
        // For its warnings.
        for level in levels {
            Setup::new(project.clone(), level)?.open_alone()?;
        }

        let page = self.page(&bundle);
        save(&self.out, page.as_bytes())?;
        if crate::tools::save::regular_file(&self.out).is_some() {
            let megabytes = page.len() as f64 / 1e6;
            writeln!(out, "Wrote {} ({megabytes:.1} MB).", self.out.display())?;
        }
        Ok(Answer::Yes)
    }

    fn levels(&self, project: &Project) -> Result<Vec<Conditions>, Error> {
        let names = &self.common.level;
        let first =
            self.common
                .conditions_over(project, names.first().cloned(), Conditions::default())?;
        let mut levels = vec![first.clone()];
        for (index, name) in names.iter().enumerate().skip(1) {
            if names[..index].contains(name) {
                let error = Error::new(format!("the level `{name}` is given twice"));
                return Err(error.help("give each level once"));
            }
            // A place and a thing are the first level's.
            let mut level = Conditions {
                level: Some(name.clone()),
                spawn: None,
                velocity: None,
                ..first.clone()
            };
            level.overrides.retain(|it| !it.is_for_things());
            levels.push(level);
        }
        Ok(levels)
    }

    fn page(&self, bundle: &Bundle) -> String {
        let title = self.out.file_stem().unwrap_or_default().to_string_lossy();
        // They are joined into one module, as a page on disk may import nothing.
        let lines = SCRIPTS.iter().flat_map(|script| script.lines());
        let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
        format!(
            include_str!("../../bindings/web/page/index.html"),
            title = title.replace('&', "&amp;").replace('<', "&lt;"),
            style = include_str!("../../bindings/web/page/style.css"),
            guard = include_str!("../../bindings/web/page/failure.js"),
            game = bundle.to_text(),
            module = BASE64_STANDARD.encode(MODULE),
            script = script.join("\n"),
        )
    }
}

/// Loads all that a page would, and plays a little. Two games that are the same give the same numbers.
fn try_out(project: &Project, level: &Conditions) -> Result<(crate::Game, [u64; 2]), Error> {
    let setup = Setup::new(project.clone(), level.clone())?;
    let mut game = setup.open_level()?;
    let player = setup.add_everyone(&mut game)?;
    Loader::new(game.project()).bindings()?;
    for input in Tape::parse("the trial", TRIAL)?.inputs() {
        game.hold(player, input)?;
        game.tick()?;
        game.drawings(player)?;
    }
    let outcome = [game.actor(player)?.hash(), game.warnings().count() as u64];
    Ok((game, outcome))
}
