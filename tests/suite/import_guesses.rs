//! What the parts of a map are taken for, and the warnings about that.

use crate::import_levels::settled;
use crate::imports::{PLAYER, csv, tmx};
use crate::support::{Folder, assert_mentions};
use pronk::{Game, Project, Prop, ThingKind};

pub const FLOOR: &str = "0,0,0,0,0,0,1,1,1";
pub const TOP_LEFT: &str = "2,0,0,0,0,0,0,0,0";
/// Within the top left cell, near its bottom right corner.
const SPOT: [f64; 2] = [14.0, -15.0];

/// A floor, with `tile` as all that its tileset says of the second tile.
pub fn map(tile: &str, more: &str) -> String {
    let tileset =
        format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tile}</tileset>"#);
    tmx(&format!("{tileset}{}{more}{PLAYER}", csv("Ground", FLOOR)))
}

pub fn properties(attributes: &[&str]) -> String {
    let listed: Vec<String> = attributes
        .iter()
        .map(|text| format!("<property {text}/>"))
        .collect();
    format!("<properties>{}</properties>", listed.concat())
}

pub fn marked(attributes: &str) -> String {
    format!(r#"<tile id="1">{}</tile>"#, properties(&[attributes]))
}

/// An object that fills the top left cell.
pub fn object(layer: &str, attributes: &str, inside: &str) -> String {
    let y = if attributes.contains("gid") { 16 } else { 0 };
    format!(
        r#"<objectgroup name="{layer}"><object {attributes} x="0" y="{y}" width="16" height="16">{inside}</object></objectgroup>"#
    )
}

pub fn point(layer: &str, name: &str) -> String {
    format!(r#"<objectgroup name="{layer}"><object name="{name}" x="8" y="8"/></objectgroup>"#)
}

pub fn open(map: &str, level: &str) -> Game {
    let project = Project::embedded()
        .with_file("m.tmx", map)
        .with_file("stage.yaml", level);
    Game::open(project, "stage.yaml", 60).unwrap()
}

/// The name or else the kind of what is in the top left cell.
pub fn at_top_left(game: &Game) -> &str {
    let [x, y] = SPOT;
    let mut things = game.things();
    let found = things.find(|thing| {
        let bounds = thing.bounds();
        bounds.left < x && x < bounds.right && y < bounds.top && bounds.bottom > -17.0
    });
    found.map_or("nothing", |thing| {
        thing.name().unwrap_or(thing.kind().name())
    })
}

/// The names that the warning is unsure of.
fn unsure(game: &Game) -> &str {
    let mut messages = game.warnings().map(|warning| warning.message());
    let found = messages.find_map(|message| message.split_once("unsure for "));
    found.map_or("", |(_, names)| names)
}

const AS_IT_IS: &str = "import: {file: m.tmx}";
pub const COLLIDES: &str = r#"name="collides" type="bool" value="true""#;

#[test]
fn a_layers_name_outranks_its_tileset_without_a_warning() {
    for (layer, wanted) in [
        ("Lava", "hazard"),
        ("Background", "nothing"),
        ("Coins", "nothing"),
        ("One-way", "one_way"),
        ("Ladders", "ladder"),
        ("Cave", "solid"),
        ("Don't Touch", "hazard"),
        ("Non-collidable", "nothing"),
        ("Cosmetics", "nothing"),
    ] {
        let game = open(&map(&marked(COLLIDES), &csv(layer, TOP_LEFT)), AS_IT_IS);
        assert_eq!(at_top_left(&game), wanted, "{layer}");
        assert_eq!(unsure(&game), "", "{layer}");
    }
    let far = csv("Walls", TOP_LEFT).replace("<layer", r#"<layer parallaxx="0.5""#);
    assert_eq!(at_top_left(&open(&map("", &far), AS_IT_IS)), "nothing");
}

#[test]
fn usual_names_count_within_compounds() {
    for (name, wanted) in [
        ("LevelEnd", "goal"),
        ("exit_door", "goal"),
        ("finishline", "goal"),
        ("flag", "goal"),
        ("exit sign", "nothing"),
        ("floor_spike", "hazard"),
        ("killzone", "hazard"),
        ("killing_floor", "hazard"),
        ("wall_stone", "solid"),
        ("Checkpoint Flag", "checkpoint"),
        ("JumpPad", "spring"),
        ("bookend", "nothing"),
        ("final", "goal"),
    ] {
        let game = open(
            &map("", &object("Things", &format!(r#"name="{name}""#), "")),
            AS_IT_IS,
        );
        assert_eq!(at_top_left(&game), wanted, "{name}");
    }
}

#[test]
fn a_flag_is_the_goal_only_if_nothing_else_is() {
    let map = map("", &object("Things", r#"name="flag""#, ""));
    let game = open(
        &map,
        &format!("{AS_IT_IS}\nzones: [{{kind: goal, rect: [99, 0, 9, 9]}}]"),
    );
    assert_eq!(at_top_left(&game), "nothing");
}

#[test]
fn a_value_is_a_role_only_if_its_property_is_about_kind() {
    let class = r#"<properties><property name="physics" type="class"><properties><property name="solid" type="bool" value="true"/></properties></property></properties>"#;
    for (inside, wanted) in [
        (properties(&[r#"name="leads_to" value="exit""#]), "nothing"),
        (
            properties(&[r#"name="item_type" value="spring""#]),
            "nothing",
        ),
        (properties(&[r#"name="hazard" value="""#]), "nothing"),
        (properties(&[r#"name="kind" value="exit""#]), "goal"),
        (
            properties(&[r#"name="flags" value="Slippery,Solid""#]),
            "solid",
        ),
        (class.to_owned(), "solid"),
    ] {
        let game = open(
            &map("", &object("Things", r#"name="thing""#, &inside)),
            AS_IT_IS,
        );
        assert_eq!(at_top_left(&game), wanted, "{inside}");
    }
}

#[test]
fn an_object_overrides_its_tile() {
    let tile = marked(r#"name="deadly" type="bool" value="true""#);
    let safe = properties(&[r#"name="deadly" type="bool" value="false""#]);
    for (inside, wanted) in [("", "hazard"), (&safe, "nothing")] {
        let game = open(
            &map(&tile, &object("Things", r#"gid="2""#, inside)),
            AS_IT_IS,
        );
        assert_eq!(at_top_left(&game), wanted);
    }
}

#[test]
fn properties_can_take_back_what_a_layer_says() {
    let top_only = [
        r#"name="collideUp" value="true""#,
        r#"name="collideDown" value="false""#,
    ];
    for (listed, wanted) in [
        (&[r#"name="sensor" value="true""#][..], "nothing"),
        (&[r#"name="solid" value="false""#], "nothing"),
        (&[r#"name="platform" value="false""#], "solid"),
        (&[r#"name="bounce" type="float" value="0.2""#], "solid"),
        (&top_only, "one_way"),
    ] {
        let game = open(
            &map("", &object("Walls", "", &properties(listed))),
            AS_IT_IS,
        );
        assert_eq!(at_top_left(&game), wanted, "{listed:?}");
    }
}

#[test]
fn an_items_spawner_is_not_the_players() {
    let spawner = object("Things", r#"type="spawn" name="mushroom""#, "");
    let game = open(&map("", &spawner), AS_IT_IS);
    assert_eq!(game.level().spawn(), Some([24.0, 0.0]));
}

#[test]
fn a_slope_takes_its_heights_from_its_properties() {
    let heights = properties(&[
        r#"name="LeftTop" type="int" value="4""#,
        r#"name="RightTop" type="int" value="12""#,
    ]);
    let tile = format!(r#"<tile id="1" type="Slope">{heights}</tile>"#);
    let game = open(&map(&tile, &csv("Terrain", TOP_LEFT)), AS_IT_IS);
    let points: Vec<[f64; 2]> = game.things().flat_map(|thing| thing.outline()).collect();
    assert!(
        points.contains(&[0.0, -12.0]) && points.contains(&[16.0, -4.0]),
        "{points:?}"
    );
}

#[test]
fn a_zone_keeps_its_outline_and_its_properties() {
    let listed = properties(&[
        r#"name="power" type="int" value="7""#,
        r#"name="height" value="2 tiles""#,
        r#"name="x" type="int" value="1""#,
        r#"name="partner" type="object" value="3""#,
    ]);
    let pad = object(
        "Things",
        r#"name="Pad""#,
        &format!(r#"{listed}<polygon points="0,0 16,0 0,16"/>"#),
    );
    let game = open(
        &map("", &pad),
        "import: {file: m.tmx, zones: {spring: Pad}}",
    );
    let spring = game
        .things()
        .find(|thing| thing.kind() == ThingKind::Trigger)
        .unwrap();
    assert_eq!(spring.outline().count(), 3);
    let props: Vec<_> = spring.props().collect();
    assert_eq!(
        props,
        [
            ("height", &Prop::Number(32.0)),
            ("power", &Prop::Integer(7))
        ]
    );
}

#[test]
fn the_level_file_outranks_every_guess() {
    let map = map(&marked(COLLIDES), &csv("Lava", TOP_LEFT));
    for (keys, wanted) in [
        ("solid: [Ground, Lava]", "solid"),
        ("solid: [Ground, collides]", "solid"),
        ("solid: [Ground, collides], hazard: Lava", "hazard"),
        ("goal: Lava", "goal"),
        ("hazard: collides, ignore: Lava", "nothing"),
    ] {
        let game = open(&map, &format!("import: {{file: m.tmx, {keys}}}"));
        assert_eq!(at_top_left(&game), wanted, "{keys}");
    }
}

#[test]
fn each_doubt_is_one_warning_that_the_written_level_explains_and_settles() {
    let track = r#"<objectgroup name="Lifts"><object name="ferry" x="0" y="8" width="64" height="2"/></objectgroup>"#;
    let doubts = [
        (
            map(
                r#"<tile id="1" type="stone light"/>"#,
                &csv("Terrain", TOP_LEFT),
            ),
            "only suggests",
        ),
        (
            map(r#"<tile id="1" type="Slope"/>"#, &csv("Terrain", TOP_LEFT)),
            "which way",
        ),
        (map("", &csv("Bridges", TOP_LEFT)), "what it is"),
        (map("", &csv("Middleground", TOP_LEFT)), "what it is"),
        (
            map("", &object("Things", r#"name="Mine""#, "")),
            "what it is",
        ),
        (
            map(
                "",
                &object(
                    "Bounds",
                    "",
                    &properties(&[r#"name="bodyType" value="static""#]),
                ),
            ),
            "Bounds  # 1 object, unsure",
        ),
        (map("", &point("Things", "target")), "may be the goal"),
        (map("", &point("Platform spots", "")), "no size"),
        (
            map(
                &marked(r#"name="spike" value="""#),
                &csv("Terrain", TOP_LEFT),
            ),
            "sounds deadly",
        ),
        (map("", &csv("Platforms", TOP_LEFT)), "may be one-way"),
        (
            map(&marked(COLLIDES), &csv("Foreground", TOP_LEFT)),
            "like scenery",
        ),
        (
            map(
                &marked(r#"name="effect" value="kill""#),
                &csv("Terrain", TOP_LEFT),
            ),
            "sounds deadly",
        ),
        (map("", track), "track"),
        (
            map("", &object("Things", r#"name="Moving platform""#, "")),
            "meant to move",
        ),
        (
            map("", &object("Things", r#"name="lava rock""#, "")),
            "only suggests",
        ),
        (
            map("", &object("Things", r#"name="flag""#, "")),
            "only suggests",
        ),
        (
            map("", &object("Things", r#"name="Door""#, "")),
            "may be the goal",
        ),
        (
            map("", &object("Walls", r#"name="cutscene""#, "")),
            "only its layer",
        ),
        (
            map("", &object("Things", r#"name="exitTrigger""#, "")),
            "only suggests",
        ),
        (
            map("", &object("Collision", "", "")),
            "marks collisions another way",
        ),
        (
            map("", &object("Things", r#"name="Player 2""#, "")),
            "several spawns",
        ),
    ];
    for (map, words) in doubts {
        let game = open(&map, AS_IT_IS);
        let warnings: Vec<_> = game.warnings().collect();
        assert_eq!(warnings.len(), 1, "{words}: {warnings:?}");
        assert_mentions(&warnings[0].to_string(), &["unsure for `", "pronk import"]);
        assert_mentions(&settled(&map), &[words]);
    }
}

#[test]
fn what_is_plainly_no_ground_raises_no_warning() {
    for more in [
        object("Things", r#"name="Chest""#, ""),
        object("Enemies", r#"name="Wobbler""#, ""),
        object("Things", r#"name="Patrol route""#, ""),
        object("Walls", r#"name="Background""#, ""),
        point("Walls", ""),
    ] {
        assert_eq!(
            open(&map("", &more), AS_IT_IS).warnings().next(),
            None,
            "{more}"
        );
    }
    let mine = map("", &object("Things", r#"name="Mine""#, ""));
    let warnings = |keys: &str| {
        open(&mine, &format!("import: {{file: m.tmx, {keys}}}"))
            .warnings()
            .count()
    };
    assert_eq!(warnings("solid: Ground"), 1);
    assert_eq!(warnings("solid: Ground, hazard: []"), 0);
}

#[test]
fn a_tilesets_name_casts_doubt_on_ground_that_only_its_layer_names() {
    for (tileset, layer, wanted) in [
        ("Spikes", "Terrain", "`Spikes`"),
        ("wall decor", "Terrain", "`wall decor`"),
        ("Cave", "Terrain", ""),
        ("wall decor", "Collision", ""),
    ] {
        let set = format!(r#"<tileset firstgid="1" name="{tileset}"/>"#);
        let game = open(
            &tmx(&format!("{set}{}{PLAYER}", csv(layer, FLOOR))),
            AS_IT_IS,
        );
        assert_eq!(unsure(&game), wanted, "{tileset} on {layer}");
    }
}

#[test]
fn a_terrain_or_a_tilesets_property_casts_doubt_and_can_be_named() {
    let old = r#"<terraintypes><terrain name="Rock"/><terrain name="Lava"/></terraintypes><tile id="1" terrain="1,1,,0"/>"#;
    let new = r#"<wangsets><wangset name="Cave"><wangcolor name="Rock"/><wangcolor name="Lava"/>
        <wangtile tileid="1" wangid="0,2,0,2,0,1,0,0"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>"#;
    let whole_set = properties(&[r#"name="Lava" type="bool" value="true""#]);
    for (inside, hazards) in [(old, 1), (new, 1), (&whole_set, 2)] {
        let map = map(inside, &csv("Terrain", TOP_LEFT));
        let game = open(&map, AS_IT_IS);
        assert_eq!(unsure(&game), "`Lava`");
        let game = open(&map, "import: {file: m.tmx, hazard: Lava}\nspawn: [40, 0]");
        let is_hazard = |thing: &pronk::Thing| thing.kind() == ThingKind::Hazard;
        assert_eq!(game.things().filter(is_hazard).count(), hazards, "{inside}");
    }
}

#[test]
fn several_spawners_of_something_else_are_doubted_as_such() {
    let spawners = point("Meteor spawns", "").repeat(2);
    let game = open(&tmx(&(csv("Ground", FLOOR) + &spawners)), AS_IT_IS);
    assert_eq!(unsure(&game), "`Meteor spawns`");
    let begin = point("Begin", "").replace(r#"x="8""#, r#"x="40""#);
    let game = open(&tmx(&(csv("Ground", FLOOR) + &spawners + &begin)), AS_IT_IS);
    assert_eq!(game.level().spawn(), Some([40.0, -8.0]));
}

#[test]
fn check_tells_tiles_apart_by_their_kind_and_says_that_there_is_no_goal() {
    let folder = Folder::new();
    folder.write(
        "m.tmx",
        map(
            &marked(r#"name="type" value="climb""#),
            &csv("Terrain", TOP_LEFT),
        ),
    );
    assert_mentions(
        &folder.run("check m.tmx", 0).0,
        &["zone `ladder`: `climb` tiles", "goal: none"],
    );
}

#[test]
fn check_suggests_a_scale_for_large_tiles() {
    let folder = Folder::new();
    folder.write("m.tmx", map("", "").replace("\"16\"", "\"64\""));
    assert_mentions(&folder.run("check m.tmx", 0).1, &["`scale: 0.25`"]);
    folder.write("stage.yaml", "import: {file: m.tmx, scale: 1}");
    assert_eq!(folder.run("check stage.yaml", 0).1, "");
}

#[test]
fn floating_ground_may_be_one_way() {
    let floating = r#"<objectgroup name="Ground"><object x="0" y="0" width="32" height="8"><properties>
        <property name="floating" type="bool" value="true"/></properties></object></objectgroup>"#;
    let map = tmx(&format!("{}{floating}{PLAYER}", csv("Ground", FLOOR)));
    let game = open(&map, AS_IT_IS);
    assert_eq!(unsure(&game), "`floating`");
    for keys in ["one_way: floating", "solid: [Ground, floating]"] {
        let settled = open(&map, &format!("import: {{file: m.tmx, {keys}}}"));
        assert_eq!(settled.warnings().next(), None, "{keys}");
    }
}

#[test]
fn platforms_are_solid_only_where_nothing_else_is() {
    let platform = object("Things", r#"type="platform""#, "");
    let alone = open(&tmx(&format!("{platform}{PLAYER}")), AS_IT_IS);
    assert_eq!(
        (at_top_left(&alone), unsure(&alone)),
        ("solid", "`platform`")
    );
    assert_eq!(at_top_left(&open(&map("", &platform), AS_IT_IS)), "one_way");
}

#[test]
fn a_hidden_line_is_a_track_unless_its_layer_is_ground() {
    for (layer, count, doubted) in [
        ("movement", 0, "`platform2`"),
        ("Logic", 0, "`platform2`"),
        ("Collision", 1, "`Ground`"),
    ] {
        let line = format!(
            r#"<objectgroup name="{layer}" visible="0"><object name="platform2" x="8" y="0"><polyline points="0,0 0,16"/></object></objectgroup>"#
        );
        let game = open(&map("", &line), AS_IT_IS);
        let walls = game.things().filter(|thing| thing.bounds().top == 0.0);
        assert_eq!((walls.count(), unsure(&game)), (count, doubted), "{layer}");
    }
}

#[test]
fn a_layer_narrows_a_name_in_every_key() {
    let other = object("Others", r#"name="Mine""#, "").replace(r#"x="0""#, r#"x="80""#);
    let mines = format!(
        r#"<group name="Cave">{}</group>{other}"#,
        object("A/B", r#"name="Mine""#, "")
    );
    for (keys, wanted) in [
        ("hazard: Mine, goal: A/B/Mine", ["goal", "hazard"]),
        (
            "hazard: Mine, solid: [Ground, cave/mine]",
            ["solid", "hazard"],
        ),
        ("hazard: Mine, ignore: Others/Mine", ["hazard", ""]),
        ("zones: {mud: Others/Mine}", ["nothing", "mud"]),
        (
            "ignore: Mine, things: {Others/Mine: {}}",
            ["nothing", "Mine"],
        ),
    ] {
        let game = open(
            &map("", &mines),
            &format!("import: {{file: m.tmx, {keys}}}"),
        );
        let far = game.things().find(|thing| thing.bounds().left == 80.0);
        let far = far.and_then(|thing| thing.name()).unwrap_or_default();
        assert_eq!([at_top_left(&game), far], wanted, "{keys}");
    }
}
