//! A voyage's share code, which holds everything that is needed to generate the same voyage.
//!
//! | Bytes | Contents |
//! |--:|---|
//! | 8 | The seed, little-endian. The oldest codes end here |
//! | 2 | The version of the content, little-endian |
//! | 1 | The difficulty, from 0 for Kids |
//! | 1 | Flags: 1 if the moves are on, and 2 for a Daily |
//! | 1 | The tier, from 0 |
//! | 8 | A bit for each upgrade that can be locked, little-endian |
//! | The rest | The paddle's id |

use strum::VariantArray;

use super::{CATALOGUE, DAILY_DIFFICULTY, Unlocks, VoyageOptions, VoyageSetup, daily_date};
use crate::file::Diagnostic;
use crate::file::code::{CodeKind, ShareCode};
use crate::game::Difficulty;
use crate::language::tr;

/// Raise this whenever a seed and its options give different levels, routes or upgrades than before.
const CONTENT_VERSION: u16 = 2;
/// The content version of the oldest codes, which hold only a seed.
const FIRST_CONTENT_VERSION: u16 = 1;
/// Used for a voyage that was generated from earlier content, whose exact version is not known.
const UNKNOWN_CONTENT_VERSION: u16 = 0;

const HAS_MOVES_BIT: u8 = 1;
const IS_DAILY_BIT: u8 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct VoyageCode {
    pub seed: u64,
    content_version: u16,
    /// `None` in codes that hold only a seed, which leave the difficulty and the moves to the player.
    options: Option<(VoyageSetup, Difficulty)>,
}

impl VoyageCode {
    pub fn new(seed: u64, choices: VoyageSetup, difficulty: Difficulty) -> VoyageCode {
        let offers_all = CATALOGUE.upgrades.iter().all(|entry| choices.unlocks.is_unlocked(entry));
        let unlocks = if offers_all { Unlocks::ALL } else { choices.unlocks };
        let choices = VoyageSetup {
            options: VoyageOptions { is_shared: true, ..choices.options },
            unlocks: Unlocks { tiers: Unlocks::ALL.tiers, ..unlocks },
            moves: choices.moves,
        };
        VoyageCode { seed, content_version: CONTENT_VERSION, options: Some((choices, difficulty)) }
    }

    /// Marks the code as belonging to a voyage that the current content no longer generates.
    pub fn with_unknown_content_version(self) -> VoyageCode {
        VoyageCode { content_version: UNKNOWN_CONTENT_VERSION, ..self }
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.options.as_ref().map(|&(_, difficulty)| difficulty)
    }

    /// Returns the choices to generate the voyage with. `default_moves` says whether the moves are
    /// on if the code holds only a seed.
    pub fn choices(&self, default_moves: bool) -> VoyageSetup {
        let choices = self.options.as_ref().map(|(choices, _)| choices.clone());
        choices.unwrap_or_else(|| VoyageSetup::shared(default_moves))
    }

    /// Returns a warning if the code may not give the same voyage that its sender played.
    pub fn notice(&self) -> Option<&'static str> {
        (self.content_version != CONTENT_VERSION).then(|| {
            tr("this code is from another version of Voyage, so its seed may now give other levels and upgrades")
        })
    }

    pub fn to_code(&self) -> ShareCode {
        let mut contents = Vec::from(self.seed.to_le_bytes());
        let Some((VoyageSetup { options, unlocks, moves }, difficulty)) = &self.options else {
            return ShareCode { kind: CodeKind::VoyageSeed, contents };
        };
        let flags = u8::from(*moves) * HAS_MOVES_BIT + u8::from(options.is_daily) * IS_DAILY_BIT;
        contents.extend(self.content_version.to_le_bytes());
        contents.extend([*difficulty as u8, flags, options.tier]);
        contents.extend(unlocks.entries.to_le_bytes());
        contents.extend(options.paddle.bytes());
        ShareCode { kind: CodeKind::Voyage, contents }
    }

    pub fn from_code(code: &ShareCode) -> Result<VoyageCode, Diagnostic> {
        let (seed, rest) = code
            .contents
            .split_first_chunk()
            .ok_or_else(|| Diagnostic::new(tr("the code has no seed")))?;
        let seed = u64::from_le_bytes(*seed);
        if code.kind == CodeKind::VoyageSeed {
            return Ok(VoyageCode { seed, content_version: FIRST_CONTENT_VERSION, options: None });
        }
        read_options(seed, rest)
            .ok_or_else(|| Diagnostic::new(tr("the code's options are not those of any voyage")))
    }
}

