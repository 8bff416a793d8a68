//! Whose turn it is, and who follows.

/// A position, less the hands.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) pile: u32,
    pub(super) mover: usize,
    /// A bit for each seat.
    pub(super) still_in: u8,
    pub(super) depth: u32,
}

impl Moment {
    pub(super) fn next_mover(self) -> usize {
        let later = self.still_in & u8::MAX << self.mover << 1;
        (if later == 0 { self.still_in } else { later }).trailing_zeros() as usize
    }

    pub(super) fn passed_on(self, stones: u32) -> Self {
        Self { pile: self.pile - stones, mover: self.next_mover(), depth: self.depth + 1, ..self }
    }

    pub(super) fn with_mover_out(self) -> Self {
        Self { still_in: self.still_in ^ 1 << self.mover, ..self }.passed_on(0)
    }

    /// Rule 7, as soon as only one side is left: whether it is `side`.
    pub(super) fn is_left_to(self, side: u8) -> Option<bool> {
        let members = self.still_in & side;
        (members == 0 || members == self.still_in).then_some(members != 0)
    }

    /// ```text
    /// | still in: 8 | mover: 8 | pile: 32 |
    /// ```
    pub(super) fn key(self) -> u64 {
        u64::from(self.still_in) << 40 | (self.mover as u64) << 32 | u64::from(self.pile)
    }
}

/// The seats whose bits are set, ascending.
pub(super) fn seats(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let seat = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(seat)
    })
}
