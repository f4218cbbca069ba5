//! `Game`, as a host uses it.

use crate::counting::allocations_in;
use crate::support::{
    Dice, FLAT, Folder, PLAIN, assert_mentions, assert_near, project, repository,
};
use pronk::{
    Activity, ActorId, Destination, Error, ErrorKind, Game, Input, LevelBuilder, NewThing, Project,
    Question, Rect, ThingKind,
};

/// Counts its ticks, and fails when action is held.
const FRAGILE: &str = "return { state = {ticks = 0}, on_tick = function(c, s)
  s.ticks = s.ticks + 1
  if c.action_held then c.vyy = 1 end
end }";
const ZONES: &str = "zones:
  - {name: porch, rect: [40, 0, 20, 40]}
  - {name: exit, kind: goal, rect: [100, 0, 20, 40]}
  - {name: lava, kind: hazard, rect: [-120, 0, 20, 40]}
";

fn files(character: &str, level: &str) -> Project {
    project()
        .with_file("configs/characters/actor.yaml", character)
        .with_file("configs/characters/plain.yaml", PLAIN)
        .with_file(
            "configs/characters/fragile.yaml",
            format!("{PLAIN}scripts: [fragile]"),
        )
        .with_file("scripts/fragile.lua", FRAGILE)
        .with_file("configs/levels/stage.yaml", level)
}

fn open(character: &str, level: &str) -> (Game, ActorId) {
    let mut game = Game::open(files(character, level), "stage", 60).unwrap();
    let actor = game.add("actor").unwrap();
    (game, actor)
}

/// The level `chase`, with its own bot and a shy one.
fn chase() -> (Game, ActorId) {
    let mut game = Game::open(project(), "chase", 60).unwrap();
    let player = game.add("acrobat").unwrap();
    assert_eq!(game.add_level_bots().unwrap().len(), 1);
    game.add_bot("shy").unwrap();
    (game, player)
}

fn run(game: &mut Game, ticks: u64) {
    for _ in 0..ticks {
        game.tick().unwrap();
    }
}

fn right() -> Input {
    Input::default().stick(1.0, 0.0)
}

fn position(game: &Game, id: ActorId) -> [f64; 2] {
    game.actor(id).unwrap().state().position()
}

fn events(game: &Game, id: ActorId) -> Vec<&str> {
    let events = game.actor(id).unwrap().events();
    events.iter().map(|event| event.name).collect()
}

/// All that can be seen of the actors.
fn appearance(game: &Game) -> String {
    let mut text = game.tick_count().to_string();
    for actor in game.actors() {
        let motion = (
            actor.state().hash(),
            actor.input(),
            events(game, actor.id()),
        );
        let plans = (actor.activity(), actor.path().collect::<Vec<_>>());
        let zones: Vec<_> = actor.zones_entered().chain(actor.zones_left()).collect();
        let look = (actor.clip(), actor.pose(), actor.ignored_press());
        text += &format!("\n{actor:?} {motion:?} {plans:?} {zones:?} {look:?}");
    }
    text
}

/// Plays at random, and returns how each tick looked.
fn play(game: &mut Game, player: ActorId, seed: u64, ticks: u64) -> Vec<String> {
    let mut dice = Dice(seed);
    let mut frames = vec![appearance(game)];
    for _ in 0..ticks {
        if dice.chance(0.1) {
            game.hold(player, dice.input()).unwrap();
        }
        game.tick().unwrap();
        frames.push(appearance(game));
    }
    frames
}

/// The answer of the first reload that has one.
fn await_reload(game: &mut Game) -> Result<bool, Error> {
    for _ in 0..2000 {
        match game.reload() {
            Ok(false) => std::thread::sleep(std::time::Duration::from_millis(5)),
            answer => return answer,
        }
    }
    panic!("the save was never noticed");
}

#[test]
fn a_game_can_go_to_another_thread() {
    let (mut game, player) = chase();
    game.reload().unwrap();
    let snapshot = game.snapshot();
    let worker = std::thread::spawn(move || {
        game.restore(&snapshot).unwrap();
        play(&mut game, player, 1, 5)
    });
    assert_eq!(worker.join().unwrap(), play(&mut chase().0, player, 1, 5));
}

