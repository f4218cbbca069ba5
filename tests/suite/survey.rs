//! `survey`, the planner among a level's things, and questions that are answered a little at a
//! time. Every tape is played back.

use crate::support::{FILES, Folder, PLAIN, assert_mentions, ticks_with};

use pronk::{Activity, ActorId, Destination, Game, Project, Question, RouteStatus, SurveyStatus};
use serde_json::{Value, json};

/// The plain character jumps 3 tiles, and this pit is 5 deep.
const PIT: &str = "map: |
  #P.......G#
  ####..#####
  ####..#####
  ####..#####
  ####..#####
  ####..#####
  ###########
";

const KEY_AND_DOOR: &str = "legend:
  k: {name: key, switch: on, props: {opens: door}}
  o: {name: coin, switch: on, props: {emits: coin}}
  D: {kind: solid, name: door, switch: on}
  c: {kind: solid, name: crumble, switch: on, separate: true}
  b: {kind: solid, name: bridge, switch: on}
";

fn played(folder: &Folder, tape: &Value) -> Vec<Value> {
    folder.json(
        &format!("sim {FILES} --input '{}'", tape.as_str().unwrap()),
        0,
    )
}

/// Returns the answer, once its tape is seen to get to the goal with as many deaths as it says.
#[track_caller]
fn route(folder: &Folder, flags: &str) -> Value {
    let answer = folder
        .json(&format!("reach {FILES} --json {flags}"), 0)
        .remove(0);
    let rows = played(folder, &answer["tape"]);
    assert_eq!(
        ticks_with(&rows, "goal"),
        [answer["ticks"].as_u64().unwrap()]
    );
    assert_eq!(answer["deaths"], ticks_with(&rows, "die").len());
    answer
}

#[track_caller]
fn survey(folder: &Folder, flags: &str, status: i32) -> Value {
    folder
        .json(&format!("survey {FILES} --json {flags}"), status)
        .remove(0)
}

/// The last row of each trap's tape.
fn trap_ends(folder: &Folder) -> Vec<Value> {
    let answer = survey(folder, "", 1);
    assert_eq!(answer["status"], "traps");
    let mut ends = Vec::new();
    for trap in answer["traps"].as_array().unwrap() {
        let end = played(folder, &trap["tape"]).pop().unwrap();
        assert_eq!([&end["x"], &end["y"]], [&trap["x"], &trap["y"]]);
        ends.push(end);
    }
    ends
}

fn game(level: &str) -> (Game, ActorId) {
    let project = Project::embedded()
        .with_file("configs/characters/plain.yaml", PLAIN)
        .with_file("configs/levels/test.yaml", level);
    let mut game = Game::open(project, "test", 60).unwrap();
    let player = game.add("plain").unwrap();
    (game, player)
}

#[test]
fn coins_and_crumbling_blocks_do_not_multiply_the_way_to_a_key() {
    let map = "map: |
  ##########################################
  #...D....................................#
  #...D....o.o.o.o.o.o.o.o.o.o.o.o.o.o.o...#
  #...D....................................#
  #G..D.P..o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.k.#
  #########cccccccc..ccccccccc..cccccccc####
  #########^^^^^^^^^^^^^^^^^^^^^^^^^^^^^####
scripts: [pickup, crumble]
";
    let answer = route(
        &Folder::with(PLAIN, &format!("{map}{KEY_AND_DOOR}")),
        "--budget 300000",
    );
    assert_eq!(answer["deaths"], 0);
}

/// A level whose door opens once every coin is counted, in `state` or in `keep`.
fn toll(map: &str, table: &str) -> Folder {
    let level = format!("{map}scripts: [toll.lua]\n{KEY_AND_DOOR}");
    let folder = Folder::with(PLAIN, &level);
    let coins = map.matches('o').count();
    folder.write(
        "toll.lua",
        format!(
            r#"return {{ {table} = {{ coins = 0 }}, on_touch = function(c, s, p, thing)
                 if thing.name ~= "coin" then return end
                 c:switch(thing, false)
                 s.coins = s.coins + 1
                 if s.coins == {coins} then c:switch("door", false) end
               end }}"#
        ),
    );
    folder
}

#[test]
fn it_collects_every_coin_for_a_door_that_counts_them() {
    let map = "map: |
  ######################
  #...D................#
  #...D....o...o...o...#
  #...D................#
  #G..D.P..o...o...o.o.#
  ######################
";
    let folder = toll(map, "state");
    route(&folder, "--budget 300000");
    assert_eq!(survey(&folder, "", 0)["status"], "sound");
}

