import CardNim.Certificate.Duel.Hands
import CardNim.Within
import Std.Data.HashSet

/-! # The search for upsets

At one of the line's endgames, it goes through the sets of cards that the loser can have spent, lowest card first.
-/
namespace CardNim.Certificate

/-- The loser's side of a line. -/
structure Line where
  /-- Ascending. -/
  cards : Hand
  descending : Hand
  top : Nat
  /-- The sets that the file lists, each descending. -/
  listed : Std.HashSet Hand

/-- A set that is not listed, and the card that beats the line after it. -/
abbrev Hole := Hand × Nat

def sumOfFirst (count : Nat) (cards : Hand) (sum : Nat := 0) : Nat :=
  match count, cards with
  | count + 1, card :: later => sumOfFirst count later (sum + card)
  | _, _ => sum

/-- The mover wins with each pile from `pile` to `last`. -/
def winsUpTo (hands : Hands) (pile last : Nat) : Bool :=
  let found := hands.search pile
  found.moverWins && (if last ≤ pile + found.slack then true else winsUpTo hands (pile + found.slack + 1) last)
termination_by last - pile

namespace Line

variable (line : Line)

/-- A way along the line to the set `spent` and the pile `left`, by a set that is not listed. -/
def wayTo (spent : Hand) (left : Nat) : Option Hole :=
  (spent.find? fun card => line.top < left + card && !line.listed.contains (spent.erase card)).map
    fun card => (spent.erase card, card)

/-- Adds `more + 1` of `choices` to `spent`, so as to leave from `first` to `first + slack` stones. With a sum of
`most` they leave `first`. The `more` largest cards take `room`. Copies of the card tried `last` are passed over.
It stops where the sets are too large, or where even their lower cards end the line a round earlier. -/
def extend (first slack : Nat) (hands : Hands) (spent : Hand) (more most room last : Nat) : Hand → Option Hole
  | [] => none
  | choices@(card :: later) =>
    if card = last ∨ card + room + slack < most then extend first slack hands spent more most room last later
    else if most < card + sumOfFirst more later ∨ first + most ≤ line.top + sumOfFirst more choices then none
    else
      let next := hands.spent card
      let hole := match more with
        | 0 =>
          let left := first + (most - card)
          if (next.search left).moverWins then none else line.wayTo (card :: spent) left
        | fewer + 1 =>
          if fewer > 0 && winsUpTo next first (first + slack) then none
          else extend first slack next (card :: spent) fewer (most - card) (sumOfFirst fewer line.descending) 0 later
      if hole.isSome then hole else extend first slack hands spent more most room card later

/-- Goes through the piles from `first` to `last` that `more + 1` cards can leave of `pile`. -/
def scan (hands : Hands) (pile more first last : Nat) : Option Hole :=
  if last < first then none else
  let found := hands.search first
  let slack := min found.slack (last - first)
  let hole := if found.moverWins then none else
    line.extend first slack hands [] more (pile - first) (sumOfFirst more line.descending) 0 line.cards
  if hole.isSome then hole else scan hands pile more (first + slack + 1) last
termination_by last + 1 - first

/-! ## It misses none -/

def IsListed (spent : Hand) : Prop := ∃ key ∈ line.listed, key.Perm spent

/-- Every way along the line to the set `spent` and the pile `left` passes through a set that is listed. -/
def Guarded (spent : Hand) (left : Nat) : Prop :=
  ∀ card ∈ spent, left + card ≤ line.top ∨ line.IsListed (spent.erase card)

structure IsSorted : Prop where
  ascends : line.cards.Pairwise (· ≤ ·)
  descending_eq : line.descending = line.cards.reverse

variable {line} {hands : Hands} {W R S T spent choices : Hand} {left first slack more most room last pile : Nat}

