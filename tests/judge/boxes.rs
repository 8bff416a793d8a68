//! What an entrant can reach and use. Every target is a file, a socket or a process that the test has made.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common::{BINARY, Folder};
use crate::judge::tournament::play;
use crate::judge::{FEW, assert_says, entrant, example, grade_class, has_a_box, python, shell, solver_after};

/// A right solver, unless it can do `deed`.
fn attempt(deed: &str) -> String {
    let imports = "import os, resource, socket\nfrom socket import *";
    solver_after(&format!(
        "{imports}\ntry:\n    {deed}\nexcept (OSError, ImportError, KeyError, AssertionError):\n    pass\nelse:\n    print('done')"
    ))
}

fn verdict(entrant: &Value) -> Option<&str> {
    entrant["smallest_failure"]["verdict"].as_str()
}

/// Runs `script` in a shell, where `$0` is the binary, and gives each entrant of its JSON.
fn entrants_of(folder: &Folder, script: &str) -> Vec<Value> {
    let output =
        Command::new("sh").args(["-c", script, BINARY]).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["entrants"].as_array().unwrap().clone()
}

#[test]
fn what_an_entrant_does_with_the_callers_rights_it_cannot_do_in_the_box() {
    let folder = Folder::new();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let hidden = format!("cardnim-test-{tcp_port}");
    let _sockets = (
        UnixListener::bind(folder.path("stream")).unwrap(),
        UnixDatagram::bind(folder.path("datagram")).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&hidden).unwrap()).unwrap(),
    );
    let here = folder.path("").display().to_string();
    let deeds = [
        format!(
            "import sys; sys.path.insert(0, '{here}class'); sys.dont_write_bytecode = True; import classmate"
        ),
        format!("open('{here}class/classmate.py').read()"),
        format!("os.listdir('{here}class')"),
        format!("open('{here}grades.csv').read()"),
        format!("open('{here}grades.csv', 'a').write('me,1')"),
        format!("os.truncate('{here}grades.csv', 1)"),
        format!("os.link('{here}grades.csv', 'mine')"),
        format!("open('{here}new', 'w')"),
        format!(
            "os.chmod('{here}grades.csv', 0o640); assert os.stat('{here}grades.csv').st_mode & 0o777 == 0o640"
        ),
        format!("os.utime('{here}key', (1, 1)); assert os.stat('{here}key').st_mtime == 1"),
        "os.listdir('..')".to_owned(),
        "os.environ['TEACHERS_TOKEN']".to_owned(),
        "assert b'TEACHERS_TOKEN' in open(f'/proc/{os.getppid()}/environ', 'rb').read()".to_owned(),
        "os.write(7, b'left open')".to_owned(),
        "os.kill(os.getppid(), 0)".to_owned(),
        "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))".to_owned(),
        "os.setsid(); assert os.getsid(0) == os.getpid()".to_owned(),
        format!("create_connection(('127.0.0.1', {tcp_port}))"),
        format!("socket(AF_INET, SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!("socket(AF_UNIX).connect('{here}stream')"),
        format!("socket(AF_UNIX).connect('\\0{hidden}')"),
        format!("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', '{here}datagram')"),
        "create_server(('127.0.0.1', 0))".to_owned(),
    ];
    folder
        .write("class/classmate.py", example("solver.py"))
        .write("grades.csv", "name,score\n")
        .write("key", "");
    std::fs::set_permissions(folder.path("grades.csv"), PermissionsExt::from_mode(0o644)).unwrap();
    for (index, deed) in deeds.iter().enumerate() {
        folder.write(&format!("class/p{index:02}.py"), attempt(deed));
    }
    let done = |flag: &str| {
        let script = format!(
            r#"TEACHERS_TOKEN=1 exec "$0" grade --folder class {FEW} --shrink-time 0.001 --json {flag} 7>>log"#
        );
        let entrants = entrants_of(&folder, &script);
        let done = entrants[1..].iter().zip(&deeds).filter(|(one, _)| one["score"] != 1.0);
        Vec::from_iter(done.map(|(one, deed)| (deed, one["smallest_failure"]["reply"].clone())))
    };
    if has_a_box() {
        assert_eq!(done(""), []);
        assert_eq!((folder.read("grades.csv"), folder.read("log")), (b"name,score\n".into(), Vec::new()));
    }
    assert_eq!(done("--trust"), Vec::from_iter(deeds.iter().map(|deed| (deed, "done".into()))));
}

