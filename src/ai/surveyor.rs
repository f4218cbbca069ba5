//! Surveying a level: exploring all of it, looking for traps, and then trying it without each
//! script.

use super::explorer::{Chart, Ending, Explorer, Purpose};
use super::inquiry::{Inquiry, Progress, Work};
use super::question::Question;
use super::reach::Reach;
use super::route::RouteStatus;
use super::setting::{Setting, Subject};
use super::survey::{Gates, Stretch, Survey, SurveyStatus, Trap};
use super::target::goal_zones;
use super::traps::{DeadEnd, TrapSearch};
use crate::error::Error;
use crate::world::{Bounds, Vector};

use std::collections::BTreeMap;

pub(crate) fn start_survey(
    subject: Subject,
    question: &Question,
) -> Result<Inquiry<Survey>, Error> {
    let level = subject.stage.level;
    let goals = match &question.goal {
        Some(name) => goal_zones(level, Some(name))?,
        None if question.gates => goal_zones(level, None)?,
        None => level.geometry.zones.goals(),
    };
    let velocity = subject.velocity;
    let setting = Setting::new(subject, question, goals, true)?;
    let character = &setting.simulator.character;
    let mut untried = Vec::new();
    for (index, attached) in character.scripts.list.iter().enumerate().rev() {
        let is_own = (character.running & !character.scripts.from_level) >> index & 1 == 1;
        if is_own && question.gates {
            untried.push(attached.script.name.clone());
        }
    }
    Ok(Inquiry::new(Surveyor {
        setting,
        question: question.clone(),
        velocity,
        step: SurveyStep::FindingSurfaces,
        explorer: None,
        traps: None,
        untried,
        gates: Gates::default(),
        trial: None,
        trials_ticks: 0,
        trials_spent: 0,
    }))
}

#[derive(Clone, Copy, PartialEq)]
enum SurveyStep {
    FindingSurfaces,
    Exploring,
    FindingTraps,
    TryingScripts,
    Done,
    CutShort(Ending),
}

struct Surveyor {
    setting: Setting,
    question: Question,
    velocity: Vector,
    step: SurveyStep,
    explorer: Option<Box<Explorer>>,
    traps: Option<TrapSearch>,
    /// The scripts to go without, last first.
    untried: Vec<String>,
    gates: Gates,
    /// The search without one of them.
    trial: Option<(String, Reach)>,
    /// The simulated ticks of those that are over, and all their work.
    trials_ticks: u64,
    trials_spent: u64,
}

impl Surveyor {
    fn explore(&mut self) -> Result<SurveyStep, Error> {
        let setting = &mut self.setting;
        let Some(explorer) = &mut self.explorer else {
            let mut atlas = setting.atlas();
            atlas.chart = (!setting.goals.is_empty()).then(Chart::default);
            self.explorer = Some(setting.explorer(setting.brief(Purpose::Survey, &[]), atlas)?);
            return Ok(SurveyStep::Exploring);
        };
        Ok(match setting.advance(explorer)? {
            None => SurveyStep::Exploring,
            Some(ending @ (Ending::OutOfBudget | Ending::OutOfMemory)) => {
                SurveyStep::CutShort(ending)
            }
            // One that starts at its goal is over before it can be trapped.
            Some(_) if explorer.arrival.is_none() || setting.starts_at_goal() => SurveyStep::Done,
            Some(_) => {
                self.traps = Some(TrapSearch::new(setting, explorer));
                SurveyStep::FindingTraps
            }
        })
    }

    fn find_traps(&mut self) -> Result<SurveyStep, Error> {
        let (Some(traps), Some(explorer)) = (&mut self.traps, &self.explorer) else {
            return Ok(SurveyStep::TryingScripts);
        };
        Ok(match traps.advance(&mut self.setting, explorer)? {
            None => SurveyStep::FindingTraps,
            Some(Ending::Exhausted) => SurveyStep::TryingScripts,
            Some(ending) => SurveyStep::CutShort(ending),
        })
    }

    fn try_scripts(&mut self) -> Result<SurveyStep, Error> {
        let Some((_, reach)) = &mut self.trial else {
            let Some(script) = self.untried.pop() else {
                return Ok(SurveyStep::Done);
            };
            self.trial = Some((script.clone(), self.search_without(&script)?));
            return Ok(SurveyStep::TryingScripts);
        };
        let is_over = reach.advance()?;
        if let Some((script, reach)) = self.trial.take_if(|_| is_over) {
            let route = reach.answer();
            self.trials_ticks += route.simulated_ticks;
            self.trials_spent += reach.spent();
            match route.status {
                RouteStatus::Budget if route.ran_out_of_memory => {
                    return Ok(SurveyStep::CutShort(Ending::OutOfMemory));
                }
                RouteStatus::Budget => return Ok(SurveyStep::CutShort(Ending::OutOfBudget)),
                RouteStatus::Exhausted => self.gates.needs.push(script),
                RouteStatus::Found | RouteStatus::Tight => self.gates.spare.push(script),
            }
        }
        Ok(SurveyStep::TryingScripts)
    }

    fn search_without(&self, script: &str) -> Result<Reach, Error> {
        let Setting {
            simulator, start, ..
        } = &self.setting;
        let subject = Subject {
            stage: simulator.stage(),
            world: start.clone(),
            velocity: self.velocity,
        };
        let left = self.question.budget.saturating_sub(self.simulated_ticks());
        let mut reach = Reach::new(
            subject,
            &self.question.clone().without(script).budget(left).hasty(),
        )?;
        if let Some(explorer) = &self.explorer
            && let Some(node) = explorer.arrival
        {
            reach.suggest(explorer.tree.strokes(0, node));
        }
        Ok(reach)
    }

