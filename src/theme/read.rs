//! Reading a theme. What is left out or wrong falls back to the theme that it is based on.

use super::{Layer, Shape, Theme};
use crate::file::Fault;
use crate::language::tr;
use crate::level::table::{self, Table, Value};
use crate::level::{Palette, decode};

pub const MAX_FILE_BYTES: u64 = 64 << 10;
const VERSION: i32 = 1;
const MAX_LAYERS: usize = 12;

/// The theme, and what was wrong with each part that fell back. Its base is `place` unless it names another.
pub fn read(bytes: &[u8], place: Palette) -> Result<(Theme, Vec<Fault>), Fault> {
    over(&decode(bytes), |base| Theme::clone(Theme::built_in(base.unwrap_or(place))))
}

pub(super) fn over(
    text: &str,
    base: impl Fn(Option<Palette>) -> Theme,
) -> Result<(Theme, Vec<Fault>), Fault> {
    let document = table::parse(text)?;
    let root = Table::root(text, &document);
    let version = root.need("version")?;
    let number = version.integer(1..=i32::MAX)?;
    if number > VERSION {
        return Err(version.fault(tr!(
            "this is theme version {0}, from a newer Carom; this one reads version {1}",
            number,
            VERSION
        )));
    }
    let mut faults = Faults::default();
    let keys = [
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
        "layer",
    ];
    faults.check(root.allow(&keys));
    let mut theme = base(faults.check(root.word("base")).flatten());
    faults.put(&mut theme.frame, root.word("frame"));
    faults.put(&mut theme.material, root.word("material"));
    faults.put(&mut theme.song, root.word("song"));
    let colours = &mut theme.colours;
    for (key, place) in [
        ("sky_top", &mut colours.sky_top),
        ("sky_bottom", &mut colours.sky_bottom),
        ("near_haze", &mut colours.near_haze),
        ("far_haze", &mut colours.far_haze),
        ("accent", &mut colours.accent),
    ] {
        faults.put(place, root.get(key).map(colour).transpose());
    }
    if let Some(layers) =
        root.get("layer").and_then(|list| faults.check(list.list(MAX_LAYERS, tr("layers"))))
    {
        theme.layers = layers.into_iter().filter_map(|value| faults.check(layer(value))).collect();
    }
    Ok((theme, faults.0))
}

#[derive(Default)]
struct Faults(Vec<Fault>);

impl Faults {
    fn check<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.0.push(fault)).ok()
    }

    fn put<T>(&mut self, place: &mut T, result: Result<Option<T>, Fault>) {
        if let Some(Some(value)) = self.check(result) {
            *place = value;
        }
    }
}

fn colour(value: Value) -> Result<u32, Fault> {
    let digits = value.string()?.trim().strip_prefix('#');
    let digits = digits.filter(|digits| {
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .ok_or_else(|| value.must_be(tr("a colour, such as \"#4fd4ff\"")))
}

fn layer(value: Value) -> Result<Layer, Fault> {
    let table = value.table(&[
        "shape", "colour", "opacity", "rim", "size", "height", "count", "at", "drift", "sway",
    ])?;
    let pair = |key, range, usual| table.get(key).map_or(Ok(usual), |pair| pair.pair(range));
    let shape = table.need("shape")?.word()?;
    let is_small = matches!(
        shape,
        Shape::Motes | Shape::Bubbles | Shape::Fish | Shape::Leaves | Shape::Rocks | Shape::Stars
    );
    Ok(Layer {
        shape,
        colour: colour(table.need("colour")?)?,
        opacity: table.number("opacity", 0..=100)?.unwrap_or(100),
        rim: table.get("rim").map(colour).transpose()?,
        size: table.number("size", 1..=if is_small { 12 } else { 200 })?.unwrap_or(10),
        height: table.number("height", -120..=120)?.unwrap_or(20),
        count: table.number("count", 1..=100)?.unwrap_or(10),
        at: pair("at", -50..=150, (50, 50))?,
        drift: pair("drift", -999..=999, (0, 0))?,
        sway: table.number("sway", 0..=50)?.unwrap_or(0),
    })
}
