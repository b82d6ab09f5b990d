use super::*;

fn read_text(text: &str) -> (Theme, Vec<String>) {
    let (theme, errors) = read(text.as_bytes(), Palette::Grove).unwrap();
    (theme, errors.iter().map(ToString::to_string).collect())
}

#[test]
fn built_in_themes_have_no_errors_and_share_no_frame_material_or_song() {
    let themes = BUILT_IN.map(|text| read::read_with_base(text, |_| Theme::default()).unwrap());
    for (index, (theme, errors)) in themes.iter().enumerate() {
        assert!(errors.is_empty(), "{errors:?}");
        for (other, _) in &themes[..index] {
            assert_ne!(theme.frame, other.frame);
            assert_ne!(theme.material, other.material);
            assert_ne!(theme.song, other.song);
        }
    }
}

#[test]
fn missing_values_come_from_the_base_theme() {
    assert_eq!(read_text("version = 1"), (Theme::clone(Theme::built_in(Palette::Grove)), vec![]));
    let (theme, _) = read_text("version = 1\nbase = 'Void'\nMaterial = 'LEAF'\naccent = '#FF0080'");
    let void = Theme::clone(Theme::built_in(Palette::Void));
    assert_eq!(
        theme,
        Theme {
            material: Material::Leaf,
            colours: Colours { accent: 0xff0080, ..void.colours },
            ..void
        }
    );
    assert_eq!(read_text("version = 1\nlayer = []").0.layers, []);
}

#[test]
fn each_invalid_value_is_reported_with_its_line_and_the_rest_is_kept() {
    let (theme, errors) = read_text(
        "version = 1\nframe = 'gold'\nsong = 'void'\naccent = '#+12345'\n\
        [[layer]]\nshape = 'fish'\ncolour = '#ffffff'\ncount = 101\n[[layer]]\nshape = 'moon'\ncolour = '#ffffff'",
    );
    assert_eq!(
        errors,
        [
            "line 2: \"frame\" cannot be \"gold\": use line, rope, iron, vine or runes",
            "line 4: \"accent\" must be a colour, such as \"#4fd4ff\"",
            "line 8: \"count\" must be a whole number from 1 to 100",
        ]
    );
    assert_eq!(theme.frame, Frame::Vine);
    assert_eq!(theme.song, Song::Void);
    assert_eq!(theme.layers.len(), 1);
}

#[test]
fn a_file_with_no_version_or_a_newer_one_is_refused() {
    for (text, cause) in
        [("song = 'void'", "missing"), ("version = 3", "newer"), ("version =", "TOML")]
    {
        assert!(read(text.as_bytes(), Palette::Tide).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_theme_that_was_copied_from_a_chat_reads_the_same() {
    let pasted = "Try this:\n```toml\nversion\u{a0}= 1\nsong = 'void'\n```\n";
    assert_eq!(read_text(pasted), read_text("version = 1\nsong = 'void'"));
}

#[test]
fn a_colour_applies_to_the_whole_chapter_unless_the_last_table_overrides_it() {
    let (theme, errors) = read_text(
        "version = 2\nsky_top = '#000001'\nfar_haze = '#000002'\nlast = { far_haze = '#000003' }\n\
         [[layer]]\nshape = 'moon'\ncolour = '#ffffff'\nlevels = [4, 6]",
    );
    assert_eq!(errors, [""; 0]);
    assert_eq!(
        [theme.colours.far_haze, theme.last_colours.far_haze, theme.last_colours.sky_top],
        [2, 3, 1]
    );
    assert_eq!(
        [3, 4, 6, 7].map(|level| theme.layers[0].is_in_level(level)),
        [false, true, true, false]
    );
}
