//! Reading and writing the level sets of LBreakout2 and LBreakoutHD.

use super::text::{clean_short_text, excerpt};
use super::{Bonus, Brick, Cell, Colour, Level, LevelSet, MAX_LEVELS, Tile, Tiles};
use crate::file::Diagnostic;
use crate::file::report::Report;
use crate::language::tr;

const COLUMNS: usize = 14;
const ROWS: usize = 18;
/// How many lines at the start of a file are searched for a keyword, not counting blank lines.
const LINES_TO_RECOGNISE: usize = 8;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    /// Returns whether the line starts with `keyword` and a colon, in any letter case.
    fn has_keyword(self, keyword: &str) -> bool {
        let parts = self.text.trim_start().split_at_checked(keyword.len());
        parts.is_some_and(|(word, rest)| {
            word.eq_ignore_ascii_case(keyword) && rest.trim_start().starts_with(':')
        })
    }

    fn is_keyword(self) -> bool {
        ["level", "bricks", "bonus", "version"].iter().any(|keyword| self.has_keyword(keyword))
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines().zip(1..).map(|(text, number)| Line { number, text })
}

/// Returns whether `text` is in LBreakout's format, which is so if one of its first lines has a
/// keyword. The search stops at the first `[[level]]` heading, because a hint in Carom's format can
/// look like a keyword.
pub fn recognises(text: &str) -> bool {
    let head = lines(text).filter(|line| !line.is_blank()).take(LINES_TO_RECOGNISE);
    head.take_while(|line| !line.text.trim_start().starts_with("[[")).any(Line::is_keyword)
}

/// Returns whether `text` has a "Bricks:" line with rows under it. This tells a level set from a
/// chat message that happens to use the same words.
pub fn has_rows(text: &str) -> bool {
    let is_row = |line: &Line| {
        let row = line.text.trim();
        !row.contains(char::is_whitespace) && (row.len() == COLUMNS || row.starts_with('.'))
    };
    let below = lines(text).skip_while(|line| !line.has_keyword("bricks")).skip(1);
    below.filter(|line| !line.is_blank()).take(ROWS).filter(is_row).count() > 1
}

/// Returns the set, and a warning for each row that has unknown characters or is too long. Those
/// cells are dropped, as LBreakout drops them.
pub fn read(text: &str) -> Result<(LevelSet, Vec<Diagnostic>), Diagnostic> {
    let mut all: Vec<Line> = lines(text).skip_while(|line| line.is_blank()).collect();
    // If the file's line ends were converted twice, an empty line follows every real line.
    if all.iter().skip(1).step_by(2).all(|line| line.text.is_empty()) {
        all = all.into_iter().step_by(2).collect();
    }
    let mut reader = Reader { rest: &all, last_line: all.last().map_or(1, |line| line.number) };
    let mut levels = Vec::new();
    let mut report = Report::default();
    while let Some(&line) = reader.rest.first()
        && !report.is_full()
    {
        if line.is_blank() || line.has_keyword("version") {
            reader.take(1);
        } else if levels.len() == MAX_LEVELS {
            let cause = tr!("more levels than the limit of {0}", MAX_LEVELS);
            report.add(Diagnostic::at(line.number, cause));
            break;
        } else {
            match reader.level(&mut report) {
                Ok(level) => levels.push(level),
                Err(diagnostic) => {
                    report.add(diagnostic);
                    reader.skip_to_next_level();
                }
            }
        }
    }
    let warnings = report.finish()?;
    if levels.is_empty() {
        return Err(reader.missing_keyword_error("Level"));
    }
    if ends_in_middle_of_row(text, &all) {
        let cause = tr("the file is cut off in the middle of this row");
        return Err(Diagnostic::at(reader.last_line, cause));
    }
    Ok((LevelSet { title: String::new(), levels }, warnings))
}

