//! Reading `settings.toml`, and changing it without losing anything that the player typed.

use std::path::Path;

use strum::VariantArray;
use toml::Value;
use toml_edit::{DocumentMut, TableLike};

use super::statement::{KEYS_SECTION, SettingName, Statement, parse, split, values_of};
use super::{
    DEFAULT_SETTINGS, DEFAULT_SETTINGS_TOML, QualityChoice, Settings, VERSION, WindowSize,
};
use crate::file::Diagnostic;
use crate::file::handwritten::{item_mut, missing_comments, set_keeping_comments};
use crate::game::Difficulty;
use crate::input::{Action, Bindings, Key};
use crate::language::tr;
use crate::level::table::TomlEnum;
use crate::level::{decode, printable};
use crate::platform::folders::Folders;
use crate::platform::keyboard::KeyboardLayout;
use crate::store::files::{Stored, check_version};

/// The text of the settings file, including its comments and its mistakes.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    text: String,
}

impl Default for SettingsFile {
    fn default() -> SettingsFile {
        SettingsFile { text: DEFAULT_SETTINGS_TOML.to_owned() }
    }
}

impl Stored for SettingsFile {
    const NAME: &str = "settings.toml";
    const MAX_BYTES: u64 = 1 << 20;

    fn folder(folders: &Folders) -> &Path {
        &folders.config
    }

    /// Accepts almost any text. It fails only for a file from a newer version, or for a file that
    /// is not valid TOML and names no setting.
    fn decode(bytes: &[u8]) -> Result<SettingsFile, Diagnostic> {
        let text = decode(bytes);
        let statements = split(&text);
        let mut values = statements.iter().flat_map(Statement::values);
        let version = values.find(|(name, _)| !name.is_binding && name.key == "version");
        let version = version.and_then(|(_, version)| version.as_integer());
        check_version(version.unwrap_or(1).max(0) as u64, VERSION)?;

        let mut intended_values = statements.iter().flat_map(|statement| {
            statement.values().into_iter().chain(statement.guess_intended_value())
        });
        match statements.iter().find(|statement| statement.table.is_none()) {
            Some(invalid_line) if !intended_values.any(|(name, _)| default_of(&name).is_some()) => {
                Err(Diagnostic::at(invalid_line.line, tr("this is not a file of settings")))
            }
            _ => Ok(SettingsFile { text }),
        }
    }

    fn encode(&self) -> Vec<u8> {
        self.text.clone().into_bytes()
    }
}

impl SettingsFile {
    /// Returns the settings, and an error for each line that is ignored.
    pub fn read(&self) -> (Settings, Vec<Diagnostic>) {
        let mut settings = Settings::default();
        let mut errors = Vec::new();
        let mut lines_by_setting: Vec<(SettingName, usize)> = Vec::new();
        for statement in split(&self.text) {
            if statement.table.is_none() {
                errors.push(Diagnostic::at(statement.line, describe_mistake(&statement)));
            }
            for (name, value) in statement.values() {
                let changed = match lines_by_setting.iter().find(|(earlier, _)| *earlier == name) {
                    Some((_, line)) => Err(tr!("it is already set on line {0}", line)),
                    None => settings
                        .with_value(&name, &value)
                        .map_err(|reason| suggest_removing_quotes(&name, &value).unwrap_or(reason)),
                };
                match changed {
                    Ok(changed) => {
                        settings = changed;
                        lines_by_setting.push((name, statement.line));
                    }
                    Err(reason) => {
                        errors.push(Diagnostic::at(statement.line, ignored_message(&name, reason)))
                    }
                }
            }
        }
        settings.keys.resolve_plain_names();
        // A file from an older release lacks these two actions, and may use their default keys for
        // something else.
        for (action, key) in [(Action::Swerve, "swerve"), (Action::Retry, "retry")] {
            if !lines_by_setting.iter().any(|(name, _)| name.is_binding && name.key == key) {
                settings.keys.resolve_default_conflicts(action);
            }
        }
        errors.extend(find_key_conflict(&settings.keys));
        for text in [&mut settings.name, &mut settings.second_name, &mut settings.theme] {
            *text = printable(text);
        }
        (settings, errors)
    }