#[test]
fn a_character_gets_the_trace_of_pronk_sim_whoever_else_is_there() {
    let input = "30 right; 14 right jump; 3 right; 40 right jump; 9 left action; 90 left";
    let rows = Folder::new().json(&format!("sim -c acrobat -l chase --input '{input}'"), 0);
    let left = Input::default().stick(-1.0, 0.0);
    let steps = [
        (30, right()),
        (14, right().jump(true)),
        (3, right()),
        (40, right().jump(true)),
        (9, left.action(true)),
        (90, left),
    ];
    let (mut game, player) = chase();
    for (ticks, input) in steps {
        game.hold(player, input).unwrap();
        for _ in 0..ticks {
            game.tick().unwrap();
            let row = &rows[game.tick_count() as usize];
            let actor = game.actor(player).unwrap();
            assert_eq!(row["hash"], format!("{:016x}", actor.state().hash()));
            assert_eq!(row["anim"], actor.clip());
            assert_eq!(row["events"], serde_json::json!(events(&game, player)));
        }
    }
    assert_eq!(game.tick_count() as usize + 1, rows.len());
}

#[test]
fn a_tick_without_bots_allocates_nothing() {
    let mut game = Game::open(project(), "gym", 60).unwrap();
    let actors = ["acrobat", "hero", "like_sonic"].map(|name| game.add(name).unwrap());
    let mut dice = Dice(3);
    let mut mash = |game: &mut Game| {
        for tick in 0..2000 {
            if tick % 7 == 0 {
                game.hold(dice.pick(&actors), dice.input()).unwrap();
            }
            game.tick().unwrap();
        }
    };
    mash(&mut game);
    game.restore(&game.snapshot()).unwrap();
    assert_eq!(allocations_in(|| mash(&mut game)), 0);
}

#[test]
fn play_repeats_exactly_after_a_restore_and_in_a_fresh_game() {
    let (mut game, player) = chase();
    let mut has_chased = false;
    for (seed, ticks) in [(1, 3), (2, 110), (3, 47)] {
        play(&mut game, player, seed, ticks);
        game.push(player, [0.0, 150.0]).unwrap();
        let snapshot = game.snapshot();
        let bytes = game.save();
        let first = play(&mut game, player, 9, 90);
        has_chased |= first.iter().any(|frame| frame.contains("(Chasing, [["));

        game.restore(&snapshot).unwrap();
        assert_eq!(game.save(), bytes);
        assert_eq!(play(&mut game, player, 9, 90), first);

        let mut fresh = Game::open(project(), "chase", 60).unwrap();
        fresh.load(&bytes).unwrap();
        assert_eq!(play(&mut fresh, player, 9, 90), first);
        assert_eq!(fresh.save(), game.save());
    }
    assert!(has_chased, "no bot ever had a plan to save");
}

#[test]
fn a_restore_undoes_adding_and_removing_and_no_id_is_used_again() {
    let (mut game, first) = open(PLAIN, FLAT);
    let snapshot = game.snapshot();
    let second = game.add("plain").unwrap();
    game.remove(first).unwrap();
    game.restore(&snapshot).unwrap();
    let third = game.add("plain").unwrap();
    assert_eq!(
        game.actors().map(|actor| actor.id()).collect::<Vec<_>>(),
        [first, third]
    );
    assert!(game.actor(second).is_err());
}

#[test]
fn damaged_or_foreign_bytes_change_nothing() {
    let (mut game, player) = open(&format!("{PLAIN}scripts: [double_jump]"), FLAT);
    play(&mut game, player, 4, 30);
    let bytes = game.save();
    run(&mut game, 5);
    let before = game.save();

    let other_rate = Game::open(files(PLAIN, FLAT), "stage", 30).unwrap();
    let mut by_path =
        Game::open(files(PLAIN, FLAT).with_file("own.yaml", PLAIN), "stage", 60).unwrap();
    by_path.add("own.yaml").unwrap();
    let mut refused = vec![
        b"nonsense".to_vec(),
        [&bytes[..], b"!"].concat(),
        chase().0.save(),
        other_rate.save(),
        by_path.save(),
        open(&format!("{PLAIN}scripts: [hover]"), FLAT).0.save(),
    ];
    for index in 0..bytes.len() {
        refused.push(bytes[..index].to_vec());
        let mut flipped = bytes.clone();
        flipped[index] ^= 1 << (index % 8);
        refused.push(flipped);
    }
    for bad in refused {
        assert_eq!(game.load(&bad).unwrap_err().kind(), ErrorKind::Save);
    }
    let error = game.restore(&other_rate.snapshot()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Save);
    assert_eq!(game.save(), before);
}

