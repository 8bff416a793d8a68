//! When a finite run of values shows that they repeat for ever. `spec/variants.md` has the argument.

/// What a game's rules say about the values beyond those seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recurrence {
    /// From this pile on, each value is one fixed function of that many values before it.
    Window(u32),
    /// From this pile on, all values are equal.
    ConstantFrom(u32),
    Unknown,
}

/// Each pile from `preperiod` on has the value of the pile `length` above it. Both are the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) preperiod: u32,
    pub(crate) length: u32,
}

/// The period that `values`, of the piles from `first` on, leave in no doubt.
pub(super) fn find<T: PartialEq>(values: &[T], first: u64, recurrence: Recurrence) -> Option<Period> {
    let length = match recurrence {
        Recurrence::Window(width) if values.len() > width as usize => {
            distance_to_repeat(values, width as usize)?
        }
        Recurrence::ConstantFrom(pile) if u64::from(pile) < first + values.len() as u64 => 1,
        _ => return None,
    };
    let last_exception = values.iter().zip(&values[length..]).rposition(|(value, later)| value != later);
    // With no exception in sight, the repeats may have begun before the first pile.
    let preperiod =
        last_exception.map(|index| first as u32 + index as u32 + 1).or((first == 0).then_some(0))?;
    Some(Period { preperiod, length: length as u32 })
}

/// `pile` if it is among the `seen` least. Otherwise, the last of those that is whole periods below it.
pub(super) fn fold(pile: u64, seen: usize, period: Option<Period>) -> usize {
    match (pile.checked_sub(seen as u64), period) {
        (Some(beyond), Some(Period { length, .. })) => {
            seen - length as usize + (beyond % u64::from(length)) as usize
        }
        _ => pile as usize,
    }
}

/// What `find` needs for a while, besides the values, when there are `count` of them and the window is `width`.
pub(super) fn search_bytes(count: u64, width: u32) -> usize {
    if count > width.into() { (width as usize).saturating_mul(size_of::<u32>()) } else { 0 }
}

/// How far back the last `width` values last occurred. This is Knuth, Morris and Pratt's search, run from the
/// end, since comparing each window afresh is quadratic on the long runs of equal values that these games have.
fn distance_to_repeat<T: PartialEq>(values: &[T], width: usize) -> Option<usize> {
    let from_end = |index: usize| &values[values.len() - 1 - index];
    let (mut borders, mut matched) = (vec![0_u32; width.max(1)], 0);
    for index in 1..values.len() {
        while matched > 0 && from_end(index) != from_end(matched) {
            matched = borders[matched - 1] as usize;
        }
        matched += usize::from(from_end(index) == from_end(matched));
        if matched == width {
            return Some(index + 1 - width);
        }
        if index < width {
            borders[index] = matched as u32;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_agrees_with_comparing_every_window() {
        for length in 1..=11 {
            for bits in 0..1_u32 << length {
                let values: Vec<u32> = (0..length).map(|place| bits >> place & 1).collect();
                for width in 1..=length + 1 {
                    let mut windows = values.windows(width).rev();
                    let last = windows.next();
                    let slow = windows.position(|window| Some(window) == last).map(|skipped| skipped + 1);
                    assert_eq!(distance_to_repeat(&values, width), slow, "{values:?}, width {width}");
                }
            }
        }
    }
}
