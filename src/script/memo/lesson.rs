//! A call that goes through Lua, and from which the memo may learn a new path.

use super::tree::{LONGEST_PATH, Mark, Memo, Miss};
use super::word::Word;
use crate::error::Error;
use crate::script::api::Host;
use crate::script::request::{Answers, Request, Responder};
use crate::script::slot::Slot;
use crate::script::value::Value;

/// Lua starts the hook from its top. The requests that the walk has already carried out get the
/// answers that they had then, so nothing is done twice. Those after them are carried out and noted.
pub(in crate::script) struct Lesson<'a, H> {
    memo: &'a mut Memo,
    responder: Responder<'a, H>,
    /// Until Lua has caught up with the walk.
    miss: Option<Miss<'a>>,
    /// How far Lua has got along the walk's steps, and along its turns.
    step: usize,
    turn: usize,
    /// Where the new path will hang, unless it is not to be kept.
    joint: Option<Joint>,
    start: Mark,
}

#[derive(Clone, Copy)]
enum Joint {
    Root { hook: usize },
    Fork { step: usize, answer: Word },
}

impl<'a, 'h: 'a, H: Host<'h>> Lesson<'a, H> {
    /// A call that the memo has no part in.
    pub fn unheard(memo: &'a mut Memo, responder: Responder<'a, H>) -> Self {
        Self {
            start: memo.mark(),
            memo,
            responder,
            miss: None,
            step: 0,
            turn: 0,
            joint: None,
        }
    }

    /// The rest of a call that the last walk left unfinished.
    pub fn after_walk(
        memo: &'a mut Memo,
        responder: Responder<'a, H>,
        hook: usize,
        miss: Option<Miss<'a>>,
    ) -> Self {
        let joint = match miss {
            None => Some(Joint::Root { hook }),
            Some(Miss {
                step,
                answer: Ok(answer),
            }) if memo.buy_fork(step) => {
                let answer = memo.dictionary.enter(answer);
                answer.map(|answer| Joint::Fork { step, answer })
            }
            Some(_) => None,
        };
        Self {
            step: memo.roots[hook].unwrap_or(0) as usize,
            miss,
            joint,
            ..Self::unheard(memo, responder)
        }
    }

    /// The request whose answer was new.
    pub fn cause(&self) -> Option<Request> {
        self.memo.steps[self.miss.as_ref()?.step].request
    }

    /// `is_whole` if the requests are all that the call did: it neither failed nor printed.
    pub fn finish(self, is_whole: bool) {
        let Self { memo, start, .. } = self;
        match self.joint {
            Some(joint) if is_whole => {
                memo.append(None, &[], Value::Nil);
                match joint {
                    Joint::Root { hook } => memo.roots[hook] = Some(start.steps as u32),
                    Joint::Fork { step, answer } => memo.add_fork(step, answer, start.steps),
                }
            }
            _ => memo.cut_back(start),
        }
        memo.make_room();
    }

    /// The answer that the walk had at the present step.
    fn repeat(&mut self) -> Value<'_> {
        let answer = match self.memo.turns.get(self.turn) {
            Some(turn) if turn.from == self.step => {
                self.turn += 1;
                self.step = turn.to;
                turn.answer
            }
            _ => {
                self.step += 1;
                self.memo.steps[self.step - 1].answer
            }
        };
        self.memo.dictionary.value(answer)
    }
}

impl<'a, 'h: 'a, H: Host<'h>> Answers for Lesson<'a, H> {
    fn ask(&mut self, request: Request, arguments: &[Value]) -> Result<Value<'_>, Error> {
        if self.miss.is_some() {
            debug_assert_eq!(self.memo.steps[self.step].request, Some(request));
            return match self.miss.take_if(|miss| miss.step == self.step) {
                Some(miss) => miss.answer,
                None => Ok(self.repeat()),
            };
        }
        let answer = self.responder.answer(request, arguments)?;
        if self.joint.is_some()
            && (self.memo.steps.len() - self.start.steps == LONGEST_PATH
                || self.memo.append(Some(request), arguments, answer).is_none())
        {
            self.joint = None;
        }
        Ok(answer)
    }

    fn stored(&self, slot: usize, value: Value) -> Option<Slot> {
        self.responder.host.stored(slot, value)
    }
}
