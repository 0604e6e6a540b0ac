//! The pages that list the keys.

use super::page::{Choice, Page, Row};
use crate::host::window::controls::{CONTROLS, SHIFTED};
use crate::host::window::panel::Style;

/// They fill the left of the page.
const FUNCTION_KEYS: usize = 12;

const OTHER_KEYS: [&str; 9] = [
    "Shift\tCAPS SHIFT",
    "Ctrl\tSYMBOL SHIFT",
    "Tab\tEXTEND, or fire",
    "Left Alt\tjoystick fire",
    "Backspace\tDELETE",
    "Esc\tBREAK",
    "Home\tEDIT",
    "Insert\tGRAPH",
    "Caps Lock\tCAPS LOCK",
];

/// The legends of a 48K Spectrum's keys.
const KEYWORDS: &str = r##"A  NEW        STOP  READ       ~
B  BORDER     *     BIN        BRIGHT
C  CONTINUE   ?     LPRINT     PAPER
D  DIM        STEP  DATA       \
E  REM        >=    TAN        ATN
F  FOR        TO    SGN        {
G  GO TO      THEN  ABS        }
H  GO SUB     ^     SQR        CIRCLE
I  INPUT      AT    CODE       IN
J  LOAD       -     VAL        VAL$
K  LIST       +     LEN        SCREEN$
L  LET        =     USR        ATTR
M  PAUSE      .     PI         INVERSE
N  NEXT       ,     INKEY$     OVER
O  POKE       ;     PEEK       OUT
P  PRINT      "     TAB        ©
Q  PLOT       <=    SIN        ASN
R  RUN        <     INT        VERIFY
S  SAVE       NOT   RESTORE    |
T  RANDOMIZE  >     RND        MERGE
U  IF         OR    CHR$       ]
V  CLS        /     LLIST      FLASH
W  DRAW       <>    COS        ACS
X  CLEAR      £     EXP        INK
Y  RETURN     AND   STR$       [
Z  COPY       :     LN         BEEP
1             !                DEF FN
2             @                FN
3             #                LINE
4             $                OPEN #
5             %                CLOSE #
6             &                MOVE
7             '                ERASE
8             (                POINT
9             )                CAT
0             _                FORMAT"##;

fn table(title: &str, hint: &str, columns: &'static [usize], lines: Vec<String>) -> Page {
    let rows = lines.into_iter().map(|line| Row::new(line, Choice::Close));
    Page { style: Style::Table(columns), hint: hint.into(), ..Page::new(title, rows) }
}

pub fn keys() -> Page {
    let controls = CONTROLS.iter().chain(&SHIFTED);
    let controls = controls.map(|(_, control, job)| format!("{}\t{job}", control.key_name()));
    let all: Vec<_> = controls.chain(OTHER_KEYS.map(String::from)).collect();
    let (left, right) = all.split_at(FUNCTION_KEYS);
    let line = |row| format!("{}\t{}", left.get(row).map_or("\t", String::as_str), right[row]);
    let hint = "Letters, digits and symbols type as your own keys show them.";
    table("Keys", hint, &[29, 130, 184], (0..right.len()).map(line).collect())
}

pub fn keywords() -> Page {
    const STARTS: [usize; 6] = [0, 3, 14, 20, 31, usize::MAX];
    let line = |line: &str| {
        let cell = |at: &[usize]| line.chars().take(at[1]).skip(at[0]).collect::<String>();
        STARTS.windows(2).map(|at| cell(at).trim().to_owned()).collect::<Vec<_>>().join("\t")
    };
    let hint = "From the left: the key alone, with Ctrl, after Tab, and with Ctrl after Tab.";
    let lines = KEYWORDS.lines().map(line).collect();
    table("BASIC keywords", hint, &[22, 92, 138, 198], lines)
}
