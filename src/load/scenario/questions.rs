//! A scenario's `reach` or `survey`, with every name in it looked up.

use super::file::{ReachFile, SurveyFile, TestFile};
use crate::ai::Question;
use crate::error::{shorten, suggest};
use crate::load::loader::Loaded;
use crate::load::yaml::At;
use crate::sim::Character;
use crate::world::Level;

/// What a `reach` expects.
#[derive(Clone, Debug)]
pub(crate) struct ReachCheck {
    pub question: Question,
    pub possible: bool,
    pub min_window: u64,
}

/// What a `survey` expects.
#[derive(Clone, Debug)]
pub(crate) struct SurveyCheck {
    pub question: Question,
    pub traps: u64,
    /// Zones.
    pub reaches: Vec<String>,
    pub never: Vec<String>,
}

type Names = Option<Vec<At<String>>>;

/// The character without the scripts that a test names, beside its question or in it.
pub(super) fn character_of(test: &TestFile, character: &Character) -> Loaded<Character> {
    let lists = [
        Some(&test.without),
        test.reach.as_ref().map(|reach| &reach.without),
        test.survey.as_ref().map(|survey| &survey.without),
    ];
    let mut character = character.clone();
    for name in lists.into_iter().flatten().flatten().flatten() {
        let without = character.without_scripts(std::slice::from_ref(&name.value));
        character = without.map_err(|error| name.location.blame(error))?;
    }
    Ok(character)
}

pub(super) fn reach(test: &TestFile, reach: &ReachFile, level: &Level) -> Loaded<ReachCheck> {
    let min_window = reach.min_window.unwrap_or(0);
    let all_presses = reach
        .all_presses
        .or(test.all_presses.as_ref().map(|all| all.value));
    let mut question = question(test, &reach.avoid, reach.budget, level)?
        .min_window(min_window)
        .all_presses(all_presses.unwrap_or(false));
    if let Some(goal) = &reach.goal {
        question = question.goal(goal);
    }
    Ok(ReachCheck {
        question,
        possible: reach.possible.unwrap_or(true),
        min_window,
    })
}

pub(super) fn survey(test: &TestFile, survey: &SurveyFile, level: &Level) -> Loaded<SurveyCheck> {
    Ok(SurveyCheck {
        question: question(test, &survey.avoid, survey.budget, level)?,
        traps: survey.traps.unwrap_or(0),
        reaches: zones(&survey.reaches, level)?,
        never: zones(&survey.never, level)?,
    })
}

fn question(
    test: &TestFile,
    avoid: &Names,
    budget: Option<u64>,
    level: &Level,
) -> Loaded<Question> {
    let mut question = Question::default().budget(budget.unwrap_or(Question::DEFAULT_BUDGET));
    for names in [&test.avoid, avoid] {
        for zone in zones(names, level)? {
            question = question.avoid(&zone);
        }
    }
    Ok(question)
}

/// A slip in `never` would always pass, so each name must be one of the level's.
fn zones(names: &Names, level: &Level) -> Loaded<Vec<String>> {
    let zones = &level.geometry.zones;
    let mut found = Vec::new();
    for name in names.iter().flatten() {
        if zones.find(&name.value).is_none() {
            let message = format!("the level has no zone called `{}`", shorten(&name.value));
            let help = suggest(
                &name.value,
                zones.named.iter().map(|zone| zone.name.as_str()),
            );
            return Err(name.location.mistake(message, help));
        }
        found.push(name.value.clone());
    }
    Ok(found)
}
