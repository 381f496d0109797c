use crate::oracle::{any_u64, seeded};
use common::games::nimber::{inverse, product};
use itertools::iproduct;

#[test]
fn small_products_follow_the_definition() {
    let mut table = [[0; 40]; 40];
    for (a, b) in iproduct!(0..40, 0..40) {
        let options: Vec<u64> =
            iproduct!(0..a, 0..b).map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]).collect();
        table[a][b] = (0..).find(|value| !options.contains(value)).unwrap();
        assert_eq!(product(a as u64, b as u64), table[a][b], "{a} {b}");
    }
}

/// These laws and Conway's two rules leave only one product.
#[test]
fn all_of_u64_is_conways_field() {
    seeded(100_000, |rng| {
        let [a, b, c] = [(); 3].map(|()| any_u64(rng));
        assert_eq!(product(a, b), product(b, a));
        assert_eq!(product(a, b ^ c), product(a, b) ^ product(a, c));
        assert_eq!(product(a, product(b, c)), product(product(a, b), c));
        assert_eq!(inverse(a).map(|other| product(a, other)), (a > 0).then_some(1));
        let fermat = 1 << (1 << rng.u8(..6));
        assert_eq!(product(fermat, a % fermat), fermat * (a % fermat));
        assert_eq!(product(fermat, fermat), fermat / 2 * 3);
    });
    assert!((0..1 << 16).all(|a| product(a, 1) == a));
}
