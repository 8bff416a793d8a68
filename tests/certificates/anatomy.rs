//! Certificates taken apart and put together by `docs/certificate-format.md` alone, so that the page is tested too.

use cardnim::{Card, Position};

pub fn first_line(version: u8) -> Vec<u8> {
    format!("cardnim certificate {version}\n").into()
}

pub const WINNER: u32 = 0;
pub const NOBODY: u32 = 1;
pub const TEAM_WINS: u32 = 2;
pub const TEAM_LOSES: u32 = 3;

pub const MOVE: u32 = 0;
pub const ANSWERS: u32 = 1;
pub const EXHAUSTION: u32 = 2;
pub const MIRROR: u32 = 3;
pub const OFFSET_MIRROR: u32 = 4;
pub const OVERSHOOT_MIRROR: u32 = 5;

#[derive(Clone)]
pub struct Anatomy {
    pub stones: u32,
    pub hands: Vec<Vec<u32>>,
    pub played: Vec<u32>,
    pub verdict: Vec<u32>,
    pub strategies: Vec<Vec<Record>>,
}

#[derive(Clone)]
pub struct Record {
    pub pile: u32,
    /// Each seat that is in, from the mover on, with its hand. An overdraw is the pile plus one.
    pub queue: Vec<(usize, Vec<u32>)>,
    pub reason: Vec<u32>,
}

pub struct Source<'a> {
    bytes: &'a [u8],
    bit: usize,
}

impl Source<'_> {
    pub fn is_empty(&self) -> bool {
        self.bit >= 8 * self.bytes.len()
    }

    fn field(&mut self, most: u32) -> u32 {
        let bits = self.bit..self.bit + most.ilog2() as usize + 1;
        self.bit = bits.end;
        bits.rev().fold(0, |value, bit| 2 * value + u32::from(self.bytes[bit / 8] >> (bit % 8) & 1))
    }

    pub fn number(&mut self) -> u32 {
        self.bit = self.bit.next_multiple_of(8);
        match self.field(255) {
            last @ ..128 => last,
            byte => byte - 128 + 128 * self.number(),
        }
    }

    fn numbers(&mut self, count: u32) -> Vec<u32> {
        (0..count).map(|_| self.number()).collect()
    }

    fn list(&mut self) -> Vec<u32> {
        let count = self.number();
        self.numbers(count)
    }
}

pub fn numbers(values: &[u32]) -> Vec<u8> {
    let number = |&value: &u32| match value {
        ..128 => vec![value as u8],
        _ => [vec![(value % 128 + 128) as u8], numbers(&[value / 128])].concat(),
    };
    values.iter().flat_map(number).collect()
}

impl Anatomy {
    /// The claim with no strategies, and the rest of the file.
    pub fn claim_of(file: &[u8], version: u8) -> (Self, Source<'_>) {
        let mut source = Source { bytes: file.strip_prefix(&first_line(version)[..]).unwrap(), bit: 0 };
        let stones = source.number();
        let hands = (0..source.number()).map(|_| source.list()).collect();
        let (played, mut verdict) = (source.list(), source.numbers(1));
        verdict.extend(source.numbers((verdict[0] != NOBODY).into()));
        (Self { stones, hands, played, verdict, strategies: Vec::new() }, source)
    }

    pub fn of(file: &[u8]) -> Self {
        let (mut whole, mut source) = Self::claim_of(file, 1);
        while !source.is_empty() {
            let strategy = std::iter::from_fn(|| whole.read_record(&mut source)).collect();
            whole.strategies.push(strategy);
        }
        assert_eq!(whole.bytes(), file);
        whole
    }

