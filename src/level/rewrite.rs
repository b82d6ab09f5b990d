//! Writes an edited set back to its file, keeping the comments and layout of what did not change.

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, Item, RawString, Table};

use super::write::{RowPadding, level_table, version_for};
use super::{Level, LevelSet, read, write};
use crate::file::handwritten::{item_mut, key_as_written, missing_comments, set_keeping_comments};

/// Returns `set` as text, with the comments and layout of `original`. For each level of `set`,
/// `origins` has its index in `original`, or `None` if the level is new.
pub fn rewrite(original: &str, set: &LevelSet, origins: &[Option<usize>]) -> String {
    let round_trips = |text: &str| read(text).is_ok_and(|again| again.levels == set.levels);
    match rewrite_in_place(original, set, origins) {
        Some(text) if round_trips(&text) => text,
        // An unusual layout could not be kept. Correct levels matter more than the position of the
        // comments, so write the set from scratch and append the comments.
        _ => write(&set.title, &set.levels) + &missing_comments(original, ""),
    }
}

fn rewrite_in_place(original: &str, set: &LevelSet, origins: &[Option<usize>]) -> Option<String> {
    let before = read(original).ok()?;
    let mut document: DocumentMut = original.parse().ok()?;
    if before.title != set.title {
        set_keeping_comments(document.as_table_mut(), "title", toml_edit::value(&set.title));
    }
    if version_for(&set.levels) > version_for(&before.levels) {
        set_keeping_comments(
            document.as_table_mut(),
            "version",
            toml_edit::value(version_for(&set.levels)),
        );
    }
    let original_level = |index: usize| Some((index, before.levels.get(index)?));
    let levels = set
        .levels
        .iter()
        .zip(origins)
        .map(|(level, origin)| (level, origin.and_then(original_level)));
    match item_mut(document.as_table_mut(), "level") {
        Item::ArrayOfTables(tables) => {
            let table = |(level, old): EditedLevel| match old {
                Some((index, old)) => Some(updated_table(tables.get(index)?, old, level)),
                None => Some(level_table(level, RowPadding::Full)),
            };
            *tables = levels.map(table).collect::<Option<_>>()?;
        }
        list => update_inline_list(list.as_array_mut()?, levels)?,
    }
    renumber(&mut document, &mut 0);
    Some(document.to_string())
}

/// A level, with its index and contents in the original file unless it is new.
type EditedLevel<'a> = (&'a Level, Option<(usize, &'a Level)>);

/// Updates one level's table. If a removed value had a comment, the comment moves above the level.
fn updated_table(written: &Table, old: &Level, new: &Level) -> Table {
    let mut table = written.clone();
    if old != new {
        merge(&mut table, &level_table(old, RowPadding::Full), &level_table(new, RowPadding::Full));
        let [before, after] =
            [written, &table].map(|table| DocumentMut::from(table.clone()).to_string());
        let lost_comments = missing_comments(&before, &after);
        if !lost_comments.is_empty() {
            let above = text_of(table.decor().prefix()).to_owned();
            table.decor_mut().set_prefix(above + &lost_comments);
        }
    }
    table
}

/// Updates levels that are written as `level = [{ … }, { … }]`.
fn update_inline_list<'a>(
    list: &mut Array,
    levels: impl Iterator<Item = EditedLevel<'a>>,
) -> Option<()> {
    // A gap is the text between two levels, and has two parts. Up to the first line end it belongs
    // to the previous level, and the rest belongs to the next level.
    let mut gaps: Vec<String> =
        list.iter().map(|level| text_of(level.decor().prefix()).into()).collect();
    gaps.push(list.trailing().as_str()?.into());
    for (gap, level) in gaps[1..].iter_mut().zip(list.iter()) {
        gap.insert_str(0, text_of(level.decor().suffix()));
    }
    let split_gap = |gap: usize| gaps[gap].split_at(gaps[gap].find('\n').map_or(0, |end| end + 1));

    let mut updated_list = Vec::new();
    let mut line_end = split_gap(0).0;
    for (level, old) in levels {
        let (mut value, above, next_line_end) = match old {
            Some((index, old)) => {
                let written = list.get(index)?.as_inline_table()?;
                let above = split_gap(index).1;
                if old == level {
                    (written.clone(), above.to_owned(), split_gap(index + 1).0)
                } else {
                    let table = updated_table(&written.clone().into_table(), old, level)
                        .into_inline_table();
                    let mut before = written.clone();
                    before.decor_mut().clear();
                    let lost_comments = missing_comments(&before.to_string(), &table.to_string());
                    (table, above.to_owned() + &lost_comments, split_gap(index + 1).0)
                }
            }
            None => (level_table(level, RowPadding::Full).into_inline_table(), "  ".into(), "\n"),
        };
        *value.decor_mut() = Decor::new(line_end.to_owned() + &above, "");
        updated_list.push(value);
        line_end = next_line_end;
    }
    list.set_trailing(line_end.to_owned() + split_gap(gaps.len() - 1).1);
    list.clear();
    for level in updated_list {
        list.push_formatted(level.into());
    }
    Some(())
}

fn text_of(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or_default()
}

/// Applies the differences between `old` and `new` to `written`, and changes nothing else.
fn merge(written: &mut Table, old: &Table, new: &Table) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        written.remove(&key_as_written(written, key));
    }
    for (key, item) in new {
        let as_written =
            written.get(&key_as_written(written, key)).and_then(Item::as_array_of_tables);
        if let Some(tables) = as_written
            && let Some(old_tables) = old.get(key).and_then(Item::as_array_of_tables)
            && let Some(new_tables) = item.as_array_of_tables()
        {
            let merged = merge_lists(tables, old_tables, new_tables);
            set_keeping_comments(written, key, Item::ArrayOfTables(merged));
        } else if differs(old, new, key) {
            set_keeping_comments(written, key, item.clone());
        }
    }
}

