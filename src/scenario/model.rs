use super::card_nim::CardNim;
use super::claim::Claim;
use super::keys;
use super::related::Related;
use super::subject::Subject;

/// A game with claims about it, from one YAML document. It prints as YAML.
///
/// ```
/// use cardnim::{Scenario, Status};
///
/// let scenarios = Scenario::parse("
/// name: five stones
/// stones: 5
/// players: [{cards: 1..3}, {cards: 1..3}]
/// expect: {winner: Bob}
/// ")?;
/// let report = scenarios[0].check();
/// assert_eq!(report.status(), Status::Passed, "{report}");
/// # Ok::<(), cardnim::ScenarioError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(super) line: usize,
    pub(super) name: String,
    pub(super) source: Option<String>,
    pub(super) description: Option<String>,
    pub(super) tags: Vec<String>,
    pub(super) game: Setup,
    pub(super) claims: Vec<Claim>,
}

/// A game, and the positions from which it starts.
#[derive(Clone, Debug)]
pub(super) enum Setup {
    CardNim(CardNim),
    Related(Related),
}

impl Setup {
    pub(super) fn claim_keys(&self) -> Vec<&'static str> {
        keys::claim(if let Self::Related(game) = self { Some(game.rules.about) } else { None })
    }

    pub(super) fn subject(&self) -> &dyn Subject {
        match self {
            Self::CardNim(game) => game,
            Self::Related(game) => game,
        }
    }
}

impl Scenario {
    /// The scenario's `name`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line on which the scenario starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Only one that is read to be updated may have none.
    pub(crate) fn has_claims(&self) -> bool {
        !self.claims.is_empty()
    }

    /// The scenario's `tags`.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }
}
