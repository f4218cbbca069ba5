//! Things in a level, as a game sees and moves them. A plain character runs 2 px a tick.

use crate::counting::allocations_in;
use crate::support::{Folder, PLAIN, assert_mentions, assert_near, project};
use pronk::{ActorId, Game, Input, Prop, Rect, ThingKind};

const FLOOR: &str = "{rect: [-2000, -16, 4000, 16]}";
const DOOR: &str = "{name: door, rect: [100, 0, 16, 200], switch: on}";

fn level(shapes: &[&str], zones: &[&str]) -> String {
    format!(
        "spawn: [0, 0]\nshapes: [{}]\nzones: [{}]\n",
        shapes.join(", "),
        zones.join(", ")
    )
}

fn files(character: &str, level: &str) -> pronk::Project {
    project()
        .with_file("actor.yaml", character)
        .with_file("stage.yaml", level)
}

fn start(character: &str, level: &str) -> (Game, ActorId) {
    let mut game = Game::open(files(character, level), "stage.yaml", 60).unwrap();
    let id = game.add("actor.yaml").unwrap();
    (game, id)
}

/// Holds the stick for some ticks, and returns the events.
fn run(game: &mut Game, id: ActorId, stick: f64, ticks: u32) -> Vec<String> {
    game.hold(id, Input::default().stick(stick, 0.0)).unwrap();
    let mut names = Vec::new();
    for _ in 0..ticks {
        game.tick().unwrap();
        names.extend(
            game.actor(id)
                .unwrap()
                .events()
                .iter()
                .map(|event| event.name.to_owned()),
        );
    }
    names
}

fn position(game: &Game, id: ActorId) -> [f64; 2] {
    game.actor(id).unwrap().state().position()
}

fn is_on(game: &Game, name: &str) -> bool {
    game.things()
        .find(|thing| thing.name() == Some(name))
        .unwrap()
        .is_on()
}

#[test]
fn a_door_waits_for_everyone_to_leave_it() {
    let (mut game, first) = start(PLAIN, &level(&[FLOOR, DOOR], &[]));
    let second = game.add("actor.yaml").unwrap();
    run(&mut game, first, 1.0, 60);
    assert_eq!(position(&game, first), [94.0, 0.0]);
    game.switch("door", false).unwrap();
    run(&mut game, first, 1.0, 7);
    assert!(game.place(second, [104.0, 0.0]).unwrap());
    game.switch("door", true).unwrap();
    run(&mut game, first, 1.0, 30);
    assert!(!is_on(&game, "door"), "the second is still in the doorway");
    game.hold(first, Input::default()).unwrap();
    run(&mut game, second, -1.0, 30);
    assert!(is_on(&game, "door"));
    run(&mut game, first, -1.0, 60);
    assert_eq!(position(&game, first), [122.0, 0.0]);
}

#[test]
fn ground_that_is_switched_off_gives_a_fall_with_coyote_time() {
    let bridge = "{name: bridge, rect: [-50, -16, 100, 16], switch: on}";
    let (mut game, id) = start(
        &format!("{PLAIN}assists: {{coyote_time: 0.1}}"),
        &level(&[bridge], &[]),
    );
    game.switch("bridge", false).unwrap();
    assert_eq!(run(&mut game, id, 0.0, 4), ["fall"]);
    game.hold(id, Input::default().jump(true)).unwrap();
    game.tick().unwrap();
    assert!(game.actor(id).unwrap().events().contains("jump"));
}

#[test]
fn a_zone_that_is_switched_is_entered_and_left_where_the_character_stands() {
    let (mut game, id) = start(
        PLAIN,
        &level(
            &[FLOOR],
            &["{name: beam, rect: [-8, 0, 16, 16], switch: off}"],
        ),
    );
    let mut crossings = Vec::new();
    for on in [false, true, true, false, false] {
        game.switch("beam", on).unwrap();
        game.tick().unwrap();
        let actor = game.actor(id).unwrap();
        crossings.push((actor.zones_entered().count(), actor.zones_left().count()));
    }
    assert_eq!(crossings, [(0, 0), (1, 0), (0, 0), (0, 1), (0, 0)]);
}