theorem Guarded.perm (h : line.Guarded S left) (same : S.Perm T) : line.Guarded T left := fun card held =>
  (h card (same.mem_iff.2 held)).imp_right fun ⟨key, listed, perm⟩ => ⟨key, listed, perm.trans (same.erase card)⟩

theorem guarded_of_wayTo (h : line.wayTo spent left = none) : line.Guarded spent left := fun card held => by
  simp only [wayTo, Option.map_eq_none_iff, List.find?_eq_none] at h
  by_cases near : left + card ≤ line.top
  · exact .inl near
  · exact .inr ⟨_, by have := h card held; grind, .refl _⟩

theorem sumOfFirst_eq (count : Nat) (cards : Hand) (sum : Nat) :
    sumOfFirst count cards sum = sum + (cards.take count).sum := by
  fun_induction sumOfFirst count cards sum
  · grind
  next count cards _ short => cases count <;> cases cards <;> first | rfl | exact (short _ _ _ rfl rfl).elim

theorem least_le_sum (sorted : T.Pairwise (· ≤ ·)) (part : Within S T) : sumOfFirst S.length T ≤ S.sum := by
  simpa [sumOfFirst_eq] using part.sum_take Nat.le_refl Nat.add_le_add sorted

theorem sum_le_most (sorted : line.IsSorted) (part : Within S line.cards) :
    S.sum ≤ sumOfFirst S.length line.descending := by
  simpa [sumOfFirst_eq, sorted.descending_eq] using
    Within.sum_take (S := S) (R := (· ≥ ·)) (T := line.cards.reverse) (by simpa [Within] using part) Nat.le_refl
      Nat.add_le_add (List.pairwise_reverse.2 sorted.ascends)

theorem winsUpTo_sound (are : hands.Are W R) (h : winsUpTo hands pile last) (_ : pile ≤ left) (_ : left ≤ last) :
    MoverWins left W R := by
  fun_induction winsUpTo hands pile last with
  | case1 pile found ih =>
    have := Hands.search_holds (pile := pile) are (left - pile)
    grind

