//! Sharing codes between two copies of the game that have no files in common.

use super::*;
use crate::file::code::ShareCode;
use crate::game::voyage::{VoyageCode, VoyageSetup};
use crate::replay::{Record, Shared};

/// A set with one level, whose one row is cleared by the first serve.
pub(super) const BOMB_ROW_SET: &str = "version = 1\ntitle = 'Fuse'\n[[level]]\ntitle = 'Touchpaper'\nbricks = '''\n.\n.\n.\n.\n.\n.\n.\n.\n**************'''";

/// Returns a tester at the "Level cleared" card of [`BOMB_ROW_SET`].
pub(super) fn after_a_clear(memory: &Memory) -> Tester {
    memory.put("/data/levels/fuse.toml", BOMB_ROW_SET);
    let mut tester = Tester::at_title(memory);
    tester.click("Arcade");
    tester.click("Level sets").wait_for_text("Fuse");
    tester.type_in("touchp");
    tester.click("1  Touchpaper").wait_for_text("Serve");
    tester.press(KeyCode::Space).wait_for_text("Continue");
    tester
}

#[test]
fn a_level_is_copied_pasted_played_and_kept() {
    let mut sender = Tester::at_title(&with_wall());
    sender.click("Arcade");
    sender.click("Level sets").wait_for_text("Great Wall");
    sender.type_in("gateh");
    sender.press(KeyCode::Right);
    sender.ctrl(KeyCode::C).wait_for_text("The level has been copied");

    let memory = Memory::default();
    let mut friend = Tester::at_title(&memory);
    friend
        .paste("Hello")
        .wait_for_text("not a Carom code")
        .paste(&sender.clipboard[..30])
        .wait_for_text("cut off");
    friend.paste(&format!("Try `{}`!", sender.clipboard)).wait_for_text("Gatehouse");
    friend.click("Play");
    friend.scores_a_brick();
    assert!(memory.disk().list("/data/levels".as_ref()).unwrap().is_empty());
    friend.paste(&sender.clipboard);
    friend.click("Save to my levels").wait_for_text("Gatehouse has been saved");
    friend.press(KeyCode::Escape).wait_for_text("Paused");
    let kept = memory.disk().load_levels("/data/levels/Gatehouse.toml".as_ref()).unwrap();
    assert_eq!(kept.set.levels, crate::level::read(WALL).unwrap().levels);
}

#[test]
fn a_code_opens_in_a_text_field_and_in_the_editor_and_other_text_is_typed() {
    let code = Shared::Levels(crate::level::read(WALL).unwrap()).to_text().unwrap();
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Arcade");
    tester.click("Level sets");
    tester.paste("lighth").wait_for_text("Lighthouse");
    tester.paste(&code);
    tester.click("Edit a copy").wait_for_text("Gatehouse");
    // A chat program can add a code fence, and turn spaces into no-break spaces.
    let from_chat = format!("```toml\n{}\n```", BOMB_ROW_SET.replace(" =", "\u{a0}="));
    tester.paste(&from_chat).wait_for_text("Touchpaper").press(KeyCode::Escape);
    // The editor still has the first level that was pasted.
    let wall_level = crate::level::read(WALL).unwrap().levels.remove(0);
    let wall_code = Shared::Levels(wall_level.into()).to_text().unwrap();
    assert_eq!(tester.ctrl(KeyCode::C).clipboard.len(), wall_code.len());
}

#[test]
fn a_challenge_is_verified_and_raced_on_the_same_seed() {
    let mut sender = after_a_clear(&Memory::default());
    sender.ctrl(KeyCode::C).wait_for_text("The replay has been copied");
    let score = crate::language::format_thousands(sender.app.session.game().score());

    let mut friend = Tester::at_title(&Memory::default());
    friend.paste(&sender.clipboard).wait_for_text("Verified").wait_for_text(&score);
    friend
        .click("Race it")
        .wait_for_text("Even on time")
        .wait_for_text(&format!("To beat: {score}"));
    assert_eq!(friend.app.session.setup().seed, sender.app.session.setup().seed);
    friend.press(KeyCode::Space).wait_for_text("Continue");
    friend.press(KeyCode::Space).wait_for_text("A draw").wait_for_text("Even on points");
    assert!(friend.app.session.profile.store().progress().recent.is_empty());
    assert!(friend.app.session.profile.saves().is_empty());
    friend.click("Play again").wait_for_text("Against Player");
}

