import CardNim.Certificate.Sound

/-! # The steps from certificates to other claims

A certificate says only which side wins. `src/certificate/notary` relies on these for moves and for ranges of piles.
-/
namespace CardNim

variable {team : Team} {game : Game} {pile more : Nat} {mover : Player} {others queue : List Player}

/-- **Allies never hurt,** and those who are out make no difference. -/
theorem allies_never_hurt {larger : Team} (h : CanForce team game)
    (within : ∀ seat ∈ game.seats, team seat = true → larger seat = true) : CanForce larger game := by
  induction h with
  | won t => exact .won (within _ (.head _) t)
  | ours t m _ ih => exact .ours (within _ (.head _) t) m (ih fun seat still => within seat ((seats_next m).2 still))
  | theirs _ _ ih =>
    refine canForce_next.2 ((choice_const (Q := True) next_ne_nil fun after m => ?_).2 trivial)
    exact iff_true_intro (ih after m fun seat still => within seat ((seats_next m).2 still))

theorem canForce_settle : CanForce team game.settle ↔ CanForce team game := by
  match game with
  | .won _ => rfl
  | .turn pile queue =>
    simp only [Game.settle]
    fun_induction settle pile queue with
    | case1 | case3 => rfl
    | case2 => simp
    | case4 _ _ ne stuck ih => exact ih.trans (canForce_stuck ne (by simpa using stuck)).symm

/-- **One card more.** The mover's side wins after the cards `played` exactly when it wins after those and one
of the mover's. -/
theorem wins_iff_card_wins {played : List Nat} (member : team mover.seat = true)
    (reached : game.replay played = some (.turn pile (mover :: others))) :
    CanForce team (.turn pile (mover :: others)) ↔
      ∃ card ∈ mover.hand, ∃ next, game.replay (played ++ [card]) = some next ∧ CanForce team next := by
  obtain ⟨before, moved, settled⟩ := Option.map_eq_some_iff.1 reached
  have ⟨ne, fits⟩ := settle_turn settled
  rw [canForce_play ne (by grind), member, choice_true]
  refine exists_congr fun card => and_congr_right fun held => ?_
  simp [Game.replay, moved, Game.move, settled, held, canForce_settle]

/-- The game with `more` stones. -/
def Game.plus (more : Nat) : Game → Game
  | .turn pile queue => .turn (pile + more) queue
  | .won winner => .won winner

/-- The pile is above the sum of all the cards. -/
def Game.IsRoomy : Game → Prop
  | .turn pile queue => (allCards queue).sum < pile
  | .won _ => True

private theorem roomy_play {card : Nat} (roomy : (Game.turn pile (mover :: others)).IsRoomy) (held : card ∈ mover.hand) :
    card < pile ∧ (play pile mover others card).IsRoomy ∧
      play (pile + more) mover others card = (play pile mover others card).plus more := by
  have := (allCards_spend (others := others) held).sum_nat
  simp only [Game.IsRoomy, List.sum_cons] at roomy this
  rw [play_take (by omega), play_take (by omega)]
  simp only [Game.IsRoomy, Game.plus, Game.turn.injEq, and_true]
  omega

private theorem roomy_settle (roomy : game.IsRoomy) :
    game.settle.IsRoomy ∧ (game.plus more).settle = game.settle.plus more := by
  match game with
  | .won _ => exact ⟨trivial, rfl⟩
  | .turn pile queue =>
    simp only [Game.settle, Game.plus]
    fun_induction settle pile queue with
    | case1 | case2 => simp_all [settle, Game.IsRoomy]
    | case3 mover others ne fits =>
      exact ⟨roomy, by rw [settle.eq_3 _ _ _ ne, if_pos (by simp at fits ⊢; grind)]⟩
    | case4 mover others ne stuck ih =>
      have empty : mover.hand = [] := List.eq_nil_iff_forall_not_mem.2 fun card held => by
        have := (roomy_play (more := 0) roomy held).1
        grind
      rw [settle.eq_3 _ _ _ ne, if_neg (by simp [empty])]
      exact ih (by simpa [Game.IsRoomy, allCards, empty] using roomy)

private theorem roomy_canForce (roomy : (Game.turn pile queue).IsRoomy) :
    CanForce team (.turn (pile + more) queue) ↔ CanForce team (.turn pile queue) := by
  induction queue using queue_induction generalizing pile with
  | nil | last => simp
  | turn mover others ne leave spend =>
    by_cases empty : mover.hand = []
    · rw [canForce_stuck ne (by simp [empty]), canForce_stuck ne (by simp [empty])]
      exact leave (by simpa [Game.IsRoomy, allCards, empty] using roomy)
    rw [canForce_play ne empty, canForce_play ne empty]
    refine choice_congr fun card held => ?_
    have ⟨fits, next, same⟩ := roomy_play (more := more) roomy held
    rw [play_take fits] at next same ⊢
    exact same ▸ spend card held next

/-- **Large piles are alike.** Above the sum of all the cards, the same cards can be played at each pile. They lead
to the same players with the same hands, of whom the same sides win. -/
theorem large_piles_alike {played : List Nat} (roomy : game.IsRoomy) :
    (game.plus more).replay played = (game.replay played).map (·.plus more) ∧
      ∀ last, game.replay played = some last → (CanForce team (last.plus more) ↔ CanForce team last) := by
  induction played generalizing game with
  | nil =>
    have ⟨still, same⟩ := roomy_settle (more := more) roomy
    refine ⟨by simpa [Game.replay] using same, fun last reached => ?_⟩
    obtain rfl : game.settle = last := by simpa [Game.replay] using reached
    generalize game.settle = last at still
    cases last
    · exact roomy_canForce still
    · rfl
  | cons card later ih =>
    have ⟨still, same⟩ := roomy_settle (more := more) roomy
    simp only [Game.replay, List.foldlM_cons, Game.move, same] at ih ⊢
    match game.settle, still with
    | .won _, _ | .turn _ [], _ => simp [Game.plus]
    | .turn pile (mover :: others), still =>
      by_cases held : card ∈ mover.hand
      · have ⟨_, next, same⟩ := roomy_play (more := more) still held
        rw [show (Game.turn pile (mover :: others)).plus more = .turn (pile + more) (mover :: others) from rfl]
        simpa [held, same] using ih next
      · simp [Game.plus, held]

end CardNim