#[test]
fn a_rider_goes_with_a_driven_lift_in_every_direction() {
    let (mut game, id) = start(
        PLAIN,
        &level(&["{name: lift, rect: [-20, -8, 40, 8], driven: true}"], &[]),
    );
    let mut offset = [0.0; 2];
    for step in [
        [3.0, 0.0],
        [0.0, 5.0],
        [-7.0, -40.0],
        [0.0, 0.0],
        [1.5, 90.0],
        [0.0, -300.0],
    ] {
        for _ in 0..20 {
            offset = [offset[0] + step[0], offset[1] + step[1]];
            game.drive("lift", offset).unwrap();
            assert_eq!(run(&mut game, id, 0.0, 1), [""; 0]);
            assert_near(position(&game, id)[0], offset[0], 1e-6);
            assert_near(position(&game, id)[1], offset[1], 1e-6);
        }
    }
}

#[test]
fn a_driven_press_crushes() {
    let (mut game, id) = start(
        PLAIN,
        &level(
            &[FLOOR, "{name: press, rect: [20, 40, 80, 8], driven: true}"],
            &[],
        ),
    );
    run(&mut game, id, 1.0, 30);
    game.drive("press", [0.0, -35.0]).unwrap();
    assert!(run(&mut game, id, 0.0, 1).ends_with(&["crush".into(), "die".into()]));
}

#[test]
fn a_belt_adds_to_running_and_stops_at_a_wall_and_at_its_end() {
    let belt = "{rect: [-100, -16, 300, 16], belt: 60 px/s}";
    let (mut game, id) = start(PLAIN, &level(&[belt, "{rect: [200, -16, 300, 16]}"], &[]));
    run(&mut game, id, 1.0, 20);
    assert_near(position(&game, id)[0], 60.0, 1e-9);
    run(&mut game, id, -1.0, 20);
    assert_near(position(&game, id)[0], 40.0, 1e-9);
    // It lets go within a tick of the centre passing its end.
    assert_eq!(run(&mut game, id, 0.0, 300), [""; 0]);
    assert_near(position(&game, id)[0], 200.5, 0.6);

    let (mut game, id) = start(PLAIN, &level(&[belt, "{rect: [50, 0, 16, 64]}"], &[]));
    assert_eq!(run(&mut game, id, 0.0, 120), ["wall"]);
    assert_eq!(position(&game, id), [44.0, 0.0]);
}

#[test]
fn leaving_a_belt_keeps_its_velocity() {
    let (mut game, id) = start(
        PLAIN,
        &level(&["{rect: [-100, -16, 110.5, 16], belt: 60 px/s}"], &[]),
    );
    assert_eq!(run(&mut game, id, 0.0, 40), ["fall"]);
    assert_near(position(&game, id)[0], 40.0, 1e-6);
}

#[test]
fn a_saw_never_catches_a_runner_who_is_as_fast() {
    let saw = "{kind: hazard, rect: [-22.5, 0, 16, 16], path: [[0, 0], [1000, 0]], speed: 120}";
    let (mut game, id) = start(PLAIN, &level(&[FLOOR], &[saw]));
    assert_eq!(run(&mut game, id, 1.0, 200), [""; 0]);
    assert_eq!(run(&mut game, id, 0.0, 1), ["die"]);
}

