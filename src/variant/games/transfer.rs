//! Subtract one of some vectors from two heaps, which may pass stones to the second. Who cannot move loses.

use super::bits::Label;
use super::heaps::Pair;
use crate::text::quoted;
use crate::variant::ruleset::*;

const MAX_STEP: i32 = 1_000;

const MOVES: Parameter = Parameter {
    key: "moves",
    about: "What a move takes from x and from y, where a negative amount is added: 2:0,0:3,1:-1",
    needed: Some("its moves, such as 2:0,0:3,1:-1"),
    form: Form::List(Syntax::Vector, 1..=1_000),
};

pub(super) struct Transfer {
    moves: Vec<(u32, i32)>,
}

fn vector(text: &str) -> Result<(u32, i32), InputError> {
    let fault = |cause: &str| Err(InputError::new(format!("{} {cause}", quoted(text))));
    let amount =
        |part: &str| part.trim().parse::<i32>().ok().filter(|amount| (-MAX_STEP..=MAX_STEP).contains(amount));
    match text.split_once(':').and_then(|(a, b)| amount(a).zip(amount(b))) {
        None => fault("is not a move a:b of two whole numbers up to 1,000 in size, such as 1:-1"),
        Some((..0, _) | (0, ..=0)) => {
            fault("could let the game go on for ever: a move a:b needs a > 0, or a = 0 and b > 0")
        }
        Some((a, b)) => Ok((a as u32, b)),
    }
}

impl Ruleset for Transfer {
    const ABOUT: About = About {
        name: "subtraction-transfer",
        summary: "Take a from x and b from y, for one of some moves a:b. Who cannot move loses",
        parameters: &[MOVES],
        position: Shape::two_heaps(1_000_000),
        kinds: &[Kind::Grundy],
    };

    type State = Pair;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        Ok(Self { moves: settings.items(&MOVES, vector)? })
    }

    fn start(&self, position: &[u32], _: Seat) -> Pair {
        Pair::of(position)
    }

    fn moves(&self, Pair(x, y): Pair) -> impl Iterator<Item = (impl Display, Pair)> {
        self.moves.iter().filter_map(move |&(a, b)| {
            Some((Label(move |f| write!(f, "{a}:{b}")), Pair(x.checked_sub(a)?, y.checked_add_signed(-b)?)))
        })
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Pair) -> usize + use<>>> {
        let transfers = self.moves.iter().filter(|(_, b)| *b < 0);
        let most_added = transfers.map(|&(a, b)| top[0] * b.unsigned_abs() / a).max().unwrap_or(0);
        Pair(top[0], top[1] + most_added).all_within().map(|numbering| numbering.filled_if(false))
    }
}
