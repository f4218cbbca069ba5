//! Which keys have been visited, and with which facts.

use crate::ai::facts::{Fact, Variable, bits};
use crate::ai::table::Table;

use std::sync::Arc;

/// All the facts of one world.
#[derive(Default)]
pub(in crate::ai) struct Situation {
    pub key: u64,
    pub facts: Vec<Fact>,
    /// A bit for each fact, by its number. `None` if the atlas has yet to number one of them.
    bits: Option<Vec<u64>>,
}

impl Situation {
    pub(super) fn progress(&self) -> u64 {
        let last = self
            .facts
            .last()
            .filter(|fact| fact.variable == Variable::Progress);
        last.map_or(0, |fact| fact.value)
    }
}

/// Numbers the facts, and shares the situations.
#[derive(Default)]
pub(super) struct Situations {
    known: Table<Arc<Situation>>,
    numbers: Table<u32>,
    /// By number, with how many values their variable had had before.
    pub facts: Vec<(Fact, u32)>,
    values: Table<u32>,
}

impl Situations {
    pub fn find(&self, facts: &[Fact], last: &Arc<Situation>) -> Arc<Situation> {
        if last.facts == facts {
            return last.clone();
        }
        let key = Fact::key_of(facts);
        self.known.get(&key).cloned().unwrap_or_else(|| {
            let numbers = facts.iter().map(|it| self.numbers.get(&it.key()).copied());
            let numbers: Option<Vec<u32>> = numbers.collect();
            Arc::new(Situation {
                key,
                facts: facts.to_vec(),
                bits: numbers.map(bitset),
            })
        })
    }

    pub fn number_of(&self, fact: Fact) -> Option<usize> {
        self.numbers.get(&fact.key()).map(|&it| it as usize)
    }

    pub fn add(&mut self, situation: &Situation) -> Arc<Situation> {
        if let Some(known) = self.known.get(&situation.key) {
            return known.clone();
        }
        let number = |fact: &Fact| {
            *self.numbers.entry(fact.key()).or_insert_with(|| {
                let values = self.values.entry(fact.variable.key()).or_default();
                self.facts.push((*fact, *values));
                *values += 1;
                self.facts.len() as u32 - 1
            })
        };
        let added = Arc::new(Situation {
            key: situation.key,
            facts: situation.facts.clone(),
            bits: Some(bitset(situation.facts.iter().map(number).collect())),
        });
        self.known.insert(added.key, added.clone());
        added
    }
}

fn bitset(numbers: Vec<u32>) -> Vec<u64> {
    let length = numbers.iter().max().map_or(0, |&most| most / 64 + 1);
    let mut words = vec![0; length as usize];
    for number in numbers {
        words[number as usize / 64] |= 1 << (number % 64);
    }
    words
}

/// What is new about a visit, the most novel first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ai) enum Novelty {
    /// Nothing has been there.
    First,
    /// Nothing has been there with this fact, or else without it. `staleness` grows with the count
    /// of its variable's values, so that one that never stops changing can't take all the effort.
    Fact {
        staleness: u32,
        number: u32,
    },
    /// Nothing has been there so soon after its values began to run.
    Sooner,
    /// Nothing has been there with just these facts.
    Mixture,
    None,
}

impl Novelty {
    /// How long its jobs wait for those of others.
    pub(super) fn rank(self) -> u32 {
        match self {
            Self::First => 0,
            Self::Fact { staleness, .. } => 1 + staleness,
            Self::Sooner => 2,
            Self::Mixture | Self::None => 4,
        }
    }

    /// Jobs with one tag share their effort.
    pub(super) fn tag(self) -> u64 {
        match self {
            Self::First => 0,
            Self::Fact { number, .. } => 2 + u64::from(number),
            _ => 1,
        }
    }
}

/// Ticks by which a visit must be sooner. Less would go over the same ground for a rounding.
const SOONER: u32 = 4;

#[derive(Default)]
pub(super) struct Archive {
    /// For a key and a situation, the least age of a visit.
    ages: Table<u32>,
    /// For a key that has been visited with any fact, and for each 64 facts: those that any visit
    /// had, and those that all had.
    facts: Table<Box<[[u64; 2]]>>,
    /// The highest value of `Variable::Progress`.
    pub progress: u64,
}

impl Archive {
    /// The situation without facts has the key 0.
    pub fn has(&self, key: u64) -> bool {
        self.ages.contains_key(&key) || self.facts.contains_key(&key)
    }

    /// Whether any visit had the fact with this number.
    pub fn has_seen(&self, key: u64, number: usize) -> bool {
        let words = self.facts.get(&key).and_then(|it| it.get(number / 64));
        words.is_some_and(|[any, _]| any >> (number % 64) & 1 == 1)
    }

    pub fn novelty(
        &self,
        key: u64,
        situation: &Situation,
        situations: &Situations,
        age: u32,
    ) -> Novelty {
        let seen = match self.ages.get(&(key ^ situation.key)) {
            Some(&least) if age + SOONER + least / 16 <= least => return Novelty::Sooner,
            Some(_) => return Novelty::None,
            None => match self.facts.get(&key) {
                None if situation.key == 0 || !self.has(key) => return Novelty::First,
                seen => seen.map_or(&[][..], |it| it),
            },
        };
        let fact = |staleness, number| Novelty::Fact { staleness, number };
        let Some(own) = &situation.bits else {
            return fact(0, u32::MAX);
        };
        let mut best = Novelty::Mixture;
        for index in 0..own.len().max(seen.len()) {
            let own = own.get(index).copied().unwrap_or(0);
            let [any, all] = seen.get(index).copied().unwrap_or_default();
            for bit in bits(own & !any | all & !own) {
                let number = 64 * index + bit;
                let (Fact { variable, value }, earlier_values) = situations.facts[number];
                let is_spared = own >> bit & 1 == 0;
                let staleness = match variable {
                    Variable::Progress if is_spared || value < self.progress => continue,
                    Variable::Progress => 0,
                    _ => (1 + earlier_values / 2).ilog2() + u32::from(is_spared),
                };
                best = best.min(fact(staleness, number as u32));
            }
        }
        best
    }

    pub fn record(&mut self, key: u64, situation: &Situation, age: u32) {
        if let Some(least) = self.ages.get_mut(&(key ^ situation.key)) {
            *least = age.min(*least);
            return;
        }
        let own = situation.bits.as_deref().unwrap_or_default();
        let is_first = !self.has(key);
        self.ages.insert(key ^ situation.key, age);
        self.progress = self.progress.max(situation.progress());
        if is_first && own.is_empty() {
            return;
        }
        let seen = self.facts.entry(key).or_default();
        if seen.len() < own.len() {
            let unseen = std::iter::repeat([0, if is_first { u64::MAX } else { 0 }]);
            *seen = seen.iter().copied().chain(unseen).take(own.len()).collect();
        }
        for ([any, all], own) in seen.iter_mut().zip(own.iter().chain(std::iter::repeat(&0))) {
            *any |= own;
            *all &= own;
        }
    }
}
