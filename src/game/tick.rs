//! A tick of the whole game: everyone chooses, everyone moves, and only then does any of it count.

use super::Game;
use super::member::Member;
use crate::ai::{Crowd, Mind, Thinker, Tree};
use crate::error::Error;
use crate::sim::{Culprit, Failure, State};

impl Game {
    /// Moves every actor on by one tick. Unless the AI is playing someone, it allocates nothing.
    ///
    /// # Errors
    /// If a script fails, unless that is [tolerated](Self::tolerate_script_errors). Nobody has
    /// moved then, but a script whose `on_event` failed won't get that event again, so that the
    /// next tick can succeed.
    pub fn tick(&mut self) -> Result<(), Error> {
        while let Err(failure) = self.choose_inputs().and_then(|()| self.move_everyone()) {
            self.now.switch_off(&mut self.faults, failure)?;
        }
        self.now.tick += 1;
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
                    culprit: Culprit::Player(index),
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
        let moment = self.now.shared.moment(&role.level, self.now.tick, *id);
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
        if self.drafts.len() == 1 && self.now.shared.bodies.is_empty() {
            return self.move_only_actor();
        }
        self.now
            .tick_everyone(&mut self.vm, &mut self.drafts, &mut self.reports)
    }

    /// With nobody to take turns with, the `Vm`'s own tick is all that it takes.
    #[inline]
    fn move_only_actor(&mut self) -> Result<(), Failure> {
        let Member { id, role, progress } = &mut self.now.members[0];
        let shared = &mut self.now.shared;
        let geometry = &role.level.geometry;
        let mut is_driving = false;
        for slot in shared.bodies.surroundings.driven(&geometry.things) {
            is_driving |= shared.bodies.surroundings.set_off(slot);
        }
        let moment = shared
            .moment(&role.level, self.now.tick, *id)
            .sharing_timers(true);
        let state = &mut *progress.state;
        let draft = &mut self.drafts[0];
        if let Err(error) = self.vm.tick(&role.character, moment, state, draft.input) {
            shared.bodies.surroundings.recall(&geometry.things);
            let culprit = Culprit::Player(0);
            return Err(Failure { culprit, error });
        }
        self.vm.swap_log(&mut draft.log);
        if is_driving {
            let surroundings = &mut shared.bodies.surroundings;
            surroundings
                .driven(&geometry.things)
                .for_each(|slot| surroundings.rest(slot));
        }
        if geometry.has_switches {
            shared.switches.copy_from(&state.switches);
            shared.bodies.take_switches_as_seen(&state.switches.flipped);
        }
        Ok(())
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
