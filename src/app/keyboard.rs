//! Keys by their places and by what the layout has on them.

use winit::keyboard::{Key, KeyCode};

pub(super) fn key_name(code: KeyCode) -> String {
    super::controls::key_name(&format!("{code:?}")).to_owned()
}

pub(super) fn typed(key: &Key) -> Option<char> {
    match key {
        Key::Character(text) => text.chars().next(),
        Key::Dead(accent) => *accent,
        _ => None,
    }
}

/// What each key types without modifiers. winit tells that only once a key is pressed, so the X
/// server is asked, which Wayland desktops have too.
#[cfg(target_os = "linux")]
pub(super) fn layout() -> Option<Vec<(KeyCode, char)>> {
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X's key codes are Linux's plus this. The keys that type come first.
    const FIRST_KEY: u8 = 8;
    const TYPING_KEYS: u8 = 54;

    let (server, _) = x11rb::connect(None).ok()?;
    let request = server.get_keyboard_mapping(FIRST_KEY, TYPING_KEYS).ok()?;
    let mapping = request.reply().ok()?;
    let keys = mapping
        .keysyms
        .chunks(mapping.keysyms_per_keycode.max(1).into());
    let legend = |(scancode, symbols): (u32, &[u32])| {
        let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode) else {
            return None;
        };
        // A Latin-1 character is its own symbol. These four are accents that wait for a letter.
        let typed = match symbols[0] {
            0xfe50 => '`',
            0xfe51 => '\u{b4}',
            0xfe52 => '^',
            0xfe57 => '\u{a8}',
            symbol => char::from_u32(symbol)?,
        };
        Some((code, typed))
    };
    Some((0..).zip(keys).filter_map(legend).collect())
}
