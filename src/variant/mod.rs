//! Finite games for two players, and two solvers that check each other on any of them.
//!
//! A [`Game`] says what happens in each state. A [`Solver`] then gives a state's value to the player who is
//! to move: a win, a Grundy value or a chance. [`Rules`] are those of the games that come with cardnim.
//!
//! ```
//! use cardnim::variant::{Game, Grundy, Solver, Turn};
//!
//! /// Take a square number of stones. Who cannot move loses.
//! struct Squares;
//!
//! impl Game for Squares {
//!     type State = u32;
//!
//!     fn turn(&self, &stones: &u32) -> Turn<u32> {
//!         Turn::Choose((1..=stones.isqrt()).map(|root| stones - root * root).collect())
//!     }
//! }
//!
//! assert_eq!(Solver::new(&Squares).cross_check(&20), Ok(false));
//! assert_eq!(Solver::new(&Squares).retrograde(&25), Ok(Grundy(3)));
//! ```

pub(crate) mod answer;
pub(crate) mod catalogue;
mod chance;
mod error;
mod fraction;
mod game;
pub(crate) mod games;
pub(crate) mod given;
mod graph;
pub(crate) mod grid;
pub(crate) mod inquiry;
pub(crate) mod listing;
mod naive;
pub(crate) mod oracle;
pub(crate) mod parameter;
mod period;
pub(crate) mod report;
mod retrograde;
mod rules;
pub(crate) mod ruleset;
pub(crate) mod sheet;
mod sides;
mod solver;
pub(crate) mod sorted;
mod store;
pub(crate) mod survey;
pub(crate) mod sweep;
mod value;
pub(crate) mod values;

pub use chance::Chance;
pub use error::Error;
pub use game::{Game, Turn};
pub use rules::Rules;
pub use solver::Solver;
pub use value::Grundy;
pub use values::Values;
