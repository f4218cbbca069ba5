//! Which script is in charge, and telling the one that has lost its claim.

use super::character::Character;
use super::state::State;
use super::tick::{Caller, Tick};
use crate::error::Error;
use crate::script::{Hook, Program, Value};

/// `on_interrupt` may take the claim back, and so interrupt another.
/// After this many in a row, that is an error.
const MOST_INTERRUPTS: u8 = 8;

impl Character {
    /// The script of a state's claim. One that is switched off holds none.
    fn claimant(&self, claim: Option<u8>) -> Option<u8> {
        claim.filter(|&script| self.runs(script.into()))
    }

    pub(super) fn claimant_name(&self, claim: Option<u8>) -> Option<&str> {
        let script = usize::from(self.claimant(claim)?);
        Some(&self.scripts.list[script].script.name)
    }

    /// Whether it has a script at this place in its list, and that script is not switched off.
    pub(super) fn runs(&self, script: usize) -> bool {
        script < self.scripts.list.len() && self.running >> script & 1 == 1
    }
}

impl State {
    /// The name of the script that is in charge, as `c.claimed_by` gives it.
    pub fn claimed_by<'a>(&self, character: &'a Character) -> Option<&'a str> {
        character.claimant_name(self.body.claim)
    }
}

impl Tick<'_> {
    pub fn take_claim(&mut self) -> Result<(), Error> {
        let caller = self.caller.script as u8;
        let holder = self.character.claimant(self.mover.body.claim);
        if holder.is_some_and(|holder| holder != caller) {
            if self.interrupts.told >= MOST_INTERRUPTS {
                return Err(
                    Error::new("two scripts keep taking the claim back from each other")
                        .help("let one of them give way, with no `c:claim` in its `on_interrupt`"),
                );
            }
            self.interrupts.loser = holder;
        }
        self.mover.body.claim = Some(caller);
        Ok(())
    }

    /// A script can only give up its own claim.
    pub fn release_claim(&mut self) {
        if self.mover.body.claim == Some(self.caller.script as u8) {
            self.mover.body.claim = None;
        }
    }

    /// Calls `on_interrupt`, if the hook that has just run took another script's claim.
    #[inline]
    pub fn tell_interrupted(&mut self, program: &mut Program) -> Result<(), Error> {
        if self.interrupts.loser.is_none() {
            return Ok(());
        }
        self.call_interrupt_hooks(program)
    }

    #[cold]
    fn call_interrupt_hooks(&mut self, program: &mut Program) -> Result<(), Error> {
        while let Some(loser) = self.interrupts.loser.take() {
            let by = &self.character.scripts.list[self.caller.script].script.name;
            let script = usize::from(loser);
            self.interrupts.told += 1;
            self.caller = Caller {
                hook: Hook::Interrupt,
                script,
            };
            program.call(script, Hook::Interrupt, &[Value::Text(by)], self)?;
        }
        self.interrupts.told = 0;
        Ok(())
    }
}
