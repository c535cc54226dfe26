//! Labelled source lines, drawn by miette. miette is given only a short, printable copy of those lines.

use std::ops::Range;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode,
    SourceSpan, SpanContents,
};
use owo_colors::Style;

use super::text::{self, boundary};
use crate::diagnostics::Secrets;
use crate::syntax::order::Order;
use crate::syntax::{Location, Span};

/// One snippet covers at most this many bytes and lines. A longer span is marked on its first line.
const MAX_BYTES: usize = 400;
const MAX_LINES: usize = 5;
/// How much of a long line is shown before and after the marked text, and how much of a long mark.
const MARGIN: usize = 80;

pub type SnippetLabel<'a> = (&'a Location, &'a str);

/// Draws the labels. The first is the text to change, and takes `style`.
pub fn draw(labels: &[SnippetLabel<'_>], style: Option<Style>, secrets: &Secrets) -> String {
    let snippets = excerpts(labels, secrets);
    let widest = snippets.iter().map(Snippet::gutter_width).max().unwrap_or(0);
    let mut drawn = String::new();
    for (index, snippet) in snippets.iter().enumerate() {
        let mut text = String::new();
        let handler = GraphicalReportHandler::new_themed(theme(snippet, style, index == 0));
        if handler.without_primary_span_start().with_wrap_lines(false).render_report(&mut text, snippet).is_err() {
            continue;
        }
        // Drop miette's empty headline and closing rule, so that the snippets join into one block.
        let mut lines = text.lines();
        lines.next();
        lines.next_back();
        for line in lines {
            drawn.extend([&" ".repeat(widest - snippet.gutter_width()), line.trim_end(), "\n"]);
        }
    }
    drawn
}

/// The same lines as `draw` shows, for a format that draws them itself.
pub fn excerpts(labels: &[SnippetLabel<'_>], secrets: &Secrets) -> Vec<Snippet> {
    group(labels).iter().map(|group| Snippet::new(group, secrets)).collect()
}

fn theme(snippet: &Snippet, primary: Option<Style>, is_first: bool) -> GraphicalTheme {
    let Some(primary) = primary else { return GraphicalTheme::unicode_nocolor() };
    let mut theme = GraphicalTheme::unicode();
    // miette assigns the styles to the labels in the order of their offsets.
    let mut labels: Vec<&LabeledSpan> = snippet.labels.iter().collect();
    labels.order_by_key(|label| label.offset());
    let style = |label: &&LabeledSpan| if is_first && label.primary() { primary } else { Style::new().blue().bold() };
    theme.styles.highlights = labels.iter().map(style).collect();
    theme.styles.link = Style::new().bold();
    theme
}

/// Groups the labels that can share a snippet: those that are close and don't overlap.
fn group<'a>(labels: &[SnippetLabel<'a>]) -> Vec<Vec<SnippetLabel<'a>>> {
    let beside = |one: &Location, other: &Location| {
        let (first, second) = if one.span < other.span { (one, other) } else { (other, one) };
        one.file.name() == other.file.name()
            && first.span.end <= second.span.start
            && first.span.start < second.span.start
            && one.span.to(other.span).range().len() <= MAX_BYTES
            && second.end().line < first.start().line + MAX_LINES
    };
    let mut groups: Vec<Vec<SnippetLabel<'a>>> = Vec::new();
    for &label in labels {
        match groups.iter_mut().find(|group| group.iter().all(|(other, _)| beside(label.0, other))) {
            Some(group) => group.push(label),
            None => groups.push(vec![label]),
        }
    }
    groups
}

#[derive(Debug, thiserror::Error)]
#[error("-")]
pub struct Snippet {
    pub title: String,
    pub text: String,
    extent: SourceSpan,
    pub first_line: usize,
    pub labels: Vec<LabeledSpan>,
}

