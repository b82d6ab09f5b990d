//! The entries on each page of the Help screen.

use strum::VariantArray;

use super::entry_grid::{HelpEntry, Picture};
use crate::autoplay::{Subject, Technique};
use crate::draw::Keycap;
use crate::game::Trick;
use crate::input::Device;
use crate::language::{key_name, tr};
use crate::level::{Bonus, Brick, Species, Topic};
use crate::screens::keys::keycap_for_technique;
use crate::session::Session;
use crate::ui::Ui;

fn entry(picture: Picture, name: &str, text: impl Into<String>) -> HelpEntry {
    HelpEntry { picture, name: name.into(), text: text.into() }
}

fn text_entry(name: &str, text: &str) -> HelpEntry {
    entry(Picture::None, name, text)
}

fn topic_entry(topic: Topic, picture: Picture) -> HelpEntry {
    let (name, text) = topic.describe();
    entry(picture, name, text)
}

/// Returns the instructions for making a move with the device in use.
fn instruction(technique: Technique, ui: &Ui, session: &Session) -> String {
    let key = match keycap_for_technique(technique, ui, session) {
        Keycap::Key(label) if !label.is_empty() => key_name(&label),
        _ => tr("the button shown").into(),
    };
    match (technique, ui.input.device == Device::Touch) {
        (Technique::Smash, true) => tr(
            "Tap just as the ball lands on the paddle. While one finger steers, tap with a second finger, or flick the first one upward.",
        ).into(),
        (Technique::Swerve, true) => tr("While the ball is rising, drag your finger down and keep it on the screen.").into(),
        (Technique::Strike, true) => tr("When your charge is full, tap the Strike button.").into(),
        (Technique::Smash, false) => tr!("Press {0} just as the ball lands on the paddle.", key),
        (Technique::Swerve, false) => tr!("Hold {0} while the ball is rising.", key),
        (Technique::Strike, false) => tr!("When your charge is full, press {0} and let go at once.", key),
        (Technique::Return, _) => String::new(),
    }
}

pub fn move_entries(ui: &Ui, session: &Session) -> Vec<HelpEntry> {
    let moves = [
        (
            Technique::Smash,
            tr("Smash"),
            tr(
                "A ring closes around the ball to show you when. The ball then flies faster, and breaks several bricks.",
            ),
        ),
        (
            Technique::Swerve,
            tr("Swerve"),
            tr(
                "The ball curves toward the line above your paddle. This uses charge, which you gain whenever the ball leaves your paddle and hits something.",
            ),
        ),
        (
            Technique::Strike,
            tr("Strike"),
            tr(
                "A beam fires straight up, and breaks the bricks in its path. If you are stuck, a free strike falls for you to catch.",
            ),
        ),
    ];
    let to_entry = |(technique, name, effect)| {
        let text = format!("{} {effect}", instruction(technique, ui, session));
        entry(Picture::Demonstration(Subject::Move(technique)), name, text)
    };
    moves.map(to_entry).into()
}

pub fn brick_entries(_: &Ui, _: &Session) -> Vec<HelpEntry> {
    let mut bricks: Vec<Brick> = Vec::new();
    for &(_, brick) in Brick::LEGEND {
        // List each kind of brick once, although it may have several colours, strengths or
        // directions.
        let is_new_kind = bricks.iter().all(|other| other.describe().0 != brick.describe().0);
        if is_new_kind && !matches!(brick, Brick::Plain(_)) {
            bricks.push(brick);
        }
    }
    let to_entry = |brick| {
        let subject = Subject::Brick(brick);
        let picture = if subject.has_demonstration() {
            Picture::Demonstration(subject)
        } else {
            Picture::Icon(Topic::Brick(brick))
        };
        topic_entry(Topic::Brick(brick), picture)
    };
    bricks.into_iter().map(to_entry).collect()
}

