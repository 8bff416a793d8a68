import CardNim.Certificate.Duel.Check
import CardNim.Certificate.Teams.Spot

/-! # The checker for version 3

It follows the file from the claim downward. Each function returns a proof of what it has checked.
-/
namespace CardNim.Certificate

/-- The spots that a later part of the strategy may refer to. -/
abbrev Earlier (team : Team) := { spots : Std.HashSet Spot // ∀ spot ∈ spots, spot.Won team }

/-- A shorter proof is not worth remembering. -/
def bytesRemembered : Nat := 3

local notation "Proves " team:max claim:max => StateT (Earlier team) Reader (PLift claim)

variable {team : Team}

def Spot.refuse {α : Type} (spot : Spot) (offset : Nat) (cause : String) : StateT (Earlier team) Reader α :=
  reject offset s!"at {showPosition spot.pile spot.queue}{if spot.blur.isSome then ", in a blur" else ""}: {cause}"

section
variable (checkSpot : (spot : Spot) → Proves team (spot.Won team)) (offset pile : Nat) (mover : Player)
  (others : List Player) (blur : Option Blur)

@[specialize] def checkEach : (spots : List Spot) → Proves team (∀ spot ∈ spots, spot.Won team)
  | [] => pure ⟨nofun⟩
  | spot :: later => return ⟨List.forall_mem_cons.2 ⟨(← checkSpot spot).down, (← checkEach later).down⟩⟩

@[inline] def checkMember (member : team mover.seat = true) (move : Nat) :
    Proves team (Spot.Won team ⟨pile, mover :: others, blur⟩) := do
  if can : move < pile ∧ mover.hand.any (· == move) then
    let ⟨won⟩ ← checkSpot (taken pile mover others blur move)
    return ⟨won_ours member (.inr (.inr ⟨move, by simpa using can.2, can.1, won⟩))⟩
  else if can : move = pile + 1 ∧ (mover.hand.isEmpty || mover.hand.any (pile < ·)) then
    let ⟨won⟩ ← checkSpot ⟨pile, others, blur⟩
    return ⟨won_ours member (.inr (.inl ⟨by simpa [CanLeave] using can.2, won⟩))⟩
  else Spot.refuse ⟨pile, mover :: others, blur⟩ offset s!"{move} is not a move that the mover has"

@[inline] def checkOpponent (theirs : team mover.seat = false) (ne : others ≠ []) (kind : Nat) :
    Proves team (Spot.Won team ⟨pile, mover :: others, blur⟩) := do
  let refuse {α} := Spot.refuse (α := α) ⟨pile, mover :: others, blur⟩ offset
  if kind = 1 then
    match found : defencesAt pile mover others blur with
    | some spots => return ⟨won_theirs theirs ne found (← checkEach checkSpot spots).down⟩
    | none => refuse "the mover can take all that is left"
  else if real : blur = none then
    have lift (won : CanForce team (.turn pile (mover :: others))) : Spot.Won team ⟨pile, mover :: others, blur⟩ := real ▸ won
    if kind = 2 then
      if holds : outlasts team pile (mover :: others) then return ⟨lift (outlasts_sound holds)⟩
      else refuse (misapplied .exhaustion)
    else if kind = 4 then
      if mover.hand.any (· ≤ pile) then return ⟨lift (← checkDuel false team (.turn pile (mover :: others))).down⟩
      else liftM refuseGame
    else if distinct : ((mover :: others).map (·.seat)).Nodup then
      return ⟨lift (won_of_blurred distinct (← checkSpot (blurred team pile (mover :: others))).down)⟩
    else refuse "two players have one seat"
  else refuse "only answers can follow"

end

/-- The `fuel` is the most turns that a game may take. -/
def checkSpot (team : Team) : (fuel : Nat) → (spot : Spot) → Proves team (spot.Won team)
  | fuel + 1, ⟨pile, mover :: others, blur⟩ => do
    let spot : Spot := ⟨pile, mover :: others, blur⟩
    let offset ← getThe Nat
    let isMember := team mover.seat
    if last : isMember && mover.hand.any (· == pile) then return ⟨won_ours (by grind) (.inl (by grind))⟩
    else if oneSide : others.all (team ·.seat == isMember) then
      if member : isMember then return ⟨won_alone (by simp) (by grind)⟩ else spot.refuse offset "no member is left"
    else
      let number ← if isMember then readNumber "a move" 0 (maxValue + 1) else readNumber "the kind of reason" 0 4
      if number = 0 then
        let ⟨earlier, all⟩ ← get
        if known : spot ∈ earlier then return ⟨all spot known⟩
        else spot.refuse offset "no earlier proof is about it"
      else
        let ⟨won⟩ ← if member : isMember then checkMember (checkSpot team fuel) offset pile mover others blur member number
          else checkOpponent (checkSpot team fuel) offset pile mover others blur (by simpa [isMember] using member) (by grind) number
        if offset + bytesRemembered ≤ (← getThe Nat) then
          modify fun ⟨earlier, all⟩ => ⟨earlier.insert spot, by grind⟩
        return ⟨won⟩
  | _, _ => do reject (← getThe Nat) "the game does not end"

/-- Checks a strategy of version 3. -/
def checkTeam (team : Team) : (game : Game) → Reader (PLift (CanForce team game))
  | .turn pile queue => (checkSpot team maxValue ⟨pile, queue, none⟩).run' ⟨∅, by simp⟩
  | .won winner => do
    if member : team winner then return ⟨.won member⟩ else reject (← get) "no member is left"

end CardNim.Certificate