    /// A certificate that gives one reason why `seat` wins a game whose first player has a card that fits.
    pub fn forged(position: &str, seat: u32, reason: &[u32]) -> Self {
        let position: Position = position.parse().unwrap();
        let values = |cards: &[Card]| cards.iter().map(|card| card.get()).collect();
        let hands: Vec<Vec<u32>> = position.hands().iter().map(|hand| values(hand.cards())).collect();
        let pile = position.pile().get();
        let record =
            Record { pile, queue: hands.iter().cloned().enumerate().collect(), reason: reason.into() };
        Self {
            stones: pile,
            hands,
            played: Vec::new(),
            verdict: vec![WINNER, seat],
            strategies: vec![vec![record]],
        }
    }

    /// The fields of a hand: each card with the most copies that there can be.
    fn fields(&self, seat: usize, pile: u32, still_in: usize) -> Vec<(u32, u32)> {
        let values = self.hands[seat].chunk_by(u32::eq).map(|equal| (equal[0], equal.len() as u32));
        let (mut fitting, oversized): (Vec<_>, Vec<_>) = values.partition(|&(card, _)| card <= pile);
        fitting.extend((still_in > 2 && !oversized.is_empty()).then_some((pile + 1, 1)));
        fitting
    }

    fn read_record(&self, source: &mut Source) -> Option<Record> {
        let (players, pile) = (self.hands.len(), Some(source.number()).filter(|&pile| pile > 0)?);
        let mover = source.field(players as u32 - 1) as usize;
        let is_in = (0..players).filter(|&later| later == 0 || source.field(1) == 1);
        let seats: Vec<usize> = is_in.map(|later| (mover + later) % players).collect();
        let mut hand = |seat| {
            let fields = self.fields(seat, pile, seats.len()).into_iter();
            fields.flat_map(|(card, most)| vec![card; source.field(most) as usize]).collect()
        };
        let queue = seats.iter().map(|&seat| (seat, hand(seat))).collect();
        let mut reason = source.numbers(1);
        reason.extend(source.numbers((reason[0] != EXHAUSTION).into()));
        if let [ANSWERS, replies] = reason[..] {
            reason.extend(source.numbers(replies));
        }
        Some(Record { pile, queue, reason })
    }

    fn record_bytes(&self, Record { pile, queue, reason }: &Record) -> Vec<u8> {
        let (players, mover) = (self.hands.len(), queue[0].0);
        let mut fields = vec![(mover, players as u32 - 1)];
        let is_in = |later| queue.iter().any(|(seat, _)| *seat == (mover + later) % players);
        fields.extend((1..players).map(|later| (is_in(later).into(), 1)));
        for (seat, hand) in queue {
            let copies = |card| hand.iter().filter(|&&held| held.min(pile + 1) == card).count();
            let held = self.fields(*seat, *pile, queue.len()).into_iter();
            fields.extend(held.map(|(card, most)| (copies(card).min(most as usize), most)));
        }
        let bits =
            |&(value, most): &(usize, u32)| (0..=most.ilog2()).map(move |bit| (value >> bit & 1) as u8);
        let bits: Vec<u8> = fields.iter().flat_map(bits).collect();
        let packed = bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |high, bit| 2 * high + bit));
        [numbers(&[*pile]), packed.collect(), numbers(reason)].concat()
    }

    pub fn claim_bytes(&self, version: u8) -> Vec<u8> {
        let mut file = [first_line(version), numbers(&[self.stones, self.hands.len() as u32])].concat();
        for list in self.hands.iter().chain([&self.played]) {
            file.extend(numbers(&[&[list.len() as u32], &list[..]].concat()));
        }
        [file, numbers(&self.verdict)].concat()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = self.claim_bytes(1);
        for strategy in &self.strategies {
            file.extend(strategy.iter().flat_map(|record| self.record_bytes(record)));
            file.push(0);
        }
        file
    }

    /// Where a record starts, or just past the last, where the strategy's closing 0 is.
    pub fn offset(&self, strategy: usize, record: usize) -> usize {
        let mut before = self.clone();
        before.strategies.truncate(strategy + 1);
        before.strategies[strategy].truncate(record);
        before.bytes().len() - 1
    }
}