#[test]
fn no_seam_between_things_stops_a_runner() {
    let stage = "legend:\n  I: {kind: solid, name: ice}\n  c: {kind: solid, switch: on, separate: true}\n  \
                 o: {kind: one_way, name: shelf}\nmap: |\n  .P...................\n  ###IIccIc==oocc######\n";
    for assists in [
        "",
        "assists: {ledge_push: 60, step_height: 4}",
        "momentum: {}",
    ] {
        let (mut game, id) = start(&format!("{PLAIN}{assists}"), stage);
        assert_eq!(run(&mut game, id, 1.0, 140), [""; 0]);
        assert_near(position(&game, id)[0], 304.0, 1e-6);
        assert_eq!(run(&mut game, id, -1.0, 140), [""; 0]);
    }
}

#[test]
fn touching_cells_of_a_letter_are_one_thing() {
    let map = "map: |\n  k.k.k.\n  kkk..k\n";
    for (separate, count) in [(false, 3), (true, 7)] {
        let legend = format!(
            "legend: {{k: {{name: key, separate: {separate}, color: '#c84', props: {{worth: [2 tiles, a]}}}}}}\n"
        );
        let game = Game::open(files(PLAIN, &format!("{legend}{map}")), "stage.yaml", 60).unwrap();
        let ids: std::collections::BTreeSet<u32> = game.things().map(|thing| thing.id()).collect();
        assert_eq!(ids.len(), count);
        let corner = game
            .things_in(Rect::new(1.0, 1.0, 1.0, 1.0))
            .next()
            .unwrap();
        assert_eq!(
            (corner.kind(), corner.color()),
            (ThingKind::Trigger, Some([0xcc, 0x88, 0x44, 0xff]))
        );
        assert_eq!(
            corner.prop("worth"),
            Some(&Prop::List(vec![
                Prop::Number(32.0),
                Prop::Text("a".into())
            ]))
        );
    }
}

#[test]
fn switches_and_lifts_are_saved_restored_and_carried_over_a_reload() {
    let lift = "{name: lift, rect: [-300, 40, 40, 8], driven: true}";
    let (mut game, id) = start(PLAIN, &level(&[FLOOR, DOOR, lift], &[]));
    let lift_offset = |game: &Game| {
        game.things()
            .find(|thing| thing.is_driven())
            .unwrap()
            .offset()
    };
    let before = game.snapshot();
    game.switch("door", false).unwrap();
    game.drive("lift", [0.0, 9.0]).unwrap();
    let saved = game.save();
    run(&mut game, id, 1.0, 90);
    let hash = game.actor(id).unwrap().state().hash();

    game.restore(&before).unwrap();
    assert_eq!((is_on(&game, "door"), lift_offset(&game)), (true, [0.0; 2]));
    game.load(&saved).unwrap();
    run(&mut game, id, 1.0, 90);
    assert_eq!(game.actor(id).unwrap().state().hash(), hash);

    let gate = "{name: gate, rect: [-100, 0, 16, 200], switch: on}";
    game.set_project(files(PLAIN, &level(&[gate, lift, FLOOR, DOOR], &[])))
        .unwrap();
    assert_eq!(
        game.actor(id).unwrap().state().switched(game.level()),
        ["door"]
    );
    assert_eq!(lift_offset(&game), [0.0, 9.0]);
    game.restart().unwrap();
    assert!(is_on(&game, "door"));
}

#[test]
fn a_game_is_told_what_it_cannot_switch_or_drive() {
    let (mut game, _) = start(
        PLAIN,
        &level(&[FLOOR, DOOR, "{name: rock, rect: [300, 0, 8, 8]}"], &[]),
    );
    assert_mentions(
        &game.switch("dor", false).unwrap_err().to_string(),
        &["`door`"],
    );
    assert_mentions(
        &game.switch("rock", false).unwrap_err().to_string(),
        &["`switch`"],
    );
    assert_mentions(
        &game.drive("door", [0.0; 2]).unwrap_err().to_string(),
        &["driven"],
    );
    assert!(game.drive("door", [f64::NAN, 0.0]).is_err());
}

