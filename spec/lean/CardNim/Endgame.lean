import CardNim.Trimming

/-! # Two-player endgames that are won by leaving a pile that the opponent lacks

`W` is the hand of the winner, who is to move, and `L` the loser's.
-/
namespace CardNim

variable {g h a pile : Nat} {W L : Hand}

/-- `W` can take the pile, or leave `g` stones without spending a card below `g`. -/
def Covered (g : Nat) (W : Hand) (pile : Nat) : Prop := pile ∈ W ∨ 2 * g ≤ pile ∧ pile - g ∈ W

/-- Leaving `h` stones wins if the opponent cannot take them, and every smaller pile is won. -/
theorem moverWins_by_leaving (positive : Positive L) (held : a ∈ W) (lacks : h ∉ L)
    (smaller : ∀ c ∈ L, ∀ x, 0 < x → x < h → MoverWins x (W.erase a) (L.erase c)) :
    MoverWins (a + h) W L := by
  refine moverWins_iff.2 ⟨a, held, ?_⟩
  by_cases h = 0
  · omega
  rw [Nat.add_sub_cancel_left, moverWins_iff]
  refine .inr ⟨by omega, fun ⟨c, m, reply⟩ => ?_⟩
  have := positive c m
  rcases reply with rfl | ⟨_, lost⟩
  · exact lacks m
  · exact lost (smaller c m _ (by omega) (by omega))

/-- **A covered pile is won**, if the opponent lacks `g` and the mover holds every card below it. -/
theorem covered_wins (positive : Positive L) (lacks : g ∉ L) (low : ∀ y, 0 < y → y < g → y ∈ W)
    (covered : Covered g W pile) : MoverWins pile W L := by
  rcases covered with held | ⟨large, held⟩
  · exact moverWins_of_mem held
  · rw [← Nat.sub_add_cancel (show g ≤ pile by omega)]
    exact moverWins_by_leaving positive held lacks fun _ _ x pos small =>
      moverWins_of_mem ((List.mem_erase_of_ne (by omega)).2 (low x pos small))

/-- Playing `a` to leave `h` wins, if the opponent lacks `g` and `h`, and the cards that the mover
keeps cover every pile below `h`. -/
theorem covered_after_wins (positive : Positive L) (lacksG : g ∉ L) (lacksH : h ∉ L) (held : a ∈ W)
    (low : ∀ y, 0 < y → y < g → y ∈ W.erase a)
    (covered : ∀ x, 0 < x → x < h → Covered g (W.erase a) x) : MoverWins (a + h) W L :=
  moverWins_by_leaving positive held lacksH fun c _ x pos small =>
    covered_wins (positive.erase c) (mt List.mem_of_mem_erase lacksG) low (covered x pos small)

/-- **The gap law**, in the form that the search engine tests: the whole hand covers every pile
below `h`, and `a` is a card that the cover can spare. -/
theorem gap_wins (positive : Positive L) (lacksG : g ∉ L) (lacksH : h ∉ L) (order : g ≤ h)
    (covered : ∀ x, 0 < x → x < h → Covered g W x) (held : a ∈ W)
    (spare : h ≤ a ∨ 2 * g ≤ a ∧ a - g ∈ W ∧ (a + g ∈ W ∨ h ≤ a + g)) (pos : 0 < g) :
    MoverWins (a + h) W L := by
  refine covered_after_wins positive lacksG lacksH held (fun y pos small => ?_) fun x pos small => ?_
  · have := covered y pos (by omega)
    grind [Covered]
  · have := covered x pos small
    grind [Covered]

/-- **Leaving a lost pile.** If the opponent would lose `h` stones with the hands as they are, then any card
of at least `h` that leaves them wins, whichever card `c` they have just spent. -/
theorem leaving_lost_pile_wins {c : Nat} (positive : Positive L) (lost : ¬MoverWins h L W) (held : a ∈ W)
    (large : h ≤ a) : MoverWins (a + h) W (L.erase c) := by
  refine moverWins_iff.2 ⟨a, held, ?_⟩
  by_cases h = 0
  · omega
  refine .inr ⟨by omega, fun wins => lost ?_⟩
  rw [Nat.add_sub_cancel_left] at wins
  obtain ⟨d, m, reply⟩ := moverWins_iff.1 wins
  have := positive d (List.mem_of_mem_erase m)
  refine moverWins_iff.2 ⟨d, List.mem_of_mem_erase m, reply.imp_right fun ⟨fits, next⟩ => ⟨fits, ?_⟩⟩
  refine fun won => next (won.of_covers (fun x small => ?_) fun x _ => ?_)
  · rw [List.count_erase_of_ne (by omega)]
    exact Nat.le_refl _
  · exact ((List.erase_sublist (a := c) (l := L)).erase d).count_le x

/-- **Giving cards back.** A mover who loses with more cards loses without them. -/
theorem giving_back_sound {cards : Hand} (lost : ¬MoverWins pile (L ++ cards) W) : ¬MoverWins pile L W :=
  fun wins => lost (wins.of_covers (fun x _ => by simp) fun _ _ => Nat.le_refl _)

end CardNim
