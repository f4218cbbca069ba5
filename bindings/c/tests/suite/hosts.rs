//! Each binding in its real host, on Linux.
//! They need `pronk` built, and the programs that `.ci/run` installs.

use crate::stage::{Played, Stage, TAPE, bindings, library_folder, output_of};
use std::path::PathBuf;
use std::process::Command;

const WALKER: &str = "jump: {height: 48, duration: 0.4}\nscripts: [painter.lua]";
const PAINTER: &str = "return {
  state = { share = 0.5 },
  on_event = function(c, s, p, name, value)
    if name == 'fail' then error('on purpose') end
    if name == 'paint' then s.share = value end
  end,
  on_draw = function(c, s) c:bar(c.x, c.y, s.share) end,
}";

/// A jump of 48 px gets over the pit, but not out of it, nor up to the shelf.
const PIT: &str = "
spawn: [0, 0]
shapes:
  - {rect: [-16, -16, 116, 16]}
  - {rect: [-32, -16, 16, 300]}
  - {rect: [84, -216, 16, 200]}
  - {rect: [100, -216, 40, 16]}
  - {rect: [140, -216, 80, 216]}
  - {rect: [220, -16, 16, 300]}
zones:
  - {name: exit, kind: goal, rect: [200, 0, 16, 32]}
  - {name: shelf, rect: [0, 250, 16, 16]}
  - {name: brink, rect: [60, 0, 8, 4]}
";
const YARD: &str = "
spawn: [0, 0]
shapes:
  - {rect: [-500, -16, 1000, 16]}
  - {name: crate, rect: [100, 20, 32, 32], character: crate}
zones:
  - {name: enemy, rect: [-108, 0, 16, 16], character: walker}
  - {name: plain, rect: [200, 0, 8, 8], character: walker.yaml}
  - {name: shot, rect: [0, 50, 4, 4], character: shot, switch: off}
";
/// A floor of two tiles, of which the second is flipped from left to right.
const MAP: &str = r##"<?xml version="1.0"?>
<map orientation="orthogonal" tilewidth="16" tileheight="16" backgroundcolor="#ff0000">
  <tileset firstgid="1" tilewidth="16" tileheight="16" columns="1"><image source="tiles.png"/></tileset>
  <layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,2147483649</data></layer>
  <objectgroup name="Things"><object name="Player" x="8" y="16"/></objectgroup>
</map>"##;

fn program(name: &str) -> PathBuf {
    bindings("c/tests/programs").join(name)
}

fn read(path: PathBuf) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn assert_plays_as_sim_does(stage: &Stage, pace: &str, host: Command) {
    let mut tape = String::new();
    for (ticks, x, buttons) in TAPE {
        tape += &format!("\n{ticks} x={x}");
        for (bit, name) in ["jump", "action", "special", "attack", "grab"]
            .iter()
            .enumerate()
        {
            if buttons >> bit & 1 == 1 {
                tape += &format!(" {name}");
            }
        }
    }
    let mut sim = stage.command(library_folder().join("../pronk"));
    let trace = output_of(sim.args([
        "sim",
        "-c",
        "actor.yaml",
        "-l",
        "stage.yaml",
        "--input",
        &tape,
    ]));
    let rows: Vec<serde_json::Value> = trace.lines().map(|row| row.parse().unwrap()).collect();
    let sum_of_x: f64 = rows[1..].iter().map(|row| row["x"].as_f64().unwrap()).sum();

    let played = Played::by(&mut Played::prepare(host, pace, 1));
    assert_eq!(rows.last().unwrap()["hash"], played.hash);
    assert!((played.sum_of_x - sum_of_x).abs() < 1e-3);
    assert!(played.seconds >= 0.0);
}

fn tour_stage() -> Stage {
    let stage = Stage::new();
    stage.write("walker.yaml", WALKER);
    stage.write("painter.lua", PAINTER);
    stage.write("pit.yaml", PIT);
    stage.write("yard.yaml", YARD);
    stage.write("solid.yaml", "extends: walker.yaml\nbody: {kind: solid}");
    stage.write("map.tmx", MAP);
    stage.write("map.yaml", "import: {file: map.tmx}");
    let file = std::fs::File::create(stage.0.path().join("tiles.png")).unwrap();
    let mut encoder = png::Encoder::new(file, 16, 16);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = [[10, 20, 30]; 16 * 16];
    encoder
        .write_header()
        .unwrap()
        .write_image_data(pixels.as_flattened())
        .unwrap();
    stage
}

/// Runs the game in the stage's folder `game`, under Xvfb.
fn love(stage: &Stage) -> Command {
    stage.write("game/pronk.lua", &read(bindings("love/pronk.lua")));
    let mut command = stage.command("xvfb-run");
    // LÖVE shows an error until its window is closed.
    command.args(["-a", "timeout", "120", "love", "game"]);
    command.env_remove("LUA_PATH");
    command
}