#[test]
fn a_forged_challenge_is_rejected() {
    let mut sender = after_a_clear(&Memory::default());
    sender.ctrl(KeyCode::C);
    let code = ShareCode::find(&sender.clipboard).unwrap().unwrap();
    let mut record = Record::from_code(code).unwrap();
    record.setup.rules.lives += 1;
    let mut friend = Tester::at_title(&Memory::default());
    friend
        .paste(&Shared::from(record).to_text().unwrap())
        .wait_for_text("The replay could not be verified");
    friend.wait_for_text("Campaign");
}

#[test]
fn your_own_best_is_raced_from_the_pause_menu() {
    let mut tester = after_a_clear(&Memory::default());
    tester.press(KeyCode::Backspace).wait_for_text("Serve");
    tester.press(KeyCode::P);
    tester.click("More");
    tester.click("Race your best");
    tester.click("Race it").wait_for_text("Against Player");
    assert!(tester.app.session.live().unwrap().bests().is_some());
}

#[test]
fn a_replay_is_kept_by_name_and_part_of_it_is_exported_as_a_gif() {
    let memory = Memory::default();
    let mut tester = after_a_clear(&memory);
    let code = tester.ctrl(KeyCode::C).clipboard.clone();
    tester.paste(&code);
    tester.click("Add to my replays…");
    tester.type_in("Ann: best?").press(KeyCode::Enter).wait_for_text("has been saved");
    tester.quit();

    let mut tester = Tester::at_title(&memory);
    tester.click("Records");
    tester.click("Replays");
    tester.click("Ann- best-");
    tester.click("Watch or share");
    tester.click("Watch it");
    // G marks the start of the GIF and then its end. Esc cancels the export.
    tester.press(KeyCode::G).wait_for_text("End GIF");
    tester.press(KeyCode::End);
    tester.press(KeyCode::G).wait_for_text("Making a GIF");
    tester.press(KeyCode::Escape).wait_for_text("Share");
    assert!(memory.disk().list("/data/gifs".as_ref()).unwrap().is_empty());
    // Export the whole replay, this time marking its end first.
    let steps = tester.app.session.game().steps();
    tester.press(KeyCode::G).press(KeyCode::Home).press(KeyCode::G).wait_for_text("has been saved");

    let bytes = memory.disk().read("/data/gifs/Touchpaper.gif".as_ref(), u32::MAX.into()).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    let steps_per_frame = 4;
    assert_eq!(frames.len() as u32, steps.div_ceil(steps_per_frame));
    let width = 600;
    // The red byte of an RGBA pixel serves as its brightness.
    let brightness = |x: usize, y: usize| frames[0].buffer[4 * (y * width + x)];
    assert!(brightness(26, 224) > 2 * brightness(26, 300), "a bomb stands out from the sky");
}

#[test]
fn a_voyages_code_gives_the_same_voyage_whatever_the_friend_has_unlocked_or_set() {
    let changed_settings = "unlock_all = true\ndifficulty = 'hard'\nmoves = false";
    // Each case has the sender's settings, the friend's settings, and the rows that the sender clicks.
    let cases: [(&str, &str, &[&str]); 3] = [
        ("", changed_settings, &["Voyage", "Start a voyage"]),
        (changed_settings, "", &["Voyage", "Paddle", "Tier", "Start a voyage"]),
        ("", changed_settings, &["Voyage", "Daily voyage"]),
    ];
    for (sender_settings, friend_settings, rows) in cases {
        let [mut sender, mut friend] = [sender_settings, friend_settings].map(|settings| {
            let memory = Memory::default();
            memory.put("/data/settings.toml", settings);
            Tester::at_title(&memory)
        });
        for row in rows {
            sender.click(row);
        }
        friend
            .paste(&sender.picks_ball().ctrl(KeyCode::C).clipboard)
            .wait_for_text("Pick your ball");
        assert!(!friend.shows("another version"));

        let sent = &sender.app.session;
        let opened = &friend.app.session;
        let sent_config = sent.setup().voyage_config.clone().unwrap();
        let opened_config = opened.setup().voyage_config.clone().unwrap();
        assert_eq!(opened.game().levels(), sent.game().levels());
        assert_eq!(opened_config.upgrades, sent_config.upgrades);
        assert_eq!(opened_config.routes, sent_config.routes);
        assert_eq!(opened.setup().rules, sent.setup().rules);
        assert_eq!(opened.setup().set, sent.setup().set);
        assert_eq!(opened.setup().seed, sent.setup().seed);
    }
}

#[test]
fn a_voyages_code_from_another_content_version_opens_with_a_notice() {
    let code = VoyageCode::new(7, VoyageSetup::shared(true), Default::default())
        .with_unknown_content_version();
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .paste(&Shared::Voyage(code).to_text().unwrap())
        .wait_for_text("another version of Voyage");
    assert_eq!(tester.wait_for_text("Pick your ball").app.session.setup().seed, 7);
}
