use zxsnake::snake::*;

use super::*;

const _: fn() -> [Snake; 4] = builtin::starters;
const _: fn() -> [Snake; 6] = builtin::ladder;
const _: () = assert!(record::SIZE == 512usize);
const _: () = assert!(record::FILE_TYPE == 83u8);
const _: () = assert!(record::FORMAT == 1u8);
const _: () = assert!(record::VERSION == 0usize);
const _: () = assert!(record::NAME == 1usize);
const _: () = assert!(record::PASSWORD == 9usize);
const _: () = assert!(record::PURSE == 17usize);
const _: () = assert!(record::CARDS == 19usize);
const _: () = assert!(record::SPARE == 460usize);
const _: () = assert!(record::CHECKSUM == 510usize);

const _: fn(record::RecordError) = |value| match value {
    record::RecordError::Size(f0) => keep::<(usize,)>((f0,)),
    record::RecordError::Version(f0) => keep::<(u8,)>((f0,)),
    record::RecordError::Card(f0) => keep::<(usize,)>((f0,)),
    record::RecordError::Checksum | record::RecordError::Purse => (),
    _ => (),
};
implements!(record::RecordError: Send + Sync + Eq + Error);
const _: fn(&[u8; 512]) -> [u8; 2] = record::checksum;
const _: fn(&Snake) -> [u8; 512] = record::to_bytes;
const _: fn(&[u8]) -> Result<Snake, record::RecordError> = record::from_bytes;
const _: &str = slots::FILE_NAME;
const _: () = assert!(slots::FILE_TYPE == 71u8);
const _: () = assert!(slots::FORMAT == 1u8);
const _: () = assert!(slots::VERSION == 2_048usize);
const _: () = assert!(slots::GENERATION == 2_049usize);
const _: () = assert!(slots::SETTINGS == 2_050usize);
const _: () = assert!(slots::CHECKSUM == 2_302usize);
const _: () = assert!(slots::COPY_SIZE == 2_304usize);
const _: fn(&[u8]) -> Option<[&[u8]; 4]> = slots::newest;
const _: () = assert!(DEFAULT_ROUNDS == 15u32);
const _: () = assert!(DEFAULT_TICK_LIMIT == 500u32);
const _: () = assert!(MAX_TICK_LIMIT == 9_999u32);

const _: fn(&[Snake], u32, u32) -> Match = Match::new;
const _: fn(&Match, u32) -> RoundResult = Match::round;
const _: fn(&Match, u32) -> Recording = Match::record;
const _: fn(&Match, RangeInclusive<u32>) -> Vec<RoundResult> = Match::rounds;
implements!(Match: Send + Sync);

const _: fn(RoundResult) =
    |RoundResult { ticks, moves, lengths }| keep::<(u32, u32, Vec<u32>)>((ticks, moves, lengths));
implements!(RoundResult: Send + Sync + Clone + Debug + Eq + serde::Serialize);
const _: () = assert!(CARD_CELLS == 49usize);
const _: () = assert!(CARD_SIZE == 7usize);

const _: fn([Cell; 49]) -> Option<Card> = Card::new;
const _: fn(&[((i32, i32), Cell)]) -> Option<Card> = Card::around_head;
const _: fn(&Card) -> &[Cell; 49] = Card::cells;
fn card_tests(this: &Card) -> impl Iterator<Item = ((i32, i32), Cell)> + Clone {
    Card::tests(this)
}
implements!(Card: Send + Sync + Clone + Debug + Eq + Hash + Display);

