//! Reads pictures: the rows of characters that lay out bricks and bonuses in Carom's level format.

use super::table::{Table, Value};
use super::{Bonus, Brick, Cell, CellScale, Tiles};
use crate::file::Diagnostic;
use crate::file::report::Report;
use crate::language::{msg, tr};

/// Reads the pictures of a level or a patrol, whose top left cell is `origin`.
pub fn read_tiles(table: Table, origin: Cell, scale: CellScale, report: &mut Report) -> Tiles {
    let mut tiles = Tiles::new();
    if let Some(bricks) = report.check(table.require("bricks")) {
        read_picture(bricks, origin, scale, report, |cell, symbol| {
            let brick = Brick::from_symbol(symbol).ok_or(msg("brick"))?;
            tiles.entry(cell).or_default().brick = Some(brick);
            Ok(())
        });
    }
    if let Some(bonuses) = table.get("bonuses") {
        read_picture(bonuses, origin, scale, report, |cell, symbol| {
            let bonus = Bonus::from_symbol(symbol).ok_or(msg("bonus"))?;
            tiles.entry(cell).or_default().bonus = Some(bonus);
            Ok(())
        });
    }
    // A `BTreeMap` that is built all at once takes half the memory.
    tiles.into_iter().collect()
}

/// Calls `place` for each character that is not an empty cell. For an unknown character, `place`
/// returns the name of what it expected: "brick" or "bonus".
fn read_picture(
    value: Value,
    origin: Cell,
    scale: CellScale,
    report: &mut Report,
    mut place: impl FnMut(Cell, char) -> Result<(), &'static str>,
) {
    let Some(text) = report.check(value.string()) else { return };
    let rows = || text.lines().enumerate().filter(|(_, row)| !row.trim().is_empty());
    let brick_rows = || rows().map(|(_, row)| row).filter(|row| !looks_like_comment(row));
    // If the picture uses spaces for empty cells, "# rg" is an ordinary row and not a comment.
    let uses_spaces = brick_rows().any(|row| row.trim().contains(char::is_whitespace));
    let mut expected_indent = brick_rows().next().map(indent_of);
    for ((line, row_text), row) in rows().zip(origin.row..) {
        let at_this_row = |cause: &str| Diagnostic::at(value.first_line_of_string() + line, cause);
        if row >= scale.rows() {
            let cause = tr!("this row is below the last of the level's {0} rows", scale.rows());
            return report.add(at_this_row(&cause));
        }
        let is_comment = !uses_spaces && looks_like_comment(row_text);
        let result = if expected_indent.is_some_and(|indent| indent != indent_of(row_text)) {
            // Report a wrong indent only once. If the first row is the wrong one, every other row
            // would differ from it.
            expected_indent = None;
            Err(tr("this row is not indented like the first: draw empty cells as dots").into())
        } else {
            read_row(row_text, Cell { row, ..origin }, scale, &mut place)
        };
        let comment_error = || {
            at_this_row(tr(
                "a picture cannot hold a comment, so this one is read as cells: move it outside the quotes",
            ))
        };
        match result {
            Ok(()) if is_comment => report.warn(comment_error),
            Ok(()) => {}
            Err(_) if is_comment => report.add(comment_error()),
            Err(cause) => report.add(at_this_row(&cause)),
        }
        if report.is_full() {
            return;
        }
    }
}

fn read_row(
    text: &str,
    first: Cell,
    scale: CellScale,
    place: &mut impl FnMut(Cell, char) -> Result<(), &'static str>,
) -> Result<(), String> {
    for (column, symbol) in (0..).zip(text.trim().chars()) {
        let cell = first + Cell::at(column, 0);
        if !scale.contains(cell) {
            let columns = scale.columns();
            return Err(tr!("this row runs past the last of the level's {0} columns", columns));
        }
        if symbol != '.' && !symbol.is_whitespace() {
            place(cell, symbol).map_err(|kind| {
                tr!("'{0}' in column {1} is not a {2}", symbol, column + 1, tr(kind))
            })?;
        }
    }
    Ok(())
}

fn indent_of(row: &str) -> usize {
    row.len() - row.trim_start().len()
}

/// Returns whether a row looks like a comment: it has a space, and a word after a `#`. This is only
/// a guess, because `#` is also the character for steel.
fn looks_like_comment(row: &str) -> bool {
    let row = row.trim();
    let Some((before, after)) = row.rsplit_once('#') else { return false };
    let before = before.trim_end_matches('#');
    let hash_starts_a_word = before.is_empty() || before.ends_with(char::is_whitespace);
    // One repeated letter is a run of bricks, not a word.
    let mut pairs = after.chars().zip(after.chars().skip(1));
    let has_word = pairs.any(|(a, b)| a.is_alphabetic() && b.is_alphabetic() && a != b);
    row.contains(char::is_whitespace) && hash_starts_a_word && has_word
}
