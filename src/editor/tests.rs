use std::fs;

use super::*;
use crate::level::{self, Bonus, Direction};
use crate::replay::Playback;
use crate::rng::Rng;
use crate::store::disk::Disk;
use crate::task::finish;

const TOOLS: [Tool; 8] = [
    Tool::Paint,
    Tool::Erase,
    Tool::Eyedropper,
    Tool::Line,
    Tool::Box,
    Tool::Fill,
    Tool::Select,
    Tool::Path,
];

/// Creates an editor for one level. `picture` holds its rows of bricks, separated by spaces.
fn editor(picture: &str) -> Editor {
    Editor::copy_of(
        level::read(&format!(
            "version = 1\n[[level]]\nbricks = '''\n{}'''",
            picture.replace(' ', "\n")
        ))
        .unwrap(),
    )
}

/// Returns the fixed bricks as text: rows separated by spaces, with trailing empty cells left out.
fn picture(editor: &Editor) -> String {
    let text = level::write("", std::slice::from_ref(editor.level()));
    let rows = text.split("'''").nth(1).unwrap().split_whitespace();
    let trimmed = rows.map(|row| match row.trim_end_matches('.') {
        "" => ".",
        row => row,
    });
    trimmed.collect::<Vec<_>>().join(" ")
}

fn drag(
    editor: &mut Editor,
    tool: Tool,
    from: (i16, i16),
    to: (i16, i16),
) -> Result<(), EditError> {
    editor.move_cursor_to(Cell::at(from.0, from.1));
    editor.begin_stroke(tool);
    editor.move_cursor_to(Cell::at(to.0, to.1));
    editor.end_stroke()
}

#[test]
fn each_tool_changes_the_expected_cells() {
    for (tool, from, to, expected) in [
        (Tool::Paint, (0, 0), (3, 0), "rrrr g.g ggg"),
        (Tool::Erase, (0, 1), (2, 1), "ggg . ggg"),
        (Tool::Line, (0, 0), (2, 2), "rgg grg ggr"),
        (Tool::Box, (3, 2), (2, 1), "ggg g.rr ggrr"),
        (Tool::Fill, (1, 1), (1, 1), "ggg grg ggg"),
        (Tool::Fill, (0, 0), (0, 0), "rrr r.r rrr"),
    ] {
        let mut editor = editor("ggg g.g ggg");
        drag(&mut editor, tool, from, to).unwrap();
        assert_eq!(picture(&editor), expected, "{tool:?}");
    }
}

#[test]
fn mirrored_drawing_flips_gates_and_shields() {
    let mut editor = editor("[");
    editor.mirror = true;
    drag(&mut editor, Tool::Eyedropper, (0, 0), (0, 0)).unwrap();
    drag(&mut editor, Tool::Paint, (1, 0), (1, 0)).unwrap();
    editor.brush = Brush::Brick(Brick::Gate(Direction::Right));
    drag(&mut editor, Tool::Paint, (2, 0), (2, 0)).unwrap();
    assert_eq!(picture(&editor), "[[>........<]");
}

#[test]
fn a_selection_moves_copies_and_flips_with_its_bonuses() {
    let mut editor = editor("rL");
    editor.brush = Brush::Bonus(Bonus::Life);
    drag(&mut editor, Tool::Paint, (0, 0), (0, 0)).unwrap();
    drag(&mut editor, Tool::Select, (0, 0), (1, 0)).unwrap();
    drag(&mut editor, Tool::Select, (1, 0), (2, 1)).unwrap();
    editor.copy().unwrap();
    editor.move_cursor_to(Cell::at(13, 0));
    editor.paste().unwrap();
    editor.flip().unwrap();
    assert_eq!(picture(&editor), "............Jr .rL");
    assert_eq!(editor.level().tiles[&Cell::at(13, 0)].bonus, Some(Bonus::Life));
}

