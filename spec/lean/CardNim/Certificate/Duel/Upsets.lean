import CardNim.Certificate.Duel.Hands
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
`most` they leave `first`. The `more` largest cards take `room`. Copies of the card tried `last` are passed over. -/
def extend (first slack : Nat) (hands : Hands) (spent : Hand) (more most room last : Nat) : Hand → Option Hole
  | [] => none
  | card :: later =>
    if card = last ∨ card + room + slack < most then extend first slack hands spent more most room last later
    else if most < card + sumOfFirst more later then none
    else
      let next := hands.spent card
      let hole := match more with
        | 0 =>
          let left := first + (most - card)
          if left + card ≤ line.top ∧ spent.all (· ≤ card) then none
          else if (next.search left).moverWins then none
          else line.wayTo (card :: spent) left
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

def _root_.CardNim.Certificate.minus (hand spent : Hand) : Hand := spent.foldl List.erase hand

theorem _root_.CardNim.Certificate.count_minus (hand spent : Hand) (card : Nat) :
    (minus hand spent).count card = hand.count card - spent.count card := by
  induction spent generalizing hand with
  | nil => rfl
  | cons first _ ih => exact (ih _).trans (by grind)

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

private theorem within_mem {card : Nat} (h : Within S T) (held : card ∈ S) : card ∈ T :=
  List.count_pos_iff.1 (Nat.lt_of_lt_of_le (List.count_pos_iff.2 held) (h card))

/-- The first cards of a sorted hand have the least sum, or the greatest. -/
theorem sum_take_extreme {R : Nat → Nat → Prop} (refl : ∀ a, R a a)
    (add : ∀ {a b c d}, R a b → R c d → R (a + c) (b + d)) (sorted : T.Pairwise R) (part : Within S T) :
    R (T.take S.length).sum S.sum := by
  induction T generalizing S with
  | nil => cases S; exact refl _; exact nomatch within_mem part (.head _)
  | cons top later ih =>
    by_cases empty : S = []
    · exact empty ▸ refl _
    have ⟨card, held, isTop⟩ : ∃ card ∈ S, top ∈ S → card = top :=
      if held : top ∈ S then ⟨top, held, fun _ => rfl⟩ else ⟨_, List.head_mem empty, (absurd · held)⟩
    rw [length_erase held, sum_erase held]
    have ⟨first, sorted⟩ := List.pairwise_cons.1 sorted
    refine add ?_ (ih sorted fun c => ?_)
    · exact (List.mem_cons.1 (within_mem part held)).elim (· ▸ refl _) (first _)
    · have := part c
      have := List.count_pos_iff (a := c) (l := S)
      grind

theorem least_le_sum (sorted : T.Pairwise (· ≤ ·)) (part : Within S T) : sumOfFirst S.length T ≤ S.sum := by
  simpa [sumOfFirst_eq] using sum_take_extreme Nat.le_refl Nat.add_le_add sorted part

theorem sum_le_most (sorted : line.IsSorted) (part : Within S line.cards) :
    S.sum ≤ sumOfFirst S.length line.descending := by
  simpa [sumOfFirst_eq, sorted.descending_eq] using
    sum_take_extreme (R := (· ≥ ·)) (T := line.cards.reverse) Nat.le_refl Nat.add_le_add
      (List.pairwise_reverse.2 sorted.ascends) (by simpa [Within] using part)

theorem winsUpTo_sound (are : hands.Are W R) (h : winsUpTo hands pile last) (_ : pile ≤ left) (_ : left ≤ last) :
    MoverWins left W R := by
  fun_induction winsUpTo hands pile last with
  | case1 pile found ih =>
    have := Hands.search_holds (pile := pile) are (left - pile)
    grind

