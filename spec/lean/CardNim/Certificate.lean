import CardNim.Certificate.Teams.Check

/-! # The certificate checker

Each function returns a proof of what it has checked, so `check_sound` holds whatever the bytes are.
-/
namespace CardNim.Certificate

/-- Admits records to `known`, up to the 0 that ends a strategy. Each takes at least a byte, so the
size of the file is fuel enough. `records` counts them through the file. -/
def checkRecords (deal : Deal) (team : Team) (known : Std.HashSet Game) (all : AllWon team known)
    (records : Nat) : (fuel : Nat) → Reader ({ known // AllWon team known } × Nat)
  | 0 => do reject (← get) "the file is cut off"
  | fuel + 1 => do
    let offset ← get
    let pile ← readNumber "a pile" 0 maxValue
    if pile = 0 then return (⟨known, all⟩, records)
    let queue ← readQueue deal pile
    let reason ← readReason
    let refuse cause := reject offset s!"record {records + 1} ({showPosition pile queue}): {cause}"
    if justified : justifies team known pile queue reason then
      if known.contains (.turn pile queue) then refuse "the position is recorded twice"
      else checkRecords deal team _ (all.insert (justifies_sound all justified)) (records + 1) fuel
    else refuse (fault team known pile queue reason)

/-- Checks a strategy of version 1 for each team. -/
def checkStrategies (deal : Deal) (game : Game) (records : Nat) :
    (teams : List Team) → Reader (PLift (∀ team ∈ teams, CanForce team game))
  | [] => pure ⟨nofun⟩
  | team :: later => do
    let (⟨known, all⟩, records) ← checkRecords deal team ∅ .empty records (← read).size
    if won : isWon team known game then
      let ⟨others⟩ ← checkStrategies deal game records later
      return ⟨List.forall_mem_cons.2 ⟨isWon_sound all won, others⟩⟩
    else
      let members := commas (((List.range deal.size).filter team).map nameOf)
      reject ((← get) - 1) s!"the claim needs a win for {members}, which no record shows"

/-- The same in a later version, given its way to check one. -/
def checkTeams (checkOne : (team : Team) → (game : Game) → Reader (PLift (CanForce team game))) (game : Game) :
    (teams : List Team) → Reader (PLift (∀ team ∈ teams, CanForce team game))
  | [] => pure ⟨nofun⟩
  | team :: later =>
    return ⟨List.forall_mem_cons.2 ⟨(← checkOne team game).down, (← checkTeams checkOne game later).down⟩⟩

def checkFile : Reader { claim : Claim // claim.Holds } := do
  let version ← readFirstLine
  let claim ← readClaim {}
  -- Reading the claim has already refused whatever these two tests would.
  if setup : 0 < claim.stones ∧ 2 ≤ claim.hands.length ∧ ∀ hand ∈ claim.hands, Positive hand then
    match replayed : (start claim.stones claim.hands).replay claim.played with
    | some game =>
      let teams := claim.verdict.teams game
      let ⟨wins⟩ ← if version = 1 then checkStrategies claim.deal game 0 teams
        else checkTeams (if version = 3 then checkTeam else checkDuel (version = 4)) game teams
      readEnd
      return ⟨claim, setup, game, replayed, Verdict.holds_of_teams wins⟩
    | none => reject (← get) "the cards cannot be played"
  else reject (← get) "rule 1 does not allow this game"

/-- The claim that `file` establishes. -/
def check (file : ByteArray) : Except Rejection Claim :=
  match checkFile file 0 with
  | .ok claim _ => .ok claim.val
  | .error rejection _ => .error rejection

/-- **Whatever the checker accepts is true.** -/
theorem check_sound {file : ByteArray} {claim : Claim} (accepted : check file = .ok claim) :
    claim.Holds := by
  unfold check at accepted
  split at accepted
  next checked _ _ => cases accepted; exact checked.property
  next => cases accepted

end CardNim.Certificate
