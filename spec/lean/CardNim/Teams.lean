import CardNim.Basic

/-! # The search engine's shortcut for teams -/
namespace CardNim

variable {team : Team} {pile : Nat} {mover : Player} {others queue : List Player}

/-! ## The blur

The team keeps its real hands. Of the others it remembers only who has played, and the total.
-/

/-- Cards that the others have played, each with its player's seat, latest first. -/
abbrev Spent := List (Seat × Nat)

/-- What is left of the hand that `seat` was dealt. -/
def unspent (deal : Seat → Hand) (seat : Seat) : Spent → Hand
  | [] => deal seat
  | (by_, card) :: earlier =>
    if by_ = seat then (unspent deal seat earlier).erase card else unspent deal seat earlier

/-- Each card was in its player's hand. -/
def IsReal (deal : Seat → Hand) : Spent → Prop
  | [] => True
  | (seat, card) :: earlier => card ∈ unspent deal seat earlier ∧ IsReal deal earlier

/-- These seats can play a card for each time that they are listed, to make this total. -/
def Possible (deal : Seat → Hand) (played : List Seat) (total : Nat) : Prop :=
  ∃ spent, IsReal deal spent ∧ spent.map (·.1) = played ∧ (spent.map (·.2)).sum = total

/-- The team wins when each of the others may play any card of their deal, even again, as long as
the total stays possible. Their hands in the queue are ignored. -/
inductive BlurWins (team : Team) (deal : Seat → Hand) :
    (played : List Seat) → (total pile : Nat) → List Player → Prop where
  | alone {played total pile queue} : queue ≠ [] → (∀ x ∈ queue, team x.seat = true) →
      BlurWins team deal played total pile queue
  | lastStone {played total pile mover others} : team mover.seat = true → pile ∈ mover.hand →
      BlurWins team deal played total pile (mover :: others)
  | leave {played total pile mover others} : team mover.seat = true → CanLeave pile mover.hand →
      BlurWins team deal played total pile others →
      BlurWins team deal played total pile (mover :: others)
  | take {played total pile mover others card} : team mover.seat = true → card ∈ mover.hand →
      card < pile →
      BlurWins team deal played total (pile - card) (others ++ [⟨mover.seat, mover.hand.erase card⟩]) →
      BlurWins team deal played total pile (mover :: others)
  | noCards {played total pile mover others} : team mover.seat = false → others ≠ [] →
      played.count mover.seat = (deal mover.seat).length →
      BlurWins team deal played total pile others →
      BlurWins team deal played total pile (mover :: others)
  | theirs {played total pile mover others} : team mover.seat = false → others ≠ [] →
      played.count mover.seat ≠ (deal mover.seat).length →
      (pile ∈ deal mover.seat → ¬Possible deal (mover.seat :: played) (pile + total)) →
      (∀ card ∈ deal mover.seat, Possible deal (mover.seat :: played) (card + total) → pile < card →
        BlurWins team deal played total pile others) →
      (∀ card ∈ deal mover.seat, Possible deal (mover.seat :: played) (card + total) → card < pile →
        BlurWins team deal (mover.seat :: played) (card + total) (pile - card) (others ++ [mover])) →
      BlurWins team deal played total pile (mover :: others)

variable {deal : Seat → Hand} {spent : Spent} {seat : Seat}

theorem mem_of_unspent {card : Nat} (held : card ∈ unspent deal seat spent) : card ∈ deal seat := by
  induction spent with
  | nil => exact held
  | cons _ _ ih => grind [unspent, List.mem_of_mem_erase]

theorem length_unspent (real : IsReal deal spent) :
    (unspent deal seat spent).length + (spent.map (·.1)).count seat = (deal seat).length := by
  induction spent with
  | nil => simp [unspent]
  | cons play earlier ih =>
    obtain ⟨by_, card⟩ := play
    have := ih real.2
    by_cases same : by_ = seat
    · subst same
      have := length_erase real.1
      simp [unspent, -List.length_erase_of_mem]
      omega
    · simpa [unspent, same] using this

/-- The player in the real game, once the others have played `spent`. -/
def inFocus (team : Team) (deal : Seat → Hand) (spent : Spent) (x : Player) : Player :=
  ⟨x.seat, if team x.seat then x.hand else unspent deal x.seat spent⟩