fn read_options(seed: u64, bytes: &[u8]) -> Option<VoyageCode> {
    let (version, rest) = bytes.split_first_chunk()?;
    let (&[difficulty, flags, tier], rest) = rest.split_first_chunk()?;
    let (&entries, paddle_id) = rest.split_first_chunk()?;
    let content_version = u16::from_le_bytes(*version);
    let difficulty = *Difficulty::VARIANTS.get(usize::from(difficulty))?;
    if flags & IS_DAILY_BIT != 0 {
        let options = Some((VoyageSetup::daily(daily_date(seed)?), DAILY_DIFFICULTY));
        return Some(VoyageCode { seed, content_version, options });
    }

    // A code from another content version may name a paddle or a tier that no longer exists. The
    // default paddle or tier is then used.
    let mut choices = VoyageSetup::shared(flags & HAS_MOVES_BIT != 0);
    let paddle = CATALOGUE.paddles.iter().find(|entry| entry.upgrade.id.as_bytes() == paddle_id);
    let has_tier = usize::from(tier) < CATALOGUE.tiers.len();
    if content_version == CONTENT_VERSION && (paddle.is_none() || !has_tier) {
        return None;
    }
    if let Some(paddle) = paddle {
        choices.options.paddle.clone_from(&paddle.upgrade.id);
    }
    if has_tier {
        choices.options.tier = tier;
    }
    // In another content version, the same bits stand for different upgrades, so ignore them.
    if content_version == CONTENT_VERSION {
        choices.unlocks.entries = u64::from_le_bytes(entries);
    }
    Some(VoyageCode { seed, content_version, options: Some((choices, difficulty)) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::date::Date;
    use crate::file::crc32;
    use crate::game::voyage::generate;
    use crate::level::write;

    fn custom_code() -> VoyageCode {
        let options = VoyageOptions { paddle: "anvil".into(), tier: 2, ..VoyageOptions::default() };
        let unlocks = Unlocks { entries: 0x0a01, tiers: 2 };
        VoyageCode::new(258, VoyageSetup { options, unlocks, moves: false }, Difficulty::Hard)
    }

    #[test]
    fn a_code_has_the_documented_layout_and_round_trips() {
        let code = custom_code().to_code();
        assert_eq!(code.contents, b"\x02\x01\0\0\0\0\0\0\x02\0\x03\0\x02\x01\x0a\0\0\0\0\0\0anvil");
        assert_eq!(VoyageCode::from_code(&code), Ok(custom_code()));
        assert_eq!(custom_code().notice(), None);

        let daily = VoyageCode::new(20270105, VoyageSetup::daily(Date(20270105)), DAILY_DIFFICULTY);
        assert_eq!(VoyageCode::from_code(&daily.to_code()), Ok(daily));
    }

    #[test]
    fn a_code_from_another_content_version_opens_with_a_notice_even_if_its_paddle_is_unknown() {
        let mut code = custom_code().with_unknown_content_version().to_code();
        code.contents.push(b'x');
        let opened = VoyageCode::from_code(&code).unwrap();
        assert_eq!(opened.seed, 258);
        assert_eq!(opened.difficulty(), Some(Difficulty::Hard));
        assert_eq!(
            opened.choices(true).options,
            VoyageOptions { tier: 2, ..VoyageSetup::shared(true).options }
        );
        assert!(opened.notice().is_some());
    }

    #[test]
    fn a_code_whose_options_are_truncated_or_unknown_is_refused() {
        let whole = custom_code().to_code();
        for length in 0..whole.contents.len() {
            let truncated = ShareCode { contents: whole.contents[..length].into(), ..whole };
            assert!(VoyageCode::from_code(&truncated).is_err(), "{length}");
        }
    }

    #[test]
    fn the_content_version_changes_when_the_generated_content_does() {
        let mut all = include_str!("../../../../assets/voyage.toml")
            .parse::<toml::Table>()
            .unwrap()
            .to_string();
        for seed in [1, 2, 20270105] {
            let choices = daily_date(seed).map_or(VoyageSetup::shared(true), VoyageSetup::daily);
            let (set, voyage_config) = generate(seed, &choices);
            all += &write("", &set.levels);
            all += &serde_json::to_string(&voyage_config).unwrap();
        }
        assert_eq!(
            (CONTENT_VERSION, crc32(all.as_bytes())),
            (2, 1_388_809_708),
            "the content has changed: raise CONTENT_VERSION, unless it has not been released yet"
        );
    }
}
