//! Tells, from outside the program, when the drives are in the middle of a job.
//!
//! A job is a run of commands with no rest between them, such as a SAVE, a MOVE or a load. From its
//! first write to its end, the disk is in no state to be saved, swapped or left.

use serde::{Deserialize, Serialize};

use crate::beta::{Beta128, Time, WorkCounts};

/// Longer than TR-DOS rests within a command.
const REST: Time = Time::from_millis(700);
/// The slowest drive reads a track in less. A program that stays longer is waiting for a disk.
const LONGEST_ON_A_TRACK: Time = Time::from_millis(5000);
/// The slowest drive fills a 48K's memory in less. A program that reads for longer is streaming.
const LONGEST_READING: Time = Time::from_millis(60_000);
/// Longer than a program takes between the parts of one save, as between ERASE and SAVE.
const BETWEEN_WRITES: Time = Time::from_millis(4000);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct JobWatch {
    counts: WorkCounts,
    head: (usize, u8, u8),
    job: Option<Job>,
    written_at: Option<Time>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Job {
    worked_at: Time,
    moved_at: Time,
    reading_since: Time,
    has_written: bool,
}

impl JobWatch {
    /// Call once a frame. Returns whether a byte was written in it.
    pub fn observe(&mut self, beta: &Beta128, now: Time) -> bool {
        let (panel, counts) = (beta.panel(), beta.work_counts());
        let before = std::mem::replace(&mut self.counts, counts);
        let head = (panel.drive, panel.cylinder, panel.side);
        let has_moved = std::mem::replace(&mut self.head, head) != head;
        self.job.take_if(|job| now >= job.worked_at + REST);
        if !panel.busy && counts == before {
            return false;
        }
        let fresh = Job { worked_at: now, moved_at: now, reading_since: now, has_written: false };
        let job = self.job.get_or_insert(fresh);
        job.worked_at = now;
        if has_moved {
            job.moved_at = now;
        }
        let has_written = counts.bytes_written != before.bytes_written;
        if has_written {
            (job.moved_at, job.reading_since, job.has_written) = (now, now, true);
            self.written_at = Some(now);
        }
        has_written
    }

    /// The machine has been reset, or has taken up another time.
    pub fn forget(&mut self) {
        (self.job, self.written_at) = (None, None);
    }

    /// Whether a job is under way that may write, if it has not yet. It has read the catalogue
    /// that it will go by.
    pub fn is_at_work(&self) -> bool {
        self.job.as_ref().is_some_and(|job| {
            job.worked_at < job.moved_at + LONGEST_ON_A_TRACK
                && job.worked_at < job.reading_since + LONGEST_READING
        })
    }

    pub fn is_writing(&self) -> bool {
        self.is_at_work() && self.job.as_ref().is_some_and(|job| job.has_written)
    }

    /// Whether another job may yet follow as part of the same save.
    pub fn has_just_written(&self, now: Time) -> bool {
        self.written_at.is_some_and(|then| now < then + BETWEEN_WRITES)
    }
}
