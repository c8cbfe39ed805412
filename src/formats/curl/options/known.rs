//! curl's options by name: which take a value, and which cannot change a request.

/// Options that take a value, and bear on what is sent or on how.
const VALUED: &str = "
    header data data-raw data-ascii data-binary data-urlencode json form form-string request url
    url-query user user-agent referer cookie cookie-jar range upload-file oauth2-bearer aws-sigv4
    max-time max-redirs proto-default abstract-unix-socket alt-svc cacert capath cert cert-type
    ciphers config connect-to continue-at crlfile curves delegation dns-interface dns-ipv4-addr
    dns-ipv6-addr dns-servers doh-url ech engine etag-compare expand-data expand-header
    expand-json expand-url ftp-account ftp-alternative-to-user ftp-method ftp-port
    ftp-ssl-ccc-mode haproxy-clientip hostpubmd5 hostpubsha256 hsts interface ip-tos ipfs-gateway
    key key-type knownhosts krb local-port login-options mail-auth mail-from mail-rcpt netrc-file
    noproxy pass pinnedpubkey preproxy proto proto-redir proxy proxy-cacert proxy-capath
    proxy-cert proxy-cert-type proxy-ciphers proxy-crlfile proxy-header proxy-key proxy-key-type
    proxy-pass proxy-pinnedpubkey proxy-service-name proxy-tls13-ciphers proxy-tlsauthtype
    proxy-tlspassword proxy-tlsuser proxy-user proxy1.0 pubkey quote request-target resolve retry
    sasl-authzid service-name sigalgs socks4 socks4a socks5 socks5-gssapi-service socks5-hostname
    ssl-sessions telnet-option tftp-blksize time-cond tls-max tls13-ciphers tlsauthtype
    tlspassword tlsuser unix-socket upload-flags variable vlan-priority";

/// Options that take a value, and are about curl's own output or pace.
const IDLE_VALUED: &str = "
    connect-timeout create-file-mode dump-header egd-file etag-save expect100-timeout
    happy-eyeballs-timeout-ms keepalive-cnt keepalive-time libcurl limit-rate max-filesize output
    output-dir parallel-max random-file rate retry-delay retry-max-time speed-limit speed-time
    stderr trace trace-ascii trace-config write-out";

/// Flags that are about curl's own output or pace, or ask for what hushpost does anyway.
const IDLE: &str = "
    basic compressed create-dirs disable fail fail-early fail-with-body http2 include
    ipv4 ipv6 junk-session-cookies no-buffer no-clobber no-keepalive no-progress-meter parallel
    progress-bar raw remote-header-name remote-name remote-name-all remote-time remove-on-error
    retry-all-errors retry-connrefused show-error show-headers silent ssl-no-revoke styled-output
    tcp-nodelay tlsv1 tlsv1.0 tlsv1.1 tlsv1.2 trace-time verbose";

/// Whether leaving the option out changes nothing that is sent.
pub fn is_idle(name: &str) -> bool {
    is_among(IDLE, name) || is_among(IDLE_VALUED, name)
}

pub fn takes_value(name: &str) -> bool {
    is_among(VALUED, name) || is_among(IDLE_VALUED, name)
}

fn is_among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|known| known == name)
}

pub fn long_name(letter: char) -> Option<&'static str> {
    let name = match letter {
        '0' => "http1.0",
        '1' => "tlsv1",
        '2' => "sslv2",
        '3' => "sslv3",
        '4' => "ipv4",
        '6' => "ipv6",
        '#' => "progress-bar",
        ':' => "next",
        'a' => "append",
        'A' => "user-agent",
        'b' => "cookie",
        'B' => "use-ascii",
        'c' => "cookie-jar",
        'C' => "continue-at",
        'd' => "data",
        'D' => "dump-header",
        'e' => "referer",
        'E' => "cert",
        'f' => "fail",
        'F' => "form",
        'g' => "globoff",
        'G' => "get",
        'H' => "header",
        'i' => "include",
        'I' => "head",
        'j' => "junk-session-cookies",
        'J' => "remote-header-name",
        'k' => "insecure",
        'K' => "config",
        'l' => "list-only",
        'L' => "location",
        'm' => "max-time",
        'n' => "netrc",
        'N' => "no-buffer",
        'o' => "output",
        'O' => "remote-name",
        'p' => "proxytunnel",
        'P' => "ftp-port",
        'q' => "disable",
        'Q' => "quote",
        'r' => "range",
        'R' => "remote-time",
        's' => "silent",
        'S' => "show-error",
        't' => "telnet-option",
        'T' => "upload-file",
        'u' => "user",
        'U' => "proxy-user",
        'v' => "verbose",
        'w' => "write-out",
        'x' => "proxy",
        'X' => "request",
        'y' => "speed-time",
        'Y' => "speed-limit",
        'z' => "time-cond",
        'Z' => "parallel",
        _ => return None,
    };
    Some(name)
}
