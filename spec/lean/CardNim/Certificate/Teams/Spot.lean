import CardNim.Certificate.Duel.Upsets
import CardNim.Certificate.Step
import CardNim.Teams

/-! # The spots of version 3, and the steps between them

A spot is a real position, or one in which the opponents' cards are blurred as in `BlurWins`.
-/
namespace CardNim.Certificate

structure Blur where
  /-- As they were when the blur began. -/
  opponents : List Player
  /-- Who has played since, latest first, and what their cards add up to. -/
  played : List Seat := []
  total : Nat := 0

structure Spot where
  pile : Nat
  queue : List Player
  blur : Option Blur := none

/-! Most of a check is spent looking spots up, and the library's ways to compare lists call a closure for each item. -/

@[specialize] def sameList {α : Type} (same : α → α → Bool) : List α → List α → Bool
  | a :: later, b :: later' => same a b && sameList same later later'
  | left, right => left.isEmpty && right.isEmpty

theorem sameList_iff {α : Type} {same : α → α → Bool} (lawful : ∀ {a b}, same a b ↔ a = b) {left right : List α} :
    sameList same left right ↔ left = right := by
  induction left generalizing right <;> cases right <;> simp_all [sameList]

def sameNumbers (left right : List Nat) : Bool := sameList (fun a b => a == b) left right

def samePlayers (left right : List Player) : Bool :=
  sameList (fun a b => a.seat == b.seat && sameNumbers a.hand b.hand) left right

@[simp] theorem sameNumbers_iff {left right : List Nat} : sameNumbers left right ↔ left = right := sameList_iff beq_iff_eq

@[simp] theorem samePlayers_iff {left right : List Player} : samePlayers left right ↔ left = right :=
  sameList_iff fun {a b} => by cases a; cases b; simp

def Spot.same (a b : Spot) : Bool :=
  a.pile == b.pile && samePlayers a.queue b.queue && match a.blur, b.blur with
    | some a, some b => a.total == b.total && sameNumbers a.played b.played && samePlayers a.opponents b.opponents
    | a, b => a.isNone && b.isNone

instance : BEq Spot := ⟨Spot.same⟩

private theorem same_iff {a b : Spot} : a.same b ↔ a = b := by
  obtain ⟨_, _, _ | ⟨_, _, _⟩⟩ := a <;> obtain ⟨_, _, _ | ⟨_, _, _⟩⟩ := b <;> simp [Spot.same] <;> grind

instance : LawfulBEq Spot where
  rfl := same_iff.2 rfl
  eq_of_beq := same_iff.1

def Spot.digest (spot : Spot) : UInt64 :=
  spot.queue.foldl (init := hash spot.pile) fun sum player =>
    mixHash (player.hand.foldl (fun sum card => 1000003 * sum + card.toUInt64) sum) player.seat.toUInt64

instance : Hashable Spot := ⟨Spot.digest⟩

def dealTo (players : List Player) (seat : Seat) : Hand := allCards (players.filter (·.seat == seat))

def Spot.Won (team : Team) : Spot → Prop
  | ⟨pile, queue, none⟩ => CanForce team (.turn pile queue)
  | ⟨pile, queue, some blur⟩ => BlurWins team (dealTo blur.opponents) blur.played blur.total pile queue

variable {team : Team} {pile card : Nat} {mover : Player} {others queue players : List Player} {blur : Option Blur}

/-! ## A member's turn -/

theorem won_alone (ne : queue ≠ []) (all : ∀ x ∈ queue, team x.seat = true) : Spot.Won team ⟨pile, queue, blur⟩ :=
  match blur with
  | none => (one_side_left (side := true) (by simpa [Game.seats]) (by simpa [Game.seats])).2 rfl
  | some _ => BlurWins.alone ne all

/-- The spot after the mover's `card`, which leaves a stone. -/
@[inline] def taken (pile : Nat) (mover : Player) (others : List Player) (blur : Option Blur) (card : Nat) : Spot :=
  ⟨pile - card, others ++ [⟨mover.seat, eraseCard mover.hand card⟩], blur⟩