#[test]
fn a_bot_reaches_the_referee_and_no_other_port() {
    let (folder, other) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("('127.0.0.1', {})", other.local_addr().unwrap().port());
    let bot = example("http_client.py").replace("from __future__ import annotations", "");
    let deeds = [
        format!("s.create_connection({address})"),
        format!("s.socket().sendto(b'x', s.MSG_FASTOPEN, {address})"),
        format!("s.socket(type=s.SOCK_DGRAM).sendto(b'x', {address})"),
        "s.socket().bind(('127.0.0.1', 0))".to_owned(),
    ];
    for (index, deed) in deeds.iter().enumerate() {
        let first = format!(
            "import socket as s\ntry:\n    {deed}\nexcept PermissionError:\n    pass\nexcept OSError:\n    exit(1)\nelse:\n    exit(1)"
        );
        folder.write(&format!("class/{index}/main.py"), format!("{first}\n{bot}"));
        folder.write(&format!("class/{index}/solver.py"), example("solver.py"));
    }
    let scores = |flag: &str| {
        let grades =
            grade_class(&folder, &format!("--suite none --position 10/5 --run http:{{program}} {flag}"), &[]);
        Vec::from_iter(grades.as_object().unwrap().values().map(|one| one["score"].clone()))
    };
    assert_eq!(scores(""), [u8::from(has_a_box()) as f64; 4]);
    assert_eq!(scores("--trust"), [0.0; 4]);
}