#[test]
fn a_path_extends_from_its_end_and_cannot_leave_the_grid() {
    let mut editor = editor("rr");
    drag(&mut editor, Tool::Select, (0, 0), (1, 0)).unwrap();
    editor.add_patrol().unwrap();
    drag(&mut editor, Tool::Path, (0, 0), (5, 2)).unwrap();
    drag(&mut editor, Tool::Path, (6, 2), (6, 6)).unwrap();
    assert!(drag(&mut editor, Tool::Path, (0, 0), (13, 0)).unwrap_err().contains("leave the grid"));
    let patrols = &editor.level().patrols;
    assert_eq!(patrols.len(), 1);
    assert_eq!(patrols[0].path, [Cell::at(5, 2), Cell::at(5, 6)]);
    assert_eq!(patrols[0].tiles.len(), 2);
}

#[test]
fn adding_a_phase_copies_the_health_and_turns_fixed_cores_into_one_patrol_per_phase() {
    let mut editor = editor(".");
    editor.brush = Brush::Brick(Brick::Core);
    drag(&mut editor, Tool::Paint, (3, 3), (4, 3)).unwrap();
    editor.edit(|level| level.phases_mut().unwrap()[0] = 7).unwrap();
    editor.add_phase().unwrap();
    assert_eq!(
        editor.level().patrols.iter().map(|patrol| patrol.phase).collect::<Vec<_>>(),
        [Some(1), Some(2)]
    );
    assert!(editor.level().patrols.iter().all(|patrol| patrol.tiles.len() == 2));
    assert_eq!(editor.level().phases(), [7, 7]);
}

#[test]
fn a_change_that_deletes_hidden_content_needs_confirmation() {
    type Change = fn(&mut Editor) -> Result<(), EditError>;
    let patrol = "patrol = [{ at = [0, 3], move = [[4, 0], [4, 2]], bricks = 'rr' }]";
    let goal = "clock = { start = 60 }\ngoal = { counts = 'bricks', phases = [1, 2] }";
    let phased = format!("{goal}\nattack = [{{ throws = 'web', phase = 2 }}]");
    let click_path: Change = |editor| {
        editor.cycle_layer(1);
        drag(editor, Tool::Path, (0, 3), (0, 3))
    };
    let erase: Change = |editor| drag(editor, Tool::Erase, (0, 0), (0, 0));
    let cases: [(&str, &str, Change, Option<DataLoss>); 9] = [
        ("r", patrol, click_path, Some(DataLoss::Path)),
        ("O", "guardian = { name = 'Argus', phases = [3, 4] }", erase, Some(DataLoss::Guardian)),
        ("O", "guardian = { name = 'Guardian', phases = [10] }", erase, None),
        ("OO", "guardian = { name = 'Argus', phases = [3, 4] }", erase, None),
        ("r", goal, |editor| editor.edit(|level| level.goal = None), Some(DataLoss::Goal)),
        ("r", &phased, Editor::remove_phase, Some(DataLoss::Phase)),
        ("r", goal, Editor::remove_phase, None),
        ("r", "", Editor::delete_level, Some(DataLoss::Level)),
        ("", "", Editor::delete_level, None),
    ];
    for (bricks, keys, change, loss) in cases {
        let text =
            format!("version = 2\n[[level]]\nbricks = '{bricks}'\n{keys}\n[[level]]\nbricks = 'g'");
        for is_confirmed in [false, true] {
            let mut editor = Editor::copy_of(level::read(&text).unwrap());
            change(&mut editor).unwrap();
            assert_eq!(editor.pending_data_loss(), loss, "{text}");
            editor.resolve_data_loss(is_confirmed);
            assert_eq!(editor.is_modified(), is_confirmed || loss.is_none(), "{text}");
        }
    }
}

#[test]
fn copying_an_empty_cell_does_not_clear_the_clipboard() {
    let mut editor = editor("g");
    editor.move_cursor_to(Cell::at(0, 0));
    editor.copy().and_then(|()| editor.delete()).unwrap();
    assert_eq!(editor.copy(), Err("There is nothing to copy.".into()));
    editor.paste().unwrap();
    assert_eq!(picture(&editor), "g");
}

