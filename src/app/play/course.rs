//! A page's levels in their order, and what differs when a playtester plays them.

use super::{Notice, Play};
use crate::app::live::Live;
use crate::draw::palette;
use crate::tools::Conditions;
use crate::{Actor, Error};

/// Seconds from a goal to the next level.
const INTERVAL: f64 = 1.5;

#[derive(Default)]
pub(crate) struct Course {
    /// Without any, the levels are all those of the project.
    pub levels: Vec<Conditions>,
    /// The player sees nothing that is meant for the designer, and a goal leads to the next level.
    pub is_playtest: bool,
    /// Since this run reached a goal.
    pub(super) ticks_since_goal: Option<u64>,
}

impl Course {
    pub(super) fn level_names(&self) -> Vec<String> {
        self.levels
            .iter()
            .filter_map(|it| it.level.clone())
            .collect()
    }

    pub(super) fn position(&self, level: &str) -> Option<usize> {
        let mut levels = self.levels.iter();
        levels.position(|it| it.level.as_deref() == Some(level))
    }

    /// Follows a tick.
    pub(super) fn watch(&mut self, player: Actor) {
        match &mut self.ticks_since_goal {
            Some(ticks) => *ticks += 1,
            none => *none = player.events().contains("goal").then_some(0),
        }
    }
}

impl Play {
    /// Leads a playtester on from a goal.
    pub(super) fn follow_course(&mut self, live: &mut Live) -> Result<(), Error> {
        let course = &self.course;
        let Some(ticks) = course.ticks_since_goal.filter(|_| course.is_playtest) else {
            return Ok(());
        };
        let text = if course.position(&self.setup.level) == course.levels.len().checked_sub(1) {
            "You made it! \"Save my run\" keeps all that you played."
        } else if ticks as f64 >= INTERVAL * live.rate() {
            return self.next_level(live);
        } else {
            "You made it! On to the next level..."
        };
        self.notice = Some(Notice::new(text, palette::GOOD));
        Ok(())
    }

    /// As "hero in gym (2 of 3)".
    pub(super) fn title(&self, live: &Live) -> String {
        let title = format!("{} in {}", live.player().name(), live.game.level_name());
        let count = self.course.levels.len();
        match self.course.position(&self.setup.level) {
            Some(index) if count > 1 => format!("{title} ({} of {count})", index + 1),
            _ => title,
        }
    }
}
