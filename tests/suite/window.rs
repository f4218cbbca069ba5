//! The real window, under Xvfb. `.ci/run` installs what this needs, and runs it with `--ignored`.

use crate::support::{Folder, assert_near, repository};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

/// Ends the process when the test does, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn on_display(display: &str, script: &str) -> Vec<u8> {
    let output = Command::new("timeout")
        .args(["60", "sh", "-c", script])
        .env("DISPLAY", display)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{script}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

/// How many pixels of a binary PPM have one of the sprite's colours.
fn sprite_pixels(screenshot: &[u8]) -> usize {
    let mut decoder = png::Decoder::new(BufReader::new(
        std::fs::File::open(repository().join("assets/pronk.png")).unwrap(),
    ));
    decoder.set_transformations(
        png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
    );
    let mut reader = decoder.read_info().unwrap();
    let mut sheet = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut sheet).unwrap();
    let colours: std::collections::BTreeSet<&[u8]> = sheet
        .chunks(4)
        .filter(|pixel| pixel[3] == 255)
        .map(|pixel| &pixel[..3])
        .collect();
    screenshot
        .rchunks_exact(3)
        .filter(|pixel| colours.contains(pixel))
        .count()
}

/// Drags the corner out and back, hides the window and shows it again. It ends at 1000 x 600.
fn resize_and_hide(display: &str, window: &str) {
    let drag = (0..150).map(|step| {
        format!(
            "windowsize {window} {} {} sleep 0.004",
            500 + step * 5,
            300 + step * 3
        )
    });
    on_display(
        display,
        &format!("xdotool {}", drag.collect::<Vec<_>>().join(" ")),
    );
    on_display(
        display,
        &format!("xdotool windowsize {window} 1 1 sleep 0.1 windowsize {window} 1000 600"),
    );
    on_display(
        display,
        &format!("xdotool windowunmap --sync {window} sleep 0.2 windowmap --sync {window}"),
    );
}

/// A display of its own, and its name.
fn start_display() -> (Running, String) {
    let mut server = Running(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
    );
    (server, display)
}

fn find_window(display: &str) -> String {
    let found = on_display(display, "xdotool search --sync --name '^Pronk$'");
    String::from_utf8(found).unwrap().trim().to_owned()
}

/// Drags the first slider and undoes that. It gives the pixels of the panel as it opened.
fn tune_while_playing(renderer: &str) -> Vec<u8> {
    // The window opens at 960 x 540, and the panel is the 372 columns on its right.
    const PANEL: &str = "pnmcut -left 600 -top 100";
    const FIRST_SLIDER: &str = "820 167";
    const HERO: &str = "jump: {height: 3 tiles, duration: 0.4}  # mine\n";
    let path = "configs/characters/hero.yaml";
    let (_server, display) = start_display();
    let folder = Folder::new();
    folder.write(path, HERO);
    // Without a goal it has no bands, which would fill in at their own pace.
    folder.write("configs/levels/playground.yaml", "map: |\n  .P.\n  ###\n");
    let mut command = folder.command("play --ticks 7200");
    command
        .env("DISPLAY", &display)
        .env("PRONK_RENDERER", renderer);
    let _game = Running(command.spawn().unwrap());
    let window = find_window(&display);
    let act = |steps: &str| on_display(&display, &format!("xdotool {steps}"));
    let wait_for = |is_so: &dyn Fn(&str) -> bool| {
        let has_come = (0..600).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            is_so(&folder.read(path))
        });
        assert!(has_come, "{}", folder.read(path));
    };

    act(&format!(
        "mousemove 0 0 windowfocus --sync {window} sleep 1 key Tab sleep 2"
    ));
    let panel = on_display(
        &display,
        &format!("xwd -id {window} | xwdtopnm | pnmdepth 255 | {PANEL}"),
    );
    act(&format!(
        "mousemove --window {window} {FIRST_SLIDER} sleep 0.5 mousedown 1 sleep 0.5"
    ));
    act("mousemove_relative 100 0 sleep 0.5 mouseup 1");
    // The top of the range is twice the value.
    wait_for(&|text| text == HERO.replace("3 tiles", "6 tiles"));
    act("key ctrl+z");
    wait_for(&|text| text == HERO);
    act("key minus");
    wait_for(&|text| text == HERO.replace("3 tiles", "2.9 tiles"));
    panel
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd, netpbm and a Vulkan driver"]
fn the_panel_tunes_and_looks_the_same_on_both_renderers() {
    let [on_gpu, in_software] = ["pixels", "softbuffer"].map(tune_while_playing);
    assert!(
        on_gpu == in_software,
        "the two renderers show different pixels"
    );
}

fn edit_while_playing(renderer: &str) {
    let (_server, display) = start_display();
    let folder = Folder::new();
    let save = |height: u32| {
        folder.write(
            "configs/characters/hero.yaml",
            format!("jump: {{height: {height}, duration: 0.4}}"),
        )
    };
    save(48);
    let mut command = folder.command("play --trace - --ticks 7200");
    let mut game = Running(
        command
            .env("DISPLAY", &display)
            .env("PRONK_RENDERER", renderer)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    // A thread reads the rows, so that a frozen game fails the test rather than hanging it.
    let (sender, receiver) = std::sync::mpsc::channel();
    let lines = BufReader::new(game.0.stdout.take().unwrap()).lines();
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let mut rows = std::iter::from_fn(|| match receiver.recv_timeout(Duration::from_secs(30)) {
        Ok(line) => Some(line.parse::<serde_json::Value>().unwrap()),
        Err(RecvTimeoutError::Disconnected) => None,
        Err(RecvTimeoutError::Timeout) => panic!("the game has frozen"),
    });
    let floor = rows.nth(10).unwrap()["y"].as_f64().unwrap();
    let mut height_at = |event: &str| {
        rows.find(|row| row["events"].as_array().unwrap().contains(&event.into()))
            .expect(event)["y"]
            .as_f64()
            .unwrap()
            - floor
    };
    let window = find_window(&display);

    for (height, next) in [(48.0, 20), (20.0, 30)] {
        on_display(
            &display,
            &format!("xdotool windowfocus --sync {window} sleep 0.3 key space"),
        );
        assert_near(height_at("apex"), height, 0.01);
        height_at("land");
        resize_and_hide(&display, &window);
        save(next);
        height_at("reload");
    }
    std::thread::sleep(Duration::from_millis(200));
    // At twice the size, a sprite of about 16 x 16 covers several hundred pixels.
    let seen = sprite_pixels(&on_display(
        &display,
        &format!("xwd -id {window} | xwdtopnm | pnmdepth 255"),
    ));
    assert!(
        (300..3000).contains(&seen),
        "{seen} pixels have the sprite's colours"
    );
    on_display(
        &display,
        &format!("xdotool windowfocus --sync {window} sleep 0.3 key Escape"),
    );
    rows.for_each(drop);
    assert!(game.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd, netpbm and a Vulkan driver"]
fn with_pixels_keys_and_saves_work_through_resizing_and_hiding() {
    edit_while_playing("pixels");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and netpbm"]
fn with_the_fallback_keys_and_saves_work_through_resizing_and_hiding() {
    edit_while_playing("softbuffer");
}