theorem extend_sound (sorted : line.IsSorted) (are : hands.Are W R) (ascends : choices.Pairwise (· ≤ ·))
    (dealt : Within choices line.cards) (held : Within choices R) (room_eq : room = sumOfFirst more line.descending)
    (h : line.extend first slack hands spent more most room last choices = none)
    (part : Within S choices) (new : last ∉ S) (size : S.length = more + 1) (fits : S.sum ≤ most)
    (enough : most ≤ S.sum + slack) :
    MoverWins (first + (most - S.sum)) W (minus R S) ∨ line.Guarded (S ++ spent) (first + (most - S.sum)) := by
  induction choices generalizing hands R spent more most room last S with
  | nil => cases S; cases size; exact nomatch within_mem part (.head _)
  | cons card later ih =>
    have least := least_le_sum ascends part
    have ⟨_, ascends⟩ := List.pairwise_cons.1 ascends
    have tail {T} (h : Within (card :: later) T) : Within later T := fun c => by have := h c; grind
    have skip {last} (h : line.extend first slack hands spent more most room last later = none) (new : last ∉ S)
        (unused : card ∉ S) := ih are ascends (tail dealt) (tail held) room_eq h
      (fun c => by have := part c; have := List.count_pos_iff (a := c) (l := S); grind) new size fits enough
    have rest : Within (S.erase card) later := fun c => by have := part c; grind
    unfold extend at h
    split at h
    next passed =>
      refine skip h new fun used => ?_
      have := sum_le_most (S := S.erase card) sorted fun c => Nat.le_trans (rest c) (tail dealt c)
      have := sum_erase used
      have := length_erase used
      grind
    split at h
    · simp only [size, sumOfFirst_eq, List.take_succ_cons, List.sum_cons] at *; omega
    extract_lets next left hole at h
    split at h
    · simp_all
    next closed =>
    by_cases unused : card ∉ S
    · exact skip h unused unused
    have used := Decidable.of_not_not unused
    have sum := sum_erase used
    have length := length_erase used
    have are' : next.Are W (R.erase card) := are.spent (within_mem held (.head _))
    have weaken {pile} (h : MoverWins pile W (R.erase card)) : MoverWins pile W (minus R S) :=
      more_cards_never_hurt h (fun _ => Nat.le_refl _) fun c => by
        have := List.count_pos_iff.2 used
        grind [count_minus]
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
      · exact .inr (Guarded.perm (S := card :: spent) (fun c m => .inl (by grind)) perm)
      split at closed
      next wins => exact .inl (weaken ((Hands.search_iff are').1 wins))
      next => exact .inr ((guarded_of_wayTo closed).perm perm)
    | succ fewer =>
      simp only [hole] at closed
      split at closed
      next wins => exact .inl (weaken (winsUpTo_sound are' (Bool.and_eq_true_iff.1 wins).2 (by omega) (by omega)))
      have := ih are' ascends (tail dealt) (fun c => by have := held c; grind) rfl closed rest
        (fun zero => Nat.lt_irrefl 0 (are.passed.positive 0 (within_mem (tail held) (within_mem rest zero))))
        (by omega) (by omega) (by omega)
      rw [Nat.sub_sub, ← sum] at this
      refine this.imp (more_cards_never_hurt · (fun _ => Nat.le_refl _) fun c => ?_) (·.perm perm)
      grind [count_minus]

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
    · exact .inl (more_cards_never_hurt (M := W) (O := line.cards) (by grind) (fun _ => Nat.le_refl _) fun c => by simp [count_minus])
    have := extend_sound (first := first) (slack := slack) (spent := []) (most := pile - first) (last := 0) sorted are sorted.ascends
      (fun _ => Nat.le_refl _) (fun _ => Nat.le_refl _) rfl (by simpa [hole, won] using closed) part
      (fun zero => Nat.lt_irrefl 0 (are.passed.positive 0 (within_mem part zero))) size (by omega) (by omega)
    rwa [show first + (pile - first - S.sum) = left by omega, List.append_nil] at this

end Line

end CardNim.Certificate