/// A save ends in SplitMix64's finaliser folded over its bytes, which anyone can work out again.
fn sign(bytes: &mut Vec<u8>) {
    bytes.truncate(bytes.len() - 8);
    let mut digest = 0u64;
    for &byte in bytes.iter() {
        digest = (digest ^ u64::from(byte)).wrapping_add(0x9e37_79b9_7f4a_7c15);
        digest = (digest ^ digest >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        digest = (digest ^ digest >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        digest ^= digest >> 31;
    }
    bytes.extend(digest.to_le_bytes());
}

#[test]
fn a_mangled_save_with_a_good_digest_never_panics() {
    let level = format!("spawn: [0, 0]\nshapes: [{{rect: [-160, -16, 320, 16]}}]\n{ZONES}");
    let (mut game, player) = open(&format!("{PLAIN}scripts: [double_jump]"), &level);
    game.add_bot_at("chaser", [-80.0, 0.0]).unwrap();
    game.send_to(player, Destination::Goal).unwrap();
    run(&mut game, 25);
    game.kill(player).unwrap();
    let bytes = game.save();
    let mut dice = Dice(5);
    let mut accepted = 0;
    for _ in 0..crate::support::effort("PRONK_MUTATIONS", 1500) {
        let mut mangled = bytes.clone();
        let start = dice.below(bytes.len() - 16);
        for byte in &mut mangled[start..start + dice.pick(&[1, 1, 1, 2, 8])] {
            let any = dice.below(256) as u8;
            *byte = dice.pick(&[b'0', b'1', b'9', b'9', b'e', b'-', any]);
        }
        sign(&mut mangled);
        if game.load(&mangled).is_ok() {
            accepted += 1;
            for _ in 0..3 {
                appearance(&game);
                _ = game.tick();
            }
        }
    }
    assert!(accepted > 100, "only {accepted} got past the checks");
}

#[test]
fn a_failing_script_stops_the_whole_tick_unless_it_is_tolerated() {
    let (mut game, walker) = open(PLAIN, FLAT);
    game.add_bot_at("chaser", [200.0, 0.0]).unwrap();
    let fragile = game.add("fragile").unwrap();
    game.hold(walker, right()).unwrap();
    run(&mut game, 10);
    game.hold(fragile, right().action(true)).unwrap();
    let before = game.save();
    let error = game.tick().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Script);
    assert_eq!(
        (error.file(), error.line()),
        (Some("scripts/fragile.lua"), Some(3))
    );
    assert_eq!(game.save(), before);

    game.tolerate_script_errors(true);
    run(&mut game, 10);
    assert_eq!(game.script_errors().collect::<Vec<_>>(), [&error]);
    assert!(position(&game, fragile)[0] > 0.0);
    let counted = |game: &Game| {
        let actor = game.actor(fragile).unwrap();
        actor
            .state()
            .script_value(actor.character(), "fragile", "ticks")
    };

    // It stays off across a reload that leaves it alone, and is back once it has been mended.
    game.set_project(game.project().clone()).unwrap();
    run(&mut game, 1);
    assert_eq!(
        (counted(&game), game.script_errors().len()),
        (Some(10.0), 1)
    );
    let mended = FRAGILE.replace("vyy", "vy");
    game.set_project(
        game.project()
            .clone()
            .with_file("scripts/fragile.lua", mended),
    )
    .unwrap();
    run(&mut game, 1);
    assert_eq!(
        (counted(&game), game.script_errors().len()),
        (Some(11.0), 0)
    );
}

#[test]
fn a_reload_is_all_or_nothing() {
    let folder = Folder::new();
    folder.write("configs/levels/stage.yaml", FLAT);
    folder.write("configs/characters/one.yaml", PLAIN);
    folder.write("configs/characters/two.yaml", PLAIN);
    let project = Project::open(folder.path("."));
    let mut game = Game::open(project.clone(), "stage", 60).unwrap();
    let mut neighbour = Game::open(project, "stage", 60).unwrap();
    let one = game.add("one").unwrap();
    game.add("two").unwrap();
    neighbour.add("one").unwrap();
    game.hold(one, right()).unwrap();
    run(&mut game, 20);
    assert_eq!(game.reload(), Ok(false));
    let before = appearance(&game);
    let height = |game: &Game| game.actor(one).unwrap().character().jump_height();

    folder.write("configs/characters/two.yaml", "jump: {hieght: 1}");
    folder.write(
        "configs/characters/one.yaml",
        "jump: {height: 80, duration: 0.4}",
    );
    let error = await_reload(&mut game).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::File, Some(1)));
    assert_mentions(error.suggestion().unwrap(), &["height"]);
    assert_eq!(game.reload(), Ok(false));
    assert_eq!(appearance(&game), before);
    assert_near(height(&game), 48.0, 1e-6);

    let place = position(&game, one);
    folder.write("configs/characters/two.yaml", PLAIN);
    assert_eq!(await_reload(&mut game), Ok(true));
    assert_near(height(&game), 80.0, 1e-6);
    assert_eq!(position(&game, one), place);

    // Another game on the same project, or a later load of the same file, doesn't use the change
    // up.
    folder.write("configs/characters/child.yaml", "extends: one");
    neighbour.add("child").unwrap();
    assert_eq!(await_reload(&mut neighbour), Ok(true));
    assert_near(height(&neighbour), 80.0, 1e-6);
}

