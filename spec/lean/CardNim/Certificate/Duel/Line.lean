import CardNim.Certificate.Duel.Upsets
import CardNim.Line

/-! # A line with its departures is a winning strategy

`answers` is the winner's hand, in the order in which the line plays it.
-/
namespace CardNim.Certificate.Line

variable (line : Line)

/-- Goes through the endgames after `more + 1` cards of the loser's, and those of each later round. The winner's
earlier answers have left `pile`. -/
def findHole (pile more : Nat) (answers : Hand) : Option Hole :=
  let highest := pile - sumOfFirst (more + 1) line.cards
  let scanTo last := line.scan (.of answers line.cards) pile more (pile - sumOfFirst (more + 1) line.descending) last
  if line.cards.length ≤ more ∨ pile < sumOfFirst (more + 1) line.cards then none else
  match answers with
  | [] => scanTo highest
  | answer :: later =>
    if highest ≤ answer + line.top then scanTo highest
    else scanTo (answer + line.top) <|> findHole (pile - answer) (more + 1) later

/-- The pile once the loser has played the cards `spent`, and the winner has answered all but the last. -/
def leftAfter (pile : Nat) (answers spent : Hand) : Nat := pile - sumOfFirst (spent.length - 1) answers - spent.sum

def WinsAfter (cards : Hand) (pile : Nat) (answers spent : Hand) : Prop :=
  MoverWins (leftAfter pile answers spent) (answers.drop (spent.length - 1)) (minus cards spent)

/-- After these cards, the winner wins or the line does not get there. -/
def Safe (pile : Nat) (answers spent : Hand) : Prop :=
  WinsAfter line.cards pile answers spent ∨ line.Guarded spent (leftAfter pile answers spent)

variable {line} {pile more : Nat} {answers S T : Hand}

theorem Safe.perm (h : line.Safe pile answers S) (same : S.Perm T) : line.Safe pile answers T := by
  simp only [Safe, WinsAfter, leftAfter, same.length_eq, same.sum_nat] at h ⊢
  refine h.imp (more_cards_never_hurt · (.refl _) fun c => ?_) (·.perm same)
  simp [count_minus, same.count_eq]

theorem findHole_sound (sorted : line.IsSorted) (posL : Positive line.cards) (posW : Positive answers)
    (top : ∀ card ∈ line.cards, card ≤ line.top) (listed : ∀ key ∈ line.listed, line.Safe pile answers key)
    (h : line.findHole (pile - sumOfFirst more answers) more (answers.drop more) = none)
    (part : Within S line.cards) (size : S.length = more + 1) (fits : S.sum ≤ pile - sumOfFirst more answers) :
    line.Safe pile answers S := by
  induction n : answers.length - more using Nat.strongRecOn generalizing more S with
  | ind n' ih =>
  have least := least_le_sum sorted.ascends part
  have most := sum_le_most sorted part
  have := part.length_le
  rw [size] at least most
  have left_eq : leftAfter pile answers S = pile - sumOfFirst more answers - S.sum := by simp [leftAfter, size]
  have scanned {last} (h : line.scan (.of (answers.drop more) line.cards) (pile - sumOfFirst more answers) more
      (pile - sumOfFirst more answers - sumOfFirst (more + 1) line.descending) last = none)
      (high : leftAfter pile answers S ≤ last) : line.Safe pile answers S := by
    simp only [Safe, WinsAfter, size]
    exact scan_sound sorted (Hands.are_of (fun c m => posW c (List.mem_of_mem_drop m)) posL) h part size
      (by omega) (by omega) high
  rcases dropped : answers.drop more with _ | ⟨answer, later⟩ <;> rw [dropped] at h scanned <;>
    rw [findHole, if_neg (by omega)] at h
  · exact scanned h (by omega)
  split at h
  · exact scanned h (by omega)
  simp only [Option.orElse_eq_orElse, Option.orElse_eq_or, Option.or_eq_none_iff] at h
  by_cases near : leftAfter pile answers S ≤ answer + line.top
  · exact scanned h.1 near
  by_cases wins : WinsAfter line.cards pile answers S
  · exact .inl wins
  have later_eq : answers.drop (more + 1) = later := by rw [← List.drop_drop, dropped]; rfl
  have sum_eq : sumOfFirst (more + 1) answers = sumOfFirst more answers + answer := by
    simp [sumOfFirst_eq, List.take_add, dropped]
  have kept {c} (m : c ∈ minus line.cards S) : S.count c < line.cards.count c := by
    have := List.count_pos_iff.2 m
    grind [count_minus]
  have small {c} (m : c ∈ minus line.cards S) := top c (List.count_pos_iff.1 (Nat.zero_lt_of_lt (kept m)))
  simp only [WinsAfter, size, Nat.add_sub_cancel, dropped] at wins
  have ⟨card, held, upset⟩ := upset_continues wins (.head _) (by omega) fun c m => by have := small m; omega
  have := small held
  have left' : leftAfter pile answers (card :: S) = leftAfter pile answers S - answer - card := by
    simp only [leftAfter, List.length_cons, size, Nat.add_sub_cancel, List.sum_cons]; omega
  have longer : more < answers.length := Nat.lt_of_not_le fun short => by simp [List.drop_eq_nil_of_le short] at dropped
  rcases ih _ (by omega) (more := more + 1) (S := card :: S) (by rw [later_eq, sum_eq, ← Nat.sub_sub]; exact h.2)
    (fun c => by have := part c; have := kept held; grind) (by simp [size]) (by simp only [List.sum_cons]; omega) rfl
    with won | guarded
  · simp only [WinsAfter, left', List.length_cons, size, Nat.add_sub_cancel, later_eq] at won
    rw [List.erase_cons_head] at upset
    exact (upset (more_cards_never_hurt won (.refl _) fun c => by grind [count_minus])).elim
  · rcases guarded card (.head _) with _ | ⟨key, isKey, same⟩
    · omega
    · exact (listed key isKey).perm (by simpa using same)

/-- **The line is sound.** The mover loses if each set that is listed is safe, and no upset can be reached. -/
theorem loses (sorted : line.IsSorted) (posL : Positive line.cards) (posW : Positive answers)
    (top : ∀ card ∈ line.cards, card ≤ line.top) (far : line.top < pile)
    (listed : ∀ key ∈ line.listed, key ≠ [] ∧ line.Safe pile answers key)
    (h : line.findHole pile 0 answers = none) : ¬MoverWins pile line.cards answers := by
  rw [moverWins_iff_move posW]
  rintro ⟨card, held, fits, lost⟩
  have safe := findHole_sound (more := 0) (S := [card]) sorted posL posW top (listed · · |>.2) h
    (fun c => by have := List.count_pos_iff.2 held; grind) rfl fits
  rcases safe with won | guarded
  · exact lost (eraseCard_eq _ _ ▸ won)
  · rcases guarded card (.head _) with near | ⟨key, isKey, same⟩
    · simp [leftAfter, sumOfFirst_eq] at near; omega
    · exact (listed key isKey).1 (by simpa using same)

end CardNim.Certificate.Line
