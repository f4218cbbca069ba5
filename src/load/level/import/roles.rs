//! What a tile, object or entity is for: what the level file says, or else a guess.

use super::guess::Guesser;
use super::labels::{Label, Owner, Role, Source, Tier};
use super::verdict::{Basis, Doubt, Form, Verdict};
use super::words::Topic;
use crate::error::{plain_name, suggest};
use crate::load::level::file::ImportFile;
use crate::load::loader::Loaded;
use crate::load::values::Names;
use crate::load::yaml::At;
use std::collections::BTreeSet;

/// One key of `import` that gives names a role.
pub(super) struct Choice<'a> {
    pub role: Role,
    pub key: &'a str,
    pub names: &'a At<Names>,
    plain_names: BTreeSet<String>,
}

/// In the order in which they win, if two name the same thing.
pub(super) fn choices(file: &ImportFile) -> Vec<Choice<'_>> {
    let mut keys = vec![
        (Role::Ignored, "ignore", file.ignore.as_ref()),
        (Role::Spawn, "spawn", file.spawn.as_ref()),
        (Role::zone("hazard"), "hazard", file.hazard.as_ref()),
        (Role::zone("goal"), "goal", file.goal.as_ref()),
    ];
    for (zone, names) in file.zones.iter().flatten() {
        keys.push((Role::zone(zone), zone, Some(names)));
    }
    keys.extend([
        (Role::SlopeUp, "slope_up", file.slope_up.as_ref()),
        (Role::SlopeDown, "slope_down", file.slope_down.as_ref()),
        (Role::OneWay, "one_way", file.one_way.as_ref()),
        (Role::Solid, "solid", file.solid.as_ref()),
    ]);
    let mut choices = Vec::new();
    for (role, key, names) in keys {
        if let Some(names) = names {
            let plain_names = names.value.0.iter().map(|name| plain_name(name)).collect();
            choices.push(Choice {
                role,
                key,
                names,
                plain_names,
            });
        }
    }
    choices
}

/// A label that the level file names.
struct Chosen<'a> {
    role: Role,
    label: &'a Label,
    depth: usize,
    /// Whether it is a tileset's mark for solid, such as `collides`.
    is_mark: bool,
}

pub(super) struct Roles<'a> {
    choices: Vec<Choice<'a>>,
    guesser: Guesser,
    /// Every name met, to check the level file's against.
    met: BTreeSet<String>,
}

impl<'a> Roles<'a> {
    /// `lacking` are the roles that a last resort may have.
    pub fn new(file: &'a ImportFile, lacking: Vec<Role>) -> Self {
        let choices = choices(file);
        let mut replaced: Vec<Role> = choices.iter().map(|choice| choice.role.clone()).collect();
        replaced.retain(|role| *role != Role::Ignored);
        Self {
            choices,
            guesser: Guesser { replaced, lacking },
            met: BTreeSet::new(),
        }
    }

    pub fn meet(&mut self, labels: &[Label]) {
        for label in labels {
            if !label.text.is_empty() && !self.met.contains(&label.text) {
                self.met.insert(label.text.clone());
            }
        }
    }

