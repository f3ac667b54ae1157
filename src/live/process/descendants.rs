//! Finds the processes that have left a server's process group. Only Linux tells, through `/proc`.

use std::fs;

use rustix::process::{Pid, WaitOptions, getpgrp, getpid, waitpid};

struct Status {
    id: i32,
    parent: i32,
    group: i32,
    is_dead: bool,
}

/// A process whose parent has ended becomes toolvet's child, and so can still be found.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// As under `nohup`.
pub(super) fn ignores_hangup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask & 1 == 1)
}

/// The living descendants that are in none of `groups`. Those of toolvet's own group, such as git, are left out
/// with their children, and so are those of the `spared` ones.
pub(super) fn outside(groups: &[u32], spared: &[u32]) -> Vec<Pid> {
    let all: Vec<Status> = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| status(entry.file_name().to_str()?.parse().ok()?))
        .collect();
    let is_spared = |process: &Status| {
        process.group == getpgrp().as_raw_pid() || spared.contains(&(process.group as u32))
    };
    let (mut parents, mut found): (Vec<i32>, Vec<Pid>) = (vec![getpid().as_raw_pid()], Vec::new());
    while let Some(parent) = parents.pop() {
        for child in all.iter().filter(|process| process.parent == parent && !is_spared(process)) {
            parents.push(child.id);
            match Pid::from_raw(child.id).filter(|_| !groups.contains(&(child.group as u32))) {
                // Only an adopted one can be reaped here.
                Some(id) if child.is_dead => _ = waitpid(Some(id), WaitOptions::NOHANG),
                id => found.extend(id),
            }
        }
    }
    found
}

fn status(id: i32) -> Option<Status> {
    let line = fs::read(format!("/proc/{id}/stat")).ok()?;
    // The name before the fields may hold anything.
    let mut fields = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?.split_whitespace();
    let is_dead = fields.next()? == "Z";
    Some(Status { id, parent: fields.next()?.parse().ok()?, group: fields.next()?.parse().ok()?, is_dead })
}
