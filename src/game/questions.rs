//! What a host asks of the AI.

use super::Game;
use super::member::{ActorId, Member};
use crate::ai::{
    Destination, Inquiry, Question, Route, Subject, SurfaceGraph, Survey, Thinker,
    start_route_search, start_survey,
};
use crate::error::Error;

impl Game {
    /// Searches for inputs that take an actor from where it is now to a goal. It changes nothing,
    /// and may take seconds: for a character to find its own way while the game runs, use
    /// [`send_to`](Self::send_to).
    ///
    /// # Errors
    /// If the question names a zone or a script that isn't there, the level has no goal, or a
    /// script fails.
    pub fn find_route(&self, id: ActorId, question: &Question) -> Result<Route, Error> {
        self.start_route_search(id, question)?.finish()
    }

    /// The same as [`find_route`](Self::find_route), but the work is left to be done a little at a
    /// time.
    ///
    /// # Errors
    /// As for that.
    pub fn start_route_search(
        &self,
        id: ActorId,
        question: &Question,
    ) -> Result<Inquiry<Route>, Error> {
        start_route_search(self.subject(id)?, question)
    }

    /// Explores all that an actor can get to, and looks for traps.
    /// It changes nothing, and may take seconds.
    ///
    /// # Errors
    /// If the question names a zone or a script that isn't there, or a script fails.
    pub fn survey(&self, id: ActorId, question: &Question) -> Result<Survey, Error> {
        self.start_survey(id, question)?.finish()
    }

    /// The same as [`survey`](Self::survey), but the work is left to be done a little at a time.
    ///
    /// # Errors
    /// As for that.
    pub fn start_survey(&self, id: ActorId, question: &Question) -> Result<Inquiry<Survey>, Error> {
        start_survey(self.subject(id)?, question)
    }

    fn subject(&self, id: ActorId) -> Result<Subject<'_>, Error> {
        let index = self.now.index_of(id)?;
        let (stage, world) = self.now.world_of(index);
        Ok(Subject {
            stage,
            world: Box::new(world),
            velocity: self.now.members[index].role.request.velocity.into(),
        })
    }

    /// Switches some of an actor's scripts off until the next reload, to play a route that was
    /// found without them.
    #[cfg(feature = "workbench")]
    pub(crate) fn leave_out(&mut self, id: ActorId, scripts: &[String]) -> Result<(), Error> {
        let index = self.now.index_of(id)?;
        let role = std::sync::Arc::make_mut(&mut self.now.members[index].role);
        role.character = role.character.without_scripts(scripts)?;
        Ok(())
    }

    /// Lets the AI play a character or a bot until it arrives or gives up, as its
    /// [`activity`](super::Actor::activity) then says. The AI thinks a little in each tick.
    ///
    /// # Errors
    /// If the level has no such place.
    pub fn send_to(&mut self, id: ActorId, destination: Destination) -> Result<(), Error> {
        let index = self.now.index_of(id)?;
        let Member { role, progress, .. } = &mut self.now.members[index];
        let mut mind = progress.mind.clone().unwrap_or_default();
        mind.send(destination, role.level.at(self.now.tick))?;
        progress.mind = Some(mind);
        Ok(())
    }

    /// Undoes [`send_to`](Self::send_to).
    /// A character goes back to what is held, and a bot to its tree.
    ///
    /// # Errors
    /// If the actor is not in the game.
    pub fn clear_destination(&mut self, id: ActorId) -> Result<(), Error> {
        let index = self.now.index_of(id)?;
        if let Some(mind) = &mut self.now.members[index].progress.mind {
            mind.stop();
        }
        Ok(())
    }

    /// For drawing: the place to stand that an actor's [`Destination::Point`] has turned out to
    /// mean.
    pub fn destination_spot(&self, id: ActorId) -> Option<[f64; 2]> {
        let mind = self.now.member(id)?.progress.mind.as_ref()?;
        mind.spot(&self.mind_cache, id.into(), self.now.tick)
    }

    /// For drawing: builds a tick's worth more of an actor's
    /// [`surface_graph`](Self::surface_graph), and says whether it is complete. The AI builds it
    /// anyway when it needs it, and acts the same either way.
    ///
    /// # Errors
    /// If a script fails.
    pub fn build_surface_graph(&mut self, id: ActorId) -> Result<bool, Error> {
        let Member { role, progress, .. } = &self.now.members[self.now.index_of(id)?];
        let thinker = Thinker {
            id: id.into(),
            character: &role.character,
            level: &role.level,
        };
        let mind = progress.mind.clone().unwrap_or_default();
        mind.explore(&mut self.mind_cache, thinker, &progress.state)
    }

    /// For drawing: as much as is built of where an actor can stand, and how it gets between those
    /// places.
    ///
    /// # Errors
    /// If the actor is not in the game.
    pub fn surface_graph(&self, id: ActorId) -> Result<SurfaceGraph<'_>, Error> {
        self.now.index_of(id)?;
        Ok(self.mind_cache.graph(id.into(), self.now.tick))
    }
}