    /// `tiers` go from the part itself out to its layer's groups.
    pub fn judge(&mut self, tiers: &[Tier], form: Form) -> Verdict {
        for tier in tiers {
            self.meet(tier.labels);
        }
        let chosen = self.chosen(tiers);
        if let Some(chosen) = &chosen
            && chosen.role == Role::Ignored
        {
            return Verdict::new(Role::Ignored, &chosen.label.text, Basis::LevelFile);
        }
        let (guess, guess_depth) = self.guesser.guess(tiers, form);
        let mut verdict = match &chosen {
            Some(chosen) => weigh(chosen, guess, guess_depth, tiers),
            None => guess,
        };
        // What the level file says of a tier is not doubted.
        let open_tiers = match &chosen {
            Some(chosen) => &tiers[..chosen.depth],
            None => tiers,
        };
        let is_guess = verdict.basis != Basis::LevelFile;
        let is_pointless = form == Form::Point || (form == Form::AutoTile && is_guess);
        if verdict.role.is_ground() && is_pointless {
            let name = Label::new(Source::Name, &verdict.name);
            verdict = Verdict::ignored();
            if form == Form::Point && is_guess && name.has_any(&[Topic::Platform, Topic::Lift]) {
                verdict = verdict.doubting(Doubt::Sizeless, &name.text);
            }
        }
        verdict = weigh_slope(verdict, open_tiers, form);
        verdict = weigh_movement(verdict, open_tiers, form);
        let is_only_marked = chosen.is_some_and(|chosen| chosen.is_mark);
        let hazard_tiers = if is_only_marked { tiers } else { open_tiers };
        let is_backdrop = tiers.iter().any(|tier| tier.is_backdrop());
        if !is_backdrop && form != Form::AutoTile {
            verdict = self.doubt_harmlessness(verdict, hazard_tiers);
        }
        verdict
    }

    /// The nearest label that the level file names.
    /// `ignore` wins at any depth, and a layer outranks a tileset's mark.
    fn chosen<'b>(&self, tiers: &[Tier<'b>]) -> Option<Chosen<'b>> {
        let mut best: Option<Chosen> = None;
        for (depth, tier) in tiers.iter().enumerate() {
            for choice in &self.choices {
                let is_named = |label: &&Label| {
                    !matches!(label.source, Source::Denied | Source::Zero)
                        && choice.plain_names.contains(&label.plain)
                };
                let Some(label) = tier.labels.iter().find(is_named) else {
                    continue;
                };
                let is_property = matches!(label.source, Source::Flag | Source::Property);
                let found = Chosen {
                    role: choice.role.clone(),
                    label,
                    depth,
                    is_mark: choice.role == Role::Solid && tier.owner == Owner::Tile && is_property,
                };
                if found.role == Role::Ignored {
                    return Some(found);
                }
                if best.as_ref().is_none_or(|best| best.is_mark) {
                    best = Some(found);
                }
            }
        }
        best
    }

    /// Walking on lava is the worst misreading, so any mention of a hazard on something safe is a
    /// doubt.
    fn doubt_harmlessness(&self, verdict: Verdict, tiers: &[Tier]) -> Verdict {
        let hazard = Role::zone("hazard");
        if verdict.role == hazard || verdict.role == Role::Spawn || verdict.has_doubt(Doubt::Track)
        {
            return verdict;
        }
        for label in tiers.iter().flat_map(|tier| tier.labels) {
            if label.denial().as_ref() == Some(&hazard) {
                break;
            }
            let is_mentioned = label.source == Source::Mention
                && label.has(Topic::Hazard)
                && label.has_only(&[Topic::Hazard]);
            let is_named = label
                .hint()
                .is_some_and(|hint| hint.role == hazard && hint.is_sure);
            if is_mentioned || is_named {
                return verdict.doubting(Doubt::Harmless, &label.text);
            }
        }
        verdict
    }

    /// Refuses a name in the level file that the map doesn't have.
    pub fn check_all_met(&self) -> Loaded<()> {
        let met: BTreeSet<String> = self.met.iter().map(|name| plain_name(name)).collect();
        for Choice { key, names, .. } in &self.choices {
            for name in &names.value.0 {
                if met.contains(&plain_name(name)) {
                    continue;
                }
                let message = format!(
                    "`{key}` names `{name}`, but the map has no layer, class, property, value or entity called that"
                );
                let known = self.met.iter().map(String::as_str);
                let help = suggest(name, known.filter(|name| !name.starts_with(TILE_NUMBER)));
                return Err(names.location.mistake(message, help));
            }
        }
        Ok(())
    }
}

/// `gid 7` names one of a Tiled map's tiles.
pub(super) const TILE_NUMBER: &str = "gid ";

