import CardNim.Basic

/-! # Parts of a hand -/
namespace CardNim

variable {card : Nat} {S T later : Hand}

theorem Within.refl (hand : Hand) : Within hand hand := fun _ => Nat.le_refl _

theorem Within.trans {U : Hand} (h : Within S T) (h' : Within T U) : Within S U :=
  fun c => Nat.le_trans (h c) (h' c)

theorem Within.mem (h : Within S T) (held : card ∈ S) : card ∈ T :=
  List.count_pos_iff.1 (Nat.lt_of_lt_of_le (List.count_pos_iff.2 held) (h card))

theorem Within.positive (h : Within S T) (positive : Positive T) : Positive S := fun c held => positive c (h.mem held)

theorem within_of_sublist (h : S.Sublist T) : Within S T := fun c => h.count_le c

theorem Within.erase (h : Within S T) (card : Nat) : Within (S.erase card) (T.erase card) :=
  fun c => by have := h c; grind

theorem Within.erase_head (h : Within S (card :: later)) : Within (S.erase card) later := by
  simpa using h.erase card

theorem Within.skip_head (h : Within S (card :: later)) (unused : card ∉ S) : Within S later :=
  List.erase_of_not_mem unused ▸ h.erase_head

theorem Within.length_le (h : Within S T) : S.length ≤ T.length := by
  induction S generalizing T with
  | nil => simp
  | cons card S ih =>
    rw [length_erase (h.mem (.head _))]
    simpa using ih (by simpa using h.erase card)

/-- The first cards of a sorted hand have the least sum, or the greatest. -/
theorem Within.sum_take {R : Nat → Nat → Prop} (part : Within S T) (refl : ∀ a, R a a)
    (add : ∀ {a b c d}, R a b → R c d → R (a + c) (b + d)) (sorted : T.Pairwise R) :
    R (T.take S.length).sum S.sum := by
  induction T generalizing S with
  | nil => cases S; exact refl _; exact nomatch part.mem (.head _)
  | cons top later ih =>
    by_cases empty : S = []
    · exact empty ▸ refl _
    have ⟨card, held, rest⟩ : ∃ card ∈ S, Within (S.erase card) later :=
      if held : top ∈ S then ⟨top, held, part.erase_head⟩
      else ⟨_, List.head_mem empty, (within_of_sublist List.erase_sublist).trans (part.skip_head held)⟩
    rw [length_erase held, sum_erase held]
    have ⟨first, sorted⟩ := List.pairwise_cons.1 sorted
    exact add ((List.mem_cons.1 (part.mem held)).elim (· ▸ refl _) (first _)) (ih rest sorted)

/-- `List.erase`, which runs several times as fast on a list as short as a hand. -/
def eraseCard : Hand → Nat → Hand
  | [], _ => []
  | first :: later, card => if first = card then later else first :: eraseCard later card

@[simp] theorem eraseCard_eq (hand : Hand) (card : Nat) : eraseCard hand card = hand.erase card := by
  fun_induction eraseCard hand card <;> grind

/-- What is left of `hand` once the cards `spent` are gone. -/
def minus (hand spent : Hand) : Hand := spent.foldl eraseCard hand

theorem count_minus (hand spent : Hand) (card : Nat) :
    (minus hand spent).count card = hand.count card - spent.count card := by
  induction spent generalizing hand with
  | nil => rfl
  | cons first _ ih => exact (ih _).trans (by grind [eraseCard_eq])

theorem minus_within (hand spent : Hand) : Within (minus hand spent) hand := fun c => by simp [count_minus]

theorem minus_within_minus_erase (hand : Hand) (used : card ∈ S) :
    Within (minus hand S) (minus (hand.erase card) (S.erase card)) := fun c => by
  have := List.count_pos_iff.2 used
  grind [count_minus]

end CardNim