#[test]
fn a_file_that_a_failed_reload_never_got_to_is_still_watched() {
    let folder = Folder::new();
    folder.write("configs/characters/one.yaml", PLAIN);
    folder.write("configs/characters/two.yaml", PLAIN);
    let mut game = Game::open(Project::open(folder.path(".")), "gym", 60).unwrap();
    let one = game.add("one").unwrap();
    game.add("two").unwrap();
    folder.write("configs/characters/one.yaml", "jump: [");
    assert!(await_reload(&mut game).is_err());
    game.remove(one).unwrap();
    folder.write("configs/characters/two.yaml", "extends: hero");
    assert_eq!(await_reload(&mut game), Ok(true));
}

#[test]
fn a_snapshot_from_before_a_reload_is_carried_over() {
    let (mut game, player) = open(&format!("{PLAIN}scripts: [fragile]"), FLAT);
    run(&mut game, 7);
    let snapshot = game.snapshot();
    // The script's value moves to another slot, the floor rises by 4 px, and the level gets a bot.
    let level = "spawn: [0, 4]\nshapes: [{rect: [-99, -16, 198, 20]}]\nbots: [{bot: chaser}]";
    let character = format!("{PLAIN}scripts: [double_jump, fragile]");
    game.set_project(files(&character, level)).unwrap();
    run(&mut game, 7);
    game.restore(&snapshot).unwrap();
    let actor = game.actor(player).unwrap();
    assert_eq!(
        actor
            .state()
            .script_value(actor.character(), "fragile", "ticks"),
        Some(7.0)
    );
    assert_eq!(actor.state().position(), [0.0, 4.0]);
    assert_eq!(
        snapshot.actor(player).unwrap().state().position(),
        [0.0, 0.0]
    );
    assert_eq!((game.tick_count(), game.actors().len()), (7, 1));
}

#[test]
fn a_restore_takes_back_a_change_of_character_or_assists() {
    let (mut game, player) = open(&format!("{PLAIN}assists: {{coyote_time: 6 frames}}"), FLAT);
    run(&mut game, 7);
    let snapshot = game.snapshot();
    let saved = game.save();
    game.set_assists(player, false).unwrap();
    game.restore(&snapshot).unwrap();
    assert_eq!(game.actor(player).unwrap().character().coyote_ticks(), 6);
    game.set_character(player, "fragile").unwrap();
    game.restore(&snapshot).unwrap();
    assert_eq!(game.save(), saved);
}

#[test]
fn a_spawn_without_room_is_refused_at_once() {
    let (mut game, _) = open(
        PLAIN,
        "spawn: [0, 0]\nshapes: [{rect: [-99, -99, 198, 99]}]",
    );
    let error = game.set_spawn([0.0, -50.0]).unwrap_err();
    assert_mentions(error.message(), &["spawn", "solid"]);
    assert_eq!(game.level().spawn(), Some([0.0, 0.0]));
}

