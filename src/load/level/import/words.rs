//! The words that people name the parts of their maps with.

use crate::error::plain_name;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Letters. No two words of the list together are longer.
const LONGEST_COMPOUND: usize = 28;
/// The rest of a longer name is not read.
const MOST_LETTERS: usize = 128;

/// What one word is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Ground,
    /// It names the physics, where `Ground` may only name a picture.
    Collision,
    Platform,
    OneWay,
    MaybeOneWay,
    Slope,
    Player,
    Spawn,
    Hazard,
    MaybeHazard,
    Goal,
    MaybeGoal,
    Door,
    Checkpoint,
    Spring,
    Ladder,
    Water,
    /// Something that the game places, and that nobody stands on.
    Item,
    /// As the last word, it makes the rest a mere mention, as in `exit sign`.
    Ornament,
    Background,
    Foreground,
    Moving,
    Lift,
    Track,
    Material,
    Not,
    /// A property of this name says what its owner is.
    Kind,
    /// A property of this name is about something other than its owner.
    Reference,
    Up,
    Down,
    Side,
    Filler,
    Unknown,
}

/// A plural needs no entry, and two words in a row are looked up as one first.
const WORDS: [(Topic, &str); 32] = [
    (
        Topic::Ground,
        "ground terrain wall floor block obstacle intgrid ceiling",
    ),
    (
        Topic::Collision,
        "collision collider collide collidable colliding solid blocked impassable",
    ),
    (Topic::Platform, "platform"),
    (
        Topic::OneWay,
        "oneway jumpthrough jumpthru passthrough passthru dropthrough fallthrough semisolid",
    ),
    (Topic::MaybeOneWay, "floating cloud passable"),
    (Topic::Slope, "slope lslope rslope ramp incline"),
    (Topic::Player, "player hero"),
    (Topic::Spawn, "spawn spawner start starting begin"),
    (
        Topic::Hazard,
        "hazard hazardous spike lava magma acid kill killer instakill death deadly deadzone lethal \
         danger dangerous saw sawblade buzzsaw thorn donttouch lavafall outofbounds",
    ),
    (
        Topic::MaybeHazard,
        "damage hurt harm harmful trap fire flame laser pit poison toxic blade dead die",
    ),
    (
        Topic::Goal,
        "goal exit finish win victory flagpole levelend endlevel endflag endzone nextlevel \
         levelcomplete endgame gameend",
    ),
    (Topic::MaybeGoal, "flag end endpoint final trophy"),
    (Topic::Door, "door portal gate warp teleport teleporter"),
    (Topic::Checkpoint, "checkpoint savepoint respawn"),
    (
        Topic::Spring,
        "spring springboard trampoline bouncer bouncepad jumppad launchpad",
    ),
    (Topic::Ladder, "ladder climb climbable"),
    (Topic::Water, "water"),
    (
        Topic::Item,
        "coin gem item pickup collectible collectable powerup key star fruit cherry cherries \
         diamond heart potion treasure chest enemy enemies mob monster npc boss skeleton zombie",
    ),
    (
        Topic::Ornament,
        "sign text label icon camera light sound music button switch lever particle zoom data note \
         torch lamp candle flower",
    ),
    (
        Topic::Background,
        "background backdrop back bg behind decor deco decoration decorative decal detail shadow \
         shading cosmetic parallax scenery sky",
    ),
    (
        Topic::Foreground,
        "foreground fore fg front overlay middleground midground",
    ),
    (Topic::Moving, "moving move mover speed velocity"),
    (Topic::Lift, "lift elevator"),
    (Topic::Track, "track path route rail patrol waypoint"),
    (
        Topic::Material,
        "dirt earth soil stone rock grass sand snow ice brick wood wooden metal steel mud box crate",
    ),
    (Topic::Not, "no non not"),
    (
        Topic::Kind,
        "type kind class category role tag flags variant entity material surface name behaviour \
         behavior",
    ),
    (
        Topic::Reference,
        "to from target destination dest next lead drop contain require",
    ),
    (Topic::Up, "up rising ascending"),
    (Topic::Down, "down falling descending"),
    (
        Topic::Side,
        "left right top bottom middle mid centre center upper lower",
    ),
    (
        Topic::Filler,
        "is has can the and of layer tile tilemap object main static point position pos location \
         character one zone area region trigger sensor level map stage world basic small big large \
         line pad body shape rect hitbox invisible animated png a b c x y post pole ball plane red green blue yellow",
    ),
];

static TOPICS: LazyLock<BTreeMap<&str, Topic>> = LazyLock::new(|| {
    let mut topics = BTreeMap::new();
    for (topic, words) in WORDS {
        topics.extend(words.split_whitespace().map(|word| (word, topic)));
    }
    topics
});

/// What each word of a name is about, in order.
pub(super) fn topics(name: &str) -> Vec<Topic> {
    if let Some(topic) = topic(&plain_name(name)) {
        return vec![topic];
    }
    let words = words(name);
    let mut topics = Vec::new();
    let mut index = 0;
    while index < words.len() {
        let word = &words[index];
        index += 1;
        if let Some(next) = words.get(index)
            && let Some(topic) = topic(&format!("{word}{next}"))
        {
            topics.push(topic);
            index += 1;
        } else if let Some(topic) = topic(word) {
            topics.push(topic);
        } else if let Some(parts) = compound(word) {
            topics.extend(parts);
        } else {
            topics.push(Topic::Unknown);
        }
    }
    topics
}

fn topic(word: &str) -> Option<Topic> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    TOPICS.get(word).or(TOPICS.get(singular)).copied()
}

/// Two known words that are run together, as in `killzone`.
fn compound(word: &str) -> Option<[Topic; 2]> {
    if word.len() > LONGEST_COMPOUND || !word.is_ascii() {
        return None;
    }
    // A part of one letter would find words everywhere.
    for split in 2..word.len().saturating_sub(1) {
        if let Some(first) = topic(&word[..split])
            && let Some(second) = topic(&word[split..])
        {
            return Some([first, second]);
        }
    }
    None
}

/// `mainPlayer_2` is `main` and `player`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut previous = ' ';
    for letter in name.chars().take(MOST_LETTERS) {
        if !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase()) {
            words.push(std::mem::take(&mut word));
        }
        if letter.is_alphabetic() {
            word.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}
