import CardNim.Certificate.Duel.Bits
import CardNim.Endgame
import CardNim.Scaling
import CardNim.Within

/-! # The search of an endgame on bits

A hand is the set of its values, the reflection of that set, and a list of its spare copies. They are passed one by
one, which keeps the words in registers.
-/
namespace CardNim.Certificate.Dense

open Bits

variable {B : Type} [Bits B]

/-- Most hands have no spare, and should not pay for a call. -/
@[inline] def hasSpare (spares : Hand) (card : Nat) : Bool :=
  match spares with
  | [] => false
  | _ => spares.contains card

/-- Of the mover's `moves`, those that are not answered by leaving one of `gaps`: `gap_wins`. -/
@[specialize] def pastGaps (pile first : Nat) (theirs twice gaps moves : B) : B :=
  if _h : isEmpty moves ∨ greatest gaps = 0 then moves else
  let gap := leastReflected gaps
  let spare := inter twice (union (raise theirs first) (lower all (gap - first)))
  let answers := union (inter theirs (lower all gap)) spare
  pastGaps pile first theirs twice (diff gaps (just (greatest gaps))) (diff moves (shortOf answers (pile - gap)))
termination_by greatest gaps
decreasing_by exact greatest_diff_lt fun h => _h (.inr h)

/-- The mover's cards that fit, less those that leave a pile which the other is sure to win. `mine` and `theirs` are
reflections. -/
@[inline] def unrefuted (pile : Nat) (values mine theirs : B) : B :=
  let moves := diff (inter values (below pile)) (shortOf theirs pile)
  if isEmpty moves then moves else
  let gaps := diff (lower all 1) mine
  let first := leastReflected gaps
  if pile ≤ first ∨ last B ≤ first ∨ !isEmpty (diff (diff (lower all 1) theirs) (lower all first)) then moves else
  let large := inter theirs (lower all first)
  let moves := diff moves (shortOf large (pile - first))
  if isEmpty moves then moves else
  let uncovered := leastReflected (diff (lower all 1) (union theirs (lower large first)))
  let limit := min (min uncovered (greatest values + 1)) (pile - 1)
  pastGaps pile first theirs (inter theirs (lower large first))
    (diff (inter gaps (lower all (first + 1))) (lower all (limit + 1))) moves

/-- Whether one of `moves` wins. None of them leaves a pile that the other holds. -/
@[specialize] def winsBy (pile : Nat) (moves values mine : B) (spares : Hand) (values' theirs : B) (spares' : Hand) :
    Bool :=
  let card := greatest moves
  if _h : card = 0 ∨ pile < card then false else
  let isSpare := hasSpare spares card
  let kept := if isSpare then values else diff values (just card)
  let reflection := if isSpare then mine else diff mine (just (last B - card))
  let replies := unrefuted (pile - card) values' theirs reflection
  isEmpty replies ||
    !winsBy (pile - card) replies values' theirs spares' kept reflection (if isSpare then eraseCard spares card else spares) ||
    let others := diff moves (just card)
    !isEmpty others && winsBy pile others values mine spares values' theirs spares'
termination_by (pile, greatest moves)
decreasing_by
  · exact .left _ _ (by omega)
  · exact .right _ (greatest_diff_lt fun h => _h (.inl h))

@[inline] def wins (pile : Nat) (values mine : B) (spares : Hand) (values' theirs : B) (spares' : Hand) : Bool :=
  has values pile ||
    let moves := unrefuted pile values mine theirs
    !isEmpty moves && winsBy pile moves values mine spares values' theirs spares'

/-- The three parts of a hand, with one copy fewer of `card`. -/
@[macro_inline] def without {α : Type} (values mine : B) (spares : Hand) (card : Nat) (use : B → B → Hand → α) : α :=
  if hasSpare spares card then use values mine (eraseCard spares card)
  else use (diff values (just card)) (diff mine (just (last B - card))) spares

