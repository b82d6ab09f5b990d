//! Reads handwritten TOML. Keys may be in any letter case, and every error has a line number.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantArray;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::{clean_short_text, excerpt};
use crate::file::Diagnostic;
use crate::file::report::{MAX_LISTED, Report};
use crate::language::tr;

/// A parsed token takes about 100 times the memory of its text, so the number of tokens is limited.
const MAX_TOKENS: usize = 1_500_000;
/// In a text longer than this, only the first syntax error is reported, because each error takes
/// memory.
const MAX_RECOVERED_BYTES: usize = 1 << 20;

/// Parses a document, or fails with an error for each line that has a syntax error.
pub fn parse(text: &str) -> Result<DeTable<'_>, Diagnostic> {
    let (document, errors) = parse_with_recovery(text)?;
    Report { errors, ..Report::default() }.finish().map(|_| document)
}

/// Parses `text`, passes the document to `read`, and returns the result with the warnings.
///
/// Any syntax error makes this fail. But if every syntax error is only a mistyped value, `read`
/// still runs, so that the errors on the other lines are reported too.
pub fn read_with_recovery<T: Default>(
    text: &str,
    read: impl FnOnce(Table, &mut Report) -> Option<T>,
) -> Result<(T, Vec<Diagnostic>), Diagnostic> {
    let (document, syntax_errors) = parse_with_recovery(text)?;
    let keys: Option<Vec<&str>> =
        syntax_errors.iter().map(|syntax_error| mistyped_key(text, syntax_error)).collect();
    let Some(keys) = keys else {
        return Report { errors: syntax_errors, ..Report::default() }
            .finish()
            .map(|_| Default::default());
    };
    let mut read_report = Report::default();
    let result = read(Table::root(text, &document), &mut read_report);

    let mut report = Report { warnings: read_report.warnings, ..Report::default() };
    for (syntax_error, key) in syntax_errors.into_iter().zip(keys) {
        // Prefer the error from `read`, such as "must be true or false", to the parser's "invalid
        // float".
        let quoted = format!("\"{}\"", key.to_lowercase());
        let is_clearer = |diagnostic: &Diagnostic| {
            diagnostic.line == syntax_error.line && diagnostic.cause.contains(&quoted)
        };
        if !read_report.errors.iter().any(is_clearer) {
            report.add(syntax_error);
        }
    }
    for diagnostic in read_report.errors {
        report.add(diagnostic);
    }
    report.finish().map(|warnings| (result.unwrap_or_default(), warnings))
}

/// Returns as much of the document as could be parsed, and one error for each line with a syntax
/// error.
fn parse_with_recovery(text: &str) -> Result<(DeTable<'_>, Vec<Diagnostic>), Diagnostic> {
    if let Some(token) = toml_parser::Source::new(text).lex().nth(MAX_TOKENS) {
        return Err(Diagnostic::at(
            Diagnostic::line_of(text, token.span().start()),
            tr!("more TOML tokens than the limit of {0}", MAX_TOKENS),
        ));
    }
    let error_of = |error: &toml::de::Error| Diagnostic {
        line: error.span().map(|span| Diagnostic::line_of(text, span.start)),
        ..Diagnostic::new(tr!("not valid TOML: {0}", error.message()))
            .with_plain_cause(tr("this line has a mistake, such as a missing quote or bracket"))
    };
    if text.len() > MAX_RECOVERED_BYTES {
        let document = DeTable::parse(text).map_err(|error| error_of(&error))?;
        return Ok((document.into_inner(), Vec::new()));
    }
    let (document, errors) = DeTable::parse_recoverable(text);
    let mut report = Report::default();
    // Limit the errors that are examined, because finding an error's line is slow. The limit is
    // generous, because one line can have many errors.
    for diagnostic in errors.iter().take(10 * MAX_LISTED).map(error_of) {
        if report.errors.iter().all(|earlier| earlier.line != diagnostic.line) {
            report.add(diagnostic);
        }
    }
    Ok((document.into_inner(), report.errors))
}

