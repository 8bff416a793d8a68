//! The notary against provers that lie in each way that they can.

use super::*;
use crate::certificate::answers::Advised;
use crate::solve::{Engine, Solver};

/// Each changes the question before an honest prover answers it, or changes that answer.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    LosingCard,
    CardNotHeld,
    NoCard,
    OtherPile,
    OtherHands,
    OtherCards,
    OtherSide,
    OppositeVerdict,
    OtherKindOfVerdict,
    NoStrategy,
}

struct Liar(Option<Lie>, Advised);

fn card(value: u32) -> Card {
    Card::new(value).unwrap()
}

impl Prover for Liar {
    fn suggest(&mut self, position: &Position, side: Team) -> Result<Option<Card>, SolveError> {
        let winning = self.1.adviser.winning_moves(position, side)?;
        Ok(match self.0 {
            Some(Lie::LosingCard) => position.moves().find(|card| !winning.contains(card)),
            Some(Lie::CardNotHeld) => Some(card(99)),
            Some(Lie::NoCard) => None,
            _ => winning.first().copied(),
        })
    }

    fn certify(&mut self, start: &Position, played: &[Card], side: Team) -> Result<Vec<u8>, SolveError> {
        let (mut text, mut played, mut side) = (start.to_string(), played.to_vec(), side);
        match self.0 {
            Some(Lie::OtherPile) => text.insert(0, '1'),
            Some(Lie::OtherHands) => text += ",6",
            Some(Lie::OtherCards) => played = if played.is_empty() { vec![card(1)] } else { Vec::new() },
            Some(Lie::OtherSide) => side = Team::default().rest(start.players()),
            _ => {}
        }
        let mut file = self.1.certify(&text.parse().unwrap(), &played, side)?;
        let claim = crate::certificate::verify(&file).unwrap();
        let end = write::header(crate::certificate::Version::Duel, &claim).len();
        match self.0 {
            Some(Lie::OppositeVerdict) => file[end - 2] ^= 1,
            Some(Lie::OtherKindOfVerdict) => {
                let order = crate::certificate::Order::default();
                file = order.prove(&Puzzle::played(start, &played), &self.1.adviser, None).unwrap().0;
            }
            Some(Lie::NoStrategy) => file.truncate(end),
            _ => {}
        }
        Ok(file)
    }

    fn budget(&self) -> &Budget {
        self.1.budget()
    }
}

fn liar(lie: Option<Lie>) -> Liar {
    Liar(lie, Advised::within(&Solver::new().with_engine(Engine::Search).with_threads(1)))
}

fn puzzle(text: &str) -> Puzzle {
    Puzzle::of(&text.parse().unwrap())
}

type Question = fn(&mut Notary<'_>) -> Result<String, SolveError>;

const FIRST: Seat = Seat::FIRST;
const QUESTIONS: [Question; 5] = [
    |notary| notary.winner().map(|seat| format!("{:?}", seat.map(Seat::index))),
    |notary| notary.wins(None, FIRST.into()).map(|wins| wins.to_string()),
    |notary| {
        notary.those_that_win(&[card(3), card(4)], FIRST.into()).map(|cards| format!("{:?}", values(&cards)))
    },
    |notary| notary.winning_move(FIRST.into()).map(|card| format!("{:?}", card.map(Card::get))),
    |notary| notary.winning_moves(FIRST.into()).map(|cards| format!("{:?}", values(&cards))),
];

fn answers(game: &str, lie: Option<Lie>) -> [Result<String, SolveError>; 5] {
    QUESTIONS.map(|question| question(&mut Notary::of(&puzzle(game), &mut liar(lie))?))
}

#[test]
fn an_honest_prover_gives_the_article_s_answers() {
    let said = |game| answers(game, None).map(Result::unwrap).join(" ");
    assert_eq!(said("10 1..5 1..5"), "Some(0) true [4] Some(4) [4]");
    assert_eq!(said("10 1..4 1..4"), "Some(1) false [] None []");
    assert_eq!(said("10 1..5 1..5 1..5"), "None false [] None []");
}

#[test]
fn a_certificate_of_anything_else_settles_nothing() {
    use Lie::*;
    for lie in [OtherPile, OtherHands, OtherCards, OtherSide, OppositeVerdict, OtherKindOfVerdict, NoStrategy]
    {
        for game in ["20 1..5 1..5", "21 1..5 1..5", "20 1..5 1..5 1..5"] {
            assert_eq!(
                answers(game, Some(lie)),
                [const { Err(SolveError::NotAccepted) }; 5],
                "{lie:?} in {game}"
            );
        }
    }
}

#[test]
fn a_wrong_suggestion_is_never_given_as_a_move() {
    let cases = [
        ("10 1..5 1..5", Lie::LosingCard),
        ("10 1..5 1..5", Lie::CardNotHeld),
        ("10 1..5 1..5", Lie::NoCard),
        ("10 1..4 1..4", Lie::LosingCard),
        ("10 1..5 1..5 1..5", Lie::LosingCard),
    ];
    for (game, lie) in cases {
        assert_eq!(
            answers(game, Some(lie))[3..],
            [const { Err(SolveError::NotAccepted) }; 2],
            "{lie:?} in {game}"
        );
    }
}

#[test]
fn a_position_that_the_cards_do_not_lead_to_is_refused() {
    let start: Position = "10 1..5 1..5 1..5".parse().unwrap();
    let real = Puzzle::played(&start, &[card(2)]).position;
    let (pile, hands, nobody) = (real.pile(), real.hands().to_vec(), Team::default());
    let wrong = [
        Position::resumed(start.pile(), hands.clone(), nobody, Seat::SECOND),
        Position::resumed(pile, hands.clone(), nobody, FIRST),
        Position::resumed(pile, hands.clone(), FIRST.into(), Seat::SECOND),
        Position::resumed(pile, vec![hands[0].clone(); 3], nobody, Seat::SECOND),
    ];
    let is_confirmed = |position| {
        Notary::of(&Puzzle { position, ..Puzzle::played(&start, &[card(2)]) }, &mut liar(None)).is_ok()
    };
    assert_eq!(wrong.map(is_confirmed), [false; 4]);
    assert!(is_confirmed(real));
}

#[test]
fn under_house_rules_only_a_true_claim_is_accepted() {
    let (mut prover, alice) = (liar(None).1, Team::from(Seat::FIRST));
    // The plain game is lost, and each of these is won.
    let plain = puzzle("9/5").start;
    let of_plain = prover.certify(&plain, &[], alice).unwrap();
    for rules in ["misere", "pool", "pass-on", "misere,pool"] {
        let start = plain.clone().under(rules.parse().unwrap()).unwrap();
        let bare = |verdict| {
            let claim = Claim { start: start.clone(), played: Vec::new(), position: start.clone(), verdict };
            write::header(crate::certificate::Version::Teams, &claim)
        };
        let files = [bare(Verdict::TeamWins(alice)), bare(Verdict::TeamLoses(alice)), of_plain.clone()];
        let found = files.map(|file| accepted(&file, &start, &[], prover.budget()).is_ok());
        assert_eq!(found, [true, false, false], "{rules}");
    }
}
