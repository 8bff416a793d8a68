//! Exact fractions as users write them: `3/8`, `0.375` or `2`.

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::game::InputError;
use crate::text::quoted;

/// Room for the longest fraction that a listed game can reach. Reducing a far longer one takes minutes.
const MAX_CHARACTERS: usize = 50_000;

/// An error says that the text is not `what`, and goes on with `such_as`.
pub(super) fn unsigned(text: &str, what: &str, such_as: &str) -> Result<RBig, InputError> {
    read(text.trim(), text.trim(), what, such_as)
}

pub(super) fn signed(text: &str, what: &str) -> Result<RBig, InputError> {
    let (text, such_as) = (text.trim(), "such as 4, -3/2 or 0.5");
    match text.strip_prefix('-') {
        Some(size) => Ok(-read(text, size, what, such_as)?),
        None => read(text, text, what, such_as),
    }
}

/// `size` is `text` without its sign.
fn read(text: &str, size: &str, what: &str, such_as: &str) -> Result<RBig, InputError> {
    let fault = |cause: &str| Err(InputError::new(format!("{} {cause}", quoted(text))));
    if text.is_empty() {
        return Err(InputError::new(format!("{what} is missing")));
    }
    if text.len() > MAX_CHARACTERS {
        return fault(&format!("is over the limit of 50,000 characters for {what}"));
    }
    let number = |digits: &str| {
        digits.parse::<UBig>().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let parts = match (size.split_once('/'), size.split_once('.')) {
        (Some((above, below)), _) => number(above.trim_end()).zip(number(below.trim_start())),
        (None, Some((whole, places))) => {
            number(&format!("{whole}{places}")).zip(Some(UBig::from(10_u8).pow(places.len())))
        }
        (None, None) => number(size).zip(Some(UBig::ONE)),
    };
    match parts {
        None => fault(&format!("is not {what} {such_as}")),
        Some((_, below)) if below.is_zero() => fault("divides by 0"),
        Some((above, below)) => Ok(RBig::from_parts(above.into(), below)),
    }
}
