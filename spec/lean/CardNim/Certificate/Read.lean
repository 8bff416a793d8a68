import CardNim.Certificate.Claim
import CardNim.Certificate.Step

/-! # Bytes to claims, positions and reasons

This follows `docs/certificate-format.md`. No proof depends on it: whatever it reads is then checked.
-/
namespace CardNim.Certificate

structure Rejection where
  /-- Counted from 0. -/
  offset : Nat
  cause : String
  /-- The file may be sound, but is in a format that only a later release can read. -/
  isFromLaterRelease : Bool := false

/-- The file, and the offset of the next byte. -/
abbrev Reader := ReaderT ByteArray (EStateM Rejection Nat)

def maxValue : Nat := 1000000000
def maxCards : Nat := 1000
def maxPlayers : Nat := 8

def reject {α : Type} (offset : Nat) (cause : String) : Reader α := throw { offset, cause }

def readByte : Reader Nat := do
  let offset ← get
  let some byte := (← read)[offset]? | reject offset "the file is cut off"
  set (offset + 1)
  return byte.toNat

/-- Gives the version of the format. -/
def readFirstLine : Reader Nat := do
  let file ← read
  let signature := "cardnim certificate ".toUTF8
  let digit (place : Nat) := Char.ofUInt8 (file[signature.size + place]?.getD 0)
  let version := if digit 0 == '2' then 2 else if digit 0 == '3' then 3 else if digit 0 == '4' then 4 else 1
  for expected in s!"cardnim certificate {version}\n".toUTF8 do
    let offset ← get
    if (← readByte) != expected.toNat then
      if offset ≥ signature.size && (digit 0).isDigit && digit 0 != '0' && ((digit 1).isDigit || digit 1 == '\n') then
        throw { offset, isFromLaterRelease := true
                cause := "this release reads versions 1 to 4 of the format, not a later one" }
      reject offset "a certificate starts with the line `cardnim certificate N`, where N is from 1 to 4"
  return version

def readEnd : Reader Unit := do
  if (← get) != (← read).size then reject (← get) "the file goes on after the last strategy"

/-- Seven bits a byte, lowest first, in as few bytes as will do. The top bit says that more follow. -/
def readLongNumber (what : String) (least most : Nat) : Reader Nat := do
  let offset ← get
  let mut (value, weight) := (0, 1)
  for place in [0:5] do
    let byte ← readByte
    value := value + byte % 128 * weight
    weight := 128 * weight
    if byte == 0 && place > 0 then break
    if byte < 128 then
      if least ≤ value && value ≤ most then return value
      reject offset s!"{what} is {value}, not from {least} to {most}"
  reject offset s!"{what} is written with too many bytes"

/-- Most numbers take one byte. -/
@[inline] def readNumber (what : String) (least most : Nat) : Reader Nat := fun file offset =>
  let byte := if inside : offset < file.size then file[offset].toNat else 128
  if byte < 128 ∧ least ≤ byte ∧ byte ≤ most then .ok byte (offset + 1) else readLongNumber what least most file offset

def readMany {α : Type} (count : Nat) (item : Reader α) : Reader (List α) :=
  (List.range count).mapM fun _ => item

def readHand : Reader Hand := do
  let mut descending := []
  for _ in [0:← readNumber "the size of a hand" 0 maxCards] do
    descending := (← readNumber "a card" (descending.headD 1) maxValue) :: descending
  return descending.reverse