impl Snippet {
    fn new(labels: &[SnippetLabel<'_>], secrets: &Secrets) -> Self {
        let first = labels[0].0;
        let whole = labels.iter().fold(first.span, |whole, (location, _)| whole.to(location.span)).range();
        let excerpt = first.file.excerpt(Span::new(whole.start, whole.end.min(whole.start + MAX_BYTES)), 0);
        let lines = secrets.hide_in_lines(&first.file, excerpt.offset, &excerpt.text);
        let source = &*text::hide_logins(&lines);
        let mark = |location: &Location| {
            let [start, end] = [location.span.start, location.span.end]
                .map(|offset| boundary(source, (offset as usize).saturating_sub(excerpt.offset)));
            shortened(source, start..end.max(start))
        };
        let marks: Vec<Range<usize>> = labels.iter().map(|(location, _)| mark(location)).collect();
        let start = marks.iter().map(|mark| mark.start).min().unwrap_or(0);
        let end = marks.iter().map(|mark| mark.end).max().unwrap_or(0);
        let (text, offsets) = window(source, start..end);
        let label = |(index, (mark, (_, message))): (usize, (&Range<usize>, &SnippetLabel<'_>))| {
            let message = if message.is_empty() { None } else { Some(text::lines(message, "\n")) };
            let span = offsets(mark.start)..offsets(mark.end);
            if index == 0 {
                LabeledSpan::new_primary_with_span(message, span)
            } else {
                LabeledSpan::new_with_span(message, span)
            }
        };
        let position = first.start();
        Self {
            title: format!("{}:{}:{}", text::printable(first.file.name()), position.line, position.column),
            labels: marks.iter().zip(labels).enumerate().map(label).collect(),
            extent: (0, text.len()).into(),
            first_line: excerpt.first_line,
            text,
        }
    }

    fn gutter_width(&self) -> usize {
        (self.first_line + self.text.lines().count() - 1).to_string().len()
    }
}

/// The part of a span that is underlined.
fn shortened(source: &str, span: Range<usize>) -> Range<usize> {
    let marked = &source[span.start..boundary(source, span.end.min(span.start + MAX_BYTES))];
    let too_long = marked.len() < span.len() || marked.len() == MAX_BYTES || marked.lines().count() > MAX_LINES;
    let first_line = marked.lines().next().unwrap_or_default();
    let shown = if too_long { &first_line[..boundary(first_line, MARGIN)] } else { marked };
    span.start..span.start + shown.trim_end_matches([' ', '\r', '\n']).len()
}

/// The printable text around `marked`, and a map from offsets in `source` to offsets in it.
fn window(source: &str, marked: Range<usize>) -> (String, impl Fn(usize) -> usize + use<>) {
    let start = boundary(source, marked.start.saturating_sub(MARGIN));
    let limit = boundary(source, marked.end + MARGIN);
    let line_end = source[marked.end..limit].find('\n').map(|length| marked.end + length);
    let end = line_end.unwrap_or(limit);
    let mut text = String::from(if start > 0 { "…" } else { "" });
    let mut offsets = Vec::with_capacity(end - start + 1);
    for (offset, letter) in source[start..end].char_indices() {
        offsets.extend(std::iter::repeat_n(text.len(), letter.len_utf8()));
        match letter {
            '\r' if source[start + offset..].starts_with("\r\n") => {}
            '\n' | '\t' => text.push(letter),
            _ => text::push_printable(&mut text, letter),
        }
    }
    offsets.push(text.len());
    if line_end.is_none() && !source[end..].trim_start_matches('\n').is_empty() {
        text.push('…');
    }
    text.push('\n');
    (text, move |offset| offsets[offset - start])
}

impl Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (title, lines) = (self.title.clone(), self.text.lines().count());
        let text = self.text.as_bytes();
        Ok(Box::new(MietteSpanContents::new_named(title, text, self.extent, self.first_line - 1, 0, lines)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::syntax::SourceFile;

    fn drawn(text: &str, spans: &[(usize, usize)]) -> String {
        let file = SourceFile::new("a.yaml", None, text.to_owned());
        let locations: Vec<_> = spans.iter().map(|&(start, end)| Location::new(&file, Span::new(start, end))).collect();
        draw(&locations.iter().map(|location| (location, "here")).collect::<Vec<_>>(), None, &Secrets::default())
    }

    #[test]
    fn close_labels_share_a_snippet_and_gutters_line_up() {
        let text = format!("a: 1\r\nb: \x1b日\r\n{}c: 3", "\n".repeat(9));
        insta::assert_snapshot!(drawn(&text, &[(9, 13), (3, 4), (27, 28)]));
    }

    #[test]
    fn a_login_in_a_url_is_hidden() {
        let drawn = drawn("url: https://me:word@example.com/a.yaml?ref=v1&token=abc", &[(0, 3)]);
        assert!(drawn.contains("url: https://*******@example.com/a.yaml?ref=v1&token=***\n"), "{drawn}");
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides() {
        let text = format!("{}bad{}", "x".repeat(100_000), "y".repeat(100_000));
        let expected = format!(" 1 │ …{}bad{}…", "x".repeat(MARGIN), "y".repeat(MARGIN));
        assert_eq!(drawn(&text, &[(100_000, 100_003)]).lines().nth(1), Some(expected.as_str()));
        assert!(drawn(&text, &[(0, text.len())]).len() < 1000);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_label_is_drawn(
            text in "([a日 \t\x1b]{0,60}(\n|\r\n|\r)?){0,12}",
            ends in prop::collection::vec((0..900usize, 0..900usize, any::<bool>()), 1..4),
        ) {
            let span = |&(start, length, short): &(usize, usize, bool)| {
                let start = start % (text.len() + 1);
                (boundary(&text, start), boundary(&text, start + if short { length % 4 } else { length }))
            };
            let drawn = drawn(&text, &ends.iter().map(span).collect::<Vec<_>>());
            prop_assert_eq!(drawn.matches("here").count(), ends.len(), "{}", drawn);
            prop_assert!(!drawn.contains(['\x1b', '\r']));
        }
    }
}
