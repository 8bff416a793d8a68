//! The games of `spec/variants.md`: a file for each game or family, and the lists that their rules take.

mod amounts;
mod cash;
mod ending_partizan;
mod lottery;
mod odds;
mod random_player;
mod subtraction;
#[cfg(test)]
mod tests;
mod yama_nim;

pub(crate) use amounts::spelled_out;

use super::listing::Listing;
use crate::game::InputError;
use crate::text::{list, nearest, quoted};

/// The name of the game that the rest of cardnim is about.
pub(crate) const CARD_NIM: &str = "card-nim";

pub(crate) static GAMES: &[Listing] = &[
    Listing::of::<subtraction::Subtraction>(),
    Listing::of::<cash::Cash>(),
    Listing::of::<ending_partizan::EndingPartizan>(),
    Listing::of::<lottery::Lottery>(),
    Listing::of::<random_player::RandomPlayer>(),
    Listing::of::<yama_nim::YamaNim>(),
];

pub(crate) fn names() -> Vec<&'static str> {
    GAMES.iter().map(|listing| listing.about.name).collect()
}

pub(crate) fn named(name: &str) -> Result<&'static Listing, InputError> {
    GAMES.iter().find(|listing| listing.about.name == name).ok_or_else(|| {
        InputError::new(
            match nearest(name, &[&[CARD_NIM], &names()[..]].concat()).filter(|&near| near != name) {
                Some(game) => format!("unknown game {}: did you mean `{game}`?", quoted(name)),
                None => {
                    format!("unknown game {}: the related games are {}", quoted(name), list(names(), "and"))
                }
            },
        )
    })
}
