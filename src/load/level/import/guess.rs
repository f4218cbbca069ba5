//! Guessing a part's role from the usual names.

use super::labels::{Hint, Label, Owner, Role, Source, Tier};
use super::verdict::{Basis, Doubt, Form, Verdict};
use super::words::Topic;

/// The label that speaks for one tier.
#[derive(Clone)]
struct Voice<'a> {
    /// Of its tier, from the part itself outwards.
    depth: usize,
    owner: Owner,
    label: &'a Label,
    hint: Hint,
}

impl Voice<'_> {
    fn is_layer(&self) -> bool {
        matches!(self.owner, Owner::Layer | Owner::ParallaxLayer)
    }

    fn verdict(&self) -> Verdict {
        let is_plain = self.label.has(Topic::Player) || self.label.has(Topic::Collision);
        let basis = if is_plain && self.hint.is_sure {
            Basis::PlainName
        } else {
            Basis::UsualName
        };
        let verdict = Verdict::new(self.hint.role.clone(), &self.label.text, basis);
        if self.hint.is_sure {
            verdict
        } else {
            verdict.doubting(Doubt::VagueName, &self.label.text)
        }
    }
}

pub(super) struct Guesser {
    /// The level file has its own names for these, in place of the usual ones.
    pub replaced: Vec<Role>,
    /// Nothing in the map surely has these, so last resorts count.
    pub lacking: Vec<Role>,
}

impl Guesser {
    /// The verdict, and the depth of the tier that it came from.
    pub fn guess(&self, tiers: &[Tier], form: Form) -> (Verdict, usize) {
        let voices = self.voices(tiers);
        let Some(voice) = deciding(&voices) else {
            return (self.without_hints(tiers, form), tiers.len());
        };
        // A layer called `Spawn points` often holds everything that the game places.
        let has_door = tiers.iter().any(|tier| tier.saying(Topic::Door).is_some());
        if voice.hint.role == Role::Spawn && voice.is_layer() && has_door {
            return (self.without_hints(tiers, form), tiers.len());
        }
        let mut layers = tiers.iter().filter(|tier| tier.owner == Owner::Layer);
        let is_unsolid = |label: &Label| label.denial() == Some(Role::Solid);
        if voice.owner == Owner::Tile
            && voice.hint.role == Role::Solid
            && layers.any(|layer| layer.labels.iter().any(is_unsolid))
        {
            return (Verdict::ignored(), voice.depth);
        }
        let mut verdict = voice.verdict();
        let role = &voice.hint.role;
        // A layer that agrees settles a vague name, and is the safer name to write in a level file.
        let agrees = |other: &&Voice| other.is_layer() && other.hint.role == *role;
        if *role != Role::Spawn
            && let Some(layer) = voices.iter().find(agrees)
        {
            verdict = layer.verdict();
        }
        let is_property = matches!(voice.label.source, Source::Flag | Source::Property);
        if voice.owner == Owner::Tile && *role == Role::Solid && is_property {
            verdict.mark = Some(voice.label.text.clone());
        }

        let verdict = if *role == Role::Spawn {
            weigh_spawn(verdict, voice, tiers)
        } else if let Some(scenery) = scenery_layer(tiers, &voices) {
            self.in_scenery(verdict, voice, tiers, scenery)
        } else if role.is_zone("goal") && voice.label.has(Topic::MaybeGoal) && !voice.hint.is_sure {
            self.last_resort(verdict)
        } else {
            doubt_strange_name(doubt_solidity(verdict, tiers), &voices, tiers)
        };
        (verdict, voice.depth)
    }

