//! Tuning while playing: what the panel and its keys do. `panel.rs` only shows it.

use super::Play;
use crate::app::live::Live;
use crate::app::note::note;
use crate::draw::palette;
use crate::load::Command;
use crate::tools::{Control, Home, Tunable, Tuner};
use crate::world::Bounds;
use crate::{Error, Rect, Snapshot, Thing};
use std::collections::BTreeMap;

/// Seconds for which a key is held before it repeats, and between two repeats.
const REPEAT_AFTER: f64 = 0.35;
const REPEAT_EVERY: f64 = 0.06;
/// px. A click this near to a thing chooses it.
const AIM: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Workbench {
    pub is_open: bool,
    /// By character, so that each keeps its undo and what is unsaved.
    tuners: BTreeMap<String, Tuner>,
    /// The character of the thing that was clicked, whose values take the place of the player's.
    pub subject: Option<String>,
    /// The value that the keys act on, by its place in the list.
    pub chosen: usize,
    /// The keys have chosen it since the panel last scrolled to it.
    pub must_scroll: bool,
    pub attempt: Option<Attempt>,
    /// Why a value was not taken, to show beside it.
    pub refusal: Option<(Tunable, Error)>,
    /// The files could not be read, so the values are the last good ones.
    is_stale: bool,
    /// What became of the last save or undo.
    pub outcome: Option<Result<String, Error>>,
    /// The game before the latest change, whose arc is the old one.
    baseline: Option<Snapshot>,
    /// The panel has written the file, so the next reload is part of the same change.
    awaits_own_save: bool,
    /// A key that repeats, and the seconds for which it has been held.
    held: Option<(Command, f64)>,
}

/// A value that is being dragged or nudged.
pub(crate) struct Attempt {
    pub value: Tunable,
    /// The latest that the game has taken.
    pub text: String,
    /// The latest that was asked for, which may have been refused.
    asked: String,
    /// Steps from where it began, if it is the keys that move it.
    steps: Option<i32>,
}

impl Attempt {
    /// Goes as near to what was asked for as `take` allows, so that a fast drag stops at the very
    /// limit. Of the reasons for a refusal, it gives the one for that limit.
    fn approach(
        &mut self,
        mut reason: Error,
        mut take: impl FnMut(&str) -> Result<(), Error>,
    ) -> Error {
        const MOST_HALVINGS: usize = 10;
        let Control::Dial(dial) = &self.value.control else {
            return reason;
        };
        let mut refused = self.asked.clone();
        for _ in 0..MOST_HALVINGS {
            let [good, bad] =
                [&self.text, &refused].map(|text| dial.number_of(text).min(dial.high));
            let middle = dial.text(good.midpoint(bad));
            if middle == self.text || middle == refused {
                break;
            }
            match take(&middle) {
                Ok(()) => self.text = middle,
                Err(error) => {
                    reason = error;
                    refused = middle;
                }
            }
        }
        reason
    }

    pub fn is_by_pointer(&self) -> bool {
        self.steps.is_none()
    }
}

impl Play {
    /// The name or path of the character whose values are listed.
    fn tuned(&self) -> String {
        let subject = self.workbench.subject.as_ref();
        subject.unwrap_or(&self.setup.character).clone()
    }

    pub(crate) fn tuner(&self) -> Option<&Tuner> {
        self.workbench.tuners.get(&self.tuned())
    }

    fn tuner_mut(&mut self) -> Option<&mut Tuner> {
        let tuned = self.tuned();
        self.workbench.tuners.get_mut(&tuned)
    }

    pub(super) fn values(&self) -> &[Tunable] {
        self.tuner().map_or(&[], |tuner| &tuner.tunables().values)
    }

    /// Whether a broken file stands in the way of changing a value.
    pub(super) fn is_locked(&self, live: &Live) -> bool {
        live.broken.is_some() || self.workbench.is_stale
    }

