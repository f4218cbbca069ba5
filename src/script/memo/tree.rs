//! What hooks have done before: for each, a tree of requests that forks where an answer differed.
//!
//! The trees share one list. A path in it is a head, its steps in order, and an end. A hook's first
//! path is its root, and every other forks from a step of an earlier one.

use super::word::{Dictionary, Word};
use crate::error::Error;
use crate::script::api::Host;
use crate::script::arguments::MOST_ARGUMENTS;
use crate::script::request::{Links, Register, Request, Responder};
use crate::script::value::Value;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// All the room is taken at the start, so that a tick allocates nothing. It is about 1.5 MB, of which
/// the system hands over only what is used. A memo that fills up starts again.
const MOST_STEPS: usize = 1 << 15;
const MOST_ARGUMENT_WORDS: usize = 1 << 15;
const MOST_FORKS: usize = 7 << 9;
/// A longer call is not kept, as it would crowd out the others.
const LONGEST_PATH: usize = 1 << 10;
/// Each fork costs its step one credit, and each use of a fork earns one. So a step whose answer is
/// always new, such as a counter, stops growing.
const FULL_CREDIT: u8 = 200;
/// What the steps of a path start with if it forks from a step with many answers. More would
/// multiply the waste.
const LEAST_CREDIT: u8 = 3;
/// The index of a head that belongs to no path.
const NOWHERE: u16 = 0;
const NO_ROOT: (u16, u8) = (NOWHERE, FULL_CREDIT);

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// `None` for a head or an end.
    pub request: Option<Request>,
    /// The answer that it got on this path. For a head, the one that leads to this path.
    pub answer: Word,
    /// The head of its first fork. For a head, the step that it forks from.
    link: u16,
    first_argument: u16,
    argument_count: u8,
    keep: Register,
    credit: u8,
}

/// A step's index and an answer, without the padding of a tuple.
type ForkKey = [u32; 3];

fn fork_key(step: usize, answer: Word) -> ForkKey {
    [step as u32, answer.0 as u32, (answer.0 >> 32) as u32]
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

/// A path that is being written at the end of the list.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    head: usize,
    first_argument: usize,
    credit: u8,
    /// If it is to be a hook's root.
    hook: Option<usize>,
}

/// The trees of one character's hooks.
pub(in crate::script) struct Memo {
    /// The head of each hook's root, and its credit for tries at one: a hook that prints never has any.
    roots: Vec<(u16, u8)>,
    pub(super) steps: Vec<Step>,
    arguments: Vec<Word>,
    /// The heads of each step's forks after its first.
    forks: FxHashMap<ForkKey, u16>,
    pub(super) dictionary: Dictionary,
    /// See `retrace`.
    pub(super) trail: Vec<usize>,
}

impl Step {
    fn head(from: u16, answer: Word) -> Self {
        Self {
            request: None,
            answer,
            link: from,
            first_argument: 0,
            argument_count: 0,
            keep: 0,
            credit: 0,
        }
    }
}

impl Memo {
    pub fn new(hooks: usize) -> Self {
        let mut steps = Vec::with_capacity(MOST_STEPS);
        steps.push(Step::head(NOWHERE, Word::ABSENT));
        Self {
            roots: vec![NO_ROOT; hooks],
            steps,
            arguments: Vec::with_capacity(MOST_ARGUMENT_WORDS),
            forks: FxHashMap::with_capacity_and_hasher(MOST_FORKS, FxBuildHasher),
            dictionary: Dictionary::new(),
            trail: Vec::with_capacity(LONGEST_PATH),
        }
    }

