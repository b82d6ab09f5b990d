//! `carom export` and `carom import`.

use std::path::Path;

use super::CommandError;
use crate::file::escaped;
use crate::platform::folders::Folders;
use crate::platform::print_error;
use crate::store::disk::Disk;
use crate::store::{Backup, Store};

pub fn export(file: &Path, data_dir: Option<&Path>) -> Result<(), CommandError> {
    let mut store = Store::open(Disk::real(), Folders::new(data_dir));
    let saved = store.backup().and_then(|backup| backup.save(store.disk(), file));
    print_notices(&mut store);
    Ok(saved?)
}

pub fn import(file: &Path, data_dir: Option<&Path>) -> Result<(), CommandError> {
    // Read the backup first, so that an invalid file leaves the data folder untouched.
    let backup = Backup::load(&Disk::real(), file)?;
    let mut store = Store::open(Disk::real(), Folders::new(data_dir));
    let result = store.import(backup);
    print_notices(&mut store);
    let has_changed = result?;
    if !has_changed {
        print_error(&format!(
            "{}: everything in it is here already",
            escaped(&file.to_string_lossy())
        ));
    }
    Ok(())
}

fn print_notices(store: &mut Store) {
    store.take_notices().iter().for_each(print_error);
}
