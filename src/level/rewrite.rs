//! Saving an edited set over its file, keeping the comments and layout of what did not change.

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, Item, RawString, Table};

use super::write::{Rows, level_table, version_for};
use super::{Level, LevelSet, read, write};
use crate::file::handwritten::{comments_missing, put, slot, spelling};

/// `set` as text, in the manner of `original`. `origins` says which of the
/// original's levels each level came from.
pub fn rewrite(original: &str, set: &LevelSet, origins: &[Option<usize>]) -> String {
    // The levels matter more than where the comments stand, should a strange layout defeat us.
    let kept = keeping_layout(original, set, origins);
    kept.filter(|text| read(text).is_ok_and(|again| again.levels == set.levels))
        .unwrap_or_else(|| write(&set.title, &set.levels) + &comments_missing(original, ""))
}

fn keeping_layout(original: &str, set: &LevelSet, origins: &[Option<usize>]) -> Option<String> {
    let before = read(original).ok()?;
    let mut document: DocumentMut = original.parse().ok()?;
    if before.title != set.title {
        put(document.as_table_mut(), "title", toml_edit::value(&set.title));
    }
    if version_for(&set.levels) > version_for(&before.levels) {
        put(document.as_table_mut(), "version", toml_edit::value(version_for(&set.levels)));
    }
    let levels = set.levels.iter().zip(origins).map(|(level, origin)| {
        (level, origin.and_then(|index| Some((index, before.levels.get(index)?))))
    });
    match slot(document.as_table_mut(), "level") {
        Item::ArrayOfTables(tables) => {
            let table = |(level, old): Edited| match old {
                Some((index, old)) => Some(revised(tables.get(index)?, old, level)),
                None => Some(level_table(level, Rows::Full)),
            };
            *tables = levels.map(table).collect::<Option<_>>()?;
        }
        list => revise_list(list.as_array_mut()?, levels)?,
    }
    renumber(&mut document, &mut 0);
    Some(document.to_string())
}

/// A level, with its place in the original and what it was there, if it was.
type Edited<'a> = (&'a Level, Option<(usize, &'a Level)>);

/// A comment that stood in or beside something that is gone moves to above its level.
fn revised(written: &Table, old: &Level, new: &Level) -> Table {
    let mut table = written.clone();
    if old != new {
        merge(&mut table, &level_table(old, Rows::Full), &level_table(new, Rows::Full));
        let [before, after] =
            [written, &table].map(|table| DocumentMut::from(table.clone()).to_string());
        let lost = comments_missing(&before, &after);
        if !lost.is_empty() {
            let above = text_of(table.decor().prefix()).to_owned();
            table.decor_mut().set_prefix(above + &lost);
        }
    }
    table
}

/// For levels written as `level = [{ … }, { … }]`.
fn revise_list<'a>(list: &mut Array, levels: impl Iterator<Item = Edited<'a>>) -> Option<()> {
    // Each gap between two levels ends the line of the one before, and leads up to the one after.
    let mut gaps: Vec<String> =
        list.iter().map(|level| text_of(level.decor().prefix()).into()).collect();
    gaps.push(list.trailing().as_str()?.into());
    for (gap, level) in gaps[1..].iter_mut().zip(list.iter()) {
        gap.insert_str(0, text_of(level.decor().suffix()));
    }
    let split = |gap: usize| gaps[gap].split_at(gaps[gap].find('\n').map_or(0, |end| end + 1));

    let (mut revised_list, mut line_end) = (Vec::new(), split(0).0);
    for (level, old) in levels {
        let (mut value, above, next_line_end) = match old {
            Some((index, old)) => {
                let (written, above) = (list.get(index)?.as_inline_table()?, split(index).1);
                if old == level {
                    (written.clone(), above.to_owned(), split(index + 1).0)
                } else {
                    let table =
                        revised(&written.clone().into_table(), old, level).into_inline_table();
                    let mut before = written.clone();
                    before.decor_mut().clear();
                    let lost = comments_missing(&before.to_string(), &table.to_string());
                    (table, above.to_owned() + &lost, split(index + 1).0)
                }
            }
            None => (level_table(level, Rows::Full).into_inline_table(), "  ".into(), "\n"),
        };
        *value.decor_mut() = Decor::new(line_end.to_owned() + &above, "");
        revised_list.push(value);
        line_end = next_line_end;
    }
    list.set_trailing(line_end.to_owned() + split(gaps.len() - 1).1);
    list.clear();
    revised_list.into_iter().for_each(|level| list.push_formatted(level.into()));
    Some(())
}

fn text_of(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or_default()
}

