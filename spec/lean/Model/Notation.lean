import CardNim.House

/-! # Reading and writing positions -/
namespace CardNim.Model

def maxCards : Nat := 1000

def parseNumber (text : String) : Except String Nat :=
  match text.all Char.isDigit, text.toNat? with
  | true, some n => pure n
  | _, _ => throw s!"{text.quote} is not a whole number"

/-- Numbers and ranges `a..b` joined by commas, or `-` for none. -/
def parseList (text : String) : Except String (List Nat) := do
  if text == "-" then return []
  (text.splitOn ",").foldlM (init := []) fun list item => do
    let (low, high) ← match ← (item.splitOn "..").mapM parseNumber with
      | [n] => pure (n, n)
      | [low, high] => pure (low, high)
      | _ => throw s!"{item.quote} is not a number or a range"
    if high < low then throw s!"the range {item} runs backwards"
    if list.length + (high - low) ≥ maxCards then throw s!"a list holds at most {maxCards} numbers"
    return list ++ List.range' low (high - low + 1)

/-- Hands are sorted, so that the table meets each in one form. -/
def parseStart : List String → Except String Game
  | stones :: hands@(_ :: _ :: _) => do
    let stones ← parseNumber stones
    let hands ← hands.mapM parseList
    if stones = 0 ∨ hands.any (0 ∈ ·) then throw "stones and cards start at 1"
    return start stones (hands.map List.mergeSort)
  | _ => throw "a position is STONES HAND HAND [HAND...]"

def parseRules (text : String) : Except String House.Rules :=
  (text.splitOn ",").foldlM (init := {}) fun rules => fun
    | "misere" => pure { rules with misere := true }
    | "pool" => pure { rules with pool := true }
    | "pass-on" => pure { rules with passOn := true }
    | "no-overdraw" => pure { rules with noOverdraw := true }
    | other => throw s!"{other.quote} is not a house rule"

/-- `STONES HAND HAND [HAND...] [under RULES]`. -/
def parsePosition (words : List String) : Except String (House.Rules × Game) :=
  match words.span (· != "under") with
  | (start, [_, rules]) => return (← parseRules rules, ← parseStart start)
  | _ => return ({}, ← parseStart words)

def showList (numbers : List Nat) : String :=
  if numbers.isEmpty then "-" else ",".intercalate (numbers.map toString)

def showQueue (queue : List Player) : String :=
  " ".intercalate (queue.map fun player => s!"{player.seat}:{showList player.hand}")

end CardNim.Model