@[specialize] def addAll (values mine : B) (spares : Hand) : Hand → B × B × Hand
  | [] => (values, mine, spares)
  | card :: later =>
    addAll (union values (just card)) (union mine (just (last B - card)))
      (if has values card then card :: spares else spares) later

@[inline] def ofHand (hand : Hand) : B × B × Hand := addAll (below 0) (below 0) [] hand

/-! ## It finds the winner -/

structure Holds (values mine : B) (spares hand : Hand) : Prop where
  positive : Positive hand
  has_iff (card) : has values card ↔ card ∈ hand
  reflects_iff (card) : Reflects mine card ↔ card ∈ hand
  count_spares (card) : spares.count card = hand.count card - 1

variable {values values' mine theirs moves : B} {spares spares' M O : Hand} {pile card : Nat}

theorem Holds.without (h : Holds values mine spares M) (held : card ∈ M) :
    without values mine spares card (Holds · · · (M.erase card)) := by
  have small := le_last ((h.has_iff card).2 held)
  have mem (hand : Hand) (c) := List.count_pos_iff (a := c) (l := hand)
  have isSpare : hasSpare spares card ↔ card ∈ spares := by cases spares <;> simp [hasSpare]
  simp only [Dense.without, eraseCard_eq, isSpare, ← mem, h.count_spares]
  split <;> refine ⟨h.positive.erase card, fun c => ?_, fun c => ?_, fun c => ?_⟩ <;>
    simp only [has_diff, has_just, reflects_diff, reflects_just small, h.has_iff, h.reflects_iff, ← mem,
      List.count_erase, h.count_spares, beq_iff_eq] <;> grind

theorem holds_addAll (h : Holds values mine spares O) (fits : ∀ c ∈ M, 0 < c ∧ c ≤ last B) :
    let (values, mine, spares) := addAll values mine spares M
    Holds values mine spares (M.reverse ++ O) := by
  induction M generalizing values mine spares O with
  | nil => exact h
  | cons card later ih =>
    have ⟨pos, small⟩ := fits card (.head _)
    rw [List.reverse_cons, List.append_assoc]
    refine ih ⟨List.forall_mem_cons.2 ⟨pos, h.positive⟩, fun c => ?_, fun c => ?_, fun c => ?_⟩ fun c m => fits c (.tail _ m)
    · grind [has_union, has_just, h.has_iff]
    · grind [reflects_union, reflects_just small, h.reflects_iff]
    · have := h.count_spares c
      have := List.count_pos_iff (a := c) (l := O)
      grind [h.has_iff]

theorem holds_ofHand (fits : ∀ c ∈ M, 0 < c ∧ c ≤ last B) :
    Holds (ofHand (B := B) M).1 (ofHand M).2.1 (ofHand (B := B) M).2.2 M := by
  have h := holds_addAll (values := (below 0 : B)) (mine := below 0) (spares := []) (O := [])
    ⟨nofun, by simp [has_below], by simp [Reflects, has_below], by simp⟩ fits
  exact ⟨fun c m => (fits c m).1, by simpa [ofHand] using h.has_iff, by simpa [ofHand] using h.reflects_iff,
    by simpa [ofHand] using h.count_spares⟩

/-- `moves` are cards that fit and leave no pile that the other holds, and any other card that fits loses. -/
structure Narrowed (pile : Nat) (M O : Hand) (moves : B) : Prop where
  kept {card : Nat} : has moves card → card ∈ M ∧ card < pile ∧ pile - card ∉ O
  struck {card : Nat} : card ∈ M → card < pile → ¬has moves card → MoverWins (pile - card) O (M.erase card)

theorem Narrowed.strike {lost : B} (h : Narrowed pile M O moves)
    (answered : ∀ card, has lost card → MoverWins (pile - card) O (M.erase card)) :
    Narrowed pile M O (diff moves lost) :=
  ⟨fun kept => h.kept (has_diff.1 kept).1, fun held fits gone => by
    have := h.struck held fits
    grind [has_diff]⟩