#[test]
fn a_packed_game_gives_its_sprite_as_bytes() {
    let shipped = |name: &str| std::fs::read(repository().join("assets").join(name)).unwrap();
    let project = files(&format!("{PLAIN}sprite: {{sheet: own/pronk.json}}"), FLAT)
        .with_bytes("assets/own/pronk.json", shipped("pronk.json"))
        .with_bytes("assets/own/pronk.png", shipped("pronk.png"));
    let mut game = Game::open(project, "stage", 60).unwrap();
    let [own, usual] = ["actor", "plain"].map(|name| game.add(name).unwrap());
    let pixels = |id| game.actor(id).unwrap().sprite().pixels();
    assert!(pixels(own) == pixels(usual));
}

#[test]
fn the_levels_bots_follow_its_file() {
    let level = |bots: &str| files(PLAIN, &format!("{FLAT}bots: [{bots}]"));
    let names = |game: &Game| {
        game.actors()
            .map(|actor| actor.name().to_owned())
            .collect::<Vec<_>>()
    };
    let mut game = Game::open(level("{bot: chaser}"), "stage", 60).unwrap();
    let first = game.add_level_bots().unwrap()[0];
    assert_eq!(game.add_level_bots().unwrap(), []);
    let snapshot = game.snapshot();

    game.set_project(level("{bot: chaser}, {bot: shy, spawn: [50, 0]}"))
        .unwrap();
    let shy = game.actors().last().unwrap().id();
    run(&mut game, 5);
    game.restore(&snapshot).unwrap();
    assert_eq!(names(&game), ["chaser", "shy"]);
    assert_eq!(position(&game, shy), [50.0, 0.0]);

    game.remove(first).unwrap();
    game.set_project(game.project().clone()).unwrap();
    assert_eq!(names(&game), ["shy"]);
    game.set_project(level("")).unwrap();
    assert_eq!(game.actors().len(), 0);
}

#[test]
fn placing_pushing_and_killing_are_reported_with_the_next_tick() {
    let (mut game, player) = open(PLAIN, &format!("{FLAT}{ZONES}"));
    run(&mut game, 1);
    assert_eq!(game.place(player, [300.0, -12.0]), Ok(false));
    assert!(!game.actor(player).unwrap().appeared());
    assert_eq!(game.place(player, [50.0, 0.0]), Ok(true));
    run(&mut game, 1);
    let actor = game.actor(player).unwrap();
    assert_eq!(actor.zones_entered().collect::<Vec<_>>(), ["porch"]);
    assert!(actor.appeared());

    // 240 px/s against 600 px/s^2 rises 48 px in 0.4 s.
    game.push(player, [0.0, 240.0]).unwrap();
    run(&mut game, 24);
    assert_near(position(&game, player)[1], 48.0, 1e-6);
    assert!(!game.actor(player).unwrap().appeared());

    let place = position(&game, player);
    game.kill(player).unwrap();
    assert_eq!(position(&game, player), [0.0, 0.0]);
    run(&mut game, 1);
    assert_eq!(events(&game, player), ["die"]);
    assert_eq!(game.actor(player).unwrap().died_at(), Some(place));
    run(&mut game, 1);
    assert!(events(&game, player).is_empty());
}

#[test]
fn an_actor_tells_of_zones_and_of_an_ignored_press() {
    let (mut game, player) = open(PLAIN, &format!("{FLAT}{ZONES}"));
    game.hold(player, right()).unwrap();
    let mut story = Vec::new();
    for _ in 0..120 {
        game.tick().unwrap();
        let actor = game.actor(player).unwrap();
        story.extend(actor.zones_entered().map(|zone| format!("into {zone}")));
        story.extend(actor.goal().map(|zone| format!("goal {zone}")));
        story.extend(actor.zones_left().map(|zone| format!("out of {zone}")));
    }
    assert_eq!(
        story,
        [
            "into porch",
            "out of porch",
            "into exit",
            "goal exit",
            "out of exit"
        ]
    );

    game.place(player, [0.0, 900.0]).unwrap();
    game.hold(player, Input::default().jump(true)).unwrap();
    let mut ignored = Vec::new();
    for _ in 0..60 {
        game.tick().unwrap();
        ignored.extend(game.actor(player).unwrap().ignored_press());
    }
    assert_eq!(
        ignored.iter().map(|press| press.tick()).collect::<Vec<_>>(),
        [121]
    );
}