    /// Carries out a hook's requests for as long as their answers are ones that it has had before.
    #[inline(always)]
    pub fn walk<'a, 'h: 'a>(
        &mut self,
        hook: usize,
        responder: &mut Responder<'a, impl Host<'h>>,
    ) -> Walk<'a> {
        let (root, _) = self.roots[hook];
        if root == NOWHERE {
            return Walk::Unfinished(None);
        }
        let mut index = usize::from(root) + 1;
        loop {
            let step = &self.steps[index];
            // The commonest requests are answered here. A read that finds no way on is made again.
            let answer = match step.request {
                None => return Walk::Done,
                Some(Request::Get(field)) => self
                    .dictionary
                    .take_in(responder.host.get(field), step.keep),
                Some(Request::Read(slot)) => match responder.host.slot(slot.into()) {
                    slot if slot.is_float() => self
                        .dictionary
                        .take_in(Value::Number(f64::from_bits(slot.0)), step.keep),
                    slot => Word(slot.0),
                },
                Some(Request::Compute {
                    operator,
                    left,
                    right,
                    constant,
                }) => {
                    let result =
                        operator.apply([left, right], constant, &self.dictionary.registers);
                    self.dictionary.take_in(result, step.keep)
                }
                Some(Request::Thing(thing, field)) => self
                    .dictionary
                    .take_in(responder.host.thing_field(thing, field), step.keep),
                Some(request @ (Request::NormalX | Request::NormalY | Request::Sighted)) => {
                    self.dictionary.take_in(responder.sighted(request), 0)
                }
                Some(Request::Pin { register, .. }) => {
                    let number = self.dictionary.registers[usize::from(register)];
                    self.dictionary.take_in(Value::Number(number), 0)
                }
                Some(Request::Write(slot, value)) => {
                    responder.host.write_state(slot.into(), value);
                    index += 1;
                    continue;
                }
                Some(_) => match self.take_step(index, responder) {
                    Ok(next) => {
                        index = next;
                        continue;
                    }
                    Err(miss) => return Walk::Unfinished(Some(miss)),
                },
            };
            if answer == step.answer {
                index += 1;
                continue;
            }
            index = match self.next(index, answer) {
                Some(next) => next,
                None => match self.take_step(index, responder) {
                    Ok(next) => next,
                    Err(miss) => return Walk::Unfinished(Some(miss)),
                },
            };
        }
    }

    /// Carries out any request, and gives the index of the next.
    #[inline(never)]
    fn take_step<'a, 'h: 'a>(
        &mut self,
        index: usize,
        responder: &mut Responder<'a, impl Host<'h>>,
    ) -> Result<usize, Miss<'a>> {
        let step = &self.steps[index];
        let words = &self.arguments[step.first_argument.into()..][..step.argument_count.into()];
        let mut values = [Value::Nil; MOST_ARGUMENTS];
        for (value, &word) in values.iter_mut().zip(words) {
            *value = self.dictionary.value(word);
        }
        let request = step.request.expect("a walk stops at an end");
        let answer = responder.answer(request, &values[..words.len()], &self.dictionary.registers);
        let word = match answer {
            Ok(value) => self.dictionary.take_in(value, step.keep),
            Err(_) => Word::UNKNOWN,
        };
        let step = index;
        self.next(index, word).ok_or(Miss { step, answer })
    }

    /// The step that follows this one after this answer.
    #[inline(always)]
    fn next(&mut self, index: usize, answer: Word) -> Option<usize> {
        let step = &self.steps[index];
        if answer == step.answer {
            Some(index + 1)
        } else if answer == self.steps[step.link as usize].answer {
            Some(step.link as usize + 1)
        } else {
            self.later_fork(index, answer)
        }
    }

    #[inline(never)]
    fn later_fork(&mut self, index: usize, answer: Word) -> Option<usize> {
        let head = *self.forks.get(&fork_key(index, answer))?;
        let credit = &mut self.steps[index].credit;
        *credit = FULL_CREDIT.min(*credit + 1);
        Some(head as usize + 1)
    }

    /// The request whose answer was new.
    pub fn cause(&self, miss: &Miss) -> Option<Request> {
        self.steps[miss.step].request
    }

    /// Adds to `trail` where the answers are that lead from the root to this step, last first.
    /// Without tracing, Lua won't make the internal requests.
    pub(super) fn retrace(&mut self, mut index: usize, is_traced: bool) {
        loop {
            index -= 1;
            let Step { request, link, .. } = self.steps[index];
            if request.is_none() && link == NOWHERE {
                return;
            }
            let answer = index;
            if request.is_none() {
                index = link.into();
            }
            if is_traced || !self.steps[index].request.is_some_and(Request::is_internal) {
                self.trail.push(answer);
            }
        }
    }

    pub(super) fn begin_root(&mut self, hook: usize) -> Option<Draft> {
        let (_, credit) = &mut self.roots[hook];
        *credit = credit.checked_sub(1)?;
        let draft = self.begin(Step::head(NOWHERE, Word::ABSENT), FULL_CREDIT);
        let hook = Some(hook);
        Some(Draft { hook, ..draft })
    }

    /// `None` if the step has no credit left, or the answer no word.
    pub(super) fn begin_fork(&mut self, from: usize, answer: Value) -> Option<Draft> {
        let step = &mut self.steps[from];
        step.credit = step.credit.checked_sub(1)?;
        let has_many = step.link != NOWHERE && answer.number().is_some();
        let credit = if has_many {
            LEAST_CREDIT
        } else {
            step.credit.max(LEAST_CREDIT)
        };
        let head = Step::head(from as u16, self.dictionary.enter(answer, step.keep)?);
        Some(self.begin(head, credit))
    }

    fn begin(&mut self, head: Step, credit: u8) -> Draft {
        self.steps.push(head);
        Draft {
            head: self.steps.len() - 1,
            first_argument: self.arguments.len(),
            credit,
            hook: None,
        }
    }

    /// `None` if the path is too long, or a value has no word.
    pub(super) fn append(
        &mut self,
        draft: Draft,
        request: Request,
        arguments: &[Value],
        links: Links,
        answer: Value,
    ) -> Option<()> {
        if self.steps.len() - draft.head == LONGEST_PATH {
            return None;
        }
        let first_argument = self.arguments.len() as u16;
        for (&argument, source) in arguments.iter().zip(links.sources) {
            self.arguments.push(match source {
                0 => self.dictionary.enter(argument, 0)?,
                _ => Word::in_register(source),
            });
        }
        self.steps.push(Step {
            request: Some(request),
            answer: self.dictionary.enter(answer, links.keep)?,
            keep: links.keep,
            link: NOWHERE,
            first_argument,
            argument_count: arguments.len() as u8,
            credit: draft.credit,
        });
        Some(())
    }

    /// Ends a path, and joins it to its tree.
    pub(super) fn keep(&mut self, draft: Draft) {
        self.steps.push(Step::head(NOWHERE, Word::ABSENT));
        let Step { link, answer, .. } = self.steps[draft.head];
        let head = draft.head as u16;
        match (draft.hook, &mut self.steps[link as usize].link) {
            (Some(hook), _) => self.roots[hook].0 = head,
            (None, first @ &mut NOWHERE) => *first = head,
            (None, _) => _ = self.forks.insert(fork_key(link as usize, answer), head),
        }
    }

    pub(super) fn discard(&mut self, draft: Draft) {
        self.steps.truncate(draft.head);
        self.arguments.truncate(draft.first_argument);
    }

    /// Forgets everything, unless there is room for the longest path.
    pub(super) fn make_room(&mut self) {
        if self.steps.len() + LONGEST_PATH >= MOST_STEPS
            || self.arguments.len() + LONGEST_PATH * MOST_ARGUMENTS > MOST_ARGUMENT_WORDS
            || self.forks.len() == MOST_FORKS
            || self.dictionary.is_full
        {
            self.roots.fill(NO_ROOT);
            self.steps.truncate(NOWHERE as usize + 1);
            self.arguments.clear();
            self.forks.clear();
            self.dictionary.clear();
        }
    }
}
