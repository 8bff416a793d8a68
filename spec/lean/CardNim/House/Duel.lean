import CardNim.House.Basic

/-! # House rules for two players

`M` is always the mover's hand and `O` the other player's.
-/
namespace CardNim.House

variable {rules : Rules} {team : Team} {pile : Nat} {a b : Seat} {M O M' O' : Hand}

/-- The other player's hand, once `card` has taken stones. -/
def after (pool passOn : Bool) (card : Nat) (O : Hand) : Hand :=
  if pool then O.erase card else if passOn then receive card O else O

/-- The recurrence that the engines compute: some card fits, and leaves the other player without one that wins. -/
def Wins (pool passOn : Bool) (pile : Nat) (M O : Hand) : Prop :=
  ∃ c ∈ M, ∃ _ : 0 < c ∧ c ≤ pile, ¬Wins pool passOn (pile - c) (after pool passOn c O) (M.erase c)
termination_by pile
decreasing_by omega

theorem wins_iff {pool passOn : Bool} : Wins pool passOn pile M O ↔
    ∃ c ∈ M, 0 < c ∧ c ≤ pile ∧ ¬Wins pool passOn (pile - c) (after pool passOn c O) (M.erase c) := by
  rw [Wins]
  grind

theorem not_wins_zero {pool passOn : Bool} : ¬Wins pool passOn 0 M O := by
  rw [wins_iff]
  grind

/-- **The recurrence decides every game of two.** Under `misere` it has one stone fewer. So an overdraw never
helps, and `noOverdraw` changes no winner. -/
theorem canForce_duel (posM : Positive M) (posO : Positive O) :
    CanForce rules team (.turn pile [⟨a, M⟩, ⟨b, O⟩]) ↔
      (Wins rules.pool rules.passOn (pile - rules.misere.toNat) M O ∧ team a = true) ∨
      (¬Wins rules.pool rules.passOn (pile - rules.misere.toNat) M O ∧ team b = true) := by
  induction pile using Nat.strongRecOn generalizing a b M O with
  | ind pile ih =>
    let good (c : Nat) := c ≤ pile - rules.misere.toNat ∧
      ¬Wins rules.pool rules.passOn (pile - rules.misere.toNat - c) (after rules.pool rules.passOn c O) (M.erase c)
    have wins : Wins rules.pool rules.passOn (pile - rules.misere.toNat) M O ↔ ∃ c ∈ M, good c := by
      rw [wins_iff]
      grind
    have each : ∀ c ∈ M, CanForce rules team (rules.play pile ⟨a, M⟩ [⟨b, O⟩] c) ↔
        (good c ∧ team a = true) ∨ (¬good c ∧ team b = true) := by
      intro c held
      have := posM c held
      have := Bool.toNat_le rules.misere
      rcases Nat.lt_trichotomy c pile with less | rfl | more
      · have spread : rules.spread c [⟨b, O⟩] = [⟨b, after rules.pool rules.passOn c O⟩] := by
          grind [Rules.spread, after]
        have positive : Positive (after rules.pool rules.passOn c O) := fun d m => by
          have := (receive_perm c O).mem_iff (a := d)
          have := @List.mem_of_mem_erase _ _ d c O
          grind [after]
        simp only [Rules.play, Nat.ne_of_lt less, less, if_true, if_false, spread, List.singleton_append]
        rw [ih _ (by omega) positive (posM.erase c), Nat.sub_right_comm]
        grind
      · cases misere : rules.misere <;> simp [Rules.play, good, misere, not_wins_zero] <;> grind
      · simp only [Rules.play, Nat.ne_of_gt more, Nat.lt_asymm more, if_false, canForce_last]
        grind
    rw [canForce_next, next_turn (by simp), wins]
    split
    next fits =>
      rw [choice_map, choice_congr fun c m => each c (mem_legal.1 m).1]
      have : ∀ c, good c → c ≤ pile := fun c h => Nat.le_trans h.1 (Nat.sub_le _ _)
      clear_value good
      clear ih each wins
      cases team a <;> cases team b <;> simp [mem_legal] at fits ⊢ <;> grind
    next stuck =>
      have : ¬∃ c ∈ M, good c := fun ⟨c, m, h, _⟩ => stuck (by simpa using ⟨c, m, by omega⟩)
      cases team a <;> simp [this]

/-- **Misère is the same game with one stone fewer.** With one stone, that is a game in which no card fits. -/
theorem misere_shift (posM : Positive M) (posO : Positive O) :
    CanForce { rules with misere := true } team (.turn (pile + 1) [⟨a, M⟩, ⟨b, O⟩]) ↔
      CanForce { rules with misere := false } team (.turn pile [⟨a, M⟩, ⟨b, O⟩]) := by
  simp [canForce_duel posM posO]

/-- **Two players who keep their own cards play the plain game**, with one stone fewer under `misere`. -/
theorem duel_as_plain (pool : rules.pool = false) (passOn : rules.passOn = false) (posM : Positive M)
    (posO : Positive O) : CanForce rules team (.turn pile [⟨a, M⟩, ⟨b, O⟩]) ↔
      CardNim.CanForce team (.turn (pile - rules.misere.toNat) [⟨a, M⟩, ⟨b, O⟩]) := by
  simp [← no_amendment, canForce_duel posM posO, pool, passOn]

/-- **Trimming.** With two players, only the number of each card that fits matters. -/
theorem trimming {pool passOn : Bool} (mine : ∀ c ≤ pile, M.count c = M'.count c)
    (theirs : ∀ c ≤ pile, O.count c = O'.count c) : Wins pool passOn pile M O ↔ Wins pool passOn pile M' O' := by
  induction pile using Nat.strongRecOn generalizing M O M' O' with
  | ind pile ih =>
    rw [wins_iff, wins_iff]
    refine exists_congr fun c => ?_
    by_cases fits : 0 < c ∧ c ≤ pile
    · rw [← List.count_pos_iff, ← List.count_pos_iff, mine c fits.2,
        ih (pile - c) (by omega) (M' := after pool passOn c O') (O' := M'.erase c)] <;> intro d _
      · have := theirs d (by omega)
        unfold after
        repeat' split
        all_goals simp [List.count_erase, (receive_perm _ _).count_eq, List.count_cons, this]
      · simp [List.count_erase, mine d (by omega)]
    · grind

end CardNim.House