#[test]
fn a_mistake_in_a_thing_gets_its_line_and_cause() {
    for (text, line, word) in [
        (
            "shapes:\n  - rect: [0, 0, 8, 8]\n    color: #c84\n",
            3,
            "quotes",
        ),
        (
            "shapes:\n  - rect: [0, 0, 8, 8]\n    color: '#c8'\n",
            3,
            "color",
        ),
        (
            "shapes:\n  - rect: [0, 0, 8, 8]\n    props:\n      top: 3\n",
            4,
            "top",
        ),
        (
            "shapes:\n  - rect: [0, 0, 8, 8]\n    props:\n      a: 3 parsecs\n",
            4,
            "unit",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], driven: true}\n",
            2,
            "name",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], switch: maybe}\n",
            2,
            "maybe",
        ),
        (
            "zones:\n  - {name: a, rect: [0, 0, 8, 8], belt: 3}\n",
            2,
            "belt",
        ),
        ("legend:\n  k: {name: a}\n  P: {name: b}\n", 3, "already"),
        ("legend:\n  key: {name: a}\n", 2, "single"),
        (
            "shapes:\n  - rect: [0, 0, 8, 8]\n    grip: 10%\n",
            3,
            "props: {grip",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], swich: on}\n",
            2,
            "did you mean `switch`",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], switch: 1}\n",
            2,
            "`on` or `off`",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], kind: hazard}\n",
            2,
            "under `zones`",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], kind: one_way}\n",
            2,
            "one_way: true",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], separate: true}\n",
            2,
            "`legend`",
        ),
        (
            "shapes:\n  - {rect: [0, 0, 8, 8], props: {a: {b: 1}}}\n",
            2,
            "nested",
        ),
        (
            "zones:\n  - {rect: [0, 0, 8, 8], kind: solid}\n",
            2,
            "under `shapes`",
        ),
        ("legend:\n  k: {one_way: true}\n", 2, "kind: one_way"),
        (
            "legend:\n  k: {name: a, rect: [0, 0, 8, 8]}\n",
            2,
            "its cells",
        ),
        ("legend:\n  k: {switch: on}\n", 2, "name"),
        ("spawn: [0, 0]\nscripts:\n  - hovr\n", 3, "hover"),
    ] {
        let error = files(PLAIN, text).level("stage.yaml").unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert_mentions(&error.to_string(), &[word]);
    }
}

#[test]
fn a_levels_scripts_run_after_the_characters_whose_own_entry_stands() {
    let stage = level(&[FLOOR], &[]) + "scripts: [{drift.lua: {speed: 60}}]";
    let drift = "return { params = { speed = 0 }, on_tick = function(c, s, p) c.vx = p.speed end }";
    for (own, wanted) in [("", 60.0), ("scripts: [{drift.lua: {speed: 30}}]", 30.0)] {
        let project = files(&format!("{PLAIN}{own}"), &stage).with_file("drift.lua", drift);
        let mut game = Game::open(project, "stage.yaml", 60).unwrap();
        let id = game.add("actor.yaml").unwrap();
        run(&mut game, id, 0.0, 60);
        assert_near(position(&game, id)[0], wanted, 1e-9);
    }
}

#[test]
fn a_things_own_key_inside_its_props_gets_a_warning() {
    for (props, count) in [
        ("switch: on", 1),
        ("belt: 60 px/s", 1),
        ("switch: lever", 0),
    ] {
        let shape = format!("{{rect: [50, 0, 8, 8], props: {{{props}}}}}");
        let (game, _) = start(PLAIN, &level(&[FLOOR, &shape], &[]));
        assert_eq!(game.warnings().count(), count, "{props}");
    }
}

