//! The prover takes only hands without repeats that fit one word, and so is compiled once.

use crate::solve::search::bits::Bits;
use crate::solve::search::duel::spacing::Dense;
use crate::solve::search::duel::state::Duel;

pub(in crate::solve::search::duel) type Narrow = Duel<Dense, 1, 1>;
pub(super) type Cards = Bits<1>;