    /// Writes the values in which `new` differs from `old`, and leaves the rest of the text alone.
    pub fn change(&mut self, old: &Settings, new: &Settings) {
        let old = values_of(&old.table());
        for (name, value) in values_of(&new.table()).into_iter().filter(|new| !old.contains(new)) {
            self.set(&name, &value);
        }
    }

    /// Writes one value into the text. It changes the setting's existing line, or adds a line in
    /// the right section.
    fn set(&mut self, name: &SettingName, value: &Value) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        let mut statements = split(&self.text);
        let new_line = format!("{} = {value}\n", name.key);
        let position = |wanted: &dyn Fn(&Statement) -> bool| statements.iter().position(wanted);
        let valid_line =
            position(&|statement| statement.values().iter().any(|(other, _)| other == name));
        let mistyped_line = position(&|statement| {
            statement.guess_intended_value().is_some_and(|(other, _)| other == *name)
        });
        let first_heading = position(&Statement::is_heading);
        let keys_heading =
            position(&|statement| statement.section.as_deref() == Some(KEYS_SECTION));
        // Bindings can also be written without a heading, as in `keys = { left = "J" }`.
        let inline_bindings = position(&|statement| {
            statement.section.is_none()
                && statement
                    .values()
                    .iter()
                    .any(|(other, _)| other.is_binding || other.key == KEYS_SECTION)
        });

        if let Some(index) = valid_line {
            set_in_statement(&mut statements[index], name, value);
        } else if let Some(index) = mistyped_line {
            // Turn the mistyped line into a comment, and put the new value below it.
            statements[index].text = format!("# {}{new_line}", statements[index].text);
        } else if let Some(index) = keys_heading.filter(|_| name.is_binding) {
            statements[index].text += &new_line;
        } else if let Some(index) = inline_bindings.filter(|_| name.is_binding) {
            set_in_statement(&mut statements[index], name, value);
        } else if name.is_binding {
            self.text += &format!("\n[{KEYS_SECTION}]\n{new_line}");
            return;
        } else {
            // Insert the line directly after the last setting above the first heading. Any comments
            // after that setting belong to the heading.
            let above = &statements[..first_heading.unwrap_or(statements.len())];
            match above.iter().rposition(|statement| !statement.values().is_empty()) {
                Some(index) => statements[index].text += &new_line,
                None => {
                    self.text.insert_str(0, &new_line);
                    return;
                }
            }
        }
        self.text = statements.into_iter().map(|statement| statement.text).collect();
    }
}

/// Sets a value in one statement, and keeps its comments.
fn set_in_statement(statement: &mut Statement, name: &SettingName, value: &Value) {
    let Some(mut document) = parse::<DocumentMut>(&statement.text) else { return };
    let Ok(value) = value.to_string().parse::<toml_edit::Value>() else { return };
    let mut table: &mut dyn TableLike = document.as_table_mut();
    if name.is_binding && statement.section.is_none() {
        let item = item_mut(table, KEYS_SECTION);
        if !item.is_table_like() {
            *item = toml_edit::InlineTable::new().into();
        }
        table = item.as_table_like_mut().expect("it was just made a table");
    }
    set_keeping_comments(table, &name.key, value.into());
    let text = document.to_string();
    statement.text = missing_comments(&statement.text, &text) + &text;
}

/// Returns the error message for a line that is not valid TOML.
fn describe_mistake(statement: &Statement) -> String {
    let Some((name, value)) = statement.guess_intended_value() else {
        return if statement.is_heading() {
            tr!("write it as {0}", format!("[{KEYS_SECTION}]"))
        } else {
            tr("this line is ignored: it is not a setting or a comment").into()
        };
    };
    let reason = DEFAULT_SETTINGS.with_value(&name, &value).err();
    ignored_message(&name, reason.unwrap_or_else(|| correction_message(&name, &value)))
}

