//! Durations and times. Both are counted in nanoseconds.

use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, civil};

const SECOND: i128 = 1_000_000_000;
const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);

/// Go's units, and the words that `strfmt` adds. The last word of a row may be a prefix, as in `seconds`.
const UNITS: [(&[&str], i128); 8] = [
    (&["ns", "nano"], 1),
    (&["us", "µs", "micro"], 1_000),
    (&["ms", "milli"], 1_000_000),
    (&["s", "sec"], SECOND),
    (&["m", "min"], 60 * SECOND),
    (&["h", "hr", "hour"], 3_600 * SECOND),
    (&["d", "day"], 86_400 * SECOND),
    (&["w", "wk", "week"], 604_800 * SECOND),
];

#[derive(Clone, Copy, Debug)]
pub struct Timestamp {
    /// Since 1970.
    pub nanos: i128,
    /// Seconds ahead of UTC, as it was written.
    pub offset: i32,
}

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn number<T: std::str::FromStr>(text: &str, length: usize) -> Option<T> {
    if text.len() == length && digits(text).1.is_empty() { text.parse().ok() } else { None }
}

/// `0.FRACTION` of a unit, rounded down.
fn fraction_of(fraction: &str, unit: i128) -> i128 {
    let kept = &fraction[..fraction.len().min(18)];
    kept.parse::<i128>().unwrap_or(0) * unit / 10_i128.pow(kept.len() as u32)
}

/// Go's `time.ParseDuration`, as in `1h30m`.
pub fn parse_duration(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total: i128 = 0;
    loop {
        let (whole, after) = digits(rest);
        let (fraction, after) = after.strip_prefix('.').map_or(("", after), digits);
        let length = after.find(|letter: char| letter == '.' || letter.is_ascii_digit()).unwrap_or(after.len());
        let name = if matches!(&after[..length], "µs" | "μs") { "us" } else { &after[..length] };
        let (_, unit) = UNITS[..6].iter().find(|(names, _)| names[0] == name)?;
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let whole = if whole.is_empty() { 0 } else { whole.parse::<u64>().ok()? };
        total += i128::from(whole) * unit + fraction_of(fraction, *unit);
        rest = &after[length..];
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}

/// `format: duration`, which also takes `3 days`, and skips what it does not understand.
pub fn parse_loose_duration(text: &str) -> Option<i64> {
    if let Some(duration) = parse_duration(text) {
        return Some(duration);
    }
    let (mut rest, mut total) = (text, None::<i64>);
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let (count, after) = digits(&rest[start..]);
        let after = after.trim_ascii_start();
        rest = after.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == 'µ');
        let word = after[..after.len() - rest.len()].to_lowercase();
        for (names, unit) in UNITS {
            if names.contains(&word.as_str()) || word.starts_with(names[names.len() - 1]) {
                total = Some(total.unwrap_or(0).wrapping_add(count.parse::<i64>().ok()?.wrapping_mul(unit as i64)));
            }
        }
    }
    total
}

/// `2006-01-02`, at midnight in UTC.
pub fn parse_date(text: &str) -> Option<Timestamp> {
    let (year, rest) = text.split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    let date = Date::new(number(year, 4)?, number(month, 2)?, number(day, 2)?).ok()?;
    Some(Timestamp { nanos: DateTime::from(date).duration_since(EPOCH).as_nanos(), offset: 0 })
}

impl Timestamp {
    /// Go's `time.Parse` of RFC 3339, which also takes an hour of one digit, and a comma before the fraction.
    pub fn parse(text: &str) -> Option<Self> {
        let (date, time) = text.split_once('T')?;
        let (time, zone) = time.split_at(time.find(['Z', '+', '-'])?);
        let (hour, rest) = time.split_once(':')?;
        let (minute, rest) = rest.split_once(':')?;
        let (second, fraction) = rest.split_once(['.', ',']).unwrap_or((rest, "0"));
        let hour: i32 = number(hour, 2).or(number(hour, 1))?;
        let (minute, second): (i32, i32) = (number(minute, 2)?, number(second, 2)?);
        if hour > 23 || minute > 59 || second > 59 || fraction.is_empty() || !digits(fraction).1.is_empty() {
            return None;
        }
        let offset = if zone == "Z" { 0 } else { parse_offset(zone)? };
        let seconds = i128::from(hour * 3_600 + minute * 60 + second - offset);
        Some(Self { nanos: parse_date(date)?.nanos + seconds * SECOND + fraction_of(fraction, SECOND), offset })
    }

    pub fn from_seconds(seconds: i64) -> Self {
        Self { nanos: i128::from(seconds) * SECOND, offset: 0 }
    }

    pub fn seconds(self) -> i64 {
        self.nanos.div_euclid(SECOND) as i64
    }

    /// What a clock shows that is `offset` seconds ahead of UTC.
    pub fn clock(self, offset: i32) -> Option<DateTime> {
        let since = SignedDuration::new(self.seconds() + i64::from(offset), self.nanos.rem_euclid(SECOND) as i32);
        EPOCH.checked_add(since).ok()
    }

    /// In RFC 3339, with the offset that it was written with.
    pub fn text(self) -> Option<String> {
        let (sign, minutes) = (if self.offset < 0 { '-' } else { '+' }, self.offset.abs() / 60);
        let zone = if minutes == 0 { "Z".to_owned() } else { format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60) };
        Some(format!("{}{zone}", self.clock(self.offset)?))
    }
}

fn parse_offset(zone: &str) -> Option<i32> {
    let (hours, minutes) = zone.strip_prefix(['+', '-'])?.split_once(':')?;
    let (hours, minutes): (i32, i32) = (number(hours, 2)?, number(minutes, 2)?);
    let sign = if zone.starts_with('-') { -1 } else { 1 };
    if hours > 24 || minutes > 60 { None } else { Some(sign * (hours * 3_600 + minutes * 60)) }
}