theorem BlurWins.canForce {played : List Seat} {total : Nat}
    (h : BlurWins team deal played total pile queue) (distinct : (queue.map (·.seat)).Nodup)
    (real : IsReal deal spent) (who : spent.map (·.1) = played) (sum : (spent.map (·.2)).sum = total) :
    CanForce team (.turn pile (queue.map (inFocus team deal spent))) := by
  have ours {pile} {mover : Player} {others : List Player} (t : team mover.seat = true)
      (h : others ≠ [] → CanForce team (.turn pile (mover :: others))) :
      CanForce team (.turn pile (mover :: others)) := by
    cases others
    · simpa using t
    · exact h (by simp)
  have rotate {mover : Player} {others : List Player} (hand : Hand)
      (h : ((mover :: others).map (·.seat)).Nodup) :
      ((others ++ [(⟨mover.seat, hand⟩ : Player)]).map (·.seat)).Nodup := by
    rw [List.map_append]
    exact List.perm_append_comm.nodup_iff.2 h
  induction h generalizing spent with
  | alone ne all =>
    exact (one_side_left (side := true) (by simpa [Game.seats] using ne)
      (by simpa [Game.seats, inFocus] using all)).2 rfl
  | lastStone t held =>
    exact ours t fun ne => (canForce_ours (mover := inFocus ..) ne t).2 (.inl (by simpa [inFocus, t] using held))
  | leave t can _ ih =>
    exact ours t fun ne => (canForce_ours (mover := inFocus ..) ne t).2 <| .inr <| .inl
      ⟨by simpa [inFocus, t] using can, ih (List.nodup_cons.1 distinct).2 real who sum⟩
  | @take _ _ _ _ _ card t held fits _ ih =>
    exact ours t fun ne => (canForce_ours (mover := inFocus ..) ne t).2 <| .inr <| .inr
      ⟨card, by simpa [inFocus, t] using held, fits,
        by simpa [inFocus, t] using ih (rotate _ distinct) real who sum⟩
  | @noCards _ _ _ mover _ t ne all _ ih =>
    have := length_unspent (seat := mover.seat) real
    have empty : unspent deal mover.seat spent = [] := List.eq_nil_of_length_eq_zero (by grind)
    exact (canForce_stuck (by simpa using ne) (by simp [inFocus, t, empty])).2
      (ih (List.nodup_cons.1 distinct).2 real who sum)
  | @theirs played total pile mover others t ne some misses _ _ left took =>
    have possible {card} (held : card ∈ unspent deal mover.seat spent) :
        Possible deal (mover.seat :: played) (card + total) :=
      ⟨(mover.seat, card) :: spent, ⟨held, real⟩, by simp [who], by simp [sum]⟩
    have focus : inFocus team deal spent mover = ⟨mover.seat, unspent deal mover.seat spent⟩ := by
      simp [inFocus, t]
    rw [List.map_cons, focus]
    refine (canForce_theirs (mover := ⟨mover.seat, unspent deal mover.seat spent⟩)
      (by simpa using ne) t).2
      ⟨fun held => misses (mem_of_unspent held) (possible held), ?_, fun card held fits => ?_⟩
    · rintro (empty | ⟨card, held, over⟩)
      · have := length_unspent (seat := mover.seat) real
        grind
      · exact left card (mem_of_unspent held) (possible held) over (List.nodup_cons.1 distinct).2
          real who sum
    · have next := took card (mem_of_unspent held) (possible held) fits
        (spent := (mover.seat, card) :: spent) (rotate mover.hand distinct) ⟨held, real⟩
        (by simp [who]) (by simp [sum])
      have same : others.map (inFocus team deal ((mover.seat, card) :: spent)) =
          others.map (inFocus team deal spent) := List.map_congr_left fun x m => by
        have : mover.seat ≠ x.seat := fun eq =>
          (List.nodup_cons.1 distinct).1 (List.mem_map.2 ⟨x, m, eq.symm⟩)
        simp [inFocus, unspent, this]
      rw [List.map_append, same] at next
      simpa [inFocus, unspent, t] using next

/-- **The blur.** A win against opponents of whom only counts and a total are kept is a real win. -/
theorem blur_sound (distinct : (queue.map (·.seat)).Nodup) (dealt : ∀ x ∈ queue, deal x.seat = x.hand)
    (h : BlurWins team deal [] 0 pile queue) : CanForce team (.turn pile queue) := by
  have same : queue.map (inFocus team deal []) = queue.map id :=
    List.map_congr_left fun x m => by simp [inFocus, unspent, dealt x m]
  simpa [same] using h.canForce (spent := []) distinct trivial rfl rfl

end CardNim