#[test]
#[ignore = "needs cc and pronk"]
fn c_gets_the_bits_of_sim() {
    let stage = Stage::new();
    assert_plays_as_sim_does(&stage, "frame", stage.c(&program("play.c")));
}

#[test]
#[ignore = "needs luajit and pronk"]
fn luajit_gets_the_bits_of_sim() {
    let stage = Stage::new();
    for pace in ["frame", "table"] {
        assert_plays_as_sim_does(&stage, pace, stage.luajit(&program("play.lua")));
    }
}

#[test]
#[ignore = "needs mono and pronk"]
fn mono_gets_the_bits_of_sim() {
    let stage = Stage::new();
    assert_plays_as_sim_does(&stage, "frame", stage.csharp(&program("Play.cs")));
}

#[test]
#[ignore = "needs love, Xvfb and pronk"]
fn love_gets_the_bits_of_sim_from_a_library_beside_it() {
    let stage = Stage::new();
    stage.write("game/conf.lua", &read(bindings("love/conf.lua")));
    stage.write("game/play.lua", &read(program("play.lua")));
    let main = "function love.load(given) arg = given; require 'play'; love.event.quit() end";
    stage.write("game/main.lua", main);
    let beside = stage.0.path().join("game/libpronk_c.so");
    std::fs::copy(library_folder().join("libpronk_c.so"), beside).unwrap();
    let mut command = love(&stage);
    command
        .env_remove("PRONK_LIBRARY")
        .env_remove("LD_LIBRARY_PATH");
    assert_plays_as_sim_does(&stage, "table", command);
}

#[test]
#[ignore = "needs love and Xvfb"]
fn the_love_example_can_be_won() {
    let stage = Stage::new();
    for file in ["conf.lua", "draw.lua", "configs/levels/tower.yaml"] {
        stage.write(&format!("game/{file}"), &read(bindings("love").join(file)));
    }
    // The example's own is there to be edited.
    stage.write(
        "game/configs/characters/hero.yaml",
        "jump: {height: 48, duration: 0.4}",
    );
    let main = read(bindings("love/main.lua")) + &read(program("drive_example.lua"));
    stage.write("game/main.lua", &main);
    output_of(&mut love(&stage));
}

#[test]
#[ignore = "needs cc and valgrind"]
fn the_c_example_is_clean_under_valgrind() {
    let stage = Stage::new();
    let example = stage.c(&bindings("c/examples/door.c"));
    let mut valgrind = stage.command("valgrind");
    valgrind.args([
        "-q",
        "--error-exitcode=1",
        "--leak-check=full",
        "--read-inline-info=no",
    ]);
    let printed = output_of(valgrind.arg(example.get_program()));
    let (won, loaded) = printed.split_once("back at the start").unwrap();
    assert!(
        won.contains("Found a route")
            && won.contains("reached the goal")
            && won.contains("door is off"),
        "{printed}"
    );
    assert!(loaded.contains("door is on"), "{printed}");
}

#[test]
#[ignore = "needs luajit"]
fn the_lua_binding_does_what_it_says() {
    output_of(&mut tour_stage().luajit(&program("tour.lua")));
}

#[test]
#[ignore = "needs mono"]
fn the_csharp_binding_does_what_it_says_without_garbage() {
    let stage = tour_stage();
    output_of(&mut stage.csharp(&program("Tour.cs")));
}

#[test]
#[ignore = "needs cc, luajit and mono"]
fn the_manual_s_first_programs_jump() {
    let manual = read(bindings("../docs/engines.md"));
    let block = |language: &str| {
        let (_, rest) = manual.split_once(&format!("```{language}\n")).unwrap();
        rest.split("```").next().unwrap()
    };
    let stage = Stage::new();
    // The shipped ones are there to be edited.
    stage.write(
        "configs/characters/hero.yaml",
        "jump: {height: 48, duration: 0.4}",
    );
    stage.write(
        "configs/levels/playground.yaml",
        &read(stage.0.path().join("stage.yaml")),
    );
    stage.write("start.c", block("c"));
    stage.write("start.lua", block("lua"));
    let class = format!(
        "class Start {{ static void Main() {{ {} }} }}",
        block("csharp")
    );
    stage.write("Start.cs", &class);
    for mut host in [
        stage.c("start.c".as_ref()),
        stage.luajit("start.lua".as_ref()),
        stage.csharp("Start.cs".as_ref()),
    ] {
        // One tick at 240 px/s, less half of a tick's 10 px/s of gravity.
        assert!(output_of(&mut host).contains("3.9166"), "{host:?}");
    }
}
