import CardNim.Certificate.Duel.Bits

/-! # Sets in one machine word, and in four -/
namespace CardNim.Certificate

namespace Word

variable {x y : UInt64} {k n : Nat}

def Has (x : UInt64) (n : Nat) : Prop := x.toNat.testBit n

theorem Has.lt (h : Has x n) : n < 64 :=
  Nat.lt_of_not_le fun large => by
    have := Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le x.toNat_lt (Nat.pow_le_pow_right (by omega) large))
    simp [Has, this] at h

@[inline] def raise (x : UInt64) (k : Nat) : UInt64 := if k < 64 then x <<< k.toUInt64 else 0

@[inline] def lower (x : UInt64) (k : Nat) : UInt64 := if k < 64 then x >>> k.toUInt64 else 0

theorem has_zero : ¬Has 0 n := by simp [Has]

theorem has_one : Has 1 n ↔ n = 0 := Nat.testBit_one_eq_true_iff_self_eq_zero

theorem has_and : Has (x &&& y) n ↔ Has x n ∧ Has y n := by simp [Has]

theorem has_or : Has (x ||| y) n ↔ Has x n ∨ Has y n := by simp [Has]

theorem has_not : Has (~~~x) n ↔ n < 64 ∧ ¬Has x n := by
  simp [Has, ← UInt64.toNat_toBitVec, BitVec.testBit_toNat, -BitVec.toNat_not]