    fn simulated_ticks(&self) -> u64 {
        let trial = self
            .trial
            .as_ref()
            .map_or(0, |(_, reach)| reach.progress().simulated_ticks);
        self.setting.simulator.simulated + self.trials_ticks + trial
    }

    fn is_beaten(&self) -> bool {
        self.setting.starts_at_goal()
            || self
                .explorer
                .as_ref()
                .is_some_and(|explorer| explorer.arrival.is_some())
    }

    /// Joins the sections for which `is_reached` has an answer into stretches.
    /// Fixed ground ends at the sides of `limits`.
    fn stretches(
        &self,
        limits: Option<Bounds>,
        is_reached: impl Fn(u32) -> Option<bool>,
    ) -> Vec<Stretch> {
        let Setting {
            simulator,
            surfaces,
            start,
            ..
        } = &self.setting;
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut last = None;
        for (index, section) in (0..).zip(&surfaces.sections) {
            let Some(reached) = is_reached(index) else {
                last = None;
                continue;
            };
            let mut offset = simulator.offset(section.platform, start.tick);
            if section.is_ceiling {
                offset.y += simulator.character.tuning.height;
            }
            let limited = |point: Vector| match limits {
                Some(limits) if section.platform.is_none() => section.at(limits.nearest(point).x),
                _ => point,
            };
            let points = section
                .points
                .iter()
                .map(|&point| <[f64; 2]>::from(limited(point) + offset));
            match stretches.last_mut() {
                Some(stretch) if last == Some((section.surface, reached)) => {
                    stretch.points.extend(points)
                }
                _ => stretches.push(Stretch {
                    points: points.collect(),
                    reached,
                    is_ceiling: section.is_ceiling,
                }),
            }
            last = Some((section.surface, reached));
        }
        stretches.retain(|stretch| stretch.points.first() != stretch.points.last());
        stretches
    }

    fn trap(&self, dead_end: &DeadEnd) -> Trap {
        let switched = dead_end.world.state.switched(&self.setting.simulator.level);
        Trap {
            position: dead_end.world.state.position(),
            inputs: dead_end.inputs.clone(),
            switched: switched.into_iter().map(str::to_owned).collect(),
            ground: self.stretches(Some(dead_end.extent), |section| {
                dead_end.sections.contains(&section).then_some(true)
            }),
        }
    }
}

impl Work<Survey> for Surveyor {
    fn advance(&mut self) -> Result<bool, Error> {
        self.step = match self.step {
            SurveyStep::FindingSurfaces if !self.setting.find_surfaces() => {
                SurveyStep::FindingSurfaces
            }
            SurveyStep::Done => SurveyStep::Done,
            SurveyStep::FindingSurfaces | SurveyStep::Exploring => self.explore()?,
            SurveyStep::FindingTraps => self.find_traps()?,
            SurveyStep::TryingScripts => self.try_scripts()?,
            cut_short @ SurveyStep::CutShort(_) => cut_short,
        };
        Ok(matches!(
            self.step,
            SurveyStep::Done | SurveyStep::CutShort(_)
        ))
    }

    fn spent(&self) -> u64 {
        let trial = self.trial.as_ref().map_or(0, |(_, reach)| reach.spent());
        self.setting.spent() + self.trials_spent + trial
    }

    fn progress(&self) -> Progress {
        let explorer = self.explorer.as_ref();
        Progress {
            simulated_ticks: self.simulated_ticks(),
            distance: explorer.map_or(f64::INFINITY, |explorer| explorer.closest.0),
            explored: self
                .setting
                .share_of(explorer.map_or(0, |explorer| explorer.sections_stood_on)),
        }
    }

    fn answer(&self) -> Survey {
        let explorer = self.explorer.as_ref();
        let mut zones = BTreeMap::new();
        for (index, zone) in (0..).zip(&self.setting.simulator.level.geometry.zones.named) {
            zones.insert(
                zone.name.clone(),
                explorer.is_some_and(|explorer| explorer.zones[index]),
            );
        }
        let dead_ends = self.traps.iter().flat_map(|search| &search.found);
        let traps: Vec<Trap> = dead_ends.map(|dead_end| self.trap(dead_end)).collect();
        let has_goal = !self.setting.goals.is_empty();
        let status = match self.step {
            SurveyStep::Done if has_goal && !self.is_beaten() => SurveyStatus::Unbeatable,
            SurveyStep::Done if traps.is_empty() => SurveyStatus::Sound,
            SurveyStep::Done => SurveyStatus::Traps,
            _ => SurveyStatus::Budget,
        };
        let has_gates = self.question.gates && self.step == SurveyStep::Done && self.is_beaten();
        Survey {
            status,
            surfaces: self.stretches(None, |section| {
                let has_flipped = explorer.is_some_and(|explorer| explorer.has_flipped);
                (has_flipped || !self.setting.surfaces[section].is_ceiling)
                    .then(|| explorer.is_some_and(|explorer| explorer.has_stood_on(section)))
            }),
            zones,
            traps,
            gates: has_gates.then(|| self.gates.clone()),
            simulated_ticks: self.simulated_ticks(),
            ran_out_of_memory: self.step == SurveyStep::CutShort(Ending::OutOfMemory),
            has_goal,
        }
    }
}
