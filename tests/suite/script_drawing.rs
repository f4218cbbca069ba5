//! `on_draw` gives plain commands, and can change nothing.

use crate::script_state::with_scripts;
use crate::support::{FLAT, assert_mentions};
use pronk::{Drawing, Error, Input};

/// What `body`, on line 2 of an `on_draw`, draws after one tick to the right, at x = 2.
fn drawn(body: &str) -> Result<Vec<Drawing>, Error> {
    let source =
        format!("return {{ state = {{ fuel = 0.25 }}, on_draw = function(c, s)\n{body}\nend }}");
    let mut game = with_scripts(&[("artist", &source)], FLAT).unwrap();
    game.step(Input::default().stick(1.0, 0.0))
        .expect("a tick doesn't draw");
    game.vm
        .draw(&game.character, game.level.at(game.tick), &game.state)
}

#[test]
fn each_call_gives_its_command() {
    let body = "c:line(c.x, c.y, 9, 8) c:circle(1, 2, 3, '#c84') c:text(0, 20, 1 / 3, '#10203040')
      c:text(0, 30, 'fuel') c:bar(0, 18, s.fuel) c:bar(0, 18, 7) c:tint('#f008')";
    assert_eq!(
        drawn(body).unwrap(),
        [
            Drawing::Line {
                from: [2.0, 0.0],
                to: [9.0, 8.0],
                color: None
            },
            Drawing::Circle {
                at: [1.0, 2.0],
                radius: 3.0,
                color: Some([0xcc, 0x88, 0x44, 0xff])
            },
            Drawing::Text {
                at: [0.0, 20.0],
                text: "0.33".into(),
                color: Some([0x10, 0x20, 0x30, 0x40])
            },
            Drawing::Text {
                at: [0.0, 30.0],
                text: "fuel".into(),
                color: None
            },
            Drawing::Bar {
                at: [0.0, 18.0],
                share: 0.25,
                color: None
            },
            Drawing::Bar {
                at: [0.0, 18.0],
                share: 1.0,
                color: None
            },
            Drawing::Tint {
                color: [0xff, 0, 0, 0x88]
            },
        ]
    );
}

#[test]
fn mistakes_name_their_cause() {
    for (body, words) in [
        ("c.vx = 5", "`on_draw` may only read"),
        ("s.fuel = 1", "can't write `s.fuel`"),
        ("c:jump()", "can't call `c:jump`"),
        ("c:random()", "can't call `c:random`"),
        ("c:line(0, 0, 1)", "argument 4 of `c:line`"),
        ("c:circle(0, 0, -1)", "0 or more"),
        ("c:circle(0, 0, 1, 'red')", "a colour such as"),
        ("c:tint('#fff', 0.5)", "no argument 2"),
        ("c:text(0, 0, ('x'):rep(200))", "128 characters"),
        (
            "for i = 1, 300 do c:line(0, 0, i, i) end",
            "more than 256 drawings",
        ),
    ] {
        assert_mentions(
            &drawn(body).expect_err(body).to_string(),
            &["artist.lua:2", "help:", words],
        );
    }
}
