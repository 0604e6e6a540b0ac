//! The terminals' own characters, as the nearest in Unicode.

/// From `^` to `~`, in graphics mode.
const H19: &str = "●◥│─┼┐┘└┌±→▒▚↓▗▖▘▝▀▐◤┬┤┴├╳╱╲▔▁▏▕¶";
/// From `^` to `~`, in the special graphics set.
const VT100: &str = "^ ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";
/// From 00 to 1F, which are printed after an ESC.
const PCW_LOW: &str = "∞⊙ΓΔ⊗×÷∴Π↓Σ←→±↔Ωαβγδεθλμπρστφχψω";
/// From 80 to FF.
const PCW_HIGH: &str = "\
    ▪╨╞╚╥║╔╠╡╝═╩╗╣╦╬·╵╶└╷│┌├╴┘─┴┐┤┬┼ªº°£©¶§†¼½¾«»₧¿¡ƒ¢¨´ˆ‰⅛⅜⅝⅞ß○●¥®™\
    ÁÉÍÓÚÂÊÎÔÛÀÈÌÒÙŸÄËÏÖÜÇÆÅØÑÃÕ≥≤≠≃áéíóúâêîôûàèìòùÿäëïöüçæåøñãõ⇒⇐⇔≡";

pub fn h19(byte: u8) -> char {
    look_up(H19, b'^', byte)
}

pub fn vt100(byte: u8) -> char {
    look_up(VT100, b'^', byte)
}

pub fn pcw(byte: u8) -> char {
    if byte < 0x80 { look_up(PCW_LOW, 0, byte) } else { look_up(PCW_HIGH, 0x80, byte) }
}

fn look_up(table: &str, first: u8, byte: u8) -> char {
    let glyph = byte.checked_sub(first).and_then(|index| table.chars().nth(index.into()));
    glyph.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_fills_its_range() {
        assert_eq!([H19, VT100, PCW_LOW, PCW_HIGH].map(|it| it.chars().count()), [33, 33, 32, 128]);
    }
}