/// Returns whether the file was cut off in its last row. The sign is a short last row with no line
/// end, where the rows before it have the full length.
fn ends_in_middle_of_row(text: &str, lines: &[Line]) -> bool {
    let [.., previous, last] = *lines else { return false };
    let is_unfinished = !text.ends_with('\n') && !last.is_blank() && last.text.len() < COLUMNS;
    let mut earlier_rows = lines.iter().rev().skip(1).take(ROWS - 1);
    is_unfinished && earlier_rows.all(|line| line.text.len() >= COLUMNS) && !previous.is_keyword()
}

struct Reader<'a> {
    /// The lines that have not been read yet.
    rest: &'a [Line<'a>],
    /// The number of the file's last line.
    last_line: usize,
}

impl<'a> Reader<'a> {
    fn level(&mut self, report: &mut Report) -> Result<Level, Diagnostic> {
        let (author, title) = self.author_and_title()?;
        let bricks = self.rows("Bricks")?;
        let bonuses = self.rows("Bonus")?;
        for &row in &bricks {
            warn_of_lost_cells(
                row,
                tr("brick"),
                |symbol| brick_from_symbol(symbol).is_some(),
                report,
            );
        }
        for &row in &bonuses {
            warn_of_lost_cells(
                row,
                tr("bonus"),
                |symbol| bonus_from_symbol(symbol).is_some(),
                report,
            );
        }
        let mut tiles = Tiles::new();
        for (row, (bricks, bonuses)) in (0..).zip(bricks.iter().zip(bonuses)) {
            let mut bricks = bricks.text.chars();
            let mut bonuses = bonuses.text.chars();
            for column in 0..COLUMNS as i16 {
                let brick = bricks.next().and_then(brick_from_symbol);
                let tile = Tile { brick, bonus: bonuses.next().and_then(bonus_from_symbol) };
                if tile != Tile::default() {
                    tiles.insert(Cell { row, column }, tile);
                }
            }
        }
        Ok(Level { title, author, tiles, ..Level::default() })
    }

    /// Reads the "Level:" line and returns the author and the title that follow it.
    fn author_and_title(&mut self) -> Result<(String, String), Diagnostic> {
        let start = self.take_keyword("Level")?;
        // If exactly two lines come before "Bricks:", they are names even if they look like
        // keywords.
        let has_two_name_lines = self.rest.get(2).is_some_and(|line| line.has_keyword("bricks"));
        let block = if has_two_name_lines { self.take(2) } else { self.take_until_keyword() };
        if !self.rest.first().is_some_and(|line| line.has_keyword("bricks")) {
            let extra = block.iter().filter(|line| !line.is_blank()).nth(2);
            return Err(match extra {
                Some(&line) => unexpected_line_error(line, "Bricks"),
                None => self.missing_keyword_error("Bricks"),
            });
        }
        let name = |line: &Line| {
            clean_short_text(line.text).map_err(|cause| Diagnostic::at(line.number, cause))
        };
        let written: Vec<Line> =
            block.iter().copied().filter(|line| has_two_name_lines || !line.is_blank()).collect();
        match &written[..] {
            [] => Ok(Default::default()),
            [author, title] => Ok((name(author)?, name(title)?)),
            [only] => Err(Diagnostic::at(
                only.number,
                tr!(
                    "cannot tell whether \"{0}\" is the author or the title: put exactly two lines after \"Level:\"",
                    excerpt(only.text)
                ),
            )),
            _ => Err(Diagnostic::at(
                start,
                tr!(
                    "expected an author and a title before \"Bricks:\", found {0} lines",
                    written.len()
                ),
            )),
        }
    }

