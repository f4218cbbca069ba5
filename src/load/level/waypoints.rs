//! A level's `waypoints`, and the `links` between them.

use super::file::LevelFile;
use crate::ai::Waypoints;
use crate::error::suggest;
use crate::load::loader::Loaded;
use crate::load::values::Scale;
use crate::load::yaml::At;

pub(super) fn resolve(file: &LevelFile, scale: Scale) -> Loaded<Waypoints> {
    let mut waypoints = Waypoints::default();
    for (name, point) in file.waypoints.iter().flatten() {
        let point = scale.point(name, point)?;
        waypoints.points.push((name.clone(), point));
    }
    for link in file.links.iter().flatten() {
        let from = find(&waypoints, &link.from)?;
        let to = find(&waypoints, &link.to)?;
        waypoints.links.push((from, to));
        if link.one_way != Some(true) {
            waypoints.links.push((to, from));
        }
    }
    Ok(waypoints)
}

fn find(waypoints: &Waypoints, name: &At<String>) -> Loaded<usize> {
    waypoints.find(&name.value).ok_or_else(|| {
        let known = waypoints.points.iter().map(|(name, _)| name.as_str());
        let message = format!("there is no waypoint called `{}`", name.value);
        name.location.mistake(message, suggest(&name.value, known))
    })
}
