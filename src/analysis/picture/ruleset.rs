//! The rules in words, for a player who has only a sheet or a link.

use itertools::Itertools;

use crate::analysis::words::all_of;
use crate::board::{Rules, Variant};

pub(super) fn ruleset(rules: &Rules) -> String {
    let area = if rules.regions.is_some() { Some("region") } else { rules.boxes.map(|_| "box") };
    let houses = all_of(["row", "column"].into_iter().chain(area));
    let basics = format!("Place the digits 1 to {} once each in every {houses}.", rules.side);
    [basics].into_iter().chain(variant_sentences(rules).map(|(_, sentence)| sentence)).join(" ")
}

/// Each of the variants that are checked, with what it asks for.
pub(super) fn variant_sentences(rules: &Rules) -> impl Iterator<Item = (Variant, String)> {
    // A jigsaw does not show its boxes.
    let shape = rules.boxes.map(|boxes| format!("{boxes} ")).unwrap_or_default();
    rules.variants.iter().filter_map(move |variant| {
        let sentence = match variant {
            Variant::Diagonal => "No digit repeats on either of the two long diagonals.".to_owned(),
            Variant::Windoku => "No digit repeats in a shaded window.".to_owned(),
            Variant::Disjoint => {
                format!("Cells with the same place in their {shape}boxes hold different digits.")
            }
            Variant::AntiKnight => "Cells a knight's move apart hold different digits.".to_owned(),
            Variant::AntiKing => "Cells a king's move apart hold different digits.".to_owned(),
            _ => return None,
        };
        Some((variant, sentence))
    })
}
