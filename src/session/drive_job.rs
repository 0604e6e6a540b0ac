//! Tells, from outside the program, when the drives are in the middle of a job.
//!
//! A job is a run of commands with no rest between them, such as a SAVE, a MOVE or a load. From its
//! first write to its end, the disk is in no state to be saved, swapped or left.

use std::time::Duration;

use crate::beta::{Beta128, WorkCounts};

/// Longer than TR-DOS rests within a command.
const REST: Duration = Duration::from_millis(700);
/// The slowest drive reads a track in less. A program that stays longer is waiting for a disk.
const LONGEST_ON_A_TRACK: Duration = Duration::from_secs(5);
/// The slowest drive fills a 48K's memory in less. A program that reads for longer is streaming.
const LONGEST_READING: Duration = Duration::from_secs(60);
/// Longer than a program takes between the parts of one save, as between ERASE and SAVE.
const BETWEEN_WRITES: Duration = Duration::from_secs(4);

#[derive(Default)]
pub(super) struct JobWatch {
    counts: WorkCounts,
    head: (usize, u8, u8),
    job: Option<Job>,
    written_at: Option<Duration>,
}

struct Job {
    worked_at: Duration,
    moved_at: Duration,
    reading_since: Duration,
    has_written: bool,
}

impl JobWatch {
    /// Call once a frame.
    pub fn observe(&mut self, beta: &Beta128, now: Duration) {
        let (panel, counts) = (beta.panel(), beta.work_counts());
        let before = std::mem::replace(&mut self.counts, counts);
        let head = (panel.drive, panel.cylinder, panel.side);
        let has_moved = std::mem::replace(&mut self.head, head) != head;
        self.job.take_if(|job| now >= job.worked_at + REST);
        if !panel.busy && counts == before {
            return;
        }
        let fresh = Job { worked_at: now, moved_at: now, reading_since: now, has_written: false };
        let job = self.job.get_or_insert(fresh);
        job.worked_at = now;
        if has_moved {
            job.moved_at = now;
        }
        if counts.bytes_written != before.bytes_written {
            (job.moved_at, job.reading_since, job.has_written) = (now, now, true);
            self.written_at = Some(now);
        }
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
    pub fn has_just_written(&self, now: Duration) -> bool {
        self.written_at.is_some_and(|then| now < then + BETWEEN_WRITES)
    }
}