#[test]
fn the_coins_above_a_drop_come_first_and_dropping_without_them_is_a_trap() {
    for (upper, lower) in [
        ("o..........P...o.", "....o.."),
        ("o.o.o......P.o.o.", "o.o.o.o"),
    ] {
        let map = format!(
            "map: |
  ################################
  #{upper}..############
  ##################..############
  ##################..############
  ##################..############
  ##################..{lower}.D.G#
  ################################
"
        );
        let folder = toll(&map, "state");
        route(&folder, "");
        for end in trap_ends(&folder) {
            assert_eq!(end["y"], 16.0, "{upper}");
        }
    }
}

#[test]
fn a_count_that_dying_resets_is_a_trap_as_its_coins_stay_gone() {
    let map = "map: |
  ####################
  #...............D..#
  #...............D..#
  #.P.o.o.o.o.....D.G#
  ############^^######
";
    assert_eq!(trap_ends(&toll(map, "state")).len(), 1);
    assert_eq!(survey(&toll(map, "keep"), "", 0)["status"], "sound");
}

#[test]
fn spending_the_toll_in_a_shop_is_a_trap() {
    let shop = r#"return { keep = { coins = 0 }, on_touch = function(c, s, p, thing)
        local price = ({ coin = -1, key = 2, door = 5 })[thing.name]
        if price and s.coins >= price and c:switch(thing, false) then s.coins = s.coins - price end
      end }"#;
    for (last, status) in [('.', "traps"), ('o', "sound")] {
        let map = format!(
            "map: |
  ##############################
  #.k......................D...#
  #........................D...#
  #........................D...#
  #....P.o.o.o.o.o.o.{last}.....D..G#
  ##############################
scripts: [shop.lua]
"
        );
        let folder = Folder::with(PLAIN, &format!("{map}{KEY_AND_DOOR}"));
        folder.write("shop.lua", shop);
        let answer = survey(&folder, "", (status == "traps").into());
        assert_eq!(answer["status"], status);
    }
}

#[test]
fn a_hall_of_more_keys_than_it_can_mix_has_no_trap() {
    let mut level = "map: |
  ##########################################
  #....1..2..3..4..5..6..A..B..C..D..E..F..#
  #......................A..B..C..D..E..F..#
  #......................A..B..C..D..E..F..#
  #.P....................A..B..C..D..E..F.G#
  ##########################################
scripts: [pickup]
legend:
"
    .to_owned();
    for (key, door) in ('1'..='6').zip('A'..) {
        level += &format!(
            "  '{key}': {{name: key{key}, switch: on, props: {{opens: door{key}}}}}
  {door}: {{kind: solid, name: door{key}, switch: on}}\n"
        );
    }
    let folder = Folder::with(PLAIN, &level);
    assert_eq!(survey(&folder, "", 0)["status"], "sound");
}

#[test]
fn it_stands_until_a_slow_floor_gives_way() {
    let map = "map: |
  #..P.....#
  ###cc#####
  ###cc#####
  ###cc#####
  #........#
  #.......G#
  ##########
scripts: [{crumble: {delay: 1.5 s}}]
";
    let answer = route(&Folder::with(PLAIN, &format!("{map}{KEY_AND_DOOR}")), "");
    assert!(answer["ticks"].as_u64().unwrap() > 3 * 90);
}

#[test]
fn it_dies_only_where_there_is_no_other_way_back() {
    let map = "map: |
  #############
  #GD.P.......#
  #######...###
  #######...###
  #######...###
  #######...###
  #######k.^###
  #############
scripts: [pickup]
";
    let folder = Folder::with(PLAIN, &format!("{map}{KEY_AND_DOOR}"));
    assert_eq!(route(&folder, "")["deaths"], 1);
    let climber = format!("{PLAIN}scripts: [wall_jump]\n");
    assert_eq!(
        route(&Folder::with(&climber, &format!("{map}{KEY_AND_DOOR}")), "")["deaths"],
        0
    );
}