/// Makes in `written` the changes that lead from `old` to `new`, and no others.
fn merge(written: &mut Table, old: &Table, new: &Table) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        written.remove(&spelling(written, key));
    }
    for (key, item) in new {
        let as_written = written.get(&spelling(written, key)).and_then(Item::as_array_of_tables);
        if let (Some(tables), Some(olds), Some(news)) =
            (as_written, old.get(key).and_then(Item::as_array_of_tables), item.as_array_of_tables())
        {
            let merged = merge_lists(tables, olds, news);
            put(written, key, Item::ArrayOfTables(merged));
        } else if differs(old, new, key) {
            put(written, key, item.clone());
        }
    }
}

/// As [`merge`], for patrols, spawners or attacks.
fn merge_lists(
    written: &ArrayOfTables,
    olds: &ArrayOfTables,
    news: &ArrayOfTables,
) -> ArrayOfTables {
    let merged = news.iter().enumerate().map(|(index, new)| {
        // An unchanged one keeps its own comments, wherever it now stands.
        let same = olds.iter().position(|old| old.to_string() == new.to_string()).unwrap_or(index);
        let (Some(table), Some(old)) = (written.get(same), olds.get(same)) else {
            return new.clone();
        };
        let mut table = table.clone();
        // A picture is measured from `at`, so the two are replaced together.
        let mut old = old.clone();
        let picture = ["at", "bricks", "bonuses"];
        if picture.iter().any(|key| differs(&old, new, key)) {
            old.retain(|key, _| {
                !picture.contains(&key) || key == "bonuses" && !new.contains_key(key)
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

/// Makes tables print in the order in which they now stand.
fn renumber(table: &mut Table, next: &mut isize) {
    table.set_position(Some(*next));
    *next += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => renumber(table, next),
            Item::ArrayOfTables(tables) => {
                tables.iter_mut().for_each(|table| renumber(table, next))
            }
            Item::None | Item::Value(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Brick, Cell};

    const BY_HAND: &str = "# My set\nversion = 1\n\n# The opener\n[[level]]\nTitle = 'One' # short\n# a picture\nbricks = '''\nrr\n'''\n\n# The mover\n[[level]]\ntitle = 'Two'\nbricks = ''\n\n# slow on purpose\n[[level.patrol]]\nmove = [3, 0]\nbricks = '''\n.\n.g\n'''\n";

    #[test]
    fn an_unchanged_set_is_saved_as_it_was_written() {
        assert_eq!(rewrite(BY_HAND, &read(BY_HAND).unwrap(), &[Some(0), Some(1)]), BY_HAND);
    }

    const IN_A_LIST: &str = "version = 1\nlevel = [ # all\n  # above one\n  { title = 'One', bricks = 'rr' }, # beside one\n  # above two\n  { title = 'Two', bricks = 'gg' }, # beside two\n  # last\n]\n# end\n";

    #[track_caller]
    fn assert_in_order(text: &str, pieces: &[&str]) {
        assert!(pieces.iter().map(|piece| text.find(piece).expect(text)).is_sorted(), "{text}");
    }

    #[test]
    fn comments_in_a_list_of_levels_follow_their_levels_too() {
        let mut set = read(IN_A_LIST).unwrap();
        assert_eq!(rewrite(IN_A_LIST, &set, &[Some(0), Some(1)]), IN_A_LIST);
        set.levels[0].tiles.insert(Cell::at(5, 5), Brick::Bomb.into());
        set.levels.swap(0, 1);
        set.levels.push(read(BY_HAND).unwrap().levels.remove(1));
        let text = rewrite(IN_A_LIST, &set, &[Some(1), Some(0), None]);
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
    fn a_comment_inside_what_is_replaced_or_removed_stays_with_its_level() {
        let original = "version = 1\n[[level]]\nbricks = ''\n[[level]]\nhint = 'x' # shy\ncell = [\n20, # wide\n20]\nbricks = ''\npatrol = [\n# mover\n{ bricks = 'r' }]\n";
        let mut set = read(original).unwrap();
        set.levels[1].hint.clear();
        set.levels[1].scale = crate::level::Scale::for_cell(14, 14);
        set.levels[1].patrols[0].speed = 90;
        let text = rewrite(original, &set, &[Some(0), Some(1)]);
        assert_eq!(read(&text).unwrap(), set);
        assert_in_order(&text, &["bricks", "# shy", "# wide", "# mover", "speed = 90"]);
    }

    #[test]
    fn comments_follow_their_levels_through_edits_and_reordering() {
        let mut set = read(BY_HAND).unwrap();
        set.levels[0].title = "Één".into();
        set.levels[0].tiles.insert(Cell::at(5, 5), Brick::Bomb.into());
        set.levels[1].patrols[0].tiles.insert(Cell::at(2, 1), Brick::Seed.into());
        set.levels.swap(0, 1);
        set.levels.push(Level::default());

        let text = rewrite(BY_HAND, &set, &[Some(1), Some(0), None]);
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
