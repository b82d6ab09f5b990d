//! Tests of reading and saving settings and key bindings. `settings/tests.rs` has more tests of
//! typing mistakes.

use super::*;
use crate::file::Diagnostic;

#[test]
fn an_invalid_line_affects_only_its_setting_and_a_key_bound_twice_is_reported() {
    let file = SettingsFile::decode(b"music = 30\nname=Zoe\n[keys]\npause = 'at A'\n").unwrap();
    let (settings, errors) = file.read();
    assert_eq!(settings.music.get(), 30);
    assert_eq!(settings.name, "Player");
    assert!(errors[0].to_string().starts_with("line 2: \"name\" is ignored"), "{errors:?}");
    assert_eq!(errors[1].to_string(), "the key A has two uses, and only one works");
    assert_eq!(file.encode(), b"music = 30\nname=Zoe\n[keys]\npause = 'at A'\n");
}

#[test]
fn a_wrong_setting_is_reported_and_only_it_uses_the_default() {
    let text = "version = 1\nmusic = 250\nEffects = 20\nquality = 'HIGH'\nmuted = 'maybe'\ncolour = 3\n[keys]\nleft = 'j'\nright = ['Thumb']\n";
    let (settings, errors) = SettingsFile::decode(text.as_bytes()).unwrap().read();
    let mut expected = Settings::default();
    expected.effects = 20.try_into().unwrap();
    expected.quality = QualityChoice::High;
    expected.keys = settings.keys.clone();
    assert_eq!(settings, expected);
    assert_eq!(settings.keys.keys(Action::Left), [key("J")]);
    assert_eq!(settings.keys.keys(Action::Right), [key("Right"), key("at D")]);
    let mut messages: Vec<String> = errors.iter().map(Diagnostic::to_string).collect();
    messages.sort();
    assert_eq!(messages[0], "line 2: \"music\" is ignored: 250 is not from 0 to 100");
    assert!(messages[1].starts_with("line 5: \"muted\" is ignored"));
    assert_eq!(
        messages[2..],
        [
            "line 6: \"colour\" is ignored: there is no such setting",
            "line 9: \"right\" is ignored: there is no key named \"Thumb\""
        ]
    );
}

#[test]
fn saving_a_setting_leaves_the_rest_of_the_file_as_it_was_typed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, "# Mine\nMusic = 30 # quiet\neffects = 999\n").unwrap();
    open_store(&folder).change_settings(|settings| settings.music.adjust(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), "# Mine\nMusic = 40 # quiet\neffects = 999\n");
    open_store(&folder).change_settings(|settings| {
        settings.keys.swap(Action::Serve, key("Up"), &Default::default())
    });
    assert_eq!(open_store(&folder).settings().keys.keys(Action::Serve), [key("Up")]);

    fs::write(&path, "[keys]\nserve = [\n'Space', # the big one\n]").unwrap();
    open_store(&folder).change_settings(|settings| {
        settings.keys.swap(Action::Serve, key("Up"), &Default::default())
    });
    assert!(fs::read_to_string(&path).unwrap().contains("# the big one"));
}

#[test]
fn two_actions_can_swap_keys() {
    let mut keys = Settings::default().keys;
    keys.swap(Action::Serve, key("at R"), &Default::default());
    assert_eq!(
        [keys.keys(Action::Serve), keys.keys(Action::Rewind)],
        [[key("at R")], [key("Space")]]
    );
}

#[test]
fn a_custom_version_1_binding_keeps_its_key_and_a_default_one_is_updated() {
    let file = b"[keys]\nleft = ['Left', 'A']\nserve = ['W']\nmute = ['M']";
    let layout = crate::input::sample_layouts::french();
    let keys = SettingsFile::decode(file).unwrap().read().0.keys;
    let serve = if crate::platform::keyboard::MINIQUAD_NAMES_POSITIONS { 'w' } else { 'z' };
    for (place, action) in [('a', Action::Left), (serve, Action::Serve), (';', Action::Mute)] {
        assert_eq!(keys.actions(Key::Place(place), &layout), [action]);
    }
}
