//! Just enough lettering for a number of seconds, as lines, so that no font is needed.

/// Each glyph's line on a grid 4 wide and 8 high, as the digits of x and y in turn.
const GLYPHS: [(char, &str); 12] = [
    ('0', "103041473818070110"),
    ('1', "112028"),
    ('2', "0110304143070848"),
    ('3', "01103041433424344547381807"),
    ('4', "3830050646"),
    ('5', "400003334447381807"),
    ('6', "30100107183847443303"),
    ('7', "004018"),
    ('8', "14030110304143341405071838474534"),
    ('9', "18384741301001041545"),
    ('.', "1718"),
    ('s', "4313041536473808"),
];

pub(super) const HEIGHT: f32 = 8.0;

/// The lines that spell `text`, and their width, in units of that grid.
pub(super) fn lines(text: &str) -> (Vec<Vec<[f32; 2]>>, f32) {
    let (mut lines, mut left) = (Vec::new(), 0.0);
    for letter in text.chars() {
        if let Some((_, glyph)) = GLYPHS.iter().find(|(it, _)| *it == letter) {
            let at = |digit: u8| f32::from(digit - b'0');
            lines
                .push(glyph.as_bytes().chunks(2).map(|it| [left + at(it[0]), at(it[1])]).collect());
        }
        left += if letter.is_alphanumeric() { 6.5 } else { 4.0 };
    }
    (lines, left - 2.5)
}
