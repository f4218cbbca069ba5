//! A call that goes through Lua, and from which the memo may learn a new path.

use super::tree::{Draft, Memo, Miss};
use crate::error::Error;
use crate::script::api::Host;
use crate::script::request::{Answers, Links, Request, Responder};
use crate::script::slot::Slot;
use crate::script::value::Value;

/// Lua starts the hook from its top. The requests that the walk has already carried out get the
/// answers that they had then, so nothing is done twice. Those after them are carried out and noted.
pub(in crate::script) struct Lesson<'a, H> {
    memo: &'a mut Memo,
    responder: Responder<'a, H>,
    /// Until Lua has caught up with the walk.
    miss: Option<Miss<'a>>,
    /// The new path, unless it is not to be kept.
    draft: Option<Draft>,
}

impl<'a, 'h: 'a, H: Host<'h>> Lesson<'a, H> {
    /// A call that the memo has no part in.
    pub fn unheard(memo: &'a mut Memo, responder: Responder<'a, H>) -> Self {
        memo.trail.clear();
        Self {
            memo,
            responder,
            miss: None,
            draft: None,
        }
    }

    /// The rest of a call that the last walk left unfinished.
    pub fn after_walk(
        memo: &'a mut Memo,
        responder: Responder<'a, H>,
        hook: usize,
        miss: Option<Miss<'a>>,
    ) -> Self {
        let draft = match &miss {
            None => memo.begin_root(hook),
            Some(Miss {
                step,
                answer: Ok(answer),
            }) => memo.begin_fork(*step, *answer),
            Some(_) => None,
        };
        memo.trail.clear();
        if let Some(miss) = &miss {
            memo.retrace(miss.step, draft.is_some());
        }
        let is_asked =
            |miss: &Miss| draft.is_some() || !memo.cause(miss).is_some_and(Request::is_internal);
        let miss = miss.filter(is_asked);
        Self {
            memo,
            responder,
            miss,
            draft,
        }
    }

    /// `is_whole` if the requests are all that the call did: it neither failed nor printed.
    pub fn finish(self, is_whole: bool) {
        match self.draft {
            Some(draft) if is_whole => self.memo.keep(draft),
            Some(draft) => self.memo.discard(draft),
            None => {}
        }
        self.memo.make_room();
    }
}

impl<'a, 'h: 'a, H: Host<'h>> Answers for Lesson<'a, H> {
    fn is_learning(&self) -> bool {
        self.draft.is_some()
    }

    fn ask(
        &mut self,
        request: Request,
        arguments: &[Value],
        links: Links,
    ) -> Result<Value<'_>, Error> {
        if let Some(index) = self.memo.trail.pop() {
            return Ok(self.memo.dictionary.value(self.memo.steps[index].answer));
        }
        if let Some(miss) = self.miss.take() {
            debug_assert_eq!(
                self.memo.cause(&miss).map(Request::is_internal),
                Some(request.is_internal())
            );
            return miss.answer;
        }
        let dictionary = &mut self.memo.dictionary;
        let answer = self
            .responder
            .answer(request, arguments, &dictionary.registers)?;
        if links.keep != 0 {
            dictionary.take_in(answer, links.keep);
        }
        if let Some(draft) = self.draft
            && self
                .memo
                .append(draft, request, arguments, links, answer)
                .is_none()
        {
            self.memo.discard(draft);
            self.draft = None;
        }
        Ok(answer)
    }

    fn stored(&self, slot: usize, value: Value) -> Option<Slot> {
        self.responder.host.stored(slot, value)
    }
}
