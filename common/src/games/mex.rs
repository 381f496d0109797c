//! The minimum excluded value, of which every Grundy value is made.

/// The least number that is not among `values`. Linear time, however large they are.
///
/// ```
/// use common::games::mex;
/// assert_eq!(mex([0, 1, 3, u64::MAX]), 2);
/// assert_eq!(mex([]), 0);
/// ```
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: Vec<u64> = values.into_iter().collect();
    let mut seen = vec![false; values.len()];
    for &value in values.iter().filter(|&&value| value < values.len() as u64) {
        seen[value as usize] = true;
    }
    seen.iter().take_while(|&&seen| seen).count() as u64
}
