//! Saving an edited set over its file, keeping the comments and layout of what did not change.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::write::{Rows, level_table};
use super::{Level, LevelSet, read, write};
use crate::file::handwritten::{put, spelling};

/// `set` as text, in the manner of `original`. `origins` says which of the
/// original's levels each level came from.
pub fn rewrite(original: &str, set: &LevelSet, origins: &[Option<usize>]) -> String {
    let kept = keeping_comments(original, set, origins);
    // The levels matter more than the comments, should a strange layout defeat us.
    kept.filter(|text| read(text).is_ok_and(|again| again.levels == set.levels))
        .unwrap_or_else(|| write(&set.title, &set.levels))
}

fn keeping_comments(original: &str, set: &LevelSet, origins: &[Option<usize>]) -> Option<String> {
    let before = read(original).ok()?;
    let mut document: DocumentMut = original.parse().ok()?;
    let key = spelling(document.as_table(), "level");
    let tables = document.remove(&key)?.into_array_of_tables().ok()?;
    if before.title != set.title {
        put(document.as_table_mut(), "title", toml_edit::value(&set.title));
    }
    let levels = set.levels.iter().zip(origins).map(|(level, origin)| {
        let old = origin.and_then(|index| tables.get(index).zip(before.levels.get(index)));
        old.map_or_else(
            || level_table(level, Rows::Full),
            |(table, old)| revised(table, old, level),
        )
    });
    document[&key] = Item::ArrayOfTables(levels.collect());
    renumber(&mut document, &mut 0);
    Some(document.to_string())
}

fn revised(written: &Table, old: &Level, new: &Level) -> Table {
    let mut table = written.clone();
    if old != new {
        merge(&mut table, &level_table(old, Rows::Full), &level_table(new, Rows::Full));
    }
    table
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
            let merged = merge_patrols(tables, olds, news);
            put(written, key, Item::ArrayOfTables(merged));
        } else if old.get(key).map(Item::to_string) != Some(item.to_string()) {
            put(written, key, item.clone());
        }
    }
}

fn merge_patrols(
    written: &ArrayOfTables,
    olds: &ArrayOfTables,
    news: &ArrayOfTables,
) -> ArrayOfTables {
    let merged = news.iter().enumerate().map(|(index, new)| {
        // An unchanged patrol keeps its own comments, wherever it now stands.
        let same = olds.iter().position(|old| old.to_string() == new.to_string()).unwrap_or(index);
        let (Some(table), Some(old)) = (written.get(same), olds.get(same)) else {
            return new.clone();
        };
        let mut table = table.clone();
        // A picture is measured from `at`, so the two are replaced together.
        let mut old = old.clone();
        if ["at", "bricks", "bonuses"]
            .iter()
            .any(|key| old.get(key).map(Item::to_string) != new.get(key).map(Item::to_string))
        {
            old.retain(|key, _| {
                key == "bonuses" && !new.contains_key(key)
                    || !["at", "bricks", "bonuses"].contains(&key)
            });
        }
        merge(&mut table, &old, new);
        table
    });
    merged.collect()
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