theorem narrowed_pastGaps {first : Nat} {twice gaps : B} (h : Narrowed pile M O moves) (positive : Positive M)
    (held : ∀ card, Reflects theirs card ↔ card ∈ O) (pos : 0 < first) (lacks : first ∉ M)
    (doubly : ∀ a, Reflects twice a → a ∈ O ∧ 2 * first ≤ a ∧ a - first ∈ O)
    (good : ∀ gap, Reflects gaps gap →
      gap ∉ M ∧ first ≤ gap ∧ gap ≤ pile ∧ ∀ x, 0 < x → x < gap → Covered first O x) :
    Narrowed pile M O (pastGaps pile first theirs twice gaps moves) := by
  fun_induction pastGaps pile first theirs twice gaps moves with
  | case1 => exact h
  | case2 gaps moves more gap spare answers ih =>
    have top := le_last (has_greatest fun h => more (.inr h))
    have ⟨lacksGap, order, fits, covered⟩ := good gap (reflects_least (by unfold leastReflected; omega))
    refine ih (h.strike fun card answered => ?_) fun gap m => good gap (reflects_diff.1 m).1
    have ⟨_, _, answer⟩ := has_shortOf.1 answered
    have := doubly (pile - gap - card)
    simp only [answers, spare, reflects_union, reflects_inter, reflects_raise, reflects_lower, held] at answer
    rw [show pile - card = pile - gap - card + gap by omega]
    exact gap_wins (positive.erase card) (mt List.mem_of_mem_erase lacks) (mt List.mem_of_mem_erase lacksGap) order
      covered (by grind) (by grind) pos