#[test]
fn random_edits_can_be_read_back_and_undone() {
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let mut editor = editor("rrr");
        let start = editor.document.entries.clone();
        for _ in 0..120 {
            let [from, to] =
                [(); 2].map(|()| (rng.range(-1..=14) as i16, rng.range(-1..=18) as i16));
            editor.brush = if rng.percent(20) {
                Brush::Bonus(rng.pick(Bonus::LEGEND).1)
            } else {
                Brush::Brick(rng.pick(Brick::LEGEND).1)
            };
            editor.mirror = rng.percent(30);
            editor.cycle_layer(rng.range(0..=1));
            editor.move_level(rng.range(-1..=1) as isize);
            _ = match rng.index(16) {
                0 => editor.add_patrol(),
                1 => editor.add_level(rng.percent(50)),
                2 => editor.delete_level(),
                3 => editor.add_phase(),
                4 => editor.remove_phase(),
                5 => editor.set_grid(rng.pick(&CELL_SIZE_CHOICES)),
                6 => editor.paste(),
                7 => editor.flip().and_then(|()| editor.copy()),
                8 => editor.delete_patrol(),
                9 => editor.place_spawner(rng.index(2)),
                _ => drag(&mut editor, rng.pick(&TOOLS), from, to),
            };
            editor.resolve_data_loss(rng.percent(50));
        }
        let end = editor.document.entries.clone();
        let recovered = Editor::recover(&editor.draft()().unwrap()).unwrap();
        let recovered_levels = recovered.document.entries.iter().map(|entry| &entry.level);
        let end_levels = end.iter().map(|entry| &entry.level);
        assert!(recovered.is_modified(), "seed {seed}");
        assert!(recovered_levels.eq(end_levels), "seed {seed}");
        for _ in 0..MAX_UNDO_STEPS {
            editor.undo();
        }
        assert_eq!(editor.document.entries, start);
        assert!(!editor.is_modified());
        for _ in 0..MAX_UNDO_STEPS {
            editor.redo();
        }
        assert_eq!(editor.document.entries, end);
    }
}

#[test]
fn saving_keeps_comments_and_asks_before_replacing_a_file_that_changed_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "version = 1\n# Hello\n[[level]]\nbricks = 'g'\n").unwrap();
    let mut editor = Editor::open(&Disk::real(), &path).unwrap();
    for column in [1, 2] {
        drag(&mut editor, Tool::Paint, (column, 0), (column, 0)).unwrap();
        editor.save(&Disk::real(), &path, false).unwrap();
    }
    assert!(!editor.is_modified());
    assert!(fs::read_to_string(&path).unwrap().contains("# Hello"));
    assert_eq!(picture(&Editor::open(&Disk::real(), &path).unwrap()), "grr");

    drag(&mut editor, Tool::Paint, (5, 5), (5, 5)).unwrap();
    let mut editor = Editor::recover(&editor.draft()().unwrap()).unwrap();
    editor.save(&Disk::real(), &path, false).expect("recovered work knows its file");

    fs::write(&path, "version = 1\n[[level]]\nbricks = 'b'\n").unwrap();
    assert!(matches!(editor.save(&Disk::real(), &path, false), Err(SaveSetError::WouldReplace)));
    editor.save(&Disk::real(), &path, true).unwrap();
}

#[test]
fn an_lbreakout_file_or_an_unreadable_one_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let rows = "d.............\n".repeat(18);
    let path = folder.path().join("Theirs");
    let lbreakout_text = format!("Level:\nme\nmine\nBricks:\n{rows}Bonus:\n{rows}");
    fs::write(&path, &lbreakout_text).unwrap();
    let mut editor = Editor::open(&Disk::real(), &path).unwrap();
    assert_eq!(editor.path(), None);
    for text in [lbreakout_text.as_str(), "a shopping list"] {
        fs::write(&path, text).unwrap();
        assert!(matches!(editor.save(&Disk::real(), &path, true), Err(SaveSetError::Failed(_))));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_successful_proof_has_a_replay_that_verifies() {
    let proof = finish(prove(editor(". . rrr").level()));
    assert!(proof.cleared);
    assert!(!proof.heat.is_empty());
    assert_eq!(Playback::verify(proof.record).unwrap().bricks().left(), 0);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_a_level_with_an_enclosed_brick_is_not_proven() {
    let proof = finish(prove(editor("r# ##").level()));
    assert!(!proof.cleared);
    assert_eq!(proof.bricks_left, 1);
}
