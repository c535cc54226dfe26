//! Reading a large file in pieces, on every core, with only a few trees in memory at a time.
//!
//! A run of documents, or of a list's items, is cut at guessed boundaries, and the pieces are read in parallel.
//! A guess is right if the piece before it ends there. Whatever can't be read this way is left for the ordinary
//! parser, so that parser reports every error.

mod head;
mod remainder;
mod units;

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use memchr::memmem;

use super::{ParseError, YamlNode, documents};
use crate::syntax::parallel::Parallel;
use crate::syntax::{SourceFile, Span};
pub use head::ListShape;
use head::{ListHead, Notation};
use remainder::Remainder;
use units::UnitReader;

/// A size of piece that is small enough to stay in a core's cache.
pub const PIECE_BYTES: usize = 256 << 10;
/// The most pieces that are read before their boundaries are checked.
const ROUND: usize = 128;
/// The largest item that is read on its own, in pieces.
const LARGEST_ITEM: usize = 32;

/// Adds each document of `file` to one of several totals, which are returned in the file's order.
/// A list may arrive as several documents: single items, and lists of the remaining items.
pub fn fold<T: Default + Send + Sync>(
    file: &SourceFile,
    shape: &'static ListShape,
    piece: usize,
    add: impl Fn(&mut T, YamlNode) + Sync,
) -> Result<Vec<T>, ParseError> {
    if file.size() > piece
        && let Some(first) = text(file, 0..piece)?.trim_start().chars().next()
    {
        let notation = if first == '{' { Notation::Json } else { Notation::Yaml };
        let (remainder, runs) = (Remainder::default(), Vec::new());
        let stream = Stream { file, shape, notation, piece, add: &add, at: 0, remainder, runs };
        if let Some(totals) = stream.read()? {
            return Ok(totals);
        }
    }
    let mut total = T::default();
    for document in documents::parse(&text(file, 0..file.size())?) {
        add(&mut total, document?);
    }
    Ok(vec![total])
}

fn bytes(file: &SourceFile, range: Range<usize>) -> Result<Cow<'_, [u8]>, ParseError> {
    file.bytes(range.clone()).map_err(|error| unreadable(&error, range.start))
}

fn text(file: &SourceFile, range: Range<usize>) -> Result<Cow<'_, str>, ParseError> {
    file.slice(range.clone()).map_err(|error| unreadable(&error, range.start))
}

fn unreadable(error: &io::Error, offset: usize) -> ParseError {
    ParseError::syntax(format!("cannot read the rest of the file: {error}"), Span::new(offset, offset))
}

struct Stream<'a, T> {
    file: &'a SourceFile,
    shape: &'static ListShape,
    notation: Notation,
    piece: usize,
    add: &'a (dyn Fn(&mut T, YamlNode) + Sync),
    /// Everything before this offset is in `runs` or in `remainder`.
    at: usize,
    remainder: Remainder,
    runs: Vec<UnitRun<T>>,
}

/// Consecutive units that were read in pieces.
struct UnitRun<T> {
    /// The offset in the remainder at which they were taken out.
    gap: usize,
    head: Option<ListHead>,
    totals: Vec<T>,
}

