import CardNim.Certificate.Duel.Dense
import CardNim.Certificate.Duel.Plain
import CardNim.Certificate.Duel.Words

/-! # Two hands, held in the quickest way that suits them -/
namespace CardNim.Certificate

/-- The mover's and then the other's. -/
inductive Hands where
  | narrow (values mine : UInt64) (spares : Hand) (values' theirs : UInt64) (spares' : Hand)
  | wide (values mine : Wide) (spares : Hand) (values' theirs : Wide) (spares' : Hand)
  /-- Largest first, which is the order in which they are tried. -/
  | listed (M O : Hand)
  deriving DecidableEq, Hashable

variable {hands : Hands} {pile card : Nat} {M M' O O' : Hand}

theorem moverWins_perm (mine : M.Perm M') (theirs : O.Perm O') : MoverWins pile M O ↔ MoverWins pile M' O' :=
  canForce_perm (.cons mine (.cons theirs .nil))

namespace Hands

def of (M O : Hand) : Hands :=
  if M.all (· ≤ 63) && O.all (· ≤ 63) then
    let ((values, mine, spares), (values', theirs, spares')) := (Dense.ofHand M, Dense.ofHand O)
    .narrow values mine spares values' theirs spares'
  else if M.all (· ≤ 255) && O.all (· ≤ 255) then
    let ((values, mine, spares), (values', theirs, spares')) := (Dense.ofHand M, Dense.ofHand O)
    .wide values mine spares values' theirs spares'
  else .listed (M.mergeSort (· ≥ ·)) (O.mergeSort (· ≥ ·))

/-- With the turn given to the other. -/
@[inline] def passed : Hands → Hands
  | .narrow values mine spares values' theirs spares' => .narrow values' theirs spares' values mine spares
  | .wide values mine spares values' theirs spares' => .wide values' theirs spares' values mine spares
  | .listed M O => .listed O M

@[inline] def moverHolds (card : Nat) : Hands → Bool
  | .narrow values .. | .wide values .. => Bits.has values card
  | .listed M _ => M.contains card

/-- With one of the other's cards gone. -/
def spent (card : Nat) : Hands → Hands
  | .narrow values mine spares values' theirs spares' =>
    Dense.without values' theirs spares' card (.narrow values mine spares)
  | .wide values mine spares values' theirs spares' =>
    Dense.without values' theirs spares' card (.wide values mine spares)
  | .listed M O => .listed M (eraseCard O card)

def search (pile : Nat) : Hands → Finding
  | .narrow values mine spares values' theirs spares' | .wide values mine spares values' theirs spares' =>
    if Dense.wins pile values mine spares values' theirs spares' then ⟨true, 0⟩ else ⟨false, 0⟩
  | .listed M O => playOut pile M O

def Are : Hands → Hand → Hand → Prop
  | .narrow values mine spares values' theirs spares', M, O | .wide values mine spares values' theirs spares', M, O =>
    Dense.Holds values mine spares M ∧ Dense.Holds values' theirs spares' O
  | .listed M' O', M, O => (Positive M ∧ M'.Perm M) ∧ Positive O ∧ O'.Perm O

theorem are_of (posM : Positive M) (posO : Positive O) : (of M O).Are M O := by
  unfold of
  split
  next small =>
    simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at small
    exact ⟨Dense.holds_ofHand fun c m => ⟨posM c m, small.1 c m⟩, Dense.holds_ofHand fun c m => ⟨posO c m, small.2 c m⟩⟩
  split
  next small =>
    simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at small
    exact ⟨Dense.holds_ofHand fun c m => ⟨posM c m, small.1 c m⟩, Dense.holds_ofHand fun c m => ⟨posO c m, small.2 c m⟩⟩
  next => exact ⟨⟨posM, M.mergeSort_perm _⟩, posO, O.mergeSort_perm _⟩

theorem Are.passed (h : hands.Are M O) : hands.passed.Are O M := by
  cases hands <;> exact h.symm

theorem Are.positive (h : hands.Are M O) : Positive M := by
  cases hands <;> exact h.1.1

theorem Are.moverHolds_iff (h : hands.Are M O) : hands.moverHolds card ↔ card ∈ M := by
  match hands with
  | .listed .. => exact List.contains_iff_mem.trans h.1.2.mem_iff
  | .narrow .. | .wide .. => exact h.1.has_iff card

theorem Are.spent (h : hands.Are M O) (held : card ∈ O) : (hands.spent card).Are M (O.erase card) := by
  match hands with
  | .listed .. => exact ⟨h.1, h.2.1.erase card, by simpa using h.2.2.erase card⟩
  | .narrow .. | .wide .. =>
    have := h.2.without held
    simp only [Hands.spent, Dense.without] at this ⊢
    split <;> simp only [*] at this <;> exact ⟨h.1, this⟩

/-- **The search finds the winner**, however the hands are held. -/
theorem search_holds (h : hands.Are M O) : (hands.search pile).Holds pile M O := by
  match hands with
  | .listed M' O' =>
    have ⟨⟨posM, mine⟩, posO, theirs⟩ := h
    intro more small
    rw [← moverWins_perm mine theirs]
    exact playOut_holds (fun c m => posM c (mine.subset m)) (fun c m => posO c (theirs.subset m)) more small
  | .narrow .. | .wide .. =>
    have := Dense.wins_iff (pile := pile) h.1 h.2
    simp only [search]
    split <;> simp_all [Finding.Holds]

theorem search_iff (h : hands.Are M O) : (hands.search pile).moverWins ↔ MoverWins pile M O :=
  search_holds h 0 (Nat.zero_le _)

/-- **Each fast search equals the plain one.** -/
theorem search_eq_playOut (h : hands.Are M O) : (hands.search pile).moverWins = (playOut pile M O).moverWins :=
  Bool.eq_iff_iff.2 ((search_iff h).trans (playOut_holds h.positive h.passed.positive 0 (Nat.zero_le _)).symm)

end Hands

end CardNim.Certificate
