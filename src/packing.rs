//! The lz-string packing of f-puzzles links.

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Corrupt,
    TooLong,
}

pub fn pack(text: &str) -> String {
    // The crate `lz_str` pads with one `=` too many.
    let mut payload = lz_str::compress_to_base64(text).trim_end_matches('=').to_owned();
    payload.push_str(&"==="[..payload.len().wrapping_neg() % 4]);
    payload
}

/// Unpacks `payload`, unless the text is longer than `limit` UTF-16 units.
pub fn unpack(payload: &str, limit: usize) -> Result<String, Refusal> {
    let digit = |letter| DIGITS.find(letter).map(|digit| digit as u8).ok_or(Refusal::Corrupt);
    let payload = payload.trim_end_matches('=');
    check_length(&payload.chars().map(digit).collect::<Result<Vec<u8>, Refusal>>()?, limit)?;
    // The crate reads one digit past the end.
    let units = lz_str::decompress_from_base64(&format!("{payload}A")).ok_or(Refusal::Corrupt)?;
    Ok(String::from_utf16_lossy(&units))
}

/// Checks the length of the text without building it, by following the codes and keeping only each
/// phrase's length. That length can be quadratic in the payload's, and `lz_str` has no limit.
fn check_length(digits: &[u8], limit: usize) -> Result<(), Refusal> {
    let mut bits =
        digits.iter().flat_map(|digit| (0..6).rev().map(move |bit| usize::from(digit >> bit & 1)));
    let mut read = |width: u32| {
        (0..width).try_fold(0, |code, bit| Some(code | bits.next()? << bit)).ok_or(Refusal::Corrupt)
    };
    // Codes 0 and 1 precede a new letter of 8 or 16 bits, and code 2 ends the text.
    let mut phrases = vec![0_usize; 3];
    let (mut previous, mut total) = (0, 0);
    loop {
        let length = match read(phrases.len().ilog2() + 1)? {
            2 => return Ok(()),
            code @ (0 | 1) => {
                read(8 << code)?;
                phrases.push(1);
                1
            }
            code if code == phrases.len() => previous + 1,
            code => *phrases.get(code).ok_or(Refusal::Corrupt)?,
        };
        if previous > 0 {
            phrases.push(previous + 1);
        }
        (previous, total) = (length, total + length);
        if total > limit {
            return Err(Refusal::TooLong);
        }
    }
}

#[cfg(test)]
mod tests;
