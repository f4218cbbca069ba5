//! A tick of the whole game: everyone chooses, everyone moves, and only then does any of it count.

use super::Game;
use super::member::Member;
use super::shared::owner;
use crate::ai::{Crowd, Mind, Thinker, Tree};
use crate::error::Error;
use crate::script::MOST_SLOTS;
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
    /// If a script fails, unless that is [tolerated](Self::tolerate_script_errors). Nobody has
    /// moved then, but a script whose `on_event` failed won't get that event again, so that the
    /// next tick can succeed.
    pub fn tick(&mut self) -> Result<(), Error> {
        while let Err(failure) = self.choose_inputs().and_then(|()| self.move_everyone()) {
            let member = &mut self.now.members[failure.member];
            member.role.switch_off(&mut self.faults, failure.error)?;
            member.progress.restart_mind();
        }
        self.now.tick += 1;
        self.now.shared.end_tick();
        for (draft, member) in self.drafts.iter_mut().zip(&mut self.now.members) {
            draft.commit(member, self.now.tick);
        }
        Ok(())
    }

    #[inline]
    fn choose_inputs(&mut self) -> Result<(), Failure> {
        let mut crowd = None;
        for index in 0..self.drafts.len() {
            let member = &self.now.members[index];
            self.drafts[index].input = member.progress.held;
            self.drafts[index].mind = None;
            if member.is_played_by_ai() {
                let crowd =
                    *crowd.get_or_insert_with(|| crowd_of(&self.now.members, self.now.tick));
                self.ask_ai(index, crowd).map_err(|error| Failure {
                    member: index,
                    error,
                })?;
            }
        }
        Ok(())
    }

    fn ask_ai(&mut self, index: usize, crowd: Crowd) -> Result<(), Error> {
        let Member { id, role, progress } = &self.now.members[index];
        let tree = role.definition.behaviour.as_ref().map(|behaviour| Tree {
            behaviour,
            waypoints: &self.files.level.waypoints,
            player: nearest_player(&self.now.members, &progress.state),
        });
        let thinker = Thinker {
            id: (*id).into(),
            character: &role.character,
            level: &role.level,
        };
        let moment = role
            .level
            .at(self.now.tick)
            .within(&self.now.shared.resting);
        let mut mind = progress.mind.clone().unwrap_or_default();
        let draft = &mut self.drafts[index];
        draft.input = mind.decide(
            &mut self.mind_cache,
            thinker,
            moment,
            &progress.state,
            tree,
            crowd,
        )?;
        draft.mind = Some(mind);
        Ok(())
    }

    #[inline]
    fn move_everyone(&mut self) -> Result<(), Failure> {
        let has_switches = self.level().geometry.has_switches;
        let count = self.drafts.len();
        for index in 0..count {
            // The `Vm` puts back the state that fails, so the last needs no copy.
            if index + 1 < count {
                let state = &self.now.members[index].progress.state;
                self.drafts[index]
                    .state_before
                    .copy_from(state, MOST_SLOTS, has_switches);
            }
            if has_switches
                && let Some([earlier, member]) = self.now.members[..=index].last_chunk_mut()
            {
                member
                    .progress
                    .state
                    .borrow_switches(&earlier.progress.state.switches);
            }
            if let Err(error) = self.move_one(index, has_switches) {
                self.take_back_moves(index);
                return Err(Failure {
                    member: index,
                    error,
                });
            }
        }
        if has_switches && let Some(last) = self.now.members.last() {
            self.now
                .shared
                .switches
                .copy_from(&last.progress.state.switches);
            self.now.shared.hand_out(&mut self.now.members);
        }
        Ok(())
    }

    #[inline]
    fn move_one(&mut self, index: usize, has_switches: bool) -> Result<(), Error> {
        let member = &mut self.now.members[index];
        let draft = &mut self.drafts[index];
        let surroundings = &mut self.now.shared.moving;
        surroundings.owner = Some(owner(member.id));
        let moment = member.role.level.at(self.now.tick).within(surroundings);
        self.vm.tick(
            &member.role.character,
            moment,
            &mut member.progress.state,
            draft.input,
        )?;
        self.vm.swap_log(&mut draft.log);
        if has_switches {
            surroundings.boxes[index] = (owner(member.id), member.hull());
        }
        Ok(())
    }

    /// Of the first `count` members.
    #[cold]
    fn take_back_moves(&mut self, count: usize) {
        let has_switches = self.level().geometry.has_switches;
        for (draft, member) in self.drafts[..count].iter().zip(&mut self.now.members) {
            member
                .progress
                .state
                .copy_from(&draft.state_before, MOST_SLOTS, has_switches);
        }
        self.now.shared.note_boxes(&self.now.members);
        self.now.shared.hand_out(&mut self.now.members);
    }
}

/// The minds that are in the middle of a search take turns. If none is, the first may start one.
fn crowd_of(members: &[Member], tick: u64) -> Crowd {
    let mut graphs = Vec::new();
    let mut searching = Vec::new();
    for member in members.iter().filter(|member| member.is_played_by_ai()) {
        let mind = member.progress.mind.as_deref();
        if mind.is_some_and(Mind::is_searching) {
            searching.push(member.id);
        }
        let graph = (
            &member.role.definition.name,
            mind.and_then(|mind| mind.region(&member.role.level)),
        );
        if !graphs.contains(&graph) {
            graphs.push(graph);
        }
    }
    let turn = match tick.checked_rem(searching.len() as u64) {
        Some(index) => Some(searching[index as usize]),
        None => members
            .iter()
            .find(|member| member.is_played_by_ai())
            .map(|member| member.id),
    };
    Crowd {
        turn: turn.map_or(0, u64::from),
        graphs: graphs.len() as u32,
    }
}

/// Of two that are as near, it is the one that was added first.
fn nearest_player<'a>(members: &'a [Member], bot: &State) -> Option<&'a State> {
    let distance =
        |state: &State| (state.body.level_position() - bot.body.level_position()).length();
    let players = members.iter().filter(|member| !member.role.is_bot());
    let states = players.map(|member| &*member.progress.state);
    states.min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
