//! Guessing a part's role: which of its names decides, and what casts doubt on that.

use super::labels::{Form, Label, Owner, Part};
use super::table::{Clue, Source};
use super::verdict::{Basis, Doubt, Reserve, Role, Verdict};
use super::words::Topic;

#[derive(Default)]
pub(super) struct Guesser {
    /// The level file has its own names for these, in place of the usual ones.
    pub replaced: Vec<Role>,
    /// Those that the map turned out to need.
    pub reserves: Vec<Reserve>,
}

impl Guesser {
    /// The verdict, and the name that decided it, if one did.
    pub fn guess<'a>(&self, part: &'a Part) -> (Verdict, Option<&'a Label>) {
        let nearest = self.nearest(part, |_| true);
        let layer = self.nearest(part, Owner::is_layer);
        let Some((mut label, mut clue)) = nearest else {
            return (self.unknown(part), None);
        };
        // A layer outranks a tile that is merely ground, and a name that is unsure.
        let is_mere_ground = clue.role.is_ground() && label.owner.is_in_tileset();
        if let Some((outer, its_clue)) = layer
            && (is_mere_ground
                || !clue.is_sure && its_clue.is_sure && *its_clue.role != Role::Ignored)
            && !matches!(its_clue.role, Role::Solid | Role::Spawn)
        {
            (label, clue) = (outer, its_clue);
        }
        let agreeing = layer.filter(|(_, other)| other.role == clue.role);
        let is_sure = clue.is_sure || agreeing.is_some_and(|(_, other)| other.is_sure);
        // A mark such as `collides` is on tiles all over the map, so their layer says more.
        let is_marked =
            *clue.role == Role::Solid && label.is_property() && label.owner.is_in_tileset();
        let own_layer = part
            .place
            .labels
            .first()
            .filter(|layer| is_marked && layer.can_be_named());
        let name = part
            .name()
            .or(agreeing.map(|(layer, _)| layer))
            .or(own_layer)
            .unwrap_or(label);
        let mut verdict = Verdict::new(clue.role.clone(), &name.text, Basis::UsualName);
        verdict.doubt = (!is_sure).then_some(Doubt::VagueName);

        let is_among_ground = layer.is_some_and(|(_, layer)| layer.role.is_ground());
        let verdict = match clue.role {
            Role::Spawn => weigh_spawn(verdict, part),
            _ if part.place.has_parallax => verdict.becoming(Role::Ignored),
            // A `coin` among the ground is surely none of it, but `stone light` may well be.
            Role::Ignored
                if is_among_ground
                    && !part.place.is_backdrop()
                    && !label.has(Topic::Item)
                    && !label.has_only(Topic::Background) =>
            {
                verdict.doubting(Doubt::VagueName)
            }
            Role::Ignored if part.place.is_backdrop() => verdict.becoming(Role::Ignored),
            Role::Ignored => verdict,
            role if role.is_ground() => self.weigh_ground(verdict, label, part),
            _ if part.place.is_backdrop() && (label.source == Source::Layer || !is_sure) => {
                verdict.becoming(Role::Ignored)
            }
            _ if part.place.is_backdrop() => verdict.doubting(Doubt::InScenery),
            _ if part.place.is_foreground() && label.owner.is_in_tileset() => {
                verdict.doubting(Doubt::InScenery)
            }
            role if *role == Role::GOAL && !is_sure && !label.has(Topic::Goal) => self.in_reserve(
                Reserve::Flag,
                verdict.clone(),
                verdict.becoming(Role::Ignored),
            ),
            _ => verdict,
        };
        (verdict, Some(label))
    }

    /// Of the nearest owner's names that have a role, the one that is first in the table.
    fn nearest<'a>(
        &self,
        part: &'a Part,
        among: impl Fn(Owner) -> bool,
    ) -> Option<(&'a Label, Clue)> {
        let denials = Vec::from_iter(
            part.labels()
                .filter_map(|label| Some((label.owner, label.denial()?))),
        );
        let clues = part
            .labels()
            .filter_map(|label| Some((label, label.clue()?)));
        let open = clues.filter(|(label, clue)| {
            let is_denied = denials
                .iter()
                .any(|&denial| denies(denial, label, clue.role));
            among(label.owner) && !is_denied && !self.replaced.contains(clue.role)
        });
        open.min_by_key(|(label, clue)| {
            // A wall that is `climbable` is a wall, but one that is `deadly` is not.
            let rank = match clue.role {
                Role::Spawn if clue.is_sure && !label.is_property() => 0,
                role if clue.is_sure && *role == Role::HAZARD => 1,
                role if *role == Role::OneWay || !label.is_property() => 2,
                _ => 3,
            };
            (label.owner, rank, clue.row)
        })
    }

    /// Only its game knows that a `Mine` kills, or that a `Snowdrift` is solid.
    fn unknown(&self, part: &Part) -> Verdict {
        let name = part
            .name()
            .filter(|name| part.is_object() || name.has(Topic::Door));
        let text = part.name().map_or(part.place.name(), |name| &name.text);
        let ignored = Verdict::new(Role::Ignored, text, Basis::UsualName);
        let is_denied = part.labels().any(|label| label.denial().is_some());
        let has_solid = self.replaced.contains(&Role::Solid);
        let is_point = part.form == Form::Point;
        match name {
            _ if part.place.is_backdrop() || part.is_laid_by_rules() => ignored,
            Some(name) if name.has(Topic::Door) && is_point => ignored,
            Some(name) if name.has(Topic::Door) => ignored.doubting(Doubt::MayBeGoal),
            _ if is_denied => ignored,
            Some(name) if name.has(Topic::Track) => ignored,
            Some(_) if has_solid && self.replaced.contains(&Role::HAZARD) => ignored,
            Some(name) if name.clue().is_some() => ignored,
            Some(_) if is_point => ignored.doubting(Doubt::MayBeGoal),
            Some(_) => ignored.doubting(Doubt::UnknownName),
            None if is_point || has_solid => ignored,
            None if part.is_object() => ignored.doubting(Doubt::UnknownName),
            None if part.form == Form::ShapedTile => {
                let solid = ignored
                    .clone()
                    .becoming(Role::Solid)
                    .doubting(Doubt::OnlyGround);
                self.in_reserve(
                    Reserve::Scenery,
                    solid,
                    ignored.doubting(Doubt::UnknownLayer),
                )
            }
            None => ignored.doubting(Doubt::UnknownLayer),
        }
    }

    /// `label` is the name that makes it ground.
    fn weigh_ground(&self, mut verdict: Verdict, label: &Label, part: &Part) -> Verdict {
        let is_behind = part.place.is_backdrop();
        let is_in_front = part.place.is_foreground();
        let is_by_layer = label.source == Source::Layer;
        if (is_behind || is_in_front) && (is_by_layer || label.owner.is_in_tileset()) {
            // Some games call their main layer `Foreground`.
            let verdict = verdict.called(part.place.name());
            let mut ignored = verdict.clone().becoming(Role::Ignored);
            let is_by_other_name = is_by_layer && !label.has(Topic::Background);
            ignored.doubt = (is_in_front || is_by_other_name).then_some(Doubt::InScenery);
            return self.in_reserve(
                Reserve::Scenery,
                verdict.doubting(Doubt::OnlyGround),
                ignored,
            );
        }
        if verdict.role == Role::OneWay && !label.has(Topic::OneWay) {
            let solid = verdict
                .clone()
                .becoming(Role::Solid)
                .doubting(Doubt::OnlyGround);
            return self.in_reserve(Reserve::Platform, solid, verdict);
        }
        // Any picture will do to paint a layer called `Collision`.
        let is_plain = part.labels().any(|other| {
            other.says(Topic::Collision)
                && other.clue().is_some()
                && (other.owner.is_layer() || !part.is_object())
        });
        if is_plain {
            verdict.basis = Basis::PlainName;
        }
        let shows_no_ground = |other: &Label| {
            let is_picture = other.source == Source::Mention && other.owner == Owner::Tile;
            is_picture
                && !is_plain
                && other
                    .meaning
                    .is_some_and(|clue| clue.is_sure && !clue.role.is_ground())
        };
        let strange = part
            .own
            .iter()
            .find(|other| other.is_strange() || shows_no_ground(other));
        let floating = part.labels().find(|other| other.says(Topic::MaybeOneWay));
        let is_solid = verdict.role == Role::Solid;
        match (strange, floating) {
            _ if is_behind && !label.owner.is_layer() => verdict.doubting(Doubt::InScenery),
            (Some(name), _) if label.owner.is_layer() => {
                verdict.called(&name.text).doubting(Doubt::ByLayerOnly)
            }
            (_, Some(name)) if is_solid => verdict.called(&name.text).doubting(Doubt::MayBeOneWay),
            _ if !is_solid || !is_by_layer || is_plain || verdict.doubt.is_some() => verdict,
            _ if label.has(Topic::Platform) => verdict.doubting(Doubt::PlatformLayer),
            _ if !part.is_object() => verdict.doubting(Doubt::Unmarked),
            _ => verdict,
        }
    }

    fn in_reserve(&self, reserve: Reserve, needed: Verdict, mut otherwise: Verdict) -> Verdict {
        otherwise.reserve = Some(reserve);
        if self.reserves.contains(&reserve) {
            needed
        } else {
            otherwise
        }
    }
}

