//! Between two levels: one of three upgrades, and then one of two ways on.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::{BuildScreen, say};
use crate::draw::colours::{BAD, GOLD, GOOD, family_colour};
use crate::draw::{self, Rgba, TextStyle, centred, ease, grown};
use crate::game::{Game, KIN, Phase, Reward, Strength, Upgrade, Voyage, Way};
use crate::input::Nav;
use crate::level::Level;
use crate::screens::pause::Pause;
use crate::screens::{Background, Next, Screen};
use crate::session::{Request, Session};
use crate::sound::Cue;
use crate::store::Action;
use crate::ui::Ui;
use crate::voyage::{clauses, stat_clause};

/// Seconds for which new cards take no press, since that was meant for what came before. Each such press starts them again.
const GUARD: f32 = 0.45;
const CARD_HEIGHT: f32 = 350.0;
const NUMBER_KEYS: [KeyCode; 3] = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3];

pub struct Choose {
    /// Those of the ways on.
    levels: Vec<Level>,
    focus: usize,
    /// The game's step when the cards were dealt, and the seconds since.
    dealt: (u32, f32),
    open_from: f32,
}

impl Choose {
    pub fn new(game: &Game) -> Choose {
        let levels = game.ways_on().map(|index| game.levels().level(index)).into();
        Choose { levels, focus: 0, dealt: (game.steps(), 0.0), open_from: GUARD }
    }

    /// Returns the card that is picked.
    fn cards(&mut self, ui: &mut Ui, game: &Game, voyage: &Voyage, area: Rect) -> Option<usize> {
        let offer = Vec::from_iter(voyage.offer());
        let count = if offer.is_empty() { self.levels.len() } else { offer.len() };
        let (before, width) = (self.focus, ((area.w + 14.0) / count as f32).min(330.0));
        self.focus = match ui.input.menu_nav() {
            Some(Nav::Left | Nav::Up) => (self.focus + count - 1) % count,
            Some(Nav::Right | Nav::Down) => (self.focus + 1) % count,
            _ => self.focus,
        };
        let mut picked = (ui.input.menu_nav() == Some(Nav::Pick)).then_some(self.focus);
        for (index, key) in NUMBER_KEYS.into_iter().enumerate().take(count) {
            let arrived = if ui.canvas.look.reduced_motion {
                1.0
            } else {
                ease((self.dealt.1 - 0.06 * index as f32) / 0.2)
            };
            let middle = area.center()
                + vec2(width * (index as f32 - (count - 1) as f32 / 2.0), 20.0 * (1.0 - arrived));
            let card = centred(middle, vec2(width - 14.0, area.h));
            self.focus = if ui.input.points_at(card) { index } else { self.focus };
            picked =
                picked.or((ui.input.clicked(card) || ui.input.key() == Some(key)).then_some(index));
            ui.faded(arrived, |ui| {
                ui.card(card);
                if index == self.focus {
                    ui.canvas.outline(grown(card, 2.0), 18.0, 3.0, Rgba::WHITE);
                }
                match offer.get(index) {
                    Some(upgrade) => upgrade_card(ui, voyage, upgrade, grown(card, -16.0)),
                    None => way_card(
                        ui,
                        game,
                        &voyage.charter().ways[game.ways_on()[index]],
                        &self.levels[index],
                        grown(card, -16.0),
                    ),
                }
            });
        }
        if self.focus != before {
            ui.play(Cue::MenuMove);
        }
        if picked.is_some() && self.dealt.1 < self.open_from {
            self.open_from = self.dealt.1 + GUARD;
            return None;
        }
        picked
    }
}

fn upgrade_card(ui: &mut Ui, voyage: &Voyage, upgrade: &Upgrade, area: Rect) {
    let (copies, colour, at) =
        (voyage.copies(&upgrade.id), family_colour(upgrade.family), |y: f32| {
            vec2(area.center().x, area.y + y)
        });
    if upgrade.is_fusion() {
        ui.canvas.rounded(grown(area, 12.0), 13.0, GOLD.faded(0.1));
        ui.canvas.outline(grown(area, 12.0), 13.0, 2.0, GOLD);
    }
    ui.canvas.glow(at(42.0), Vec2::splat(190.0), colour.light(0.25));
    draw::emblem(&mut ui.canvas, upgrade, 1, centred(at(42.0), Vec2::splat(76.0)));
    ui.canvas.text(&upgrade.name, at(106.0), TextStyle::bold(24.0).centred().within(area.w + 20.0));
    let kin = voyage.kin(upgrade.family) + 1;
    let kind = if upgrade.is_fusion() {
        "FUSION".into()
    } else {
        upgrade.family.to_string().to_uppercase()
    };
    let rank =
        if copies == 0 { "NEW".into() } else { format!("{} OF {}", copies + 1, upgrade.most) };
    ui.canvas.text(
        &format!("{kind}  ·  {rank}"),
        at(132.0),
        TextStyle::label().colour(colour).centred(),
    );
    say(
        ui,
        &clauses(upgrade, Strength::new(upgrade, copies + 1, kin)),
        Rect { y: area.y + 150.0, h: area.h - 150.0, ..area },
        TextStyle::plain(15.5).centred(),
    );
    let family = upgrade.family;
    let bond = match kin % KIN {
        0 => format!("A bond: all your {family} upgrades gain a copy's worth."),
        have => format!("{} more {family}, and all of them gain a copy's worth.", KIN - have),
    };
    let names = |parts: &[String]| {
        Vec::from_iter(
            voyage
                .charter()
                .upgrades
                .iter()
                .filter(|part| parts.contains(&part.id) && part.id != upgrade.id)
                .map(|part| part.name.as_str()),
        )
        .join(" + ")
    };
    let (note, is_news) = match voyage.fusion_with(upgrade) {
        Some(fusion) => (
            format!("With {}, it leads to the fusion {}.", names(&fusion.fuses), fusion.name),
            true,
        ),
        None if upgrade.is_fusion() => (names(&upgrade.fuses), true),
        None => (bond, kin.is_multiple_of(KIN)),
    };
    let style =
        TextStyle::bold(13.0).colour(if is_news { GOLD } else { ui.canvas.look.quiet() }).centred();
    ui.canvas.paragraph(
        &note,
        Rect::new(area.x - 8.0, area.bottom() - 34.0, area.w + 16.0, 44.0),
        style,
    );
}