const _: u8 = Cell::SIGN_MASK;
const _: u8 = Cell::NOT;
const _: u8 = Cell::GROUP_SHIFT;
const _: u8 = Cell::GROUP_MASK;
const _: Cell = Cell::ANYTHING;
const _: Cell = Cell::HEAD;
const _: fn(Sign, bool, u8) -> Option<Cell> = Cell::new;
const _: fn(u8) -> Option<Cell> = Cell::from_byte;
const _: fn(Cell) -> u8 = Cell::to_byte;
const _: fn(Cell) -> Sign = Cell::sign;
const _: fn(Cell) -> bool = Cell::is_negated;
const _: fn(Cell) -> u8 = Cell::group;
const _: fn(Cell, Content) -> bool = Cell::holds;
implements!(Cell: Send + Sync + Copy + Debug + Eq + Hash + Display);
const _: () = assert!(MAX_CARDS == 9usize);
const _: () = assert!(MAX_GROUPS == 3u8);

const _: fn(Sign) = |value| match value {
    Sign::Anything
    | Sign::OwnHead
    | Sign::Empty
    | Sign::Wall
    | Sign::OwnBody
    | Sign::OwnTail
    | Sign::Me
    | Sign::EnemyHead
    | Sign::EnemyBody
    | Sign::EnemyTail
    | Sign::Enemy => (),
};
const _: [Sign; 11] = Sign::ALL;
const _: fn(Sign) -> char = Sign::symbol;
const _: fn(Sign) -> bool = Sign::is_test;
implements!(Sign: Send + Sync + Copy + Debug + Eq);

const _: fn(Content) = |value| match value {
    Content::Empty
    | Content::Wall
    | Content::OwnBody
    | Content::OwnTail
    | Content::EnemyHead
    | Content::EnemyBody
    | Content::EnemyTail
    | Content::Outside => (),
};
const _: [Content; 8] = Content::ALL;
implements!(Content: Send + Sync + Copy + Debug + Eq);
const _: () = assert!(FIELD_SIZE == 24usize);
const _: () = assert!(MAX_SNAKES == 4usize);
const _: () = assert!(START_LENGTH == 10usize);

const _: fn(Way) = |value| match value {
    Way::Up | Way::Right | Way::Down | Way::Left => (),
};
const _: [Way; 4] = Way::ALL;
const _: fn(Way) -> (i32, i32) = Way::step;
const _: fn(Way, (i32, i32)) -> (i32, i32) = Way::turn;
implements!(Way: Send + Sync + Copy + Debug + Eq);
const _: fn(usize) -> [(u8, u8); 10] = seat;
const _: fn(usize) -> &'static [usize] = seats_for;
const _: () = assert!(MAX_PURSE == 9_999u16);
const _: () = assert!(NAME_LENGTH == 8usize);
const _: () = assert!(PASSWORD_LENGTH == 8usize);
const _: () = assert!(START_PURSE == 100u16);

const _: fn(Snake) = |Snake { cards, .. }| keep::<([Option<Card>; 9],)>((cards,));
const _: fn(&str) -> Snake = Snake::new;
const _: fn(&Snake) -> &str = Snake::name;
const _: fn(&mut Snake, &str) = Snake::set_name;
const _: fn(&Snake) -> String = Snake::screen_name;
const _: fn(&Snake) -> &str = Snake::password;
const _: fn(&Snake) -> u16 = Snake::purse;
const _: fn(&mut Snake, u16) = Snake::set_purse;
fn snake_numbered_cards(this: &Snake) -> impl Iterator<Item = (u8, &Card)> {
    Snake::numbered_cards(this)
}
const _: fn(&[u8], &str) -> Result<Snake, ParseError> = Snake::parse;
implements!(Snake: Send + Sync + Clone + Debug + Eq + Display);

const _: fn(Move) =
    |Move { tick, slot, card, way }| keep::<(u32, usize, u8, Way)>((tick, slot, card, way));
implements!(Move: Send + Sync + Copy + Debug + Eq);

const _: fn(Recording) =
    |Recording { moves, result, .. }| keep::<(Vec<Move>, RoundResult)>((moves, result));
implements!(Recording: Send + Sync);

const _: fn(ParseError) = |ParseError { line, column, .. }| keep::<(usize, usize)>((line, column));
implements!(ParseError: Send + Sync + Eq + Error);
