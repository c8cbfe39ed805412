// Where hushpost differs from newman on purpose.
//
//   row           The first cell of its row in docs/postman.md.
//   facts         Patterns for the names of the facts that differ.
//   reason        Why it stays.
//   says          The warning or the error that a run or an import gives.
//   onlyImported  The file runs as under newman, and its import does not.

const ANNOUNCED = [
  {
    row: "A name with no value",
    facts: [/^URL: an unresolved name: /],
    reason: "A missing value must not reach an API as an id or a key.",
    says: /is unresolved/,
  },
  {
    row: "A header whose name comes to nothing",
    facts: [/^Headers: a name with no value: /],
    reason: "The request would go without a header that its author meant.",
    says: /not a valid name for a header/,
  },
  {
    row: "`.` and `..` in a path",
    facts: [/^URL: dot segments: request 1: line/],
    reason: "Bindings and limits judge the path that the server will act on.",
    says: /in the path are resolved/,
  },
  {
    row: "A header that is not ASCII",
    facts: [/^Headers: accents: request 1: header x-a/],
    reason: "Latin-1 cannot hold most text.",
    says: /is sent as UTF-8/,
  },
  {
    row: "Headers whose names differ only in case",
    facts: [/^Headers: repeated in two cases: request 1: header x-a/],
    reason: "No typed header is lost.",
    says: /differ only in case/,
  },
  {
    row: "Turning off a default header",
    facts: [/^Body: no Accept: request 1: header accept$/],
    reason: "A request has no such setting.",
    says: /default headers cannot be turned off/,
  },
  {
    row: "Hawk, NTLM, EdgeGrid and ASAP auth",
    facts: [/^Auth: Hawk: /],
    reason: "They are not built.",
    says: /hawk/i,
  },
  {
    row: "A secret header on a redirect to another origin",
    facts: [/^Redirect: a key to another host: request 2: header x-key/],
    reason: "A secret stays with its origin.",
    says: /gets no auth and no secret/,
  },
  {
    row: "A saved body of a GET request",
    facts: [/^Change: the method, with a body: request 1: (body|header content-)/],
    reason: "hushpost sends any body that a request has, so it cannot keep one that is not to be sent.",
    says: /the body is left out/,
  },
  {
    row: "A saved value that is a number or a boolean",
    facts: [/^Members of pm: pm\.collectionVariables\.(get|toObject)/],
    reason: "A saved variable is text.",
    says: /`count` is text here/,
  },
  {
    row: "A script that throws",
    facts: [/^Script: a throw (before the send|in a folder's script|in a timer): /],
    reason: "A request that its script has not finished is not the one that was meant.",
    says: /script of .* failed at line 1/,
  },
  {
    row: "A script's change that Postman overrules",
    facts: [/^Change: (the method to GET|a body for GET|a parameter that is no text|a header under auth): request 1/],
    reason: "What a script asks for is sent.",
    says: /Postman (leaves it out|sends only its name|the auth wins)/,
  },
  {
    row: "A script's change that Postman misses",
    facts: [
      /^Change: (added headers|a replaced header that was off|a header removed by the request): request 1: header x-/,
      /^Send: headers under the wrong name: request 1: header x-a/,
    ],
    reason: "What a script asks for is sent.",
    says: /Postman (leaves it|does so only|reads only)/,
  },
  {
    row: "New text for a JSON body",
    facts: [/^Change: a body (updated with|assigned) text: request 1: header content-type/],
    reason: "The script changed the text, and not its type.",
    says: /still sent as JSON/,
  },
  {
    row: "A part of the script API that is missing",
    facts: [
      /^The request's auth: pm\.request\.auth\./,
      /^Members of pm: \(pm\.iterationData\.set/,
      /^Libraries: .*(require\("(os|fs|backbone)"\)|Backbone)/,
      /^The language: .*("sv"\)|\.map\("a"\)|\.filter\(2\))/,
      /^A JSON response: .*stream\.type/,
    ],
    reason: "The fields of saved auth may hold secrets. The rest is rare.",
    says: /is not supported in hushpost scripts|TypeError/,
  },
  {
    row: "`Referer` on a redirect to another origin",
    facts: [/^Redirect: (a key )?to another host: request 2: header referer/],
    reason: "The URL that redirected is the first origin's own business.",
    says: /Left out: .*referer/,
  },
  {
    row: "Signs in a URL",
    facts: [/^URL: signs in a path: request 1: line/, /^Auth: a key in the query: request 1: line/],
    reason: "A key with `+` or `%` in it must arrive as it is.",
    says: /is sent as `%5E`|key is percent-encoded/,
  },
  {
    row: "`&&` and a lone `?`",
    facts: [/^URL: (a doubled ampersand|a lone question mark): request 1: line/],
    reason: "A query is a list of rows.",
    says: /an empty part of its query/,
  },
  {
    row: "A form that repeats a name",
    facts: [/^A body: form: request 1: body/],
    reason: "The rows go out as they are shown.",
    says: /rows keep their order/,
  },
  {
    row: "A URL that Postman garbles",
    facts: [/^URL: (a route and a query|reserved signs in a query's value): request 1: line/],
    reason: "newman cuts the query short, or sends a second `?`.",
    says: /Postman (sends a second|cuts the query)/,
  },
  {
    row: "Spaces around a URL",
    facts: [/^URL: spaces around: request 1: line/],
    reason: "They come from pasting.",
    says: /spaces after its URL/,
  },
  {
    row: "An object as a value",
    facts: [/^(Variables: an object|Send: a form as an object): request 1: (line|body|header content-length)/],
    reason: "newman sends `[object Object]` or `undefined=`.",
    says: /holds an object|members of an object as a form/,
  },
  {
    row: "A secret, or a value from below editor, in a JSON string",
    facts: [/^Body: a secret with a quote: request 1: (body|header content-length)/],
    reason: "Such a value must not be able to add members.",
    says: /is escaped in its JSON string/,
  },
  {
    row: "Placeholders in `pm.sendRequest` and `replaceIn`",
    facts: [/^(Send: placeholders: request 1: (line|header x-a)|Members of pm: pm\.environment\.replaceIn)/],
    reason: "A placeholder is the only way for a script to use a bound secret.",
    says: /sendRequest fills in placeholders|replaceIn takes/,
  },
  {
    row: "What a script has here and not in newman",
    facts: [
      /^A body: none: .*pm\.request\.body/,
      /^The request \w+ the send: typeof pm\.request\.auth/,
      /^The language: .*(Intl\.|new Function)/,
      /^Cookies: (pm\.response\.cookies|responseCookies\.length|getAll|.*"before")/,
      /^Send: (an error status: response\.to|cookies: response\.cookies)/,
      /^Script: (names that are taken|what a folder's script declared: typeof declared)/,
    ],
    reason: "Under newman such a script throws, or reads nothing.",
    says: /[Uu]nder newman|an outer script declared/,
  },
  {
    row: "A variable that holds `{{$guid}}`",
    facts: [/^Variables: a generated value, twice: .*{{id}} {{id}}/],
    reason: "A variable has one value in an execution, so that a header and a body can agree.",
    says: /same at each use/,
  },
  {
    row: "The size of a compressed body",
    facts: [/^A response: compressed: pm\.response\.size/],
    reason: "Only the unpacked body is kept.",
    says: /counts the packed bytes/,
  },
  {
    row: "A CSV cell such as `0042` or `1.10`",
    facts: [/^CSV cells with zeros: /],
    reason: "As a number it would lose digits.",
    says: /Column 5 of the data file/,
  },
  {
    row: "A file in a body",
    facts: [/^Body: (a file|files in parts): /],
    reason: "A server cannot read the importer's disk.",
    says: /needs its file to be uploaded/,
    onlyImported: true,
  },
  {
    row: "A folder's own variables",
    facts: [/^Variables: a folder's own: request 1: line/],
    reason: "A folder is a scope on a server, and whoever wrote them meant them to count.",
    says: /its own variables count here/,
    onlyImported: true,
  },
];

/** HTTP defines both spellings to mean the same, so there is nothing to warn of. */
const EQUIVALENT = [
  {
    row: "Digest auth",
    facts: [/^Auth: digest: request 2: header authorization/],
    reason: "The order of its parameters has no meaning.",
  },
  {
    row: "An empty body",
    facts: [/^Body: text that comes to nothing: request 1: header content-/],
    reason: "Either way there is no content.",
  },
];

export const DIFFERENCES = [...ANNOUNCED, ...EQUIVALENT];
