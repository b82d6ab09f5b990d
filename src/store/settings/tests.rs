//! Tests of settings files with typing mistakes.

use super::*;
use crate::input::{Action, Key};
use crate::platform::folders::Folders;
use crate::store::Store;
use crate::store::disk::memory::Memory;
use crate::store::files::Stored;

const PATH: &str = "/data/settings.toml";

fn open(memory: &Memory) -> Store {
    Store::open(memory.disk(), Folders::new(Some("/data".as_ref())))
}

fn read(text: &str) -> (Settings, Vec<String>) {
    let (settings, errors) = SettingsFile::decode(text.as_bytes()).unwrap().read();
    (settings, errors.iter().map(ToString::to_string).collect())
}

/// Returns `text` after a change made in the game, and checks that the change can be read back.
fn text_after_change(text: &str, change: impl FnOnce(&mut Settings)) -> String {
    let mut file = SettingsFile::decode(text.as_bytes()).unwrap();
    let old = file.read().0;
    let mut new = old.clone();
    change(&mut new);
    file.change(&old, &new);
    assert_eq!(file.read().0, new);
    String::from_utf8(file.encode()).unwrap()
}

#[test]
fn a_mistyped_line_is_reported_and_kept_while_the_other_lines_apply() {
    let memory = Memory::default();
    memory.put(PATH, "music = 30\ndifficulty: \"hard\"\neffects = 20\n");
    let mut store = open(&memory);
    assert_eq!(
        Vec::from_iter(store.take_notices().iter().map(ToString::to_string)),
        [format!("{PATH}: line 2: \"difficulty\" is ignored: write it as difficulty = \"hard\"")]
    );
    assert_eq!([store.settings().music.get(), store.settings().effects.get()], [30, 20]);

    store.change_settings(|settings| settings.music.adjust(1));
    store.wait_for_writes();
    assert_eq!(memory.get(PATH).unwrap(), b"music = 40\ndifficulty: \"hard\"\neffects = 20\n");

    store.change_settings(|settings| settings.difficulty = Difficulty::Easy);
    store.wait_for_writes();
    assert_eq!(
        memory.get(PATH).unwrap(),
        b"music = 40\n# difficulty: \"hard\"\ndifficulty = \"easy\"\neffects = 20\n"
    );
    assert!(open(&memory).take_notices().is_empty());
}

#[test]
fn a_wrong_value_is_reported_with_the_allowed_values_and_affects_no_other_line() {
    for (line, key, reason) in [
        ("moves = no", "moves", "it must be true or false"),
        ("moves = 'yes'", "moves", "it must be true or false"),
        ("difficulty = 'brutal'", "difficulty", "it must be kids, easy, normal or hard"),
        ("difficulty = 3", "difficulty", "it must be kids, easy, normal or hard"),
        ("difficulty = hard # mine", "difficulty", "write it as difficulty = \"hard\""),
        ("difficulty = “hard”", "difficulty", "write it as difficulty = \"hard\""),
        ("quality = best", "quality", "it must be auto, low, medium or high"),
        ("language = 'klingon'", "language", "use auto, or one of en, de, es, fr, pt, sv, ru"),
        ("effects = 50%", "effects", "it must be a whole number from 0 to 100"),
        ("effects = 0.5", "effects", "it must be a whole number from 0 to 100"),
        ("effects = '50'", "effects", "write it as effects = 50"),
        ("effects 50", "effects", "write it as effects = 50"),
        ("window = 800x600", "window", "it must be a width and a height of at least [320, 240]"),
        ("window = [800, 600", "window", "it must be a width and a height of at least [320, 240]"),
        ("name = 7", "name", "it must be text in quotes"),
        ("name = \"Zoe", "name", "write it as name = \"Zoe\""),
        ("left = 'J'", "left", "it belongs under [keys]"),
        ("Muted = false", "muted", "it is already set on line 1"),
    ] {
        let (settings, errors) = read(&format!("muted = true\n{line}\nmusic = 30\n"));
        assert_eq!(errors, [format!("line 2: \"{key}\" is ignored: {reason}")]);
        let music = Percent(30);
        assert_eq!(settings, Settings { muted: true, music, ..Settings::default() }, "{line}");
    }
}

#[test]
fn mistakes_in_key_bindings_are_reported_and_the_other_bindings_apply() {
    let (settings, errors) = read("[keys\nleft = 5\nright = [\n'F7',\n]\nmusic = 30\n// mine\n");
    assert_eq!(
        errors,
        [
            "line 1: write it as [keys]",
            "line 2: \"left\" is ignored: it must be names of keys in quotes, as in [\"Left\", \"at A\"]",
            "line 6: \"music\" is ignored: it belongs above [keys]",
            "line 7: this line is ignored: it is not a setting or a comment",
        ]
    );
    assert_eq!(settings.keys.keys(Action::Right), [Key::Named("F7")]);
}

#[test]
fn a_file_in_which_every_line_is_mistyped_is_accepted_with_an_error_for_each() {
    let text = DEFAULT_SETTINGS_TOML.replace(" = ", ": ");
    let (settings, errors) = read(&text);
    assert_eq!(settings, Settings::default());
    assert_eq!(errors.len(), DEFAULT_SETTINGS_TOML.matches(" = ").count());
}

#[test]
fn a_missing_setting_is_added_to_the_right_section() {
    let mute = |settings: &mut Settings| settings.muted = true;
    let rebind = |settings: &mut Settings| {
        settings.keys.swap(Action::Serve, Key::Named("F7"), &Default::default())
    };
    assert_eq!(text_after_change("", mute), "muted = true\n");
    assert_eq!(text_after_change("muted\u{a0}= false\n", mute), "muted = true\n");
    assert_eq!(
        text_after_change("music = 30\n\n# Mine\n[keys]\nlens = 'F8'", mute),
        "music = 30\nmuted = true\n\n# Mine\n[keys]\nlens = 'F8'\n"
    );
    assert_eq!(text_after_change("music = 30", rebind), "music = 30\n\n[keys]\nserve = [\"F7\"]\n");
    for text in ["[Keys]\nlens = 'F8'", "keys = { lens = 'F8' }", "keys.lens = 'F8'", "keys = 1"] {
        let text = text_after_change(text, rebind);
        assert!(text.parse::<Table>().is_ok(), "{text}");
    }
}

#[test]
fn an_unknown_theme_is_reported_with_the_available_themes() {
    let memory = Memory::default();
    memory.put("/data/themes/Mine.toml", "version = 1");
    let notices = |theme: &str| {
        memory.put(PATH, format!("theme = '{theme}'"));
        let mut store = open(&memory);
        store.refresh_themes();
        store.check_chosen_theme();
        Vec::from_iter(store.take_notices().iter().map(ToString::to_string))
    };
    assert_eq!(
        notices("mnie"),
        [format!("{PATH}: \"theme\" cannot be \"mnie\": use tide, ember, grove, void, mine")]
    );
    for theme in ["MINE", "void", ""] {
        assert!(notices(theme).is_empty(), "{theme}");
    }
}