private theorem shift_eq (small : k < 64) : k.toUInt64.toNat % 64 = k := by
  simp only [Nat.toUInt64, UInt64.toNat_ofNat']
  omega

theorem has_raise : Has (raise x k) n ↔ k ≤ n ∧ n < 64 ∧ Has x (n - k) := by
  unfold raise
  split
  next small =>
    simp only [Has, UInt64.toNat_shiftLeft, shift_eq small, Nat.testBit_mod_two_pow, Nat.testBit_shiftLeft]
    grind
  next => simp only [has_zero, false_iff]; omega

theorem has_lower : Has (lower x k) n ↔ Has x (n + k) := by
  unfold lower
  split
  next small => simp only [Has, UInt64.toNat_shiftRight, shift_eq small, Nat.testBit_shiftRight, Nat.add_comm]
  next => exact iff_of_false has_zero fun h => by have := h.lt; omega

theorem eq_zero_iff : x = 0 ↔ ∀ n, ¬Has x n :=
  ⟨fun h _ => h ▸ has_zero, fun h => UInt64.toNat_inj.1 (Nat.eq_of_testBit_eq (by simpa [Has] using h))⟩

@[inline] def has (x : UInt64) (n : Nat) : Bool := lower x n &&& 1 != 0

theorem has_iff : has x n ↔ Has x n := by
  simp [has, eq_zero_iff, has_and, has_lower, has_one]

/-- Lean's `log2` is a loop. The exponent of a float is a quick guess at it, which is then checked. -/
@[inline] def greatest (x : UInt64) : Nat :=
  let guess := (((x &&& ~~~(x >>> 1)).toFloat.toBits >>> 52 - 1023) &&& 63).toNat
  if lower x guess = 1 then guess else x.log2.toNat

theorem greatest_spec (ne : x ≠ 0) : Has x (greatest x) ∧ ∀ n, Has x n → n ≤ greatest x := by
  unfold greatest
  extract_lets guess
  split
  next one =>
    have bits (n) : Has x (n + guess) ↔ n = 0 := by rw [← has_lower, one, has_one]
    exact ⟨by simpa using bits 0, fun n h => by have := bits (n - guess); grind⟩
  next =>
    have pos : x.toNat ≠ 0 := fun h => ne (UInt64.toNat_inj.1 h)
    exact ⟨Nat.testBit_log2 pos, fun n h => (Nat.le_log2 pos).2 (Nat.ge_two_pow_of_testBit h)⟩

theorem greatest_zero : greatest 0 = 0 := by
  simp only [greatest, lower, UInt64.zero_shiftRight, ite_self]
  rfl

@[inline] instance : Bits UInt64 where
  last := 63
  has := has
  all := ~~~0
  just := raise 1
  inter := (· &&& ·)
  union := (· ||| ·)
  diff x y := x &&& ~~~y
  raise := raise
  lower := lower
  isEmpty := (· == 0)
  greatest := greatest
  le_last h := Nat.le_of_lt_succ (has_iff.1 h).lt
  has_all := by simp only [has_iff, has_not, has_zero]; grind
  has_just := by simp only [has_iff, has_raise, has_one]; omega
  has_inter := by simp [has_iff, has_and]
  has_union := by simp [has_iff, has_or]
  has_diff := by simp only [has_iff, has_and, has_not]; grind [Has.lt]
  has_raise := by simp only [has_iff, has_raise]; grind
  has_lower := by simp [has_iff, has_lower]
  isEmpty_iff := by simp only [beq_iff_eq, eq_zero_iff, has_iff, implies_true]
  has_greatest ne := has_iff.2 (greatest_spec fun h => ne (by rw [h, greatest_zero])).1
  le_greatest h := (greatest_spec fun zero => eq_zero_iff.1 zero _ (has_iff.1 h)).2 _ (has_iff.1 h)

end Word

/-- Lowest first. -/
structure Wide where
  (a b c d : UInt64)
  deriving DecidableEq, Hashable

namespace Wide

variable {s t : Wide} {k n : Nat}

/-- Any word outside the set is 0. -/
@[inline] def word (s : Wide) (place : Nat) : UInt64 :=
  if place = 0 then s.a else if place = 1 then s.b else if place = 2 then s.c else if place = 3 then s.d else 0

@[inline] def ofWords (f : Nat → UInt64) : Wide := ⟨inline (f 0), inline (f 1), inline (f 2), inline (f 3)⟩

def Has (s : Wide) (n : Nat) : Prop := Word.Has (s.word (n / 64)) (n % 64)

theorem Has.lt (h : Has s n) : n < 256 := by
  have := @Word.has_zero (n % 64)
  grind [Has, word]

theorem has_ofWords {f} : Has (ofWords f) n ↔ n < 256 ∧ Word.Has (f (n / 64)) (n % 64) := by
  have := @Word.has_zero (n % 64)
  simp only [Has, word, ofWords, inline]
  grind

theorem has_word {place bit : Nat} : Word.Has (s.word place) bit ↔ bit < 64 ∧ Has s (64 * place + bit) := by
  have : bit < 64 → (64 * place + bit) / 64 = place ∧ (64 * place + bit) % 64 = bit := by omega
  grind [Has, Word.Has.lt]

/-- The word whose lowest bit is that of `start - 64`. -/
@[inline] def window (s : Wide) (place shift : Nat) : UInt64 :=
  Word.lower (if place = 0 then 0 else s.word (place - 1)) shift ||| Word.raise (s.word place) (64 - shift)

theorem has_window {place shift bit : Nat} (small : shift ≤ 64) (inside : bit < 64) :
    Word.Has (s.window place shift) bit ↔ 64 ≤ 64 * place + shift + bit ∧ Has s (64 * place + shift + bit - 64) := by
  have : 64 - shift ≤ bit → 64 * place + (bit - (64 - shift)) = 64 * place + shift + bit - 64 := by omega
  have : place ≠ 0 → 64 * (place - 1) + (bit + shift) = 64 * place + shift + bit - 64 := by omega
  simp only [window, Word.has_or, Word.has_lower, Word.has_raise]
  split <;> simp only [has_word, Word.has_zero] <;> grind

def raise (s : Wide) (k : Nat) : Wide :=
  ofWords fun place => if place < k / 64 then 0 else s.window (place - k / 64) (64 - k % 64)

def lower (s : Wide) (k : Nat) : Wide := ofWords fun place => s.window (place + k / 64 + 1) (k % 64)

theorem has_raise : Has (raise s k) n ↔ k ≤ n ∧ n ≤ 255 ∧ Has s (n - k) := by
  rw [raise, has_ofWords]
  split
  · simp only [Word.has_zero, and_false, false_iff]; omega
  · rw [has_window (by omega) (by omega), show 64 * (n / 64 - k / 64) + (64 - k % 64) + n % 64 - 64 = n - k by omega]
    exact ⟨fun ⟨_, _, h⟩ => ⟨by omega, by omega, h⟩, fun ⟨_, _, h⟩ => ⟨by omega, by omega, h⟩⟩

theorem has_lower : Has (lower s k) n ↔ Has s (n + k) := by
  rw [lower, has_ofWords, has_window (by omega) (by omega),
    show 64 * (n / 64 + k / 64 + 1) + k % 64 + n % 64 - 64 = n + k by omega]
  exact ⟨(·.2.2), fun h => ⟨by have := h.lt; omega, by omega, h⟩⟩

/-- The highest word that is not 0, or else the lowest. -/
@[inline] def topPlace (s : Wide) : Nat := if s.d ≠ 0 then 3 else if s.c ≠ 0 then 2 else if s.b ≠ 0 then 1 else 0

theorem topPlace_spec (h : Has s n) : n / 64 ≤ s.topPlace ∧ s.word s.topPlace ≠ 0 := by
  have := @Word.has_zero (n % 64)
  grind [Has, word, topPlace]

def greatest (s : Wide) : Nat := 64 * s.topPlace + Word.greatest (s.word s.topPlace)

@[inline] def has (s : Wide) (n : Nat) : Bool := Word.has (s.word (n / 64)) (n % 64)

theorem has_iff : has s n ↔ Has s n := Word.has_iff

@[inline] instance : Bits Wide where
  last := 255
  has := has
  all := ofWords fun _ => ~~~0
  just k := ofWords fun place => if place = k / 64 then Word.raise 1 (k % 64) else 0
  inter s t := ofWords fun place => s.word place &&& t.word place
  union s t := ofWords fun place => s.word place ||| t.word place
  diff s t := ofWords fun place => s.word place &&& ~~~t.word place
  raise := raise
  lower := lower
  isEmpty s := s.a ||| s.b ||| s.c ||| s.d == 0
  greatest := greatest
  le_last h := Nat.le_of_lt_succ (has_iff.1 h).lt
  has_all := by simp only [has_iff, has_ofWords, Word.has_not, Word.has_zero]; grind
  has_just := by
    intros
    simp only [has_iff, has_ofWords]
    split <;> simp only [Word.has_raise, Word.has_one, Word.has_zero, and_false, false_iff] <;> omega
  has_inter := by simp only [has_iff, has_ofWords, Word.has_and]; grind [Has, Has.lt]
  has_union := by simp only [has_iff, has_ofWords, Word.has_or]; grind [Has, Has.lt]
  has_diff := by simp only [has_iff, has_ofWords, Word.has_and, Word.has_not]; grind [Has, Has.lt]
  has_raise := by simp only [has_iff, has_raise, implies_true]
  has_lower := by simp only [has_iff, has_lower, implies_true]
  isEmpty_iff {s} := by
    simp only [beq_iff_eq, UInt64.or_eq_zero_iff, has_iff]
    refine ⟨fun _ n h => by have := (topPlace_spec h).2; grind [word], fun h => ?_⟩
    have zero (place) : s.word place = 0 := Word.eq_zero_iff.2 fun _ held => h _ (has_word.1 held).2
    exact ⟨⟨⟨zero 0, zero 1⟩, zero 2⟩, zero 3⟩
  has_greatest {s} ne := by
    have : s.word s.topPlace ≠ 0 := by
      have := Word.greatest_zero
      grind [greatest, topPlace, word]
    exact has_iff.2 (has_word.1 (Word.greatest_spec this).1).2
  le_greatest {s n} h := by
    have held := has_iff.1 h
    have ⟨le, ne⟩ := topPlace_spec held
    have : n / 64 = s.topPlace → n % 64 ≤ Word.greatest (s.word s.topPlace) :=
      fun same => (Word.greatest_spec ne).2 _ (same ▸ held)
    unfold greatest
    omega

end Wide

end CardNim.Certificate
