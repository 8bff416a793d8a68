//! The games of `spec/variants.md`: a file for each game or family, and the states and lists that they share.

mod amounts;
mod bits;
mod cash;
mod ending_partizan;
mod heaps;
mod josephus_nim;
mod links;
mod lottery;
mod matrix_subtraction;
mod odds;
mod ordered_zeckendorf;
mod poset;
mod random_player;
mod scoring_nim;
mod set_nim;
mod single_delete_nim;
mod slow_nim;
mod subtraction;
#[cfg(test)]
mod tests;
mod transfer;
mod vertex_edge;
mod wythoff;
mod yama_nim;
mod zahlenschlacht;
mod zeckendorf;

pub(crate) use amounts::spelled_out;

use super::listing::Listing;
use crate::game::InputError;
use crate::text::{list, nearest, quoted};

/// The name of the game that the rest of cardnim is about.
pub(crate) const CARD_NIM: &str = "card-nim";

/// A static would be compiled, with every game, into the unit tests too.
pub(crate) const GAMES: &[Listing] = &[
    set_nim::NIM,
    Listing::of::<wythoff::Wythoff>(),
    Listing::of::<subtraction::Subtraction>(),
    Listing::of::<cash::Cash>(),
    Listing::of::<ending_partizan::EndingPartizan>(),
    Listing::of::<lottery::Lottery>(),
    Listing::of::<random_player::RandomPlayer>(),
    Listing::of::<matrix_subtraction::MatrixSubtraction>(),
    Listing::of::<yama_nim::YamaNim>(),
    Listing::of::<yama_nim::DigraphYamaNim>(),
    Listing::of::<wythoff::TriangularWythoff>(),
    Listing::of::<wythoff::BlockingWythoff>(),
    Listing::of::<josephus_nim::JosephusNim>(),
    Listing::of::<transfer::Transfer>(),
    set_nim::CIRCULAR,
    set_nim::PATH,
    Listing::of::<set_nim::SetNim>(),
    Listing::of::<slow_nim::SlowNim>(),
    Listing::of::<scoring_nim::ScoringNim>(),
    Listing::of::<single_delete_nim::SingleDeleteNim>(),
    Listing::of::<zeckendorf::Zeckendorf>(),
    zeckendorf::GENERALIZED,
    Listing::of::<ordered_zeckendorf::OrderedZeckendorf>(),
    Listing::of::<zahlenschlacht::Zahlenschlacht>(),
    Listing::of::<poset::Poset>(),
    Listing::of::<poset::Chomp>(),
    Listing::of::<vertex_edge::VertexEdge>(),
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