pub fn enemy_entries(_: &Ui, _: &Session) -> Vec<HelpEntry> {
    let to_entry = |&species| {
        topic_entry(Topic::Enemy(species), Picture::Demonstration(Subject::Enemy(species)))
    };
    let mut entries: Vec<_> = Species::VARIANTS.iter().map(to_entry).collect();
    entries.extend([
        text_entry(
            tr("Guardians"),
            tr("A guardian is a boss. Its glowing part takes the most damage, and its limbs break off. Steel armour blocks the ball. A smash does double damage, and a strike does triple damage, even through armour."),
        ),
        text_entry(
            tr("Attacks"),
            tr("A red marker shows where an attack will land. It slows, shrinks or freezes the paddle, but never costs a life. Move away, or smash it as it lands. A beam can only be dodged."),
        ),
    ]);
    entries
}

pub fn bonus_entries(_: &Ui, _: &Session) -> Vec<HelpEntry> {
    let mut bonuses: Vec<_> = Bonus::LEGEND.iter().map(|&(_, bonus)| bonus).collect();
    bonuses.sort_by_key(|bonus| bonus.family() as u8);
    bonuses.dedup_by_key(|bonus| bonus.describe().0);
    let intro = text_entry(
        tr("Bonuses"),
        tr("Some bricks drop a bonus. Catch it with the paddle, but avoid the red ones."),
    );
    let to_entry = |bonus| topic_entry(Topic::Bonus(bonus), Picture::Icon(Topic::Bonus(bonus)));
    [intro].into_iter().chain(bonuses.into_iter().map(to_entry)).collect()
}

pub fn scoring_entries(_: &Ui, _: &Session) -> Vec<HelpEntry> {
    let mut entries = vec![
        text_entry(
            tr("Stars"),
            tr(
                "A level has three stars: one for clearing it, one for losing no life, and one for beating its target time.",
            ),
        ),
        text_entry(
            tr("Combo"),
            tr(
                "Your combo grows each time the ball leaves the paddle and hits something. A miss ends it. It multiplies your points by up to ten.",
            ),
        ),
        text_entry(
            tr("Clearing a level"),
            tr(
                "You get extra points for being quick, and for losing no life. Bricks that bombs or the gun break give few points.",
            ),
        ),
        text_entry(
            tr("Finale"),
            tr(
                "When only a few bricks are left, they glow. A smash then breaks them from any distance.",
            ),
        ),
    ];
    let to_entry = |trick: &Trick| {
        let name = format!("{}  +{}", tr(trick.name()), trick.points());
        text_entry(&name, tr(trick.describe()))
    };
    entries.extend(Trick::VARIANTS.iter().map(to_entry));
    entries
}

pub fn voyage_entries(_: &Ui, _: &Session) -> Vec<HelpEntry> {
    vec![
        text_entry(
            tr("Voyage"),
            tr(
                "A voyage is one run through new levels, with few lives and no retries. Each guardian that you beat gives a life, and the fourth wins the voyage.",
            ),
        ),
        text_entry(
            tr("Upgrades"),
            tr(
                "After each level, you pick an upgrade. You have eight slots, and copies of an upgrade share one slot.",
            ),
        ),
        text_entry(
            tr("Kinds of ball"),
            tr(
                "You can have two kinds at once. A smash or a swerve doubles their powers, and a strike counts as a hit on every side.",
            ),
        ),
        text_entry(
            tr("Helpers"),
            tr(
                "The small balls bounce by themselves and soon fade. Only the large ball costs a life.",
            ),
        ),
        text_entry(
            tr("Coins"),
            tr(
                "You earn coins for long combos, fast clears and losing no life. Spend them on rerolls, and in the shop before each guardian.",
            ),
        ),
        text_entry(
            tr("Fusions"),
            tr(
                "Some pairs of balls fuse into a new one, which frees a slot. The Logbook has hints.",
            ),
        ),
        text_entry(
            tr("Routes"),
            tr("You often choose between two levels. The riskier one has a better reward."),
        ),
        text_entry(
            tr("Tiers"),
            tr("Each win unlocks the next tier, which adds a rule and gives more points."),
        ),
        text_entry(
            tr("Daily voyage"),
            tr("Everyone gets the same voyage each day, with one special rule."),
        ),
    ]
}
