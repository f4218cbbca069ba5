//! Can this level be beaten? It replays the earlier route, or else searches for any, and then eases
//! it. Without a route, it finds what is in the way.

use super::diagnosis::find_miss;
use super::easing::ease;
use super::explorer::{Atlas, Ending, Explorer, NodeId, Purpose};
use super::inquiry::{Inquiry, Shared};
use super::proof::Proof;
use super::question::Question;
use super::route::{Approach, Miss, Route, RouteStatus};
use super::setting::{Setting, Subject};
use super::strokes::{Stroke, inputs_of};
use super::target::goal_zones;
use crate::error::Error;
use crate::world::Bounds;

/// How many misses a failed search hands on.
const MOST_LEADS: usize = 4;

pub(crate) fn start_route_search(
    subject: Subject,
    question: &Question,
) -> Result<Inquiry<Route>, Error> {
    let way = question.earlier.as_ref().map(|it| it.way.clone());
    start_along(subject, question, way.unwrap_or_default())
}

/// It tries `way` first.
pub(super) fn start_along(
    subject: Subject,
    question: &Question,
    way: Vec<Stroke>,
) -> Result<Inquiry<Route>, Error> {
    let goals = goal_zones(subject.stage.level, question.goal.as_deref())?;
    let setting = Setting::new(subject, question, goals)?;
    let simulator = &setting.simulator;
    let guide = setting.brief(Purpose::Route, &[]).guide;
    let closest = Approach {
        distance: guide.distance(simulator, &simulator.start),
        position: simulator.start.state.position(),
    };
    setting.meter.lock().progress.distance = closest.distance;
    let route = Shared::new(Route {
        status: RouteStatus::Budget,
        inputs: Vec::new(),
        jumps: Vec::new(),
        presses: Vec::new(),
        deaths: 0,
        closest,
        miss: None,
        reached: Vec::new(),
        simulated_ticks: 0,
        ran_out_of_memory: false,
        way,
        leads: Vec::new(),
        miss_inputs: Vec::new(),
        all_presses: question.all_presses,
        tick_rate: simulator.tuning().rate,
    });
    let (meter, work) = (setting.meter.clone(), reach(setting, route.clone()));
    let answer = move |simulated_ticks| Route {
        simulated_ticks,
        ..route.lock().clone()
    };
    Ok(Inquiry::new(meter, answer, work))
}

async fn reach(mut setting: Setting, route: Shared<Route>) -> Result<(), Error> {
    if setting.starts_at_goal() {
        route.lock().status = RouteStatus::Found;
        route.lock().closest.distance = 0.0;
        setting.meter.lock().progress.distance = 0.0;
        return Ok(());
    }
    let question = &setting.question;
    let takes_any_route = question.is_hasty && question.min_window == 0;
    let deaths = question.earlier.as_ref().map_or(u32::MAX, |it| it.deaths);
    let inputs = inputs_of(&route.lock().way);
    let mut atlas = Atlas::new(&setting.simulator, &setting.simulator.start);

    let mut proof = Proof::of(&mut setting, &inputs, deaths)?;
    let is_earlier = proof.is_some();
    if !is_earlier {
        setting.find_surfaces(Bounds::EMPTY).await;
        proof = search(&mut setting, &route, &mut atlas).await?;
    }
    if let Some(proof) = proof {
        proof.fill_in(&mut route.lock());
        setting.meter.lock().progress.distance = 0.0;
        setting.pause(0).await;
        if !takes_any_route {
            if is_earlier {
                setting.find_surfaces(Bounds::EMPTY).await;
            }
            ease(&mut setting, &route, atlas, (proof, is_earlier)).await?;
        }
    }
    setting.pause(0).await;
    Ok(())
}

/// Along the last way that worked and the last misses, if there are any.
async fn search(
    setting: &mut Setting,
    route: &Shared<Route>,
    atlas: &mut Atlas,
) -> Result<Option<Proof>, Error> {
    let (question, way) = (&setting.question, route.lock().way.clone());
    let earlier = question.earlier.as_ref();
    for way in earlier.iter().flat_map(|it| &it.leads).chain([&way]) {
        atlas.add_route(&setting.simulator, &setting.surfaces, way);
    }
    let mut brief = setting.brief(Purpose::Route, &way);
    if question.is_second_look(|earlier| !earlier.arrives()) {
        brief.take_second_look();
    }
    let mut explorer = setting.explorer(brief, std::mem::take(atlas))?;
    let draft = |_: &Setting, explorer: &Explorer| fill_in_approach(&mut route.lock(), explorer);
    let ending = setting.watch(&mut explorer, draft).await?;
    if let Ending::Found(node) = ending {
        *atlas = explorer.take_atlas();
        return Proof::of_node(setting, &explorer, node).map(Some);
    }
    draft(setting, &explorer);
    route.lock().ran_out_of_memory = ending == Ending::OutOfMemory;
    if ending != Ending::Exhausted {
        return Ok(None);
    }
    let misses = explorer.misses(&setting.simulator);
    let leads = misses.iter().map(|it| explorer.tree.strokes(0, it.1));
    route.lock().leads = leads.take(MOST_LEADS).collect();
    route.lock().status = RouteStatus::Exhausted;
    if !setting.question.is_hasty {
        let (short, node) = find_miss(setting, &mut explorer, misses).await?;
        let position = explorer.tree[node].position.into();
        route.lock().miss = Some(Miss { position, short });
        route.lock().miss_inputs = explorer.tree.inputs(node);
    }
    Ok(None)
}

fn fill_in_approach(route: &mut Route, explorer: &Explorer) {
    let (distance, node) = explorer.closest;
    let position_of = |&node: &NodeId| explorer.tree[node].position.into();
    let position = position_of(&node);
    route.closest = Approach { distance, position };
    route.inputs = explorer.tree.inputs(node);
    route.reached = explorer.pioneers.iter().map(position_of).collect();
}
