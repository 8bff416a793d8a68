/// A threshold that affects only speed. Unit tests and fuzzers get another, so that positions small enough to
/// check also take the wide paths, run out of budget, start threads and use the tables.
pub(super) const fn threshold(tuned: u64, under_test: u64) -> u64 {
    if cfg!(any(test, fuzzing)) { under_test } else { tuned }
}
