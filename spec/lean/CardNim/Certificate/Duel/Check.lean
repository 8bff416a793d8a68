import CardNim.Certificate.Duel.Line
import CardNim.Certificate.Read
import CardNim.Certificate.Sound
import CardNim.Certificate.Words

/-! # The checker for versions 2 and 4

It follows the file's arguments from the claim downward. Each function returns a proof of what it has checked.
-/
namespace CardNim.Certificate

structure Duel where
  pile : Nat
  /-- The mover's and the other's, ascending. Most positions are only searched, and never need them. -/
  lists : Thunk (Hand × Hand)
  hands : Hands
  are_lists : hands.Are lists.get.1 lists.get.2

namespace Duel

def of (pile : Nat) (M O : Hand) (posM : Positive M) (posO : Positive O) : Duel :=
  ⟨pile, .pure (M, O), .of M O, Hands.are_of posM posO⟩

variable (duel : Duel)

def mover : Hand := duel.lists.get.1

def other : Hand := duel.lists.get.2

theorem are : duel.hands.Are duel.mover duel.other := duel.are_lists

def Wins : Prop := MoverWins duel.pile duel.mover duel.other

def after (card : Nat) (held : card ∈ duel.mover) : Duel :=
  ⟨duel.pile - card, ⟨fun _ => (duel.other, eraseCard duel.mover card)⟩, duel.hands.passed.spent card,
    show Hands.Are _ duel.other (eraseCard duel.mover card) from eraseCard_eq _ _ ▸ duel.are.passed.spent held⟩

theorem wins_after {card : Nat} (held : card ∈ duel.mover) :
    (duel.after card held).Wins ↔ MoverWins (duel.pile - card) duel.other (duel.mover.erase card) := by
  rw [← eraseCard_eq]; rfl

/-- It shares the list where it can. -/
private def fitting (hand : Hand) : Hand := if hand.all (· ≤ duel.pile) then hand else hand.filter (· ≤ duel.pile)

private theorem fitting_eq (hand : Hand) : duel.fitting hand = hand.filter (· ≤ duel.pile) := by
  unfold fitting
  split
  next all => exact (List.filter_eq_self.2 (List.all_eq_true.1 all)).symm
  next => rfl

def trimmed : Duel :=
  of duel.pile (duel.fitting duel.mover) (duel.fitting duel.other)
    (duel.fitting_eq _ ▸ (within_of_sublist List.filter_sublist).positive duel.are.positive)
    (duel.fitting_eq _ ▸ (within_of_sublist List.filter_sublist).positive duel.are.passed.positive)

theorem wins_trimmed : duel.trimmed.Wins ↔ duel.Wins := by
  show MoverWins duel.pile (duel.fitting duel.mover) (duel.fitting duel.other) ↔ _
  rw [fitting_eq, fitting_eq, trimming, Wins]

/-- Whether a law says that the mover loses. -/
def isLostBy : Reason → Bool
  | .exhaustion => Exhaustion duel.pile duel.mover duel.other && duel.mover.length ≤ duel.other.length
  | law => !duel.mover.isEmpty && isMirrored duel.pile duel.mover duel.other law

theorem isLostBy_sound {law : Reason} (h : duel.isLostBy law) : ¬duel.Wins := by
  unfold isLostBy at h
  split at h <;> simp only [Bool.and_eq_true, decide_eq_true_eq] at h
  · rw [Wins, exhaustion_sound h.1]; omega
  · exact isMirrored_sound h.2

end Duel