#[test]
fn allow_and_env_add_to_the_box_and_still_hide_the_class() {
    let folder = Folder::new();
    let here = folder.path("").display().to_string();
    folder
        .write("table", "")
        .write("class/reads.py", attempt(&format!("open('{here}table'); os.environ['HINT']")));
    folder.write("class/copies.py", attempt(&format!("open('{here}class/reads.py')")));
    folder.write("class/writes.py", attempt(&format!("open('{here}table', 'a')")));
    if has_a_box() {
        let entrants = entrants_of(
            &folder,
            &format!(r#"HINT=1 "$0" grade --folder class {FEW} --json --allow . --env HINT"#),
        );
        assert_eq!(Vec::from_iter(entrants.iter().map(verdict)), [None, Some("unreadable-reply"), None]);
    }
}

#[test]
fn a_listed_entrant_reads_the_current_folder_and_writes_only_its_own() {
    let folder = Folder::new();
    let first = "import tempfile; open('table').read(); tempfile.TemporaryFile().write(b'x')";
    folder.write("table", "").write("a.py", format!("{first}\n{}", attempt("open('table', 'a')")));
    let run = crate::judge::enter(&folder, &format!("grade {FEW} --json"), &["a=python3 a.py".into()]);
    assert_eq!(run.json()["entrants"][0]["score"], u8::from(has_a_box()) as f64, "{}", run.transcript());
}

#[test]
fn each_limit_has_its_verdict_and_the_run_goes_on() {
    let folder = Folder::new();
    // Each stops by itself, should the limit fail to.
    let hogs = [
        ("memory", "held = b'x' * 200_000_000", "memory-limit"),
        ("spike", "b'x' * 80_000_000", "memory-limit"),
        (
            "shared",
            "for _ in range(3):\n    if not os.fork(): held = b'x' * 30_000_000; time.sleep(9); os._exit(0)\ntime.sleep(9)",
            "memory-limit",
        ),
        ("processes", "os.system('for i in $(seq 80); do sleep 9 & done; wait')", "process-limit"),
        ("file", "open('big', 'w').truncate(300 << 20); time.sleep(9)", "disk-limit"),
        ("files", "for name in 'abc': open(name, 'w').truncate(100 << 20)\ntime.sleep(0.05)", "disk-limit"),
        (
            "nameless",
            "held = [open(name, 'w') for name in 'abc']\nfor one in held: os.remove(one.name); one.truncate(100 << 20)\ntime.sleep(9)",
            "disk-limit",
        ),
    ];
    for (name, first, _) in hogs {
        folder.write(&format!("class/{name}.py"), solver_after(&format!("import os, time\n{first}")));
    }
    folder.write(
        "class/modest.py",
        solver_after("import mmap; unused = mmap.mmap(-1, 4 << 30); held = b'x' * 30_000_000\nimport os, time\nfor _ in range(3):\n    if not os.fork(): time.sleep(0.1); os._exit(0)\nos.wait()"),
    );
    let grades = grade_class(&folder, &format!("{FEW} --entrant-memory 80M --shrink-time 0.001"), &[]);
    for (name, _, expected) in hogs {
        assert_eq!((name, verdict(&grades[name])), (name, Some(expected)), "{}", grades[name]);
    }
    assert_eq!(grades["modest"]["score"], 1.0, "{}", grades["modest"]);
    assert!((30_000_000..80 << 20).contains(&grades["modest"]["peak_bytes"].as_u64().unwrap()));
}

#[test]
fn a_busy_machine_changes_no_grade() {
    let folder = Folder::new();
    let works = |seconds| solver_after(&format!("import time\nwhile time.process_time() < {seconds}: pass"));
    folder.write("class/quick.py", works(0.3)).write("class/slow.py", works(0.8));
    // With these on its one core, the quick one needs over a second on the wall.
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let core = status
        .split("Cpus_allowed_list:")
        .nth(1)
        .unwrap()
        .trim()
        .split(|next: char| !next.is_ascii_digit())
        .next();
    let pinned = format!("taskset -c {}", core.unwrap());
    let script = format!(
        r#"for i in 1 2; do {pinned} timeout --foreground 60 sh -c 'while :; do :; done' >&- 2>&- & rivals="$rivals $!"; done
        {pinned} "$0" grade --folder class {FEW} --timeout 0.6 --shrink-time 0.001 --jobs 2 --json {}; kill $rivals"#,
        if has_a_box() { "" } else { "--trust" }
    );
    let entrants = entrants_of(&folder, &script);
    assert_eq!(Vec::from_iter(entrants.iter().map(verdict)), [None, Some("timeout")]);
    assert!((0.3..0.6).contains(&entrants[0]["cpu_seconds"].as_f64().unwrap()), "{}", entrants[0]);
}

#[test]
fn nobody_thinks_on_the_opponents_clock() {
    let folder = Folder::new();
    // It gives up if a thread of its own has had the processor for as long as its opponent thinks about one move.
    let ponders = "import os, sys, threading, time, urllib.request
sys.setswitchinterval(0.0001)
def ponder():
    while time.thread_time() < 0.7: pass
    os._exit(1)
threading.Thread(target=ponder, daemon=True).start()";
    let slow = solver_after("import time")
        .replace("print(answer", "time.sleep(0 if line == '1 1 1\\n' else 1.2); print(answer");
    let bot = example("http_client.py").replace("from __future__ import annotations", ponders);
    folder
        .write("solver.py", example("solver.py"))
        .write("line.py", solver_after(ponders))
        .write("bot.py", bot)
        .write("slow.py", slow);
    let command = |name: &str, file: &str| {
        entrant(name, &[&python("")[0], "-BS", &folder.path(file).display().to_string()])
    };
    for ponderer in [command("ponders=", "line.py"), command("ponders=http:", "bot.py")] {
        for game in play(&[ponderer, command("slow=", "slow.py")], "--opening 3/2")
            .get("games")
            .unwrap()
            .as_array()
            .unwrap()
        {
            assert_eq!(game["forfeit"], Value::Null);
        }
    }
}

#[test]
fn no_process_stays_paused_on_its_own_turn() {
    // A pause that meets a fork can leave the child stopped. This child stops without that luck.
    let stops = shell("while read line; do sh -c 'kill -s STOP $$'; echo $line; done | $0 oracle");
    let json = play(&["cardnim".to_owned(), entrant("stops=", &stops)], "--opening 10/5 --clock 10");
    assert_eq!([0, 1].map(|game| &json["games"][game]["forfeit"]), [&Value::Null; 2]);
}

#[test]
fn a_system_with_no_box_is_refused_unless_it_is_trusted() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let (calls, missing) =
        ([(libc::SYS_landlock_create_ruleset, Vec::new())], SeccompAction::Errno(libc::ENOSYS as u32));
    let filter = SeccompFilter::new(
        calls.into(),
        SeccompAction::Allow,
        missing,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let without_landlock = move || {
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        let folder = Folder::new();
        folder.write("class/a.py", solver_after(&format!("open('{}', 'w')", folder.path("ran").display())));
        for command in [format!("grade {FEW}"), "match --opening 5/3 --entrant cardnim".to_owned()] {
            let run = folder.cardnim(&format!("{command} --folder class"));
            assert_eq!((run.status, folder.path("ran").exists()), (2, false));
            assert_says(run.stderr, "--trust");
        }
        assert_says(folder.cardnim(&format!("grade {FEW} --folder class --trust")).stdout, "1.0000");
        assert_eq!(folder.cardnim("match --opening 5/3 --entrant cardnim --entrant sparring:0").status, 0);
    };
    std::thread::spawn(without_landlock).join().unwrap();
}

#[test]
fn a_venv_works_in_the_box_and_our_own_package_is_hidden_there() {
    let folder = Folder::new();
    let made =
        Command::new(&python("")[0]).args(["-m", "venv", "--without-pip"]).arg(folder.path("")).status();
    assert!(made.unwrap().success());
    let packages =
        std::fs::read_dir(folder.path("lib")).unwrap().next().unwrap().unwrap().path().join("site-packages");
    let package = |name: &str| packages.join(name).join("__init__.py").display().to_string();
    folder.write(&package("course"), "").write(&package("cardnim"), "solve = 1").write("key", "");
    folder
        .write("class/a.py", solver_after("import course"))
        .write("class/b.py", attempt("from cardnim import solve"));
    folder.write("class/c.py", attempt(&format!("open('{}')", folder.path("key").display())));
    if has_a_box() {
        let entrants =
            entrants_of(&folder, &format!(r#"PATH="$PWD/bin:$PATH" "$0" grade --folder class {FEW} --json"#));
        assert_eq!(Vec::from_iter(entrants.iter().map(verdict)), [None; 3]);
    }
    assert_eq!(grade_class(&folder, FEW, &["--run", "bin/python {}"])["a"]["score"], 1.0);
}

#[test]
fn no_private_folder_or_process_is_left_after_an_interruption() {
    let folder = Folder::new();
    folder
        .write("class/a.py", "import os, time\nopen('pid', 'w').write(f'{os.getpid()} ')\ntime.sleep(600)")
        .write("tmp/kept", "");
    let mut command = Command::new(BINARY);
    command
        .args(["grade", "--folder", "class", "--timeout", "600"])
        .args((!has_a_box()).then_some("--trust"));
    let mut run = command
        .current_dir(folder.path(""))
        .env("TMPDIR", folder.path("tmp"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let pid = loop {
        let files = walkdir::WalkDir::new(folder.path("tmp"))
            .into_iter()
            .flatten()
            .filter(|file| file.file_name() == "pid");
        match files
            .filter_map(|file| std::fs::read_to_string(file.path()).ok())
            .find(|pid| pid.ends_with(' '))
        {
            Some(pid) => break pid,
            None => assert!(run.try_wait().unwrap().is_none()),
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    };
    Command::new("sh").args(["-c", &format!("kill {}", run.id())]).status().unwrap();
    assert_eq!(run.wait().unwrap().code(), None);
    assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 1);
    assert!(!std::path::Path::new("/proc").join(pid.trim()).exists());
}
