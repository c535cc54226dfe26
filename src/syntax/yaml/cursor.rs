//! Where an offset lies among the keys of a document that may be half typed, or a template.
//!
//! It goes by indentation and brackets alone, so it never fails. The text in a `|` block is read as nested YAML.

use crate::syntax::Span;
use crate::syntax::order::Order;

/// The step of a path that stands for an item of a list.
pub const ITEM: &str = "-";

#[derive(Clone, Debug, Default)]
pub struct Cursor<'t> {
    /// The keys and items that hold it, outermost first. A key that it is on is not among them.
    pub path: Vec<&'t str>,
    /// The scalar that it is on, without its quotes. It is empty between scalars.
    pub word: Span,
    pub is_quoted: bool,
    /// A colon follows the word.
    pub is_key: bool,
    /// It is on the line of the last key of `path`, where no further key or item can begin.
    pub follows_key: bool,
    /// It is inside `[]` or `{}`.
    pub is_in_flow: bool,
    /// The mapping that it is directly in has scalar entries.
    pub has_siblings: bool,
    /// The scalar entries of the mappings that hold it, innermost first.
    entries: Vec<(&'t str, &'t str)>,
}

impl<'t> Cursor<'t> {
    /// `None` in a comment, and in the indentation of a line that has text.
    pub fn at(text: &'t str, offset: usize) -> Option<Self> {
        let mut scanner = OutlineScanner { text, offset, ..OutlineScanner::default() };
        let mut start = 0;
        for line in text.split('\n') {
            if !line.starts_with("---") {
                scanner.line(start, start + line.trim_end_matches('\r').len());
            } else if start <= offset {
                scanner.truncate(0);
            } else {
                break;
            }
            start += line.len() + 1;
        }
        let (mut cursor, parents) = scanner.found?;
        let mut entries: Vec<_> = scanner.entries.iter().filter(|it| parents.binary_search(&it.0).is_ok()).collect();
        entries.order_by_key(|(parent, ..)| std::cmp::Reverse(*parent));
        cursor.has_siblings = entries.first().is_some_and(|(parent, ..)| Some(parent) == parents.last());
        cursor.entries = entries.into_iter().map(|&(_, key, value)| (key, value)).collect();
        Some(cursor)
    }

    /// The value of the key in the nearest mapping that holds the cursor and has the key.
    pub fn nearby(&self, key: &str) -> Option<&'t str> {
        self.entries.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum LevelKind<'t> {
    Key(&'t str),
    Item,
    Bracket(u8),
}

struct OpenLevel<'t> {
    kind: LevelKind<'t>,
    /// Its offset, which also identifies it.
    start: usize,
    column: usize,
}

#[derive(Default)]
struct OutlineScanner<'t> {
    text: &'t str,
    offset: usize,
    levels: Vec<OpenLevel<'t>>,
    /// The indexes of the brackets among `levels`.
    brackets: Vec<usize>,
    /// Each with the start of the level that holds its mapping.
    entries: Vec<(usize, &'t str, &'t str)>,
    /// With the starts of its levels.
    found: Option<(Cursor<'t>, Vec<usize>)>,
}

impl<'t> OutlineScanner<'t> {
    fn line(&mut self, start: usize, end: usize) {
        let has_cursor = (start..=end).contains(&self.offset);
        let content = self.text[start..end].trim_start_matches([' ', '\t']);
        if content.starts_with('#') || content.starts_with("{{") || (content.is_empty() && !has_cursor) {
            return;
        }
        let first = if content.is_empty() { self.offset } else { end - content.len() };
        self.close_levels(first - start, content);
        let mut at = first;
        loop {
            let next = end - self.text[at..end].trim_start_matches([' ', '\t']).len();
            let is_scalar = next < end && self.indicator(next, end).is_none();
            if has_cursor && (at..=next).contains(&self.offset) && !(is_scalar && self.offset == next) {
                self.note_cursor(start, Cursor { word: Span::new(self.offset, self.offset), ..Cursor::default() });
            }
            at = match self.indicator(next, end) {
                _ if next == end => return,
                Some(b'#') => return,
                Some(indicator) => self.apply(indicator, next, next - start),
                None => self.scalar(start, next, end),
            };
        }
    }

