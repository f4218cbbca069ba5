//! A tick of the whole game: everyone chooses, everyone moves, and only then does any of it count.

use super::Game;
use super::member::Member;
use crate::ai::Tree;
use crate::error::Error;
use crate::sim::State;

/// A script's error, and whose it is.
struct Failure {
    member: usize,
    error: Error,
}

impl Game {
    /// Moves every actor on by one tick. Unless the AI is playing someone, it allocates nothing.
    ///
    /// # Errors
    /// If a script fails, unless that is [tolerated](Self::tolerate_script_errors). Nobody has moved then,
    /// but an event whose `on_event` failed is dropped, so that the next tick can succeed.
    pub fn tick(&mut self) -> Result<(), Error> {
        while let Err(failure) = self.choose_inputs().and_then(|()| self.move_everyone()) {
            let member = &mut self.now.members[failure.member];
            member.role.switch_off(&mut self.faults, failure.error)?;
            member.progress.restart_mind();
        }
        self.now.tick += 1;
        for (draft, member) in self.drafts.iter_mut().zip(&mut self.now.members) {
            draft.commit(member, self.now.tick);
        }
        Ok(())
    }

    #[inline]
    fn choose_inputs(&mut self) -> Result<(), Failure> {
        for index in 0..self.drafts.len() {
            let member = &self.now.members[index];
            self.drafts[index].input = member.progress.held;
            self.drafts[index].mind = None;
            if member.is_played_by_ai() {
                self.ask_ai(index).map_err(|error| Failure {
                    member: index,
                    error,
                })?;
            }
        }
        Ok(())
    }

    fn ask_ai(&mut self, index: usize) -> Result<(), Error> {
        let Member { id, role, progress } = &self.now.members[index];
        let tree = role.definition.behaviour.as_ref().map(|behaviour| Tree {
            behaviour,
            waypoints: &self.files.level.waypoints,
            player: nearest_player(&self.now.members, &progress.state),
        });
        let cache = self.mind_caches.entry(*id).or_default();
        let moment = role.level.at(self.now.tick);
        let mut mind = progress.mind.clone().unwrap_or_default();
        let draft = &mut self.drafts[index];
        draft.input = mind.decide(cache, &role.character, moment, &progress.state, tree)?;
        draft.mind = Some(mind);
        Ok(())
    }

    #[inline]
    fn move_everyone(&mut self) -> Result<(), Failure> {
        let count = self.drafts.len();
        for index in 0..count {
            let Member { role, progress, .. } = &mut self.now.members[index];
            let draft = &mut self.drafts[index];
            // The `Vm` puts back the state that fails, so the last needs no copy.
            if index + 1 < count {
                draft.state_before = progress.state;
            }
            let moment = role.level.at(self.now.tick);
            if let Err(error) =
                self.vm
                    .tick(&role.character, moment, &mut progress.state, draft.input)
            {
                for (draft, member) in self.drafts[..index].iter().zip(&mut self.now.members) {
                    member.progress.state = draft.state_before;
                }
                return Err(Failure {
                    member: index,
                    error,
                });
            }
            self.vm.swap_log(&mut draft.log);
        }
        Ok(())
    }
}

/// Of two that are as near, it is the one that was added first.
fn nearest_player<'a>(members: &'a [Member], bot: &State) -> Option<&'a State> {
    let distance = |state: &State| (state.body.position - bot.body.position).length();
    let players = members.iter().filter(|member| !member.role.is_bot());
    let states = players.map(|member| &member.progress.state);
    states.min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
