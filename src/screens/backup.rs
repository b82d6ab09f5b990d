//! The screens that export all of a player's data to one file, and import such a file.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::{Background, Next, Screen, sharing};
use crate::file::Diagnostic;
use crate::language::tr;
use crate::level::printable;
use crate::platform::HAS_FILE_PATHS;
use crate::platform::folders::typed_path;
use crate::platform::window::PlatformCommand;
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

/// Lists the backups in the Downloads folder, and lets the player type the path of any other.
struct BackupList {
    files: Vec<PathBuf>,
    menu: Menu,
    prompt: Option<Prompt>,
}

struct ConfirmImport {
    backup: Backup,
    question: Question<()>,
}

/// Reads a backup, and asks whether to import it.
pub(super) fn open(path: &Path, ui: &mut Ui, session: &Session) -> Next {
    let backup = match Backup::load(session.profile.store().disk(), path) {
        Ok(backup) => backup,
        Err(error) => {
            ui.warn(tr!("Nothing was imported. {0}", error));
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
        Ok(()) => ui.notify(tr!("Saved {0}", path.display())),
        Err(error) => ui.warn(tr!("No backup was made. {0}", error)),
    }
}

fn download(ui: &mut Ui, session: &mut Session) {
    let bytes = session.backup().map_err(Diagnostic::new).and_then(|backup| backup.to_bytes());
    match bytes {
        Ok(bytes) => sharing::download(ui, &default_name(), Backup::EXTENSION, bytes),
        Err(diagnostic) => ui.warn(tr!("No backup was made. {0}", diagnostic)),
    }
}

fn prompt_for_path(title: &'static str, fallback: String) -> Prompt {
    let note = tr!("Type a name in {0}, or a whole path.", downloads().display());
    Prompt { title, note, text: String::new(), fallback }
}

/// Returns the path for a typed name. A name with no extension gets the standard one, so that the
/// list of backups finds the file.
fn backup_path(text: &str) -> PathBuf {
    let path = typed_path(text, &downloads());
    if path.extension().is_some() { path } else { path.with_extension(Backup::EXTENSION) }
}

/// Returns the default name for today's backup, with a number added if that name is taken.
fn unused_name(disk: &Disk) -> String {
    let numbered = (2..).map(|number| format!("{} {number}", default_name()));
    let mut names = [default_name()].into_iter().chain(numbered).take(1000);
    names.find(|name| !disk.is_taken(&backup_path(name))).unwrap_or_default()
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
            Row::new(Item::Export, tr("Export a backup…")),
            Row::new(Item::Import, tr("Import a backup…")),
        ];
        if HAS_FILE_PATHS {
            rows.push(Row::new(Item::DataFolder, tr("Open the data folder")));
        }
        let note = match self.menu.focused(&rows) {
            Some(Item::Export) | None => {
                tr("One file holds your saved games, scores, stars, levels, replays and settings.")
            }
            Some(Item::Import) => {
                tr("A backup from any computer or browser is added to what you have here.")
            }
            Some(Item::DataFolder) => {
                tr("Carom keeps your levels, themes, replays and GIFs there.")
            }
        };
        let (back, list) = ui.column_screen(tr("Backup"), note);
        match self.menu.show(ui, &rows, list).map(|(item, _)| item) {
            Some(Item::Export) if HAS_FILE_PATHS => {
                let name = unused_name(session.profile.store().disk());
                self.prompt = Some(prompt_for_path(tr("Export a backup"), name));
            }
            Some(Item::Export) => download(ui, session),
            Some(Item::Import) if HAS_FILE_PATHS => {
                return Next::push_private(BackupList::new(session.profile.store().disk()));
            }
            Some(Item::Import) => ui.send_command(PlatformCommand::ChooseFile),
            Some(Item::DataFolder) => session.profile.open_data_folder(),
            None => {}
        }
        Next::back_if(back)
    }
}

impl BackupList {
    fn new(disk: &Disk) -> BackupList {
        let mut files = disk.list(&downloads()).unwrap_or_default();
        files.retain(|path| {
            path.extension().is_some_and(|extension| extension == Backup::EXTENSION)
        });
        files.sort_by_cached_key(|path| {
            Reverse(disk.info(path).ok().flatten().map(|info| info.modified))
        });
        BackupList { files, menu: Menu::default(), prompt: None }
    }
}

impl Screen for BackupList {
    fn background(&self) -> Background {
        if self.prompt.is_some() { Background::DimBackdrop(None) } else { Background::BesideMenu }
    }

    fn uses_letter_keys(&self) -> bool {
        self.prompt.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some(mut prompt) = self.prompt.take() {
            match prompt.show(ui) {
                Answer::Given(text) if !text.is_empty() => {
                    let typed = typed_path(&text, &downloads());
                    let exists = session.profile.store().disk().is_taken(&typed);
                    let path = if exists { typed } else { backup_path(&text) };
                    return open(&path, ui, session);
                }
                Answer::Given(_) | Answer::Waiting => self.prompt = Some(prompt),
                Answer::Cancelled => {}
            }
            return Next::Stay;
        }
        let label =
            |path: &PathBuf| printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let files = self.files.iter().enumerate();
        let mut rows: Vec<_> =
            files.map(|(index, path)| Row::new(Some(index), label(path))).collect();
        rows.push(Row::new(None, tr("Another file…")));
        let note = tr!(
            "This lists the backups in {0}. You can also drop one on the window.",
            file_name(&downloads())
        );
        let (back, list) = ui.column_screen(tr("Import a backup"), &note);
        match self.menu.show(ui, &rows, list) {
            Some((Some(index), _)) => return open(&self.files[index], ui, session),
            Some((None, _)) => {
                self.prompt = Some(prompt_for_path(tr("Import a backup"), String::new()))
            }
            None => {}
        }
        Next::back_if(back)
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
                Err(error) => ui.warn(tr!("Nothing was imported. {0}", error)),
            },
        }
        Next::BACK
    }
}