fn way_card(ui: &mut Ui, game: &Game, way: &Way, level: &Level, area: Rect) {
    let picture = Rect { h: 140.0, ..area };
    ui.canvas.rounded(picture, 8.0, Rgba::BLACK.faded(0.4));
    draw::thumbnail(&mut ui.canvas, level, picture);
    ui.canvas.text(
        &level.title,
        vec2(area.center().x, area.y + 162.0),
        TextStyle::bold(21.0).centred().within(area.w),
    );
    // Those that both ways have are the place's, and no reason to choose.
    let [first, second] =
        game.ways_on().map(|index| game.voyage().map(|voyage| &voyage.charter().ways[index].stats));
    let is_own = |stat: &&_| ![first, second].iter().flatten().all(|stats| stats.contains(stat));
    let (prices, gains): (Vec<_>, Vec<_>) = way
        .stats
        .iter()
        .filter(is_own)
        .map(|&(stat, by)| stat_clause(stat, by.into()))
        .partition(|clause| clause.is_price);
    let risk = if way.risk.is_empty() {
        "None: calm water.".into()
    } else {
        format!("{}. {}", way.risk, super::joined(&prices))
    };
    let reward = match way.reward {
        Some(Reward::Life) => "A life.".into(),
        Some(Reward::SecondPick) => "Two upgrades.".into(),
        Some(Reward::Family(family)) => format!("Pick from the {family} family."),
        None if gains.is_empty() => "The usual upgrade.".into(),
        None => super::joined(&gains),
    };
    for (y, label, words, colour) in
        [(192.0, "RISK", risk, BAD.paler(0.45)), (262.0, "REWARD", reward, GOOD)]
    {
        ui.canvas.text(
            label,
            vec2(area.center().x, area.y + y),
            TextStyle::label().colour(colour).centred(),
        );
        ui.canvas.paragraph(
            words.trim(),
            Rect { y: area.y + y + 9.0, h: 52.0, ..area },
            TextStyle::plain(15.5).centred(),
        );
    }
}

impl Screen for Choose {
    fn background(&self) -> Background {
        Background::Sky(self.levels[0].palette)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let game = session.game();
        let Some(voyage) = game.voyage().filter(|_| game.phase() == Phase::Choosing) else {
            return Next::Pop;
        };
        if self.dealt.0 != game.steps() {
            (self.dealt, self.focus, self.open_from) = ((game.steps(), 0.0), 0, GUARD / 2.0);
        }
        self.dealt.1 += ui.seconds;
        ui.notices_top = 0.87;
        let sheet = centred(ui.sheet().center(), ui.sheet().size().min(vec2(900.0, 572.0)));
        let heading = match (voyage.offer().len(), voyage.picks_left()) {
            (0, _) => "Choose your way",
            (_, 2) => "Pick the first of two upgrades",
            _ => "Pick an upgrade",
        };
        ui.canvas.text(
            heading,
            vec2(sheet.center().x, sheet.y + 24.0),
            TextStyle::bold(32.0).centred(),
        );
        let lives =
            if game.lives() == 1 { "last life".into() } else { format!("{} lives", game.lives()) };
        let standing =
            format!("{} of {} levels cleared  ·  {lives}", game.levels_cleared(), game.stages());
        ui.canvas.text(
            &standing,
            vec2(sheet.center().x, sheet.y + 58.0),
            TextStyle::plain(16.0).colour(ui.canvas.look.quiet()).centred(),
        );
        let picked =
            self.cards(ui, game, voyage, Rect { y: sheet.y + 86.0, h: CARD_HEIGHT, ..sheet });
        let count = voyage.held().count() as f32;
        let (size, row) = ((sheet.w / count).min(42.0), sheet.y + 86.0 + CARD_HEIGHT + 38.0);
        for (slot, (upgrade, held)) in voyage.held().enumerate() {
            let at = vec2(sheet.center().x + size * (slot as f32 - (count - 1.0) / 2.0), row);
            let icon = centred(at, Vec2::splat(size - 4.0));
            draw::emblem(&mut ui.canvas, upgrade, held.copies, icon);
            if ui.input.is_over(icon) {
                let line = format!(
                    "{}. {}",
                    upgrade.name,
                    super::joined(&clauses(upgrade, voyage.strength(upgrade, held.copies)))
                );
                ui.canvas.text(
                    &line,
                    vec2(sheet.center().x, row + 38.0),
                    TextStyle::plain(14.0).centred().within(sheet.w),
                );
            }
        }
        ui.footer(
            &[("← →", "Choose"), ("Enter", "Take it"), ("Tab", "Your build"), ("Esc", "Pause")],
            sheet,
        );
        if let Some(choice) = picked {
            session.ask(Request::Choose(choice as u8));
        } else if ui.input.nav() == Some(Nav::Back) || ui.input.is(Action::Pause) {
            return Next::Swap(1, vec![Box::new(Pause::new(session))]);
        } else if ui.input.key() == Some(KeyCode::Tab)
            || ui.input.clicked(centred(vec2(sheet.center().x, row), vec2(size * count, size)))
        {
            return Next::push(BuildScreen::default());
        }
        Next::Stay
    }
}
