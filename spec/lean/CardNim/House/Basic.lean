import CardNim.House
import CardNim.Replay

/-! # House rules: no amendment, the end of every game, and sides -/
namespace CardNim.House

variable {rules : Rules} {team : Team} {pile card : Nat} {mover : Player} {others : List Player} {game after : Game}

@[simp] theorem canForce_won {winner : Seat} : CanForce rules team (.won winner) ↔ team winner = true :=
  ⟨fun | .won h => h, .won⟩

@[simp] theorem canForce_nil : ¬CanForce rules team (.turn pile []) := nofun

theorem canForce_next : CanForce rules team (.turn pile (mover :: others)) ↔
    Choice (team mover.seat) (rules.next (.turn pile (mover :: others))) (CanForce rules team) := by
  constructor
  · rintro (_ | ⟨t, m, h⟩ | ⟨t, h⟩) <;> rw [t]
    · exact ⟨_, m, h⟩
    · exact h
  · cases t : team mover.seat
    · exact .theirs t
    · exact fun ⟨_, m, h⟩ => .ours t m h

@[simp] theorem canForce_last : CanForce rules team (.turn pile [mover]) ↔ team mover.seat = true := by
  rw [canForce_next]
  exact choice_const (by simp [Rules.next]) (by simp [Rules.next])

theorem next_turn (ne : others ≠ []) : rules.next (.turn pile (mover :: others)) =
    if mover.hand.any (· ≤ pile) then (rules.legal pile mover.hand).map (rules.play pile mover others)
    else [.turn pile others] := by
  cases others <;> simp_all [Rules.next]

theorem mem_legal {hand : Hand} :
    card ∈ rules.legal pile hand ↔ card ∈ hand ∧ (rules.noOverdraw = true → card ≤ pile) := by
  grind [Rules.legal]

theorem receive_perm (card : Nat) (hand : Hand) : (receive card hand).Perm (card :: hand) :=
  List.perm_middle.trans (.cons _ (by simpa [← Nat.not_lt] using List.filter_append_perm (· < card) hand))

theorem spread_own (pool : rules.pool = false) (passOn : rules.passOn = false) :
    rules.spread card others = others := by
  cases others <;> simp [Rules.spread, pool, passOn]

theorem seats_spread : (rules.spread card others).map (·.seat) = others.map (·.seat) := by
  unfold Rules.spread
  repeat' split <;> simp_all

/-! ## No amendment -/

theorem play_plain : Rules.play {} = CardNim.play := by
  funext
  simp [Rules.play, CardNim.play, spread_own]

theorem next_plain : Rules.next {} game = game.next := by
  match game with
  | .won _ | .turn _ [] | .turn _ [_] => rfl
  | .turn _ (_ :: _ :: _) => simp [Rules.next, Game.next, Rules.legal, play_plain]

/-- **With no amendment, this is the plain game.** -/
theorem no_amendment : CanForce {} team game ↔ CardNim.CanForce team game := by
  induction game using game_induction with
  | step game ih =>
    match game with
    | .won _ | .turn _ [] => simp
    | .turn _ (_ :: _) => rw [canForce_next, CardNim.canForce_next, next_plain, choice_congr ih]

/-! ## Every game ends

Under `passOn` no card is used up, so it matters that each takes a stone.
-/

/-- Every card is a positive number, as rule 1 demands. -/
def Sound : Game → Prop
  | .won _ => True
  | .turn _ queue => ∀ player ∈ queue, Positive player.hand

instance : (game : Game) → Decidable (Sound game)
  | .won _ | .turn _ _ => by unfold Sound; infer_instance

/-- A bound on the number of steps left. -/
def steps : Game → Nat
  | .won _ => 0
  | .turn pile queue => pile + queue.length

/-- The three things that one step can do. -/
theorem next_cases (h : after ∈ rules.next (.turn pile (mover :: others))) :
    (∃ player ∈ mover :: others, after = .won player.seat) ∨ others ≠ [] ∧ (after = .turn pile others ∨
      ∃ card ∈ mover.hand, card < pile ∧
        after = .turn (pile - card) (rules.spread card others ++ [⟨mover.seat, mover.hand.erase card⟩])) := by
  match others with
  | [] => simp_all [Rules.next]
  | _ :: _ =>
    rw [next_turn (by simp)] at h
    grind [Rules.play, mem_legal]

theorem sound_next (sound : Sound game) (h : after ∈ rules.next game) : Sound after ∧ steps after < steps game := by
  match game with
  | .won _ | .turn _ [] => simp [Rules.next] at h
  | .turn pile (mover :: others) =>
    obtain ⟨own, theirs⟩ := List.forall_mem_cons.1 sound
    rcases next_cases h with ⟨_, _, rfl⟩ | ⟨_, rfl | ⟨card, held, _, rfl⟩⟩
    · simp [Sound, steps]; omega
    · exact ⟨theirs, by simp [steps]⟩
    have length := congrArg List.length (seats_spread (rules := rules) (card := card) (others := others))
    have : pile - card < pile := by have := own card held; omega
    refine ⟨List.forall_mem_append.2 ⟨?_, by simpa using own.erase card⟩, by simp at length; simp [steps, length, this]⟩
    unfold Rules.spread
    repeat' split
    · simp
    · exact List.forall_mem_map.2 fun player m => (theirs player m).erase card
    · obtain ⟨first, later⟩ := List.forall_mem_cons.1 theirs
      exact List.forall_mem_cons.2 ⟨fun c m => by have := (receive_perm _ _).mem_iff.1 m; grind, later⟩
    · exact theirs

