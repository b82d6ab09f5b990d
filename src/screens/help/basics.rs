//! The first page of the help: the goal of the game, and the controls of the device in use.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::entry_grid::DemonstrationCache;
use crate::autoplay::{Subject, Technique};
use crate::draw::{DemonstrationPlayer, TextStyle};
use crate::input::{Action, Device};
use crate::language::tr;
use crate::screens::Next;
use crate::screens::keys::{action_name, keycaps_for};
use crate::screens::tabs::Tab;
use crate::session::Session;
use crate::ui::Ui;

#[derive(Default)]
pub struct BasicsTab(DemonstrationCache);

impl Tab for BasicsTab {
    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    fn is_animating(&self) -> bool {
        self.0.is_animating
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let w = if ui.is_phone_portrait() { body.w } else { body.w / 2.0 - 16.0 };
        let left = Rect { w, ..body };
        let goal = tr(
            "Break all the bricks with the ball. Move the paddle to bounce the ball back up. If the ball falls past it, you lose a life. The further from the paddle's middle the ball lands, the more it flies to that side.",
        );
        let y = draw_section(ui, tr("The goal"), goal, left);
        let picture = Rect::new(left.x, y, 280.0, 280.0 / DemonstrationPlayer::ASPECT);
        ui.include_in_page(picture);
        self.0.show(Subject::Move(Technique::Return), ui, session, picture);

        let right = if ui.is_phone_portrait() {
            Rect { y: picture.bottom() + 16.0, ..left }
        } else {
            Rect { x: body.right() - w, ..left }
        };
        if ui.input.device == Device::Touch {
            let text = tr(
                "Drag a finger anywhere to move the paddle. Tap to serve, which launches the ball. In the corner, tap one button to pause, or hold the other to rewind.",
            );
            draw_section(ui, tr("Controls"), text, right);
        } else {
            draw_controls(ui, session, right);
        }
        Next::Stay
    }
}

/// Draws a heading and a paragraph, and returns the y coordinate at which the next content can
/// start.
fn draw_section(ui: &mut Ui, heading: &str, text: &str, area: Rect) -> f32 {
    let style = TextStyle::bold(20.0).colour(ui.canvas.style.accent().paler(0.3));
    ui.canvas.text(heading, area.point() + vec2(0.0, 12.0), style.within(area.w));
    let text_area = Rect { y: area.y + 28.0, h: 200.0, ..area };
    let text_height = ui.canvas.paragraph(text, text_area, TextStyle::plain(16.0));
    text_area.y + text_height + 12.0
}

fn draw_controls(ui: &mut Ui, session: &Session, area: Rect) {
    let mut y = area.y + 44.0;
    draw_section(ui, tr("Controls"), "", area);
    for &action in Action::VARIANTS {
        let keycaps = keycaps_for(action, ui, session);
        // A gamepad has no button for some actions.
        if keycaps.is_empty() {
            continue;
        }
        let width: f32 = keycaps.iter().map(|keycap| ui.canvas.keycap_width(keycap) + 6.0).sum();
        let mut at = vec2(area.right() - width, y);
        ui.canvas.text(
            action_name(action),
            vec2(area.x, y),
            TextStyle::plain(16.0).within(area.w - width - 8.0),
        );
        for keycap in keycaps {
            at.x += ui.canvas.keycap(&keycap, at) + 6.0;
        }
        y += 31.0;
    }
    if ui.input.device != Device::Pad {
        let text = tr(
            "You can also play with the mouse. The left button serves and smashes, the right one swerves and strikes, and the middle one rewinds.",
        );
        ui.canvas.paragraph(text, Rect { y, h: 84.0, ..area }, ui.muted_style(14.5));
    }
}