    /// Reads the values again. It does so with the panel closed too, so that the last good ones are
    /// at hand once a file is broken.
    pub(super) fn read_values(&mut self, live: &Live) {
        let chosen = self.values().get(self.workbench.chosen).cloned();
        // A reload may have taken the last such thing out of the level.
        let is_cast = |name: &str| {
            let mut things = live.game.things();
            things.any(|thing| live.game.character_of(thing.id()) == Some(name))
        };
        if self
            .workbench
            .subject
            .take_if(|name| !is_cast(name))
            .is_some()
        {
            self.workbench.attempt = None;
        }
        let name = self.tuned();
        let actor = self.workbench.subject.is_none().then_some(live.player);
        let level = self.setup.level.clone();
        let outcome = match self.tuner_mut() {
            Some(tuner) => tuner.resume(&live.game, actor, Some(&level)),
            None => Tuner::new(&live.game, actor, &name, Some(&level))
                .map(|tuner| _ = self.workbench.tuners.insert(name, tuner)),
        };
        self.workbench.is_stale = outcome.is_err();
        let found = chosen.and_then(|chosen| self.index_of(&chosen));
        let last = self.values().len().saturating_sub(1);
        self.workbench.chosen = found.unwrap_or(self.workbench.chosen).min(last);
    }

    /// Lists the place and the character of the smallest thing at a position that has a name or a
    /// character's file, or of none, and says whether there is one.
    pub(super) fn choose_thing(&mut self, live: &mut Live, [x, y]: [f64; 2]) -> bool {
        self.keep_value(live);
        let near = Rect::new(x - AIM, y - AIM, 2.0 * AIM, 2.0 * AIM);
        let is_near = |thing: &Thing| Bounds::from(thing.bounds()).meets(near.into());
        let area = |thing: &Thing| {
            let size = Bounds::from(thing.bounds()).size();
            size.x * size.y
        };
        let things = live.game.things_in(near).filter(is_near);
        let character = |thing: &Thing| live.game.character_of(thing.id());
        let thing = things
            .filter(|thing| thing.name().is_some() || character(thing).is_some())
            .min_by(|one, other| area(one).total_cmp(&area(other)));
        let name = thing.and_then(|thing| thing.name());
        let subject = thing.as_ref().and_then(character);
        let subject = subject.filter(|&name| name != self.setup.character);
        if subject != self.workbench.subject.as_deref() {
            self.show_values_of(live, subject);
        }
        if let Some(tuner) = self.tuner_mut() {
            tuner.choose_thing(name);
        }
        self.read_values(live);
        let first = self.values().iter().position(Tunable::is_of_a_thing);
        let first = if subject.is_some() { Some(0) } else { first };
        if let Some(index) = first {
            self.workbench.chosen = index;
            self.workbench.must_scroll = true;
        }
        first.is_some()
    }

    /// The name of the things whose place is listed.
    pub(super) fn chosen_thing(&self) -> Option<&str> {
        let last = self.values().last().filter(|_| self.workbench.is_open)?;
        last.is_of_a_thing().then_some(&last.group)
    }

    fn index_of(&self, value: &Tunable) -> Option<usize> {
        self.values().iter().position(|it| it.is_for_same(value))
    }

    /// Another character or level has taken over.
    pub(super) fn begin_tuning(&mut self, live: &Live) {
        self.show_values_of(live, None);
    }

    fn show_values_of(&mut self, live: &Live, subject: Option<&str>) {
        self.workbench.subject = subject.map(str::to_owned);
        // A nudge that is still held was not meant for this character's file.
        self.workbench.held = None;
        self.workbench.baseline = None;
        self.workbench.refusal = None;
        self.workbench.outcome = None;
        self.workbench.chosen = 0;
        self.read_values(live);
    }

