//! A wrong solution that the cases must reject: it uses 1.618 for the golden ratio.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let piles: Vec<u64> = text.split_whitespace().flat_map(str::parse).collect();
    for pair in piles.chunks(2) {
        let lower = pair[0].abs_diff(pair[1]) as f64 * 1.618;
        println!("{}", u8::from(lower as u64 != pair[0].min(pair[1])));
    }
}
