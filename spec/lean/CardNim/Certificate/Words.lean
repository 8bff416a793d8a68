import CardNim.Certificate.Claim
import CardNim.Certificate.Step

/-! # Claims and faults in words -/
namespace CardNim.Certificate

def nameOf (seat : Seat) : String :=
  ["Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi"].getD seat s!"seat {seat}"

def commas (items : List String) : String := if items.isEmpty then "-" else ",".intercalate items

/-- In the notation of positions, with runs as ranges. -/
def showHand (hand : Hand) : String :=
  commas <| (hand.splitBy (· + 1 == ·)).flatMap fun run =>
    if run.length > 2 then [s!"{run.headD 0}..{run.getLastD 0}"] else run.map toString

def Claim.inWords (claim : Claim) : String :=
  let position := " ".intercalate (toString claim.stones :: claim.hands.map showHand)
  let line := if claim.played.isEmpty then "" else s!" after {commas (claim.played.map toString)}"
  let verdict := match claim.verdict with
    | .winner seat => s!"{nameOf seat} can force a win"
    | .nobody => "nobody can force a win alone"
    | .teamWins members => s!"the team {commas (members.map nameOf)} can force a win"
    | .teamLoses members => s!"the team {commas (members.map nameOf)} cannot force a win"
  s!"in {position}{line}, {verdict}"

def showPosition (pile : Nat) (queue : List Player) : String :=
  ", ".intercalate <| (if pile = 1 then "1 stone" else s!"{pile} stones") :: queue.mapIdx fun place player =>
    s!"{nameOf player.seat}{if place = 0 then " to play" else ""} with {showHand player.hand}"

def misapplied (law : Reason) : String :=
  let name := match law with
    | .mirror _ => "the mirror"
    | .offsetMirror _ => "the offset mirror"
    | .overshootMirror _ => "the overshoot mirror"
    | _ => "exhaustion"
  s!"it cites {name}, which does not show a win here"

/-- What is wrong with a record that `justifies` has refused. -/
def fault (team : Team) (known : Std.HashSet Game) (pile : Nat) : List Player → Reason → String
  | _, .move number => s!"the move {number} is not shown to win"
  | mover :: others, .answers replies =>
    let pending := defences team pile mover others
    if team mover.seat then "it answers defences, but the winning side is to play"
    else if replies.length != pending.length then
      s!"the answers number {replies.length}, but it needs one for each of: {commas (pending.map (toString ·.1))}"
    else match (pending.zip replies).find? fun ((_, game), reply) => !isAnswered team known game reply with
      | some ((card, _), 0) => s!"the defence {card} has no answer"
      | some ((card, _), reply) => s!"after the defence {card}, the reply {reply} is not shown to win"
      | none => "the mover has no card that fits"
  | _, law => misapplied law

end CardNim.Certificate
