use super::*;

fn in_language<T>(code: &str, run: impl FnOnce() -> T) -> T {
    crate::app::set_language(Language::from_locale(code).unwrap());
    run()
}

#[test]
fn each_language_has_its_own_plural_rule() {
    let forms = |code| {
        in_language(code, || {
            [0, 1, 2, 5, 11, 21, 112, 1001, 1022]
                .map(|n| fill("{0:a|b|c}", &[&format_thousands(n)]))
                .concat()
        })
    };
    assert_eq!(["en", "fr", "ru"].map(forms), ["babbbbbbb", "aabbbbbbb", "cabccacab"]);
}

#[test]
fn numbers_use_the_separators_of_each_language() {
    let numbers =
        |code| in_language(code, || format!("{} {}", format_thousands(1_002_003), decimal(0.5, 1)));
    assert_eq!(
        ["en_GB", "de_DE.UTF-8", "sv", "pt-BR"].map(numbers),
        ["1,002,003 0.5", "1.002.003 0,5", "1\u{a0}002\u{a0}003 0,5", "1.002.003 0,5"]
    );
}

#[test]
fn only_english_has_ordinals() {
    let ordinals = |code| in_language(code, || [2, 3, 4, 12, 21].map(ordinal).join(" "));
    assert_eq!(["en", "de"].map(ordinals), ["2nd 3rd 4th 12th 21st", "2 3 4 12 21"]);
}

#[test]
fn placeholders_inside_a_value_are_not_expanded() {
    assert_eq!(fill("{1} and {0}", &[&"{1}", &"{0:a|b} // c"]), "{0:a|b} // c and {1}");
}
