//! End-to-end tests that drive the real screens, with no window.

mod accidental_input;
mod accuracy;
mod campaign;
mod catalogues;
mod data_loss;
mod devices;
mod editor;
mod journeys;
mod layout;
mod menus;
mod multiplayer;
mod sharing;
mod stray_input;
mod system;
mod touch;
mod voyage;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Vec2, vec2};

use super::*;
use crate::game::Phase;
use crate::input::{Action, Device};
use crate::language::tr;
use crate::platform::folders::Folders;
use crate::platform::gamepad::PadId;
use crate::platform::window::{
    Modifiers, PlatformCommand, Pointer, SystemEvent, WindowEvent, WindowRequest,
};
use crate::session::LibrarySet;
use crate::store::Store;
use crate::store::disk::memory::Memory;

const VIEWPORT: Viewport =
    Viewport { size: vec2(800.0, 600.0), pixels_per_point: 1.0, has_touch: false };
/// A set whose first serve cannot miss.
const WALL: &str = "version = 1\ntitle = 'Great Wall'\n[[level]]\ntitle = 'Gatehouse'\nbricks = '''\n\
    .\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\nrrrrrrrrrrrrrr\nrrrrrrrrrrrrrr\nrrrrrrrrrrrrrr'''";

/// A simulated player, who sends input to the app and reads the text on its screen.
struct Tester {
    app: App,
    request: Option<WindowRequest>,
    viewport: Viewport,
    rumbles: usize,
    clipboard: String,
    /// The system's replies to the last frame's platform commands.
    replies: Vec<WindowEvent>,
}

impl Tester {
    fn at_title(memory: &Memory) -> Tester {
        let store = Store::open(memory.disk(), Folders::new(Some("/data".as_ref())));
        let app = App::new(Launch::Title, Session::new(store), Sound::silent(), VIEWPORT);
        let mut tester = Tester {
            app,
            request: None,
            viewport: VIEWPORT,
            rumbles: 0,
            clipboard: String::new(),
            replies: Vec::new(),
        };
        tester.send([]);
        tester
    }

    /// Runs the body of the main loop once.
    fn run_frame(&mut self, events: Vec<WindowEvent>) {
        let frame = Frame { seconds: 0.05, events, viewport: self.viewport, quality: Quality::Low };
        self.app.read_input(&frame);
        self.app.update(&frame);
        self.app.draw(&frame);
        let request = self.request.insert(self.app.window_request());
        self.rumbles += request.rumbles.iter().flatten().count();
    }

    /// Runs a frame with these events, and then one more frame for each event, so that all are handled.
    fn send<const N: usize>(&mut self, events: [WindowEvent; N]) -> &mut Tester {
        let mut events = Vec::from(events);
        for _ in 0..=N {
            events.append(&mut self.replies);
            self.run_frame(std::mem::take(&mut events));
            for command in self.app.ui.take_commands() {
                if let PlatformCommand::Copy { text, notice } = command {
                    self.clipboard = text;
                    let copied = notice.map(|notice| SystemEvent::Copied(Ok(notice)));
                    self.replies.extend(copied.map(WindowEvent::System));
                }
            }
        }
        self
    }

    fn press_with(&mut self, key: KeyCode, modifiers: Modifiers) -> &mut Tester {
        self.send([WindowEvent::KeyDown { key, modifiers, repeat: false }, WindowEvent::KeyUp(key)])
    }

    fn press(&mut self, key: KeyCode) -> &mut Tester {
        self.press_with(key, Modifiers::default())
    }

    fn ctrl(&mut self, key: KeyCode) -> &mut Tester {
        self.press_with(key, Modifiers { ctrl: true, ..Modifiers::default() })
    }

    fn paste(&mut self, text: &str) -> &mut Tester {
        self.send([WindowEvent::Pasted(text.into())])
    }

    fn type_in(&mut self, text: &str) -> &mut Tester {
        for typed in text.chars() {
            self.send([WindowEvent::Typed { typed, repeat: false }]);
        }
        self
    }

    fn lines(&self) -> Vec<&str> {
        self.app.ui.canvas.lines.iter().map(|(line, _)| line.as_str()).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.lines().join(" ").contains(text)
    }

