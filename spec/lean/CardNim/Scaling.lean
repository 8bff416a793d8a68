import CardNim.Duel

/-! # Cards with a common factor -/
namespace CardNim

variable {factor pile : Nat} {M O : Hand}

/-- With two players, whoever cannot move loses. -/
theorem moverWins_iff_move (positive : Positive O) :
    MoverWins pile M O ↔ ∃ c ∈ M, c ≤ pile ∧ ¬MoverWins (pile - c) O (M.erase c) := by
  rw [moverWins_iff]
  refine exists_congr fun c => and_congr_right fun _ => ?_
  by_cases last : c = pile
  · simpa [last] using moverLoses_of_stuck positive
  · simp [last, Nat.lt_iff_le_and_ne]

private theorem erase_scaled (pos : 0 < factor) (card : Nat) (hand : Hand) :
    (hand.map (· * factor)).erase (card * factor) = (hand.erase card).map (· * factor) := by
  induction hand with
  | nil => rfl
  | cons first _ ih =>
    have := Nat.mul_right_cancel_iff (n := first) (k := card) pos
    grind

/-- **Scaling.** Dividing the cards by a common factor, and the pile too, rounding down, keeps the winner. -/
theorem scaling (pos : 0 < factor) (posM : Positive M) (posO : Positive O) :
    MoverWins pile (M.map (· * factor)) (O.map (· * factor)) ↔ MoverWins (pile / factor) M O := by
  induction pile using Nat.strongRecOn generalizing M O with
  | ind pile ih =>
    have scaled : Positive (O.map (· * factor)) :=
      List.forall_mem_map.2 fun c held => Nat.mul_pos (posO c held) pos
    have each : ∀ c ∈ M, c * factor ≤ pile →
        (MoverWins (pile - c * factor) (O.map (· * factor)) ((M.map (· * factor)).erase (c * factor)) ↔
          MoverWins (pile / factor - c) O (M.erase c)) := by
      intro c held fits
      have := Nat.mul_pos (posM c held) pos
      rw [erase_scaled pos, ih _ (by omega) posO (posM.erase c), Nat.mul_comm, Nat.sub_mul_div]
    rw [moverWins_iff_move scaled, moverWins_iff_move posO]
    simp only [Nat.le_div_iff_mul_le pos]
    constructor
    · rintro ⟨_, m, fits, lost⟩
      obtain ⟨c, held, rfl⟩ := List.mem_map.1 m
      exact ⟨c, held, fits, mt (each c held fits).2 lost⟩
    · rintro ⟨c, held, fits, lost⟩
      exact ⟨_, List.mem_map_of_mem held, fits, mt (each c held fits).1 lost⟩

end CardNim
