//! Finds the name that a misspelled one probably means.

use super::order::Order;

/// Longer text is not a name, and comparing it would take quadratic time.
const LONGEST_NAME: usize = 320;

/// The candidates that `typed` may be a misspelling of: those at the least edit distance, the likeliest first.
pub fn near<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    near_among(typed, &mut candidates.into_iter())
}

fn near_among<'a>(typed: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Vec<&'a str> {
    if typed.len() > LONGEST_NAME {
        return Vec::new();
    }
    let normalized = normalize(typed);
    let allowed = (normalized.chars().count() / 3).clamp(1, 3);
    let mut close: Vec<(usize, &str)> = candidates
        .filter(|candidate| *candidate != typed && candidate.len() <= LONGEST_NAME)
        .map(|candidate| (normalize(candidate), candidate))
        .filter(|(other, _)| !negates(&normalized, other))
        .map(|(other, candidate)| (strsim::osa_distance(&normalized, &other), candidate))
        // One letter is one edit away from every other letter.
        .filter(|&(distance, _)| distance <= allowed && distance < normalized.len())
        .collect();
    // Of two that are equally near, the one that begins like it is the likelier.
    let shared = |name: &str| name.bytes().zip(typed.bytes()).take_while(|(one, other)| one == other).count();
    close.order_by_key(|&(distance, name)| (distance, std::cmp::Reverse(shared(name)), name));
    close.dedup();
    let least = close.first().map(|&(distance, _)| distance);
    close.into_iter().filter(|&(distance, _)| Some(distance) == least).map(|(_, name)| name).collect()
}

pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    near(typed, candidates).first().copied()
}

/// Whether `typed` is surely a typo of `meant`, and not a different word.
pub fn is_typo(typed: &str, meant: &str) -> bool {
    let (typed, meant) = (normalize(typed), normalize(meant));
    strsim::osa_distance(&typed, &meant) <= 1 || typed.get(..2) == meant.get(..2)
}

/// `unprivileged` is spelled almost like `privileged`, but means the opposite.
fn negates(typed: &str, other: &str) -> bool {
    typed.strip_suffix(other).is_some_and(|prefix| ["dis", "no", "non", "not", "un"].contains(&prefix))
}

fn normalize(name: &str) -> String {
    name.to_lowercase().replace(['-', '_'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_typos_and_nothing_else() {
        assert_eq!(near("sdd", ["ssd", "hdd", "nvme"]), ["ssd", "hdd"]);
        assert_eq!(nearest("Node_Pool", ["node-pool", "nodes"]), Some("node-pool"));
        assert_eq!(nearest("gpu", ["general"]), None);
        assert_eq!(nearest("a", ["b"]), None);
        assert_eq!(nearest("nonPrivileged", ["privileged"]), None);
    }
}
