//! Checks that every language's catalogue has every message, and no others.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use strum::VariantArray;

use super::*;
use crate::draw::Font;
use crate::game::voyage::UpgradeFamily;
use crate::game::{Difficulty, Mode};
use crate::level::{Aim, Face, GoalKind, Missile, Palette, PatrolKind, builtin};
use crate::replay::{Computer, Name};
use crate::store::QualityChoice;

/// Collects the first argument of each `tr`, `tr!` and `msg` under `path`, if it is a string literal.
fn collect_literal_messages(path: &Path, found: &mut BTreeSet<String>) {
    if path.ends_with("tests") || path.ends_with("tests.rs") || path.ends_with("node_modules") {
        return;
    } else if let Ok(entries) = std::fs::read_dir(path) {
        for entry in entries {
            collect_literal_messages(&entry.unwrap().path(), found);
        }
        return;
    }
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let code: String = text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
    let code = code.replace("\\\"", "\0");
    let calls = ["tr(\"", "tr!(\"", "msg(\""];
    for (at, call) in calls.into_iter().flat_map(|call| code.match_indices(call)) {
        if !code[..at].ends_with(|c: char| c.is_alphanumeric()) {
            found.insert(code[at + call.len()..].split('"').next().unwrap().replace('\0', "\""));
        }
    }
}

fn messages() -> BTreeSet<String> {
    fn names<T: VariantArray + Display>() -> Vec<String> {
        T::VARIANTS.iter().map(T::to_string).collect()
    }
    let mut all = BTreeSet::from_iter(
        [
            names::<Aim>(),
            names::<Computer>(),
            names::<GoalKind>(),
            names::<Difficulty>(),
            names::<Face>(),
            names::<UpgradeFamily>(),
            names::<PatrolKind>(),
            names::<Missile>(),
            names::<Palette>(),
            names::<QualityChoice>(),
        ]
        .concat(),
    );
    all.extend(Mode::VARIANTS.iter().map(|mode| mode.name()));
    for folder in ["src", "web"] {
        collect_literal_messages(folder.as_ref(), &mut all);
    }
    let voyage: toml::Table = include_str!("../../../assets/voyage.toml").parse().unwrap();
    let entries = voyage.values().filter_map(toml::Value::as_array).flatten();
    let texts = entries.flat_map(|entry| ["name", "text", "drawback"].map(|key| entry.get(key)));
    all.extend(texts.filter_map(|text| Some(text?.as_str()?.to_owned())));
    let sets = [
        builtin::campaign(),
        builtin::bonus_rounds(),
        builtin::guardians(),
        builtin::classic(),
        builtin::swarm(),
        builtin::arenas(),
    ];
    for level in sets.into_iter().flat_map(|set| set.levels) {
        all.extend([level.title, level.hint, level.chapter, level.intro, level.ending]);
        all.extend(level.guardian.map(|guardian| guardian.name));
    }
    all.remove("");
    all
}

fn translated() -> impl Iterator<Item = Language> {
    Language::all().filter(|&language| language != Language::default())
}

#[test]
#[ignore = "CI runs this, so that rewording a message does not fail `cargo test`"]
fn no_message_is_missing_and_none_is_left_over() {
    let messages = messages();
    let mut errors = Vec::new();
    assert!(messages.len() > 1000);
    for language in translated() {
        let code = language.code();
        let known: BTreeSet<_> = language.built_in_catalogue().into_keys().collect();
        for message in messages.difference(&known) {
            errors.push(format!("{code} lacks {message:?}"));
        }
        for message in known.difference(&messages) {
            errors.push(format!("{code} has no use for {message:?}"));
        }
    }
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}

#[test]
fn each_translation_has_its_values_and_its_plural_forms() {
    let slots =
        |text: &str| Vec::from_iter(text.split(['{', '}']).skip(1).step_by(2).map(String::from));
    let values = |text: &str| {
        BTreeSet::from_iter(slots(text).into_iter().filter(|slot| !slot.contains(':')))
    };
    for language in translated() {
        let forms = if language.code() == "ru" { 3 } else { 2 };
        for (message, translation) in &language.built_in_catalogue() {
            assert_eq!(values(translation), values(message), "{translation}");
            for (value, words) in slots(translation).iter().filter_map(|slot| slot.split_once(':'))
            {
                assert!(
                    values(message).contains(value) && words.split('|').count() == forms,
                    "{translation}"
                );
            }
        }
    }
}

#[test]
fn the_font_has_every_letter() {
    let font = Font::new();
    let messages = messages();
    let translations =
        translated().flat_map(|language| language.built_in_catalogue().into_values());
    let texts = translations
        .chain(Language::all().map(|language| language.native_name().into()))
        .chain(messages);
    let text: String = texts.collect();
    let letters: BTreeSet<char> = text.chars().chain(text.to_uppercase().chars()).collect();
    let missing: String = letters.into_iter().filter(|&letter| !font.has(letter)).collect();
    assert_eq!(missing, "");
}

#[test]
fn a_setting_changes_the_language_at_once_and_nothing_else_that_is_stored() {
    let stored = |presses: usize| {
        let memory = Memory::default();
        let mut tester = Tester::at_title(&memory);
        tester.click("Settings");
        for _ in 0..presses {
            tester.press(KeyCode::Right);
        }
        assert_eq!(tester.shows("Musik"), presses == 2);
        tester.press(KeyCode::Escape).starts_daily();
        tester.until(|tester| tester.app.screens.is_play()).press(KeyCode::Space).waits().quit();
        let session = &mut tester.app.session;
        let level = session.game().level().title.clone();
        (level, session.profile.saves().remove(0).title, session.setup().set.clone())
    };
    assert_eq!(stored(1), stored(2));
}

#[test]
fn the_default_names_are_shown_in_the_language_and_stored_in_english() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Settings").press(KeyCode::Right).press(KeyCode::Right).sees("Musik");
    tester.press(KeyCode::Escape).click(tr("Two players")).click(tr("Co-op campaign"));
    tester.press(KeyCode::S).press(KeyCode::Down).click(&tr!("Rename {0}…", "Gast"));
    assert!(!tester.sees(tr("Your name")).shows("Guest"));
    tester.press(KeyCode::Enter).click(tr("Play"));
    tester.until(|tester| tester.app.screens.is_play()).press(KeyCode::S).press(KeyCode::Down);
    tester.until(|tester| tester.app.session.game().score() > 0).press(KeyCode::P);
    tester.ends_game().sees("Spieler & Gast").press(KeyCode::Enter);
    let session = &tester.click(tr("Scores")).sees("Spieler & Gast").app.session;
    assert_eq!(session.profile.store().scores().tables[0].entries[0].name, "Player & Guest");
    assert_eq!([&session.settings().name, &session.settings().second_name], ["Player", "Guest"]);
}

#[test]
fn a_name_that_a_player_wrote_is_never_translated() {
    crate::app::set_language(Language::from_locale("de").unwrap());
    let shown = ["Player 2", "Player One", "Guest & Settings", "Ace"].map(Name::shown);
    assert_eq!(shown, ["Spieler 2", "Player One", "Gast & Settings", "Ace"]);
}
