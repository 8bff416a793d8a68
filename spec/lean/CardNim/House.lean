import CardNim.Rules

/-!
# House rules

Definitions only: those of `Rules.lean` again, each with the amendments of `spec/rules.md`.
With none, they are the plain game (`no_amendment`).
-/
namespace CardNim.House

structure Rules where
  /-- For two players. -/
  misere : Bool := false
  /-- For equal hands. -/
  pool : Bool := false
  /-- Not with `pool`. -/
  passOn : Bool := false
  noOverdraw : Bool := false

/-- The hand with one card more. An ascending hand stays so. -/
def receive (card : Nat) (hand : Hand) : Hand := hand.filter (· < card) ++ card :: hand.filter (card ≤ ·)

/-- **Rule 2.** What a card that takes stones does to the others, who are in turn order. -/
def Rules.spread (rules : Rules) (card : Nat) : List Player → List Player
  | [] => []
  | next :: later =>
    if rules.pool then (next :: later).map fun player => ⟨player.seat, player.hand.erase card⟩
    else if rules.passOn then ⟨next.seat, receive card next.hand⟩ :: later
    else next :: later

/-- **Rule 5.** The cards that may be played. -/
def Rules.legal (rules : Rules) (pile : Nat) (hand : Hand) : Hand :=
  if rules.noOverdraw then hand.filter (· ≤ pile) else hand

def Rules.play (rules : Rules) (pile : Nat) (mover : Player) (others : List Player) (card : Nat) : Game :=
  if card = pile then
    .won (if rules.misere then others.headD mover else mover).seat -- **Rule 3.**
  else if card < pile then
    .turn (pile - card) (rules.spread card others ++ [⟨mover.seat, mover.hand.erase card⟩]) -- **Rule 4.**
  else
    .turn pile others -- **Rule 5.**

def Rules.next (rules : Rules) : Game → List Game
  | .won _ | .turn _ [] => []
  | .turn _ [last] => [.won last.seat] -- **Rule 7.**
  | .turn pile (mover :: others) =>
    if mover.hand.any (· ≤ pile) then (rules.legal pile mover.hand).map (rules.play pile mover others)
    else [.turn pile others] -- **Rule 6.**

/-- **Rule 8.** -/
inductive CanForce (rules : Rules) (team : Team) : Game → Prop where
  | won {winner} : team winner = true → CanForce rules team (.won winner)
  | ours {pile mover others game} : team mover.seat = true →
      game ∈ rules.next (.turn pile (mover :: others)) → CanForce rules team game →
      CanForce rules team (.turn pile (mover :: others))
  | theirs {pile mover others} : team mover.seat = false →
      (∀ game ∈ rules.next (.turn pile (mover :: others)), CanForce rules team game) →
      CanForce rules team (.turn pile (mover :: others))

end CardNim.House