/// Whether a denial, such as `solid: false`, takes back what a name says.
fn denies((owner, denied): (Owner, &Role), label: &Label, role: &Role) -> bool {
    if owner == label.owner {
        // `floor: true` stands beside `wall: false`.
        denied == role && label.source != Source::Flag
    } else if owner < label.owner {
        denied == role || *denied == Role::Solid && *role == Role::OneWay
    } else {
        owner.is_layer() && label.owner.is_in_tileset() && *denied == Role::Solid && denied == role
    }
}

/// One that says `player` wins. One that is also called something else may be that thing's.
fn weigh_spawn(mut verdict: Verdict, part: &Part) -> Verdict {
    let is_players = |label: &Label| {
        label.says(Topic::Player)
            && label
                .clue()
                .is_some_and(|clue| clue.is_sure && *clue.role == Role::Spawn)
    };
    let is_others =
        |label: &Label| label.is_strange() || label.has(Topic::Item) && label.can_be_named();
    let is_named = part
        .own
        .iter()
        .any(|label| label.source == Source::Name && is_players(label));
    if !is_named && (verdict.doubt.is_some() || part.labels().any(is_others)) {
        verdict.basis = Basis::VagueName;
        return verdict.doubting(Doubt::VagueName);
    }
    if part.labels().any(is_players) {
        verdict.basis = Basis::PlainName;
    }
    verdict
}

