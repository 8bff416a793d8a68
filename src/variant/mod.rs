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
mod given;
mod graph;
mod grid;
pub(crate) mod inquiry;
pub(crate) mod listing;
mod naive;
pub(crate) mod oracle;
mod parameter;
mod period;
pub(crate) mod report;
mod retrograde;
mod rules;
mod ruleset;
pub(crate) mod sheet;
mod sides;
mod solver;
mod sorted;
mod store;
mod survey;
mod sweep;
mod value;
pub(crate) mod values;

pub(crate) use answer::{Answer, Kind, OUTCOMES};
pub use chance::Chance;
pub use error::Error;
pub use game::{Game, Turn};
pub(crate) use games::{CARD_NIM, GAMES};
pub(crate) use given::Given;
pub(crate) use grid::{Asked, Grid};
pub(crate) use parameter::{Form, Parameter, RuleFault, Setting, Settings, Syntax};
pub use rules::Rules;
pub(crate) use ruleset::About;
pub(crate) use sheet::Sheet;
pub use solver::Solver;
pub(crate) use survey::Survey;
pub(crate) use sweep::Axis;
pub use value::Grundy;
pub use values::Values;
