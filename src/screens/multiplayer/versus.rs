//! The setup screen for a Versus match, where the player chooses the arena and who controls each
//! paddle.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use crate::draw;
use crate::draw::{Rgba, centred};
use crate::game::Mode;
use crate::language::{tr, variant_name};
use crate::level::{LevelSet, builtin};
use crate::replay::{Computer, Person};
use crate::screens::{Background, Next, Screen, ScreenId};
use crate::session::{NewGame, Session};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Start,
    Arena,
    Seat(usize),
}

pub struct Versus {
    arenas: LevelSet,
    arena: usize,
    /// The computer player for the bottom paddle and for the top one. `None` means a person.
    computers: [Option<Computer>; 2],
    menu: Menu,
}

impl Versus {
    pub fn new(opponent: Option<Computer>) -> Versus {
        Versus {
            arenas: builtin::arenas(),
            arena: 0,
            computers: [None, opponent],
            menu: Menu::default(),
        }
    }

    fn start(&self, session: &mut Session) -> Next {
        let game = NewGame::new(Mode::Versus, &self.arenas, self.arena, None);
        if self.computers == [None; 2] {
            return Next::Push(ScreenId::Join(Some(game.into())));
        }
        // A single person can use every device, so the join screen is not needed.
        let [me, _] = session.settings().people();
        let people = self.computers.map(|computer| computer.map_or(me.clone(), Person::Computer));
        Next::new_game(session, game.for_two(people))
    }
}

impl Screen for Versus {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let arena = &self.arenas.levels[self.arena];
        let seat = |seat: usize, label| {
            Row::new(Item::Seat(seat), label)
                .choice(self.computers[seat].map_or(tr("A person").into(), variant_name))
                .note(tr("The computer can play as a Rookie, a Regular or an Ace."))
        };
        let rows = [
            Row::new(Item::Start, tr("Start")).main_action(),
            Row::new(Item::Arena, tr("Arena"))
                .choice(arena.translated_title())
                .note(tr(&arena.hint)),
            seat(1, tr("Top paddle")),
            seat(0, tr("Bottom paddle")),
        ];
        let intro = tr(
            "Score a goal by getting a ball past the other paddle. A strike freezes that paddle. After a draw, the next goal wins.",
        );
        let (wants_back, choice) = self.menu.show_screen(ui, tr("Versus"), intro, &rows);
        let picture = centred(
            vec2(ui.menu_column().center().x, self.menu.bottom + 110.0),
            vec2(300.0, 190.0),
        );
        ui.include_in_page(picture);
        ui.canvas.rounded(picture, 8.0, Rgba::BLACK.faded(0.4));
        // A thumbnail shows the whole brick area, and an arena's middle is lower than the middle of
        // that. Shift the thumbnail up to centre the arena.
        draw::thumbnail(&mut ui.canvas, arena, Rect { y: picture.y - picture.h * 0.14, ..picture });
        match choice {
            Some((Item::Start, _)) => return self.start(session),
            Some((Item::Arena, action)) => {
                let indices: Vec<_> = (0..self.arenas.levels.len()).collect();
                self.arena = action.cycle(&indices, self.arena);
            }
            Some((Item::Seat(seat), action)) => {
                let all = Computer::VARIANTS.iter().copied();
                self.computers[seat] = action.cycle_or_none(all, self.computers[seat]);
            }
            None => {}
        }
        Next::back_if(wants_back)
    }
}
