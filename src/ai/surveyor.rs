//! Surveying a level: exploring all of it, looking for traps, and then trying it without each
//! script.

use super::explorer::{Atlas, Chart, Ending, Explorer, Purpose};
use super::facts::bits;
use super::inquiry::{Inquiry, Shared};
use super::question::Question;
use super::reach::start_along;
use super::route::RouteStatus;
use super::setting::{Setting, Subject};
use super::strokes::Stroke;
use super::survey::{Gates, Stretch, Survey, SurveyStatus, Trap};
use super::target::goal_zones;
use super::traps::{DeadEnd, find_traps};
use crate::error::Error;
use crate::world::{Bounds, Vector};

/// Simulated ticks of a search without a script, between looks at whether the slice is over.
const PIECE: u64 = 1_000;

pub(crate) fn start_survey(
    subject: Subject,
    question: &Question,
) -> Result<Inquiry<Survey>, Error> {
    let (level, velocity) = (subject.stage.level, subject.velocity);
    let goals = match &question.goal {
        None if !question.gates => level.geometry.zones.goals(),
        name => goal_zones(level, name.as_deref())?,
    };
    let zones = level.geometry.zones.named.iter();
    let survey = Shared::new(Survey {
        status: SurveyStatus::Budget,
        surfaces: Vec::new(),
        zones: zones.map(|zone| (zone.name.clone(), false)).collect(),
        traps: Vec::new(),
        gates: None,
        simulated_ticks: 0,
        ran_out_of_memory: false,
        has_goal: !goals.is_empty(),
    });
    let mut setting = Setting::new(subject, question, goals)?;
    let (meter, draft) = (setting.meter.clone(), survey.clone());
    let answer = move |simulated_ticks| Survey {
        simulated_ticks,
        ..draft.lock().clone()
    };
    Ok(Inquiry::new(meter, answer, async move {
        let ending = look_everywhere(&mut setting, &survey, velocity).await?;
        survey.lock().ran_out_of_memory = ending == Ending::OutOfMemory;
        setting.pause(0).await;
        Ok(())
    }))
}

/// It is `Exhausted` unless it was cut short.
async fn look_everywhere(
    setting: &mut Setting,
    survey: &Shared<Survey>,
    velocity: Vector,
) -> Result<Ending, Error> {
    let has_goal = survey.lock().has_goal;
    setting.find_surfaces(setting.simulator.level.bounds).await;
    let mut atlas = Atlas::new(&setting.simulator, &setting.simulator.start);
    atlas.chart = has_goal.then(Chart::default);
    let mut explorer = setting.explorer(setting.brief(Purpose::Survey, &[]), atlas)?;
    let draft = |setting: &Setting, it: &Explorer| fill_in(&mut survey.lock(), setting, it);
    let mut ending = setting.watch(&mut explorer, draft).await?;
    draft(setting, &explorer);

    let way = explorer.tree.strokes(0, explorer.arrival.unwrap_or(0));
    let is_beaten = explorer.arrival.is_some() || setting.starts_at_goal();
    // One that starts at its goal is over before it can be trapped.
    if ending == Ending::Exhausted && is_beaten && !setting.starts_at_goal() {
        let mut found = Vec::new();
        ending = find_traps(setting, &mut explorer, &way, &mut found).await?;
        survey.lock().traps = found.into_iter().map(|it| trap(setting, it)).collect();
    }
    if ending == Ending::Exhausted && is_beaten && setting.question.gates {
        ending = try_scripts(setting, survey, &way, velocity).await?;
    }
    let mut survey = survey.lock();
    survey.status = match ending {
        Ending::Exhausted if has_goal && !is_beaten => SurveyStatus::Unbeatable,
        Ending::Exhausted if survey.traps.is_empty() => SurveyStatus::Sound,
        Ending::Exhausted => SurveyStatus::Traps,
        _ => SurveyStatus::Budget,
    };
    Ok(ending)
}

