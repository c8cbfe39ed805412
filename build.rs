//! Builds the web client and the scripts' libraries with npm, outside the source tree. Without npm, the server is
//! built without them.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

/// What npm and the browser tests leave in a package's folder, and what only the tests read.
const IGNORED: [&str; 6] = [
    "node_modules",
    "dist",
    "test-results",
    "playwright-report",
    "e2e",
    "tests",
];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> io::Result<()> {
    let has_npm = Command::new(NPM)
        .arg("--version")
        .output()
        .is_ok_and(|output| output.status.success());
    provide("web", "HUSHPOST_WEB_DIST", has_npm)?;
    provide("sandbox", "HUSHPOST_SANDBOX_DIST", has_npm)
}

/// Tells the compiler, through `variable`, where the package's built files are. A packager may set it to skip npm.
fn provide(package: &str, variable: &str, has_npm: bool) -> io::Result<()> {
    println!("cargo::rerun-if-env-changed={variable}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let (work, mut dist) = (out.join(package), out.join(format!("{package}-dist")));
    if let Some(given) = env::var_os(variable) {
        dist = given.into();
    } else if has_npm {
        copy_sources(Path::new(package), &work)?;
        install(&work)?;
        let _ = fs::remove_dir_all(&dist);
        npm(
            &work,
            &["run", "build", "--", "--outDir", &dist.to_string_lossy()],
        )?;
    } else {
        println!(
            "cargo::warning=npm was not found, so hushpost is built without {package}/. Install Node.js to include it."
        );
        // A file that is never there makes cargo look for npm again at the next build.
        println!(
            "cargo::rerun-if-changed={}",
            out.join("npm-was-missing").display()
        );
        fs::create_dir_all(&dist)?;
    }
    println!("cargo::rustc-env={variable}={}", dist.display());
    Ok(())
}

fn copy_sources(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(to)? {
        let path = entry?.path();
        if !path.ends_with("node_modules") {
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path))?;
        }
    }
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if !IGNORED.iter().any(|name| entry.file_name() == *name) {
            println!("cargo::rerun-if-changed={}", entry.path().display());
            copy(&entry.path(), &to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        entry.and_then(|entry| copy(&entry.path(), &to.join(entry.file_name())))
    })
}

/// Installs again only when the lock file has changed.
fn install(work: &Path) -> io::Result<()> {
    let (lock, installed) = (
        fs::read(work.join("package-lock.json"))?,
        work.join("node_modules/.installed-lock"),
    );
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(work, &["ci", "--omit=dev", "--no-audit", "--no-fund"])?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

fn npm(directory: &Path, arguments: &[&str]) -> io::Result<()> {
    // Its output goes to standard error, where cargo shows it on a failure and does not read it as instructions.
    let status = Command::new(NPM)
        .args(arguments)
        .current_dir(directory)
        .stdout(io::stderr())
        .status()?;
    if status.success() {
        Ok(())
    } else {
        Err(io::Error::other(format!(
            "`npm {}` failed",
            arguments.join(" ")
        )))
    }
}
