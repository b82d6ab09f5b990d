//! Draws the upgrade cards and the route cards that the player chooses from between two levels.

use macroquad::math::{Rect, Vec2, vec2};

use super::{draw_clauses, join_clauses, route_map};
use crate::draw::colours::{BAD, GOLD, GOOD, HEART, TEXT};
use crate::draw::{
    self, Art, DemonstrationPlayer, FormFactor, Icon, Rgba, TextStyle, UpgradeIcon, centred,
};
use crate::game::Game;
use crate::game::voyage::{
    Rarity, Reward, Route, SET_BONUS_SIZE, Strength, Upgrade, Voyage, changed_clauses, stat_clause,
};
use crate::language::{tr, variant_name};
use crate::level::{Bonus, Level};
use crate::store::Logbook;
use crate::ui::Ui;

/// The height of the picture on an upgrade card. The picture usually plays a demonstration.
const PICTURE_HEIGHT: f32 = 168.0;
const PORTRAIT_PICTURE_HEIGHT: f32 = 100.0;
const LANDSCAPE_PICTURE_HEIGHT: f32 = 72.0;
/// The most hearts that fit in a card's picture.
const MAX_HEARTS: u32 = 7;
/// The height of the title, the risk and the reward on a route card.
const ROUTE_TEXT_HEIGHT: f32 = 170.0;

pub fn rarity_colour(rarity: Rarity) -> Rgba {
    match rarity {
        Rarity::Common => TEXT.with_brightness(0.8),
        Rarity::Rare => Rgba::hex(0x6fc3ff),
        Rarity::Epic => Rgba::hex(0xd9a0ff),
    }
}

/// Returns an upgrade's one-word label: "Fusion", "Ball", or else its rarity.
pub fn category(upgrade: &Upgrade) -> &'static str {
    match upgrade.rarity {
        _ if upgrade.is_fusion() => tr("Fusion"),
        _ if upgrade.is_ball() => tr("Ball"),
        Rarity::Common => tr("Common"),
        Rarity::Rare => tr("Rare"),
        Rarity::Epic => tr("Epic"),
    }
}

/// Returns the area of the picture on an upgrade card.
pub fn picture_area(ui: &Ui, card: Rect) -> Rect {
    let h = match ui.canvas.form {
        FormFactor::Desktop => PICTURE_HEIGHT,
        FormFactor::Portrait => PORTRAIT_PICTURE_HEIGHT,
        FormFactor::Landscape => LANDSCAPE_PICTURE_HEIGHT,
    };
    let w = h * DemonstrationPlayer::ASPECT;
    let x = if ui.is_phone() { card.x } else { card.center().x - w / 2.0 };
    Rect::new(x, card.y, w, h)
}

/// Draws the picture of the upgrade that gives a life: the paddle, the player's hearts and a new one.
pub fn draw_extra_life(ui: &mut Ui, game: &Game, area: Rect) {
    let canvas = &mut ui.canvas;
    canvas.rounded(area, 4.0, Rgba::BLACK.faded(0.55));
    canvas.outline(area, 4.0, 1.0, canvas.style.accent().faded(0.4));
    let at = |x: f32, y: f32| area.point() + area.size() * vec2(x, y);
    let heart = Art::Icon(Icon::Bonus(Bonus::Life));
    let lives = game.lives().min(MAX_HEARTS);
    for index in 0..lives {
        let x = 0.5 + 0.13 * (index as f32 - (lives - 1) as f32 / 2.0);
        canvas.art(heart, centred(at(x, 0.13), Vec2::splat(0.18 * area.h)), HEART);
    }
    canvas.streak(at(0.5, 0.28), at(0.5, 0.5), 0.3 * area.h, GOOD.additive(0.5));
    draw::bonus(canvas, Bonus::Life, centred(at(0.5, 0.5), vec2(0.42, 0.21) * area.h));
    let paddle = game.voyage().map_or("", |voyage| &voyage.config().options.paddle);
    draw::paddle_picture(canvas, paddle, centred(at(0.5, 0.84), vec2(0.56, 0.12) * area.h));
}