    /// Puts a value into the game at once. `keep_value` saves it.
    pub(super) fn try_value(&mut self, live: &mut Live, value: &Tunable, text: &str) {
        let is_another = |attempt: &Attempt| !attempt.value.is_for_same(value);
        if self.workbench.attempt.as_ref().is_some_and(is_another) {
            self.keep_value(live);
        }
        self.workbench.chosen = self.index_of(value).unwrap_or(self.workbench.chosen);
        let tuned = self.tuned();
        let attempt = self.workbench.attempt.get_or_insert_with(|| Attempt {
            value: value.clone(),
            text: value.text.clone(),
            asked: value.text.clone(),
            steps: None,
        });
        if attempt.asked == text {
            return;
        }
        attempt.asked = text.to_owned();
        let Some(tuner) = self.workbench.tuners.get_mut(&tuned) else {
            return;
        };
        let is_first = !tuner.is_trying();
        let old_text = attempt.text.clone();
        match tuner.try_value(&mut live.game, value, text) {
            Ok(()) => {
                attempt.text = text.to_owned();
                self.workbench.refusal = None;
            }
            Err(error) => {
                let reason =
                    attempt.approach(error, |text| tuner.try_value(&mut live.game, value, text));
                self.workbench.refusal = Some((value.clone(), reason));
            }
        }
        if attempt.text == old_text {
            return;
        }
        self.workbench.outcome = None;
        let band = self.judge.bands.of(value).cloned();
        self.follow_change(live, is_first);
        self.judge.bands.hold(band);
    }

    /// Shows the old and new arcs, and asks for a verdict.
    fn follow_change(&mut self, live: &mut Live, is_new: bool) {
        let before = live.game_changed();
        if is_new {
            self.remark(live, "a value was tuned");
            self.workbench.baseline = Some(before);
            self.judge.begin_change();
        } else {
            self.judge.continue_change();
        }
        self.route = None;
        self.setup.project = live.game.project().clone();
        if let Some(baseline) = &self.workbench.baseline {
            self.preview.compare(live, baseline);
        }
    }

    /// Ends a drag or a nudge.
    pub(super) fn keep_value(&mut self, live: &mut Live) {
        let Some(attempt) = self.workbench.attempt.take() else {
            return;
        };
        let Some(tuner) = self.tuner_mut().filter(|tuner| tuner.is_trying()) else {
            return;
        };
        let old_bytes = tuner.tunables().saved_bytes();
        let outcome = tuner.keep(&mut live.game);
        let is_built_in = tuner.tunables().file_of(&attempt.value).is_built_in;
        self.workbench.awaits_own_save |=
            outcome.is_ok() && tuner.tunables().saved_bytes() != old_bytes;
        let is_saved = !is_built_in && attempt.value.home != Home::Nowhere;
        let verb = if is_saved { "Saved" } else { "Set" };
        let message = format!("{verb} {}: {}", attempt.value.label(), attempt.text);
        self.report(outcome.map(|()| message));
        self.follow_change(live, false);
    }

    pub(super) fn undo(&mut self, live: &mut Live) {
        self.keep_value(live);
        self.workbench.refusal = None;
        // The game has the last good files, and going back from those would lose the broken edit.
        let is_locked = self.is_locked(live);
        let Some(tuner) = self.tuner_mut().filter(|_| !is_locked) else {
            return;
        };
        let old_bytes = tuner.tunables().saved_bytes();
        let outcome = tuner.undo(&mut live.game);
        self.workbench.awaits_own_save |= tuner.tunables().saved_bytes() != old_bytes;
        match outcome {
            Ok(Some(key)) => {
                self.report(Ok(format!("Undid {key}")));
                self.follow_change(live, true);
            }
            Ok(None) => self.report(Ok("There is nothing to undo".to_owned())),
            Err(error) => {
                self.report(Err(error));
                // It may have failed only after changing the game.
                self.follow_change(live, false);
            }
        }
    }

