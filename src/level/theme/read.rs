//! Reads a theme file. A missing or invalid value falls back to the base theme's value.

use super::{Colours, Layer, Shape, Theme};
use crate::file::Diagnostic;
use crate::file::report::Report;
use crate::language::tr;
use crate::level::table::{Table, Value};
use crate::level::{Palette, decode, looks_like_level_set, strip_code_fence, table};

pub const MAX_FILE_BYTES: u64 = 64 << 10;
const VERSION: i32 = 2;
const MAX_LAYERS: usize = 24;
const SKY_KEYS: [&str; 4] = ["sky_top", "sky_bottom", "near_haze", "far_haze"];
const KEYS: [&str; 12] = [
    "version",
    "base",
    "frame",
    "material",
    "song",
    "sky_top",
    "sky_bottom",
    "near_haze",
    "far_haze",
    "accent",
    "last",
    "layer",
];

/// Returns whether a file is meant to be a theme, even an invalid one. It must have no level, and a
/// key that only themes use.
pub fn looks_like_theme(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let has_theme_key = |line: &str| {
        let key = line.split(['=', ':', ']']).next().unwrap_or_default();
        let key = key.trim_matches(|c: char| c == '[' || c.is_whitespace()).to_lowercase();
        key != "version" && KEYS.contains(&key.as_str())
    };
    text.lines().any(has_theme_key) && !looks_like_level_set(&text)
}

/// Returns the theme, and an error for each value that fell back to the base theme.
/// The base is the built-in theme for `palette`, unless the file names another.
pub fn read(bytes: &[u8], palette: Palette) -> Result<(Theme, Vec<Diagnostic>), Diagnostic> {
    read_with_base(&strip_code_fence(&decode(bytes)), |base| {
        Theme::clone(Theme::built_in(base.unwrap_or(palette)))
    })
}

/// Reads a theme on top of a base theme. The function `base` receives the value of the file's
/// `base` key, and returns the base theme.
pub(super) fn read_with_base(
    text: &str,
    base: impl Fn(Option<Palette>) -> Theme,
) -> Result<(Theme, Vec<Diagnostic>), Diagnostic> {
    let document = table::parse(text)?;
    let root = Table::root(text, &document);
    let version = root.require("version")?;
    let number = version.integer(1..=i32::MAX)?;
    if number > VERSION {
        return Err(version.diagnostic(tr!(
            "this is theme version {0}, from a newer Carom; this one reads version {1}",
            number,
            VERSION
        )));
    }
    let mut report = Report::default();
    root.check_keys(&KEYS, &mut report);
    let mut theme = base(report.optional(root.variant("base")));
    theme.frame = report.optional(root.variant("frame")).unwrap_or(theme.frame);
    theme.material = report.optional(root.variant("material")).unwrap_or(theme.material);
    theme.song = report.optional(root.variant("song")).unwrap_or(theme.song);
    // A colour applies to the whole chapter, unless the `last` table overrides it. Its errors are
    // reported by the second call only, so that they are not listed twice.
    read_sky(root, &mut theme.last_colours, &mut Report::default());
    read_sky(root, &mut theme.colours, &mut report);
    let accent = report.optional(root.get("accent").map(read_colour).transpose());
    theme.colours.accent = accent.unwrap_or(theme.colours.accent);
    if let Some(last) = root.get("last").and_then(|last| last.table(&SKY_KEYS, &mut report)) {
        read_sky(last, &mut theme.last_colours, &mut report);
    }
    let layers = root.get("layer").map(|list| list.list(MAX_LAYERS, tr("layers")));
    if let Some(layers) = report.optional(layers.transpose()) {
        // Each layer has its own report, so that a valid layer is kept even after many errors.
        theme.layers.clear();
        for value in layers {
            let mut layer_report = Report::default();
            if let Some(layer) =
                layer_report.if_no_errors(|layer_report| read_layer(value, layer_report))
            {
                theme.layers.push(layer);
            }
            for diagnostic in layer_report.errors {
                report.add(diagnostic);
            }
        }
    }
    Ok((theme, report.errors))
}

fn read_sky(table: Table, colours: &mut Colours, report: &mut Report) {
    let Colours { sky_top, sky_bottom, near_haze, far_haze, accent: _ } = colours;
    for (key, field) in SKY_KEYS.into_iter().zip([sky_top, sky_bottom, near_haze, far_haze]) {
        *field = report.optional(table.get(key).map(read_colour).transpose()).unwrap_or(*field);
    }
}

fn read_colour(value: Value) -> Result<u32, Diagnostic> {
    let digits = value.string()?.trim().strip_prefix('#');
    let digits = digits.filter(|digits| {
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .ok_or_else(|| value.must_be(tr("a colour, such as \"#4fd4ff\"")))
}

fn read_layer(value: Value, report: &mut Report) -> Option<Layer> {
    let keys = [
        "shape", "colour", "opacity", "rim", "size", "height", "count", "at", "drift", "sway",
        "levels",
    ];
    let all_levels = (1, Theme::LEVELS.into());
    let table = value.table(&keys, report)?;
    let pair = |key, range| table.get(key).map(|pair| pair.pair(range)).transpose();
    let shape = report.check(table.require("shape").and_then(Value::variant));
    let is_small_shape = matches!(
        shape,
        Some(
            Shape::Motes
                | Shape::Bubbles
                | Shape::Fish
                | Shape::Leaves
                | Shape::Rocks
                | Shape::Stars
        )
    );
    let sizes = 1..=if is_small_shape { 12 } else { 200 };
    let (from, to) =
        report.optional(pair("levels", all_levels.0..=all_levels.1)).unwrap_or(all_levels);
    Some(Layer {
        colour: report.check(table.require("colour").and_then(read_colour)).unwrap_or_default(),
        opacity: report.optional(table.number("opacity", 0..=100)).unwrap_or(100),
        rim: report.optional(table.get("rim").map(read_colour).transpose()),
        size: report.optional(table.number("size", sizes)).unwrap_or(10),
        height: report.optional(table.number("height", -120..=120)).unwrap_or(20),
        count: report.optional(table.number("count", 1..=100)).unwrap_or(10),
        at: report.optional(pair("at", -50..=150)).unwrap_or((50, 50)),
        drift: report.optional(pair("drift", -999..=999)).unwrap_or((0, 0)),
        sway: report.optional(table.number("sway", 0..=50)).unwrap_or(0),
        levels: (from.min(to), from.max(to)),
        shape: shape?,
    })
}