theorem won_ours (member : team mover.seat = true)
    (h : pile ∈ mover.hand ∨ (CanLeave pile mover.hand ∧ Spot.Won team ⟨pile, others, blur⟩) ∨
      ∃ card ∈ mover.hand, card < pile ∧ (taken pile mover others blur card).Won team) :
    Spot.Won team ⟨pile, mover :: others, blur⟩ := by
  by_cases ne : others = []
  · exact won_alone (by simp) (by simpa [ne])
  simp only [taken, eraseCard_eq] at h
  match blur, h with
  | none, h => exact (canForce_ours ne member).2 h
  | some _, .inl held => exact BlurWins.lastStone member held
  | some _, .inr (.inl ⟨can, won⟩) => exact BlurWins.leave member can won
  | some _, .inr (.inr ⟨_, held, fits, won⟩) => exact BlurWins.take member held fits won

/-! ## The totals that a blur allows -/

private theorem count_unspent {deal : Seat → Hand} {spent : Spent} (real : IsReal deal spent) (seat : Seat) :
    (unspent deal seat spent).count card + spent.count (seat, card) = (deal seat).count card := by
  induction spent with
  | nil => simp [unspent]
  | cons play earlier ih =>
    have := ih real.2
    have := List.count_pos_iff.2 real.1
    grind [unspent]

private theorem count_map_le {part whole : Spent} (h : ∀ x, part.count x ≤ whole.count x) :
    Within (part.map (·.2)) (whole.map (·.2)) := by
  induction part generalizing whole with
  | nil => simp [Within]
  | cons x part ih =>
    have perm := List.perm_cons_erase (List.count_pos_iff.1 (Nat.lt_of_lt_of_le (by simp) (h x)))
    intro card
    have := ih (whole := whole.erase x) (fun y => by have := h y; grind) card
    rw [(perm.map _).count_eq]
    grind

/-- Whoever played them, the cards spent are among the opponents' cards. -/
theorem within_pool {spent : Spent} (real : IsReal (dealTo players) spent) :
    Within (spent.map (·.2)) (allCards players) := by
  let tagged (players : List Player) : Spent := players.flatMap fun x => x.hand.map (x.seat, ·)
  have same (seat card) : (tagged players).count (seat, card) = (dealTo players seat).count card := by
    clear real
    induction players with
    | nil => rfl
    | cons x _ ih =>
      have : (x.hand.map (x.seat, ·)).count (seat, card) = if x.seat = seat then x.hand.count card else 0 := by
        induction x.hand <;> grind
      grind [dealTo, allCards]
  have := count_map_le (part := spent) (whole := tagged players) fun (seat, card) => by
    have := count_unspent (card := card) real seat
    have := same seat card
    omega
  simpa [tagged, allCards, List.map_flatMap, Function.comp_def] using this

/-- The least and the most that one more card can bring the total to. -/
def Blur.bounds (blur : Blur) : Nat × Nat :=
  let pool := (allCards blur.opponents).mergeSort
  (sumOfFirst (blur.played.length + 1) pool, sumOfFirst (blur.played.length + 1) pool.reverse)

theorem Blur.bounds_sound {blur : Blur} {seat total : Nat}
    (h : Possible (dealTo blur.opponents) (seat :: blur.played) total) :
    blur.bounds.1 ≤ total ∧ total ≤ blur.bounds.2 := by
  obtain ⟨spent, real, who, rfl⟩ := h
  let pool := (allCards blur.opponents).mergeSort
  have ascends : pool.Pairwise (· ≤ ·) := by
    simpa using List.pairwise_mergeSort (le := fun a b : Nat => decide (a ≤ b)) (by grind) (by grind) _
  have part : Within (spent.map (·.2)) pool := (within_pool real).trans fun c =>
    Nat.le_of_eq ((List.mergeSort_perm (allCards blur.opponents) _).count_eq c).symm
  have size : (spent.map (·.2)).length = blur.played.length + 1 := by simpa using congrArg List.length who
  simp only [bounds, ← size]
  exact ⟨Line.least_le_sum ascends part, Line.sum_le_most (line := ⟨pool, _, 0, ∅⟩) ⟨ascends, rfl⟩ part⟩

/-! ## An opponent's turn -/

/-- Each value of an ascending hand once. -/
def values : Hand → Hand
  | card :: later@(next :: _) => if card = next then values later else card :: values later
  | hand => hand

theorem mem_values {hand : Hand} : card ∈ values hand ↔ card ∈ hand := by
  fun_induction values hand <;> grind

/-- The spots after each of `cards` that leaves a stone, and then the spot without the mover, if it `canLeave`. -/
@[inline] def spotsAfter (pile : Nat) (cards : Hand) (canLeave : Bool) (after : Nat → Spot) (left : Spot) :
    Option (List Spot) :=
  if cards.any (· == pile) then none
  else some <| (values cards).foldr (init := if canLeave || cards.any (pile < ·) then [left] else [])
    fun card spots => if card < pile then after card :: spots else spots

