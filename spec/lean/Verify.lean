import CardNim.Certificate.Report

/-! # `cardnim-verify`: the proved certificate checker as a program -/
open CardNim.Certificate

def usage : String :=
"Usage: cardnim-verify [--json] FILE...

Checks certificates written by `cardnim prove`, and prints one line for each: the claim that it
establishes, or the place at which it is rejected. With --json, each line is the report that the
checker inside `cardnim` gives.

Exit status: 0 all are verified, 1 one is rejected, 2 one cannot be read."

def verifyFile (asJson : Bool) (path : String) : IO UInt32 := do
  let say (result : Except Rejection Claim) (words : String) := IO.println (if asJson then json {} result else words)
  match (← (IO.FS.readBinFile path).toBaseIO).map check with
  | .ok result@(.ok claim) => say result s!"{path} is verified: {claim.inWords}" *> pure 0
  | .ok result@(.error { offset, cause, isFromLaterRelease }) =>
    say result s!"{path} is rejected at byte {offset}: {cause}"
    return if isFromLaterRelease then 2 else 1
  | .error cause => IO.eprintln s!"error: cannot read {path}: {cause}" *> pure 2

def verifyAll (asJson : Bool) (paths : List String) : IO UInt32 :=
  paths.foldlM (fun worst path => max worst <$> verifyFile asJson path) 0

def main : List String → IO UInt32
  | [] | ["--json"] => IO.eprintln usage *> pure 2
  | ["--help"] | ["-h"] => IO.println usage *> pure 0
  | "--json" :: paths => verifyAll true paths
  | paths => verifyAll false paths
