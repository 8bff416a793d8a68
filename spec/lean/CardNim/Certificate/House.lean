import CardNim.Certificate
import CardNim.House.Duel

/-! # Claims under house rules

These are never stored. One is a byte that names the rules, and then a certificate's first line and claim. Two players
who keep their own cards may add the strategy of their plain game. Without one, minimax decides the claim.
-/
namespace CardNim.Certificate

/-- The game is one that rule 1 allows, the cards can be played, and the verdict about a team is then true. -/
def Claim.HoldsUnder (rules : House.Rules) (claim : Claim) : Prop :=
  IsSetup claim.stones claim.hands ∧
    ∃ game, rules.replay (start claim.stones claim.hands) claim.played = some game ∧
      ∃ members, claim.verdict = .teamWins members ∧ House.CanForce rules members.contains game ∨
        claim.verdict = .teamLoses members ∧ ¬House.CanForce rules members.contains game

/-- The rules of a byte from 128 to 143. No certificate starts with one. -/
def rulesOf (file : ByteArray) : Option House.Rules :=
  let byte := (file[0]?.getD 0).toNat
  if byte / 16 = 8 then some ⟨byte.testBit 0, byte.testBit 1, byte.testBit 2, byte.testBit 3⟩ else none

def checkAsPlain (rules : House.Rules) (team : Team) :
    (game : Game) → House.Sound game → Reader (PLift (House.CanForce rules team game))
  | .turn pile [⟨a, M⟩, ⟨b, O⟩], sound => do
    if own : rules.pool = false ∧ rules.passOn = false then
      let ⟨wins⟩ ← checkDuel true team (.turn (pile - rules.misere.toNat) [⟨a, M⟩, ⟨b, O⟩])
      return ⟨(House.duel_as_plain own.1 own.2 (sound ⟨a, M⟩ (by simp)) (sound ⟨b, O⟩ (by simp))).2 wins⟩
    else reject (← get) "no strategy of the plain game serves these rules"
  | _, _ => do reject (← get) "a strategy of the plain game serves only two players"

def checkUnder (rules : House.Rules) (team : Team) (game : Game) (sound : House.Sound game) :
    Reader (PLift (House.CanForce rules team game)) := do
  if (← get) < (← read).size then checkAsPlain rules team game sound <* readEnd
  else if left : game.seats ≠ [] ∧ ∀ seat ∈ game.seats, team seat = true then
    return ⟨(House.one_side_left sound left.1 left.2).2 rfl⟩
  else match ((decideMemo rules team game sound).run' ∅).run with
    | .isTrue wins => return ⟨wins⟩
    | .isFalse _ => reject (← get) "the claim is false"

def checkHouseFile (rules : House.Rules) : Reader { claim : Claim // claim.HoldsUnder rules } := do
  set (1 + "cardnim certificate N\n".length)
  let claim ← readClaim rules
  let some game := rules.replay (start claim.stones claim.hands) claim.played
    | reject (← get) "the cards cannot be played"
  if given : (0 < claim.stones ∧ 2 ≤ claim.hands.length ∧ ∀ hand ∈ claim.hands, Positive hand) ∧
      rules.replay (start claim.stones claim.hands) claim.played = some game ∧ House.Sound game ∧ game.seats ≠ [] then
    have ⟨setup, replayed, sound, someone⟩ := given
    match verdict : claim.verdict with
    | .teamWins members =>
      let ⟨wins⟩ ← checkUnder rules members.contains game sound
      return ⟨claim, setup, game, replayed, members, .inl ⟨verdict, wins⟩⟩
    | .teamLoses members =>
      let ⟨stops⟩ ← checkUnder rules (rest members.contains) game sound
      return ⟨claim, setup, game, replayed, members, .inr ⟨verdict, fun h => (House.determinacy sound someone).1 h stops⟩⟩
    | _ => reject (← get) "a claim under house rules is about a team"
  else reject (← get) "rule 1 does not allow this game"

/-- The claim that `file` establishes under `rules`. -/
def checkHouse (rules : House.Rules) (file : ByteArray) : Except Rejection Claim :=
  match checkHouseFile rules file 0 with
  | .ok claim _ => .ok claim.val
  | .error rejection _ => .error rejection

/-- **Whatever the checker accepts under house rules is true.** -/
theorem checkHouse_sound {rules : House.Rules} {file : ByteArray} {claim : Claim}
    (accepted : checkHouse rules file = .ok claim) : claim.HoldsUnder rules := by
  unfold checkHouse at accepted
  split at accepted
  next checked _ _ => cases accepted; exact checked.property
  next => cases accepted

end CardNim.Certificate
