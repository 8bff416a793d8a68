/-! # Sets of small numbers, as bits

The search is written against these laws, and compiled once for each width.
-/
namespace CardNim.Certificate

/-- Sets of the numbers from 0 to `last`. -/
class Bits (B : Type) where
  last : Nat
  has : B → Nat → Bool
  all : B
  just : Nat → B
  inter : B → B → B
  union : B → B → B
  diff : B → B → B
  raise : B → Nat → B
  lower : B → Nat → B
  isEmpty : B → Bool
  /-- 0 for the empty set. -/
  greatest : B → Nat
  le_last {s n} : has s n → n ≤ last
  has_all {n} : has all n ↔ n ≤ last
  has_just {k n} : has (just k) n ↔ n = k ∧ n ≤ last
  has_inter {s t n} : has (inter s t) n ↔ has s n ∧ has t n
  has_union {s t n} : has (union s t) n ↔ has s n ∨ has t n
  has_diff {s t n} : has (diff s t) n ↔ has s n ∧ ¬has t n
  has_raise {s k n} : has (raise s k) n ↔ k ≤ n ∧ n ≤ last ∧ has s (n - k)
  has_lower {s k n} : has (lower s k) n ↔ has s (n + k)
  isEmpty_iff {s} : isEmpty s ↔ ∀ n, ¬has s n
  has_greatest {s} : greatest s ≠ 0 → has s (greatest s)
  le_greatest {s n} : has s n → n ≤ greatest s

namespace Bits

variable {B : Type} [Bits B] {s t : B} {k n total : Nat}

@[inline] def below (k : Nat) : B := diff all (raise all k)

theorem has_below : has (below k : B) n ↔ n < k ∧ n ≤ last B := by
  simp only [below, has_diff, has_raise, has_all]
  omega

theorem greatest_diff_lt (ne : greatest s ≠ 0) : greatest (diff s (just (greatest s))) < greatest s := by
  by_cases empty : greatest (diff s (just (greatest s))) = 0
  · omega
  have ⟨held, other⟩ := has_diff.1 (has_greatest empty)
  have := le_greatest held
  have := le_last held
  rw [has_just] at other
  omega

/-! ## Reflections

A *reflection* keeps the number `n` at bit `last - n`. What its numbers lack to make a total is then one shift away.
-/

def Reflects (s : B) (n : Nat) : Prop := n ≤ last B ∧ has s (last B - n)

theorem reflects_all : Reflects (all : B) n ↔ n ≤ last B := by simp [Reflects, has_all]

theorem reflects_inter : Reflects (inter s t) n ↔ Reflects s n ∧ Reflects t n := by
  grind [Reflects, has_inter]

theorem reflects_union : Reflects (union s t) n ↔ Reflects s n ∨ Reflects t n := by
  grind [Reflects, has_union]

theorem reflects_diff : Reflects (diff s t) n ↔ Reflects s n ∧ ¬Reflects t n := by
  grind [Reflects, has_diff]

theorem reflects_just (small : k ≤ last B) : Reflects (just (last B - k) : B) n ↔ n = k := by
  simp only [Reflects, has_just]
  omega

theorem reflects_lower : Reflects (lower s k) n ↔ k ≤ n ∧ n ≤ last B ∧ Reflects s (n - k) := by
  have := le_last (s := s) (n := last B - n + k)
  have : k ≤ n → n ≤ last B → last B - (n - k) = last B - n + k := by omega
  grind [Reflects, has_lower]

theorem reflects_raise : Reflects (raise s k) n ↔ Reflects s (n + k) := by
  simp only [Reflects, has_raise, Nat.sub_sub]
  grind

/-- The least number of a reflection, or `last` if it has none. -/
@[inline] def leastReflected (s : B) : Nat := last B - greatest s

theorem leastReflected_le (h : Reflects s n) : leastReflected s ≤ n := by
  have := le_greatest h.2
  unfold leastReflected
  omega

theorem reflects_least (small : leastReflected s < last B) : Reflects s (leastReflected s) := by
  unfold leastReflected at *
  have held := has_greatest (s := s) (by omega)
  exact ⟨by omega, by rwa [Nat.sub_sub_self (le_last held)]⟩

/-- `total - n` for each number `n` of a reflection. -/
@[inline] def shortOf (s : B) (total : Nat) : B :=
  if total ≤ last B then lower s (last B - total) else raise s (total - last B)

theorem has_shortOf : has (shortOf s total) n ↔ n ≤ last B ∧ n ≤ total ∧ Reflects s (total - n) := by
  unfold shortOf Reflects
  split
  · have := le_last (s := s) (n := n + (last B - total))
    have : n ≤ total → last B - (total - n) = n + (last B - total) := by omega
    grind [has_lower]
  · have : n ≤ last B → last B - (total - n) = n - (total - last B) := by omega
    grind [has_raise]

end Bits

end CardNim.Certificate
