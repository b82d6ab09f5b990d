//! Checks the order of the modules, and that only the platform crate uses the operating system.
//! See `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The game's modules. Each may use only the modules before it in this list.
const MODULE_ORDER: [&str; 23] = [
    "collision",
    "rng",
    "trig",
    "task",
    "assets",
    "unicode",
    "language",
    "date",
    "file",
    "level",
    "game",
    "replay",
    "autoplay",
    "platform",
    "draw",
    "sound",
    "input",
    "ui",
    "store",
    "editor",
    "session",
    "screens",
    "app",
];
/// These modules may use all the others, and no other module uses them.
const TOP_MODULES: [&str; 4] = ["cli", "stress", "lib", "main"];

/// Names that only the platform crate may use.
const PLATFORM_ONLY_NAMES: [&str; 12] = [
    "std::fs",
    "std::thread",
    "std::env",
    "Instant",
    "SystemTime",
    "RandomState",
    "IS_BROWSER",
    "cfg_select",
    "miniquad::window",
    ".exists()",
    ".is_file()",
    ".is_dir()",
];

/// Returns each file's path and code, without its comments and tests.
fn code_under(root: &str) -> Vec<(PathBuf, String)> {
    let mut folders = vec![PathBuf::from(root)];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.file_stem() == Some("tests".as_ref()) {
                continue;
            } else if path.is_dir() {
                folders.push(path);
                continue;
            }
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<_> = lines.filter(|line| !line.trim().starts_with("//")).collect();
            files.push((path, code.join("\n")));
        }
    }
    files
}

/// Returns the top-level module, the path and the code of each of the game's files.
fn sources() -> Vec<(String, PathBuf, String)> {
    let mut sources = Vec::new();
    for (path, code) in code_under("src") {
        let module = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap();
        sources.push((module.to_str().unwrap().into(), path, code));
    }
    assert!(sources.len() > 100);
    sources
}

#[test]
fn each_module_uses_only_those_before_it() {
    let position_of = |module: &str| MODULE_ORDER.iter().position(|&known| known == module);
    for (module, path, code) in sources() {
        if TOP_MODULES.contains(&module.as_str()) {
            continue;
        }
        let own_position =
            position_of(&module).unwrap_or_else(|| panic!("{module} has no place in the order"));
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let is_allowed = position_of(used).is_some_and(|position| position <= own_position);
            assert!(is_allowed, "{path:?} uses {used}");
        }
    }
}

#[test]
fn only_platform_uses_the_operating_system() {
    // Two modules may check the build target. In a browser, `lib` leaves out the command line, and
    // `unicode` chooses a smaller library.
    let is_restricted = |module: &str| !["lib", "unicode"].contains(&module);
    for (_, path, code) in sources().iter().filter(|(module, ..)| is_restricted(module)) {
        for name in PLATFORM_ONLY_NAMES {
            assert!(!code.contains(name), "{path:?} has {name}");
        }
        assert_eq!(system_condition(code), None, "in {path:?}");
    }
}

/// Returns the first `cfg`, `cfg!` or `cfg_attr` that depends on the system, however deeply it is nested.
fn system_condition(code: &str) -> Option<&str> {
    let is_system_word =
        |word: &str| word.starts_with("target_") || word == "unix" || word == "windows";
    for start in ["cfg(", "cfg!(", "cfg_attr("] {
        for (at, _) in code.match_indices(start) {
            let condition = up_to_closing_bracket(&code[at..]);
            let mut words = condition.split(|c: char| !c.is_alphanumeric() && c != '_');
            if words.any(is_system_word) {
                return Some(condition);
            }
        }
    }
    None
}

/// Returns the text up to and including the `)` that matches its first `(`.
fn up_to_closing_bracket(text: &str) -> &str {
    let mut depth = 0;
    for (index, character) in text.char_indices() {
        if character == '(' {
            depth += 1;
        } else if character == ')' {
            depth -= 1;
            if depth == 0 {
                return &text[..=index];
            }
        }
    }
    text
}