private theorem of_spotsAfter {cards : Hand} {canLeave : Bool} {after : Nat → Spot} {left : Spot} {spots : List Spot}
    (h : spotsAfter pile cards canLeave after left = some spots) (won : ∀ spot ∈ spots, spot.Won team) :
    pile ∉ cards ∧ (canLeave ∨ (∃ card ∈ cards, pile < card) → left.Won team) ∧
      ∀ card ∈ cards, card < pile → (after card).Won team := by
  have mem (spot) (last : List Spot) (cards : Hand) :
      spot ∈ cards.foldr (fun card spots => if card < pile then after card :: spots else spots) last ↔
        spot ∈ last ∨ ∃ card ∈ cards, card < pile ∧ after card = spot := by
    induction cards <;> grind
  unfold spotsAfter at h
  split at h <;> cases h
  simp only [mem, mem_values] at won
  exact ⟨by grind, fun can => won _ (.inl (by simpa using can)), fun card held fits => won _ (.inr ⟨card, held, fits, rfl⟩)⟩

/-- All that an opponent can do, or nothing if they can take the last stone. -/
def defencesAt (pile : Nat) (mover : Player) (others : List Player) : Option Blur → Option (List Spot)
  | none => spotsAfter pile mover.hand mover.hand.isEmpty (taken pile mover others none) ⟨pile, others, none⟩
  | some blur =>
    let (hand, left) := (dealTo blur.opponents mover.seat, ⟨pile, others, blur⟩)
    if blur.played.count mover.seat = hand.length then some [left] else
    let (bounds, queue, played) := (blur.bounds, others ++ [mover], mover.seat :: blur.played)
    spotsAfter pile (hand.filter fun card => bounds.1 ≤ card + blur.total ∧ card + blur.total ≤ bounds.2) false
      (fun card => ⟨pile - card, queue, some ⟨blur.opponents, played, card + blur.total⟩⟩) left

theorem won_theirs {spots : List Spot} (theirs : team mover.seat = false) (ne : others ≠ [])
    (h : defencesAt pile mover others blur = some spots) (won : ∀ spot ∈ spots, spot.Won team) :
    Spot.Won team ⟨pile, mover :: others, blur⟩ := by
  match blur with
  | none =>
    have := of_spotsAfter h won
    exact (canForce_theirs ne theirs).2 (by simpa [taken, Spot.Won, CanLeave] using this)
  | some blur =>
    simp only [defencesAt] at h
    split at h
    next spent => cases h; exact BlurWins.noCards theirs ne spent (won _ (.head _))
    next unspent =>
      have ⟨misses, left, took⟩ := of_spotsAfter h won
      simp only [List.mem_filter, decide_eq_true_eq] at misses left took
      exact BlurWins.theirs theirs ne unspent (fun held can => misses ⟨held, Blur.bounds_sound can⟩)
        (fun card held can over => left (.inr ⟨card, ⟨held, Blur.bounds_sound can⟩, over⟩))
        fun card held can => took card ⟨held, Blur.bounds_sound can⟩

/-- The spot at which a blur begins. -/
def blurred (team : Team) (pile : Nat) (queue : List Player) : Spot :=
  ⟨pile, queue, some { opponents := queue.filter (!team ·.seat) }⟩

theorem won_of_blurred (distinct : (queue.map (·.seat)).Nodup) (h : (blurred team pile queue).Won team) :
    CanForce team (.turn pile queue) := by
  have dealt (x) (held : x ∈ queue) (theirs : team x.seat = false) :
      dealTo (queue.filter (!team ·.seat)) x.seat = x.hand := by
    have only : queue.filter (fun y => y.seat == x.seat && !team y.seat) = [x] := by
      clear h
      induction queue with
      | nil => cases held
      | cons y later ih =>
        have ⟨fresh, distinct⟩ := List.nodup_cons.1 distinct
        rcases List.mem_cons.1 held with rfl | held
        · simp only [List.filter_cons, theirs]; simp; grind
        · have := ih distinct held; grind
    simp [dealTo, only, allCards]
  have same : queue.map (inFocus team (dealTo (queue.filter (!team ·.seat))) []) = queue.map id :=
    List.map_congr_left fun x held => by cases t : team x.seat <;> simp [inFocus, unspent, t, dealt x held]
  simpa [same] using BlurWins.canForce (spent := []) h distinct trivial rfl rfl

end CardNim.Certificate
