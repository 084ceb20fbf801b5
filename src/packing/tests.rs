use super::*;

#[test]
fn the_limit_is_exact_and_a_cut_payload_is_corrupt() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in (1..600).chain([20_000]) {
        let letters = &['a', 'b', '{', 'é', '€'][..random.usize(1..=5)];
        let text: String = (0..length).map(|_| letters[random.usize(..letters.len())]).collect();
        let payload = pack(&text);
        assert_eq!(payload.len() % 4, 0);
        assert_eq!(unpack(&payload, length), Ok(text));
        assert_eq!(unpack(&payload, length - 1), Err(Refusal::TooLong));
        assert_eq!(unpack(&payload[..payload.len() / 4], length), Err(Refusal::Corrupt));
    }
}