#[test]
fn the_ai_finds_a_route_and_plays_a_character() {
    let level = "spawn: [0, 0]\nshapes: [{rect: [-40, -16, 80, 16]}, {rect: [80, -16, 80, 16]}]\n";
    let (mut game, player) = open(PLAIN, &format!("{level}{ZONES}"));
    let start = game.snapshot();
    let route = game.find_route(player, &Question::default()).unwrap();
    for &input in &route.inputs {
        game.hold(player, input).unwrap();
        game.tick().unwrap();
    }
    assert_eq!(game.actor(player).unwrap().goal(), Some("exit"));

    game.restore(&start).unwrap();
    game.send_to(player, Destination::Point([140.0, 30.0]))
        .unwrap();
    run(&mut game, 300);
    let actor = game.actor(player).unwrap();
    assert_eq!(
        (actor.activity(), actor.destination()),
        (Activity::Arrived, None)
    );
    assert_near(actor.state().position()[0], 140.0, 8.0);
    assert!(!game.surface_graph(player).unwrap().links.is_empty());
}

#[test]
fn the_level_the_spawn_and_the_character_can_change_under_an_actor() {
    let floor = |top: f64| {
        let rect = Rect::new(-500.0, top - 16.0, 1000.0, 16.0);
        let builder = LevelBuilder::new(16.0).spawn([0.0, top]);
        builder
            .thing(NewThing::rect(ThingKind::Solid, rect))
            .build()
            .unwrap()
    };
    let mut game = Game::with_level(files(PLAIN, FLAT), floor(0.0), 60).unwrap();
    let player = game
        .add_at("plain", Some([30.0, 0.0]), [0.0, 240.0])
        .unwrap();
    let other = game.add("plain").unwrap();
    run(&mut game, 60);
    game.set_level(floor(5.0)).unwrap();
    assert_eq!(position(&game, player), [30.0, 5.0]);
    assert_eq!(game.things().next().unwrap().bounds().top, 5.0);

    game.set_character(player, "hero").unwrap();
    game.set_assists(player, false).unwrap();
    game.set_spawn([-70.0, 5.0]).unwrap();
    game.set_project(game.project().clone()).unwrap();
    game.restart().unwrap();
    let actor = game.actor(player).unwrap();
    assert_eq!(
        (actor.name(), actor.character().coyote_ticks()),
        ("hero", 0)
    );
    assert_eq!(actor.state().velocity(), [0.0, 240.0]);
    assert_eq!(
        (game.tick_count(), position(&game, other)),
        (0, [-70.0, 5.0])
    );
}

#[test]
fn misuse_is_an_error_that_changes_nothing() {
    let (mut game, player) = open(PLAIN, FLAT);
    let bot = game.add_bot("chaser").unwrap();
    let gone = game.add("plain").unwrap();
    game.remove(gone).unwrap();
    let before = game.save();
    let mut errors = vec![
        game.remove(gone).err(),
        game.hold(gone, right()).err(),
        game.kill(ActorId::from(u64::MAX)).err(),
        game.hold(bot, right()).err(),
        game.set_character(bot, "hero").err(),
        game.send(player, "jump", 1.0).err(),
        game.send_to(player, Destination::Zone("nowhere".into()))
            .err(),
        Game::open(project(), "gym", 0).err(),
    ];
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        errors.extend([
            game.place(player, [bad, 0.0]).err(),
            game.push(player, [0.0, bad]).err(),
            game.set_spawn([0.0, bad]).err(),
            game.add_at("plain", None, [bad, 0.0]).err(),
            game.add_bot_at("chaser", [bad, 0.0]).err(),
        ]);
        assert!(game.things_in(Rect::new(bad, bad, 1.0, 1.0)).count() <= 1);
    }
    for (index, error) in errors.into_iter().enumerate() {
        assert_eq!(
            error.map(|error| error.kind()),
            Some(ErrorKind::Argument),
            "call {index}"
        );
    }
    assert!(game.add_at("plain", Some([0.0, -1e8]), [0.0; 2]).is_err());
    let error = game.set_character(player, "herro").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert_eq!(error.suggestion(), Some("did you mean `hero`?"));
    assert_eq!(game.save(), before);
}