theorem extend_sound (sorted : line.IsSorted) (are : hands.Are W R) (ascends : choices.Pairwise (· ≤ ·))
    (dealt : Within choices line.cards) (held : Within choices R) (room_eq : room = sumOfFirst more line.descending)
    (lower : ∀ c ∈ spent, ∀ d ∈ choices, c ≤ d)
    (h : line.extend first slack hands spent more most room last choices = none)
    (part : Within S choices) (new : last ∉ S) (size : S.length = more + 1) (fits : S.sum ≤ most)
    (enough : most ≤ S.sum + slack) :
    MoverWins (first + (most - S.sum)) W (minus R S) ∨ line.Guarded (S ++ spent) (first + (most - S.sum)) := by
  induction choices generalizing hands R spent more most room last S with
  | nil => exact absurd part.length_le (by simp [size])
  | cons card later ih =>
    have least := least_le_sum ascends part
    have others (c) (used : c ∈ S) : sumOfFirst more (card :: later) + c ≤ S.sum := by
      have := least_le_sum ascends ((within_of_sublist (List.erase_sublist (a := c))).trans part)
      rw [List.length_erase_of_mem used, size, Nat.add_sub_cancel] at this
      have := sum_erase used
      omega
    have ⟨lowest, ascends⟩ := List.pairwise_cons.1 ascends
    have tail := within_of_sublist (List.sublist_cons_self card later)
    have lower' (c) (m : c ∈ spent) (d) (n : d ∈ later) := lower c m d (.tail _ n)
    have skip {last} (h : line.extend first slack hands spent more most room last later = none) (new : last ∉ S)
        (unused : card ∉ S) :=
      ih are ascends (tail.trans dealt) (tail.trans held) room_eq lower' h (part.skip_head unused) new size fits enough
    unfold extend at h
    split at h
    next passed =>
      refine skip h new fun used => ?_
      have := sum_le_most sorted (part.erase_head.trans (tail.trans dealt))
      rw [List.length_erase_of_mem used, size, Nat.add_sub_cancel] at this
      have := sum_erase used
      exact passed.elim (new <| · ▸ used) (by omega)
    split at h
    next stop =>
      have : card + sumOfFirst more later ≤ S.sum := by simpa [size, sumOfFirst_eq] using least
      have ⟨d, used⟩ := List.exists_mem_of_length_pos (l := S) (by omega)
      refine .inr fun c m => .inl ?_
      rcases List.mem_append.1 m with m | m
      · have := others c m; omega
      · have := others d used; have := lower c m d (part.mem used); omega
    extract_lets next left hole at h
    split at h
    next found => simp [h] at found
    next closed =>
    by_cases unused : card ∉ S
    · exact skip h unused unused
    have used := Decidable.of_not_not unused
    have sum := sum_erase used
    have length := length_erase used
    have are' : next.Are W (R.erase card) := are.spent (held.mem (.head _))
    have weaken {pile} (h : MoverWins pile W (R.erase card)) : MoverWins pile W (minus R S) :=
      more_cards_never_hurt h (.refl _) ((minus_within_minus_erase R used).trans (minus_within _ _))
    have perm : (S.erase card ++ card :: spent).Perm (S ++ spent) :=
      List.perm_middle.trans ((List.perm_cons_erase used).symm.append_right spent)
    replace closed : hole = none := by simpa using closed
    cases more with
    | zero =>
      have only : S.erase card = [] := List.eq_nil_of_length_eq_zero (by omega)
      rw [only] at sum perm
      rw [show first + (most - S.sum) = left by simp [left, sum]]
      simp only [hole] at closed
      split at closed
      next wins => exact .inl (weaken ((Hands.search_iff are').1 wins))
      next => exact .inr ((guarded_of_wayTo closed).perm perm)
    | succ fewer =>
      simp only [hole] at closed
      split at closed
      next wins => exact .inl (weaken (winsUpTo_sound are' (Bool.and_eq_true_iff.1 wins).2 (by omega) (by omega)))
      have := ih are' ascends (tail.trans dealt) (by simpa using held.erase card) rfl
        (List.forall_mem_cons.2 ⟨lowest, lower'⟩) closed part.erase_head
        (fun zero => Nat.lt_irrefl 0 (are.passed.positive 0 ((part.trans held).mem (List.mem_of_mem_erase zero))))
        (by omega) (by omega) (by omega)
      rw [Nat.sub_sub, ← sum] at this
      exact this.imp (more_cards_never_hurt · (.refl _) (minus_within_minus_erase R used)) (·.perm perm)

theorem scan_sound (sorted : line.IsSorted) (are : hands.Are W line.cards)
    (h : line.scan hands pile more first last = none) (part : Within S line.cards) (size : S.length = more + 1)
    (eq : left + S.sum = pile) (low : first ≤ left) (high : left ≤ last) :
    MoverWins left W (minus line.cards S) ∨ line.Guarded S left := by
  fun_induction scan line hands pile more first last with
  | case1 => omega
  | case2 => simp_all
  | case3 first _ found slack hole closed ih =>
    by_cases later : first + slack < left
    · exact ih h later
    have := Hands.search_holds (pile := first) are (left - first) (by grind)
    by_cases won : found.moverWins
    · exact .inl (more_cards_never_hurt (by grind) (.refl _) (minus_within _ _))
    have := extend_sound (first := first) (slack := slack) (spent := []) (most := pile - first) (last := 0) sorted are sorted.ascends
      (.refl _) (.refl _) rfl nofun (by simpa [hole, won] using closed) part
      (fun zero => Nat.lt_irrefl 0 (are.passed.positive 0 (part.mem zero))) size (by omega) (by omega)
    rwa [show first + (pile - first - S.sum) = left by omega, List.append_nil] at this

end Line

end CardNim.Certificate
