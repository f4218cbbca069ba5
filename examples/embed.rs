//! The basics of embedding: `cargo run --example embed --no-default-features`.

use pronk::{Error, Input, Project, Vm};

const BLAST: &str = "return { on_event = function(c, s, p, name, height) if name == 'blast' then c:jump(height) end end }";

fn main() -> Result<(), Error> {
    // `Project::open("my-game")` reads a folder. Strings can stand in for any of its files.
    let project = Project::embedded()
        .with_file("scripts/blast.lua", BLAST)
        .with_file(
            "configs/characters/mine.yaml",
            "extends: hero\nscripts: [blast]",
        );
    let level = project.level("playground")?;
    let character = project.character("mine", &level, 60)?;

    let mut vm = Vm::new();
    let mut state = vm.spawn(&character, level.at(0))?;
    let snapshot = state;
    state.send("blast", 20.0)?;
    for tick in 0..40 {
        for event in vm
            .tick(
                &character,
                level.at(tick),
                &mut state,
                Input::default().stick(0.5, 0.0),
            )?
            .iter()
        {
            println!(
                "tick {}: {} at {:.1?}",
                tick + 1,
                event.name,
                state.position()
            );
        }
    }

    // A reload: load again, and carry the state over.
    let changed = project
        .with_file("configs/characters/mine.yaml", "extends: racer")
        .character("mine", &level, 60)?;
    state = vm.adopt(&state, (&character, &level), &changed, level.at(40))?;
    println!(
        "reloaded at {:.1?}, and a rollback would return to {:.1?}",
        state.position(),
        snapshot.position()
    );
    Ok(())
}