/// Returns the correction for a number or a boolean whose only mistake is being in quotes.
fn suggest_removing_quotes(name: &SettingName, value: &Value) -> Option<String> {
    let unquoted = value.as_str()?.parse().ok()?;
    DEFAULT_SETTINGS
        .with_value(name, &unquoted)
        .is_ok()
        .then(|| correction_message(name, &unquoted))
}

fn correction_message(name: &SettingName, value: &Value) -> String {
    tr!("write it as {0}", format!("{} = {value}", name.key))
}

fn ignored_message(name: &SettingName, reason: String) -> String {
    tr!("\"{0}\" is ignored: {1}", name.key, reason)
}

/// Returns a setting's default value, or `None` if there is no such setting.
fn default_of(name: &SettingName) -> Option<Value> {
    let table = DEFAULT_SETTINGS.table();
    let section = if name.is_binding { table[KEYS_SECTION].as_table()? } else { &table };
    section.get(&name.key).cloned()
}

impl Settings {
    /// Returns these settings with one value changed, or the reason why the value is invalid.
    fn with_value(&self, name: &SettingName, value: &Value) -> Result<Settings, String> {
        let Some(default) = default_of(name) else {
            let in_other_section = SettingName { is_binding: !name.is_binding, ..name.clone() };
            return Err(match default_of(&in_other_section) {
                Some(_) if name.is_binding => tr("it belongs above [keys]"),
                Some(_) => tr("it belongs under [keys]"),
                None => tr("there is no such setting"),
            }
            .into());
        };
        let mut all = self.table();
        let section = if name.is_binding {
            all[KEYS_SECTION].as_table_mut().expect("keys are a table")
        } else {
            &mut all
        };
        section.insert(name.key.clone(), normalise_value(name, value));
        all.try_into().map_err(|error: toml::de::Error| {
            allowed_values(name, value, &default).unwrap_or_else(|| error.message().into())
        })
    }
}

/// Describes the values that a setting accepts. Returns `None` if the error message of the
/// setting's type already does so.
fn allowed_values(name: &SettingName, value: &Value, default: &Value) -> Option<String> {
    let is_text = |value: &Value| value.is_str();
    let is_key_list = value.as_array().map_or(value.is_str(), |keys| keys.iter().all(is_text));
    let allowed = match (name.key.as_str(), default) {
        _ if name.is_binding && is_key_list => return None,
        _ if name.is_binding => tr!("names of keys in quotes, as in {0}", default),
        (KEYS_SECTION, _) => format!("[{KEYS_SECTION}]"),
        ("version", _) => default.to_string(),
        ("difficulty", _) => Difficulty::choices(),
        ("quality", _) => QualityChoice::choices(),
        ("window", _) => {
            tr!("a width and a height of at least {0}", format!("{:?}", WindowSize::SMALLEST))
        }
        ("language", _) if value.is_str() => return None,
        (_, Value::Boolean(_)) => tr("true or false").into(),
        (_, Value::String(_)) => tr("text in quotes").into(),
        _ => return None,
    };
    Some(tr!("it must be {0}", allowed))
}

/// Accepts a choice in any letter case, and a single key in place of a list of keys.
fn normalise_value(name: &SettingName, value: &Value) -> Value {
    match value {
        Value::String(_) if name.is_binding => Value::Array(vec![value.clone()]),
        Value::String(choice) if !name.key.ends_with("name") => choice.trim().to_lowercase().into(),
        _ => value.clone(),
    }
}

/// Returns an error for the first key that is bound to two actions. Conflicts that exist only in
/// some keyboard layouts are shown on the keys screen instead.
fn find_key_conflict(bindings: &Bindings) -> Option<Diagnostic> {
    let lists = || Action::VARIANTS.iter().map(|&action| bindings.keys(action));
    let is_bound_twice = |key: &&Key| lists().filter(|keys| keys.contains(key)).count() > 1;
    let label = lists().flatten().find(is_bound_twice)?.label(&KeyboardLayout::default());
    Some(Diagnostic::new(tr!("the key {0} has two uses, and only one works", label)))
}
