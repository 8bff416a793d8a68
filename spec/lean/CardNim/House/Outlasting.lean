import CardNim.House.Basic
import CardNim.Outlasting

/-! # House rules, when the pile outlasts the cards -/
namespace CardNim.House

variable {rules : Rules} {team : Team} {pile : Nat} {queue : List Player}

private theorem le_sum {hand : Hand} {card : Nat} (held : card ∈ hand) : card ≤ hand.sum := by
  rw [sum_erase held]
  omega

/-- With a hand whose cards are all below the pile, a turn is one of rule 4, or of rule 6 if there is none. -/
private theorem canForce_small {mover : Player} {others : List Player} (ne : others ≠ []) (small : mover.hand.sum < pile) :
    CanForce rules team (.turn pile (mover :: others)) ↔
      if mover.hand = [] then CanForce rules team (.turn pile others)
      else Choice (team mover.seat) mover.hand fun card => CanForce rules team
        (.turn (pile - card) (rules.spread card others ++ [⟨mover.seat, mover.hand.erase card⟩])) := by
  have less : ∀ card ∈ mover.hand, card < pile := fun _ held => Nat.lt_of_le_of_lt (le_sum held) small
  rw [canForce_next, next_turn ne]
  by_cases empty : mover.hand = []
  · cases team mover.seat <;> simp [empty]
  obtain ⟨card, _⟩ := List.exists_mem_of_ne_nil _ empty
  have legal : rules.legal pile mover.hand = mover.hand := by
    simp only [Rules.legal, ite_eq_right_iff, List.filter_eq_self]
    grind
  rw [if_pos (by grind), if_neg empty, legal, choice_map]
  exact choice_congr fun c m => by simp [Rules.play, less c m, Nat.ne_of_lt (less c m)]

/-- **Above the sum of all the cards, `misere` and `noOverdraw` change nothing.** So `exhaustion_general` applies. -/
theorem long_pile_as_plain (pool : rules.pool = false) (passOn : rules.passOn = false)
    (large : (allCards queue).sum < pile) :
    CanForce rules team (.turn pile queue) ↔ CardNim.CanForce team (.turn pile queue) := by
  rw [← no_amendment]
  induction queue using queue_induction generalizing pile with
  | nil | last => simp
  | turn mover others ne leave spend =>
    have parts : mover.hand.sum + (allCards others).sum < pile := by simpa [allCards] using large
    rw [canForce_small ne (by omega), canForce_small ne (by omega)]
    split
    · exact leave (by omega)
    · refine choice_congr fun card held => ?_
      rw [(allCards_spend held).sum_nat, List.sum_cons] at large
      rw [spread_own pool passOn, spread_own rfl rfl]
      exact spend card held (by omega)

/-- Who plays the last of so many cards, or comes last in turn order if there is none. -/
def lastToPlay : Nat → List Seat → Option Seat
  | cards + 1, first :: others => lastToPlay cards (others ++ [first])
  | _, seats => seats.getLast?

/-- **Above the sum of a pool, whoever plays its last card wins**, whatever is played. -/
theorem pool_exhaustion {shared : Hand} {winner : Seat} (pool : rules.pool = true)
    (equal : ∀ player ∈ queue, player.hand = shared) (large : shared.sum < pile)
    (last : lastToPlay shared.length (queue.map (·.seat)) = some winner) :
    CanForce rules team (.turn pile queue) ↔ team winner = true := by
  induction size : shared.length + queue.length using Nat.strongRecOn generalizing pile queue shared with
  | ind n ih =>
    match queue with
    | [] => simp [lastToPlay] at last
    | [only] =>
      have : ∀ cards, lastToPlay cards [only.seat] = only.seat := fun cards => by
        induction cards <;> simp_all [lastToPlay]
      simp_all
    | mover :: second :: others =>
      obtain ⟨rfl, theirs⟩ := List.forall_mem_cons.1 equal
      rw [canForce_small (by simp) large]
      split
      next empty => exact ih _ (by simp [← size]) theirs large (by simpa [empty, lastToPlay] using last) rfl
      next some =>
        refine choice_const some fun card held => ?_
        have length := length_erase held
        have := sum_erase held
        refine ih _ ?_ (shared := mover.hand.erase card) ?_ (by omega) ?_ rfl
        · simp [← size, Rules.spread, pool, length, -List.length_erase_of_mem]
        · simp only [Rules.spread, pool, if_true]
          grind
        · simpa [length, lastToPlay, seats_spread, -List.length_erase_of_mem] using last

end CardNim.House