/// Draws all of an upgrade's card except its picture.
pub fn draw_upgrade_card(
    ui: &mut Ui,
    game: &Game,
    logbook: &Logbook,
    upgrade: &Upgrade,
    area: Rect,
) {
    let Some(voyage) = game.voyage() else { return };
    let picture = picture_area(ui, area);
    let (header, text_y) = if ui.is_phone() {
        (
            Rect { x: picture.right() + 8.0, w: area.w - picture.w - 8.0, h: 44.0, ..area },
            picture.bottom() + 4.0,
        )
    } else {
        (Rect { y: picture.bottom() + 8.0, h: 44.0, ..area }, picture.bottom() + 58.0)
    };
    draw_header(ui, voyage, upgrade, header);
    // In portrait, the note fits beside the picture. Otherwise it goes at the bottom of the card.
    let (note_area, text_bottom) = if ui.is_phone_portrait() {
        (Rect { y: header.bottom() + 8.0, h: 48.0, ..header }, area.bottom() + 6.0)
    } else {
        (Rect { y: area.bottom() - 30.0, h: 38.0, ..area }, area.bottom() - 30.0)
    };
    // Only version 2 rules, which have no `VoyageRules`, give a bonus for upgrades of one family.
    let family_picks =
        if voyage.rules().is_none() { voyage.family_picks(upgrade.family) + 1 } else { 0 };
    let new_strength = Strength::new(upgrade, voyage.copies_after_taking(upgrade), family_picks);
    draw_fusion_partners(ui, voyage, upgrade, note_area);
    let involves_fusion = upgrade.is_fusion() || voyage.fusion_with(upgrade).is_some();
    let note_colour = if involves_fusion { GOLD } else { ui.canvas.style.muted_colour() };
    let text_area = Rect { y: text_y, h: text_bottom - text_y, ..area };
    let copies = voyage.copies(&upgrade.id);
    let current_strength = (copies > 0).then(|| voyage.strength(upgrade, copies));
    draw_clauses(
        ui,
        &changed_clauses(upgrade, current_strength, new_strength),
        text_area,
        TextStyle::plain(15.5),
    );
    ui.canvas.paragraph(
        &card_note(game, voyage, logbook, upgrade),
        note_area,
        TextStyle::bold(13.0).colour(note_colour),
    );
}

/// Draws an upgrade's icon and name. Below the name go its category, and the number of copies that
/// the player would own after taking it.
fn draw_header(ui: &mut Ui, voyage: &Voyage, upgrade: &Upgrade, area: Rect) {
    // A phone in landscape has no room for the icon in the header, so the icon overlaps the corner
    // of the picture.
    let (icon, left) = if ui.is_phone_landscape() {
        (Rect::new(area.x - 34.0, area.y + 2.0, 24.0, 24.0), area.x)
    } else {
        (Rect { w: 42.0, h: 42.0, ..area }, area.x + 50.0)
    };
    let width = area.right() - left;
    ui.canvas.glow(
        icon.center(),
        icon.size() * 2.4,
        UpgradeIcon::of(&upgrade.id).colour().additive(0.25),
    );
    draw::upgrade_icon(&mut ui.canvas, &upgrade.id, 1, icon);
    ui.canvas.text(
        tr(&upgrade.name),
        vec2(left, area.y + 11.0),
        TextStyle::bold(if ui.is_phone_landscape() { 17.0 } else { 21.0 }).within_two_lines(width),
    );
    let copies_label = match voyage.copies(&upgrade.id) {
        _ if !upgrade.takes_slot() => String::new(),
        0 => tr("New").into(),
        copies => tr!("{0} of {1}", copies + 1, upgrade.max_copies),
    };
    let labels = [category(upgrade), &copies_label];
    let colour = if upgrade.is_fusion() { GOLD } else { rarity_colour(upgrade.rarity) };
    let style = TextStyle::bold(13.0).colour(colour).within(width);
    if ui.is_phone_landscape() {
        for (line, label) in labels.into_iter().enumerate() {
            ui.canvas.text(label, vec2(left, area.y + 34.0 + 18.0 * line as f32), style);
        }
    } else if upgrade.takes_slot() {
        ui.canvas.text(&labels.join("  ·  "), vec2(left, area.y + 33.0), style);
    }
}