#[test]
fn a_condition_on_the_system_is_found_in_any_form() {
    let conditions = [
        "cfg(not(target_family = \"wasm\"))",
        "cfg!(any(test, windows))",
        "cfg_attr(\n    all(not(test), unix),\n    path = \"a.rs\")",
    ];
    for condition in conditions {
        assert_eq!(system_condition(&format!("#[{condition}]\nfn f() {{}}")), Some(condition));
    }
    assert_eq!(system_condition("#[cfg(test)]\nfn f() { list.windows(2); }"), None);
}

#[test]
fn the_rules_are_pure_and_the_session_needs_no_window() {
    for (module, path, code) in sources() {
        // The rules may import `msg`, which only marks a message for translation, but nothing else
        // from `language`.
        let code = code.replace("language::msg;", "");
        let forbidden: &[&str] = match module.as_str() {
            // These two files have fewer limits, because they only make text for the player (a
            // voyage's share code and its descriptions), which does not affect play.
            "game"
                if path.ends_with("voyage/code.rs") || path.ends_with("voyage/descriptions.rs") =>
            {
                &["macroquad", "carom_platform"]
            }
            "game" => &[
                "macroquad",
                "carom_platform",
                "f32",
                "f64",
                "HashMap",
                "static mut",
                "language",
                "collision::Scale",
                " Scale(",
            ],
            "level" | "replay" | "autoplay" => &["macroquad", "carom_platform"],
            "store" | "editor" | "session" => &["macroquad", "window::"],
            "ui" => &["crate::game"],
            _ => &[],
        };
        for name in forbidden {
            assert!(!code.contains(name), "{path:?} has {name}");
        }
    }
}

#[test]
fn the_collision_crate_has_no_std_no_hidden_api_and_floats_only_in_scale() {
    let files = code_under("crates/collision/src");
    assert!(files.len() > 10);
    for (path, code) in files {
        let mut forbidden = vec!["std::", "doc(hidden)"];
        if !path.ends_with("scale.rs") {
            forbidden.extend(["f32", "f64"]);
        }
        for name in forbidden {
            assert!(!code.contains(name), "{path:?} has {name}");
        }
    }
}

/// Returns, for each module in `screens`, the other modules there that it imports.
fn imports_among_screens() -> BTreeMap<String, BTreeSet<String>> {
    let files = code_under("src/screens");
    let module_of = |path: &Path| {
        Path::new(path.iter().nth(2).unwrap()).file_stem().unwrap().to_str().unwrap().to_owned()
    };
    let modules: BTreeSet<String> = files.iter().map(|(path, _)| module_of(path)).collect();
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, code) in &files {
        let own = module_of(path);
        for prefix in ["super::", "screens::"] {
            for rest in code.split(prefix).skip(1) {
                // `rest` starts with either one name, or a list of names in braces.
                let end: &[char] = if rest.starts_with('{') { &['}'] } else { &[':', ';', '('] };
                let imported = rest.split(end).next().unwrap();
                let names = imported.split(['{', ',', ';']).map(str::trim);
                let others = names.filter(|&name| name != own && modules.contains(name));
                imports.entry(own.clone()).or_default().extend(others.map(String::from));
            }
        }
    }
    imports
}

#[test]
fn the_screens_have_no_import_cycles() {
    let mut imports = imports_among_screens();
    // Check two known imports, to be sure that the search works.
    assert!(imports["open"].contains("title"));
    assert!(imports["banner"].contains("keys"));
    // Remove the modules that import none of the remaining ones, until only cycles are left.
    loop {
        let remaining: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, imported| !imported.is_disjoint(&remaining));
        if imports.len() == remaining.len() {
            break;
        }
    }
    assert_eq!(imports, BTreeMap::new());
}