/-- The positions that were argued by answers or by the line. -/
abbrev Lost := { lost : Std.HashSet (Nat × Hands) // ∀ key ∈ lost, ¬(key.2.search key.1).moverWins }

abbrev Checker := StateT Lost Reader

local notation "Shows " fact:40 => Checker (PLift fact)

def remember (duel : Duel) (loses : ¬duel.Wins) : Shows ¬duel.Wins := do
  modify fun ⟨lost, all⟩ => ⟨lost.insert (duel.pile, duel.hands), fun key known =>
    (Std.HashSet.mem_insert.1 known).elim (fun same => eq_of_beq same ▸ mt (Hands.search_iff duel.are).1 loses) (all key)⟩
  return ⟨loses⟩

/-- What holds throughout a strategy, and names a position in the claim's own terms. -/
structure Frame where
  (winner loser : Seat)
  (unit oddStones : Nat)
  /-- The loser's cards at the start. -/
  dealt : Hand
  positive : Positive dealt
  mayGiveBack : Bool

def Frame.hand (frame : Frame) (cards : Hand) : Hand := cards.map (· * frame.unit)

def Frame.reject {α : Type} (frame : Frame) (offset : Nat) (duel : Duel) (isWinnersTurn : Bool) (cause : String) :
    Checker α :=
  let (mover, other) := if isWinnersTurn then (frame.winner, frame.loser) else (frame.loser, frame.winner)
  let place := showPosition (duel.pile * frame.unit + frame.oddStones)
    [⟨mover, frame.hand duel.mover⟩, ⟨other, frame.hand duel.other⟩]
  Certificate.reject offset s!"at {place}: {cause}"

section

-- `checkLoss` is the check of an argument one round on.
variable (frame : Frame) (checkLoss : (duel : Duel) → Shows ¬duel.Wins)

def checkMove (offset : Nat) (duel : Duel) (move : Nat) : Shows duel.Wins :=
  let card := (move + 1) / 2
  let refuse cause := frame.reject offset duel true s!"the move {card * frame.unit} {cause}"
  if legal : card ≤ duel.pile ∧ duel.hands.moverHolds card then
    have held := duel.are.moverHolds_iff.1 legal.2
    have wins lost := (moverWins_iff_move duel.are.passed.positive).2 ⟨card, held, legal.1, lost⟩
    if move % 2 = 0 then return ⟨wins (mt (duel.wins_after held).2 (← checkLoss (duel.after card held)).down)⟩
    else if loses : ((duel.hands.passed.spent card).search (duel.pile - card)).moverWins then refuse "loses"
    else pure ⟨wins (mt (Hands.search_iff (duel.are.passed.spent held)).2 loses)⟩
  else refuse "is not a move that they have"

def checkWin (duel : Duel) : Shows duel.Wins := do
  let offset ← getThe Nat
  let move ← readMove
  if move = 0 then frame.reject offset duel true "it gives no move" else checkMove frame checkLoss offset duel move

/-- Checks an answer to each defence among `cards`. It passes over copies of the card answered `last`. -/
def checkAnswers (duel : Duel) (cards : Hand) (last : Nat) (part : cards ⊆ duel.mover)
    (answered : ∀ card ∈ duel.mover, card ∈ cards ∧ card ≠ last ∨
      MoverWins (duel.pile - card) duel.other (duel.mover.erase card)) : Shows ¬duel.Wins :=
  match cards with
  | [] => remember duel (by rw [Duel.Wins, moverWins_iff_move duel.are.passed.positive]; grind)
  | card :: later =>
    if same : card = last then checkAnswers duel later last (by grind) (by grind)
    else if handsOver : duel.hands.passed.moverHolds (duel.pile - card) then
      have := moverWins_of_mem (O := duel.mover.erase card) (duel.are.passed.moverHolds_iff.1 handsOver)
      checkAnswers duel later card (by grind) (by grind)
    else do
      let ⟨wins⟩ ← checkWin frame checkLoss (duel.after card (part (.head _)))
      have := (duel.wins_after _).1 wins
      checkAnswers duel later card (by grind) (by grind)

/-- The sets that a line lists. The winner wins after each, or it is given up. -/
structure Departures (start : Duel) where
  listed : Std.HashSet Hand := ∅
  givenUp : List Hand := []
  sound : ∀ key ∈ listed, key ≠ [] ∧ (key ∈ givenUp ∨ Line.WinsAfter start.mover start.pile start.other.reverse key)

/-- Reads up to the 0 that ends a line. Each departure takes a byte, so the size of the file is fuel enough. -/
def checkDepartures (start : Duel) (answers : Hand) (answers_eq : answers = start.other.reverse)
    (found : Departures start) : (fuel : Nat) → Checker (Departures start)
  | 0 => do reject (← getThe Nat) "the file is cut off"
  | fuel + 1 => do
    let offset ← getThe Nat
    let ascending ← readHand
    let spent := ascending.reverse
    let answered := spent.length - 1
    if empty : spent = [] then return found else
    if !ascending.isSublist start.mover || answers.length < answered ||
        start.pile < sumOfFirst answered answers + spent.sum then
      frame.reject offset start false s!"the line cannot pass through the cards {showHand (frame.hand ascending)}" else
    let offset ← getThe Nat
    let move ← readMove
    if move = 0 then
      checkDepartures start answers answers_eq
        ⟨found.listed.insert spent, spent :: found.givenUp, by have := found.sound; grind⟩ fuel
    else
      let spot := Duel.of (Line.leftAfter start.pile answers spent) (answers.drop answered).reverse (minus start.mover spent)
        (fun c m => start.are.passed.positive c (by have := List.mem_of_mem_drop (List.mem_reverse.1 m); grind))
        ((minus_within _ _).positive start.are.positive)
      let ⟨wins⟩ ← checkMove frame checkLoss offset spot move
      have : Line.WinsAfter start.mover start.pile answers spent := (moverWins_perm (List.reverse_perm _) (.refl _)).1 wins
      checkDepartures start answers answers_eq ⟨found.listed.insert spent, found.givenUp, by have := found.sound; grind⟩ fuel

def checkLine (offset : Nat) (duel : Duel) (far : duel.mover.max?.getD 0 < duel.pile) : Shows ¬duel.Wins := do
  let answers := duel.other.reverse
  let ⟨listed, givenUp, sound⟩ ← checkDepartures frame checkLoss duel answers rfl { sound := by simp } (← read).size
  let line : Line := ⟨duel.mover, duel.mover.reverse, duel.mover.max?.getD 0, listed⟩
  let refuse := frame.reject offset duel false
  match holes : givenUp.findSome? (fun spent => line.wayTo spent (Line.leftAfter duel.pile answers spent)) <|>
    line.findHole duel.pile 0 answers with
  | some ([], card) => refuse s!"the line has no answer to {card * frame.unit}"
  | some (spent, card) =>
    refuse s!"the line needs a departure after {showHand (frame.hand spent.reverse)}, or it loses to {card * frame.unit}"
  | none =>
    if ascends : duel.mover.Pairwise (· ≤ ·) then remember duel (by
      simp only [Option.orElse_eq_orElse, Option.orElse_eq_or, Option.or_eq_none_iff] at holes
      rw [List.findSome?_eq_none_iff] at holes
      rw [Duel.Wins, ← moverWins_perm (.refl _) duel.other.reverse_perm]
      exact line.loses ⟨ascends, rfl⟩ duel.are.positive (fun c m => duel.are.passed.positive c (List.mem_reverse.1 m))
        (fun _ => List.le_max?_getD_of_mem) far
        (fun key m => (sound key m).imp_right (·.symm.imp_right fun m => Line.guarded_of_wayTo (holes.1 key m))) holes.2)
    -- Reading the claim has already refused this.
    else refuse "the cards are not in order"

/-- The loser gets spent cards back, and loses even so. -/
def checkGiveBack (offset : Nat) (duel : Duel) : Shows ¬duel.Wins := do
  let cards ← readHand
  let stronger := (duel.mover ++ cards).mergeSort
  if spent : cards ≠ [] ∧ stronger.isSublist (frame.dealt.filter (· ≤ duel.pile)) then
    have positive := (within_of_sublist ((List.isSublist_iff_sublist.1 spent.2).trans List.filter_sublist)).positive frame.positive
    let ⟨loses⟩ ← checkLoss (.of duel.pile stronger duel.other positive duel.are.passed.positive)
    return ⟨giving_back_sound (mt (moverWins_perm (List.mergeSort_perm _ _) (.refl _)).2 loses)⟩
  else frame.reject offset duel false "it must give back cards that the mover has spent, and that fit"

def checkArgument (duel : Duel) : Shows ¬duel.Wins := do
  let offset ← getThe Nat
  let refuse := frame.reject offset duel false
  match ← readArgument frame.mayGiveBack with
  | .search =>
    if wins : (duel.hands.search duel.pile).moverWins then refuse "a search shows that the mover wins"
    else return ⟨mt (Hands.search_iff duel.are).2 wins⟩
  | .earlier =>
    let ⟨lost, all⟩ ← get
    if known : (duel.pile, duel.hands) ∈ lost then return ⟨mt (Hands.search_iff duel.are).2 (all _ known)⟩
    else refuse "no earlier argument is about it"
  | .law law => if holds : duel.isLostBy law then return ⟨duel.isLostBy_sound holds⟩ else refuse (misapplied law)
  | .giveBack => checkGiveBack frame checkLoss offset duel
  | argument =>
    if far : duel.mover.max?.getD 0 < duel.pile then
      if argument matches .line then checkLine frame checkLoss offset duel far
      else checkAnswers frame checkLoss duel duel.mover 0 (by simp) (by have := duel.are.positive; grind)
    else refuse "the mover can take all that is left"

end

/-- Each round takes a byte, so the size of the file is fuel enough. -/
def checkLoss (frame : Frame) : (fuel : Nat) → (duel : Duel) → Shows ¬duel.Wins
  | 0, _ => do reject (← getThe Nat) "the file is cut off"
  | fuel + 1, duel => return ⟨mt duel.wins_trimmed.2 (← checkArgument frame (checkLoss frame fuel) duel.trimmed).down⟩

def refuseGame {α : Type} : Reader α := do
  reject (← get) "versions 2 and 4 need a game that goes on between two players on different sides"

/-- Checks a strategy of version 2, or of version 4 if it `mayGiveBack`. -/
def checkDuel (mayGiveBack : Bool) (team : Team) : (game : Game) → Reader (PLift (CanForce team game))
  | .turn pile [⟨a, M⟩, ⟨b, O⟩] => do
    let (fitting, fitting') := (M.filter (· ≤ pile), O.filter (· ≤ pile))
    let unit := (fitting ++ fitting').foldl Nat.gcd 0
    let (M', O') := (fitting.map (· / unit), fitting'.map (· / unit))
    if scaled : team a ≠ team b ∧ 0 < unit ∧ Positive M' ∧ Positive O' ∧
        M'.map (· * unit) = M.filter (· ≤ pile) ∧ O'.map (· * unit) = O.filter (· ≤ pile) then
      have ⟨sides, pos, posM, posO, eqM, eqO⟩ := scaled
      let duel := Duel.of (pile / unit) M' O' posM posO
      have same : MoverWins pile M O ↔ duel.Wins := by rw [← trimming, ← eqM, ← eqO]; exact scaling pos posM posO
      let frame : Frame := ⟨if team a then a else b, if team a then b else a, unit, pile % unit,
        if team a then O' else M', by split <;> assumption, mayGiveBack⟩
      let checkLoss := checkLoss frame (← read).size
      let lost : Lost := ⟨∅, by simp⟩
      if first : team a then
        let ⟨wins⟩ ← (checkWin frame checkLoss duel).run' lost
        return ⟨(canForce_duel first (by grind)).2 (same.2 wins)⟩
      else
        let ⟨loses⟩ ← (checkLoss duel).run' lost
        return ⟨(canForce_duel_second (by grind) (by grind)).2 (mt same.1 loses)⟩
    else refuseGame
  | _ => refuseGame

end CardNim.Certificate
