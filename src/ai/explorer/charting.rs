//! Entering each step of a search in its chart: the link that it shows, and a witness of where it
//! ends.

use super::chart::{Burden, GOAL, Link, PlaceId, Witness, checkpoint_digest};
use super::growth::{Growth, Purpose};
use super::rules::{Fate, Step};
use super::table::{bucket, digest};
use super::tree::Branch;
use crate::ai::simulator::Simulator;
use crate::error::Error;
use crate::world::ThingKind;

impl Growth {
    /// Links the last place to this one. Returns a witness to keep, with where it goes.
    pub fn chart_step(
        &mut self,
        simulator: &mut Simulator,
        branch: &mut Branch,
        step: &Step,
    ) -> Result<Option<(usize, Witness)>, Error> {
        let lineage = branch.lineage;
        let Some(chart) = self.chart.as_mut().filter(|_| !lineage.has_finished) else {
            return Ok(None);
        };
        let context = lineage.context.id;
        let checkpoint = step.at.state.body.checkpoint;
        let place = match lineage.section {
            _ if step.fate == Fate::Arrived => Some(GOAL),
            Some(section) => {
                let (_, position) = simulator.footing(&step.at);
                let across = bucket(position.x, simulator.character.tuning.width);
                Some(chart.place(digest([context, section.into(), across])))
            }
            None if self.tree.len() == 0 => Some(chart.place(step.at.state.hash())),
            None => None,
        };
        let footing = place.zip(lineage.section);
        let burden = || Burden {
            spent: self.contexts.spent(&step.at.state.switches),
            checkpoint,
            loss: self.contexts.loss(&step.at.state),
        };
        let room = match footing {
            _ if self.purpose != Purpose::Survey || place == Some(GOAL) => None,
            Some((place, _)) => chart.room_for(place, &burden()),
            None => {
                let region = self.rules.resolution.region_of(step.at.position());
                let loss = self.contexts.loss(&step.at.state).into();
                chart.room_aloft(digest([
                    context,
                    checkpoint_digest(checkpoint),
                    region,
                    loss,
                ]))
            }
        };
        let witness = room.map(|index| {
            (
                index,
                Witness {
                    node: 0,
                    context,
                    footing,
                    burden: burden(),
                },
            )
        });

        if let Some(place) = place {
            if let Some(from) = lineage.place {
                let link = self.link_from(from, simulator, branch, step)?;
                if let Some(chart) = &mut self.chart {
                    chart.link(link, place);
                }
            }
            branch.lineage.place = Some(place);
            branch.lineage.has_died = false;
        }
        Ok(witness)
    }

    fn link_from(
        &self,
        from: PlaceId,
        simulator: &mut Simulator,
        branch: &Branch,
        step: &Step,
    ) -> Result<Link, Error> {
        let lineage = &branch.lineage;
        let take_off = &self.tree[lineage.take_off];
        let mut link = Link {
            from,
            respawn: lineage.has_died.then_some(take_off.body.checkpoint),
            ..Link::default()
        };
        let spent = self.contexts.spent(&step.at.state.switches);
        if spent.is_empty() {
            return Ok(link);
        }
        let mut start = self.tree.state(lineage.take_off);
        let spent_before = self.contexts.spent(&start.state.switches);
        let underfoot = [
            simulator.switch_under(&start.state),
            simulator.switch_under(&step.at.state),
        ];
        let way = simulator
            .hull(&start)
            .bounds()
            .union(simulator.hull(&step.at).bounds());
        let things = &simulator.level.geometry.things;
        let mut uses_only_triggers = true;
        for switch in spent {
            let thing = things.switchable[usize::from(switch)];
            let is_trigger = things[thing].definition.kind == ThingKind::Trigger;
            if !spent_before.contains(&switch) || underfoot.contains(&Some(switch)) {
                link.uses.push(switch);
                uses_only_triggers &= is_trigger;
            } else if !is_trigger
                && way.meets(simulator.scene(step.at.tick).thing_bounds(thing, 0.0))
            {
                link.needs_gone.push(switch);
            }
        }

        // A coin is used up on the way, but isn't needed. To tell, the link is tried without it.
        let has_achieved = take_off.branch.lineage.context.id != lineage.context.id;
        if !link.uses.is_empty() && uses_only_triggers && !has_achieved {
            for &switch in &link.uses {
                start
                    .state
                    .switches
                    .flipped
                    .set(switch, step.at.state.switches.flipped.has(switch));
            }
            for input in self.tree.inputs(lineage.take_off, *branch) {
                simulator.tick(&mut start, input)?;
            }
            if start.state.body == step.at.state.body {
                link.uses.clear();
            }
        }
        Ok(link)
    }
}
