import CardNim.Certificate.House

/-! # The checker's result as JSON, which is all that its WebAssembly build gives -/
namespace CardNim.Certificate

def Verdict.json : Verdict → String
  | .winner seat => s!"\{\"winner\": {seat}}"
  | .nobody => "\"nobody\""
  | .teamWins members => s!"\{\"team_wins\": {members}}"
  | .teamLoses members => s!"\{\"team_loses\": {members}}"

/-- The stones left, who is in from the mover on, and the mover's cards, which are none once the game is over. -/
def Claim.standing (rules : House.Rules) (claim : Claim) : Nat × List Seat × Hand :=
  let after := rules.replay (start claim.stones claim.hands)
  match after claim.played, after claim.played.dropLast, claim.played.getLast? with
  | some (.turn pile queue), _, _ => (pile, queue.map (·.seat), (queue.map (·.hand)).headD [])
  -- A game that is won has forgotten the rest, so that comes from the turn before.
  | game, some (.turn pile queue), some card =>
    if card = pile then (0, (if rules.misere then queue.reverse else queue).map (·.seat), [])
    else (if card < pile then pile - card else pile, (game.map Game.seats).getD [], [])
  | game, _, _ => (claim.stones, (game.map Game.seats).getD [], [])

def json (rules : House.Rules) : Except Rejection Claim → String
  | .ok claim =>
    let (pile, stillIn, hand) := claim.standing rules
    s!"\{\"accepted\": \{\"stones\": {claim.stones}, \"hands\": {claim.hands}, \"played\": {claim.played}, \
      \"verdict\": {claim.verdict.json}, \"pile\": {pile}, \"still_in\": {stillIn}, \"hand\": {hand}}}"
  -- No cause has a quotation mark or a backslash.
  | .error { offset, cause, .. } => s!"\{\"rejected\": \{\"offset\": {offset}, \"cause\": \"{cause}\"}}"

@[export cardnim_report]
def report (file : ByteArray) : String :=
  match rulesOf file with
  | some rules => json rules (checkHouse rules file)
  | none => json {} (check file)

end CardNim.Certificate