/// Returns the key on the line of `syntax_error`, if the value has no quotes or brackets. Such an
/// error cannot affect how other lines are parsed.
fn mistyped_key<'a>(text: &'a str, syntax_error: &Diagnostic) -> Option<&'a str> {
    let (key, value) = text.lines().nth(syntax_error.line? - 1)?.split_once('=')?;
    let key = key.trim();
    let is_plain =
        key.chars().all(|c| c.is_ascii_alphabetic()) && !value.contains(['[', '{', '\'', '"']);
    (is_plain && !key.is_empty()).then_some(key)
}

/// An enum that a TOML file writes as the name of a variant.
pub trait TomlEnum: Display + VariantArray {
    fn toml_name(&self) -> String {
        self.to_string().to_lowercase()
    }

    /// Lists the variants for an error message, as in "a, b or c".
    fn choices() -> String {
        let mut all: Vec<String> = Self::VARIANTS.iter().map(TomlEnum::toml_name).collect();
        let last = all.pop().unwrap_or_default();
        tr!("{0} or {1}", all.join(", "), last)
    }
}

impl<T: Display + VariantArray> TomlEnum for T {}

/// A TOML table, with the file's text so that errors can give line numbers.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    text: &'a str,
    /// The table's byte offset in `text`.
    start: usize,
    entries: &'a DeTable<'a>,
}