    /// Ends the levels that a line with this indentation lies outside of.
    fn close_levels(&mut self, column: usize, content: &str) {
        if let Some(&outermost) = self.brackets.first() {
            let is_unclosed = self.levels[..outermost].last().is_some_and(|owner| column <= owner.column);
            if !is_unclosed || content.starts_with([']', '}']) {
                return;
            }
            self.truncate(outermost);
        }
        // A list may have the same indentation as its key.
        let is_item = content == "-" || content.starts_with("- ");
        let is_outside = |level: &mut OpenLevel<'_>| {
            level.column > column || (level.column == column && !(is_item && matches!(level.kind, LevelKind::Key(_))))
        };
        while self.levels.pop_if(is_outside).is_some() {}
    }

    fn truncate(&mut self, length: usize) {
        self.levels.truncate(length);
        while self.brackets.pop_if(|index| *index >= length).is_some() {}
    }

    fn indicator(&self, at: usize, end: usize) -> Option<u8> {
        match (&self.text.as_bytes()[at..end], self.brackets.is_empty()) {
            ([b'{', b'{', ..], _) => None,
            (&[first @ (b'[' | b'{' | b'#'), ..], _) | (&[first @ (b']' | b'}' | b','), ..], false) => Some(first),
            ([b'-'] | [b'-', b' ', ..], true) => Some(b'-'),
            _ => None,
        }
    }

    /// Returns the offset after the indicator.
    fn apply(&mut self, indicator: u8, start: usize, column: usize) -> usize {
        let innermost = self.brackets.last().copied().unwrap_or_default();
        match indicator {
            b'[' | b'{' => {
                self.brackets.push(self.levels.len());
                self.levels.push(OpenLevel { kind: LevelKind::Bracket(indicator), start, column });
            }
            b']' | b'}' => self.truncate(innermost),
            b',' => self.truncate(innermost + 1),
            _ => self.levels.push(OpenLevel { kind: LevelKind::Item, start, column }),
        }
        start + 1
    }

    /// Returns the offset after the scalar, or after its colon if it is a key.
    fn scalar(&mut self, line: usize, start: usize, end: usize) -> usize {
        let rest = &self.text[start..end];
        let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\''));
        let (word, after) = match quote {
            Some(quote) => {
                let length = rest[1..].find(quote).unwrap_or(rest.len() - 1);
                (start + 1..start + 1 + length, end.min(start + length + 2))
            }
            None => {
                let after = start + self.plain_length(rest);
                (start..after, after)
            }
        };
        let colon = self.text[after..end].trim_start_matches(' ').strip_prefix(':');
        if (word.start..=word.end).contains(&self.offset) {
            let (word, is_quoted, is_key) = (Span::new(word.start, word.end), quote.is_some(), colon.is_some());
            self.note_cursor(line, Cursor { word, is_quoted, is_key, ..Cursor::default() });
        }
        let word = &self.text[word];
        if let Some(value) = colon {
            self.levels.push(OpenLevel { kind: LevelKind::Key(word), start, column: start - line });
            return end - value.len();
        }
        if let [.., parent, OpenLevel { kind: LevelKind::Key(key), .. }] = &self.levels[..] {
            self.entries.push((parent.start, key, word));
        }
        after
    }

    /// At least one character, so that the scan goes on.
    fn plain_length(&self, rest: &str) -> usize {
        let (bytes, is_in_flow) = (rest.as_bytes(), !self.brackets.is_empty());
        let ends_here = |&at: &usize| match bytes[at..] {
            [b':'] | [b':', b' ' | b'\t', ..] | [b' ' | b'\t', b'#', ..] => true,
            [b',' | b']' | b'}', ..] | [b':', b',' | b']' | b'}', ..] => is_in_flow,
            _ => false,
        };
        rest[..(1..bytes.len()).find(ends_here).unwrap_or(bytes.len())].trim_end_matches([' ', '\t']).len()
    }

    fn note_cursor(&mut self, line: usize, cursor: Cursor<'t>) {
        if self.found.is_some() {
            return;
        }
        let step = |level: &OpenLevel<'t>| match level.kind {
            LevelKind::Key(key) => Some(key),
            LevelKind::Item | LevelKind::Bracket(b'[') => Some(ITEM),
            LevelKind::Bracket(_) => None,
        };
        let is_in_flow = !self.brackets.is_empty();
        let is_on_its_line =
            |last: &OpenLevel<'_>| matches!(last.kind, LevelKind::Key(_)) && (is_in_flow || last.start >= line);
        let (path, follows_key) = (self.levels.iter().filter_map(step), self.levels.last().is_some_and(is_on_its_line));
        let parents = self.levels.iter().map(|level| level.start).collect();
        self.found = Some((Cursor { path: path.collect(), follows_key, is_in_flow, ..cursor }, parents));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The path and the word at the `§`.
    fn place(marked: &str) -> Option<String> {
        let text = marked.replace('§', "");
        let cursor = Cursor::at(&text, marked.find('§').unwrap())?;
        Some(format!("{} <{}>", cursor.path.join("."), &text[cursor.word.range()]))
    }

    #[test]
    fn the_path_follows_indentation_and_brackets() {
        for (text, expected) in [
            ("a:\n  b:\n    §\n", "a.b <>"),
            ("a:\n  b:\n    c: 1\n  d§e\n", "a <de>"),
            ("a:\r\n  b: x§\r\n", "a.b <x>"),
            ("a:\n  b:§", "a.b <>"),
            ("a:\n  b:\tx§\t# c", "a.b <x>"),
            ("a:\n- b: 1\n- §\n", "a.- <>"),
            ("a:\n- b: 1\n  c: '§x'\n", "a.-.c <x>"),
            ("a: {b: [1, {c: §}]}", "a.b.-.c <>"),
            ("a: {b: [1], §}", "a <>"),
            ("{\n\"a\": {\n\"b\":\"é§\"}}", "a.b <é>"),
            ("a: [1,\nb:\n  §", "b <>"),
            ("a:\n{{- if .x }}\n  # c: d\n  b: {{ .y }}\n  c§", "a <c>"),
            ("a:\n  b: 1\n---\n  §", " <>"),
            ("patch: |\n  spec:\n    x§: 1\n", "patch.spec <x>"),
        ] {
            assert_eq!(place(text).as_deref(), Some(expected), "{text:?}");
        }
        for text in ["a: 1 # b§", "# §", "a:\n § b: 1"] {
            assert_eq!(place(text), None, "{text:?}");
        }
    }

    #[test]
    fn nearby_entries_are_those_of_the_same_item() {
        let text = "- key: a\n- values:\n  - \n  key: b\n- key: c\n";
        assert_eq!(Cursor::at(text, text.find("- \n").unwrap() + 2).unwrap().nearby("key"), Some("b"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2_000) })]

        #[test]
        fn the_word_holds_the_offset_in_any_text(text in "[-a😀:,'\"#{}\\[\\] \t\r\n]{0,24}") {
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                if let Some(cursor) = Cursor::at(&text, offset) {
                    prop_assert!(cursor.word.contains(Span::new(offset, offset)) && text.get(cursor.word.range()).is_some());
                }
            }
        }
    }
}
