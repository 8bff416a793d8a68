import CardNim.Basic

/-! # The search engine's shortcuts for teams -/
namespace CardNim

variable {team : Team} {pile : Nat} {mover ally : Player} {others queue : List Player}

/-- **Handing over to an ally.** A member wins by leaving a pile that the next player holds, if that
is a member too. -/
theorem ally_takes_last_stone {card : Nat} (member : team mover.seat = true)
    (next : team ally.seat = true) (held : card ∈ mover.hand) (fits : card < pile)
    (last : pile - card ∈ ally.hand) : CanForce team (.turn pile (mover :: ally :: others)) :=
  (canForce_ours (by simp) member).2 <| .inr <| .inr
    ⟨card, held, fits, (canForce_ours (by simp) next).2 (.inl last)⟩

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

/-! ## The leap

A lone player faces the team, which answers with cards fixed in advance while the pile is high.
-/

/-- Each of the `others` plays a card and keeps the hand in `after`, and they take `stones` together. -/
inductive Answers (team : Team) : (others : List Player) → (stones : Nat) → (after : List Player) → Prop where
  | nil : Answers team [] 0 []
  | cons {mover others card stones after} : team mover.seat = true → card ∈ mover.hand →
      Answers team others stones after →
      Answers team (mover :: others) (card + stones) (⟨mover.seat, mover.hand.erase card⟩ :: after)

theorem Answers.canForce {stones : Nat} {after : List Player} (h : Answers team others stones after)
    (ne : queue ≠ []) (fits : stones < pile) (wins : CanForce team (.turn (pile - stones) (queue ++ after))) :
    CanForce team (.turn pile (others ++ queue)) := by
  induction h generalizing pile queue with
  | nil => simpa using wins
  | @cons mover _ card _ _ t held _ ih =>
    refine (canForce_ours (by simp [ne]) t).2 (.inr (.inr ⟨card, held, by omega, ?_⟩))
    simpa using ih (queue := queue ++ [⟨mover.seat, mover.hand.erase card⟩]) (pile := pile - card)
      (by simp) (by omega) (by simpa [Nat.sub_sub] using wins)

/-- **The leap.** After `k` of the lone player's cards and before the answers to the last of them, the
others are `line k` and have left `left k`, less those cards. While that is above `near`, for up to
`rounds` cards, they answer as fixed. Then it is enough to win where the answers stop after cards
played in ascending order. `gone` lists those latest first. -/
theorem leap_sound {hand : Hand} {near rounds : Nat} {line : Nat → List Player} {left stones : Nat → Nat}
    (lone : team seat = false) (lasts : rounds ≤ hand.length) (someone : ∀ k, line k ≠ [])
    (answers : ∀ k, 0 < k → k < rounds → Answers team (line k) (stones k) (line (k + 1)))
    (taken : ∀ k, left (k + 1) = left k - stones k)
    (fits : ∀ k, ∀ card ∈ hand, stones k + card ≤ near)
    (start : 0 < rounds ∧ near < left 0)
    (ends : ∀ card gone rest, hand.Perm (card :: gone ++ rest) → (card :: gone).Pairwise (· ≥ ·) →
      gone.length < rounds ∧ near + gone.sum < left gone.length →
      ¬(gone.length + 1 < rounds ∧ near + (card + gone.sum) < left (gone.length + 1)) →
      CanForce team (.turn (left (gone.length + 1) - (card + gone.sum))
        (line (gone.length + 1) ++ [⟨seat, rest⟩]))) :
    CanForce team (.turn (left 1) (⟨seat, hand⟩ :: line 1)) := by
  suffices all : ∀ n gone rest, rest.length = n → hand.Perm (gone ++ rest) →
      gone.length < rounds ∧ near + gone.sum < left gone.length →
      CanForce team (.turn (left (gone.length + 1) - gone.sum) (⟨seat, rest⟩ :: line (gone.length + 1))) from
    all _ [] hand rfl (.refl _) (by simpa using start)
  intro n
  induction n using Nat.strongRecOn with
  | ind n ih =>
    intro gone rest len perm far
    have step := taken gone.length
    have small (card) (held : card ∈ rest) : card < left (gone.length + 1) - gone.sum := by
      have := fits gone.length card (perm.mem_iff.2 (List.mem_append_right _ held))
      omega
    refine (canForce_theirs (mover := ⟨seat, rest⟩) (someone _) lone).2
      ⟨fun held => Nat.lt_irrefl _ (small _ held), ?_, fun card held _ => ?_⟩
    · rintro (empty | ⟨card, held, over⟩)
      · have := perm.length_eq
        simp only at empty
        simp [empty] at this
        omega
      · exact absurd over (Nat.lt_asymm (small card held))
    have perm' : hand.Perm (card :: gone ++ rest.erase card) :=
      perm.trans (((List.perm_cons_erase held).append_left gone).trans List.perm_middle)
    rw [Nat.sub_sub, Nat.add_comm gone.sum]
    by_cases far' : gone.length + 1 < rounds ∧ near + (card + gone.sum) < left (gone.length + 1)
    · have later := ih _ (by have := length_erase (hand := rest) held; omega) (card :: gone) _ rfl perm'
        (by simpa using far')
      have := fits (gone.length + 1) card (perm'.mem_iff.2 (by simp))
      refine (answers _ (by omega) far'.1).canForce (by simp) (by omega) ?_
      rw [List.length_cons, taken (gone.length + 1), List.sum_cons, Nat.sub_right_comm] at later
      exact later
    · -- The same cards in ascending order have taken no more before their last.
      obtain ⟨sorted, same, order⟩ : ∃ l : Hand, l.Perm (card :: gone) ∧ l.Pairwise (· ≥ ·) :=
        ⟨_, List.mergeSort_perm _ (fun a b => decide (a ≥ b)), by
          simpa using List.pairwise_mergeSort (le := fun a b : Nat => decide (a ≥ b))
            (by grind) (by grind) (card :: gone)⟩
      obtain _ | ⟨top, lower⟩ := sorted
      · simp at same
      have count : lower.length = gone.length := by simpa using same.length_eq
      have total : top + lower.sum = card + gone.sum := by simpa using same.sum_nat
      have largest : card ≤ top := by
        rcases List.mem_cons.1 (same.mem_iff.2 (.head _)) with rfl | m
        · exact Nat.le_refl _
        · exact (List.pairwise_cons.1 order).1 _ m
      have := ends top lower _ (perm'.trans (same.symm.append_right _)) order
      rw [count, total] at this
      exact this ⟨far.1, by omega⟩ far'

end CardNim
