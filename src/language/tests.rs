use super::*;

fn in_language<T>(code: &str, say: impl FnOnce() -> T) -> T {
    crate::platform::speak(Language::of_locale(code).unwrap());
    say()
}

#[test]
fn each_language_counts_in_its_own_way() {
    let forms = |code| {
        in_language(code, || {
            [0, 1, 2, 5, 11, 21, 112, 1001, 1022]
                .map(|n| fill("{0:a|b|c}", &[&grouped(n)]))
                .concat()
        })
    };
    assert_eq!(["en", "fr", "ru"].map(forms), ["babbbbbbb", "aabbbbbbb", "cabccacab"]);
}

#[test]
fn numbers_are_written_as_each_language_does() {
    let numbers =
        |code| in_language(code, || format!("{} {}", grouped(1_002_003), decimal(0.5, 1)));
    assert_eq!(
        ["en_GB", "de_DE.UTF-8", "sv", "pt-BR"].map(numbers),
        ["1,002,003 0.5", "1.002.003 0,5", "1\u{a0}002\u{a0}003 0,5", "1.002.003 0,5"]
    );
}

#[test]
fn only_english_has_ordinals() {
    let ordinals = |code| in_language(code, || [2, 3, 4, 12, 21].map(nth).join(" "));
    assert_eq!(["en", "de"].map(ordinals), ["2nd 3rd 4th 12th 21st", "2 3 4 12 21"]);
}

#[test]
fn a_value_is_never_read_as_a_message() {
    assert_eq!(fill("{1} and {0}", &[&"{1}", &"{0:a|b} // c"]), "{0:a|b} // c and {1}");
}
