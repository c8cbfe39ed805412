//! Finds what a script uses of Bruno's API that `sandbox/runtime/bruno*.js` does not have.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;

use super::context::Context;
use crate::formats::draft::quotable;

/// The members of `bru` that scripts have.
const BRU_MEMBERS: &str = "\
    getVar setVar hasVar deleteVar getAllVars deleteAllVars \
    getEnvVar setEnvVar hasEnvVar deleteEnvVar getAllEnvVars deleteAllEnvVars \
    getCollectionVar setCollectionVar hasCollectionVar deleteCollectionVar \
    getAllCollectionVars deleteAllCollectionVars \
    getGlobalEnvVar setGlobalEnvVar hasGlobalEnvVar deleteGlobalEnvVar \
    getAllGlobalEnvVars deleteAllGlobalEnvVars \
    getFolderVar getRequestVar getProcessEnv getEnvName getCollectionName interpolate \
    sleep setNextRequest sendRequest isSafeMode runner cookies";

/// What scripts lack of the other objects. A script may have a `req` or `res` of its own, so an
/// unknown member of those is no sign of trouble.
const MISSING: &str = "\
    req.setTimeout req.getTimeout req.timeout req.setMaxRedirects req.onFail req.getTags req.tags \
    req.disableParsingResponseJson req.headerList res.headerList res.jq \
    bru.runner.iterationData.set bru.runner.iterationData.unset \
    bru.cookies.add bru.cookies.upsert bru.cookies.remove bru.cookies.delete bru.cookies.clear";

const LIBRARIES: &str = "\
    ajv assert atob axios btoa buffer chai cheerio crypto-js events lodash moment nanoid path \
    punycode querystring stream string_decoder timers tv4 url util uuid xml2js";

pub fn warn_of(code: &str, context: &mut Context) {
    let lines = code.lines();
    let code_lines = lines.filter(|line| !line.trim_start().starts_with("//"));

    let mut missing = BTreeSet::new();
    for line in code_lines {
        missing.extend(missing_members(line).map(|member| format!("`{}`", quotable(member))));
        missing.extend(
            missing_libraries(line).map(|name| format!("the library `{}`", quotable(name))),
        );
    }

    for what in missing {
        context.warn(format!(
            "{what} is not supported. A script that reaches it fails."
        ));
    }
}

fn missing_members(line: &str) -> impl Iterator<Item = &str> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:^|[^\w./"'-])((?:bru|req|res)(?:\.\w+){1,3})"#).expect("a valid pattern")
    });

    PATH.captures_iter(line).filter_map(|found| {
        let (_, [path]) = found.extract();
        let dots = path.match_indices('.').skip(1);
        let mut starts = dots.map(|(end, _)| &path[..end]).chain([path]);
        starts.find(|start| is_missing(start))
    })
}

/// `path` is such as `bru.getVar` or `bru.cookies.add`.
fn is_missing(path: &str) -> bool {
    match path.strip_prefix("bru.") {
        Some(member) if !member.contains('.') => !is_among(BRU_MEMBERS, member),
        _ => is_among(MISSING, path),
    }
}

fn missing_libraries(line: &str) -> impl Iterator<Item = &str> {
    static REQUIRE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\brequire\(\s*["'`](?:node:)?([^"'`]+)["'`]"#).expect("a valid pattern")
    });

    REQUIRE.captures_iter(line).filter_map(|found| {
        let (_, [name]) = found.extract();
        (!is_among(LIBRARIES, name)).then_some(name)
    })
}

fn is_among(words: &str, wanted: &str) -> bool {
    words.split(' ').any(|word| word == wanted)
}