#[test]
fn a_character_that_flips_has_ceilings_to_walk_on() {
    let level = "map: |
  ##################
  #................#
  #................#
  #P.^^^^^^^^^^^^.G#
  ##################
";
    let folder = Folder::with(&format!("{PLAIN}scripts: [flip]\n"), level);
    route(&folder, "");
    let answer = survey(&folder, "", 0);
    let is_the_ceiling = |stretch: &Value| {
        stretch["ceiling"] == true && stretch["from"][1] == 64.0 && stretch["reached"] == true
    };
    assert!(
        answer["surfaces"]
            .as_array()
            .unwrap()
            .iter()
            .any(is_the_ceiling),
        "{answer}"
    );
}

#[test]
fn it_waits_for_a_saw_and_crosses_a_bridge_that_a_lever_lends() {
    let level = "spawn: [0, 0]
shapes:
  - {rect: [-60, -16, 160, 16]}
  - {rect: [-60, 20, 400, 16]}
  - {name: bridge, rect: [100, -16, 160, 16], switch: off}
  - {rect: [260, -16, 60, 16]}
zones:
  - {name: lever, rect: [-50, 0, 8, 8]}
  - {name: saw, kind: hazard, rect: [40, 0, 16, 16], path: [[0, 0], [0, 60]], speed: 30}
  - {kind: goal, rect: [300, 0, 8, 8]}
scripts: [lever.lua]
";
    let folder = Folder::with(PLAIN, level);
    folder.write("lever.lua", r#"return { on_enter = function(c, s, p, zone) if zone == "lever" then c:switch("bridge", true, 0, 3) end end }"#);
    assert_eq!(route(&folder, "")["deaths"], 0);
}

#[test]
fn it_waits_for_a_slow_lift_even_beside_a_fast_saw() {
    // The ledge is three jumps high, and the lift starts at the top.
    let level = |speed: u32, saw: &str| {
        format!(
            "spawn: [0, 0]
shapes:
  - {{rect: [-40, -16, 160, 16]}}
  - {{rect: [120, -16, 60, 160]}}
  - {{rect: [88, 136, 32, 8], one_way: true, path: [[0, 0], [0, -136]], speed: {speed}}}
zones: [{{kind: goal, rect: [160, 144, 8, 8]}}, {saw}]
"
        )
    };
    let saw = "{kind: hazard, rect: [-40, 100, 8, 8], path: [[0, 0], [30, 0]], speed: 120}";
    for (speed, saw) in [(2, ""), (5, ""), (5, saw), (12, saw)] {
        let folder = Folder::with(PLAIN, &level(speed, saw));
        assert_eq!(route(&folder, "")["deaths"], 0, "{speed} px/s {saw}");
    }
}

#[test]
fn it_spares_a_crumbling_bridge_for_the_way_back() {
    // The plain jump clears under 7 tiles, so each crossing needs a block of its own.
    for blocks in [10, 12] {
        let [air, bridge] = [".", "c"].map(|letter| letter.repeat(blocks));
        let level = format!(
            "map: |
  #..D...{air}....#
  #..D...{air}....#
  #..D...{air}....#
  #..D...{air}....#
  #G.D.P.{air}..k.#
  #######{bridge}#####
{KEY_AND_DOOR}scripts: [pickup, {{crumble: {{delay: 0.3 s}}}}]"
        );
        let level = level.replace("separate: true", "separate: true, props: {returns: none}");
        let folder = Folder::with(PLAIN, &level);
        assert_eq!(route(&folder, "")["deaths"], 0, "{blocks} blocks");
    }
}

#[test]
fn a_pit_is_a_trap_unless_it_kills() {
    let ends = trap_ends(&Folder::with(PLAIN, PIT));
    assert_eq!(ends.len(), 1);
    assert_eq!(ends[0]["y"], 16.0);
    let spiked = PIT.replace("  ###########", "  ####^^#####");
    assert_eq!(
        survey(&Folder::with(PLAIN, &spiked), "", 0)["traps"],
        json!([])
    );
}

#[test]
fn a_traps_ground_ends_at_its_gate() {
    let level = "spawn: [0, 0]
shapes:
  - {rect: [-100, -16, 300, 16]}
  - {name: gate, rect: [30, 0, 4, 200], switch: on}
  - {rect: [-100, 0, 4, 200]}
  - {rect: [196, 0, 4, 200]}
zones: [{kind: goal, rect: [-90, 0, 8, 8]}, {name: pad, rect: [-40, 0, 8, 8]}]
scripts: [across]
";
    let across = "return { on_enter = function(c, s, p, zone) if zone == 'pad' then c:place(99, 0) end end }";
    let project = Project::embedded()
        .with_file("plain.yaml", PLAIN)
        .with_file("scripts/across.lua", across)
        .with_file("stage.yaml", level);
    let mut game = Game::open(project, "stage.yaml", 60).unwrap();
    let player = game.add("plain.yaml").unwrap();
    let survey = game.survey(player, &Question::default()).unwrap();
    let points = survey.traps[0].ground.iter().flat_map(|it| &it.points);
    // The body is 12 px wide.
    let left = points.map(|[x, _]| *x).fold(f64::INFINITY, f64::min);
    assert!((left - 40.0).abs() < 1e-9, "{left}");
}

#[test]
fn a_trap_needs_nowhere_to_stand() {
    // The pit is from x = 64 to 96, and its rim is at y = 96.
    let with_floor = |cells: &str| {
        PIT.replace(
            "####..#####\n  ###########",
            &format!("####{cells}#####\n  ###########"),
        )
    };
    let springs =
        with_floor("ss") + "legend: {s: {name: spring}}\nscripts: [{spring: {height: 2 tiles}}]";
    let checkpoint_over_spikes = with_floor("^^")
        + "zones: [{name: checkpoint, rect: [64, 48, 32, 8]}]\nscripts: [checkpoint]";
    let wedge = format!("{PIT}shapes: [{{polygon: [[64, 16], [80, 16], [64, 96]]}}, {{polygon: [[80, 16], [96, 16], [96, 96]]}}]")
        .replace("[64, 96]", "[64, 128]").replace("[96, 96]", "[96, 128]");
    for level in [springs, checkpoint_over_spikes, wedge] {
        let ends = trap_ends(&Folder::with(PLAIN, &level));
        assert_eq!(ends.len(), 1, "{level}");
        assert!(
            (64.0..96.0).contains(&ends[0]["x"].as_f64().unwrap()),
            "{level}"
        );
        assert!(ends[0]["y"].as_f64().unwrap() < 96.0, "{level}");
    }
}

#[test]
fn a_key_that_is_spent_on_the_wrong_door_is_a_trap() {
    let level = "map: |
  ##################
  #..A........B....#
  #..Aa.P.k..bB..G.#
  ##################
scripts: [locks.lua]
legend:
  k: {name: key, switch: on}
  a: {name: lock, switch: on, props: {door: left}}
  b: {name: lock, switch: on, props: {door: right}}
  A: {kind: solid, name: left, switch: on}
  B: {kind: solid, name: right, switch: on}
";
    let folder = Folder::with(PLAIN, level);
    folder.write(
        "locks.lua",
        r#"return { state = { keys = 0 }, on_touch = function(c, s, p, thing)
             if thing.name == "key" then
               s.keys = s.keys + 1
               c:switch(thing, false)
             elseif thing.name == "lock" and s.keys > 0 then
               s.keys = s.keys - 1
               c:switch(thing, false)
               c:switch(thing.door, false)
             end
           end }"#,
    );
    let ends = trap_ends(&folder);
    assert_eq!(ends.len(), 1);
    assert_eq!(ends[0]["switched"], json!(["key", "left", "lock"]));

    // With a second key behind that door, nothing is lost.
    folder.write("stage.yaml", level.replace("#..Aa", "#k.Aa"));
    assert_eq!(survey(&folder, "", 0)["status"], "sound");
}

