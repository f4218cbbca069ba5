//! Pronk's characters and bots as a Bevy plug-in.
//!
//! Add [`PronkPlugin`], insert a [`Pronk`] resource, and spawn a [`PronkCharacter`] or a
//! [`PronkBot`]. Write the entity's [`PronkInput`], read [`PronkEvent`]s, and its `Transform`
//! follows. The plug-in draws nothing.
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use bevy_pronk::pronk::{Game, Input, Project};
//! use bevy_pronk::{Pronk, PronkCharacter, PronkEvent, PronkInput, PronkPlugin, PronkSystems};
//!
//! fn steer(mut input: Single<&mut PronkInput>) {
//!     input.hold(Input::default().stick(1.0, 0.0).jump(true));
//! }
//!
//! fn listen(mut events: MessageReader<PronkEvent>) {
//!     for event in events.read() {
//!         println!("{} at {}", event.name, event.position);
//!     }
//! }
//!
//! let game = Game::open(Project::embedded(), "playground", 60)?;
//! let mut app = App::new();
//! app.add_plugins((bevy_time::TimePlugin, PronkPlugin))
//!     .insert_resource(Pronk::new(game))
//!     .add_systems(RunFixedMainLoop, steer.in_set(PronkSystems::Input))
//!     .add_systems(Update, listen);
//! app.world_mut().spawn(PronkCharacter::new("hero"));
//! app.update();
//! # Ok::<(), bevy_pronk::pronk::Error>(())
//! ```

mod components;
mod files;
mod input;
mod messages;
mod resource;
mod roster;
mod tick;
mod transforms;

pub use components::{PronkActor, PronkBot, PronkCharacter, PronkThing};
pub use input::PronkInput;
pub use messages::{PronkError, PronkEvent, PronkReloaded, PronkZone};
pub use pronk;
pub use resource::Pronk;
pub use transforms::sprite_transform;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

/// Runs the game in the [`Pronk`] resource, whenever there is one. It needs Bevy's `TimePlugin`.
///
/// It keeps `Time<Fixed>` at the game's tick rate.
/// To pause or slow the game, change `Time<Virtual>`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PronkPlugin;

/// Where the plug-in works, in the order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PronkSystems {
    /// In `RunFixedMainLoop`, before the frame's ticks: takes up saved files, and sets the fixed
    /// step.
    Prepare,
    /// In `RunFixedMainLoop`, next. It is for your systems that write [`PronkInput`].
    Input,
    /// In `FixedUpdate`: one tick.
    /// Switch and drive things before it, and read its messages after it.
    Tick,
    /// In `RunFixedMainLoop`, after the frame's ticks: writes each `Transform`, which `Update` can
    /// then follow.
    Transforms,
}

impl Plugin for PronkPlugin {
    fn build(&self, app: &mut App) {
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};
        let before_ticks = (PronkSystems::Prepare, PronkSystems::Input).chain();
        let prepare = (
            #[cfg(feature = "watch")]
            files::reload,
            tick::keep_rate,
            roster::match_entities,
            files::report_problems,
        );

        let transforms = (transforms::move_actors, transforms::move_things);

        app.add_message::<PronkEvent>()
            .add_message::<PronkZone>()
            .add_message::<PronkReloaded>()
            .add_message::<PronkError>()
            .add_observer(roster::on_request)
            .add_observer(roster::on_request_removed)
            .add_observer(roster::on_actor_removed)
            .configure_sets(
                RunFixedMainLoop,
                (
                    before_ticks.in_set(BeforeFixedMainLoop),
                    PronkSystems::Transforms.in_set(AfterFixedMainLoop),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                (
                    prepare.chain().in_set(PronkSystems::Prepare),
                    transforms.chain().in_set(PronkSystems::Transforms),
                )
                    .run_if(resource_exists::<Pronk>),
            )
            .add_systems(FixedUpdate, tick::run.in_set(PronkSystems::Tick));
    }
}
