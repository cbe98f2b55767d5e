//! System calls that only x86-64 still has.

pub use numbers::*;

#[cfg(target_arch = "x86_64")]
mod numbers {
    use libc::*;
    pub const DENIED: &[c_long] = &[SYS_chown, SYS_lchown];
    pub const DENIED_TO_PROGRAMS: &[c_long] = &[SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat];
    pub const FORK: &[c_long] = &[SYS_fork, SYS_vfork];

    pub const DUP2: &[c_long] = &[SYS_dup2];
    pub const OPEN: &[c_long] = &[SYS_open];
    pub const PAUSE: &[c_long] = &[SYS_pause];
    pub const POLL: &[c_long] = &[SYS_poll];
    pub const SELECT: &[c_long] = &[SYS_select];
    pub const EPOLL_WAIT: &[c_long] = &[SYS_epoll_wait];
}

#[cfg(not(target_arch = "x86_64"))]
mod numbers {
    pub const DENIED: &[libc::c_long] = &[];
    pub use {DENIED as DENIED_TO_PROGRAMS, DENIED as DUP2, DENIED as EPOLL_WAIT};
    pub use {DENIED as FORK, DENIED as OPEN, DENIED as PAUSE, DENIED as POLL, DENIED as SELECT};
}
