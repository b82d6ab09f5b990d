//! The screens that export all of a player's data to one file, and import such a file.

use std::path::{Path, PathBuf};

use super::file_list::{FileList, prompt_for_path};
use super::{Background, Next, Screen, sharing};
use crate::file::Problem;
use crate::language::tr;
use crate::platform::HAS_FILE_PATHS;
use crate::platform::files::folder_of;
use crate::platform::folders::resolve_typed_path;
use crate::session::Session;
use crate::store::disk::{Disk, downloads, file_name};
use crate::store::{Backup, BackupSummary, clock};
use crate::ui::{Answer, Menu, Prompt, Question, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Export,
    Import,
    DataFolder,
}

#[derive(Default)]
pub struct BackupMenu {
    menu: Menu,
    /// The prompt for the file to export to, while it is open.
    prompt: Option<Prompt>,
}

struct ConfirmImport {
    backup: Backup,
    question: Question<()>,
}

/// Reads a backup, and asks whether to import it.
pub(super) fn open(path: &Path, ui: &mut Ui, session: &mut Session) -> Next {
    let backup = match Backup::load(session.profile.store().disk(), path) {
        Ok(backup) => backup,
        Err(error) => {
            ui.warn(Problem::with_context(tr("Nothing was imported."), error));
            return Next::Stay;
        }
    };
    let BackupSummary { saves, scores, sets } = backup.summary();
    let note = tr!(
        "It holds {0} saved {0:game|games}, {1} {1:score|scores} and {2} level {2:set|sets}. All that it holds will be added to what you have.",
        saves,
        scores,
        sets
    );
    let question = Question::new(tr("Import this backup?"), note, &[((), tr("Import it"))]);
    Next::push_private(ConfirmImport { backup, question })
}

fn default_name() -> String {
    format!("Carom {}", clock::today())
}

fn export_to(path: &Path, ui: &mut Ui, session: &mut Session) {
    match session.backup().and_then(|backup| backup.save(session.profile.store().disk(), path)) {
        Ok(()) => ui.notify(tr!(
            "{0} has been saved in the {1} folder.",
            file_name(path),
            file_name(folder_of(path))
        )),
        Err(error) => ui.warn(Problem::with_context(tr("No backup was made."), error)),
    }
}

/// Exports the backup as a browser download.
fn download(ui: &mut Ui, session: &mut Session) {
    let bytes = session.backup().map_err(Problem::from).and_then(|backup| Ok(backup.to_bytes()?));
    match bytes {
        Ok(bytes) => sharing::download(ui, &default_name(), Backup::EXTENSION, bytes),
        Err(diagnostic) => ui.warn(Problem::with_context(tr("No backup was made."), diagnostic)),
    }
}

/// Returns the path for a typed name. A name with no extension gets the standard one, so that the
/// list of backups finds the file.
fn backup_path(text: &str) -> PathBuf {
    let path = resolve_typed_path(text, &downloads());
    if path.extension().is_some() { path } else { path.with_extension(Backup::EXTENSION) }
}

/// Returns the default name for today's backup, with a number added if that name is taken.
fn unused_name(disk: &Disk) -> String {
    const MAX_ATTEMPTS: usize = 1000;
    for number in 1..=MAX_ATTEMPTS {
        let name =
            if number == 1 { default_name() } else { format!("{} {number}", default_name()) };
        if !disk.is_taken(&backup_path(&name)) {
            return name;
        }
    }
    String::new()
}

impl Screen for BackupMenu {
    fn background(&self) -> Background {
        if self.prompt.is_some() { Background::DimBackdrop(None) } else { Background::BesideMenu }
    }

    fn uses_letter_keys(&self) -> bool {
        self.prompt.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some(mut prompt) = self.prompt.take() {
            match prompt.show(ui) {
                Answer::Given(text) => export_to(&backup_path(&text), ui, session),
                Answer::Waiting => self.prompt = Some(prompt),
                Answer::Cancelled => {}
            }
            return Next::Stay;
        }
        let mut rows = vec![
            Row::new(Item::Export, tr("Export a backup…")).note(tr(
                "One file holds your saved games, scores, stars, levels, replays and settings.",
            )),
            Row::new(Item::Import, tr("Import a backup…"))
                .note(tr("A backup from any computer or browser is added to what you have here.")),
        ];
        if HAS_FILE_PATHS {
            let note = tr("Carom keeps your levels, themes, replays and GIFs there.");
            rows.push(Row::new(Item::DataFolder, tr("Open the data folder")).note(note));
        }
        let (wants_back, choice) = self.menu.show_screen(ui, tr("Backup"), "", &rows);
        match choice.map(|(item, _)| item) {
            Some(Item::Export) if HAS_FILE_PATHS => {
                let name = unused_name(session.profile.store().disk());
                self.prompt = Some(prompt_for_path(tr("Export a backup"), name));
            }
            Some(Item::Export) => download(ui, session),
            Some(Item::Import) => {
                return FileList::choose(
                    tr("Import a backup"),
                    &[Backup::EXTENSION],
                    open,
                    ui,
                    session,
                );
            }
            Some(Item::DataFolder) => session.profile.open_data_folder(),
            None => {}
        }
        Next::back_if(wants_back)
    }
}

impl Screen for ConfirmImport {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        match self.question.show(ui) {
            Answer::Waiting => return Next::Stay,
            Answer::Cancelled => {}
            Answer::Given(()) => match session.import(std::mem::take(&mut self.backup)) {
                Ok(true) => ui.notify(tr("The backup has been imported.")),
                Ok(false) => ui.notify(tr("You already have everything in this backup.")),
                Err(error) => ui.warn(Problem::with_context(tr("Nothing was imported."), error)),
            },
        }
        Next::BACK
    }
}
