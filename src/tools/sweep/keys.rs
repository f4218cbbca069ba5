//! From `KEY` or `KEY=LOW..HIGH`, as it is typed, to an axis.

use super::axis::Axis;
use super::criterion::{Criterion, Matchup};
use crate::error::{Error, closest, shorten};
use crate::load::{Dial, Loader, Tunable, is_key_of_things};
use crate::units::{Quantity, split_number};

/// In the key's unit. A whole number is taken for a count, unless its span is wider than this.
const WIDEST_COUNT: f64 = 10.0;
/// In the key's unit. Values are written to nine decimals, which must tell a span's steps apart.
const NARROWEST_SPAN: f64 = 1e-6;
const LARGEST_END: f64 = 1e7;
const SPAN_HELP: &str = "write the span as \"jump.height=1 tile..6 tiles\"";

/// Every number that the panel has a slider for. `level` is what loads the matchup's.
pub(crate) fn every_axis(matchup: &Matchup, level: &str) -> Result<Vec<Axis>, Error> {
    let values = values_of(matchup, level)?;
    let sliders = values.iter().filter_map(Axis::of_slider);
    Ok(sliders.map(over_its_slider).collect())
}

/// The key is looked up on the matchup, and for scenarios in the project's other files too.
pub(crate) fn axis_of(
    typed: &str,
    criterion: &Criterion,
    matchup: &Matchup,
    level: &str,
) -> Result<Axis, Error> {
    let (key, span) = match typed.split_once('=') {
        Some((key, span)) => (key.trim(), Some(span)),
        None => (typed.trim(), None),
    };
    let mut listed = value_of(key, matchup, level);
    if matches!(criterion, Criterion::Tests(_)) && !matches!(listed, Ok(Some(_))) {
        listed = Ok(value_elsewhere(key, matchup, level));
    }
    let Some(value) = listed? else {
        return unlisted_axis(key, span, criterion, matchup, level);
    };
    let axis = Axis::of_slider(&value).ok_or_else(|| {
        let message = format!("`{}` is not a number, so it has no span", shorten(key));
        Error::new(message).help("give it one value with `--set`")
    })?;
    let axis = match span {
        Some(span) => over_span(axis, span, matchup).map_err(|error| error.about(key))?,
        None => over_its_slider(axis),
    };
    if matches!(criterion, Criterion::Tests(_)) {
        check_somewhere(&axis, criterion)?;
    }
    Ok(axis)
}

fn values_of(matchup: &Matchup, level: &str) -> Result<Vec<Tunable>, Error> {
    let mut loader = Loader::new(&matchup.project);
    let (character, rate) = (&matchup.character, matchup.tick_rate);
    let tunables = loader.tunables(character, &matchup.level, Some(level), None, rate)?;
    Ok(tunables.values)
}

fn value_of(key: &str, matchup: &Matchup, level: &str) -> Result<Option<Tunable>, Error> {
    if is_key_of_things(key) {
        return Loader::new(&matchup.project).thing_value(key, &matchup.level, level);
    }
    let values = values_of(matchup, level)?;
    Ok(values.into_iter().find(|value| value.label() == key))
}

/// In another level with its own character, or else in another character.
fn value_elsewhere(key: &str, matchup: &Matchup, level: &str) -> Option<Tunable> {
    let in_level = |name: &String| {
        let other = Matchup {
            character: Loader::new(&matchup.project)
                .character_of_level(name)
                .ok()?,
            level: matchup.project.level(name).ok()?,
            ..matchup.clone()
        };
        value_of(key, &other, name).ok()?
    };
    let in_character = |character| {
        let other = Matchup {
            character,
            ..matchup.clone()
        };
        value_of(key, &other, level).ok()?
    };
    let found = matchup.project.level_names().iter().find_map(in_level);
    found.or_else(|| {
        let names = matchup.project.character_names();
        names.into_iter().find_map(in_character)
    })
}

