//! A sweep's answer as text and as JSON.

use crate::sim::Tape;
use crate::tools::sweep::{Band, Finding, Range, Status};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Puts the bands in which the answer changes first, and says how many those are.
pub(super) fn sort_by_nearest_edge(bands: &mut [Band]) -> usize {
    let distance = |band: &Band| band.nearest_edge().unwrap_or(f64::INFINITY);
    bands.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    bands.partition_point(|band| band.nearest_edge().is_some())
}

pub(super) fn describe(
    bands: &[Band],
    rows: &[(f64, Band)],
    out: &mut impl Write,
) -> io::Result<()> {
    for band in bands {
        writeln!(out, "{}: {}", band.axis.value.label(), band.summary())?;
        for reason in band.reasons() {
            writeln!(out, "  {reason}")?;
        }
    }
    if let ([across, up], [_, ..]) = (bands, rows) {
        let [across_key, up_key] = [across, up].map(|band| band.axis.value.label());
        writeln!(out, "\n{across_key}, at each {up_key}:")?;
        let summary = |(_, band): &(f64, Band)| band.extent();
        for alike in rows.chunk_by(|one, next| summary(one) == summary(next)) {
            let last = up.axis.describe(alike[alike.len() - 1].0);
            let first = match alike {
                [_] => String::new(),
                _ => format!("{} to ", up.axis.number(alike[0].0)),
            };
            writeln!(out, "  {first}{last}: {}", summary(&alike[0]))?;
        }
    }
    Ok(())
}

/// A line for each value that matters, and one for the rest.
pub(super) fn describe_all(
    title: &str,
    present: Option<&Finding>,
    (edged, rest): (&[Band], &[Band]),
    out: &mut impl Write,
) -> io::Result<()> {
    let status = present.map_or(Status::Unknown, |finding| finding.status);
    writeln!(out, "{title}, as the files stand: {}.", status.word())?;
    if let Some(error) = present.and_then(|finding| finding.error.as_ref()) {
        writeln!(out, "  {}", error.message())?;
    }
    for band in edged {
        writeln!(out, "{}: {}", band.axis.value.label(), band.summary())?;
    }
    for (words, is_whole) in [
        ("No difference within its slider", true),
        ("Unfinished", false),
    ] {
        let bands = rest.iter().filter(|band| band.is_whole == is_whole);
        let keys: Vec<String> = bands.map(|band| band.axis.value.label()).collect();
        if !keys.is_empty() {
            writeln!(out, "{words}: {}", keys.join(", "))?;
        }
    }
    Ok(())
}

pub(super) fn as_json(bands: &[Band], rows: Option<&[(f64, Band)]>, is_done: bool) -> Value {
    let ranges = |band: &Band| Vec::from_iter(band.ranges.iter().map(range_as_json));
    let key = |band: &Band| {
        let axis = &band.axis;
        json!({ "key": axis.value.label(), "value": axis.present, "ranges": ranges(band) })
    };
    let mut json = json!({ "keys": Vec::from_iter(bands.iter().map(key)), "complete": is_done });
    if let Some(rows) = rows {
        let row = |(value, band): &(f64, Band)| json!({ "value": value, "ranges": ranges(band) });
        json["grid"] = rows.iter().map(row).collect();
    }
    json
}

fn range_as_json(range: &Range) -> Value {
    let finding = &range.finding;
    let mut json = json!({ "from": range.from, "to": range.to, "status": finding.status });
    match (finding.status, finding.routes.get(0), &finding.error) {
        (Status::Found | Status::Tight, Some(route), _) => {
            json["at"] = range.at.into();
            let tape = Tape::from_iter(route.inputs.iter().copied());
            json["tape"] = tape.to_string().into();
        }
        (Status::Failed, ..) => json["failing"] = finding.failing.clone().into(),
        (_, _, Some(error)) => json["error"] = error.message().into(),
        _ => {}
    }
    json
}
