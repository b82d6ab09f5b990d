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
    // Hide the escaped quotes, so that the next quote always ends the string literal.
    let code = code.replace("\\\"", "\0");
    let calls = ["tr(\"", "tr!(\"", "msg(\""];
    for call in calls {
        for (at, _) in code.match_indices(call) {
            // Skip a longer name that only ends in the same letters, such as `push_str`.
            if code[..at].ends_with(|c: char| c.is_alphanumeric()) {
                continue;
            }
            let message = code[at + call.len()..].split('"').next().unwrap();
            found.insert(message.replace('\0', "\""));
        }
    }
}

/// Returns every English message that needs a translation, from the code and from the assets.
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
    for entry in entries {
        for key in ["name", "text", "drawback"] {
            let text = entry.get(key).and_then(toml::Value::as_str);
            all.extend(text.map(String::from));
        }
    }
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

fn translated_languages() -> impl Iterator<Item = Language> {
    Language::all().filter(|&language| language != Language::default())
}

#[test]
#[ignore = "CI runs this, so that rewording a message does not fail `cargo test`"]
fn no_catalogue_lacks_a_message_or_has_an_unused_one() {
    let messages = messages();
    let mut errors = Vec::new();
    assert!(messages.len() > 1000);
    for language in translated_languages() {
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
    // A placeholder is the text between braces: a value such as `0`, or a value with its plural
    // forms, such as `0:brick|bricks`.
    let placeholders =
        |text: &str| Vec::from_iter(text.split(['{', '}']).skip(1).step_by(2).map(String::from));
    let values = |text: &str| {
        BTreeSet::from_iter(placeholders(text).into_iter().filter(|inner| !inner.contains(':')))
    };
    for language in translated_languages() {
        let plural_form_count = if language.code() == "ru" { 3 } else { 2 };
        for (message, translation) in &language.built_in_catalogue() {
            assert_eq!(values(translation), values(message), "{translation}");
            for placeholder in placeholders(translation) {
                if let Some((value, plural_forms)) = placeholder.split_once(':') {
                    assert!(values(message).contains(value), "{translation}");
                    assert_eq!(plural_forms.split('|').count(), plural_form_count, "{translation}");
                }
            }
        }
    }
}

#[test]
fn the_font_has_every_letter() {
    let font = Font::new();
    let messages = messages();
    let translations =
        translated_languages().flat_map(|language| language.built_in_catalogue().into_values());
    let texts = translations
        .chain(Language::all().map(|language| language.native_name().into()))
        .chain(messages);
    let text: String = texts.collect();
    let letters: BTreeSet<char> = text.chars().chain(text.to_uppercase().chars()).collect();
    let missing: String = letters.into_iter().filter(|&letter| !font.has(letter)).collect();
    assert_eq!(missing, "");
}

#[test]
fn changing_the_language_takes_effect_at_once_and_does_not_change_stored_titles() {
    // In the settings, pressing Right once chooses English, and pressing it twice chooses German.
    let stored_titles = |presses: usize| {
        let memory = Memory::default();
        let mut tester = Tester::at_title(&memory);
        tester.click("Settings");
        for _ in 0..presses {
            tester.press(KeyCode::Right);
        }
        assert_eq!(tester.shows("Musik"), presses == 2);
        tester.press(KeyCode::Escape).starts_daily();
        tester
            .until(|tester| tester.app.screens.is_play())
            .press(KeyCode::Space)
            .wait_one_second()
            .quit();
        let session = &mut tester.app.session;
        let level = session.game().level().title.clone();
        (level, session.profile.saves().remove(0).title, session.setup().set.clone())
    };
    assert_eq!(stored_titles(1), stored_titles(2));
}

#[test]
fn the_default_names_are_shown_in_the_language_and_stored_in_english() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Settings").press(KeyCode::Right).press(KeyCode::Right).wait_for_text("Musik");
    tester.press(KeyCode::Escape).click(tr("Two players")).click(tr("Co-op campaign"));
    tester.press(KeyCode::S).press(KeyCode::Down).click(&tr!("Rename {0}…", "Gast"));
    assert!(!tester.wait_for_text(tr("Your name")).shows("Guest"));
    tester.press(KeyCode::Enter).click(tr("Play"));
    tester.until(|tester| tester.app.screens.is_play()).press(KeyCode::S).press(KeyCode::Down);
    tester.until(|tester| tester.app.session.game().score() > 0).press(KeyCode::P);
    tester.ends_game().wait_for_text("Spieler & Gast").press(KeyCode::Enter);
    let session = &tester.click(tr("Scores")).wait_for_text("Spieler & Gast").app.session;
    assert_eq!(session.profile.store().scores().tables[0].entries[0].name, "Player & Guest");
    assert_eq!(session.settings().name, "Player");
    assert_eq!(session.settings().second_name, "Guest");
}

#[test]
fn a_name_that_a_player_wrote_is_never_translated() {
    crate::app::set_language(Language::from_locale("de").unwrap());
    let shown = ["Player 2", "Player One", "Guest & Settings", "Ace"].map(Name::shown);
    assert_eq!(shown, ["Spieler 2", "Player One", "Gast & Settings", "Ace"]);
}