    /// Reads the 18 rows under a keyword. Blank lines count as empty rows only if the total is then
    /// 18.
    fn rows(&mut self, keyword: &str) -> Result<Vec<Line<'a>>, Diagnostic> {
        let start = self.take_keyword(keyword)?;
        let block = self.take_until_keyword();
        let lines_where =
            |keep: fn(&Line) -> bool| block.iter().copied().filter(keep).collect::<Vec<_>>();
        let non_blank = lines_where(|line| !line.is_blank());
        let count = non_blank.len();
        let has_only_trailing_blanks = block.len() > ROWS
            && count <= ROWS
            && block[count..].iter().all(|line| line.is_blank());
        let interpretations =
            [block.to_vec(), non_blank, lines_where(|line| !line.text.is_empty())];
        if let Some(rows) = interpretations.into_iter().find(|rows| rows.len() == ROWS) {
            return Ok(rows);
        }
        if has_only_trailing_blanks {
            return Ok(block[..ROWS].to_vec());
        }
        Err(if block.len() < ROWS && self.rest.is_empty() {
            Diagnostic::at(
                self.last_line,
                tr!(
                    "the file is cut off: \"{0}:\" on line {1} has {2} of its {3} rows",
                    keyword,
                    start,
                    count,
                    ROWS
                ),
            )
        } else if block.len() > ROWS && count < ROWS {
            Diagnostic::at(
                start,
                tr!(
                    "cannot tell which blank lines under \"{0}:\" are rows: draw empty rows with dots",
                    keyword
                ),
            )
        } else {
            Diagnostic::at(start, tr!("\"{0}:\" needs {1} rows, and has {2}", keyword, ROWS, count))
        })
    }

    /// Consumes the line with `keyword`, and returns its number.
    fn take_keyword(&mut self, keyword: &str) -> Result<usize, Diagnostic> {
        match self.rest.first() {
            Some(line) if line.has_keyword(keyword) => Ok(self.take(1)[0].number),
            _ => Err(self.missing_keyword_error(keyword)),
        }
    }

    fn missing_keyword_error(&self, keyword: &str) -> Diagnostic {
        match self.rest.first() {
            Some(&line) => unexpected_line_error(line, keyword),
            None => {
                Diagnostic::at(self.last_line, tr!("the file is cut off before \"{0}:\"", keyword))
            }
        }
    }

    fn skip_to_next_level(&mut self) {
        self.take(self.rest.iter().take_while(|line| !line.has_keyword("level")).count());
    }

    fn take_until_keyword(&mut self) -> &'a [Line<'a>] {
        self.take(self.rest.iter().take_while(|line| !line.is_keyword()).count())
    }

    fn take(&mut self, count: usize) -> &'a [Line<'a>] {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }
}

fn unexpected_line_error(line: Line, keyword: &str) -> Diagnostic {
    Diagnostic::at(
        line.number,
        tr!("expected \"{0}:\", found \"{1}\"", keyword, excerpt(line.text)),
    )
}

/// Warns about the cells of a row that are dropped. LBreakout reads an unknown character as an
/// empty cell, and ignores everything after the last column.
fn warn_of_lost_cells(row: Line, kind: &str, is_known: fn(char) -> bool, report: &mut Report) {
    let is_drawn = |symbol: &char| *symbol != '.' && !symbol.is_whitespace();
    let symbols = row.text.chars().take(COLUMNS).filter(is_drawn);
    let unknown: Vec<char> = symbols.filter(|&symbol| !is_known(symbol)).collect();
    if let Some(first) = unknown.first() {
        report.warn(|| {
            let cause = tr!(
                "'{0}' is not a {1} in LBreakout's format, so this row loses {2} {2:cell|cells}",
                first,
                kind,
                unknown.len()
            );
            Diagnostic::at(row.number, cause)
        });
    }
    let past_last_column =
        row.text.chars().skip(COLUMNS).filter(|&symbol| is_known(symbol)).count();
    if past_last_column > 0 {
        report.warn(|| {
            let cause = tr!(
                "this row is longer than {0} columns, so it loses {1} {1:cell|cells}",
                COLUMNS,
                past_last_column
            );
            Diagnostic::at(row.number, cause)
        });
    }
}

