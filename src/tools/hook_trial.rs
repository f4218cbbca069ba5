//! `check --hooks`: playing at random, to see which hooks keep needing Lua.

use crate::error::Error;
use crate::sim::{Button, Character, Input, Vm, next_random};
use crate::world::Level;

const TICKS: u64 = 20_000;
/// In each tick, the chance that the input changes, and that a new one holds jump or another button.
const CHANGE: f64 = 0.1;
const JUMP: f64 = 0.45;
const OTHER_BUTTON: f64 = 0.1;

/// A line for each hook, after one on the run if a script's error cut it short.
pub(super) fn describe_hooks(character: &Character, level: &Level) -> Result<Vec<String>, Error> {
    let mut vm = Vm::quiet();
    let failure = play(&mut vm, character, level).err();
    let stop = failure.map(|error| format!("the trial stopped early: {}", error.message()));
    Ok(stop
        .into_iter()
        .chain(vm.describe_hooks(character)?)
        .collect())
}

fn play(vm: &mut Vm, character: &Character, level: &Level) -> Result<(), Error> {
    let mut seed = 0;
    let mut state = vm.spawn(character, level.at(0))?;
    let mut input = Input::default();
    for tick in 0..TICKS {
        if next_random(&mut seed) < CHANGE {
            let [x, y] = [(); 2].map(|()| (next_random(&mut seed) * 3.0).floor() - 1.0);
            input = input.stick(x, y);
            for button in Button::ALL {
                let chance = if button == Button::Jump {
                    JUMP
                } else {
                    OTHER_BUTTON
                };
                input = input.with(button, next_random(&mut seed) < chance);
            }
        }
        vm.tick(character, level.at(tick), &mut state, input)?;
    }
    Ok(())
}
