import CardNim.Memo
import Model.Notation

/-! # `cardnim-model`: the formal rules as a program -/
namespace CardNim.Model

def usage : String :=
"Usage: cardnim-model oracle | replay

Answers from the formal rules of Card Nim: one line of output for each line of input.
A position may end with house rules, as in: 10 1..5 1..5 under misere,pool

oracle   The line protocol.
           10 1..5 1..5                    win 4
           5 1,2,3 1,2,3                   loss

replay   POSITION team SEATS after CARDS plays the cards. Seats count from 0, and - is an empty list.
         The reply names the winner, or the first card that cannot be played (counting from 1), or
         gives the pile, the players still in from the mover on, whether the team can force a win,
         and every card after which the mover's side can.
           5 1..3 1..3 team 0 after 2,3    won 1
           5 1..3 1..3 team 0 after 2,4    illegal 2
           5 1..3 1..3 team 0 after 1      pile 4 queue 1:1,2,3 0:2,3 team loses moves 3

A line that cannot be read is answered with: error TEXT"

def teamWins (rules : House.Rules) (team : Team) (game : Game) : StateM (Memo rules team) Bool :=
  -- Parsing has refused a card of 0.
  if sound : House.Sound game then return (← decideMemo rules team game sound).decide else pure false

/-- Whether the mover's side can force a win after `card`. The rest can when the team cannot. -/
def isWinningMove (rules : House.Rules) (team : Team) (pile : Nat) (mover : Player) (others : List Player) (card : Nat) :
    StateM (Memo rules team) Bool :=
  return (← teamWins rules team (rules.play pile mover others card)) == team mover.seat

def oracle (words : List String) : Except String String := do
  let (rules, .turn pile (mover :: others)) ← parsePosition words | throw "nobody is playing"
  let search := (rules.legal pile mover.hand).reverse.findM? (isWinningMove rules (alone mover.seat) pile mover others)
  return match (search.run' {}).run with
    | some card => s!"win {card}"
    | none => "loss"

def describe (rules : House.Rules) (team : Team) : Game → StateM (Memo rules team) String
  | .won winner => pure s!"won {winner}"
  | .turn _ [] => pure "error nobody is playing"
  | game@(.turn pile queue@(mover :: others)) => do
    let verdict := if ← teamWins rules team game then "wins" else "loses"
    let moves ← (rules.legal pile mover.hand).eraseDups.filterM (isWinningMove rules team pile mover others)
    return s!"pile {pile} queue {showQueue queue} team {verdict} moves {showList moves}"

def replay (words : List String) : Except String String := do
  let (position, ["team", seats, "after", cards]) := words.span (· != "team")
    | throw "a request is POSITION team SEATS after CARDS"
  let (rules, game) ← parsePosition position
  let seats ← parseList seats
  let cards ← parseList cards
  if let some seat := seats.find? (· ∉ game.seats) then throw s!"nobody sits at {seat}"
  match rules.replay game cards with
  | some last => return ((describe rules seats.contains last).run' {}).run
  | none =>
    let played := (List.range (cards.length + 1)).findIdx fun n => (rules.replay game (cards.take n)).isNone
    return s!"illegal {played}"

def serve (answer : List String → Except String String) : IO UInt32 := do
  let input ← IO.getStdin
  let output ← IO.getStdout
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let words := ((line.split Char.isWhitespace).toList.map (·.copy)).filter (!·.isEmpty)
    output.putStrLn <| match answer words with
      | .ok reply => reply
      | .error cause => s!"error {cause}"
    output.flush
  return 0

end CardNim.Model

open CardNim.Model in
def main : List String → IO UInt32
  | ["oracle"] => serve oracle
  | ["replay"] => serve replay
  | ["--help"] | ["-h"] => IO.println usage *> pure 0
  | _ => IO.eprintln usage *> pure 2