/// What the level file says of a layer holds for all on it, but a spike among solid tiles is still
/// a spike.
fn weigh(chosen: &Chosen, guess: Verdict, guess_depth: usize, tiers: &[Tier]) -> Verdict {
    let verdict = Verdict::new(chosen.role.clone(), &chosen.label.text, Basis::LevelFile);
    let is_zone = matches!(chosen.role, Role::Zone(_));
    let is_nearer = guess_depth < chosen.depth;
    let has_own_role = !matches!(guess.role, Role::Solid | Role::Ignored) && guess.doubt.is_none();
    if is_nearer && has_own_role && (!is_zone || guess.role == Role::Spawn) {
        return guess;
    }
    if !chosen.role.is_ground() {
        return verdict;
    }
    let mut nearer_labels = tiers[..chosen.depth].iter().flat_map(|tier| tier.labels);
    if nearer_labels.any(|label| label.denial() == Some(Role::Solid)) {
        return Verdict::ignored();
    }
    if is_nearer && guess.role != Role::Solid && !guess.name.is_empty() {
        return verdict.doubting(Doubt::StrangeName, &guess.name);
    }
    match tiers.iter().find(|tier| tier.is_backdrop()) {
        Some(layer) if chosen.is_mark && !layer.labels.is_empty() => {
            verdict.doubting(Doubt::InScenery, &layer.labels[0].text)
        }
        _ => verdict,
    }
}

/// A slope that has no outline is no wall.
fn weigh_slope(verdict: Verdict, tiers: &[Tier], form: Form) -> Verdict {
    let is_square = matches!(form, Form::Cell | Form::Box);
    let slope = tiers.iter().find_map(|tier| tier.saying(Topic::Slope));
    let Some(slope) = slope.filter(|_| is_square && verdict.role == Role::Solid) else {
        return verdict;
    };
    let mut labels = tiers.iter().flat_map(|tier| tier.labels);
    match (
        slope.has(Topic::Up),
        slope.has(Topic::Down),
        slope.has(Topic::Side),
    ) {
        (true, false, false) => Verdict::new(Role::SlopeUp, &slope.text, Basis::UsualName),
        (false, true, false) => Verdict::new(Role::SlopeDown, &slope.text, Basis::UsualName),
        _ => {
            // Tiles of one class may lean either way, so each goes by its number.
            let number = labels.find(|label| label.text.starts_with(TILE_NUMBER));
            let mut ignored = Verdict::ignored();
            ignored.name = slope.text.clone();
            ignored.doubting(Doubt::ShapelessSlope, &number.unwrap_or(slope).text)
        }
    }
}

/// No editor has a way to say how a platform moves, so each game has its own.
fn weigh_movement(verdict: Verdict, tiers: &[Tier], form: Form) -> Verdict {
    if !verdict.role.is_ground() && !verdict.role.is_zone("hazard") {
        return verdict;
    }
    let is_object = form.is_object();
    let mut labels = tiers.iter().flat_map(|tier| tier.labels);
    let moves = |label: &&Label| {
        let is_telling = is_object || label.source == Source::Layer;
        let has_track = is_object && label.says(Topic::Track);
        has_track || is_telling && (label.says(Topic::Moving) || label.says(Topic::Lift))
    };
    // The widest, so that a layer that says so is noticed.
    let Some(moving) = labels.clone().rfind(moves) else {
        return verdict;
    };
    let is_name = |label: &&Label| matches!(label.source, Source::Name | Source::Layer);
    let name = &labels.find(is_name).unwrap_or(moving).text;
    let is_called_track = is_name(&moving) && moving.has(Topic::Track);
    let shows_tile = tiers.iter().any(|tier| tier.owner == Owner::Tile);
    let is_bare_on_moving_layer = is_object && !shows_tile && moving.source == Source::Layer;
    let is_track = form == Form::Line || is_called_track || is_bare_on_moving_layer;
    if verdict.basis != Basis::LevelFile && is_track {
        let qualified = tiers[0]
            .labels
            .iter()
            .find(|label| label.source == Source::Qualified);
        return Verdict::ignored()
            .doubting(Doubt::Track, qualified.map_or(name, |label| &label.text));
    }
    verdict.doubting(Doubt::StandsStill, name)
}