theorem narrowed_unrefuted (hM : Holds values mine spares M) (hO : Holds values' theirs spares' O) :
    Narrowed pile M O (unrefuted pile values mine theirs) := by
  unfold unrefuted
  extract_lets opened gaps first large past uncovered limit
  have isOpened : Narrowed pile M O opened := by
    refine ⟨fun {card} => ?_, fun {card} held _ gone => moverWins_of_mem ?_⟩
    · grind [has_diff, has_inter, has_below, has_shortOf, hM.has_iff, hO.reflects_iff]
    · have := le_last ((hM.has_iff card).2 held)
      grind [has_diff, has_inter, has_below, has_shortOf, hM.has_iff, hO.reflects_iff]
  split
  · exact isOpened
  split
  · exact isOpened
  next lawful =>
  have from_iff (k n) : Reflects (lower all k : B) n ↔ k ≤ n ∧ n ≤ last B := by
    simp only [reflects_lower, reflects_all]; omega
  have isGap (n) : Reflects gaps n ↔ (1 ≤ n ∧ n ≤ last B) ∧ n ∉ M := by rw [reflects_diff, from_iff, hM.reflects_iff]
  simp only [not_or, Nat.not_le, Bool.not_eq_true', Bool.not_eq_false, isEmpty_iff] at lawful
  obtain ⟨fits, small, full⟩ := lawful
  have ⟨⟨pos, _⟩, lacks⟩ := (isGap first).1 (reflects_least small)
  have low (y) (_ : 0 < y) (_ : y < first) : y ∈ O := by
    have : ¬Reflects (diff (diff (lower all 1) theirs) (lower all first)) y := fun h => full _ h.2
    simp only [reflects_diff, from_iff, hO.reflects_iff] at this
    grind
  have isLarge (a) : Reflects large a → a ∈ O ∧ first ≤ a := by
    simp only [large, reflects_inter, from_iff, hO.reflects_iff]; grind
  have isPast : Narrowed pile M O past := isOpened.strike fun card answered => by
    have ⟨_, _, answer⟩ := has_shortOf.1 answered
    have ⟨held, _⟩ := isLarge _ answer
    exact covered_wins (hM.positive.erase card) (mt List.mem_of_mem_erase lacks) low
      (.inr ⟨by omega, by rwa [Nat.sub_right_comm]⟩)
  split
  · exact isPast
  refine narrowed_pastGaps isPast hM.positive hO.reflects_iff pos lacks (fun a => ?_) fun gap m => ?_
  · have := isLarge (a - first)
    simp only [reflects_inter, reflects_lower, hO.reflects_iff]
    grind
  · simp only [reflects_diff (t := lower all (limit + 1)), reflects_inter, isGap, from_iff] at m
    refine ⟨m.1.1.2, by omega, by omega, fun x _ _ => ?_⟩
    have covered : ¬Reflects (diff (lower all 1) (union theirs (lower large first))) x :=
      fun h => by have : uncovered ≤ x := leastReflected_le h; omega
    have := isLarge (x - first)
    rw [reflects_diff, from_iff, reflects_union, reflects_lower, hO.reflects_iff] at covered
    grind [Covered]

theorem winsBy_iff (hM : Holds values mine spares M) (hO : Holds values' theirs spares' O) (lacks : pile ∉ M)
    (h : Narrowed pile M O moves) :
    winsBy pile moves values mine spares values' theirs spares' ↔ MoverWins pile M O := by
  have stuck {pile M O} {moves : B} (h : Narrowed pile M O moves) (lacks : pile ∉ M) (none : ∀ n, ¬has moves n) :
      ¬MoverWins pile M O := by
    rw [moverWins_iff]
    rintro ⟨c, held, rfl | ⟨fits, lost⟩⟩
    · exact lacks held
    · exact lost (h.struck held fits (none c))
  fun_induction winsBy pile moves values mine spares values' theirs spares' generalizing M O
  next pile moves _ _ _ _ _ _ card over =>
    refine iff_of_false nofun (stuck h lacks fun n held => ?_)
    have := hM.positive n (h.kept held).1
    have : n ≤ card := le_greatest held
    have : card < pile := (h.kept (has_greatest (by omega))).2.1
    omega
  next pile moves values mine spares values' theirs spares' card more isSpare kept reflection replies deeper further =>
    have ⟨held, fits, safe⟩ : card ∈ M ∧ card < pile ∧ pile - card ∉ O := h.kept (has_greatest (by omega))
    have hM' : Holds kept reflection (if isSpare then eraseCard spares card else spares) (M.erase card) := by
      have := hM.without held
      unfold Dense.without at this
      split at this <;> simp only [kept, reflection, isSpare, *] <;> exact this
    have narrowed : Narrowed (pile - card) O (M.erase card) replies := narrowed_unrefuted hO hM'
    have deeper := deeper hO hM' safe narrowed
    by_cases answered : MoverWins (pile - card) O (M.erase card)
    · have rest := h.strike (lost := just card) fun c m => (has_just.1 m).1 ▸ answered
      have := further hM hO lacks rest
      have := stuck rest lacks
      have := stuck narrowed safe
      simp only [← isEmpty_iff] at *
      grind
    · have : MoverWins pile M O := moverWins_iff.2 ⟨card, held, .inr ⟨fits, answered⟩⟩
      grind

theorem wins_iff (hM : Holds values mine spares M) (hO : Holds values' theirs spares' O) :
    wins pile values mine spares values' theirs spares' ↔ MoverWins pile M O := by
  by_cases held : pile ∈ M
  · simp [wins, hM.has_iff, held, moverWins_of_mem held]
  rw [← winsBy_iff hM hO held (narrowed_unrefuted hM hO)]
  suffices ∀ moves : B, isEmpty moves → ¬winsBy pile moves values mine spares values' theirs spares' by
    grind [wins, hM.has_iff]
  intro moves empty
  have : greatest moves = 0 := Decidable.by_contra fun ne => isEmpty_iff.1 empty _ (has_greatest ne)
  simp [winsBy.eq_def pile, this]

end CardNim.Certificate.Dense