#[test]
fn warnings_are_those_of_the_files_that_are_running() {
    let doubtful = format!("{FLAT}zones: [{{name: goal, rect: [0, 0, 9, 9]}}]");
    let (mut game, _) = open(PLAIN, &doubtful);
    assert_eq!(
        game.warnings().map(Error::line).collect::<Vec<_>>(),
        [Some(4)]
    );
    game.set_project(files(PLAIN, FLAT)).unwrap();
    assert_eq!(game.warnings().count(), 0);
}

#[test]
fn a_bot_chases_the_nearest_player_even_if_that_is_upside_down() {
    let level =
        "spawn: [0, 1000]\nshapes: [{rect: [-400, 984, 800, 16]}, {rect: [-400, 1020, 800, 16]}]";
    let project = files(PLAIN, level)
        .with_file(
            "configs/characters/bat.yaml",
            format!("{PLAIN}scripts: [bat]"),
        )
        .with_file(
            "scripts/bat.lua",
            "return { on_tick = function(c) c.up = -1 end }",
        );
    let mut game = Game::open(project, "stage", 60).unwrap();
    game.add_at("bat", Some([-100.0, 1000.0]), [0.0; 2])
        .unwrap();
    game.add_at("plain", Some([150.0, 1000.0]), [0.0; 2])
        .unwrap();
    run(&mut game, 30);
    let bot = game.add_bot("chaser").unwrap();
    run(&mut game, 90);
    assert!(
        position(&game, bot)[0] < -40.0,
        "{:?}",
        position(&game, bot)
    );
}

#[test]
fn a_script_that_fails_on_an_event_costs_no_other_that_event() {
    let listener =
        "return { state = { heard = 0 }, on_event = function(c, s) s.heard = s.heard + 1 end }";
    let project = files(&format!("{PLAIN}scripts: [early, bad, late]"), FLAT)
        .with_file("scripts/early.lua", listener)
        .with_file("scripts/late.lua", listener)
        .with_file(
            "scripts/bad.lua",
            "return { on_event = function() error('no') end }",
        );
    for tolerated in [false, true] {
        let mut game = Game::open(project.clone(), "stage", 60).unwrap();
        game.tolerate_script_errors(tolerated);
        let player = game.add("actor").unwrap();
        game.send(player, "one", 1.0).unwrap();
        game.send(player, "two", 2.0).unwrap();
        let mut failures = 0;
        while game.tick().is_err() {
            failures += 1;
            game.load(&game.save()).unwrap();
        }
        assert_eq!(failures, if tolerated { 0 } else { 2 });
        let actor = game.actor(player).unwrap();
        let heard = |script| {
            actor
                .state()
                .script_value(actor.character(), script, "heard")
        };
        assert_eq!([heard("early"), heard("late")], [Some(2.0); 2]);
    }
}

#[test]
fn every_switch_can_have_a_timed_change_and_a_snapshot_keeps_them() {
    let level = format!(
        "map: |\n  .P{}\n  {}\nlegend:\n  o: {{name: coin, switch: on, separate: true}}\n",
        "o".repeat(1024),
        "#".repeat(1026)
    );
    let script = "return { on_tick = function(c) c.vx = 960 end,
      on_touch = function(c, s, p, thing) assert(c:switch(thing, false, 0, 20)) end }";
    let project = files(&format!("{PLAIN}scripts: [greed]"), &level);
    let mut game = Game::open(project.with_file("scripts/greed.lua", script), "stage", 60).unwrap();
    let player = game.add("actor").unwrap();
    let off = |game: &Game| game.things().filter(|thing| !thing.is_on()).count();
    // It passes one coin in each tick, and each is back 1,200 ticks later.
    run(&mut game, 1024);
    assert_eq!(off(&game), 1024);
    let (snapshot, save) = (game.snapshot(), game.save());
    game.remove(player).unwrap();
    assert_eq!(off(&game), 0);
    game.restore(&snapshot).unwrap();
    assert_eq!(game.save(), save);
    game.load(&save).unwrap();
    let mut due: Vec<u32> = game
        .things()
        .filter_map(|thing| thing.ticks_until_switch())
        .collect();
    due.sort_unstable();
    assert_eq!(due, Vec::from_iter(1200 - 1023..=1200));
}