    #[track_caller]
    fn until(&mut self, condition: impl Fn(&Tester) -> bool) -> &mut Tester {
        for _ in 0..5000 {
            if condition(self) {
                return self;
            }
            // Background work takes real time.
            if self.app.screens.is_working() {
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            self.send([]);
        }
        panic!("the screen stays at {:?}", self.lines());
    }

    #[track_caller]
    fn wait_for_text(&mut self, text: &str) -> &mut Tester {
        self.until(|tester| tester.shows(text))
    }

    /// Waits as a player would before choosing something on a new screen.
    fn wait_until_ready(&mut self) -> &mut Tester {
        self.until(|tester| {
            !tester.app.screens.is_busy() && !tester.app.ui.input.filter.is_guarding()
        })
    }

    /// Returns the centre of the last drawn line of text that equals `label`.
    #[track_caller]
    fn position_of(&self, label: &str) -> Vec2 {
        let line = self.app.ui.canvas.lines.iter().rfind(|(line, _)| line == label);
        line.unwrap_or_else(|| panic!("no {label:?} among {:?}", self.lines())).1.center()
    }

    fn click_at(&mut self, at: Vec2) -> &mut Tester {
        if self.viewport.has_touch {
            return self.tap(at);
        }
        let button = MouseButton::Left;
        self.send([
            WindowEvent::PointerMoved(at),
            WindowEvent::MouseDown(button),
            WindowEvent::MouseUp(button),
        ])
    }

    /// Ends the game from the pause menu, which must be open.
    fn ends_game(&mut self) -> &mut Tester {
        self.click(tr("More")).click(tr("End this game")).click(tr("End it")).wait_until_ready()
    }

    /// Starts the campaign from the title screen, at the furthest level reached.
    fn starts_campaign(&mut self) -> &mut Tester {
        let level = LibrarySet::campaign(&mut self.app.session.profile).furthest_unlocked_level();
        self.click(tr("Campaign")).click(&tr!("Play level {0}", level + 1))
    }

    fn starts_daily(&mut self) -> &mut Tester {
        self.click(tr("Voyage")).click(tr("Daily voyage")).picks_ball()
    }

    /// Takes the first kind of ball, if a voyage has just begun.
    fn picks_ball(&mut self) -> &mut Tester {
        self.until(|tester| !tester.app.screens.is_busy());
        if self.app.session.game().voyage().is_some_and(|voyage| voyage.is_opening()) {
            self.wait_for_text(tr("Pick your ball")).wait_until_ready().press(KeyCode::Key1);
            self.until(|tester| tester.app.screens.is_play());
        }
        self
    }

    fn opens_editor(&mut self) -> &mut Tester {
        self.click(tr("Create")).click(tr("Make a new level"))
    }

    /// Clicks the cross at the top left of the editor.
    fn closes_editor(&mut self) -> &mut Tester {
        let scale = self.wait_until_ready().app.ui.canvas.page_view().scale;
        self.click_at(vec2(28.0, 28.0) * scale)
    }

    /// Clicks the last drawn line of text that equals `label`, scrolling to it on a phone.
    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Tester {
        // On a phone, text that is scrolled out of view may not be drawn.
        if self.app.ui.page_scrolls
            && !self.until(|tester| !tester.app.screens.is_busy()).lines().contains(&label)
        {
            self.scroll_by(-10_000.0);
            for _ in 0..30 {
                if !self.lines().contains(&label) {
                    self.scroll_by(self.viewport.size.y / 2.0);
                }
            }
        }
        self.until(|tester| tester.lines().contains(&label) && !tester.app.screens.is_busy());
        let at = self.wait_until_ready().position_of(label);
        if self.app.ui.page_scrolls && !(20.0..self.viewport.size.y - 20.0).contains(&at.y) {
            self.scroll_by(at.y - self.viewport.size.y / 2.0);
        }
        self.click_at(self.position_of(label))
    }

    fn scroll_by(&mut self, pixels: f32) -> &mut Tester {
        self.drag(vec2(2.0, 2.0), vec2(0.0, -pixels)).until(|tester| !tester.app.screens.is_busy())
    }

    fn scores_a_brick(&mut self) -> &mut Tester {
        self.picks_ball()
            .wait_for_text("Serve")
            .press(KeyCode::Space)
            .until(|tester| tester.app.session.game().score() > 0)
    }

    /// Quits with Ctrl+Q, and returns the hash of the game that was on the field.
    fn quit(&mut self) -> u64 {
        assert!(!self.ctrl(KeyCode::Q).app.is_running());
        self.app.close();
        self.app.session.game().hash()
    }
}

fn with_wall() -> Memory {
    let memory = Memory::default();
    memory.put("/data/levels/wall.toml", WALL);
    memory
}