/// For a key without a slider, such as a prop that no thing has yet. Loading says whether it is one.
fn unlisted_axis(
    key: &str,
    span: Option<&str>,
    criterion: &Criterion,
    matchup: &Matchup,
    level: &str,
) -> Result<Axis, Error> {
    let [_, high] = span.map_or(Ok(["0", "1"].map(String::from)), split_span)?;
    let dial = Dial::new(&high, None, None, matchup.level.tile());
    let axis = dial.and_then(|dial| Axis::of_slider(&Tunable::unlisted(key, dial)));
    let mut axis = axis.ok_or_else(|| Error::new("the span is not of numbers").help(SPAN_HELP))?;
    axis.present = None;
    if let Some(span) = span {
        axis = over_span(axis, span, matchup).map_err(|error| error.about(key))?;
    }
    if let Err(error) = check_somewhere(&axis, criterion) {
        let labels: Vec<String> = values_of(matchup, level)?
            .iter()
            .map(Tunable::label)
            .collect();
        let meant = closest(key, labels.iter().map(String::as_str));
        let is_part = |meant: &&str| meant.ends_with(key) || meant.starts_with(key);
        return Err(match meant.filter(is_part) {
            Some(meant) => Error::new(format!("`{}` is not the key of a number", shorten(key)))
                .help(format!("did you mean `{meant}`?")),
            None => error.unplaced(),
        });
    }
    // The key itself says whether it takes this unit.
    let ends = span.map_or(Ok(Default::default()), split_span)?;
    let errors = ends.map(|end| criterion.check(&vec![(key.to_owned(), end)]).err());
    match (span, errors) {
        (None, _) => {
            let message = format!("`{}` has no value now, so it needs a span", shorten(key));
            Err(Error::new(message).help(SPAN_HELP))
        }
        (_, [Some(_), Some(error)])
            if criterion.check(&axis.value.changes_to(axis.high)).is_ok() =>
        {
            Err(error.unplaced())
        }
        _ => Ok(axis),
    }
}

/// A key with which the files load nowhere in its span is a wrong key.
fn check_somewhere(axis: &Axis, criterion: &Criterion) -> Result<(), Error> {
    let check = |value| criterion.check(&axis.value.changes_to(value));
    let outcome = check(axis.start());
    let others = [axis.low, axis.high, axis.present.unwrap_or(axis.low)];
    let mut others = others.into_iter().filter(|value| value.is_finite());
    match outcome.is_err() && others.any(|value| check(value).is_ok()) {
        true => Ok(()),
        false => outcome,
    }
}

fn over_its_slider(axis: Axis) -> Axis {
    let (low, high) = (axis.low, axis.high);
    let is_whole = axis.dial.is_whole && high - low <= WIDEST_COUNT;
    axis.over(low, high, is_whole)
}

/// In `1..6 tiles` the unit goes for both ends.
fn split_span(span: &str) -> Result<[String; 2], Error> {
    let ends = span
        .split_once("..")
        .filter(|(_, high)| !high.starts_with('.'));
    let ends = ends.filter(|(low, high)| !low.trim().is_empty() && !high.trim().is_empty());
    let Some((low, high)) = ends else {
        let message = format!("`{}` is not a span", shorten(span));
        return Err(Error::new(message).help(SPAN_HELP));
    };
    let (low, high) = (low.trim(), high.trim());
    Ok(match (split_number(low), split_number(high)) {
        (Some((_, "")), Some((_, unit))) => [format!("{low}{unit}"), high.to_owned()],
        _ => [low.to_owned(), high.to_owned()],
    })
}

fn over_span(axis: Axis, span: &str, matchup: &Matchup) -> Result<Axis, Error> {
    let ends = split_span(span)?;
    let resolve = |end: &str| {
        let quantity = Quantity::parse(end).and_then(|quantity| match axis.dial.dimension {
            Some(dimension) => quantity.expect(dimension),
            None => Ok(quantity),
        });
        let value = quantity.map_err(Error::new)?.resolve(matchup.level.tile());
        if value.abs() > LARGEST_END {
            let message = format!("`{}` can't be the end of a span", shorten(end));
            return Err(Error::new(message).help("write a number within 10^7"));
        }
        Ok(value)
    };
    let (low, high) = (resolve(&ends[0])?, resolve(&ends[1])?);
    let [first, last] = ends.each_ref().map(|end| shorten(end));
    if low > high {
        let message = format!("the span runs backwards, from {first} down to {last}");
        let help = match split_number(&last) {
            Some((_, "")) if split_number(&first).is_some_and(|it| !it.1.is_empty()) => {
                "give both ends their unit".to_owned()
            }
            _ => format!("write `{last}..{first}`"),
        };
        return Err(Error::new(message).help(help));
    }
    if axis.dial.in_unit(high - low) < NARROWEST_SPAN {
        let message = format!("there is next to nothing from {first} to {last}");
        return Err(Error::new(message).help("for one value, use `pronk reach --set`"));
    }
    let are_whole = ends.iter().all(|end| end.parse::<i64>().is_ok());
    let is_whole = axis.dial.is_whole && are_whole && high - low <= WIDEST_COUNT;
    Ok(axis.over(low, high, is_whole))
}
