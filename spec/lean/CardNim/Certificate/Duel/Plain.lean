import CardNim.Slack
import CardNim.Within

/-! # The plain search of an endgame, for any hands -/
namespace CardNim.Certificate

structure Finding where
  moverWins : Bool
  /-- The winner is the same with up to this many stones more. -/
  slack : Nat

def Finding.Holds (found : Finding) (pile : Nat) (M O : Hand) : Prop :=
  ∀ more ≤ found.slack, (found.moverWins ↔ MoverWins (pile + more) M O)

/-- More than any pile, and small enough for a 32-bit word to hold as Lean does. -/
def mostSlack : Nat := 2000000000

/-- Minimax over the mover's `untried` cards. It passes over copies of the one tried `last`. -/
def playOut (pile : Nat) (M O : Hand) (untried : Hand := M) (last : Nat := 0) (slack : Nat := mostSlack) : Finding :=
  match untried with
  | [] => ⟨false, slack⟩
  | card :: later =>
    if card = last ∨ card = 0 then playOut pile M O later last slack
    else if pile < card then playOut pile M O later card (min slack (card - pile - 1))
    else
      let left := playOut (pile - card) O (eraseCard M card) O 0 mostSlack
      if left.moverWins then playOut pile M O later card (min slack left.slack) else ⟨true, left.slack⟩
termination_by (pile, untried.length)

private theorem playOut_holds_after {pile last slack : Nat} {M O untried : Hand} (posM : Positive M)
    (posO : Positive O) (part : untried ⊆ M)
    (tried : ∀ c ∈ M, c ∈ untried ∧ c ≠ last ∨ pile + slack < c ∨
      c ≤ pile ∧ WinsThroughout (pile - c) slack O (M.erase c)) :
    (playOut pile M O untried last slack).Holds pile M O := by
  fun_induction playOut pile M O untried last slack with
  | case1 => exact fun more small => iff_of_false nofun (losesThroughout_of_answers posO (by simpa using tried) _ small)
  | case2 _ _ _ _ _ _ _ _ ih => exact ih posM posO (by grind) (by grind)
  | case3 _ _ _ _ _ _ _ _ _ ih => exact ih posM posO (by grind) (by grind [WinsThroughout])
  | case4 _ _ _ _ _ card _ _ _ left won deeper further =>
    have : left.Holds _ _ _ := deeper posO (eraseCard_eq _ _ ▸ posM.erase card) (by simp) (by grind)
    rw [eraseCard_eq] at this
    refine further posM posO (by grind) fun c held => ?_
    by_cases same : c = card
    · exact .inr (.inr ⟨by omega, fun more small => same ▸ (this more (by omega)).1 won⟩)
    · exact (tried c held).imp (by grind) (.imp (by omega) (.imp_right fun wins more _ => wins more (by omega)))
  | case5 _ _ _ _ _ card _ _ _ left lost deeper =>
    have : left.Holds _ _ _ := deeper posO (eraseCard_eq _ _ ▸ posM.erase card) (by simp) (by grind)
    rw [eraseCard_eq] at this
    exact fun more small => iff_of_true rfl <|
      winsThroughout_of_card posO (part (.head _)) (by omega) (fun more small => mt (this more small).2 lost) more small

theorem playOut_holds {pile : Nat} {M O : Hand} (posM : Positive M) (posO : Positive O) :
    (playOut pile M O).Holds pile M O :=
  playOut_holds_after posM posO (by simp) (by grind)

end CardNim.Certificate