/-- **Every game ends**, under any house rules. -/
theorem game_induction (rules : Rules) {motive : Game → Prop}
    (step : ∀ game, (∀ after ∈ rules.next game, motive after) → motive game) (game : Game) (sound : Sound game) :
    motive game :=
  step game fun after m => game_induction rules step after (sound_next sound m).1
termination_by steps game
decreasing_by exact (sound_next sound m).2

/-! ## Sides -/

theorem seats_next (h : after ∈ rules.next game) : after.seats ≠ [] ∧ after.seats ⊆ game.seats := by
  match game with
  | .won _ | .turn _ [] => simp [Rules.next] at h
  | .turn pile (mover :: others) =>
    rcases next_cases h with ⟨_, m, rfl⟩ | ⟨_, rfl | ⟨card, _, _, rfl⟩⟩
    · simpa only [Game.seats, List.cons_subset] using ⟨by simp, List.mem_map_of_mem m, List.nil_subset _⟩
    all_goals simp_all [Game.seats, seats_spread]

theorem next_ne_nil : rules.next (.turn pile (mover :: others)) ≠ [] := by
  by_cases ne : others = []
  · simp [ne, Rules.next]
  · rw [next_turn ne]
    split <;> simp [List.eq_nil_iff_forall_not_mem (l := rules.legal _ _), mem_legal]
    grind

/-- **Determinacy.** While anyone is in, a team can force a win exactly when the rest cannot. -/
theorem determinacy (sound : Sound game) (someone : game.seats ≠ []) :
    CanForce rules team game ↔ ¬CanForce rules (rest team) game := by
  refine game_induction rules (motive := fun game => game.seats ≠ [] →
    (CanForce rules team game ↔ ¬CanForce rules (rest team) game)) (fun game ih someone => ?_) game sound someone
  match game with
  | .won _ => simp [rest]
  | .turn _ [] => simp [Game.seats] at someone
  | .turn pile (mover :: others) =>
    rw [canForce_next, canForce_next, choice_congr fun g m => ih g m (seats_next m).1]
    cases t : team mover.seat <;> simp [rest, t]

/-- **One side left.** When all who are still in are on one side, that side wins. -/
theorem one_side_left {side : Bool} (sound : Sound game) (someone : game.seats ≠ [])
    (same : ∀ seat ∈ game.seats, team seat = side) : CanForce rules team game ↔ side = true := by
  refine game_induction rules (motive := fun game => game.seats ≠ [] → (∀ seat ∈ game.seats, team seat = side) →
    (CanForce rules team game ↔ side = true)) (fun game ih someone same => ?_) game sound someone same
  match game with
  | .won _ => simp_all [Game.seats]
  | .turn _ [] => simp [Game.seats] at someone
  | .turn pile (mover :: others) =>
    rw [canForce_next]
    exact choice_const next_ne_nil fun g m => ih g m (seats_next m).1 fun s ms => same s ((seats_next m).2 ms)

/-- A team loses nothing by gaining members. -/
theorem allies_never_hurt {larger : Team} (h : CanForce rules team game)
    (sub : ∀ seat, team seat = true → larger seat = true) : CanForce rules larger game := by
  induction h with
  | won t => exact .won (sub _ t)
  | ours t m _ ih => exact .ours (sub _ t) m ih
  | theirs _ _ ih =>
    rw [canForce_next]
    exact (choice_const (Q := True) next_ne_nil (by simpa using ih)).2 trivial

/-- At most one player can force a win alone. -/
theorem alone_unique {a b : Seat} (sound : Sound game) (first : CanForce rules (alone a) game)
    (second : CanForce rules (alone b) game) : a = b :=
  Decidable.byContradiction fun ne =>
    (determinacy sound (by cases first <;> simp [Game.seats])).1 first
      (allies_never_hurt second (by grind [alone, rest]))

/-! ## Playing a list of cards -/

/-- The game after the mover plays `card`, or nothing if that is no legal move. -/
def Rules.move (rules : Rules) (game : Game) (card : Nat) : Option Game :=
  match game.settle with
  | .turn pile (mover :: others) =>
    if card ∈ rules.legal pile mover.hand then rules.play pile mover others card else none
  | _ => none

def Rules.replay (rules : Rules) (game : Game) (cards : List Nat) : Option Game :=
  (cards.foldlM rules.move game).map Game.settle

theorem replay_plain : Rules.replay {} = Game.replay := by
  have : Rules.move {} = Game.move := by funext; simp [Rules.move, Game.move, Rules.legal, play_plain]; rfl
  funext
  simp [Rules.replay, Game.replay, this]

/-- The mover's side wins exactly when some legal card keeps the win. -/
theorem wins_iff_card_wins (ne : others ≠ []) (fits : mover.hand.any (· ≤ pile)) (t : team mover.seat = true) :
    CanForce rules team (.turn pile (mover :: others)) ↔
      ∃ card ∈ rules.legal pile mover.hand, CanForce rules team (rules.play pile mover others card) := by
  rw [canForce_next, next_turn ne, if_pos fits, choice_map, t, choice_true]

end CardNim.House
