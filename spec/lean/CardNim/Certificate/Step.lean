import Std.Data.HashSet
import CardNim.Laws
import CardNim.Memo
import CardNim.Replay

/-! # When a record follows from those before it

Definitions only. `Sound.lean` proves that they accept nothing false.
-/
namespace CardNim.Certificate

/-- Why the team wins a recorded position. -/
inductive Reason where
  | move (number : Nat)
  | answers (replies : List Nat)
  | exhaustion
  | mirror (total : Nat)
  | offsetMirror (total : Nat)
  | overshootMirror (total : Nat)

/-- The cards that fit, and one that stands for all that do not. -/
def trimHand (pile : Nat) (hand : Hand) : Hand :=
  hand.filter (· ≤ pile) ++ if hand.any (pile < ·) then [pile + 1] else []

/-- The form in which a position is recorded. -/
def trim (pile : Nat) : List Player → Game
  | [⟨a, M⟩, ⟨b, O⟩] => .turn pile [⟨a, M.filter (· ≤ pile)⟩, ⟨b, O.filter (· ≤ pile)⟩]
  | queue => .turn pile (queue.map fun player => ⟨player.seat, trimHand pile player.hand⟩)

/-- The team has won, has no opponent left, or is about to take the last stone. -/
def plainlyWon (team : Team) : Game → Bool
  | .won winner => team winner
  | .turn _ [] => false
  | .turn pile (mover :: others) =>
    team mover.seat && (mover.hand.contains pile || others.all (team ·.seat))

variable (team : Team) (known : Std.HashSet Game)

def isWon (game : Game) : Bool :=
  plainlyWon team game || match game with
    | .won _ => false
    | .turn pile queue => known.contains (trim pile queue)

/-- The card that a move's number means. The number after the pile's stands for any overdraw. -/
def cardOf (pile number : Nat) (hand : Hand) : Option Nat :=
  hand.find? fun card => min card (pile + 1) == number

/-- A member is to play, and the move keeps the win. -/
def moveWins (number : Nat) : Game → Bool
  | .turn pile (mover :: second :: others) =>
    team mover.seat && (cardOf pile number mover.hand).any fun card =>
      isWon team known (play pile mover (second :: others) card).settle
  | _ => false

/-- The mover's cards that do not lose at once, each with the game that it leads to. -/
def defences (pile : Nat) (mover : Player) (others : List Player) : List (Nat × Game) :=
  (mover.hand.eraseDups.map fun card => (card, (play pile mover others card).settle)).filter
    fun (_, game) => !plainlyWon team game

/-- The reply 0 says that none is needed. -/
def isAnswered (game : Game) (reply : Nat) : Bool :=
  if reply = 0 then isWon team known game else moveWins team known reply game

def allAnswered (pending : List (Nat × Game)) (replies : List Nat) : Bool :=
  replies.length == pending.length &&
    (pending.zip replies).all fun ((_, game), reply) => isAnswered team known game reply

/-- No card can overdraw, and the player who lasts longest is a member. -/
def outlasts (pile : Nat) (queue : List Player) : Bool :=
  Positive (allCards queue) && (allCards queue).sum ≤ pile &&
    (List.range queue.length).any fun place => match queue.drop place with
      | [] => false
      | survivor :: after =>
        team survivor.seat && (queue.take place).all (·.hand.length ≤ survivor.hand.length) &&
          after.all (·.hand.length < survivor.hand.length)

/-- The mirror that is cited says that the mover loses. -/
def isMirrored (pile : Nat) (M O : Hand) : Reason → Bool
  | .mirror t => Mirror t (pile / t) pile M O
  | .offsetMirror t => WideOffsetMirror t (pile / t) (pile % t) (M.headD 0) pile M O
  | .overshootMirror t => OvershootMirror t (pile / t) (pile % t) (M.getLastD 0) pile M O
  | _ => false

/-- The position, with two or more players in, is won for the reason given. -/
def justifies (pile : Nat) : List Player → Reason → Bool
  | queue, .move number => moveWins team known number (.turn pile queue)
  | mover :: second :: others, .answers replies =>
    !team mover.seat && mover.hand.any (· ≤ pile) &&
      allAnswered team known (defences team pile mover (second :: others)) replies
  | queue, .exhaustion => outlasts team pile queue
  | [⟨a, M⟩, ⟨b, O⟩], law => !team a && team b && isMirrored pile M O law
  | _, _ => false

end CardNim.Certificate
