//! The keys that work the emulator and not the Spectrum, and the help pages that list all keys.

use minifb::Key;

use super::overlay::Page;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Help,
    QuickSave,
    QuickLoad,
    Arrows,
    Reset,
    NextDisk,
    DriveMode,
    FastForward,
    Pause,
    Quit,
    Mute,
    Screenshot,
    Rewind,
}

const CONTROLS: [(Key, Control, &str); 13] = [
    (Key::F1, Control::Help, "this help"),
    (Key::F2, Control::QuickSave, "quick save"),
    (Key::F3, Control::QuickLoad, "quick load"),
    (Key::F4, Control::Arrows, "arrows: cursor keys or joystick"),
    (Key::F5, Control::Reset, "reset, and start again"),
    (Key::F6, Control::NextDisk, "next disk into drive A"),
    (Key::F7, Control::DriveMode, "drive mode"),
    (Key::F8, Control::FastForward, "fast-forward"),
    (Key::F9, Control::Pause, "pause"),
    (Key::F10, Control::Quit, "quit"),
    (Key::F11, Control::Mute, "mute"),
    (Key::F12, Control::Screenshot, "screenshot"),
    (Key::PageUp, Control::Rewind, "rewind, for as long as it is held"),
];

impl Control {
    pub fn on(key: Key) -> Option<Self> {
        let listed = CONTROLS.iter().find(|&&(known, ..)| known == key);
        listed.map(|&(_, control, _)| control).or((key == Key::Pause).then_some(Self::Pause))
    }
}

const SPECIAL_KEYS: &str = "
Shift      CAPS SHIFT
Ctrl       SYMBOL SHIFT
Tab        EXTEND MODE, or joystick fire
Left Alt   joystick fire
Backspace  DELETE
Esc        BREAK
Home       EDIT
Insert     GRAPH

Symbols type as your own keys show them.";

/// The legends of a 48K Spectrum's keys.
const KEYWORDS: &str = r#"   alone      Ctrl  after Tab  Tab, then Ctrl
A  NEW        STOP  READ       ~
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
Tab, then Ctrl:  1 DEF FN  2 FN  3 LINE  4 OPEN #
5 CLOSE #  6 MOVE  7 ERASE  8 POINT  9 CAT  0 FORMAT"#;

pub fn help_page(number: usize) -> Option<Page> {
    let lines_of = |text: &'static str| text.lines().map(String::from);
    let (title, lines, footer) = match number {
        0 => {
            let controls = CONTROLS.map(|(key, _, job)| format!("{:11}{job}", format!("{key:?}")));
            let lines = controls.into_iter().chain(lines_of(SPECIAL_KEYS));
            ("Keys", lines.collect(), "F1: BASIC keywords   Esc: back")
        }
        1 => ("Keywords in 48 BASIC and TR-DOS", lines_of(KEYWORDS).collect(), "Esc: back"),
        _ => return None,
    };
    Some(Page { title: title.into(), lines, selected: None, footer })
}
