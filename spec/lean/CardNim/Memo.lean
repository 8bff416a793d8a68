import Std.Data.DHashMap
import CardNim.House.Basic

/-! # Minimax with a table

Each stored answer is a proof or a refutation of `CanForce`, so the types alone make this right.
It serves any house rules, and so by `no_amendment` the plain game.
-/
namespace CardNim

deriving instance Hashable for Player, Game

/-- The games decided so far. -/
abbrev Memo (rules : House.Rules) (team : Team) := Std.DHashMap Game fun game => Decidable (House.CanForce rules team game)

/-- Tries the options in order, and stops at the first that settles the choice. -/
@[specialize] def decideChoice {σ α : Type} {good : α → Prop} (ours : Bool) :
    (options : List α) → (∀ x ∈ options, StateM σ (Decidable (good x))) →
      StateM σ (Decidable (Choice ours options good))
  | [], _ => pure (decidable_of_iff (ours = false) (by cases ours <;> simp))
  | x :: later, attempt => do
    let first ← attempt x (.head _)
    if settled : first.decide = ours then
      return decidable_of_iff (ours = true) (by cases ours <;> simp_all)
    else
      let remaining ← decideChoice ours later fun y m => attempt y (.tail _ m)
      return @decidable_of_iff _ _ (by cases ours <;> simp_all) remaining

/-- Decides whether the team can force a win, visiting no game twice. -/
def decideMemo (rules : House.Rules) (team : Team) :
    (game : Game) → House.Sound game → StateM (Memo rules team) (Decidable (House.CanForce rules team game))
  | .won _, _ => pure (decidable_of_iff _ House.canForce_won.symm)
  | .turn _ [], _ => pure (isFalse House.canForce_nil)
  | .turn pile (mover :: others), sound => do
    let game := Game.turn pile (mover :: others)
    if let some known := (← get).get? game then return known
    -- Hands are usually ascending, and large cards tend to settle a game soonest.
    let choice ← decideChoice (team mover.seat) (rules.next game).reverse fun after m =>
      decideMemo rules team after (House.sound_next sound (List.mem_reverse.1 m)).1
    let answer : Decidable (House.CanForce rules team game) :=
      @decidable_of_iff _ _ (by rw [House.canForce_next]; simp [Choice, game]) choice
    modify (·.insert game answer)
    return answer
termination_by game => House.steps game
decreasing_by exact (House.sound_next sound (List.mem_reverse.1 ‹_›)).2

/-- **Minimax with a table is right**, whatever the table holds. -/
theorem decideMemo_correct {rules : House.Rules} {team : Team} {game : Game} {sound : House.Sound game}
    {memo : Memo rules team} :
    (decideMemo rules team game sound memo).1.decide = true ↔ House.CanForce rules team game :=
  @decide_eq_true_iff _ (decideMemo rules team game sound memo).1

end CardNim
