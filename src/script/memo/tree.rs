//! What hooks have done before: for each, a tree of requests that forks where an answer differed.

use super::word::{Dictionary, Word};
use crate::error::Error;
use crate::script::api::Host;
use crate::script::arguments::MOST_ARGUMENTS;
use crate::script::request::{Request, Responder};
use crate::script::value::Value;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// All the room is taken at the start, so that a tick allocates nothing. It is about 1.5 MB, of
/// which the system hands over only what is used. A memo that fills up starts again.
const MOST_STEPS: usize = 1 << 15;
const MOST_ARGUMENT_WORDS: usize = 1 << 15;
const MOST_FORKS: usize = 7 << 11;
/// A longer call is not kept, as it would crowd out the others.
pub(super) const LONGEST_PATH: usize = 1 << 10;
/// Each fork costs its step one credit, and each use of a fork earns one. So a step whose answer is
/// always new, such as `c.x`, stops growing.
const FULL_CREDIT: u8 = 128;

/// One request on a path. The next step on that path is the next in the list.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// `None` where the hook returned.
    pub request: Option<Request>,
    /// The answer that it got on that path. Any other needs a fork.
    pub answer: Word,
    first_argument: u16,
    argument_count: u8,
    credit: u8,
}

/// A step's index and an answer, without the padding of a tuple.
type ForkKey = [u32; 3];

fn fork_key(step: usize, answer: Word) -> ForkKey {
    [step as u32, answer.0 as u32, (answer.0 >> 32) as u32]
}

/// A fork that a walk took.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub from: usize,
    pub answer: Word,
    pub to: usize,
}

/// Where a walk found no way on. That step's request has been carried out.
pub(in crate::script) struct Miss<'a> {
    pub(super) step: usize,
    pub(super) answer: Result<Value<'a>, Error>,
}

/// How a walk ended.
pub(in crate::script) enum Walk<'a> {
    /// All that the hook would do has been done.
    Done,
    /// Lua must finish the call, or make all of it if the hook has no tree yet.
    Unfinished(Option<Miss<'a>>),
}

/// How much a memo held before a path was begun.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub steps: usize,
    arguments: usize,
}

/// The trees of one character's hooks.
pub(in crate::script) struct Memo {
    /// Each hook's first step.
    pub(super) roots: Vec<Option<u32>>,
    pub(super) steps: Vec<Step>,
    arguments: Vec<Word>,
    forks: FxHashMap<ForkKey, u32>,
    pub(super) dictionary: Dictionary,
    /// Those of the last walk, in order.
    pub(super) turns: Vec<Turn>,
}

impl Memo {
    pub fn new(hooks: usize) -> Self {
        Self {
            roots: vec![None; hooks],
            steps: Vec::with_capacity(MOST_STEPS),
            arguments: Vec::with_capacity(MOST_ARGUMENT_WORDS),
            forks: FxHashMap::with_capacity_and_hasher(MOST_FORKS, FxBuildHasher),
            dictionary: Dictionary::new(),
            turns: Vec::with_capacity(64),
        }
    }

    /// Carries out a hook's requests for as long as their answers are ones that it has had before.
    #[inline(always)]
    pub fn walk<'a, 'h: 'a>(
        &mut self,
        hook: usize,
        responder: &mut Responder<'a, impl Host<'h>>,
    ) -> Walk<'a> {
        let Some(root) = self.roots[hook] else {
            return Walk::Unfinished(None);
        };
        self.turns.clear();
        let mut index = root as usize;
        loop {
            let step = &self.steps[index];
            let Some(request) = step.request else {
                return Walk::Done;
            };
            let answer = match request {
                Request::Call(_) | Request::Prop { .. } => self.call(step, request, responder),
                _ => responder.answer(request, &[]),
            };
            let word = match &answer {
                Ok(value) => self.dictionary.word(*value),
                Err(_) => Word::UNKNOWN,
            };
            if word == step.answer {
                index += 1;
            } else if let Some(next) = self.turn(index, word) {
                index = next;
            } else {
                let step = index;
                return Walk::Unfinished(Some(Miss { step, answer }));
            }
        }
    }

    #[inline(never)]
    fn call<'a, 'h: 'a>(
        &self,
        step: &Step,
        request: Request,
        responder: &mut Responder<'a, impl Host<'h>>,
    ) -> Result<Value<'a>, Error> {
        let words = &self.arguments[step.first_argument.into()..][..step.argument_count.into()];
        let mut values = [Value::Nil; MOST_ARGUMENTS];
        for (value, &word) in values.iter_mut().zip(words) {
            *value = self.dictionary.value(word);
        }
        responder.answer(request, &values[..words.len()])
    }

    #[inline(never)]
    fn turn(&mut self, from: usize, answer: Word) -> Option<usize> {
        let to = *self.forks.get(&fork_key(from, answer))? as usize;
        let credit = &mut self.steps[from].credit;
        *credit = FULL_CREDIT.min(*credit + 1);
        self.turns.push(Turn { from, answer, to });
        Some(to)
    }

    /// Whether this step may have one more fork, which is then paid for.
    pub(super) fn buy_fork(&mut self, step: usize) -> bool {
        let credit = &mut self.steps[step].credit;
        credit.checked_sub(1).map(|left| *credit = left).is_some()
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            steps: self.steps.len(),
            arguments: self.arguments.len(),
        }
    }

    /// Adds a step to the path that is being written. `None` if a value has no word.
    pub(super) fn append(
        &mut self,
        request: Option<Request>,
        arguments: &[Value],
        answer: Value,
    ) -> Option<()> {
        let first_argument = self.arguments.len() as u16;
        for &argument in arguments {
            self.arguments.push(self.dictionary.enter(argument)?);
        }
        self.steps.push(Step {
            request,
            answer: self.dictionary.enter(answer)?,
            first_argument,
            argument_count: arguments.len() as u8,
            credit: FULL_CREDIT,
        });
        Some(())
    }

    pub(super) fn add_fork(&mut self, from: usize, answer: Word, to: usize) {
        self.forks.insert(fork_key(from, answer), to as u32);
    }

    pub(super) fn cut_back(&mut self, mark: Mark) {
        self.steps.truncate(mark.steps);
        self.arguments.truncate(mark.arguments);
    }

    /// Forgets everything, unless there is room for the longest path.
    pub(super) fn make_room(&mut self) {
        if self.steps.len() + LONGEST_PATH >= MOST_STEPS
            || self.arguments.len() + LONGEST_PATH * MOST_ARGUMENTS > MOST_ARGUMENT_WORDS
            || self.forks.len() == MOST_FORKS
            || self.dictionary.is_full
        {
            self.roots.fill(None);
            self.steps.clear();
            self.arguments.clear();
            self.forks.clear();
            self.dictionary.clear();
        }
    }
}
