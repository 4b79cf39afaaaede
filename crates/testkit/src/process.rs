//! Child processes that cannot outlive the test which started them.

use std::{
    fs::{self, File},
    net::TcpListener,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
};

pub use libc::{SIGCONT, SIGKILL, SIGQUIT, SIGSTOP, SIGTERM};
use tempfile::{NamedTempFile, TempDir};

/// Killed when dropped. It can be stopped and started again with the same command.
pub struct Process {
    command: Command,
    running: Option<(Child, Undertaker)>,
    log: NamedTempFile,
}

/// A temporary folder that also goes when it is kept in a `static`.
pub struct Folder {
    folder: TempDir,
    _undertaker: Undertaker,
}

/// A shell that runs its script if this process ends without dropping it.
struct Undertaker(Child);

impl Process {
    pub fn start(mut command: Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let append = || File::options().append(true).open(&log).unwrap();
        command.stdin(Stdio::null()).stdout(append()).stderr(append()).process_group(0);
        let mut process = Self { command, running: None, log };
        process.start_again();
        process
    }

    pub fn start_again(&mut self) {
        self.stop(SIGKILL);
        let child = self
            .command
            .spawn()
            .unwrap_or_else(|error| panic!("{:?}: {error}", self.command.get_program()));
        let undertaker = Undertaker::new(
            r#"kill -9 "$1"; rm -f "$2""#,
            &[&child.id().to_string(), &self.log.path().to_string_lossy()],
        );
        self.running = Some((child, undertaker));
    }

    pub fn signal(&self, signal: i32) {
        if let Some((child, _)) = &self.running {
            // SAFETY: `kill` touches no memory, and the id is that of a child not yet waited for.
            unsafe { libc::kill(child.id() as i32, signal) };
        }
    }

    /// Sends the signal, and waits for the process to end.
    pub fn stop(&mut self, signal: i32) -> Option<ExitStatus> {
        self.signal(signal);
        self.running.take().map(|(mut child, _undertaker)| child.wait().unwrap())
    }

    /// Panics, with its log, if it has ended by itself.
    pub fn assert_running(&mut self) {
        if self.has_ended() {
            panic!("{:?} has ended:\n{}", self.command.get_program(), self.log());
        }
    }

    pub fn has_ended(&mut self) -> bool {
        self.running.take_if(|(child, _)| child.try_wait().unwrap().is_some());
        self.running.is_none()
    }

    /// Processor time so far, its children's included. Linux only.
    pub fn cpu_seconds(&self) -> f64 {
        let own = self.running.as_ref().unwrap().0.id();
        let children = fs::read_to_string(format!("/proc/{own}/task/{own}/children")).unwrap();
        let ticks = format!("{own} {children}")
            .split_whitespace()
            .flat_map(|id| {
                let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
                // utime, stime, cutime and cstime, in hundredths of a second.
                let times = stat.rsplit(") ").next()?.split(' ').skip(11).take(4);
                Some(times.flat_map(str::parse::<f64>).sum::<f64>())
            })
            .sum::<f64>();
        ticks / 100.0
    }

    /// Its resident memory at the most so far. Linux only.
    pub fn peak_megabytes(&self) -> u64 {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.running.as_ref().unwrap().0.id()))
                .unwrap();
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak.unwrap().parse::<u64>().unwrap() * 1024 / 1_000_000
    }

    /// All that it has printed, over every start.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop(SIGKILL);
    }
}

impl Default for Folder {
    fn default() -> Self {
        let folder = TempDir::new().unwrap();
        let _undertaker =
            Undertaker::new(r#"sleep 1; rm -rf "$1""#, &[&folder.path().to_string_lossy()]);
        Self { folder, _undertaker }
    }
}

impl Folder {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Undertaker {
    fn new(script: &str, arguments: &[&str]) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("read _; {script}"), "sh"]).args(arguments).process_group(0);
        Self(
            shell
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }
}

impl Drop for Undertaker {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// Below the range that outgoing connections use, so that a server can have it again after a
/// restart. The port 10,000 above is free as well, since SeaweedFS takes that too.
pub fn free_port() -> u16 {
    let free = |port: u16| TcpListener::bind(("127.0.0.1", port)).is_ok();
    let mut ports = std::iter::repeat_with(|| rand::random_range(11_000..21_000));
    ports.find(|&port| free(port) && free(port + 10_000)).unwrap()
}
