//! Mangled files are refused with their name, or else they run. None panics.
//! `PRONK_MUTATIONS=200000 cargo test --release mangled` is the long run.

use crate::imports::{sample_ldtk, sample_map};
use crate::support::{Dice, FLAT, Game, PLAIN, effort};
use pronk::Project;

const PIECES: [&str; 20] = [
    "0",
    "-1",
    "1e308",
    "1e-300",
    "4294967295",
    "-2147483648",
    "9999999",
    "0.001",
    "none",
    "é",
    "\"",
    "[",
    "]",
    "{",
    ",",
    ":",
    "\n",
    " ",
    "<",
    "tiles",
];

fn mangled(dice: &mut Dice, text: &str) -> String {
    let is_word = |letter: &char| letter.is_alphanumeric() || *letter == '.';
    let letters: Vec<char> = text.chars().collect();
    let mut tokens: Vec<String> = letters
        .chunk_by(|a, b| is_word(a) && is_word(b))
        .map(String::from_iter)
        .collect();
    let numbers: Vec<usize> = (0..tokens.len())
        .filter(|&index| tokens[index].parse::<f64>().is_ok())
        .collect();
    for _ in 0..=dice.below(3) {
        let anywhere = dice.below(tokens.len());
        let other = dice.below(tokens.len());
        match dice.below(6) {
            0 => tokens[anywhere].clear(),
            1 => tokens[anywhere] = tokens[other].clone(),
            2 => tokens[anywhere] = dice.pick(&PIECES).into(),
            _ => tokens[dice.pick(&numbers)] = dice.pick(&PIECES[..9]).into(),
        }
    }
    tokens.concat()
}

#[test]
fn mangled_files_never_panic() {
    let shipped = |path: &str| crate::support::shipped(&format!("configs/{path}"));
    let samples = [
        ("actor", shipped("characters/hero.yaml")),
        ("actor", shipped("characters/racer.yaml")),
        ("stage", shipped("levels/chase.yaml")),
        ("stage", shipped("levels/skatepark.yaml")),
        ("map.tmx", sample_map()),
        ("map.ldtk", sample_ldtk().to_string()),
    ];
    let rounds = effort("PRONK_MUTATIONS", 1200);
    let mut ran = 0;
    for seed in 0..rounds {
        let mut dice = Dice(seed << 32);
        let (name, sample) = &samples[seed as usize % samples.len()];
        let text = mangled(&mut dice, sample);
        let loaded = match *name {
            "actor" => Game::new(&text, FLAT, 60),
            "stage" => Game::new(PLAIN, &text, 60),
            _ => Game::load(
                Project::embedded().with_file(name, &text),
                PLAIN,
                &format!("import: {{file: {name}}}"),
                60,
            ),
        };
        match loaded {
            Err(error) => assert!(error.file().is_some(), "seed {seed}: {error}"),
            Ok(mut game) => {
                (0..60).for_each(|_| drop(game.step(dice.input())));
                assert!(
                    game.state.position().iter().all(|part| part.is_finite()),
                    "seed {seed}:\n{text}"
                );
                ran += 1;
            }
        }
    }
    assert!(
        ran > rounds / 10 && ran < rounds * 9 / 10,
        "{ran} of {rounds} ran, which leaves one side hardly tested"
    );
}