impl<T: Default + Send + Sync> Stream<'_, T> {
    /// `None` if the file must be parsed whole.
    fn read(mut self) -> Result<Option<Vec<T>>, ParseError> {
        while self.at < self.file.size() {
            self.take_run(None)?;
            let start = self.remainder.text.len();
            let window = text(self.file, self.at..self.at + self.piece)?;
            if self.notation == Notation::Yaml
                && let Some(last) = window.rfind("\n---")
            {
                // One of these documents stopped the run. The others may too, so keep them all for the ordinary parser.
                self.keep(self.at + last + 1)?;
                continue;
            }
            if let Some(head) = ListHead::find(self.notation, self.shape, &window) {
                self.keep(self.at + head.length)?;
                self.take_run(Some(head))?;
            }
            self.keep(self.document_end(start)?)?;
        }
        self.finish()
    }

    /// Moves the text up to `end` to the remainder.
    fn keep(&mut self, end: usize) -> Result<(), ParseError> {
        while self.at < end {
            let part = text(self.file, self.at..end.min(self.at + self.piece))?;
            if part.is_empty() {
                return Err(unreadable(&io::ErrorKind::InvalidData.into(), self.at));
            }
            self.remainder.push(&part, self.at);
            self.at += part.len();
        }
        Ok(())
    }

    /// The end of the document that starts at `start` in the remainder, and continues at `at`.
    fn document_end(&self, start: usize) -> Result<usize, ParseError> {
        let size = self.file.size();
        if self.notation == Notation::Json {
            let kept = &self.remainder.text[start..];
            let whole = format!("{kept}{}", text(self.file, self.at..self.at + self.piece * LARGEST_ITEM)?);
            let mut reader = super::json::JsonReader::new(&whole, 0);
            let ends = reader.value(0).is_ok() && reader.next_token() == Some(b'{');
            return Ok(if ends { self.at + reader.at - kept.len() } else { size });
        }
        for from in (self.at..size).step_by(self.piece) {
            if let Some(found) = memmem::find(&bytes(self.file, from..from + self.piece + 3)?, b"\n---") {
                return Ok(from + found + 1);
            }
        }
        Ok(size)
    }

    /// Takes as many units from here as can be read on their own.
    fn take_run(&mut self, head: Option<ListHead>) -> Result<(), ParseError> {
        let units = UnitReader::new(self.notation, head, &text(self.file, self.at..self.at + self.piece / 16 + 4)?);
        let (first, mut totals, mut count) = (self.at, Vec::new(), 1);
        loop {
            let (start, pieces) = (self.at, self.cut(&units, count)?);
            let read = pieces.iter().par_map(|piece| self.read_piece(&units, piece.clone()));
            count = ROUND.min(count * 4);
            for (piece, result) in pieces.iter().zip(read) {
                if piece.start != self.at {
                    count = 2;
                    break;
                }
                let (total, end) = result?;
                totals.push(total);
                self.at = end;
            }
            if self.at == start && units.head.is_some() {
                let (total, end) = self.read_piece(&units, start..start + self.piece * LARGEST_ITEM)?;
                totals.push(total);
                self.at = end;
            }
            if self.at == start {
                break;
            }
        }
        if self.at > first {
            self.runs.push(UnitRun { gap: self.remainder.text.len(), head: units.head, totals });
        }
        Ok(())
    }

    /// Up to `count` pieces from here, each of which is likely to start with a unit.
    fn cut(&self, units: &UnitReader, count: usize) -> Result<Vec<Range<usize>>, ParseError> {
        let (mut pieces, mut start) = (Vec::new(), self.at);
        while pieces.len() < count {
            let aim = start + self.piece;
            let look = |length| Ok(units.guess_start(&bytes(self.file, aim..aim + length)?));
            let guess = match look(self.piece / 32)? {
                None => look(self.piece)?,
                found => found,
            };
            let end = aim + guess.unwrap_or(0);
            pieces.push(start..end);
            if guess.is_none() {
                break;
            }
            start = end;
        }
        Ok(pieces)
    }

    /// The total of the units that start in `piece`, and where the first that was not read starts.
    fn read_piece(&self, units: &UnitReader, piece: Range<usize>) -> Result<(T, usize), ParseError> {
        const NEXT_START: usize = 64;
        let text = text(self.file, piece.start..piece.end + NEXT_START)?;
        let mut total = T::default();
        let length = units.read(&text, piece.start, piece.len(), |node| (self.add)(&mut total, node));
        Ok((total, piece.start + length))
    }

    fn finish(self) -> Result<Option<Vec<T>>, ParseError> {
        let Some(parsed) = self.remainder.parse(self.notation) else { return Ok(None) };
        let documents = parsed.map_err(|error| ParseError { span: self.remainder.in_file(error.span), ..error })?;
        let mut runs = self.runs.into_iter().peekable();
        let mut totals = Vec::new();
        for mut document in documents {
            while let Some(run) = runs.next_if(|run| run.gap < document.span.end as usize) {
                if run.head.is_some_and(|head| !head.is_confirmed_by(&document, run.gap)) {
                    return Ok(None);
                }
                totals.extend(run.totals);
            }
            document.move_spans(&|span| self.remainder.in_file(span));
            let mut total = T::default();
            (self.add)(&mut total, document);
            totals.push(total);
        }
        for run in runs {
            if run.head.is_some() {
                return Ok(None);
            }
            totals.extend(run.totals);
        }
        Ok(Some(totals))
    }
}