/// A slope that has no outline is no wall. `labels` are those that may say that it is one.
pub(super) fn weigh_slope<'a>(
    verdict: Verdict,
    form: Form,
    mut labels: impl Iterator<Item = &'a Label>,
) -> Verdict {
    let is_square = matches!(form, Form::Cell | Form::Box) && verdict.role == Role::Solid;
    let Some(slope) = labels.find(|label| is_square && label.says(Topic::Slope)) else {
        return verdict;
    };
    let guess = |role| Verdict::new(role, &slope.text, Basis::UsualName);
    match [Topic::Up, Topic::Down, Topic::Side].map(|topic| slope.has(topic)) {
        [true, false, false] => guess(Role::SlopeUp),
        [false, true, false] => guess(Role::SlopeDown),
        _ => guess(Role::Ignored).doubting(Doubt::ShapelessSlope),
    }
}

/// No editor has a way to say how a platform moves, so each game has its own.
pub(super) fn weigh_movement(verdict: Verdict, part: &Part) -> Verdict {
    if !verdict.role.is_ground() && verdict.role != Role::HAZARD {
        return verdict;
    }
    let moves = |label: &&Label| {
        let is_telling = part.is_object() || label.source == Source::Layer;
        part.is_object() && label.says(Topic::Track)
            || is_telling && (label.says(Topic::Moving) || label.says(Topic::Lift))
    };
    // The widest, so that a layer that says so is noticed.
    let moving = part.labels().rfind(moves);
    let is_bare = part.is_object() && part.own.iter().all(|label| label.owner != Owner::Tile);
    let is_track = match moving {
        Some(label) if label.has(Topic::Track) && !label.is_property() => true,
        Some(label) => part.form == Form::Line || is_bare && label.source == Source::Layer,
        // Layers of collision shapes are hidden too, but say what they are.
        None => {
            part.form == Form::Line
                && part.place.is_hidden
                && part.name().is_some_and(|name| name.has(Topic::Platform))
                && part.place.labels.iter().all(|label| label.clue().is_none())
        }
    };
    match moving {
        _ if is_track => verdict.becoming(Role::Ignored).doubting(Doubt::Track),
        Some(_) => verdict.doubting(Doubt::StandsStill),
        None => verdict,
    }
}

/// Walking on lava is the worst misreading, so any mention of a hazard on something safe is a doubt.
pub(super) fn doubt_safety<'a>(
    verdict: Verdict,
    labels: impl Iterator<Item = &'a Label>,
) -> Verdict {
    if [Role::HAZARD, Role::Spawn].contains(&verdict.role) || verdict.doubt == Some(Doubt::Track) {
        return verdict;
    }
    let mut open = labels.take_while(|label| label.denial() != Some(&Role::HAZARD));
    let deadly = open.find(|label| match label.source {
        Source::Mention => label.has(Topic::Hazard) && label.has_only(Topic::Hazard),
        _ => label
            .clue()
            .is_some_and(|clue| clue.is_sure && *clue.role == Role::HAZARD),
    });
    match deadly {
        Some(label) => verdict.called(&label.text).doubting(Doubt::SoundsDeadly),
        None => verdict,
    }
}
