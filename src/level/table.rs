//! TOML as people type it: keys in any letter case, and faults that name their line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantArray;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::{excerpt, name};
use crate::file::Fault;
use crate::language::tr;

/// A parsed token takes a hundred times the room of its text, so their number is capped.
const MAX_TOKENS: usize = 1_500_000;

pub fn parse(text: &str) -> Result<DeTable<'_>, Fault> {
    if let Some(token) = toml_parser::Source::new(text).lex().nth(MAX_TOKENS) {
        return Err(Fault::at(
            Fault::line_of(text, token.span().start()),
            tr!("more TOML tokens than the limit of {0}", MAX_TOKENS),
        ));
    }
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| Fault {
        line: error.span().map(|span| Fault::line_of(text, span.start)),
        cause: tr!("not valid TOML: {0}", error.message()),
    })
}

/// An enum that is written as the name of its variant.
pub trait Word: FromStr + Display + VariantArray {
    fn written(&self) -> String {
        self.to_string().to_lowercase()
    }

    /// Such as "a, b or c".
    fn choices() -> String {
        let mut all: Vec<String> = Self::VARIANTS.iter().map(Word::written).collect();
        let last = all.pop().unwrap_or_default();
        tr!("{0} or {1}", all.join(", "), last)
    }
}

impl<T: FromStr + Display + VariantArray> Word for T {}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    text: &'a str,
    start: usize,
    entries: &'a DeTable<'a>,
}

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

    /// Refuses any key but these, and one that stands twice in different cases.
    pub fn allow(self, keys: &[&str]) -> Result<(), Fault> {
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
            return Err(Fault::at(Fault::line_of(self.text, key.span().start), cause));
        }
        Ok(())
    }

    pub fn get(self, key: &'a str) -> Option<Value<'a>> {
        let entry =
            self.entries.iter().find(|(written, _)| written.get_ref().eq_ignore_ascii_case(key));
        entry.map(|(_, inner)| Value { text: self.text, key, inner })
    }

    pub fn need(self, key: &'a str) -> Result<Value<'a>, Fault> {
        self.get(key).ok_or_else(|| {
            Fault::at(Fault::line_of(self.text, self.start), tr!("\"{0}\" is missing", key))
        })
    }

    /// A number that may be left out.
    pub fn number<T: TryFrom<i32>>(
        self,
        key: &'a str,
        range: RangeInclusive<i32>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(|value| value.number(range)).transpose()
    }

    /// A word that may be left out.
    pub fn word<T: Word>(self, key: &'a str) -> Result<Option<T>, Fault> {
        self.get(key).map(Value::word).transpose()
    }

    /// A list that may be left out.
    pub fn list(self, key: &'a str, limit: usize, things: &str) -> Result<Vec<Value<'a>>, Fault> {
        self.get(key).map_or(Ok(Vec::new()), |list| list.list(limit, things))
    }

    /// A title or the like, which may be left out.
    pub fn name(self, key: &'a str) -> Result<String, Fault> {
        self.get(key).map_or(Ok(String::new()), |value| {
            name(value.string()?).map_err(|cause| value.fault(cause))
        })
    }
}

impl<'a> Value<'a> {
    pub fn fault(self, cause: impl Display) -> Fault {
        Fault::at(Fault::line_of(self.text, self.inner.span().start), cause)
    }

    pub fn must_be(self, what: &str) -> Fault {
        self.fault(tr!("\"{0}\" must be {1}", self.key, what))
    }

    pub fn first_line_of_string(self) -> usize {
        // TOML drops a line end that comes straight after the opening quotes.
        Fault::line_of(self.text, (self.inner.span().start + 4).min(self.inner.span().end))
    }

    pub fn string(self) -> Result<&'a str, Fault> {
        self.inner.get_ref().as_str().ok_or_else(|| self.must_be(tr("text in quotes")))
    }

    pub fn integer(self, range: RangeInclusive<i32>) -> Result<i32, Fault> {
        let number = self
            .inner
            .get_ref()
            .as_integer()
            .and_then(|number| i32::from_str_radix(number.as_str(), number.radix()).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be(&tr!("a whole number from {0} to {1}", range.start(), range.end()))
        })
    }

    pub fn number<T: TryFrom<i32>>(self, range: RangeInclusive<i32>) -> Result<T, Fault> {
        self.integer(range)?.try_into().map_err(|_| self.must_be("smaller"))
    }

    pub fn boolean(self) -> Result<bool, Fault> {
        self.inner.get_ref().as_bool().ok_or_else(|| self.must_be(tr("true or false")))
    }

    pub fn word<T: Word>(self) -> Result<T, Fault> {
        let word = self.string()?;
        word.trim().parse().map_err(|_| {
            self.fault(tr!(
                "\"{0}\" cannot be \"{1}\": use {2}",
                self.key,
                excerpt(word),
                T::choices()
            ))
        })
    }

    pub fn pair(self, range: RangeInclusive<i32>) -> Result<(i32, i32), Fault> {
        match self.list(2, tr("numbers")).as_deref() {
            Ok([first, second]) => Ok((first.integer(range.clone())?, second.integer(range)?)),
            _ => Err(self.must_be(tr("two numbers, as in [4, 2]"))),
        }
    }

    pub fn list(self, limit: usize, things: &str) -> Result<Vec<Value<'a>>, Fault> {
        let items = self.inner.get_ref().as_array().ok_or_else(|| {
            self.must_be(&tr!("a list of {0}; a heading for one has [[double brackets]]", things))
        })?;
        match items.get(limit) {
            Some(inner) => Err(Value { inner, ..self }.fault(tr!(
                "more {0} than the limit of {1}",
                things,
                limit
            ))),
            None => Ok(items.iter().map(|inner| Value { inner, ..self }).collect()),
        }
    }

    /// A table with no keys but these.
    pub fn table(self, keys: &[&str]) -> Result<Table<'a>, Fault> {
        let entries = self.inner.get_ref().as_table().ok_or_else(|| self.must_be(tr("a table")))?;
        let table = Table { text: self.text, start: self.inner.span().start, entries };
        table.allow(keys).map(|()| table)
    }
}
