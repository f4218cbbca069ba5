//! The words that people name the parts of their maps with.

use crate::error::plain_name;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Letters. No two words of the list together are longer.
const LONGEST_COMPOUND: usize = 28;
/// The rest of a longer name is not read.
const MOST_LETTERS: usize = 128;

/// Declares what words are about. A plural or an `-ing` needs no entry, and two words in a row are
/// looked up as one first.
macro_rules! topics {
    ($($(#[$about:meta])* $topic:ident: $words:literal,)*) => {
        /// What one word is about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Topic { $($(#[$about])* $topic,)* }

        pub(super) const WORDS: &[(Topic, &str)] = &[$((Topic::$topic, $words),)*];
    };
}

topics! {
    Ground: "ground terrain wall floor block obstacle intgrid ceiling",
    /// It names the physics, where `Ground` may only name a picture.
    Collision: "collision collider collide collidable colliding solid blocked impassable",
    Platform: "platform",
    OneWay: "oneway jumpthrough jumpthru passthrough passthru dropthrough fallthrough semisolid",
    MaybeOneWay: "floating cloud passable",
    Slope: "slope lslope rslope ramp incline",
    Player: "player hero",
    Spawn: "spawn spawner start begin",
    Hazard: "hazard hazardous spike spiked spiky lava magma acid kill killer instakill death deadly \
        deadzone lethal danger dangerous saw sawblade buzzsaw thorn donttouch lavafall outofbounds",
    MaybeHazard: "damage hurt harm harmful trap fire flame laser pit poison toxic blade dead die",
    Goal: "goal exit finish win victory flagpole levelend endlevel endflag endzone nextlevel \
        levelcomplete endgame gameend exitdoor",
    MaybeGoal: "flag end endpoint final trophy",
    Door: "door portal gate warp teleport teleporter",
    Checkpoint: "checkpoint savepoint",
    Respawn: "respawn",
    Spring: "spring springboard trampoline bouncer bouncepad jumppad launchpad",
    Ladder: "ladder climb climbable",
    Water: "water",
    /// Something that the game places, and that nobody stands on.
    Item: "coin gem item pickup collectible collectable powerup key star fruit cherry cherries \
        diamond heart potion treasure chest enemy enemies mob monster npc boss skeleton zombie",
    /// As the last word, it makes the rest a mere mention, as in `exit sign`.
    Ornament: "sign text label icon camera light sound music button switch lever particle zoom data \
        note torch lamp candle flower",
    Background: "background backdrop back bg behind decor deco decoration decorative decal detail \
        shadow shading cosmetic parallax scenery sky",
    Foreground: "foreground fore fg front overlay middleground midground",
    Moving: "moving move mover movement speed velocity",
    Lift: "lift elevator",
    Track: "track path route rail patrol waypoint",
    Material: "dirt earth soil stone rock grass sand snow ice brick wood wooden metal steel mud box crate",
    Not: "no non not",
    /// What physics engines call a shape that stops nothing.
    Sensor: "sensor trigger",
    /// A property of this name says what its owner is.
    Kind: "type kind class category role tag flags variant entity material surface name behaviour behavior",
    /// A property of this name is about something other than its owner.
    Reference: "to from target destination dest next lead drop contain require",
    Up: "up rising ascending",
    Down: "down falling descending",
    Side: "left right top bottom middle mid centre center upper lower",
    Filler: "is has can the and of layer tile tilemap object main static point position pos location \
        character one zone area region level map stage world basic small big large line pad body \
        shape rect hitbox invisible animated png a b c x y post pole ball plane red green blue yellow",
    Unknown: "",
}

impl Topic {
    /// Whether its words change nothing about what a thing is.
    pub fn is_padding(self) -> bool {
        matches!(self, Self::Filler | Self::Side | Self::Up | Self::Down)
    }
}

static TOPICS: LazyLock<BTreeMap<&str, Topic>> = LazyLock::new(|| {
    let mut topics = BTreeMap::new();
    for &(topic, words) in WORDS {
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
    let mut endings = ["", "s", "ing"].into_iter();
    endings.find_map(|ending| TOPICS.get(word.strip_suffix(ending)?).copied())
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