/// Like [`merge`], for a list of patrols, parts, spawners or attacks.
fn merge_lists(
    written: &ArrayOfTables,
    old_tables: &ArrayOfTables,
    new_tables: &ArrayOfTables,
) -> ArrayOfTables {
    let merged = new_tables.iter().enumerate().map(|(index, new)| {
        // An unchanged table keeps its comments, even if it has moved in the list.
        let old_index =
            old_tables.iter().position(|old| old.to_string() == new.to_string()).unwrap_or(index);
        let (Some(table), Some(old)) = (written.get(old_index), old_tables.get(old_index)) else {
            return new.clone();
        };
        let mut table = table.clone();
        // A picture's position is relative to `at`, so they must be replaced together. `merge`
        // writes every key that `old` lacks, and removes a key that only `old` has.
        let mut old = old.clone();
        let picture_keys = ["at", "bricks", "bonuses"];
        if picture_keys.iter().any(|key| differs(&old, new, key)) {
            old.retain(|key, _| {
                let is_removed_bonuses = key == "bonuses" && !new.contains_key(key);
                !picture_keys.contains(&key) || is_removed_bonuses
            });
        }
        merge(&mut table, &old, new);
        table
    });
    merged.collect()
}

fn differs(old: &Table, new: &Table, key: &str) -> bool {
    old.get(key).map(Item::to_string) != new.get(key).map(Item::to_string)
}

/// Renumbers the tables, so that `toml_edit` prints them in their current order.
fn renumber(table: &mut Table, next: &mut isize) {
    table.set_position(Some(*next));
    *next += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => renumber(table, next),
            Item::ArrayOfTables(tables) => {
                for table in tables.iter_mut() {
                    renumber(table, next);
                }
            }
            Item::None | Item::Value(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Brick, Cell};

    const HANDWRITTEN: &str = "# My set\nversion = 1\n\n# The opener\n[[level]]\nTitle = 'One' # short\n# a picture\nbricks = '''\nrr\n'''\n\n# The mover\n[[level]]\ntitle = 'Two'\nbricks = ''\n\n# slow on purpose\n[[level.patrol]]\nmove = [3, 0]\nbricks = '''\n.\n.g\n'''\n";

    #[test]
    fn an_unchanged_set_is_saved_as_it_was_written() {
        assert_eq!(
            rewrite(HANDWRITTEN, &read(HANDWRITTEN).unwrap(), &[Some(0), Some(1)]),
            HANDWRITTEN
        );
    }

    const INLINE_LIST: &str = "version = 1\nlevel = [ # all\n  # above one\n  { title = 'One', bricks = 'rr' }, # beside one\n  # above two\n  { title = 'Two', bricks = 'gg' }, # beside two\n  # last\n]\n# end\n";

    #[track_caller]
    fn assert_in_order(text: &str, pieces: &[&str]) {
        assert!(pieces.iter().map(|piece| text.find(piece).expect(text)).is_sorted(), "{text}");
    }

    #[test]
    fn comments_in_an_inline_list_move_with_their_levels() {
        let mut set = read(INLINE_LIST).unwrap();
        assert_eq!(rewrite(INLINE_LIST, &set, &[Some(0), Some(1)]), INLINE_LIST);
        set.levels[0].tiles.insert(Cell::at(5, 5), Brick::Bomb.into());
        set.levels.swap(0, 1);
        set.levels.push(read(HANDWRITTEN).unwrap().levels.remove(1));
        let text = rewrite(INLINE_LIST, &set, &[Some(1), Some(0), None]);
        assert_eq!(read(&text).unwrap(), set);
        assert_in_order(
            &text,
            &[
                "# all",
                "# above two",
                "Two",
                "# beside two",
                "# above one",
                "One",
                "# beside one",
                "# last",
                "# end",
            ],
        );
    }

    #[test]
    fn a_comment_on_a_replaced_or_removed_value_stays_with_its_level() {
        let original = "version = 1\n[[level]]\nbricks = ''\n[[level]]\nhint = 'x' # shy\ncell = [\n20, # wide\n20]\nbricks = ''\npatrol = [\n# mover\n{ bricks = 'r' }]\n";
        let mut set = read(original).unwrap();
        set.levels[1].hint.clear();
        set.levels[1].scale = crate::level::CellScale::for_cell(14, 14);
        set.levels[1].patrols[0].speed = 90;
        let text = rewrite(original, &set, &[Some(0), Some(1)]);
        assert_eq!(read(&text).unwrap(), set);
        assert_in_order(&text, &["bricks", "# shy", "# wide", "# mover", "speed = 90"]);
    }

    #[test]
    fn comments_follow_their_levels_through_edits_and_reordering() {
        let mut set = read(HANDWRITTEN).unwrap();
        set.levels[0].title = "Één".into();
        set.levels[0].tiles.insert(Cell::at(5, 5), Brick::Bomb.into());
        set.levels[1].patrols[0].tiles.insert(Cell::at(2, 1), Brick::Seed.into());
        set.levels.swap(0, 1);
        set.levels.push(Level::default());

        let text = rewrite(HANDWRITTEN, &set, &[Some(1), Some(0), None]);
        assert_eq!(read(&text).unwrap(), set);
        let comments = [
            "# My set",
            "# The mover",
            "# slow on purpose",
            "# The opener",
            "# short",
            "# a picture",
        ];
        assert!(comments.map(|comment| text.find(comment).expect(comment)).is_sorted(), "{text}");
    }
}
