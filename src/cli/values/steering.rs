//! The environment variables that make a program run other code, or send its traffic elsewhere.

/// A `*` stands for any ending.
const STEERING_NAMES: &[&str] = &[
    // Shells.
    "PATH PATHEXT COMSPEC HOME SHELL SHELLOPTS BASHOPTS BASH_* ENV IFS CDPATH GLOBIGNORE",
    "PS0 PS1 PS2 PS4 PROMPT_COMMAND ZDOTDIR TMPDIR EDITOR VISUAL PAGER LESSOPEN BROWSER",
    // Loaders and the system's libraries.
    "LD_* DYLD_* GCONV_PATH GLIBC_TUNABLES LOCPATH NLSPATH HOSTALIASES XDG_CONFIG_*",
    // Runtimes and build tools.
    "NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED NPM_CONFIG_*",
    "PYTHONPATH PYTHONHOME PYTHONSTARTUP PYTHONWARNINGS PYTHONINSPECT PYTHONUSERBASE",
    "PYTHONBREAKPOINT PIP_* PERL5* PERLLIB RUBYOPT RUBYLIB PHPRC PHP_INI_SCAN_DIR LUA_*",
    "JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JAVA_HOME CLASSPATH DOTNET_STARTUP_HOOKS",
    "GOFLAGS RUSTC RUSTC_* CARGO_* MAKEFLAGS",
    // Git and SSH.
    "GIT_SSH* GIT_CONFIG* GIT_EXEC_PATH GIT_ASKPASS GIT_EDITOR GIT_PAGER GIT_EXTERNAL_DIFF",
    "GIT_PROXY_COMMAND SSH_ASKPASS",
    // TLS and proxies.
    "OPENSSL_* SSL_CERT_* SSLKEYLOGFILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE",
    "HTTP_PROXY HTTPS_PROXY ALL_PROXY HUSHPOST_*",
];

pub fn steers_programs(name: &str) -> bool {
    // Windows ignores case in all names. Elsewhere only proxies and npm's settings are read in
    // lower case too.
    let upper = name.to_ascii_uppercase();
    let ignores_case =
        cfg!(windows) || upper.ends_with("_PROXY") || upper.starts_with("NPM_CONFIG_");
    let name = if ignores_case { &upper } else { name };

    STEERING_NAMES
        .iter()
        .flat_map(|line| line.split(' '))
        .any(|pattern| fits(name, pattern))
}

fn fits(name: &str, pattern: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == pattern,
    }
}