/// Draws the icons of the balls that `upgrade` can fuse with, so that the player can plan a fusion.
/// Draws nothing if the player already has a different ball.
fn draw_fusion_partners(ui: &mut Ui, voyage: &Voyage, upgrade: &Upgrade, area: Rect) {
    let upgrades = &voyage.config().upgrades;
    let mut partners = Vec::new();
    for fusion in upgrades {
        if !fusion.is_ball() || !fusion.fuses.contains(&upgrade.id) {
            continue;
        }
        for part_id in &fusion.fuses {
            let is_in_this_voyage = upgrades.iter().any(|other| other.id == *part_id);
            if *part_id != upgrade.id && is_in_this_voyage {
                partners.push(part_id);
            }
        }
    }
    let has_other_ball = voyage.balls().any(|ball| ball.id != upgrade.id);
    if partners.is_empty() || has_other_ball {
        return;
    }
    let width =
        ui.canvas.text(tr("Fuses with"), area.point() + vec2(0.0, 16.0), ui.muted_style(13.0));
    for (index, id) in partners.into_iter().enumerate() {
        let icon = Rect::new(area.x + width + 6.0 + 27.0 * index as f32, area.y + 4.0, 24.0, 24.0);
        draw::upgrade_icon(&mut ui.canvas, id, 1, icon);
    }
}

/// Draws a price tag on the corner of a card's picture.
pub fn draw_price(ui: &mut Ui, price: u32, picture: Rect) {
    let tag = Rect::new(picture.x, picture.bottom() - 28.0, 62.0, 28.0);
    ui.canvas.rounded(tag, 8.0, Rgba::BLACK);
    ui.canvas.outline(tag, 8.0, 1.5, GOLD);
    ui.canvas.art(
        Art::UpgradeSymbol(UpgradeIcon::of("coins")),
        Rect::new(tag.x + 5.0, tag.y + 4.0, 20.0, 20.0),
        Rgba::WHITE,
    );
    ui.canvas.text(
        &price.to_string(),
        vec2(tag.x + 30.0, tag.center().y),
        TextStyle::bold(18.0).colour(GOLD),
    );
}

/// Returns the note on an upgrade's card, which may be empty. The note says how taking the upgrade
/// affects a fusion or a family bonus, or warns that an extra life would be wasted.
fn card_note(game: &Game, voyage: &Voyage, logbook: &Logbook, upgrade: &Upgrade) -> String {
    let other_part_names = |fusion: &Upgrade| -> Vec<&str> {
        let parts = voyage
            .config()
            .upgrades
            .iter()
            .filter(|part| fusion.fuses.contains(&part.id) && part.id != upgrade.id);
        parts.map(|part| tr(&part.name)).collect()
    };
    let replaces_parts =
        upgrade.is_fusion() && voyage.rules().is_some() && voyage.copies(&upgrade.id) == 0;
    let is_new_ball = upgrade.is_ball() && voyage.copies(&upgrade.id) == 0;
    let is_second_ball = is_new_ball && voyage.balls().any(|ball| !ball.is_fusion());
    match voyage.fusion_with(upgrade) {
        _ if game.gives_unusable_life(upgrade) => tr("You cannot have more lives.").into(),
        Some(fusion) if logbook.discovered.contains(&fusion.id) => {
            tr!("With {0}, it makes {1}.", other_part_names(fusion).concat(), tr(&fusion.name))
        }
        Some(fusion) => tr!("With {0}, it makes a new fusion.", other_part_names(fusion).concat()),
        None if replaces_parts => tr!("It replaces {0}.", other_part_names(upgrade).join(" + ")),
        None if voyage.rules().is_none() => family_note(voyage, upgrade),
        None if is_second_ball => tr("It makes no fusion with your ball.").into(),
        None => String::new(),
    }
}