fn bonus_from_symbol(symbol: char) -> Option<Bonus> {
    Bonus::from_symbol(symbol).filter(|bonus| bonus.in_lbreakout())
}

fn brick_from_symbol(symbol: char) -> Option<Brick> {
    Some(match symbol {
        'E' => Brick::Steel,
        '#' => Brick::Stone,
        '@' => Brick::Prism,
        'a' => Brick::Tough(1),
        'b' => Brick::Tough(2),
        'c' => Brick::Tough(3),
        'v' => Brick::Hidden,
        'x' => Brick::Healing(1),
        'y' => Brick::Healing(2),
        'z' => Brick::Healing(3),
        'd' => Brick::Plain(Colour::Red),
        'e' => Brick::Plain(Colour::Orange),
        'f' | 'F' => Brick::Plain(Colour::Green),
        'g' | 'G' => Brick::Plain(Colour::Blue),
        'h' | 'H' => Brick::Plain(Colour::Yellow),
        'i' | 'I' => Brick::Plain(Colour::Magenta),
        'j' | 'J' => Brick::Plain(Colour::White),
        'k' | 'K' => Brick::Plain(Colour::Grey),
        '*' => Brick::Bomb,
        '!' => Brick::Seed,
        _ => return None,
    })
}

/// Writes a set in LBreakout's format, or fails with the first feature that the format lacks.
/// Hints, par times and palettes are dropped without an error, and cyan bricks become blue.
pub fn write(levels: &[Level]) -> Result<String, String> {
    let mut text = String::from("Version: 1.00\n");
    for (number, level) in (1..).zip(levels) {
        text += &level_text(level)
            .map_err(|what| tr!("level {0} has {1}, which LBreakout lacks", number, what))?;
    }
    Ok(text)
}

fn level_text(level: &Level) -> Result<String, String> {
    let unsupported = [
        (
            level.scale.cell_width != 40 || level.scale.cell_height != 20,
            tr("cells other than 40 × 20"),
        ),
        (!level.patrols.is_empty(), tr("a patrol")),
        (level.guardian.is_some(), tr("a guardian")),
        (!level.spawners.is_empty(), tr("a spawner")),
        (!level.attacks.is_empty(), tr("an attack")),
        (level.clock.is_some(), tr("a clock")),
    ];
    if let Some((_, what)) = unsupported.into_iter().find(|&(has, _)| has) {
        return Err(what.into());
    }
    let mut brick_rows = [['.'; COLUMNS]; ROWS];
    let mut bonus_rows = [['.'; COLUMNS]; ROWS];
    for (cell, tile) in &level.tiles {
        let (row, column) = (cell.row as usize, cell.column as usize);
        if let Some(carom_brick) = tile.brick {
            let carom_brick = if carom_brick == Brick::Plain(Colour::Cyan) {
                Brick::Plain(Colour::Blue)
            } else {
                carom_brick
            };
            let lbreakout_symbol = "E#@abcvxyzdefghijk*!"
                .chars()
                .find(|&symbol| brick_from_symbol(symbol) == Some(carom_brick));
            brick_rows[row][column] = lbreakout_symbol
                .ok_or_else(|| tr!("the brick \"{0}\"", carom_brick.describe().0))?;
        }
        match tile.bonus {
            Some(bonus) if !bonus.in_lbreakout() => {
                return Err(tr!("the bonus \"{0}\"", bonus.describe().0));
            }
            Some(bonus) => bonus_rows[row][column] = bonus.symbol(),
            None => {}
        }
    }
    let [bricks, bonuses] =
        [brick_rows, bonus_rows].map(|rows| rows.map(String::from_iter).join("\n"));
    let author = if level.author.is_empty() { "Unknown" } else { &level.author };
    let title = if level.title.is_empty() { "Untitled" } else { &level.title };
    Ok(format!("Level:\n{author}\n{title}\nBricks:\n{bricks}\nBonus:\n{bonuses}\n"))
}