/// Searches without each of the character's own scripts in turn.
async fn try_scripts(
    setting: &mut Setting,
    survey: &Shared<Survey>,
    way: &[Stroke],
    velocity: Vector,
) -> Result<Ending, Error> {
    let character = setting.simulator.character.clone();
    let own = character.running & !character.scripts.from_level;
    let mut gates = Gates::default();
    for index in bits(own).filter(|&it| it < character.scripts.list.len()) {
        let script = &character.scripts.list[index].script.name;
        let before = setting.simulator.simulated;
        let subject = Subject {
            stage: setting.simulator.stage(),
            world: setting.simulator.start.clone(),
            velocity,
        };
        let left = setting.question.budget.saturating_sub(before);
        let question = setting.question.clone().without(script).budget(left);
        let mut trial = start_along(subject, &question.hasty(), way.to_vec())?;
        let mut is_over = false;
        while !is_over {
            is_over = trial.work(PIECE)?;
            setting.simulator.simulated = before + trial.progress().simulated_ticks;
            setting.pause(1).await;
        }
        let route = trial.answer();
        match route.status {
            RouteStatus::Budget if route.ran_out_of_memory => return Ok(Ending::OutOfMemory),
            RouteStatus::Budget => return Ok(Ending::OutOfBudget),
            RouteStatus::Exhausted => gates.needs.push(script.clone()),
            RouteStatus::Found | RouteStatus::Tight => gates.spare.push(script.clone()),
        }
    }
    survey.lock().gates = Some(gates);
    Ok(Ending::Exhausted)
}

/// What has been reached.
fn fill_in(survey: &mut Survey, setting: &Setting, explorer: &Explorer) {
    let zones = &setting.simulator.level.geometry.zones.named;
    for (zone, _) in zones.iter().zip(&explorer.zones).filter(|it| *it.1) {
        survey.zones.insert(zone.name.clone(), true);
    }
    survey.surfaces = stretches(setting, None, |section| {
        let counts = explorer.has_flipped || !setting.surfaces[section].is_ceiling;
        counts.then(|| explorer.has_stood_on(section))
    });
}

fn trap(setting: &Setting, trap: DeadEnd) -> Trap {
    let switched = trap.world.state.switched(&setting.simulator.level);
    let is_in = |section| trap.sections.contains(&section).then_some(true);
    Trap {
        position: trap.world.state.position(),
        switched: switched.into_iter().map(str::to_owned).collect(),
        ground: stretches(setting, Some(trap.extent), is_in),
        inputs: trap.inputs,
    }
}

/// Joins the sections for which `is_reached` has an answer into stretches.
/// Fixed ground ends at the sides of `limits`.
fn stretches(
    setting: &Setting,
    limits: Option<Bounds>,
    is_reached: impl Fn(u32) -> Option<bool>,
) -> Vec<Stretch> {
    let simulator = &setting.simulator;
    let sections = (0..).zip(&setting.surfaces.sections);
    let sections: Vec<_> = sections.map(|(id, it)| (is_reached(id), it)).collect();
    let mut stretches = Vec::new();
    for run in sections.chunk_by(|a, b| (a.0, a.1.surface) == (b.0, b.1.surface)) {
        let (Some(reached), first) = run[0] else {
            continue;
        };
        let is_ceiling = first.is_ceiling;
        let mut offset = simulator.offset(first.platform, simulator.start.tick);
        offset.y += f64::from(is_ceiling) * simulator.tuning().height;
        let limits = limits.filter(|_| first.platform.is_none());
        let mut points = Vec::<[f64; 2]>::new();
        for (_, section) in run {
            let limited = |point| limits.map_or(point, |it| section.at(it.nearest(point).x));
            let own = section.points.iter().map(|&point| limited(point) + offset);
            points.extend(own.map(<[f64; 2]>::from));
        }
        if points.first() != points.last() {
            stretches.push(Stretch {
                points,
                reached,
                is_ceiling,
            });
        }
    }
    stretches
}
