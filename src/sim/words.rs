//! An exact and compact form of a state, for those who keep many. It never leaves the process.

use super::body::{Body, Hint, HoldPhase, Inside, JumpProgress};
use super::mailbox::Mailbox;
use super::state::State;
use crate::script::Slot;
use crate::world::{Face, SwitchSet, Vector, next_word};

impl Body {
    pub(crate) fn pack(&self, words: &mut Vec<u64>) {
        // Naming every field makes the compiler point here when one is added.
        let Self {
            position,
            velocity,
            speed,
            ground,
            wedged,
            buried,
            height,
            tuck,
            drift,
            facing,
            buttons,
            air_ticks,
            coyote,
            buffer,
            crouch,
            short_hop,
            flight,
            wall,
            wall_edge: _,
            at_ceiling,
            random,
            claim,
            upside_down,
            checkpoint,
            width,
            inside,
            checkpoint_carrier,
            checkpoint_stoop,
        } = *self;
        let JumpProgress {
            hold,
            hold_ticks,
            boost,
            base_speed,
            launch_speed,
            rising,
        } = flight;
        let flags = [
            wedged,
            buried,
            short_hop,
            at_ceiling,
            upside_down,
            rising,
            ground.is_some(),
            checkpoint.is_some(),
        ];
        let flags = flags.iter().fold(0, |all, &flag| all << 1 | u8::from(flag));
        let claim = claim.unwrap_or(u8::MAX);
        // Few bodies have a width of their own or are inside anything, so those come last if at all.
        let is_rare = width.is_some() || inside.is_any();
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        words.extend([
            u64::from_le_bytes([
                flags,
                facing as u8,
                buttons,
                hold as u8,
                wall,
                claim,
                is_rare.into(),
                0,
            ]),
            pair(air_ticks, coyote),
            pair(buffer, crouch),
            pair(hold_ticks, ground.map_or(0, |face| face.edge)),
            random,
        ]);
        words.extend([speed, height, tuck, base_speed, launch_speed].map(f64::to_bits));
        let optional = [ground.map(|face| face.normal), checkpoint];
        let vectors = [position, velocity, drift, boost].into_iter();
        for vector in vectors.chain(optional.into_iter().flatten()) {
            words.extend([vector.x.to_bits(), vector.y.to_bits()]);
        }
        if is_rare {
            words.extend([width.unwrap_or(f64::NAN).to_bits(), inside.shape.into()]);
            words.extend(inside.zones.map(u64::from));
        }
        if checkpoint.is_some() {
            let carrier = checkpoint_carrier.map_or(u64::MAX, u64::from);
            words.extend([carrier, checkpoint_stoop.to_bits()]);
        }
    }

    /// Takes what `pack` added off the front of `words`.
    pub(crate) fn unpack(words: &mut &[u64]) -> Self {
        let [flags, facing, buttons, hold, wall, claim, is_rare, ..] =
            next_word(words).to_le_bytes();
        let [
            wedged,
            buried,
            short_hop,
            at_ceiling,
            upside_down,
            rising,
            is_grounded,
            has_checkpoint,
        ] = std::array::from_fn(|index| flags << index & 0x80 != 0);
        let [[air_ticks, coyote], [buffer, crouch], [hold_ticks, edge]] = [(); 3].map(|()| {
            let word = next_word(words);
            [(word >> 32) as u32, word as u32]
        });
        let random = next_word(words);
        let mut number = || f64::from_bits(next_word(words));
        let [speed, height, tuck, base_speed, launch_speed] = [(); 5].map(|()| number());
        let mut vector = || Vector::new(number(), number());
        let [position, velocity, drift, boost] = [(); 4].map(|()| vector());
        let ground = is_grounded.then(|| Face {
            edge,
            normal: vector(),
        });
        let checkpoint = has_checkpoint.then(vector);
        let (mut width, mut inside) = (None, Inside::default());
        if is_rare != 0 {
            width = Some(f64::from_bits(next_word(words))).filter(|width| !width.is_nan());
            inside.shape = next_word(words) != 0;
            inside.zones = inside.zones.map(|_| next_word(words) as u32);
        }
        let [carrier, stoop] = if has_checkpoint {
            [next_word(words), next_word(words)]
        } else {
            [u64::MAX, 0]
        };
        let phases = [
            HoldPhase::Over,
            HoldPhase::Fresh,
            HoldPhase::Held,
            HoldPhase::Released,
        ];
        Self {
            position,
            velocity,
            speed,
            ground,
            wedged,
            buried,
            height,
            tuck,
            drift,
            facing: facing as i8,
            buttons,
            air_ticks,
            coyote,
            buffer,
            crouch,
            short_hop,
            flight: JumpProgress {
                hold: phases[usize::from(hold)],
                hold_ticks,
                boost,
                base_speed,
                launch_speed,
                rising,
            },
            wall,
            wall_edge: Hint::default(),
            at_ceiling,
            random,
            claim: (claim != u8::MAX).then_some(claim),
            upside_down,
            checkpoint,
            width,
            inside,
            checkpoint_carrier: u32::try_from(carrier).ok(),
            checkpoint_stoop: f64::from_bits(stoop),
        }
    }
}

/// Adds what a character has besides its body, without the values that are zero at the end.
pub(super) fn pack_own(
    slots: &[Slot],
    mailbox: &Mailbox,
    unseen: &SwitchSet,
    words: &mut Vec<u64>,
) {
    let used = slots.iter().rposition(|slot| slot.0 != 0);
    let slots = &slots[..used.map_or(0, |last| last + 1)];
    let mail = mailbox.bytes();
    let start = words.len();
    words.push(0);
    let unseen = unseen.pack(words);
    words[start] = (slots.len() << 16 | mail.len()) as u64 | u64::from(unseen) << 32;
    words.extend(slots.iter().map(|slot| slot.0));
    words.extend(mail.chunks(8).map(|bytes| {
        let word = bytes.iter().rev();
        word.fold(0, |word, &byte| word << 8 | u64::from(byte))
    }));
}

/// Takes what `pack_own` added off the front of `words`.
pub(super) fn unpack_own(
    slots: &mut [Slot],
    mailbox: &mut Mailbox,
    unseen: &mut SwitchSet,
    words: &mut &[u64],
) {
    let header = next_word(words);
    *unseen = SwitchSet::unpack((header >> 32) as u16, words);
    let (used, unused) = slots.split_at_mut(usize::from((header >> 16) as u16));
    used.fill_with(|| Slot(next_word(words)));
    unused.fill(Slot(0));
    for bytes in mailbox.resized(header as u16).chunks_mut(8) {
        bytes.copy_from_slice(&next_word(words).to_le_bytes()[..bytes.len()]);
    }
}

impl State {
    /// Adds an exact form of what is in use. The scripts' values are within the first `used_slots`.
    pub(crate) fn pack(&self, used_slots: usize, words: &mut Vec<u64>) {
        self.body.pack(words);
        let slots = &self.slots[..used_slots];
        pack_own(slots, &self.mailbox, &self.unseen, words);
        self.switches.pack(words);
    }

    /// Takes what `pack` added off the front of `words`.
    pub(crate) fn unpack(&mut self, used_slots: usize, words: &mut &[u64]) {
        self.body = Body::unpack(words);
        let slots = &mut self.slots[..used_slots];
        unpack_own(slots, &mut self.mailbox, &mut self.unseen, words);
        self.switches.unpack(words);
    }
}