    /// The strongest label of each tier that suggests anything.
    fn voices<'a>(&self, tiers: &[Tier<'a>]) -> Vec<Voice<'a>> {
        let mut voices = Vec::new();
        let mut denied = Vec::new();
        for (depth, tier) in tiers.iter().enumerate() {
            let denied_nearer = denied.len();
            denied.extend(tier.labels.iter().filter_map(Label::denial));
            let mut strongest: Option<Voice> = None;
            for label in tier.labels {
                let Some(hint) = label.hint() else {
                    continue;
                };
                // `floor: true` stands beside `wall: false`, and `one way` beside
                // `collides: false`.
                let is_firm = label.source == Source::Flag || hint.role == Role::OneWay;
                let denials = &denied[..if is_firm { denied_nearer } else { denied.len() }];
                let is_denied = denials.contains(&hint.role)
                    || (hint.role == Role::OneWay && denials.contains(&Role::Solid))
                    || (label.source != Source::Flag && denied.contains(&hint.role));
                let is_weaker = strongest.as_ref().is_some_and(|voice| {
                    strength(voice.label, &voice.hint) >= strength(label, &hint)
                });
                if !is_denied && !is_weaker && !self.replaced.contains(&hint.role) {
                    strongest = Some(Voice {
                        depth,
                        owner: tier.owner,
                        label,
                        hint,
                    });
                }
            }
            voices.extend(strongest);
        }
        voices
    }

    fn without_hints(&self, tiers: &[Tier], form: Form) -> Verdict {
        let mut labels = tiers.iter().flat_map(|tier| tier.labels);
        let is_explained = tiers.iter().any(|tier| tier.is_backdrop())
            || labels.clone().any(|label| label.denial().is_some());
        if is_explained || form == Form::AutoTile {
            return Verdict::ignored();
        }
        // `bodyType: static` is no name.
        let is_name = |label: &&Label| label.source == Source::Name && !label.has_only(&[]);
        let mut names = labels.clone().filter(is_name);
        if form != Form::Point
            && let Some(door) = names.clone().find(|name| name.has(Topic::Door))
        {
            return Verdict::ignored().doubting(Doubt::MayBeGoal, &door.text);
        }
        if form.is_object()
            && let Some(name) = names.next()
        {
            return self.unknown_object(name, form);
        }
        let Some(layer) = labels.find(|label| label.source == Source::Layer) else {
            return Verdict::ignored();
        };
        if form == Form::Point || self.replaced.contains(&Role::Solid) {
            return Verdict::ignored();
        }
        if form == Form::ShapedTile {
            let solid = Verdict::new(Role::Solid, &layer.text, Basis::UsualName);
            let verdict = self.last_resort(solid.doubting(Doubt::OnlyGround, &layer.text));
            if verdict.role == Role::Solid {
                return verdict;
            }
            return verdict.doubting(Doubt::MayBeGround, &layer.text);
        }
        Verdict::ignored().doubting(Doubt::MayBeGround, &layer.text)
    }

    /// Only its game knows that a `Mine` kills, or that a `Snowdrift` is solid.
    fn unknown_object(&self, name: &Label, form: Form) -> Verdict {
        let is_settled =
            self.replaced.contains(&Role::Solid) && self.replaced.contains(&Role::zone("hazard"));
        let is_known = name.hint().is_some() || name.has_any(&[Topic::Track, Topic::Door]);
        if is_settled || is_known {
            Verdict::ignored()
        } else if form == Form::Point {
            Verdict::ignored().doubting(Doubt::MayBeGoal, &name.text)
        } else {
            Verdict::ignored().doubting(Doubt::MayBeGround, &name.text)
        }
    }

    /// `depth` is that of the layer that seems to be scenery.
    fn in_scenery(&self, verdict: Verdict, voice: &Voice, tiers: &[Tier], depth: usize) -> Verdict {
        let layer = tiers[depth];
        let name = layer.labels.first().map_or("", |label| &label.text);
        let is_behind = layer.is_backdrop();
        let is_own_name = voice.depth == depth && voice.label.source == Source::Layer;
        if verdict.role == Role::Ignored || layer.owner == Owner::ParallaxLayer {
            return Verdict::ignored();
        }
        let is_by_property = voice.is_layer() && voice.label.source != Source::Layer;
        if verdict.role.is_ground() && is_by_property {
            return verdict;
        }
        if verdict.role.is_ground() && voice.owner != Owner::Itself {
            // Some games call their main layer `Foreground`.
            let verdict = self.last_resort(verdict.doubting(Doubt::OnlyGround, name));
            if verdict.role == Role::Ignored && (!is_behind || voice.is_layer() && !is_own_name) {
                return verdict.doubting(Doubt::LeftAsScenery, name);
            }
            return verdict;
        }
        if is_behind && (is_own_name || !voice.hint.is_sure) {
            return Verdict::ignored();
        }
        if voice.owner == Owner::Itself && !is_behind {
            return verdict;
        }
        verdict.doubting(Doubt::InScenery, &voice.label.text)
    }

    fn last_resort(&self, verdict: Verdict) -> Verdict {
        let wanted = if verdict.role.is_ground() {
            Role::Solid
        } else {
            verdict.role.clone()
        };
        if self.lacking.contains(&wanted) {
            return Verdict {
                basis: Basis::LastResort,
                ..verdict
            };
        }
        Verdict {
            reserve: Some(wanted),
            ..Verdict::ignored()
        }
    }
}

/// Of several names on one owner, the strongest counts: a spike that `collides` is a spike, and a
/// wall that is `climbable` is a wall.
fn strength(label: &Label, hint: &Hint) -> u8 {
    let is_name = matches!(label.source, Source::Name | Source::Layer);
    match &hint.role {
        Role::Zone(_) if !hint.is_sure => 3,
        _ if !hint.is_sure => 1,
        Role::Spawn if is_name => 10,
        role if role.is_zone("hazard") => 9,
        Role::Zone(_) if is_name => 8,
        Role::OneWay => 7,
        Role::Ignored => 6,
        Role::Solid if is_name => 5,
        Role::Zone(_) | Role::Spawn => 4,
        _ => 2,
    }
}