#[test]
fn it_waits_for_a_crumbled_bridge_to_come_back() {
    // The ceiling is too low to jump any of it, and the pit doesn't kill.
    let map = "map: |
  ####################
  #G.D.P............k#
  ######ccccccccccc###
  ######...........###
  ######...........###
  ######...........###
  ######...........###
  ######...........###
  ####################
scripts: [pickup, {crumble: {returns: 10 s}}]
";
    let answer = route(&Folder::with(PLAIN, &format!("{map}{KEY_AND_DOOR}")), "");
    assert!(answer["ticks"].as_u64().unwrap() > 600);
}

#[test]
fn it_holds_a_button_for_as_long_as_a_script_charges() {
    let folder = Folder::with(&format!("{PLAIN}\nscripts: [coil.lua]\n"), PIT);
    folder.write(
        "coil.lua",
        "return { state = { ticks = 0 }, on_ground_tick = function(c, s)
           if c.grab_held then s.ticks = s.ticks + 1 return end
           if s.ticks >= 90 then c.vy = 480 end
           s.ticks = 0
         end }",
    );
    assert_eq!(survey(&folder, "", 0)["status"], "sound");
}

#[test]
fn a_bridge_that_goes_for_good_traps_whoever_crosses_it() {
    // The gap is 9 tiles, and the plain jump clears under 7.
    // Dying doesn't help, as nothing here kills.
    let level = "spawn: [0, 0]
shapes:
  - {rect: [-60, -16, 100, 16]}
  - {name: bridge, rect: [40, -16, 144, 16], switch: on}
  - {rect: [184, -16, 40, 16]}
  - {rect: [-76, -16, 16, 200]}
  - {rect: [224, -16, 16, 200]}
zones: [{kind: goal, rect: [-50, 0, 8, 8]}, {name: checkpoint, rect: [200, 0, 8, 100]}]
scripts: [once.lua, checkpoint]
";
    let folder = Folder::with(PLAIN, level);
    folder.write("once.lua", r#"return { on_touch = function(c, s, p, thing) if thing.name == "bridge" then c:switch(thing, false, 1.5) end end }"#);
    let ends = trap_ends(&folder);
    assert_eq!(ends.len(), 1);
    assert!(ends[0]["x"].as_f64().unwrap() > 100.0);
    // Without the checkpoint, falling leads back to the start.
    assert_eq!(
        survey(&folder, "--without checkpoint", 0)["status"],
        "sound"
    );
}

#[test]
fn a_pit_beyond_the_goal_is_reached_and_is_no_trap() {
    let level = PIT.replace("  #P.......G#", "  ###########\n  #PG.......#");
    let answer = survey(&Folder::with(PLAIN, &level), "--out map.png", 0);
    let is_the_pit = |stretch: &Value| stretch["from"][1] == 16.0 && stretch["reached"] == true;
    assert!(
        answer["surfaces"]
            .as_array()
            .unwrap()
            .iter()
            .any(is_the_pit),
        "{answer}"
    );
}

#[test]
fn gates_name_the_scripts_that_a_level_needs() {
    let character = format!("{PLAIN}scripts: [{{double_jump: {{height: 48}}}}, glide]\n");
    let level = "spawn: [0, 0]\nshapes: [{rect: [-40, -16, 80, 16]}, {rect: [40, 0, 30, 80]}]\nzones: [{kind: goal, rect: [50, 80, 8, 8]}]\nscripts: [pickup]\n";
    let folder = Folder::with(&character, level);
    let answer = survey(&folder, "--gates", 0);
    assert_eq!(
        [&answer["needs"], &answer["spare"]],
        [&json!(["double_jump"]), &json!(["glide"])]
    );
    assert_mentions(
        &folder.run(&format!("reach {FILES} --without glid"), 2).1,
        &["glide"],
    );
    assert_mentions(
        &folder.run(&format!("reach {FILES} --avoid gaol"), 2).1,
        &["goal"],
    );
}

#[test]
fn a_dash_has_a_window_too() {
    let dasher = "run: {speed: 128}\njump: {height: 48, duration: 0.38}\nscripts: [dash]\n";
    let tunnel = "spawn: [0, 0]
shapes: [{rect: [-40, -16, 100, 16]}, {rect: [118, -16, 86, 16]}, {rect: [-40, 17, 240, 16]}]
zones: [{kind: hazard, rect: [60, -16, 58, 15.9]}, {kind: goal, rect: [170, 0, 16, 16]}]
";
    let folder = Folder::with(dasher, tunnel);
    let answer = route(&folder, "");
    let presses = answer["presses"].as_array().unwrap();
    assert!(presses.iter().any(|press| press["button"] == "action"));

    // The dash covers 48 px of the 46 that need it. One that can't stop at the edge to take its time
    // has a few ticks to spare at most.
    folder.write(
        "onward.lua",
        "return { on_tick = function(c) c.move_x = 1 end }",
    );
    folder.write("actor.yaml", dasher.replace("[dash]", "[onward.lua, dash]"));
    let presses = route(&folder, "")["presses"].take();
    let is_tight =
        |press: &Value| press["button"] == "action" && press["window"].as_u64() < Some(10);
    assert!(
        presses.as_array().unwrap().iter().any(is_tight),
        "{presses}"
    );
    let strict = format!("reach {FILES} --json --min-window 30 --all-presses --budget 200000");
    assert_eq!(folder.json(&strict, 1)[0]["status"], "tight");
}

#[test]
fn scenarios_ask_for_surveys() {
    let folder = Folder::with(PLAIN, PIT);
    let run = |test: &str, status: i32| {
        folder.write(
            "pit.test.yaml",
            format!("tests:\n  - {{name: pit, {test}}}\n"),
        );
        let (out, errors) = folder.run(&format!("test pit.test.yaml {FILES}"), status);
        out + &errors
    };
    run("survey: {traps: 1, reaches: [goal]}", 0);
    assert_mentions(
        &run("survey: {never: [goal]}", 1),
        &["traps to be 0", "never to reach `goal`"],
    );
    assert_mentions(
        &run("survey: {never: [gaol]}", 2),
        &["pit.test.yaml:2", "`goal`"],
    );
    assert_mentions(
        &run("without: [dash], reach: {}", 2),
        &["pit.test.yaml:2", "`dash`"],
    );
    let fall = "spawn: [500, 0], input: '200', expect: {events: {die: 0}}";
    assert_mentions(&run(fall, 1), &["it died on tick", "at 500.0"]);
}

#[test]
fn an_answer_is_the_same_in_slices_and_on_another_thread() {
    let (game, player) = game(PIT);
    let question = Question::default();
    let mut inquiry = game.start_survey(player, &question).unwrap();
    assert_eq!(inquiry.answer().status, SurveyStatus::Budget);
    let sliced = std::thread::spawn(move || {
        let mut slices = 0;
        while !inquiry.work(1000).unwrap() {
            slices += 1;
        }
        assert!(slices > 10);
        inquiry.answer()
    });
    assert_eq!(
        game.survey(player, &question).unwrap(),
        sliced.join().unwrap()
    );
}

#[test]
fn an_earlier_route_is_replayed_and_then_mended() {
    let (before, player) = game(PIT);
    let route = before.find_route(player, &Question::default()).unwrap();
    let again = Question::default().mending(&route);
    let mut inquiry = before.start_route_search(player, &again).unwrap();
    inquiry.work(1).unwrap();
    assert!(inquiry.answer().arrives());
    assert_eq!(
        inquiry.progress().simulated_ticks,
        route.inputs.len() as u64
    );
    assert_eq!(inquiry.finish().unwrap().jumps, route.jumps);

    let (mut after, player) = game(&PIT.replace("#P.......G#", "#P......#G#"));
    let mended = after.find_route(player, &again).unwrap();
    assert_eq!(mended.status, RouteStatus::Found);
    for &input in &mended.inputs {
        after.hold(player, input).unwrap();
        after.tick().unwrap();
    }
    assert!(after.actor(player).unwrap().events().contains("goal"));
}

#[test]
fn the_ai_sees_a_driven_thing_where_the_game_has_put_it() {
    let level = "spawn: [0, 0]
shapes:
  - {rect: [-40, -16, 80, 16]}
  - {name: raft, rect: [100, -216, 60, 16], driven: true}
  - {rect: [220, -16, 80, 16]}
zones: [{kind: goal, rect: [280, 0, 8, 8]}]
";
    let (mut game, player) = game(level);
    assert_eq!(
        game.find_route(player, &Question::default())
            .unwrap()
            .status,
        RouteStatus::Exhausted
    );
    game.drive("raft", [0.0, 200.0]).unwrap();
    game.tick().unwrap();
    assert_eq!(
        game.find_route(player, &Question::default())
            .unwrap()
            .status,
        RouteStatus::Found
    );

    game.send_to(player, Destination::Goal).unwrap();
    for _ in 0..600 {
        game.tick().unwrap();
        assert!(!game.actor(player).unwrap().events().contains("die"));
    }
    assert_eq!(game.actor(player).unwrap().activity(), Activity::Arrived);
}

#[test]
fn an_autopilot_fetches_a_key_and_decides_the_same_after_a_load() {
    let level = format!(
        "map: |\n  ##############\n  #G.D.P.....k.#\n  ##############\nscripts: [pickup]\n{KEY_AND_DOOR}"
    );
    let (mut played, player) = game(&level);
    played.send_to(player, Destination::Goal).unwrap();
    for _ in 0..12 {
        let (mut loaded, _) = game(&level);
        loaded.load(&played.save()).unwrap();
        for _ in 0..25 {
            played.tick().unwrap();
            loaded.tick().unwrap();
        }
        assert_eq!(loaded.save(), played.save());
    }
    assert_eq!(played.actor(player).unwrap().activity(), Activity::Arrived);
}
