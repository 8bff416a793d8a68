//! A request to `cardnim-model replay`, and Rust's replies in the model's format.

use std::fmt;

use cardnim::{Card, Engine, Hand, HouseRules, Pile, Position, Seat, SolveError, Solver, Team};

/// The reference engine has no table, so it sits out the positions with more lines of play than this.
const REFERENCE_LINES: f64 = 2e5;
/// A table of every pile sits out hands with more values than this.
const TABLE_VALUES: usize = 12;

pub struct Request {
    pub stones: Pile,
    pub hands: Vec<Hand>,
    pub rules: HouseRules,
    pub team: Team,
    pub after: Vec<Card>,
}

impl Request {
    pub fn parse(text: &str) -> Self {
        let words: Vec<&str> = text.split(' ').collect();
        let [stones, ref hands @ .., "team", team, "after", after] = words[..] else {
            panic!("not a request: {text}");
        };
        let (hands, rules) = match hands {
            [hands @ .., "under", rules] => (hands, rules.parse().unwrap()),
            hands => (hands, HouseRules::default()),
        };
        let numbers = |list: &str| {
            list.split(',')
                .filter(|&item| item != "-")
                .map(|item| item.parse().unwrap())
                .collect::<Vec<u32>>()
        };
        Self {
            stones: Pile::new(stones.parse().unwrap()).unwrap(),
            hands: hands.iter().map(|hand| hand.parse().unwrap()).collect(),
            rules,
            team: numbers(team).into_iter().map(|seat| Seat::new(seat as usize).unwrap()).collect(),
            after: numbers(after).into_iter().map(|card| Card::new(card).unwrap()).collect(),
        }
    }

    /// The start of the game, as the line protocol writes it, with any house rules.
    pub fn setup(&self) -> String {
        let start = self
            .hands
            .iter()
            .fold(self.stones.to_string(), |text, hand| format!("{text} {}", list(hand.cards())));
        if self.rules.is_plain() { start } else { format!("{start} under {}", self.rules) }
    }

    /// The position after the cards, or the number of the first that cannot be played.
    pub fn replay(&self) -> Result<Position, usize> {
        let start = Position::new(self.stones, self.hands.clone()).unwrap().under(self.rules).unwrap();
        self.after
            .iter()
            .zip(1..)
            .try_fold(start, |position, (&card, number)| position.play(card).map_err(|_| number))
    }

    /// The reply of each part of the library that can give one, with its name.
    pub fn replies(&self) -> Vec<(&'static str, String)> {
        let position = match self.replay() {
            Ok(position) => position,
            Err(number) => return vec![("rules", format!("illegal {number}"))],
        };
        if let Some(winner) = position.winner() {
            return vec![("rules", format!("won {}", winner.index()))];
        }
        let queue = queue(&position);
        let players: Vec<_> =
            queue.iter().map(|(seat, hand)| format!("{}:{}", seat.index(), list(hand.cards()))).collect();
        let reply = |wins: bool, moves: &[Card]| {
            let verdict = if wins { "wins" } else { "loses" };
            format!(
                "pile {} queue {} team {verdict} moves {}",
                position.pile(),
                players.join(" "),
                list(moves)
            )
        };

        let mut replies = Vec::new();
        for &engine in Engine::ALL.iter().chain([&Engine::Auto]) {
            if engine == Engine::Reference && lines_of_play(&queue) > REFERENCE_LINES {
                continue;
            }
            let mut solver = Solver::new().with_engine(engine).with_threads(1);
            let has_no_table =
                self.rules.to_string().contains("pass-on") || !self.rules.is_plain() && self.hands.len() > 2;
            let wins = match solver.can_force_win(&position, self.team) {
                Err(SolveError::Unsuited) if engine == Engine::Retrograde && has_no_table => {
                    continue;
                }
                wins => wins.unwrap(),
            };
            let moves = solver.winning_moves(&position, self.team).unwrap();
            replies.push((engine.name(), reply(wins, &moves)));
            let is_narrow = |hand: &Hand| hand.cards().chunk_by(Card::eq).count() <= TABLE_VALUES;
            if engine == Engine::Auto
                && self.rules.is_plain()
                && self.after.is_empty()
                && self.hands.iter().all(is_narrow)
            {
                replies.push(("table", reply(self.wins_by_table(), &moves)));
            }
        }
        replies
    }

    fn wins_by_table(&self) -> bool {
        let table = Solver::new()
            .with_engine(Engine::Retrograde)
            .with_threads(1)
            .table(&self.hands, self.team, 1..=u64::MAX)
            .unwrap();
        let stones = u64::from(self.stones.get());
        if stones > self.hands.iter().map(Hand::sum).sum() {
            return table.beyond();
        }
        table.winning_piles().any(|run| run.contains(&stones))
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} team {} after {}",
            self.setup(),
            list(self.team.seats().map(Seat::index)),
            list(&self.after)
        )
    }
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "-".into() } else { items.join(",") }
}

/// The players still in, from the mover on.
fn queue(position: &Position) -> Vec<(Seat, &Hand)> {
    let mut players: Vec<_> = (0..).map_while(Seat::new).zip(position.hands()).collect();
    players.rotate_left(position.mover().unwrap().index());
    players.retain(|&(seat, _)| !position.out().contains(seat));
    players
}

/// An upper bound: the orders in which each hand can be played, multiplied.
fn lines_of_play(queue: &[(Seat, &Hand)]) -> f64 {
    queue.iter().flat_map(|(_, hand)| 1..=hand.len()).map(|choices| choices as f64).product()
}