#[test]
fn a_game_that_is_full_of_things_ticks_without_allocating() {
    let script = "return { state = { last = false, mode = 'shut' },
      on_tick = function(c, s) if c:nearest('hazard') and s.last and s.last.on then s.mode = 'shut' end end,
      on_touch = function(c, s, p, thing)
        s.last = thing
        if thing.opens and c:switch(thing, false, 0, 0.5) then
          c:switch(thing.opens, false, 0.1, 1)
          s.mode = 'open'
          c:emit('opened')
        end
      end }";
    let stage = level(
        &[
            "{rect: [-2000, -16, 4000, 16], belt: 10, name: floor}",
            DOOR,
            "{name: gate, rect: [-300, 0, 16, 200], switch: on}",
            "{name: lift, rect: [0, 100, 32, 8], driven: true}",
        ],
        &[
            "{name: key, rect: [20, 0, 8, 8], switch: on, props: {opens: door}}",
            "{name: saw, kind: hazard, rect: [120, 0, 8, 8], path: [[0, 0], [20, 0]], speed: 30}",
        ],
    );
    let project =
        files(&format!("{PLAIN}scripts: [keys.lua]"), &stage).with_file("keys.lua", script);
    let mut game = Game::open(project, "stage.yaml", 60).unwrap();
    let actors = [(); 2].map(|()| game.add("actor.yaml").unwrap());
    let play = |game: &mut Game| {
        let mut seen = [false; 2];
        let mut allocations = 0;
        for tick in 0..600 {
            for id in actors {
                game.hold(id, Input::default().stick(1.0, 0.0)).unwrap();
            }
            game.switch("gate", tick % 20 < 10).unwrap();
            game.drive("lift", [f64::from(tick % 50), 0.0]).unwrap();
            allocations += allocations_in(|| game.tick().unwrap());
            let actor = game.actor(actors[0]).unwrap();
            seen[0] |= actor.events().contains("opened");
            seen[1] |= actor.events().contains("die");
        }
        assert_eq!(seen, [true; 2]);
        allocations
    };
    play(&mut game);
    assert_eq!(play(&mut game), 0);
}

#[test]
fn check_warns_of_a_prop_that_is_one_slip_from_what_it_meant() {
    for (props, wanted) in [
        ("{hieght: 40}", Some(["`hieght`", "`height`"])),
        ("{Opens: door}", Some(["`Opens`", "`opens`"])),
        ("{opens: dor}", Some(["`dor`", "`door`"])),
        ("{opens: [door, Door]}", Some(["`Door`", "`door`"])),
        ("{opens: door, height: 40, emits: keys}", None),
        ("{opens: [door, doors]}", Some(["`doors`", "`door`"])),
        ("{label: dor, weight2: 3, rsing: 1}", None),
    ] {
        let key = format!("\n  {{name: key, rect: [40, 0, 8, 8], switch: on, props: {props}}}");
        let folder = Folder::with(
            &format!("{PLAIN}scripts: [pickup, spring]"),
            &level(&[FLOOR, DOOR], &[&key]),
        );
        let (_, warnings) = folder.run("check stage.yaml -c actor.yaml", 0);
        match wanted {
            Some([typed, meant]) => assert_mentions(&warnings, &["stage.yaml:4", typed, meant]),
            None => assert_eq!(warnings, "", "{props}"),
        }
    }
}

#[test]
fn a_game_switches_just_the_thing_underfoot() {
    let planks = [
        "{name: plank, rect: [-20, -8, 40, 8], switch: on}",
        "{name: plank, rect: [-20, -40, 40, 8], switch: on}",
    ];
    let (mut game, id) = start(PLAIN, &level(&planks, &[]));
    let ids: Vec<u32> = game.things().map(|thing| thing.id()).collect();
    assert_eq!(game.actor(id).unwrap().ground(), Some(ids[0]));
    game.switch_thing(ids[0], false).unwrap();
    run(&mut game, id, 0.0, 1);
    assert_eq!(game.actor(id).unwrap().ground(), None);
    run(&mut game, id, 0.0, 60);
    assert_eq!(game.actor(id).unwrap().ground(), Some(ids[1]));
    let error = game.switch_thing(99, false).unwrap_err();
    assert_mentions(error.message(), &["99", "`switch`"]);
}
