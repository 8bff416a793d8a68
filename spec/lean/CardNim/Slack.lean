import CardNim.Scaling
import CardNim.Trimming

/-! # One proof for a run of piles

The search of an endgame with thinly spread cards also finds its *slack*: how many more stones the pile
could have, with the same winner. These are the steps by which it does.
-/
namespace CardNim

variable {pile slack card : Nat} {M O : Hand}

def WinsThroughout (pile slack : Nat) (M O : Hand) : Prop := ∀ more ≤ slack, MoverWins (pile + more) M O

def LosesThroughout (pile slack : Nat) (M O : Hand) : Prop := ∀ more ≤ slack, ¬MoverWins (pile + more) M O

/-- A winning card keeps the slack of the loss that it leaves. -/
theorem winsThroughout_of_card (positive : Positive O) (held : card ∈ M) (fits : card ≤ pile)
    (lost : LosesThroughout (pile - card) slack O (M.erase card)) : WinsThroughout pile slack M O :=
  fun more small => (moverWins_iff_move positive).2
    ⟨card, held, by omega, by rw [Nat.sub_add_comm fits]; exact lost more small⟩

/-- A loss lasts while every answer does, and no other card comes to fit. -/
theorem losesThroughout_of_answers (positive : Positive O)
    (answers : ∀ c ∈ M, pile + slack < c ∨ c ≤ pile ∧ WinsThroughout (pile - c) slack O (M.erase c)) :
    LosesThroughout pile slack M O := by
  intro more small wins
  obtain ⟨c, held, _, lost⟩ := (moverWins_iff_move positive).1 wins
  rcases answers c held with _ | ⟨fits, won⟩
  · omega
  · exact lost (by rw [Nat.sub_add_comm fits]; exact won more small)

/-- What is known of the cards that fit holds for any hands whose other cards are beyond the slack. -/
theorem same_within_slack {more : Nat} (beyond : ∀ c ∈ M ++ O, c ≤ pile ∨ pile + slack < c)
    (small : more ≤ slack) :
    MoverWins (pile + more) (M.filter (· ≤ pile)) (O.filter (· ≤ pile)) ↔ MoverWins (pile + more) M O := by
  rw [← trimming (M := M) (O := O), List.filter_congr (l := M), List.filter_congr (l := O)] <;> grind

end CardNim
