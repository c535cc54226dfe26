//! Reads the editor's messages. lsp-server's own reader sets no limit, and ends at the first malformed message.

use std::io::{self, BufRead, BufReader, Read};

use lsp_server::Message;

use crate::syntax::{Error, limits};

const HEADER_BYTES: u64 = 4 << 10;

pub enum Incoming {
    Message(Message),
    /// A message was skipped, for this reason.
    Unreadable(String),
    /// Nothing more can be read.
    End(Option<Error>),
}

pub fn read(input: impl Read, deliver: &dyn Fn(Incoming)) {
    let mut input = BufReader::new(input);
    loop {
        match next(&mut input) {
            Ok(Some(incoming)) => deliver(incoming),
            Ok(None) => return deliver(Incoming::End(None)),
            Err(error) => {
                let error = Error::new(format!("cannot read the editor's message: {error}"));
                return deliver(Incoming::End(Some(error.help("an editor starts this command; see docs/editors.md"))));
            }
        }
    }
}

fn next(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut length: Option<u64> = None;
    for line in input.take(HEADER_BYTES).lines() {
        match line?.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or_else(|| io::Error::other("it has no Content-Length"))?;
    let mut content = input.take(length);
    if length > limits::MESSAGE_BYTES {
        io::copy(&mut content, &mut io::sink())?;
        let why = format!("it is larger than the limit of {} MiB", limits::MESSAGE_BYTES >> 20);
        return Ok(Some(Incoming::Unreadable(why)));
    }
    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes)?;
    Ok(Some(match serde_json::from_str(&String::from_utf8_lossy(&bytes)) {
        Ok(message) => Incoming::Message(message),
        Err(error) => Incoming::Unreadable(error.to_string()),
    }))
}