/// Describes the progress toward the bonus for collecting upgrades of one family. Only version 2
/// rules have that bonus.
fn family_note(voyage: &Voyage, upgrade: &Upgrade) -> String {
    let family = variant_name(upgrade.family);
    match (voyage.family_picks(upgrade.family) + 1) % SET_BONUS_SIZE {
        0 => tr!("Taking this makes all your {0} upgrades stronger.", family),
        owned => tr!(
            "Collect {0} more {1} upgrades to make them all stronger.",
            SET_BONUS_SIZE - owned,
            family
        ),
    }
}

/// Splits a route card into areas for its picture and its text. Normally the picture is above the
/// text, and `size.y` high. In a wide card on a phone, the picture is on the left, and `size.x`
/// wide.
fn split_card(ui: &Ui, area: Rect, size: Vec2) -> (Rect, Rect) {
    if ui.is_phone() && area.w > 300.0 {
        let y = area.y + (area.h - ROUTE_TEXT_HEIGHT).max(0.0) / 2.0;
        let text = Rect::new(area.x + size.x + 12.0, y, area.w - size.x - 12.0, ROUTE_TEXT_HEIGHT);
        (Rect { w: size.x, ..area }, text)
    } else {
        (Rect { h: size.y, ..area }, Rect { y: area.y + size.y, h: area.h - size.y, ..area })
    }
}

/// Draws the card for `route`, which leads to `level`. `other_route` is the alternative on offer.
pub fn draw_route_card(
    ui: &mut Ui,
    voyage: &Voyage,
    [route, other_route]: [&Route; 2],
    level: &Level,
    area: Rect,
) {
    let (picture, area) = split_card(ui, area, vec2(156.0, 150.0));
    let picture = Rect { h: picture.h - 10.0, ..picture };
    ui.canvas.rounded(picture, 8.0, Rgba::BLACK.faded(0.4));
    draw::thumbnail(&mut ui.canvas, level, picture);
    if let Some(icon) = route_map::reward_icon(route) {
        draw::upgrade_icon(
            &mut ui.canvas,
            icon,
            1,
            Rect::new(picture.x + 4.0, picture.bottom() - 32.0, 28.0, 28.0),
        );
    }
    ui.canvas.text(
        &level.translated_title(),
        vec2(area.center().x, area.y + 10.0),
        TextStyle::bold(21.0).centred().within_two_lines(area.w),
    );
    // Stat changes that both routes have come from the chapter, and are no reason to choose either.
    // Leave them out.
    let unique_stats = route.stats.iter().filter(|stat| !other_route.stats.contains(stat));
    let clauses = unique_stats.map(|&(stat, amount)| stat_clause(stat, amount.into()));
    let (drawbacks, benefits): (Vec<_>, Vec<_>) = clauses.partition(|clause| clause.is_drawback);
    let risk = if route.risk.is_empty() {
        tr("There is no extra risk.").into()
    } else {
        format!("{}. {}", tr(&route.risk), join_clauses(&drawbacks))
    };
    let reward = match route.reward {
        Some(Reward::Life) => tr("You gain a life.").into(),
        Some(Reward::SecondPick) => tr("You pick two upgrades.").into(),
        Some(Reward::Coins) => tr!(
            "You get {0} more {0:coin|coins}.",
            voyage.rules().map_or(0, |rules| rules.coins.route)
        ),
        Some(Reward::RareOffer) => tr("You pick from rare upgrades.").into(),
        Some(Reward::Family(family)) => {
            tr!("You pick from the {0} upgrades.", variant_name(family))
        }
        None if benefits.is_empty() => tr("There is no extra reward.").into(),
        None => join_clauses(&benefits),
    };
    let risk_colour =
        if route.risk.is_empty() { ui.canvas.style.muted_colour() } else { BAD.paler(0.45) };
    for (y, label, text, colour) in
        [(34.0, tr("RISK"), risk, risk_colour), (104.0, tr("REWARD"), reward, GOOD)]
    {
        ui.canvas.text(
            label,
            vec2(area.center().x, area.y + y),
            TextStyle::label().colour(colour).centred(),
        );
        ui.canvas.paragraph(
            text.trim(),
            Rect { y: area.y + y + 9.0, h: 56.0, ..area },
            TextStyle::plain(15.5).centred(),
        );
    }
}
