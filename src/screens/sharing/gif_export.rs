//! The screen that shows progress while a GIF is exported, and then saves the file.

use macroquad::math::{Rect, vec2};

use crate::draw::{GifExporter, TextStyle};
use crate::file::Diagnostic;
use crate::input::Nav;
use crate::language::tr;
use crate::platform::HAS_FILE_PATHS;
use crate::screens::{Background, Next, Screen};
use crate::session::{Session, Task};
use crate::store::KeptFileKind;
use crate::store::disk::file_name;
use crate::ui::Ui;

pub struct GifExport(Task<Result<Vec<u8>, Diagnostic>>);

impl GifExport {
    pub fn new(mut exporter: GifExporter) -> GifExport {
        GifExport(Task::start(move || exporter.step()))
    }
}

impl Screen for GifExport {
    fn background(&self) -> Background {
        Background::Field(0.4)
    }

    fn is_working(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let inside = ui.card_at(ui.layout.field.center(), vec2(320.0, 116.0), 22.0);
        ui.canvas.text(
            tr("Making a GIF"),
            inside.point() + vec2(0.0, 12.0),
            TextStyle::bold(26.0).within(inside.w),
        );
        ui.progress_bar(self.0.fraction_done(), Rect { y: inside.y + 48.0, h: 6.0, ..inside });
        let button = Rect::new(
            inside.right() - 130.0,
            inside.bottom() - ui.touch_height(38.0),
            130.0,
            ui.touch_height(38.0),
        );
        let is_clicked = ui.button(tr("Cancel"), "Esc", button, false);
        let is_cancelled = is_clicked || ui.input.nav() == Some(Nav::Back);
        let Some(result) = self.0.poll() else { return Next::back_if(is_cancelled) };
        let title = &session.game().level().title;
        match result {
            Ok(gif) if !HAS_FILE_PATHS => super::download(ui, title, "gif", gif),
            Ok(gif) => match session.profile.store().keep(
                KeptFileKind::Gif,
                if title.is_empty() { "Carom" } else { title },
                &gif,
            ) {
                Ok(file) => ui.notify(tr!(
                    "{0} has been saved. To find it, open the data folder from Settings, Backup.",
                    file_name(&file)
                )),
                Err(error) => ui.warn(error),
            },
            Err(diagnostic) => ui.warn(diagnostic),
        }
        Next::BACK
    }
}