/// The nearest voice, except that a layer outranks what a tileset says of the ground.
fn deciding<'a, 'b>(voices: &'a [Voice<'b>]) -> Option<&'a Voice<'b>> {
    let nearest = voices.first()?;
    let is_general = nearest.hint.role.is_ground() && nearest.owner == Owner::Tile;
    if (is_general || !nearest.hint.is_sure)
        && let Some(layer) = voices.iter().find(|voice| voice.is_layer())
        && !matches!(layer.hint.role, Role::Solid | Role::Spawn)
        && (layer.hint.is_sure || is_general)
    {
        // An `Items` layer may hold a `flag` or a `trap` too.
        let may_be_item = layer.hint.role == Role::Ignored && !is_general;
        if !may_be_item {
            return Some(layer);
        }
    }
    Some(nearest)
}

/// The depth of a layer that seems to be only for looking at.
fn scenery_layer(tiers: &[Tier], voices: &[Voice]) -> Option<usize> {
    if let Some(depth) = tiers
        .iter()
        .position(|tier| tier.owner == Owner::ParallaxLayer)
    {
        return Some(depth);
    }
    for (depth, tier) in tiers.iter().enumerate() {
        // A group called `Foreground` may well hold a layer called `Ground`.
        let holds_named_layer = voices
            .iter()
            .any(|voice| voice.is_layer() && voice.depth < depth);
        let is_in_front = tier.layer_called(Topic::Foreground).is_some() && !holds_named_layer;
        if tier.is_backdrop() || is_in_front {
            return Some(depth);
        }
    }
    None
}

/// A spawn that is also called something else, or lies among the items, may be that thing's.
fn weigh_spawn(verdict: Verdict, voice: &Voice, tiers: &[Tier]) -> Verdict {
    let mut labels = tiers.iter().flat_map(|tier| tier.labels);
    let is_of_another = labels.any(|label| {
        label.is_strange()
            || label.says(Topic::Item)
            || (label.source == Source::Mention && label.has(Topic::Item))
    });
    let is_players = verdict.basis == Basis::PlainName && voice.label.source == Source::Name;
    if is_players || (voice.hint.is_sure && !is_of_another) {
        let own_labels = tiers[voice.depth].labels;
        let names_player = |label: &Label| label.says(Topic::Player) && label.hint().is_some();
        if own_labels.iter().any(names_player) && !voice.is_layer() {
            return Verdict {
                basis: Basis::PlainName,
                ..verdict
            };
        }
        return verdict;
    }
    Verdict {
        basis: Basis::LastResort,
        ..verdict.doubting(Doubt::VagueName, &voice.label.text)
    }
}

/// In many games, ground that is `floating` can be jumped through.
fn doubt_solidity(verdict: Verdict, tiers: &[Tier]) -> Verdict {
    match tiers
        .iter()
        .find_map(|tier| tier.saying(Topic::MaybeOneWay))
    {
        Some(label) if verdict.role == Role::Solid => {
            verdict.doubting(Doubt::MayBeOneWay, &label.text)
        }
        _ => verdict,
    }
}

/// Something called `cutscene` is not ground just by being on the layer `Collision`.
fn doubt_strange_name(verdict: Verdict, voices: &[Voice], tiers: &[Tier]) -> Verdict {
    if verdict.role == Role::Ignored {
        // A `coin` among the ground is surely none of it, but `stone light` may well be.
        let nearest = voices[0].label;
        let is_among_ground = voices[1..].iter().any(|voice| voice.hint.role.is_ground());
        let is_clear = nearest.has(Topic::Item) || nearest.has_only(&[Topic::Background]);
        if is_among_ground && !is_clear && !voices[0].hint.role.is_ground() {
            return verdict.doubting(Doubt::MayBeGround, &nearest.text);
        }
        return Verdict {
            doubt: None,
            ..verdict
        };
    }
    if !verdict.role.is_ground() || !voices.iter().all(Voice::is_layer) {
        return verdict;
    }
    // Any picture will do to paint a layer called `Collision`.
    let shows_pictures = verdict.basis != Basis::PlainName;
    for tier in tiers {
        for label in tier.labels {
            let is_picture = shows_pictures && tier.owner == Owner::Tile;
            if label.is_strange() || (is_picture && label.mentions_no_ground()) {
                return verdict.doubting(Doubt::StrangeName, &label.text);
            }
        }
    }
    verdict
}