/// A TOML value, with its key and the file's text so that errors can name both the key and the
/// line.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    text: &'a str,
    key: &'a str,
    inner: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    pub fn root(text: &'a str, entries: &'a DeTable<'a>) -> Table<'a> {
        Table { text, start: 0, entries }
    }

    /// Reports each key that is not in `keys`, or that appears twice in different letter cases.
    pub fn check_keys(self, keys: &[&str], report: &mut Report) {
        let mut seen = Vec::new();
        for key in self.entries.keys() {
            let lower = key.get_ref().to_ascii_lowercase();
            let cause = if !keys.contains(&lower.as_str()) {
                tr!(
                    "unknown key \"{0}\": expected one of {1}",
                    excerpt(key.get_ref()),
                    keys.join(", ")
                )
            } else if seen.contains(&lower) {
                tr!("\"{0}\" is written in two ways: use one letter case throughout", lower)
            } else {
                seen.push(lower);
                continue;
            };
            report.add(Diagnostic::at(Diagnostic::line_of(self.text, key.span().start), cause));
            if report.is_full() {
                return;
            }
        }
    }

    pub fn get(self, key: &'a str) -> Option<Value<'a>> {
        let entry =
            self.entries.iter().find(|(written, _)| written.get_ref().eq_ignore_ascii_case(key));
        entry.map(|(_, inner)| Value { text: self.text, key, inner })
    }

    pub fn require(self, key: &'a str) -> Result<Value<'a>, Diagnostic> {
        self.get(key).ok_or_else(|| {
            Diagnostic::at(
                Diagnostic::line_of(self.text, self.start),
                tr!("\"{0}\" is missing", key),
            )
        })
    }

    /// Reads an optional number.
    pub fn number<T: TryFrom<i32>>(
        self,
        key: &'a str,
        range: RangeInclusive<i32>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(|value| value.number(range)).transpose()
    }

    /// Reads an optional enum value.
    pub fn variant<T: TomlEnum + FromStr>(self, key: &'a str) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(Value::variant).transpose()
    }

    /// Reads an optional list. `item_name` is the plural name of its items, for error messages.
    pub fn list(
        self,
        key: &'a str,
        limit: usize,
        item_name: &str,
    ) -> Result<Vec<Value<'a>>, Diagnostic> {
        self.get(key).map_or(Ok(Vec::new()), |list| list.list(limit, item_name))
    }

    /// Reads an optional title, author or similar short text. A missing one is empty.
    pub fn short_text(self, key: &'a str) -> Result<String, Diagnostic> {
        self.get(key).map_or(Ok(String::new()), |value| {
            clean_short_text(value.string()?).map_err(|cause| value.diagnostic(cause))
        })
    }
}

impl<'a> Value<'a> {
    pub fn diagnostic(self, cause: impl Display) -> Diagnostic {
        Diagnostic::at(Diagnostic::line_of(self.text, self.inner.span().start), cause)
    }

    /// Returns an error that says what the value must be.
    pub fn must_be(self, what: &str) -> Diagnostic {
        self.diagnostic(tr!("\"{0}\" must be {1}", self.key, what))
    }

    fn must_be_unquoted(self, what: &str) -> Diagnostic {
        let written = self.text.get(self.inner.span()).unwrap_or_default();
        if written.starts_with(['"', '\'']) {
            self.must_be(&tr!("{0}, without quotes", what))
        } else {
            self.must_be(what)
        }
    }

    /// Returns the number of the line on which a string's contents start.
    pub fn first_line_of_string(self) -> usize {
        // TOML drops a line end that comes straight after the opening quotes.
        let span = self.inner.span();
        let contents_start = span.start + "'''\n".len();
        Diagnostic::line_of(self.text, contents_start.min(span.end))
    }

    pub fn string(self) -> Result<&'a str, Diagnostic> {
        self.inner.get_ref().as_str().ok_or_else(|| self.must_be(tr("text in quotes")))
    }

    pub fn integer(self, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        let number = self
            .inner
            .get_ref()
            .as_integer()
            .and_then(|number| i32::from_str_radix(number.as_str(), number.radix()).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let wanted = tr!("a whole number from {0} to {1}", range.start(), range.end());
            self.must_be_unquoted(&wanted)
        })
    }

    pub fn number<T: TryFrom<i32>>(self, range: RangeInclusive<i32>) -> Result<T, Diagnostic> {
        self.integer(range)?.try_into().map_err(|_| self.must_be("smaller"))
    }

    pub fn boolean(self) -> Result<bool, Diagnostic> {
        self.inner.get_ref().as_bool().ok_or_else(|| self.must_be_unquoted(tr("true or false")))
    }

    pub fn variant<T: TomlEnum + FromStr>(self) -> Result<T, Diagnostic> {
        let name = self.string()?;
        name.trim().parse().map_err(|_| {
            self.diagnostic(tr!(
                "\"{0}\" cannot be \"{1}\": use {2}",
                self.key,
                excerpt(name),
                T::choices()
            ))
        })
    }

    /// Returns whether the value is a list. Check this instead of calling [`list`](Self::list) and
    /// discarding its error. Creating an error is slow, because it counts the lines before it.
    pub fn is_list(self) -> bool {
        self.inner.get_ref().is_array()
    }

    /// Reads one pair of numbers, or a list of pairs.
    pub fn pairs(
        self,
        limit: usize,
        item_name: &str,
        range: RangeInclusive<i32>,
    ) -> Result<Vec<(i32, i32)>, Diagnostic> {
        let first_item = self.inner.get_ref().as_array().and_then(|items| items.first());
        let is_list_of_lists = first_item.is_some_and(|item| item.get_ref().is_array());
        let pairs = if is_list_of_lists { self.list(limit, item_name)? } else { vec![self] };
        pairs.into_iter().map(|pair| pair.pair(range.clone())).collect()
    }

    pub fn pair(self, range: RangeInclusive<i32>) -> Result<(i32, i32), Diagnostic> {
        match self.list(2, tr("numbers")).as_deref() {
            Ok([first, second]) => Ok((first.integer(range.clone())?, second.integer(range)?)),
            _ => Err(self.must_be(tr("two numbers, as in [4, 2]"))),
        }
    }

    pub fn list(self, limit: usize, item_name: &str) -> Result<Vec<Value<'a>>, Diagnostic> {
        let items = self.inner.get_ref().as_array().ok_or_else(|| {
            self.must_be(&tr!(
                "a list of {0}; a heading for one has [[double brackets]]",
                item_name
            ))
        })?;
        match items.get(limit) {
            Some(inner) => Err(Value { inner, ..self }.diagnostic(tr!(
                "more {0} than the limit of {1}",
                item_name,
                limit
            ))),
            None => Ok(items.iter().map(|inner| Value { inner, ..self }).collect()),
        }
    }

    /// Reads a table, and reports each key that is not in `keys`.
    pub fn table(self, keys: &[&str], report: &mut Report) -> Option<Table<'a>> {
        let entries = self.inner.get_ref().as_table().ok_or_else(|| self.must_be(tr("a table")));
        let entries = report.check(entries)?;
        let table = Table { text: self.text, start: self.inner.span().start, entries };
        table.check_keys(keys, report);
        Some(table)
    }
}
