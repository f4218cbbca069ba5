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

/// The facts that any visit had, and those that all had.
struct Visits {
    any: Vec<u64>,
    all: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Archive {
    visits: Table<Visits>,
    /// For a key and a situation, the least age of a visit.
    ages: Table<u32>,
    /// The highest value of `Variable::Progress`.
    pub progress: u64,
}

/// Ticks by which a visit must be sooner. Less would go over the same ground for a rounding.
const SOONER: u32 = 4;

impl Archive {
    pub fn has(&self, key: u64) -> bool {
        self.visits.contains_key(&key)
    }

    /// By its facts one at a time.
    pub fn novelty(&self, key: u64, situation: &Situation, situations: &Situations) -> Novelty {
        let Some(visits) = self.visits.get(&key) else {
            return Novelty::First;
        };
        let Some(own) = &situation.bits else {
            return Novelty::Fact {
                staleness: 0,
                number: u32::MAX,
            };
        };
        let word = |words: &[u64], index: usize| words.get(index).copied().unwrap_or(0);
        let mut best = Novelty::None;
        for index in 0..own.len().max(visits.all.len()) {
            let gained = word(own, index) & !word(&visits.any, index);
            let spared = word(&visits.all, index) & !word(own, index);
            for bit in bits(gained | spared) {
                let number = 64 * index + bit;
                let (fact, earlier_values) = situations.facts[number];
                let is_spared = spared >> bit & 1 == 1;
                let staleness = match fact.variable {
                    Variable::Progress if is_spared || fact.value < self.progress => continue,
                    Variable::Progress => 0,
                    _ => (1 + earlier_values / 2).ilog2() + u32::from(is_spared),
                };
                best = best.min(Novelty::Fact {
                    staleness,
                    number: number as u32,
                });
            }
        }
        best
    }

    /// The facts of a situation that nothing has had at a key.
    pub fn unseen<'a>(
        &'a self,
        key: u64,
        situation: &'a Situation,
        situations: &'a Situations,
    ) -> impl Iterator<Item = Fact> + 'a {
        let seen = self.visits.get(&key).map_or(&[][..], |visits| &visits.any);
        situation.facts.iter().copied().filter(move |fact| {
            let number = situations.numbers.get(&fact.key()).map(|&it| it as usize);
            number.is_none_or(|it| {
                seen.get(it / 64)
                    .is_none_or(|word| word >> (it % 64) & 1 == 0)
            })
        })
    }

    /// By its facts one at a time, and then all together.
    pub fn full_novelty(
        &self,
        key: u64,
        situation: &Situation,
        situations: &Situations,
        age: u32,
    ) -> Novelty {
        match self.novelty(key, situation, situations) {
            Novelty::None => match self.ages.get(&(key ^ situation.key)) {
                None => Novelty::Mixture,
                Some(&least) if age + SOONER + least / 16 <= least => Novelty::Sooner,
                Some(_) => Novelty::None,
            },
            novel => novel,
        }
    }

    pub fn record(&mut self, key: u64, situation: &Situation) {
        let own = situation.bits.as_deref().unwrap_or_default();
        let visits = self.visits.entry(key).or_insert_with(|| Visits {
            any: Vec::new(),
            all: own.to_vec(),
        });
        visits.any.resize(visits.any.len().max(own.len()), 0);
        visits.all.truncate(own.len());
        for (any, own) in visits.any.iter_mut().zip(own) {
            *any |= own;
        }
        for (all, own) in visits.all.iter_mut().zip(own) {
            *all &= own;
        }
    }

    pub fn record_fully(&mut self, key: u64, situation: &Situation, age: u32) {
        self.record(key, situation);
        self.progress = self.progress.max(situation.progress());
        let least = self.ages.entry(key ^ situation.key).or_insert(age);
        *least = age.min(*least);
    }
}
