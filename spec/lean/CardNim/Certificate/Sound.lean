import CardNim.Certificate.Step
import CardNim.Outlasting
import CardNim.Trimming

/-! # A record that follows from won positions is won -/
namespace CardNim.Certificate

variable {team : Team} {known : Std.HashSet Game} {game : Game} {pile : Nat} {queue : List Player}

/-- The team can force a win in every game of the set. -/
def AllWon (team : Team) (known : Std.HashSet Game) : Prop := ∀ game ∈ known, CanForce team game

theorem AllWon.empty : AllWon team ∅ := by simp [AllWon]

theorem AllWon.insert (all : AllWon team known) (won : CanForce team game) :
    AllWon team (known.insert game) := by
  grind [AllWon]

theorem of_settle (h : CanForce team game.settle) : CanForce team game := by
  match game with
  | .won _ => exact h
  | .turn pile queue =>
    simp only [Game.settle] at h
    fun_induction settle pile queue with
    | case1 | case3 => exact h
    | case2 => simpa using h
    | case4 _ _ ne stuck ih => exact (canForce_stuck ne (by simpa using stuck)).2 (ih h)

theorem sameTrimmed_trimHand (hand : Hand) : SameTrimmed pile (trimHand pile hand) hand := by
  constructor
  · intro card fits
    unfold trimHand
    split <;> simp [List.count_filter, fits, List.count_cons]
    omega
  · simp only [Oversized, trimHand]
    split
    next over => exact iff_of_true ⟨pile + 1, by simp⟩ (by simpa using over)
    next => grind

theorem of_trim (h : CanForce team (trim pile queue)) : CanForce team (.turn pile queue) := by
  unfold trim at h
  split at h
  next a M b O =>
    cases ta : team a <;> cases tb : team b
    · exact nomatch (one_side_left (side := false) (by simp [Game.seats]) (by simp [Game.seats, ta, tb])).1 h
    · rwa [canForce_duel_second ta tb, trimming, ← canForce_duel_second ta tb] at h
    · rwa [canForce_duel ta tb, trimming, ← canForce_duel ta tb] at h
    · exact (one_side_left (side := true) (by simp [Game.seats]) (by simp [Game.seats, ta, tb])).2 rfl
  next many =>
    refine (trimming_general ?_).1 h
    clear h many
    induction queue with
    | nil => exact .nil
    | cons player _ ih => exact .cons (sameTrimmed_trimHand player.hand) ih

theorem plainlyWon_sound (h : plainlyWon team game) : CanForce team game := by
  match game with
  | .won _ => exact .won h
  | .turn pile (mover :: others) =>
    simp only [plainlyWon, Bool.and_eq_true, Bool.or_eq_true] at h
    obtain ⟨ours, last | all⟩ := h
    · by_cases ne : others = []
      · simp [ne, ours]
      · exact (canForce_ours ne ours).2 (.inl (by simpa using last))
    · exact (one_side_left (side := true) (by simp [Game.seats]) (by simpa [Game.seats, ours] using all)).2 rfl

theorem isWon_sound (all : AllWon team known) (h : isWon team known game) : CanForce team game := by
  rcases Bool.or_eq_true_iff.1 h with plain | recorded
  · exact plainlyWon_sound plain
  · match game with
    | .turn _ _ => exact of_trim (all _ recorded)

theorem moveWins_sound {number : Nat} (all : AllWon team known) (h : moveWins team known number game) :
    CanForce team game := by
  unfold moveWins at h
  split at h
  · simp only [Bool.and_eq_true, Option.any_eq_true] at h
    obtain ⟨ours, card, found, won⟩ := h
    have held := List.mem_of_find?_eq_some found
    rw [canForce_play (by simp) (List.ne_nil_of_mem held), ours]
    exact ⟨card, held, of_settle (isWon_sound all won)⟩
  · cases h

theorem allAnswered_sound {pending : List (Nat × Game)} {replies : List Nat} (all : AllWon team known)
    (h : allAnswered team known pending replies) : ∀ defence ∈ pending, CanForce team defence.2 := by
  simp only [allAnswered, Bool.and_eq_true, beq_iff_eq, List.all_eq_true] at h
  intro defence m
  rw [← List.map_fst_zip (l₁ := pending) (l₂ := replies) (by omega)] at m
  obtain ⟨pair, paired, rfl⟩ := List.mem_map.1 m
  have answered := h.2 pair paired
  unfold isAnswered at answered
  split at answered
  · exact isWon_sound all answered
  · exact moveWins_sound all answered

theorem outlasts_sound (h : outlasts team pile queue) : CanForce team (.turn pile queue) := by
  simp only [outlasts, Bool.and_eq_true, decide_eq_true_eq, List.any_eq_true] at h
  obtain ⟨⟨positive, large⟩, place, _, h⟩ := h
  split at h
  · cases h
  next survivor after dropped =>
    simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at h
    rw [← List.take_append_drop place queue, dropped] at positive large ⊢
    exact (exhaustion_general positive large h.1.2 h.2).2 h.1.1

theorem isMirrored_sound {M O : Hand} {law : Reason} (h : isMirrored pile M O law) : ¬MoverWins pile M O :=
  match law with
  | .mirror _ => mirror_sound (of_decide_eq_true h)
  | .offsetMirror _ => wideOffsetMirror_sound (of_decide_eq_true h)
  | .overshootMirror _ => overshootMirror_sound (of_decide_eq_true h)

theorem justifies_sound {reason : Reason} (all : AllWon team known)
    (h : justifies team known pile queue reason) : CanForce team (.turn pile queue) := by
  unfold justifies at h
  split at h
  · exact moveWins_sound all h
  next mover second others _ =>
    simp only [Bool.and_eq_true, Bool.not_eq_true'] at h
    obtain ⟨⟨theirs, fits⟩, answered⟩ := h
    rw [canForce_play (by simp) (by grind), theirs]
    refine fun card held => of_settle ?_
    by_cases plain : plainlyWon team (play pile mover (second :: others) card).settle
    · exact plainlyWon_sound plain
    · exact allAnswered_sound all answered (card, _) <|
        List.mem_filter.2 ⟨List.mem_map.2 ⟨card, List.mem_eraseDups.2 held, rfl⟩, Bool.not_eq_true' _ ▸ Bool.eq_false_iff.2 plain⟩
  · exact outlasts_sound h
  · simp only [Bool.and_eq_true, Bool.not_eq_true'] at h
    exact (canForce_duel_second h.1.1 h.1.2).2 (isMirrored_sound h.2)
  · cases h

end CardNim.Certificate
