//! One actor's share of a tick that may yet fail.

use super::member::Member;
use crate::ai::Mind;
use crate::sim::{Input, Log, TickEvent};

/// It is kept from tick to tick, so that a tick allocates nothing.
#[derive(Default)]
pub(super) struct Draft {
    pub input: Input,
    /// The actor's mind after choosing that input, if the AI chose it.
    pub mind: Option<Box<Mind>>,
    pub log: Log,
}

impl Draft {
    /// Everyone has moved, so the rest of the tick that made row `tick` can't fail.
    #[inline]
    pub fn commit(&mut self, member: &mut Member, tick: u64) {
        let character = &member.role.character;
        let sprite = &member.role.definition.loaded.sprite;
        let progress = &mut member.progress;
        let state = &progress.state;
        progress.input = self.input;
        if progress.log.clip() != self.log.clip() {
            progress.animator.restart_scripted_clip();
        }
        progress
            .animator
            .watch(character, sprite, &state.body, &self.log);
        progress.ignored_press = progress
            .presses
            .watch(tick, character, self.input, state, &self.log);
        progress.appeared = std::mem::take(&mut progress.placed) || self.log.has(TickEvent::Die);
        if self.mind.is_some() {
            progress.mind = self.mind.take();
        }
        if progress.unreported.events.is_empty() {
            std::mem::swap(&mut *progress.log, &mut self.log);
        } else {
            progress.log.clear();
            progress.log.append(&progress.unreported);
            progress.log.append(&self.log);
            progress.unreported.clear();
        }
    }
}
