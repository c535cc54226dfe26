//! Small pieces of English for messages.

use std::fmt::Display;

/// "1 node", "2 nodes".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "a, b and c"; a long list ends in "and 7 more".
pub fn all_of<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(&mut items.into_iter().map(|item| item.to_string()), "and")
}

/// "a, b or c".
pub fn one_of<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(&mut items.into_iter().map(|item| item.to_string()), "or")
}

fn joined(items: &mut dyn Iterator<Item = String>, conjunction: &str) -> String {
    const SHOWN: usize = 6;
    let mut shown: Vec<String> = items.take(SHOWN).collect();
    match items.count() {
        0 => {}
        more => shown[SHOWN - 1] = format!("{} more", more + 1),
    }
    match shown.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_are_cut() {
        assert_eq!(one_of(["a", "b", "c"]), "a, b or c");
        assert_eq!(all_of(1..=9), "1, 2, 3, 4, 5 and 4 more");
    }
}