def readPlayed (rules : House.Rules) (game : Game) : Reader (List Nat) := do
  let count ← readNumber "the number of cards played" 0 (if rules.passOn then maxValue else game.seats.length * maxCards)
  let mut (game, played) := (game, #[])
  for _ in [0:count] do
    let offset ← get
    let card ← readNumber "a card" 1 maxValue
    let some next := rules.move game card | reject offset s!"{card} cannot be played"
    (game, played) := (next, played.push card)
  return played.toList

def readTeam (players : Nat) : Reader (List Seat) :=
  return (List.range players).filter (← readNumber "the team" 0 (2 ^ players - 1)).testBit

def readClaim (rules : House.Rules) : Reader Claim := do
  let stones ← readNumber "the pile" 1 maxValue
  let players ← readNumber "the number of players" 2 maxPlayers
  let hands ← readMany players readHand
  let played ← readPlayed rules (start stones hands)
  let verdict ← match ← readNumber "the kind of verdict" 0 3 with
    | 0 => .winner <$> readNumber "the winner's seat" 0 (players - 1)
    | 1 => pure Verdict.nobody
    | 2 => .teamWins <$> readTeam players
    | _ => .teamLoses <$> readTeam players
  return { stones, hands, played, verdict }

/-- For each seat, each value that it was dealt with its number of copies, ascending. -/
abbrev Deal := Array (List (Nat × Nat))

def Claim.deal (claim : Claim) : Deal :=
  claim.hands.toArray.map fun hand => (hand.splitBy (· == ·)).map fun equal => (equal.headD 0, equal.length)

/-- Bits that have been read from the file and not yet used, lowest first. -/
structure Unused where
  word : Nat := 0
  length : Nat := 0

/-- A field that is just wide enough for `most`, which is at least 1. -/
def readField (most : Nat) : StateT Unused Reader Nat := fun ⟨word, length⟩ => do
  let width := most.log2 + 1
  let mut (word, length) := (word, length)
  for _ in [length:width:8] do
    (word, length) := (word + (← readByte) <<< length, length + 8)
  let value := word % 1 <<< width
  if value > most then reject ((← get) - 1) "a position has a seat or a card that was never dealt"
  return (value, ⟨word >>> width, length - width⟩)

def readPlayers (deal : Deal) (pile : Nat) : StateT Unused Reader (List Player) := do
  let mover ← readField (deal.size - 1)
  let mut seats := #[mover]
  for later in [1:deal.size] do
    if (← readField 1) == 1 then seats := seats.push ((mover + later) % deal.size)
  seats.toList.mapM fun seat => do
    let (fitting, oversized) := deal[seat]!.span (·.1 ≤ pile)
    let overdraw := if seats.size > 2 && !oversized.isEmpty then [(pile + 1, 1)] else []
    let hand ← (fitting ++ overdraw).flatMapM fun (value, dealt) => return .replicate (← readField dealt) value
    return ⟨seat, hand⟩

/-- What follows the pile in a record: the players who are in, from the mover on. -/
def readQueue (deal : Deal) (pile : Nat) : Reader (List Player) := do
  let offset ← get
  let (queue, unused) ← readPlayers deal pile {}
  if unused.word != 0 then reject ((← get) - 1) "the bits after a position are not zero"
  if let mover :: _ :: _ := queue then
    if mover.hand.any (· ≤ pile) then return queue
  reject offset "a position needs two players, and a mover with a card that fits"

/-- Versions 1 and 2 give the laws the numbers 2 to 5. -/
def readLaw : Nat → Reader Reason
  | 2 => pure .exhaustion
  | kind => (if kind = 3 then .mirror else if kind = 4 then .offsetMirror else .overshootMirror) <$>
    readNumber "a total" 1 (2 * maxValue)

def readReason : Reader Reason := do
  match ← readNumber "the kind of reason" 0 5 with
  | 0 => .move <$> readNumber "a move" 1 (maxValue + 1)
  | 1 =>
    let count ← readNumber "the number of replies" 0 maxCards
    .answers <$> readMany count (readNumber "a reply" 0 (maxValue + 1))
  | kind => readLaw kind

/-- Why the mover loses, in versions 2 and 4. -/
inductive Argument where
  | search
  | answers
  | law (law : Reason)
  | line
  | earlier
  | giveBack

def readArgument (mayGiveBack : Bool) : Reader Argument := do
  match ← readNumber "the kind of argument" 0 (if mayGiveBack then 8 else 7) with
  | 0 => pure .search
  | 1 => pure .answers
  | 6 => pure .line
  | 7 => pure .earlier
  | 8 => pure .giveBack
  | kind => .law <$> readLaw kind

@[inline] def readMove : Reader Nat := readNumber "a move" 0 (2 * maxValue)

end CardNim.Certificate
