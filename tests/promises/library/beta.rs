use zxsnake::beta::*;

use super::*;

const _: fn(zxsnake::disk::Image, bool) -> Floppy = Floppy::new;
const _: fn(&Floppy) -> &zxsnake::disk::Image = Floppy::image;
const _: fn(&Floppy) -> u64 = Floppy::changes;
fn floppy_irregular_tracks(this: &Floppy) -> impl ExactSizeIterator<Item = (u8, u8)> {
    Floppy::irregular_tracks(this)
}
implements!(Floppy: Send + Sync + Clone);

const _: fn(Activity) = |value| match value {
    Activity::Idle | Activity::SpinUp | Activity::Seek | Activity::Search | Activity::Transfer => {}
};
implements!(Activity: Send + Sync + Copy + Debug + Default + Eq);

const _: fn(Counters) = |Counters { sectors_read, lost_bytes }| {
    keep::<(BTreeSet<Place>, u64)>((sectors_read, lost_bytes))
};
const _: fn(&Counters) -> usize = Counters::data_sectors_read;
implements!(Counters: Send + Sync + Clone + Debug + Default + Eq);

const _: fn(Event) = |value| match value {
    Event::Began(f0) => keep::<(Activity,)>((f0,)),
    Event::Stepped { drive, cylinder } => keep::<(u8, u8)>((drive, cylinder)),
    Event::Asked(f0) => keep::<(Place,)>((f0,)),
    Event::Read { place, lost, clean } => keep::<(Place, u16, bool)>((place, lost, clean)),
    Event::MotorStarted => (),
};
implements!(Event: Send + Sync + Copy + Debug + Eq);

const _: fn(Place) = |Place { drive, cylinder, side, sector }| {
    keep::<(u8, u8, u8, u8)>((drive, cylinder, side, sector))
};
implements!(Place: Send + Sync + Copy + Debug + Ord + Hash);

const _: fn(BadSetting) = |value| match value {
    BadSetting::Rpm | BadSetting::Interleave => (),
};
implements!(BadSetting: Send + Sync + Copy + Eq + Error);

const _: fn(DriveMode) = |value| match value {
    DriveMode::Normal | DriveMode::Turbo | DriveMode::Inhibited | DriveMode::Instant => (),
};
const _: [DriveMode; 4] = DriveMode::ALL;
const _: fn(DriveMode) -> &'static str = DriveMode::name;
const _: fn(DriveMode) -> DriveMode = DriveMode::next;
implements!(DriveMode: Send + Sync + Copy + Debug + Default + Eq + Hash + clap::ValueEnum + Display);

const _: fn(DriveSettings) = |DriveSettings { mode, rpm, interleave }| {
    keep::<(DriveMode, Option<Rpm>, Interleave)>((mode, rpm, interleave))
};
implements!(DriveSettings: Send + Sync + Copy + Debug + Default + PartialEq);

const _: fn(u8) -> Result<Interleave, BadSetting> = Interleave::new;
const _: fn(Interleave) -> u8 = Interleave::get;
implements!(Interleave: Send + Sync + Copy + Debug + Ord + Hash + Default + FromStr + Display);

const _: fn(f64) -> Result<Rpm, BadSetting> = Rpm::new;
const _: fn(Rpm) -> f64 = Rpm::get;
implements!(Rpm: Send + Sync + Copy + Debug + PartialEq + PartialOrd + FromStr + Display);

const _: Time = Time::ZERO;
const _: fn(u64) -> Time = Time::from_nanos;
const _: fn(u64) -> Time = Time::from_micros;
const _: fn(u64) -> Time = Time::from_millis;
const _: fn(Time) -> f64 = Time::as_secs_f64;
implements!(Time: Send + Sync + Copy + Debug + Default + Ord + Hash + Add + AddAssign + Sub + Mul<u64>);
const _: () = assert!(DRIVE_COUNT == 4usize);

const _: fn(Panel) = |Panel { drive, light, busy, cylinder, side }| {
    keep::<(usize, bool, bool, u8, u8)>((drive, light, busy, cylinder, side))
};
implements!(Panel: Send + Sync + Copy + Debug + Eq);

const _: fn(DriveSettings) -> Beta128 = Beta128::new;
const _: fn(u16) -> bool = Beta128::claims;
const _: fn(&mut Beta128, Time, u16) -> u8 = Beta128::read;
const _: fn(&mut Beta128, Time, u16, u8) = Beta128::write;
const _: fn(&mut Beta128, Time) = Beta128::advance;
const _: fn(&mut Beta128, Time) = Beta128::reset;
const _: fn(&mut Beta128, Time, usize, Floppy) -> Option<Floppy> = Beta128::insert;
const _: fn(&mut Beta128, Time, usize) -> Option<Floppy> = Beta128::eject;
const _: fn(&Beta128, usize) -> Option<&Floppy> = Beta128::floppy;
const _: fn(&Beta128) -> DriveSettings = Beta128::settings;
const _: fn(&mut Beta128, Time, DriveMode) = Beta128::set_mode;
const _: fn(&Beta128) -> Panel = Beta128::panel;
const _: fn(&Beta128) -> &Counters = Beta128::counters;
const _: fn(&mut Beta128) = Beta128::record_events;
const _: fn(&mut Beta128) -> Vec<(Time, Event)> = Beta128::take_events;
implements!(Beta128: Send + Sync);