    #[cfg_attr(
        not(feature = "panel"),
        allow(dead_code, reason = "it has only a button")
    )]
    pub(super) fn save_copy(&mut self, live: &mut Live) {
        self.keep_value(live);
        let Some(tuner) = self.tuner_mut() else {
            return;
        };
        let outcome = tuner.save_copy(&mut live.game);
        let message = format!("Saved a copy as {}", tuner.tunables().own.label);
        self.workbench.awaits_own_save |= outcome.is_ok();
        self.report(outcome.map(|()| message));
        self.follow_change(live, false);
    }

    fn report(&mut self, outcome: Result<String, Error>) {
        if let Err(error) = &outcome {
            note(format_args!("error: {error}"));
        }
        self.workbench.outcome = Some(outcome);
    }

    /// Follows up a reload. It says whether that was only the panel's own save coming round.
    pub(super) fn follow_reload(&mut self, live: &Live, before: &Snapshot) -> bool {
        let old_bytes = self.tuner().map(|tuner| tuner.tunables().saved_bytes());
        self.read_values(live);
        let is_as_saved = self.tuner().map(|tuner| tuner.tunables().saved_bytes()) == old_bytes;
        let is_own = std::mem::take(&mut self.workbench.awaits_own_save) && is_as_saved;
        self.route = None;
        if is_own {
            // Another file may have been saved in the same moment, so the verdict is asked for
            // again.
            self.judge.continue_change();
        } else {
            self.workbench.baseline = Some(before.clone());
            self.workbench.refusal = None;
            self.workbench.outcome = None;
            self.judge.begin_change();
        }
        self.preview
            .compare(live, self.workbench.baseline.as_ref().unwrap_or(before));
        is_own
    }

    pub(super) fn toggle_panel(&mut self, live: &mut Live) {
        self.keep_value(live);
        self.workbench.is_open = !self.workbench.is_open;
        self.read_values(live);
    }

    /// A key that chooses a value, nudges it or undoes. None of them changes what can't be seen.
    pub(super) fn tuning_key(&mut self, live: &mut Live, command: Command) {
        if !self.workbench.is_open {
            let hint = format!("{} opens the panel", live.controls.key(Command::Panel));
            return self.announce(hint, palette::TEXT);
        }
        if command == Command::Undo {
            return self.undo(live);
        }
        self.workbench.held = Some((command, 0.0));
        self.repeat(live, command);
    }

    fn repeat(&mut self, live: &mut Live, command: Command) {
        match command {
            Command::PreviousValue => self.choose(live, -1),
            Command::NextValue => self.choose(live, 1),
            Command::Decrease => self.nudge(live, -1),
            _ => self.nudge(live, 1),
        }
    }

    /// Repeats a key that is held, and saves a nudge once its key is let go.
    pub(super) fn follow_keys(&mut self, live: &mut Live, seconds: f64) {
        let Some((command, held_for)) = self.workbench.held.take() else {
            return;
        };
        if !live.controls.holds(command) || !self.workbench.is_open {
            let attempt = self.workbench.attempt.as_ref();
            if attempt.is_some_and(|attempt| !attempt.is_by_pointer()) {
                self.keep_value(live);
            }
            return;
        }
        self.workbench.held = Some((command, held_for + seconds));
        let repeats = |held_for: f64| ((held_for - REPEAT_AFTER).max(0.0) / REPEAT_EVERY).ceil();
        if repeats(held_for + seconds) > repeats(held_for) {
            self.repeat(live, command);
        }
    }

    fn choose(&mut self, live: &mut Live, by: isize) {
        self.keep_value(live);
        let count = self.values().len().max(1) as isize;
        self.workbench.chosen = (self.workbench.chosen as isize + by).rem_euclid(count) as usize;
        self.workbench.must_scroll = true;
    }

    fn nudge(&mut self, live: &mut Live, by: i32) {
        if self.is_locked(live) {
            return;
        }
        let (value, steps) = match &self.workbench.attempt {
            Some(Attempt { steps: None, .. }) => return,
            Some(Attempt {
                value,
                steps: Some(steps),
                ..
            }) => (value.clone(), *steps),
            None => match self.values().get(self.workbench.chosen) {
                Some(value) => (value.clone(), 0),
                None => return,
            },
        };
        let text = match &value.control {
            Control::Dial(dial) => dial.text(dial.nudged(steps + by)),
            Control::Choice(choices) => {
                let index = choices.iter().position(|choice| choice.word == value.text);
                let next = index.unwrap_or(0) as i32 + steps + by;
                choices[next.rem_euclid(choices.len() as i32) as usize]
                    .word
                    .clone()
            }
            Control::Fixed => return,
        };
        self.try_value(live, &value, &text);
        self.workbench.must_scroll = true;
        if let Some(attempt) = &mut self.workbench.attempt {
            attempt.steps = Some(steps + by);
        }
    }
}
