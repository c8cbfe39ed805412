//! Builds the web client and the scripts' libraries with npm, outside the source tree. Without
//! npm, hushpost is built without them.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// What npm and the browser tests leave in a package's folder, and what only the tests read.
const NOT_SOURCES: [&str; 6] = [
    "node_modules",
    "dist",
    "test-results",
    "playwright-report",
    "e2e",
    "tests",
];

/// An npm package whose built files are embedded in the binary.
struct Package {
    folder: &'static str,
    /// Tells the compiler where the built files are. A packager may set it to skip npm.
    dist_variable: &'static str,
}

const PACKAGES: [Package; 2] = [
    Package {
        folder: "web",
        dist_variable: "HUSHPOST_WEB_DIST",
    },
    Package {
        folder: "sandbox",
        dist_variable: "HUSHPOST_SANDBOX_DIST",
    },
];

fn main() -> io::Result<()> {
    for package in PACKAGES {
        let variable = package.dist_variable;
        println!("cargo::rerun-if-env-changed={variable}");

        let dist = match env::var_os(variable) {
            Some(given) => PathBuf::from(given),
            None if has_npm() => package.build()?,
            None => package.leave_out()?,
        };
        println!("cargo::rustc-env={variable}={}", dist.display());
    }
    Ok(())
}

impl Package {
    /// Builds a copy of the package, and returns the folder of the built files.
    fn build(&self) -> io::Result<PathBuf> {
        let copy = out_dir().join(self.folder);
        fs::create_dir_all(&copy)?;
        remove_sources(&copy)?;
        copy_sources(Path::new(self.folder), &copy)?;
        install_dependencies(&copy)?;

        let dist = self.dist_folder();
        if dist.exists() {
            fs::remove_dir_all(&dist)?;
        }
        let dist_name = dist.to_string_lossy();
        npm(&copy, &["run", "build", "--", "--outDir", &dist_name])?;
        Ok(dist)
    }

    /// Returns a folder to embed in place of the built files.
    fn leave_out(&self) -> io::Result<PathBuf> {
        println!(
            "cargo::warning=npm was not found, so hushpost is built without {}/. \
             Install Node.js to include it.",
            self.folder
        );
        // Watching a file that is never there makes cargo look for npm again at the next build.
        let never_there = out_dir().join("npm-was-missing");
        println!("cargo::rerun-if-changed={}", never_there.display());

        let dist = self.dist_folder();
        fs::create_dir_all(&dist)?;
        Ok(dist)
    }

    fn dist_folder(&self) -> PathBuf {
        out_dir().join(format!("{}-dist", self.folder))
    }
}

fn out_dir() -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"))
}

/// Empties the copy of a package, but for the dependencies that are installed in it.
fn remove_sources(copy: &Path) -> io::Result<()> {
    for entry in fs::read_dir(copy)? {
        let path = entry?.path();
        if path.ends_with("node_modules") {
            continue;
        }
        if path.is_dir() {
            fs::remove_dir_all(&path)?;
        } else {
            fs::remove_file(&path)?;
        }
    }
    Ok(())
}

fn copy_sources(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let name = entry.file_name();
        if NOT_SOURCES.iter().any(|ignored| name == *ignored) {
            continue;
        }
        println!("cargo::rerun-if-changed={}", entry.path().display());
        copy_recursively(&entry.path(), &to.join(name))?;
    }
    Ok(())
}

fn copy_recursively(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        fs::copy(from, to)?;
        return Ok(());
    }

    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy_recursively(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}

/// Installs again only when the lock file has changed.
fn install_dependencies(package: &Path) -> io::Result<()> {
    let lock = fs::read(package.join("package-lock.json"))?;
    let installed_lock = package.join("node_modules/.installed-lock");
    if fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }

    npm(package, &["ci", "--omit=dev", "--no-audit", "--no-fund"])?;
    fs::write(installed_lock, lock)
}

fn has_npm() -> bool {
    let output = Command::new(NPM).arg("--version").output();
    output.is_ok_and(|output| output.status.success())
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    // Cargo would read npm's standard output as instructions. It shows standard error on a
    // failure.
    let status = Command::new(NPM)
        .args(arguments)
        .current_dir(folder)
        .stdout(io::stderr())
        .status()?;
    if !status.success() {
        let message = format!("`npm {}` failed", arguments.join(" "));
        return Err(io::Error::other(message));
    }
    Ok(())
}
